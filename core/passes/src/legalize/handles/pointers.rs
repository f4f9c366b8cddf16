//! Phis and selects of pointers into resources, which become phis and selects of the pointers' parts.

use dixel_ir::analysis::address::{Address, Addresses};
use dixel_ir::analysis::dead_code::erase_dead;
use dixel_ir::{Builder, Diagnostic, FuncId, GlobalId, InstId, Module, Op, Position, TypeId, Value};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::dispatch::{Choices, dispatch, is_merge, merged_operands, remove_needless_merges};
use crate::shared::buffers::members::members;
use crate::shared::buffers::{Offset, gives_pointer};

/// What a pointer can point into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    /// Any resource that this overload of `getpointer` or `getbasepointer` takes.
    Resource(FuncId),
    CBufferMember(GlobalId),
    /// Locals and globals, which the passes for memory deal with, through pointers of this type.
    Memory(TypeId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    /// The number of the source.
    Source,
    /// The distance from the source's own pointer, in grains.
    Offset,
    /// An argument of `getpointer` for the source with this number; for memory, its pointer.
    Argument(u32, usize),
}

/// An operand of a merge.
struct Input {
    operand: usize,
    /// A pointer into memory is taken whole, as its own root.
    address: Address,
    /// `None` if the root is another merge, or is undefined.
    source: Option<u32>,
}

#[derive(Default)]
struct Merge {
    inputs: Vec<Input>,
    /// The numbers of the sources that reach it, ascending.
    sources: Vec<u32>,
}

#[derive(Default)]
struct Web {
    merges: IndexMap<InstId, Merge, FxBuildHasher>,
    sources: IndexSet<Source, FxBuildHasher>,
    /// A power of two that divides every offset.
    grain: u64,
    parts: FxHashMap<(InstId, Part), InstId>,
}

pub(super) fn resolve(module: &mut Module) -> Result<(), Diagnostic> {
    let mut web = Web::find(module)?;
    if web.merges.is_empty() {
        return Ok(());
    }
    web.spread_sources(module)?;
    let parts = web.declare_parts(module);
    for &(merge, part) in &parts {
        web.define_part(module, merge, part);
    }
    dispatch(module, &web)?;

    let mut leftovers: Vec<InstId> = parts.iter().map(|key| web.parts[key]).collect();
    remove_needless_merges(module, leftovers.clone());
    for &merge in web.merges.keys() {
        leftovers.extend(module.operands(merge).filter_map(Value::as_inst));
        module.erase(merge);
    }
    erase_dead(module, leftovers);
    Ok(())
}

impl Web {
    /// The merges that a pointer into a resource or a constant buffer reaches.
    fn find(module: &Module) -> Result<Self, Diagnostic> {
        let mut web = Self { grain: 16, ..Self::default() };
        let merges_pointers =
            |&inst: &InstId| is_merge(module, inst.into()) && module.types.is_pointer(module[inst].ty);
        let all: Vec<InstId> = module.all_insts().filter(merges_pointers).collect();
        if all.is_empty() {
            return Ok(web);
        }
        let members: FxHashSet<GlobalId> = members(module)?.iter().map(|member| member.global).collect();
        let source_of = |root: Value| match root {
            Value::Global(global) if members.contains(&global) => Some(Source::CBufferMember(global)),
            _ => module
                .callee(root.as_inst()?)
                .filter(|&callee| module.intrinsic(callee).is_some_and(gives_pointer))
                .map(Source::Resource),
        };
        let mut addresses = Addresses::default();
        let mut readers: FxHashMap<Value, Vec<InstId>> = FxHashMap::default();
        let mut pending = Vec::new();
        for &merge in &all {
            for (_, pointer) in merged_operands(module, merge) {
                let root = addresses.of(module, pointer).root;
                pending.extend(source_of(root).map(|_| merge));
                readers.entry(root).or_default().push(merge);
            }
        }
        let mut reached = FxHashSet::default();
        while let Some(merge) = pending.pop() {
            reached.insert(Value::from(merge));
            pending.extend(readers.remove(&merge.into()).unwrap_or_default());
        }
        for merge in all.into_iter().filter(|&merge| reached.contains(&merge.into())) {
            let inputs = merged_operands(module, merge).map(|(operand, pointer)| {
                let address = addresses.of(module, pointer);
                let (address, source) = match source_of(address.root) {
                    None if reached.contains(&address.root) || module.is_undefined(pointer) => (address, None),
                    None => (Address::new(pointer), Some(Source::Memory(module.type_of(pointer)))),
                    source => (address, source),
                };
                web.grain = web.grain.min(Offset::of(&address).alignment());
                Input { operand, address, source: source.map(|source| web.sources.insert_full(source).0 as u32) }
            });
            let inputs = inputs.collect();
            web.merges.insert(merge, Merge { inputs, sources: Vec::new() });
        }
        Ok(web)
    }

