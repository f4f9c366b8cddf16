//! The scalars that stand for each vector: finding them, recording them, and joining them again.
//!
//! Where an `extractelement` is placed, and when, decides the order and the names in the output, which are LLVM's.

use dixel_ir::analysis::dead_code::erase_dead;
use dixel_ir::{BlockId, Builder, Diagnostic, InstId, MdKind, Module, Op, Position, SideTable, TypeId, Value, limits};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(super) type Scalars = SmallVec<[Value; 8]>;

/// How many `insertelement`s, for each lane of the vector, are searched before the lane is extracted instead.
const SEARCH_DEPTH: u32 = 16;
const MOST_LANES: usize = 4 * limits::INSTRUCTIONS;

#[derive(Clone, Copy, Default, PartialEq)]
enum Fate {
    #[default]
    Stays,
    /// Its lanes are all known.
    Split,
    /// An `extractelement` whose uses went to the lane itself.
    Bypassed,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    first_slot: Option<u32>,
    fate: Fate,
}

/// A vector or pointer whose lanes one instruction is about to ask for.
#[derive(Clone, Copy)]
pub(super) struct Source {
    /// Moves up a chain of `insertelement`s as that is searched.
    value: Value,
    /// `None` for a constant, whose lanes are not remembered.
    first_slot: Option<u32>,
    /// New instructions go in front of this one.
    anchor: InstId,
}

#[derive(Default)]
pub(super) struct Lanes {
    slots: Vec<Option<Value>>,
    insts: SideTable<InstId, Entry>,
    args: FxHashMap<Value, u32>,
    /// By pointer, element type and lane.
    addresses: FxHashMap<(Value, TypeId, u32), Value>,
    reachable: SideTable<BlockId, bool>,
    last_phis: SideTable<BlockId, Option<InstId>>,
    split: Vec<InstId>,
    maybe_dead: Vec<InstId>,
}

/// How many lanes a vector has, or each vector in a struct of them.
pub(super) fn lane_count(module: &Module, ty: TypeId) -> Option<u32> {
    let types = &module.types;
    types.lanes(ty).or_else(|| {
        let (&first, rest) = types.as_struct(ty)?.fields.split_first()?;
        types.lanes(first).filter(|&count| rest.iter().all(|&field| types.lanes(field) == Some(count)))
    })
}

/// Finding lanes.
impl Lanes {
    /// Starts on a function whose reachable blocks are `blocks`.
    pub fn enter(&mut self, blocks: &[BlockId]) {
        for &block in blocks {
            self.reachable[block] = true;
        }
    }

    /// Moving lanes about makes no instructions, so the module's own limit does not bound it.
    pub fn check_size(&self) -> Result<(), Diagnostic> {
        if self.slots.len() > MOST_LANES {
            return Err(Diagnostic::error(format!("the module's vectors have more than {MOST_LANES} lanes in all")));
        }
        Ok(())
    }

    pub fn is_split(&self, value: Value) -> bool {
        value.as_inst().is_some_and(|inst| self.insts[inst].fate == Fate::Split)
    }

    /// Prepares for `user` to ask for the lanes of a vector, or for the addresses of lanes behind a pointer.
    pub fn source(&mut self, module: &mut Module, user: InstId, value: Value) -> Source {
        let local = |value| Source { value, first_slot: None, anchor: user };
        match value {
            Value::Inst(inst) if self.insts[inst].fate == Fate::Split => {
                Source { value, first_slot: self.insts[inst].first_slot, anchor: user }
            }
            Value::Inst(inst) if module[inst].block.is_some_and(|block| self.reachable[block]) => {
                let first_slot = self.insts[inst].first_slot.unwrap_or_else(|| self.reserve(module, value));
                self.insts[inst].first_slot = Some(first_slot);
                Source { value, first_slot: Some(first_slot), anchor: self.first_after(module, inst) }
            }
            Value::Inst(inst) => local(module.poison(module[inst].ty)),
            Value::Arg(_) => {
                let first_slot = self.args.get(&value).copied().unwrap_or_else(|| self.reserve(module, value));
                self.args.insert(value, first_slot);
                Source { value, first_slot: Some(first_slot), anchor: start_of_function(module, user) }
            }
            _ => local(value),
        }
    }

