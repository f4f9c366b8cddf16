//! From the way that a type is written to the type.

use dixel_ir::Span;

use super::Checker;
use super::qualified::{Qualified, Spelling};
use super::scope::{Entity, Wanted, last_segment};
use crate::limits;
use crate::modifiers::Modifiers;
use crate::syntax::ast::{self, BaseType, Path, Segment, Specifiers, TypeName};
use crate::type_names::BuiltinType;
use crate::types::{MatrixOrder, Object, Scalar, Shape, Type, TypeId};

const ORDER: Modifiers = Modifiers::ROW_MAJOR.union(Modifiers::COLUMN_MAJOR);
pub const NORM: Modifiers = Modifiers::SNORM.union(Modifiers::UNORM);
const OF_TYPES: Modifiers =
    ORDER.union(NORM).union(Modifiers::CONST).union(Modifiers::GLOBALLYCOHERENT).union(Modifiers::PRECISE);

impl<'a> Checker<'a> {
    /// Also defines the struct or enum that stands there.
    pub(super) fn specifiers(&mut self, specifiers: &'a Specifiers) -> Qualified {
        let base = match &specifiers.base {
            BaseType::Struct(definition) => Qualified::plain(self.struct_definition(definition)),
            BaseType::Enum(definition) => Qualified::plain(self.enum_definition(definition)),
            _ => return self.named_specifiers(specifiers),
        };
        self.qualify(base, specifiers)
    }

    /// Specifiers where no type may be defined.
    pub(super) fn named_specifiers(&mut self, specifiers: &Specifiers) -> Qualified {
        let base = match &specifiers.base {
            BaseType::Named(path) => self.named_type(path),
            BaseType::Unsigned(None) => Qualified::plain(TypeId::UINT),
            BaseType::Unsigned(Some(path)) => {
                let signed = self.named_type(path);
                Qualified { ty: self.unsigned(signed.ty, specifiers.span), ..signed }
            }
            BaseType::Struct(syntax) if syntax.members.is_none() => {
                Qualified::plain(self.struct_declaration(syntax).map_or(TypeId::ERROR, |(_, ty)| ty))
            }
            BaseType::Struct(_) | BaseType::Enum(_) => self.no_type(specifiers.span, "a type cannot be defined here"),
            BaseType::Auto => self.no_type(specifiers.span, "'auto' is only for a variable with an initializer"),
            BaseType::Of(syntax) => {
                let expr = self.discarded(syntax);
                Qualified::plain(self.type_of(expr))
            }
            BaseType::Error => Qualified::ERROR,
        };
        self.qualify(base, specifiers)
    }

    pub(super) fn no_type(&mut self, span: Span, message: impl Into<String>) -> Qualified {
        self.error(span, message);
        Qualified::ERROR
    }

    pub(super) fn type_written(&mut self, name: &TypeName) -> Qualified {
        let base = self.named_specifiers(&name.specifiers);
        Qualified { ty: self.with_dimensions(base.ty, &name.dimensions, name.span), ..base }
    }

    pub(super) fn named_type(&mut self, path: &Path) -> Qualified {
        let entity = self.resolve(path, Wanted::Type);
        self.type_of_entity(entity, last_segment(path))
    }

    /// The type that an entity is, with the segment's template arguments.
    pub(super) fn type_of_entity(&mut self, entity: Entity, segment: &Segment) -> Qualified {
        let (name, span) = (self.text(segment.ident), segment.ident.span);
        match (entity, segment.arguments.as_deref()) {
            (Entity::Error, _) => Qualified::ERROR,
            (Entity::Type(found), None) => found,
            (Entity::Template(_, Some(current)), None) => Qualified::plain(current),
            (Entity::Template(template, _), Some(arguments)) => self.type_instance(template, arguments, span),
            (Entity::Template(..), None) => self.no_type(span, format!("use of '{name}' requires template arguments")),
            (Entity::Builtin(builtin), arguments) if builtin.is_template() || arguments.is_none() => {
                self.builtin(builtin, segment.ident, arguments.unwrap_or_default())
            }
            (Entity::Type(_) | Entity::Builtin(_), _) => self.no_type(span, format!("'{name}' is not a template")),
            _ => self.no_type(span, format!("'{name}' is not a type")),
        }
    }

