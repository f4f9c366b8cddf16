//! The builder: a cursor that makes instructions, folds constants and stamps what it makes.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use crate::intrinsics::Intrinsic;
use crate::{
    Align, AttachmentsId, BinOp, BlockId, CallInfo, CastOp, Flags, FloatPredicate, FuncId, InstId, IntPredicate,
    MdKind, Module, Op, Position, Span, Stamp, TypeId, Value,
};

/// Dereferences to the module. A name or flags apply to the next operation only:
/// `builder.named("sum").with_flags(Flags::NSW).binary(BinOp::Add, a, b)`.
///
/// Methods that return a [`Value`] give a constant if all operands are constant, as LLVM's builder does.
pub struct Builder<'m> {
    module: &'m mut Module,
    pub position: Position,
    stamp: Stamp,
    /// The origin's debug location.
    location: AttachmentsId,
    /// The same and its `!dx.precise`, which only calls inherit.
    call_marks: AttachmentsId,
    flags: Flags,
}

impl Deref for Builder<'_> {
    type Target = Module;

    #[inline]
    fn deref(&self) -> &Module {
        self.module
    }
}

impl DerefMut for Builder<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Module {
        self.module
    }
}

/// The cursor.
impl<'m> Builder<'m> {
    /// New instructions go to `position`, and take their source span and debug location from `origin`.
    pub fn new(module: &'m mut Module, position: Position, origin: Option<InstId>) -> Self {
        let stamp = Stamp { stage: module.stage, ..Stamp::default() };
        let mut builder = Self {
            module,
            position,
            stamp,
            location: AttachmentsId::EMPTY,
            call_marks: AttachmentsId::EMPTY,
            flags: Flags::empty(),
        };
        if let Some(origin) = origin {
            builder.set_origin(origin);
        }
        builder
    }

    /// Builds in front of `inst`, which is also the origin.
    pub fn before(module: &'m mut Module, inst: InstId) -> Self {
        Self::new(module, Position::Before(inst), Some(inst))
    }

    pub fn origin(&self) -> Option<InstId> {
        self.stamp.origin
    }

    pub fn set_origin(&mut self, origin: InstId) {
        (self.stamp.origin, self.stamp.span) = (Some(origin), self.module[origin].stamp.span);
        let attachments = self.module[origin].attachments;
        self.location = self.module.metadata.retain(attachments, |kind| kind == MdKind::DBG);
        self.call_marks = self.location;
        if attachments != self.location
            && let Some(precise) = self.module.metadata.find_kind("dx.precise")
        {
            self.call_marks = self.module.metadata.retain(attachments, |kind| kind == MdKind::DBG || kind == precise);
        }
    }

    /// The source text that the next instructions come from.
    pub fn span(&self) -> Span {
        self.stamp.span
    }

    pub fn set_span(&mut self, span: Span) {
        self.stamp.span = span;
    }

    pub fn named(&mut self, name: &str) -> &mut Self {
        self.module.pending_name.push_str(name);
        self
    }

    /// Names the next instruction as `value` is named, plus a suffix.
    pub fn named_after(&mut self, value: impl Into<Value>, suffix: &str) -> &mut Self {
        let mut name = std::mem::take(&mut self.module.pending_name);
        name.push_str(self.module.name(value));
        self.module.pending_name = name;
        self.named(suffix)
    }

    /// Adds a number to the next instruction's name.
    pub fn numbered(&mut self, number: u64) -> &mut Self {
        self.named(itoa::Buffer::new().format(number))
    }

    pub fn with_flags(&mut self, flags: Flags) -> &mut Self {
        self.flags = flags;
        self
    }

