//! Reads options from the RUN line of one of LLVM's lit tests.

use crate::{Options, list_passes};

/// The target and passes of the first `opt` or `llc` command in the source's RUN lines.
///
/// ```
/// let options = dixel::options_from_run_line("; RUN: opt -S -dxil-op-lower %s | FileCheck %s").unwrap();
/// assert_eq!(options.passes.unwrap(), "dxil-op-lower");
/// ```
pub fn options_from_run_line(source: &str) -> Option<Options> {
    let mut script = String::new();
    for line in
        source.lines().filter_map(|line| line.trim_start_matches([';', ' ', '\t', '\u{feff}']).strip_prefix("RUN:"))
    {
        let line = line.trim_end();
        script.extend(line.strip_suffix('\\').map_or([line, "\n"], |continued| [continued, ""]));
    }
    commands(&script).into_iter().find_map(|words| {
        let tool = words.iter().position(|word| !matches!(word.as_str(), "not" | "--crash" | "dixel"))?;
        matches!(words[tool].as_str(), "opt" | "llc").then(|| options(words[tool] == "opt", &words[tool + 1..]))
    })
}

/// Splits a shell script into commands and words, minding quotes.
fn commands(script: &str) -> Vec<Vec<String>> {
    let (mut commands, mut words, mut word) = (Vec::new(), Vec::new(), String::new());
    let mut quote = None;
    for character in script.chars() {
        match (quote, character) {
            (None, '\'' | '"') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            (None, ' ' | '\t' | '\n' | '|' | '&' | ';') => {
                words.extend((!word.is_empty()).then(|| std::mem::take(&mut word)));
                commands.extend((!matches!(character, ' ' | '\t')).then(|| std::mem::take(&mut words)));
            }
            _ => word.push(character),
        }
    }
    commands
}

fn options(is_opt: bool, words: &[String]) -> Options {
    let known = list_passes();
    let (mut options, mut passes) = (Options::default(), Vec::new());
    for (place, word) in words.iter().enumerate().filter(|(_, word)| word.starts_with('-')) {
        let flag = word.trim_start_matches('-');
        let (name, value) = flag
            .split_once('=')
            .map_or((flag, words.get(place + 1).cloned()), |(name, value)| (name, Some(value.into())));
        match name {
            "mtriple" => options.triple = value,
            "shader-model" => options.shader_model = value,
            "stage" => options.stage = value,
            "validator-version" => options.validator_version = value,
            "start-after" => options.start_after = value,
            "stop-after" => options.stop_after = value.filter(|pass| pass != "dxil-write-bitcode"),
            "verify-each" => options.verify_each = true,
            "passes" | "p" => passes.extend(value),
            _ => passes.extend(known.iter().find(|pass| pass.name == flag).map(|_| flag.to_owned())),
        }
    }
    options.passes = (is_opt || !passes.is_empty()).then(|| passes.join(","));
    options
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_compiler_command_counts() {
        let source = "; RUN: split-file %s %t\r\n; RUN: not opt -S --mtriple dxil-x \\\r\n\
            ; RUN:   -dce -passes='function(scalarizer<a;b>)' < %s 2>&1 | FileCheck %s\r\n; RUN: llc %s";
        let options = options_from_run_line(source).unwrap();
        assert_eq!(options.triple.unwrap(), "dxil-x");
        assert_eq!(options.passes.unwrap(), "dce,function(scalarizer<a;b>)");
    }

    #[test]
    fn llc_keeps_the_whole_pipeline() {
        assert_eq!(options_from_run_line("; RUN: llc %s -o - | FileCheck %s"), Some(Options::default()));
        assert_eq!(options_from_run_line("; RUN: clang %s\ndefine void @opt()"), None);
    }
}
