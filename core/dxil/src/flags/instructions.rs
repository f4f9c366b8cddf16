//! The flags that each instruction asks for before lowering, which is when LLVM works them out.

use dixel_ir::intrinsics::Intrinsic::{self, *};
use dixel_ir::{BinOp, CastOp, FuncId, InstId, Module, Op, TypeId, Value};

use super::{ShaderFlags, counts_every_uav_load};
use crate::{ResourceClass, ResourceType, ShaderInfo, Stage, Version};

pub(super) struct Scanner<'a> {
    pub module: &'a Module,
    pub info: &'a ShaderInfo,
}

pub(super) fn flag_if(flag: ShaderFlags, condition: bool) -> ShaderFlags {
    if condition { flag } else { ShaderFlags::empty() }
}

/// The flags that follow from the types that an instruction works on.
pub(super) fn of_types(module: &Module, inst: InstId, seen_as: &impl Fn(TypeId) -> TypeId) -> ShaderFlags {
    let of_type = |ty| match seen_as(ty) {
        TypeId::DOUBLE => ShaderFlags::DOUBLES,
        TypeId::I64 => ShaderFlags::INT64_OPS,
        TypeId::HALF | TypeId::I16 => ShaderFlags::LOW_PRECISION_PRESENT,
        _ => ShaderFlags::empty(),
    };
    let mut flags = of_type(module[inst].ty);
    // A lane's index does not count.
    if !matches!(module[inst].op, Op::ExtractElement | Op::InsertElement) {
        flags.extend(module.operands(inst).map(|operand| of_type(module.type_of(operand))));
    }
    let (needs, flag) = match module[inst].op {
        Op::Binary(BinOp::FDiv) | Op::Cast(CastOp::UiToFp | CastOp::SiToFp | CastOp::FpToUi | CastOp::FpToSi) => {
            (ShaderFlags::DOUBLES, ShaderFlags::DOUBLE_EXTENSIONS)
        }
        Op::AtomicRmw { .. } | Op::CmpXchg { .. } => {
            (ShaderFlags::INT64_OPS, ShaderFlags::ATOMIC_INT64_ON_GROUP_SHARED)
        }
        _ => return flags,
    };
    flags | flag_if(flag, flags.contains(needs))
}

/// Whether a sample's last argument makes it need tiled resources.
pub(super) fn has_lod_clamp(module: &Module, info: &ShaderInfo, clamp: Value) -> bool {
    info.validator_at_least(8) && module.as_f64(clamp) != Some(0.0) && !module.is_undefined(clamp)
}

