//! The `status` argument of a load from a buffer or a texture.

use dixel_ir::{self as ir, Intrinsic};

use super::Invocation;
use crate::emit::Emitter;
use crate::emit::place::Place;

/// If the call asks for a status, reads the place now. The status is that of the first load.
pub(super) fn read_with_status(emitter: &mut Emitter, call: &Invocation, place: Place) -> Place {
    let Some(status) = call.named("status") else { return place };
    let made_before = emitter.ir.inst_capacity();
    let data = emitter.snapshot(&place);
    let is_load = |&inst: &ir::InstId| {
        use Intrinsic::{DxResourceLoadRawbuffer, DxResourceLoadTypedbuffer};
        matches!(emitter.ir.called_intrinsic(inst), Some(DxResourceLoadRawbuffer | DxResourceLoadTypedbuffer))
    };
    let made = emitter.ir.inst_ids().rev().take(emitter.ir.inst_capacity() - made_before);
    let is_mapped = match made.filter(is_load).last() {
        Some(load) => emitter.ir.extract_value(load.into(), &[1]),
        None => emitter.ir.const_bool(true),
    };
    let word = emitter.ir.resize(is_mapped, ir::TypeId::I32, false);
    emitter.store(status, word);
    data
}
