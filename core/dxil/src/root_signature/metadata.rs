//! Reads `!dx.rootsignatures`, a list of `!{ptr @function, !elements, i32 version}`.

use dixel_ir::{Diagnostic, FuncId, Md, MdId, Module, Span, limits};
use rustc_hash::FxHashMap;

use super::{
    Definition, DescriptorRange, Parameter, ParameterKind, Place, RootSignature, RootSignatures, StaticSampler,
};
use crate::ResourceClass;

pub const DECLARED: &str = "dx.rootsignatures";
/// The name of the list from `dxil-prepare` on. Like all of Dixel's own metadata, it is left out of the bitcode.
pub const KEPT: &str = "dixel.rootsignatures";

const VISIBILITY: &str = "ShaderVisibility";
const REGISTER: &str = "ShaderRegister";
const SPACE: &str = "RegisterSpace";
const RANGE_FIELDS: [&str; 5] = [
    "Number of Descriptor in Range",
    "BaseShaderRegister",
    SPACE,
    "OffsetInDescriptorsFromTableStart",
    "Descriptor Range Flags",
];
const SAMPLER_FIELDS: [&str; 13] = [
    "Filter",
    "AddressU",
    "AddressV",
    "AddressW",
    "MipLODBias",
    "MaxAnisotropy",
    "ComparisonFunc",
    "BorderColor",
    "MinLOD",
    "MaxLOD",
    REGISTER,
    SPACE,
    VISIBILITY,
];
const FLOAT_FIELDS: [&str; 3] = ["MipLODBias", "MinLOD", "MaxLOD"];
const NOT_A_NODE: &str = "Missing Root Element Metadata Node.";

/// Gives the signatures that are sound, and every error in the others.
pub fn read(module: &Module) -> (RootSignatures, Vec<Diagnostic>) {
    let mut reader = Reader { module, errors: Vec::new(), elements_read: 0 };
    let mut signatures = RootSignatures::default();
    for &node in [DECLARED, KEPT].into_iter().filter_map(|name| module.metadata.named(name)).flatten() {
        if let Some((function, definition)) = reader.definition(node) {
            signatures.definitions.entry(function).or_insert(definition);
        }
    }
    (signatures, reader.errors)
}

/// Its methods give `None` once they have recorded why.
struct Reader<'a> {
    module: &'a Module,
    errors: Vec<Diagnostic>,
    /// Nodes can be shared, so a short input could otherwise describe a huge signature.
    elements_read: u64,
}

impl<'a> Reader<'a> {
    fn span(&self, node: MdId) -> Span {
        self.module.metadata.spans[node]
    }

    fn fail<T>(&mut self, node: MdId, message: impl Into<String>) -> Option<T> {
        self.errors.push(Diagnostic::error(message).at(self.span(node)));
        None
    }

