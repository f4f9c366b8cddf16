//! Declarations and definitions of functions and methods.

use dixel_ir::{Diagnostic, Id, Span};
use smallvec::SmallVec;

use super::attributes::Subject;
use super::qualified::Qualified;
use super::scope::{Entity, Overload, ScopeId, TemplateId, last_segment};
use super::templates::Value;
use super::variables::Role;
use super::{Checker, Frame};
use crate::builtins::Passing;
use crate::modifiers::Modifiers;
use crate::syntax::ast;
use crate::tree::{ExprId, Function, FunctionId, Storage, VariableId};
use crate::types::{ObjectKind, Type, TypeId};
use crate::{Language, limits};

/// What the checker knows of a function beyond the tree.
pub struct Signature<'a> {
    pub parameters: SmallVec<[(TypeId, Passing); 4]>,
    pub defaults: SmallVec<[Option<ExprId>; 4]>,
    pub is_const: bool,
    /// The definition, and the scope around it, until its body is checked.
    pub definition: Option<(&'a ast::Function, ScopeId)>,
    pub is_defined: bool,
    /// Whether it belongs to a template, so that its body is checked only if it is called.
    pub is_lazy: bool,
    pub is_wanted: bool,
    /// Locals before this one belong to a function around it.
    pub first_variable: VariableId,
    /// The template that it is an instance of, and its arguments.
    pub origin: Option<(TemplateId, Vec<Value>)>,
    /// The struct that it is a member of, even if it is static.
    pub owner: Option<TypeId>,
}

/// The operators that a struct may define.
const OPERATORS: [&str; 22] = [
    "+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^", "&&", "||", "==", "!=", "<", "<=", ">", ">=", "!", "~", "[]",
    "()",
];

impl<'a> Checker<'a> {
    pub(super) fn function(&mut self, syntax: &'a ast::Function) {
        let Some(qualifier) = self.qualifier(&syntax.name) else { return };
        let (scope, ident) = (qualifier.unwrap_or(self.frame.scope), last_segment(&syntax.name).ident);
        if !self.is_name_allowed(syntax, scope) {
            return;
        }
        let declared = self.signature(syntax, scope, self.text(ident).to_owned());
        let function = match self.earlier_declaration(scope, ident, declared) {
            Some(earlier) => self.redeclare(earlier, declared, ident),
            None if qualifier.is_some() => {
                return self.error(ident.span, format!("'{}' does not match any declaration there", self.text(ident)));
            }
            None => {
                self.add_overload(scope, ident, Overload::Function(declared));
                declared
            }
        };
        let defaults = &self.signatures[function].defaults;
        if let Some(lacking) = (1..defaults.len()).find(|&at| defaults[at - 1].is_some() && defaults[at].is_none()) {
            self.error(
                syntax.parameters[lacking].specifiers.span,
                "missing default argument, as an earlier parameter has one",
            );
        }
        if syntax.body.is_some() && !self.signatures[function].is_lazy {
            match &mut self.waiting_methods {
                Some(waiting) => waiting.push(function),
                None => self.check_body(function, self.frame.instances),
            }
        }
    }

    /// Whether a function in `scope` may have this name, if it is an operator's.
    pub(super) fn is_name_allowed(&mut self, syntax: &ast::Function, scope: ScopeId) -> bool {
        let ident = last_segment(&syntax.name).ident;
        let name = self.text(ident);
        let is_symbol = |rest: &&str| !rest.starts_with(|next: char| next.is_alphanumeric() || next == '_');
        let message = match name.strip_prefix("operator").filter(is_symbol) {
            None => return true,
            Some(_) if !self.is_at_least(Language::Hlsl2021) => "overloading operators needs HLSL 2021".to_owned(),
            Some("") => "conversion operator overloading is not allowed".to_owned(),
            Some(symbol) if !OPERATORS.contains(&symbol) => format!("overloading '{name}' is not allowed"),
            Some(_) if self.scopes[scope].owner.is_none() => format!("overloading non-member '{name}' is not allowed"),
            Some(_) => return true,
        };
        self.error(ident.span, message);
        false
    }

