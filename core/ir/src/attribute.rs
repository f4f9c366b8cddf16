//! Attributes of functions, calls, results and parameters, interned as sets and lists.

use std::ops::Index;

use crate::store::{Interner, define_id};
use crate::{AttrKind, TypeId};

define_id!(AttrSetId);
define_id!(AttrListId);

impl AttrSetId {
    pub const EMPTY: Self = Self::at(0);
}

impl AttrListId {
    pub const EMPTY: Self = Self::at(0);
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Attribute {
    /// `nounwind`
    Flag(AttrKind),
    /// `align 4`, `dereferenceable(16)`
    Int(AttrKind, u64),
    /// `byval(%T)`
    Type(AttrKind, TypeId),
    /// `memory(argmem: read)`, `range(i32 0, 4)`: what stands in the parentheses, as LLVM prints it.
    Text(AttrKind, Box<str>),
    /// `"key"="value"`; the value may be empty.
    String(Box<str>, Box<str>),
}

impl Attribute {
    /// `None` for a string attribute.
    pub fn kind(&self) -> Option<AttrKind> {
        match self {
            Self::Flag(kind) | Self::Int(kind, _) | Self::Type(kind, _) | Self::Text(kind, _) => Some(*kind),
            Self::String(..) => None,
        }
    }

    fn sort_key(&self) -> (bool, Option<AttrKind>, &str) {
        match self {
            Self::String(key, _) => (true, None, key),
            _ => (false, self.kind(), ""),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct AttrList {
    pub function: AttrSetId,
    pub result: AttrSetId,
    pub params: Vec<AttrSetId>,
}

impl AttrList {
    pub const EMPTY: Self = Self { function: AttrSetId::EMPTY, result: AttrSetId::EMPTY, params: Vec::new() };

    pub fn param(&self, index: usize) -> AttrSetId {
        self.params.get(index).copied().unwrap_or(AttrSetId::EMPTY)
    }
}

#[derive(Clone)]
pub struct Attributes {
    sets: Interner<AttrSetId, Box<[Attribute]>>,
    lists: Interner<AttrListId, AttrList>,
    /// Where the text first spelled each attribute that is a key and a value.
    pub(crate) spans: rustc_hash::FxHashMap<Attribute, crate::Span>,
}

impl Default for Attributes {
    fn default() -> Self {
        let mut attributes = Self { sets: Interner::default(), lists: Interner::default(), spans: Default::default() };
        attributes.set(Vec::new());
        attributes.list(AttrList::EMPTY);
        attributes
    }
}

impl Index<AttrSetId> for Attributes {
    type Output = [Attribute];

    fn index(&self, id: AttrSetId) -> &[Attribute] {
        &self.sets[id]
    }
}

impl Index<AttrListId> for Attributes {
    type Output = AttrList;

    fn index(&self, id: AttrListId) -> &AttrList {
        &self.lists[id]
    }
}

impl Attributes {
    /// Interns a set, in printing order. Of two attributes of one kind or key, the later stays.
    pub fn set(&mut self, mut attributes: Vec<Attribute>) -> AttrSetId {
        attributes.reverse();
        attributes.sort_by(|a, b| a.sort_key().cmp(&b.sort_key()));
        attributes.dedup_by(|a, b| a.sort_key() == b.sort_key());
        self.sets.intern(attributes.into())
    }

    pub fn list(&mut self, mut list: AttrList) -> AttrListId {
        while list.params.last() == Some(&AttrSetId::EMPTY) {
            list.params.pop();
        }
        self.lists.intern(list)
    }

    /// A list with function attributes only.
    pub fn function_list(&mut self, attributes: Vec<Attribute>) -> AttrListId {
        let function = self.set(attributes);
        self.list(AttrList { function, ..AttrList::EMPTY })
    }

    /// `list` without the attributes that `keep` refuses, wherever they stand.
    pub fn retain(&mut self, list: AttrListId, keep: &dyn Fn(&Attribute) -> bool) -> AttrListId {
        let mut list = self[list].clone();
        for set in [&mut list.function, &mut list.result].into_iter().chain(&mut list.params) {
            *set = self.set(self[*set].iter().filter(|attribute| keep(attribute)).cloned().collect());
        }
        self.list(list)
    }

    pub fn find(&self, set: AttrSetId, kind: AttrKind) -> Option<&Attribute> {
        self[set].iter().find(|attribute| attribute.kind() == Some(kind))
    }

    /// Whether the list has this function attribute.
    pub fn has(&self, list: AttrListId, kind: AttrKind) -> bool {
        self.find(self[list].function, kind).is_some()
    }

    /// The value of the function attribute `"key"="value"`.
    pub fn string(&self, list: AttrListId, key: &str) -> Option<&str> {
        self[self[list].function].iter().find_map(|attribute| match attribute {
            Attribute::String(name, value) if **name == *key => Some(&**value),
            _ => None,
        })
    }

    /// Where a function's attribute of this key was written, if it was parsed.
    pub fn span_of_string(&self, list: AttrListId, key: &str) -> crate::Span {
        let written = self.string(list, key).map(|value| Attribute::String(key.into(), value.into()));
        written.and_then(|attribute| self.spans.get(&attribute).copied()).unwrap_or_default()
    }

    /// What stands in the function attribute `memory(...)`.
    pub fn memory(&self, list: AttrListId) -> Option<&str> {
        match self.find(self[list].function, AttrKind::Memory)? {
            Attribute::Text(_, effects) => Some(effects),
            _ => None,
        }
    }
}
