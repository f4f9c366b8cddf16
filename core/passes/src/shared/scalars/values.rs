//! Structs and arrays as values, which become one value for each leaf: a number, a vector or a handle.

use std::ops::Range;
use std::rc::Rc;

use dixel_ir::analysis::cfg::reverse_post_order;
use dixel_ir::analysis::dead_code::erase_unreachable_blocks;
use dixel_ir::{Builder, Diagnostic, Flags, FuncId, InstId, Module, Op, Position, TypeId, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::Context;
use crate::shared::behaviour::is_handle;
use crate::shared::hints::{is_precise, mark_precise};
use crate::shared::memory::any_part;

/// An aggregate with more parts than this is left whole.
const MOST_PARTS: usize = 1 << 14;

pub(super) struct Leaf {
    pub ty: TypeId,
    offset: u64,
    path: SmallVec<[u32; 4]>,
}

/// In the order of their paths.
pub(super) fn leaves_of_type(module: &Module, ty: TypeId) -> Option<Vec<Leaf>> {
    let (mut leaves, mut pending, mut parts) = (Vec::new(), vec![Leaf { ty, offset: 0, path: SmallVec::new() }], 0);
    while let Some(part) = pending.pop() {
        if !module.types.is_aggregate(part.ty) {
            leaves.push(part);
            continue;
        }
        let count = module.types.element_count(part.ty)?;
        parts = count.checked_add(parts).filter(|&parts| parts <= MOST_PARTS as u64)?;
        for index in (0..count).rev() {
            let ty = module.types.element(part.ty, index)?;
            let start = match module.types.as_struct(part.ty) {
                Some(_) => module.types.field_offsets(part.ty)[index as usize],
                None => index * module.types.alloc_size(ty),
            };
            let path = part.path.iter().copied().chain([index as u32]).collect();
            pending.push(Leaf { ty, offset: part.offset + start, path });
        }
    }
    Some(leaves)
}

#[derive(Default)]
struct Splitter {
    shapes: FxHashMap<TypeId, Option<Rc<[Leaf]>>>,
    leaves: FxHashMap<Value, Vec<Value>>,
}

/// Splits the aggregates that hold a pointer, so that each pointer can be followed from where it is made to its uses.
pub(crate) fn split_pointer_holders(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let holds_pointer = |module: &Module, ty| any_part(module, ty, &|part| module.types.is_pointer(part));
    module.definitions().into_iter().try_for_each(|function| split(module, context, function, &holds_pointer))
}

/// Splits the function's aggregates of the types that `wanted` accepts.
pub(crate) fn split(
    module: &mut Module,
    context: &mut Context,
    function: FuncId,
    wanted: &dyn Fn(&Module, TypeId) -> bool,
) -> Result<(), Diagnostic> {
    let mut verdicts = FxHashMap::default();
    let mut whole_type = |module: &Module, inst| {
        whole_type(module, inst).filter(|&ty| *verdicts.entry(ty).or_insert_with(|| wanted(module, ty)))
    };
    if !module.function_insts(function).any(|inst| !is_extraction(module, inst) && whole_type(module, inst).is_some()) {
        return Ok(());
    }
    erase_unreachable_blocks(module, function);
    let order = reverse_post_order(module, function);
    let insts: Vec<InstId> = order.into_iter().flat_map(|block| module.block_insts(block)).collect();
    let (mut splitter, mut split) = (Splitter::default(), Vec::new());
    for inst in insts {
        if let Some(shape) = whole_type(module, inst).and_then(|ty| splitter.shape(module, ty)) {
            module.check_growth(shape.len() as u64).map_err(|error| error.at(module.span_of(inst)))?;
            split.extend(splitter.visit(module, inst, &shape).map(|()| inst));
        }
    }
    for phi in &split {
        if module[*phi].op == Op::Phi {
            splitter.complete_phi(module, *phi);
        }
    }
    // Until now the old values had to stay, since the leaves of others may be among them.
    split.iter().for_each(|&inst| module.truncate_operands(inst, 0));
    for inst in &split {
        if module.has_uses(*inst) && module.types.is_aggregate(module[*inst].ty) {
            splitter.rebuild(module, *inst);
        }
    }
    for &inst in split.iter().rev() {
        if let (false, Some(leaves)) = (module.types.is_aggregate(module[inst].ty), splitter.leaves.get(&inst.into())) {
            module.replace_uses(inst, leaves[0]);
        }
        context.erase(module, "an aggregate is handled a part at a time", inst);
    }
    Ok(())
}

fn is_extraction(module: &Module, inst: InstId) -> bool {
    matches!(module[inst].op, Op::ExtractValue(_))
}

/// The aggregate that an instruction moves, builds or takes apart.
fn whole_type(module: &Module, inst: InstId) -> Option<TypeId> {
    let whole = match module[inst].op {
        _ if module[inst].flags.contains(Flags::VOLATILE) => return None,
        Op::Load { atomic: None, .. } | Op::InsertValue(_) | Op::Phi | Op::Select | Op::Freeze => inst.into(),
        Op::Store { atomic: None, .. } | Op::ExtractValue(_) => module.operand(inst, 0),
        _ => return None,
    };
    Some(module.type_of(whole)).filter(|&ty| module.types.is_aggregate(ty) && !is_handle(module, whole))
}

fn leaves_under(shape: &[Leaf], path: &[u32]) -> Range<usize> {
    let start = shape.partition_point(|leaf| leaf.path[..] < *path);
    start..start + shape[start..].partition_point(|leaf| leaf.path.starts_with(path))
}

impl Splitter {
    fn shape(&mut self, module: &Module, ty: TypeId) -> Option<Rc<[Leaf]>> {
        self.shapes.entry(ty).or_insert_with(|| leaves_of_type(module, ty).map(Rc::from)).clone()
    }

    /// Those of a value that is not split are extracted at the builder's place.
    fn leaves(&mut self, builder: &mut Builder, value: Value) -> Vec<Value> {
        let ty = builder.type_of(value);
        match (self.leaves.get(&value), builder.types.is_aggregate(ty)) {
            (Some(leaves), _) => leaves.clone(),
            (None, false) => vec![value],
            (None, true) => {
                let shape = self.shape(builder, ty).unwrap_or_default();
                shape.iter().map(|leaf| builder.extract_value(value, &leaf.path)).collect()
            }
        }
    }

    fn visit(&mut self, module: &mut Module, inst: InstId, shape: &[Leaf]) -> Option<()> {
        let (operands, ty) = (module.operand_list(inst), module[inst].ty);
        let builder = &mut Builder::before(module, inst);
        let leaves = match builder[inst].op {
            Op::Load { align, .. } => {
                let load = |leaf: &Leaf| {
                    let pointer = pointer_to(builder, ty, operands[0], leaf);
                    builder.load(leaf.ty, pointer, Some(align.at_offset(leaf.offset))).into()
                };
                shape.iter().map(load).collect()
            }
            Op::Store { align, .. } => {
                for (leaf, value) in shape.iter().zip(self.leaves(builder, operands[0])) {
                    if !builder.is_undefined(value) {
                        let pointer = pointer_to(builder, builder.type_of(operands[0]), operands[1], leaf);
                        let store = builder.store(value, pointer, Some(align.at_offset(leaf.offset)));
                        if is_precise(builder, inst) {
                            mark_precise(builder, store);
                        }
                    }
                }
                return Some(());
            }
            Op::ExtractValue(path) => self.leaves.get(&operands[0])?[leaves_under(shape, &builder[path])].to_vec(),
            Op::InsertValue(path) => {
                let is_last_use =
                    builder.only_user(operands[0]).is_some() && builder.op_of(operands[0]) != Some(Op::Phi);
                let taken = is_last_use.then(|| self.leaves.remove(&operands[0])).flatten();
                let mut leaves = taken.unwrap_or_else(|| self.leaves(builder, operands[0]));
                let inserted = self.leaves(builder, operands[1]);
                leaves[leaves_under(shape, &builder[path])].copy_from_slice(&inserted);
                leaves
            }
            Op::Select => {
                let [if_true, if_false] = [1, 2].map(|index| self.leaves(builder, operands[index]));
                if_true.into_iter().zip(if_false).map(|(a, b)| builder.select(operands[0], a, b)).collect()
            }
            Op::Freeze => {
                let leaves = self.leaves(builder, operands[0]).into_iter();
                leaves.map(|leaf| builder.insert(Op::Freeze, builder.type_of(leaf), &[leaf]).into()).collect()
            }
            _ => shape.iter().map(|leaf| builder.phi(leaf.ty).into()).collect(),
        };
        self.leaves.insert(inst.into(), leaves);
        Some(())
    }

    fn complete_phi(&mut self, module: &mut Module, phi: InstId) {
        let phis: Vec<InstId> = self.leaves[&phi.into()].iter().filter_map(|leaf| leaf.as_inst()).collect();
        let mut by_block = FxHashMap::default();
        for (value, from) in module.incoming(phi).collect::<Vec<_>>() {
            let position = module.terminator(from).map_or(Position::End(from), Position::Before);
            let builder = &mut Builder::new(module, position, Some(phi));
            let leaves = by_block.entry(from).or_insert_with(|| self.leaves(builder, value));
            phis.iter().zip(leaves).for_each(|(&phi, leaf)| builder.add_incoming(phi, *leaf, from));
        }
    }

    /// Puts the leaves together again for a call or a return.
    fn rebuild(&mut self, module: &mut Module, inst: InstId) {
        let (ty, leaves) = (module[inst].ty, self.leaves.get(&inst.into()).cloned().unwrap_or_default());
        let shape = self.shape(module, ty).unwrap_or_default();
        let after_phis =
            module[inst].block.filter(|_| module[inst].op == Op::Phi).map(|block| module.after_phis(block));
        let builder = &mut Builder::new(module, after_phis.unwrap_or(Position::Before(inst)), Some(inst));
        let empty = builder.poison(ty);
        let whole =
            shape.iter().zip(leaves).fold(empty, |whole, (leaf, value)| builder.insert_value(whole, value, &leaf.path));
        builder.replace_uses(inst, whole);
    }
}

fn pointer_to(builder: &mut Builder, whole: TypeId, pointer: Value, leaf: &Leaf) -> Value {
    let indices: SmallVec<[Value; 8]> = [0].iter().chain(&leaf.path).map(|&index| builder.const_i32(index)).collect();
    builder.with_flags(Flags::INBOUNDS).gep(whole, pointer, &indices)
}
