//! What calling an intrinsic may do, from which its attributes are made.

/// The memory that an intrinsic touches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Touches {
    Nothing,
    Anything,
    Reads,
    Writes,
    ReadsArgs,
    WritesArgs,
    Args,
    Hidden,
    WritesHidden,
    ArgsAndHidden,
}

/// What an intrinsic promises about how a call ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Promise {
    Nothing,
    NeverReturns,
    Returns,
    /// It returns, and neither frees memory nor calls back into the module.
    Leaf,
    /// A leaf that does not synchronize either.
    QuietLeaf,
}

#[derive(Clone, Copy)]
pub(super) struct Properties {
    pub touches: Touches,
    pub promise: Promise,
    pub speculatable: bool,
    pub convergent: bool,
    pub elementwise: bool,
}

impl Properties {
    const fn new(touches: Touches) -> Self {
        Self { touches, promise: Promise::QuietLeaf, speculatable: false, convergent: false, elementwise: false }
    }

    const fn promising(self, promise: Promise) -> Self {
        Self { promise, ..self }
    }

    pub const fn speculatable(self) -> Self {
        Self { speculatable: true, ..self }
    }

    const fn convergent(self) -> Self {
        Self { convergent: true, ..self }
    }

    const fn elementwise(self) -> Self {
        Self { elementwise: true, ..self }
    }
}

pub(super) const PURE: Properties = Properties::new(Touches::Nothing);
pub(super) const PURE_SPECULATABLE: Properties = PURE.speculatable();
pub(super) const MATH: Properties = PURE_SPECULATABLE.elementwise();
pub(super) const LANES: Properties = PURE.elementwise();
pub(super) const THREAD: Properties = PURE.promising(Promise::Returns);
pub(super) const WAVE: Properties = PURE.convergent();
pub(super) const WAVE_LANES: Properties = WAVE.elementwise();
pub(super) const EFFECT: Properties = Properties::new(Touches::Anything);
pub(super) const SYNC: Properties = EFFECT.convergent();
pub(super) const OPAQUE: Properties = EFFECT.promising(Promise::Nothing);
pub(super) const READS: Properties = Properties::new(Touches::Reads);
pub(super) const WRITES: Properties = Properties::new(Touches::Writes);
pub(super) const READS_ARGS: Properties = Properties::new(Touches::ReadsArgs);
pub(super) const WRITES_ARGS: Properties = Properties::new(Touches::WritesArgs);
pub(super) const UPDATES_ARGS: Properties = Properties::new(Touches::Args);
pub(super) const COPIES: Properties = UPDATES_ARGS.promising(Promise::Leaf);
pub(super) const FILLS: Properties = WRITES_ARGS.promising(Promise::Leaf);
pub(super) const COUNTS: Properties = Properties::new(Touches::ArgsAndHidden);
pub(super) const HINT: Properties = Properties::new(Touches::Hidden);
pub(super) const ASSUMES: Properties = Properties::new(Touches::WritesHidden);
pub(super) const TRAPS: Properties = ASSUMES.promising(Promise::NeverReturns);
