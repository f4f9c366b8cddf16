//! Tests of the program, as a user runs it.

mod compile;
mod dxc;
mod inspect;
mod lit;
mod program;
mod run;
