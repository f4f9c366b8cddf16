//! Tests of the program, as a user runs it.

mod compile;
mod dxc;
mod inspect;
mod program;
mod run;
