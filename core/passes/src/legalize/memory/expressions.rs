//! Constant expressions and masks that go between pointers and integers, which become plain instructions.

use dixel_ir::{Builder, CastOp, InstId, Intrinsic, Module, Op, TypeId, Use, Value};
use rustc_hash::FxHashMap;

use crate::shared::edges::place_of_use;
use crate::shared::emit::{Rule, Site, Val};

pub(super) fn unfold(module: &mut Module) {
    for call in module.intrinsic_calls(|called| called == Intrinsic::Ptrmask) {
        Rule::Value(mask_address).apply(module, call, Intrinsic::Ptrmask);
    }
    let mut known = FxHashMap::default();
    let mut is_wanted =
        |module: &Module, value| module.constant_depth(value) > 0 && converts(module, value, &mut known);
    let users: Vec<InstId> =
        module.all_insts().filter(|&inst| module.operands(inst).any(|operand| is_wanted(module, operand))).collect();
    for user in users {
        // Two edges from one block must carry the same value.
        let mut made = FxHashMap::default();
        for (index, operand) in module.operand_list(user).into_iter().enumerate() {
            if operand.as_const().is_some() && converts(module, operand, &mut known) {
                let place = place_of_use(module, Use { user, index });
                let mut builder = Builder::before(module, place);
                builder.set_origin(user);
                let value = *made.entry((place, operand)).or_insert_with(|| build(&mut builder, operand, &mut known));
                module.set_operand(user, index, value);
            }
        }
    }
}

/// Steps back by the bits that the mask clears, so that the result still comes from the pointer's variable.
fn mask_address<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [pointer, mask] = site.args();
    let address = pointer.cast(CastOp::PtrToInt, mask.scalar_type());
    let step = (address & mask) - address;
    site.emit(pointer.ty(), |builder| builder.gep(TypeId::I8, pointer.value, &[step.value]))
}

/// Whether a constant expression is, or is built on, a `ptrtoint` or an `inttoptr`. The recursion follows its nesting.
fn converts(module: &Module, constant: Value, known: &mut FxHashMap<Value, bool>) -> bool {
    let Some(op) = module.op_of(constant) else { return false };
    known.get(&constant).copied().unwrap_or_else(|| {
        let converts = matches!(op, Op::Cast(CastOp::PtrToInt | CastOp::IntToPtr))
            || module.operands_of(constant).into_iter().any(|operand| converts(module, operand, known));
        known.insert(constant, converts);
        converts
    })
}

fn build(builder: &mut Builder, constant: Value, known: &mut FxHashMap<Value, bool>) -> Value {
    let Some(op) = builder.op_of(constant).filter(|_| converts(builder, constant, known)) else { return constant };
    let operands = Vec::from_iter(builder.operands_of(constant).into_iter().map(|part| build(builder, part, known)));
    let ty = builder.type_of(constant);
    builder.insert(op, ty, &operands).into()
}
