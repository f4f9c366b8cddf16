//! RDAT: what the runtime knows of a library's functions, resources and subobjects, as tables of records.

use super::cursor::{Cursor, Names, Result, Show, Spec, byte, half, peek, set_flags, word};
use super::names::{self, FEATURES, NODE_STAGE, counted};
use crate::field::{Label, Value};

const HEADER: &[Spec; 2] = &[
    word("version", "The format's version, 0x10.").show(Show::Hex),
    word("section count", "How many tables and buffers follow."),
];
const OFFSET: &Spec = &word("section offset", "Where a section starts, in bytes from the start of the part's data.");
const SECTION_HEADER: &[Spec; 2] =
    &[word("type", "What the section holds."), word("size", "The size of the section after this field.")];
const TABLE_HEADER: &[Spec; 2] = &[
    word("record count", "How many records the table has."),
    word("record size", "The size of each record. Later versions add fields at the end."),
];

const STRINGS: u32 = 1;
const INDICES: u32 = 2;
const RAW_BYTES: u32 = 5;
const STRINGS_SECTION: &Label = &Label("strings", "The names that records point at.");
const STRING: &Label = &Label("string", "A name, ended by a zero.");
const INDICES_SECTION: &Label = &Label("index arrays", "The lists that records point at.");
const INDEX_ARRAY: &Label = &Label("array", "A length, then that many record indices, string offsets or numbers.");
const LENGTH: &Spec = &word("length", "How many entries follow.");
const INDEX: &Spec = &word("entry", "A record index, a string offset or a number.");
const RAW_SECTION: &Label = &Label("raw bytes", "Data that records point at, such as root signatures.");
const OTHER_SECTION: &Label = &Label("unknown section", "A section of a type that is experimental or unknown.");
const DATA: &Label = &Label("data", "The section's contents.");

const fn list(name: &'static str, help: &'static str) -> Spec {
    word(name, help).show(Show::AllOnes("none"))
}

const fn string(name: &'static str, help: &'static str) -> Spec {
    word(name, help).show(Show::String)
}

const RESOURCE_FLAGS: Names = &[
    (1, "GloballyCoherent"),
    (2, "Counter"),
    (4, "RasterizerOrdered"),
    (8, "DynamicIndexing"),
    (16, "UsedByAtomic64"),
    (32, "ReorderCoherent"),
];
const RESOURCE: &[Spec] = &[
    word("class", "The kind of descriptor that must be bound.").show(Show::Lookup(names::descriptor_type)),
    word("kind", "The shape of the resource.").show(Show::Lookup(names::resource_kind)),
    word("id", "Its index among the module's resources of its class."),
    word("space", "The register space.").show(Show::AllOnes("unassigned")),
    word("lower bound", "The first register.").show(Show::AllOnes("unassigned")),
    word("upper bound", "The last register.").show(Show::AllOnes("unbounded")),
    string("name", "Its name in the source."),
    word("flags", "How the library uses it.").show(Show::Flags(RESOURCE_FLAGS)),
];

const LATER_FEATURES: Names = &[(1, "ExtendedCommandInfo"), (0x100, "UsesDerivatives"), (0x200, "RequiresGroup")];
const FUNCTION_FLAGS: Names =
    &[(1, "ProgramEntry"), (2, "WritesPosition"), (4, "WritesDepth"), (8, "RunsPerSample"), (16, "UsesViewID")];
const FUNCTION: &[Spec] = &[
    string("name", "Its name in the module."),
    string("unmangled name", "Its name in the source."),
    list("resources", "The index array that lists the resources it uses."),
    list("dependencies", "The index array that lists the external functions it calls."),
    word("stage", "The kind of shader; library for a plain function.").show(Show::Lookup(names::stage)),
    word("payload size", "The size of a ray's payload or a callable shader's parameter."),
    word("attribute size", "The size of a hit's attributes."),
    word("features", "The optional features it needs, as in SFI0.").show(Show::With(|set| set_flags(FEATURES, set))),
    word("more features", "The upper half of those flags.").show(Show::Flags(LATER_FEATURES)),
    word("allowed stages", "The stages from which it may be called.").show(Show::With(stage_set)),
    word("lowest target", "The oldest shader model that can run it.").show(Show::With(target)),
    byte("fewest wave lanes", "The smallest wave that it can run on; 0 for any."),
    byte("most wave lanes", "The largest wave that it can run on; 0 for any."),
    half("flags", "Properties of the shader.").show(Show::Flags(FUNCTION_FLAGS)),
    list("stage record", "Its record in the table for its stage."),
];

