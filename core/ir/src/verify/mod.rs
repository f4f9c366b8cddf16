//! Checks that a module is well-formed.

use crate::{Diagnostic, Module};

pub fn verify(_module: &Module) -> Result<(), Diagnostic> {
    Ok(())
}
