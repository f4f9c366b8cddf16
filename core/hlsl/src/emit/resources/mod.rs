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
pub use self::handles::texture_kind;
use super::Emitter;
use crate::layout::Packing;
use crate::tree::{BufferId, VariableId};
use crate::types::{ObjectKind, StructId};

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
    described: FxHashMap<(StructId, Packing), dixel_ir::MdId>,
}

impl Emitter<'_> {
    /// Checks and lays out every declaration, used or not.
    pub(super) fn declare_resources(&mut self) {
        self.check_registers();
        self.refuse_resources_in_buffer_arrays();
        self.lay_out_constant_buffers();
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    }

    /// A resource inside a `ConstantBuffer<T>` is bound on its own, which an array of such buffers cannot be.
    fn refuse_resources_in_buffer_arrays(&mut self) {
        for variable in self.program.variables.items() {
            let inner = self.types.innermost(variable.ty);
            if let Some(buffer) = self.types.as_object(inner).filter(|_| inner != variable.ty)
                && matches!(buffer.kind, ObjectKind::ConstantBuffer | ObjectKind::TextureBuffer)
                && self.contents(buffer.element).has_resource()
            {
                let message = format!("an array of {}s cannot hold resources", buffer.kind.name());
                self.at(variable.span, |this| this.error(message));
            }
        }
    }

    pub(super) fn finish_resources(&mut self) {
        self.order_implicit_bindings();
        self.describe_buffers();
    }
}
