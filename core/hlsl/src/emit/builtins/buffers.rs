//! Structured and byte-address buffers.

use dixel_ir::formula::Val;
use dixel_ir::{self as ir, Intrinsic, Value};

use super::status::read_with_status;
use super::{Invocation, Site, texels};
use crate::emit::Emitter;
use crate::emit::place::{Place, Root};
use crate::layout::Packing;
use crate::types::{MatrixOrder, Shape, TypeId};

/// The `ty` at an index, or at a byte address, in the call's buffer.
pub(super) fn place_at(emitter: &mut Emitter, call: &Invocation, index: Value, ty: TypeId) -> Place {
    let handle = emitter.load(&call.arguments[0]);
    call.object.map_or_else(Place::nothing, |object| Place::new(ty, Root::Raw { handle, kind: object.kind, index }))
}

pub fn load(emitter: &mut Emitter, call: &Invocation) -> Place {
    let index = emitter.load(&call.arguments[1]);
    let is_by_address = call.object.is_some_and(|object| !object.kind.is_structured());
    // DXC reads a lone matrix at an address row by row, whatever its order, and applications lay theirs out for that.
    if let (true, Some((scalar, Shape::Matrix(rows, columns, _)))) =
        (is_by_address, emitter.types.as_numeric(call.result))
    {
        let by_rows = emitter.types.numeric(scalar, Shape::Matrix(rows, columns, MatrixOrder::RowMajor));
        let place = place_at(emitter, call, index, by_rows);
        let place = read_with_status(emitter, call, place);
        return Place::of_value(call.result, emitter.load(&place));
    }
    let place = place_at(emitter, call, index, call.result);
    read_with_status(emitter, call, place)
}

pub fn store(emitter: &mut Emitter, call: &Invocation) -> Place {
    let address = emitter.load(&call.arguments[1]);
    write(emitter, call, address, &call.arguments[2])
}

fn write(emitter: &mut Emitter, call: &Invocation, index: Value, value: &Place) -> Place {
    let place = place_at(emitter, call, index, value.ty);
    emitter.copy(&place, value);
    Place::nothing()
}

pub fn count<'m>(site: &'m Site<'m>, step: i64) -> Val<'m> {
    site.intrinsic(Intrinsic::DxResourceUpdatecounter, ir::TypeId::I32, &[site.arg(0), site.i8(step)])
}

pub fn append(emitter: &mut Emitter, call: &Invocation) -> Place {
    let on_buffer = Invocation { arguments: &call.arguments[..1], ..*call };
    let index = emitter.evaluate_formula(&on_buffer, ir::TypeId::I32, |site| count(site, 1));
    write(emitter, call, index, &call.arguments[1])
}

pub fn consume(emitter: &mut Emitter, call: &Invocation) -> Place {
    let index = emitter.evaluate_formula(call, ir::TypeId::I32, |site| count(site, -1));
    place_at(emitter, call, index, call.result)
}

pub fn dimensions(emitter: &mut Emitter, call: &Invocation) -> Place {
    let without_stride = Invocation { arguments: &call.arguments[..2], ..*call };
    emitter.evaluate_formula(&without_stride, ir::TypeId::VOID, texels::dimensions);
    let element = call.object.map_or(TypeId::UINT, |object| object.element);
    let stride = emitter.layouts.stride(&emitter.types, element, Packing::Tight);
    let stride = emitter.ir.const_i32(stride as u32);
    emitter.store(&call.arguments[2], stride);
    Place::nothing()
}
