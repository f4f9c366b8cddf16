//! Traces a handle backwards, through values and memory, to every call that can have made it.
//!
//! The order of instructions is ignored: a load can see every store to the same place.

use std::rc::Rc;

use dixel_dxil::resource::is_handle_type;
use dixel_ir::analysis::address::{Addresses, derives_pointer};
use dixel_ir::{Diagnostic, InstId, Module, Op, Use, Value, limits};
use rustc_hash::{FxHashMap, FxHashSet};

use super::bindings;
use super::dispatch::{is_merge, merged_operands};
use crate::shared::handle_stores::{is_creation, is_variable};
use crate::shared::transfers::is_copy;

const WORD: i64 = 4;
/// A longer access is not told apart word by word.
const MOST_WORDS: u64 = 16;
const MOST_STEPS: usize = 4 * limits::INSTRUCTIONS;

/// Something that can hold a handle's bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Value(Value),
    /// The word at an offset from a pointer, or any word that can be reached from the pointer.
    Word(Value, Option<i64>),
}

/// The stores and copies to one variable.
#[derive(Default)]
struct Writes {
    all: Vec<InstId>,
    /// The short stores at constant offsets, under the number of each word that they touch.
    by_word: FxHashMap<i64, Vec<InstId>>,
    /// The others, with their offsets.
    spread: Vec<(InstId, Option<i64>)>,
}

#[derive(Default)]
pub(super) struct Tracer {
    addresses: Addresses,
    writes: FxHashMap<Value, Rc<Writes>>,
    answers: FxHashMap<Holder, Rc<[InstId]>>,
    steps: usize,
}

fn words(offset: i64, size: u64) -> Option<impl Iterator<Item = i64>> {
    (size <= MOST_WORDS * WORD as u64)
        .then(|| offset.div_euclid(WORD)..=offset.saturating_add(size as i64 - 1).div_euclid(WORD))
}

