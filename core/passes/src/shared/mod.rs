//! Helpers that several passes use. A pass imports these, and never another pass.

pub(crate) mod emit;
