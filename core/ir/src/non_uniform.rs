//! `llvm.dx.resource.nonuniformindex`, which newer versions use in place of a flag on the handle.

use rustc_hash::FxHashSet;

use crate::intrinsics::Intrinsic;
use crate::{FuncId, InstId, Module, Op, Use, Value};

/// Flags each handle whose index may come from a marked value, and removes the marks.
///
/// A flag too many costs a driver some time, but one too few reads the wrong resource. So a mark spreads to whatever
/// is computed from it, through calls, and to the whole of a variable that it is stored in.
pub fn mark_handles(module: &mut Module) {
    let marks = module.intrinsic_calls(|intrinsic| intrinsic == Intrinsic::DxResourceNonuniformindex);
    let mut spread = Spread::default();
    for &mark in &marks {
        spread.reach(mark.into());
    }
    while let Some(value) = spread.pending.pop() {
        let uses =
            if value.is_constant() { module.uses_through_constants(value) } else { module.uses(value).collect() };
        for used in uses {
            spread.through(module, used);
        }
    }
    for mark in marks {
        let declaration = module.callee(mark);
        module.replace_inst(mark, module.operand(mark, 0));
        if let Some(unused) = declaration.filter(|&declaration| !module.has_uses(declaration)) {
            module.erase_function(unused);
        }
    }
}

#[derive(Default)]
struct Spread {
    reached: FxHashSet<Value>,
    pending: Vec<Value>,
    written: FxHashSet<Value>,
    returning: FxHashSet<FuncId>,
}

impl Spread {
    fn reach(&mut self, value: Value) {
        if self.reached.insert(value) {
            self.pending.push(value);
        }
    }

    fn through(&mut self, module: &mut Module, Use { user, index }: Use) {
        match (module[user].op, module.called_intrinsic(user), index) {
            (_, Some(Intrinsic::DxResourceHandleFromBinding | Intrinsic::DxResourceHandleFromImplicitBinding), 3)
            | (_, Some(Intrinsic::DxResourceHandleFromHeap), 0) => {
                let non_uniform = module.const_bool(true);
                module.set_operand(user, index + 1, non_uniform);
            }
            (Op::Store { .. }, _, 0) => self.write(module, module.operand(user, 1)),
            (_, Some(Intrinsic::Memcpy | Intrinsic::Memmove), 1) => self.write(module, module.operand(user, 0)),
            (Op::Ret, ..) => self.ret(module, user),
            (Op::Call(_), None, _) => {
                let parameter = module.callee(user).and_then(|callee| module.args(callee).nth(index));
                self.reach(parameter.map_or(user.into(), Value::Arg));
            }
            _ => self.reach(user.into()),
        }
    }

    /// Marks every variable that `pointer` may point into.
    fn write(&mut self, module: &Module, pointer: Value) {
        let mut pointers = vec![pointer];
        while let Some(pointer) = pointers.pop() {
            if !self.written.insert(pointer) {
                continue;
            }
            self.reach(pointer);
            if let Some(Op::Gep { .. } | Op::Cast(_) | Op::Phi | Op::Select | Op::Load { .. }) = module.op_of(pointer) {
                let is_pointer = |&operand: &Value| module.types.is_pointer(module.type_of(operand));
                pointers.extend(module.operands_of(pointer).into_iter().filter(is_pointer));
            } else if let (Value::Arg(arg), Some(function)) = (pointer, module.function_of(pointer)) {
                let passed = |call| module.operands(call).nth(module.arg_index(arg));
                pointers.extend(module.calls_of(function).into_iter().filter_map(passed));
            }
        }
    }

    fn ret(&mut self, module: &Module, ret: InstId) {
        if let Some(function) = module.function_of(ret).filter(|&function| self.returning.insert(function)) {
            for call in module.calls_of(function) {
                self.reach(call.into());
            }
        }
    }
}
