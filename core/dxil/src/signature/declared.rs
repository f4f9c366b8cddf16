//! `!dx.semantic.signatures`: the signatures of entries before they are lowered.

use dixel_ir::{Diagnostic, FuncId, MdId, Module, TypeId};
use rustc_hash::FxHashMap;

use super::{Element, Interpolation, Location, SemanticKind, SignatureKind, Signatures};
use crate::ElementType;
use crate::metadata::node::{self, Node};

pub(crate) const NAME: &str = "dx.semantic.signatures";

#[derive(Default)]
pub(crate) struct Declared {
    pub signatures: Signatures,
    pub patch_function: Option<FuncId>,
}

pub(crate) fn write(module: &mut Module, function: FuncId, signatures: &Signatures, patch_function: Option<FuncId>) {
    if signatures.is_empty() && patch_function.is_none() {
        return;
    }
    let mut fields = vec![module.metadata.value(function.into())];
    for kind in SignatureKind::ALL {
        let elements: Vec<MdId> =
            (0..).zip(&signatures[kind]).map(|(id, each)| write_element(module, id, each)).collect();
        fields.push(node::list(module, &elements));
    }
    match patch_function {
        Some(function) => fields.push(module.metadata.value(function.into())),
        None if signatures.patch.is_empty() => _ = fields.pop(),
        None => {}
    }
    let record = module.metadata.tuple(&fields);
    module.named_metadata_mut(NAME).push(record);
}

/// The first ten fields, which DXIL's record of an element has too. There the enumerations are `i8`.
pub(crate) fn common_fields(module: &mut Module, id: u32, element: &Element, enumeration: TypeId) -> Vec<MdId> {
    let (row, column) = element.location.map_or((u32::MAX, 0xff), |at| (at.row, at.column));
    vec![
        module.md_i32(id),
        module.metadata.string(&element.name),
        module.md_int(enumeration, element.ty.number().into()),
        module.md_int(enumeration, element.kind.number().into()),
        node::number_list(module, &element.indices),
        module.md_int(enumeration, element.interpolation.number().into()),
        module.md_i32(element.rows()),
        module.md_int(TypeId::I8, element.columns.into()),
        module.md_i32(row),
        module.md_int(TypeId::I8, column.into()),
    ]
}

fn write_element(module: &mut Module, id: u32, element: &Element) -> MdId {
    let mut fields = common_fields(module, id, element, TypeId::I32);
    fields.extend([element.usage_mask, element.dynamic_mask].map(|mask| module.md_int(TypeId::I8, mask.into())));
    fields.push(module.md_i32(element.stream));
    let record = module.metadata.tuple(&fields);
    module.metadata.spans[record] = element.span;
    record
}

/// The record of each function. One whose function was erased is passed over.
pub(crate) fn read(module: &Module, diagnostics: &mut Vec<Diagnostic>) -> FxHashMap<FuncId, Declared> {
    let mut records = FxHashMap::default();
    for record in Node::named(module, NAME) {
        let Some(function) = record.at(0).function() else { continue };
        let signatures = read_signatures(record, 1, read_element).map_err(|error| diagnostics.push(error));
        let declared = Declared { signatures: signatures.unwrap_or_default(), patch_function: record.at(4).function() };
        if records.insert(function, declared).is_some() {
            diagnostics.push(record.error(format!("!{NAME} names @{} twice", module.name(function))));
        }
    }
    records
}

/// Reads three lists of elements, of which the first is the node's operand `first`.
pub(crate) fn read_signatures(
    node: Node,
    first: usize,
    read: fn(Node) -> Option<Element>,
) -> Result<Signatures, Diagnostic> {
    let mut signatures = Signatures::default();
    for kind in SignatureKind::ALL {
        for (id, record) in (0..).zip(node.at(first + kind as usize).items()) {
            if record.number_at(0) != Some(id) {
                return Err(
                    record.error(format!("this signature element should have the id {id}, its place in the list"))
                );
            }
            signatures[kind].push(read(record).ok_or_else(|| record.error("this signature element is malformed"))?);
        }
    }
    Ok(signatures)
}

pub(crate) fn read_common_fields(record: Node) -> Option<Element> {
    let indices: Vec<u32> = record.at(4).items().map(Node::number).collect::<Option<_>>()?;
    let (row, column) = (record.number_at(8)?, record.number_at(9).filter(|&column| column <= 0xff)?);
    let columns = record.number_at(7).filter(|columns| (1..=4).contains(columns))?;
    record.number_at(6).filter(|&rows| rows > 0 && rows as usize == indices.len())?;
    Some(Element {
        kind: SemanticKind::from_number(record.number_at(3)?)?,
        interpolation: Interpolation::from_number(record.number_at(5)?)?,
        location: (row != u32::MAX).then_some(Location { row, column }),
        span: record.span(),
        ..Element::new(record.text_at(1)?, ElementType::from_number(record.number_at(2)?)?, indices, columns)
    })
}

/// The masks are not read: they follow from the code.
fn read_element(record: Node) -> Option<Element> {
    Some(Element { stream: record.number_at(12)?, ..read_common_fields(record)? })
}
