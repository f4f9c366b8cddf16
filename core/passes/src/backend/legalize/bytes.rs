//! `i8` arithmetic, done in the wider type that its operands were truncated from.
//!
//! The upper bits of a wide value are tracked, and are cleaned only for an operation that reads them.

use dixel_ir::analysis::cfg::reverse_post_order;
use dixel_ir::analysis::dead_code::erase_dead;
use dixel_ir::{BinOp, Builder, CastOp, Flags, FuncId, InstId, Module, Op, TypeId, Value};
use rustc_hash::FxHashMap;

use crate::shared::bytes::{Upper, upper_bits};

#[derive(Clone, Copy)]
struct Wide {
    value: Value,
    upper: Upper,
}

pub(super) fn makes_byte(module: &Module, inst: InstId) -> bool {
    module[inst].ty == TypeId::I8 || matches!(module[inst].op, Op::Alloca { allocated: TypeId::I8, .. })
}

/// Widens what it can. A byte that something else needs, such as a phi or a call, stays as well.
pub(super) fn widen(module: &mut Module, function: FuncId) {
    let order: Vec<InstId> =
        reverse_post_order(module, function).into_iter().flat_map(|block| module.block_insts(block)).collect();
    let mut widener = Widener::default();
    for inst in order {
        if widener.visit(&mut Builder::before(module, inst), inst).is_some() {
            widener.maybe_dead.push(inst);
        }
    }
    erase_dead(module, widener.maybe_dead);
}

#[derive(Default)]
struct Widener {
    /// The wide form of each byte, and the `i32` variable in place of each `i8` one.
    known: FxHashMap<Value, Wide>,
    maybe_dead: Vec<InstId>,
}

impl Widener {
    fn visit(&mut self, builder: &mut Builder, inst: InstId) -> Option<()> {
        let (op, ty, operands) = (builder[inst].op, builder[inst].ty, builder.operand_list(inst));
        let reads_byte = operands.first().is_some_and(|&operand| builder.type_of(operand) == TypeId::I8);
        let wide = match op {
            Op::Cast(cast) if ty == TypeId::I8 => from_other_type(builder, inst, cast)?,
            Op::Binary(op) if ty == TypeId::I8 => self.binary(builder, inst, op)?,
            Op::Select if ty == TypeId::I8 => {
                let upper = self.shared_upper(builder, &operands[1..]);
                let [if_true, if_false] = self.pair(builder, &operands[1..], [upper; 2])?;
                Wide { value: builder.select(operands[0], if_true, if_false), upper }
            }
            Op::Alloca { allocated: TypeId::I8, .. } if is_simple_variable(builder, inst) => {
                Wide { value: builder.alloca(TypeId::I32, None).into(), upper: Upper::Anything }
            }
            Op::Load { .. } if ty == TypeId::I8 => return self.load(builder, inst),
            Op::Store { .. } if reads_byte => return self.store(builder, inst),
            Op::ICmp(_) | Op::Cast(_) if reads_byte => {
                let result = self.leave_bytes(builder, inst)?;
                builder.replace_uses(inst, result);
                return Some(());
            }
            _ => return None,
        };
        self.known.insert(inst.into(), wide);
        Some(())
    }

    /// The old load must go, so whatever cannot be widened reads its byte from the new one.
    fn load(&mut self, builder: &mut Builder, load: InstId) -> Option<()> {
        let variable = self.known.get(&builder.operand(load, 0))?.value;
        let value = builder.load(TypeId::I32, variable, None).into();
        let byte = builder.insert(Op::Cast(CastOp::Trunc), TypeId::I8, &[value]);
        builder.replace_uses(load, byte);
        self.known.insert(byte.into(), Wide { value, upper: Upper::Anything });
        self.maybe_dead.push(byte);
        Some(())
    }

    fn store(&mut self, builder: &mut Builder, store: InstId) -> Option<()> {
        let (byte, pointer) = (builder.operand(store, 0), builder.operand(store, 1));
        let variable = self.known.get(&pointer)?.value;
        let wide = self.operand(builder, byte, TypeId::I32, Upper::Anything);
        let wide = wide.unwrap_or_else(|| builder.cast(CastOp::ZExt, byte, TypeId::I32));
        builder.store(wide, variable, None);
        builder.erase(store);
        Some(())
    }

