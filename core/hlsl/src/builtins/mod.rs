//! Intrinsics and the methods of objects: their table, and the choice among their overloads.

mod domain;
mod help;
mod literals;
mod overload;
mod pattern;
mod table;

use std::fmt;

pub use help::{Help, help, help_for_all};
pub(crate) use pattern::offset_count;
use smallvec::SmallVec;
pub(crate) use table::Lowering;

use self::table::Row;
use crate::Options;
use crate::tree::Constant;
use crate::types::{Object, ObjectKind, TypeId, Types};

/// A row of the table, under one of its names.
#[derive(Clone, Copy)]
pub struct Builtin {
    row: &'static Row,
    name: &'static str,
}

impl Builtin {
    pub fn name(self) -> &'static str {
        self.name
    }

    pub(crate) fn lowering(self) -> Lowering {
        self.row.lowering
    }

    pub(crate) fn is_method(self) -> bool {
        self.row.is_method()
    }

    /// The parameters that it has on this kind of object: their names, and how they are passed.
    pub(crate) fn parameters(self, kind: Option<ObjectKind>) -> impl Iterator<Item = (&'static str, Passing)> {
        self.row.parameters(kind).map(|&(name, pattern)| (name, pattern.passing))
    }
}

impl PartialEq for Builtin {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.row, other.row) && self.name == other.name
    }
}

impl Eq for Builtin {}

impl fmt::Debug for Builtin {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Passing {
    In,
    Out,
    InOut,
    /// The place itself, whose type must be the parameter's: an atomic's destination, or a mesh shader's payload.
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
    /// The value of each argument that is a scalar of a literal type.
    pub constants: &'a [Option<Constant>],
}

/// The overload, without literal types. The checker converts each argument to its parameter, or reports that it cannot.
pub struct Resolved {
    pub builtin: Builtin,
    pub parameters: SmallVec<[(TypeId, Passing); 8]>,
    pub result: TypeId,
    /// The literal that stands for the call, if it is arithmetic on literals alone.
    pub literal: Option<Constant>,
}

fn overloads(name: &str, kind: Option<ObjectKind>) -> impl Iterator<Item = Builtin> {
    table::builtins().filter(move |builtin| builtin.name == name && builtin.row.applies_to(kind))
}

/// Whether there is such an intrinsic or, with an object, such a method. Those that are refused by name count.
pub fn exists(name: &str, object: Option<Object>) -> bool {
    let kind = object.map(|object| object.kind);
    overloads(name, kind).next().is_some() || table::later_feature(name, kind).is_some()
}

/// The intrinsics' names, or an object's methods', for suggestions.
pub fn names(object: Option<Object>) -> Vec<&'static str> {
    let kind = object.map(|object| object.kind);
    let mut names: Vec<_> =
        table::builtins().filter(|builtin| builtin.row.applies_to(kind)).map(Builtin::name).collect();
    names.dedup();
    names
}

/// Takes the first overload that fits, as DXC does. The error is a whole message.
pub fn resolve(types: &mut Types, options: &Options, call: &Call) -> Result<Resolved, String> {
    let (name, kind) = (call.name, call.object.map(|object| object.kind));
    if let Some(feature) = table::later_feature(name, kind) {
        return Err(format!("'{name}' belongs to {feature}, which Dixel does not compile"));
    }
    let mut mismatches = Vec::new();
    for builtin in overloads(name, kind) {
        match overload::fit(types, options, builtin, call) {
            Ok(resolved) => return Ok(resolved),
            Err(mismatch) => mismatches.push(mismatch),
        }
    }
    let what = if kind.is_some() { "member function" } else { "function" };
    Err(format!("no matching {what} for call to '{name}': {}", overload::explain(&mismatches, call.arguments.len())))
}

#[cfg(test)]
mod tests;
