//! Constant folding of intrinsics, with the results that Direct3D specifies.

use smallvec::SmallVec;

use crate::{BinOp, Flags, Intrinsic, Module, Op, TypeId, Value, float, sign_extend, truncate};

impl Module {
    /// The result of an intrinsic on constant arguments. Each platform gives the same bits.
    pub fn fold_call(&mut self, intrinsic: Intrinsic, ty: TypeId, args: &[Value]) -> Option<Value> {
        use Intrinsic::*;
        if args.is_empty() || !args.iter().all(|arg| arg.as_const().is_some()) {
            return None;
        }
        match (intrinsic, self.types.lanes(ty)) {
            (DxAny | DxAll, _) => {
                let lanes = self.lanes_of(args[0])?;
                let truth = |&lane: &Value| self.as_f64(lane).map(|x| x != 0.0).or(self.as_bits(lane).map(|x| x != 0));
                let truths: SmallVec<[bool; 4]> = lanes.iter().map(truth).collect::<Option<_>>()?;
                Some(self.const_bool(if intrinsic == DxAny {
                    truths.contains(&true)
                } else {
                    !truths.contains(&false)
                }))
            }
            (DxDot2 | DxDot3 | DxDot4, None) => self.fold_dot(ty, args),
            (DxFdot | DxSdot | DxUdot, None) => {
                let lanes = [self.lanes_of(args[0])?, self.lanes_of(args[1])?].concat();
                self.fold_dot(ty, &lanes)
            }
            (_, Some(lanes)) if intrinsic.is_elementwise() => {
                let scalar = self.types.scalar(ty);
                let fold_lane = |lane: u32| {
                    let of_lane = |&arg: &Value| self.const_element(arg, lane.into()).unwrap_or(arg);
                    let scalars: SmallVec<[Value; 4]> = args.iter().map(of_lane).collect();
                    self.fold_call(intrinsic, scalar, &scalars)
                };
                let elements = (0..lanes).map(fold_lane).collect::<Option<_>>()?;
                Some(self.const_aggregate(ty, elements))
            }
            (DxSplitdouble, None) => {
                let bits = self.as_bits(args[0])?;
                let words = [bits, bits >> 32].map(|word| self.const_bits(TypeId::I32, word));
                Some(self.const_aggregate(ty, words.into()))
            }
            _ if self.types.scalar_bits(ty).is_none() => None,
            _ if self.type_of(args[0]).is_float() => self.fold_float_call(intrinsic, ty, args),
            _ => {
                let width = self.types.int_bits(self.type_of(args[0]))?;
                let bits: SmallVec<[u128; 4]> = args.iter().map(|&arg| self.as_bits(arg)).collect::<Option<_>>()?;
                Some(self.const_bits(ty, on_integers(intrinsic, width, &bits)?))
            }
        }
    }

    pub(super) fn lanes_of(&mut self, value: Value) -> Option<Vec<Value>> {
        let Some(lanes) = self.types.lanes(self.type_of(value)) else { return Some(vec![value]) };
        (0..lanes).map(|lane| self.const_element(value, lane.into())).collect()
    }

    /// `lanes` holds one vector and then the other.
    fn fold_dot(&mut self, ty: TypeId, lanes: &[Value]) -> Option<Value> {
        let (multiply, add) = if ty.is_float() { (BinOp::FMul, BinOp::FAdd) } else { (BinOp::Mul, BinOp::Add) };
        let (left, right) = lanes.split_at(lanes.len() / 2);
        let mut apply = |op, a, b| self.fold(Op::Binary(op), Flags::empty(), ty, &[a, b]);
        let first = apply(multiply, *left.first()?, *right.first()?)?;
        left.iter().zip(right).skip(1).try_fold(first, |sum, (&a, &b)| {
            let product = apply(multiply, a, b)?;
            apply(add, sum, product)
        })
    }

    fn fold_float_call(&mut self, intrinsic: Intrinsic, ty: TypeId, args: &[Value]) -> Option<Value> {
        use Intrinsic::*;
        let from = self.type_of(args[0]);
        let numbers: SmallVec<[f64; 4]> = args.iter().map(|&arg| self.as_f64(arg)).collect::<Option<_>>()?;
        let x = numbers[0];
        let half = |bits| float::convert(bits, TypeId::DOUBLE, TypeId::HALF);
        let result = match (intrinsic, &numbers[..]) {
            (DxIsnan, _) => return Some(self.const_bool(x.is_nan())),
            (DxIsinf, _) => return Some(self.const_bool(x.is_infinite())),
            (DxSign, _) => return Some(self.const_int(ty, i64::from(x > 0.0) - i64::from(x < 0.0))),
            // Devices round this conversion in different ways, so only an exact one is folded.
            (DxLegacyf32tof16, _) if float::convert(half(x.to_bits()), TypeId::HALF, TypeId::DOUBLE) == x.to_bits() => {
                return Some(self.const_bits(ty, half(x.to_bits()).into()));
            }
            (Fmuladd, &[_, _, _]) => {
                let product = self.fold(Op::Binary(BinOp::FMul), Flags::empty(), ty, &args[..2])?;
                return self.fold(Op::Binary(BinOp::FAdd), Flags::empty(), ty, &[product, args[2]]);
            }
            (Fma, &[a, b, c]) if from == TypeId::DOUBLE => libm::fma(a, b, c),
            _ => on_floats(intrinsic, &numbers)?,
        };
        // The bits of a NaN are the device's to choose.
        (!result.is_nan()).then(|| self.const_float(ty, result))
    }
}

