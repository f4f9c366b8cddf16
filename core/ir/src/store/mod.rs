//! Containers that the IR is made of: arenas with typed ids, interners and index-linked lists.

mod arena;
mod interner;
mod list;

pub(crate) use crate::define_id;
pub use arena::{Arena, Id, SideTable};
pub(crate) use interner::Interner;
pub(crate) use list::{Linked, Links, List};
