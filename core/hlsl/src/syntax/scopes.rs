//! What the parser must know of names: which are types, and which take template arguments.

use dixel_ir::{Arena, define_id};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::names::Name;

define_id!(ScopeId);

/// How many bases and used namespaces a lookup in one scope follows. Past that, the name reads as unknown.
const REACH: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Meaning {
    Value,
    /// A function template, or a variable template.
    ValueTemplate,
    /// With the scope of its members, where that is known.
    Type(Option<ScopeId>),
    TypeTemplate(Option<ScopeId>),
    Namespace(ScopeId),
}

impl Meaning {
    pub fn is_type(self) -> bool {
        matches!(self, Self::Type(_) | Self::TypeTemplate(_))
    }

    pub fn is_template(self) -> bool {
        matches!(self, Self::ValueTemplate | Self::TypeTemplate(_))
    }

    pub fn members(self) -> Option<ScopeId> {
        match self {
            Self::Type(scope) | Self::TypeTemplate(scope) => scope,
            Self::Namespace(scope) => Some(scope),
            Self::Value | Self::ValueTemplate => None,
        }
    }
}

#[derive(Default)]
struct Scope {
    names: FxHashMap<Name, Meaning>,
    parent: Option<ScopeId>,
    /// Bases, specializations and used namespaces.
    borrowed: Vec<ScopeId>,
    /// It holds a template's parameters, and the template's own name goes around it.
    is_template_head: bool,
}

pub struct Scopes {
    scopes: Arena<ScopeId, Scope>,
    pub root: ScopeId,
    pub current: ScopeId,
}

impl Scopes {
    pub fn new() -> Self {
        let mut scopes = Arena::default();
        let root = scopes.push(Scope::default());
        Self { scopes, root, current: root }
    }

    /// A scope inside the current one.
    pub fn add(&mut self) -> ScopeId {
        self.scopes.push(Scope { parent: Some(self.current), ..Scope::default() })
    }

    pub fn add_template_head(&mut self) -> ScopeId {
        self.scopes.push(Scope { parent: Some(self.current), is_template_head: true, ..Scope::default() })
    }

    pub fn in_template_head(&self) -> bool {
        self.scopes[self.current].is_template_head
    }

    /// Makes the names of `other` visible in `scope`.
    pub fn borrow(&mut self, scope: ScopeId, other: ScopeId) {
        let borrowed = &mut self.scopes[scope].borrowed;
        if borrowed.len() < REACH && !borrowed.contains(&other) {
            borrowed.push(other);
        }
    }

    /// The current scope and those around it.
    pub fn chain(&self, innermost: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(innermost), |&scope| self.scopes[scope].parent)
    }

    /// Where a declaration's name goes.
    fn declaring(&self) -> ScopeId {
        self.chain(self.current).find(|&scope| !self.scopes[scope].is_template_head).unwrap_or(self.root)
    }

    pub fn declared(&self, name: Name) -> Option<Meaning> {
        self.scopes[self.declaring()].names.get(&name).copied()
    }

    pub fn declare(&mut self, name: Name, meaning: Meaning) {
        // A plain overload does not hide the templates of its name.
        if (self.declared(name), meaning) != (Some(Meaning::ValueTemplate), Meaning::Value) {
            let scope = self.declaring();
            self.scopes[scope].names.insert(name, meaning);
        }
    }

    pub fn declare_template_parameter(&mut self, name: Name, meaning: Meaning) {
        self.scopes[self.current].names.insert(name, meaning);
    }

    pub fn find_in(&self, scope: ScopeId, name: Name) -> Option<Meaning> {
        let mut reached: IndexSet<ScopeId, FxBuildHasher> = IndexSet::default();
        let (mut scope, mut links) = (&self.scopes[scope], REACH);
        for next in 0.. {
            if let Some(&meaning) = scope.names.get(&name) {
                return Some(meaning);
            }
            let followed = &scope.borrowed[..scope.borrowed.len().min(links)];
            links -= followed.len();
            reached.extend(followed);
            scope = &self.scopes[*reached.get_index(next)?];
        }
        None
    }

    /// Before `::`, only namespaces and types count.
    pub fn find(&self, name: Name, is_qualifier: bool) -> Option<Meaning> {
        let mut found = self.chain(self.current).filter_map(|scope| self.find_in(scope, name));
        found.find(|&meaning| !is_qualifier || meaning != Meaning::Value)
    }
}
