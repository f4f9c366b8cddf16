//! LLVM's way to a container, for `opt`: each part becomes a global in a section of the part's name.

use dixel_dxil::ShaderInfo;
use dixel_ir::{Align, Diagnostic, Global, GlobalId, Linkage, Module, TypeId, Value};

use super::parts;
use crate::bitcode;

const BITCODE: &str = "dx.dxil";
const USED: &str = "llvm.compiler.used";

/// `dxil-embed`: adds the module's own bitcode to it, as `@dx.dxil`.
pub fn embed_bitcode(module: &mut Module) -> Result<(), Diagnostic> {
    let code = bitcode::write(module, bitcode::Options { locate: false, debug_info: true })?;
    let contents = module.const_bytes(&code.bytes);
    let global = add_part(module, "DXIL", contents);
    keep(module, vec![global.into()]);
    Ok(())
}

/// `dxil-globals`: adds the other parts to a module that has its bitcode embedded.
pub fn add_part_globals(module: &mut Module, info: &ShaderInfo) -> Result<(), Diagnostic> {
    let code = module.global_named(BITCODE).and_then(|global| module.as_bytes(module.initializer(global)?));
    let code =
        code.ok_or_else(|| Diagnostic::error("dxil-globals needs the bitcode that dxil-embed adds; run that first"))?;
    let parts = parts::describing(module, info, &code, parts::has_debug_info(module))?;
    let add = |(name, data): super::Part| {
        let contents = match (name, data.first_chunk()) {
            ("SFI0", Some(&flags)) => module.const_bits(TypeId::I64, u64::from_le_bytes(flags).into()),
            _ => module.const_bytes(&data),
        };
        add_part(module, name, contents).into()
    };
    let globals = parts.into_iter().map(add).collect();
    keep(module, globals);
    Ok(())
}

fn add_part(module: &mut Module, part: &str, contents: Value) -> GlobalId {
    let mut data = Global { is_constant: true, ..Global::new(module.type_of(contents)) };
    data.symbol.set_linkage(Linkage::Private);
    (data.symbol.section, data.symbol.align) = (Some(part.into()), Some(Align::of(4)));
    let global = module.add_global(&format!("dx.{}", part.to_ascii_lowercase()), 0, data);
    module.set_initializer(global, Some(contents));
    global
}

/// Appends globals to the list of those that must not be removed.
fn keep(module: &mut Module, globals: Vec<Value>) {
    let mut kept = Vec::new();
    if let Some(old) = module.global_named(USED) {
        kept.extend(
            module.initializer(old).and_then(|list| module.constant(list)).map_or(&[][..], |list| list.operands()),
        );
        module.erase_global(old);
    }
    kept.extend(globals);
    let ty = module.types.array(TypeId::PTR, kept.len() as u64);
    let mut data = Global::new(ty);
    (data.symbol.linkage, data.symbol.section) = (Linkage::Appending, Some("llvm.metadata".into()));
    let (global, list) = (module.add_global(USED, 0, data), module.const_aggregate(ty, kept));
    module.set_initializer(global, Some(list));
}
