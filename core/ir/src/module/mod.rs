//! The module: arenas for everything in one translation unit, and the edits that keep them consistent.
//!
//! Ids are unique across the module and are never reused, so an erased instruction can still be
//! asked for its stamp, and an id means the same thing in every snapshot of a compilation.

mod blocks;
mod flow;
mod globals;
mod insts;
mod metadata;
mod names;
mod replace;
#[cfg(test)]
mod tests;
mod uses;

use rustc_hash::FxHashMap;

use self::blocks::BlockNode;
use self::globals::{ArgNode, FunctionNode, GlobalNode};
pub use self::insts::{Inst, Position, Stamp};
use self::names::SymbolTable;
pub(crate) use self::replace::Holder;
use self::uses::Operand;
pub use self::uses::Use;
pub(crate) use self::uses::UseId;
use crate::constant::Constants;
use crate::intrinsics::Intrinsic;
use crate::store::{Arena, Interner, List};
use crate::{
    ArgId, Attributes, BlockId, CallId, CallInfo, FuncId, GlobalId, IndicesId, InstId, Metadata, Span, TypeId, Types,
    Value,
};

#[derive(Clone, Default)]
pub struct Module {
    /// The name in the `; ModuleID` comment.
    pub id: String,
    pub source_filename: String,
    pub triple: String,
    /// Where the text gave the triple, unless it was replaced.
    pub triple_span: crate::Span,
    pub types: Types,
    pub attributes: Attributes,
    pub metadata: Metadata,
    /// Stamped on every new instruction: 0 while parsing, then the number of the running pass.
    pub stage: u16,

    pub(crate) constants: Constants,
    /// The constants and initializers that hold each value that names a global.
    pub(crate) holders: FxHashMap<Value, Vec<Holder>>,
    pub(crate) overloads: FxHashMap<(Intrinsic, TypeId), FuncId>,
    insts: Arena<InstId, Inst>,
    operands: Arena<UseId, Operand>,
    blocks: Arena<BlockId, BlockNode>,
    args: Arena<ArgId, ArgNode>,
    functions: Arena<FuncId, FunctionNode>,
    globals: Arena<GlobalId, GlobalNode>,
    function_list: List<FuncId>,
    global_list: List<GlobalId>,
    calls: Interner<CallId, CallInfo>,
    index_lists: Interner<IndicesId, Box<[u32]>>,
    custom_sync_scopes: Vec<Box<str>>,
    /// The text of every name, back to back.
    name_text: String,
    /// The name that the builder will give its next instruction.
    pub(crate) pending_name: String,
    symbols: SymbolTable,
    revision: u64,
}

impl Module {
    /// Grows with every edit. If a pass leaves it as it was, the pass changed nothing.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    #[inline(always)]
    pub fn type_of(&self, value: impl Into<Value>) -> TypeId {
        match value.into() {
            Value::Inst(id) => self.insts[id].ty,
            Value::Const(id) => self.constants.nodes[id].0,
            other => self.type_of_any(other),
        }
    }

    /// Apart from [`Self::type_of`], so that its callers hold the two common cases and no jump table.
    #[inline(never)]
    fn type_of_any(&self, value: Value) -> TypeId {
        match value {
            Value::Inst(_) | Value::Const(_) => self.type_of(value),
            Value::Arg(id) => self.args[id].ty,
            Value::Global(id) => self.globals[id].pointer_type,
            Value::Func(_) => TypeId::PTR,
            Value::Block(_) => TypeId::LABEL,
            Value::Meta(_) => TypeId::METADATA,
        }
    }

    /// Where in the source a value is defined, or the instruction that it was made from.
    #[inline]
    pub fn span_of(&self, value: impl Into<Value>) -> Span {
        match value.into() {
            Value::Inst(id) => self.insts[id].stamp.span,
            Value::Arg(id) => self.span_of(self.args[id].function),
            Value::Global(id) => self[id].symbol.span,
            Value::Func(id) => self[id].symbol.span,
            Value::Block(id) => self.first_inst(id).map_or(Span::NONE, |first| self.span_of(first)),
            Value::Meta(id) => self.metadata.spans[id],
            Value::Const(_) => Span::NONE,
        }
    }

    /// The function that an argument, block or placed instruction belongs to.
    #[inline]
    pub fn function_of(&self, value: impl Into<Value>) -> Option<FuncId> {
        match value.into() {
            Value::Inst(id) => Some(self.blocks[self.insts[id].block?].function),
            Value::Block(id) => Some(self.blocks[id].function),
            Value::Arg(id) => Some(self.args[id].function),
            _ => None,
        }
    }

    /// Whether an instruction, block, global or function is no longer in the module.
    #[inline]
    pub fn is_erased(&self, value: impl Into<Value>) -> bool {
        match value.into() {
            Value::Inst(id) => self.insts[id].block.is_none(),
            Value::Block(id) => !self.blocks[id].placed,
            Value::Global(id) => self.globals[id].erased,
            Value::Func(id) => self.functions[id].erased,
            Value::Arg(id) => self.functions[self.args[id].function].erased,
            Value::Const(_) | Value::Meta(_) => false,
        }
    }
}
