//! Intrinsics and the methods of objects: their table, and the choice among their overloads.

use smallvec::SmallVec;

use crate::Options;
use crate::types::{Object, TypeId, Types};

/// A row of the table.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Builtin(u16);

impl Builtin {
    pub fn name(self) -> &'static str {
        todo!("row {}", self.0)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Passing {
    In,
    Out,
    InOut,
    /// The place itself, whose type must be the parameter's: an atomic's destination, or a payload.
    Reference,
}

/// A call as the checker found it.
pub struct Call<'a> {
    pub name: &'a str,
    pub object: Option<Object>,
    /// The `T` of `Load<T>`.
    pub template_argument: Option<TypeId>,
    /// They may be literal types or enums. None is [`TypeId::ERROR`].
    pub arguments: &'a [TypeId],
    pub constants: &'a [Option<crate::tree::Constant>],
}

/// The overload, without literal types. The checker converts each argument to its parameter, or reports that it cannot.
pub struct Resolved {
    pub builtin: Builtin,
    pub parameters: SmallVec<[(TypeId, Passing); 8]>,
    pub result: TypeId,
    pub literal: Option<crate::tree::Constant>,
}

/// Whether there is such an intrinsic or, with an object, such a method. Those that are refused by name count.
pub fn exists(_name: &str, _object: Option<Object>) -> bool {
    false
}

/// The intrinsics' names, or an object's methods', for suggestions.
pub fn names(_object: Option<Object>) -> Vec<&'static str> {
    Vec::new()
}

/// The error is a whole message.
pub fn resolve(_types: &mut Types, _options: &Options, call: &Call) -> Result<Resolved, String> {
    Err(format!("no matching function for call to '{}'", call.name))
}
