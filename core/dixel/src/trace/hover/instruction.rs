//! Help on `dx.op` calls and on address arithmetic.

use dixel_dxil::ops::DxilOp;
use dixel_ir::analysis::address::Address;
use dixel_ir::print::{type_text, value_text};
use dixel_ir::{FuncId, InstId, Module, Op, TypeId, Value};

use super::{Help, MOST_ROWS};

pub(super) fn explain(module: &Module, inst: InstId) -> Option<Help> {
    if let Op::Gep { .. } = module[inst].op {
        return gep(module, inst.into());
    }
    let constant_gep =
        || module.operands(inst).filter(|operand| operand.is_constant()).find_map(|operand| gep(module, operand));
    dxil_call(module, inst).or_else(constant_gep)
}

fn class_of(module: &Module, function: FuncId) -> Option<&str> {
    module.name(function).strip_prefix("dx.op.")?.split('.').next()
}

fn dxil_call(module: &Module, inst: InstId) -> Option<Help> {
    class_of(module, module.callee(inst)?)?;
    let args = module.call_args(inst);
    let op = DxilOp::from_opcode(module.as_u32(*args.first()?)?)?;
    let mut help = Help::new(format!("{} (opcode {})", op.name(), op.opcode()));
    for (name, &arg) in op.param_names().zip(&args[1..]) {
        help.row(name, value_text(module, arg));
    }
    help.note = Some(op.description().into());
    Some(help)
}

/// The operations that a `dx.op` function serves in this module.
pub(super) fn explain_declaration(module: &Module, function: FuncId) -> Option<Help> {
    let mut help = Help::new(format!("DXIL operations of the class {}", class_of(module, function)?));
    let mut opcodes: Vec<u32> = module
        .calls_of(function)
        .into_iter()
        .filter_map(|call| module.as_u32(*module.call_args(call).first()?))
        .collect();
    opcodes.sort_unstable();
    opcodes.dedup();
    for op in opcodes.into_iter().filter_map(DxilOp::from_opcode) {
        help.row(format!("opcode {}", op.opcode()), op.name());
    }
    help.note = Some("Operations with one signature share a function. The first argument picks the operation.".into());
    Some(help)
}

fn gep(module: &Module, gep: Value) -> Option<Help> {
    let Op::Gep { source } = module.op_of(gep)? else { return None };
    let operands = module.operands_of(gep);
    let (&base, indices) = operands.split_first()?;
    let address = Address::new(base).step(module, source, indices)?;
    let mut help = Help::new(format!("Address: {}", sum(module, &address)));
    let mut outer: Option<TypeId> = None;
    for &index in indices.iter().take(MOST_ROWS) {
        let field = module.as_u32(index).unwrap_or(0) as usize;
        let inner = outer.map_or(Some(source), |outer| module.types.element(outer, field as u64))?;
        let (text, element) = (value_text(module, index), type_text(module, inner));
        match outer.and_then(|outer| module.types.field_offsets(outer).get(field)) {
            Some(offset) => help.row(format!("field {text}"), format!("+ {offset} bytes, to a {element}")),
            None => help.row(
                format!("index {text}"),
                format!("× {} bytes, the size of {element}", module.types.alloc_size(inner)),
            ),
        }
        outer = Some(inner);
    }
    let from_root = Address::of(module, gep);
    help.note = (from_root.root != base).then(|| format!("From the start of its object: {}", sum(module, &from_root)));
    Some(help)
}

fn sum(module: &Module, address: &Address) -> String {
    let mut text = value_text(module, address.root);
    for term in &address.terms {
        text += &format!(" + {} × {}", value_text(module, term.index), term.stride);
    }
    if address.offset != 0 || address.terms.is_empty() {
        text += &format!(" {} {}", if address.offset < 0 { '−' } else { '+' }, address.offset.unsigned_abs());
    }
    text + " bytes"
}
