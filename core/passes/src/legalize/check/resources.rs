//! The rules for resources, and for the operations that take their handles.

use dixel_dxil::ops::DxilOp::{self, *};
use dixel_dxil::ops::OpType;
use dixel_dxil::resource::Handles;
use dixel_dxil::{
    Entry, ResourceClass, ResourceKind, ResourceType, SamplerKind, ShaderFlags, ShaderInfo, Stage, Version,
};
use dixel_ir::{InstId, Module, Op, TypeId, Value};

use super::operands::{arguments, check_address, check_store};
use super::{Checked, WIDE_ATOMICS, require};
use crate::shared::ranges::{OFFSET_RULE, ranges};

const WRONG_KIND: &str = "this operation does not work on this kind of resource";

pub fn check_type(info: &ShaderInfo, ty: ResourceType) -> Checked {
    require(ty.cbuffer_size <= 64 << 10, "a constant buffer is limited to 64 KiB")?;
    require(ty.stride <= 2048, "an element of a structured buffer is limited to 2048 bytes")?;
    require(
        ty.stride.is_multiple_of(4) || info.flags.combined.contains(ShaderFlags::NATIVE_LOW_PRECISION_MODE),
        "without native 16-bit types, the elements of a structured buffer must be multiples of 4 bytes",
    )?;
    let is_cube = matches!(ty.kind, ResourceKind::TextureCube | ResourceKind::TextureCubeArray);
    require(!(is_cube && ty.is_uav()), "a cube texture cannot be writable")?;
    require(
        !(ty.is_uav() && ty.kind.is_multisampled()) || info.target.shader_model >= Version::new(6, 7),
        "writable multisampled textures need shader model 6.7",
    )?;
    require(
        !ty.is_rov || matches!(info.target.stage, Stage::Pixel | Stage::Library),
        "only a pixel shader can have a rasterizer-ordered view",
    )
}

pub struct Accesses<'m> {
    module: &'m Module,
    info: &'m ShaderInfo,
    handles: Handles<'m>,
}

impl<'m> Accesses<'m> {
    pub fn new(module: &'m Module, info: &'m ShaderInfo) -> Self {
        Self { module, info, handles: Handles::new(module, &info.resources) }
    }

    fn has_model(&self, minor: u32) -> bool {
        self.info.target.shader_model >= Version::new(6, minor)
    }

    pub fn check(&self, call: InstId, op: DxilOp) -> Checked {
        let module = self.module;
        match op {
            CreateHandle | CreateHandleFromBinding => {
                self.handles.resource(call.into()).ok_or("!dx.resources has no record of this handle's resource")?;
                let register = module.operand(call, op.param_types().len() - 1);
                return require(!module.is_undefined(register), "this index of a resource is not initialized");
            }
            AnnotateHandle => return self.handles.ty(call.into()).map_or(Ok(()), |ty| check_type(self.info, ty)),
            CheckAccessFullyMapped => {
                return require(
                    self.is_status(module.operand(call, 1)),
                    "CheckAccessFullyMapped takes only the status of a resource access",
                );
            }
            _ => {}
        }
        let handles =
            op.param_types().iter().zip(module.operands(call).skip(1)).filter(|(ty, _)| **ty == OpType::Handle);
        for (index, (_, handle)) in handles.enumerate() {
            let is_made = handle.as_inst().and_then(|inst| DxilOp::called_by(module, inst)).is_some();
            require(is_made, "a handle in DXIL must come straight from the operation that makes it")?;
            if let (0, Some(ty)) = (index, self.handles.ty(handle)) {
                self.check_access(call, op, ty)?;
            }
        }
        Ok(())
    }

    /// Whether a value is the fifth field of a load's or a sample's result.
    pub fn is_status(&self, value: Value) -> bool {
        let module = self.module;
        let is_fifth = matches!(module.op_of(value), Some(Op::ExtractValue(path)) if module[path] == [4]);
        let source = || DxilOp::called_by(module, module.operands_of(value)[0].as_inst()?);
        is_fifth && source().is_some_and(|op| op.result_type() == OpType::ResRet)
    }

