//! The PSV0 part, by which the runtime checks a pipeline without reading bitcode.

use dixel_dxil::root_signature::Registers;
use dixel_dxil::signature::{
    Dependencies, Element, STREAMS, SemanticKind, SignatureKind, Table, component_count, set_words,
};
use dixel_dxil::{Entry, GROUP_SHARED, ShaderFlags, ShaderInfo, Stage, StageState, Version, WaveSize, metadata};
use dixel_ir::Module;

use super::signature::component_type;
use super::{push_words, resources_in_order};
use crate::psv::{self, INFO_SIZES, RESOURCE_SIZES};

/// What the validator takes a module to be for if it does not say.
const UNSTATED_VALIDATOR: Version = Version::new(1, 0);
const ELEMENT_SIZE: u32 = 16;

pub fn write(module: &Module, info: &ShaderInfo) -> Vec<u8> {
    let (version, entry) = (psv::version_for(info.validator.unwrap_or(UNSTATED_VALIDATOR)), info.only_entry());
    let mut tables = Tables { strings: vec![0], indices: Vec::new() };
    let elements =
        entry.into_iter().flat_map(|entry| SignatureKind::ALL.into_iter().flat_map(|kind| &entry.signatures[kind]));
    let elements: Vec<[u32; 4]> = elements.map(|element| tables.element(info, element)).collect();
    let name = entry.filter(|_| version >= 3).map_or(0, |entry| tables.string(&entry.name));
    let runtime_info = match entry {
        Some(entry) => runtime_info(module, info, entry, name),
        None => [0, 0, 0, 0, 0, u32::MAX, info.target.stage.number(), 0, 0, 0, 0, 0, 0, 0],
    };

    let mut bytes = Vec::new();
    push_words(&mut bytes, &[INFO_SIZES[version]]);
    push_words(&mut bytes, &runtime_info[..INFO_SIZES[version] as usize / 4]);
    push_resources(&mut bytes, info, RESOURCE_SIZES[usize::from(version >= 2)]);
    if version == 0 {
        return bytes;
    }
    tables.strings.resize(tables.strings.len().next_multiple_of(4), 0);
    push_words(&mut bytes, &[tables.strings.len() as u32]);
    bytes.extend(tables.strings);
    push_words(&mut bytes, &[tables.indices.len() as u32]);
    push_words(&mut bytes, &tables.indices);
    if let Some(entry) = entry.filter(|_| !elements.is_empty()) {
        push_words(&mut bytes, &[ELEMENT_SIZE]);
        push_words(&mut bytes, elements.as_flattened());
        let uses_view_id = info.flags.combined.contains(ShaderFlags::VIEW_ID);
        push_dependencies(
            &mut bytes,
            entry.stage,
            &Dependencies::from_words(&metadata::dependency_words(module), entry, uses_view_id),
        );
    }
    bytes
}

/// What the records of elements point into. The strings start with the empty one.
struct Tables {
    strings: Vec<u8>,
    indices: Vec<u32>,
}

impl Tables {
    fn string(&mut self, text: &str) -> u32 {
        let offset = self.strings.len() as u32;
        self.strings.extend(text.bytes().chain([0]));
        offset
    }

    fn element(&mut self, info: &ShaderInfo, element: &Element) -> [u32; 4] {
        const ALLOCATED: u32 = 0x40;
        let name = if element.kind == SemanticKind::Arbitrary { self.string(&element.name) } else { 0 };
        let known = self.indices.windows(element.indices.len()).position(|run| run == element.indices);
        let indices = known.unwrap_or_else(|| {
            self.indices.extend(&element.indices);
            self.indices.len() - element.indices.len()
        });
        let (row, start) = element.location.map_or((0, 0), |at| (at.row, ALLOCATED | at.column << 4));
        let place = [element.rows(), row, element.columns | start, element.kind.number()];
        let dynamic_mask = u32::from(element.dynamic_mask) | element.stream << 4;
        let format = [component_type(info, element.ty), element.interpolation.number(), dynamic_mask, 0];
        [name, indices as u32, word(place), word(format)]
    }
}

fn word(bytes: [u32; 4]) -> u32 {
    u32::from_le_bytes(bytes.map(|byte| byte as u8))
}

