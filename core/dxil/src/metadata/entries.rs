//! An entry's record in `!dx.entryPoints`: its signatures and its list of properties.

use dixel_ir::{Diagnostic, MdId, Module, TypeId};

use super::node::{self, Node};
use crate::entry::*;
use crate::signature::{Element, SignatureKind, declared};
use crate::{ShaderFlags, ShaderInfo, Stage, Version};

/// The places in a record.
pub(super) const SIGNATURES: usize = 2;
pub(super) const RESOURCES: usize = 3;
pub(super) const PROPERTIES: usize = 4;

/// The keys in an entry's list of properties.
pub(super) const SHADER_FLAGS: u32 = 0;
const GEOMETRY: u32 = 1;
const DOMAIN: u32 = 2;
const HULL: u32 = 3;
const NUM_THREADS: u32 = 4;
const PAYLOAD_SIZE: u32 = 6;
const ATTRIBUTE_SIZE: u32 = 7;
const STAGE: u32 = 8;
const MESH: u32 = 9;
const AMPLIFICATION: u32 = 10;
const WAVE_SIZE: u32 = 11;
const WAVE_SIZE_RANGE: u32 = 23;

/// The keys in an element's list of properties.
const STREAM: u32 = 0;
const DYNAMIC_MASK: u32 = 2;
const USAGE_MASK: u32 = 3;

pub(super) fn write_signatures(module: &mut Module, info: &ShaderInfo, entry: &Entry) -> MdId {
    if entry.signatures.is_empty() {
        return MdId::NULL;
    }
    let lists = SignatureKind::ALL.map(|kind| {
        let elements = (0..).zip(&entry.signatures[kind]);
        let records: Vec<MdId> = elements.map(|(id, element)| write_element(module, info, id, element)).collect();
        node::list(module, &records)
    });
    module.metadata.tuple(&lists)
}

fn write_element(module: &mut Module, info: &ShaderInfo, id: u32, element: &Element) -> MdId {
    let usage_mask = if info.validator_at_least(5) { element.usage_mask } else { 0 };
    let properties =
        [[STREAM, element.stream], [DYNAMIC_MASK, element.dynamic_mask.into()], [USAGE_MASK, usage_mask.into()]];
    let properties: Vec<u32> = properties.into_iter().filter(|&[_, value]| value != 0).flatten().collect();
    let mut fields = declared::common_fields(module, id, element, TypeId::I8);
    fields.push(node::number_list(module, &properties));
    let record = module.metadata.tuple(&fields);
    module.metadata.spans[record] = element.span;
    record
}

fn read_element(record: Node) -> Option<Element> {
    let property = |tag| record.at(10).property(tag).and_then(Node::number).unwrap_or(0);
    Some(Element {
        stream: property(STREAM),
        dynamic_mask: property(DYNAMIC_MASK) as u8,
        usage_mask: property(USAGE_MASK) as u8,
        ..declared::read_common_fields(record)?
    })
}

/// The key and the value for flags, or nothing if there are none.
pub(super) fn flags_property(module: &mut Module, flags: ShaderFlags) -> Vec<MdId> {
    if flags.is_empty() {
        Vec::new()
    } else {
        vec![module.md_i32(SHADER_FLAGS), module.md_int(TypeId::I64, flags.bits())]
    }
}

/// The flags in an entry's own record. A library's are in a record of their own.
pub(super) fn flags_of(info: &ShaderInfo, entry: &Entry) -> ShaderFlags {
    let mut flags = if info.target.stage == Stage::Library { ShaderFlags::empty() } else { info.flags.combined };
    flags.set(ShaderFlags::EARLY_DEPTH_STENCIL, entry.state == StageState::Pixel { early_depth_stencil: true });
    flags
}

pub(super) fn write_properties(module: &mut Module, info: &ShaderInfo, entry: &Entry) -> MdId {
    let mut properties = Vec::new();
    if info.target.stage == Stage::Library && entry.stage != Stage::Library {
        properties.push((STAGE, module.md_i32(entry.stage.number())));
    }
    write_state(module, entry, &mut properties);
    properties.extend(entry.wave_size.map(|size| match info.target.shader_model >= Version::new(6, 8) {
        true => (WAVE_SIZE_RANGE, node::number_list(module, &[size.min, size.max, size.preferred])),
        false => (WAVE_SIZE, node::number_list(module, &[size.min])),
    }));
    let mut items = flags_property(module, flags_of(info, entry));
    items.extend(properties.into_iter().flat_map(|(tag, value)| [module.md_i32(tag), value]));
    node::list(module, &items)
}

