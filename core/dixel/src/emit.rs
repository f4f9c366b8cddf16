//! Turns a lowered module into bytes.

use dixel_container::{WriteOptions, Written, add_part_globals, bitcode, embed_bitcode};
use dixel_ir::{Diagnostic, Module};
use dixel_passes::{Pass, declare_pass};

use crate::Options;
use crate::session::{Reports, Session};

/// The steps by which LLVM builds a container, for pipelines that show them as IR.
pub(crate) static CONTAINER_PASSES: [&Pass; 2] = [&EMBED, &GLOBALS];

declare_pass! {
    /// Writes the module as LLVM 3.7 bitcode, and adds those bytes to it as the global `@dx.dxil`.
    /// LLVM makes the container's DXIL part from that global. Dixel writes containers directly, so it runs this
    /// pass only on request.
    pub static EMBED = ("dxil-embed", "DXIL Embedder", |module, _| embed_bitcode(module));
}

declare_pass! {
    /// After `dxil-embed`, adds a global for each other part of the container, such as `@dx.sfi0` and `@dx.psv0`.
    pub static GLOBALS = ("dxil-globals", "DXContainer Global Emitter", |module, context| {
        let info = context.shader_info(module);
        add_part_globals(module, &info)
    });
}

pub(crate) fn container(
    session: &mut Session,
    options: &Options,
    map_instructions: bool,
    reports: &mut Reports,
) -> Option<Written> {
    let info = session.context.shader_info(&session.module);
    let is_sound = !session.context.diagnostics.iter().any(Diagnostic::is_error);
    reports.add(None, session.context.diagnostics.drain(..));
    is_sound.then_some(())?;
    reports.ok(dixel_container::write(&session.module, &info, &WriteOptions { sign: options.sign, map_instructions }))
}

pub(crate) fn bitcode(module: &Module) -> Result<Vec<u8>, Diagnostic> {
    Ok(bitcode::write(module, bitcode::Options { locate: false, debug_info: true })?.bytes)
}