    fn builtin(&mut self, builtin: BuiltinType, ident: ast::Ident, arguments: &[ast::TemplateArgument]) -> Qualified {
        let name = self.text(ident);
        Qualified::plain(match builtin {
            BuiltinType::Void => TypeId::VOID,
            BuiltinType::String => TypeId::STRING,
            BuiltinType::Numeric(scalar, shape) => {
                let (scalar, spelling) = self.scalar_for_target(scalar, ident);
                return Qualified { spelling, ..Qualified::plain(self.program.types.numeric(scalar, shape)) };
            }
            BuiltinType::Vector => return self.vector_or_matrix(1, arguments, ident.span),
            BuiltinType::Matrix => return self.vector_or_matrix(2, arguments, ident.span),
            BuiltinType::Object(kind) => self.object(kind, arguments, ident.span),
            BuiltinType::RayDescription => self.program.types.ray_description,
            BuiltinType::TriangleAttributes => self.triangle_attributes,
            BuiltinType::Flags => TypeId::UINT,
            BuiltinType::Feedback(_) => {
                return self.no_type(ident.span, format!("'{name}' is only for feedback textures"));
            }
            BuiltinType::Refused(feature) => {
                return self.no_type(ident.span, format!("'{name}' belongs to {feature}, which are not supported"));
            }
        })
    }

    fn scalar_for_target(&mut self, scalar: Scalar, ident: ast::Ident) -> (Scalar, Spelling) {
        let name = self.text(ident);
        let meant = match (scalar, self.options.native_16_bit) {
            (Scalar::Half, true) => return (Scalar::Float16, Spelling::Plain),
            (Scalar::Min16Float, true) => Scalar::Float16,
            (Scalar::Min16Int, true) => Scalar::Int16,
            (Scalar::Min16Uint, true) => Scalar::Uint16,
            (Scalar::Float16 | Scalar::Int16 | Scalar::Uint16, false) => {
                self.error(ident.span, format!("the type '{name}' needs -enable-16bit-types"));
                return (scalar, Spelling::Plain);
            }
            (Scalar::Min16Float | Scalar::Min16Int, false) if !name.starts_with("min16") => scalar,
            _ => return (scalar, Spelling::Plain),
        };
        self.warn(ident.span, format!("'{name}' is promoted to '{}'", meant.name()));
        (meant, if name.starts_with("min16") { Spelling::Minimum } else { Spelling::Obsolete })
    }

    fn unsigned(&mut self, ty: TypeId, span: Span) -> TypeId {
        let Type::Numeric(scalar, shape) = self.program.types[ty] else {
            return if ty == TypeId::ERROR { ty } else { self.no_type(span, "only an integer can be 'unsigned'").ty };
        };
        let scalar = match scalar {
            Scalar::Min16Int => Scalar::Min16Uint,
            Scalar::Int16 => Scalar::Uint16,
            Scalar::Int => Scalar::Uint,
            Scalar::Int64 => Scalar::Uint64,
            _ if scalar.is_integer() => scalar,
            _ => return self.no_type(span, format!("'{}' cannot be signed or unsigned", scalar.name())).ty,
        };
        self.program.types.numeric(scalar, shape)
    }