const SUBOBJECT_KINDS: Names = &[
    (0, "state object config"),
    (1, "global root signature"),
    (2, "local root signature"),
    (8, "association"),
    (9, "shader config"),
    (10, "pipeline config"),
    (11, "hit group"),
    (12, "pipeline config 1"),
];
const SUBOBJECT: &[Spec] = &[
    word("kind", "What the subobject configures.").show(Show::Named(SUBOBJECT_KINDS)),
    string("name", "Its name in the source."),
];
const STATE_FLAGS: Names = &[
    (1, "AllowLocalDependenciesOnExternalDefinitions"),
    (2, "AllowExternalDependenciesOnLocalDefinitions"),
    (4, "AllowStateObjectAdditions"),
];
const STATE_CONFIG: &[Spec] = &[word("flags", "How the state object may be linked.").show(Show::Flags(STATE_FLAGS))];
const ROOT_SIGNATURE: &[Spec] =
    &[word("offset", "Where the root signature lies among the raw bytes."), word("size", "Its size in bytes.")];
const ASSOCIATION: &[Spec] = &[
    string("subobject", "The subobject that is applied."),
    list("exports", "The index array of the names it applies to."),
];
const SHADER_CONFIG: &[Spec] = &[
    word("largest payload", "The most bytes in a ray's payload."),
    word("largest attributes", "The most bytes in a hit's attributes."),
];
const PIPELINE_CONFIG: &[Spec] = &[
    word("deepest recursion", "How deep calls of TraceRay may nest."),
    word("flags", "Geometry that no ray meets.").show(Show::Flags(&[
        (0x100, "SkipTriangles"),
        (0x200, "SkipProceduralPrimitives"),
        (0x400, "AllowOpacityMicromaps"),
    ])),
];
const HIT_GROUP: &[Spec] = &[
    word("type", "The geometry that the group is for.").show(Show::Listed(&["triangles", "procedural"])),
    string("any hit", "The any-hit shader."),
    string("closest hit", "The closest-hit shader."),
    string("intersection", "The intersection shader."),
];

const NODE_ID: &[Spec] = &[string("name", "The node's name."), word("index", "Its index in an array of nodes.")];
const ATTRIBUTE_VALUE: Spec = word("value", "A number, a node ID's record or an index array, as the kind says.");
const PORT_ATTRIBUTES: &[&str] = &[
    "none",
    "OutputID",
    "MaxRecords",
    "MaxRecordsSharedWith",
    "RecordSizeInBytes",
    "RecordDispatchGrid",
    "OutputArraySize",
    "AllowSparseNodes",
    "RecordAlignmentInBytes",
];
const PORT_ATTRIBUTE: &[Spec] =
    &[word("kind", "Which attribute this is.").show(Show::Listed(PORT_ATTRIBUTES)), ATTRIBUTE_VALUE];
const NODE_ATTRIBUTES: &[&str] = &[
    "none",
    "ID",
    "NumThreads",
    "ShareInputOf",
    "DispatchGrid",
    "MaxRecursionDepth",
    "LocalRootArgumentsTableIndex",
    "MaxDispatchGrid",
];
const NODE_ATTRIBUTE: &[Spec] =
    &[word("kind", "Which attribute this is.").show(Show::Listed(NODE_ATTRIBUTES)), ATTRIBUTE_VALUE];
const ATTRIBUTES: Spec = list("attributes", "The index array that lists its attributes.");
const PORT: &[Spec] =
    &[word("flags and kind", "The direction, granularity and kind of records.").show(Show::Hex), ATTRIBUTES];
const NODE: &[Spec] = &[
    word("launch type", "How records start threads.").show(Show::Listed(&[
        "invalid",
        "broadcasting",
        "coalescing",
        "thread",
    ])),
    word("group-shared bytes", "How much group-shared memory the node uses."),
    ATTRIBUTES,
    list("outputs", "The index array that lists its outputs."),
    list("inputs", "The index array that lists its inputs."),
];

struct Table {
    section_type: u32,
    label: Label,
    record: Label,
    fields: &'static [Spec],
    /// Which field is the name that sums a record up.
    name: Option<usize>,
}

const SUBOBJECTS: u32 = 6;
#[rustfmt::skip]
const TABLES: &[Table] = &[
    Table { section_type: 3, label: Label("resources", "The resources of all functions."), record: Label("resource", "A range of registers."), fields: RESOURCE, name: Some(6) },
    Table { section_type: 4, label: Label("functions", "The exported functions."), record: Label("function", "A shader or a plain function."), fields: FUNCTION, name: Some(1) },
    Table { section_type: SUBOBJECTS, label: Label("subobjects", "Ray-tracing state that the source declares."), record: Label("subobject", "One piece of state."), fields: SUBOBJECT, name: Some(1) },
    Table { section_type: 7, label: Label("node IDs", "The names of work-graph nodes."), record: Label("node ID", "A name and an index."), fields: NODE_ID, name: Some(0) },
    Table { section_type: 8, label: Label("port attributes", "Attributes of nodes' inputs and outputs."), record: Label("attribute", "A kind and a value."), fields: PORT_ATTRIBUTE, name: None },
    Table { section_type: 9, label: Label("node attributes", "Attributes of node shaders."), record: Label("attribute", "A kind and a value."), fields: NODE_ATTRIBUTE, name: None },
    Table { section_type: 10, label: Label("ports", "Nodes' inputs and outputs."), record: Label("port", "An input or an output."), fields: PORT, name: None },
    Table { section_type: 11, label: Label("nodes", "The node shaders of a work graph."), record: Label("node", "A node shader."), fields: NODE, name: None },
];

