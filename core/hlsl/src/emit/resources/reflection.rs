//! `!hlsl.constants`: the names, types and offsets of what constant buffers hold. `docs/hlsl-ir.md` has the format.

use dixel_ir::{MdId, Value};

use super::Slot;
use crate::emit::{Emitter, qualified};
use crate::layout::{Lines, Packing};
use crate::tree::VariableId;
use crate::types::{ObjectKind, Shape, Type, TypeId};

impl Emitter<'_> {
    pub(super) fn describe_constant_buffers(&mut self) {
        let bindings = self.resources.bindings.iter();
        let used: Vec<_> = bindings.map(|(&slot, binding)| (slot, binding.name.clone(), binding.object)).collect();
        for (slot, name, object) in used {
            let (size, members) = match slot {
                Slot::Buffer(id) => {
                    let buffer = &self.resources.buffers[&id];
                    let (size, members) = (buffer.size, buffer.members.clone());
                    let members: Vec<MdId> = members.into_iter().filter_map(|id| self.describe_variable(id)).collect();
                    (size, self.ir.metadata.tuple(&members))
                }
                _ if matches!(object.kind, ObjectKind::ConstantBuffer | ObjectKind::TextureBuffer) => (
                    self.layouts.size(&self.types, object.element, Packing::Rows),
                    self.describe_fields(object.element),
                ),
                _ => continue,
            };
            let operands = [self.ir.metadata.string(&name), self.ir.md_i32(size as u32), members];
            let node = self.ir.metadata.tuple(&operands);
            self.ir.named_metadata_mut("hlsl.constants").push(node);
        }
    }

    fn describe_variable(&mut self, id: VariableId) -> Option<MdId> {
        let (variable, offset) = (&self.program.variables[id], self.resources.members[&id].1);
        let default = self.statics.defaults.get(&id).copied();
        self.describe_member(&qualified(&variable.scopes, &variable.name), variable.ty, offset, default)
    }

    /// `null` unless the type is a struct.
    fn describe_fields(&mut self, ty: TypeId) -> MdId {
        let Type::Struct(id) = self.types[ty] else { return MdId::NULL };
        self.resources.described.get(&id).copied().unwrap_or_else(|| {
            let layout = self.layouts.of_struct(&self.types, id, Packing::Rows);
            let fields = self.program.types.structs[id].fields.iter().zip(&layout.fields);
            // A unit of bit-fields is described once, by the name of its first.
            let firsts = fields.filter(|(_, (_, bits))| bits.is_none_or(|bits| bits.shift == 0 && bits.width > 0));
            let units = firsts.map(|(field, &(unit, _))| (&field.name, layout.units[unit as usize]));
            let members: Vec<MdId> =
                units.filter_map(|(name, unit)| self.describe_member(name, unit.ty, unit.offset, None)).collect();
            let node = self.ir.metadata.tuple(&members);
            self.resources.described.insert(id, node);
            node
        })
    }

    fn describe_member(&mut self, name: &str, ty: TypeId, offset: u64, default: Option<Value>) -> Option<MdId> {
        let size = Some(self.layouts.size(&self.types, ty, Packing::Rows)).filter(|&size| size > 0)?;
        let (mut inner, mut count) = (ty, None);
        while let Some((element, length)) = self.element_of(inner) {
            (inner, count) = (element, Some(length.saturating_mul(count.unwrap_or(1))));
        }
        let numeric = self.types.as_numeric(inner);
        let (rows, columns) = match numeric {
            Some((_, Shape::Matrix(rows, columns, _))) => (rows, columns),
            Some((_, shape)) => (1, shape.lanes()),
            None => (0, 0),
        };
        let by_columns = numeric.is_some_and(|(scalar, shape)| Lines::of(scalar, shape, Packing::Rows).are_columns);
        let stride = self.layouts.stride(&self.types, inner, Packing::Rows);
        let texts = [name, &self.types.name(ty), numeric.map_or("", |(scalar, _)| scalar.name())];
        let mut operands = texts.map(|text| self.ir.metadata.string(text)).to_vec();
        let numbers = [
            offset as u32,
            size as u32,
            rows.into(),
            columns.into(),
            by_columns.into(),
            count.unwrap_or(0),
            stride as u32,
        ];
        operands.extend(numbers.map(|number| self.ir.md_i32(number)));
        operands.push(self.describe_fields(inner));
        operands.push(default.map_or(MdId::NULL, |default| self.ir.metadata.value(default)));
        Some(self.ir.metadata.tuple(&operands))
    }
}
