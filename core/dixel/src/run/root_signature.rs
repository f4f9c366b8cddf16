//! What a root signature adds to a pipeline: the registers of its parameters, and its samplers.

use dixel_dxil::ResourceClass;
use dixel_dxil::root_signature::{self, ParameterKind, RootSignature, StaticSampler};
use dixel_exec::{Addressing, Class, Filter, Place, Sampler};
use dixel_ir::Module;

use super::{Pipeline, unplaced};
use crate::Diagnostic;

pub(crate) fn static_samplers(signature: Option<&RootSignature>) -> Vec<(Option<Place>, Sampler)> {
    let place =
        |own: &StaticSampler| Place::Register { class: Class::Sampler, space: own.space, register: own.register };
    let all = signature.into_iter().flat_map(|signature| &signature.samplers);
    all.map(|own| (Some(place(own)), sampler(own))).collect()
}

/// An anisotropic filter has the bits of a trilinear one, and is run as that.
fn sampler(own: &StaticSampler) -> Sampler {
    const MODES: [Addressing; 5] =
        [Addressing::Repeat, Addressing::Mirror, Addressing::Clamp, Addressing::Border, Addressing::MirrorOnce];
    let filter = |bit: u32| if own.filter >> bit & 1 == 1 { Filter::Linear } else { Filter::Nearest };
    Sampler {
        min_filter: filter(4),
        mag_filter: filter(2),
        mip_filter: filter(0),
        addressing: own.address.map(|mode| MODES[mode.clamp(1, 5) as usize - 1]),
        border: match own.border_color {
            0 => [0.0; 4],
            1 | 3 => [0.0, 0.0, 0.0, 1.0],
            _ => [1.0; 4],
        },
        min_lod: own.min_lod.into(),
        max_lod: own.max_lod.into(),
        bias: own.lod_bias.into(),
        comparison: Sampler::COMPARISONS[own.comparison.clamp(1, 8) as usize - 1].1,
    }
}

pub(crate) fn root_signature_of(module: &Module) -> Option<RootSignature> {
    let signatures = root_signature::read(module).0;
    module.functions().find_map(|function| signatures.of(function)).cloned()
}

/// Moves the buffers that a pipeline gives as root parameters to the registers that the root signature names,
/// and adds its samplers.
pub(crate) fn place_root_parameters(
    pipeline: &Pipeline,
    signature: Option<&RootSignature>,
) -> Result<dixel_exec::Pipeline, Box<Diagnostic>> {
    let mut pipeline = pipeline.0.clone();
    for binding in &mut pipeline.bindings {
        let Place::RootParameter(index) = binding.place else { continue };
        let parameter = signature.and_then(|signature| signature.parameters.get(index as usize));
        binding.place = match parameter.map(|parameter| &parameter.kind) {
            Some(&ParameterKind::Constants { register, space, .. }) => {
                Place::Register { class: Class::Constant, space, register }
            }
            Some(&ParameterKind::Descriptor { class, register, space, .. }) => {
                Place::Register { class: register_class(class), space, register }
            }
            _ => {
                return Err(unplaced(format!(
                    "the shader has no root constants or root descriptor at {}",
                    binding.place
                )));
            }
        };
    }
    pipeline.samplers.extend(static_samplers(signature));
    Ok(pipeline)
}

fn register_class(class: ResourceClass) -> Class {
    match class {
        ResourceClass::Srv => Class::ReadOnly,
        ResourceClass::Uav => Class::Writable,
        ResourceClass::CBuffer => Class::Constant,
        ResourceClass::Sampler => Class::Sampler,
    }
}
