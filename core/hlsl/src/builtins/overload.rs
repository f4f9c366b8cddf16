//! Fitting a call's arguments to one row.

use smallvec::SmallVec;

use super::domain::{self, Domain};
use super::pattern::{Class, Form, Lane, Pattern, Size, known_size, paired_texture};
use super::{Builtin, Call, Passing, Resolved, help, literals};
use crate::Options;
use crate::types::{ObjectKind, Scalar, Shape, Type, TypeId, Types};

pub enum Mismatch {
    /// The row takes from so many arguments to so many.
    Count(usize, usize),
    /// The argument at this place does not fit, for this reason.
    Argument(usize, String),
}

/// Why no overload fits: the reason of the one that came furthest.
pub fn explain(mismatches: &[Mismatch], given: usize) -> String {
    let (mut counts, mut furthest) = (Vec::new(), None);
    for mismatch in mismatches {
        match mismatch {
            Mismatch::Count(least, most) => counts.extend(*least..=*most),
            Mismatch::Argument(place, reason) if furthest.is_none_or(|(known, _)| place > known) => {
                furthest = Some((place, reason));
            }
            Mismatch::Argument(..) => {}
        }
    }
    counts.sort_unstable();
    counts.dedup();
    let counts: Vec<String> = counts.iter().map(usize::to_string).collect();
    match (furthest, counts.as_slice()) {
        (Some((_, reason)), _) => reason.clone(),
        (_, [one]) if one == "1" => format!("it takes 1 argument, not {given}"),
        (_, [first @ .., last]) if !first.is_empty() => {
            format!("it takes {} or {last} arguments, not {given}", first.join(", "))
        }
        _ => format!("it takes {} arguments, not {given}", counts.concat()),
    }
}

pub fn fit(types: &mut Types, options: &Options, builtin: Builtin, call: &Call) -> Result<Resolved, Mismatch> {
    let (row, kind) = (builtin.row, call.object.map(|object| object.kind));
    let (least, most) = (row.required(kind), row.parameters(kind).count());
    if !(least..=most).contains(&call.arguments.len()) {
        return Err(Mismatch::Count(least, most));
    }
    let mut unknowns = Unknowns {
        call,
        options,
        domain: row.domain,
        scalar: None,
        shape: Shape::Scalar,
        sizes: [None; 3],
        is_pinned: false,
    };
    for (place, (&(name, pattern), &argument)) in row.parameters(kind).zip(call.arguments).enumerate() {
        if let Err(wanted) = unknowns.take(types, pattern, argument) {
            let wanted = wanted.map_or_else(|| format!("'{}'", help::type_text(pattern, kind)), str::to_owned);
            return Err(Mismatch::Argument(place, format!("'{name}' needs {wanted}, not '{}'", types.name(argument))));
        }
    }
    let patterns = || row.parameters(kind).map(|&(_, pattern)| pattern).zip(call.arguments);
    let is_template = |pattern: Pattern| matches!(pattern.class, Class::Template);
    unknowns.check_template(types, is_template(row.result) || patterns().any(|(pattern, _)| is_template(pattern)))?;

    let common = unknowns.settle(matches!(row.result.class, Class::Numeric(Lane::Common, _)));
    let parameters: SmallVec<_> = patterns()
        .map(|(pattern, &argument)| (unknowns.make(types, pattern, common, argument), pattern.passing))
        .collect();
    // An object is given back as it came.
    let like = if matches!(row.result.class, Class::Object(_)) { call.arguments.last().copied() } else { None };
    let result = unknowns.make(types, row.result, common, like.unwrap_or(TypeId::UINT));
    let literal = literals::fold(builtin.name, call.constants).filter(|_| kind.is_none());
    Ok(Resolved { builtin, parameters, result, literal })
}

/// What the arguments have shown so far of a row's unknowns.
struct Unknowns<'c> {
    call: &'c Call<'c>,
    options: &'c Options,
    domain: Domain,
    scalar: Option<Scalar>,
    /// Whether the scalar is that of a place, which no other argument can change.
    is_pinned: bool,
    shape: Shape,
    sizes: [Option<u8>; 3],
}

/// The error says what is wanted, where the parameter's type does not.
type Fit = Result<(), Option<&'static str>>;

fn require(holds: bool) -> Fit {
    if holds { Ok(()) } else { Err(None) }
}

