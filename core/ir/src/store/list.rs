//! Doubly linked lists whose nodes live in an arena.

use super::{Arena, Id};

#[derive(Clone, Copy)]
pub(crate) struct Links<I> {
    pub previous: Option<I>,
    pub next: Option<I>,
}

impl<I> Default for Links<I> {
    fn default() -> Self {
        Self { previous: None, next: None }
    }
}

pub(crate) trait Linked<I> {
    fn links(&self) -> &Links<I>;
    fn links_mut(&mut self) -> &mut Links<I>;
}

#[derive(Clone, Copy)]
pub(crate) struct List<I> {
    pub first: Option<I>,
    pub last: Option<I>,
}

impl<I> Default for List<I> {
    fn default() -> Self {
        Self { first: None, last: None }
    }
}

impl<I: Id> List<I> {
    /// Links `id` in front of `next`, or at the end.
    #[inline]
    pub fn insert<T: Linked<I>>(&mut self, nodes: &mut Arena<I, T>, id: I, next: Option<I>) {
        let previous = match next {
            Some(next) => nodes[next].links_mut().previous.replace(id),
            None => self.last.replace(id),
        };
        match previous {
            Some(previous) => nodes[previous].links_mut().next = Some(id),
            None => self.first = Some(id),
        }
        *nodes[id].links_mut() = Links { previous, next };
    }

    #[inline]
    pub fn remove<T: Linked<I>>(&mut self, nodes: &mut Arena<I, T>, id: I) {
        let Links { previous, next } = std::mem::take(nodes[id].links_mut());
        match previous {
            Some(previous) => nodes[previous].links_mut().next = next,
            None => self.first = next,
        }
        match next {
            Some(next) => nodes[next].links_mut().previous = previous,
            None => self.last = previous,
        }
    }

    pub fn iter<T: Linked<I>>(self, nodes: &Arena<I, T>) -> impl Iterator<Item = I> + Clone {
        std::iter::successors(self.first, |&id| nodes[id].links().next)
    }
}
