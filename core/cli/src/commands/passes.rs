//! `dixel passes`: the passes and their explanations.

use crate::io;
use crate::report::Failure;

#[derive(clap::Args)]
pub struct Args {
    /// The pass to explain
    name: Option<String>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let passes = dixel::list_passes();
    if let Some(name) = args.name {
        let pass = passes.iter().find(|pass| pass.name == name || pass.spelling == name);
        return io::print(&pass.ok_or_else(|| Failure::new(format!("unknown pass name '{name}'")))?.doc);
    }
    let rows = |in_pipeline: bool| -> String {
        let chosen = passes.iter().filter(|pass| pass.in_pipeline == in_pipeline);
        chosen.map(|pass| format!("  {:36}{}\n", pass.spelling, pass.title)).collect()
    };
    io::print(&format!("The pipeline, in order:\n{}\nOn request:\n{}", rows(true), rows(false)))
}