impl Tracer {
    /// One call for each distinct binding and index, oldest first. They can be of other types than `handle`.
    pub fn creations(&mut self, module: &Module, handle: InstId) -> Result<Rc<[InstId]>, Diagnostic> {
        let start = Holder::Value(handle.into());
        let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![start]);
        while let Some(holder) = pending.pop() {
            self.steps += 1;
            if self.steps > MOST_STEPS {
                return Err(module.error_at(handle, "handles are copied in more ways than can be followed"));
            }
            match (seen.insert(holder), self.answers.get(&holder), holder) {
                (false, ..) => {}
                (_, Some(known), _) => pending.extend(known.iter().map(|&call| Holder::Value(call.into()))),
                (_, _, Holder::Value(Value::Inst(call))) if is_creation(module, call) => found.push(call),
                (_, _, Holder::Value(value)) => {
                    self.follow_value(module, value, &mut pending).ok_or_else(|| unknown(module, handle))?
                }
                (_, _, Holder::Word(pointer, offset)) => {
                    self.follow_word(module, pointer, offset, &mut pending).ok_or_else(|| unknown(module, handle))?;
                }
            }
        }
        found.sort_unstable();
        let mut distinct = FxHashSet::default();
        found.retain(|&call| distinct.insert((bindings::fixed_args(module, call), bindings::index(module, call))));
        Ok(self.answers.entry(start).or_insert(found.into()).clone())
    }

    /// `None` for a handle that comes from outside the function.
    fn follow_value(&mut self, module: &Module, value: Value, pending: &mut Vec<Holder>) -> Option<()> {
        let ty = module.type_of(value);
        match value.as_inst().map(|inst| (inst, module[inst].op)) {
            Some((load, Op::Load { .. })) => {
                let pointer = module.operand(load, 0);
                match words(0, module.types.store_size(ty)) {
                    Some(words) => pending.extend(words.map(|word| Holder::Word(pointer, Some(word * WORD)))),
                    None => pending.push(Holder::Word(pointer, None)),
                }
            }
            Some((merge, Op::Phi | Op::Select)) => {
                pending.extend(merged_operands(module, merge).map(|(_, value)| Holder::Value(value)));
            }
            None | Some((_, Op::Call(_))) => {
                return (value.is_constant() || !is_handle_type(&module.types, ty)).then_some(());
            }
            Some((inst, _)) => pending.extend(module.operands(inst).map(Holder::Value)),
        }
        Some(())
    }

    /// `None` for memory that belongs to the function's caller.
    fn follow_word(
        &mut self,
        module: &Module,
        pointer: Value,
        offset: Option<i64>,
        pending: &mut Vec<Holder>,
    ) -> Option<()> {
        let address = self.addresses.of(module, pointer);
        match address.root {
            Value::Arg(_) => return None,
            root if root != pointer => {
                pending.push(Holder::Word(root, offset.zip(address.constant_offset()).map(|(a, b)| a.wrapping_add(b))));
            }
            Value::Inst(merge) if is_merge(module, pointer) => {
                pending.extend(merged_operands(module, merge).map(|(_, pointer)| Holder::Word(pointer, None)));
            }
            variable if is_variable(module, variable) => self.follow_writes(module, variable, offset, pending),
            _ => {}
        }
        Some(())
    }

    fn follow_writes(&mut self, module: &Module, variable: Value, offset: Option<i64>, pending: &mut Vec<Holder>) {
        let writes = self.writes_to(module, variable);
        let written = |write: InstId, inside: Option<i64>| match module[write].op {
            Op::Store { .. } => Holder::Value(module.operand(write, 0)),
            _ => Holder::Word(module.operand(write, 1), inside),
        };
        let Some(offset) = offset else { return pending.extend(writes.all.iter().map(|&write| written(write, None))) };
        let stores = writes.by_word.get(&offset.div_euclid(WORD)).into_iter().flatten();
        pending.extend(stores.map(|&store| written(store, None)));
        self.steps += writes.spread.len();
        for &(write, start) in &writes.spread {
            let inside = start.map(|start| offset.wrapping_sub(start));
            let size = written_size(module, write).unwrap_or(u64::MAX);
            if inside.is_none_or(|inside| u64::try_from(inside).is_ok_and(|inside| inside < size)) {
                pending.push(written(write, inside));
            }
        }
    }

    fn writes_to(&mut self, module: &Module, variable: Value) -> Rc<Writes> {
        if let Some(known) = self.writes.get(&variable) {
            return known.clone();
        }
        let mut writes = Writes::default();
        for used in final_uses(module, variable).filter(|&used| is_write(module, used)) {
            let address = self.addresses.of(module, module.operand(used.user, used.index));
            let offset = address.constant_offset().filter(|_| address.root == variable);
            let stored = offset.zip(written_size(module, used.user)).filter(|_| used.index == 1);
            match stored.and_then(|(offset, size)| words(offset, size)) {
                Some(words) => words.for_each(|word| writes.by_word.entry(word).or_default().push(used.user)),
                None => writes.spread.push((used.user, offset)),
            }
            writes.all.push(used.user);
        }
        self.steps += writes.all.len();
        self.writes.entry(variable).or_insert(Rc::new(writes)).clone()
    }
}

fn unknown(module: &Module, handle: InstId) -> Diagnostic {
    let message = "this handle can come from outside its function, so its binding is not known";
    module.error_at(handle, message).with_help("a function that takes or returns a resource must be inlined")
}

/// Whether the use is the destination of a store or of a copy.
pub(super) fn is_write(module: &Module, used: Use) -> bool {
    match module[used.user].op {
        Op::Store { .. } => used.index == 1,
        _ => used.index == 0 && module.called_intrinsic(used.user).is_some_and(is_copy),
    }
}

fn written_size(module: &Module, write: InstId) -> Option<u64> {
    match module[write].op {
        Op::Store { .. } => Some(module.types.store_size(module.type_of(module.operand(write, 0)))),
        _ => module.as_u64(module.operand(write, 2)),
    }
}

/// The uses of a variable's address, past GEPs, casts, phis and selects.
pub(super) fn final_uses(module: &Module, variable: Value) -> impl Iterator<Item = Use> {
    let mut pending = module.uses_through_constants(variable);
    let mut seen = FxHashSet::default();
    std::iter::from_fn(move || {
        loop {
            let used = pending.pop()?;
            if !derives_pointer(module, used.user.into()) && !is_merge(module, used.user.into()) {
                return Some(used);
            }
            if seen.insert(used.user) {
                pending.extend(module.uses(used.user));
            }
        }
    })
}
