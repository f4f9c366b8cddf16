//! The flags that a lowered function asks for. The validator works them out too, and demands exactly these.

use dixel_ir::{FuncId, InstId, Module, Op, TypeId, Value};

use super::instructions::{flag_if, has_lod_clamp, of_types};
use super::{ShaderFlags, counts_every_uav_load};
use crate::ops::DxilOp::{self, *};
use crate::resource::Handles;
use crate::signature::SemanticKind;
use crate::{Entry, GROUP_SHARED, ResourceType, ShaderInfo, Stage};

pub(super) struct Scanner<'a> {
    pub module: &'a Module,
    pub info: &'a ShaderInfo,
    pub handles: Handles<'a>,
}

impl Scanner<'_> {
    pub fn function(&self, function: FuncId) -> ShaderFlags {
        let module = self.module;
        let mut flags = ShaderFlags::empty();
        for inst in module.function_insts(function).filter(|&inst| !module[inst].is_word_arithmetic()) {
            let op =
                DxilOp::called_by(module, inst).filter(|op| module.operand_count(inst) == op.param_types().len() + 2);
            if op.is_none()
                && matches!(module[inst].op, Op::Call(_) | Op::DebugRecord(_) | Op::ExtractElement | Op::InsertElement)
            {
                continue;
            }
            let own = of_types(module, inst, &|ty| ty);
            let is_shared = |value: Value| module.types.address_space(module.type_of(value)) == Some(GROUP_SHARED);
            flags |= own | flag_if(ShaderFlags::REQUIRES_GROUP, module.operands(inst).any(is_shared));
            let Some(op) = op else { continue };
            // To the validator, only a function's last sample of these kinds counts.
            if matches!(op, Sample | SampleBias | SampleCmp | SampleGrad | SampleCmpBias | SampleCmpGrad) {
                flags.set(ShaderFlags::SAMPLE_CMP_GRADIENT_OR_BIAS, matches!(op, SampleCmpBias | SampleCmpGrad));
            }
            flags |= self.operation(inst, op, own);
        }
        flags
    }

    fn operation(&self, call: InstId, op: DxilOp, of_types: ShaderFlags) -> ShaderFlags {
        let (module, info) = (self.module, self.info);
        let argument = |index| module.operand(call, index);
        let offsets = |first| {
            flag_if(
                ShaderFlags::ADVANCED_TEXTURE_OPS,
                !module.operands(call).skip(first).take(3).all(Value::is_constant),
            )
        };
        let clamp =
            || flag_if(ShaderFlags::TILED_RESOURCES, has_lod_clamp(module, info, argument(op.param_types().len())));
        match op {
            _ if op.is_wave_operation() => ShaderFlags::WAVE_OPS,
            CheckAccessFullyMapped => ShaderFlags::TILED_RESOURCES,
            Msad => ShaderFlags::SHADER_EXTENSIONS,
            Fma => flag_if(ShaderFlags::DOUBLE_EXTENSIONS, of_types.contains(ShaderFlags::DOUBLES)),
            InnerCoverage => ShaderFlags::INNER_COVERAGE,
            ViewID => ShaderFlags::VIEW_ID,
            AllocateRayQuery | GeometryIndex => ShaderFlags::RAYTRACING_TIER_1_1,
            AttributeAtVertex => flag_if(ShaderFlags::BARYCENTRICS, info.validator_at_least(6)),
            StartVertexLocation | StartInstanceLocation => ShaderFlags::EXTENDED_COMMAND_INFO,
            WriteSamplerFeedback | WriteSamplerFeedbackBias | WriteSamplerFeedbackLevel | WriteSamplerFeedbackGrad => {
                flag_if(ShaderFlags::SAMPLER_FEEDBACK, info.validator_at_least(9))
            }
            BufferLoad => self.load(argument(1)),
            TextureLoad => self.load(argument(1)) | offsets(6),
            AtomicBinOp | AtomicCompareExchange if module[call].ty == TypeId::I64 => self.wide_atomic(argument(1)),
            SampleLevel | SampleCmpLevelZero => offsets(7),
            SampleGrad | SampleCmpGrad => offsets(7) | clamp(),
            Sample | SampleBias | SampleCmp | SampleCmpBias => offsets(7) | clamp() | ShaderFlags::USES_DERIVATIVES,
            DerivCoarseX | DerivCoarseY | DerivFineX | DerivFineY | CalculateLOD => ShaderFlags::USES_DERIVATIVES,
            SampleCmpLevel | TextureGatherRaw => ShaderFlags::ADVANCED_TEXTURE_OPS,
            TextureStoreSample => ShaderFlags::ADVANCED_TEXTURE_OPS | ShaderFlags::WRITEABLE_MSAA_TEXTURES,
            CreateHandleFromHeap if module.is_zero(argument(2)) => ShaderFlags::RESOURCE_HEAP_INDEXING,
            CreateHandleFromHeap => ShaderFlags::SAMPLER_HEAP_INDEXING,
            CreateHandle | CreateHandleForLib | AnnotateHandle => {
                let uav = self.handles.ty(call.into()).filter(|ty| ty.is_uav());
                let is_multisampled = uav.is_some_and(|ty| ty.kind.is_multisampled());
                flag_if(ShaderFlags::RESOURCES_MAY_NOT_ALIAS, uav.is_some())
                    | flag_if(ShaderFlags::WRITEABLE_MSAA_TEXTURES, is_multisampled && info.validator_at_least(8))
            }
            _ => flag_if(ShaderFlags::REQUIRES_GROUP, barrier_needs_group(module, call, op)),
        }
    }

    fn load(&self, handle: Value) -> ShaderFlags {
        let counts = |ty: ResourceType| {
            ty.is_uav() && (counts_every_uav_load(self.info) || ty.kind.is_typed() && ty.components > 1)
        };
        flag_if(ShaderFlags::TYPED_UAV_LOAD_ADDITIONAL_FORMATS, self.handles.ty(handle).is_some_and(counts))
    }

    fn wide_atomic(&self, handle: Value) -> ShaderFlags {
        flag_if(
            ShaderFlags::ATOMIC_INT64_ON_TYPED_RESOURCE,
            self.handles.ty(handle).is_some_and(|ty| ty.kind.is_typed()),
        ) | flag_if(ShaderFlags::ATOMIC_INT64_ON_HEAP_RESOURCE, self.handles.resource(handle).is_none())
    }
}

