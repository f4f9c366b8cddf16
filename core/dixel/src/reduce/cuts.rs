//! The ways to make a module smaller. Each takes something away, so a reduction always ends.

use dixel_ir::{
    AttachmentsId, AttrList, AttrListId, CallInfo, Flags, FuncId, InstId, MdId, Module, Op, Symbol, TypeId, Value,
};
use rustc_hash::FxHashSet;

use super::control_flow;

/// A value, and which of its parts is meant if it has several.
pub(super) type Place = (Value, usize);

pub(super) struct Cut {
    pub activity: &'static str,
    pub places: fn(&Module) -> Vec<Place>,
    /// The places of one candidate are cut from the last to the first, so those that remain keep their meaning.
    pub apply: fn(&mut Module, Place),
    pub changes_edges: bool,
}

const fn cut(activity: &'static str, places: fn(&Module) -> Vec<Place>, apply: fn(&mut Module, Place)) -> Cut {
    Cut { activity, places, apply, changes_edges: false }
}

const fn edge_cut(activity: &'static str, places: fn(&Module) -> Vec<Place>, apply: fn(&mut Module, Place)) -> Cut {
    Cut { changes_edges: true, ..cut(activity, places, apply) }
}

/// Those that can remove most come first.
pub(super) const CUTS: [Cut; 16] = [
    cut("removing functions and globals", symbols, remove_symbol),
    cut("removing bodies and initializers", symbols, remove_contents),
    cut("removing metadata", named_metadata, remove_named_metadata),
    edge_cut("returning early", control_flow::branches, control_flow::return_early),
    edge_cut("taking one side of branches", control_flow::ways_out, control_flow::take_side),
    edge_cut("taking the other side of branches", control_flow::other_ways, control_flow::take_side),
    cut("removing instructions", instructions, |module, (value, _)| replace_by_number(module, value, 0)),
    cut("bypassing instructions", |module| operands(module, 0), bypass),
    cut("bypassing instructions", |module| operands(module, 1), bypass),
    cut("replacing instructions by ones", instructions, |module, (value, _)| replace_by_number(module, value, 1)),
    edge_cut("removing cases", control_flow::cases, control_flow::remove_case),
    cut("joining blocks", control_flow::jumps_backwards, control_flow::join_successor),
    cut("removing metadata", annotated, remove_attachments),
    cut("removing flags and attributes", annotated, remove_decorations),
    cut("removing flags and attributes", function_attributes, remove_function_attribute),
    cut(
        "removing the file name",
        |module| symbols(module).into_iter().take(1).collect(),
        |module, _| module.source_filename.clear(),
    ),
];

pub(super) fn whole(value: impl Into<Value>) -> Place {
    (value.into(), 0)
}

fn symbols(module: &Module) -> Vec<Place> {
    module.globals().map(whole).chain(module.functions().map(whole)).collect()
}

fn instructions(module: &Module) -> Vec<Place> {
    module.all_insts().filter(|&inst| !module[inst].op.is_terminator()).map(whole).collect()
}

fn annotated(module: &Module) -> Vec<Place> {
    symbols(module).into_iter().chain(module.all_insts().map(whole)).collect()
}

/// Of each instruction, the `nth` operand that could stand in for it. The last comes first, so that no use moves twice.
fn operands(module: &Module, nth: usize) -> Vec<Place> {
    let stand_in = |inst: InstId| {
        let is_alike =
            |&(_, operand): &(usize, Value)| operand != inst.into() && module.type_of(operand) == module[inst].ty;
        module.operands(inst).enumerate().filter(is_alike).nth(nth).map(|(index, _)| (inst.into(), index))
    };
    let mut places: Vec<Place> = module.all_insts().filter_map(stand_in).collect();
    places.reverse();
    places
}

fn named_metadata(module: &Module) -> Vec<Place> {
    let lists = module.metadata.all_named().enumerate();
    lists.map(|(index, _)| (MdId::NULL.into(), index)).collect()
}

fn function_attributes(module: &Module) -> Vec<Place> {
    let count = |function: FuncId| module.attributes[module.attributes[module[function].attributes].function].len();
    let own = module.functions().filter(|&function| module.intrinsic(function).is_none());
    own.flat_map(|function| (0..count(function)).map(move |index| (function.into(), index))).collect()
}

