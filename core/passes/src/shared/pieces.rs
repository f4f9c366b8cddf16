//! Cuts a variable into pieces that hold one number, vector or handle, or a nest of arrays of one number.

use dixel_ir::{Builder, Flags, InstId, Module, Op, Type, TypeId, Value};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::memory::is_lifetime_marker;

/// A variable index, into an array or vector that starts `start` bytes into the variable.
#[derive(Clone, Copy)]
struct Step {
    start: i64,
    array: TypeId,
    index: Value,
}

#[derive(Clone, Copy)]
enum Index {
    Fixed(u32),
    Variable(Value),
}

/// A load or a store, or one lane of it. Offsets take each variable index to be zero.
#[derive(Clone)]
struct Access {
    inst: InstId,
    lane: Option<u32>,
    ty: TypeId,
    offset: i64,
    /// The variable indices that have not been matched with an array of the variable yet.
    steps: SmallVec<[Step; 1]>,
    indices: SmallVec<[Index; 2]>,
}

impl Access {
    fn shift(&mut self, bytes: u64) {
        self.offset -= bytes as i64;
        self.steps.iter_mut().for_each(|step| step.start -= bytes as i64);
    }
}

pub(crate) struct Piece {
    pub leaf: TypeId,
    /// The way from the variable to the piece: each field or element, and `None` for an array that stays.
    pub path: Vec<(Option<u32>, u64)>,
    accesses: Vec<Access>,
}

impl Piece {
    pub fn ty(&self, module: &mut Module) -> TypeId {
        self.lengths().rev().fold(self.leaf, |element, length| module.types.array(element, length))
    }

    fn lengths(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.path.iter().filter(|(index, _)| index.is_none()).map(|&(_, length)| length)
    }

    /// `.1.0` for the first field of the second.
    pub fn suffix(&self) -> String {
        self.path.iter().filter_map(|(index, _)| Some(format!(".{}", (*index)?))).collect()
    }
}

#[derive(Default)]
pub(crate) struct Plan {
    pub pieces: Vec<Piece>,
    /// The accesses that lie outside the variable.
    strays: Vec<InstId>,
    /// GEPs and markers, each after the pointer that it takes.
    helpers: Vec<InstId>,
    /// An access with a variable index, if there is one.
    pub indexed: Option<InstId>,
}

impl Plan {
    /// Fails, with the instruction at fault if there is one, if the variable is used in a way that its type does not explain.
    pub fn new(module: &Module, variable: Value, ty: TypeId) -> Result<Self, Option<InstId>> {
        let (mut plan, mut accesses) = (Self::default(), Vec::new());
        let mut pending: Vec<(Value, i64, SmallVec<[Step; 1]>)> = vec![(variable, 0, SmallVec::new())];
        while let Some((pointer, offset, steps)) = pending.pop() {
            for constant in module.constant_users(pointer).filter(|&constant| module.is_referenced(constant)) {
                let mut steps = steps.clone();
                pending.push((constant, follow(module, ty, constant, offset, &mut steps).ok_or(None)?, steps));
            }
            for used in module.uses(pointer) {
                let inst = used.user;
                let accessed = match (module[inst].op, used.index) {
                    _ if module[inst].flags.contains(Flags::VOLATILE) => return Err(Some(inst)),
                    (Op::Load { atomic: None, .. }, 0) => module[inst].ty,
                    (Op::Store { atomic: None, .. }, 1) => module.type_of(module.operand(inst, 0)),
                    (Op::AtomicRmw { .. } | Op::CmpXchg { .. }, 0) => module.type_of(module.operand(inst, 1)),
                    (Op::Gep { .. }, 0) => {
                        let mut steps = steps.clone();
                        pending.push((
                            inst.into(),
                            follow(module, ty, inst.into(), offset, &mut steps).ok_or(inst)?,
                            steps,
                        ));
                        plan.helpers.push(inst);
                        continue;
                    }
                    _ if is_lifetime_marker(module, inst) => {
                        plan.helpers.push(inst);
                        continue;
                    }
                    _ => return Err(Some(inst)),
                };
                plan.indexed = plan.indexed.or((!steps.is_empty()).then_some(inst));
                if steps.is_empty()
                    && u64::try_from(offset).ok().is_none_or(|offset| offset >= module.types.alloc_size(ty))
                {
                    plan.strays.push(inst);
                } else {
                    let (steps, indices) = (steps.clone(), SmallVec::new());
                    accesses.push(Access { inst, lane: None, ty: accessed, offset, steps, indices });
                }
            }
        }
        plan.cut(module, ty, accesses, &mut Vec::new()).ok_or(None)?;
        Ok(plan)
    }

    /// Whether the variable is its own only piece, and is accessed as it should be.
    pub fn changes_nothing(&self, module: &mut Module, ty: TypeId) -> bool {
        let [piece] = &self.pieces[..] else { return false };
        let is_plain = |access: &Access| access.ty == piece.leaf && access.lane.is_none();
        piece.ty(module) == ty
            && self.strays.is_empty()
            && piece.accesses.iter().all(is_plain)
            && (self.indexed.is_some() || self.helpers.is_empty())
    }

