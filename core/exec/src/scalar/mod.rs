//! Scalar values with what is known about them, and the operations that compute one from others.

mod float;
mod integer;
mod real;
mod sum;

pub use float::{Float, half_toward_zero};
pub use integer::{IntOp, Promises, sign_extend};
pub use real::{Leeway, Real, RealOp, rounded};
pub use sum::LargestTerm;

/// How far a value's bits can be relied on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Taint {
    #[default]
    None,
    /// Another allowed rounding would have given other bits.
    Rounding,
    /// The IR leaves the value open. The bits are those that a GPU would most likely compute.
    Poison,
}

/// What a value is beyond its bits. It stays with them through memory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Origin {
    #[default]
    Plain,
    /// A float that another correct compilation could leave up to `slack` away, or as another zero or NaN.
    Rounded {
        float: Float,
        slack: f32,
    },
    /// A pointer into a variable. The bits are the byte offset.
    Variable(u32),
    Handle(u16),
    /// A pointer into an element of a resource. The bits are the byte offset.
    Element {
        view: u16,
        index: u32,
    },
    /// A column of an entry of `Code::rows`, as it was loaded. See `Code::traces_inputs`.
    Input {
        row: u32,
        column: u8,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scalar {
    /// Zero above the value's width.
    pub bits: u128,
    /// The bits that were never given a value.
    pub undef: u128,
    pub origin: Origin,
    pub taint: Taint,
    pub largest_term: LargestTerm,
}

/// The type of a scalar. Pointers and handles count as 32-bit integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Int(u8),
    Float(Float),
}

impl Kind {
    pub const WORD: Self = Self::Int(32);

    pub fn bits(self) -> u8 {
        match self {
            Self::Int(bits) => bits,
            Self::Float(float) => float.bits(),
        }
    }

    pub fn float(self) -> Option<Float> {
        if let Self::Float(float) = self { Some(float) } else { None }
    }

    pub fn bytes(self) -> u32 {
        u32::from(self.bits()).div_ceil(8)
    }
}

/// The lowest `width` bits.
pub fn mask(width: u8) -> u128 {
    u128::MAX.unbounded_shr(128u32.saturating_sub(width.into()))
}

impl Scalar {
    pub fn new(bits: impl Into<u128>) -> Self {
        Self { bits: bits.into(), ..Self::default() }
    }

    pub fn undef(width: u8) -> Self {
        Self { undef: mask(width), ..Self::default() }
    }

    pub fn poison(width: u8) -> Self {
        Self { taint: Taint::Poison, ..Self::undef(width) }
    }

    pub fn word(&self) -> u32 {
        self.bits as u32
    }

    /// The taint of the value when its exact bits matter.
    pub fn bit_taint(&self) -> Taint {
        match self.origin {
            Origin::Rounded { .. } => self.taint.max(Taint::Rounding),
            _ => self.taint,
        }
    }

    /// The taint of a decision that is taken on this value.
    pub fn doubt(&self) -> Taint {
        if self.undef == 0 { self.bit_taint() } else { Taint::Poison }
    }

    pub fn tainted_if(mut self, condition: bool, taint: Taint) -> Self {
        if condition {
            self.taint = self.taint.max(taint);
        }
        self
    }

    /// A result of `width` bits that depends on every bit of `inputs`.
    pub fn derived(bits: u128, width: u8, inputs: &[&Self]) -> Self {
        Self {
            bits: bits & mask(width),
            undef: if inputs.iter().any(|input| input.undef != 0) { mask(width) } else { 0 },
            taint: inputs.iter().map(|input| input.bit_taint()).max().unwrap_or_default(),
            ..Self::default()
        }
    }
}

/// The outcomes of a comparison that count as true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relation(pub u8);

impl Relation {
    pub const EQUAL: Self = Self(1);
    pub const GREATER: Self = Self(2);
    pub const LESS: Self = Self(4);
    pub const UNORDERED: Self = Self(8);
    pub const UNEQUAL: Self = Self(2 | 4 | 8);

    pub const fn or_equal(self) -> Self {
        Self(self.0 | Self::EQUAL.0)
    }

