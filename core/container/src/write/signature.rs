//! The parts ISG1, OSG1 and PSG1, which have a record for each row of each element.

use dixel_dxil::entry::Domain;
use dixel_dxil::signature::{Element, SemanticKind, SigPoint, SignatureKind};
use dixel_dxil::{ElementType, Entry, ShaderFlags, ShaderInfo, StageState};

use super::push_words;

const HEADER_SIZE: u32 = 8;
const RECORD_SIZE: u32 = 32;

pub fn write(info: &ShaderInfo, entry: Option<&Entry>, kind: SignatureKind) -> Vec<u8> {
    let elements = entry.map_or(&[][..], |entry| &entry.signatures[kind]);
    let count: u32 = elements.iter().map(Element::rows).sum();
    let is_output = entry.and_then(|entry| SigPoint::of(entry.stage, kind)).is_some_and(SigPoint::is_output);
    let domain = entry.and_then(|entry| match entry.state {
        StageState::Hull(state) => Some(state.domain),
        StageState::Domain { domain, .. } => Some(domain),
        _ => None,
    });
    let (mut names, mut offsets, mut records) = (Vec::new(), Vec::<u32>::new(), Vec::new());
    for element in elements {
        // Up to the first validator 1.7, only system values share their names.
        let shares = info.validator_at_least(8) || element.kind != SemanticKind::Arbitrary;
        let known = elements.iter().zip(&offsets).find(|(other, _)| shares && other.name == element.name);
        let name = known.map(|(_, &offset)| offset).unwrap_or_else(|| {
            let offset = HEADER_SIZE + RECORD_SIZE * count + names.len() as u32;
            names.extend(element.name.bytes().chain([0]));
            offset
        });
        offsets.push(name);
        let (ty, masks) = (component_type(info, element.ty), masks(info, element, is_output));
        for (row, &index) in (0..).zip(&element.indices) {
            let register = element.location.map_or(u32::MAX, |at| at.row.saturating_add(row));
            let value = system_value(element.kind, domain, row);
            records.push([element.stream, name, index, value, ty, register, masks, precision(info, element.ty)]);
        }
    }
    records.sort_by_key(|&[stream, name, _, _, _, register, ..]| (stream, register, name));

    let mut bytes = Vec::new();
    push_words(&mut bytes, &[count, HEADER_SIZE]);
    push_words(&mut bytes, records.as_flattened());
    bytes.extend(names);
    if info.validator_at_least(7) {
        bytes.resize(bytes.len().next_multiple_of(4), 0);
    }
    bytes
}

/// A byte for the element's columns, then one for those that are always read or never written.
fn masks(info: &ShaderInfo, element: &Element, is_output: bool) -> u32 {
    let first = element.location.map_or(0, |at| at.column % 4);
    let (columns, used) = (((1 << element.columns) - 1) << first, u32::from(element.usage_mask) << first);
    let second = match (is_output, info.validator_at_least(5)) {
        (true, true) => !used & 0xf,
        (true, false) => !columns & 0xff,
        (false, true) => used,
        (false, false) => 0,
    };
    columns | second << 8
}

/// Direct3D's number for the type.
pub fn component_type(info: &ShaderInfo, ty: ElementType) -> u32 {
    use ElementType::*;
    match ty {
        I1 => info.validator_at_least(5).into(),
        _ => [U32, I32, F32, U16, I16, F16, U64, I64, F64]
            .iter()
            .position(|&known| known == ty)
            .map_or(0, |at| at as u32 + 1),
    }
}

fn precision(info: &ShaderInfo, ty: ElementType) -> u32 {
    match ty {
        _ if info.flags.combined.contains(ShaderFlags::NATIVE_LOW_PRECISION_MODE) => 0,
        ElementType::F16 => 1,
        ElementType::I16 => 4,
        ElementType::U16 => 5,
        _ => 0,
    }
}

/// Direct3D's number for the system value in an element's row.
fn system_value(kind: SemanticKind, domain: Option<Domain>, row: u32) -> u32 {
    use SemanticKind::*;
    match (kind, domain) {
        (Position, _) => 1,
        (ClipDistance, _) => 2,
        (CullDistance, _) => 3,
        (RenderTargetArrayIndex, _) => 4,
        (ViewportArrayIndex, _) => 5,
        (VertexId, _) => 6,
        (PrimitiveId, _) => 7,
        (InstanceId, _) => 8,
        (IsFrontFace, _) => 9,
        (SampleIndex, _) => 10,
        (TessFactor, Some(Domain::Quad)) => 11,
        (InsideTessFactor, Some(Domain::Quad)) => 12,
        (TessFactor, Some(Domain::Triangle)) => 13,
        (InsideTessFactor, Some(Domain::Triangle)) => 14,
        // A line's density comes before its detail.
        (TessFactor, Some(Domain::Isoline)) => 16 - row.min(1),
        (Barycentrics, _) => 23,
        (ShadingRate, _) => 24,
        (CullPrimitive, _) => 25,
        (Target, _) => 64,
        (Depth, _) => 65,
        (Coverage, _) => 66,
        (DepthGreaterEqual, _) => 67,
        (DepthLessEqual, _) => 68,
        (StencilRef, _) => 69,
        _ => 0,
    }
}
