//! Variables: locals, group-shared ones, and statics with their initializers.

use std::collections::BTreeMap;

use dixel_dxil::ops::{DxilOp, derived};
use dixel_ir::{
    self as ir, BlockId, Builder, FuncId, Global, GlobalId, Id, IntPredicate, Linkage, Op, Position, Value,
};
use rustc_hash::FxHashMap;

use super::functions::{Frame, add_helper};
use super::place::{Place, Root};
use super::types::memory_scalar;
use super::{Emitter, qualified, usage};
use crate::modifiers::Modifiers;
use crate::tree::{ExprId, ExprKind, Storage, VariableId};
use crate::types::ObjectKind;

const GROUP_SHARED_SPACE: u32 = 3;

#[derive(Default)]
pub struct Statics {
    /// The variables that are the same in every function.
    places: FxHashMap<VariableId, Place>,
    /// The values that variables start with, where they are constants.
    constants: FxHashMap<VariableId, Value>,
    /// The initializers of uniforms, which only reflection shows.
    pub defaults: FxHashMap<VariableId, Value>,
    /// Whether each static local has been initialized.
    guards: FxHashMap<VariableId, GlobalId>,
    /// The variables that are needed, and whose initializers have yet to be emitted.
    pending: Vec<VariableId>,
    /// The first and the last block of each initializer, by the numbers of its expression and of its variable.
    initializers: BTreeMap<(Option<usize>, usize), (BlockId, BlockId)>,
    /// The function that runs the initializers, while it is not the one at hand.
    frame: Option<Frame>,
    function: Option<FuncId>,
}

impl Statics {
    /// Starts the function that initializes static variables.
    pub fn open_initializer(builder: &mut Builder) -> Frame {
        let ty = builder.types.function(ir::TypeId::VOID, &[]);
        let function = add_helper(builder, "static.init", ty);
        Frame::open(builder, function)
    }
}

