//! The rules for calls, most of which are of DXIL's operations.

use dixel_dxil::ops::DxilOp::{self, *};
use dixel_dxil::ops::{OpType, Overload};
use dixel_dxil::{
    ElementType, Resource, ResourceClass, ResourceKind, ResourceType, SamplerKind, ShaderInfo, Stage, Version,
};
use dixel_ir::{FuncId, InstId, Intrinsic, Module, Op, TypeId, Value};
use rustc_hash::FxHashSet;

use super::{Checked, require};

pub const WIDE_ATOMICS: &str = "64-bit atomics need shader model 6.6";

pub struct Calls<'m> {
    module: &'m Module,
    info: &'m ShaderInfo,
    /// The functions that have been checked for calls of each operation.
    declarations: FxHashSet<(FuncId, DxilOp)>,
}

impl<'m> Calls<'m> {
    pub fn new(module: &'m Module, info: &'m ShaderInfo) -> Self {
        Self { module, info, declarations: FxHashSet::default() }
    }

    pub fn check(&mut self, inst: InstId) -> Checked {
        let module = self.module;
        if !matches!(module[inst].op, Op::Call(_)) {
            return Ok(());
        }
        let callee = module.callee(inst).ok_or("DXIL has no indirect calls")?;
        if let Some(op) = DxilOp::called_by(module, inst) {
            if self.declarations.insert((callee, op)) {
                require(
                    is_name_of(op, module.name(callee)),
                    "this opcode does not belong to this function or overload",
                )?;
            }
            return self.check_operation(inst, op);
        }
        match module.intrinsic(callee) {
            Some(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd) => {
                require(self.has_model(6), "lifetime markers need shader model 6.6")
            }
            Some(_) => Err("DXIL has no such intrinsic".into()),
            None => require(
                !module.is_declaration(callee) || self.info.target.stage == Stage::Library,
                "only a library may call a function that it does not define",
            ),
        }
    }

    fn has_model(&self, minor: u32) -> bool {
        self.info.target.shader_model >= Version::new(6, minor)
    }

