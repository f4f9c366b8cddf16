//! Templates and their instances. A template is kept as syntax, and checked anew for each set of arguments.

use dixel_ir::Span;
use rustc_hash::FxHashMap;

use super::qualified::Qualified;
use super::scope::{Entity, Horizon, Overload, Scope, ScopeId, TemplateId, Wanted, last_segment, lone_ident};
use super::{Checker, Frame};
use crate::syntax::ast::{self, BaseType, Item, TemplateArgument, TemplateParameter};
use crate::tree::{Constant, ExprId, FunctionId};
pub use crate::types::TemplateValue as Value;
use crate::types::{Type, TypeId};
use crate::{Language, limits};

#[derive(Clone, Copy)]
pub enum Pattern<'a> {
    Struct(&'a ast::Struct),
    Function(&'a ast::Function),
    Alias(&'a ast::TypeName),
}

/// One `template<...>` declaration.
#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub parameters: &'a [TemplateParameter],
    pub pattern: Pattern<'a>,
    pub scope: ScopeId,
    pub horizon: Horizon,
}

pub struct Template<'a> {
    pub name: ast::Ident,
    /// The first has the default arguments.
    pub first: Declaration<'a>,
    pub definition: Declaration<'a>,
    /// Of a struct: its specializations, and the methods that are defined outside it.
    pub additions: Vec<Declaration<'a>>,
    types: FxHashMap<Vec<Value>, Qualified>,
    pub functions: FxHashMap<Vec<Value>, Result<FunctionId, String>>,
}

/// The path of an argument that is nothing else, and so may name a type or a value.
pub fn argument_path(argument: &TemplateArgument) -> Option<&ast::Path> {
    match argument {
        TemplateArgument::Value(ast::Expr { kind: ast::ExprKind::Path(path), .. }) => Some(path),
        TemplateArgument::Type(name) if name.dimensions.is_empty() && name.specifiers.modifiers.is_empty() => {
            if let BaseType::Named(path) = &name.specifiers.base {
                Some(path)
            } else {
                None
            }
        }
        _ => None,
    }
}

/// Whether the argument is a literal, or a name without template arguments.
fn is_plain(argument: &TemplateArgument) -> bool {
    matches!(
        argument,
        TemplateArgument::Value(ast::Expr { kind: ast::ExprKind::Bool(_) | ast::ExprKind::Integer { .. }, .. })
    ) || argument_path(argument).and_then(lone_ident).is_some()
}

fn argument_span(argument: &TemplateArgument) -> Span {
    match argument {
        TemplateArgument::Type(name) => name.span,
        TemplateArgument::Value(expr) => expr.span,
    }
}

