//! Turns a lowered module into bytes.

use dixel_ir::{Diagnostic, InstId, Module};
use dixel_passes::Pass;

use crate::Options;
use crate::session::{Reports, Session};

pub(crate) static CONTAINER_PASSES: [&Pass; 0] = [];

pub(crate) struct Written {
    pub bytes: Vec<u8>,
    pub instructions: Vec<(InstId, std::ops::Range<u64>)>,
}

pub(crate) fn container(_: &mut Session, _: &Options, _: bool, reports: &mut Reports) -> Option<Written> {
    reports.ok(Err(Diagnostic::error("containers are not written yet")))
}

pub(crate) fn bitcode(_: &Module) -> Result<Vec<u8>, Diagnostic> {
    Err(Diagnostic::error("bitcode is not written yet"))
}
