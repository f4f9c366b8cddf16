//! Help on the fields of `dx.*` metadata. A node's meaning comes from the path to it from a named list.

use dixel_dxil::{ElementType, ResourceKind, SamplerKind, ShaderFlags, Stage};
use dixel_ir::print::value_text;
use dixel_ir::{Md, MdId, Module};

use super::{Help, MOST_ROWS};

/// How to read one operand.
#[derive(Clone, Copy)]
enum Meaning {
    Plain,
    /// A number with a name.
    Named(fn(u32) -> Option<&'static str>),
    Flags,
    /// A node, or `null`.
    Node(&'static Schema),
}

use Meaning::{Flags, Named, Node, Plain};

type Field = (&'static str, Meaning);

enum Shape {
    /// Fields that every record of the kind has, then this one's own.
    Record(&'static [Field], &'static [Field]),
    List(Field),
    /// Pairs of a tag and a value.
    Tagged(&'static [(u32, Field)]),
}

struct Schema {
    title: &'static str,
    shape: Shape,
}

const fn record(title: &'static str, fields: &'static [Field]) -> Schema {
    Schema { title, shape: Shape::Record(&[], fields) }
}

const fn resource(title: &'static str, fields: &'static [Field]) -> Schema {
    const COMMON: &[Field] = &[
        ("id", Plain),
        ("symbol", Plain),
        ("name", Plain),
        ("register space", Plain),
        ("first register", Plain),
        ("register count", Named(|count| (count == u32::MAX).then_some("unbounded"))),
    ];
    Schema { title, shape: Shape::Record(COMMON, fields) }
}

const VERSION: &[Field] = &[("major", Plain), ("minor", Plain)];
const KIND: Field = ("kind", Named(|kind| Some(ResourceKind::from_number(kind)?.name())));
const EXTRAS: Field = ("more properties", Node(&RESOURCE_EXTRAS));
const RESOURCE_EXTRAS: Schema = Schema {
    title: "More properties of a resource",
    shape: Shape::Tagged(&[
        (0, ("element type", Named(|element| Some(ElementType::from_number(element)?.name())))),
        (1, ("stride in bytes", Plain)),
        (2, ("feedback kind", Plain)),
        (3, ("has 64-bit atomics", Plain)),
    ]),
};
const SRV: Schema = resource("Shader resource view (t registers)", &[KIND, ("sample count", Plain), EXTRAS]);
const UAV: Schema = resource(
    "Unordered access view (u registers)",
    &[KIND, ("globally coherent", Plain), ("has a counter", Plain), ("rasterizer-ordered", Plain), EXTRAS],
);
const CBUFFER: Schema = resource("Constant buffer (b registers)", &[("size in bytes", Plain), EXTRAS]);
const SAMPLER: Schema =
    resource("Sampler (s registers)", &[("mode", Named(|mode| Some(SamplerKind::from_number(mode)?.name()))), EXTRAS]);
const RESOURCES: Schema = record(
    "Resources, by class",
    &[
        ("SRVs", Node(&Schema { title: "Shader resource views", shape: Shape::List(("SRV", Node(&SRV))) })),
        ("UAVs", Node(&Schema { title: "Unordered access views", shape: Shape::List(("UAV", Node(&UAV))) })),
        (
            "constant buffers",
            Node(&Schema { title: "Constant buffers", shape: Shape::List(("cbuffer", Node(&CBUFFER))) }),
        ),
        ("samplers", Node(&Schema { title: "Samplers", shape: Shape::List(("sampler", Node(&SAMPLER))) })),
    ],
);
const PROPERTIES: Schema = Schema {
    title: "Properties of an entry point",
    shape: Shape::Tagged(&[
        (0, ("shader flags", Flags)),
        (4, ("threads in a group", Node(&record("Threads in a group", &[("x", Plain), ("y", Plain), ("z", Plain)])))),
        (8, ("stage", Named(|stage| Some(Stage::from_number(stage)?.name())))),
        (11, ("wave size", Node(&record("Wave size", &[("lanes", Plain)])))),
        (23, ("wave sizes", Node(&record("Wave sizes", &[("least", Plain), ("most", Plain), ("preferred", Plain)])))),
    ]),
};
const ENTRY: Schema = record(
    "Entry point",
    &[
        ("function", Plain),
        ("name", Plain),
        ("signatures", Plain),
        ("resources", Node(&RESOURCES)),
        ("properties", Node(&PROPERTIES)),
    ],
);
const ROOT_SIGNATURE: Schema = record(
    "Root signature of an entry point",
    &[
        ("function", Plain),
        ("elements", Plain),
        ("version", Named(|version| ["1.0", "1.1", "1.2"].get(version.checked_sub(1)? as usize).copied())),
    ],
);

/// Each named list, what it is for, and what its nodes are.
const NAMED: [(&str, &str, &Schema); 6] = [
    (
        "dx.valver",
        "The validator that the container is written for. It decides the layout of PSV0.",
        &record("Validator version", VERSION),
    ),
    ("dx.version", "The version of DXIL, which follows from the shader model.", &record("DXIL version", VERSION)),
    (
        "dx.shaderModel",
        "The stage and shader model that the driver must support.",
        &record("Shader model", &[("stage", Plain), ("major", Plain), ("minor", Plain)]),
    ),
    ("dx.resources", "Every bound resource, in one list for each class.", &RESOURCES),
    (
        "dx.entryPoints",
        "Each entry point with its resources and properties. A library's first entry describes the whole library.",
        &ENTRY,
    ),
    ("dx.rootsignatures", "Root signatures, which become the container's RTS0 part.", &ROOT_SIGNATURE),
];

pub(super) fn named_list(line: &str) -> Option<Help> {
    let name = line.trim_start().strip_prefix('!')?.split([' ', '=']).next()?;
    let (_, purpose, _) = NAMED.iter().find(|(known, ..)| *known == name)?;
    Some(Help { note: Some((*purpose).into()), ..Help::new(format!("!{name}")) })
}

/// Equal nodes are one node, so a node may have several meanings. The first is explained and the others are named.
pub(super) fn node(module: &Module, node: MdId) -> Option<Help> {
    let mut schemas = schemas_of(module, node);
    schemas.dedup_by_key(|schema| schema.title);
    let (schema, others) = schemas.split_first()?;
    let mut help = Help::new(schema.title);
    for ((name, meaning), operand) in fields(module, schema, node).into_iter().take(MOST_ROWS) {
        let flags = ShaderFlags::from_bits_retain(module.md_as_u64(operand).unwrap_or(0));
        match meaning {
            Flags => {
                help.row(name, format!("{:#x}", flags.bits()));
                flags.described().for_each(|flag| help.row(flag.name, flag.description));
            }
            _ => help.row(name, operand_text(module, meaning, operand)),
        }
    }
    let titles: Vec<&str> = others.iter().map(|other| other.title).collect();
    help.note = (!titles.is_empty()).then(|| format!("The same node also serves as: {}.", titles.join(", ")));
    Some(help)
}

fn schemas_of(module: &Module, wanted: MdId) -> Vec<&'static Schema> {
    let roots = NAMED.iter().flat_map(|&(name, _, schema)| {
        module.metadata.named(name).into_iter().flatten().map(move |&node| (schema, node))
    });
    let mut pending: Vec<(&Schema, MdId)> = roots.collect();
    let mut seen = rustc_hash::FxHashSet::default();
    let mut next = 0;
    while let Some(&(schema, node)) = pending.get(next) {
        next += 1;
        for ((_, meaning), operand) in fields(module, schema, node) {
            if let Node(inner) = meaning
                && seen.insert((inner.title, operand))
            {
                pending.push((inner, operand));
            }
        }
    }
    pending.into_iter().filter(|&(_, node)| node == wanted).map(|(schema, _)| schema).collect()
}

fn fields(module: &Module, schema: &Schema, node: MdId) -> Vec<(Field, MdId)> {
    let operands = module.metadata.as_tuple(node).unwrap_or_default();
    match schema.shape {
        Shape::Record(common, own) => common.iter().chain(own).copied().zip(operands.iter().copied()).collect(),
        Shape::List(field) => operands.iter().map(|&operand| (field, operand)).collect(),
        Shape::Tagged(tags) => {
            let field =
                |tag| tags.iter().find(|(known, _)| Some(*known) == module.md_as_u32(tag)).map(|(_, field)| *field);
            operands.chunks_exact(2).map(|pair| (field(pair[0]).unwrap_or(("unknown tag", Plain)), pair[1])).collect()
        }
    }
}

fn operand_text(module: &Module, meaning: Meaning, operand: MdId) -> String {
    let scalar = |id: MdId| match &module.metadata[id] {
        Md::Null => "none".to_owned(),
        Md::String(bytes) => format!("\"{}\"", String::from_utf8_lossy(bytes)),
        Md::Value(value) => value_text(module, *value),
        Md::Tuple { .. } | Md::Debug(_) => "{…}".to_owned(),
    };
    match (meaning, module.metadata.as_tuple(operand)) {
        (Named(name), _) => match module.md_as_u32(operand).and_then(name) {
            Some(name) => format!("{} ({name})", scalar(operand)),
            None => scalar(operand),
        },
        (_, Some(operands)) if operands.len() <= 4 => {
            operands.iter().map(|&inner| scalar(inner)).collect::<Vec<_>>().join(", ")
        }
        (_, Some(operands)) => format!("{} operands", operands.len()),
        _ => scalar(operand),
    }
}
