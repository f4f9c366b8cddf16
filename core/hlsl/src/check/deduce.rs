//! Finding a template's arguments: from a call's arguments, or from an instance that a specialization may match.

use dixel_ir::Span;

use super::scope::{Entity, Overload, ScopeId, TemplateId, Wanted, last_segment, lone_ident};
use super::templates::{Declaration, Pattern, Value, argument_path};
use super::{Checker, Frame};
use crate::syntax::ast::{self, BaseType, TemplateArgument, TemplateParameter};
use crate::tree::{ExprId, FunctionId};
use crate::type_names::BuiltinType;
use crate::types::{Shape, Type, TypeId};

/// What is known so far of a declaration's parameters.
struct Deduction<'p> {
    parameters: &'p [TemplateParameter],
    values: Vec<Option<Value>>,
    /// How many were given in so many words, and are not deduced.
    given: usize,
}

pub(super) fn parameter_named(parameters: &[TemplateParameter], path: &ast::Path) -> Option<usize> {
    let name = lone_ident(path)?.name;
    parameters.iter().position(|parameter| parameter.name.is_some_and(|ident| ident.name == name))
}

impl Deduction<'_> {
    /// Whether the value agrees with what the path, if it is a parameter, was found to be before.
    fn learn(&mut self, path: &ast::Path, value: Value) -> bool {
        let deduced = parameter_named(self.parameters, path).filter(|&number| number >= self.given);
        deduced.is_none_or(|number| *self.values[number].get_or_insert(value) == value)
    }
}

/// How much of a written type is fixed, as opposed to being parameters.
fn fixed_parts(parameters: &[TemplateParameter], path: Option<&ast::Path>, dimensions: usize) -> u32 {
    let own = match path {
        Some(path) if parameter_named(parameters, path).is_some() => 0,
        Some(path) => 1 + fixed_in_arguments(parameters, last_segment(path).arguments.as_deref().unwrap_or_default()),
        None => 1,
    };
    own + dimensions as u32
}

fn fixed_in_arguments(parameters: &[TemplateParameter], arguments: &[TemplateArgument]) -> u32 {
    let parts = arguments.iter().map(|argument| match argument {
        TemplateArgument::Type(name) => fixed_parts(parameters, base_path(&name.specifiers), name.dimensions.len()),
        TemplateArgument::Value(_) => fixed_parts(parameters, argument_path(argument), 0),
    });
    parts.sum()
}

pub(super) fn base_path(specifiers: &ast::Specifiers) -> Option<&ast::Path> {
    if let BaseType::Named(path) = &specifiers.base { Some(path) } else { None }
}

/// Less is narrower. It stands in for C++'s partial ordering: more fixed parts win, then fewer parameters.
fn breadth(parameters: &[TemplateParameter], fixed: u32) -> u32 {
    (1u32 << 20).saturating_sub(fixed << 8) + parameters.len().min(255) as u32
}

impl<'a> Checker<'a> {
    fn match_type(
        &self,
        found: &mut Deduction,
        specifiers: &ast::Specifiers,
        dimensions: &[Option<ast::Expr>],
        mut ty: TypeId,
    ) -> bool {
        for dimension in dimensions {
            let Type::Array(element, length) = self.program.types[ty] else { return false };
            if let (Some(ast::Expr { kind: ast::ExprKind::Path(path), .. }), Some(length)) = (dimension, length)
                && !found.learn(path, Value::Integer(length.into()))
            {
                return false;
            }
            ty = element;
        }
        base_path(specifiers).is_none_or(|path| self.match_path(found, path, Value::Type(ty)))
    }

