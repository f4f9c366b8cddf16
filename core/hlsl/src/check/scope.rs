//! Scopes, what names stand for in them, and looking names up.

use dixel_ir::{Diagnostic, Span, define_id};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::qualified::Qualified;
use super::{Checker, Frame};
use crate::builtins;
use crate::names::{Name, nearest};
use crate::syntax::ast::{Ident, Path, Segment};
use crate::tree::{ExprId, FunctionId, VariableId};
use crate::type_names::{BuiltinType, builtin_type};
use crate::types::{ObjectKind, Scalar, Type, TypeId};

define_id!(ScopeId);
define_id!(TemplateId);

/// How many of each had been declared at some place. A template is checked later, but means what it saw there.
#[derive(Clone, Copy)]
pub struct Horizon {
    pub variables: usize,
    pub functions: usize,
    /// With the template that is being declared.
    pub templates: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Overload {
    Function(FunctionId),
    Template(TemplateId),
}

#[derive(Clone, Debug)]
pub enum Entity {
    Variable(VariableId),
    /// A struct, and the number of its field.
    Field(TypeId, u32),
    Functions(SmallVec<[Overload; 2]>),
    /// An enumerator, a template's value or a string.
    Constant(ExprId),
    Type(Qualified),
    Builtin(BuiltinType),
    /// A struct or alias template. Inside an instance, its name alone means that instance.
    Template(TemplateId, Option<TypeId>),
    Namespace(ScopeId),
    /// An object of the effects framework, whose declaration was ignored.
    Effect,
    /// Its declaration was wrong.
    Error,
}

impl Entity {
    fn is_value(&self) -> bool {
        !matches!(self, Self::Type(_) | Self::Builtin(_) | Self::Template(..) | Self::Namespace(_))
    }
}

/// A variable may have the name of a type, so the two are kept apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Anything,
    Type,
}

#[derive(Default)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    /// Of a namespace or a struct.
    pub name: Option<String>,
    /// The struct whose members these are.
    pub owner: Option<TypeId>,
    /// If it holds a template's arguments: what had been declared where the template stands.
    pub horizon: Option<Horizon>,
    /// Bases, and namespaces that are used.
    pub inherited: Vec<ScopeId>,
    /// The key tells whether it is a value.
    entities: FxHashMap<(Name, bool), (Entity, Span)>,
}

impl Scope {
    pub fn for_template_arguments(parent: ScopeId, horizon: Horizon) -> Self {
        Self { parent: Some(parent), horizon: Some(horizon), ..Self::default() }
    }

    pub fn get(&self, name: Name, wanted: Wanted) -> Option<&(Entity, Span)> {
        let value = (wanted == Wanted::Anything).then(|| self.entities.get(&(name, true))).flatten();
        value.or_else(|| self.entities.get(&(name, false)))
    }

    pub fn value(&self, name: Name) -> Option<&(Entity, Span)> {
        self.entities.get(&(name, true))
    }

    pub fn set(&mut self, ident: Ident, entity: Entity) {
        self.entities.insert((ident.name, entity.is_value()), (entity, ident.span));
    }
}

