//! The texel offsets that have yet to become constants.

use dixel_dxil::ops::{DxilOp, derived};
use dixel_ir::{InstId, Intrinsic, Module};

pub(crate) fn has_variable_offset(module: &Module, inst: InstId) -> bool {
    variable_offsets(module, inst).next().is_some()
}

/// The operands that are texel offsets and not constant. Those of a gather may vary, and do not count.
pub(crate) fn variable_offsets(module: &Module, inst: InstId) -> impl Iterator<Item = usize> {
    use Intrinsic::*;
    let places = match module.called_intrinsic(inst) {
        Some(DxResourceLoadLevel | DxResourceLoadMs | DxResourceSample | DxResourceSampleClamp) => 3..4,
        Some(DxResourceSamplebias | DxResourceSamplebiasClamp | DxResourceSamplelevel) => 4..5,
        Some(DxResourceSamplecmp | DxResourceSamplecmpClamp | DxResourceSamplecmplevelzero) => 4..5,
        Some(DxResourceSamplegrad | DxResourceSamplegradClamp) => 5..6,
        Some(_) => 0..0,
        None => match DxilOp::called_by(module, inst) {
            Some(op) => op.fixed_offsets().start + 1..op.fixed_offsets().end + 1,
            None => derived::called_by(module, inst).map_or(0..0, DxilOp::fixed_offsets),
        },
    };
    places.filter(move |&place| module.operands(inst).nth(place).is_some_and(|offset| !offset.is_constant()))
}
