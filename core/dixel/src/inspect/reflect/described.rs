//! Reads `!hlsl.buffers`, in which the front end describes each buffer. `docs/hlsl-ir.md` has the format.

use dixel_hlsl::layout::Packing;
use dixel_hlsl::type_names::{BuiltinType, builtin_type};
use dixel_hlsl::types::{MatrixOrder, Shape};
use dixel_ir::{MdId, Module};

use super::datum::{Content, DEEPEST, Datum, Record};

pub struct Described<'m> {
    module: &'m Module,
    pub name: &'m str,
    /// `u32::MAX` if the source leaves it to the compiler.
    pub register: u32,
    pub space: u32,
    pub size: u32,
    members: MdId,
}

pub fn described(module: &Module) -> impl Iterator<Item = Described<'_>> {
    module.metadata.named("hlsl.buffers").unwrap_or_default().iter().filter_map(move |&node| {
        let &[name, space, register, size, members] = module.metadata.as_tuple(node)? else { return None };
        let [space, register, size] = [module.md_as_u32(space)?, module.md_as_u32(register)?, module.md_as_u32(size)?];
        Some(Described { module, name: module.metadata.as_str(name)?, register, space, size, members })
    })
}

impl Described<'_> {
    /// `None` if the metadata is malformed, or has more than `room` members.
    pub fn read(&self, packing: Packing, room: &mut u32) -> Option<Record> {
        let fields = Reader { module: self.module, packing, room }.fields(self.members, 0)?;
        let member = if packing == Packing::Rows { self.name } else { "value" };
        Some(Record::new(self.name, self.size, fields)?.unwrapped(member))
    }
}

struct Reader<'a> {
    module: &'a Module,
    packing: Packing,
    room: &'a mut u32,
}

impl Reader<'_> {
    fn fields(&mut self, list: MdId, depth: usize) -> Option<Vec<Datum>> {
        let module = self.module;
        let nodes = module.metadata.as_tuple(list).filter(|_| depth < DEEPEST)?;
        nodes.iter().map(|&node| self.member(node, depth)).collect()
    }

    fn numbers(&self, list: MdId) -> Option<Vec<u32>> {
        let nodes = self.module.metadata.as_tuple(list).unwrap_or_default();
        nodes.iter().take(DEEPEST + 1).map(|&node| self.module.md_as_u32(node)).collect()
    }

    fn member(&mut self, node: MdId, depth: usize) -> Option<Datum> {
        *self.room = self.room.checked_sub(1)?;
        let (module, metadata) = (self.module, &self.module.metadata);
        let &[name, ty, offset, size, dimensions, by_rows, bits, fields, default] = metadata.as_tuple(node)? else {
            return None;
        };
        let ty = metadata.as_str(ty)?;
        let content = match (builtin_type(ty).filter(|_| fields == MdId::NULL), &self.numbers(bits)?[..]) {
            (Some(BuiltinType::Numeric(scalar, _)), &[first, width]) => Content::Bits(scalar, first, width),
            (Some(BuiltinType::Numeric(scalar, Shape::Matrix(rows, columns, _))), _)
                if module.md_as_u32(by_rows) == Some(1) =>
            {
                Content::Numbers(scalar, Shape::Matrix(rows, columns, MatrixOrder::RowMajor))
            }
            (Some(BuiltinType::Numeric(scalar, shape)), _) => Content::Numbers(scalar, shape),
            _ => Content::Struct(Record::new(ty, module.md_as_u32(size)?, self.fields(fields, depth + 1)?)?),
        };
        let (name, dimensions) = (metadata.as_str(name)?, self.numbers(dimensions)?);
        let datum = Datum::new(name, content, dimensions, module.md_as_u32(offset)?, self.packing)?;
        Some(Datum { default: metadata.as_value(default), ..datum })
    }
}
