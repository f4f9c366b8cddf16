//! Lowers one instruction, after any conversions that its pointers need.

use dixel_ir::Flags;

use super::*;
use crate::bitcode::codes::flag;

impl Lowerer<'_> {
    /// Returns `None` if the instruction leaves nothing in the bitcode.
    pub(super) fn instruction(&mut self, inst: ir::InstId) -> Lowered<Option<Value>> {
        match self.module[inst].op {
            // The commonest instruction has no pointers to convert.
            ir::Op::Binary(op) => {
                let (module, ty) = (self.module, self.ty(self.module[inst].ty)?);
                let operands = [self.operand(module.operand(inst, 0))?, self.operand(module.operand(inst, 1))?];
                return Ok(Some(self.emit(binary(op, module[inst].flags), ty, &operands)));
            }
            ir::Op::Cast(ir::CastOp::BitCast) if self.uncast(inst.into()) != inst.into() => return Ok(None),
            ir::Op::DebugRecord(kind) => return self.debug_record(inst, kind),
            ir::Op::Call(_) => {
                if let Some(callee) = self.module.callee(inst).filter(|&callee| self.functions[callee].is_none()) {
                    return self.old_intrinsic(inst, callee);
                }
            }
            _ => {}
        }
        let (ty, mut operands) = (self.result_type(inst)?, std::mem::take(&mut self.locals.operands));
        operands.clear();
        let op = self.operation(inst, ty, &mut operands)?;
        let value = self.emit(op, ty, &operands);
        self.locals.operands = operands;
        Ok(Some(value))
    }

    fn operation(&mut self, inst: ir::InstId, ty: TypeId, operands: &mut Vec<Value>) -> Lowered<Op> {
        let (module, ir::Inst { op, flags, .. }) = (self.module, &self.module[inst]);
        match *op {
            ir::Op::Call(call) => return self.call(inst, &module[call], operands),
            ir::Op::Phi => {
                for (value, from) in module.incoming(inst) {
                    operands.extend([self.incoming(value, from, ty)?, self.operand(from.into())?]);
                }
                return Ok(Op::Phi);
            }
            _ => self.plain_operands(inst, ty, operands)?,
        }
        Ok(match *op {
            ir::Op::FNeg => {
                operands.insert(0, self.negative_zero(ty));
                binary(ir::BinOp::FSub, *flags)
            }
            ir::Op::ICmp(predicate) => {
                Op::Compare { predicate: codes::FIRST_INTEGER_PREDICATE + predicate as u8, flags: 0 }
            }
            ir::Op::FCmp(predicate) => Op::Compare { predicate: predicate as u8, flags: fast_math(*flags) },
            ir::Op::Cast(cast) => Op::Cast(cast as u8),
            ir::Op::Select => Op::Select,
            ir::Op::Freeze => {
                let condition = self.integer(1, -1);
                operands.splice(..0, [condition, operands[0]]);
                Op::Select
            }
            ir::Op::Gep { .. } if self.view.types.target(ty).is_none() => {
                return Err(cannot_write("a vector of addresses"));
            }
            ir::Op::Gep { source } => {
                let (_, base_type) = self.pointer_operand(module.operand(inst, 0))?;
                self.typed_gep(source, *flags, base_type, operands)?
            }
            ir::Op::ExtractElement => Op::ExtractElement,
            ir::Op::InsertElement => Op::InsertElement,
            ir::Op::ShuffleVector(mask) => {
                operands.push(self.shuffle_mask(&module[mask]));
                Op::ShuffleVector
            }
            ir::Op::ExtractValue(indices) | ir::Op::InsertValue(indices) => {
                operands.extend(module[indices].iter().copied().map(Value::Index));
                if matches!(op, ir::Op::ExtractValue(_)) { Op::ExtractValue } else { Op::InsertValue }
            }
            ir::Op::Ret => Op::Return,
            ir::Op::Br => Op::Branch,
            ir::Op::Switch => Op::Switch,
            ir::Op::Unreachable => Op::Unreachable,
            _ => self.memory_operation(inst)?,
        })
    }

    fn plain_operands(&mut self, inst: ir::InstId, result: TypeId, operands: &mut Vec<Value>) -> Lowered<()> {
        for (index, value) in self.module.operands(inst).enumerate() {
            let ty = self.module.type_of(value);
            let wanted = if self.module.types.is_pointer(ty) {
                self.wanted_pointer(ir::Use { user: inst, index }, ty, result)?
            } else {
                TypeId::NONE
            };
            operands.push(self.operand_as(value, wanted)?);
        }
        Ok(())
    }

    /// The type that a use needs of a pointer, or [`TypeId::NONE`] if any will do.
    fn wanted_pointer(&mut self, used: ir::Use, pointer: ir::TypeId, result: TypeId) -> Lowered<TypeId> {
        match (self.module[used.user].op, pointers::accessed_type(self.module, used)) {
            (ir::Op::Gep { .. } | ir::Op::Cast(_), _) => Ok(TypeId::NONE),
            (_, Some(accessed)) => self.pointer_to(accessed, pointer),
            (ir::Op::Select | ir::Op::Freeze, _) => Ok(result),
            (ir::Op::ICmp(_), _) => Ok(self.pointer_operand(self.module.operand(used.user, 0))?.1),
            _ => self.ty(pointer),
        }
    }

    fn memory_operation(&mut self, inst: ir::InstId) -> Lowered<Op> {
        let ir::Inst { op, flags, ty, .. } = self.module[inst];
        let access = |align: Option<ir::Align>, atomic: Option<ir::Atomic>| Access {
            alignment: align.map(alignment).unwrap_or_default(),
            volatile: flags.contains(Flags::VOLATILE),
            ordering: atomic.map_or(0, |atomic| ordering(atomic.ordering)),
            single_thread: atomic.is_some_and(|atomic| atomic.scope == ir::SyncScope::SINGLE_THREAD),
        };
        Ok(match op {
            ir::Op::Alloca { .. } if ty != ir::TypeId::PTR => {
                return Err(cannot_write("an alloca in an address space"));
            }
            ir::Op::Alloca { allocated, align } => {
                Op::Alloca { allocated: self.ty(allocated)?, alignment: alignment(align) }
            }
            ir::Op::Load { align, atomic } => Op::Load(access(Some(align), atomic)),
            ir::Op::Store { align, atomic } => Op::Store(access(Some(align), atomic)),
            ir::Op::Fence(atomic) => Op::Fence(access(None, Some(atomic))),
            ir::Op::CmpXchg { success, failure, weak, .. } => {
                let success = ir::Atomic { ordering: at_least(success.ordering, failure), ..success };
                Op::CompareExchange { access: access(None, Some(success)), failure: ordering(failure), weak }
            }
            ir::Op::AtomicRmw { op, atomic, .. } if op <= ir::RmwOp::UMin && self.module.types.is_int(ty) => {
                Op::AtomicRmw { operation: op as u8, access: access(None, Some(atomic)) }
            }
            ir::Op::AtomicRmw { op, .. } => return Err(cannot_write(&format!("this `atomicrmw {}`", op.name()))),
            _ => return Err(cannot_write(&format!("`{}`", op.name()))),
        })
    }

    fn call(&mut self, inst: ir::InstId, info: &ir::CallInfo, operands: &mut Vec<Value>) -> Lowered<Op> {
        let (module, mut values) = (self.module, self.module.operands(inst));
        let callee = values.next_back().ok_or_else(|| cannot_write("a call of nothing"))?;
        let direct = callee.as_func().filter(|&function| module.function_type(function) == info.function_type);
        let signature = match direct.and_then(|function| self.functions[function]) {
            Some(index) => {
                operands.push(Value::Function(index));
                self.view.functions[index as usize].symbol.ty
            }
            None => {
                let pointer = self.pointer_to(info.function_type, module.type_of(callee))?;
                operands.push(self.operand_as(callee, pointer)?);
                self.ty(info.function_type)?
            }
        };
        for (index, argument) in values.enumerate() {
            let wanted = self.view.types.parameters(signature).get(index).copied();
            operands.push(self.operand_as(argument, wanted.unwrap_or(TypeId::NONE))?);
        }
        Ok(self.call_operation(signature, info))
    }

    pub(super) fn call_operation(&mut self, signature: TypeId, info: &ir::CallInfo) -> Op {
        let (attributes, tail) = (self.attribute_list(info.attributes), info.tail == Some(ir::TailCall::Tail));
        Op::Call { signature, attributes, convention: convention(info.convention), tail }
    }

    fn negative_zero(&mut self, ty: TypeId) -> Value {
        let kind = match self.view.types[ty] {
            Type::Vector(lanes, element) => {
                ConstantKind::Aggregate(vec![self.negative_zero(element); lanes as usize].into())
            }
            Type::Half => ConstantKind::Float(1 << 15),
            Type::Float => ConstantKind::Float(1 << 31),
            _ => ConstantKind::Float(1 << 63),
        };
        self.add_constant(ty, kind)
    }

    fn shuffle_mask(&mut self, lanes: &[u32]) -> Value {
        let element = self.view.types.intern(Type::Integer(32));
        let ty = self.view.types.intern(Type::Vector(lanes.len() as u32, element));
        if lanes.iter().all(|&lane| lane == 0) {
            return self.add_constant(ty, ConstantKind::Null);
        }
        let lanes = lanes.iter().map(|&lane| match lane {
            ir::POISON_LANE => self.add_constant(element, ConstantKind::Undef),
            _ => self.integer(32, lane.into()),
        });
        let kind = ConstantKind::Aggregate(lanes.collect());
        self.add_constant(ty, kind)
    }
}

