//! `dxil-intrinsic-expansion`: intrinsics that are formulas over the ones that DXIL has.

mod math;
mod wide_buffers;

use dixel_dxil::{Target, Version};
use dixel_ir::{Diagnostic, FuncId, InstId, Intrinsic, Module};

use crate::shared::emit::Rule;
use crate::shared::operations::NEGATIVE_ZERO_CLASS;
use crate::shared::symbols::is_whole_shader;
use crate::{Context, declare_pass};

declare_pass! {
    /// Replaces each intrinsic that has no DXIL operation by a formula over those that have one.
    ///
    /// DXIL has `exp2` but no `exp`, dot products of scalar arguments but none of vectors, and nothing for `lerp`,
    /// `clamp` or `atan2`. Textures, typed buffers and, before shader model 6.3, raw buffers hold no 64-bit values, so
    /// these are moved as pairs of 32-bit words.
    ///
    /// LLVM's formulas for `powi` and for `normalize` of a scalar lose the sign, so `dixel-expand-intrinsics` takes
    /// those first. If it has not, they are an error in a shader with an entry point.
    ///
    /// With the parameter `hlsl`, formulas keep the call's fast-math flags, and `pow(x, 2)` is `x * x` as in DXC.
    ///
    /// Before:
    ///
    /// ```llvm
    /// define float @mix(float %x, float %y, float %t) {
    ///   %mixed = call float @llvm.dx.lerp.f32(float %x, float %y, float %t)
    ///   ret float %mixed
    /// }
    /// ```
    ///
    /// After:
    ///
    /// ```llvm
    ///   %1 = fsub float %y, %x
    ///   %2 = fmul float %t, %1
    ///   %dx.lerp = fadd float %x, %2
    ///   ret float %dx.lerp
    /// ```
    pub static PASS = ("dxil-intrinsic-expansion", "DXIL Intrinsic Expansion", run).taking(&["hlsl"]);
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let is_for_hlsl = context.parameters().next().is_some();
    let dxil = Target::parse(&module.triple).unwrap_or_default().dxil;
    let is_shader = is_whole_shader(module);
    for function in module.functions().collect::<Vec<_>>() {
        let Some(intrinsic) = module.intrinsic(function) else { continue };
        let Some(rule) = rule(module, function, intrinsic, dxil) else { continue };
        let calls = module.calls_of(function);
        if let Some(&call) = calls.first().filter(|&&call| is_shader && loses_sign(module, call, intrinsic)) {
            let error = module.error_at(call, "this pass would lose the sign of a negative argument here");
            return Err(error.with_help("run dixel-expand-intrinsics first"));
        }
        for &call in &calls {
            if is_expanded(module, call, intrinsic)? {
                match is_for_hlsl {
                    true => math::hlsl_rule(intrinsic).unwrap_or(rule).apply_with(
                        module,
                        call,
                        intrinsic,
                        module[call].flags,
                    ),
                    false => rule.apply(module, call, intrinsic),
                }
                module.check_growth(0)?;
            }
        }
        if !calls.is_empty() && !module.has_uses(function) {
            module.erase_function(function);
        }
    }
    Ok(())
}

fn rule(module: &Module, function: FuncId, intrinsic: Intrinsic, dxil: Version) -> Option<Rule> {
    use Intrinsic::*;
    match intrinsic {
        DxResourceLoadRawbuffer | DxResourceStoreRawbuffer if dxil > Version::new(1, 2) => None,
        DxResourceLoadRawbuffer | DxResourceLoadTypedbuffer => {
            let data = module.types.element(module.result_type(function), 0)?;
            wide_buffers::splits(module, data, intrinsic).then_some(Rule::Fields(wide_buffers::load))
        }
        DxResourceLoadLevel | DxResourceLoadMs => {
            let data = module.result_type(function);
            wide_buffers::splits(module, data, intrinsic).then_some(Rule::Value(wide_buffers::load_texel))
        }
        DxResourceStoreRawbuffer | DxResourceStoreTypedbuffer | DxResourceStoreTexture => {
            let data = module.type_of(module.args(function).next_back()?);
            wide_buffers::splits(module, data, intrinsic).then_some(Rule::Effect(wide_buffers::store))
        }
        _ => math::rule(intrinsic),
    }
}

/// Whether LLVM's formula is wrong. A fragment still gets it, so that the two can be compared.
fn loses_sign(module: &Module, call: InstId, intrinsic: Intrinsic) -> bool {
    intrinsic == Intrinsic::Powi || intrinsic == Intrinsic::DxNormalize && !module.types.is_vector(module[call].ty)
}

/// Whether this call of an intrinsic that has a rule is to be expanded; an error if its arguments allow no expansion.
fn is_expanded(module: &Module, call: InstId, intrinsic: Intrinsic) -> Result<bool, Diagnostic> {
    let first = module.operand(call, 0);
    let lanes = module.types.lanes(module.type_of(first));
    let problem = match (intrinsic, lanes) {
        (Intrinsic::IsFpclass, _) => return Ok(module.as_u32(module.operand(call, 1)) == Some(NEGATIVE_ZERO_CLASS)),
        (Intrinsic::DxCross, Some(3)) | (Intrinsic::DxFdot | Intrinsic::DxNormalize, Some(2..=4)) => return Ok(true),
        (Intrinsic::DxCross, _) => "return vector must have exactly 3 elements",
        (Intrinsic::DxNormalize, None) if module.as_f64(first) == Some(0.0) => "Invalid input scalar: length is zero",
        (Intrinsic::DxFdot, _) | (Intrinsic::DxNormalize, Some(_)) => {
            "Invalid dot product input vector: length is outside 2-4"
        }
        _ => return Ok(true),
    };
    Err(module.error_at(call, problem))
}