/// Statics.
impl Emitter<'_> {
    /// Folds the initializers that are constant. Of the others, only those with effects run if nothing reads them.
    pub(super) fn declare_statics(&mut self) {
        let program = self.program;
        for id in program.variables.ids() {
            let variable = &program.variables[id];
            if matches!(variable.storage, Storage::Uniform(_)) && self.types.as_numeric(variable.ty).is_some() {
                let default = variable.initializer.and_then(|root| self.constant_in_memory(root));
                self.statics.defaults.extend(default.map(|default| (id, default)));
            } else if variable.storage == Storage::Static
                && !self.at(variable.span, |this| this.fold_initializer(id))
                && variable.initializer.is_some_and(|root| self.has_effects(root))
            {
                self.variable(id);
            }
        }
        self.statics.function = Some(self.frame.function);
        self.statics.frame = Some(self.frame.clone());
    }

    fn has_effects(&self, root: ExprId) -> bool {
        let mut has_effects = false;
        usage::walk(self.program, root, &mut |kind| {
            has_effects |= matches!(kind, ExprKind::Call(..));
            usage::for_each_target(self.program, kind, &mut |_, _| has_effects = true);
        });
        has_effects
    }

    /// Whether an expression is made only of operators, constants and variables that are constants.
    pub(super) fn may_be_constant(&self, root: ExprId) -> bool {
        use ExprKind::*;
        let mut may_be = true;
        usage::walk(self.program, root, &mut |kind| {
            may_be &= match kind {
                Variable(id) => self.statics.constants.contains_key(id) && !self.usage.is_written(*id),
                Constant(_) | Field(..) | Index(..) | Swizzle(..) | Convert(_) | Unary(..) | Binary(..) => true,
                Flat(_) | Repack(_) | Fill(_) | Select(..) | Conditional(..) => true,
                _ => false,
            };
        });
        may_be
    }

    /// Whether the variable starts with a constant.
    fn fold_initializer(&mut self, id: VariableId) -> bool {
        if !self.statics.constants.contains_key(&id) {
            let constant = self.program.variables[id].initializer.and_then(|root| self.constant_in_memory(root));
            self.statics.constants.extend(constant.map(|constant| (id, constant)));
        }
        self.statics.constants.contains_key(&id)
    }

    /// Calls the function that initializes static variables.
    pub(super) fn run_static_initializers(&mut self) {
        if let Some(function) = self.statics.function {
            self.ir.call(function, &[]);
        }
    }

    /// Whether there was one to emit.
    pub(super) fn emit_next_initializer(&mut self) -> bool {
        let Some(id) = self.statics.pending.pop() else { return false };
        let Some(frame) = self.statics.frame.take() else { return false };
        self.frame = frame;
        let variable = &self.program.variables[id];
        let first = self.new_block(&format!("{}.init", variable.name));
        self.ir.set_span(variable.span);
        self.enter(first);
        let place = self.variable(id);
        self.start_variable(id, &place);
        self.statics.initializers.insert((variable.initializer.map(Id::index), id.index()), (first, self.block()));
        self.statics.frame = Some(self.frame.clone());
        true
    }

    /// Chains the initializers in the order of their definitions. With none, their function goes.
    pub(super) fn close_initializer(&mut self) {
        let Some(frame) = self.statics.frame.take() else { return };
        self.frame = frame;
        let function = self.frame.function;
        if self.statics.initializers.is_empty() {
            self.ir.calls_of(function).into_iter().for_each(|call| self.ir.erase(call));
            return self.ir.erase_function(function);
        }
        self.declare_constructor(function);
        let mut open = self.ir.blocks(function).find(|&block| self.ir.terminator(block).is_none());
        for (first, last) in std::mem::take(&mut self.statics.initializers).into_values() {
            if let Some(previous) = open.replace(last) {
                self.ir.position = Position::End(previous);
                self.ir.jump(first);
            }
            let mut next = Some(first);
            while let Some(block) = next {
                next = self.ir.next_block(block).filter(|_| block != last);
                self.ir.place_block(block, None);
            }
        }
        if let Some(last) = open {
            self.ir.position = Position::End(last);
            self.ir.insert(Op::Ret, ir::TypeId::VOID, &[]);
        }
        self.end_function();
    }

    /// The place of a variable that all functions share.
    fn define_global(&mut self, id: VariableId) -> Place {
        let variable = &self.program.variables[id];
        let constant = self.statics.constants.get(&id).copied();
        let is_constant = constant.is_some() && !self.usage.is_written(id);
        if let Some((constant, scalar)) = constant.zip(self.types.scalar(variable.ty)).filter(|_| is_constant) {
            return Place::of_value(variable.ty, self.convert(constant, memory_scalar(scalar), scalar));
        }
        let ty = self.variable_type(variable.ty);
        let (space, initializer) = match variable.storage {
            Storage::GroupShared => (GROUP_SHARED_SPACE, self.ir.undef(ty)),
            _ => (0, constant.unwrap_or_else(|| self.zero_in_memory(variable.ty))),
        };
        if variable.storage == Storage::Static && constant.is_none() && self.needs_start(id) {
            self.statics.pending.push(id);
        }
        let name = match variable.storage {
            Storage::Static | Storage::GroupShared => qualified(&variable.scopes, &variable.name),
            _ => format!("{}.{}", self.ir.name(self.frame.function), variable.name),
        };
        let global = self.add_global(&name, space, initializer);
        self.ir[global].is_constant = is_constant;
        Place { is_precise: variable.modifiers.contains(Modifiers::PRECISE), ..Place::in_memory(variable.ty, global) }
    }

    /// An internal global, whose span is the one at hand.
    pub(super) fn add_global(&mut self, name: &str, address_space: u32, initializer: Value) -> GlobalId {
        let mut data = Global::new(self.ir.type_of(initializer));
        data.symbol.set_linkage(Linkage::Internal);
        data.symbol.span = self.ir.span();
        data.symbol.align = Some(ir::Align::of(self.ir.types.abi_align(data.value_type)));
        let global = self.ir.add_global(name, address_space, data);
        self.ir.set_initializer(global, Some(initializer));
        global
    }
}