    pub(super) fn add_overload(&mut self, scope: ScopeId, ident: ast::Ident, overload: Overload) {
        let mut overloads = match self.scopes[scope].value(ident.name) {
            Some((Entity::Functions(overloads), _)) => overloads.clone(),
            Some((Entity::Error, _)) | None => SmallVec::new(),
            Some(&(_, earlier)) => return self.redefinition(ident, earlier),
        };
        if overloads.len() >= limits::OVERLOADS {
            let (name, limit) = (self.text(ident), limits::OVERLOADS);
            return self.error(ident.span, format!("'{name}' has more overloads than the limit of {limit}"));
        }
        overloads.push(overload);
        self.scopes[scope].set(ident, Entity::Functions(overloads));
    }

    pub(super) fn overloads_in(&self, scope: ScopeId, ident: ast::Ident) -> SmallVec<[Overload; 2]> {
        match self.scopes[scope].value(ident.name) {
            Some((Entity::Functions(overloads), _)) => overloads.clone(),
            _ => SmallVec::new(),
        }
    }

    pub(super) fn same_parameters(&self, a: FunctionId, b: FunctionId) -> bool {
        if !self.parameter_spellings(a).eq(self.parameter_spellings(b)) {
            return false;
        }
        let (a, b) = (&self.signatures[a], &self.signatures[b]);
        let same = |(a, b): (&(TypeId, Passing), &(TypeId, Passing))| {
            self.program.types.same(a.0, b.0) && a.0 != TypeId::ERROR && a.1 == b.1
        };
        a.is_const == b.is_const
            && a.parameters.len() == b.parameters.len()
            && a.parameters.iter().zip(&b.parameters).all(same)
    }

    fn earlier_declaration(&self, scope: ScopeId, ident: ast::Ident, declared: FunctionId) -> Option<FunctionId> {
        self.overloads_in(scope, ident).into_iter().find_map(|overload| match overload {
            Overload::Function(earlier) if self.same_parameters(earlier, declared) => Some(earlier),
            _ => None,
        })
    }

    /// Merges a later declaration into the one that calls refer to. The later is left without a name.
    pub(super) fn redeclare(&mut self, earlier: FunctionId, later: FunctionId, ident: ast::Ident) -> FunctionId {
        let (first, second) = (&self.program.functions[earlier], &self.program.functions[later]);
        if self.signatures[earlier].is_defined && self.signatures[later].is_defined {
            self.redefinition(ident, first.span);
            return later;
        }
        if !self.program.types.same(first.result, second.result)
            && ![first.result, second.result].contains(&TypeId::ERROR)
        {
            let error = Diagnostic::error("functions that differ only in their return type cannot be overloaded");
            self.report(error.at(ident.span).with_label(first.span, "first declared here"));
            return later;
        }
        let second = &mut self.program.functions[later];
        second.name.clear();
        let (semantic, modifiers, parameters) =
            (second.semantic.take(), second.modifiers, std::mem::take(&mut second.parameters));
        let (mut attributes, result) = (std::mem::take(&mut second.attributes), second.result);
        let first = &mut self.program.functions[earlier];
        attributes.append(&mut first.attributes);
        (first.attributes, first.semantic) = (attributes, semantic.or(first.semantic.take()));
        first.modifiers |= modifiers;
        let (defaults, passing) = (self.signatures[later].defaults.clone(), self.signatures[later].parameters.clone());
        for (kept, given) in self.signatures[earlier].defaults.iter_mut().zip(defaults) {
            *kept = kept.or(given);
        }
        if let Some(definition) = self.signatures[later].definition.take() {
            for (&new, old) in parameters.iter().zip(std::mem::replace(&mut first.parameters, parameters.clone())) {
                let declared = self.program.variables[old].semantic.take();
                self.program.variables[new].semantic = self.program.variables[new].semantic.take().or(declared);
            }
            (first.span, first.result) = (ident.span, result);
            let first_variable = self.signatures[later].first_variable;
            let signature = &mut self.signatures[earlier];
            (signature.definition, signature.is_defined, signature.parameters) = (Some(definition), true, passing);
            signature.first_variable = first_variable;
        }
        earlier
    }

