//! Constant buffers whose layout is spelled with `dx.Padding`, as clang has done since version 22.
//!
//! Padding becomes an array of bytes, which keeps every field number and byte offset. The struct of a handle is
//! wrapped in the `dx.Layout` that lists where its members are.

use rustc_hash::FxHashMap;

use crate::{TargetType, Type, TypeId, Types};

#[derive(Default)]
pub struct CBuffers {
    /// Whether the source relies on the fields of a plain struct for the offsets of members.
    has_members: Option<bool>,
    layouts: FxHashMap<TypeId, TypeId>,
}

impl CBuffers {
    /// The type that `target` is in LLVM 21's dialect.
    pub fn upgrade(&mut self, types: &mut Types, mut target: TargetType, source: &str) -> TypeId {
        match (&*target.name, &*target.types, &*target.ints) {
            ("dx.Padding", [], &[size]) => return types.array(TypeId::I8, size.into()),
            ("dx.CBuffer", &[contents], []) if types.as_struct(contents).is_some() && self.has_members(source) => {
                target.types = [*self.layouts.entry(contents).or_insert_with(|| layout_of(types, contents))].into();
            }
            _ => {}
        }
        types.intern(Type::Target(target))
    }

    /// LLVM 21 also allows a plain struct in a handle whose rows are loaded directly. That one stays as it is.
    fn has_members(&mut self, source: &str) -> bool {
        let signs = ["!hlsl.cbs", "\"dx.Padding\"", "@llvm.dx.resource.getbasepointer"];
        *self.has_members.get_or_insert_with(|| signs.iter().any(|sign| source.contains(sign)))
    }
}

fn layout_of(types: &mut Types, contents: TypeId) -> TypeId {
    let is_padding = |field| matches!(types[field], Type::Array { element: TypeId::I8, .. });
    let placed = types[contents].parts().zip(types.field_offsets(contents).iter().copied());
    let (members, offsets): (Vec<TypeId>, Vec<u64>) = placed.filter(|&(field, _)| !is_padding(field)).unzip();
    let ints = [types.alloc_size(contents)].into_iter().chain(offsets).map(|int| int.try_into().unwrap_or(u32::MAX));
    let ints = ints.collect();
    let wrapped = if types[contents].parts().any(is_padding) { types.literal_struct(&members, true) } else { contents };
    types.intern(Type::Target(TargetType { name: "dx.Layout".into(), types: [wrapped].into(), ints }))
}
