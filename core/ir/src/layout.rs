//! Sizes, alignments and field offsets in bytes.

use crate::data_layout::{DataLayout, Layout};
use crate::{Type, TypeId, Types};

fn round_up(size: u64, alignment: u64) -> u64 {
    size.checked_next_multiple_of(alignment).unwrap_or(u64::MAX)
}

/// Sizes saturate instead of overflowing, and a type without a size takes 0 bytes.
impl Types {
    pub fn data_layout(&self) -> &DataLayout {
        &self.data_layout
    }

    pub fn set_data_layout(&mut self, layout: DataLayout) {
        self.data_layout = layout;
        for facts in self.facts.items_mut() {
            facts.layout.take();
        }
    }

    /// The distance between two elements in an array of this type.
    pub fn alloc_size(&self, ty: TypeId) -> u64 {
        round_up(self.store_size(ty), self.abi_align(ty))
    }

    /// The bytes that a store of this type writes.
    pub fn store_size(&self, ty: TypeId) -> u64 {
        self.bit_size(ty).div_ceil(8)
    }

    pub fn bit_size(&self, ty: TypeId) -> u64 {
        self.layout(ty).bits
    }

    pub fn abi_align(&self, ty: TypeId) -> u64 {
        self.layout(ty).abi
    }

    pub fn preferred_align(&self, ty: TypeId) -> u64 {
        self.layout(ty).preferred
    }

    /// Where each field of a struct starts; empty for other types.
    pub fn field_offsets(&self, ty: TypeId) -> &[u64] {
        &self.layout(ty).field_offsets
    }

    #[inline]
    fn layout(&self, ty: TypeId) -> &Layout {
        self.facts[ty].layout.get_or_init(|| self.compute_layout(ty))
    }

    fn compute_layout(&self, ty: TypeId) -> Layout {
        let rules = &self.data_layout;
        let aligned_as = |element| (self.abi_align(element), self.preferred_align(element));
        let (bits, (abi, preferred)) = match &self[ty] {
            Type::Int(bits) => (u64::from(*bits), rules.alignments('i', u64::from(*bits))),
            Type::Half | Type::BFloat => (16, rules.alignments('f', 16)),
            Type::Float => (32, rules.alignments('f', 32)),
            Type::Double => (64, rules.alignments('f', 64)),
            Type::Ptr(_) | Type::Target(_) => (rules.pointer_bits, rules.alignments('p', 0)),
            Type::Vector { element, len } => {
                let bits = self.bit_size(*element).saturating_mul(u64::from(*len));
                (bits, if rules.element_aligned_vectors { aligned_as(*element) } else { rules.alignments('v', bits) })
            }
            Type::Array { element, len } => {
                (self.alloc_size(*element).saturating_mul(*len).saturating_mul(8), aligned_as(*element))
            }
            Type::Struct(record) => return self.struct_layout(&record.fields, record.packed),
            Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Function(_) => (0, (1, 1)),
        };
        Layout { bits, abi, preferred, field_offsets: Box::default() }
    }

    fn struct_layout(&self, fields: &[TypeId], packed: bool) -> Layout {
        let (mut size, mut widest) = (0, 1);
        let mut place = |&field: &TypeId| {
            let alignment = if packed { 1 } else { self.abi_align(field) };
            let offset = round_up(size, alignment);
            size = offset.saturating_add(self.alloc_size(field));
            widest = widest.max(alignment);
            offset
        };
        let field_offsets = fields.iter().map(&mut place).collect();
        let (least_abi, least_preferred) = self.data_layout.alignments('a', 0);
        Layout {
            bits: round_up(size, widest).saturating_mul(8),
            abi: if packed { 1 } else { widest.max(least_abi) },
            preferred: widest.max(least_preferred),
            field_offsets,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn types(layout: &str) -> Types {
        let mut types = Types::default();
        types.set_data_layout(DataLayout::parse(layout).unwrap());
        types
    }

    #[test]
    fn a_three_vector_is_padded_unless_vectors_align_as_elements() {
        for (layout, stride) in [(DataLayout::DXIL, 16), ("e-ve-p:32:32", 12)] {
            let mut types = types(layout);
            let vector = types.vector(TypeId::FLOAT, 3);
            assert_eq!((types.store_size(vector), types.alloc_size(vector)), (12, stride));
        }
    }

    #[test]
    fn fields_are_aligned_unless_packed() {
        let mut types = types(DataLayout::DXIL);
        let fields = [TypeId::I8, TypeId::I1, TypeId::DOUBLE, TypeId::I16];
        let (padded, packed) = (types.literal_struct(&fields, false), types.literal_struct(&fields, true));
        assert_eq!((types.field_offsets(padded), types.alloc_size(padded)), (&[0, 4, 8, 16][..], 24));
        assert_eq!((types.field_offsets(packed), types.alloc_size(packed)), (&[0, 1, 5, 13][..], 15));
    }

    #[test]
    fn malformed_layouts_are_refused() {
        for text in ["i32", "i32:24", "p:0:8", "é", "i32:x"] {
            assert!(DataLayout::parse(text).is_err(), "{text}");
        }
    }
}