/// Arguments.
impl Checker<'_> {
    pub(super) fn type_or_value(&mut self, argument: &TemplateArgument) -> Result<Qualified, ExprId> {
        let Some(path) = argument_path(argument) else {
            return match argument {
                TemplateArgument::Type(name) => Ok(self.type_written(name)),
                TemplateArgument::Value(expr) => Err(self.expr(expr)),
            };
        };
        match self.resolve(path, Wanted::Anything) {
            entity @ (Entity::Type(_) | Entity::Builtin(_) | Entity::Template(..) | Entity::Error) => {
                let named = self.type_of_entity(entity, last_segment(path));
                Ok(if let TemplateArgument::Type(name) = argument {
                    self.qualify(named, &name.specifiers)
                } else {
                    named
                })
            }
            other => Err(self.value_of(other, last_segment(path).ident, path.span)),
        }
    }

    pub(super) fn type_argument(&mut self, argument: &TemplateArgument) -> Qualified {
        match (argument, argument_path(argument)) {
            (TemplateArgument::Type(name), _) => self.type_written(name),
            (_, Some(path)) => self.named_type(path),
            _ => self.no_type(argument_span(argument), "this template argument must be a type"),
        }
    }

    pub(super) fn integer_argument(&mut self, argument: &TemplateArgument) -> Option<i64> {
        match self.type_or_value(argument) {
            Err(value) => return self.require_integer(value, "a template's argument"),
            Ok(named) if named.ty == TypeId::ERROR => {}
            Ok(_) => self.error(argument_span(argument), "this template argument must be a value"),
        }
        None
    }

    pub(super) fn argument_for(&mut self, parameter: &TemplateParameter, argument: &TemplateArgument) -> Option<Value> {
        if parameter.value_type.is_some() {
            return self.integer_argument(argument).map(Value::Integer);
        }
        let ty = self.type_argument(argument).ty;
        (ty != TypeId::ERROR).then(|| Value::Type(self.program.types.canonical(ty)))
    }

    /// A scope in which the parameters stand for their values. Those that are not given get their defaults.
    pub(super) fn bind(
        &mut self,
        declaration: Declaration,
        given: &[Option<Value>],
    ) -> Result<(ScopeId, Vec<Value>), String> {
        let scope = self.scopes.push(Scope::for_template_arguments(declaration.scope, declaration.horizon));
        let values = self.within(Frame::at(scope, self.frame.instances + 1), |checker| {
            let given = given.iter().copied().chain(std::iter::repeat(None));
            declaration
                .parameters
                .iter()
                .zip(given)
                .map(|(parameter, value)| checker.bind_one(parameter, value))
                .collect::<Result<_, _>>()
        });
        Ok((scope, values?))
    }

    fn bind_one(&mut self, parameter: &TemplateParameter, given: Option<Value>) -> Result<Value, String> {
        let name = parameter.name.map_or("", |ident| self.text(ident));
        // A default may name templates with defaults of their own, and so on without making any instance.
        if let (None, Some(default)) = (given, &parameter.default)
            && !is_plain(default)
        {
            self.admit_instance()?;
        }
        let value = given.or_else(|| self.argument_for(parameter, parameter.default.as_ref()?));
        let (value, entity) = match (value, &parameter.value_type) {
            (Some(Value::Type(ty)), None) => (Value::Type(ty), Entity::Type(Qualified::plain(ty))),
            (Some(Value::Integer(number)), Some(specifiers)) => {
                let ty = self.named_specifiers(specifiers).ty;
                let scalar = self.program.types.scalar(ty).filter(|scalar| !scalar.is_float());
                let scalar = scalar.ok_or_else(|| format!("the template parameter '{name}' must be an integer"))?;
                let number =
                    if scalar.is_integer() { super::constants::wrap(number, scalar) } else { (number != 0).into() };
                (Value::Integer(number), Entity::Constant(self.constant(Constant::Integer(number), ty, parameter.span)))
            }
            _ => return Err(format!("nothing tells what the template parameter '{name}' is")),
        };
        if let Some(ident) = parameter.name {
            self.scopes[self.frame.scope].set(ident, entity);
        }
        Ok(value)
    }

    pub(super) fn instance_name(&self, template: TemplateId, values: &[Value]) -> String {
        let words = values.iter().map(|value| match *value {
            Value::Type(ty) => self.type_name(ty),
            Value::Integer(number) => number.to_string(),
        });
        let mut name =
            format!("{}<{}>", self.text(self.templates[template].name), words.collect::<Vec<_>>().join(", "));
        // Nested instances can double a name at each level.
        if name.len() > 1000 {
            name = format!("{}<#{}>", self.text(self.templates[template].name), self.instance_count);
        }
        name
    }

    /// Counts a new instance against the limits.
    pub(super) fn admit_instance(&mut self) -> Result<(), String> {
        self.instance_count += 1;
        if self.frame.instances >= limits::TEMPLATE_DEPTH {
            return Err(format!("templates nest deeper than the limit of {}", limits::TEMPLATE_DEPTH));
        }
        if self.instance_count > limits::TEMPLATE_INSTANCES {
            return Err(format!("there are more template instances than the limit of {}", limits::TEMPLATE_INSTANCES));
        }
        Ok(())
    }

    /// Tells in which instance the diagnostics from `first` on arose.
    pub(super) fn label_instance(&mut self, first: usize, name: &str, at: Span) {
        for diagnostic in self.diagnostics[first..].iter_mut().filter(|diagnostic| diagnostic.labels.len() < 8) {
            *diagnostic = diagnostic.clone().with_label(at, format!("in the instance '{name}', asked for here"));
        }
    }
}

