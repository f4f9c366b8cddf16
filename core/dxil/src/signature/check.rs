//! The rules for a signature's elements that do not depend on their places or on the code.

use dixel_ir::{Diagnostic, TypeId};
use rustc_hash::FxHashSet;

use super::{Element, Interpolation, Interpretation, STREAMS, SemanticKind, SigPoint};
use crate::{ElementType, Version};

const NAME_BYTES: usize = 64;
const RENDER_TARGETS: u32 = 8;
/// PSV0 counts a signature's elements in a byte.
const MOST_ELEMENTS: usize = 255;

/// An error for each settled element that breaks a rule.
pub fn check(elements: &[Element], point: SigPoint, shader_model: Version) -> Vec<Diagnostic> {
    if let Some(extra) = elements.get(MOST_ELEMENTS) {
        return vec![Diagnostic::error(format!("the {} has too many elements", point.name())).at(extra.span)];
    }
    let mut taken = FxHashSet::default();
    let mut errors = Vec::new();
    for (place, element) in elements.iter().enumerate() {
        let name = element.name.to_ascii_uppercase();
        let repeated = element.indices.iter().find(|&&index| !taken.insert((element.stream, name.clone(), index)));
        let fault = alone(element, point, shader_model).or_else(|| match repeated {
            Some(index) => Some(format!("overlaps another element's {}{index}", element.name)),
            None => elements[..place].iter().find_map(|earlier| conflict(earlier, element)).map(str::to_owned),
        });
        let error =
            |fault| Diagnostic::error(format!("the semantic '{}' {fault}", element.semantic())).at(element.span);
        errors.extend(fault.map(error));
    }
    errors
}

fn alone(element: &Element, point: SigPoint, shader_model: Version) -> Option<String> {
    let (kind, mode) = (element.kind, element.interpolation);
    let role = element.interpretation(point).filter(|&role| role != Interpretation::NotInSignature);
    let named = SemanticKind::of(&element.name);
    let is_constant = matches!(mode, Interpolation::Undefined | Interpolation::Constant);
    let (last_index, has_rows) = match kind {
        SemanticKind::Arbitrary | SemanticKind::ClipDistance | SemanticKind::CullDistance => (u32::MAX, true),
        SemanticKind::TessFactor | SemanticKind::InsideTessFactor => (0, true),
        SemanticKind::Target => (RENDER_TARGETS - 1, false),
        SemanticKind::Barycentrics => (1, false),
        _ => (0, false),
    };
    Some(if named.is_none() || kind != SemanticKind::Arbitrary && named != Some(kind) {
        "is not a system value".to_owned()
    } else if role.is_none() {
        format!("is not valid as a {}", point.name())
    } else if shader_model < kind.first_shader_model() {
        format!("needs shader model {}", kind.first_shader_model())
    } else if !(1..=NAME_BYTES).contains(&element.name.len()) {
        format!("must have a name of 1 to {NAME_BYTES} characters")
    } else if let Some(wanted) = wanted_type(element) {
        format!("must have the type {wanted}")
    } else if element.indices.first().is_some_and(|&first| first > last_index) {
        format!("has an index above {last_index}")
    } else if element.rows() > 1 && !has_rows {
        "cannot be an array".to_owned()
    } else if !is_constant && (!element.ty.is_float() || point == SigPoint::MsPOut) {
        "cannot be interpolated; use nointerpolation".to_owned()
    } else if is_constant && kind == SemanticKind::Barycentrics {
        "cannot be nointerpolation".to_owned()
    } else if element.stream >= if point == SigPoint::GsOut { STREAMS } else { 1 } {
        format!("cannot be in stream {}", element.stream)
    } else if element.location.is_some() && role.is_some_and(|role| !role.has_register()) {
        "takes no register".to_owned()
    } else {
        return None;
    })
}

/// What the element's type should be, if it is not.
fn wanted_type(element: &Element) -> Option<&'static str> {
    use SemanticKind::*;
    let (ty, columns) = (element.ty, element.columns);
    let is_storable = !matches!(ty.scalar(), TypeId::I64 | TypeId::DOUBLE) && ty != ElementType::Invalid;
    let is_float = is_storable && ty.is_float();
    let (fits, wanted) = match element.kind {
        Arbitrary | Target => (is_storable, "of a number of at most 32 bits"),
        Position => (is_float && columns == 4, "float4"),
        Barycentrics => (is_float && columns == 3, "float3"),
        ClipDistance | CullDistance => (is_float, "float"),
        Depth | DepthLessEqual | DepthGreaterEqual | TessFactor | InsideTessFactor => {
            (is_float && columns == 1, "float")
        }
        IsFrontFace => (ty.scalar() == TypeId::I32 && columns == 1, "bool"),
        CullPrimitive => (ty == ElementType::I1 && columns == 1, "bool"),
        Coverage => (ty == ElementType::U32 && columns == 1, "uint"),
        _ => (matches!(ty, ElementType::U32 | ElementType::U16) && columns == 1, "uint"),
    };
    (!fits).then_some(wanted)
}

fn conflict(earlier: &Element, element: &Element) -> Option<&'static str> {
    if earlier.kind.is_depth() && element.kind.is_depth() {
        return Some("is a second depth output");
    }
    let are_barycentric = [earlier, element].iter().all(|each| each.kind == SemanticKind::Barycentrics);
    (are_barycentric && earlier.interpolation.has_perspective() == element.interpolation.has_perspective())
        .then_some("is repeated; of two, exactly one must be noperspective")
}
