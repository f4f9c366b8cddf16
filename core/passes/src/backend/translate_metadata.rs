//! Writes the metadata that describes a shader to its driver.

use dixel_dxil::flags::has_native_16_bit_types;
use dixel_dxil::signature::{self, Packing};
use dixel_dxil::{ModuleOption, ShaderInfo, Stage};
use dixel_ir::{Diagnostic, InstId, Module};

use crate::{Context, declare_pass};

declare_pass! {
    /// Describes the shader in DXIL's named metadata: its versions, its resources, and its entry points with their
    /// flags, thread counts and signatures, whose elements it packs into registers.
    ///
    /// LLVM keeps these facts in the triple, in attributes and in the calls that make handles. A driver looks for
    /// them in `!dx.shaderModel`, `!dx.resources` and `!dx.entryPoints`. The flags say which optional features the
    /// code uses, and the validator refuses a shader whose flags are not exactly right.
    ///
    /// Before:
    /// ```llvm
    /// target triple = "dxil-pc-shadermodel6.6-compute"
    ///
    /// define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,4,1" {
    ///   ret void
    /// }
    /// ```
    ///
    /// After:
    /// ```llvm
    /// !dx.entryPoints = !{!2}
    /// !0 = !{!"cs", i32 6, i32 6}
    /// !2 = !{ptr @main, !"main", null, null, !3}
    /// !4 = !{i32 8, i32 4, i32 1}
    /// ```
    pub static PASS = ("dxil-translate-metadata", "DXIL Translate Metadata", run);
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let mut info = ShaderInfo::clone(&context.shader_info(module));
    if info.target.stage != Stage::Library {
        check_only_entry(module, &info, context);
    }
    pack_signatures(module, &mut info, context);
    dixel_dxil::metadata::write(module, &info);
    rename_branch_hints(module);
    Ok(())
}

fn pack_signatures(module: &Module, info: &mut ShaderInfo, context: &mut Context) {
    let shader_model = info.target.shader_model;
    let packing = Packing {
        is_optimized: ModuleOption::PackOptimized.is_set(module),
        has_native_16_bit_types: has_native_16_bit_types(module, shader_model),
    };
    for entry in &mut info.entries {
        for (kind, point) in entry.points() {
            let mut errors = signature::check(&entry.signatures[kind], point, shader_model);
            if errors.is_empty() {
                errors.extend(packing.pack(&mut entry.signatures[kind], point).err());
            }
            context.diagnostics.extend(errors.into_iter().map(|error| error.at(module.span_of(entry.function))));
        }
    }
}

fn check_only_entry(module: &Module, info: &ShaderInfo, context: &mut Context) {
    if let Some(second) = info.entries.get(1) {
        let error = module.error_at(second.function, "Non-library shader: One and only one entry expected");
        context.report(error.with_help("a triple that ends in '-library' allows several entries"));
    }
    for entry in info.entries.iter().filter(|entry| entry.stage != info.target.stage) {
        let (stage, name, profile) = (entry.stage.profile_prefix(), &entry.name, info.target.stage.name());
        let message =
            format!("Shader stage '{stage}' for entry '{name}' different from specified target profile '{profile}'");
        context.report(module.error_at(entry.function, message));
    }
}

/// Carries `[branch]` and `[flatten]` over to DXIL's spelling.
fn rename_branch_hints(module: &mut Module) {
    const DXIL_NAME: &str = "dx.controlflow.hints";
    let Some(old_kind) = module.metadata.find_kind("hlsl.controlflow.hint") else { return };
    let blocks = module.functions().flat_map(|function| module.blocks(function));
    let branches: Vec<InstId> = blocks.filter_map(|block| module.terminator(block)).collect();
    for branch in branches {
        let (attachments, metadata) = (module[branch].attachments, &mut module.metadata);
        let Some(hint) = metadata.attached(attachments, old_kind) else { continue };
        let mut attachments = metadata.retain(attachments, |kind| kind != old_kind);
        if let Some(&[_, choice]) = metadata.as_tuple(hint) {
            let (new_kind, name) = (metadata.kind(DXIL_NAME), metadata.string(DXIL_NAME));
            let hint = metadata.tuple(&[name, choice]);
            attachments = metadata.attach(attachments, new_kind, hint);
        }
        module.set_attachments(branch, attachments);
    }
}