/// The words of the latest version; each earlier one is a prefix.
fn runtime_info(module: &Module, info: &ShaderInfo, entry: &Entry, name: u32) -> [u32; 14] {
    let shared = module.globals().filter(|&global| module.address_space(global) == GROUP_SHARED);
    let shared_bytes =
        shared.map(|global| module.types.alloc_size(module[global].value_type)).fold(0, u64::saturating_add) as u32;
    let [a, b, c, d] = stage_info(entry, shared_bytes);
    let [fewest_lanes, most_lanes] = match entry.wave_size {
        Some(WaveSize { min, max, .. }) => [min, max.max(min)],
        None => [0, u32::MAX],
    };
    let registers = |kind, stream| component_count(&entry.signatures[kind], stream).div_ceil(4);
    let [low, high] = match entry.state {
        StageState::Geometry(state) => [state.max_vertex_count, state.max_vertex_count >> 8],
        StageState::Mesh(state) => [registers(SignatureKind::Patch, 0), state.topology.number()],
        _ => [registers(SignatureKind::Patch, 0), 0],
    };
    let stage = word([entry.stage.number(), info.flags.combined.contains(ShaderFlags::VIEW_ID).into(), low, high]);
    let [inputs, outputs, patch] = SignatureKind::ALL.map(|kind| entry.signatures[kind].len() as u32);
    let counts = word([inputs, outputs, patch, registers(SignatureKind::Input, 0)]);
    let streams = word(std::array::from_fn::<_, { STREAMS as usize }, _>(|stream| {
        registers(SignatureKind::Output, stream as u32)
    }));
    let ([x, y, z], shared_bytes) =
        if entry.stage.has_thread_groups() { (entry.num_threads, shared_bytes) } else { ([0; 3], 0) };
    [a, b, c, d, fewest_lanes, most_lanes, stage, counts, streams, x, y, z, name, shared_bytes]
}

/// The first four words, whose meaning depends on the stage.
fn stage_info(entry: &Entry, shared_bytes: u32) -> [u32; 4] {
    let writes = |test: fn(SemanticKind) -> bool| entry.signatures.outputs.iter().any(|each| test(each.kind)).into();
    let position = writes(|kind| kind == SemanticKind::Position);
    match entry.state {
        StageState::Pixel { .. } => {
            [word([writes(SemanticKind::is_depth), entry.runs_per_sample().into(), 0, 0]), 0, 0, 0]
        }
        StageState::Geometry(state) => {
            [state.input.number(), state.topology.number(), state.stream_mask.max(1), position]
        }
        StageState::Hull(state) => {
            [state.input_control_points, state.output_control_points, state.domain.number(), state.output.number()]
        }
        StageState::Domain { domain, input_control_points } => [input_control_points, position, domain.number(), 0],
        StageState::Mesh(state) => {
            [shared_bytes, 0, state.payload_size, state.max_vertices | state.max_primitives << 16]
        }
        StageState::Amplification { payload_size } => [payload_size, 0, 0, 0],
        StageState::None | StageState::Ray { .. } => [position, 0, 0, 0],
    }
}

fn push_resources(bytes: &mut Vec<u8>, info: &ShaderInfo, record_size: u32) {
    let count = info.resources.all().len() as u32;
    push_words(bytes, &[count, record_size][..if count == 0 { 1 } else { 2 }]);
    for resource in resources_in_order(info) {
        let (registers, kind) = (Registers::of(resource.ty.class, resource.binding), resource.ty.kind);
        let psv::Resource { descriptor, space, lower, upper, .. } =
            psv::Resource::new(registers, kind, resource.has_counter());
        let words = [descriptor, space, lower, upper, kind.number(), resource.has_64_bit_atomics.into()];
        push_words(bytes, &words[..record_size as usize / 4]);
    }
}

/// The sets that depend on the view's id, then the tables, whose inputs are padded to whole registers.
fn push_dependencies(bytes: &mut Vec<u8>, stage: Stage, dependencies: &Dependencies) {
    let mut push = |set, table: &Table| bytes.extend(set_words(set, table.outputs).flat_map(u32::to_le_bytes));
    if dependencies.uses_view_id {
        let of_patch = dependencies.patch.iter().filter(|_| stage != Stage::Domain);
        dependencies.streams.iter().chain(of_patch).for_each(|table| push(table.on_view_id, table));
    }
    for table in dependencies.streams.iter().chain(&dependencies.patch) {
        let padded =
            table.on_input.iter().copied().chain(std::iter::repeat(0)).take(table.on_input.len().next_multiple_of(4));
        padded.for_each(|set| push(set, table));
    }
}
