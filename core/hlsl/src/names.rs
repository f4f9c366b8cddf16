//! Identifiers, interned so that tokens are small and compare quickly.

use std::ops::Index;

use dixel_ir::{Id, define_id};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

define_id!(Name);

#[derive(Clone, Default)]
pub struct Names(IndexSet<Box<str>, FxBuildHasher>);

impl Names {
    pub fn intern(&mut self, text: &str) -> Name {
        self.find(text).unwrap_or_else(|| Name::from_index(self.0.insert_full(text.into()).0))
    }

    pub fn find(&self, text: &str) -> Option<Name> {
        self.0.get_index_of(text).map(Name::from_index)
    }
}

impl Index<Name> for Names {
    type Output = str;

    fn index(&self, name: Name) -> &str {
        &self.0[name.index()]
    }
}

/// `outer::inner::name`
pub(crate) fn qualified(scopes: &[String], name: &str) -> String {
    scopes.iter().flat_map(|scope| [scope, "::"]).chain([name]).collect()
}

/// The candidate that a misspelt `name` is nearest to, if at most `most` edits apart. Letter case does not count.
pub(crate) fn nearest<'n>(name: &str, most: usize, candidates: impl Iterator<Item = &'n str>) -> Option<&'n str> {
    let lower = name.to_ascii_lowercase();
    let near =
        candidates.filter(|&other| other != name && other.len().abs_diff(name.len()) <= most && other.len() < 100);
    let ranked = near.map(|other| (strsim::osa_distance(&lower, &other.to_ascii_lowercase()), other));
    ranked.min().filter(|&(distance, _)| distance <= most).map(|(_, meant)| meant)
}