pub(super) fn binary(op: ir::BinOp, flags: Flags) -> Op {
    use ir::BinOp::*;
    let bit = |modern: Flags, old: u8| if flags.contains(modern) { old } else { 0 };
    let (integer_op, flags) = match op {
        Add | Sub | Mul | Shl => (op, bit(Flags::NUW, flag::NO_UNSIGNED_WRAP) | bit(Flags::NSW, flag::NO_SIGNED_WRAP)),
        UDiv | SDiv | LShr | AShr => (op, bit(Flags::EXACT, flag::EXACT)),
        URem | SRem | And | Or | Xor => (op, 0),
        FAdd => (Add, fast_math(flags)),
        FSub => (Sub, fast_math(flags)),
        FMul => (Mul, fast_math(flags)),
        FDiv => (SDiv, fast_math(flags)),
        FRem => (SRem, fast_math(flags)),
    };
    Op::Binary { operation: integer_op as u8, flags }
}

/// LLVM 3.7's `fast` is the only way to allow reassociation or contraction.
fn fast_math(flags: Flags) -> u8 {
    const OLD: [(Flags, u8); 5] = [
        (Flags::REASSOC.union(Flags::CONTRACT), flag::FAST),
        (Flags::NNAN, flag::NO_NANS),
        (Flags::NINF, flag::NO_INFINITIES),
        (Flags::NSZ, flag::NO_SIGNED_ZEROS),
        (Flags::ARCP, flag::RECIPROCAL),
    ];
    OLD.iter().filter(|(modern, _)| flags.intersects(*modern)).fold(0, |all, (_, old)| all | old)
}

fn ordering(ordering: ir::AtomicOrdering) -> u8 {
    ordering as u8 + 1
}

/// In LLVM 3.7, a `cmpxchg` that succeeds must be ordered at least as strongly as one that fails.
fn at_least(success: ir::AtomicOrdering, failure: ir::AtomicOrdering) -> ir::AtomicOrdering {
    match (success, failure) {
        (ir::AtomicOrdering::Release, ir::AtomicOrdering::Acquire) => ir::AtomicOrdering::AcqRel,
        _ => success.max(failure),
    }
}
