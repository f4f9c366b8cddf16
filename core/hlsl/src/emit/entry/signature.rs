//! Flattens a parameter or a result into signature elements.
//!
//! Each field that holds numbers is one element, with a row for each array element and each line of a matrix.
//! The outermost semantic counts, and numbers all the rows below it. The innermost interpolation counts.

use dixel_dxil::ElementType;
use dixel_dxil::signature::{
    Element, Interpolation, Interpretation, REGISTERS, SemanticKind, SigPoint, Signatures, split_semantic,
};
use dixel_ir::{Diagnostic, Span};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::emit::Emitter;
use crate::emit::place::{Place, Root, Step};
use crate::layout::Packing;
use crate::modifiers::Modifiers;
use crate::tree::{Function, Semantic, Variable};
use crate::types::{MatrixOrder, Scalar, Shape, TypeId};

/// More values than this fit in no signature, even beside those that take no register.
pub const MOST_LEAVES: u64 = 8 * REGISTERS as u64;

/// The fields that lead to a value, whatever the array indices between them.
pub type FieldPath = SmallVec<[u32; 4]>;

/// A parameter or a result, as the signatures hold it.
pub struct Port {
    /// `None` for a mesh's indices.
    pub point: Option<SigPoint>,
    /// The first index chooses a vertex or a primitive, and no row.
    pub is_indexed: bool,
    pub stream: u32,
    pub slots: IndexMap<FieldPath, Slot, FxBuildHasher>,
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub kind: SemanticKind,
    /// The element's number, or `None` if an operation gives the value. Each row of a target is an element.
    pub element: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct Declaration<'p> {
    pub name: &'p str,
    pub ty: TypeId,
    pub modifiers: Modifiers,
    pub semantic: Option<&'p Semantic>,
    pub span: Span,
    pub is_indexed: bool,
    /// Its elements are the hull shader's, and are only looked up.
    pub is_borrowed: bool,
    pub stream: u32,
}

impl<'p> Declaration<'p> {
    fn new(name: &'p str, ty: TypeId, modifiers: Modifiers, semantic: Option<&'p Semantic>, span: Span) -> Self {
        Self { name, ty, modifiers, semantic, span, is_indexed: false, is_borrowed: false, stream: 0 }
    }

    pub fn of_parameter(parameter: &'p Variable) -> Self {
        Self::new(&parameter.name, parameter.ty, parameter.modifiers, parameter.semantic.as_ref(), parameter.span)
    }

    pub fn of_result(function: &'p Function) -> Self {
        Self::new("the result", function.result, function.modifiers, function.semantic.as_ref(), function.span)
    }
}

/// What the declarations on the way to a value say about it.
struct Leaf {
    name: String,
    ty: TypeId,
    span: Span,
    /// With the number of fields that lead to it.
    semantic: Option<(Semantic, usize)>,
    modifiers: Modifiers,
    interpolation: Interpolation,
    indices: Vec<u32>,
}

/// The rows and columns that a value takes.
pub fn extent(shape: Shape) -> (u32, u32) {
    match shape {
        Shape::Matrix(rows, columns, MatrixOrder::RowMajor) => (rows.into(), columns.into()),
        Shape::Matrix(rows, columns, MatrixOrder::ColumnMajor) => (columns.into(), rows.into()),
        _ => (1, shape.lanes().into()),
    }
}

fn element_type(scalar: Scalar, modifiers: Modifiers) -> Option<ElementType> {
    let (is_snorm, is_unorm) = (modifiers.contains(Modifiers::SNORM), modifiers.contains(Modifiers::UNORM));
    Some(match (scalar.bits(), scalar.is_float(), scalar.is_signed()) {
        (1, ..) => ElementType::I1,
        (16, true, _) => ElementType::F16,
        (16, _, true) => ElementType::I16,
        (16, ..) => ElementType::U16,
        (32, true, _) if is_snorm => ElementType::SNormF32,
        (32, true, _) if is_unorm => ElementType::UNormF32,
        (32, true, _) => ElementType::F32,
        (32, _, true) => ElementType::I32,
        (32, ..) => ElementType::U32,
        _ => return None,
    })
}

fn interpolation(modifiers: Modifiers) -> Interpolation {
    let has = |modifier| modifiers.contains(modifier);
    match modifiers & (Modifiers::INTERPOLATION - Modifiers::CENTER) {
        none if none.is_empty() => Interpolation::Undefined,
        _ if has(Modifiers::NOINTERPOLATION) => Interpolation::Constant,
        _ => Interpolation::linear(has(Modifiers::NOPERSPECTIVE), has(Modifiers::CENTROID), has(Modifiers::SAMPLE)),
    }
}