fn remove_symbol(module: &mut Module, (value, _): Place) {
    match value {
        Value::Global(global) if module.uses_through_constants(global).is_empty() => module.erase_global(global),
        Value::Func(function) => {
            for call in module.calls_of(function) {
                replace_by_number(module, call.into(), 0);
            }
            if module.uses_through_constants(function).is_empty() {
                module.erase_function(function);
            }
        }
        _ => {}
    }
}

fn remove_contents(module: &mut Module, (value, _): Place) {
    match value {
        Value::Global(global) if module.initializer(global).is_some_and(|own| !module.is_undefined(own)) => {
            if let Some(zero) = stand_in(module, module[global].value_type, 0) {
                module.set_initializer(global, Some(zero));
            }
        }
        Value::Func(function) if !module.is_declaration(function) => {
            module.erase_body(function);
            module[function].symbol = Symbol::default();
        }
        _ => {}
    }
}

fn remove_named_metadata(module: &mut Module, (_, index): Place) {
    let name = module.metadata.all_named().nth(index).map(|(name, _)| name.to_owned());
    module.remove_named_metadata(&name.unwrap_or_default());
}

/// The constant nearest to `number` that a type has. None may stand for a pointer or a handle, which would be wild.
pub(super) fn stand_in(module: &mut Module, ty: TypeId, number: u8) -> Option<Value> {
    match module.types.scalar(ty) {
        scalar if scalar.is_float() => Some(module.const_float(ty, number.into())),
        scalar if module.types.is_int(scalar) => Some(module.const_int(ty, number.into())),
        _ if holds_reference(module, ty) => None,
        _ => Some(module.const_zero(ty)),
    }
}

/// Whether it is a pointer or a handle, or has one within it, as `%dx.types.Handle` has.
fn holds_reference(module: &Module, ty: TypeId) -> bool {
    let (mut work, mut seen) = (vec![ty], FxHashSet::default());
    while let Some(ty) = work.pop() {
        if module.types.is_pointer(ty) || module.types.as_target(ty).is_some() {
            return true;
        }
        work.extend(module.types[ty].parts().filter(|&part| seen.insert(part)));
    }
    false
}

fn replace_by_number(module: &mut Module, value: Value, number: u8) {
    let Some(inst) = value.as_inst() else { return };
    if module.has_uses(inst) {
        let Some(constant) = stand_in(module, module[inst].ty, number) else { return };
        module.replace_uses(inst, constant);
    }
    module.erase(inst);
}

fn bypass(module: &mut Module, (value, index): Place) {
    if let Some(inst) = value.as_inst() {
        module.replace_inst(inst, module.operand(inst, index));
    }
}

fn remove_attachments(module: &mut Module, (value, _): Place) {
    match value {
        Value::Inst(inst) => module.set_attachments(inst, AttachmentsId::EMPTY),
        Value::Global(global) => module[global].symbol.attachments = AttachmentsId::EMPTY,
        Value::Func(function) => module[function].symbol.attachments = AttachmentsId::EMPTY,
        _ => {}
    }
}

fn remove_decorations(module: &mut Module, (value, _): Place) {
    match value {
        Value::Inst(inst) => {
            module.set_flags(inst, Flags::empty());
            if let Some(info) = module.call_info(inst) {
                let plain = module.intern_call(CallInfo { attributes: AttrListId::EMPTY, tail: None, ..*info });
                module.set_op(inst, Op::Call(plain));
            }
        }
        Value::Global(global) => module[global].symbol.unnamed_addr = None,
        Value::Func(function) if module.intrinsic(function).is_none() => {
            let own = module.attributes[module[function].attributes].function;
            module[function].attributes = module.attributes.list(AttrList { function: own, ..AttrList::EMPTY });
            module[function].symbol.unnamed_addr = None;
        }
        _ => {}
    }
}

fn remove_function_attribute(module: &mut Module, (value, index): Place) {
    let Some(function) = value.as_func() else { return };
    let list = module.attributes[module[function].attributes].clone();
    let mut kept = module.attributes[list.function].to_vec();
    kept.remove(index);
    let kept = module.attributes.set(kept);
    module[function].attributes = module.attributes.list(AttrList { function: kept, ..list });
}
