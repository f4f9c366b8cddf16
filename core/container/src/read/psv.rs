//! PSV0: what the runtime checks a pipeline with, so that it need not read the bitcode.

use std::ops::Range;

use dixel_dxil::Stage;

use super::cursor::{Cursor, Result, Show, Spec, byte, half, listed, peek, word};
use super::names::{self, COMPONENT_TYPES, YES_OR_NO, components, counted};
use crate::field::{Label, Value};
use crate::psv::{INFO_SIZES, RESOURCE_SIZES, Resource, TYPE_NAMES};

const DOMAINS: &[&str] = &["undefined", "isoline", "triangle", "quad"];
const TESSELLATED: &[&str] = &["undefined", "point", "line", "clockwise triangle", "counter-clockwise triangle"];
const TOPOLOGIES: &[&str] = &["undefined", "point list", "line list", "line strip", "triangle list", "triangle strip"];
const PRIMITIVES: &[(u32, &str)] =
    &[(1, "point"), (2, "line"), (3, "triangle"), (6, "line with adjacency"), (7, "triangle with adjacency")];
const INTERPOLATIONS: &[&str] = &[
    "undefined",
    "constant",
    "linear",
    "linear centroid",
    "linear noperspective",
    "linear noperspective centroid",
    "linear sample",
    "linear noperspective sample",
];
const SEMANTICS: &[&str] = &[
    "arbitrary",
    "VertexID",
    "InstanceID",
    "Position",
    "RenderTargetArrayIndex",
    "ViewportArrayIndex",
    "ClipDistance",
    "CullDistance",
    "OutputControlPointID",
    "DomainLocation",
    "PrimitiveID",
    "GSInstanceID",
    "SampleIndex",
    "IsFrontFace",
    "Coverage",
    "InnerCoverage",
    "Target",
    "Depth",
    "DepthLessEqual",
    "DepthGreaterEqual",
    "StencilRef",
    "DispatchThreadID",
    "GroupID",
    "GroupIndex",
    "GroupThreadID",
    "TessFactor",
    "InsideTessFactor",
    "ViewID",
    "Barycentrics",
    "ShadingRate",
    "CullPrimitive",
];

const POSITION: Spec = byte("writes position", "Whether an output is SV_Position.").show(Show::Listed(YES_OR_NO));
const INPUT_POINTS: Spec = word("input control points", "How many control points a patch has.");
const PATCH_DOMAIN: Spec = word("domain", "The shape that is tessellated.").show(Show::Listed(DOMAINS));
const PAYLOAD: Spec = word("payload size", "The bytes that the amplification shader hands to the mesh shader.");
const PIXEL_INFO: &[Spec] = &[
    byte("writes depth", "Whether an output is a depth.").show(Show::Listed(YES_OR_NO)),
    byte("runs per sample", "Whether the shader runs for each sample, not each pixel.").show(Show::Listed(YES_OR_NO)),
];
const GEOMETRY_INFO: &[Spec] = &[
    word("input primitive", "What each invocation is given.").show(Show::Named(PRIMITIVES)),
    word("output topology", "How the emitted vertices are joined.").show(Show::Listed(TOPOLOGIES)),
    word("stream mask", "The output streams in use.").show(Show::Hex),
    POSITION,
];
const HULL_INFO: &[Spec] = &[
    INPUT_POINTS,
    word("output control points", "How many control points the shader makes."),
    PATCH_DOMAIN,
    word("output primitive", "What the tessellator makes.").show(Show::Listed(TESSELLATED)),
];
const DOMAIN_INFO: &[Spec] = &[INPUT_POINTS, POSITION, Spec::new(24, "padding", "Zero."), PATCH_DOMAIN];
const MESH_INFO: &[Spec] = &[
    word("group-shared bytes", "How much group-shared memory the shader uses."),
    word("view-dependent bytes", "How much of that memory depends on SV_ViewID."),
    PAYLOAD,
    half("most vertices", "The most vertices that a group puts out."),
    half("most primitives", "The most primitives that a group puts out."),
];
const VERTEX_INFO: &[Spec] = &[POSITION];
const AMPLIFICATION_INFO: &[Spec] = &[PAYLOAD];
const OTHER_STAGES: &Label = &Label("unused stage info", "Room for fields that only other stages have.");

