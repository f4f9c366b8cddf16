//! Raw buffer accesses of data that no one operation can move, as HLSL's `Load` with a status makes for a struct.
//!
//! They become accesses through a pointer, which `dxil-resource-access` takes apart.

use dixel_ir::Intrinsic::*;
use dixel_ir::{FuncId, Module, TypeId, Value};
use smallvec::smallvec;

use super::Overload;
use crate::shared::emit::{Fields, Rule, Site};

pub fn rule(module: &Module, function: FuncId, overload: Overload) -> Option<Rule> {
    let (data, rule) = match overload.intrinsic {
        DxResourceLoadRawbuffer => (module.types.element(module.result_type(function), 0)?, Rule::Fields(load)),
        DxResourceStoreRawbuffer => (module.type_of(module.args(function).next_back()?), Rule::Effect(store)),
        _ => return None,
    };
    let has_overload = matches!(module.types.scalar_bits(module.types.scalar(data)), Some(16 | 32 | 64));
    (!has_overload || module.types.lanes(data).is_some_and(|lanes| lanes > 4)).then_some(rule)
}

fn pointer<'m>(site: &'m Site<'m>) -> Value {
    let [handle, index, offset] = site.args();
    let element = site.intrinsic(DxResourceGetpointer, TypeId::PTR, &[handle, index]).value;
    let mut builder = site.builder();
    if builder.is_undefined(offset.value) { element } else { builder.gep(TypeId::I8, element, &[offset.value]) }
}

/// The status is that of the data's first word.
fn load<'m>(site: &'m Site<'m>) -> Fields<'m> {
    let (ty, pointer) = (site.field_type(0), pointer(site));
    let data = site.builder().load(ty, pointer, None);
    let word_and_status = site.builder().types.literal_struct(&[TypeId::I32, TypeId::I1], false);
    smallvec![site.val(data), site.intrinsic(DxResourceLoadRawbuffer, word_and_status, &site.args::<3>()).field(1)]
}

fn store<'m>(site: &'m Site<'m>) {
    let (data, pointer) = (site.arg(3).value, pointer(site));
    site.builder().store(data, pointer, None);
}
