//! Names of values, and the symbol tables that keep them unique.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Module;
use crate::intrinsics::Intrinsic;
use crate::value::PackedValue;
use crate::{FuncId, GlobalId, TypeId, Value};

/// LLVM cuts local names to this length.
const LONGEST_LOCAL_NAME: usize = 1024;

/// A range of the module's name text.
#[derive(Clone, Copy, Default)]
pub(super) struct Name {
    start: u32,
    len: u32,
}

#[derive(Clone, Default)]
pub(super) struct SymbolTable {
    /// Each named value with its name's hash, so that growing reads no text. An entry stays when its value loses
    /// the name, which saves a cache miss, and the next value to take that name takes the entry too.
    entries: HashTable<(u32, PackedValue)>,
    /// The last suffix that was tried on a clash. It is never reset.
    clashes: u32,
}

/// Names that differ in their last character only, as `x.i0` to `x.i3` do, become neighbours in the table.
fn short_hash(name: &str) -> u32 {
    let (&last, stem) = name.as_bytes().split_last().unwrap_or((&0, &[]));
    (FxBuildHasher.hash_one(stem) as u32).wrapping_add(u32::from(last).wrapping_mul(1 << 25 | 1))
}

/// The table reads both the lowest and the highest bits, at any pointer width.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Module {
    /// The value's name, or "" if it has none.
    #[inline]
    pub fn name(&self, value: impl Into<Value>) -> &str {
        let name = self.name_range(value.into());
        &self.name_text[name.start as usize..][..name.len as usize]
    }

    #[inline]
    pub fn has_name(&self, value: impl Into<Value>) -> bool {
        self.name_range(value.into()).len != 0
    }

    /// Names a value, with a number added if the name is taken. Constants and void values stay unnamed.
    pub fn set_name(&mut self, value: impl Into<Value>, name: &str) {
        let value = value.into();
        if self.name(value) == name || self.type_of(value) == TypeId::VOID {
            return;
        }
        self.clear_name(value);
        let start = self.name_text.len();
        let is_local = self.function_of(value).is_some();
        let mut end = if is_local { name.len().min(LONGEST_LOCAL_NAME) } else { name.len() };
        while !name.is_char_boundary(end) {
            end -= 1;
        }
        if end > 0 && (is_local || matches!(value, Value::Global(_) | Value::Func(_))) {
            self.name_text.push_str(&name[..end]);
            self.register_name(value, start);
        }
        if let Value::Func(function) = value {
            self.functions[function].intrinsic = Intrinsic::from_name(name);
        }
    }

    /// Moves the name of `from` to `to`.
    pub fn take_name(&mut self, to: impl Into<Value>, from: impl Into<Value>) {
        let from = from.into();
        let mut name = std::mem::take(&mut self.pending_name);
        name.push_str(self.name(from));
        self.clear_name(from);
        self.set_name(to, &name);
        name.clear();
        self.pending_name = name;
    }

    pub fn global_named(&self, name: &str) -> Option<GlobalId> {
        self.lookup(None, name)?.as_global()
    }

    pub fn function_named(&self, name: &str) -> Option<FuncId> {
        self.lookup(None, name)?.as_func()
    }

    /// The value called `name` in a function, or among the globals and functions.
    #[inline]
    pub fn lookup(&self, scope: Option<FuncId>, name: &str) -> Option<Value> {
        let hash = short_hash(name);
        let matches = |&(other, value): &(u32, PackedValue)| other == hash && self.name(value.unpack()) == name;
        let table = scope.map_or(&self.symbols, |function| &self.functions[function].symbols);
        table.entries.find(spread(hash), matches).map(|(_, value)| value.unpack())
    }

    /// Gives `value` the name that runs from `start` to the end of the name text.
    fn register_name(&mut self, value: Value, start: usize) {
        let scope = self.function_of(value);
        let mut table = std::mem::take(self.table_mut(scope));
        let base_end = self.name_text.len();
        while !self.claim(&mut table, &self.name_text[start..], value) {
            table.clashes += 1;
            self.name_text.truncate(base_end);
            if scope.is_none() {
                self.name_text.push('.');
            }
            self.name_text.push_str(itoa::Buffer::new().format(table.clashes));
        }
        *self.table_mut(scope) = table;
        self.set_name_range(value, Name { start: start as u32, len: (self.name_text.len() - start) as u32 });
    }

    /// Enters `value` under `name`, unless another value has that name.
    #[inline]
    fn claim(&self, table: &mut SymbolTable, name: &str, value: Value) -> bool {
        let hash = short_hash(name);
        let mut vacated = None;
        for entry in table.entries.iter_hash_mut(spread(hash)).filter(|entry| entry.0 == hash) {
            match self.name(entry.1.unpack()) {
                taken if taken == name => return false,
                other if other.is_empty() || short_hash(other) != hash => vacated = Some(entry),
                _ => {}
            }
        }
        match vacated {
            Some(entry) => entry.1 = value.pack(),
            None => _ = table.entries.insert_unique(spread(hash), (hash, value.pack()), |&(hash, _)| spread(hash)),
        }
        true
    }

    #[inline]
    pub(super) fn clear_name(&mut self, value: Value) {
        if self.has_name(value) {
            self.set_name_range(value, Name::default());
        }
    }

    fn table_mut(&mut self, scope: Option<FuncId>) -> &mut SymbolTable {
        match scope {
            Some(function) => &mut self.functions[function].symbols,
            None => &mut self.symbols,
        }
    }

    #[inline(always)]
    fn name_range(&self, value: Value) -> Name {
        match value {
            Value::Inst(id) => self.insts[id].name,
            Value::Arg(id) => self.args[id].name,
            Value::Block(id) => self.blocks[id].name,
            Value::Global(id) => self.globals[id].name,
            Value::Func(id) => self.functions[id].name,
            Value::Const(_) | Value::Meta(_) => Name::default(),
        }
    }

    fn set_name_range(&mut self, value: Value, name: Name) {
        match value {
            Value::Inst(id) => self.insts[id].name = name,
            Value::Arg(id) => self.args[id].name = name,
            Value::Block(id) => self.blocks[id].name = name,
            Value::Global(id) => self.globals[id].name = name,
            Value::Func(id) => self.functions[id].name = name,
            Value::Const(_) | Value::Meta(_) => {}
        }
        self.revision += 1;
    }
}