    fn check_access(&self, call: InstId, op: DxilOp, resource: ResourceType) -> Checked {
        let (module, kind) = (self.module, resource.kind);
        let is_atomic = matches!(op, AtomicBinOp | AtomicCompareExchange);
        let stores = matches!(op, BufferStore | RawBufferStore | TextureStore | TextureStoreSample);
        require(
            !(is_atomic || stores || op == BufferUpdateCounter) || resource.is_uav(),
            "this resource is read-only",
        )?;
        require(!is_atomic || module[call].ty != TypeId::I64 || self.has_model(6), WIDE_ATOMICS)?;
        let suits = match op {
            BufferLoad | BufferStore => {
                kind.is_raw_or_structured() || matches!(kind, ResourceKind::TypedBuffer | ResourceKind::TBuffer)
            }
            RawBufferLoad | RawBufferStore => kind.is_raw_or_structured(),
            BufferUpdateCounter => kind == ResourceKind::StructuredBuffer,
            CBufferLoad | CBufferLoadLegacy => kind == ResourceKind::CBuffer,
            TextureLoad | TextureStore => kind.offset_count() > 0,
            TextureGather | TextureGatherCmp => kind.is_texture() && matches!(kind.offset_count(), 0 | 2),
            TraceRay | RayQuery_TraceRayInline => kind == ResourceKind::AccelerationStructure,
            _ => !op.compares() || kind != ResourceKind::Texture3D,
        };
        require(suits, WRONG_KIND)?;
        let needed = if kind.is_texture() { kind.coordinate_count() as usize } else { 1 };
        let mut coordinates = arguments(module, call, op, "coord").take(if op == CalculateLOD { 1 } else { needed });
        require(!coordinates.any(|each| module.is_undefined(each)), "this coordinate is not initialized")?;
        check_address(module, call, op, kind)?;
        match op {
            _ if stores => check_store(module, call, op, kind),
            TextureLoad => self.check_offsets(call, op),
            _ if op.param_names().nth(1) == Some("sampler") => self.check_sampling(call, op, resource),
            _ => Ok(()),
        }
    }

    fn check_sampling(&self, call: InstId, op: DxilOp, texture: ResourceType) -> Checked {
        let module = self.module;
        let is_plain_texture = texture.kind.is_texture() && !texture.kind.is_multisampled();
        require(texture.class == ResourceClass::Srv && is_plain_texture, WRONG_KIND)?;
        let sampler =
            self.handles.ty(module.operand(call, 2)).map(|sampler| sampler.sampler == SamplerKind::Comparison);
        if op == CalculateLOD {
            return require(
                sampler != Some(true) || self.has_model(8),
                "a level of detail with a SamplerComparisonState needs shader model 6.8",
            );
        }
        require(
            sampler.is_none_or(|compares| compares == op.compares()),
            "comparisons need a SamplerComparisonState, and other samples a SamplerState",
        )?;
        if matches!(op, TextureGather | TextureGatherCmp | TextureGatherRaw) {
            return Ok(());
        }
        let mut biases = arguments(module, call, op, "bias").filter_map(|bias| module.as_f64(bias));
        require(
            biases.all(|bias| (-16.0..=15.99).contains(&(bias as f32))),
            "a sample's bias must be from -16 to 15.99",
        )?;
        require(
            texture.element.is_float() || self.has_model(7) && !op.compares(),
            "sampling a texture of integers needs shader model 6.7, and cannot compare",
        )?;
        self.check_offsets(call, op)
    }

    fn check_offsets(&self, call: InstId, op: DxilOp) -> Checked {
        let module = self.module;
        let is_fixed = |offset| module.as_i64(offset).is_some() || module.is_undefined(offset);
        require(self.has_model(7) || arguments(module, call, op, "offset").all(is_fixed), OFFSET_RULE)
    }

    pub fn check_ranges(&self, call: InstId, entry: Option<&Entry>) -> Checked {
        let ranges = ranges(self.module, &self.handles, entry, call);
        ranges.into_iter().try_for_each(|range| require(range.nearest(self.module, call).is_none(), range.rule))
    }
}
