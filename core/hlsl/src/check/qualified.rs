//! A type as a declaration spells it.

use crate::modifiers::Modifiers;
use crate::types::TypeId;

/// A type with the modifiers that a typedef passes on.
#[derive(Clone, Copy, Debug)]
pub struct Qualified {
    pub ty: TypeId,
    pub modifiers: Modifiers,
    pub spelling: Spelling,
}

/// Names that mean one scalar here, but that DXC lets functions be overloaded on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub enum Spelling {
    #[default]
    Plain,
    /// `min16float` and its kin, with `-enable-16bit-types`.
    Minimum,
    /// `min10float` and `min12int`.
    Obsolete,
}

impl Qualified {
    pub const ERROR: Self = Self::plain(TypeId::ERROR);

    pub const fn plain(ty: TypeId) -> Self {
        Self { ty, modifiers: Modifiers::empty(), spelling: Spelling::Plain }
    }
}
