//! Drops the padding of group-shared arrays that do not fit with it, such as the fourth lane of each `float3`.
//!
//! A variable is seen as rows, one for each element of its largest array. A byte of the row is dropped if no
//! access can touch it, and no copy can take it to where it is data.

use dixel_ir::analysis::address::{Address, Term, derives_pointer};
use dixel_ir::analysis::dead_code::erase_dead;
use dixel_ir::{
    Align, BinOp, Builder, CastOp, Flags, GlobalId, InstId, Intrinsic, Module, Op, Type, TypeId, Use, Value,
};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::access::Access;
use crate::shared::edges::place_of_use;
use crate::shared::memory::{is_lifetime_marker, pointer_uses, variable_type};
use crate::shared::retype::successor_global;
use crate::shared::transfers::{Transfer, TransferKind};

/// Eight times what a group may have, which bounds the work.
const LARGEST_ARRAY: u64 = 1 << 18;
const LONGEST_CHAIN: usize = 64;

/// Where a pointer leads from its root: some whole rows on, to `offset`, and up to `reach` bytes further by indices
/// within the row.
struct Spot {
    root: Value,
    /// Each index counts rows once it is divided by the number beside it.
    rows: Vec<(Term, u64)>,
    within: Vec<Term>,
    offset: i64,
    reach: u64,
}

struct Rows {
    size: u64,
    is_kept: Vec<bool>,
    /// Whether any copy or fill writes to the variable, and so may put data in its padding.
    is_copied_to: bool,
    /// The copies that read it.
    exports: Vec<InstId>,
    /// Bytes are dropped in blocks of this size, so that every number stays aligned.
    grain: u64,
    /// The variable, and each phi and select of pointers into it, with the byte of a row that it points at.
    roots: IndexMap<Value, i64, FxBuildHasher>,
}

/// `None`, with nothing changed, if the variable has no padding or some use of it cannot be placed in its row.
pub(super) fn drop_from(module: &mut Module, global: GlobalId) -> Option<()> {
    let (whole, initializer) = (module[global].value_type, module.initializer(global));
    let bytes = module.types.alloc_size(whole);
    let is_blank = initializer.is_none_or(|value| module.is_undefined(value) || module.is_zero(value));
    (is_blank && (1..=LARGEST_ARRAY).contains(&bytes)).then_some(())?;
    let parts = std::iter::successors(Some(whole), |&ty| {
        module.types[ty].parts().max_by_key(|&part| module.types.alloc_size(part))
    });
    let rows = parts
        .filter(|&part| matches!(module.types[part], Type::Struct(_) | Type::Vector { .. }))
        .filter_map(|row| Rows::of(module, global, module.types.alloc_size(row)))
        .min_by_key(|rows| rows.packed_size(bytes))?;

    for Use { user, .. } in rows.uses(module)? {
        // A copy within the variable has two uses.
        if module.is_erased(user) {
            continue;
        }
        match Transfer::of(module, user) {
            Some(transfer) => rows.split(module, user, &transfer),
            None if is_lifetime_marker(module, user) => module.erase(user),
            None => {}
        }
    }
    let ty = module.types.array(TypeId::I8, rows.packed_size(bytes));
    let blank = initializer.map(|old| if module.is_zero(old) { module.const_zero(ty) } else { module.undef(ty) });
    let packed = successor_global(module, global, ty, blank, ".packed");
    let old_pointers = rows.move_pointers(module, global, packed)?;
    module.erase_global(global);
    erase_dead(module, old_pointers);
    Some(())
}

fn weaken_alignment(module: &mut Module, access: InstId, most: Align) {
    let mut op = module[access].op;
    if let Op::Load { align, .. } | Op::Store { align, .. } | Op::AtomicRmw { align, .. } | Op::CmpXchg { align, .. } =
        &mut op
    {
        *align = most.min(*align);
    }
    module.set_op(access, op);
}

/// Whether no number of the type lies at this byte. The recursion follows its nesting.
fn is_padding(module: &Module, ty: TypeId, byte: u64) -> bool {
    let types = &module.types;
    match types[ty] {
        Type::Array { element, .. } => {
            byte.checked_rem(types.alloc_size(element)).is_none_or(|byte| is_padding(module, element, byte))
        }
        Type::Struct(ref record) => {
            let offsets = types.field_offsets(ty);
            let field = offsets.partition_point(|&start| start <= byte).checked_sub(1);
            field.is_none_or(|field| {
                let (ty, byte) = (record.fields[field], byte - offsets[field]);
                byte >= types.alloc_size(ty) || is_padding(module, ty, byte)
            })
        }
        _ => byte >= types.store_size(ty),
    }
}

