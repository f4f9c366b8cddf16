//! Integer arithmetic at any width up to 128 bits, tracking undefined bits one by one.

use super::{Origin, Relation, Scalar, Taint, mask};

/// What an instruction's flags promise. Its result is poison if a promise is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Promises {
    pub no_unsigned_wrap: bool,
    pub no_signed_wrap: bool,
    /// `exact`, `disjoint`, `nneg`, or an intrinsic's promise to avoid its special input.
    pub exact: bool,
}

impl Promises {
    pub const NONE: Self = Self { no_unsigned_wrap: false, no_signed_wrap: false, exact: false };
}

/// Where an operation has a `bool`, it says whether the operands are signed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntOp {
    Add,
    Sub,
    Mul,
    Div(bool),
    Rem(bool),
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight(bool),
    FunnelLeft,
    FunnelRight,
    Min(bool),
    Max(bool),
    Abs,
    CountOnes,
    LeadingZeros,
    TrailingZeros,
    ReverseBits,
    SwapBytes,
    AddOverflows(bool),
    SubOverflows(bool),
    MulOverflows(bool),
    AddSaturating(bool),
    SubSaturating(bool),
    ShiftSaturating(bool),
}

pub fn sign_extend(bits: u128, width: u8) -> i128 {
    let spare = 128u32.saturating_sub(width.into());
    (bits.unbounded_shl(spare) as i128).unbounded_shr(spare)
}

/// Two operands and their width.
#[derive(Clone, Copy)]
struct Operands {
    x: u128,
    y: u128,
    width: u8,
}

impl Operands {
    fn signed(self) -> (i128, i128) {
        (sign_extend(self.x, self.width), sign_extend(self.y, self.width))
    }

    fn is_less(self, signed: bool) -> bool {
        if signed { self.signed().0 < self.signed().1 } else { self.x < self.y }
    }

    /// A shift's distance. Like a GPU's, it wraps around at the width.
    fn distance(self) -> u32 {
        (self.y as u32) % u32::from(self.width)
    }

    fn overflows(self, op: IntOp, signed: bool) -> bool {
        let (Self { x, y, width }, (i, j)) = (self, self.signed());
        let (as_unsigned, as_signed) = match op {
            IntOp::Add => (x.checked_add(y), i.checked_add(j)),
            IntOp::Sub => (x.checked_sub(y), i.checked_sub(j)),
            IntOp::Mul => (x.checked_mul(y), i.checked_mul(j)),
            _ => {
                let shifted = Self { x: x << self.distance() & mask(width), ..self };
                return shifted.compute(IntOp::ShiftRight(signed), 0) & mask(width) != x;
            }
        };
        match signed {
            true => as_signed.is_none_or(|value| sign_extend(value as u128, width) != value),
            false => as_unsigned.is_none_or(|value| value > mask(width)),
        }
    }

    fn saturating(self, op: IntOp, signed: bool) -> u128 {
        match (self.overflows(op, signed), signed) {
            (false, _) => self.compute(op, 0),
            (true, true) => mask(self.width - 1) + u128::from(self.signed().0 < 0),
            (true, false) if op == IntOp::Sub => 0,
            (true, false) => u128::MAX,
        }
    }

    /// The result, with any bits above the width.
    fn compute(self, op: IntOp, z: u128) -> u128 {
        let Self { x, y, width } = self;
        let (bits, spare) = (u32::from(width), 128 - u32::from(width));
        match op {
            IntOp::Add => x.wrapping_add(y),
            IntOp::Sub => x.wrapping_sub(y),
            IntOp::Mul => x.wrapping_mul(y),
            IntOp::Div(_) | IntOp::Rem(_) if y == 0 => u128::MAX,
            IntOp::Div(false) => x / y,
            IntOp::Rem(false) => x % y,
            IntOp::Div(true) => self.signed().0.wrapping_div(self.signed().1) as u128,
            IntOp::Rem(true) => self.signed().0.wrapping_rem(self.signed().1) as u128,
            IntOp::And => x & y,
            IntOp::Or => x | y,
            IntOp::Xor => x ^ y,
            IntOp::ShiftLeft => x << self.distance(),
            IntOp::ShiftRight(false) => x >> self.distance(),
            IntOp::ShiftRight(true) => (self.signed().0 >> self.distance()) as u128,
            IntOp::FunnelLeft | IntOp::FunnelRight => {
                let distance = (z % u128::from(width)) as u32;
                let left = if op == IntOp::FunnelLeft { distance } else { bits - distance };
                x.unbounded_shl(left) | y.unbounded_shr(bits - left)
            }
            IntOp::Min(signed) => [y, x][usize::from(self.is_less(signed))],
            IntOp::Max(signed) => [x, y][usize::from(self.is_less(signed))],
            IntOp::Abs => self.signed().0.unsigned_abs(),
            IntOp::CountOnes => x.count_ones().into(),
            IntOp::LeadingZeros => (x << spare).leading_zeros().min(bits).into(),
            IntOp::TrailingZeros => x.trailing_zeros().min(bits).into(),
            IntOp::ReverseBits => x.reverse_bits() >> spare,
            IntOp::SwapBytes => x.swap_bytes() >> spare,
            IntOp::AddOverflows(signed) => self.overflows(IntOp::Add, signed).into(),
            IntOp::SubOverflows(signed) => self.overflows(IntOp::Sub, signed).into(),
            IntOp::MulOverflows(signed) => self.overflows(IntOp::Mul, signed).into(),
            IntOp::AddSaturating(signed) => self.saturating(IntOp::Add, signed),
            IntOp::SubSaturating(signed) => self.saturating(IntOp::Sub, signed),
            IntOp::ShiftSaturating(signed) => self.saturating(IntOp::ShiftLeft, signed),
        }
    }