    /// The operands of `node`, which `holder` refers to.
    fn operands(&mut self, node: MdId, holder: MdId, otherwise: &str) -> Option<&'a [MdId]> {
        if self.elements_read > limits::EXPANSION {
            return None;
        }
        let operands = self.module.metadata.as_tuple(node);
        self.elements_read += 1;
        if let Err(error) = limits::check_expansion("the root signatures", self.elements_read) {
            self.errors.push(error.at(self.span(holder)));
        }
        operands.or_else(|| self.fail(holder, otherwise))
    }

    fn definition(&mut self, node: MdId) -> Option<(FuncId, Definition)> {
        let Some(&[function, list, version]) = self.module.metadata.as_tuple(node) else {
            return self.fail(node, "Invalid Root Signature metadata - expected function, signature, and version.");
        };
        let function = match &self.module.metadata[function] {
            Md::Null => self.fail(node, "Function associated with Root Signature definition is null."),
            Md::Value(value) => {
                value.as_func().or_else(|| self.fail(node, "First element of root signature is not a Function"))
            }
            _ => self.fail(node, "First element of root signature is not a Value"),
        }?;
        if self.module.metadata[list] == Md::Null {
            return self.fail(node, "Root Element mdnode is null.");
        }
        let elements = self.operands(list, node, "Root Element is not a metadata node.")?;
        let version = self
            .module
            .md_as_u32(version)
            .or_else(|| self.fail(node, "Invalid RSDefNode value, expected constant int"))?;

        let signature = RootSignature { version, ..RootSignature::default() };
        let spans = FxHashMap::from_iter([Place::Version, Place::Flags].map(|place| (place, self.span(node))));
        let (mut definition, errors_before) = (Definition { signature, spans }, self.errors.len());
        for &element in elements {
            if let Some(operands) = self.operands(element, list, NOT_A_NODE)
                && let Some(place) = self.element(element, operands, &mut definition)
            {
                definition.spans.insert(place, self.span(element));
            } else if self.elements_read > limits::EXPANSION {
                return None;
            }
        }
        self.errors.extend(definition.signature.invalid_values().into_iter().map(|fault| definition.error(fault)));
        (self.errors.len() == errors_before).then_some((function, definition))
    }

    fn element(&mut self, node: MdId, operands: &[MdId], definition: &mut Definition) -> Option<Place> {
        let Some(name) = operands.first().and_then(|&first| self.module.metadata.as_str(first)) else {
            return self.fail(node, "Invalid format for Root Element");
        };
        let (fields, signature) = (&operands[1..], &mut definition.signature);
        let parameter = match name {
            "RootFlags" => {
                [signature.flags] = self.words(node, fields, "RootFlag Element", ["RootFlag"])?;
                return Some(Place::Flags);
            }
            super::PLACE_SAMPLERS => {
                signature.always_places_samplers = true;
                return None;
            }
            "StaticSampler" => {
                signature.samplers.push(self.sampler(node, fields)?);
                return Some(Place::Sampler(signature.samplers.len() - 1));
            }
            "RootConstants" => {
                let names = [VISIBILITY, REGISTER, SPACE, "Num32BitValues"];
                let [visibility, register, space, count] = self.words(node, fields, "RootConstants Element", names)?;
                Parameter { visibility, kind: ParameterKind::Constants { register, space, count } }
            }
            "RootCBV" => self.descriptor(node, fields, ResourceClass::CBuffer)?,
            "RootSRV" => self.descriptor(node, fields, ResourceClass::Srv)?,
            "RootUAV" => self.descriptor(node, fields, ResourceClass::Uav)?,
            "DescriptorTable" => self.table(node, fields, signature.parameters.len(), &mut definition.spans)?,
            _ => return self.fail(node, format!("Invalid Root Signature Element: {name}")),
        };
        signature.parameters.push(parameter);
        Some(Place::Parameter(signature.parameters.len() - 1))
    }

    fn descriptor(&mut self, node: MdId, fields: &[MdId], class: ResourceClass) -> Option<Parameter> {
        let names = [VISIBILITY, REGISTER, SPACE, "Root Descriptor Flags"];
        let [visibility, register, space, flags] = self.words(node, fields, "Root Descriptor Element", names)?;
        Some(Parameter { visibility, kind: ParameterKind::Descriptor { class, register, space, flags } })
    }

    fn table(
        &mut self,
        node: MdId,
        fields: &[MdId],
        index: usize,
        spans: &mut FxHashMap<Place, Span>,
    ) -> Option<Parameter> {
        let (visibility, nodes) = fields.split_at(fields.len().min(1));
        let [visibility] = self.words(node, visibility, "Descriptor Table", [VISIBILITY])?;
        let mut ranges = Vec::new();
        for &range_node in nodes {
            if let Some(range) = self.range(range_node, node) {
                spans.insert(Place::Range(index, ranges.len()), self.span(range_node));
                ranges.push(range);
            }
        }
        Some(Parameter { visibility, kind: ParameterKind::Table(ranges) })
    }

    fn range(&mut self, node: MdId, table: MdId) -> Option<DescriptorRange> {
        let [name, fields @ ..] = self.operands(node, table, NOT_A_NODE)? else {
            return self.fail(node, "Invalid format for Descriptor Range");
        };
        let [count, register, space, offset, flags] = self.words(node, fields, "Descriptor Range", RANGE_FIELDS)?;
        let name = self
            .module
            .metadata
            .as_str(*name)
            .or_else(|| self.fail(node, "Descriptor Range, first element is not a string."))?;
        let class = ResourceClass::ALL.iter().copied().find(|&class| super::names::descriptor_type(class) == name);
        let class = class.or_else(|| self.fail(node, format!("Invalid Descriptor Range type: {name}")))?;
        Some(DescriptorRange { class, count, register, space, flags, offset })
    }

    /// Clang adds the flags of version 1.2 from its release 22 on, whatever the signature's version.
    fn sampler(&mut self, node: MdId, fields: &[MdId]) -> Option<StaticSampler> {
        let (fields, flags) = fields.split_at(fields.len().min(SAMPLER_FIELDS.len()));
        let words = self.words(node, fields, "Static Sampler", SAMPLER_FIELDS)?;
        let [flags] =
            if flags.is_empty() { [0] } else { self.words(node, flags, "Static Sampler", ["Static Sampler Flags"])? };
        Some(StaticSampler::from_words(words, flags))
    }

    /// One constant for each of `names`, with floats as their bits.
    fn words<const N: usize>(
        &mut self,
        node: MdId,
        fields: &[MdId],
        element: &str,
        names: [&str; N],
    ) -> Option<[u32; N]> {
        if fields.len() != N {
            return self.fail(node, format!("Invalid format for {element}"));
        }
        let words: Vec<_> =
            fields.iter().zip(names).filter_map(|(&field, name)| self.word(node, field, name)).collect();
        words.try_into().ok()
    }

    fn word(&mut self, node: MdId, field: MdId, name: &str) -> Option<u32> {
        let word = if FLOAT_FIELDS.contains(&name) {
            self.module
                .metadata
                .as_value(field)
                .and_then(|value| self.module.as_f64(value))
                .map(|float| (float as f32).to_bits())
        } else {
            self.module.md_as_u32(field)
        };
        word.or_else(|| self.fail(node, format!("Invalid value for {name}")))
    }
}
