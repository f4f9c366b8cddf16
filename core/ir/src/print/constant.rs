//! Prints operands: references to values, and constants.

use rustc_apfloat::Float;
use rustc_apfloat::ieee::Double;

use super::types::struct_brackets;
use super::{Entity, Printer};
use crate::{ConstExpr, Constant, Op, Type, TypeId, Value, float, sign_extend};

impl Printer<'_> {
    pub(super) fn typed(&mut self, value: Value) -> &mut Self {
        self.ty(self.module.type_of(value)).put(" ").value(value)
    }

    pub(super) fn typed_list(&mut self, values: impl IntoIterator<Item = Value>) -> &mut Self {
        self.list(values, |out, value| _ = out.typed(value))
    }

    pub(super) fn value(&mut self, value: Value) -> &mut Self {
        let start = self.out.text.len();
        match (value, self.module.constant(value)) {
            (_, Some(constant)) => return self.constant(value, constant),
            (Value::Meta(node), _) => return self.metadata(node),
            (Value::Global(_) | Value::Func(_), _) => self.put("@"),
            _ => self.put("%"),
        };
        self.name_or_number(value).mention(start, Entity::Value(value))
    }

    pub(super) fn name_or_number(&mut self, value: Value) -> &mut Self {
        let number = match value {
            _ if self.module.has_name(value) => return self.identifier(self.module.name(value)),
            Value::Inst(inst) => self.inst_numbers[inst],
            _ => self.numbers.get(&value).copied(),
        };
        match number {
            Some(number) => self.number(number),
            None => self.put("<badref>"),
        }
    }

    fn constant(&mut self, value: Value, constant: &Constant) -> &mut Self {
        let module = self.module;
        let ty = module.type_of(value);
        match (constant, &module.types[ty]) {
            (Constant::Int(bits), Type::Int(1)) => self.put(if *bits == 0 { "false" } else { "true" }),
            (Constant::Int(bits), _) => {
                let signed = sign_extend(*bits, module.types.int_bits(ty).unwrap_or(128));
                match i64::try_from(signed) {
                    Ok(small) => self.number(small),
                    Err(_) => self.number(signed),
                }
            }
            (Constant::Float(bits), _) => {
                self.out.text.push_str(self.float_texts.entry(value).or_insert_with(|| float_text(*bits, ty).into()));
                self
            }
            (Constant::Zero, Type::Ptr(_)) => self.put("null"),
            (Constant::Zero, Type::Token) => self.put("none"),
            (Constant::Zero, _) => self.put("zeroinitializer"),
            (Constant::Undef, _) => self.put("undef"),
            (Constant::Poison, _) => self.put("poison"),
            (Constant::Aggregate(elements), Type::Vector { .. }) => match **elements {
                [lane, ..] if module.as_bits(lane).is_some() && elements.iter().all(|&other| other == lane) => {
                    self.put("splat (").typed(lane).put(")")
                }
                _ => self.elements(("<", ">"), elements),
            },
            (Constant::Aggregate(fields), Type::Struct(record)) => self.elements(struct_brackets(record), fields),
            (Constant::Aggregate(elements), _) => match module.as_bytes(value) {
                Some(bytes) => self.put("c").quoted(&bytes),
                None => self.elements(("[", "]"), elements),
            },
            (Constant::Expr(expr), _) => self.expression(expr, ty),
        }
    }

    fn elements(&mut self, (open, close): (&str, &str), elements: &[Value]) -> &mut Self {
        self.put(open).typed_list(elements.iter().copied()).put(close)
    }

    fn expression(&mut self, expr: &ConstExpr, ty: TypeId) -> &mut Self {
        self.put(expr.op.name()).flags(expr.flags).put(" (");
        if let Op::Gep { source } = expr.op {
            self.ty(source).put(", ");
        }
        self.typed_list(expr.operands.iter().copied());
        match expr.op {
            Op::Cast(_) => self.put(" to ").ty(ty),
            Op::ShuffleVector(mask) => self.shuffle_mask(mask),
            _ => self,
        }
        .put(")")
    }
}

/// Six decimals if they read back as the same number, or else the bits of the number as a double.
fn float_text(bits: u64, ty: TypeId) -> String {
    const SINGLE_EXPONENT: u64 = 0xff << 23;
    let wide = match ty {
        TypeId::HALF => return format!("0xH{bits:04X}"),
        TypeId::BFLOAT => return format!("0xR{bits:04X}"),
        // Converting would quieten a signalling NaN.
        TypeId::FLOAT if bits & SINGLE_EXPONENT == SINGLE_EXPONENT => {
            bits >> 31 << 63 | 0x7ff << 52 | (bits & 0x7f_ffff) << 29
        }
        _ => float::convert(bits, ty, TypeId::DOUBLE),
    };
    let number = Double::from_bits(wide.into());
    let decimal = format!("{number:#no_padding$.6}", no_padding = 0);
    let reads_back = number.is_finite() && decimal.parse::<Double>().is_ok_and(|read| read.bitwise_eq(number));
    if reads_back { decimal } else { format!("0x{wide:X}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_are_decimal_only_if_exact() {
        let single = |number: f32| float_text(number.to_bits().into(), TypeId::FLOAT);
        assert_eq!(single(1.5), "1.500000e+00");
        assert_eq!(single(-0.0), "-0.000000e+00");
        assert_eq!(single(1e10), "1.000000e+10");
        assert_eq!(single(0.1), "0x3FB99999A0000000");
        assert_eq!(single(f32::NEG_INFINITY), "0xFFF0000000000000");
        assert_eq!(float_text(0x7f80_0001, TypeId::FLOAT), "0x7FF0000020000000");
        assert_eq!(float_text(0.1f64.to_bits(), TypeId::DOUBLE), "1.000000e-01");
        assert_eq!(float_text(0x3c00, TypeId::HALF), "0xH3C00");
    }
}
