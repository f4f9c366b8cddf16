//! Splits vectors and aggregates into their scalars, in order.

use std::rc::Rc;

use dixel_ir::{BinOp, Builder, CastOp, Diagnostic, InstId, IntPredicate, Module, Op, Type, TypeId, Value, limits};
use rustc_hash::FxHashMap;

use super::integers::is_odd;
use super::split::{Parts, Scheme};

/// Whether an instruction handles a vector or aggregate in a way that would outlast the lowering of operations.
///
/// That lowering expects to see a result being taken apart, and an argument being put together lane by lane.
pub(super) fn is_illegal(module: &Module, inst: InstId, is_library: bool) -> bool {
    let (op, ty) = (module[inst].op, module[inst].ty);
    let operand = |index| module.operand(inst, index);
    let is_split = |ty| match module.types[ty] {
        Type::Vector { element, .. } => !is_library || is_odd(module, element),
        Type::Array { .. } | Type::Struct(_) => true,
        _ => false,
    };
    let has_fixed_lane = |index| {
        module.as_u32(operand(index)).is_some_and(|lane| Some(lane) < module.types.lanes(module.type_of(operand(0))))
    };
    match op {
        Op::ExtractValue(_) => {
            module.types.is_aggregate(ty) || !matches!(module.op_of(operand(0)), Some(Op::Call(_) | Op::CmpXchg { .. }))
        }
        Op::ExtractElement => {
            let is_result = matches!(module.op_of(operand(0)), Some(Op::Call(_) | Op::ExtractValue(_)));
            is_split(module.type_of(operand(0))) && !(is_result && has_fixed_lane(1))
        }
        Op::InsertElement => {
            let is_chain = module.is_undefined(operand(0)) || module.op_of(operand(0)) == Some(Op::InsertElement);
            is_split(ty) && !(is_chain && has_fixed_lane(2) && module.has_uses(inst))
        }
        Op::Cast(CastOp::BitCast) => {
            [ty, module.type_of(operand(0))].iter().any(|&ty| is_split(ty) || is_odd(module, ty))
        }
        Op::Call(_) | Op::CmpXchg { .. } | Op::Load { .. } | Op::Gep { .. } | Op::VaArg => false,
        _ => is_split(ty),
    }
}

#[derive(Default)]
pub(super) struct Composites {
    /// For a struct, where each field's scalars start, and then how many there are in all.
    field_starts: FxHashMap<TypeId, Rc<[u64]>>,
}

impl Scheme for Composites {
    fn splits(&self, module: &Module, ty: TypeId) -> bool {
        module.types.element_count(ty).is_some()
    }

    fn take_apart(&mut self, builder: &mut Builder, value: Value) -> Result<Vec<Value>, Diagnostic> {
        let count = self.scalar_count(builder, builder.type_of(value));
        limits::check_expansion("an aggregate", count)?;
        builder.check_growth(count)?;
        let mut scalars = Vec::new();
        self.extract_all(builder, value, &mut scalars);
        Ok(scalars)
    }

    fn assemble(&mut self, builder: &mut Builder, ty: TypeId, mut parts: &[Value]) -> Value {
        if !self.splits(builder, ty) {
            return parts[0];
        }
        let mut whole = builder.poison(ty);
        for (index, element) in self.elements(builder, ty) {
            let own;
            (own, parts) = parts.split_at(self.scalar_count(builder, element) as usize);
            let element = self.assemble(builder, element, own);
            whole = if builder.types.is_vector(ty) {
                let lane = builder.const_i32(index);
                builder.insert(Op::InsertElement, ty, &[whole, element, lane]).into()
            } else {
                builder.insert_value(whole, element, &[index])
            };
        }
        whole
    }

    fn rewrites(&self, op: Op) -> bool {
        use Op::*;
        matches!(op, ExtractValue(_) | InsertValue(_) | ExtractElement | InsertElement | ShuffleVector(_))
            || matches!(op, Freeze | FNeg | Binary(_) | Cast(_) | ICmp(_) | FCmp(_))
    }

