//! The optimizer: passes that make code smaller or simpler, and know little of DXIL.

pub(crate) mod dce;
pub(crate) mod dse;
pub(crate) mod globaldce;
pub(crate) mod strip_debug;
