//! Tests of the program, as a user runs it.

mod compile;
mod program;
mod run;
