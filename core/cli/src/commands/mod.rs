//! One module a subcommand, each with its `Args` and its `run`.

pub mod check;
pub mod compile;
pub mod dis;
pub mod dxc;
pub mod extract;
pub mod input;
pub mod inspect;
pub mod link;
pub mod lit;
pub mod llc;
pub mod opt;
pub mod passes;
mod picture;
pub mod reduce;
pub mod run;