    pub fn lane(&mut self, module: &mut Module, source: &mut Source, lane: u32) -> Value {
        let slot = source.first_slot.map(|first| (first + lane) as usize);
        if let Some(known) = slot.and_then(|slot| self.slots[slot]) {
            return known;
        }
        let found =
            module.const_element(source.value, lane.into()).or_else(|| self.find_inserted(module, source, lane));
        let scalar =
            found.unwrap_or_else(|| source.emit(module, lane, |builder| builder.extract_lane(source.value, lane)));
        if let Some(slot) = slot {
            self.slots[slot] = Some(scalar);
        }
        scalar
    }

    /// The address of a lane of the vector that `source` points to.
    pub fn address(&mut self, module: &mut Module, source: &Source, element: TypeId, lane: u32) -> Value {
        if lane == 0 {
            return source.value;
        }
        let mut make = || {
            let index = module.const_i32(lane);
            source.emit(module, lane, |builder| builder.gep(element, source.value, &[index]))
        };
        match source.first_slot {
            Some(_) => *self.addresses.entry((source.value, element, lane)).or_insert_with(make),
            None => make(),
        }
    }

    /// Searches a chain of `insertelement`s that is not split yet, noting the other lanes that it passes.
    fn find_inserted(&mut self, module: &Module, source: &mut Source, lane: u32) -> Option<Value> {
        let (first_slot, count) = (source.first_slot?, module.types.lanes(module.type_of(source.value))?);
        for _ in 0..count * SEARCH_DEPTH {
            let insert = source.value.as_inst().filter(|&inst| module[inst].op == Op::InsertElement)?;
            let index = module.as_u32(module.operand(insert, 2)).filter(|&index| index < count)?;
            source.value = module.operand(insert, 0);
            let inserted = module.operand(insert, 1);
            if index == lane {
                return Some(inserted);
            }
            self.slots[(first_slot + index) as usize].get_or_insert(inserted);
        }
        None
    }

    fn reserve(&mut self, module: &Module, value: Value) -> u32 {
        let first = self.slots.len();
        self.slots.resize(first + lane_count(module, module.type_of(value)).unwrap_or(0) as usize, None);
        first as u32
    }

    /// The first instruction after `inst` that is neither a phi nor a debug record.
    fn first_after(&mut self, module: &Module, inst: InstId) -> InstId {
        let last = match module[inst].block.filter(|_| module[inst].op == Op::Phi) {
            Some(block) => *self.last_phis[block].get_or_insert_with(|| module.phis(block).last().unwrap_or(inst)),
            None => inst,
        };
        module.next_inst(last).map_or(last, |next| skip_debug_records(module, next))
    }
}

/// Replacing vectors.
impl Lanes {
    /// Records that `scalars` are the lanes of `inst`. Lanes that a phi extracted from it earlier give way to them.
    pub fn set(&mut self, module: &mut Module, inst: InstId, scalars: &[Value]) {
        let first_slot = self.insts[inst].first_slot.unwrap_or_else(|| self.reserve(module, inst.into()));
        for (slot, &scalar) in (first_slot as usize..).zip(scalars) {
            let earlier = self.slots[slot].replace(scalar).filter(|&earlier| earlier != scalar);
            if let Some(earlier) = earlier.and_then(Value::as_inst) {
                if scalar.as_inst().is_some() {
                    module.take_name(scalar, earlier);
                }
                self.bypass(module, earlier, scalar);
            }
        }
        self.insts[inst] = Entry { first_slot: Some(first_slot), fate: Fate::Split };
        self.split.push(inst);
    }

    /// Gives the uses of an `extractelement` to the lane itself.
    pub fn bypass(&mut self, module: &mut Module, extract: InstId, scalar: Value) {
        if scalar != extract.into() {
            module.replace_uses(extract, scalar);
            self.insts[extract].fate = Fate::Bypassed;
            self.maybe_dead.push(extract);
        }
    }

    /// Erases the function's split instructions, and joins the lanes of those that something still needs whole.
    pub fn finish(&mut self, module: &mut Module) {
        let split = std::mem::take(&mut self.split);
        for &inst in split.iter().filter(|&&inst| module.has_uses(inst)).collect::<Vec<_>>() {
            let scalars = self.scalars(module, inst);
            // Joins of unnamed values clash on `.upto0`, so even one that dies shifts the numbers in later names.
            if !module.has_name(inst) || module.users(inst).any(|user| self.survives(module, user)) {
                let whole = self.join(module, inst, &scalars);
                module.replace_uses(inst, whole);
                self.maybe_dead.extend(whole.as_inst());
            } else {
                self.maybe_dead.extend(scalars.iter().filter_map(|scalar| scalar.as_inst()));
            }
        }
        for &inst in &split {
            self.maybe_dead.extend(module.operands(inst).filter_map(Value::as_inst));
            module.truncate_operands(inst, 0);
        }
        for &inst in &split {
            module.erase(inst);
        }
        erase_dead(module, std::mem::take(&mut self.maybe_dead));
    }

