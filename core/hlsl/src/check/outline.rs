//! Tells whether two function templates are the same, by their parameters' types as they are written.

use super::Checker;
use super::deduce::{base_path, parameter_named};
use super::scope::last_segment;
use super::templates::{Declaration, Pattern, argument_path};
use crate::names::Name;
use crate::syntax::ast::{self, TemplateArgument, TemplateParameter};
use crate::types::TypeId;

#[derive(PartialEq)]
enum Outline {
    /// One of the template's own, by its place, as its name may differ between declarations.
    Parameter(usize),
    Named(Name, Vec<Outline>),
    /// The element, then each length.
    Array(Vec<Outline>),
    Type(TypeId),
    Number(i64),
    /// What cannot be worked out without the template's arguments. Any two are taken to be the same.
    Unknown,
}

impl Checker<'_> {
    /// Whether one function template declares what the other defines.
    pub(super) fn is_redeclaration(&mut self, a: Declaration, b: Declaration) -> bool {
        !(a.is_definition() && b.is_definition())
            && a.parameters.len() == b.parameters.len()
            && self.outlines(a) == self.outlines(b)
    }

    fn outlines(&mut self, Declaration { parameters: own, pattern, .. }: Declaration) -> Vec<Outline> {
        let Pattern::Function(syntax) = pattern else { return Vec::new() };
        syntax.parameters.iter().map(|it| self.outline_type(own, &it.specifiers, &it.declarator.dimensions)).collect()
    }

    fn outline_type(
        &mut self,
        own: &[TemplateParameter],
        specifiers: &ast::Specifiers,
        dimensions: &[Option<ast::Expr>],
    ) -> Outline {
        let element = base_path(specifiers).map_or(Outline::Unknown, |path| self.outline_path(own, path));
        if dimensions.is_empty() {
            return element;
        }
        let lengths =
            dimensions.iter().map(|it| it.as_ref().map_or(Outline::Unknown, |it| self.outline_value(own, it)));
        Outline::Array([element].into_iter().chain(lengths).collect())
    }

    fn outline_path(&mut self, own: &[TemplateParameter], path: &ast::Path) -> Outline {
        let ast::Segment { ident, arguments } = last_segment(path);
        let arguments = arguments.iter().flatten().map(|argument| self.outline_argument(own, argument)).collect();
        parameter_named(own, path).map_or(Outline::Named(ident.name, arguments), Outline::Parameter)
    }

    fn outline_argument(&mut self, own: &[TemplateParameter], argument: &TemplateArgument) -> Outline {
        match (argument_path(argument), argument) {
            (Some(path), _) if parameter_named(own, path).is_some() || last_segment(path).arguments.is_some() => {
                self.outline_path(own, path)
            }
            (None, TemplateArgument::Type(name)) => self.outline_type(own, &name.specifiers, &name.dimensions),
            _ => self.outline_known(|checker| match checker.type_or_value(argument) {
                Ok(qualified) => Some(Outline::Type(checker.program.types.canonical(qualified.ty))),
                Err(value) => checker.known_integer(value).map(Outline::Number),
            }),
        }
    }

    fn outline_value(&mut self, own: &[TemplateParameter], value: &ast::Expr) -> Outline {
        if let ast::ExprKind::Path(path) = &value.kind
            && let Some(place) = parameter_named(own, path)
        {
            return Outline::Parameter(place);
        }
        self.outline_known(|checker| {
            let value = checker.expr(value);
            checker.known_integer(value).map(Outline::Number)
        })
    }

    /// The template's parameters are not in scope here, so whatever names one is unknown.
    fn outline_known(&mut self, work: impl FnOnce(&mut Self) -> Option<Outline>) -> Outline {
        self.attempt(|checker| Ok(work(checker))).ok().flatten().unwrap_or(Outline::Unknown)
    }
}