    /// Adds the modifiers that belong to the type, and settles a matrix's order.
    pub(super) fn qualify(&mut self, base: Qualified, specifiers: &Specifiers) -> Qualified {
        let (written, span) = (specifiers.modifiers & OF_TYPES, specifiers.span);
        let kept = if written.intersects(ORDER) { base.modifiers - ORDER } else { base.modifiers };
        let mut modifiers = kept | written;
        for pair in [ORDER, NORM].into_iter().filter(|&pair| written.contains(pair)) {
            self.error(span, format!("'{}' cannot be used together", pair.words().replace(' ', "' and '")));
        }
        let mut inner = self.program.types[self.program.types.innermost(base.ty)];
        if written.intersects(NORM)
            && !matches!(inner, Type::Numeric(scalar, _) if scalar.is_float())
            && inner != Type::Error
        {
            self.error(span, "snorm and unorm can only be used on floating-point scalars, vectors and matrices");
        }
        let mut fitting = Modifiers::empty();
        match &mut inner {
            Type::Error => return Qualified::ERROR,
            Type::Numeric(_, Shape::Matrix(_, _, order)) => {
                fitting = ORDER;
                if let (false, Some(packing)) = (modifiers.intersects(ORDER), specifiers.packing) {
                    modifiers |=
                        if packing == MatrixOrder::RowMajor { Modifiers::ROW_MAJOR } else { Modifiers::COLUMN_MAJOR };
                }
                *order = match modifiers & ORDER {
                    Modifiers::ROW_MAJOR => MatrixOrder::RowMajor,
                    Modifiers::COLUMN_MAJOR => MatrixOrder::ColumnMajor,
                    _ => self.options.matrix_order,
                };
            }
            Type::Object(Object { kind, modifiers: own, .. }) if kind.is_uav() => {
                fitting = Modifiers::GLOBALLYCOHERENT;
                *own |= modifiers & fitting;
            }
            _ => {}
        }
        if (written - fitting).intersects(ORDER) {
            self.error(span, format!("'{}' can only be used with a matrix type", (written & ORDER).words()));
        }
        if (written - fitting).contains(Modifiers::GLOBALLYCOHERENT) {
            self.error(span, "'globallycoherent' is not a valid modifier for a non-UAV type");
        }
        Qualified {
            ty: if fitting.is_empty() { base.ty } else { self.with_innermost(base.ty, inner) },
            modifiers,
            ..base
        }
    }

    fn with_innermost(&mut self, ty: TypeId, inner: Type) -> TypeId {
        let whole = match self.program.types[ty] {
            Type::Array(element, length) => Type::Array(self.with_innermost(element, inner), length),
            _ => inner,
        };
        self.program.types.intern(whole)
    }

    pub(super) fn with_dimensions(&mut self, mut ty: TypeId, dimensions: &[Option<ast::Expr>], span: Span) -> TypeId {
        for dimension in dimensions.iter().rev() {
            let length = match dimension {
                Some(length) => match self.array_length(length) {
                    None => return TypeId::ERROR,
                    known => known,
                },
                None => None,
            };
            if ty == TypeId::ERROR || !self.require_complete(ty, span, "an array's element") {
                return TypeId::ERROR;
            }
            ty = self.program.types.intern(Type::Array(ty, length));
            if self.summary(ty).depth > limits::TYPE_NESTING {
                return self.too_deep(span);
            }
        }
        ty
    }

    pub(super) fn too_deep(&mut self, span: Span) -> TypeId {
        self.no_type(span, format!("this type nests deeper than the limit of {}", limits::TYPE_NESTING)).ty
    }

    fn array_length(&mut self, length: &ast::Expr) -> Option<u32> {
        let value = self.integer_constant(length, "an array's length")?;
        let fitting = u32::try_from(value).ok();
        if fitting.is_none() {
            self.error(length.span, format!("an array cannot have {value} elements"));
        }
        fitting
    }

    /// Whether a value of the type can exist. If not, that is reported.
    pub(super) fn require_complete(&mut self, ty: TypeId, span: Span, what: &str) -> bool {
        let is_complete = match self.program.types[ty] {
            Type::Void | Type::Array(_, None) => false,
            Type::Struct(id) if self.records.get(&id).is_some_and(|record| record.is_interface) => {
                let name = self.type_name(ty);
                self.error(
                    span,
                    format!("{what} of the interface '{name}' needs class linkage, which is not supported"),
                );
                return false;
            }
            Type::Struct(id) => self.program.types.structs[id].is_complete,
            _ => true,
        };
        if !is_complete {
            self.error(span, format!("{what} has incomplete type '{}'", self.type_name(ty)));
        }
        is_complete
    }
}
