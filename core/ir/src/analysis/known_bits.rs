//! Which bits of an integer are the same on every run.

use crate::{BinOp, CastOp, Intrinsic, Module, Op, Value};

/// How many instructions deep an answer looks.
const DEPTH: u32 = 5;

/// Facts about an integer of up to 64 bits.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct KnownBits {
    /// The bits that may be one.
    pub possible: u64,
    /// The bits that must be one.
    pub certain: u64,
}

/// The low `width` bits.
pub fn low_bits(width: u32) -> u64 {
    u64::MAX.checked_shr(64 - width.min(64)).unwrap_or(0)
}

impl KnownBits {
    /// `None` for anything but an integer of up to 64 bits.
    pub fn of(module: &Module, value: Value) -> Option<Self> {
        let width = module.types.int_bits(module.type_of(value)).filter(|&width| width <= 64)?;
        Some(Self::within(module, value, width, DEPTH))
    }

    pub fn constant(self) -> Option<u64> {
        (self.possible == self.certain).then_some(self.certain)
    }

    fn exactly(bits: u64) -> Self {
        Self { possible: bits, certain: bits }
    }

    /// A multiple of `2^zeros` that is no more than `most`.
    fn up_to(most: Option<u64>, zeros: u32) -> Self {
        Self {
            possible: most.map_or(u64::MAX, |most| low_bits(64 - most.leading_zeros())) & !low_bits(zeros),
            certain: 0,
        }
    }

    fn map(self, change: impl Fn(u64) -> u64) -> Self {
        Self { possible: change(self.possible), certain: change(self.certain) }
    }

    fn either(self, other: Self) -> Self {
        Self { possible: self.possible | other.possible, certain: self.certain & other.certain }
    }

    fn within(module: &Module, value: Value, width: u32, depth: u32) -> Self {
        let known = match (module.as_u64(value), value.as_inst()) {
            (Some(bits), _) => Some(Self::exactly(bits)),
            (_, Some(inst)) if depth > 0 => Self::of_result(module, inst, width, depth - 1),
            _ => None,
        };
        known.unwrap_or(Self::up_to(None, 0)).map(|bits| bits & low_bits(width))
    }

    fn of_result(module: &Module, inst: crate::InstId, width: u32, depth: u32) -> Option<Self> {
        let operand = |index| Self::within(module, module.operand(inst, index), width, depth);
        Some(match module[inst].op {
            Op::Binary(op) => Self::of_binary(op, operand(0), operand(1), width)?,
            Op::Select => operand(1).either(operand(2)),
            Op::Phi if module.operand_count(inst) == 4 => {
                let [first, second] =
                    [0, 2].map(|at| Self::within(module, module.operand(inst, at), width, depth.min(1)));
                first.either(second)
            }
            Op::Cast(cast @ (CastOp::ZExt | CastOp::SExt | CastOp::Trunc)) => {
                let source = module.operand(inst, 0);
                let from = module.types.int_bits(module.type_of(source)).filter(|&from| from <= 64)?;
                let known = Self::within(module, source, from, depth);
                if cast == CastOp::SExt {
                    known.map(|bits| crate::sign_extend(bits.into(), from) as u64)
                } else {
                    known
                }
            }
            Op::Call(_) => match module.called_intrinsic(inst)? {
                Intrinsic::Umin => Self::up_to(Some(operand(0).possible.min(operand(1).possible)), 0),
                Intrinsic::Umax | Intrinsic::Smax | Intrinsic::Smin => operand(0).either(operand(1)),
                Intrinsic::Ctpop => Self::up_to(Some(width.into()), 0),
                Intrinsic::DxLegacyf32tof16 => Self::up_to(Some(0xffff), 0),
                Intrinsic::DxThreadIdInGroup | Intrinsic::DxFlattenedThreadIdInGroup => Self::up_to(Some(1023), 0),
                _ => return None,
            },
            _ => return None,
        })
    }

    fn of_binary(op: BinOp, left: Self, right: Self, width: u32) -> Option<Self> {
        let [left_zeros, right_zeros] = [left, right].map(|side| side.possible.trailing_zeros());
        let shift = right.constant().filter(|&shift| shift < width.into());
        Some(match (op, shift) {
            (BinOp::And, _) => Self { possible: left.possible & right.possible, certain: left.certain & right.certain },
            (BinOp::Add | BinOp::Or, _) if op == BinOp::Or || left.possible & right.possible == 0 => {
                Self { possible: left.possible | right.possible, certain: left.certain | right.certain }
            }
            (BinOp::Xor, _) => Self {
                possible: (left.possible | right.possible) & !(left.certain & right.certain),
                certain: left.certain & !right.possible | right.certain & !left.possible,
            },
            (BinOp::Add, _) => Self::up_to(left.possible.checked_add(right.possible), left_zeros.min(right_zeros)),
            (BinOp::Sub, _) => Self::up_to(None, left_zeros.min(right_zeros)),
            (BinOp::Mul, _) => Self::up_to(left.possible.checked_mul(right.possible), left_zeros + right_zeros),
            (BinOp::Shl, Some(shift)) => left.map(|bits| bits << shift),
            (BinOp::Shl, None) => Self::up_to(None, left_zeros),
            (BinOp::LShr, Some(shift)) => left.map(|bits| bits >> shift),
            (BinOp::LShr, None) => Self::up_to(Some(left.possible), 0),
            (BinOp::AShr, Some(shift)) => left.map(|bits| (crate::sign_extend(bits.into(), width) >> shift) as u64),
            // Direct3D gives all ones for a division by zero.
            (BinOp::UDiv, _) if right.certain > 0 => Self::up_to(Some(left.possible / right.certain), 0),
            (BinOp::URem, _) if right.certain > 0 => Self::up_to(Some(left.possible.min(right.possible - 1)), 0),
            _ => return None,
        })
    }
}
