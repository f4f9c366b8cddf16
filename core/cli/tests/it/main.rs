//! Tests of the program, as a user runs it.

mod compile;
mod inspect;
mod program;
mod run;