const INFO_SIZE: &Spec = &word("runtime info size", "The size of the runtime info, from which its version follows.");
const INFO: &Label = &Label("runtime info", "The stage, its limits, and the sizes of its signatures.");
const LANES: &[Spec; 2] = &[
    word("fewest wave lanes", "The smallest wave that the shader can run on; 0 for any."),
    word("most wave lanes", "The largest wave that the shader can run on.").show(Show::AllOnes("any")),
];
const STAGE: &[Spec; 2] = &[
    byte("stage", "The kind of shader.").show(Show::Lookup(names::stage)),
    byte("uses view ID", "Whether the shader reads SV_ViewID.").show(Show::Listed(YES_OR_NO)),
];
const MOST_VERTICES: &Spec = &half("most vertices", "The most vertices that an invocation emits.");
const PATCH_ROWS: &[Spec; 2] = &[
    byte("patch or primitive rows", "The rows of the patch-constant or per-primitive signature."),
    byte("mesh topology", "What a mesh shader puts out.").show(Show::Listed(&["undefined", "line", "triangle"])),
];
const COUNTS: &[Spec; 8] = &[
    byte("input elements", "How many values the input signature has."),
    byte("output elements", "How many values the output signature has."),
    byte("patch or primitive elements", "How many values the patch-constant or per-primitive signature has."),
    byte("input rows", "The four-component rows that the inputs are packed into."),
    byte("output rows", "The four-component rows that the outputs are packed into."),
    byte("output rows of stream 1", "The same for a geometry shader's second stream."),
    byte("output rows of stream 2", "The same for its third stream."),
    byte("output rows of stream 3", "The same for its fourth stream."),
];
const LATER_INFO: &[Spec] = &[
    word("threads x", "The width of a thread group."),
    word("threads y", "The height of a thread group."),
    word("threads z", "The depth of a thread group."),
    word("entry name", "Where the entry point's name lies in the string table.").show(Show::String),
    word("group-shared bytes", "How much group-shared memory the shader uses."),
];

const RESOURCE_COUNT: &Spec = &word("resource count", "How many ranges of registers the shader binds.");
const RESOURCE_SIZE: &Spec = &word("resource size", "The size of each resource record.");
const RESOURCE: &Label = &Label("resource", "A range of registers that the root signature must cover.");
const BINDING: &[Spec; 4] = &[
    word("type", "The kind of descriptor that must be bound.").show(Show::Listed(TYPE_NAMES)),
    word("space", "The register space."),
    word("lower bound", "The first register."),
    word("upper bound", "The last register.").show(Show::AllOnes("unbounded")),
];
const SHAPE: &[Spec] = &[
    word("kind", "The shape of the resource.").show(Show::Lookup(names::resource_kind)),
    word("flags", "How the shader uses it.").show(Show::Flags(&[(1, "UsedByAtomic64")])),
];

const STRINGS_SIZE: &Spec = &word("string table size", "The size of the string table in bytes.");
const STRINGS: &Label = &Label("string table", "Semantic names and the entry point's name.");
const STRING: &Label = &Label("string", "A name, ended by a zero.");
const INDEX_COUNT: &Spec = &word("semantic index count", "How many semantic indices follow.");
const INDICES: &Label = &Label("semantic indices", "The numbers after the semantic names, one for each row.");
const INDEX: &Spec = &word("index", "A semantic index.");

const ELEMENT_SIZE: &Spec = &word("element size", "The size of each signature element.");
const ELEMENTS: [&Label; 3] = [
    &Label("input element", "Where one input is packed."),
    &Label("output element", "Where one output is packed."),
    &Label("patch or primitive element", "Where one patch constant or per-primitive output is packed."),
];
const ELEMENT: &[Spec; 15] = &[
    word("semantic name", "Where the name lies in the string table; empty for a system value.").show(Show::String),
    word("semantic indices", "The position of its first row's index among the semantic indices."),
    byte("rows", "How many rows it takes."),
    byte("first row", "The row at which it starts."),
    Spec::new(4, "columns", "How many columns it takes."),
    Spec::new(2, "first column", "The column at which it starts."),
    Spec::new(1, "packed", "Whether it has a place in the rows at all.").show(Show::Listed(YES_OR_NO)),
    Spec::new(1, "reserved", "Zero."),
    byte("semantic kind", "The system value that it is.").show(Show::Listed(SEMANTICS)),
    byte("component type", "The type of each component.").show(Show::Listed(COMPONENT_TYPES)),
    byte("interpolation", "How the rasterizer interpolates it.").show(Show::Listed(INTERPOLATIONS)),
    Spec::new(4, "dynamic mask", "The columns that are indexed by a variable row.").show(Show::With(components)),
    Spec::new(2, "stream", "The geometry shader's output stream."),
    Spec::new(2, "reserved", "Zero."),
    byte("reserved", "Zero."),
];

