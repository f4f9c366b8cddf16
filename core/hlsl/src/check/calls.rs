//! Calls of functions, methods, operators and intrinsics.

use dixel_ir::{Diagnostic, Span};
use smallvec::SmallVec;

use super::Checker;
use super::overloads::Cost;
use super::scope::{Entity, Overload, Wanted, last_segment, lone_ident};
use crate::builtins::{self, Passing, Resolved};
use crate::syntax::ast::{self, ExprKind as Syntax};
use crate::tree::{Argument, Constant, ExprId, ExprKind, FunctionId};
use crate::types::{Scalar, Type, TypeId};

/// A call whose arguments are checked.
struct Site<'s> {
    name: &'s str,
    /// Of the name.
    at: Span,
    span: Span,
    object: Option<ExprId>,
    template_arguments: Option<&'s [ast::TemplateArgument]>,
    arguments: &'s [ExprId],
}

struct Candidate {
    function: FunctionId,
    /// Less is better: the cost, then a plain function before a template, and a narrow template before a broad one.
    rank: (Cost, u32, u32),
}

impl<'s> Site<'s> {
    fn of(
        checker: &Checker<'s>,
        path: &'s ast::Path,
        object: Option<ExprId>,
        arguments: &'s [ExprId],
        span: Span,
    ) -> Self {
        let ast::Segment { ident, arguments: given } = last_segment(path);
        Self {
            name: checker.text(*ident),
            at: ident.span,
            span,
            object,
            template_arguments: given.as_deref(),
            arguments,
        }
    }
}

