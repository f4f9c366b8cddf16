//! The built-in templates: `vector`, `matrix` and the object types.

use dixel_ir::Span;

use super::Checker;
use super::qualified::Qualified;
use super::scope::{Entity, Wanted};
use super::specifiers::NORM;
use crate::modifiers::Modifiers;
use crate::syntax::ast::TemplateArgument;
use crate::type_names::BuiltinType;
use crate::types::{Object, ObjectKind, Scalar, Shape, Type, TypeId};

impl Checker<'_> {
    /// `vector<T, N>` has one size, and `matrix<T, R, C>` two.
    pub(super) fn vector_or_matrix(&mut self, sizes: usize, arguments: &[TemplateArgument], span: Span) -> Qualified {
        if arguments.len() > sizes + 1 {
            return self.no_type(span, "too many template arguments");
        }
        let element = arguments.first().map_or(Qualified::plain(TypeId::FLOAT), |first| self.type_argument(first));
        let scalar = match self.program.types[element.ty] {
            Type::Numeric(scalar, Shape::Scalar) => scalar,
            Type::Error => return Qualified::ERROR,
            _ => return Qualified::plain(self.bad_parameter(element.ty, "a scalar", span)),
        };
        let mut extents = [4, 4];
        for (extent, argument) in extents.iter_mut().zip(arguments.iter().skip(1)) {
            *extent = match self.integer_argument(argument) {
                Some(value @ 1..=4) => value as u8,
                Some(5..=1024) if sizes == 1 => {
                    let message =
                        "vectors of more than 4 elements belong to shader model 6.9, whose features are not supported";
                    return self.no_type(span, message);
                }
                Some(value) => {
                    return self
                        .no_type(span, format!("invalid value {value}, valid range is between 1 and 4 inclusive"));
                }
                None => return Qualified::ERROR,
            };
        }
        let shape = if sizes == 1 { Shape::Vector(extents[0]) } else { Shape::matrix(extents[0], extents[1]) };
        Qualified { ty: self.program.types.numeric(scalar, shape), modifiers: element.modifiers & NORM, ..element }
    }

    fn bad_parameter(&mut self, ty: TypeId, wanted: &str, span: Span) -> TypeId {
        let name = self.type_name(ty);
        self.no_type(span, format!("'{name}' cannot be used as a type parameter where {wanted} is required")).ty
    }

    pub(super) fn object(&mut self, kind: ObjectKind, arguments: &[TemplateArgument], span: Span) -> TypeId {
        use ObjectKind::*;
        let counts = match kind {
            _ if kind.is_multisampled() => 0..=2,
            _ if kind.is_typed() => 0..=1,
            InputPatch | OutputPatch => 2..=2,
            RayQuery => 1..=2,
            ConstantBuffer | TextureBuffer | FeedbackTexture2D | FeedbackTexture2DArray => 1..=1,
            _ if kind.is_structured() || kind.is_stream() => 1..=1,
            _ => 0..=0,
        };
        if !counts.contains(&arguments.len()) {
            let amount = if arguments.len() < *counts.start() { "few" } else { "many" };
            return self.no_type(span, format!("too {amount} template arguments for '{}'", kind.name())).ty;
        }
        let mut object = Object { kind, element: TypeId::VOID, number: 0, modifiers: Modifiers::empty() };
        let number = match (kind, arguments) {
            (RayQuery, [flags, ..]) => self.integer_argument(flags),
            (FeedbackTexture2D | FeedbackTexture2DArray, [feedback]) => self.feedback_kind(feedback, span),
            (_, [element, rest @ ..]) => {
                let element = self.type_argument(element);
                (object.element, object.modifiers) =
                    (self.element_of(kind, element.ty, span), element.modifiers & NORM);
                rest.first().map_or(Some(0), |count| self.integer_argument(count))
            }
            _ => {
                if kind.is_typed() {
                    object.element = self.program.types.vector(Scalar::Float, 4);
                }
                Some(0)
            }
        };
        match number.map(u32::try_from) {
            Some(Ok(number)) if object.element != TypeId::ERROR => {
                self.program.types.intern(Type::Object(Object { number, ..object }))
            }
            Some(Err(_)) => self.no_type(span, format!("the number in '{}' is out of range", kind.name())).ty,
            _ => TypeId::ERROR,
        }
    }

    fn feedback_kind(&mut self, argument: &TemplateArgument, span: Span) -> Option<i64> {
        match super::templates::argument_path(argument).map(|path| self.resolve(path, Wanted::Type)) {
            Some(Entity::Builtin(BuiltinType::Feedback(kind))) => return Some(kind.into()),
            Some(Entity::Error) => {}
            _ => self
                .error(span, "a feedback texture takes SAMPLER_FEEDBACK_MIN_MIP or SAMPLER_FEEDBACK_MIP_REGION_USED"),
        }
        None
    }

    /// The type, if an object of this kind may hold it.
    fn element_of(&mut self, kind: ObjectKind, ty: TypeId, span: Span) -> TypeId {
        if ty == TypeId::ERROR || !self.require_complete(ty, span, "the element") {
            return TypeId::ERROR;
        }
        let summary = self.summary(ty);
        if matches!(kind, ObjectKind::ConstantBuffer | ObjectKind::TextureBuffer) {
            if self.program.types.as_struct(ty).is_none() {
                return self.bad_parameter(ty, "a struct", span);
            }
        } else if summary.has_objects {
            return self.bad_parameter(ty, "a type without objects", span);
        } else if kind.is_typed() {
            let scalar = |checker: &Self, leaf| checker.program.types.scalar(checker.leaf(ty, leaf));
            let bits = scalar(self, 0).map_or(32, |scalar| scalar.bits().max(32));
            if summary.leaves == 0 || summary.leaves.saturating_mul(bits.into()) > 128 {
                let message = "elements of typed buffers and textures must fit in four 32-bit quantities";
                return self.no_type(span, message).ty;
            }
            if (1..summary.leaves).any(|leaf| scalar(self, leaf) != scalar(self, 0)) {
                return self
                    .no_type(span, "all components of a typed buffer's or texture's element must have one type")
                    .ty;
            }
        }
        if summary.depth >= crate::limits::TYPE_NESTING { self.too_deep(span) } else { ty }
    }
}
