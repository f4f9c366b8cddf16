//! The variables and instructions that carry handles from the calls that make them to the calls that use them.

use std::collections::VecDeque;

use dixel_dxil::resource::is_handle_type;
use dixel_ir::analysis::address::Address;
use dixel_ir::analysis::dead_code::is_dead;
use dixel_ir::{Constant, Diagnostic, GlobalId, InstId, Module, Op, SideTable, Type, TypeId, Types, Use, Value};
use rustc_hash::FxHashSet;

use super::trace::{final_uses, is_write};
use crate::shared::buffers::members::members;
use crate::shared::handle_stores::{Stores, as_load, is_creation, is_local, is_variable};
use crate::shared::memory::marks_lifetime;

/// Which types hold a handle.
#[derive(Default)]
struct Holding(SideTable<TypeId, Option<bool>>);

impl Holding {
    fn holds(&mut self, types: &Types, ty: TypeId) -> bool {
        self.0[ty].unwrap_or_else(|| {
            let is_holder = types.is_aggregate(ty) && types[ty].parts().any(|part| self.holds(types, part));
            *self.0[ty].insert(is_holder || is_handle_type(types, ty))
        })
    }
}

#[derive(Default)]
pub(super) struct Carriers {
    holding: Holding,
    /// Each type that was asked for, with `i32` in place of its handles.
    numbered: SideTable<TypeId, Option<TypeId>>,
    globals: Vec<GlobalId>,
    /// Every instruction but a call whose result, stored value or operation has a type that holds a handle.
    pub insts: Vec<InstId>,
}

/// The type that an instruction allocates, steps through, stores or gives.
fn subject(module: &Module, inst: InstId) -> TypeId {
    match module[inst].op {
        Op::Alloca { allocated, .. } => allocated,
        Op::Gep { source } => source,
        Op::Store { .. } => module.type_of(module.operand(inst, 0)),
        Op::Call(_) => TypeId::VOID,
        _ => module[inst].ty,
    }
}

impl Carriers {
    /// The globals of constant buffers are left out: `dxil-cbuffer-access` has yet to load from them.
    pub fn find(module: &Module) -> Result<Self, Diagnostic> {
        let buffers: FxHashSet<Value> = members(module)?.iter().map(|member| member.buffer.into()).collect();
        let mut carriers = Self::default();
        let mut holds = |ty| carriers.holding.holds(&module.types, ty);
        let opens_buffer =
            |inst: InstId| matches!(module[inst].op, Op::Store { .. }) && buffers.contains(&module.operand(inst, 1));
        let globals =
            module.globals().filter(|&global| holds(module[global].value_type) && !buffers.contains(&global.into()));
        carriers.globals = globals.collect();
        carriers.insts =
            module.all_insts().filter(|&inst| holds(subject(module, inst)) && !opens_buffer(inst)).collect();
        Ok(carriers)
    }

    pub fn variables(&self, module: &Module) -> Vec<Value> {
        let locals = self.insts.iter().map(|&inst| inst.into()).filter(|&value| is_local(module, value));
        self.globals.iter().map(|&global| global.into()).chain(locals).collect()
    }

    /// Whether `dxil-forward-handle-accesses` and `dse` will leave nothing of them but stores to globals.
    pub fn are_simple(&self, module: &Module) -> bool {
        let mut stores = None;
        let is_handle = |inst| is_handle_type(&module.types, subject(module, inst));
        let is_simple = |&inst: &InstId| {
            is_handle(inst)
                && match module[inst].op {
                    Op::Alloca { .. } => true,
                    Op::Store { .. } => {
                        is_variable(module, module.operand(inst, 1)) || module.operand(inst, 1).as_arg().is_some()
                    }
                    Op::Load { .. } => stores.get_or_insert_with(|| Stores::new(module)).origin(module, inst).is_ok(),
                    _ => false,
                }
        };
        self.insts.iter().all(is_simple)
            && self.variables(module).into_iter().all(|variable| is_used_simply(module, variable))
    }

    /// Makes them carry an `i32` for each handle. `number` gives the one for a call that makes a handle.
    pub fn renumber(
        &mut self,
        module: &mut Module,
        number: &mut dyn FnMut(&mut Module, InstId) -> Value,
    ) -> Result<(), Diagnostic> {
        for inst in self.insts.clone() {
            for (index, operand) in module.operand_list(inst).into_iter().enumerate() {
                let new = match operand {
                    _ if !self.holding.holds(&module.types, module.type_of(operand)) => continue,
                    Value::Inst(call) if is_creation(module, call) => number(module, call),
                    Value::Inst(carrier) if module.call_info(carrier).is_none() => continue,
                    Value::Const(_) => self.constant(module, operand),
                    _ => {
                        return Err(
                            module.error_at(inst, "a handle from outside its function cannot be copied or chosen")
                        );
                    }
                };
                module.set_operand(inst, index, new);
            }
            let ty = self.numbered(module, subject(module, inst));
            match module[inst].op {
                Op::Alloca { align, .. } => module.set_op(inst, Op::Alloca { allocated: ty, align }),
                Op::Gep { .. } => module.set_op(inst, Op::Gep { source: ty }),
                Op::Store { .. } => {}
                _ => module.set_type(inst, ty),
            }
        }
        for global in self.globals.clone() {
            let ty = module[global].value_type;
            module[global].value_type = self.numbered(module, ty);
            let initializer = module.initializer(global).map(|initializer| self.constant(module, initializer));
            module.set_initializer(global, initializer);
        }
        Ok(())
    }