    fn rewrite(
        &mut self,
        builder: &mut Builder,
        inst: InstId,
        mut operands: Vec<Parts>,
    ) -> Result<Option<Vec<Value>>, Diagnostic> {
        let (op, ty) = (builder[inst].op, builder[inst].ty);
        let source = builder.type_of(builder.operand(inst, 0));
        Ok(Some(match op {
            Op::ExtractValue(path) => operands[0][self.member_range(builder, source, &builder[path])].to_vec(),
            Op::InsertValue(path) => {
                let mut scalars = Rc::unwrap_or_clone(operands.remove(0));
                scalars[self.member_range(builder, ty, &builder[path])].copy_from_slice(&operands[0]);
                scalars
            }
            Op::ExtractElement => vec![extract_lane(builder, &operands[0], operands[1][0], ty)],
            Op::InsertElement => {
                let (element, index) = (operands[1][0], operands[2][0]);
                insert_lane(builder, Rc::unwrap_or_clone(operands.remove(0)), element, index)
            }
            Op::ShuffleVector(mask) => {
                let (both, element) = ([&operands[0][..], &operands[1][..]].concat(), builder.types.scalar(ty));
                let poison = builder.poison(element);
                builder[mask].iter().map(|&lane| both.get(lane as usize).copied().unwrap_or(poison)).collect()
            }
            Op::Cast(CastOp::BitCast) => regroup(builder, &operands[0], ty).ok_or_else(no_bits)?,
            _ => (0..operands[0].len()).map(|lane| one_lane(builder, inst, &operands, lane)).collect(),
        }))
    }
}

impl Composites {
    fn scalar_count(&mut self, module: &Module, ty: TypeId) -> u64 {
        match module.types[ty] {
            Type::Vector { len, .. } => len.into(),
            Type::Array { element, len } => len.saturating_mul(self.scalar_count(module, element)),
            Type::Struct(_) => self.field_starts(module, ty).last().copied().unwrap_or(0),
            _ => 1,
        }
    }

    fn field_starts(&mut self, module: &Module, ty: TypeId) -> Rc<[u64]> {
        if !self.field_starts.contains_key(&ty) {
            let mut starts = vec![0u64];
            for field in module.types[ty].parts() {
                starts.push(starts[starts.len() - 1].saturating_add(self.scalar_count(module, field)));
            }
            self.field_starts.insert(ty, starts.into());
        }
        self.field_starts[&ty].clone()
    }

    /// The index and type of each element that holds any scalars.
    fn elements(&mut self, module: &Module, ty: TypeId) -> Vec<(u32, TypeId)> {
        let count = module.types.element_count(ty).filter(|_| self.scalar_count(module, ty) > 0).unwrap_or(0);
        let elements = (0..count).filter_map(|index| Some((index as u32, module.types.element(ty, index)?)));
        elements.filter(|&(_, element)| self.scalar_count(module, element) > 0).collect()
    }

    fn extract_all(&mut self, builder: &mut Builder, value: Value, scalars: &mut Vec<Value>) {
        let ty = builder.type_of(value);
        if !self.splits(builder, ty) {
            return scalars.push(value);
        }
        for (index, _) in self.elements(builder, ty) {
            let element = if builder.types.is_vector(ty) {
                builder.extract_lane(value, index)
            } else {
                builder.extract_value(value, &[index])
            };
            self.extract_all(builder, element, scalars);
        }
    }

    /// Which of an aggregate's scalars are those of the member at `path`.
    fn member_range(&mut self, module: &Module, mut ty: TypeId, path: &[u32]) -> std::ops::Range<usize> {
        let mut start = 0;
        for &index in path {
            let member = module.types.element(ty, index.into()).unwrap_or(ty);
            start += match module.types[ty] {
                Type::Struct(_) => self.field_starts(module, ty)[index as usize],
                _ => u64::from(index) * self.scalar_count(module, member),
            };
            ty = member;
        }
        start as usize..(start + self.scalar_count(module, ty)) as usize
    }
}