fn write_state(module: &mut Module, entry: &Entry, properties: &mut Vec<(u32, MdId)>) {
    let mut with_threads = |numbers: &[u32]| {
        let mut fields = vec![node::number_list(module, &entry.num_threads)];
        fields.extend(node::numbers(module, numbers));
        module.metadata.tuple(&fields)
    };
    let property = match entry.state {
        StageState::None if entry.stage == Stage::Compute => {
            (NUM_THREADS, node::number_list(module, &entry.num_threads))
        }
        StageState::None | StageState::Pixel { .. } => return,
        StageState::Geometry(GeometryState { input, max_vertex_count, stream_mask, topology, instances }) => {
            let numbers = [input.number(), max_vertex_count, stream_mask, topology.number(), instances];
            (GEOMETRY, node::number_list(module, &numbers))
        }
        StageState::Hull(state) => {
            let mut fields = vec![module.metadata.value(state.patch_function.into())];
            fields.extend(node::numbers(module, &[state.input_control_points, state.output_control_points]));
            fields.extend(node::numbers(
                module,
                &[state.domain.number(), state.partitioning.number(), state.output.number()],
            ));
            fields.push(module.md_int(TypeId::FLOAT, state.max_tess_factor.into()));
            (HULL, module.metadata.tuple(&fields))
        }
        StageState::Domain { domain, input_control_points } => {
            (DOMAIN, node::number_list(module, &[domain.number(), input_control_points]))
        }
        StageState::Mesh(MeshState { max_vertices, max_primitives, topology, payload_size }) => {
            (MESH, with_threads(&[max_vertices, max_primitives, topology.number(), payload_size]))
        }
        StageState::Amplification { payload_size } => (AMPLIFICATION, with_threads(&[payload_size])),
        StageState::Ray { payload_size, attribute_size } => {
            properties.push((PAYLOAD_SIZE, module.md_i32(payload_size)));
            if !matches!(entry.stage, Stage::AnyHit | Stage::ClosestHit) {
                return;
            }
            (ATTRIBUTE_SIZE, module.md_i32(attribute_size))
        }
    };
    properties.push(property);
}

pub(super) fn read_flags(record: Node) -> ShaderFlags {
    let bits = record.at(PROPERTIES).property(SHADER_FLAGS).and_then(|flags| record.module.md_as_u64(flags.id));
    ShaderFlags::from_bits_retain(bits.unwrap_or(0))
}

/// `None` for a library's first record, which has no function.
pub(super) fn read(record: Node, module_stage: Stage) -> Result<Option<Entry>, Diagnostic> {
    let Some(function) = record.at(0).function() else { return Ok(None) };
    let properties = record.at(PROPERTIES);
    let stage = match properties.property(STAGE) {
        Some(stage) => stage.number().and_then(Stage::from_number),
        None => Some(module_stage),
    };
    let stage = stage.ok_or_else(|| record.error("this entry's stage is not supported"))?;
    let three = |node: Node| [0, 1, 2].map(|index| node.number_at(index).unwrap_or(0));
    let group_state = || Some(properties.property(MESH).or(properties.property(AMPLIFICATION))?.at(0));
    let wave_size = properties.property(WAVE_SIZE).or(properties.property(WAVE_SIZE_RANGE));
    Ok(Some(Entry {
        function,
        name: record.text_at(1).ok_or_else(|| record.error("this entry has no name"))?.to_owned(),
        stage,
        num_threads: properties.property(NUM_THREADS).or_else(group_state).map(three).unwrap_or_default(),
        wave_size: wave_size.map(three).map(|[min, max, preferred]| WaveSize { min, max, preferred }),
        state: read_state(record, stage).unwrap_or(StageState::None),
        signatures: declared::read_signatures(record.at(SIGNATURES), 0, read_element)?,
    }))
}

fn read_state(record: Node, stage: Stage) -> Option<StageState> {
    let properties = record.at(PROPERTIES);
    let field = |tag, index| properties.property(tag)?.number_at(index);
    let size = |tag| properties.property(tag).and_then(Node::number);
    Some(match stage {
        Stage::Pixel => {
            StageState::Pixel { early_depth_stencil: read_flags(record).contains(ShaderFlags::EARLY_DEPTH_STENCIL) }
        }
        Stage::Geometry => StageState::Geometry(GeometryState {
            input: InputPrimitive::from_number(field(GEOMETRY, 0)?)?,
            max_vertex_count: field(GEOMETRY, 1)?,
            stream_mask: field(GEOMETRY, 2)?,
            topology: StreamTopology::from_number(field(GEOMETRY, 3)?)?,
            instances: field(GEOMETRY, 4)?,
        }),
        Stage::Hull => StageState::Hull(HullState {
            patch_function: properties.property(HULL)?.at(0).function()?,
            input_control_points: field(HULL, 1)?,
            output_control_points: field(HULL, 2)?,
            domain: Domain::from_number(field(HULL, 3)?)?,
            partitioning: Partitioning::from_number(field(HULL, 4)?)?,
            output: TessellatorOutput::from_number(field(HULL, 5)?)?,
            max_tess_factor: (record.module.as_f64(properties.property(HULL)?.at(6).value()?)? as f32).to_bits(),
        }),
        Stage::Domain => StageState::Domain {
            domain: Domain::from_number(field(DOMAIN, 0)?)?,
            input_control_points: field(DOMAIN, 1)?,
        },
        Stage::Mesh => StageState::Mesh(MeshState {
            max_vertices: field(MESH, 1)?,
            max_primitives: field(MESH, 2)?,
            topology: MeshTopology::from_number(field(MESH, 3)?)?,
            payload_size: field(MESH, 4)?,
        }),
        Stage::Amplification => StageState::Amplification { payload_size: field(AMPLIFICATION, 1)? },
        _ => StageState::Ray { payload_size: size(PAYLOAD_SIZE)?, attribute_size: size(ATTRIBUTE_SIZE).unwrap_or(0) },
    })
}
