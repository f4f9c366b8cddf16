//! Sampling, gathering and sampler feedback.

use dixel_dxil::ops::{DxilOp, OpType};
use dixel_ir::Intrinsic::{self, *};
use dixel_ir::TypeId;
use dixel_ir::formula::Val;

use super::Site;
use super::site::Vals;
use crate::builtins::offset_count;

/// The field of an operation's result that follows its four values.
const STATUS_FIELD: u32 = 4;

/// LLVM's intrinsic for an operation, without a clamp or with one.
fn spelling(op: DxilOp, clamps: bool) -> Option<Intrinsic> {
    let (plain, clamped) = match op {
        DxilOp::Sample => (DxResourceSample, Some(DxResourceSampleClamp)),
        DxilOp::SampleBias => (DxResourceSamplebias, Some(DxResourceSamplebiasClamp)),
        DxilOp::SampleGrad => (DxResourceSamplegrad, Some(DxResourceSamplegradClamp)),
        DxilOp::SampleCmp => (DxResourceSamplecmp, Some(DxResourceSamplecmpClamp)),
        DxilOp::SampleLevel => (DxResourceSamplelevel, None),
        DxilOp::SampleCmpLevelZero => (DxResourceSamplecmplevelzero, None),
        DxilOp::TextureGather => (DxResourceGather, None),
        DxilOp::TextureGatherCmp => (DxResourceGatherCmp, None),
        _ => return None,
    };
    if clamps { clamped } else { Some(plain) }
}

/// Why the texture's elements rule the operation out.
fn misfit(site: &Site, op: DxilOp) -> Option<&'static str> {
    let (scalar, shape) = site.element?;
    match op {
        DxilOp::TextureGatherRaw if scalar.is_integer() && !scalar.is_signed() && shape.lanes() == 1 => None,
        DxilOp::TextureGatherRaw => Some("needs a texture of single unsigned integers"),
        _ if scalar.bits() == 64 => Some("cannot read a texture of 64-bit numbers"),
        DxilOp::TextureGather | DxilOp::TextureGatherCmp => None,
        _ if scalar.is_float() => None,
        _ if op.compares() || !scalar.is_integer() => Some("needs a texture of floats"),
        _ => (!site.has_model(7)).then_some("needs a texture of floats before shader model 6.7"),
    }
}

pub fn sample<'m>(site: &'m Site<'m>, op: DxilOp) -> Val<'m> {
    if let Some(misfit) = misfit(site, op) {
        return site.fail(format!("{} {misfit}", site.name));
    }
    read(site, op, "offset", site.has_output("status"))
}

/// Each texel comes from a gather of its own. The status is the first one's.
pub fn gather_apart<'m>(site: &'m Site<'m>, op: DxilOp) -> Val<'m> {
    let corner = |(lane, offset)| read(site, op, offset, lane == 0 && site.has_output("status")).lane(lane);
    site.gather((0..).zip(["offset1", "offset2", "offset3", "offset4"]).map(corner))
}

pub fn record<'m>(site: &'m Site<'m>, op: DxilOp) -> Val<'m> {
    site.op(op, TypeId::VOID, &operands(site, op, "offset"))
}

/// `offset` names the parameter that holds the texel offset.
fn read<'m>(site: &'m Site<'m>, op: DxilOp, offset: &str, writes_status: bool) -> Val<'m> {
    let holds_bools = site.result_scalar() == TypeId::I1;
    let scalar = if holds_bools { TypeId::I32 } else { site.result_scalar() };
    let texel = match spelling(op, site.named("clamp").is_some()).filter(|_| !writes_status) {
        Some(intrinsic) => {
            let middle =
                ["compareValue", "bias", "lod", "ddx", "ddy"].into_iter().filter_map(|name| argument(site, name));
            let mut args: Vals = site.args::<3>().into_iter().chain(middle).collect();
            args.extend(matches!(op, DxilOp::TextureGather | DxilOp::TextureGatherCmp).then(|| channel(site)));
            args.push(offsets(site, offset));
            args.extend(site.named("clamp"));
            site.intrinsic(intrinsic, site.nothing().shaped(scalar), &args)
        }
        None => {
            let result = site.op(op, scalar, &operands(site, op, offset));
            if writes_status {
                write_status(site, result);
            }
            site.fields(result)
        }
    };
    if holds_bools { texel.differs(0) } else { texel }
}

/// The raw status may go nowhere but into its check, so HLSL's status is the outcome of that.
pub fn write_status<'m>(site: &'m Site<'m>, result: Val<'m>) {
    site.write([site.op(DxilOp::CheckAccessFullyMapped, TypeId::I32, &[result.field(STATUS_FIELD)]).unsigned(32)]);
}

/// A constant bias is brought into the range that DXIL allows.
fn argument<'m>(site: &'m Site<'m>, name: &str) -> Option<Val<'m>> {
    let value = site.named(name)?;
    let bias = site.builder().as_f64(value.value).filter(|_| name == "bias");
    Some(bias.map_or(value, |bias| value.constant(bias.clamp(-16.0, 15.99))))
}

fn channel<'m>(site: &'m Site<'m>) -> Val<'m> {
    site.i32((1..).zip(["Green", "Blue", "Alpha"]).find(|(_, name)| site.name.ends_with(name)).map_or(0, |(at, _)| at))
}

/// The texel offset, which is zero if the call gives none.
pub fn offsets<'m>(site: &'m Site<'m>, parameter: &str) -> Val<'m> {
    site.named(parameter).unwrap_or_else(|| site.gather((0..axis_count(site).max(1)).map(|_| site.i32(0))))
}

fn axis_count(site: &Site) -> u32 {
    site.object.map_or(0, |object| offset_count(object.kind).into())
}

/// The operation's arguments, found by their names in its row. What the call lacks is undefined.
fn operands<'m>(site: &'m Site<'m>, op: DxilOp, offset: &str) -> Vals<'m> {
    let operand = |(place, (name, &ty)): (usize, (&str, &OpType))| {
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let lane = name[stem.len()..].parse().unwrap_or(0);
        let whole = match stem {
            _ if ty == OpType::Handle => Some(site.arg(place)),
            "c" => site.named("coord"),
            "offset" => (axis_count(site) > 0).then(|| offsets(site, offset)),
            "channel" => Some(channel(site)),
            _ => argument(site, stem),
        };
        match whole.filter(|whole| lane < whole.lane_count().unwrap_or(1)) {
            Some(whole) => whole.lane(lane),
            None => site.val(site.builder().undef(if ty == OpType::F32 { TypeId::FLOAT } else { TypeId::I32 })),
        }
    };
    op.param_names().zip(op.param_types()).enumerate().map(operand).collect()
}
