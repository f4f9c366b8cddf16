//! Local arrays in which each element only ever holds one value.

use dixel_ir::analysis::address::{Address, Addresses};
use dixel_ir::{InstId, Module, Op, Type, TypeId, Value};
use rustc_hash::FxHashMap;

use super::memory::{is_lifetime_marker, is_storable, pointer_uses};
use super::ssa::local_type;

pub(crate) struct FilledArray {
    /// The number at the bottom of the nest of arrays, and how many of it there are.
    pub leaf: TypeId,
    pub count: u64,
    /// What is stored to each element that has a store.
    pub values: FxHashMap<u64, Value>,
    /// Stores and lifetime markers.
    pub writes: Vec<InstId>,
    pub loads: Vec<(InstId, Address)>,
}

impl FilledArray {
    pub fn of(module: &Module, alloca: InstId) -> Option<Self> {
        let whole = local_type(module, alloca)?;
        let mut leaf = whole;
        while let Type::Array { element, .. } = module.types[leaf] {
            leaf = element;
        }
        let size = (leaf != whole && is_storable(leaf)).then(|| module.types.alloc_size(leaf))?;
        let count = Some(module.types.alloc_size(whole) / size).filter(|&count| count > 0)?;
        let mut array = Self { leaf, count, values: FxHashMap::default(), writes: Vec::new(), loads: Vec::new() };
        let mut addresses = Addresses::default();
        for used in pointer_uses(module, alloca.into())? {
            let address = addresses.of(module, module.operand(used.user, used.index));
            match module[used.user].op {
                Op::Load { .. } => array.loads.push((used.user, address)),
                Op::Store { .. } if used.index == 1 => {
                    let (value, offset) = (module.operand(used.user, 0), address.constant_offset()? as u64);
                    let is_element =
                        module.type_of(value) == leaf && offset.is_multiple_of(size) && offset / size < count;
                    (is_element && *array.values.entry(offset / size).or_insert(value) == value).then_some(())?;
                    array.writes.push(used.user);
                }
                _ => array.writes.push(is_lifetime_marker(module, used.user).then_some(used.user)?),
            }
        }
        Some(array)
    }

    /// The number of the element that a load reads, as an `i32` and a constant to add to it.
    pub fn element_of(&self, module: &Module, load: InstId, address: &Address) -> Option<(Option<Value>, i64)> {
        let size = module.types.alloc_size(self.leaf) as i64;
        let index = match address.terms[..] {
            [] => None,
            [term] if term.stride == size && module.type_of(term.index) == TypeId::I32 => Some(term.index),
            _ => return None,
        };
        (module[load].ty == self.leaf && address.offset % size == 0).then_some((index, address.offset / size))
    }
}
