//! The list of passes, and the choice among them that the options make.

use dixel_ir::Diagnostic;
use dixel_passes::{Step, all_passes, default_pipeline, parse_pipeline, step_name, steps_named};
use serde::Serialize;

use crate::Options;
use crate::emit::CONTAINER_PASSES;

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "compile.ts"))]
#[non_exhaustive]
pub struct PassInfo {
    pub name: &'static str,
    /// The name with the parameters that the default pipeline gives it.
    pub spelling: String,
    pub title: &'static str,
    /// What the pass does and why, with an example, in Markdown.
    pub doc: String,
    /// Whether LLVM has no such pass.
    pub ours: bool,
    pub likeness: Likeness,
    pub in_pipeline: bool,
}

/// How a pass compares with LLVM's of the same name.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "compile.ts"))]
#[non_exhaustive]
pub enum Likeness {
    /// It prints what LLVM's prints, but for the listed differences.
    Exact,
    SameJob,
    /// LLVM has no such pass.
    Ours,
}

impl Likeness {
    pub(crate) fn of(pass: &dixel_passes::Pass) -> Self {
        let is_backend = pass.name == "scalarizer" || pass.name.contains("dxil-");
        match (pass.is_ours(), is_backend) {
            (true, _) => Self::Ours,
            (false, true) => Self::Exact,
            (false, false) => Self::SameJob,
        }
    }
}

/// The default pipeline's passes in order, then those that run only when asked for.
///
/// ```
/// assert_eq!(dixel::list_passes()[0].name, "dxil-finalize-linkage");
/// ```
pub fn list_passes() -> Vec<PassInfo> {
    let pipeline = default_pipeline();
    let describe = |(place, pass): (usize, &'static dixel_passes::Pass)| PassInfo {
        name: pass.name,
        spelling: pipeline.get(place).map_or_else(|| pass.name.to_owned(), Step::to_string),
        title: pass.title,
        doc: pass.doc(),
        ours: pass.is_ours(),
        likeness: Likeness::of(pass),
        in_pipeline: place < pipeline.len(),
    };
    all_passes().chain(CONTAINER_PASSES).enumerate().map(describe).collect()
}

/// The backend of LLVM 21.1.8 without any pass that Dixel adds, as [`Options::passes`] spells it.
///
/// ```
/// assert!(dixel::llvm_pipeline().starts_with("dxil-finalize-linkage,dxil-resource-access,"));
/// ```
pub fn llvm_pipeline() -> String {
    let mut steps = default_pipeline();
    steps.retain(|step| Likeness::of(step.pass) == Likeness::Exact);
    spell(&steps)
}

/// The steps that the options ask for, of `pipeline` unless they name another.
pub(crate) fn plan(options: &Options, pipeline: &[Step]) -> Result<Plan, Diagnostic> {
    let steps = match &options.passes {
        Some(text) => parse_pipeline(text, &CONTAINER_PASSES)?,
        None => pipeline.to_vec(),
    };
    for name in options.print_before.iter().chain(&options.print_after).filter(|name| *name != "*") {
        place_of(name, &steps)?;
    }
    let after = |name: &Option<String>| name.as_ref().map(|name| Ok(place_of(name, &steps)? + 1)).transpose();
    let (start, end) = (after(&options.start_after)?.unwrap_or(0), after(&options.stop_after)?.unwrap_or(steps.len()));
    if let Some(name) = options.stop_after.as_ref().filter(|_| end < start) {
        return Err(Diagnostic::error(format!("cannot stop after '{name}', which comes before the start")));
    }
    Ok(Plan { steps, chosen: start..end })
}

#[derive(Clone, Default)]
pub(crate) struct Plan {
    /// The whole pipeline, in which a pass's runs are numbered.
    pub steps: Vec<Step>,
    chosen: std::ops::Range<usize>,
}

impl Plan {
    /// The steps to run, each with its place.
    pub fn chosen(&self) -> impl Iterator<Item = (usize, &Step)> {
        self.chosen.clone().map(|place| (place, &self.steps[place]))
    }

    pub fn is_named(&self, place: usize, name: &str) -> bool {
        steps_named(&self.steps, name).any(|named| named == place)
    }
}

/// As `-passes` takes it.
pub(crate) fn spell(steps: &[Step]) -> String {
    steps.iter().map(Step::to_string).collect::<Vec<_>>().join(",")
}

fn place_of(name: &str, steps: &[Step]) -> Result<usize, Diagnostic> {
    steps_named(steps, name).next().ok_or_else(|| {
        let names: Vec<String> = (0..steps.len()).map(|place| step_name(steps, place)).collect();
        Diagnostic::error(format!("the pipeline has no pass called '{name}'"))
            .with_help(format!("its passes are: {}", names.join(", ")))
    })
}