    pub fn holds(self, order: Option<std::cmp::Ordering>) -> bool {
        let outcome = match order {
            Some(std::cmp::Ordering::Equal) => Self::EQUAL,
            Some(std::cmp::Ordering::Greater) => Self::GREATER,
            Some(std::cmp::Ordering::Less) => Self::LESS,
            None => Self::UNORDERED,
        };
        self.0 & outcome.0 != 0
    }
}

/// An operation on up to three scalars that touches nothing else.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pure {
    Copy,
    Freeze,
    Select,
    Int(IntOp, u8, Promises),
    IntCompare {
        relation: Relation,
        width: u8,
        signed: bool,
    },
    /// Truncates or extends. `promises` says which readings of the value must survive.
    Resize {
        from: u8,
        to: u8,
        signed: bool,
        promises: Promises,
    },
    /// Puts `length` bits of the second operand, from bit `from` on, into the first at bit `to`.
    Deposit {
        from: u8,
        to: u8,
        length: u8,
    },
    /// Moves a pointer by a signed index of `width` bits, times `scale`.
    Offset {
        width: u8,
        scale: u32,
    },
    Real(RealOp, Float, Leeway),
    RealCompare(Relation, Float, Leeway),
    /// Tests for the classes of `llvm.is.fpclass`.
    Classify(Float, u16),
    RealResize {
        from: Float,
        to: Float,
    },
    /// The bits of the half that a single becomes in Direct3D: rounded toward zero, so never to an infinity.
    ToHalfBits,
    ToReal {
        from: u8,
        signed: bool,
        to: Float,
    },
    ToInt {
        from: Float,
        to: u8,
        signed: bool,
        saturate: bool,
    },
}

impl Pure {
    pub fn int(op: IntOp, width: u8) -> Self {
        Self::Int(op, width, Promises::NONE)
    }

    pub fn apply(self, a: &Scalar, b: &Scalar, c: &Scalar) -> Scalar {
        match self {
            Self::Copy => *a,
            Self::Freeze => Scalar { undef: 0, ..a.tainted_if(a.undef != 0, Taint::Poison) },
            Self::Select => select(a, b, c),
            Self::Int(op, width, promises) => op.apply(width, promises, a, b, c),
            Self::IntCompare { relation, width, signed } => integer::compare(relation, width, signed, a, b),
            Self::Resize { from, to, signed, promises } => integer::resize(from, to, signed, promises, a),
            Self::Deposit { from, to, length } => integer::deposit(from, to, length, a, b),
            Self::Offset { width, scale } => {
                let distance = (sign_extend(b.bits, width) as u32).wrapping_mul(scale);
                Scalar { origin: a.origin, ..Scalar::derived(a.word().wrapping_add(distance).into(), 32, &[a, b]) }
            }
            Self::Real(op, float, leeway) => op.apply(float, leeway, [a, b, c]),
            Self::RealCompare(relation, float, leeway) => real::compare(relation, float, leeway, a, b),
            Self::Classify(float, classes) => real::classify(float, classes, a),
            Self::RealResize { from, to } => real::resize(from, to, a),
            Self::ToHalfBits => {
                Real::new(Float::Single, a).decide(16, a, |value| float::half_toward_zero(value).into())
            }
            Self::ToReal { from, signed, to } => real::from_integer(from, signed, to, a),
            Self::ToInt { from, to, signed, saturate } => real::to_integer(from, to, signed, saturate, a),
        }
    }

    /// Roughly how many plain operations this one takes the time of.
    pub fn cost(self) -> u64 {
        match self {
            Self::Real(op, ..) => op.cost(),
            Self::ToInt { .. } | Self::ToReal { .. } | Self::RealResize { .. } => 3,
            _ => 1,
        }
    }
}

fn select(condition: &Scalar, yes: &Scalar, no: &Scalar) -> Scalar {
    let mut chosen = if condition.bits & 1 == 1 { *yes } else { *no };
    if condition.undef != 0 {
        chosen.undef = yes.undef | no.undef | (yes.bits ^ no.bits);
    }
    chosen.tainted_if(condition.taint == Taint::Poison || yes != no, condition.taint)
}