    fn gives_poison(self, op: IntOp, promises: Promises) -> bool {
        let Self { x, y, width } = self;
        let wraps = || {
            (promises.no_unsigned_wrap && self.overflows(op, false))
                || (promises.no_signed_wrap && self.overflows(op, true))
        };
        let is_least = x == 1 << (width - 1);
        let too_far = y >= width.into();
        match op {
            IntOp::Add | IntOp::Sub | IntOp::Mul => wraps(),
            IntOp::Div(signed) | IntOp::Rem(signed) => {
                let inexact = promises.exact && self.compute(IntOp::Rem(signed), 0) != 0;
                y == 0 || (signed && is_least && y == mask(width)) || inexact
            }
            IntOp::ShiftLeft => too_far || wraps(),
            IntOp::ShiftRight(_) => too_far || (promises.exact && x.trailing_zeros() < self.distance()),
            IntOp::ShiftSaturating(_) => too_far,
            IntOp::Or => promises.exact && x & y != 0,
            IntOp::Abs => promises.exact && is_least,
            IntOp::LeadingZeros | IntOp::TrailingZeros => promises.exact && x == 0,
            _ => false,
        }
    }
}

impl IntOp {
    pub(super) fn apply(self, width: u8, promises: Promises, a: &Scalar, b: &Scalar, c: &Scalar) -> Scalar {
        let operands = Operands { x: a.bits, y: b.bits, width };
        let is_flag = matches!(self, Self::AddOverflows(_) | Self::SubOverflows(_) | Self::MulOverflows(_));
        let mut result = Scalar::derived(operands.compute(self, c.bits), if is_flag { 1 } else { width }, &[a, b, c]);
        if result.undef != 0 {
            result.undef &= self.undefined_bits(width, a, b, c);
        }
        result.tainted_if(operands.gives_poison(self, promises), Taint::Poison)
    }

    /// The bits of the result that an undefined bit of an operand can reach.
    fn undefined_bits(self, width: u8, a: &Scalar, b: &Scalar, c: &Scalar) -> u128 {
        let either = a.undef | b.undef;
        let moved = |y| Operands { x: a.undef, y, width }.compute(self, c.bits);
        match self {
            Self::And => either & (a.bits | a.undef) & (b.bits | b.undef),
            Self::Or => either & (!a.bits | a.undef) & (!b.bits | b.undef),
            Self::Xor => either,
            Self::Mul if (a.bits | a.undef == 0) || (b.bits | b.undef == 0) => 0,
            Self::Add | Self::Sub | Self::Mul => either | either.wrapping_neg(),
            Self::ShiftLeft | Self::ShiftRight(_) | Self::ReverseBits | Self::SwapBytes if b.undef == 0 => {
                moved(b.bits)
            }
            Self::FunnelLeft | Self::FunnelRight if c.undef == 0 => moved(b.undef),
            _ => u128::MAX,
        }
    }
}

pub(super) fn compare(relation: Relation, width: u8, signed: bool, a: &Scalar, b: &Scalar) -> Scalar {
    let is_pointer = |value: &Scalar| matches!(value.origin, Origin::Variable(_) | Origin::Element { .. });
    let order = match signed {
        // Pointers into different objects are unequal and in no order.
        _ if (is_pointer(a) || is_pointer(b)) && a.origin != b.origin => None,
        true => Some(sign_extend(a.bits, width).cmp(&sign_extend(b.bits, width))),
        false => Some(a.bits.cmp(&b.bits)),
    };
    let mut result = Scalar::derived(relation.holds(order).into(), 1, &[a, b]);
    let tests_equality = matches!(relation, Relation::EQUAL | Relation::UNEQUAL);
    if tests_equality && (a.bits ^ b.bits) & !(a.undef | b.undef) != 0 {
        result.undef = 0;
    }
    result.tainted_if(order.is_none() && !tests_equality, Taint::Poison)
}

pub(super) fn resize(from: u8, to: u8, signed: bool, promises: Promises, a: &Scalar) -> Scalar {
    let convert = |bits| (if signed { sign_extend(bits, from) as u128 } else { bits }) & mask(to);
    let bits = convert(a.bits);
    let broken = (promises.no_unsigned_wrap && bits != a.bits)
        || (promises.no_signed_wrap && sign_extend(bits, to) != sign_extend(a.bits, from))
        || (promises.exact && sign_extend(a.bits, from) < 0);
    Scalar { bits, undef: convert(a.undef), taint: a.bit_taint(), ..Scalar::default() }
        .tainted_if(broken, Taint::Poison)
}

pub(super) fn deposit(from: u8, to: u8, length: u8, into: &Scalar, source: &Scalar) -> Scalar {
    let merge = |old: u128, new: u128| old & !(mask(length) << to) | (new >> from & mask(length)) << to;
    Scalar {
        bits: merge(into.bits, source.bits),
        undef: merge(into.undef, source.undef),
        taint: into.bit_taint().max(source.bit_taint()),
        ..Scalar::default()
    }
}
