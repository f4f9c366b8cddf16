//! The module's lists of global variables and functions.

use std::ops::{Index, IndexMut};
use std::sync::{Arc, OnceLock};

use super::flow::Flow;
use super::names::{Name, SymbolTable};
use super::{Holder, Module, UseId};
use crate::intrinsics::Intrinsic;
use crate::store::{Id, Linked, Links, List};
use crate::{
    ArgId, AttrListId, BlockId, CallingConvention, FuncId, Function, Global, GlobalId, InstId, Symbol, TypeId, Value,
};

#[derive(Clone)]
pub(super) struct GlobalNode {
    data: Global,
    initializer: Option<Value>,
    pub pointer_type: TypeId,
    pub name: Name,
    pub first_use: Option<UseId>,
    pub erased: bool,
    links: Links<GlobalId>,
}

#[derive(Clone)]
pub(super) struct FunctionNode {
    data: Function,
    ty: TypeId,
    args: std::ops::Range<usize>,
    pub intrinsic: Option<Intrinsic>,
    pub blocks: List<BlockId>,
    pub flow: OnceLock<Arc<Flow>>,
    pub symbols: SymbolTable,
    pub name: Name,
    pub first_use: Option<UseId>,
    pub erased: bool,
    links: Links<FuncId>,
}

#[derive(Clone)]
pub(super) struct ArgNode {
    pub function: FuncId,
    pub ty: TypeId,
    pub name: Name,
    pub first_use: Option<UseId>,
}

/// Gives a node its list links, and the module indexing that reaches its plain data.
macro_rules! symbol_node {
    ($id:ty, $node:ty, $data:ty, $arena:ident) => {
        impl Linked<$id> for $node {
            fn links(&self) -> &Links<$id> {
                &self.links
            }

            fn links_mut(&mut self) -> &mut Links<$id> {
                &mut self.links
            }
        }

        impl Index<$id> for Module {
            type Output = $data;

            fn index(&self, id: $id) -> &$data {
                &self.$arena[id].data
            }
        }

        impl IndexMut<$id> for Module {
            fn index_mut(&mut self, id: $id) -> &mut $data {
                self.revision += 1;
                &mut self.$arena[id].data
            }
        }
    };
}

symbol_node!(GlobalId, GlobalNode, Global, globals);
symbol_node!(FuncId, FunctionNode, Function, functions);

/// Global variables.
impl Module {
    pub fn globals(&self) -> impl Iterator<Item = GlobalId> + Clone {
        self.global_list.iter(&self.globals)
    }

    /// Appends a global without an initializer.
    pub fn add_global(&mut self, name: &str, address_space: u32, data: Global) -> GlobalId {
        let id = self.globals.push(GlobalNode {
            data,
            initializer: None,
            pointer_type: self.types.pointer(address_space),
            name: Name::default(),
            first_use: None,
            erased: false,
            links: Links::default(),
        });
        self.global_list.insert(&mut self.globals, id, None);
        self.set_name(id, name);
        self.revision += 1;
        id
    }

    /// Moves a global in front of another, or to the end.
    pub fn move_global(&mut self, global: GlobalId, next: Option<GlobalId>) {
        self.global_list.remove(&mut self.globals, global);
        self.global_list.insert(&mut self.globals, global, next);
        self.revision += 1;
    }

    pub fn address_space(&self, pointer: impl Into<Value>) -> u32 {
        self.types.address_space(self.types.scalar(self.type_of(pointer))).unwrap_or(0)
    }

    pub fn initializer(&self, global: GlobalId) -> Option<Value> {
        self.globals[global].initializer
    }

    pub fn set_initializer(&mut self, global: GlobalId, initializer: Option<Value>) {
        if std::mem::replace(&mut self.globals[global].initializer, initializer) == initializer {
            return;
        }
        if let Some(value) = initializer.filter(|&value| self.names_global(value)) {
            self.holders.entry(value).or_default().push(Holder::Initializer(global));
        }
        self.revision += 1;
    }

    /// Whatever still uses the global gets poison; metadata that wraps it gets `null`.
    pub fn erase_global(&mut self, global: GlobalId) {
        if !std::mem::replace(&mut self.globals[global].erased, true) {
            self.set_initializer(global, None);
            self.global_list.remove(&mut self.globals, global);
            self.retire(global.into());
        }
    }