    /// Makes a function of a declaration, whose names are looked up from `scope`.
    pub(super) fn signature(&mut self, syntax: &'a ast::Function, scope: ScopeId, name: String) -> FunctionId {
        self.within(Frame::at(scope, self.frame.instances), |checker| checker.signature_here(syntax, name))
    }

    fn signature_here(&mut self, syntax: &'a ast::Function, name: String) -> FunctionId {
        let (span, modifiers) = (last_segment(&syntax.name).ident.span, syntax.result.modifiers);
        let owner = self.enclosing_struct();
        self.check_modifiers(&syntax.result, Role::Function);
        let written = self.specifiers(&syntax.result);
        let result = self.with_dimensions(written.ty, &syntax.result_dimensions, span);
        let first_variable = VariableId::from_index(self.program.variables.len());
        let parameters: Vec<VariableId> = syntax.parameters.iter().map(|parameter| self.parameter(parameter)).collect();
        let mut defaults = SmallVec::new();
        for (parameter, &variable) in syntax.parameters.iter().zip(&parameters) {
            let (default, ty) = (parameter.declarator.initializer.as_ref(), self.program.variables[variable].ty);
            defaults.push(default.map(|default| self.default_argument(default, ty)));
        }
        let attributes = self.attributes(&syntax.attributes, Subject::Function);
        self.signatures.push(Signature {
            parameters: parameters.iter().map(|&it| (self.program.variables[it].ty, self.passing(it))).collect(),
            defaults,
            is_const: syntax.is_const,
            definition: syntax.body.as_ref().map(|_| (syntax, self.frame.scope)),
            is_defined: syntax.body.is_some(),
            is_lazy: self.frame.instances > 0,
            is_wanted: false,
            first_variable,
            origin: None,
            owner,
        });
        self.program.functions.push(Function {
            name,
            scopes: self.scope_names(),
            this: owner.filter(|_| !modifiers.contains(Modifiers::STATIC)),
            parameters,
            result,
            semantic: syntax.annotations.semantic.clone(),
            modifiers: modifiers | written.modifiers,
            attributes,
            body: None,
            span,
        })
    }

    /// Each call that takes it evaluates it anew, so defaults that take defaults could double at every level.
    fn default_argument(&mut self, syntax: &ast::Expr, ty: TypeId) -> ExprId {
        let before = self.program.exprs.len() + self.defaults_taken;
        let value = self.initializer(syntax, ty);
        let (size, limit) = (self.program.exprs.len() + self.defaults_taken - before, limits::DEFAULT_ARGUMENT_SIZE);
        if size > limit {
            return self.fail(syntax.span, format!("this default argument has more parts than the limit of {limit}"));
        }
        self.default_sizes.insert(value, size);
        value
    }

    /// The struct whose member is being declared. Template parameters have scopes of their own within it.
    fn enclosing_struct(&self) -> Option<TypeId> {
        let mut scope = &self.scopes[self.frame.scope];
        while scope.horizon.is_some() {
            scope = &self.scopes[scope.parent?];
        }
        scope.owner
    }

