//! An arena in which equal items share an id.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::ops::{Deref, DerefMut};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Arena, Id};

/// Items pushed or changed through the underlying arena are not found by `intern`.
#[derive(Clone)]
pub(crate) struct Interner<I, T> {
    items: Arena<I, T>,
    table: HashTable<I>,
}

impl<I, T> Default for Interner<I, T> {
    fn default() -> Self {
        Self { items: Arena::default(), table: HashTable::new() }
    }
}

impl<I: Id, T: Hash + Eq> Interner<I, T> {
    pub fn find<Q: Hash + Eq + ?Sized>(&self, item: &Q) -> Option<I>
    where
        T: Borrow<Q>,
    {
        self.table.find(FxBuildHasher.hash_one(item), |&id| self.items[id].borrow() == item).copied()
    }

    pub fn intern(&mut self, item: T) -> I {
        self.find(&item).unwrap_or_else(|| {
            let id = self.items.push(item);
            self.publish(id);
            id
        })
    }

    /// Lets `intern` find an item that was pushed or changed directly.
    pub fn publish(&mut self, id: I) {
        let hash = |id: &I| FxBuildHasher.hash_one(&self.items[*id]);
        self.table.insert_unique(hash(&id), id, hash);
    }

    /// Hides an item from `intern`. Call it before changing the item.
    pub fn withdraw(&mut self, id: I) {
        if let Ok(entry) = self.table.find_entry(FxBuildHasher.hash_one(&self.items[id]), |&other| other == id) {
            entry.remove();
        }
    }
}

impl<I, T> Deref for Interner<I, T> {
    type Target = Arena<I, T>;

    fn deref(&self) -> &Arena<I, T> {
        &self.items
    }
}

impl<I, T> DerefMut for Interner<I, T> {
    fn deref_mut(&mut self) -> &mut Arena<I, T> {
        &mut self.items
    }
}
