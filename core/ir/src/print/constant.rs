//! Prints operands: references to values, and constants.

use super::types::struct_brackets;
use super::{Dialect, Entity, Printer, float_text};
use crate::{ConstExpr, Constant, Op, Type, TypeId, Value, sign_extend};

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
                self.out.text.push_str(
                    self.float_texts.entry(value).or_insert_with(|| float_text(*bits, ty, Dialect::Llvm21).into()),
                );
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
