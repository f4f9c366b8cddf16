//! What the handles of a lowered module are to.

use dixel_ir::analysis::address::Address;
use dixel_ir::{GlobalId, InstId, Module, Op, Value};
use rustc_hash::FxHashMap;

use super::{Resource, ResourceTable, ResourceType};
use crate::ops::DxilOp;

pub struct Handles<'m> {
    module: &'m Module,
    resources: &'m [Resource],
    places: FxHashMap<Key, usize>,
}

/// How each operation that makes a handle names its resource.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Id { class: u32, id: u32 },
    Registers { class: u32, space: u32, first: u32 },
    Symbol(GlobalId),
}

impl<'m> Handles<'m> {
    pub fn new(module: &'m Module, table: &'m ResourceTable) -> Self {
        let mut places = FxHashMap::default();
        for (place, Resource { id, ty, binding, symbol, .. }) in table.all().iter().enumerate() {
            let class = ty.class.number();
            let keys = [
                Key::Id { class, id: *id },
                Key::Registers { class, space: binding.space, first: binding.lower_bound },
            ];
            places.extend(keys.into_iter().chain(symbol.map(Key::Symbol)).map(|key| (key, place)));
        }
        Self { module, resources: table.all(), places }
    }

    /// The call that a value is the result of, if it has its operation's arguments.
    fn maker(&self, handle: Value) -> Option<(InstId, DxilOp)> {
        let call = handle.as_inst()?;
        let op = DxilOp::called_by(self.module, call)?;
        (self.module.operand_count(call) == op.param_types().len() + 2).then_some((call, op))
    }

    /// A field of a constant struct of integers.
    fn field(&self, record: Value, index: usize) -> Option<u32> {
        match self.module.is_zero(record) {
            true => Some(0),
            false => self.module.as_u32(*self.module.constant(record)?.operands().get(index)?),
        }
    }

    /// Where in [`ResourceTable::all`] the handle's resource is. A handle from a heap has no record.
    pub fn place(&self, handle: Value) -> Option<usize> {
        let module = self.module;
        let (call, op) = match self.maker(handle)? {
            (annotation, DxilOp::AnnotateHandle) => self.maker(module.operand(annotation, 1))?,
            bare => bare,
        };
        let first = (module.operand_count(call) > 2).then(|| module.operand(call, 1))?;
        let key = match op {
            DxilOp::CreateHandle => {
                Key::Id { class: module.as_u32(first)?, id: module.as_u32(module.operand(call, 2))? }
            }
            DxilOp::CreateHandleFromBinding => Key::Registers {
                class: self.field(first, 3)?,
                space: self.field(first, 2)?,
                first: self.field(first, 0)?,
            },
            DxilOp::CreateHandleForLib => {
                let load = first.as_inst().filter(|&load| matches!(module[load].op, Op::Load { .. }))?;
                Key::Symbol(Address::of(module, module.operand(load, 0)).root.as_global()?)
            }
            _ => return None,
        };
        self.places.get(&key).copied()
    }

    pub fn resource(&self, handle: Value) -> Option<&'m Resource> {
        self.resources.get(self.place(handle)?)
    }

    /// The type in the handle's annotation, or else in its resource's record.
    pub fn ty(&self, handle: Value) -> Option<ResourceType> {
        match self.maker(handle)? {
            (call, DxilOp::AnnotateHandle) => {
                let words = self.module.operand(call, 2);
                ResourceType::from_annotation([self.field(words, 0)?, self.field(words, 1)?])
            }
            _ => self.resource(handle).map(|resource| resource.ty),
        }
    }
}
