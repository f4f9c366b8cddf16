//! The operands of DXIL's operations that, if they are constant, the validator holds to a range.

use dixel_dxil::Entry;
use dixel_dxil::ops::DxilOp;
use dixel_dxil::resource::Handles;
use dixel_dxil::signature::Access;
use dixel_ir::{InstId, Module};
use smallvec::SmallVec;

pub(crate) const OFFSET_RULE: &str = "a texel offset must be from -8 to 7, and before shader model 6.7 a constant";

#[derive(Clone, Copy)]
pub(crate) struct Range {
    pub operand: usize,
    least: i64,
    most: i64,
    allows_undefined: bool,
    /// What to say of a constant outside it.
    pub rule: &'static str,
}

impl Range {
    /// The nearest number in the range, if the operand is a constant outside it.
    pub fn nearest(self, module: &Module, call: InstId) -> Option<i64> {
        let operand = module.operand(call, self.operand);
        if !self.allows_undefined && module.is_undefined(operand) {
            return Some(self.least);
        }
        let given = if self.least < 0 { module.as_i64(operand)? } else { module.as_u32(operand)?.into() };
        Some(given.min(self.most).max(self.least)).filter(|&nearest| nearest != given)
    }
}

/// The ranges for a call in a function of `entry`.
pub(crate) fn ranges(module: &Module, handles: &Handles, entry: Option<&Entry>, call: InstId) -> SmallVec<[Range; 3]> {
    let op = DxilOp::called_by(module, call).filter(|op| module.operand_count(call) == op.param_types().len() + 2);
    let Some(op) = op else { return SmallVec::new() };
    let range = |operand, least: u32, most: u32, rule| Range {
        operand,
        least: least.into(),
        most: most.into(),
        allows_undefined: true,
        rule,
    };
    let index = match op {
        DxilOp::CreateHandle | DxilOp::CreateHandleFromBinding => handles.resource(call.into()).map(|resource| {
            let (first, last) = (resource.binding.lower_bound, resource.binding.upper_bound());
            let registers =
                range(op.param_types().len() - 1, first, last, "this index is outside its array of resources");
            Range { allows_undefined: false, ..registers }
        }),
        DxilOp::CBufferLoadLegacy => handles.ty(module.operand(call, 1)).map(|buffer| {
            range(2, 0, buffer.cbuffer_size.saturating_sub(1) / 16, "this row is past the end of its constant buffer")
        }),
        _ => entry.and_then(|entry| Access::of(module, call)?.target(&entry.signatures)).map(|(element, _)| {
            range(2, 0, element.rows().saturating_sub(1), "this index is outside its input or output")
        }),
    };
    let offsets = op.fixed_offsets().map(|place| Range {
        operand: place + 1,
        least: -8,
        most: 7,
        allows_undefined: true,
        rule: OFFSET_RULE,
    });
    index.into_iter().chain(offsets).collect()
}