impl Spot {
    fn of(module: &Module, mut pointer: Value, row_size: u64) -> Option<Self> {
        let mut spot = Self { root: pointer, rows: Vec::new(), within: Vec::new(), offset: 0, reach: 0 };
        for _ in 0..LONGEST_CHAIN {
            if !derives_pointer(module, pointer) {
                return Some(Self { root: pointer, ..spot });
            }
            let operands = module.operands_of(pointer);
            if let Some(Op::Gep { source }) = module.op_of(pointer) {
                spot.offset =
                    spot.offset.checked_add(Address::new(pointer).step(module, source, &operands[1..])?.offset)?;
                spot.add_indices(module, source, &operands[1..], row_size)?;
            }
            pointer = operands[0];
        }
        None
    }

    /// An index must count whole rows, or else an array or vector must bound it.
    fn add_indices(&mut self, module: &Module, mut ty: TypeId, indices: &[Value], row_size: u64) -> Option<()> {
        for (place, &index) in indices.iter().enumerate() {
            let length = module.types.element_count(ty).filter(|_| place > 0);
            if place > 0 {
                let field = module.types.as_struct(ty).and_then(|_| module.as_u64(index));
                ty = module.types.element(ty, field.unwrap_or(0))?;
            }
            if module.as_bits(index).is_some() {
                continue;
            }
            let stride = module.types.alloc_size(ty);
            let (factor, count) = as_multiple(module, index);
            let scaled = stride.checked_mul(factor).filter(|bytes| *bytes <= LARGEST_ARRAY);
            if let Some(bytes) = scaled.filter(|bytes| bytes.is_multiple_of(row_size)) {
                // An optimizer drops a mask on the bits that a product loses anyway.
                let may_wrap = !module.flags_of(index).intersects(Flags::NSW | Flags::NUW);
                let (index, divisor) = if may_wrap { (index, factor) } else { (count, 1) };
                self.rows.push((Term { index, stride: (bytes / row_size) as i64 }, divisor.max(1)));
            } else if stride.is_multiple_of(row_size) {
                self.rows.push((Term { index, stride: (stride / row_size) as i64 }, 1));
            } else {
                self.reach = self.reach.checked_add(length?.checked_sub(1)?.checked_mul(stride)?)?;
                self.within.push(Term { index, stride: stride as i64 });
            }
        }
        Some(())
    }
}

/// An index as a constant factor and the value that it multiplies.
fn as_multiple(module: &Module, index: Value) -> (u64, Value) {
    let operands = module.operands_of(index);
    let factor = match (module.op_of(index), operands.get(1).and_then(|&right| module.as_u32(right))) {
        // A narrow product may wrap.
        _ if module.types.bit_size(module.type_of(index)) < 32 => None,
        (Some(Op::Binary(BinOp::Mul)), Some(factor)) => Some(factor),
        (Some(Op::Binary(BinOp::Shl)), Some(bits)) => 1u32.checked_shl(bits),
        _ => None,
    };
    factor.map_or((1, index), |factor| (factor.into(), operands[0]))
}

impl Rows {
    /// The variable as rows of `size` bytes, if some of their bytes can be dropped.
    fn of(module: &Module, global: GlobalId, size: u64) -> Option<Self> {
        let roots = IndexMap::from_iter([(global.into(), 0)]);
        let is_kept = (size > 0).then(|| vec![false; size as usize])?;
        let mut rows = Self { size, is_kept, is_copied_to: false, exports: Vec::new(), grain: 4, roots };
        rows.keep_fields(module, module[global].value_type, 0);
        let (mut next, mut meetings) = (0, FxHashSet::default());
        while let Some((&root, _)) = rows.roots.get_index(next) {
            for used in pointer_uses(module, root)? {
                rows.keep_accessed(module, used)?;
                let meets = matches!(module[used.user].op, Op::Phi | Op::Select | Op::ICmp(_));
                meetings.extend(meets.then_some(used.user));
            }
            next += 1;
        }
        let is_ours =
            |operand| !module.types.is_pointer(module.type_of(operand)) || rows.spot(module, operand).is_some();
        (meetings.into_iter().all(|inst| module.operands(inst).all(is_ours)) && size.is_multiple_of(rows.grain))
            .then_some(())?;
        if rows.is_copied_to {
            rows.keep_exported(module);
        }
        rows.is_kept.chunks_mut(rows.grain as usize).for_each(|block| block.fill(block.contains(&true)));
        rows.is_kept.contains(&false).then_some(rows)
    }

