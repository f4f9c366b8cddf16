//! The rules that tie an entry's code to its signatures and its stage.

use dixel_dxil::entry::Domain;
use dixel_dxil::flags::barrier_needs_group;
use dixel_dxil::ops::DxilOp::{self, *};
use dixel_dxil::signature::{Access, Element, Interpolation, Packing, STREAMS, SemanticKind, SignatureKind};
use dixel_dxil::{Entry, GROUP_SHARED, ShaderFlags, ShaderInfo, Stage, StageState, Version};
use dixel_ir::analysis::address::Address;
use dixel_ir::analysis::dominators::Dominators;
use dixel_ir::analysis::post_dominators::PostDominators;
use dixel_ir::{AttrKind, Attribute, Diagnostic, FuncId, InstId, Module, TypeId};
use rustc_hash::FxHashSet;

use super::{Checked, Findings, require};
use crate::shared::memory::group_shared_limit;

pub const NO_GROUP: &str = "only compute, mesh and amplification shaders have group-shared memory";

pub fn check_entry(module: &Module, info: &ShaderInfo, entry: &Entry, findings: &mut Findings) {
    if entry.functions().any(|function| module.is_declaration(function)) {
        return findings.note(module.span_of(entry.function), Err("an entry point must have a body".into()));
    }
    findings.add(entry.check(module, info.target.shader_model).err());
    findings.note(module.span_of(entry.function), check_parameters(module, entry));
    check_outputs_are_written(entry, findings);
    let calls = |wanted: &[DxilOp]| -> Vec<InstId> {
        let insts = module.function_insts(entry.function);
        insts.filter(|&inst| DxilOp::called_by(module, inst).is_some_and(|op| wanted.contains(&op))).collect()
    };
    let mut at_each = |calls: &[InstId], check: &dyn Fn(InstId) -> Checked| {
        calls.iter().for_each(|&call| findings.note(module.span_of(call), check(call)));
    };
    match entry.stage {
        Stage::Pixel => {
            let has_inner = !calls(&[InnerCoverage]).is_empty();
            at_each(&calls(&[Coverage]), &|_| {
                require(!has_inner, "SV_Coverage and SV_InnerCoverage exclude each other")
            });
            let has_native_16_bit_types = info.flags.combined.contains(ShaderFlags::NATIVE_LOW_PRECISION_MODE);
            let has_room = Packing { has_native_16_bit_types, ..Packing::default() }
                .has_room_for_view_id(&entry.signatures.inputs);
            at_each(&calls(&[ViewID]), &|_| require(has_room, "SV_ViewID needs a free component among the inputs"));
        }
        Stage::Mesh => {
            let (counts, payloads) = (calls(&[SetMeshOutputCounts]), calls(&[GetMeshPayload]));
            at_each(&counts, &|call| require(call == counts[0], "SetMeshOutputCounts can be called only once"));
            at_each(&payloads, &|call| require(call == payloads[0], "a mesh shader can get its payload only once"));
            let dominators = Dominators::new(module, entry.function);
            let follows = |call: InstId| {
                let blocks = counts.first().and_then(|&count| module[count].block).zip(module[call].block);
                let holds = blocks.is_some_and(|(upper, lower)| dominators.dominates(upper, lower));
                require(holds, "every path to a mesh's output must call SetMeshOutputCounts first")
            };
            at_each(&calls(&[StoreVertexOutput, StorePrimitiveOutput, EmitIndices]), &follows);
        }
        Stage::Amplification => {
            const ONCE: &str = "an amplification shader must call DispatchMesh exactly once, on every path";
            let (dispatches, tree) = (calls(&[DispatchMesh]), PostDominators::new(module, entry.function));
            let always = |call: InstId| {
                module
                    .entry_block(entry.function)
                    .is_some_and(|start| tree.chain(start).any(|block| Some(block) == module[call].block))
            };
            at_each(&dispatches, &|call| require(call == dispatches[0] && always(call), ONCE));
            findings.note(module.span_of(entry.function), require(!dispatches.is_empty(), ONCE));
        }
        _ => {}
    }
    check_group_shared(module, entry, findings);
}

fn check_parameters(module: &Module, entry: &Entry) -> Checked {
    let wanted = match entry.stage {
        Stage::AnyHit | Stage::ClosestHit => 2,
        Stage::Miss | Stage::Callable => 1,
        _ => 0,
    };
    let has_shape =
        |function: FuncId| module.args(function).len() == wanted && module.result_type(function) == TypeId::VOID;
    if wanted == 0 {
        return require(entry.functions().all(has_shape), "an entry point in DXIL has neither arguments nor a result");
    }
    let rule = "a ray-tracing shader has no result, and takes its payload, and a hit's attributes, as structs";
    require(has_shape(entry.function), rule)?;
    let StageState::Ray { payload_size, attribute_size } = entry.state else { return Err(rule.into()) };
    let list = &module.attributes[module[entry.function].attributes];
    [payload_size, attribute_size].into_iter().enumerate().take(wanted).try_for_each(|(index, size)| {
        let Some(&Attribute::Type(_, ty)) = module.attributes.find(list.param(index), AttrKind::ByRef) else {
            return Err(rule.into());
        };
        require(module.types.as_struct(ty).is_some(), rule)?;
        require(
            module.types.alloc_size(ty) <= size.into(),
            "the entry's payload or attributes are larger than it declares",
        )
    })
}