    fn match_path(&self, found: &mut Deduction, path: &ast::Path, value: Value) -> bool {
        let (last, Value::Type(ty)) = (last_segment(path), value) else { return found.learn(path, value) };
        let Some(written) = &last.arguments else { return found.learn(path, value) };
        let outer = path.segments[..path.segments.len() - 1].iter().try_fold(None, |scope, segment| {
            if let Entity::Namespace(inner) = self.find_segment(scope, segment, Wanted::Type)? {
                Some(Some(inner))
            } else {
                None
            }
        });
        let number = |count: u8| Value::Integer(count.into());
        let actual =
            match (outer.and_then(|scope| self.find_segment(scope, last, Wanted::Type)), self.program.types[ty]) {
                (Some(Entity::Builtin(BuiltinType::Vector)), Type::Numeric(scalar, Shape::Vector(lanes))) => {
                    vec![Value::Type(TypeId::of(scalar.concrete())), number(lanes)]
                }
                (
                    Some(Entity::Builtin(BuiltinType::Matrix)),
                    Type::Numeric(scalar, Shape::Matrix(rows, columns, _)),
                ) => {
                    vec![Value::Type(TypeId::of(scalar)), number(rows), number(columns)]
                }
                (Some(Entity::Builtin(BuiltinType::Object(kind))), Type::Object(object)) if object.kind == kind => {
                    let element = (object.element != TypeId::VOID).then_some(Value::Type(object.element));
                    element.into_iter().chain([Value::Integer(object.number.into())]).collect()
                }
                (Some(Entity::Template(template, _)), Type::Struct(_)) => {
                    let origins =
                        [ty].into_iter().chain(self.bases(ty)).filter_map(|each| match self.program.types[each] {
                            Type::Struct(id) if self.records.get(&id)?.origin == Some(template) => Some(id),
                            _ => None,
                        });
                    origins.map(|id| self.program.types.structs[id].arguments.clone()).next().unwrap_or_default()
                }
                // It tells nothing. Whether the argument converts is seen later.
                _ => Vec::new(),
            };
        self.match_arguments(found, written, &actual)
    }

    fn match_arguments(&self, found: &mut Deduction, written: &[TemplateArgument], actual: &[Value]) -> bool {
        written.iter().zip(actual).all(|(argument, &value)| match (argument, value) {
            (TemplateArgument::Type(name), Value::Type(ty)) => {
                self.match_type(found, &name.specifiers, &name.dimensions, ty)
            }
            _ => argument_path(argument).is_none_or(|path| self.match_path(found, path, value)),
        })
    }

