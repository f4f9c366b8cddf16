//! `!hlsl.buffers`: the names, types and offsets of what buffers hold. `docs/hlsl-ir.md` has the format.

use dixel_ir::{MdId, Value};

use super::Slot;
use crate::emit::{Emitter, qualified};
use crate::layout::{Bits, Packing};
use crate::tree::VariableId;
use crate::types::{MatrixOrder, ObjectKind, Shape, Type, TypeId};

struct Member<'a> {
    name: &'a str,
    ty: TypeId,
    offset: u64,
    bits: Option<Bits>,
    default: Option<Value>,
}

impl Emitter<'_> {
    pub(super) fn describe_buffers(&mut self) {
        let bindings = self.resources.bindings.iter();
        let used: Vec<_> =
            bindings.map(|(&slot, each)| (slot, each.name.clone(), each.object, each.space, each.register)).collect();
        for (slot, name, object, space, register) in used {
            let (size, members) = match (slot, object.kind) {
                (Slot::Buffer(id), _) => {
                    let buffer = &self.resources.buffers[&id];
                    let (size, members) = (buffer.size, buffer.members.clone());
                    (size, members.into_iter().filter_map(|id| self.describe_variable(id)).collect())
                }
                (_, ObjectKind::ConstantBuffer | ObjectKind::TextureBuffer) => {
                    self.describe_element(&name, object.element, Packing::Rows)
                }
                (_, kind) if kind.is_structured() => self.describe_element("value", object.element, Packing::Tight),
                _ => continue,
            };
            let [space, register, size] =
                [space, register.unwrap_or(u32::MAX), size as u32].map(|it| self.ir.md_i32(it));
            let operands = [self.ir.metadata.string(&name), space, register, size, self.ir.metadata.tuple(&members)];
            let node = self.ir.metadata.tuple(&operands);
            self.ir.named_metadata_mut("hlsl.buffers").push(node);
        }
    }

    /// The size of a buffer's `T`, and `T` as its only member.
    fn describe_element(&mut self, name: &str, ty: TypeId, packing: Packing) -> (u64, Vec<MdId>) {
        let member = self.describe_member(Member { name, ty, offset: 0, bits: None, default: None }, packing);
        (self.layouts.size(&self.types, ty, packing), member.into_iter().collect())
    }

    fn describe_variable(&mut self, id: VariableId) -> Option<MdId> {
        let (variable, offset) = (&self.program.variables[id], self.resources.members[&id].1);
        let (name, default) = (&qualified(&variable.scopes, &variable.name), self.statics.defaults.get(&id).copied());
        self.describe_member(Member { name, ty: variable.ty, offset, bits: None, default }, Packing::Rows)
    }

    /// `null` unless the type is a struct.
    fn describe_fields(&mut self, ty: TypeId, packing: Packing) -> MdId {
        let Type::Struct(id) = self.types[ty] else { return MdId::NULL };
        self.resources.described.get(&(id, packing)).copied().unwrap_or_else(|| {
            let layout = self.layouts.of_struct(&self.types, id, packing);
            let fields = self.program.types.structs[id].fields.iter().zip(&layout.fields);
            let named = fields.filter(|(field, _)| field.bit_width.is_none() || !field.name.is_empty());
            let members = named.filter_map(|(field, &(unit, bits))| {
                let offset = layout.units[unit as usize].offset;
                self.describe_member(Member { name: &field.name, ty: field.ty, offset, bits, default: None }, packing)
            });
            let members: Vec<MdId> = members.collect();
            let node = self.ir.metadata.tuple(&members);
            self.resources.described.insert((id, packing), node);
            node
        })
    }

    /// `None` for what takes no room.
    fn describe_member(&mut self, member: Member, packing: Packing) -> Option<MdId> {
        let (mut inner, mut dimensions) = (member.ty, Vec::new());
        while let Some((element, length)) = self.element_of(inner) {
            dimensions.push(length);
            inner = element;
        }
        let size = Some(self.layouts.size(&self.types, inner, packing)).filter(|&size| size > 0)?;
        let type_name = match self.types[inner] {
            Type::Enum(id) => self.types.enums[id].underlying.name().to_owned(),
            // DXC's name for it.
            Type::Struct(id) if self.types.structs[id].name.is_empty() => "anon".to_owned(),
            Type::Struct(id) => qualified(&self.types.structs[id].scopes, &self.types.structs[id].name),
            _ => self.types.name(inner),
        };
        let by_rows = matches!(self.types[inner], Type::Numeric(_, Shape::Matrix(_, _, MatrixOrder::RowMajor)));
        let operands = [
            self.ir.metadata.string(member.name),
            self.ir.metadata.string(&type_name),
            self.ir.md_i32(member.offset as u32),
            self.ir.md_i32(size as u32),
            self.number_list(&dimensions),
            self.ir.md_i32(by_rows.into()),
            member.bits.map_or(MdId::NULL, |bits| self.number_list(&[bits.shift, bits.width])),
            self.describe_fields(inner, packing),
            member.default.map_or(MdId::NULL, |default| self.ir.metadata.value(default)),
        ];
        Some(self.ir.metadata.tuple(&operands))
    }

    fn number_list(&mut self, numbers: &[u32]) -> MdId {
        let nodes: Vec<MdId> = numbers.iter().map(|&number| self.ir.md_i32(number)).collect();
        if nodes.is_empty() { MdId::NULL } else { self.ir.metadata.tuple(&nodes) }
    }
}