pub fn read(cursor: &mut Cursor) -> Result<String> {
    let [_, count] = cursor.fields(HEADER)?;
    cursor.require(count, 4, "section offsets")?;
    let mut offsets = (0..count).map(|_| cursor.field(OFFSET)).collect::<Result<Vec<_>>>()?;
    offsets.sort_unstable();
    let data = cursor.data();
    cursor.strings =
        offsets.iter().find_map(|&offset| string_section(data.get(offset as usize..)?)).unwrap_or_default();
    for offset in offsets {
        if (offset as usize) < data.len() - cursor.rest().len() {
            return Err(cursor.error(format!("the section at {offset} overlaps what comes before it")));
        }
        cursor.seek(offset, "section")?;
        read_section(cursor)?;
    }
    Ok(counted(count as usize, "section"))
}

fn string_section(section: &[u8]) -> Option<&[u8]> {
    section.get(8..)?.get(..peek(section, 4)? as usize).filter(|_| peek(section, 0) == Some(STRINGS))
}

fn read_section(cursor: &mut Cursor) -> Result<()> {
    cursor.tree.open(OTHER_SECTION);
    let [section_type, size] = cursor.fields(SECTION_HEADER)?;
    let table = TABLES.iter().find(|table| table.section_type == section_type);
    cursor.tree.relabel(match section_type {
        STRINGS => STRINGS_SECTION,
        INDICES => INDICES_SECTION,
        RAW_BYTES => RAW_SECTION,
        _ => table.map_or(OTHER_SECTION, |table| &table.label),
    });
    cursor.require(1, size, "section")?;
    let summary = cursor.within(size, |cursor| match (section_type, table) {
        (STRINGS, _) => Ok(counted(cursor.strings(STRING)?.len(), "string")),
        (INDICES, _) => read_index_arrays(cursor),
        (_, Some(table)) => read_table(cursor, table),
        (_, None) => Ok(counted(cursor.bytes(DATA, size)?.len(), "byte")),
    })?;
    cursor.tree.close(Value::text(summary));
    Ok(())
}

fn read_index_arrays(cursor: &mut Cursor) -> Result<String> {
    let mut arrays = 0;
    while !cursor.rest().is_empty() {
        let position = (cursor.data().len() - cursor.rest().len()) / 4;
        let read = |cursor: &mut Cursor| (0..cursor.field(LENGTH)?).try_for_each(|_| cursor.field(INDEX).map(drop));
        cursor.group(INDEX_ARRAY, read, |()| format!("at {position}"))?;
        arrays += 1;
    }
    Ok(counted(arrays, "array"))
}

fn read_table(cursor: &mut Cursor, table: &'static Table) -> Result<String> {
    let [count, size] = cursor.fields(TABLE_HEADER)?;
    cursor.require(count, size.max(4), table.label.0)?;
    for _ in 0..count {
        cursor.group(
            &table.record,
            |cursor| cursor.within(size, |cursor| Ok(read_record(cursor, table))),
            String::clone,
        )?;
    }
    Ok(counted(count as usize, "record"))
}

/// Gives the record's name.
fn read_record(cursor: &mut Cursor, table: &Table) -> String {
    let fields = cursor.fields_that_fit(table.fields);
    if table.section_type == SUBOBJECTS {
        cursor.fields_that_fit(match fields.first() {
            Some(0) => STATE_CONFIG,
            Some(1 | 2) => ROOT_SIGNATURE,
            Some(8) => ASSOCIATION,
            Some(9) => SHADER_CONFIG,
            Some(10) => &PIPELINE_CONFIG[..1],
            Some(11) => HIT_GROUP,
            Some(12) => PIPELINE_CONFIG,
            _ => &[],
        });
    }
    table.name.and_then(|name| cursor.string_at(*fields.get(name)?)).unwrap_or_default()
}

fn stage_set(mask: u64) -> String {
    let stages = (0..=NODE_STAGE).filter(|stage| mask >> stage & 1 != 0).map(names::stage);
    stages.collect::<Vec<_>>().join(", ")
}

fn target(version: u64) -> String {
    format!("shader model {}.{}", version >> 4 & 15, version & 15)
}
