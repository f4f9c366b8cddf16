//! Accesses through pointers into resources and constant buffers.

pub(crate) mod medium;
pub(crate) mod members;
mod offset;
pub(crate) mod rows;
pub(crate) mod transfers;
pub(crate) mod walk;

use dixel_dxil::Target;
use dixel_dxil::flags::has_native_16_bit_types;
use dixel_ir::analysis::address::Address;
use dixel_ir::{Align, Builder, Diagnostic, InstId, Intrinsic, Module, TypeId};
use rustc_hash::FxHashMap;

pub(crate) use self::offset::Offset;

pub(crate) fn gives_pointer(intrinsic: Intrinsic) -> bool {
    matches!(intrinsic, Intrinsic::DxResourceGetpointer | Intrinsic::DxResourceGetbasepointer)
}

/// Knows which resources may be accessed two bytes at a time.
///
/// Without native 16-bit types such an access moves four bytes, which is right only for a declared `min16` field.
pub(crate) struct Widths {
    is_native: bool,
    holds_16_bits: FxHashMap<TypeId, bool>,
}

impl Widths {
    pub fn new(module: &Module) -> Self {
        let shader_model = Target::parse(&module.triple).unwrap_or_default().shader_model;
        Self { is_native: has_native_16_bit_types(module, shader_model), holds_16_bits: FxHashMap::default() }
    }

    pub fn allows_16_bits(&mut self, module: &Module, ty: TypeId) -> bool {
        if self.is_native || matches!(ty, TypeId::HALF | TypeId::I16) {
            return true;
        }
        let known = self.holds_16_bits.get(&ty).copied();
        known.unwrap_or_else(|| {
            let holds = module.types[ty].parts().any(|part| self.allows_16_bits(module, part));
            self.holds_16_bits.insert(ty, holds);
            holds
        })
    }
}

/// The offset that an access makes. No resource is laid out more strictly than in words, whatever `align` says.
pub(crate) fn aligned_offset(builder: &mut Builder, address: &Address, align: Align) -> Offset {
    Offset::of(address).assume_aligned(builder, align.bytes().min(4))
}

pub(crate) fn unsupported_use(module: &Module, user: InstId, memory: &str) -> Diagnostic {
    let message = format!("a pointer into {memory} cannot be used by this '{}'", module[user].op.name());
    module.error_at(user, message).with_help("DXIL has no pointers into resources, so it must be accessed directly")
}