/// Declarations.
impl<'a> Checker<'a> {
    pub(super) fn template(&mut self, parameters: &'a [TemplateParameter], item: &'a Item) {
        let (pattern, path) = match item {
            Item::Function(function) => (Pattern::Function(function), &function.name),
            Item::Variables(variables) => match (&variables.specifiers.base, &variables.declarators[..]) {
                (BaseType::Struct(syntax), []) if syntax.name.is_some() => {
                    let Some(name) = &syntax.name else { return };
                    (Pattern::Struct(syntax), name)
                }
                _ => {
                    return self
                        .error(variables.specifiers.span, "only structs, functions and aliases can be templates");
                }
            },
            Item::Alias(name, aliased) => {
                let template = self.new_template(
                    *name,
                    Declaration {
                        parameters,
                        pattern: Pattern::Alias(aliased),
                        scope: self.frame.scope,
                        horizon: self.horizon(),
                    },
                );
                return self.declare(*name, Entity::Template(template, None));
            }
            _ => {
                let span = parameters.first().map_or(Span::NONE, |parameter| parameter.span);
                return self.error(span, "only structs, functions and aliases can be templates");
            }
        };
        if !self.is_at_least(Language::Hlsl2021) {
            return self.error(path.span, "templates need HLSL 2021");
        }
        let declaration = Declaration { parameters, pattern, scope: self.frame.scope, horizon: self.horizon() };
        match pattern {
            Pattern::Function(function) => self.function_template(declaration, function),
            _ => self.struct_template(declaration, path),
        }
    }

    fn new_template(&mut self, name: ast::Ident, declaration: Declaration<'a>) -> TemplateId {
        let (types, functions) = Default::default();
        self.templates.push(Template {
            name,
            first: declaration,
            definition: declaration,
            additions: Vec::new(),
            types,
            functions,
        })
    }

    fn struct_template(&mut self, declaration: Declaration<'a>, path: &ast::Path) {
        let ast::Segment { ident, arguments } = last_segment(path);
        if arguments.is_some() {
            return match self.resolve(path, Wanted::Type) {
                Entity::Template(template, _) => self.templates[template].additions.push(declaration),
                Entity::Error => {}
                _ => self.error(ident.span, format!("'{}' is not a template", self.text(*ident))),
            };
        }
        match self.scopes[self.frame.scope].get(ident.name, Wanted::Type) {
            Some(&(Entity::Template(template, None), _))
                if !declaration.is_definition() || !self.templates[template].definition.is_definition() =>
            {
                if declaration.is_definition() {
                    self.templates[template].definition = declaration;
                }
            }
            _ => {
                let template = self.new_template(*ident, declaration);
                self.declare(*ident, Entity::Template(template, None));
            }
        }
    }

    fn function_template(&mut self, mut declaration: Declaration<'a>, syntax: &'a ast::Function) {
        let ident = last_segment(&syntax.name).ident;
        if let ([.., owner, _], [_, ..]) = (&syntax.name.segments[..], declaration.parameters)
            && let (Some(_), Some(Entity::Template(template, _))) =
                (&owner.arguments, self.find_name(owner.ident.name, Wanted::Type))
        {
            return self.templates[template].additions.push(declaration);
        }
        let Some(qualifier) = self.qualifier(&syntax.name) else { return };
        declaration.scope = qualifier.unwrap_or(declaration.scope);
        if !self.is_name_allowed(syntax, declaration.scope) {
            return;
        }
        if declaration.parameters.is_empty() {
            return self.specialize_function(syntax, declaration.scope);
        }
        let overloads = self.overloads_in(declaration.scope, ident);
        let earlier = overloads.into_iter().find_map(|overload| match overload {
            Overload::Template(earlier) if self.is_redeclaration(self.templates[earlier].definition, declaration) => {
                Some(earlier)
            }
            _ => None,
        });
        match earlier {
            Some(earlier) if declaration.is_definition() => self.templates[earlier].definition = declaration,
            Some(_) => {}
            None => {
                let template = self.new_template(ident, declaration);
                self.add_overload(declaration.scope, ident, Overload::Template(template));
            }
        }
    }

