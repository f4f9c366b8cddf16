//! The flat array that takes the place of a group's private or group-shared variables.

use dixel_ir::{Align, Builder, Diagnostic, Flags, FuncId, Global, Linkage, Module, Op, Position, Type, TypeId, Value};

use super::{GROUP_SHARED_SPACE, PRIVATE_SPACE, is_storable, variable_type};
use crate::shared::retype::successor_global;

/// Keeps every address within an `i32`.
const LARGEST_BANK: u64 = 1 << 30;

#[derive(Clone, Copy)]
pub(super) struct Bank {
    pub storage: Value,
    pub array: TypeId,
    pub cell: TypeId,
    /// The bytes that one cell stands for. A byte is kept in an `i32`, zero-extended.
    pub cell_bytes: u64,
    pub len: u64,
    pub is_shared: bool,
    /// The number that stands for a pointer to its first byte.
    pub base: i64,
}

/// What the accesses to a bank need. Any cell would be correct; one that fits them all needs no shifts or casts.
#[derive(Default)]
pub(super) struct Demand {
    /// The first type that is accessed.
    ty: Option<TypeId>,
    has_other_types: bool,
    has_other_sizes: bool,
    least_alignment: Option<Align>,
    widest_update: u64,
    function: Option<FuncId>,
    has_other_functions: bool,
}

impl Demand {
    pub fn note_function(&mut self, function: Option<FuncId>) {
        self.has_other_functions |= function != self.function.or(function);
        self.function = function;
    }

    pub fn note_alignment(&mut self, alignment: Align) {
        self.least_alignment = Some(self.least_alignment.map_or(alignment, |least| least.min(alignment)));
    }

    pub fn note_update(&mut self, bytes: u64) {
        self.widest_update = self.widest_update.max(bytes);
    }

    pub fn note_value(&mut self, module: &Module, ty: TypeId, alignment: Align) {
        let types = &module.types;
        match types[ty] {
            _ if types.store_size(ty) == 0 => {}
            Type::Struct(ref record) => {
                for (&field, &offset) in record.fields.iter().zip(types.field_offsets(ty)) {
                    self.note_value(module, field, alignment.at_offset(offset));
                }
            }
            Type::Array { element, .. } => {
                self.note_value(module, element, alignment.at_offset(types.alloc_size(element)))
            }
            Type::Vector { element, .. } => {
                self.note_value(module, element, alignment.at_offset(types.store_size(element)))
            }
            _ => {
                let ty = if types.is_pointer(ty) { TypeId::I32 } else { ty };
                let first = *self.ty.get_or_insert(ty);
                self.has_other_types |= ty != first;
                self.has_other_sizes |= types.store_size(ty) != types.store_size(first);
                self.note_alignment(alignment);
            }
        }
    }

    /// The cell's type, and the bytes that it stands for.
    fn cell(&self, module: &Module, is_shared: bool) -> (TypeId, u64) {
        let word = (TypeId::I32, 4);
        if is_shared && self.widest_update > 0 {
            return if self.widest_update > 4 { (TypeId::I64, 8) } else { word };
        }
        let Some(ty) = self.ty.filter(|_| !self.has_other_sizes) else { return word };
        match module.types.store_size(ty) {
            // Group-shared memory is too scarce to spend a word on each byte.
            1 if !is_shared => (TypeId::I32, 1),
            size if size == 1 || self.least_alignment.is_some_and(|least| least.bytes() < size) => word,
            size if is_storable(ty) && !self.has_other_types => (ty, size),
            _ => word,
        }
    }
}

/// The variables of one bank, each with its offset.
pub(super) struct Layout {
    pub members: Vec<(Value, u64)>,
    pub size: u64,
    /// What must divide the number of its first byte.
    pub alignment: u64,
}

impl Layout {
    pub fn of(
        module: &Module,
        variables: impl Iterator<Item = Value>,
        shows_addresses: bool,
    ) -> Result<Self, Diagnostic> {
        let mut layout = Self { members: Vec::new(), size: 0, alignment: 8 };
        for variable in variables {
            let count = variable.as_inst().and_then(|alloca| module.as_u64(module.operand(alloca, 0))).unwrap_or(1);
            let size = variable_type(module, variable).map_or(0, |ty| module.types.alloc_size(ty));
            let alignment = if shows_addresses { declared_alignment(module, variable).max(8) } else { 8 };
            let offset = layout.size.next_multiple_of(alignment);
            layout.alignment = layout.alignment.max(alignment);
            layout.members.push((variable, offset));
            layout.size = offset.saturating_add(size.saturating_mul(count).max(1));
            if layout.size.saturating_add(layout.alignment) > LARGEST_BANK {
                return Err(
                    module.error_at(variable, "this variable is too large: a shader's memory is limited to 1 GiB")
                );
            }
        }
        Ok(layout)
    }
}

fn declared_alignment(module: &Module, variable: Value) -> u64 {
    let declared = match module.op_of(variable) {
        Some(Op::Alloca { align, .. }) => Some(align),
        _ => variable.as_global().and_then(|global| module[global].symbol.align),
    };
    declared.map(Align::bytes).or_else(|| Some(module.types.abi_align(variable_type(module, variable)?))).unwrap_or(1)
}

impl Bank {
    /// Makes the array, without an initializer. `None` if the layout is empty.
    pub fn create(module: &mut Module, layout: &Layout, demand: &Demand, base: i64) -> Option<Self> {
        let &(first, _) = layout.members.first()?;
        let is_shared = module.address_space(first) == GROUP_SHARED_SPACE;
        let (cell, cell_bytes) = demand.cell(module, is_shared);
        let len = layout.size.div_ceil(cell_bytes);
        let array = module.types.array(cell, len);
        let align = Some(Align::of(module.types.abi_align(cell)));
        let function = module.function_of(first);
        let is_local = !demand.has_other_functions
            && demand.function.or(function) == function
            && layout.members.iter().all(|&(variable, _)| module.function_of(variable) == function);
        let entry = function.filter(|_| is_local).and_then(|function| module.first_inst(module.entry_block(function)?));
        let storage = match entry {
            Some(entry) => {
                let mut builder = Builder::new(module, Position::Before(entry), first.as_inst());
                builder.named_after(first, ".cells").alloca(array, align).into()
            }
            // Without recursion a local may as well be a static, which belongs to one thread too.
            None => create_global(module, layout, first, array, align),
        };
        Some(Self { storage, array, cell, cell_bytes, len, is_shared, base })
    }

    pub fn cell_address(&self, builder: &mut Builder, index: Value) -> Value {
        let operands = [self.storage, builder.const_i32(0), index];
        let ty = builder.type_of(self.storage);
        builder.with_flags(Flags::INBOUNDS).build(Op::Gep { source: self.array }, ty, &operands)
    }
}

fn create_global(module: &mut Module, layout: &Layout, first: Value, array: TypeId, align: Option<Align>) -> Value {
    let global = match layout.members.iter().find_map(|(variable, _)| variable.as_global()) {
        Some(model) => successor_global(module, model, array, None, ".cells"),
        None => {
            let global = module.add_global(&[module.name(first), ".cells"].concat(), PRIVATE_SPACE, Global::new(array));
            module[global].symbol.set_linkage(Linkage::Internal);
            global
        }
    };
    let is_constant = |&(variable, _): &(Value, u64)| variable.as_global().is_some_and(|old| module[old].is_constant);
    module[global].is_constant = layout.members.iter().all(is_constant);
    module[global].symbol.align = align;
    global.into()
}