const VIEW_OUTPUTS: &Label = &Label("outputs that depend on the view", "A bit for each output component.");
const VIEW_PATCH: &Label = &Label("patch outputs that depend on the view", "A bit for each component.");
const INPUT_TO_OUTPUT: &Label = &Label("inputs to outputs", "For each input component, the outputs that depend on it.");
const INPUT_TO_PATCH: &Label =
    &Label("inputs to patch constants", "For each input component, the patch constants that depend on it.");
const PATCH_TO_OUTPUT: &Label =
    &Label("patch constants to outputs", "For each patch-constant component, the outputs that depend on it.");
const MASK: &Spec = &word("mask", "Four bits for each of eight rows.").show(Show::Hex);

/// What a PSV0 part says.
#[derive(Clone, Debug)]
pub struct Psv {
    pub version: usize,
    /// The bits of the size from which the version follows.
    pub version_bits: Range<u64>,
    pub resources: Vec<(Resource, Range<u64>)>,
    stage_facts: StageFacts,
}

/// The fields of the runtime info that only the shader's stage has, by name.
type StageFacts = Vec<(&'static str, u32)>;

impl Psv {
    /// A field such as `payload size`, if the stage has it.
    pub fn stage_fact(&self, name: &str) -> Option<u32> {
        self.stage_facts.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
    }

    pub(super) fn summary(&self) -> String {
        format!("version {}, {}", self.version, counted(self.resources.len(), "resource"))
    }
}

/// The counts in the runtime info that size the rest of the part.
#[derive(Default)]
struct Signatures {
    stage: Option<Stage>,
    uses_view: bool,
    elements: [u32; 3],
    input_rows: u32,
    output_rows: [u32; 4],
    patch_rows: u32,
}

/// Version 0 does not name its stage, so `program_stage` is that of the container's program.
pub fn read(cursor: &mut Cursor, program_stage: Option<u32>) -> Result<Psv> {
    let start = cursor.bit();
    let size = cursor.field(INFO_SIZE)?;
    let version_bits = start..cursor.bit();
    let version = INFO_SIZES.iter().rposition(|&known| known <= size).unwrap_or(0);
    cursor.require(1, size, "runtime info")?;
    cursor.strings = string_table(cursor.rest(), size as usize).unwrap_or_default();

    let read = |cursor: &mut Cursor| cursor.within(size, |cursor| read_info(cursor, version, program_stage));
    let (stage_facts, signatures) = cursor.group(INFO, read, |_| format!("version {version}"))?;
    let resources = read_resources(cursor)?;
    if version > 0 {
        read_tables(cursor)?;
        read_elements(cursor, &signatures)?;
        read_dependencies(cursor, &signatures)?;
    }
    Ok(Psv { version, version_bits, resources, stage_facts })
}

/// Looks ahead for the string table, which the runtime info points into.
fn string_table(data: &[u8], info_size: usize) -> Option<&[u8]> {
    let mut rest = data.get(info_size..)?;
    rest = match peek(rest, 0)? {
        0 => rest.get(4..)?,
        count => rest.get(8..)?.get(count.checked_mul(peek(rest, 4)?)? as usize..)?,
    };
    rest.get(4..)?.get(..peek(rest, 0)? as usize)
}

fn read_info(cursor: &mut Cursor, version: usize, program_stage: Option<u32>) -> Result<(StageFacts, Signatures)> {
    let own_stage = cursor.data().get(INFO_SIZES[0] as usize).map(|&stage| stage.into());
    let stage_fields = match own_stage.or(program_stage).and_then(Stage::from_number) {
        Some(Stage::Pixel) => PIXEL_INFO,
        Some(Stage::Vertex) => VERTEX_INFO,
        Some(Stage::Geometry) => GEOMETRY_INFO,
        Some(Stage::Hull) => HULL_INFO,
        Some(Stage::Domain) => DOMAIN_INFO,
        Some(Stage::Mesh) => MESH_INFO,
        Some(Stage::Amplification) => AMPLIFICATION_INFO,
        _ => &[],
    };
    let facts = cursor.within(16, |cursor| {
        let values = cursor.fields_that_fit(stage_fields);
        cursor.remainder(OTHER_STAGES);
        Ok(stage_fields.iter().map(Spec::name).zip(values).collect())
    })?;
    cursor.fields(LANES)?;
    if version == 0 {
        return Ok((facts, Signatures::default()));
    }
    let [stage, uses_view] = cursor.fields(STAGE)?;
    let stage = Stage::from_number(stage);
    let patch_rows = if stage == Some(Stage::Geometry) {
        cursor.field(MOST_VERTICES).map(|_| 0)?
    } else {
        cursor.fields(PATCH_ROWS)?[0]
    };
    let [inputs, outputs, patch, input_rows, output_rows @ ..] = cursor.fields(COUNTS)?;
    cursor.fields_that_fit(LATER_INFO);
    let elements = [inputs, outputs, patch];
    Ok((facts, Signatures { stage, uses_view: uses_view != 0, elements, input_rows, output_rows, patch_rows }))
}

fn read_resources(cursor: &mut Cursor) -> Result<Vec<(Resource, Range<u64>)>> {
    let mut resources = Vec::new();
    let count = cursor.field(RESOURCE_COUNT)?;
    if count == 0 {
        return Ok(resources);
    }
    let size = cursor.field(RESOURCE_SIZE)?;
    cursor.require(count, size.max(RESOURCE_SIZES[0]), "resources")?;
    for _ in 0..count {
        let start = cursor.bit();
        let resource = cursor.group(RESOURCE, |cursor| cursor.within(size, read_resource), Resource::to_string)?;
        resources.push((resource, start..cursor.bit()));
    }
    Ok(resources)
}

fn read_resource(cursor: &mut Cursor) -> Result<Resource> {
    let [descriptor, space, lower, upper] = cursor.fields(BINDING)?;
    let shape = cursor.fields_that_fit(SHAPE);
    Ok(Resource {
        descriptor,
        space,
        lower,
        upper,
        kind: shape.first().copied(),
        flags: shape.get(1).copied().unwrap_or(0),
    })
}

fn read_tables(cursor: &mut Cursor) -> Result<()> {
    let size = cursor.field(STRINGS_SIZE)?;
    cursor.require(1, size, "string table")?;
    let read = |cursor: &mut Cursor| cursor.within(size, |cursor| cursor.strings(STRING));
    cursor.group(STRINGS, read, |strings| counted(strings.len(), "string"))?;
    let count = cursor.field(INDEX_COUNT)?;
    read_words(cursor, INDICES, INDEX, count)
}

fn read_elements(cursor: &mut Cursor, signatures: &Signatures) -> Result<()> {
    if signatures.elements == [0; 3] {
        return Ok(());
    }
    let size = cursor.field(ELEMENT_SIZE)?;
    for (label, count) in ELEMENTS.into_iter().zip(signatures.elements) {
        for _ in 0..count {
            cursor.group(label, |cursor| cursor.within(size, read_element), String::clone)?;
        }
    }
    Ok(())
}

fn read_element(cursor: &mut Cursor) -> Result<String> {
    let [name, _, _, _, columns, _, _, _, semantic, component, ..] = cursor.fields(ELEMENT)?;
    let name = cursor.string_at(name).filter(|name| !name.is_empty());
    let name = name.unwrap_or_else(|| format!("SV_{}", listed(SEMANTICS, semantic)));
    Ok(format!("{name}: {}{columns}", listed(COMPONENT_TYPES, component)))
}

fn read_dependencies(cursor: &mut Cursor, signatures: &Signatures) -> Result<()> {
    let Signatures { stage, input_rows, output_rows, patch_rows, .. } = *signatures;
    let mask_words = |rows: u32| rows.div_ceil(8);
    let table_words = |from_rows: u32, to_rows: u32| 4 * from_rows * mask_words(to_rows);
    if signatures.uses_view {
        output_rows.iter().try_for_each(|&rows| read_words(cursor, VIEW_OUTPUTS, MASK, mask_words(rows)))?;
        if matches!(stage, Some(Stage::Hull | Stage::Mesh)) {
            read_words(cursor, VIEW_PATCH, MASK, mask_words(patch_rows))?;
        }
    }
    output_rows
        .iter()
        .try_for_each(|&rows| read_words(cursor, INPUT_TO_OUTPUT, MASK, table_words(input_rows, rows)))?;
    match stage {
        Some(Stage::Hull) => read_words(cursor, INPUT_TO_PATCH, MASK, table_words(input_rows, patch_rows)),
        Some(Stage::Domain) => read_words(cursor, PATCH_TO_OUTPUT, MASK, table_words(patch_rows, output_rows[0])),
        _ => Ok(()),
    }
}

fn read_words(cursor: &mut Cursor, label: &'static Label, word: &'static Spec, count: u32) -> Result<()> {
    cursor.require(count, 4, label.0)?;
    cursor.tree.open(label);
    (0..count).try_for_each(|_| cursor.field(word).map(drop))?;
    cursor.tree.close(Value::text(counted(count as usize, "word")));
    Ok(())
}
