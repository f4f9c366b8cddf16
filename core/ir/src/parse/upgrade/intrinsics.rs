//! Intrinsics that are undeclared, mangled another way, renamed, or called with another version's arguments.

use smallvec::SmallVec;

use crate::intrinsics::Intrinsic;
use crate::{AttrList, AttrSetId, Builder, CallInfo, Diagnostic, FuncId, InstId, Module, Op, TypeId, Value, verify};

/// The names that clang 19 and 20 used, after `llvm.dx.`.
const OLDER_NAMES: [(&str, Intrinsic); 11] = [
    ("handle.fromBinding", Intrinsic::DxResourceHandleFromBinding),
    ("cast.handle", Intrinsic::DxResourceCasthandle),
    ("typedBufferLoad", Intrinsic::DxResourceLoadTypedbuffer),
    ("resource.loadchecked.typedbuffer", Intrinsic::DxResourceLoadTypedbuffer),
    ("typedBufferStore", Intrinsic::DxResourceStoreTypedbuffer),
    ("bufferUpdateCounter", Intrinsic::DxResourceUpdatecounter),
    ("waveGetLaneIndex", Intrinsic::DxWaveGetlaneindex),
    ("wave.active.sum", Intrinsic::DxWaveReduceSum),
    ("wave.active.usum", Intrinsic::DxWaveReduceUsum),
    ("clamp", Intrinsic::DxNclamp),
    ("dot", Intrinsic::DxFdot),
];

/// Intrinsics whose meaning the other upgrades have moved elsewhere, or that DXIL does without.
const ABSORBED: [Intrinsic; 8] = [
    Intrinsic::ExperimentalConvergenceAnchor,
    Intrinsic::ExperimentalConvergenceEntry,
    Intrinsic::ExperimentalConvergenceLoop,
    Intrinsic::DxResourceNonuniformindex,
    Intrinsic::DbgAssign,
    Intrinsic::DbgDeclare,
    Intrinsic::DbgLabel,
    Intrinsic::DbgValue,
];

/// Leaves each intrinsic declared once for each overload, with its own name and attributes.
///
/// New declarations are appended in LLVM's order: the undeclared by name, then the misnamed as they stand.
pub(super) fn redeclare(module: &mut Module, undeclared: &[FuncId]) -> Result<(), Diagnostic> {
    let mut stale = undeclared.to_vec();
    stale.sort_by(|&a, &b| module.name(a).cmp(module.name(b)));
    let declared = module.functions().filter(|function| undeclared.binary_search(function).is_err());
    for function in declared.filter(|&function| module.name(function).starts_with("llvm.")).collect::<Vec<_>>() {
        if is_current(module, function) {
            module.reset_intrinsic_attributes(function);
        } else {
            stale.push(function);
        }
    }
    // One of them may hold the name that another needs.
    let names: Vec<String> = stale.iter().map(|&function| module.name(function).to_owned()).collect();
    for &function in &stale {
        module.set_name(function, "");
    }
    stale.into_iter().zip(names).try_for_each(|(function, name)| replace(module, function, &name))
}

pub(super) fn drop_absorbed(module: &mut Module) {
    let is_absorbed = |&function: &FuncId| module.intrinsic(function).is_some_and(|own| ABSORBED.contains(&own));
    for function in module.functions().filter(is_absorbed).collect::<Vec<_>>() {
        for call in module.calls_of(function) {
            module.erase(call);
        }
        module.erase_function(function);
    }
}

fn is_current(module: &Module, function: FuncId) -> bool {
    let ty = module.function_type(function);
    let has_type = |call| module.call_info(call).is_some_and(|info| info.function_type == ty);
    module.intrinsic(function).is_some_and(|intrinsic| {
        intrinsic.accepts(&module.types, ty) && intrinsic.overload_name(&module.types, ty) == module.name(function)
    }) && module.users(function).all(has_type)
}

fn resolve(name: &str) -> Option<Intrinsic> {
    let is_named = |older: &str| {
        let suffix = name.strip_prefix("llvm.dx.").and_then(|rest| rest.strip_prefix(older));
        suffix.is_some_and(|suffix| suffix.is_empty() || suffix.starts_with('.'))
    };
    Intrinsic::from_name(name).or_else(|| OLDER_NAMES.iter().find(|(older, _)| is_named(older)).map(|&(_, new)| new))
}

/// Moves the calls of `stale`, which was called `name`, to proper declarations.
fn replace(module: &mut Module, stale: FuncId, name: &str) -> Result<(), Diagnostic> {
    let calls = module.calls_of(stale);
    let Some(intrinsic) = resolve(name) else {
        let place = calls.last().map_or(Value::Func(stale), |&call| call.into());
        return Err(module.error_at(place, format!("unknown intrinsic '@{name}'")));
    };
    let ty = module.function_type(stale);
    if calls.is_empty() && intrinsic.accepts(&module.types, ty) {
        declare(module, intrinsic, ty, stale);
    }
    for call in calls {
        retarget(module, call, intrinsic, stale)?;
    }
    if module.is_referenced(stale) {
        return Err(module.error_at(stale, format!("the intrinsic '@{name}' can only be called")));
    }
    module.erase_function(stale);
    Ok(())
}