    fn scalars(&self, module: &Module, inst: InstId) -> Scalars {
        let first = self.insts[inst].first_slot.unwrap_or(0) as usize;
        let count = lane_count(module, module[inst].ty).unwrap_or(0) as usize;
        self.slots[first..first + count].iter().flatten().copied().collect()
    }

    fn survives(&self, module: &Module, inst: InstId) -> bool {
        match self.insts[inst].fate {
            Fate::Stays => true,
            Fate::Split => false,
            Fate::Bypassed => module.has_uses(inst),
        }
    }

    fn join(&mut self, module: &mut Module, inst: InstId, scalars: &[Value]) -> Value {
        let ty = module[inst].ty;
        let anchor = if module[inst].op == Op::Phi { self.first_after(module, inst) } else { inst };
        let mut builder = Builder::new(module, Position::Before(anchor), Some(inst));
        if builder.types.is_vector(ty) {
            let whole = concatenate(&mut builder, ty, scalars, &|builder| _ = builder.named_after(inst, ""));
            builder.take_name(whole, inst);
            return whole;
        }
        join_struct(&mut builder, inst, scalars)
    }
}

impl Source {
    /// Makes the instruction for one lane, which takes the debug location of the place where it stands.
    fn emit(&self, module: &mut Module, lane: u32, make: impl FnOnce(&mut Builder) -> Value) -> Value {
        let origin = self.value.as_inst().unwrap_or(self.anchor);
        let mut builder = Builder::new(module, Position::Before(self.anchor), Some(origin));
        let made = make(builder.named_after(self.value, ".i").numbered(lane.into()));
        if let Some(made) = made.as_inst() {
            let place = module[skip_debug_records(module, self.anchor)].attachments;
            let location = module.metadata.retain(place, |kind| kind == MdKind::DBG);
            module.set_attachments(made, location);
        }
        made
    }
}

/// Builds a vector from its lanes. `name` starts the name of each step.
pub(super) fn concatenate(builder: &mut Builder, ty: TypeId, scalars: &[Value], name: &dyn Fn(&mut Builder)) -> Value {
    let mut whole = builder.poison(ty);
    for (lane, &scalar) in (0..).zip(scalars) {
        name(builder);
        whole = builder.named(".upto").numbered(lane.into()).insert_lane(whole, scalar, lane);
    }
    whole
}

/// Builds the struct of vectors that `call` returned from one struct of scalars for each lane.
fn join_struct(builder: &mut Builder, call: InstId, scalars: &[Value]) -> Value {
    let ty = builder[call].ty;
    let fields: SmallVec<[TypeId; 2]> = builder.types[ty].parts().collect();
    let mut columns: SmallVec<[Scalars; 2]> = SmallVec::new();
    for field in 0..fields.len() as u32 {
        let extract = |&lane| builder.named_after(call, ".elem").numbered(field.into()).extract_value(lane, &[field]);
        columns.push(scalars.iter().map(extract).collect());
    }
    let mut whole = builder.poison(ty);
    for (field, (&vector_type, column)) in (0..).zip(fields.iter().zip(&columns)) {
        let vector = concatenate(builder, vector_type, column, &|builder| _ = builder.named_after(call, ""));
        whole = builder.named_after(call, ".insert").insert_value(whole, vector, &[field]);
    }
    whole
}

fn skip_debug_records(module: &Module, first: InstId) -> InstId {
    let mut following = std::iter::successors(Some(first), |&inst| module.next_inst(inst));
    following.find(|&inst| !matches!(module[inst].op, Op::DebugRecord(_))).unwrap_or(first)
}

/// Where the lanes of an argument go. Debug records stay in front of `user` if that is the first instruction.
fn start_of_function(module: &Module, user: InstId) -> InstId {
    let entry = module.function_of(user).and_then(|function| module.entry_block(function));
    let first = entry.and_then(|entry| module.first_inst(entry)).unwrap_or(user);
    if skip_debug_records(module, first) == user { user } else { first }
}

/// Names the next instruction as one lane of `inst`.
pub(super) fn lane_of<'b, 'm>(builder: &'b mut Builder<'m>, inst: InstId, lane: u32) -> &'b mut Builder<'m> {
    builder.named_after(inst, ".i").numbered(lane.into())
}
