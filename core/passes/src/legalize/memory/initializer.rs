//! The initial contents of a bank.

use dixel_ir::{BinOp, CastOp, Constant, Diagnostic, Linkage, Module, Op, Type, Value, limits};

use super::bank::{Bank, Layout};

/// Gives a global bank the bytes that its variables started with. `number_of` gives a constant pointer's number.
pub(super) fn initialize(
    module: &mut Module,
    bank: &Bank,
    layout: &Layout,
    number_of: &dyn Fn(&Module, Value) -> i64,
) -> Result<(), Diagnostic> {
    let Some(global) = bank.storage.as_global() else { return Ok(()) };
    let initial = |&(variable, offset): &(Value, u64)| Some((module.initializer(variable.as_global()?)?, offset));
    let contents: Vec<_> = layout.members.iter().filter_map(initial).collect();
    if contents.is_empty() && module[global].symbol.linkage == Linkage::External {
        return Ok(());
    }
    let initializer = if contents.iter().all(|&(value, _)| module.is_undefined(value)) {
        module.undef(bank.array)
    } else if contents.iter().all(|&(value, _)| module.is_undefined(value) || module.is_zero(value)) {
        module.const_zero(bank.array)
    } else {
        limits::check_expansion("this initializer", bank.len).map_err(|error| error.at(module.span_of(global)))?;
        let mut image = Image { module, number_of, bytes: vec![0; (bank.len * bank.cell_bytes) as usize] };
        contents.into_iter().for_each(|(value, offset)| image.write(value, offset * 8));
        let bytes = image.bytes;
        let bits = |cell: &[u8]| cell.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte));
        let cells =
            bytes.chunks(bank.cell_bytes as usize).map(|cell| module.const_bits(bank.cell, bits(cell))).collect();
        module.const_aggregate(bank.array, cells)
    };
    module.set_initializer(global, Some(initializer));
    Ok(())
}

/// Whether it is a constant expression that gives an integer which [`Image::bits`] can compute.
pub(super) fn is_address_arithmetic(module: &Module, constant: Value) -> bool {
    module.types.is_int(module.type_of(constant))
        && matches!(
            module.op_of(constant),
            Some(Op::Cast(CastOp::PtrToInt | CastOp::Trunc) | Op::Binary(BinOp::Add | BinOp::Sub | BinOp::Xor))
        )
}

struct Image<'a> {
    module: &'a Module,
    number_of: &'a dyn Fn(&Module, Value) -> i64,
    bytes: Vec<u8>,
}

impl Image<'_> {
    /// Offsets are in bits, since a vector's lanes are packed.
    fn write(&mut self, constant: Value, at: u64) {
        let (module, ty) = (self.module, self.module.type_of(constant));
        let types = &module.types;
        if let Some(Constant::Aggregate(elements)) = module.constant(constant) {
            for (index, &element) in (0..).zip(elements) {
                let offset = match types[ty] {
                    Type::Vector { element, .. } => index * types.bit_size(element),
                    Type::Array { element, .. } => index * types.alloc_size(element) * 8,
                    _ => types.field_offsets(ty)[index as usize] * 8,
                };
                self.write(element, at + offset);
            }
            return;
        }
        let Some(bits) = self.bits(constant) else { return };
        for bit in (0..types.bit_size(ty)).filter(|bit| bits >> bit & 1 == 1) {
            self.bytes[((at + bit) / 8) as usize] |= 1 << ((at + bit) % 8);
        }
    }

    /// Those past the constant's width mean nothing. The recursion follows its nesting.
    fn bits(&self, constant: Value) -> Option<u128> {
        let module = self.module;
        if module.types.is_pointer(module.type_of(constant)) {
            return Some(((self.number_of)(module, constant) as u32).into());
        } else if !is_address_arithmetic(module, constant) {
            return module.as_bits(constant);
        }
        let operand = |place| self.bits(module.operand_of(constant, place)?);
        match module.op_of(constant)? {
            Op::Binary(BinOp::Add) => Some(operand(0)?.wrapping_add(operand(1)?)),
            Op::Binary(BinOp::Sub) => Some(operand(0)?.wrapping_sub(operand(1)?)),
            Op::Binary(BinOp::Xor) => Some(operand(0)? ^ operand(1)?),
            _ => operand(0),
        }
    }
}
