//! Closing the gaps between the rows of an array of vectors, such as `[8 x <3 x float>]`.

use dixel_ir::analysis::address::Address;
use dixel_ir::{Module, Op, Type, TypeId, Use, Value};
use rustc_hash::FxHashMap;

use crate::shared::memory::is_lifetime_marker;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spacing {
    /// `<3 x T>` becomes `[3 x T]`.
    Packed,
    /// It becomes an array of its own size, padding included, so that no offset changes.
    Kept,
}

/// `ty` with an array in place of its innermost vector.
pub(crate) fn as_arrays(module: &mut Module, ty: TypeId, spacing: Spacing) -> TypeId {
    match (module.types[ty].clone(), Row::of(module, ty)) {
        (Type::Array { element, len }, Some(_)) => {
            let element = as_arrays(module, element, spacing);
            module.types.array(element, len)
        }
        (Type::Vector { element, .. }, Some(row)) => {
            let bytes = if spacing == Spacing::Packed { row.bytes } else { row.stride };
            module.types.array(element, (bytes / row.lane_bytes) as u64)
        }
        _ => ty,
    }
}

/// The vector at the bottom of a nest of arrays.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Row {
    lane_bytes: i64,
    bytes: i64,
    stride: i64,
}

/// Where in its row a pointer points.
#[derive(Clone, Copy, PartialEq)]
enum Column {
    Byte(i64),
    AnyLane,
}

/// How one GEP changes when the rows move together.
#[derive(Clone, Copy)]
enum Change {
    /// It names rows by their type.
    Retype(TypeId),
    /// It adds this many bytes instead.
    Offset(i64),
}

/// The changes to the GEPs into one object, each after the GEP that it builds on.
#[derive(Default)]
pub(crate) struct Packing(Vec<(Value, Option<Change>)>);

impl Row {
    /// `None` if there is no vector, or if its lanes are not laid out as an array's elements would be.
    pub fn of(module: &Module, mut ty: TypeId) -> Option<Self> {
        let types = &module.types;
        while let Type::Array { element, .. } = types[ty] {
            ty = element;
        }
        let element = types.lanes(ty).map(|_| types.scalar(ty))?;
        let (lane_bytes, stride) = (types.alloc_size(element), types.alloc_size(ty));
        let is_regular = types.bit_size(element) == lane_bytes * 8 && stride.checked_rem(lane_bytes) == Some(0);
        is_regular.then(|| Self {
            lane_bytes: lane_bytes as i64,
            bytes: types.store_size(ty) as i64,
            stride: stride as i64,
        })
    }

    /// `None` if some use of `object` might reach the padding, or goes where it cannot be followed.
    pub fn plan_packing(self, module: &Module, object: Value) -> Option<Packing> {
        let mut packing = Packing::default();
        let mut pending = if self.bytes == self.stride { Vec::new() } else { vec![(object, Column::Byte(0))] };
        while let Some((pointer, column)) = pending.pop() {
            let mut geps: Vec<Value> = module.constant_users(pointer).collect();
            for Use { user, index } in module.uses(pointer) {
                let accessed = match module[user].op {
                    Op::Gep { .. } => {
                        geps.push(user.into());
                        continue;
                    }
                    _ if is_lifetime_marker(module, user) => continue,
                    _ if module.pointer_operand_index(user) != Some(index) => return None,
                    Op::Load { .. } => module[user].ty,
                    _ => module.type_of(module.operand(user, 1 - index)),
                };
                self.holds(column, module.types.store_size(accessed)).then_some(())?;
            }
            for gep in geps {
                let (column, change) = self.follow(module, gep, column)?;
                packing.0.push((gep, change));
                pending.push((gep, column));
            }
            module.initialized_with(pointer).next().is_none().then_some(())?;
        }
        Some(packing)
    }

    /// The size that an object of `size` bytes has once its rows are packed.
    pub fn packed_size(self, size: u64) -> u64 {
        size / self.stride as u64 * self.bytes as u64
    }

    fn holds(self, column: Column, size: u64) -> bool {
        match column {
            Column::Byte(start) => u64::try_from(self.bytes - start).is_ok_and(|room| size <= room),
            Column::AnyLane => size <= self.lane_bytes as u64,
        }
    }

    fn follow(self, module: &Module, gep: Value, column: Column) -> Option<(Column, Option<Change>)> {
        let (Some(Op::Gep { source }), Column::Byte(start)) = (module.op_of(gep), column) else { return None };
        let indices = &module.operands_of(gep)[1..];
        let step = Address::new(gep).step(module, source, indices)?;
        if start == 0 && Row::of(module, source) == Some(self) {
            let picks_lane = indices.len() > module.types.depth(source) as usize;
            let column = match indices.last().filter(|_| picks_lane).map(|&lane| module.as_i64(lane)) {
                None => Column::Byte(0),
                Some(None) => Column::AnyLane,
                Some(Some(lane)) => {
                    Column::Byte(lane.checked_mul(self.lane_bytes).filter(|byte| (0..self.bytes).contains(byte))?)
                }
            };
            return Some((column, Some(Change::Retype(source))));
        }
        let end = step.constant_offset()?.checked_add(start)?;
        let (rows, byte) = (end.div_euclid(self.stride), end.rem_euclid(self.stride));
        Some((Column::Byte(byte), (rows != 0).then(|| Change::Offset(rows * self.bytes + byte - start))))
    }
}

impl Packing {
    /// Makes the changes. A constant GEP is rebuilt on `new`; an instruction keeps its base.
    pub fn apply(self, module: &mut Module, old: Value, new: Value) {
        let mut rebuilt = FxHashMap::from_iter([(old, new)]);
        for (gep, change) in self.0 {
            let (Some(mut op), mut operands) = (module.op_of(gep), module.operands_of(gep)) else { continue };
            match change {
                Some(Change::Retype(source)) => op = Op::Gep { source: as_arrays(module, source, Spacing::Packed) },
                Some(Change::Offset(bytes)) => {
                    op = Op::Gep { source: TypeId::I8 };
                    operands.truncate(1);
                    operands.push(module.const_int(TypeId::I32, bytes));
                }
                None => {}
            }
            if let Some(inst) = gep.as_inst() {
                module.set_op(inst, op);
                module.set_operands(inst, &operands);
                continue;
            }
            operands[0] = rebuilt.get(&operands[0]).copied().unwrap_or(operands[0]);
            let constant = module.const_expr(op, module.flags_of(gep), module.type_of(gep), &operands);
            rebuilt.insert(gep, constant);
            for Use { user, index } in module.uses(gep).collect::<Vec<_>>() {
                module.set_operand(user, index, constant);
            }
        }
    }
}