impl Unknowns<'_> {
    fn kind(&self) -> Option<ObjectKind> {
        self.call.object.map(|object| object.kind)
    }

    fn take(&mut self, types: &Types, pattern: Pattern, argument: TypeId) -> Fit {
        let kind = types.as_object(argument).map(|object| object.kind);
        match pattern.class {
            Class::Numeric(lane, form) => {
                let (scalar, shape) = types.as_numeric(argument).ok_or(Some("a number, a vector or a matrix"))?;
                self.take_shape(form, shape)?;
                self.take_scalar(lane, scalar, pattern.passing)
            }
            Class::Object(kinds) => require(kind.is_some_and(|kind| kinds.contains(kind))),
            Class::Paired => require(kind == Some(paired_texture(self.kind()))),
            Class::Struct => types.as_struct(argument).map(drop).ok_or(Some("a struct")),
            Class::RayDescription => require(argument == types.ray_description),
            Class::Template => {
                is_data(types, argument).then_some(()).ok_or(Some("numbers, or a struct or array of them"))
            }
            Class::Void | Class::Element | Class::Anything => Ok(()),
        }
    }

    fn take_scalar(&mut self, lane: Lane, scalar: Scalar, passing: Passing) -> Fit {
        let scalar = if matches!(scalar, Scalar::PackedInt8 | Scalar::PackedUint8) { Scalar::Uint } else { scalar };
        match lane {
            Lane::Common if self.is_pinned => Ok(()),
            Lane::Common if self.domain.accepts(scalar) => {
                self.scalar = Some(self.scalar.map_or(scalar, |known| known.combine(scalar)));
                self.is_pinned = passing == Passing::Reference;
                Ok(())
            }
            Lane::Common => Err(Some(self.domain.description)),
            Lane::Unsigned => require(domain::UNSIGNED.accepts(scalar)),
            Lane::Fixed(_) | Lane::OfObject => Ok(()),
        }
    }

    /// A scalar is spread over any shape, and a longer vector or a larger matrix is cut.
    fn take_shape(&mut self, form: Form, shape: Shape) -> Fit {
        match (form, shape) {
            (_, Shape::Scalar) => Ok(()),
            (Form::Scalar, _) => Err(Some("a scalar")),
            (Form::Any, _) => {
                self.shape = match (self.shape, shape) {
                    (Shape::Scalar, Shape::Matrix(rows, columns, _)) => Shape::matrix(rows, columns),
                    (Shape::Scalar, _) => shape,
                    (Shape::Vector(known), Shape::Vector(lanes)) => Shape::Vector(known.min(lanes)),
                    (Shape::Matrix(height, width, _), Shape::Matrix(rows, columns, _)) => {
                        Shape::matrix(height.min(rows), width.min(columns))
                    }
                    _ => return Err(Some("the shape of the arguments before it")),
                };
                Ok(())
            }
            (Form::Vector(size), Shape::Vector(lanes)) => self.take_size(size, lanes),
            (Form::Matrix(height, width), Shape::Matrix(rows, columns, _)) => {
                self.take_size(height, rows).and(self.take_size(width, columns))
            }
            (Form::Vector(_), _) => Err(Some("a vector")),
            (Form::Matrix(..), _) => Err(Some("a matrix")),
        }
    }

    fn take_size(&mut self, size: Size, given: u8) -> Fit {
        if let Size::Shared(index) = size {
            self.sizes[index] = Some(self.sizes[index].map_or(given, |known| known.min(given)));
        }
        require(given >= self.size(size))
    }

    fn size(&self, size: Size) -> u8 {
        if let Size::Shared(index) = size { self.sizes[index].unwrap_or(1) } else { known_size(size, self.kind()) }
    }

    fn check_template(&self, types: &Types, is_template: bool) -> Result<(), Mismatch> {
        let reason = match self.call.template_argument {
            Some(_) if !is_template => "it takes no template argument".to_owned(),
            Some(ty) if !is_data(types, ty) => {
                format!("a buffer holds only numbers, and '{}' is not made of them", types.name(ty))
            }
            _ => return Ok(()),
        };
        Err(Mismatch::Argument(usize::MAX, reason))
    }

    fn settle(&self, is_result: bool) -> Scalar {
        let integer = literals::integer_type(self.call.constants, is_result);
        self.domain.settle(self.scalar.unwrap_or(Scalar::Float), integer)
    }

    fn make(&self, types: &mut Types, pattern: Pattern, common: Scalar, argument: TypeId) -> TypeId {
        let element = self.call.object.map_or(TypeId::VOID, |object| object.element);
        let (lane, form) = match (pattern.class, types[argument]) {
            (Class::Numeric(lane, form), _) => (lane, form),
            (Class::Void, _) => return TypeId::VOID,
            (Class::Element, _) => return element,
            (Class::Template, _) if self.call.template_argument.is_some() => {
                return self.call.template_argument.unwrap_or(argument);
            }
            (_, Type::Numeric(Scalar::LiteralInt, shape)) => return types.numeric(Scalar::Uint, shape),
            (_, Type::Numeric(Scalar::LiteralFloat, shape)) => return types.numeric(Scalar::Float, shape),
            _ => return argument,
        };
        let scalar = match lane {
            Lane::Common => common,
            Lane::Fixed(scalar) => scalar,
            Lane::Unsigned => Scalar::Uint,
            Lane::OfObject => types.scalar(element).unwrap_or(Scalar::Float),
        };
        let scalar = match scalar {
            _ if self.options.native_16_bit => scalar,
            Scalar::Int16 => Scalar::Min16Int,
            Scalar::Uint16 => Scalar::Min16Uint,
            Scalar::Float16 => Scalar::Min16Float,
            _ => scalar,
        };
        let order = self.options.matrix_order;
        match form {
            Form::Scalar => TypeId::of(scalar),
            Form::Any => types.numeric(scalar, self.shape.in_order(order)),
            Form::Vector(size @ Size::Shared(_)) => types.vector(scalar, self.size(size)),
            Form::Vector(size) => types.lanes(scalar, self.size(size)),
            Form::Matrix(rows, columns) => {
                types.numeric(scalar, Shape::Matrix(self.size(rows), self.size(columns), order))
            }
        }
    }
}

/// Whether every leaf of the type is a number.
fn is_data(types: &Types, ty: TypeId) -> bool {
    let mut pending = vec![ty];
    let mut seen = rustc_hash::FxHashSet::default();
    while let Some(ty) = pending.pop().map(|ty| types.innermost(ty)) {
        match types.as_struct(ty) {
            Some(record) if !record.is_complete => return false,
            Some(record) => pending.extend(record.fields.iter().map(|field| field.ty).filter(|&ty| seen.insert(ty))),
            None if types.as_numeric(ty).is_none() => return false,
            None => {}
        }
    }
    true
}
