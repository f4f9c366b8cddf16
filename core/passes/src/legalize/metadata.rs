//! `dixel-update-metadata`.

use dixel_dxil::flags::ModuleFlags;
use dixel_dxil::ops::DxilOp;
use dixel_dxil::resource::Handles;
use dixel_dxil::signature::{Dependencies, note_usage};
use dixel_dxil::{ResourceClass, ShaderInfo, Version, metadata};
use dixel_ir::{Diagnostic, InstId, Module};

use crate::{Context, declare_pass};

declare_pass! {
    /// Works out from the final code what the metadata says about it: the flags, the components of each signature
    /// element that are read or written, and which inputs each output depends on. With `<drop-resources>` it also
    /// removes the records of resources that are no longer used.
    ///
    /// The validator demands that the flags are exactly those that the code needs, and drivers trust the rest. LLVM
    /// settles all this before lowering, which is too early for code that is optimized or edited afterwards.
    ///
    /// Before:
    /// ```llvm
    /// define void @main() {
    ///   %wide = add i64 1, 2
    ///   ret void
    /// }
    ///
    /// !dx.shaderModel = !{!0}
    /// !dx.entryPoints = !{!1}
    /// !0 = !{!"vs", i32 6, i32 0}
    /// !1 = !{ptr @main, !"main", null, null, null}
    /// ```
    /// After:
    /// ```llvm
    /// !2 = !{i32 0, i64 1048576}
    /// ```
    pub static PASS = ("dixel-update-metadata", "Update Metadata", run).taking(&["drop-resources"]);
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    if !metadata::is_lowered(module) {
        return Ok(());
    }
    if context.has_parameter("drop-resources") {
        drop_unused_resources(module, context);
    }
    let mut info = ShaderInfo::clone(&context.shader_info(module));
    info.entries.iter_mut().for_each(|entry| note_usage(module, entry));
    info.flags = ModuleFlags::of_lowered(module, &info);
    metadata::update_entries(module, &info);
    let knows_views = info.validator.is_some_and(|validator| validator != Version::new(1, 0));
    let drawing = info.only_entry().filter(|entry| knows_views && !entry.signatures.is_empty());
    let dependencies = drawing.map(|entry| Dependencies::of(module, entry));
    metadata::set_dependencies(module, info.target.stage, dependencies);
    Ok(())
}

fn drop_unused_resources(module: &mut Module, context: &mut Context) {
    let info = context.shader_info(module);
    let (resources, handles) = (info.resources.all(), Handles::new(module, &info.resources));
    let made: Vec<(InstId, usize)> =
        module.all_insts().filter_map(|inst| Some((inst, handles.place(inst.into())?))).collect();
    let has_used_symbol = |symbol| !module.uses_through_constants(symbol).is_empty();
    let mut is_used: Vec<bool> =
        resources.iter().map(|resource| resource.symbol.is_some_and(has_used_symbol)).collect();
    made.iter().for_each(|&(_, place)| is_used[place] = true);
    if !is_used.contains(&false) {
        return;
    }
    metadata::retain_resources(module, &is_used);
    let (mut counts, mut ids) = ([0; ResourceClass::ALL.len()], Vec::new());
    for (resource, is_used) in resources.iter().zip(is_used) {
        let count = &mut counts[resource.ty.class as usize];
        ids.push(*count);
        *count += u32::from(is_used);
        resource.symbol.filter(|_| !is_used).into_iter().for_each(|symbol| module.erase_global(symbol));
    }
    for (call, place) in made {
        if DxilOp::called_by(module, call) == Some(DxilOp::CreateHandle) {
            let id = module.const_i32(ids[place]);
            module.set_operand(call, 2, id);
        }
    }
}