/// Whether a call is a barrier that only a thread group can make.
pub fn barrier_needs_group(module: &Module, call: InstId, op: DxilOp) -> bool {
    const DEVICE_MEMORY_ONLY: u32 = 2;
    const ALL_MEMORY: u32 = 0xf;
    const GROUP_MEMORY: u32 = 2;
    const GROUP_SYNC_OR_SCOPE: u32 = 3;
    let flags = |index| module.as_u32(module.operand(call, index)).unwrap_or(0);
    match op {
        Barrier => flags(1) != DEVICE_MEMORY_ONLY,
        BarrierByMemoryType if flags(1) != ALL_MEMORY && flags(1) & GROUP_MEMORY != 0 => true,
        BarrierByMemoryType | BarrierByMemoryHandle => flags(2) & GROUP_SYNC_OR_SCOPE != 0,
        _ => false,
    }
}

/// The flags that follow from an entry's system values.
pub(super) fn of_signatures(info: &ShaderInfo, entry: &Entry) -> ShaderFlags {
    let inputs = entry.signatures.inputs.iter().map(|element| (element.kind, false));
    let outputs = entry.signatures.outputs.iter().map(|element| (element.kind, true));
    let flag = |(kind, is_output): (SemanticKind, bool)| match kind {
        SemanticKind::ViewportArrayIndex | SemanticKind::RenderTargetArrayIndex => {
            let is_optional = match entry.stage {
                Stage::Geometry => !is_output,
                Stage::Vertex => is_output,
                Stage::Hull | Stage::Domain => is_output || info.validator_at_least(4),
                _ => false,
            };
            flag_if(ShaderFlags::ARRAY_INDEX_FROM_ANY_STAGE, is_optional)
        }
        SemanticKind::ShadingRate => ShaderFlags::SHADING_RATE,
        SemanticKind::Barycentrics => flag_if(ShaderFlags::BARYCENTRICS, info.validator_at_least(6)),
        SemanticKind::StencilRef => ShaderFlags::STENCIL_REF,
        _ => ShaderFlags::empty(),
    };
    inputs.chain(outputs).map(flag).collect()
}