fn on_floats(intrinsic: Intrinsic, numbers: &[f64]) -> Option<f64> {
    use Intrinsic::*;
    let least = |a: f64, b: f64| if b < a || a.is_nan() { b } else { a };
    let greatest = |a: f64, b: f64| if b > a || a.is_nan() { b } else { a };
    Some(match (intrinsic, numbers) {
        (Fabs, &[x]) => x.abs(),
        (Floor, &[x]) => libm::floor(x),
        (Ceil, &[x]) => libm::ceil(x),
        (Trunc, &[x]) => libm::trunc(x),
        (Roundeven | Rint | Nearbyint, &[x]) => libm::rint(x),
        (DxFrac, &[x]) => x - libm::floor(x),
        (DxSaturate, &[x]) => least(greatest(0.0, x), 1.0),
        (Sqrt, &[x]) => libm::sqrt(x),
        (DxRsqrt, &[x]) => 1.0 / libm::sqrt(x),
        (Exp2, &[x]) => libm::exp2(x),
        (Exp, &[x]) => libm::exp(x),
        (Log2, &[x]) => libm::log2(x),
        (Log, &[x]) => libm::log(x),
        (Log10, &[x]) => libm::log10(x),
        (Sin, &[x]) => libm::sin(x),
        (Cos, &[x]) => libm::cos(x),
        (Tan, &[x]) => libm::tan(x),
        (Asin, &[x]) => libm::asin(x),
        (Acos, &[x]) => libm::acos(x),
        (Atan, &[x]) => libm::atan(x),
        (Sinh, &[x]) => libm::sinh(x),
        (Cosh, &[x]) => libm::cosh(x),
        (Tanh, &[x]) => libm::tanh(x),
        (DxDegrees, &[x]) => x.to_degrees(),
        (DxRadians, &[x]) => x.to_radians(),
        (Pow, &[x, y]) if x > 0.0 => libm::pow(x, y),
        (Minnum, &[a, b]) => least(a, b),
        (Maxnum, &[a, b]) => greatest(a, b),
        (DxNclamp, &[x, low, high]) => least(greatest(x, low), high),
        (DxStep, &[edge, x]) => f64::from(u8::from(x.partial_cmp(&edge) != Some(std::cmp::Ordering::Less))),
        (DxDdxCoarse | DxDdxFine | DxDdyCoarse | DxDdyFine, &[x]) if x.is_finite() => 0.0,
        _ => return None,
    })
}

fn on_integers(intrinsic: Intrinsic, width: u32, bits: &[u128]) -> Option<u128> {
    use Intrinsic::*;
    let signed = |x| sign_extend(x, width);
    let leading_zeros = |x: u128| u128::from(x.leading_zeros() - (128 - width));
    let first_from_top = |x| if x == 0 { u128::MAX } else { leading_zeros(x) };
    Some(match (intrinsic, bits) {
        (Abs, &[x, _]) => signed(x).unsigned_abs(),
        (Smin, &[a, b]) => signed(a).min(signed(b)) as u128,
        (Smax, &[a, b]) => signed(a).max(signed(b)) as u128,
        (Umin, &[a, b]) => a.min(b),
        (Umax, &[a, b]) => a.max(b),
        (DxSclamp, &[x, low, high]) => signed(x).max(signed(low)).min(signed(high)) as u128,
        (DxUclamp, &[x, low, high]) => x.max(low).min(high),
        (DxImad | DxUmad, &[a, b, c]) => a.wrapping_mul(b).wrapping_add(c),
        (DxSign, &[x]) => signed(x).signum() as u128,
        (Ctpop, &[x]) => x.count_ones().into(),
        (Ctlz, &[x, _]) => leading_zeros(x),
        (Cttz, &[x, _]) => x.trailing_zeros().min(width).into(),
        (Bitreverse, &[x]) => x.reverse_bits() >> (128 - width),
        (DxFirstbitlow, &[0]) => u128::MAX,
        (DxFirstbitlow, &[x]) => x.trailing_zeros().into(),
        (DxFirstbituhigh, &[x]) => first_from_top(x),
        (DxFirstbitshigh, &[x]) => first_from_top(if signed(x) < 0 { truncate(!x, width) } else { x }),
        (DxAsdouble, &[low, high]) => high << 32 | low,
        (DxLegacyf16tof32, &[x]) => float::convert(x as u64 & 0xffff, TypeId::HALF, TypeId::FLOAT).into(),
        _ => return None,
    })
}