    fn binary(&self, builder: &mut Builder, inst: InstId, op: BinOp) -> Option<Wide> {
        let (operands, flags) = (builder.operand_list(inst), builder[inst].flags);
        let shared = self.shared_upper(builder, &operands);
        let upper = upper_bits(builder, inst, shared)?;
        let cannot_wrap = matches!(op, BinOp::Add | BinOp::Sub | BinOp::Mul | BinOp::Shl) && upper != Upper::Anything;
        let kept_flags = if cannot_wrap { flags } else { Flags::empty() };
        let reads_whole_amount = op == BinOp::Shl && upper == Upper::Anything;
        let [left, right] =
            self.pair(builder, &operands, [upper, if reads_whole_amount { Upper::Zeros } else { upper }])?;
        Some(Wide { value: builder.with_flags(kept_flags).binary(op, left, right), upper })
    }

    /// The result of a comparison of bytes, or of a cast from one.
    fn leave_bytes(&self, builder: &mut Builder, inst: InstId) -> Option<Value> {
        let (op, ty, operands) = (builder[inst].op, builder[inst].ty, builder.operand_list(inst));
        let upper = upper_bits(builder, inst, self.shared_upper(builder, &operands))?;
        if let Op::ICmp(predicate) = op {
            let [left, right] = self.pair(builder, &operands, [upper; 2])?;
            return Some(builder.icmp(predicate, left, right));
        }
        let wide_type = self.wide_type(builder, &operands);
        let wide = self.operand(builder, operands[0], wide_type, upper)?;
        Some(match op {
            Op::Cast(CastOp::SiToFp | CastOp::UiToFp) => builder.build(op, ty, &[wide]),
            _ => builder.resize(wide, ty, op == Op::Cast(CastOp::SExt)),
        })
    }

    /// The upper bits that all of `bytes` have without cleaning. A constant can have any.
    fn shared_upper(&self, module: &Module, bytes: &[Value]) -> Upper {
        let variables = bytes.iter().filter(|&&byte| module.as_bits(byte).is_none());
        let uppers = variables.map(|byte| self.known.get(byte).map_or(Upper::Anything, |wide| wide.upper));
        uppers.reduce(|a, b| if a == b { a } else { Upper::Anything }).unwrap_or(Upper::Sign)
    }

    fn wide_type(&self, module: &Module, bytes: &[Value]) -> TypeId {
        bytes.iter().rev().find_map(|byte| self.known.get(byte)).map_or(TypeId::I32, |wide| module.type_of(wide.value))
    }

    fn pair(&self, builder: &mut Builder, bytes: &[Value], uppers: [Upper; 2]) -> Option<[Value; 2]> {
        if !bytes.iter().all(|&byte| byte.is_constant() || self.known.contains_key(&byte)) {
            return None;
        }
        let ty = self.wide_type(builder, bytes);
        Some([self.operand(builder, bytes[0], ty, uppers[0])?, self.operand(builder, bytes[1], ty, uppers[1])?])
    }

    /// The byte as a value of type `ty` with these upper bits.
    fn operand(&self, builder: &mut Builder, byte: Value, ty: TypeId, upper: Upper) -> Option<Value> {
        if byte.is_constant() {
            return Some(builder.resize(byte, ty, upper != Upper::Zeros));
        }
        let wide = *self.known.get(&byte)?;
        let value = builder.resize(wide.value, ty, wide.upper == Upper::Sign);
        Some(match upper {
            _ if upper == wide.upper => value,
            Upper::Anything => value,
            Upper::Zeros => builder.binary_int(BinOp::And, value, 0xff),
            Upper::Sign => {
                let spare_bits = builder.types.bit_size(ty) as i64 - 8;
                let raised = builder.binary_int(BinOp::Shl, value, spare_bits);
                builder.binary_int(BinOp::AShr, raised, spare_bits)
            }
        })
    }
}

fn from_other_type(builder: &mut Builder, inst: InstId, cast: CastOp) -> Option<Wide> {
    let (operand, upper) = (builder.operand(inst, 0), upper_bits(builder, inst, Upper::Anything)?);
    Some(Wide { value: if cast == CastOp::Trunc { operand } else { builder.cast(cast, operand, TypeId::I32) }, upper })
}

/// Whether the alloca is one byte that is only loaded and stored as such.
fn is_simple_variable(module: &Module, alloca: InstId) -> bool {
    module.as_u32(module.operand(alloca, 0)) == Some(1)
        && module.users(alloca).all(|user| match module[user].op {
            Op::Load { atomic: None, .. } => module[user].ty == TypeId::I8 && module[user].flags.is_empty(),
            Op::Store { atomic: None, .. } => module.type_of(module.operand(user, 0)) == TypeId::I8,
            _ => false,
        })
}