/// Declarations and uses.
impl Emitter<'_> {
    pub(super) fn variable(&mut self, id: VariableId) -> Place {
        if let Some(place) = self.frame.variables.get(&id).or_else(|| self.statics.places.get(&id)) {
            return place.clone();
        }
        let variable = &self.program.variables[id];
        self.at(variable.span, |this| match variable.storage {
            Storage::Uniform(_) => Place::new(variable.ty, Root::Uniform(id)),
            Storage::Subobject => Place::new(variable.ty, Root::Nothing),
            Storage::Local | Storage::Parameter if !this.statics.constants.contains_key(&id) => this.allocate(id),
            _ => {
                let place = this.define_global(id);
                this.statics.places.entry(id).or_insert(place).clone()
            }
        })
    }

    /// Gives a local or a parameter its memory.
    pub(super) fn allocate(&mut self, id: VariableId) -> Place {
        let variable = &self.program.variables[id];
        let mut place = self.temporary(variable.ty, &format!("{}.addr", variable.name));
        place.is_precise = variable.modifiers.contains(Modifiers::PRECISE);
        if let (Root::Memory(Value::Inst(alloca)), true) = (place.root, place.is_precise) {
            self.mark_precise(alloca);
        }
        self.frame.variables.insert(id, place.clone());
        place
    }

    /// `is_skippable` says that a later `case` may see the variable without passing here.
    pub(super) fn declare(&mut self, id: VariableId, is_skippable: bool) {
        let variable = &self.program.variables[id];
        if variable.storage == Storage::StaticLocal {
            return self.declare_static_local(id);
        }
        if variable.storage != Storage::Local {
            return;
        }
        let is_fixed = !self.usage.is_written(id) && !variable.modifiers.contains(Modifiers::PRECISE);
        let has_array = self.contents(variable.ty).has_array;
        if is_fixed && (has_array || variable.modifiers.contains(Modifiers::CONST)) && self.fold_initializer(id) {
            return;
        }
        let alias = variable.initializer.filter(|_| is_fixed && has_array && !is_skippable);
        let Some(source) = alias.filter(|&source| !self.makes_temporary(source)) else {
            let place = self.variable(id);
            self.start_variable(id, &place);
            return;
        };
        let place = self.place(source);
        if self.never_changes(source, &place) {
            self.frame.variables.insert(id, place);
        } else {
            let copy = self.variable(id);
            self.copy(&copy, &place);
        }
    }

    /// Whether the place that an expression gave holds the same value for as long as it can be named.
    pub(super) fn never_changes(&self, id: ExprId, place: &Place) -> bool {
        let is_fixed = |id: VariableId| {
            let variable = &self.program.variables[id];
            !self.usage.is_written(id) && !variable.modifiers.intersects(Modifiers::OUT | Modifiers::GROUPSHARED)
        };
        place.is_read_only() || self.is_private(place) && usage::variable_of(self.program, id).is_some_and(is_fixed)
    }

    fn declare_static_local(&mut self, id: VariableId) {
        if self.fold_initializer(id) || !self.needs_start(id) {
            return;
        }
        let place = self.variable(id);
        let (zero, one) = (self.ir.const_i32(0), self.ir.const_i32(1));
        let guard = self.statics.guards.get(&id).copied().unwrap_or_else(|| {
            let name = format!("{}.guard", self.program.variables[id].name);
            self.add_global(&name, 0, zero)
        });
        self.statics.guards.insert(id, guard);
        let state = self.ir.load(ir::TypeId::I32, guard.into(), None);
        let is_first = self.ir.named("is.first").icmp(IntPredicate::Eq, state.into(), zero);
        let (start, end) = (self.new_block("static.start"), self.new_block("static.end"));
        self.ir.branch(is_first, start, end);
        self.enter(start);
        self.start_variable(id, &place);
        self.ir.store(one, guard.into(), None);
        self.ir.jump(end);
        self.enter(end);
    }

    fn needs_start(&mut self, id: VariableId) -> bool {
        let variable = &self.program.variables[id];
        variable.initializer.is_some() || self.contents(variable.ty).has_ray_query
    }

    /// Gives a variable its first value.
    fn start_variable(&mut self, id: VariableId, place: &Place) {
        let variable = &self.program.variables[id];
        match variable.initializer {
            Some(source) if self.is_aggregate(variable.ty) => self.initialize(place, source),
            Some(source) => {
                let value = self.value(source);
                self.name_value(value, source, &variable.name);
                self.store(place, value);
            }
            None => {
                self.clear_bit_fields(place);
                self.allocate_ray_queries(place);
            }
        }
    }

    pub(super) fn allocate_ray_queries(&mut self, place: &Place) {
        if !self.contents(place.ty).has_ray_query {
            return;
        }
        for leaf in self.leaves(place) {
            if let Some(query) = self.types.as_object(leaf.ty).filter(|object| object.kind == ObjectKind::RayQuery) {
                let flags = self.ir.const_i32(query.number);
                let query = derived::call(self.ir.named("query"), DxilOp::AllocateRayQuery, ir::TypeId::VOID, &[flags]);
                self.store(&leaf, query.into());
            }
        }
    }
}
