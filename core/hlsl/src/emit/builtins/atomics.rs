//! Atomic operations on group-shared memory and on UAVs.

use dixel_dxil::ops::{DxilOp, derived};
use dixel_ir::{self as ir, Align, Atomic, AtomicOrdering, Intrinsic, Op, RmwOp, SyncScope, Value};

use super::{Invocation, buffers};
use crate::emit::Emitter;
use crate::emit::access::AtomicTarget;
use crate::emit::place::Place;

const ORDER: Atomic = Atomic { ordering: AtomicOrdering::SeqCst, scope: SyncScope::SYSTEM };

/// The operations of `AtomicBinOp`, in the order of their numbers.
const CODES: [RmwOp; 9] =
    [RmwOp::Add, RmwOp::And, RmwOp::Or, RmwOp::Xor, RmwOp::Min, RmwOp::Max, RmwOp::UMin, RmwOp::UMax, RmwOp::Xchg];

/// `op` is signed, and gives way to its unsigned twin for an unsigned value.
pub fn update(emitter: &mut Emitter, call: &Invocation, op: RmwOp) -> Place {
    let is_signed = call.named("value").is_some_and(|value| emitter.numeric(value.ty).0.is_signed());
    let op = match op {
        RmwOp::Min if !is_signed => RmwOp::UMin,
        RmwOp::Max if !is_signed => RmwOp::UMax,
        _ => op,
    };
    perform(emitter, call, |emitter, target, value| {
        let (ir, ty) = (&mut emitter.ir, value.ty);
        match target {
            AtomicTarget::Shared(pointer) => {
                ir.insert(Op::AtomicRmw { op, align: value.align, atomic: ORDER }, ty, &[pointer, value.bits]).into()
            }
            AtomicTarget::Resource { handle, mut coordinates } => {
                let code = ir.const_i32(CODES.iter().position(|&code| code == op).unwrap_or(0) as u32);
                coordinates.resize(3, ir.undef(ir::TypeId::I32));
                let args = [&[handle, code], &*coordinates, &[value.bits]].concat();
                ir.call_intrinsic(Intrinsic::DxResourceAtomicBinop, ty, &args).into()
            }
        }
    })
}

pub fn compare(emitter: &mut Emitter, call: &Invocation) -> Place {
    let Some(expected) = call.named("expected").map(|expected| Word::of(emitter, expected)) else {
        return Place::nothing();
    };
    perform(emitter, call, |emitter, target, value| {
        let (ir, ty) = (&mut emitter.ir, value.ty);
        match target {
            AtomicTarget::Shared(pointer) => {
                let op = Op::CmpXchg { align: value.align, success: ORDER, failure: ORDER.ordering, weak: false };
                let pair = ir.types.literal_struct(&[ty, ir::TypeId::I1], false);
                let pair = ir.insert(op, pair, &[pointer, expected.bits, value.bits]);
                ir.extract_value(pair.into(), &[0])
            }
            AtomicTarget::Resource { handle, mut coordinates } => {
                coordinates.resize(coordinates.len().max(2), ir.undef(ir::TypeId::I32));
                let args = [&[handle], &*coordinates, &[expected.bits, value.bits]].concat();
                // LLVM's intrinsic has no third coordinate.
                match coordinates.len() {
                    2 => ir.call_intrinsic(Intrinsic::DxResourceAtomicCompareExchange, ty, &args).into(),
                    _ => derived::call(ir, DxilOp::AtomicCompareExchange, ty, &args).into(),
                }
            }
        }
    })
}

/// An operand as the integer that the operation takes.
struct Word {
    bits: Value,
    ty: ir::TypeId,
    align: Align,
}

impl Word {
    fn of(emitter: &mut Emitter, place: &Place) -> Self {
        let (value, width) = (emitter.load(place), emitter.numeric(place.ty).0.bits());
        let ty = emitter.ir.types.int(width);
        Self { bits: emitter.ir.bitcast(value, ty), ty, align: Align::of(u64::from(width / 8)) }
    }
}

/// Finds the destination and the value, and hands what `operation` gives to the `original` parameter.
fn perform(
    emitter: &mut Emitter,
    call: &Invocation,
    operation: impl FnOnce(&mut Emitter, AtomicTarget, Word) -> Value,
) -> Place {
    let Some(value) = call.named("value") else { return Place::nothing() };
    let destination = match call.named("offset").map(|offset| emitter.load(offset)) {
        Some(address) => buffers::place_at(emitter, call, address, value.ty),
        None => call.arguments[0].clone(),
    };
    let Some(target) = emitter.atomic_target(&destination) else {
        let name = call.builtin.name();
        emitter.error(format!(
            "{name} works only on group-shared memory, on a structured UAV, or on a typed UAV of single numbers"
        ));
        return Place::nothing();
    };
    let value = Word::of(emitter, value);
    let old = operation(emitter, target, value);
    if let Some(original) = call.named("original") {
        let ty = emitter.value_type(original.ty);
        let old = emitter.ir.bitcast(old, ty);
        emitter.store(original, old);
    }
    Place::nothing()
}