    pub(super) fn type_instance(
        &mut self,
        template: TemplateId,
        arguments: &[TemplateArgument],
        at: Span,
    ) -> Qualified {
        let first = self.templates[template].first;
        if arguments.len() > first.parameters.len() {
            return self.no_type(at, "too many template arguments");
        }
        let given: Vec<_> =
            first.parameters.iter().zip(arguments).map(|(parameter, it)| self.argument_for(parameter, it)).collect();
        if given.contains(&None) {
            return Qualified::ERROR;
        }
        // An instance is also kept under its arguments as they are written, which spares finding the defaults again.
        let written: Vec<Value> = given.iter().copied().flatten().collect();
        if let Some(&known) = self.templates[template].types.get(&written) {
            return known;
        }
        let instance = self.bind(first, &given).and_then(|(_, values)| {
            let instance = match self.templates[template].types.get(&values) {
                Some(&known) => known,
                None => self.new_type_instance(template, values.clone(), at)?,
            };
            if self.templates[template].types.contains_key(&values) {
                self.templates[template].types.insert(written, instance);
            }
            Ok(instance)
        });
        instance.unwrap_or_else(|reason| self.no_type(at, reason))
    }

    fn new_type_instance(&mut self, template: TemplateId, values: Vec<Value>, at: Span) -> Result<Qualified, String> {
        self.admit_instance()?;
        let (name, reported) = (self.instance_name(template, &values), self.diagnostics.len());
        let (pattern, scope) = self.best_pattern(template, &values)?;
        let instance = self.within(Frame::at(scope, self.frame.instances + 1), |checker| match pattern {
            Pattern::Struct(syntax) => {
                let ident = checker.templates[template].name;
                let (id, ty) = checker.new_struct(name.clone(), ident.span);
                // An instance that is not defined yet is made again when it is next named.
                if syntax.members.is_some() {
                    checker.templates[template].types.insert(values.clone(), Qualified::plain(ty));
                }
                checker.scopes[scope].set(ident, Entity::Template(template, Some(ty)));
                checker.set_origin(id, template, values);
                checker.define_struct(id, syntax);
                Qualified::plain(ty)
            }
            Pattern::Alias(aliased) => {
                let instance = checker.type_written(aliased);
                if instance.ty != TypeId::ERROR {
                    checker.templates[template].types.insert(values, instance);
                }
                instance
            }
            Pattern::Function(_) => Qualified::ERROR,
        });
        self.label_instance(reported, &name, at);
        Ok(instance)
    }

    /// Gives a function of a template the definition that came after its declaration.
    pub(super) fn find_late_definition(&mut self, function: FunctionId) {
        if self.signatures[function].is_defined {
            return;
        }
        let late = match self.signatures[function].origin.clone() {
            Some((template, values)) => vec![(self.templates[template].definition, None, values)],
            None => self.methods_outside(self.signatures[function].owner),
        };
        let name = self.program.functions[function].name.clone();
        for (declaration, inside, values) in late {
            let Pattern::Function(syntax) = declaration.pattern else { continue };
            let ident = last_segment(&syntax.name).ident;
            let declaration = Declaration { scope: inside.unwrap_or(declaration.scope), ..declaration };
            let given: Vec<_> = values.into_iter().map(Some).collect();
            if declaration.is_definition()
                && (inside.is_none() || self.text(ident) == name)
                && let Ok((scope, _)) = self.bind(declaration, &given)
            {
                let defined = self.signature(syntax, scope, String::new());
                if self.same_parameters(function, defined) {
                    self.redeclare(function, defined, ident);
                    return;
                }
            }
        }
    }

    /// The methods that are defined outside an instance's template, each with the instance's scope and arguments.
    fn methods_outside(&self, owner: Option<TypeId>) -> Vec<(Declaration<'a>, Option<ScopeId>, Vec<Value>)> {
        let Some(Type::Struct(id)) = owner.map(|owner| self.program.types[owner]) else { return Vec::new() };
        let record = &self.records[&id];
        let (Some(template), values) = (record.origin, &self.program.types.structs[id].arguments) else {
            return Vec::new();
        };
        self.templates[template].additions.iter().map(|&it| (it, Some(record.scope), values.clone())).collect()
    }
}

impl Declaration<'_> {
    pub fn is_definition(self) -> bool {
        match self.pattern {
            Pattern::Struct(syntax) => syntax.members.is_some(),
            Pattern::Function(syntax) => syntax.body.is_some(),
            Pattern::Alias(_) => true,
        }
    }
}