    fn packed_size(&self, bytes: u64) -> u64 {
        self.is_kept.iter().cycle().take(bytes as usize).filter(|&&is_kept| is_kept).count() as u64
    }

    fn uses(&self, module: &Module) -> Option<Vec<Use>> {
        Some(self.roots.keys().map(|&root| pointer_uses(module, root)).collect::<Option<Vec<_>>>()?.concat())
    }

    /// Where a pointer into the variable leads, with its offset counted from the start of its root's row.
    fn spot(&self, module: &Module, pointer: Value) -> Option<Spot> {
        let spot = Spot::of(module, pointer, self.size)?;
        Some(Spot { offset: spot.offset.checked_add(*self.roots.get(&spot.root)?)?, ..spot })
    }

    /// Makes every pointer into `old` one into `packed`, and returns those that it replaced.
    fn move_pointers(&self, module: &mut Module, old: GlobalId, packed: GlobalId) -> Option<Vec<InstId>> {
        // Offsets count the bytes that are kept before each one.
        let (mut offsets, size) = (vec![0], self.size as i64);
        self.is_kept.iter().for_each(|&is_kept| offsets.push(offsets[offsets.len() - 1] + i64::from(is_kept)));
        let (stride, mut moved) = (offsets[size as usize], IndexMap::<_, _, FxBuildHasher>::default());
        for used in self.uses(module)? {
            let (user, pointer) = (used.user, module.operand(used.user, used.index));
            let spot = self.spot(module, pointer)?;
            let column = offsets[spot.offset.rem_euclid(size) as usize] - offsets[self.roots[&spot.root] as usize];
            let offset = spot.offset.div_euclid(size).wrapping_mul(stride).wrapping_add(column);
            let place = place_of_use(module, used);
            // Two edges from one block must carry the same value.
            let new = *moved.entry((place, pointer)).or_insert_with(|| {
                let builder = &mut Builder::before(module, place);
                let root = if spot.root == old.into() { packed.into() } else { spot.root };
                let offset = builder.const_int(TypeId::I32, offset);
                let start = builder.gep(TypeId::I8, root, &[offset]);
                let in_bytes = |&(Term { mut index, stride: rows }, divisor): &(Term, u64)| {
                    if divisor > 1 {
                        let ty = builder.type_of(index);
                        let divisor = builder.const_int(ty, divisor as i64);
                        index = builder.binary(BinOp::SDiv, index, divisor);
                    }
                    Term { index, stride: rows.wrapping_mul(stride) }
                };
                let terms = Vec::from_iter(spot.rows.iter().map(in_bytes));
                let new = terms.into_iter().chain(spot.within).fold(start, |pointer, term| {
                    let step = builder.types.array(TypeId::I8, term.stride as u64);
                    builder.gep(step, pointer, &[term.index])
                });
                builder.cast(CastOp::AddrSpaceCast, new, builder.type_of(pointer))
            });
            module.set_operand(user, used.index, new);
            weaken_alignment(module, user, Align::of(self.grain));
        }
        Some(moved.into_keys().filter_map(|(_, pointer)| pointer.as_inst()).collect())
    }

    fn keep(&mut self, start: i64, length: u64) {
        let start = start.rem_euclid(self.size as i64) as u64;
        (start..start + length.min(self.size)).for_each(|byte| self.is_kept[(byte % self.size) as usize] = true);
    }

    /// Keeps all but the padding of a type. The recursion follows its nesting.
    fn keep_fields(&mut self, module: &Module, ty: TypeId, start: u64) {
        let types = &module.types;
        match types[ty] {
            _ if types.alloc_size(ty) == 0 => {}
            Type::Array { element, len } => {
                (0..len).for_each(|index| self.keep_fields(module, element, start + index * types.alloc_size(element)));
            }
            Type::Struct(ref record) => {
                let fields = record.fields.iter().zip(types.field_offsets(ty));
                fields.for_each(|(&field, offset)| self.keep_fields(module, field, start + offset));
            }
            _ => self.keep(start as i64, types.store_size(ty)),
        }
    }