    /// Makes an instruction without folding.
    pub fn insert(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> InstId {
        let inst = self.module.create_inst(op, ty, std::mem::take(&mut self.flags), operands, self.stamp);
        self.module.place(inst, self.position);
        self.module.set_attachments(inst, if matches!(op, Op::Call(_)) { self.call_marks } else { self.location });
        if !self.module.pending_name.is_empty() {
            let mut name = std::mem::take(&mut self.module.pending_name);
            self.module.set_name(inst, &name);
            name.clear();
            self.module.pending_name = name;
        }
        inst
    }

    /// Folds the operation, or else makes an instruction.
    pub fn build(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        match self.module.fold(op, self.flags, ty, operands) {
            Some(folded) => self.reuse(folded),
            None => self.insert(op, ty, operands).into(),
        }
    }

    /// A copy of `inst` with other operands, and with its flags and attachments.
    pub fn copy(&mut self, inst: InstId, operands: &[Value]) -> InstId {
        let (op, ty, flags, attachments) = (self[inst].op, self[inst].ty, self[inst].flags, self[inst].attachments);
        let copy = self.with_flags(flags).insert(op, ty, operands);
        self.module.set_attachments(copy, attachments);
        copy
    }

    fn reuse(&mut self, value: Value) -> Value {
        self.module.pending_name.clear();
        self.flags = Flags::empty();
        value
    }
}

/// Arithmetic.
impl Builder<'_> {
    pub fn binary(&mut self, op: BinOp, left: Value, right: Value) -> Value {
        self.build(Op::Binary(op), self.type_of(left), &[left, right])
    }

    /// `left op right`, where `right` becomes an integer or splat of `left`'s type.
    pub fn binary_int(&mut self, op: BinOp, left: Value, right: i64) -> Value {
        let right = self.module.const_int(self.module.type_of(left), right);
        self.binary(op, left, right)
    }

    pub fn fneg(&mut self, value: Value) -> Value {
        self.build(Op::FNeg, self.type_of(value), &[value])
    }

    pub fn icmp(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Value {
        self.compare(Op::ICmp(predicate), left, right)
    }

    pub fn fcmp(&mut self, predicate: FloatPredicate, left: Value, right: Value) -> Value {
        self.compare(Op::FCmp(predicate), left, right)
    }

    fn compare(&mut self, op: Op, left: Value, right: Value) -> Value {
        let shape = self.type_of(left);
        let ty = self.module.types.with_scalar(shape, TypeId::I1);
        self.build(op, ty, &[left, right])
    }

    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.build(Op::Select, self.type_of(if_true), &[condition, if_true, if_false])
    }

    /// Gives `value` itself if it has type `to` already.
    pub fn cast(&mut self, op: CastOp, value: Value, to: TypeId) -> Value {
        if self.type_of(value) == to { self.reuse(value) } else { self.build(Op::Cast(op), to, &[value]) }
    }

    pub fn bitcast(&mut self, value: Value, to: TypeId) -> Value {
        self.cast(CastOp::BitCast, value, to)
    }

    /// Truncates or extends an integer.
    pub fn resize(&mut self, value: Value, to: TypeId, signed: bool) -> Value {
        let bits = |ty| self.types.scalar_bits(self.types.scalar(ty));
        let op = match (bits(to) < bits(self.type_of(value)), signed) {
            (true, _) => CastOp::Trunc,
            (false, true) => CastOp::SExt,
            (false, false) => CastOp::ZExt,
        };
        self.cast(op, value, to)
    }
}

/// Vectors and aggregates.
impl Builder<'_> {
    pub fn extract_element(&mut self, vector: Value, index: Value) -> Value {
        self.build(Op::ExtractElement, self.types.scalar(self.type_of(vector)), &[vector, index])
    }

    pub fn insert_element(&mut self, vector: Value, element: Value, index: Value) -> Value {
        self.build(Op::InsertElement, self.type_of(vector), &[vector, element, index])
    }

    /// Extracts with an `i64` index, as LLVM does for a literal lane.
    pub fn extract_lane(&mut self, vector: Value, lane: u32) -> Value {
        let index = self.module.const_int(TypeId::I64, lane.into());
        self.extract_element(vector, index)
    }

    /// Inserts with an `i64` index, as LLVM does for a literal lane.
    pub fn insert_lane(&mut self, vector: Value, element: Value, lane: u32) -> Value {
        let index = self.module.const_int(TypeId::I64, lane.into());
        self.insert_element(vector, element, index)
    }

    pub fn shuffle(&mut self, first: Value, second: Value, mask: &[u32]) -> Value {
        let element = self.types.scalar(self.type_of(first));
        let ty = self.module.types.vector(element, mask.len() as u32);
        let mask = self.module.intern_indices(mask);
        self.build(Op::ShuffleVector(mask), ty, &[first, second])
    }

    pub fn extract_value(&mut self, aggregate: Value, indices: &[u32]) -> Value {
        let ty = indices.iter().try_fold(self.type_of(aggregate), |ty, &index| self.types.element(ty, index.into()));
        let indices = self.module.intern_indices(indices);
        self.build(Op::ExtractValue(indices), ty.unwrap_or(TypeId::VOID), &[aggregate])
    }

    pub fn insert_value(&mut self, aggregate: Value, element: Value, indices: &[u32]) -> Value {
        let indices = self.module.intern_indices(indices);
        self.build(Op::InsertValue(indices), self.type_of(aggregate), &[aggregate, element])
    }
}

