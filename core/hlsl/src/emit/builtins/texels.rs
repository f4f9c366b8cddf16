//! Loading from textures and typed buffers, and measuring resources.

use dixel_dxil::ops::DxilOp;
use dixel_ir::Intrinsic::*;
use dixel_ir::TypeId;
use dixel_ir::formula::Val;

use super::site::{Vals, pick};
use super::status::read_with_status;
use super::{Invocation, Site, sampling};
use crate::emit::Emitter;
use crate::emit::place::{Place, Root};
use crate::emit::resources::texture_kind;

pub fn load(emitter: &mut Emitter, call: &Invocation) -> Place {
    let Some(kind) = call.object.map(|object| object.kind) else { return Place::nothing() };
    if texture_kind(kind).is_some() {
        let ty = emitter.texel_type(call.result);
        return Place::new(call.result, Root::Fetched(emitter.evaluate_formula(call, ty, fetch)));
    }
    let (handle, coordinate) = (emitter.load(&call.arguments[0]), emitter.load(&call.arguments[1]));
    let root = Root::Texel { handle, kind, coordinate, level: emitter.ir.const_i32(0) };
    read_with_status(emitter, call, Place::new(call.result, root))
}

fn fetch<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [texture, location] = site.args();
    let is_writable = site.object.is_some_and(|object| object.kind.is_uav());
    let last = location.lane_count().unwrap_or(1) - 1;
    let (coordinates, level) = match site.named("sample") {
        None if !is_writable => (pick(location, 0..last), Some(location.lane(last))),
        sample => (location, sample),
    };
    let offsets = sampling::offsets(site, "offset");
    let plain = || {
        let intrinsic = if site.named("sample").is_some() { DxResourceLoadMs } else { DxResourceLoadLevel };
        site.intrinsic(intrinsic, site.result, &[texture, coordinates, level.unwrap_or(site.i32(0)), offsets])
    };
    if !site.has_output("status") {
        return plain();
    }
    let absent = site.val(site.builder().undef(TypeId::I32));
    let mut args = Vals::from_slice(&[texture, level.unwrap_or(absent)]);
    args.extend(coordinates.lanes());
    args.resize(5, absent);
    args.extend(offsets.lanes().filter(|_| !is_writable));
    args.resize(8, absent);
    // The operation moves words. The backend knows how to join those of 64-bit numbers.
    let is_wide = site.nothing().width() == 64;
    let result = site.op(DxilOp::TextureLoad, if is_wide { TypeId::I32 } else { site.result_scalar() }, &args);
    sampling::write_status(site, result);
    if is_wide { plain() } else { site.fields(result) }
}

/// The operation gives up to three sizes, and then the count of levels or samples.
pub fn dimensions<'m>(site: &'m Site<'m>) -> Val<'m> {
    let (resource, level) = (site.arg(0), site.named("level"));
    let spelled = |intrinsic, lanes| {
        let ty = site.gather((0..lanes).map(|_| site.i32(0))).ty();
        site.write(site.intrinsic(intrinsic, ty, &site.all_args().collect::<Vals>()).lanes())
    };
    match *site.outputs {
        [_] => return spelled(DxResourceGetdimensionsX, 1),
        [_, "height"] => return spelled(DxResourceGetdimensionsXy, 2),
        [_, "height", "levels"] => return spelled(DxResourceGetdimensionsLevelsXy, 3),
        _ => {}
    }
    let level = match level {
        None if site.has_output("samples") => site.val(site.builder().undef(TypeId::I32)),
        _ => level.unwrap_or(site.i32(0)),
    };
    let sizes = site.op(DxilOp::GetDimensions, TypeId::VOID, &[resource, level]);
    let field = |(place, &name)| sizes.field(if matches!(name, "levels" | "samples") { 3 } else { place });
    site.write((0..).zip(&site.outputs).map(field))
}
