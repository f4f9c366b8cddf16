//! Resources: their declarations and handles, and the places in them.

mod bindings;
mod constants;
mod handles;
mod offset;
mod raw;
mod reflection;
mod registers;
mod rows;
mod texels;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use self::bindings::Binding;
pub use self::bindings::Slot;
use self::constants::ConstantBuffer;
pub use self::handles::{class_of, texture_kind};
use super::Emitter;
use crate::tree::{BufferId, VariableId};
use crate::types::StructId;

#[derive(Default)]
pub struct Resources {
    /// `$Globals` has no id, and comes first.
    buffers: IndexMap<Option<BufferId>, ConstantBuffer, FxBuildHasher>,
    /// The buffer of each uniform that is in one, and its offset there.
    members: FxHashMap<VariableId, (Option<BufferId>, u64)>,
    /// Those that are used, in the order of their first uses.
    bindings: IndexMap<Slot, Binding, FxBuildHasher>,
    /// The types of structs in constant buffers.
    row_types: FxHashMap<StructId, dixel_ir::TypeId>,
    /// The same, as the contents of a whole buffer.
    buffer_types: FxHashMap<StructId, dixel_ir::TypeId>,
    described: FxHashMap<StructId, dixel_ir::MdId>,
}

impl Emitter<'_> {
    /// Checks and lays out every declaration, used or not.
    pub(super) fn declare_resources(&mut self) {
        self.check_registers();
        self.lay_out_constant_buffers();
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    }

    pub(super) fn finish_resources(&mut self) {
        self.order_implicit_bindings();
        self.describe_constant_buffers();
    }
}