/// Memory. Without an alignment, the type's own is used.
impl Builder<'_> {
    pub fn alloca(&mut self, allocated: TypeId, align: Option<Align>) -> InstId {
        let align = align.unwrap_or_else(|| Align::of(self.types.preferred_align(allocated)));
        let one = self.module.const_i32(1);
        self.insert(Op::Alloca { allocated, align }, TypeId::PTR, &[one])
    }

    pub fn load(&mut self, ty: TypeId, pointer: Value, align: Option<Align>) -> InstId {
        let align = align.unwrap_or_else(|| Align::of(self.types.abi_align(ty)));
        self.insert(Op::Load { align, atomic: None }, ty, &[pointer])
    }

    pub fn store(&mut self, value: Value, pointer: Value, align: Option<Align>) -> InstId {
        let align = align.unwrap_or_else(|| Align::of(self.types.abi_align(self.type_of(value))));
        self.insert(Op::Store { align, atomic: None }, TypeId::VOID, &[value, pointer])
    }

    pub fn gep(&mut self, source: TypeId, pointer: Value, indices: &[Value]) -> Value {
        let operands: SmallVec<[Value; 8]> = [pointer].into_iter().chain(indices.iter().copied()).collect();
        let ty = self.module.gep_type(&operands);
        self.build(Op::Gep { source }, ty, &operands)
    }
}

/// Calls and control flow.
impl Builder<'_> {
    pub fn call(&mut self, function: FuncId, args: &[Value]) -> InstId {
        let info = CallInfo { convention: self[function].convention, ..CallInfo::plain(self.function_type(function)) };
        let op = Op::Call(self.module.intern_call(info));
        let operands: SmallVec<[Value; 12]> = args.iter().copied().chain([function.into()]).collect();
        self.insert(op, self.result_type(function), &operands)
    }

    /// Calls an intrinsic, declaring the overload if need be.
    pub fn call_intrinsic(&mut self, intrinsic: Intrinsic, result: TypeId, args: &[Value]) -> InstId {
        let params: SmallVec<[TypeId; 8]> = args.iter().map(|&arg| self.type_of(arg)).collect();
        let ty = self.module.types.function(result, &params);
        let function = self.module.declare_intrinsic(intrinsic, ty);
        self.call(function, args)
    }

    /// A phi without entries; see [`Module::add_incoming`].
    pub fn phi(&mut self, ty: TypeId) -> InstId {
        self.insert(Op::Phi, ty, &[])
    }

    pub fn jump(&mut self, target: BlockId) -> InstId {
        self.insert(Op::Br, TypeId::VOID, &[target.into()])
    }

    pub fn branch(&mut self, condition: Value, if_true: BlockId, if_false: BlockId) -> InstId {
        self.insert(Op::Br, TypeId::VOID, &[condition, if_true.into(), if_false.into()])
    }
}

impl Module {
    /// The type of a GEP with these operands: its pointer's, or a vector of that if an index is a vector.
    pub fn gep_type(&mut self, operands: &[Value]) -> TypeId {
        let pointer = operands.first().map_or(TypeId::PTR, |&pointer| self.types.scalar(self.type_of(pointer)));
        let lanes = operands.iter().find_map(|&operand| self.types.lanes(self.type_of(operand)));
        lanes.map_or(pointer, |lanes| self.types.vector(pointer, lanes))
    }
}