    /// What a lowered handle is to, by the call that it was made from. A handle from a heap has no record.
    fn resource(&self, handle: Value) -> Option<&'m Resource> {
        self.info.resources.find(self.module[handle.as_inst()?].stamp.origin?)
    }

    fn resource_type(&self, handle: Value) -> Option<ResourceType> {
        let from_heap =
            || ResourceType::of(&self.module.types, self.module[self.module[handle.as_inst()?].stamp.origin?].ty);
        self.resource(handle).map(|resource| resource.ty).or_else(from_heap)
    }

    fn check_operation(&self, call: InstId, op: DxilOp) -> Checked {
        let (module, stage) = (self.module, self.info.target.stage);
        let arity = op.param_types().len();
        require(module.operands(call).len() == arity + 2, "this call does not have the arguments of its opcode")?;
        require(self.has_model(op.min_minor_version()), "this operation needs a later shader model")?;
        require(op.is_allowed_in(stage), "this operation is not allowed in this stage")?;
        require(
            !op.takes_derivatives() || !stage.has_thread_groups() || self.has_model(6),
            "outside pixel shaders, derivatives and the samples that use them need shader model 6.6",
        )?;
        require(
            !matches!(op, LoadInput | StoreOutput) || stage != Stage::Compute,
            "a compute shader has no signatures",
        )?;
        if matches!(op, CreateHandle | CreateHandleFromBinding) {
            return self.check_register(call, module.operand(call, arity - 1));
        }
        if op.param_types().first() != Some(&OpType::Handle) || op == AnnotateHandle {
            return Ok(());
        }
        let handle = module.operand(call, 1);
        let is_made = handle.as_inst().and_then(|inst| DxilOp::called_by(module, inst)).is_some();
        require(is_made, "a handle in DXIL must come straight from the operation that makes it")?;
        self.resource_type(handle).map_or(Ok(()), |resource| self.check_access(call, op, resource))
    }

    fn check_register(&self, handle: InstId, register: Value) -> Checked {
        let Some(binding) = self.resource(handle.into()).map(|resource| resource.binding) else { return Ok(()) };
        let is_bound = |register| (binding.lower_bound..=binding.upper_bound()).contains(&register);
        require(self.module.as_u32(register).is_none_or(is_bound), "this index is outside its array of resources")
    }

    fn check_access(&self, call: InstId, op: DxilOp, resource: ResourceType) -> Checked {
        let module = self.module;
        let kind = resource.kind;
        let is_atomic = matches!(op, AtomicBinOp | AtomicCompareExchange);
        let writes = is_atomic || matches!(op, BufferStore | RawBufferStore | TextureStore | BufferUpdateCounter);
        require(!writes || resource.is_uav(), "this resource is read-only")?;
        require(!is_atomic || module[call].ty != TypeId::I64 || self.has_model(6), WIDE_ATOMICS)?;
        let suits = match op {
            BufferLoad | BufferStore => {
                kind.is_raw_or_structured() || matches!(kind, ResourceKind::TypedBuffer | ResourceKind::TBuffer)
            }
            RawBufferLoad | RawBufferStore => kind.is_raw_or_structured(),
            BufferUpdateCounter => kind == ResourceKind::StructuredBuffer,
            CBufferLoadLegacy => kind == ResourceKind::CBuffer,
            TextureLoad | TextureStore => kind.offset_count() > 0,
            TextureGather | TextureGatherCmp => kind.is_texture() && matches!(kind.offset_count(), 0 | 2),
            _ => true,
        };
        require(suits, WRONG_KIND)?;
        match op {
            CBufferLoadLegacy => {
                let start = module.as_u64(module.operand(call, 2)).map_or(0, |row| row.saturating_mul(16));
                require(start < resource.cbuffer_size.max(1).into(), "this row is past the end of its constant buffer")
            }
            TextureLoad => self.check_offsets(call, 6),
            _ if op.param_types().get(1) == Some(&OpType::Handle) => self.check_sampling(call, op, resource),
            _ => Ok(()),
        }
    }

    fn check_sampling(&self, call: InstId, op: DxilOp, texture: ResourceType) -> Checked {
        let is_plain_texture = texture.kind.is_texture() && !texture.kind.is_multisampled();
        require(texture.class == ResourceClass::Srv && is_plain_texture, WRONG_KIND)?;
        let compares = op.compares();
        let sampler = self.resource(self.module.operand(call, 2)).map(|sampler| sampler.ty.sampler);
        require(
            op == CalculateLOD || sampler.is_none_or(|sampler| (sampler == SamplerKind::Comparison) == compares),
            "comparisons need a SamplerComparisonState, and other samples a SamplerState",
        )?;
        if matches!(op, CalculateLOD | TextureGather | TextureGatherCmp) {
            return Ok(());
        }
        let is_float = texture.element >= ElementType::F16;
        require(is_float || self.has_model(7), "sampling a texture of integers needs shader model 6.7")?;
        self.check_offsets(call, 7)
    }

    /// `first` is the operand of the first of three offsets.
    fn check_offsets(&self, call: InstId, first: usize) -> Checked {
        let module = self.module;
        let is_small = |offset| module.is_undefined(offset) || matches!(module.as_i64(offset), Some(-8..=7));
        require(
            self.has_model(7) || module.operands(call).skip(first).take(3).all(is_small),
            "before shader model 6.7, a texel offset must be a constant from -8 to 7",
        )
    }
}

const WRONG_KIND: &str = "this operation does not work on this kind of resource";

fn is_name_of(op: DxilOp, function: &str) -> bool {
    let (class, suffix) = function.trim_start_matches("dx.op.").split_once('.').unzip();
    let fits =
        |overload: Overload| matches!(overload, Overload::Struct | Overload::Object) || suffix == Some(overload.name());
    match op.overloads().is_empty() {
        true => function.strip_prefix("dx.op.") == Some(op.class()),
        false => class == Some(op.class()) && op.overloads().iter().any(fits),
    }
}