    fn cut(
        &mut self,
        module: &Module,
        ty: TypeId,
        accesses: Vec<Access>,
        path: &mut Vec<(Option<u32>, u64)>,
    ) -> Option<()> {
        let types = &module.types;
        let is_indexed_here =
            |access: &Access| access.steps.first().is_some_and(|step| (step.start, step.array) == (0, ty));
        let is_indexed = accesses.iter().any(is_indexed_here);
        let is_in_memory = is_indexed || path.iter().any(|(index, _)| index.is_none());
        if !(types.is_aggregate(ty) || types.is_vector(ty) && is_in_memory) {
            return self.add_piece(module, ty, accesses, path);
        }
        // The part that holds an offset: its index, start and size.
        let part_at = |offset: i64| {
            let offset = u64::try_from(offset).ok()?;
            let (index, start, part) = match types[ty] {
                Type::Struct(ref record) => {
                    let starts = types.field_offsets(ty);
                    let field = starts.partition_point(|&start| start <= offset).checked_sub(1)?;
                    (field as u64, starts[field], record.fields[field])
                }
                _ => {
                    let element =
                        types.element(ty, 0).filter(|&lane| !types.is_vector(ty) || is_whole_bytes(module, lane))?;
                    let index = offset.checked_div(types.alloc_size(element))?;
                    (index, index * types.alloc_size(element), element)
                }
            };
            (index < types.element_count(ty)?).then_some((u32::try_from(index).ok()?, start, types.alloc_size(part)))
        };
        let mut placed = Vec::with_capacity(accesses.len());
        for access in accesses {
            let (_, start, size) = part_at(access.offset)?;
            let fits = access.offset as u64 + types.store_size(access.ty) <= start + size;
            for mut access in if fits { smallvec![access] } else { lanes_of(module, access)? } {
                let (index, start, _) = part_at(access.offset)?;
                if is_indexed_here(&access) {
                    access.indices.push(Index::Variable(access.steps.remove(0).index));
                    (index == 0).then_some(())?;
                } else if is_indexed {
                    access.indices.push(Index::Fixed(index));
                }
                access.shift(start);
                placed.push((if is_indexed { 0 } else { index }, access));
            }
        }
        placed.sort_by_key(|&(index, _)| index);
        let mut placed = placed.into_iter().peekable();
        while let Some(&(index, _)) = placed.peek() {
            let group =
                std::iter::from_fn(|| placed.next_if(|next| next.0 == index)).map(|(_, access)| access).collect();
            path.push(((!is_indexed).then_some(index), types.element_count(ty)?));
            self.cut(module, types.element(ty, index.into())?, group, path)?;
            path.pop();
        }
        Some(())
    }

    fn add_piece(
        &mut self,
        module: &Module,
        leaf: TypeId,
        all: Vec<Access>,
        path: &[(Option<u32>, u64)],
    ) -> Option<()> {
        let (types, scalar) = (&module.types, module.types.scalar(leaf));
        let mut accesses = Vec::with_capacity(all.len());
        for access in all {
            let is_whole = access.ty == leaf && access.offset == 0;
            if !access.steps.is_empty() {
                return None;
            } else if is_whole {
                accesses.push(access);
                continue;
            }
            for access in if types.is_vector(access.ty) { lanes_of(module, access)? } else { smallvec![access] } {
                let size = types.store_size(scalar) as i64;
                let is_lane = matches!(module[access.inst].op, Op::Load { .. } | Op::Store { .. })
                    && is_whole_bytes(module, scalar)
                    && types.scalar_bits(access.ty) == types.scalar_bits(scalar)
                    && access.offset % size == 0
                    && (0..types.lanes(leaf).unwrap_or(1).into()).contains(&(access.offset / size));
                accesses.push(is_lane.then_some(access)?);
            }
        }
        self.pieces.push(Piece { leaf, path: path.to_vec(), accesses });
        Some(())
    }

