//! Why a run ended early.

use dixel_ir::InstId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The executor cannot run this, though the shader may be right.
    Unsupported,
    /// The run needs more steps or memory than it may have.
    Limit,
    /// The shader did what it must not, such as reading past a local array or using an unbound resource.
    Fault,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
    pub instruction: Option<InstId>,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn unsupported(what: &str) -> Self {
        Self { kind: ErrorKind::Unsupported, message: format!("cannot run {what}"), instruction: None }
    }

    pub(crate) fn limit(message: String) -> Self {
        Self { kind: ErrorKind::Limit, message, instruction: None }
    }

    pub(crate) fn fault(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Fault, message: message.into(), instruction: None }
    }

    pub(crate) fn out_of_memory() -> Self {
        let limit = crate::limits::MAX_VARIABLE_BYTES >> 20;
        Self::limit(format!("the shader's variables exceed the executor's memory limit of {limit} MiB"))
    }
}