    fn numbered(&mut self, module: &mut Module, ty: TypeId) -> TypeId {
        if !self.holding.holds(&module.types, ty) {
            return ty;
        }
        self.numbered[ty].unwrap_or_else(|| {
            let numbered = match module.types[ty].clone() {
                Type::Array { element, len } => {
                    let element = self.numbered(module, element);
                    module.types.array(element, len)
                }
                Type::Struct(record) => {
                    let fields: Vec<TypeId> = record.fields.iter().map(|&field| self.numbered(module, field)).collect();
                    module.types.literal_struct(&fields, record.packed)
                }
                // A handle takes as much room as a pointer, which is four bytes in every DXIL data layout.
                _ => TypeId::I32,
            };
            *self.numbered[ty].insert(numbered)
        })
    }

    /// A constant holds no real handle, so zero does for each.
    fn constant(&mut self, module: &mut Module, constant: Value) -> Value {
        let old = module.type_of(constant);
        let ty = self.numbered(module, old);
        match module.constant(constant) {
            _ if ty == old => constant,
            Some(Constant::Aggregate(elements)) => {
                let elements = elements.clone().iter().map(|&element| self.constant(module, element)).collect();
                module.const_aggregate(ty, elements)
            }
            _ => module.const_zero(ty),
        }
    }
}

/// Whether only handles and their bits are moved in and out of the variable, and its bits only to locals.
fn is_used_simply(module: &Module, variable: Value) -> bool {
    let is_handle = |value: Value| is_handle_type(&module.types, module.type_of(value));
    let goes_to_local = |user: InstId| {
        matches!(module[user].op, Op::Store { .. })
            && matches!(module.op_of(module.operand(user, 1)), Some(Op::Alloca { allocated, .. }) if is_handle_type(&module.types, allocated))
    };
    module.uses_through_constants(variable).into_iter().all(|used| {
        let user = used.user;
        module.operand(user, used.index) == variable
            && match module[user].op {
                Op::Load { .. } => {
                    is_handle(user.into()) || module.has_uses(user) && module.users(user).all(goes_to_local)
                }
                Op::Store { .. } => {
                    let value = module.operand(user, 0);
                    used.index == 1
                        && (is_handle(value) || is_local(module, variable) && as_load(module, value).is_some())
                }
                _ => module.called_intrinsic(user).is_some_and(marks_lifetime),
            }
    })
}

/// Removes those of `variables` that are only written, and then whatever was computed only to be written there.
pub(super) fn remove_unread(module: &mut Module, variables: Vec<Value>) {
    let mut is_queued: FxHashSet<Value> = variables.iter().copied().collect();
    let ours = is_queued.clone();
    let mut pending = VecDeque::from(variables);
    // Locals come last and so go first: a global that many of them copy is looked at once.
    while let Some(variable) = pending.pop_back() {
        is_queued.remove(&variable);
        let is_marker = |user| module.called_intrinsic(user).is_some_and(marks_lifetime);
        let is_own = |used: Use| Address::of(module, module.operand(used.user, used.index)).root == variable;
        if module.is_erased(variable)
            || !final_uses(module, variable)
                .all(|used| (is_write(module, used) || is_marker(used.user)) && is_own(used))
        {
            continue;
        }
        let writes: Vec<InstId> = final_uses(module, variable).map(|used| used.user).collect();
        for source in erase_with_operands(module, writes) {
            if ours.contains(&source) && is_queued.insert(source) {
                pending.push_front(source);
            }
        }
        match variable {
            Value::Global(global) if !module.is_referenced(global) => module.erase_global(global),
            Value::Inst(local) if !module.has_uses(local) => module.erase(local),
            _ => {}
        }
    }
}

/// Erases `insts` and what dies with them. Gives the variables that lost a use.
fn erase_with_operands(module: &mut Module, mut insts: Vec<InstId>) -> Vec<Value> {
    let mut touched = Vec::new();
    while let Some(inst) = insts.pop() {
        let operands = module.operand_list(inst);
        module.erase(inst);
        for operand in operands {
            match operand {
                Value::Inst(operand) if is_dead(module, operand) => insts.push(operand),
                _ if module.types.is_pointer(module.type_of(operand)) => {
                    touched.push(Address::of(module, operand).root)
                }
                _ => {}
            }
        }
    }
    touched
}
