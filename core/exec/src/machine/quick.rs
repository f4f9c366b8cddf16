//! The commonest arithmetic without bounds or undefined bits, for a picture. It gives the same bits as `Pure::apply`.

use super::wave::Wave;
use crate::code::{Code, Step};
use crate::scalar::{Float, IntOp, Pure, RealOp};

fn flush(bits: u32) -> f32 {
    f32::from_bits(if bits & 0x7f80_0000 == 0 { bits & 0x8000_0000 } else { bits })
}

fn on_singles(wave: &mut Wave, code: &Code, step: &Step, formula: impl Fn(f32, f32) -> f32) {
    wave.map_words(code, step, |a, b| match formula(flush(a), flush(b)) {
        result if result.is_nan() => 0x7fc0_0000,
        result => flush(result.to_bits()).to_bits(),
    });
}

/// Takes a step for the active lanes, unless it is not among those that are here.
pub fn run(wave: &mut Wave, code: &Code, step: &Step, pure: Pure) -> bool {
    match pure {
        Pure::Real(op, Float::Single, leeway) if !leeway.keeps_denormals => match op {
            RealOp::Add => on_singles(wave, code, step, |x, y| x + y),
            RealOp::Sub => on_singles(wave, code, step, |x, y| x - y),
            RealOp::Mul => on_singles(wave, code, step, |x, y| x * y),
            RealOp::Div => on_singles(wave, code, step, |x, y| x / y),
            RealOp::Sqrt => on_singles(wave, code, step, |x, _| x.sqrt()),
            RealOp::Floor => on_singles(wave, code, step, |x, _| x.floor()),
            RealOp::Abs => wave.map_words(code, step, |a, _| a & 0x7fff_ffff),
            RealOp::Negate => wave.map_words(code, step, |a, _| a ^ 0x8000_0000),
            RealOp::Min | RealOp::Max => wave.map_words(code, step, |a, b| {
                let [x, y] = [a, b].map(f32::from_bits);
                if y.is_nan() || (!x.is_nan() && x.total_cmp(&y).is_gt() == (op == RealOp::Max)) { a } else { b }
            }),
            _ if op.is_plain_unary() => {
                on_singles(wave, code, step, |x, _| op.compute(Float::Single, [x.into(), 0.0, 0.0]) as f32);
            }
            _ => return false,
        },
        Pure::RealCompare(relation, Float::Single, leeway) if !leeway.keeps_denormals => {
            wave.map_words(code, step, |a, b| relation.holds(flush(a).partial_cmp(&flush(b))).into());
        }
        Pure::Int(op, width @ (1 | 32), _) => match op {
            IntOp::And => wave.map_words(code, step, |a, b| a & b),
            IntOp::Or => wave.map_words(code, step, |a, b| a | b),
            IntOp::Xor => wave.map_words(code, step, |a, b| a ^ b),
            _ if width == 1 => return false,
            IntOp::Add => wave.map_words(code, step, u32::wrapping_add),
            IntOp::Sub => wave.map_words(code, step, u32::wrapping_sub),
            IntOp::Mul => wave.map_words(code, step, u32::wrapping_mul),
            IntOp::ShiftLeft => wave.map_words(code, step, u32::wrapping_shl),
            IntOp::ShiftRight(false) => wave.map_words(code, step, u32::wrapping_shr),
            _ => return false,
        },
        Pure::ToReal { from: 32, signed, to: Float::Single } => {
            wave.map_words(code, step, |a, _| if signed { a as i32 as f32 } else { a as f32 }.to_bits());
        }
        Pure::ToInt { from: Float::Single, to: 32, signed, .. } => {
            wave.map_words(
                code,
                step,
                |a, _| if signed { f32::from_bits(a) as i32 as u32 } else { f32::from_bits(a) as u32 },
            );
        }
        _ => return false,
    }
    true
}