/// A hull shader's control points are the one output that may lack a system value.
fn check_outputs_are_written(entry: &Entry, findings: &mut Findings) {
    let outputs =
        &entry.signatures[if entry.stage == Stage::Hull { SignatureKind::Patch } else { SignatureKind::Output }];
    let is_lacking = |element: &&Element| {
        !matches!(element.kind, SemanticKind::Arbitrary | SemanticKind::Target)
            && element.usage_mask != (1 << element.columns) - 1
    };
    let error = |element: &Element| {
        Diagnostic::error(format!("not every component of the output '{}' is written", element.semantic()))
            .at(element.span)
    };
    findings.add(outputs.iter().filter(is_lacking).map(error));
}

fn check_group_shared(module: &Module, entry: &Entry, findings: &mut Findings) {
    let (limit, rule) = match entry.stage {
        Stage::Mesh => (group_shared_limit(entry.stage), "a mesh shader's group-shared memory is limited to 28 KiB"),
        Stage::Compute | Stage::Amplification => {
            (group_shared_limit(entry.stage), "group-shared memory is limited to 32 KiB")
        }
        _ => (0, NO_GROUP),
    };
    let (mut seen, mut bytes) = (FxHashSet::default(), 0u64);
    for inst in entry.functions().flat_map(|function| module.function_insts(function)) {
        let pointers = module.operands(inst).filter(|&operand| {
            operand.is_constant() && module.types.address_space(module.type_of(operand)) == Some(GROUP_SHARED)
        });
        for global in pointers
            .filter_map(|pointer| Address::of(module, pointer).root.as_global())
            .filter(|&global| seen.insert(global))
        {
            bytes = bytes.saturating_add(module.types.alloc_size(module[global].value_type));
            findings.note(
                if limit == 0 { module.span_of(inst) } else { module.span_of(global) },
                require(bytes <= limit, rule),
            );
        }
    }
}

/// Whether the entry's threads fall into quads.
pub fn has_quads(entry: &Entry) -> bool {
    let [x, y, z] = entry.num_threads;
    if [y, z] == [1, 1] { x % 4 == 0 } else { x % 2 == 0 && y % 2 == 0 }
}

/// Checks that an operation can run for `entry`, or without one in the module's stage.
pub fn check_operation(module: &Module, info: &ShaderInfo, entry: Option<&Entry>, call: InstId, op: DxilOp) -> Checked {
    let stage = entry.map_or(info.target.stage, |entry| entry.stage);
    require(op.is_allowed_in(stage) || stage == Stage::Library, "this operation is not allowed in this stage")?;
    if op.takes_derivatives() && stage.has_thread_groups() {
        require(
            info.target.shader_model >= Version::new(6, 6),
            "outside pixel shaders, derivatives and the samples that use them need shader model 6.6",
        )?;
        require(
            entry.is_none_or(has_quads),
            "derivatives need a group of quads: a row of a multiple of 4 threads, or even sizes along x and y",
        )?;
    }
    require(
        !barrier_needs_group(module, call, op) || stage.has_thread_groups() || stage == Stage::Library,
        "this barrier needs a thread group; other stages have only DeviceMemoryBarrier",
    )
}

/// Checks a call in a function of `entry`, or in a function that is no entry's.
pub fn check_call(module: &Module, entry: Option<&Entry>, call: InstId, op: DxilOp) -> Checked {
    let access = Access::of(module, call);
    let Some(entry) = entry else {
        return require(access.is_none(), "only an entry point itself can read and write its signatures");
    };
    let is_in_patch_function = module.function_of(call) == entry.patch_function();
    let constant = |index| module.as_u32(module.operand(call, index));
    match (op, entry.state) {
        (StorePatchConstant | LoadOutputControlPoint, _) => {
            require(is_in_patch_function, "only a patch constant function can do this")?
        }
        (StoreOutput | OutputControlPointID, _) => {
            require(!is_in_patch_function, "a patch constant function has no control point of its own")?
        }
        (DomainLocation, StageState::Domain { domain, .. }) => {
            let count = if domain == Domain::Quad { 2 } else { 3 };
            require(constant(1).is_some_and(|axis| axis < count), "the domain has no such coordinate")?;
        }
        (EmitStream | CutStream | EmitThenCutStream, StageState::Geometry(state)) => {
            let exists = constant(1).is_some_and(|stream| stream < STREAMS && state.stream_mask >> stream & 1 == 1);
            require(exists, "the geometry shader has no such stream")?;
        }
        _ => {}
    }
    access.map_or(Ok(()), |access| check_access(entry, access))
}

fn check_access(entry: &Entry, access: Access) -> Checked {
    let (element, _) = access
        .target(&entry.signatures)
        .ok_or("the entry's signatures (!dx.semantic.signatures) have no such element or column")?;
    let is_constant = element.interpolation == Interpolation::Constant;
    match access.op {
        EvalCentroid | EvalSampleIndex | EvalSnapped => {
            require(element.kind != SemanticKind::Position, "SV_Position cannot be evaluated at another place")?;
            require(!is_constant, "a nointerpolation input cannot be evaluated at another place")
        }
        AttributeAtVertex => require(is_constant, "GetAttributeAtVertex needs a nointerpolation input"),
        _ => Ok(()),
    }
}