fn one_lane(builder: &mut Builder, inst: InstId, operands: &[Parts], lane: usize) -> Value {
    let (op, flags, scalars) = (builder[inst].op, builder[inst].flags, operands.iter().map(|parts| parts[lane]));
    let scalars: Vec<_> = scalars.collect();
    let ty = if op == Op::Freeze { builder.type_of(scalars[0]) } else { builder.types.scalar(builder[inst].ty) };
    builder.with_flags(flags).build(op, ty, &scalars)
}

/// Whether `index` is `lane`, or `None` if its type is too narrow for that.
fn is_lane(builder: &mut Builder, index: Value, lane: usize) -> Option<Value> {
    let ty = builder.type_of(index);
    let number = builder.const_int(ty, lane as i64);
    (builder.as_u64(number) == Some(lane as u64)).then(|| builder.icmp(IntPredicate::Eq, index, number))
}

fn extract_lane(builder: &mut Builder, lanes: &[Value], index: Value, ty: TypeId) -> Value {
    if let Some(lane) = builder.as_bits(index) {
        return usize::try_from(lane)
            .ok()
            .and_then(|lane| lanes.get(lane))
            .copied()
            .unwrap_or_else(|| builder.poison(ty));
    }
    lanes.iter().enumerate().skip(1).fold(lanes[0], |earlier, (lane, &value)| {
        is_lane(builder, index, lane).map_or(earlier, |chosen| builder.select(chosen, value, earlier))
    })
}

fn insert_lane(builder: &mut Builder, mut lanes: Vec<Value>, element: Value, index: Value) -> Vec<Value> {
    if let Some(lane) = builder.as_bits(index) {
        usize::try_from(lane).ok().and_then(|lane| lanes.get_mut(lane)).into_iter().for_each(|slot| *slot = element);
        return lanes;
    }
    for (lane, slot) in lanes.iter_mut().enumerate() {
        *slot = is_lane(builder, index, lane).map_or(*slot, |chosen| builder.select(chosen, element, *slot));
    }
    lanes
}

fn no_bits() -> Diagnostic {
    Diagnostic::error("DXIL cannot bitcast between a vector and this type")
}

/// The lanes of type `to` that have the same bits as `sources`, the lowest first.
fn regroup(builder: &mut Builder, sources: &[Value], to: TypeId) -> Option<Vec<Value>> {
    let (element, count) = (builder.types.scalar(to), builder.types.lanes(to).unwrap_or(1));
    if sources.len() == count as usize {
        return Some(sources.iter().map(|&source| builder.bitcast(source, element)).collect());
    }
    let source_bits = builder.types.scalar_bits(builder.type_of(sources[0]))?;
    let bits = builder.types.scalar_bits(element)?;
    let (source_type, lane_type) = (builder.types.int(source_bits), builder.types.int(bits));
    let sources: Vec<_> = sources.iter().map(|&source| builder.bitcast(source, source_type)).collect();
    let mut lanes = Vec::new();
    for start in (0..count).map(|lane| lane * bits) {
        let mut lane = None;
        for index in start / source_bits..(start + bits).div_ceil(source_bits) {
            let (source, source_start) = (sources[index as usize], index * source_bits);
            if builder.is_undefined(source) {
                continue;
            }
            let lowered = shift(builder, BinOp::LShr, source, start.saturating_sub(source_start));
            let resized = builder.resize(lowered, lane_type, false);
            let piece = shift(builder, BinOp::Shl, resized, source_start.saturating_sub(start));
            lane = Some(lane.map_or(piece, |lower| builder.binary(BinOp::Or, lower, piece)));
        }
        let lane = lane.unwrap_or_else(|| builder.const_zero(lane_type));
        lanes.push(builder.bitcast(lane, element));
    }
    Some(lanes)
}

fn shift(builder: &mut Builder, op: BinOp, value: Value, amount: u32) -> Value {
    if amount == 0 { value } else { builder.binary_int(op, value, amount.into()) }
}
