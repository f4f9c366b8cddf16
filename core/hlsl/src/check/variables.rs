//! Variables, and the modifiers that each kind of declaration may have.

use dixel_ir::Span;

use super::Checker;
use super::attributes::Subject;
use super::qualified::{Qualified, Spelling};
use super::scope::{Entity, Wanted, last_segment, lone_ident};
use crate::modifiers::Modifiers as M;
use crate::syntax::ast::{self, BaseType, Declarator};
use crate::tree::{ExprId, ExprKind, Stmt, StmtKind, Storage, Variable, VariableId};
use crate::type_names::BuiltinType;
use crate::types::{Type, TypeId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Global,
    Local,
    Field,
    Parameter,
    Function,
    Typedef,
}

impl Role {
    /// What it is called, and the modifiers that it takes besides those of any type.
    fn facts(self) -> (&'static str, M) {
        match self {
            Self::Global => {
                ("global variable", M::CONST | M::STATIC | M::EXTERN | M::UNIFORM | M::GROUPSHARED | M::SHARED)
            }
            Self::Local => ("local variable", M::CONST | M::STATIC | M::VOLATILE),
            Self::Field => ("field", M::CONST | M::STATIC | M::INTERPOLATION),
            Self::Parameter => {
                let passing = M::IN | M::OUT | M::UNIFORM | M::GROUPSHARED;
                ("parameter", M::CONST | passing | M::INTERPOLATION | M::INPUT_PRIMITIVE | M::MESH)
            }
            Self::Function => ("function", M::CONST | M::STATIC | M::EXTERN | M::INLINE | M::EXPORT | M::INTERPOLATION),
            Self::Typedef => ("typedef", M::CONST | M::VOLATILE),
        }
    }
}

const ANYWHERE: M =
    M::PRECISE.union(M::ROW_MAJOR).union(M::COLUMN_MAJOR).union(M::SNORM).union(M::UNORM).union(M::GLOBALLYCOHERENT);
const CONFLICTS: [[M; 2]; 6] = [
    [M::STATIC, M::UNIFORM],
    [M::STATIC, M::EXTERN],
    [M::STATIC, M::SHARED],
    [M::STATIC, M::EXPORT],
    [M::GROUPSHARED, M::EXTERN],
    [M::UNIFORM, M::OUT],
];

impl<'a> Checker<'a> {
    pub(super) fn check_modifiers(&mut self, specifiers: &ast::Specifiers, role: Role) {
        let ((what, allowed), written) = (role.facts(), specifiers.modifiers);
        if let Some(wrong) = (written - allowed - ANYWHERE).iter().next() {
            self.error(specifiers.span, format!("'{}' is not a valid modifier for a {what}", wrong.words()));
        } else if let Some([a, b]) = CONFLICTS.iter().find(|&&[a, b]| written.contains(a | b)) {
            self.error(
                specifiers.span,
                format!("'{}' and '{}' cannot be used together for a {what}", a.words(), b.words()),
            );
        } else if role == Role::Field && written & (M::CONST | M::STATIC) == M::CONST {
            self.error(specifiers.span, "'const' is not a valid modifier for a field");
        }
    }

    pub(super) fn new_variable(
        &mut self,
        declarator: &Declarator,
        Qualified { ty, modifiers, spelling }: Qualified,
        storage: Storage,
        span: Span,
    ) -> VariableId {
        let is_global = !matches!(storage, Storage::Local | Storage::Parameter);
        let annotations = &declarator.annotations;
        if let Some(offset) = annotations.pack_offset.filter(|_| !matches!(storage, Storage::Uniform(Some(_)))) {
            self.error(offset.span, "packoffset is only allowed in a constant buffer");
        }
        if let Some(semantic) =
            annotations.semantic.as_ref().filter(|_| matches!(storage, Storage::Local | Storage::StaticLocal))
        {
            self.error(semantic.span, "a local variable cannot have a semantic");
        }
        let variable = self.program.variables.push(Variable {
            name: declarator.name.as_ref().map_or("", |name| self.text(last_segment(name).ident)).to_owned(),
            scopes: if is_global { self.scope_names() } else { Vec::new() },
            ty,
            storage,
            modifiers,
            semantic: annotations.semantic.clone(),
            registers: annotations.registers.clone(),
            pack_offset: annotations.pack_offset,
            initializer: None,
            span,
        });
        if spelling != Spelling::Plain {
            self.spellings.insert(variable, spelling);
        }
        variable
    }