    fn retire(&mut self, symbol: Value) {
        self.rewrap(symbol, None);
        let poison = self.poison(self.type_of(symbol));
        self.replace_uses(symbol, poison);
        self.clear_name(symbol);
        self.revision += 1;
    }
}

/// Functions.
impl Module {
    /// Definitions and declarations, in printing order.
    pub fn functions(&self) -> impl Iterator<Item = FuncId> + Clone {
        self.function_list.iter(&self.functions)
    }

    /// The functions that have a body, as a list to hold while editing.
    pub fn definitions(&self) -> Vec<FuncId> {
        self.functions().filter(|&function| !self.is_declaration(function)).collect()
    }

    /// Appends a declaration. Giving it a block makes it a definition.
    pub fn add_function(&mut self, name: &str, ty: TypeId) -> FuncId {
        let (id, first_arg) = (FuncId::from_index(self.functions.len()), self.args.len());
        for &ty in self.types.as_function(ty).iter().flat_map(|signature| &signature.params) {
            self.args.push(ArgNode { function: id, ty, name: Name::default(), first_use: None });
        }
        self.functions.push(FunctionNode {
            data: Function {
                symbol: Symbol::default(),
                convention: CallingConvention::C,
                attributes: AttrListId::EMPTY,
            },
            ty,
            args: first_arg..self.args.len(),
            intrinsic: None,
            blocks: List::default(),
            flow: OnceLock::new(),
            symbols: SymbolTable::default(),
            name: Name::default(),
            first_use: None,
            erased: false,
            links: Links::default(),
        });
        self.function_list.insert(&mut self.functions, id, None);
        self.set_name(id, name);
        self.revision += 1;
        id
    }

    /// Moves a function in front of another, or to the end.
    pub fn move_function(&mut self, function: FuncId, next: Option<FuncId>) {
        self.function_list.remove(&mut self.functions, function);
        self.function_list.insert(&mut self.functions, function, next);
        self.revision += 1;
    }

    pub fn function_type(&self, function: FuncId) -> TypeId {
        self.functions[function].ty
    }

    pub fn result_type(&self, function: FuncId) -> TypeId {
        self.types.as_function(self.function_type(function)).map_or(TypeId::VOID, |signature| signature.result)
    }

    pub fn args(&self, function: FuncId) -> impl DoubleEndedIterator<Item = ArgId> + ExactSizeIterator + use<> {
        self.functions[function].args.clone().map(ArgId::from_index)
    }

    /// An argument's place in its function's parameter list.
    pub fn arg_index(&self, arg: ArgId) -> usize {
        arg.index() - self.functions[self.args[arg].function].args.start
    }

    pub fn is_declaration(&self, function: FuncId) -> bool {
        self.entry_block(function).is_none()
    }

    #[inline]
    pub fn intrinsic(&self, function: FuncId) -> Option<Intrinsic> {
        self.functions[function].intrinsic
    }

    /// The direct calls of a function, newest first, as a list to hold while editing.
    pub fn calls_of(&self, function: FuncId) -> Vec<InstId> {
        let is_callee = |user, index| self.callee(user).is_some() && index + 1 == self.operands(user).len();
        self.uses(function).filter(|used| is_callee(used.user, used.index)).map(|used| used.user).collect()
    }

    /// The calls of every overload of the intrinsics that `wanted` accepts, by declaration and then newest first.
    pub fn intrinsic_calls(&self, wanted: impl Fn(Intrinsic) -> bool) -> Vec<InstId> {
        let declarations = self.functions().filter(|&function| self.intrinsic(function).is_some_and(&wanted));
        declarations.flat_map(|function| self.calls_of(function)).collect()
    }

    /// Turns a definition into a declaration.
    pub fn erase_body(&mut self, function: FuncId) {
        while let Some(last) = self.functions[function].blocks.last {
            self.erase_block(last);
        }
    }

    /// Whatever still uses the function gets poison; metadata that wraps it gets `null`.
    pub fn erase_function(&mut self, function: FuncId) {
        if !std::mem::replace(&mut self.functions[function].erased, true) {
            self.erase_body(function);
            self.function_list.remove(&mut self.functions, function);
            self.retire(function.into());
        }
    }
}
