//! Declarations: the dispatch on their kinds, and those that only give names.

use dixel_ir::Span;

use super::qualified::Qualified;
use super::scope::{Entity, ScopeId, Wanted, last_segment};
use super::variables::Role;
use super::{Checker, Frame};
use crate::syntax::ast::{self, Item};
use crate::tree::Buffer;
use crate::types::Type;

impl<'a> Checker<'a> {
    pub(super) fn items(&mut self, items: &'a [Item]) {
        items.iter().for_each(|item| self.item(item));
    }

    pub(super) fn item(&mut self, item: &'a Item) {
        match item {
            Item::Variables(variables) => self.variables(variables, &mut Vec::new()),
            Item::Typedef(variables) => self.typedef(variables),
            Item::Function(function) => self.function(function),
            Item::Template(parameters, item) => self.template(parameters, item),
            Item::Namespace(name, items) => self.namespace(*name, items),
            Item::Buffer { is_texture, name, annotations, members } => {
                if let Some(offset) = annotations.pack_offset {
                    self.error(offset.span, "packoffset is only allowed in a constant buffer");
                }
                let buffer = self.program.buffers.push(Buffer {
                    name: self.text(*name).to_owned(),
                    is_texture: *is_texture,
                    registers: annotations.registers.clone(),
                    members: Vec::new(),
                    span: name.span,
                });
                self.within(Frame { buffer: Some(buffer), ..self.frame }, |checker| checker.items(members));
            }
            Item::Alias(name, written) => {
                let aliased = self.type_written(written);
                self.alias(*name, aliased);
            }
            Item::Using(path) => self.using(path),
            Item::UsingNamespace(path) => match self.resolve(path, Wanted::Type) {
                Entity::Namespace(scope) => self.use_namespace(scope, path.span),
                Entity::Error => {}
                _ => self.error(path.span, "expected the name of a namespace"),
            },
            Item::StaticAssert(condition, message) => {
                self.static_assertion(condition, message.as_deref(), condition.span)
            }
        }
    }

    fn static_assertion(&mut self, condition: &ast::Expr, message: Option<&str>, span: Span) {
        if self.integer_constant(condition, "an assertion") == Some(0) {
            self.error(
                span,
                format!("static assertion failed{}", message.map(|it| format!(": {it}")).unwrap_or_default()),
            );
        }
    }

    fn typedef(&mut self, variables: &'a ast::Variables) {
        self.check_modifiers(&variables.specifiers, Role::Typedef);
        let base = self.specifiers(&variables.specifiers);
        for declarator in &variables.declarators {
            let Some(ident) = declarator.name.as_ref().map(|name| last_segment(name).ident) else { continue };
            let ty = self.with_dimensions(base.ty, &declarator.dimensions, declarator.span);
            // A struct without a name takes its typedef's.
            if let Type::Struct(id) = self.program.types[ty]
                && self.program.types.structs[id].name.is_empty()
            {
                self.program.types.structs[id].name = self.text(ident).to_owned();
            }
            self.alias(ident, Qualified { ty, ..base });
        }
    }

    /// A type may be given the same name twice.
    fn alias(&mut self, ident: ast::Ident, aliased: Qualified) {
        let earlier = self.scopes[self.frame.scope].get(ident.name, Wanted::Type);
        if !matches!(earlier, Some((Entity::Type(it), _)) if self.program.types.same(it.ty, aliased.ty)) {
            self.declare(ident, Entity::Type(aliased));
        }
    }

    fn namespace(&mut self, name: Option<ast::Ident>, items: &'a [Item]) {
        let Some(ident) = name else { return self.items(items) };
        let scope = match self.scopes[self.frame.scope].get(ident.name, Wanted::Type) {
            Some(&(Entity::Namespace(scope), _)) => scope,
            _ => {
                let scope = self.new_scope(self.frame.scope);
                self.scopes[scope].name = Some(self.text(ident).to_owned());
                self.declare(ident, Entity::Namespace(scope));
                scope
            }
        };
        self.within(Frame { scope, ..self.frame }, |checker| checker.items(items));
    }

    fn use_namespace(&mut self, namespace: ScopeId, span: Span) {
        let (used, limit) = (&mut self.scopes[self.frame.scope].inherited, crate::limits::USED_NAMESPACES);
        match used.contains(&namespace) {
            true => {}
            false if used.len() < limit => used.push(namespace),
            false => self.error(span, format!("this scope uses more namespaces than the limit of {limit}")),
        }
    }

    fn using(&mut self, path: &ast::Path) {
        let (scope, ident) = (self.frame.scope, last_segment(path).ident);
        match self.resolve(path, Wanted::Anything) {
            Entity::Functions(overloads) => {
                let known = self.overloads_in(scope, ident);
                overloads
                    .into_iter()
                    .filter(|it| !known.contains(it))
                    .for_each(|it| self.add_overload(scope, ident, it));
            }
            entity => self.scopes[scope].set(ident, entity),
        }
    }
}
