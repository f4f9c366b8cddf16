//! `dixel check`.

use crate::report::Failure;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::new("not written yet"))
}