impl Checker<'_> {
    pub(super) fn new_scope(&mut self, parent: ScopeId) -> ScopeId {
        self.scopes.push(Scope { parent: Some(parent), ..Scope::default() })
    }

    pub(super) fn in_new_scope<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.new_scope(self.frame.scope);
        self.within(Frame { scope, ..self.frame }, work)
    }

    pub(super) fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
    }

    /// The names of the namespaces and structs around the current place, outermost first.
    pub(super) fn scope_names(&self) -> Vec<String> {
        let mut names: Vec<_> =
            self.outwards(self.frame.scope).filter_map(|scope| self.scopes[scope].name.clone()).collect();
        names.reverse();
        names
    }

    pub(super) fn declare(&mut self, ident: Ident, entity: Entity) {
        match self.scopes[self.frame.scope].entities.get(&(ident.name, entity.is_value())) {
            Some((Entity::Error, _)) | None => self.scopes[self.frame.scope].set(ident, entity),
            Some(&(_, earlier)) => self.redefinition(ident, earlier),
        }
    }

    pub(super) fn redefinition(&mut self, ident: Ident, earlier: Span) {
        let error = Diagnostic::error(format!("redefinition of '{}'", self.text(ident)));
        self.report(error.at(ident.span).with_label(earlier, "first defined here"));
    }

    /// The scope that all but a path's last segment name. The outer `None` has been reported.
    pub(super) fn qualifier(&mut self, path: &Path) -> Option<Option<ScopeId>> {
        let mut scope = path.from_root.then_some(self.root);
        for segment in &path.segments[..path.segments.len() - 1] {
            let inner = match self.find_segment(scope, segment, Wanted::Type) {
                Some(Entity::Namespace(inner)) => Some(inner),
                Some(entity) => {
                    let ty = self.type_of_entity(entity, segment).ty;
                    if ty == TypeId::ERROR {
                        return None;
                    }
                    self.scope_of(ty)
                }
                None => {
                    self.report_unknown(scope, segment.ident, Wanted::Anything);
                    return None;
                }
            };
            if inner.is_none() {
                let name = self.text(segment.ident);
                self.error(segment.ident.span, format!("'{name}' is not a struct, namespace or enumeration"));
            }
            scope = Some(inner?);
        }
        Some(scope)
    }

    pub(super) fn scope_of(&self, ty: TypeId) -> Option<ScopeId> {
        match self.program.types[ty] {
            Type::Struct(id) => self.records.get(&id).map(|record| record.scope),
            Type::Enum(id) => self.enum_scopes.get(&id).copied(),
            _ => None,
        }
    }

    pub(super) fn find_segment(&self, scope: Option<ScopeId>, segment: &Segment, wanted: Wanted) -> Option<Entity> {
        let name = segment.ident.name;
        match scope {
            None => self.find_name(name, wanted),
            Some(scope) => self
                .find_member(scope, name, wanted)
                .or_else(|| builtin_type(&self.names[name]).filter(|_| scope == self.root).map(Entity::Builtin)),
        }
    }

    /// What a path stands for. If that is nothing, it is reported and gives [`Entity::Error`].
    pub(super) fn resolve(&mut self, path: &Path, wanted: Wanted) -> Entity {
        let Some(scope) = self.qualifier(path) else { return Entity::Error };
        let last = last_segment(path);
        let found = self.find_segment(scope, last, wanted);
        let is_global = scope.is_none_or(|scope| scope == self.root) && wanted == Wanted::Anything;
        found.or_else(|| is_global.then(|| self.predeclared(last.ident)).flatten()).unwrap_or_else(|| {
            self.report_unknown(scope, last.ident, wanted);
            Entity::Error
        })
    }

    pub(super) fn report_unknown(&mut self, scope: Option<ScopeId>, ident: Ident, wanted: Wanted) {
        let name = self.text(ident);
        let owner = scope.and_then(|scope| self.scopes[scope].name.as_deref());
        let message = match (owner, wanted) {
            (Some(owner), Wanted::Type) => format!("no type named '{name}' in '{owner}'"),
            (Some(owner), Wanted::Anything) => format!("no member named '{name}' in '{owner}'"),
            (None, Wanted::Type) => format!("unknown type name '{name}'"),
            (None, Wanted::Anything) => format!("use of undeclared identifier '{name}'"),
        };
        let mut candidates = Vec::new();
        // A suggestion reads every name, so a file of nothing but mistakes gets none.
        if self.diagnostics.len() < 100 {
            let around = self.outwards(scope.unwrap_or(self.frame.scope)).take(if scope.is_some() { 1 } else { !0 });
            let keys =
                around.flat_map(|each| self.with_inherited(each)).flat_map(|each| self.scopes[each].entities.keys());
            let fitting = keys.filter(|(_, is_value)| !is_value || wanted == Wanted::Anything);
            candidates.extend(fitting.map(|&(name, _)| self.names[name].to_owned()));
            if scope.is_none() {
                candidates.extend(builtin_names(wanted));
            }
        }
        self.report(with_suggestion(message, name, candidates.iter().map(String::as_str)).at(ident.span));
        // Its other uses in this scope are the same mistake.
        if scope.is_none() && self.frame.function.is_some() && wanted == Wanted::Anything {
            self.scopes[self.frame.scope].set(ident, Entity::Error);
        }
    }
}

pub fn last_segment(path: &Path) -> &Segment {
    &path.segments[path.segments.len() - 1]
}

/// The name of a path that is one word.
pub fn lone_ident(path: &Path) -> Option<Ident> {
    match &path.segments[..] {
        [Segment { ident, arguments: None }] if !path.from_root => Some(*ident),
        _ => None,
    }
}

pub fn add_overloads(overloads: &mut SmallVec<[Overload; 2]>, more: &[Overload]) {
    if overloads[..] != *more {
        let known: FxHashSet<Overload> = overloads.iter().copied().collect();
        overloads.extend(more.iter().copied().filter(|overload| !known.contains(overload)));
    }
}

fn builtin_names(wanted: Wanted) -> Vec<String> {
    let scalars = [Scalar::Bool, Scalar::Int, Scalar::Uint, Scalar::Half, Scalar::Float, Scalar::Double];
    let shapes = ["", "2", "3", "4", "2x2", "3x3", "3x4", "4x3", "4x4"];
    let numerics = scalars.iter().flat_map(|scalar| shapes.map(|shape| format!("{}{shape}", scalar.name())));
    let intrinsics = if wanted == Wanted::Anything { builtins::names(None) } else { Vec::new() };
    numerics.chain(ObjectKind::ALL.iter().map(|kind| kind.name()).chain(intrinsics).map(String::from)).collect()
}

/// An error that names the nearest of the candidates, if one is near enough to be what was meant.
pub fn with_suggestion<'n>(message: String, name: &str, candidates: impl Iterator<Item = &'n str>) -> Diagnostic {
    match nearest(name, name.len() / 3, candidates) {
        Some(meant) => Diagnostic::error(format!("{message}; did you mean '{meant}'?")),
        None => Diagnostic::error(message),
    }
}