    fn spread_sources(&mut self, module: &Module) -> Result<(), Diagnostic> {
        let mut entered = vec![Vec::new(); self.sources.len()];
        let mut readers: FxHashMap<Value, Vec<InstId>> = FxHashMap::default();
        for (&inst, merge) in &self.merges {
            for input in &merge.inputs {
                match input.source {
                    Some(source) => entered[source as usize].push(inst),
                    None => readers.entry(input.address.root).or_default().push(inst),
                }
            }
        }
        let mut steps = 0;
        for (source, mut pending) in (0..).zip(entered) {
            while let Some(inst) = pending.pop() {
                steps += 1;
                module.check_growth(steps).map_err(|error| error.at(module.span_of(inst)))?;
                let sources = &mut self.merges[&inst].sources;
                if sources.last() != Some(&source) {
                    sources.push(source);
                    pending.extend(readers.get(&inst.into()).into_iter().flatten());
                }
            }
        }
        Ok(())
    }

    fn argument_types(&self, module: &Module, source: u32) -> Vec<TypeId> {
        match self.sources[source as usize] {
            Source::Resource(callee) => module.args(callee).map(|arg| module.type_of(arg)).collect(),
            Source::CBufferMember(_) => Vec::new(),
            Source::Memory(pointer) => vec![pointer],
        }
    }

    /// Makes a merge for each part, without its values: a phi can depend on itself.
    fn declare_parts(&mut self, module: &mut Module) -> Vec<(InstId, Part)> {
        let mut declared = Vec::new();
        for (&inst, merge) in &self.merges {
            let mut parts = vec![(Part::Source, TypeId::I32, ".source"), (Part::Offset, TypeId::I32, ".offset")];
            for &source in &merge.sources {
                let types = self.argument_types(module, source).into_iter().enumerate();
                parts.extend(
                    types.map(|(index, ty)| (Part::Argument(source, index), ty, [".base", ".index"][index.min(1)])),
                );
            }
            for (part, ty, suffix) in parts {
                let (op, mut operands) = (module[inst].op, module.operand_list(inst));
                merge.inputs.iter().for_each(|input| operands[input.operand] = module.poison(ty));
                let new = Builder::before(module, inst).named_after(inst, suffix).insert(op, ty, &operands);
                self.parts.insert((inst, part), new);
                declared.push((inst, part));
            }
        }
        declared
    }

    fn define_part(&self, module: &mut Module, merge: InstId, part: Part) {
        let new = self.parts[&(merge, part)];
        // A phi must have the same value for all edges from one block.
        let mut by_place = FxHashMap::default();
        for input in &self.merges[&merge].inputs {
            let from = (module[merge].op == Op::Phi).then(|| module.operand(merge, input.operand + 1));
            let place = from.and_then(|block| module.terminator(block.as_block()?)).unwrap_or(new);
            let builder = &mut Builder::new(module, Position::Before(place), Some(merge));
            let key = (place, input.address.root, builder.operand(merge, input.operand));
            if let Some(value) = *by_place.entry(key).or_insert_with(|| self.input_part(builder, input, part)) {
                module.set_operand(new, input.operand, value);
            } else if module.types.is_int(module.types.scalar(module[new].ty)) {
                let zero = module.const_zero(module[new].ty);
                module.set_operand(new, input.operand, zero);
            }
        }
    }

    /// `None` if the input has no such part, because it comes from another source.
    fn input_part(&self, builder: &mut Builder, input: &Input, part: Part) -> Option<Value> {
        let root = input.address.root;
        let inherited = root.as_inst().and_then(|merge| self.parts.get(&(merge, part))).map(|&part| part.into());
        match (part, input.source) {
            (Part::Offset, _) => {
                let mut address = input.address.clone();
                if let Some(grains) = inherited {
                    address.add_term(grains, self.grain as i64);
                }
                Some(Offset::of(&address).in_units(builder, self.grain))
            }
            (_, None) => inherited,
            (Part::Source, Some(source)) => Some(builder.const_i32(source)),
            (Part::Argument(wanted, _), Some(source)) if wanted != source => None,
            (Part::Argument(_, index), Some(source)) => match self.sources[source as usize] {
                Source::Resource(_) => Some(builder.operand(root.as_inst()?, index)),
                _ => Some(root),
            },
        }
    }

    fn part(&self, merge: Value, part: Part) -> Value {
        merge.as_inst().and_then(|merge| self.parts.get(&(merge, part))).map_or(merge, |&part| part.into())
    }
}

impl Choices for Web {
    fn cases(&self, choice: Value) -> &[u32] {
        choice.as_inst().and_then(|merge| self.merges.get(&merge)).map_or(&[], |merge| &merge.sources)
    }

    fn selector(&self, _: &mut Builder, choice: Value) -> Value {
        self.part(choice, Part::Source)
    }

    fn alternative(&self, builder: &mut Builder, choice: Value, place: usize) -> Value {
        let source = self.cases(choice)[place];
        let argument = |index| self.part(choice, Part::Argument(source, index));
        let base = match self.sources[source as usize] {
            Source::Resource(callee) => {
                let args: Vec<Value> = (0..builder.args(callee).len()).map(argument).collect();
                builder.call(callee, &args).into()
            }
            Source::CBufferMember(global) => global.into(),
            Source::Memory(_) => argument(0),
        };
        let grain = builder.types.array(TypeId::I8, self.grain);
        builder.gep(grain, base, &[self.part(choice, Part::Offset)])
    }
}
