//! The table. A row is a sentence, a signature, and the formula that gives a call's IR:
//!
//! ```text
//! names[objects](parameters; optional parameters) -> result where domain => formula;
//! ```
//!
//! `by` in place of `=>` gives another kind of [`Lowering`]. Of the rows with one name, the first that fits wins.

macro_rules! rows {
    ($(
        #[doc = $sentence:literal]
        $($name:ident)|+ $([$objects:expr])?
            ($($parameter:ident: $pattern:expr),* $(; $($optional:ident: $optional_pattern:expr),+)?) -> $result:ident
            $(where $domain:ident)? $(by $lowering:ident $(($argument:expr))?)? $(=> $formula:expr)?;
    )*) => {
        #[allow(clippy::needless_update, reason = "only some rows give every field")]
        pub static ROWS: &[super::Row] = &[$(super::Row {
            names: &[$(stringify!($name)),+],
            sentence: $sentence,
            $(objects: $objects,)?
            required: &[$((stringify!($parameter), $pattern)),*],
            $(optional: &[$((stringify!($optional), $optional_pattern)),+],)?
            result: $result,
            $(domain: crate::builtins::domain::$domain,)?
            $(lowering: super::Lowering::$lowering $(($argument))?,)?
            $(lowering: super::Lowering::Formula($formula),)?
            ..super::Row::USUAL
        }),*];
    };
}

mod bits;
mod buffers;
mod math;
mod rays;
mod stages;
mod textures;
mod waves;

use super::Builtin;
use super::domain::{self, Domain};
use super::pattern::{Kinds, Pattern, VOID};
use crate::emit::builtins::{Formula, OnPlaces};
use crate::types::ObjectKind;

#[derive(Clone, Copy)]
pub(crate) enum Lowering {
    /// From the values of the arguments.
    Formula(Formula),
    /// From the arguments as places, for what moves whole structs or works on memory.
    Places(OnPlaces),
    /// By the code that knows the entry point's signatures.
    Signature,
    /// An error with this reason, in a function that is used.
    Refused(&'static str),
}

type Parameter = (&'static str, Pattern);

pub(super) struct Row {
    names: &'static [&'static str],
    pub sentence: &'static str,
    /// Those that it is a method of.
    pub objects: Kinds,
    required: &'static [Parameter],
    optional: &'static [Parameter],
    pub result: Pattern,
    pub domain: Domain,
    pub lowering: Lowering,
}

impl Row {
    const USUAL: Self = Self {
        names: &[],
        sentence: "",
        objects: Kinds::NONE,
        required: &[],
        optional: &[],
        result: VOID,
        domain: domain::ANY,
        lowering: Lowering::Signature,
    };

    pub fn is_method(&self) -> bool {
        self.objects != Kinds::NONE
    }

    pub fn applies_to(&self, kind: Option<ObjectKind>) -> bool {
        kind.map_or(!self.is_method(), |kind| self.objects.contains(kind))
    }

    pub fn parameters(&self, kind: Option<ObjectKind>) -> impl Iterator<Item = &'static Parameter> + use<> {
        self.required.iter().chain(self.optional).filter(move |(_, pattern)| pattern.exists_on(kind))
    }

    /// How many arguments a call must have.
    pub fn required(&self, kind: Option<ObjectKind>) -> usize {
        self.required.iter().filter(|(_, pattern)| pattern.exists_on(kind)).count()
    }
}

pub(super) fn builtins() -> impl Iterator<Item = Builtin> {
    let tables = [math::ROWS, bits::ROWS, textures::ROWS, buffers::ROWS, waves::ROWS, stages::ROWS, rays::ROWS];
    tables.into_iter().flatten().flat_map(|row| row.names.iter().map(move |&name| Builtin { row, name }))
}

/// What an intrinsic or a method that is left out belongs to.
pub(super) fn later_feature(name: &str, kind: Option<ObjectKind>) -> Option<&'static str> {
    const LATER: &str = "a shader model after 6.8";
    match (name, kind) {
        ("GetRemainingRecursionLevels", None) => Some("work graphs"),
        ("GetGroupWaveIndex" | "GetGroupWaveCount" | "DebugBreak", None) => Some(LATER),
        ("ClusterID" | "TriangleObjectPositions" | "MaybeReorderThread", None) => Some(LATER),
        (_, None) if name.starts_with("__builtin_LinAlg") => Some(LATER),
        (_, Some(ObjectKind::RayQuery)) => {
            let property = name.strip_prefix("Candidate").or(name.strip_prefix("Committed"))?;
            matches!(property, "ClusterID" | "TriangleObjectPositions").then_some(LATER)
        }
        _ => None,
    }
}
