//! The optimizer: passes that make code smaller or simpler, and know little of DXIL.

pub(crate) mod adce;
pub(crate) mod dce;
pub(crate) mod dse;
pub(crate) mod early_cse;
pub(crate) mod globaldce;
pub(crate) mod globalopt;
pub(crate) mod gvn;
pub(crate) mod inline;
pub(crate) mod instcombine;
pub(crate) mod instsimplify;
pub(crate) mod licm;
pub(crate) mod loop_unroll;
pub(crate) mod mem2reg;
pub(crate) mod memcpyopt;
pub(crate) mod narrow_loads;
pub(crate) mod reassociate;
pub(crate) mod sccp;
pub(crate) mod simplifycfg;
pub(crate) mod sroa;
pub(crate) mod strip_debug;
