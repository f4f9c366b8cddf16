//! Pipelines and their steps as text.

use dixel_ir::Diagnostic;

use crate::Pass;
use crate::levels::optimizer_pipeline;
use crate::pipeline::{Step, all_passes};

/// Reads `a,function(b<parameter>),c`. Every pass works on the whole module, so `function(` and its like only group.
///
/// Names in `extra` are accepted beside this crate's passes.
pub fn parse_pipeline(text: &str, extra: &[&'static Pass]) -> Result<Vec<Step>, Diagnostic> {
    let unbalanced = || Diagnostic::error(format!("unbalanced parentheses in the pipeline '{text}'"));
    let mut steps = Vec::new();
    let mut depth = 0usize;
    for piece in text.split_inclusive([',', '(', ')']) {
        let word = piece.trim_end_matches([',', '(', ')']).trim();
        if piece.ends_with('(') {
            if !matches!(word, "function" | "module" | "cgscc" | "loop" | "loop-mssa") {
                return Err(Diagnostic::error(format!("unknown pass group '{word}'")));
            }
            depth += 1;
        } else if let Some(level) =
            ["default<O0>", "default<O1>", "default<O2>", "default<O3>"].iter().position(|&name| name == word)
        {
            steps.extend(optimizer_pipeline(level as u8));
        } else if !word.is_empty() && !is_about_analysis(word) {
            steps.push(parse_step(word, extra)?);
        }
        if piece.ends_with(')') {
            depth = depth.checked_sub(1).ok_or_else(unbalanced)?;
        }
    }
    if steps.len() > MOST_STEPS {
        return Err(Diagnostic::error(format!("the pipeline is over the limit of {MOST_STEPS} passes")));
    }
    if depth == 0 { Ok(steps) } else { Err(unbalanced()) }
}

/// The places of the steps that `name` stands for: every run of a pass, or with `name#2` only its second.
pub fn steps_named<'a>(steps: &'a [Step], name: &'a str) -> impl Iterator<Item = usize> + 'a {
    let numbered = name.rsplit_once('#').and_then(|(name, run)| Some((name, run.parse::<usize>().ok()?)));
    let (name, wanted) = numbered.map_or((name, None), |(name, run)| (name, Some(run)));
    let runs =
        (0..steps.len()).filter(move |&place| steps[place].pass.name == name || steps[place].to_string() == name);
    runs.zip(1..).filter(move |&(_, run)| wanted.is_none_or(|wanted| wanted == run)).map(|(place, _)| place)
}

/// The shortest name that stands for the step at `place`: `sroa` for a first run, then `sroa#2`.
pub fn step_name(steps: &[Step], place: usize) -> String {
    let name = steps[place].pass.name;
    match steps[..=place].iter().filter(|step| step.pass.name == name).count() {
        1 => name.to_owned(),
        run => format!("{name}#{run}"),
    }
}

/// Analyses are computed when a pass asks for them, so there is nothing to do for `require<domtree>` and its kin.
fn is_about_analysis(word: &str) -> bool {
    const ANALYSES: [&str; 10] = [
        "dxil-resource-type",
        "dxil-resource-binding",
        "dxil-resources",
        "dxil-metadata-analysis",
        "dxil-root-signature-analysis",
        "dx-shader-flag-analysis",
        "domtree",
        "postdomtree",
        "loops",
        "memoryssa",
    ];
    let request = word.strip_suffix('>').and_then(|word| word.split_once('<'));
    ANALYSES.contains(&word) || matches!(request, Some(("require" | "invalidate" | "verify", _)))
}

const MOST_STEPS: usize = 256;

fn parse_step(word: &str, extra: &[&'static Pass]) -> Result<Step, Diagnostic> {
    let find = |name| all_passes().chain(extra.iter().copied()).find(|pass| pass.name == name);
    let with_parameters = || {
        let (name, parameters) = word.strip_suffix('>')?.split_once('<')?;
        Some((find(name)?, parameters))
    };
    let (pass, parameters) = find(word).map(|pass| (pass, "")).or_else(with_parameters).ok_or_else(|| {
        let names: Vec<&str> = all_passes().chain(extra.iter().copied()).map(|pass| pass.name).collect();
        Diagnostic::error(format!("unknown pass name '{word}'"))
            .with_help(format!("the passes are: {}", names.join(", ")))
    })?;
    if !parameters.is_empty() && pass.parameters.is_empty() {
        return Err(Diagnostic::error(format!("the pass '{}' takes no parameters", pass.name)));
    }
    if let Some(unknown) = parameters.split(';').find(|word| !word.is_empty() && !pass.parameters.contains(word)) {
        let (initial, rest) = pass.name.split_at(1);
        return Err(Diagnostic::error(format!("invalid {}{rest} pass parameter '{unknown}'", initial.to_uppercase()))
            .with_help(format!("its parameters are: {}", pass.parameters.join(", "))));
    }
    Ok(Step::new(pass, parameters))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spell(text: &str) -> Result<String, String> {
        let steps = parse_pipeline(text, &[]).map_err(|error| error.message)?;
        Ok(steps.iter().map(Step::to_string).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn groups_are_flattened() {
        let text = "function(scalarizer<load-store>, dce),module(print<dxil-metadata>)";
        assert_eq!(spell(text).unwrap(), "scalarizer<load-store> dce print<dxil-metadata>");
        assert_eq!(spell("cgscc(inline),loop-mssa(licm),loop(licm)").unwrap(), "inline licm licm");
    }

    #[test]
    fn a_number_picks_one_run() {
        let steps = parse_pipeline("dce,dse,dce,scalarizer<load-store>", &[]).unwrap();
        let places = |name| steps_named(&steps, name).collect::<Vec<_>>();
        assert_eq!([places("dce"), places("dce#2"), places("dce#3")], [vec![0, 2], vec![2], vec![]]);
        assert_eq!(places("scalarizer<load-store>#1"), [3]);
        assert_eq!([0, 2].map(|place| step_name(&steps, place)), ["dce", "dce#2"]);
    }

    #[test]
    fn mistakes_are_named() {
        assert_eq!(spell("dce,lcssa").unwrap_err(), "unknown pass name 'lcssa'");
        assert_eq!(spell("dce<x>").unwrap_err(), "the pass 'dce' takes no parameters");
        assert!(spell("function(dce").unwrap_err().contains("unbalanced"));
        assert!(spell("dce)").unwrap_err().contains("unbalanced"));
    }
}