    fn parameter(&mut self, syntax: &ast::Parameter) -> VariableId {
        self.check_modifiers(&syntax.specifiers, Role::Parameter);
        let (declarator, base) = (&syntax.declarator, self.named_specifiers(&syntax.specifiers));
        let mut ty = self.with_dimensions(base.ty, &declarator.dimensions, declarator.span);
        let mut modifiers = syntax.specifiers.modifiers | base.modifiers;
        let span = declarator.name.as_ref().map_or(syntax.specifiers.span, |name| name.span);
        match self.program.types[ty] {
            Type::Void | Type::String => {
                ty = self.no_type(span, format!("argument may not have '{}' type", self.type_name(ty))).ty;
            }
            Type::Object(object) if object.kind.is_stream() && !modifiers.contains(Modifiers::IN | Modifiers::OUT) => {
                self.error(span, "stream-output object must be an inout parameter");
            }
            _ if modifiers.contains(Modifiers::CONST | Modifiers::OUT) => {
                self.error(span, "'out' and 'const' cannot be used together")
            }
            _ => {}
        }
        if !modifiers.contains(Modifiers::OUT) {
            modifiers |= Modifiers::IN;
        }
        self.new_variable(declarator, Qualified { ty, modifiers, ..base }, Storage::Parameter, span)
    }

    fn passing(&self, parameter: VariableId) -> Passing {
        let variable = &self.program.variables[parameter];
        let is_shared = |kind: ObjectKind| !kind.is_resource() && !kind.is_subobject();
        let is_mesh_output = variable.modifiers.intersects(Modifiers::MESH - Modifiers::PAYLOAD);
        if is_mesh_output
            || variable.modifiers.contains(Modifiers::GROUPSHARED)
            || self.program.types.as_object(variable.ty).is_some_and(|object| is_shared(object.kind))
        {
            return Passing::Reference;
        }
        match (variable.modifiers.contains(Modifiers::IN), variable.modifiers.contains(Modifiers::OUT)) {
            (true, true) => Passing::InOut,
            (false, true) => Passing::Out,
            _ => Passing::In,
        }
    }

    pub(super) fn want_body(&mut self, function: FunctionId, at: Span) {
        let signature = &mut self.signatures[function];
        if signature.is_lazy && !std::mem::replace(&mut signature.is_wanted, true) {
            self.wanted_bodies.push_back((function, at, self.frame.instances + 1));
        }
    }

    /// Checks the functions of templates, at the end of the file, where all their definitions are known.
    pub(super) fn check_wanted_bodies(&mut self) {
        while let Some((function, at, instances)) = self.wanted_bodies.pop_front() {
            let (reported, name) = (self.diagnostics.len(), self.program.functions[function].name.clone());
            self.within(Frame::at(self.root, instances), |checker| checker.find_late_definition(function));
            self.check_body(function, instances);
            self.label_instance(reported, &name, at);
        }
    }

    pub(super) fn check_body(&mut self, function: FunctionId, instances: u32) {
        let Some((syntax, around)) = self.signatures[function].definition.take() else { return };
        let Some(ast::Stmt { kind: ast::StmtKind::Block(statements), span, .. }) = &syntax.body else { return };
        let frame = Frame { function: Some(function), ..Frame::at(self.new_scope(around), instances) };
        let (reported, mut body) = (self.diagnostics.len(), Vec::new());
        self.within(frame, |checker| {
            for (parameter, variable) in
                syntax.parameters.iter().zip(checker.program.functions[function].parameters.clone())
            {
                let (ty, span) = (checker.program.variables[variable].ty, checker.program.variables[variable].span);
                if !matches!(checker.program.types[ty], Type::Array(_, None)) {
                    checker.require_complete(ty, span, "the parameter");
                }
                if let Some(name) = &parameter.declarator.name {
                    checker.declare(last_segment(name).ident, Entity::Variable(variable));
                }
            }
            statements.iter().for_each(|statement| checker.statement(statement, &mut body));
        });
        let (result, name) = (self.program.functions[function].result, self.program.functions[function].span);
        let is_clean = !self.diagnostics[reported..].iter().any(Diagnostic::is_error);
        if is_clean
            && ![TypeId::VOID, TypeId::ERROR].contains(&result)
            && self.require_complete(result, name, "the result")
            && self.reaches_end(&body)
        {
            let brace = Span { start: span.end.saturating_sub(1), end: span.end };
            self.error(brace, "control reaches end of non-void function");
        }
        self.program.functions[function].body = Some(body);
    }
}
