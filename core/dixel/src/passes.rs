//! The list of passes, and the choice among them that the options make.

use dixel_ir::Diagnostic;
use dixel_passes::{Step, all_passes, default_pipeline, parse_pipeline};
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
    pub in_pipeline: bool,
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
        in_pipeline: place < pipeline.len(),
    };
    all_passes().chain(CONTAINER_PASSES).enumerate().map(describe).collect()
}

/// The steps that the options ask for.
pub(crate) fn plan(options: &Options) -> Result<Vec<Step>, Diagnostic> {
    let mut steps = match &options.passes {
        Some(text) => parse_pipeline(text, &CONTAINER_PASSES)?,
        None => default_pipeline(),
    };
    for name in options.print_before.iter().chain(&options.print_after).filter(|name| *name != "*") {
        place_of(name, &steps)?;
    }
    let start = options.start_after.as_ref().map_or(Ok(0), |name| place_of(name, &steps).map(|place| place + 1))?;
    if let Some(name) = &options.stop_after {
        let last = place_of(name, &steps)?;
        if last + 1 < start {
            return Err(Diagnostic::error(format!("cannot stop after '{name}', which comes before the start")));
        }
        steps.truncate(last + 1);
    }
    Ok(steps.split_off(start))
}

pub(crate) fn is_named(step: &Step, name: &str) -> bool {
    step.pass.name == name || step.to_string() == name
}

fn place_of(name: &str, steps: &[Step]) -> Result<usize, Diagnostic> {
    steps.iter().position(|step| is_named(step, name)).ok_or_else(|| {
        let names: Vec<&str> = steps.iter().map(|step| step.pass.name).collect();
        Diagnostic::error(format!("the pipeline has no pass called '{name}'"))
            .with_help(format!("its passes are: {}", names.join(", ")))
    })
}