fn declare(module: &mut Module, intrinsic: Intrinsic, ty: TypeId, stale: FuncId) -> FuncId {
    let function = module.declare_intrinsic(intrinsic, ty);
    if module.span_of(function).is_none() {
        module[function].symbol.span = module.span_of(stale);
    }
    function
}

/// A call's arguments, each with its attributes.
type Arguments = SmallVec<[(Value, AttrSetId); 8]>;

fn retarget(module: &mut Module, call: InstId, intrinsic: Intrinsic, stale: FuncId) -> Result<(), Diagnostic> {
    let Some(mut info) = module.call_info(call).cloned() else { return Ok(()) };
    let written = info.function_type;
    if intrinsic.accepts(&module.types, written) {
        let function = declare(module, intrinsic, written, stale);
        let last = module.operands(call).len() - 1;
        module.set_operand(call, last, function);
        return Ok(());
    }
    let list = module.attributes[info.attributes].clone();
    let mut args: Arguments =
        module.call_args(call).into_iter().zip(0..).map(|(arg, i)| (arg, list.param(i))).collect();
    let intrinsic = upgrade_arguments(module, intrinsic, &mut args);
    let (mut operands, params): (Vec<Value>, Vec<AttrSetId>) = args.into_iter().unzip();
    let param_types: Vec<TypeId> = operands.iter().map(|&operand| module.type_of(operand)).collect();
    let lacks_status = intrinsic == Intrinsic::DxResourceLoadTypedbuffer && !module.types.is_aggregate(module[call].ty);
    let result = match module[call].ty {
        loaded if lacks_status && loaded != TypeId::VOID => module.types.literal_struct(&[loaded, TypeId::I1], false),
        result => result,
    };
    info.function_type = module.types.function(result, &param_types);
    if !intrinsic.accepts(&module.types, info.function_type) {
        return Err(verify::wrong_signature(module, intrinsic, written).at(module.span_of(call)));
    }
    let function = declare(module, intrinsic, info.function_type, stale);
    if lacks_status {
        load_with_status(module, call, function, &operands);
        return Ok(());
    }
    let attributes = module.attributes.list(AttrList { params, ..list });
    let op = Op::Call(module.intern_call(CallInfo { attributes, ..info }));
    operands.push(function.into());
    module.set_op(call, op);
    module.set_operands(call, &operands);
    Ok(())
}

/// Replaces a load that gave only its value with one that also gives a status.
fn load_with_status(module: &mut Module, old: InstId, function: FuncId, args: &[Value]) {
    let mut builder = Builder::before(module, old);
    let pair = builder.call(function, args);
    let value = builder.extract_value(pair.into(), &[0]);
    module.take_name(value, old);
    module.replace_inst(old, value);
}

/// Rewrites the arguments of another version's signature, and tells which intrinsic takes them.
fn upgrade_arguments(module: &mut Module, intrinsic: Intrinsic, args: &mut Arguments) -> Intrinsic {
    use Intrinsic::*;
    let types: SmallVec<[TypeId; 8]> = args.iter().map(|&(arg, _)| module.type_of(arg)).collect();
    let first = args.first().map(|&(arg, _)| arg);
    let mut insert = |index: usize, value: Value| args.insert(index, (value, AttrSetId::EMPTY));
    match (intrinsic, &types[..], first) {
        (DxResourceHandleFromBinding | DxResourceHandleFromImplicitBinding, [_, _, _, _, rest @ ..], _) => {
            if !rest.contains(&TypeId::I1) {
                insert(4, module.const_bool(false));
            }
            if !rest.contains(&TypeId::PTR) {
                insert(5, module.const_zero(TypeId::PTR));
            }
        }
        (DxResourceHandleFromHeap, [_], _) => insert(1, module.const_bool(false)),
        (LifetimeStart | LifetimeEnd, [_], Some(pointer)) => {
            let size = allocation_size(module, pointer).unwrap_or(u64::MAX);
            insert(0, module.const_bits(TypeId::I64, size.into()));
        }
        // The first argument is the number of the DXIL operation, which clang sets to 4 for both.
        (DxLoadInput, [_, _, _, _], _) => insert(0, module.const_i32(4)),
        (DxStoreOutput, [_, _, _, _], _) => {
            insert(3, module.poison(TypeId::I32));
            insert(0, module.const_i32(4));
        }
        (Ctlz | Cttz, [_], _) => insert(1, module.const_bool(false)),
        (Memcpy | Memmove | Memset, [_, _, _, TypeId::I32, _], _) => _ = args.remove(3),
        (DbgValue, [_, TypeId::I64, _, _], _) => _ = args.remove(1),
        (DxNclamp, &[ty, ..], _) if module.types.is_int(module.types.scalar(ty)) => return DxSclamp,
        _ => {}
    }
    intrinsic
}

fn allocation_size(module: &Module, pointer: Value) -> Option<u64> {
    let inst = pointer.as_inst()?;
    let Op::Alloca { allocated, .. } = module[inst].op else { return None };
    module.types.alloc_size(allocated).checked_mul(module.as_u64(module.operand(inst, 0))?)
}
