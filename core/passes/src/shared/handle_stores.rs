//! Follows a load back to the one store that it can see.

use dixel_dxil::resource::creates_handle;
use dixel_ir::analysis::dominators::Dominators;
use dixel_ir::{Diagnostic, FuncId, InstId, Module, Op, SideTable, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// How many variables a handle is followed through.
const MOST_HOPS: usize = 64;

/// Where a loaded handle was made.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    /// A call that dominates the load.
    Available(InstId),
    /// A call in another function, whose arguments are all constant.
    Repeatable(InstId),
}

/// The stores that go directly to each variable. It stays true while no store is added and no block changes.
pub(crate) struct Stores {
    places: SideTable<InstId, u32>,
    dominators: FxHashMap<FuncId, Dominators>,
    in_function: FxHashMap<(Value, Option<FuncId>), SmallVec<[InstId; 1]>>,
    /// For each variable that was looked at, the call that all stores to it repeat, if there is one.
    constant_handles: FxHashMap<Value, Option<InstId>>,
}

pub(crate) fn is_creation(module: &Module, value: impl Into<Value>) -> bool {
    module.called_intrinsic(value).is_some_and(creates_handle)
}

pub(crate) fn is_local(module: &Module, value: Value) -> bool {
    matches!(module.op_of(value), Some(Op::Alloca { .. }))
}

pub(crate) fn is_variable(module: &Module, value: Value) -> bool {
    value.as_global().is_some() || is_local(module, value)
}

pub(crate) fn as_load(module: &Module, value: Value) -> Option<InstId> {
    value.as_inst().filter(|&inst| matches!(module[inst].op, Op::Load { .. }))
}

impl Stores {
    pub fn new(module: &Module) -> Self {
        let mut places = SideTable::default();
        module.all_insts().zip(0..).for_each(|(inst, place)| places[inst] = place);
        let (dominators, in_function, constant_handles) = Default::default();
        Self { places, dominators, in_function, constant_handles }
    }

    /// The handle that `load` gives. Clang also copies a handle as an `i32`, so the types on the way do not matter.
    pub fn origin(&mut self, module: &Module, load: InstId) -> Result<Origin, Diagnostic> {
        let not_found = || {
            let name = module.name(module.operand(load, 0));
            module.error_at(load, format!("Load of \"{name}\" is not a global resource handle"))
        };
        let mut reader = load;
        for _ in 0..MOST_HOPS {
            let variable = self.variable(module, reader).ok_or_else(not_found)?;
            let value = match *self.seen_by(module, variable, reader) {
                [] => {
                    let call = self.constant_handles[&variable].filter(|&call| module[call].ty == module[load].ty);
                    return call.map(Origin::Repeatable).ok_or_else(not_found);
                }
                [store] => self.stored_before(module, store, reader)?,
                [first, second, ..] => {
                    let [old, new] = [first, second].map(|store| module.name(module.operand(store, 0)));
                    return Err(module.error_at(second, format!("Handle at \"{new}\" overwrites handle at \"{old}\"")));
                }
            };
            match value.as_inst() {
                Some(call) if is_creation(module, call) && module[call].ty == module[load].ty => {
                    return Ok(Origin::Available(call));
                }
                _ => reader = as_load(module, value).ok_or_else(not_found)?,
            }
        }
        Err(not_found())
    }

    /// What `load` reads from a local variable, if only one store to it comes first.
    pub fn only_value(&mut self, module: &Module, load: InstId) -> Option<Value> {
        let variable = Some(module.operand(load, 0)).filter(|&pointer| is_local(module, pointer))?;
        let &[store] = self.seen_by(module, variable, load) else { return None };
        let value = module.operand(store, 0);
        (module.type_of(value) == module[load].ty && self.dominates(module, store, load)).then_some(value)
    }

    /// Without optimization, the variable's address is itself read from a local.
    fn variable(&mut self, module: &Module, load: InstId) -> Option<Value> {
        let mut pointer = module.operand(load, 0);
        if let Some(address) = as_load(module, pointer) {
            pointer = self.only_value(module, address)?;
        }
        is_variable(module, pointer).then_some(pointer)
    }

    fn stored_before(&mut self, module: &Module, store: InstId, load: InstId) -> Result<Value, Diagnostic> {
        let value = module.operand(store, 0);
        if self.dominates(module, store, load) {
            return Ok(value);
        }
        let (load_name, name) = (module.name(load), module.name(value));
        Err(module.error_at(load, format!("Load at \"{load_name}\" is not dominated by handle creation at \"{name}\"")))
    }

    /// The stores to `variable` in the function of `load`, in order.
    fn seen_by(&mut self, module: &Module, variable: Value, load: InstId) -> &[InstId] {
        if !self.constant_handles.contains_key(&variable) {
            let writes = module.uses(variable).filter(|used| used.index == 1).map(|used| used.user);
            let mut stores: Vec<InstId> = writes.filter(|&user| matches!(module[user].op, Op::Store { .. })).collect();
            stores.sort_by_key(|&store| self.places[store]);
            self.constant_handles.insert(variable, constant_handle(module, &stores));
            for store in stores {
                self.in_function.entry((variable, module.function_of(store))).or_default().push(store);
            }
        }
        self.in_function.get(&(variable, module.function_of(load))).map_or(&[], |stores| stores)
    }

    fn dominates(&mut self, module: &Module, first: InstId, second: InstId) -> bool {
        match (module[first].block, module[second].block, module.function_of(second)) {
            (Some(from), Some(to), Some(function)) if from != to => {
                self.dominators.entry(function).or_insert_with(|| Dominators::new(module, function)).dominates(from, to)
            }
            _ => self.places[first] < self.places[second],
        }
    }
}

fn constant_handle(module: &Module, stores: &[InstId]) -> Option<InstId> {
    let stored_call = |&store: &InstId| module.operand(store, 0).as_inst().filter(|&call| is_creation(module, call));
    let call = stored_call(stores.first()?).filter(|&call| module.operands(call).all(Value::is_constant))?;
    let is_same = |other: InstId| module.operands(other).eq(module.operands(call));
    stores.iter().all(|store| stored_call(store).is_some_and(is_same)).then_some(call)
}
