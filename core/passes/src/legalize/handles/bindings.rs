//! Numbers the resources that are chosen at run time, so that an `i32` can stand for a handle.

use dixel_dxil::RangeSize;
use dixel_ir::{BinOp, Builder, InstId, IntPredicate, Intrinsic, Module, Value};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

/// Arrays up to this size get a number for each element. Larger ones share out all the other numbers.
const SMALL_ARRAY: u64 = 1024;

/// A creation's callee and the arguments that say which binding it is for.
pub(super) type BindingKey = SmallVec<[Value; 8]>;

/// Which argument of a creation is the index. The next one says whether the index is non-uniform.
fn index_operand(module: &Module, call: InstId) -> usize {
    if module.called_intrinsic(call) == Some(Intrinsic::DxResourceHandleFromHeap) { 0 } else { 3 }
}

pub(super) fn index(module: &Module, call: InstId) -> Value {
    module.operand(call, index_operand(module, call))
}

pub(super) fn fixed_args(module: &Module, call: InstId) -> BindingKey {
    let (mut operands, index) = (module.operand_list(call), index_operand(module, call));
    operands.drain(index..index + 2);
    operands
}

/// Makes a handle for the binding of `call`. With no `index` it is the same handle.
///
/// An index that was chosen at run time can differ from thread to thread, even if each alternative is uniform.
pub(super) fn recreate(builder: &mut Builder, call: InstId, index: Option<Value>) -> Value {
    let mut operands = builder.operand_list(call);
    if let Some(index) = index {
        let place = index_operand(builder, call);
        (operands[place], operands[place + 1]) = (index, builder.const_bool(true));
    }
    let (op, ty) = (builder[call].op, builder[call].ty);
    builder.insert(op, ty, &operands).into()
}

/// The numbers of one binding's elements.
#[derive(Clone, Copy)]
pub(super) struct Numbers {
    pub first: u32,
    count: u32,
}

impl Numbers {
    pub fn encode(self, builder: &mut Builder, index: Value) -> Value {
        if self.first == 0 { index } else { builder.binary_int(BinOp::Add, index, self.first.into()) }
    }

    pub fn decode(self, builder: &mut Builder, number: Value) -> Value {
        if self.first == 0 { number } else { builder.binary_int(BinOp::Sub, number, self.first.into()) }
    }

    /// The first number if `number` is one of these, and else `otherwise`.
    pub fn round_down(self, builder: &mut Builder, number: Value, otherwise: Value) -> Value {
        if self.count == 1 {
            return otherwise;
        }
        let (index, count) = (self.decode(builder, number), builder.const_i32(self.count));
        let (is_ours, first) = (builder.icmp(IntPredicate::Ult, index, count), builder.const_i32(self.first));
        builder.select(is_ours, first, otherwise)
    }
}

pub(super) struct Numbering(IndexMap<BindingKey, Numbers, FxBuildHasher>);

impl Numbering {
    pub fn new(module: &Module, creations: impl Iterator<Item = InstId>) -> Self {
        let sizes: IndexMap<_, _, FxBuildHasher> =
            creations.map(|call| (fixed_args(module, call), size(module, call))).collect();
        let (small, large): (Vec<u64>, Vec<u64>) = sizes.values().partition(|&&size| size <= SMALL_ARRAY);
        let share = u64::from(u32::MAX).saturating_sub(small.iter().sum()) / large.len().max(1) as u64;
        let mut next = 0u32;
        let numbered = sizes.into_iter().map(|(key, size)| {
            let numbers = Numbers { first: next, count: size.min(share.max(SMALL_ARRAY)) as u32 };
            next = next.wrapping_add(numbers.count);
            (key, numbers)
        });
        Self(numbered.collect())
    }

    pub fn of(&self, module: &Module, call: InstId) -> Option<Numbers> {
        self.0.get(&fixed_args(module, call)).copied()
    }
}

fn size(module: &Module, call: InstId) -> u64 {
    let declared = (index_operand(module, call) > 0).then(|| module.as_u32(module.operand(call, 2))).flatten();
    declared.map_or(RangeSize::Unbounded, RangeSize::decode).encode().into()
}
