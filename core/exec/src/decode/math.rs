//! The arithmetic intrinsics that are defined by a formula.

use std::f64::consts::PI;

use dixel_ir::Intrinsic;
use smallvec::smallvec;

use super::call::Call;
use super::{Decoder, Slots, malformed};
use crate::code::Slot;
use crate::error::{Error, Result};
use crate::scalar::{Float, IntOp, Kind, Leeway, Pure, RealOp, Relation, mask};

/// The results of an intrinsic that returns two values.
fn pair(first: Slots, second: Slots) -> Result<Slots> {
    Ok(first.into_iter().chain(second).collect())
}

impl Decoder<'_> {
    pub fn not(&mut self, width: u8, value: Slot) -> Slot {
        let ones = self.number(mask(width));
        self.int(IntOp::Xor, width, &[value, ones])
    }

    pub fn clamp(&mut self, kind: Kind, signed: bool, [value, low, high]: [Slot; 3]) -> Slot {
        let raised = self.pure(self.either(kind, IntOp::Max(signed), RealOp::Max), &[value, low]);
        self.pure(self.either(kind, IntOp::Min(signed), RealOp::Min), &[raised, high])
    }

    /// -1, 0 or 1.
    fn order(&mut self, kind: Kind, signed: bool, operands: &[Slot], width: u8) -> Slot {
        let [greater, less] = [Relation::GREATER, Relation::LESS].map(|way| self.compare(way, kind, signed, operands));
        let minus_one = self.number(mask(width));
        self.select(less, minus_one, greater)
    }

    pub fn dot(&mut self, kind: Kind, left: &[Slot], right: &[Slot]) -> Slot {
        let multiply = self.either(kind, IntOp::Mul, RealOp::Mul);
        let products: Slots = left.iter().zip(right).map(|(&a, &b)| self.pure(multiply, &[a, b])).collect();
        self.chain(self.either(kind, IntOp::Add, RealOp::Add), &products)
    }

    fn scaled(&mut self, float: Float, factor: f64, operand: &[Slots]) -> Result<Slots> {
        let factor = self.real_number(float, factor);
        self.each(operand, &|decoder, [x, ..]| decoder.real(RealOp::Mul, float, &[x, factor]))
    }

    /// The intrinsics whose first argument is a float.
    pub fn real_formula(&mut self, intrinsic: Intrinsic, call: &Call) -> Result<Slots> {
        use Intrinsic::*;
        let (float, kind, all) = (call.float()?, call.input, &call.slots);
        let (exact, one) = (self.leeway, self.real_number(float, 1.0));
        let real = |op| Pure::Real(op, float, exact);
        match intrinsic {
            // DXIL has a fused multiply-add for doubles only.
            Fma => self.map(
                Pure::Real(RealOp::Fma, float, Leeway { rounding: exact.rounding || float != Float::Double, ..exact }),
                all,
            ),
            DxSaturate => self.each(all, &|decoder, [x, ..]| decoder.clamp(kind, true, [x, Slot::ZERO, one])),
            DxNclamp => self.each(all, &|decoder, lane| decoder.clamp(kind, true, lane)),
            DxStep => self.each(all, &|decoder, [edge, x, _]| {
                let is_below = decoder.compare(Relation::LESS, kind, true, &[x, edge]);
                decoder.select(is_below, Slot::ZERO, one)
            }),
            Ldexp | Powi => self.with_whole_exponent(intrinsic, call),
            Frexp => {
                let to = call.results.last().ok_or_else(malformed)?.bits();
                let exponents = self.map(real(RealOp::Exponent), all)?;
                let exponents =
                    self.map(Pure::ToInt { from: float, to, signed: true, saturate: false }, &[exponents])?;
                pair(self.map(real(RealOp::Significand), all)?, exponents)
            }
            Modf => pair(self.map(real(RealOp::SignedFraction), all)?, self.map(real(RealOp::Trunc), all)?),
            Sincos => pair(self.map(real(RealOp::Sin), all)?, self.map(real(RealOp::Cos), all)?),
            Lrint | Llrint | Lround | Llround => {
                let rounding = if matches!(intrinsic, Lrint | Llrint) { RealOp::RoundEven } else { RealOp::Round };
                let whole = self.map(real(rounding), all)?;
                self.map(
                    Pure::ToInt { from: float, to: call.output()?.bits(), signed: true, saturate: false },
                    &[whole],
                )
            }
            DxSplitdouble => {
                let halves = self.repack(call.lanes(0)?, 64, 32, call.results.len());
                Ok(deinterleave(&halves))
            }
            _ => self.inexact_formula(intrinsic, call, float),
        }
    }

    fn with_whole_exponent(&mut self, intrinsic: Intrinsic, call: &Call) -> Result<Slots> {
        let (float, from) = (call.float()?, self.kind_of(call.value(1)?)?.bits());
        let op = if intrinsic == Intrinsic::Ldexp { RealOp::Scale } else { RealOp::PowWhole };
        self.each(&call.slots, &|decoder, [x, exponent, _]| {
            let exponent = decoder.pure(Pure::ToReal { from, signed: true, to: Float::Double }, &[exponent]);
            decoder.real(op, float, &[x, exponent])
        })
    }

    /// The intrinsics that leave the order and the rounding of their steps open.
    fn inexact_formula(&mut self, intrinsic: Intrinsic, call: &Call, float: Float) -> Result<Slots> {
        use Intrinsic::*;
        let (kind, all, exact) = (call.input, &call.slots, self.leeway);
        self.leeway = Leeway { rounding: true, either_zero: true, ..exact };
        match intrinsic {
            DxDegrees => self.scaled(float, 180.0 / PI, all),
            DxRadians => self.scaled(float, PI / 180.0, all),
            Sincospi => {
                let angles = [self.scaled(float, PI, all)?];
                let [sin, cos] = [RealOp::Sin, RealOp::Cos].map(|op| Pure::Real(op, float, self.leeway));
                pair(self.map(sin, &angles)?, self.map(cos, &angles)?)
            }
            DxLerp => self.each(all, &|decoder, [x, y, amount]| {
                let distance = decoder.real(RealOp::Sub, float, &[y, x]);
                decoder.multiply_add(kind, [amount, distance, x])
            }),
            DxNormalize => {
                let square = self.dot(kind, call.lanes(0)?, call.lanes(0)?);
                let inverse = self.real(RealOp::Rsqrt, float, &[square]);
                self.each(all, &|decoder, [x, ..]| decoder.real(RealOp::Mul, float, &[x, inverse]))
            }
            DxCross => {
                let (&[a0, a1, a2], &[b0, b1, b2]) = (call.lanes(0)?, call.lanes(1)?) else { return Err(malformed()) };
                let lane = |products: [[Slot; 2]; 2]| {
                    let products = products.map(|factors| self.real(RealOp::Mul, float, &factors));
                    self.real(RealOp::Sub, float, &products)
                };
                Ok([[[a1, b2], [a2, b1]], [[a2, b0], [a0, b2]], [[a0, b1], [a1, b0]]].map(lane).into_iter().collect())
            }
            DxDot2add => {
                let [sum, halves @ ..] = call.scalars::<5>()?;
                let wide = halves.map(|half| self.pure(Pure::RealResize { from: Float::Half, to: float }, &[half]));
                let dot = self.dot(kind, &wide[..2], &wide[2..]);
                Ok(smallvec![self.real(RealOp::Add, float, &[sum, dot])])
            }
            Fmuladd | DxFdot | DxDot2 | DxDot3 | DxDot4 | MatrixMultiply => self.any_formula(intrinsic, call),
            _ => {
                self.leeway = exact;
                self.any_formula(intrinsic, call)
            }
        }
    }

    fn multiply_add(&mut self, kind: Kind, [a, b, c]: [Slot; 3]) -> Slot {
        let product = self.dot(kind, &[a], &[b]);
        self.pure(self.either(kind, IntOp::Add, RealOp::Add), &[product, c])
    }

    /// The intrinsics whose first argument is an integer.
    pub fn int_formula(&mut self, intrinsic: Intrinsic, call: &Call) -> Result<Slots> {
        use Intrinsic::*;
        let (kind, width, all) = (call.input, call.input.bits(), &call.slots);
        let mut checked = |op, test| pair(self.map(Pure::int(op, width), all)?, self.map(Pure::int(test, width), all)?);
        match intrinsic {
            SaddWithOverflow | UaddWithOverflow => {
                checked(IntOp::Add, IntOp::AddOverflows(intrinsic == SaddWithOverflow))
            }
            SsubWithOverflow | UsubWithOverflow => {
                checked(IntOp::Sub, IntOp::SubOverflows(intrinsic == SsubWithOverflow))
            }
            SmulWithOverflow | UmulWithOverflow => {
                checked(IntOp::Mul, IntOp::MulOverflows(intrinsic == SmulWithOverflow))
            }
            Scmp | Ucmp => {
                let to = call.output()?.bits();
                self.each(all, &|decoder, lane| decoder.order(kind, intrinsic == Scmp, &lane[..2], to))
            }
            DxSclamp | DxUclamp => self.each(all, &|decoder, lane| decoder.clamp(kind, intrinsic == DxSclamp, lane)),
            DxFirstbitlow | DxFirstbituhigh | DxFirstbitshigh => {
                self.each(all, &|decoder, [x, ..]| decoder.first_bit(intrinsic, width, x))
            }
            DxAsdouble => Ok(self.repack(&interleave(call)?, 32, 64, call.results.len())),
            DxDot4addI8packed | DxDot4addU8packed => {
                let [sum, a, b] = call.scalars()?;
                let [a, b] = [a, b].map(|word| self.unpack_bytes(word, 32, intrinsic == DxDot4addI8packed));
                let dot = self.dot(kind, &a, &b);
                Ok(smallvec![self.int(IntOp::Add, 32, &[sum, dot])])
            }
            DxImul | DxUmul if width <= 64 => {
                let products =
                    self.each(all, &|decoder, [a, b, _]| decoder.full_product(width, intrinsic == DxImul, a, b))?;
                let mut halves = deinterleave(&self.repack(&products, 2 * width, width, call.results.len()));
                // The high half comes first.
                halves.rotate_left(products.len().min(call.results.len()));
                Ok(halves)
            }
            SmulFix | SmulFixSat | UmulFix | UmulFixSat if width <= 64 => {
                let (signed, saturates) =
                    (matches!(intrinsic, SmulFix | SmulFixSat), matches!(intrinsic, SmulFixSat | UmulFixSat));
                self.each(all, &|decoder, lane| decoder.fixed_product(width, signed, saturates, lane))
            }
            _ => self.any_formula(intrinsic, call),
        }
    }

    pub fn unpack_bytes(&mut self, word: Slot, width: u8, signed: bool) -> Slots {
        self.repack(&[word], 32, 8, 4).into_iter().map(|byte| self.resize(byte, 8, width, signed)).collect()
    }

    fn full_product(&mut self, width: u8, signed: bool, a: Slot, b: Slot) -> Slot {
        let factors = [a, b].map(|factor| self.resize(factor, width, 2 * width, signed));
        self.int(IntOp::Mul, 2 * width, &factors)
    }

    fn fixed_product(&mut self, width: u8, signed: bool, saturates: bool, [a, b, scale]: [Slot; 3]) -> Slot {
        let product = self.full_product(width, signed, a, b);
        let mut product = self.int(IntOp::ShiftRight(signed), 2 * width, &[product, scale]);
        if saturates {
            let greatest = mask(width - u8::from(signed));
            let [low, high] =
                [if signed { mask(2 * width) ^ greatest } else { 0 }, greatest].map(|end| self.number(end));
            product = self.clamp(Kind::Int(2 * width), signed, [product, low, high]);
        }
        self.resize(product, 2 * width, width, false)
    }

    /// How many bits precede the first that is set, or that differs from the sign; -1 if there is none.
    fn first_bit(&mut self, intrinsic: Intrinsic, width: u8, mut value: Slot) -> Slot {
        if intrinsic == Intrinsic::DxFirstbitshigh {
            let sign = self.int_with(IntOp::ShiftRight(true), width, value, u32::from(width) - 1);
            value = self.int(IntOp::Xor, width, &[value, sign]);
        }
        let op = if intrinsic == Intrinsic::DxFirstbitlow { IntOp::TrailingZeros } else { IntOp::LeadingZeros };
        let (count, is_zero, none) =
            (self.int(op, width, &[value]), self.equals(width, value, 0), self.number(u32::MAX));
        self.select(is_zero, none, count)
    }

    /// The intrinsics that take integers and floats alike.
    fn any_formula(&mut self, intrinsic: Intrinsic, call: &Call) -> Result<Slots> {
        use Intrinsic::*;
        let (kind, all) = (call.input, &call.slots);
        match intrinsic {
            Fmuladd | DxImad | DxUmad => self.each(all, &|decoder, lane| decoder.multiply_add(kind, lane)),
            DxSign => self.each(all, &|decoder, [x, ..]| decoder.order(kind, true, &[x], 32)),
            DxFdot | DxSdot | DxUdot | DxDot2 | DxDot3 | DxDot4 => {
                let both = all.concat();
                let (left, right) = both.split_at(both.len() / 2);
                Ok(smallvec![self.dot(kind, left, right)])
            }
            VectorReverse => Ok(call.lanes(0)?.iter().rev().copied().collect()),
            VectorInterleave2 => interleave(call),
            VectorDeinterleave2 => Ok(deinterleave(call.lanes(0)?)),
            MatrixTranspose => Ok(rows(call.lanes(0)?, self.immediate(call, 1)?).concat().into()),
            MatrixMultiply => {
                let left = rows(call.lanes(0)?, self.immediate(call, 2)?);
                let mut product = Slots::new();
                for column in call.lanes(1)?.chunks(self.immediate(call, 3)?.max(1) as usize) {
                    self.spend(call.lanes(0)?.len() as u64)?;
                    product.extend(left.iter().map(|row| self.dot(kind, row, column)));
                }
                Ok(product)
            }
            MatrixColumnMajorLoad | MatrixColumnMajorStore => {
                self.matrix_access(call, intrinsic == MatrixColumnMajorStore)
            }
            _ => self.wave_intrinsic(intrinsic, call),
        }
    }

    fn matrix_access(&mut self, call: &Call, is_store: bool) -> Result<Slots> {
        let first = usize::from(is_store);
        let (kind, count) =
            if is_store { (call.input, call.lanes(0)?.len()) } else { (call.output()?, call.results.len()) };
        let (base, stride, rows) =
            (call.scalar(first)?, call.scalar(first + 1)?, self.immediate(call, first + 3)?.max(1));
        let width = self.kind_of(call.value(first + 1)?)?.bits();
        if kind.bits() % 8 != 0 {
            return Err(Error::unsupported("a matrix in memory whose elements are not whole bytes"));
        }
        let mut loaded = Slots::new();
        for index in 0..count as u32 {
            let column = self.pure(Pure::Offset { width, scale: index / rows * kind.bytes() }, &[base, stride]);
            match call.lanes(0)?.get(index as usize).filter(|_| is_store) {
                Some(&value) => self.store_scalar(column, index % rows * kind.bytes(), kind, value),
                None => loaded.push(self.load_scalar(column, index % rows * kind.bytes(), kind)),
            }
        }
        Ok(loaded)
    }
}

/// The rows of a matrix that is stored column by column.
fn rows(matrix: &[Slot], count: u32) -> Vec<Slots> {
    let count = (count as usize).min(matrix.len());
    (0..count).map(|row| matrix[row..].iter().step_by(count).copied().collect()).collect()
}

fn interleave(call: &Call) -> Result<Slots> {
    Ok(call.lanes(0)?.iter().zip(call.lanes(1)?).flat_map(|(&even, &odd)| [even, odd]).collect())
}

/// The even lanes, then the odd ones.
fn deinterleave(lanes: &[Slot]) -> Slots {
    rows(lanes, 2).concat().into()
}