impl Scanner<'_> {
    pub fn function(&self, function: FuncId) -> ShaderFlags {
        let insts = self.module.function_insts(function).filter(|&inst| !self.module[inst].is_word_arithmetic());
        insts.map(|inst| self.instruction(inst)).collect()
    }

    fn instruction(&self, inst: InstId) -> ShaderFlags {
        let module = self.module;
        let intrinsic = module.called_intrinsic(inst);
        // Lowering takes a loaded vector apart where it is used, so an unused one leaves no trace.
        let is_unused_vector = matches!(module[inst].op, Op::ExtractValue(_))
            && module.types.is_vector(module[inst].ty)
            && !module.has_uses(inst);
        if is_unused_vector || matches!(intrinsic, Some(LifetimeStart | LifetimeEnd)) {
            return ShaderFlags::empty();
        }
        let flags = of_types(module, inst, &|ty| module.types.scalar(ty));
        flags
            | match intrinsic {
                Some(Fma) => flag_if(ShaderFlags::DOUBLE_EXTENSIONS, flags.contains(ShaderFlags::DOUBLES)),
                Some(intrinsic) => self.intrinsic(inst, intrinsic),
                None => ShaderFlags::empty(),
            }
    }

    fn intrinsic(&self, call: InstId, intrinsic: Intrinsic) -> ShaderFlags {
        let argument = |index| self.module.operand(call, index);
        let offsets = |index| flag_if(ShaderFlags::ADVANCED_TEXTURE_OPS, !self.has_constant_lanes(argument(index)));
        let clamp =
            |index| flag_if(ShaderFlags::TILED_RESOURCES, has_lod_clamp(self.module, self.info, argument(index)));
        let derivatives = flag_if(
            ShaderFlags::DERIVATIVES_IN_MESH_AND_AMPLIFICATION,
            matches!(self.info.target.stage, Stage::Mesh | Stage::Amplification),
        );
        match intrinsic {
            DxResourceHandleFromBinding | DxResourceHandleFromHeap => self.handle(call, intrinsic),
            DxResourceLoadTypedbuffer => self.load(call) | self.status_check(call),
            DxResourceLoadRawbuffer => self.load(call) | self.status_check(call),
            DxResourceLoadLevel | DxResourceLoadMs => self.load(call) | offsets(3),
            DxResourceAtomicBinop | DxResourceAtomicCompareExchange => self.atomic(call),
            DxResourceSample => derivatives | offsets(3),
            DxResourceSampleClamp => derivatives | offsets(3) | clamp(4),
            DxResourceSamplebias | DxResourceSamplecmp => derivatives | offsets(4),
            DxResourceSamplebiasClamp | DxResourceSamplecmpClamp => derivatives | offsets(4) | clamp(5),
            DxResourceSamplelevel | DxResourceSamplecmplevelzero => offsets(4),
            DxResourceSamplegrad => offsets(5),
            DxResourceSamplegradClamp => offsets(5) | clamp(6),
            DxResourceCalculateLod | DxResourceCalculateLodUnclamped => derivatives,
            DxDdxCoarse | DxDdxFine | DxDdyCoarse | DxDdyFine => derivatives,
            _ => {
                let name = intrinsic.name();
                flag_if(ShaderFlags::WAVE_OPS, name.starts_with("llvm.dx.wave.") || name.starts_with("llvm.dx.quad."))
            }
        }
    }

    /// Scalarization leaves a vector as a chain of insertions, whose lanes can all be constant.
    fn has_constant_lanes(&self, mut vector: Value) -> bool {
        for _ in 0..4 {
            let Some(insertion) = vector.as_inst().filter(|&inst| self.module[inst].op == Op::InsertElement) else {
                break;
            };
            if !self.module.operand(insertion, 1).is_constant() {
                return false;
            }
            vector = self.module.operand(insertion, 0);
        }
        vector.is_constant()
    }

    fn resource_type(&self, handle: impl Into<Value>) -> Option<ResourceType> {
        ResourceType::of(&self.module.types, self.module.type_of(handle))
    }

    fn handle(&self, call: InstId, intrinsic: Intrinsic) -> ShaderFlags {
        let Some(ty) = self.resource_type(call) else { return ShaderFlags::empty() };
        let source = match (intrinsic, ty.class) {
            (DxResourceHandleFromHeap, ResourceClass::Sampler) => ShaderFlags::SAMPLER_HEAP_INDEXING,
            (DxResourceHandleFromHeap, _) => ShaderFlags::RESOURCE_HEAP_INDEXING,
            _ => flag_if(ShaderFlags::RAW_AND_STRUCTURED_BUFFERS, ty.kind.is_raw_or_structured()),
        };
        let writes = ty.is_uav() && self.info.validator_at_least(8);
        source
            | flag_if(ShaderFlags::RESOURCES_MAY_NOT_ALIAS, writes)
            | flag_if(ShaderFlags::WRITEABLE_MSAA_TEXTURES, writes && ty.kind.is_multisampled())
    }

    fn load(&self, call: InstId) -> ShaderFlags {
        let counts_all = counts_every_uav_load(self.info) && self.info.target.dxil == Version::new(1, 0);
        let ty = self.resource_type(self.module.operand(call, 0));
        flag_if(
            ShaderFlags::TYPED_UAV_LOAD_ADDITIONAL_FORMATS,
            ty.is_some_and(|ty| ty.is_uav() && (counts_all || ty.components > 1)),
        )
    }

    /// Reading a load's status becomes `CheckAccessFullyMapped`.
    fn status_check(&self, load: InstId) -> ShaderFlags {
        let module = self.module;
        let reads_status = |user: InstId| matches!(module[user].op, Op::ExtractValue(path) if module[path] == [1]);
        flag_if(ShaderFlags::TILED_RESOURCES, module.users(load).any(reads_status))
    }

    fn atomic(&self, call: InstId) -> ShaderFlags {
        if self.module[call].ty != TypeId::I64 {
            return ShaderFlags::empty();
        }
        let handle = self.module.operand(call, 0);
        let is_typed = self.resource_type(handle).is_some_and(|ty| ty.kind.is_typed());
        let is_from_heap = self.module.called_intrinsic(handle) == Some(DxResourceHandleFromHeap);
        flag_if(ShaderFlags::ATOMIC_INT64_ON_TYPED_RESOURCE, is_typed)
            | flag_if(ShaderFlags::ATOMIC_INT64_ON_HEAP_RESOURCE, is_from_heap)
    }
}