    /// Moves each access to its piece's variable. Returns each old access, erased, with its new result.
    pub fn apply(self, module: &mut Module, variables: &[Value]) -> Vec<(InstId, Option<Value>)> {
        let (mut results, mut old) = (FxHashMap::default(), self.strays);
        for (piece, &variable) in self.pieces.iter().zip(variables) {
            let ty = piece.ty(module);
            for access in &piece.accesses {
                let builder = &mut Builder::before(module, access.inst);
                let pointer = if access.indices.is_empty() { variable } else { element(builder, ty, variable, access) };
                if (access.ty, access.lane) == (piece.leaf, None) {
                    let place = builder.pointer_operand_index(access.inst).unwrap_or(0);
                    builder.set_operand(access.inst, place, pointer);
                    weaken_alignment(builder, access.inst, piece.leaf);
                    continue;
                }
                old.push(access.inst);
                if let Some(mut value) = access_part(builder, piece.leaf, pointer, access) {
                    if let Some(lane) = access.lane {
                        let ty = builder[access.inst].ty;
                        let so_far = results.get(&access.inst).copied().unwrap_or_else(|| builder.poison(ty));
                        value = builder.insert_lane(so_far, value, lane);
                    }
                    results.insert(access.inst, value);
                }
            }
        }
        old.sort_unstable();
        old.dedup();
        // An index may be one of the old loads, so these stay until all new accesses are made.
        for &inst in &old {
            let result = results.get(&inst).copied().unwrap_or_else(|| module.undef(module[inst].ty));
            module.replace_inst(inst, result);
        }
        self.helpers.into_iter().rev().for_each(|helper| module.erase(helper));
        old.into_iter().map(|inst| (inst, results.get(&inst).copied())).collect()
    }
}

fn is_whole_bytes(module: &Module, ty: TypeId) -> bool {
    module.types.scalar_bits(ty).is_some_and(|bits| u64::from(bits) == 8 * module.types.alloc_size(ty))
}

/// The offset after a GEP, whose variable indices join `steps`.
fn follow(module: &Module, whole: TypeId, gep: Value, mut offset: i64, steps: &mut SmallVec<[Step; 1]>) -> Option<i64> {
    let Some(Op::Gep { source: mut ty }) = module.op_of(gep) else { return None };
    let (types, operands) = (&module.types, module.operands_of(gep));
    (types.is_pointer(module.type_of(gep)) && steps.len() < 8).then_some(())?;
    for (place, &index) in operands[1..].iter().enumerate() {
        let (outer, fixed) = (ty, module.as_i64(index));
        if place > 0 {
            ty = types.element(outer, if types.as_struct(outer).is_some() { fixed? as u64 } else { 0 })?;
        }
        match fixed {
            Some(field) if place > 0 && types.as_struct(outer).is_some() => {
                offset = offset.checked_add(types.field_offsets(outer)[field as usize] as i64)?;
            }
            Some(index) => offset = offset.checked_add(index.checked_mul(types.alloc_size(ty) as i64)?)?,
            None if place > 0 => steps.push(Step { start: offset, array: outer, index }),
            None if types.as_struct(whole).is_none() && types.element(whole, 0) == Some(ty) => {
                steps.push(Step { start: 0, array: whole, index });
            }
            None => return None,
        }
    }
    i32::try_from(offset).ok().map(i64::from)
}

fn lanes_of(module: &Module, access: Access) -> Option<SmallVec<[Access; 1]>> {
    let (lanes, ty) = (module.types.lanes(access.ty)?, module.types.scalar(access.ty));
    let size = is_whole_bytes(module, ty).then(|| module.types.alloc_size(ty) as i64)?;
    let lane = |lane| Access { lane: Some(lane), ty, offset: access.offset + i64::from(lane) * size, ..access.clone() };
    Some((0..lanes).map(lane).collect())
}

fn element(builder: &mut Builder, array: TypeId, variable: Value, access: &Access) -> Value {
    let value = |&index: &Index| match index {
        Index::Fixed(index) => builder.const_i32(index),
        Index::Variable(index) => index,
    };
    let indices: SmallVec<[Value; 4]> = [Index::Fixed(0)].iter().chain(&access.indices).map(value).collect();
    builder.with_flags(Flags::INBOUNDS).gep(array, variable, &indices)
}

fn weaken_alignment(module: &mut Module, inst: InstId, ty: TypeId) {
    let mut op = module[inst].op;
    if let Op::Load { align, .. } | Op::Store { align, .. } = &mut op {
        *align = dixel_ir::Align::of(module.types.abi_align(ty));
    }
    module.set_op(inst, op);
}

/// Loads or stores a number that is a lane of the access or of the piece, or has another type than the piece.
fn access_part(builder: &mut Builder, leaf: TypeId, pointer: Value, access: &Access) -> Option<Value> {
    let scalar = builder.types.scalar(leaf);
    let lane = (scalar != leaf).then(|| (access.offset as u64 / builder.types.store_size(scalar)) as u32);
    if matches!(builder[access.inst].op, Op::Load { .. }) {
        let whole = builder.load(leaf, pointer, None).into();
        let value = lane.map_or(whole, |lane| builder.extract_lane(whole, lane));
        return Some(builder.bitcast(value, access.ty));
    }
    let stored = builder.operand(access.inst, 0);
    let stored = access.lane.map_or(stored, |lane| builder.extract_lane(stored, lane));
    let mut value = builder.bitcast(stored, scalar);
    if let Some(lane) = lane {
        let whole = builder.load(leaf, pointer, None).into();
        value = builder.insert_lane(whole, value, lane);
    }
    builder.store(value, pointer, None);
    None
}
