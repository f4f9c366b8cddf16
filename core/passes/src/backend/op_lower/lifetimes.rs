//! Lifetime markers, for the DXIL versions that have none.

use dixel_dxil::Version;
use dixel_ir::{Op, Value};

use super::builder::{Lowered, OpBuilder};

/// A store tells a driver as well as a marker does that the old contents are dead. Validators before 1.6 refuse a
/// store of `undef`. A marker on anything but a whole uninitialized object is only dropped.
pub fn lower(builder: &mut OpBuilder) -> Lowered<()> {
    let pointer = builder.args[1];
    let ty = match (pointer, builder.op_of(pointer)) {
        (_, Some(Op::Alloca { allocated, .. })) => allocated,
        (Value::Global(global), _)
            if builder.initializer(global).is_none() && !builder[global].externally_initialized =>
        {
            builder[global].value_type
        }
        _ => return Ok(()),
    };
    let takes_undef = builder.info.validator >= Some(Version::new(1, 6));
    let contents = if takes_undef { builder.undef(ty) } else { builder.const_zero(ty) };
    builder.store(contents, pointer, None);
    Ok(())
}