impl Checker<'_> {
    pub(super) fn call(&mut self, callee: &ast::Expr, arguments: &[ast::Expr], span: Span) -> ExprId {
        let value = match &callee.kind {
            Syntax::Path(path) => return self.call_by_name(path, arguments, span),
            Syntax::Member(base, member) => {
                let base = self.expr(base);
                return self.call_method(base, member, arguments, span);
            }
            _ => self.expr(callee),
        };
        self.call_value(value, arguments, span)
    }

    fn arguments(&mut self, arguments: &[ast::Expr]) -> SmallVec<[ExprId; 8]> {
        arguments.iter().map(|argument| self.expr(argument)).collect()
    }

    fn call_value(&mut self, value: ExprId, arguments: &[ast::Expr], span: Span) -> ExprId {
        let arguments = self.arguments(arguments);
        self.overloaded_operator("()", value, &arguments, span).unwrap_or_else(|| match self.type_of(value) {
            TypeId::ERROR => value,
            ty => self.fail(span, format!("called object of type '{}' is not a function", self.type_name(ty))),
        })
    }

    fn call_by_name(&mut self, path: &ast::Path, syntax: &[ast::Expr], span: Span) -> ExprId {
        let Some(scope) = self.qualifier(path) else { return self.wrong(span) };
        let last = last_segment(path);
        let is_global = scope.is_none_or(|scope| scope == self.root);
        let is_intrinsic = is_global && builtins::exists(self.text(last.ident), None);
        let mut overloads = match self.find_segment(scope, last, Wanted::Anything) {
            Some(Entity::Functions(overloads)) => overloads,
            Some(entity @ (Entity::Type(_) | Entity::Builtin(_) | Entity::Template(..))) => {
                let ty = self.type_of_entity(entity, last).ty;
                return self.construct(ty, syntax, span);
            }
            Some(other) => {
                let value = self.value_of(other, last.ident, path.span);
                // DXC finds an intrinsic behind a variable of its name.
                if !is_intrinsic || self.program.types.as_struct(self.type_of(value)).is_some() {
                    return self.call_value(value, syntax, span);
                }
                SmallVec::new()
            }
            None => SmallVec::new(),
        };
        let arguments = self.arguments(syntax);
        if let Some(ident) = lone_ident(path) {
            self.add_associated(&mut overloads, ident.name, &arguments);
        }
        if overloads.is_empty() && !is_intrinsic {
            self.report_unknown(scope, last.ident, Wanted::Anything);
            return self.wrong(span);
        }
        self.call_best(&overloads, is_intrinsic, &Site::of(self, path, None, &arguments, span))
    }

    fn call_method(&mut self, base: ExprId, member: &ast::Path, syntax: &[ast::Expr], span: Span) -> ExprId {
        let base = self.contents(base);
        let (ty, ident) = (self.type_of(base), last_segment(member).ident);
        let overloads = match self.program.types[ty] {
            Type::Struct(_) => match self.struct_member(ty, member) {
                Entity::Functions(overloads) => overloads,
                Entity::Error => return self.wrong(span),
                _ => {
                    let value = self.member(base, member, member.span);
                    return self.call_value(value, syntax, span);
                }
            },
            Type::Object(object) if builtins::exists(self.text(ident), Some(object)) => SmallVec::new(),
            Type::Error => return base,
            _ => return self.no_member(ty, ident),
        };
        let arguments = self.arguments(syntax);
        self.call_best(&overloads, overloads.is_empty(), &Site::of(self, member, Some(base), &arguments, span))
    }

    /// The call of a struct's own operator, if it has one.
    pub(super) fn overloaded_operator(
        &mut self,
        symbol: &str,
        object: ExprId,
        arguments: &[ExprId],
        span: Span,
    ) -> Option<ExprId> {
        self.program.types.as_struct(self.type_of(object))?;
        let name = format!("operator{symbol}");
        let member =
            self.find_member(self.scope_of(self.type_of(object))?, self.names.find(&name)?, Wanted::Anything)?;
        let Entity::Functions(overloads) = member else { return Some(self.wrong(span)) };
        let site = Site { name: &name, at: span, span, object: Some(object), template_arguments: None, arguments };
        Some(self.call_best(&overloads, false, &site))
    }

    fn call_best(&mut self, overloads: &[Overload], is_builtin: bool, site: &Site) -> ExprId {
        if site.arguments.iter().any(|&argument| self.is_wrong(argument)) {
            return self.wrong(site.span);
        }
        let (mut viable, mut refused) = (Vec::new(), Vec::new());
        for &overload in overloads {
            match self.candidate(overload, site) {
                Ok(candidate) => viable.push(candidate),
                Err(reason) => refused.push(reason),
            }
        }
        viable.sort_by_key(|candidate| candidate.rank);
        let mut message = format!("no matching function for call to '{}'", site.name);
        if is_builtin {
            match self.resolve_builtin(site) {
                // As in DXC, an intrinsic that matches at all wins over any function but a method.
                Ok((resolved, cost))
                    if viable.first().is_none_or(|best| self.signatures[best.function].owner.is_none()) =>
                {
                    if let Some(hidden) = viable.first().filter(|best| best.rank.0 <= cost) {
                        let warning = Diagnostic::warning(format!(
                            "this calls the intrinsic '{}', not the function of that name",
                            site.name
                        ));
                        let span = self.program.functions[hidden.function].span;
                        self.report(warning.at(site.at).with_label(span, "give this function another name to call it"));
                    }
                    return self.call_builtin(&resolved, site);
                }
                Err(reason) if overloads.is_empty() => message = reason,
                _ => {}
            }
        }
        let tied = viable.iter().take_while(|candidate| candidate.rank == viable[0].rank);
        match tied.map(|candidate| candidate.function).collect::<SmallVec<[_; 2]>>()[..] {
            [only] => return self.call_function(only, site),
            [] => {}
            ref several => {
                message = format!("call to '{}' is ambiguous", site.name);
                refused = several.iter().map(|&it| (self.program.functions[it].span, "a candidate".into())).collect();
            }
        }
        let error = Diagnostic::error(message).at(site.at);
        self.report(refused.into_iter().take(8).fold(error, |error, (span, reason)| error.with_label(span, reason)));
        self.wrong(site.span)
    }

    fn candidate(&mut self, overload: Overload, site: &Site) -> Result<Candidate, (Span, String)> {
        let (function, breadth) = match overload {
            Overload::Function(function) if site.template_arguments.is_some() => {
                return Err((self.program.functions[function].span, "this is not a template".into()));
            }
            Overload::Function(function) => (function, 0),
            Overload::Template(template) => {
                let instance = self.function_instance(
                    template,
                    site.template_arguments.unwrap_or_default(),
                    site.arguments,
                    site.at,
                );
                (instance.map_err(|reason| (self.templates[template].name.span, reason))?, self.breadth_of(template))
            }
        };
        let (signature, span) = (&self.signatures[function], self.program.functions[function].span);
        let (most, given) = (signature.parameters.len(), site.arguments.len());
        if given > most || signature.defaults[given..].contains(&None) {
            return Err((span, format!("this takes {most} argument{}, not {given}", if most == 1 { "" } else { "s" })));
        }
        let cost = self.cost_of_call(&signature.parameters, site.arguments).map_err(|reason| (span, reason))?;
        let is_constant = site.object.is_some_and(|object| self.unwritable(object).is_some());
        Ok(Candidate {
            function,
            rank: (
                cost,
                2 * breadth + u32::from(signature.is_const != is_constant),
                self.spelling_distance(function, site.arguments),
            ),
        })
    }

    fn call_function(&mut self, function: FunctionId, site: &Site) -> ExprId {
        let mut passed = Vec::with_capacity(site.arguments.len() + 1);
        if let Some(owner) = self.program.functions[function].this {
            let Some(object) = site.object.or_else(|| self.this(site.at)) else {
                return self.fail(site.at, format!("the method '{}' cannot be called without an object", site.name));
            };
            passed.push(Argument::Reference(self.as_owner(object, owner)));
        }
        for number in 0..self.signatures[function].parameters.len() {
            let signature = &self.signatures[function];
            let argument = site.arguments.get(number).copied().or(signature.defaults[number]);
            let parameter = signature.parameters[number];
            self.defaults_taken += argument.and_then(|it| self.default_sizes.get(&it)).unwrap_or(&0);
            passed.extend(argument.map(|argument| self.pass(argument, parameter)));
        }
        self.want_body(function, site.at);
        let call = self.add(ExprKind::Call(function, passed), self.program.functions[function].result, site.span);
        match site.object.filter(|_| self.program.functions[function].this.is_none()) {
            Some(object) if matches!(self.program.exprs[object].kind, ExprKind::Call(..)) => {
                self.add(ExprKind::Comma(object, call), self.type_of(call), site.span)
            }
            _ => call,
        }
    }

    fn pass(&mut self, argument: ExprId, (ty, passing): (TypeId, Passing)) -> Argument {
        if matches!(passing, Passing::In | Passing::Reference) {
            let value = self.implicit(argument, ty);
            return if passing == Passing::In { Argument::In(value) } else { Argument::Reference(value) };
        }
        let is_base = self.bases(self.type_of(argument)).any(|base| base == ty);
        let place = if is_base { self.as_base(argument, ty) } else { argument };
        let (own, span) = (self.type_of(place), self.span_of(place));
        let lanes = |ty| self.program.types.as_numeric(ty).map(|(_, shape)| shape.lanes());
        if lanes(own).zip(lanes(ty)).is_some_and(|(given, taken)| given > taken) {
            self.error(span, "an 'out' argument cannot have more components than its parameter");
        }
        let mut copy = |from, to| {
            let current = self.add(ExprKind::Current, from, span);
            self.implicit(current, to)
        };
        Argument::Out {
            place,
            ty,
            copy_in: (passing == Passing::InOut).then(|| copy(own, ty)),
            copy_out: copy(ty, own),
        }
    }

    fn resolve_builtin(&mut self, site: &Site) -> Result<(Resolved, Cost), String> {
        let template_argument = match site.template_arguments {
            Some([only]) => Some(self.type_argument(only).ty),
            Some([_, _, ..]) => return Err(format!("too many template arguments for '{}'", site.name)),
            _ => None,
        };
        let types: SmallVec<[TypeId; 8]> =
            site.arguments.iter().map(|&argument| self.argument_type(argument)).collect();
        let literal = |&argument: &ExprId| match self.program.exprs[argument].kind {
            ExprKind::Constant(value) if self.program.types.scalar(self.type_of(argument))?.is_literal() => Some(value),
            _ => None,
        };
        let constants: SmallVec<[Option<Constant>; 8]> = site.arguments.iter().map(literal).collect();
        let object = site.object.and_then(|object| self.program.types.as_object(self.type_of(object)));
        let call =
            builtins::Call { name: site.name, object, template_argument, arguments: &types, constants: &constants };
        let resolved = builtins::resolve(&mut self.program.types, self.options, &call)?;
        let cost = self.cost_of_call(&resolved.parameters, site.arguments);
        let cost = cost.map_err(|reason| format!("no matching function for call to '{}': {reason}", site.name))?;
        Ok((resolved, cost))
    }

    /// A `ConstantBuffer<T>` is passed as its `T`.
    fn argument_type(&self, argument: ExprId) -> TypeId {
        self.contents_type(self.type_of(argument)).unwrap_or(self.type_of(argument))
    }

    fn is_in_other_order(&self, value: ExprId, ty: TypeId) -> bool {
        self.type_of(value) != ty && self.program.types.same(self.type_of(value), ty)
    }

    fn call_builtin(&mut self, resolved: &Resolved, site: &Site) -> ExprId {
        if let Some(value) = resolved.literal {
            let scalar = if matches!(value, Constant::Float(_)) { Scalar::LiteralFloat } else { Scalar::LiteralInt };
            return self.constant(value, TypeId::of(scalar), site.span);
        }
        let arguments = site.arguments.iter().zip(&resolved.parameters);
        let passed = arguments.map(|(&argument, &parameter)| match self.pass(argument, parameter) {
            // `Store<T>` writes a matrix in the order of `T`, although orders do not tell types apart.
            Argument::In(value) if site.template_arguments.is_some() && self.is_in_other_order(value, parameter.0) => {
                Argument::In(self.add(ExprKind::Flat(vec![value]), parameter.0, site.span))
            }
            passed => passed,
        });
        let passed = site.object.map(Argument::Reference).into_iter().chain(passed).collect();
        self.add(ExprKind::Builtin(resolved.builtin, passed), resolved.result, site.span)
    }
}
