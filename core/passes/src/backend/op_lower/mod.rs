//! `dxil-op-lower`: intrinsics become calls of `dx.op.*`.

mod buffers;
mod builder;
mod derived;
mod direct;
mod handles;
mod lifetimes;
mod results;
mod textures;

use dixel_dxil::ops::DxilOp;
use dixel_dxil::{ShaderInfo, Stage, Target, Version};
use dixel_ir::{Diagnostic, FuncId, Intrinsic, Module};

use self::builder::{Declarations, Lowered, OpBuilder};
use crate::shared::buffers::members::has_members_in_use;
use crate::{Context, declare_pass};

declare_pass! {
    /// Replaces each intrinsic by the DXIL operation that does its work, and removes unused declarations.
    ///
    /// DXIL has no intrinsics. An operation is a call of a function that is named for its signature, such as
    /// `dx.op.unary.f32`, with a constant opcode as its first argument. Handles of every type become
    /// `%dx.types.Handle`, and vectors that are loaded or stored become four scalars. Before DXIL 1.6, which has
    /// lifetime markers, each marker becomes a store of zero or `undef`.
    ///
    /// With the parameter `hlsl`, an access to a byte-address buffer promises an alignment of at most 4, as in DXC.
    ///
    /// Before:
    ///
    /// ```llvm
    /// target triple = "dxil-pc-shadermodel6.3-library"
    ///
    /// define float @wave(float %phase) {
    ///   %1 = call float @llvm.sin.f32(float %phase)
    ///   ret float %1
    /// }
    /// ```
    ///
    /// After:
    ///
    /// ```llvm
    ///   %1 = call float @dx.op.unary.f32(i32 13, float %phase) #0
    ///   ret float %1
    /// ```
    pub static PASS = ("dxil-op-lower", "DXIL Op Lowering", run).taking(&["hlsl"]);
}

type Lowering = fn(&mut OpBuilder) -> Lowered<()>;

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let info = context.shader_info(module);
    check_stage_is_named(&module.triple, info.target)?;
    if has_members_in_use(module) {
        let error = Diagnostic::error("this pass would cut the members of a constant buffer off from its handle");
        return Err(error.with_help("run dxil-cbuffer-access first"));
    }
    let mut declarations = Declarations::new(module, context.parameters().next().is_some());
    for function in module.functions().collect::<Vec<_>>() {
        if let Err(error) = lower_calls(module, &info, &mut declarations, function) {
            context.report(error);
        }
        if module.is_declaration(function) && !module.is_referenced(function) {
            module.erase_function(function);
        }
    }
    Ok(())
}

/// Which operations are allowed depends on the stage.
fn check_stage_is_named(triple: &str, target: Target) -> Result<(), Diagnostic> {
    if triple.is_empty() || triple.split('-').any(|part| Stage::from_name(part).is_some()) {
        return Ok(());
    }
    // LLVM aborts here without naming the triple, so whoever comes with its words learns that this is their cause.
    let help = format!(
        "end it with one, such as '-compute'. That is also the cure if LLVM's llc stops with \"LLVM ERROR: {}: Unknown \
         Compilation Target Shader Stage specified\"",
        target.dxil
    );
    Err(Diagnostic::error(format!("the triple '{triple}' names no shader stage")).with_help(help))
}

/// Stops at the first call that fails, as the others would mostly say the same.
fn lower_calls(
    module: &mut Module,
    info: &ShaderInfo,
    declarations: &mut Declarations,
    function: FuncId,
) -> Result<(), Diagnostic> {
    let (intrinsic, operation) = (module.intrinsic(function), dixel_dxil::ops::derived::operation(module, function));
    let is_lifetime = matches!(intrinsic, Some(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd));
    if intrinsic.is_none() && operation.is_none() || is_lifetime && info.target.dxil >= Version::new(1, 6) {
        return Ok(());
    }
    for call in module.calls_of(function) {
        let mut builder = OpBuilder::new(module, info, declarations, call);
        let lowered = match (operation, intrinsic.and_then(lowering)) {
            (Some(op), _) => derived::lower(&mut builder, op, function),
            (_, Some(lower)) => lower(&mut builder),
            _ => {
                let name = module.name(function);
                return Err(module.error_at(call, format!("Unsupported intrinsic {name} for DXIL lowering")));
            }
        };
        if let Err(problem) = lowered {
            let caller = module.function_of(call).map_or("", |caller| module.name(caller));
            return Err(module.error_at(call, format!("in function {caller}: {problem}")));
        }
        module.erase(call);
    }
    Ok(())
}

fn lowering(intrinsic: Intrinsic) -> Option<Lowering> {
    use Intrinsic::*;
    Some(match intrinsic {
        Ctpop => direct::count_bits,
        IsFpclass => direct::test_class,
        DxLoadInput => direct::load_input,
        DxStoreOutput => direct::store_output,
        LifetimeStart | LifetimeEnd => lifetimes::lower,
        DxResourceHandleFromBinding => handles::from_binding,
        DxResourceHandleFromHeap => handles::from_heap,
        DxResourceLoadTypedbuffer => buffers::load_typed,
        DxResourceLoadRawbuffer => buffers::load_raw,
        DxResourceStoreTypedbuffer => buffers::store_typed,
        DxResourceStoreRawbuffer => buffers::store_raw,
        DxResourceLoadCbufferrow2 | DxResourceLoadCbufferrow4 | DxResourceLoadCbufferrow8 => buffers::load_row,
        DxResourceUpdatecounter => buffers::update_counter,
        DxResourceAtomicBinop => |builder| buffers::atomic(builder, DxilOp::AtomicBinOp),
        DxResourceAtomicCompareExchange => |builder| buffers::atomic(builder, DxilOp::AtomicCompareExchange),
        DxResourceGetdimensionsX | DxResourceGetdimensionsXy | DxResourceGetdimensionsLevelsXy => textures::dimensions,
        DxResourceLoadLevel | DxResourceLoadMs => textures::load,
        DxResourceStoreTexture => textures::store,
        DxResourceCalculateLod | DxResourceCalculateLodUnclamped => textures::level_of_detail,
        _ if textures::sampling(intrinsic).is_some() => textures::sample,
        _ => direct::operation(intrinsic).map(|_| direct::lower)?,
    })
}
