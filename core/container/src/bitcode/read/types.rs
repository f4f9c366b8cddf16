//! Reads the table of types.

use dixel_ir::limits::NESTING;

use super::*;
use crate::bitcode::codes::ty as code;

const ELEMENT: &Label = &Label("element type", "An index into the table of types.");
const COUNT: &Label = &Label("length", "How many elements there are.");
const PACKED: &Label = &Label("packed", "Whether fields follow each other without padding.");
const MAX_INTEGER_WIDTH: u32 = (1 << 23) - 1;

impl Decoder {
    pub(super) fn type_record(&mut self, code: u32, operands: &mut Operands) -> Decoded<Item> {
        let ty = match code {
            code::COUNT => return operands.number(&Label("types", "How many types follow.")).map(|_| Item::None),
            code::STRUCT_NAME => {
                self.pending_name = self.text(operands, &Label("name", "The name of the next struct."));
                return Ok(Item::None);
            }
            _ if !self.values.is_empty() => return Err("a type is defined after the first value"),
            _ => self.decode_type(code, operands)?,
        };
        let depth =
            ty.parts().filter_map(|part| self.type_depths.get(part.0 as usize)).max().map_or(0, |most| most + 1);
        if depth > NESTING {
            return Err("a type is nested too deeply");
        }
        self.type_depths.push(depth);
        self.view.places.types.push(self.place.clone());
        Ok(Item::Type(self.view.types.push(ty)))
    }

    fn decode_type(&mut self, code: u32, operands: &mut Operands) -> Decoded<Type> {
        Ok(match code {
            code::VOID => Type::Void,
            code::HALF => Type::Half,
            code::FLOAT => Type::Float,
            code::DOUBLE => Type::Double,
            code::LABEL => Type::Label,
            code::METADATA => Type::Metadata,
            code::INTEGER => match operands.small(&Label("width", "The integer's size in bits."))? {
                width @ 1..=MAX_INTEGER_WIDTH => Type::Integer(width),
                _ => return Err("an integer type has an impossible width"),
            },
            code::POINTER => {
                let pointee = TypeId(operands.small(&Label("pointee", "The type pointed to, as an index."))?);
                operands.means(Meaning::Type(pointee));
                const SPACE: &Label = &Label("address space", "0 is a thread's own memory, and 3 is group-shared.");
                Type::Pointer { pointee, space: operands.optional(|operands| operands.small(SPACE))? }
            }
            code::ARRAY => Type::Array(operands.number(COUNT)?, self.ty(operands, ELEMENT)?),
            code::VECTOR => Type::Vector(operands.small(COUNT)?, self.ty(operands, ELEMENT)?),
            code::OPAQUE => Type::Opaque(std::mem::take(&mut self.pending_name)),
            code::LITERAL_STRUCT | code::NAMED_STRUCT => Type::Struct {
                name: (code == code::NAMED_STRUCT).then(|| std::mem::take(&mut self.pending_name)),
                packed: operands.flag(PACKED)?,
                fields: operands.each(|operands| self.ty(operands, &Label("field", "A field's type, as an index.")))?,
            },
            code::FUNCTION => Type::Function {
                variadic: operands.flag(&Label("variadic", "Whether more arguments may follow the parameters."))?,
                result: self.ty(operands, &Label("result", "The result's type, as an index."))?,
                parameters: operands
                    .each(|operands| self.ty(operands, &Label("parameter", "A parameter's type, as an index.")))?,
            },
            _ => return Err("DXIL has no type with this record's code"),
        })
    }

    /// Only a pointer may refer to a later type, and only to a named one, so no type spells out itself.
    pub(super) fn end_types(&mut self) -> Decoded<()> {
        let (types, first) = (&self.view.types, std::mem::replace(&mut self.checked_types, self.type_depths.len()));
        let is_sound = |(index, ty): (usize, &Type)| {
            ty.parts().all(|part| (part.0 as usize) < index || types[part].identity().is_some())
        };
        let sound = types.list.iter().enumerate().skip(first).all(is_sound);
        if sound { Ok(()) } else { Err("a pointer points to a type that is not defined") }
    }
}
