//! Writes all constants in one block of the module, where every function can use them.

use super::*;
use crate::bitcode::codes::{constant as code, rotate_sign};

impl Writer<'_> {
    /// Gives each constant its id, and returns them in that order: those without operands by type, which saves
    /// records, and then the others as they are, so that operands come before their users.
    pub(super) fn number_constants(&mut self) -> Vec<u32> {
        let key = |constant: &Constant| if constant.kind.operands().is_empty() { constant.ty } else { TypeId::NONE };
        let mut order: Vec<u64> =
            (0..).zip(&self.view.constants).map(|(index, each)| u64::from(key(each).0) << 32 | index).collect();
        order.sort_unstable();
        for (id, &index) in (self.symbol_count()..).zip(&order) {
            self.constant_ids[index as u32 as usize] = id;
        }
        order.into_iter().map(|index| index as u32).collect()
    }

    pub(super) fn constants(&mut self, order: &[u32]) {
        if order.is_empty() {
            return;
        }
        self.stream.enter(block::CONSTANTS, 4);
        let mut ty = TypeId::NONE;
        for constant in order.iter().map(|&index| &self.view.constants[index as usize]) {
            if std::mem::replace(&mut ty, constant.ty) != constant.ty {
                self.push(ty.0).emit(code::SET_TYPE);
            }
            let code = self.constant(constant);
            self.emit(code);
        }
        self.stream.end();
    }

    /// Pushes the operands, and returns the code.
    fn constant(&mut self, constant: &Constant) -> u32 {
        let (code, operands): (_, &[u64]) = match &constant.kind {
            ConstantKind::Null => (code::NULL, &[]),
            ConstantKind::Undef => (code::UNDEF, &[]),
            ConstantKind::Integer(value) => (code::INTEGER, &[rotate_sign(*value)]),
            ConstantKind::Float(bits) => (code::FLOAT, &[*bits]),
            ConstantKind::Data(bytes) if self.view.types.is_string(constant.ty) => (code::STRING, bytes),
            ConstantKind::Data(elements) => (code::DATA, elements),
            ConstantKind::WideInteger(words) => {
                self.record.extend(words.iter().map(|&word| rotate_sign(word as i64)));
                return code::WIDE_INTEGER;
            }
            ConstantKind::Aggregate(elements) => {
                self.push_ids(elements);
                return code::AGGREGATE;
            }
            ConstantKind::Expression(op, operands) => return self.expression(*op, operands),
        };
        self.record.extend_from_slice(operands);
        code
    }

    fn expression(&mut self, op: Op, operands: &[Value]) -> u32 {
        let view = self.view;
        let type_of = |value: Value| view.type_of(value, &Body::default()).0;
        match op {
            Op::Cast(cast) => {
                self.push(cast).push(type_of(operands[0])).push_ids(operands);
                code::CAST
            }
            Op::Gep { source, inbounds } => {
                self.push(source.0);
                for &operand in operands {
                    self.push(type_of(operand)).push_id(operand);
                }
                if inbounds { code::INBOUNDS_GEP } else { code::GEP }
            }
            Op::Binary { operation, flags } => {
                self.push(operation).push_ids(operands).push_flags(flags);
                code::BINARY
            }
            Op::Compare { predicate, .. } => {
                self.push(type_of(operands[0])).push_ids(operands).push(predicate);
                code::COMPARE
            }
            _ => {
                self.push_ids(operands);
                code::SELECT
            }
        }
    }

    pub(super) fn push_ids(&mut self, values: &[Value]) -> &mut Self {
        values.iter().fold(self, |writer, &value| writer.push_id(value))
    }

    pub(super) fn push_flags(&mut self, flags: u8) -> &mut Self {
        if flags == 0 { self } else { self.push(flags) }
    }
}
