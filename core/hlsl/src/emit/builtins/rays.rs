//! Ray tracing, and the other calls that hand a struct to another shader.

use dixel_dxil::ops::{DxilOp, derived};
use dixel_ir::formula::Val;

use super::site::Vals;
use super::{Invocation, Site};
use crate::emit::Emitter;
use crate::emit::place::Place;
use crate::types::TypeId;

/// A property of a ray or a hit, which the operation gives one component at a time.
pub fn read<'m>(site: &'m Site<'m>, op: DxilOp) -> Val<'m> {
    let is_transposed = site.name.ends_with("4x3");
    site.gather((0..site.result_lanes()).map(|lane| {
        let mut args: Vals = site.all_args().collect();
        match op.param_types().len() - args.len() {
            0 => {}
            1 => args.push(site.i8(lane.into())),
            _ => {
                let (row, column) = if is_transposed { (lane % 3, lane / 3) } else { (lane / 4, lane % 4) };
                args.extend([site.i32(row), site.i8(column.into())]);
            }
        }
        site.op(op, site.result_scalar(), &args)
    }))
}

/// The last argument is a struct, which goes by pointer. The others go lane by lane.
pub fn with_struct(emitter: &mut Emitter, call: &Invocation, op: DxilOp) -> Place {
    let Some((record, others)) = call.arguments.split_last() else { return Place::nothing() };
    if emitter.contents(record.ty).has_resource() {
        emitter.error(format!("the struct that {} takes cannot hold a resource", op.name()));
    }
    let mut args = Vec::new();
    for argument in others {
        for leaf in emitter.leaves(argument) {
            let value = emitter.load(&leaf);
            args.extend(emitter.lanes(value));
        }
    }
    // A payload is in place already. Attributes may be anywhere, and are not written.
    let record = if op == DxilOp::ReportHit { emitter.snapshot(record) } else { record.clone() };
    args.push(emitter.address(&record));
    let overload = emitter.memory_type(record.ty);
    let result = derived::call(&mut emitter.ir, op, overload, &args);
    if call.result == TypeId::VOID { Place::nothing() } else { Place::of_value(call.result, result) }
}
