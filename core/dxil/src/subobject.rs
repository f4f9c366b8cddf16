//! A library's subobjects, the parts of a ray-tracing pipeline that its source states. They are in `!dx.subobjects`.

use dixel_ir::{Diagnostic, MdId, Module};

use crate::metadata::node::{self, Node};

pub const METADATA: &str = "dx.subobjects";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subobject {
    pub name: String,
    pub kind: SubobjectKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SubobjectKind {
    StateObjectConfig {
        flags: u32,
    },
    /// `bytes` are as in an RTS0 part. `text` is only for people.
    RootSignature {
        is_local: bool,
        bytes: Vec<u8>,
        text: String,
    },
    Association {
        subobject: String,
        exports: Vec<String>,
    },
    ShaderConfig {
        max_payload_size: u32,
        max_attribute_size: u32,
    },
    /// One with `flags` is a `RaytracingPipelineConfig1`.
    PipelineConfig {
        max_recursion_depth: u32,
        flags: Option<u32>,
    },
    /// The name of a shader that the group lacks is empty.
    HitGroup {
        is_procedural: bool,
        any_hit: String,
        closest_hit: String,
        intersection: String,
    },
}

impl SubobjectKind {
    /// Direct3D's number for the kind.
    pub fn number(&self) -> u32 {
        match self {
            Self::StateObjectConfig { .. } => 0,
            Self::RootSignature { is_local, .. } => 1 + u32::from(*is_local),
            Self::Association { .. } => 8,
            Self::ShaderConfig { .. } => 9,
            Self::PipelineConfig { flags: None, .. } => 10,
            Self::HitGroup { .. } => 11,
            Self::PipelineConfig { flags: Some(_), .. } => 12,
        }
    }
}

impl Subobject {
    pub fn needs_tier_1_1(&self) -> bool {
        const ALLOW_ADDITIONS: u32 = 4;
        match self.kind {
            SubobjectKind::StateObjectConfig { flags } => flags & ALLOW_ADDITIONS != 0,
            SubobjectKind::PipelineConfig { flags, .. } => flags.is_some(),
            _ => false,
        }
    }

    pub fn declare(&self, module: &mut Module) {
        let mut fields = vec![module.metadata.string(&self.name), module.md_i32(self.kind.number())];
        match &self.kind {
            SubobjectKind::StateObjectConfig { flags } => fields.push(module.md_i32(*flags)),
            SubobjectKind::RootSignature { bytes, text, .. } => {
                fields.extend([node::bytes(module, bytes), module.metadata.string(text)]);
            }
            SubobjectKind::Association { subobject, exports } => {
                let exports: Vec<MdId> = exports.iter().map(|name| module.metadata.string(name)).collect();
                fields.extend([module.metadata.string(subobject), module.metadata.tuple(&exports)]);
            }
            SubobjectKind::ShaderConfig { max_payload_size, max_attribute_size } => {
                fields.extend(node::numbers(module, &[*max_payload_size, *max_attribute_size]));
            }
            SubobjectKind::PipelineConfig { max_recursion_depth, flags } => {
                fields.extend([*max_recursion_depth].iter().chain(flags).map(|&number| module.md_i32(number)));
            }
            SubobjectKind::HitGroup { is_procedural, any_hit, closest_hit, intersection } => {
                fields.push(module.md_i32((*is_procedural).into()));
                fields.extend([intersection, any_hit, closest_hit].map(|name| module.metadata.string(name)));
            }
        }
        let record = module.metadata.tuple(&fields);
        module.named_metadata_mut(METADATA).push(record);
    }

    pub fn find_all(module: &Module) -> Result<Vec<Self>, Diagnostic> {
        let read = |record: Node| Self::read(record).ok_or_else(|| record.error("this subobject is malformed"));
        Node::named(module, METADATA).map(read).collect()
    }

    fn read(record: Node) -> Option<Self> {
        let (number, text) = (|index| record.number_at(index), |index| record.text_at(index).map(str::to_owned));
        let kind = match number(1)? {
            0 => SubobjectKind::StateObjectConfig { flags: number(2)? },
            kind @ (1 | 2) => {
                SubobjectKind::RootSignature { is_local: kind == 2, bytes: record.at(2).bytes()?, text: text(3)? }
            }
            8 => SubobjectKind::Association {
                subobject: text(2)?,
                exports: record.at(3).items().map(|name| name.text().map(str::to_owned)).collect::<Option<_>>()?,
            },
            9 => SubobjectKind::ShaderConfig { max_payload_size: number(2)?, max_attribute_size: number(3)? },
            10 => SubobjectKind::PipelineConfig { max_recursion_depth: number(2)?, flags: None },
            11 => SubobjectKind::HitGroup {
                is_procedural: number(2)? != 0,
                intersection: text(3)?,
                any_hit: text(4)?,
                closest_hit: text(5)?,
            },
            12 => SubobjectKind::PipelineConfig { max_recursion_depth: number(2)?, flags: Some(number(3)?) },
            _ => return None,
        };
        Some(Self { name: text(0)?, kind })
    }
}
