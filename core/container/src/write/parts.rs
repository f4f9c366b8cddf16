//! The parts that describe a shader's code to the runtime.

use dixel_dxil::signature::SignatureKind;
use dixel_dxil::{ShaderInfo, Stage};
use dixel_ir::{Diagnostic, Module};
use md5::{Digest, Md5};

use super::{Part, pipeline_state, runtime_data, signature};

/// Every part but the code itself, in LLVM's order. `hashed` is the bitcode that identifies the shader.
pub fn describing(
    module: &Module,
    info: &ShaderInfo,
    hashed: &[u8],
    includes_source: bool,
) -> Result<Vec<Part>, Diagnostic> {
    let hash = u32::from(includes_source).to_le_bytes().into_iter().chain(Md5::digest(hashed)).collect();
    let mut parts = vec![("SFI0", info.flags.combined.features().0.to_le_bytes().to_vec()), ("HASH", hash)];
    // Validators know libraries from 1.3. A library for an earlier one gets the parts that LLVM gives it.
    if info.target.stage == Stage::Library && info.validator_at_least(3) {
        parts.push(("RDAT", runtime_data::write(module, info)?));
        return Ok(parts);
    }
    let entry = info.only_entry();
    parts.push(("ISG1", signature::write(info, entry, SignatureKind::Input)));
    parts.push(("OSG1", signature::write(info, entry, SignatureKind::Output)));
    if entry.is_some_and(|entry| !entry.signatures.patch.is_empty()) {
        parts.push(("PSG1", signature::write(info, entry, SignatureKind::Patch)));
    }
    let root_signature = entry.and_then(|entry| info.root_signatures.of(entry.function));
    parts.extend(root_signature.map(|signature| ("RTS0", signature.serialize())));
    parts.push(("PSV0", pipeline_state::write(module, info)));
    Ok(parts)
}

pub fn has_debug_info(module: &Module) -> bool {
    module.metadata.named("llvm.dbg.cu").is_some_and(|units| !units.is_empty())
}