    fn keep_accessed(&mut self, module: &Module, Use { user, index }: Use) -> Option<()> {
        let spot = self.spot(module, module.operand(user, index))?;
        match module[user].op {
            Op::Phi | Op::Select => {
                let column = spot.offset.rem_euclid(self.size as i64);
                return (spot.within.is_empty() && *self.roots.entry(user.into()).or_insert(column) == column)
                    .then_some(());
            }
            // Pointers keep their order if each has a byte of its own.
            Op::ICmp(_) => {
                self.keep(spot.offset, spot.reach.saturating_add(1));
                return Some(());
            }
            _ => {}
        }
        if let Some(transfer) = Transfer::of(module, user) {
            let length = module.as_u64(transfer.length).filter(|&length| length <= LARGEST_ARRAY)?;
            // A copy skips the padding, unless only the run tells where that is.
            self.keep(spot.offset, if spot.within.is_empty() { 0 } else { spot.reach.saturating_add(length) });
            self.is_copied_to |= index == 0;
            self.exports.extend((index == 1).then_some(user));
            return (transfer.kind != TransferKind::Move).then_some(());
        }
        if !is_lifetime_marker(module, user) {
            let access = Access::of(module, user).filter(|_| module.pointer_operand_index(user) == Some(index))?;
            self.keep(spot.offset, spot.reach.saturating_add(module.types.store_size(access.ty)));
            let number = module.types.store_size(module.types.scalar(access.ty));
            self.grain = self.grain.max(number.next_power_of_two().min(8));
        }
        Some(())
    }

    /// Keeps the bytes that a copy takes to a field, here or in a variable that something else reads.
    fn keep_exported(&mut self, module: &Module) {
        let mut is_buffer = FxHashMap::default();
        for copy in std::mem::take(&mut self.exports) {
            let Some(Transfer { target: (target, _), source: (source, _), length, .. }) = Transfer::of(module, copy)
            else {
                continue;
            };
            let (Some(from), Some(length)) = (self.spot(module, source), module.as_u64(length)) else { continue };
            let to = Address::of(module, target);
            let stays = self.spot(module, target).is_some_and(|to| {
                to.within.is_empty() && to.offset.wrapping_sub(from.offset).rem_euclid(self.size as i64) == 0
            });
            if stays || *is_buffer.entry(to.root).or_insert_with(|| self.only_copies_back(module, to.root)) {
                continue;
            }
            let ty = variable_type(module, to.root);
            for byte in 0..length as i64 {
                if !ty.is_some_and(|ty| is_padding(module, ty, to.offset.wrapping_add(byte) as u64)) {
                    self.keep(from.offset.wrapping_add(byte), 1);
                }
            }
        }
    }

    /// Whether a local only holds bytes on their way back, as the piece that an optimizer makes for a struct's padding.
    fn only_copies_back(&self, module: &Module, local: Value) -> bool {
        let column = |used: Use| {
            let other = module.operand(used.user, usize::from(used.index == 0));
            let spot = self.spot(module, other).filter(|spot| spot.within.is_empty())?;
            Some(spot.offset.rem_euclid(self.size as i64))
        };
        let uses = module.uses(local).filter(|used| !is_lifetime_marker(module, used.user));
        let columns = Vec::from_iter(uses.map(|used| Transfer::of(module, used.user).and_then(|_| column(used))));
        matches!(module.op_of(local), Some(Op::Alloca { .. }))
            && columns.iter().all(|it| it.is_some() && *it == columns[0])
    }

    /// Replaces a copy or a fill by one for each run of bytes that are kept.
    fn split(&self, module: &mut Module, call: InstId, transfer: &Transfer) {
        let starts =
            Vec::from_iter(transfer.pointers().filter_map(|(pointer, _)| Some(self.spot(module, pointer)?.offset)));
        let is_kept_at =
            |start: i64, byte: i64| self.is_kept[start.wrapping_add(byte).rem_euclid(self.size as i64) as usize];
        let bytes = Vec::from_iter(0..module.as_i64(transfer.length).unwrap_or(0));
        let (builder, is_fill) = (&mut Builder::before(module, call), transfer.kind == TransferKind::Fill);
        let mut runs = Vec::from_iter(
            bytes
                .split(|&byte| !starts.iter().all(|&start| is_kept_at(start, byte)))
                .filter_map(|run| Some((*run.first()?, run.len() as i64))),
        );
        if is_fill {
            // What is kept will lie together.
            runs = Vec::from_iter(runs.first().map(|&(start, _)| (start, runs.iter().map(|run| run.1).sum())));
        }
        for (start, length) in runs {
            let [start, length] = [start, length].map(|bytes| builder.const_int(TypeId::I32, bytes));
            let (target, source) = (builder.gep(TypeId::I8, transfer.target.0, &[start]), transfer.source.0);
            let (intrinsic, source) = match is_fill {
                true => (Intrinsic::Memset, source),
                false => (Intrinsic::Memcpy, builder.gep(TypeId::I8, source, &[start])),
            };
            let arguments = [target, source, length, builder.operand(call, 3)];
            builder.call_intrinsic(intrinsic, TypeId::VOID, &arguments);
        }
        module.erase(call);
    }
}
