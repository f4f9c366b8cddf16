//! `dixel-library-handles`.

use dixel_dxil::ops::{DxilOp, OpType, types};
use dixel_dxil::resource::Handles;
use dixel_dxil::{RangeSize, Resource, Stage, metadata};
use dixel_ir::analysis::dead_code::erase_dead;
use dixel_ir::{
    AttrKind, Attribute, BinOp, Builder, Diagnostic, Flags, FuncId, GlobalId, InstId, Module, Op, Type, TypeId, Value,
};

use crate::shared::hints::NON_UNIFORM;
use crate::{Context, declare_pass};

declare_pass! {
    /// In a library, makes each handle from its resource's global and not from its registers.
    ///
    /// A library's resources get their final numbers only when it is linked, so its code must name them by symbols.
    /// Libraries for validators before 1.3, which know none, stay as LLVM writes them.
    ///
    /// Before:
    /// ```llvm
    /// target triple = "dxil-pc-shadermodel6.3-library"
    /// %dx.types.Handle = type { ptr }
    /// %Bytes = type { i32 }
    /// @data = external constant %Bytes
    /// declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
    ///
    /// define void @f() {
    ///   %handle = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 4, i1 false)
    ///   ret void
    /// }
    ///
    /// !dx.valver = !{!0}
    /// !dx.shaderModel = !{!1}
    /// !dx.resources = !{!2}
    /// !dx.entryPoints = !{!3}
    /// !0 = !{i32 1, i32 8}
    /// !1 = !{!"lib", i32 6, i32 3}
    /// !2 = !{!{!{i32 0, ptr @data, !"data", i32 0, i32 4, i32 1, i32 11, i32 0, null}}, null, null, null}
    /// !3 = !{null, !"", null, !2, null}
    /// ```
    /// After:
    /// ```llvm
    ///   %1 = load %Bytes, ptr @data, align 4
    ///   %handle = call %dx.types.Handle @dx.op.createHandleForLib.Bytes(i32 160, %Bytes %1)
    /// ```
    pub static PASS = ("dixel-library-handles", "Library Handles", run);
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    if !metadata::is_lowered(module) || metadata::target(module)?.is_none_or(|target| target.stage != Stage::Library) {
        return Ok(());
    }
    let info = context.shader_info(module);
    if !info.validator_at_least(3) {
        return Ok(());
    }
    let handles = Handles::new(module, &info.resources);
    let is_bound = |&call: &InstId| {
        matches!(DxilOp::called_by(module, call), Some(DxilOp::CreateHandle | DxilOp::CreateHandleFromBinding))
    };
    let calls = module.all_insts().filter(is_bound).filter_map(|call| Some((call, handles.place(call.into())?)));
    for (call, place) in calls.collect::<Vec<_>>() {
        let (resource, old) = (&info.resources.all()[place], module.callee(call));
        if let Some(symbol) = resource.symbol {
            replace(module, call, resource, symbol);
        }
        old.filter(|&old| !module.is_referenced(old)).into_iter().for_each(|old| module.erase_function(old));
    }
    Ok(())
}

fn replace(module: &mut Module, call: InstId, resource: &Resource, symbol: GlobalId) {
    let &[.., register, is_non_uniform] = &*module.call_args(call) else { return };
    let element = match module.types[module[symbol].value_type] {
        Type::Array { element, .. } => element,
        _ => module[symbol].value_type,
    };
    let (function, mut pointer) = (declare(module, element), symbol.into());
    let mut builder = Builder::before(module, call);
    if resource.binding.size != RangeSize::Bounded(1) {
        let len = if let RangeSize::Bounded(size) = resource.binding.size { size } else { 0 };
        let array = builder.types.array(element, len.into());
        builder[symbol].value_type = array;
        let operands = [pointer, builder.const_i32(0), index(&mut builder, register, resource.binding.lower_bound)];
        let address = builder.with_flags(Flags::INBOUNDS).insert(Op::Gep { source: array }, TypeId::PTR, &operands);
        if !builder.is_zero(is_non_uniform) {
            mark_non_uniform(&mut builder, address);
        }
        pointer = address.into();
    }
    let args = [builder.const_i32(DxilOp::CreateHandleForLib.opcode()), builder.load(element, pointer, None).into()];
    let handle = builder.call(function, &args);
    module.take_name(handle, call);
    module.replace_inst(call, handle);
    erase_dead(module, register.as_inst().into_iter().collect());
}

/// A register's place in its array. Lowering mostly made the register by adding the first.
fn index(builder: &mut Builder, register: Value, first: u32) -> Value {
    match (builder.op_of(register), &*builder.operands_of(register)) {
        _ if first == 0 => register,
        (Some(Op::Binary(BinOp::Add)), &[index, added]) if builder.as_u32(added) == Some(first) => index,
        _ => builder.binary_int(BinOp::Sub, register, first.into()),
    }
}

fn mark_non_uniform(module: &mut Module, address: InstId) {
    let (kind, one) = (module.metadata.kind(NON_UNIFORM), module.md_i32(1));
    let node = module.metadata.tuple(&[one]);
    let attachments = module.metadata.attachments(vec![(kind, node)]);
    module.set_attachments(address, attachments);
}

fn declare(module: &mut Module, resource: TypeId) -> FuncId {
    let own = module.types.as_struct(resource).and_then(|record| record.name.as_deref()).unwrap_or_default();
    let name = format!("dx.op.{}.{own}", DxilOp::CreateHandleForLib.class());
    module.function_named(&name).unwrap_or_else(|| {
        let handle = types::resolve(&mut module.types, OpType::Handle, TypeId::VOID);
        let ty = module.types.function(handle, &[TypeId::I32, resource]);
        let function = module.add_function(&name, ty);
        let attributes = vec![Attribute::Flag(AttrKind::NoUnwind), Attribute::Text(AttrKind::Memory, "read".into())];
        module[function].attributes = module.attributes.function_list(attributes);
        function
    })
}
