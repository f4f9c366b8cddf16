//! Which operands of a resource access are given and which are `undef`. Only an edited call can get this wrong.

use dixel_dxil::ResourceKind;
use dixel_dxil::ops::DxilOp::{self, *};
use dixel_ir::{InstId, Module, Value};

use super::{Checked, require};

/// The arguments whose names in the table of operations start with `prefix`.
pub fn arguments(module: &Module, call: InstId, op: DxilOp, prefix: &str) -> impl Iterator<Item = Value> {
    let named = op.param_names().zip(module.operands(call).skip(1));
    named.filter(move |(name, _)| name.starts_with(prefix)).map(|(_, value)| value)
}

/// A bit for each of those arguments that is not `undef`.
fn given(module: &Module, call: InstId, op: DxilOp, prefix: &str) -> u32 {
    let places = (0..).zip(arguments(module, call, op, prefix));
    places.map(|(place, value)| u32::from(!module.is_undefined(value)) << place).sum()
}

pub fn check_address(module: &Module, call: InstId, op: DxilOp, kind: ResourceKind) -> Checked {
    if matches!(op, BufferLoad | BufferStore | RawBufferLoad | RawBufferStore) {
        require(
            arguments(module, call, op, "alignment").all(|bytes| module.as_u32(bytes).is_some()),
            "an access's alignment must be a constant",
        )?;
        return require(
            module.is_undefined(module.operand(call, 3)) != (kind == ResourceKind::StructuredBuffer),
            "a structured buffer needs an offset after its index, and for any other buffer that must be undef",
        );
    }
    let is_sample = op.param_names().nth(1) == Some("sampler") && op != CalculateLOD;
    if !is_sample && !matches!(op, TextureLoad | TextureStore) {
        return Ok(());
    }
    require(
        given(module, call, op, "coord") >> kind.coordinate_count() == 0,
        "a coordinate that the texture lacks must be undef",
    )?;
    let (offsets, all) = (given(module, call, op, "offset"), (1 << kind.offset_count()) - 1);
    require(
        offsets & !(all | 1) == 0 && (offsets & 1 == 0 || offsets & all == all),
        "a texel offset needs a value for each axis of the texture, and undef for the others",
    )
}

pub fn check_store(module: &Module, call: InstId, op: DxilOp, kind: ResourceKind) -> Checked {
    let mask = arguments(module, call, op, "mask").find_map(|mask| module.as_u32(mask)).unwrap_or(0);
    require(
        mask == 15 || kind.is_raw_or_structured() && matches!(mask, 1 | 3 | 7),
        "a store's mask must be 15, or for a raw or structured buffer 1, 3 or 7",
    )?;
    let values = given(module, call, op, "value");
    require(mask & !values == 0, "this stores a value that is not initialized")?;
    require(values == mask, "a value that the store's mask leaves out must be undef")
}
