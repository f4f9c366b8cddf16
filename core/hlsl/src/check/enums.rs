//! Enumerations.

use super::constants::wrap;
use super::qualified::Qualified;
use super::scope::{Entity, Wanted};
use super::{Checker, Frame};
use crate::Language;
use crate::syntax::ast;
use crate::tree::Constant;
use crate::types::{Enum, Scalar, Shape, Type, TypeId};

impl Checker<'_> {
    pub(super) fn enum_definition(&mut self, syntax: &ast::Enum) -> TypeId {
        if !self.is_at_least(Language::Hlsl2017) {
            return self.no_type(syntax.span, "enum is unsupported in HLSL before 2017").ty;
        }
        let is_opaque = syntax.enumerators.is_none();
        let earlier = syntax.name.and_then(|ident| match is_opaque {
            true => self.find_name(ident.name, Wanted::Type),
            false => self.scopes[self.frame.scope].get(ident.name, Wanted::Type).map(|(entity, _)| entity.clone()),
        });
        let ty = match earlier {
            Some(Entity::Type(found))
                if matches!(self.program.types[found.ty], Type::Enum(_))
                    && (is_opaque || self.scope_of(found.ty).is_none()) =>
            {
                found.ty
            }
            _ if is_opaque && !syntax.is_scoped && syntax.underlying.is_none() => {
                return self.no_type(syntax.span, "an enum cannot be declared before it is defined").ty;
            }
            _ => self.new_enum(syntax),
        };
        if let Some(enumerators) = &syntax.enumerators {
            self.enumerators(ty, enumerators);
        }
        ty
    }

    fn new_enum(&mut self, syntax: &ast::Enum) -> TypeId {
        let written = syntax.underlying.as_ref().map_or(TypeId::INT, |specifiers| self.named_specifiers(specifiers).ty);
        let underlying = match self.program.types[written] {
            Type::Numeric(scalar, Shape::Scalar) if !scalar.is_float() => scalar,
            Type::Error => Scalar::Int,
            _ => {
                self.error(
                    syntax.span,
                    format!("non-integral type '{}' is an invalid underlying type", self.type_name(written)),
                );
                Scalar::Int
            }
        };
        let name = syntax.name.map_or("(anonymous enum)", |ident| self.text(ident)).to_owned();
        let id = self.program.types.enums.push(Enum {
            name,
            scopes: self.scope_names(),
            underlying,
            is_scoped: syntax.is_scoped,
        });
        let ty = self.program.types.intern(Type::Enum(id));
        if let Some(ident) = syntax.name {
            self.declare(ident, Entity::Type(Qualified::plain(ty)));
        }
        ty
    }

    fn enumerators(&mut self, ty: TypeId, enumerators: &[(ast::Ident, Option<ast::Expr>)]) {
        let Type::Enum(id) = self.program.types[ty] else { return };
        let Enum { name, underlying, is_scoped, .. } = self.program.types.enums[id].clone();
        let scope = self.new_scope(self.frame.scope);
        self.scopes[scope].name = Some(name);
        self.enum_scopes.insert(id, scope);
        let (mut next, mut values) = (0i64, Vec::new());
        for (ident, written) in enumerators {
            // Between the braces, an enumerator is a plain integer.
            let value = self.within(Frame { scope, ..self.frame }, |checker| {
                let given =
                    written.as_ref().and_then(|written| checker.integer_constant(written, "an enumerator's value"));
                let number = wrap(given.unwrap_or(next), underlying);
                let value = checker.constant(Constant::Integer(number), TypeId::of(underlying), ident.span);
                checker.declare(*ident, Entity::Constant(value));
                next = number.wrapping_add(1);
                value
            });
            if !is_scoped {
                self.declare(*ident, Entity::Constant(value));
            }
            values.push(value);
        }
        values.into_iter().for_each(|value| self.program.exprs[value].ty = ty);
    }
}