    /// Runs `work`, and takes what it reports as a reason not to use a template rather than as a mistake.
    pub(super) fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, String>) -> Result<T, String> {
        let reported = self.diagnostics.len();
        let result = work(self);
        match self.diagnostics[reported..]
            .iter()
            .find(|diagnostic| diagnostic.is_error())
            .map(|error| error.message.clone())
        {
            Some(reason) => {
                self.diagnostics.truncate(reported);
                Err(reason)
            }
            None => result,
        }
    }

    /// The narrowest specialization that matches, or else the template itself, with its parameters bound.
    pub(super) fn best_pattern(
        &mut self,
        template: TemplateId,
        values: &[Value],
    ) -> Result<(Pattern<'a>, ScopeId), String> {
        let mut best: Option<(u32, Pattern<'a>, ScopeId)> = None;
        for declaration in self.templates[template].additions.clone() {
            let Pattern::Struct(ast::Struct { name: Some(name), .. }) = declaration.pattern else { continue };
            let written = last_segment(name).arguments.as_deref().unwrap_or_default();
            let rank = breadth(declaration.parameters, fixed_in_arguments(declaration.parameters, written));
            if best.is_none_or(|(least, ..)| rank <= least)
                && let Ok(scope) =
                    self.attempt(|checker| checker.match_specialization(template, declaration, written, values))
            {
                best = Some((rank, declaration.pattern, scope));
            }
        }
        if let Some((_, pattern, scope)) = best {
            return Ok((pattern, scope));
        }
        let (definition, given) =
            (self.templates[template].definition, values.iter().copied().map(Some).collect::<Vec<_>>());
        Ok((definition.pattern, self.bind(definition, &given)?.0))
    }

    fn match_specialization(
        &mut self,
        template: TemplateId,
        declaration: Declaration,
        written: &[TemplateArgument],
        values: &[Value],
    ) -> Result<ScopeId, String> {
        let mut found = Deduction {
            parameters: declaration.parameters,
            values: vec![None; declaration.parameters.len()],
            given: 0,
        };
        if !self.within(Frame::at(declaration.scope, self.frame.instances), |checker| {
            checker.match_arguments(&mut found, written, values)
        }) {
            return Err(String::new());
        }
        let ((scope, _), first) = (self.bind(declaration, &found.values)?, self.templates[template].first);
        let meant: Vec<_> = self.within(Frame::at(scope, self.frame.instances + 1), |checker| {
            first
                .parameters
                .iter()
                .zip(written)
                .map(|(parameter, argument)| checker.argument_for(parameter, argument))
                .collect()
        });
        if self.bind(first, &meant)?.1 == values { Ok(scope) } else { Err(String::new()) }
    }

    pub(super) fn breadth_of(&self, template: TemplateId) -> u32 {
        let Declaration { parameters, pattern: Pattern::Function(syntax), .. } = self.templates[template].first else {
            return 0;
        };
        let fixed = syntax
            .parameters
            .iter()
            .map(|it| fixed_parts(parameters, base_path(&it.specifiers), it.declarator.dimensions.len()));
        breadth(parameters, fixed.sum())
    }

    /// The instance that a call with these arguments means, or why there is none.
    pub(super) fn function_instance(
        &mut self,
        template: TemplateId,
        written: &[TemplateArgument],
        arguments: &[ExprId],
        at: Span,
    ) -> Result<FunctionId, String> {
        let concrete = |&argument: &ExprId| match self.program.types[self.type_of(argument)] {
            Type::Numeric(scalar, shape) => (scalar.is_literal(), Type::Numeric(scalar.concrete(), shape)),
            other => (false, other),
        };
        let types: Vec<_> = arguments.iter().map(concrete).collect();
        let types: Vec<_> =
            types.into_iter().map(|(is_literal, ty)| (is_literal, self.program.types.intern(ty))).collect();
        let reported = self.diagnostics.len();
        let instance = self.attempt(|checker| checker.instance_for(template, written, &types, None));
        let name = self.text(self.templates[template].name);
        self.label_instance(reported, name, at);
        instance
    }

    /// `types` tells of each argument whether it is a literal, which only speaks where no other argument does.
    fn instance_for(
        &mut self,
        template: TemplateId,
        written: &[TemplateArgument],
        types: &[(bool, TypeId)],
        result: Option<TypeId>,
    ) -> Result<FunctionId, String> {
        let first = self.templates[template].first;
        let Pattern::Function(syntax) = first.pattern else { return Err("this is not a function".into()) };
        if written.len() > first.parameters.len() {
            return Err("too many template arguments".into());
        }
        let mut values: Vec<_> =
            first.parameters.iter().zip(written).map(|(parameter, it)| self.argument_for(parameter, it)).collect();
        values.resize(first.parameters.len(), None);
        let mut found = Deduction { parameters: first.parameters, values, given: written.len() };
        self.within(Frame::at(first.scope, self.frame.instances), |checker| {
            for literals in [false, true] {
                for (parameter, &(_, ty)) in syntax.parameters.iter().zip(types).filter(|(_, it)| it.0 == literals) {
                    let ty = checker.program.types.canonical(ty);
                    if !checker.match_type(&mut found, &parameter.specifiers, &parameter.declarator.dimensions, ty)
                        && !literals
                    {
                        return Err(format!("'{}' does not agree with the other arguments", checker.type_name(ty)));
                    }
                }
            }
            result.inspect(|&ty| _ = checker.match_type(&mut found, &syntax.result, &syntax.result_dimensions, ty));
            Ok(())
        })?;
        let (scope, values) = self.bind(first, &found.values)?;
        if let Some(known) = self.templates[template].functions.get(&values) {
            return known.clone();
        }
        self.admit_instance()?;
        let name = self.instance_name(template, &values);
        let instance = self.attempt(|checker| {
            Ok(checker.within(Frame::at(scope, checker.frame.instances + 1), |checker| {
                checker.signature(syntax, scope, name)
            }))
        });
        if let Ok(function) = instance {
            self.signatures[function].origin = Some((template, values.clone()));
        }
        self.templates[template].functions.insert(values, instance.clone());
        instance
    }

    /// `template<> float f<float>(float x) {...}`
    pub(super) fn specialize_function(&mut self, syntax: &'a ast::Function, scope: ScopeId) {
        let ast::Segment { ident, arguments } = last_segment(&syntax.name);
        let own = self.signature(syntax, scope, self.text(*ident).to_owned());
        let types: Vec<_> = self.signatures[own].parameters.iter().map(|&(ty, _)| (false, ty)).collect();
        let result = Some(self.program.types.canonical(self.program.functions[own].result));
        let mut matches = Vec::new();
        for overload in self.overloads_in(scope, *ident) {
            let instance = match overload {
                Overload::Template(template) => self
                    .attempt(|checker| {
                        checker.instance_for(template, arguments.as_deref().unwrap_or_default(), &types, result)
                    })
                    .map(|instance| (self.breadth_of(template), instance)),
                Overload::Function(method) if self.signatures[method].is_lazy => Ok((0, method)),
                Overload::Function(_) => continue,
            };
            matches.extend(instance.ok().filter(|&(_, instance)| self.same_parameters(instance, own)));
        }
        let Some((_, instance)) = matches.into_iter().min() else {
            return self
                .error(ident.span, format!("no template matches this specialization of '{}'", self.text(*ident)));
        };
        if syntax.body.is_some() {
            let signature = &mut self.signatures[instance];
            signature.is_defined &= !std::mem::take(&mut signature.is_lazy);
            let function = self.redeclare(instance, own, *ident);
            self.check_body(function, self.frame.instances);
        } else {
            self.program.functions[own].name.clear();
        }
    }
}
