//! Handles that reach their uses through memory, phis or selects, which are made again at each use.

use dixel_dxil::resource::is_handle_type;
use dixel_ir::analysis::dead_code::erase_dead;
use dixel_ir::{Builder, Diagnostic, InstId, Module, Op, Value};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::bindings::{self, Numbering, Numbers};
use super::carriers::{Carriers, remove_unread};
use super::dispatch::{Choices, dispatch};
use super::trace::Tracer;
use crate::shared::buffers::gives_pointer;

/// A binding that a handle can be for.
struct Alternative {
    /// A call that makes a handle for it.
    creation: InstId,
    /// Whether the handle is always the one that `creation` makes, which has a constant index.
    is_exact: bool,
}

/// What a used handle can be.
struct Choice {
    alternatives: Vec<Alternative>,
    /// The numbers of each alternative, and the first of each.
    numbers: Vec<Numbers>,
    cases: Vec<u32>,
}

impl Choice {
    fn is_constant(&self) -> bool {
        matches!(*self.alternatives, [Alternative { is_exact: true, .. }])
    }
}

#[derive(Default)]
struct Handles {
    /// For each carrier that a call uses. The carrier goes on to hold the handle's number.
    choices: IndexMap<InstId, Choice, FxBuildHasher>,
    /// The handle of each call of `getpointer` on a choice. The branch must be around the access, not the call.
    pointers: IndexMap<InstId, InstId, FxBuildHasher>,
}

pub(super) fn resolve(module: &mut Module) -> Result<(), Diagnostic> {
    let mut carriers = Carriers::find(module)?;
    if carriers.are_simple(module) {
        return Ok(());
    }
    let mut handles = Handles::trace(module, &carriers)?;
    let numbering = handles.number(module);
    let mut leftovers = Vec::new();
    let mut numbers = FxHashMap::default();
    let variables = carriers.variables(module);
    carriers.renumber(module, &mut |module, call| {
        *numbers.entry(call).or_insert_with(|| {
            leftovers.push(call);
            let builder = &mut Builder::new(module, module.after(call), Some(call));
            let index = bindings::index(builder, call);
            match numbering.of(builder, call) {
                Some(numbers) => numbers.encode(builder, index),
                None => builder.const_i32(0),
            }
        })
    })?;
    dispatch(module, &handles)?;

    handles.pointers.into_keys().for_each(|pointer| module.erase(pointer));
    erase_dead(module, carriers.insts);
    remove_unread(module, variables);
    erase_dead(module, leftovers);
    Ok(())
}

impl Handles {
    fn trace(module: &Module, carriers: &Carriers) -> Result<Self, Diagnostic> {
        let mut handles = Self::default();
        let mut tracer = Tracer::default();
        for &carrier in carriers.insts.iter().filter(|&&inst| !module.types.is_pointer(module[inst].ty)) {
            let mut consumers =
                module.users(carrier).filter(|&user| matches!(module[user].op, Op::Call(_) | Op::Ret)).peekable();
            let Some(&consumer) = consumers.peek() else { continue };
            if !is_handle_type(&module.types, module[carrier].ty) {
                return Err(
                    module.error_at(consumer, "a resource inside a struct or an array cannot leave its function")
                );
            }
            let alternatives = alternatives(module, carrier, &tracer.creations(module, carrier)?)?;
            handles.choices.insert(carrier, Choice { alternatives, numbers: Vec::new(), cases: vec![0] });
            let pointers = consumers.filter(|&call| module.called_intrinsic(call).is_some_and(gives_pointer));
            handles.pointers.extend(pointers.map(|call| (call, carrier)));
        }
        Ok(handles)
    }

    fn number(&mut self, module: &Module) -> Numbering {
        let varying = self.choices.values().filter(|choice| !choice.is_constant());
        let numbering =
            Numbering::new(module, varying.flat_map(|choice| &choice.alternatives).map(|each| each.creation));
        for choice in self.choices.values_mut().filter(|choice| !choice.is_constant()) {
            choice.numbers =
                choice.alternatives.iter().filter_map(|each| numbering.of(module, each.creation)).collect();
            choice.cases = choice.numbers.iter().map(|numbers| numbers.first).collect();
        }
        numbering
    }

    fn choice(&self, value: Value) -> Option<(Value, &Choice)> {
        let inst = value.as_inst()?;
        let carrier = self.pointers.get(&inst).copied().unwrap_or(inst);
        Some((carrier.into(), self.choices.get(&carrier)?))
    }
}

fn alternatives(module: &Module, handle: InstId, creations: &[InstId]) -> Result<Vec<Alternative>, Diagnostic> {
    let mut by_binding: IndexMap<_, Alternative, FxBuildHasher> = IndexMap::default();
    for &creation in creations.iter().filter(|&&call| module[call].ty == module[handle].ty) {
        let binding = bindings::fixed_args(module, creation);
        if !binding.iter().all(|arg| arg.is_constant()) {
            return Err(module.error_at(creation, "a resource's space, register and range size must be constants"));
        }
        let is_exact = module.operands(creation).all(Value::is_constant);
        by_binding
            .entry(binding)
            .and_modify(|known| known.is_exact = false)
            .or_insert(Alternative { creation, is_exact });
    }
    if by_binding.is_empty() {
        return Err(module.error_at(handle, "this handle is used, but no resource is ever assigned to it"));
    }
    Ok(by_binding.into_values().collect())
}

impl Choices for Handles {
    fn cases(&self, value: Value) -> &[u32] {
        self.choice(value).map_or(&[], |(_, choice)| &choice.cases)
    }

    fn selector(&self, builder: &mut Builder, value: Value) -> Value {
        let Some((number, choice)) = self.choice(value) else { return value };
        // The last alternative is the switch's default.
        let listed = choice.numbers.iter().rev().skip(1);
        listed.fold(number, |selector, numbers| numbers.round_down(builder, number, selector))
    }

    fn alternative(&self, builder: &mut Builder, value: Value, place: usize) -> Value {
        let Some((number, choice)) = self.choice(value) else { return value };
        let Alternative { creation, is_exact } = choice.alternatives[place];
        let index = (!is_exact).then(|| choice.numbers[place].decode(builder, number));
        let handle = bindings::recreate(builder, creation, index);
        let Some(pointer) = value.as_inst().filter(|_| value != number) else { return handle };
        let mut operands = builder.operand_list(pointer);
        operands[0] = handle;
        builder.copy(pointer, &operands).into()
    }
}