    /// Globals, locals and static members. The statements that bring locals into being go to `out`.
    pub(super) fn variables(&mut self, syntax: &'a ast::Variables, out: &mut Vec<Stmt>) {
        if self.ignores_effect_objects(syntax) {
            return;
        }
        let role = match (self.frame.function, self.scopes[self.frame.scope].owner) {
            (_, Some(_)) => Role::Field,
            (Some(_), _) => Role::Local,
            _ => Role::Global,
        };
        self.attributes(&syntax.attributes, Subject::Other);
        self.check_modifiers(&syntax.specifiers, role);
        let base = (!matches!(syntax.specifiers.base, BaseType::Auto)).then(|| self.specifiers(&syntax.specifiers));
        for declarator in &syntax.declarators {
            let Some(name) = &declarator.name else { continue };
            let modifiers = syntax.specifiers.modifiers | base.map_or(M::empty(), |base| base.modifiers);
            let variable = match lone_ident(name) {
                Some(ident) => self.variable(declarator, ident, base, modifiers, role),
                None => self.static_member_definition(name, declarator),
            };
            out.extend(variable.map(|variable| Stmt { kind: StmtKind::Declare(variable), span: declarator.span }));
        }
    }

    fn ignores_effect_objects(&mut self, syntax: &ast::Variables) -> bool {
        let BaseType::Named(path) = &syntax.specifiers.base else { return false };
        let entity = lone_ident(path).and_then(|ident| self.find_name(ident.name, Wanted::Type));
        let is_effect = matches!(entity, Some(Entity::Builtin(BuiltinType::Refused("effects"))));
        for name in syntax.declarators.iter().filter(|_| is_effect).filter_map(|declarator| declarator.name.as_ref()) {
            self.warn(name.span, "effect object ignored: effects are not supported");
            self.declare(last_segment(name).ident, Entity::Effect);
        }
        is_effect
    }

    /// `base` is `None` for `auto`.
    fn variable(
        &mut self,
        declarator: &Declarator,
        ident: ast::Ident,
        base: Option<Qualified>,
        modifiers: M,
        role: Role,
    ) -> Option<VariableId> {
        let deduced = declarator.initializer.as_ref().filter(|_| base.is_none()).map(|value| self.discarded(value));
        let ty = match (base, deduced) {
            (Some(base), _) => self.with_dimensions(base.ty, &declarator.dimensions, declarator.span),
            (_, Some(value)) if declarator.dimensions.is_empty() => self.type_of(value),
            _ => self.no_type(ident.span, "'auto' is only for a variable with an initializer").ty,
        };
        if ty == TypeId::STRING {
            self.string_variable(declarator, ident, role);
            return None;
        }
        let storage = match role {
            _ if self.program.types.as_object(ty).is_some_and(|object| object.kind.is_subobject()) => {
                Storage::Subobject
            }
            Role::Local if modifiers.contains(M::STATIC) => Storage::StaticLocal,
            Role::Local => Storage::Local,
            _ if modifiers.contains(M::GROUPSHARED) => Storage::GroupShared,
            _ if modifiers.contains(M::STATIC) => Storage::Static,
            _ => Storage::Uniform(self.frame.buffer),
        };
        let variable = self.new_variable(
            declarator,
            Qualified { ty, modifiers, ..base.unwrap_or(Qualified::ERROR) },
            storage,
            ident.span,
        );
        match self.scopes[self.frame.scope].value(ident.name) {
            Some((Entity::Variable(earlier), _)) if self.leaked.contains(earlier) => {
                self.scopes[self.frame.scope].set(ident, Entity::Variable(variable));
            }
            _ => self.declare(ident, Entity::Variable(variable)),
        }
        if let Storage::Uniform(Some(buffer)) = storage {
            self.program.buffers[buffer].members.push(variable);
        }
        let initializer = match (&declarator.initializer, storage) {
            (written, Storage::Subobject) => Some(self.subobject(written.as_ref(), ty, role, ident.span)),
            (Some(written), Storage::GroupShared) => {
                self.warn(written.span, "the initializer of a groupshared variable is ignored");
                None
            }
            (Some(written), _) => Some(deduced.unwrap_or_else(|| self.initializer(written, ty))),
            (None, _) => None,
        };
        self.complete(variable, initializer);
        Some(variable)
    }

