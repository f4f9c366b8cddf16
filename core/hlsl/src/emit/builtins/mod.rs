//! Intrinsics and the methods of objects.

use super::Emitter;
use super::place::{Place, Root};
use crate::builtins::Builtin;
use crate::types::TypeId;

impl Emitter<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, _arguments: &[Place], result: TypeId) -> Place {
        self.error(format!("'{}' is not supported", builtin.name()));
        Place::new(result, Root::Nothing)
    }
}