impl Emitter<'_> {
    fn add_port(&mut self, ty: TypeId, port: Port) -> Place {
        self.entries.ports.push(port);
        Place::new(ty, Root::Port(self.entries.ports.len() as u32 - 1))
    }

    pub(super) fn open_indices(&mut self, ty: TypeId) -> Place {
        self.add_port(ty, Port { point: None, is_indexed: true, stream: 0, slots: IndexMap::default() })
    }

    pub(super) fn clip_distance_port(&mut self, index: u32, signatures: &mut Signatures) -> Place {
        let span = self.ir.span();
        let semantic = Semantic { text: format!("{}{index}", SemanticKind::ClipDistance.name()), span };
        let declared = Declaration::new("a clip plane", TypeId::FLOAT, Modifiers::empty(), Some(&semantic), span);
        self.open_port(&declared, SigPoint::VsOut, signatures)
    }

    pub(super) fn open_port(&mut self, declared: &Declaration, point: SigPoint, signatures: &mut Signatures) -> Place {
        let ty = match self.types.as_object(declared.ty) {
            Some(stream) if stream.kind.is_stream() => stream.element,
            _ => {
                self.element_of(declared.ty).filter(|_| declared.is_indexed).map_or(declared.ty, |(element, _)| element)
            }
        };
        let mut slots = IndexMap::default();
        if self.contents(ty).leaves > MOST_LEAVES {
            self.error(format!("'{}' has too many values for a signature of {REGISTERS} registers", declared.name));
        } else {
            for (path, leaf) in self.numbered_leaves(declared, ty) {
                match self.slot(declared, &leaf, point, signatures) {
                    Ok(slot) => drop(slots.insert(path, slot)),
                    // One is enough, as the next fields are likely to be wrong in the same way.
                    Err(error) => {
                        self.report(error);
                        break;
                    }
                }
            }
        }
        let port = Port { point: Some(point), is_indexed: declared.is_indexed, stream: declared.stream, slots };
        Place { is_precise: declared.modifiers.contains(Modifiers::PRECISE), ..self.add_port(declared.ty, port) }
    }

    /// Bit-fields that share a unit have one path.
    pub(super) fn field_path(&mut self, mut ty: TypeId, steps: &[Step]) -> FieldPath {
        let mut path = FieldPath::new();
        for &step in steps {
            if let Step::Field(field) = step {
                path.push(self.unit_of(ty, field, Packing::Tight).0);
            }
            ty = self.type_after(ty, step);
        }
        path
    }

    fn numbered_leaves(&mut self, declared: &Declaration, ty: TypeId) -> IndexMap<FieldPath, Leaf, FxBuildHasher> {
        let mut leaves: IndexMap<FieldPath, Leaf, FxBuildHasher> = IndexMap::default();
        // The next index of each semantic, by the path to its declaration.
        let mut next: IndexMap<FieldPath, u32, FxBuildHasher> = IndexMap::default();
        for place in self.leaves(&Place::new(ty, Root::Nothing)) {
            if place.bits.is_some_and(|bits| bits.shift > 0) {
                continue;
            }
            let path = self.field_path(ty, &place.steps);
            let leaf = leaves.entry(path.clone()).or_insert_with(|| self.describe_leaf(declared, &place));
            if let Some((semantic, depth)) = &leaf.semantic {
                let index = next.entry(path[..*depth].into()).or_insert(split_semantic(&semantic.text).1);
                for _ in 0..extent(self.numeric(leaf.ty).1).0 {
                    leaf.indices.push(std::mem::replace(index, index.saturating_add(1)));
                }
            }
        }
        leaves
    }

    fn describe_leaf(&mut self, declared: &Declaration, place: &Place) -> Leaf {
        let mut leaf = Leaf {
            name: declared.name.to_owned(),
            ty: if self.numeric(place.ty).0.bits() == self.numeric(place.whole).0.bits() {
                place.ty
            } else {
                place.whole
            },
            span: declared.span,
            semantic: declared.semantic.map(|semantic| (semantic.clone(), 0)),
            modifiers: declared.modifiers,
            interpolation: interpolation(declared.modifiers),
            indices: Vec::new(),
        };
        let (mut ty, mut depth) = (place.root_type, 0);
        for &step in &place.steps {
            if let (Step::Field(number), Some(record)) = (step, self.types.as_struct(ty)) {
                let field = &record.fields[number as usize];
                depth += 1;
                (leaf.name, leaf.span, leaf.modifiers) = (field.name.clone(), field.span, field.modifiers);
                leaf.semantic = leaf.semantic.or_else(|| Some((field.semantic.clone()?, depth)));
                if interpolation(field.modifiers) != Interpolation::Undefined {
                    leaf.interpolation = interpolation(field.modifiers);
                }
            }
            ty = self.type_after(ty, step);
        }
        leaf
    }

    /// As in DXC, an error is at the parameter if the semantic is its own, and else at the function.
    fn slot(
        &mut self,
        declared: &Declaration,
        leaf: &Leaf,
        point: SigPoint,
        signatures: &mut Signatures,
    ) -> Result<Slot, Diagnostic> {
        let at_function = |message: String| Diagnostic::error(message).with_label(leaf.span, "declared here");
        let Some((scalar, shape)) = self.types.as_numeric(leaf.ty) else {
            let message = format!("an entry point cannot take or give a '{}'", self.types.name(leaf.ty));
            return Err(Diagnostic::error(message).at(declared.span));
        };
        let Some((semantic, depth)) = &leaf.semantic else {
            let which = if point.is_output() { "outputs" } else { "inputs" };
            return Err(at_function(format!(
                "'{}' has no semantic, which all {which} of an entry point need",
                leaf.name
            )));
        };
        let at_semantic =
            |message| if *depth == 0 { Diagnostic::error(message).at(semantic.span) } else { at_function(message) };
        let name = split_semantic(&semantic.text).0;
        let kind = SemanticKind::of(name)
            .ok_or_else(|| at_semantic(format!("invalid semantic '{name}': there is no such system value")))?;
        let ty = element_type(scalar, leaf.modifiers)
            .ok_or_else(|| at_function(format!("'{name}' is 64 bits wide, which no signature allows")))?;
        let element = Element {
            interpolation: leaf.interpolation,
            stream: declared.stream,
            span: semantic.span,
            ..Element::new(name, ty, leaf.indices.clone(), extent(shape).1)
        };
        let interpretation = kind
            .interpretation(point)
            .ok_or_else(|| at_semantic(format!("invalid semantic '{name}' for a {}", point.name())))?;
        if self.options.target.shader_model < kind.first_shader_model() {
            return Err(at_semantic(format!(
                "invalid semantic '{name}': it needs shader model {}",
                kind.first_shader_model()
            )));
        }
        if point == SigPoint::MsPOut
            && !matches!(element.interpolation, Interpolation::Undefined | Interpolation::Constant)
        {
            return Err(at_function(format!("'{name}' belongs to a primitive, so it cannot be interpolated")));
        }
        let is_operation = matches!(interpretation, Interpretation::NotInSignature | Interpretation::Shadow);
        if is_operation {
            check_operation(&element, scalar).map_err(at_semantic)?;
        }
        if matches!(kind, SemanticKind::Coverage | SemanticKind::InnerCoverage)
            && point == SigPoint::PsIn
            && self.entries.coverage.replace(kind).is_some_and(|earlier| earlier != kind)
        {
            return Err(at_function("the inputs SV_Coverage and SV_InnerCoverage exclude each other".into()));
        }
        let Some(signature) = point.signature().filter(|_| interpretation != Interpretation::NotInSignature) else {
            return Ok(Slot { kind, element: None });
        };
        let elements = &mut signatures[signature];
        let overlaps = |other: &&Element| {
            (other.kind, other.stream) == (kind, element.stream)
                && other.indices.iter().any(|index| element.indices.contains(index))
        };
        if let Some(other) = elements
            .iter()
            .filter(|_| kind != SemanticKind::Arbitrary && !declared.is_borrowed && point != SigPoint::MsOut)
            .find(overlaps)
        {
            return Err(at_function(format!("the semantic '{}' is used twice", semantic.text))
                .with_label(other.span, "and here"));
        }
        let number = if declared.is_borrowed {
            let is_same =
                |other: &Element| other.name.eq_ignore_ascii_case(name) && other.indices[0] == element.indices[0];
            let fits =
                |other: &Element| other.ty == ty && other.rows() >= element.rows() && other.columns >= element.columns;
            let message = format!("the hull shader's control points have no '{}' of this type", semantic.text);
            elements.iter().position(|other| is_same(other) && fits(other)).ok_or_else(|| at_function(message))?
        } else if interpretation == Interpretation::Target {
            elements.extend(element.indices.iter().map(|&index| Element { indices: vec![index], ..element.clone() }));
            elements.len() - element.indices.len()
        } else {
            elements.push(element);
            elements.len() - 1
        };
        Ok(Slot { kind, element: (!is_operation).then_some(number as u32) })
    }
}

/// Checks a value that an operation gives, which the backend's checks of signatures do not see.
fn check_operation(element: &Element, scalar: Scalar) -> Result<(), String> {
    use SemanticKind::*;
    let (name, is_float) = (element.kind.name(), element.kind == DomainLocation);
    // DXC lets a thread's id be a `uint4`.
    let is_vector = matches!(element.kind, DispatchThreadId | GroupId | GroupThreadId | DomainLocation);
    if element.rows() > 1 || (element.columns > 1 && !is_vector) {
        return Err(format!("{name} must be a {}", if is_vector { "scalar or a vector" } else { "scalar" }));
    }
    if scalar.is_float() != is_float {
        return Err(format!("{name} must be of {} type", if is_float { "a floating-point" } else { "an integer" }));
    }
    if element.indices != [0] {
        return Err(format!("{name} takes no semantic index but 0"));
    }
    Ok(())
}
