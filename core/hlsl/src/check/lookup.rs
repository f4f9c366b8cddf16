//! Which declarations a name reaches: through scopes, bases, used namespaces and the types of a call's arguments.

use dixel_ir::Id;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::Checker;
use super::scope::{Entity, Horizon, Overload, ScopeId, Wanted, add_overloads};
use crate::names::Name;
use crate::tree::ExprId;
use crate::type_names::builtin_type;
use crate::types::{Shape, TemplateValue, Type, TypeId};

type ScopeSet = IndexSet<ScopeId, FxBuildHasher>;

impl Horizon {
    fn visible_part(self, entity: Entity) -> Option<Entity> {
        match entity {
            Entity::Variable(id) if id.index() >= self.variables => None,
            Entity::Functions(mut overloads) => {
                overloads.retain(|overload| match *overload {
                    Overload::Function(id) => id.index() < self.functions,
                    Overload::Template(id) => id.index() < self.templates,
                });
                (!overloads.is_empty()).then_some(Entity::Functions(overloads))
            }
            other => Some(other),
        }
    }
}

impl Checker<'_> {
    pub(super) fn horizon(&self) -> Horizon {
        let (variables, functions) = (self.program.variables.len(), self.program.functions.len());
        Horizon { variables, functions, templates: self.templates.len() + 1 }
    }

    /// A scope, then all that it inherits from. Namespaces may use one another in a circle.
    pub(super) fn with_inherited(&self, scope: ScopeId) -> ScopeSet {
        let mut found: ScopeSet = [scope].into_iter().collect();
        let mut next = 0;
        while let Some(&current) = found.get_index(next) {
            found.extend(&self.scopes[current].inherited);
            next += 1;
        }
        found
    }

    /// What the first of the scopes has of a name. The functions of all of them overload one another.
    fn find_among(&self, scopes: impl IntoIterator<Item = ScopeId>, name: Name, wanted: Wanted) -> Option<Entity> {
        let mut found = scopes.into_iter().filter_map(|each| self.scopes[each].get(name, wanted));
        let mut entity = found.next()?.0.clone();
        for (other, _) in found {
            if let (Entity::Functions(overloads), Entity::Functions(more)) = (&mut entity, other) {
                add_overloads(overloads, more);
            }
        }
        Some(entity)
    }

    pub(super) fn find_member(&self, scope: ScopeId, name: Name, wanted: Wanted) -> Option<Entity> {
        let own = |scope: ScopeId| self.find_among([scope], name, wanted);
        if self.scopes[scope].inherited.is_empty() {
            own(scope)
        } else if self.scopes[scope].owner.is_some() {
            // A member hides its base's.
            self.with_inherited(scope).into_iter().find_map(own)
        } else {
            self.find_among(self.with_inherited(scope), name, wanted)
        }
    }

    pub(super) fn find_name(&self, name: Name, wanted: Wanted) -> Option<Entity> {
        let (mut horizon, mut too_late) = (None::<Horizon>, None);
        // The names of a used namespace appear in the nearest scope around both it and the directive.
        let mut used: Vec<ScopeId> = Vec::new();
        for scope in self.outwards(self.frame.scope) {
            if self.scopes[scope].owner.is_some() {
                match self.find_member(scope, name, wanted) {
                    None => continue,
                    member => return member,
                }
            }
            if !self.scopes[scope].inherited.is_empty() {
                used.extend(self.with_inherited(scope).into_iter().skip(1));
            }
            let inside = used.iter().copied().filter(|&it| self.outwards(it).any(|outer| outer == scope));
            match (self.find_among([scope].into_iter().chain(inside), name, wanted), horizon) {
                (None, _) => horizon = horizon.or(self.scopes[scope].horizon),
                (found, None) => return found,
                (Some(found), Some(horizon)) => match horizon.visible_part(found.clone()) {
                    None => too_late = too_late.or(Some(found)),
                    visible => return visible,
                },
            }
        }
        too_late.or_else(|| builtin_type(&self.names[name]).map(Entity::Builtin))
    }

    /// Adds the functions of the namespaces that the arguments' types belong to, unless the name means a method.
    pub(super) fn add_associated(&self, overloads: &mut SmallVec<[Overload; 2]>, name: Name, arguments: &[ExprId]) {
        let is_method = |overload: &Overload| match *overload {
            Overload::Function(id) => self.signatures[id].owner.is_some(),
            Overload::Template(id) => self.scopes[self.templates[id].first.scope].owner.is_some(),
        };
        if overloads.first().is_some_and(is_method) {
            return;
        }
        let mut types: IndexSet<TypeId, FxBuildHasher> = arguments.iter().map(|&it| self.type_of(it)).collect();
        let (mut homes, mut next) = (ScopeSet::default(), 0);
        while let Some(&ty) = types.get_index(next) {
            next += 1;
            match self.program.types[ty] {
                Type::Array(element, _) => types.extend([element]),
                // Vectors, matrices and objects are classes of the global namespace.
                Type::Numeric(_, Shape::Vector(_) | Shape::Matrix(..)) => homes.extend([self.root]),
                Type::Object(object) => {
                    homes.insert(self.root);
                    types.insert(object.element);
                }
                Type::Struct(id) => {
                    types.extend(self.bases(ty).next());
                    for argument in &self.program.types.structs[id].arguments {
                        if let TemplateValue::Type(given) = *argument {
                            types.insert(given);
                        }
                    }
                }
                _ => {}
            }
            homes.extend(self.scope_of(ty).map(|scope| self.namespace_around(scope)));
        }
        for home in homes {
            if let Some((Entity::Functions(more), _)) = self.scopes[home].value(name) {
                add_overloads(overloads, more);
            }
        }
    }

    fn namespace_around(&self, scope: ScopeId) -> ScopeId {
        let is_namespace = |&it: &ScopeId| self.scopes[it].name.is_some() && self.scopes[it].owner.is_none();
        self.outwards(scope).skip(1).find(is_namespace).unwrap_or(self.root)
    }
}