    fn complete(&mut self, id: VariableId, initializer: Option<ExprId>) {
        let Variable { mut ty, storage, modifiers, span, .. } = self.program.variables[id];
        let is_uniform = matches!(storage, Storage::Uniform(_));
        match (self.program.types[ty], initializer) {
            (Type::Array(_, None), Some(value)) => ty = self.type_of(value),
            (Type::Array(element, None), None) if is_uniform && self.summary(element).has_objects => {}
            _ if !self.require_complete(ty, span, "the variable") => ty = TypeId::ERROR,
            _ if storage == Storage::GroupShared && self.summary(ty).has_objects => {
                self.error(span, "a groupshared variable cannot hold an object");
            }
            _ => {}
        }
        if let Some(lanes) =
            initializer.filter(|_| modifiers.contains(M::CONST) && !is_uniform).and_then(|it| self.evaluate(it))
        {
            self.known_values.insert(id, lanes);
        }
        (self.program.variables[id].ty, self.program.variables[id].initializer) = (ty, initializer);
    }

    /// `int S::count = 0;`
    fn static_member_definition(&mut self, name: &ast::Path, declarator: &Declarator) -> Option<VariableId> {
        let scope = self.qualifier(name)??;
        let ident = last_segment(name).ident;
        let Some(&(Entity::Variable(variable), earlier)) = self.scopes[scope].value(ident.name) else {
            self.report_unknown(Some(scope), ident, Wanted::Anything);
            return None;
        };
        let (written, ty) = (declarator.initializer.as_ref()?, self.program.variables[variable].ty);
        if self.program.variables[variable].initializer.is_some() {
            self.redefinition(ident, earlier);
        }
        let value = self.within(super::Frame { scope, ..self.frame }, |checker| checker.initializer(written, ty));
        self.complete(variable, Some(value));
        None
    }

    /// A string is no value at run time, so its name stands for its text.
    fn string_variable(&mut self, declarator: &Declarator, ident: ast::Ident, role: Role) {
        if role != Role::Global {
            self.error(ident.span, "a string may only be declared at global scope");
        }
        let text = match &declarator.initializer {
            Some(written) => self.initializer(written, TypeId::STRING),
            None => self.add(ExprKind::String(String::new()), TypeId::STRING, ident.span),
        };
        self.declare(ident, Entity::Constant(text));
    }

    fn subobject(&mut self, written: Option<&ast::Expr>, ty: TypeId, role: Role, span: Span) -> ExprId {
        let Some(ast::Expr { kind: ast::ExprKind::List(list), span }) = written.filter(|_| role == Role::Global) else {
            return self.fail(span, "a subobject must be a global with an initializer list");
        };
        let mut parts = Vec::new();
        self.collect_parts(list, &mut parts);
        for part in &mut parts {
            if self.type_of(*part) != TypeId::STRING {
                let value = self.require_integer(*part, "a subobject's number").unwrap_or(0);
                *part = self.integer(value, crate::types::Scalar::Uint, self.span_of(*part));
            }
        }
        self.add(ExprKind::Flat(parts), ty, *span)
    }
}
