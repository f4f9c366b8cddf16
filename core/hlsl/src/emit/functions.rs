//! Functions: their instances, frames and bodies.
//!
//! A number, vector, matrix or handle is passed by value. Anything else is passed as a place, by the values that the
//! place is made of. So a method that is called on a variable and on a buffer's element has an instance for each.

use std::collections::VecDeque;

use dixel_ir::{
    self as ir, AttrKind, Attribute, BlockId, Builder, Diagnostic, FuncId, InstId, Linkage, Op, Position, Span, Value,
};
use rustc_hash::FxHashMap;

use super::loops::{Exits, Loop};
use super::place::{Place, Root};
use super::resources::Slot;
use super::{Emitter, qualified};
use crate::modifiers::Modifiers;
use crate::tree::{FunctionId, VariableId};
use crate::types::TypeId;

/// The state of the function that is being emitted.
#[derive(Clone)]
pub struct Frame {
    pub function: FuncId,
    /// Stands after the allocas and handles at the top, until the function ends.
    prologue_end: InstId,
    pub variables: FxHashMap<VariableId, Place>,
    pub handles: FxHashMap<Slot, Value>,
    pub this: Option<Place>,
    /// Where a result goes that is an aggregate, or precise.
    pub result: Option<Place>,
    pub currents: Vec<Place>,
    pub operands: Vec<Place>,
    /// One for each loop and switch around the statement at hand.
    pub exits: Vec<Exits>,
}

impl Frame {
    /// Gives a function its first block, and puts the builder there.
    pub fn open(builder: &mut Builder, function: FuncId) -> Self {
        builder.position = Position::End(builder.append_block(function, "entry"));
        let nothing = builder.poison(ir::TypeId::I32);
        Self {
            function,
            prologue_end: builder.insert(Op::Freeze, ir::TypeId::I32, &[nothing]),
            variables: FxHashMap::default(),
            handles: FxHashMap::default(),
            this: None,
            result: None,
            currents: Vec::new(),
            operands: Vec::new(),
            exits: Vec::new(),
        }
    }
}

/// A function with the places of its arguments, in which each value is poison of its type.
type Instance = (FunctionId, Vec<Place>);

#[derive(Default)]
pub struct Functions {
    instances: FxHashMap<Instance, FuncId>,
    pending: VecDeque<(Instance, FuncId)>,
    /// The calls that each function makes.
    calls: FxHashMap<FuncId, Vec<(FuncId, Span)>>,
    pub loops: Vec<Loop>,
}

/// A function that nothing outside the module calls.
pub fn add_helper(builder: &mut Builder, name: &str, ty: ir::TypeId) -> FuncId {
    let function = builder.add_function(name, ty);
    builder[function].symbol.set_linkage(Linkage::Internal);
    builder[function].attributes = builder.attributes.function_list(vec![Attribute::Flag(AttrKind::AlwaysInline)]);
    function
}

impl Emitter<'_> {
    pub(super) fn begin_function(&mut self, function: FuncId) {
        self.frame = Frame::open(&mut self.ir, function);
    }

    /// The caller has ended the last block.
    pub(super) fn end_function(&mut self) {
        self.ir.erase(self.frame.prologue_end);
    }

    /// Builds at the top of the function at hand.
    pub(super) fn in_prologue<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let position = std::mem::replace(&mut self.ir.position, Position::Before(self.frame.prologue_end));
        let built = build(self);
        self.ir.position = position;
        built
    }

    /// A block that has no place until it is entered.
    pub(super) fn new_block(&mut self, name: &str) -> BlockId {
        self.ir.create_block(self.frame.function, name)
    }

    pub(super) fn enter(&mut self, block: BlockId) {
        self.ir.place_block(block, None);
        self.ir.position = Position::End(block);
    }

    pub(super) fn block(&self) -> BlockId {
        match self.ir.position {
            Position::End(block) => block,
            Position::Before(inst) => self.ir[inst].block.expect("the builder stands at a placed instruction"),
        }
    }

    /// The instance that takes values and pointers to private memory, as other modules call it.
    pub(super) fn plain_function(&mut self, id: FunctionId) -> FuncId {
        let arguments = self.plain_arguments(id);
        self.instance(id, arguments).0
    }

    pub(super) fn plain_arguments(&mut self, id: FunctionId) -> Vec<Place> {
        let (program, pointer) = (self.program, self.ir.poison(ir::TypeId::PTR));
        let function = &program.functions[id];
        let mut arguments: Vec<Place> = function.this.iter().map(|&ty| Place::in_memory(ty, pointer)).collect();
        for parameter in function.parameters.iter().map(|&parameter| &program.variables[parameter]) {
            let by_value = Place::new(parameter.ty, Root::Nothing);
            let is_reference = self.is_aggregate(parameter.ty) || parameter.modifiers.contains(Modifiers::OUT);
            arguments.push(match is_reference || self.contents(parameter.ty).has_ray_query {
                true => Place::in_memory(parameter.ty, pointer),
                false => Place::of_value(parameter.ty, self.poison(&by_value)),
            });
        }
        arguments
    }

    /// The instance for these arguments, and the values to call it with.
    fn instance(&mut self, id: FunctionId, mut arguments: Vec<Place>) -> (FuncId, Vec<Value>) {
        let mut values = Vec::new();
        for argument in &mut arguments {
            let ty = self.types.canonical(argument.ty);
            match argument.root {
                Root::Value(_) => *argument = Place::of_value(ty, self.load(argument)),
                Root::Memory(_) if argument.lanes.is_empty() && argument.bits.is_none() => {
                    *argument =
                        Place { is_precise: argument.is_precise, ..Place::in_memory(ty, self.address(argument)) };
                }
                _ => {}
            }
            for value in argument.values_mut() {
                let ty = self.ir.type_of(*value);
                values.push(std::mem::replace(value, self.ir.poison(ty)));
            }
        }
        let instance = (id, arguments);
        let known = self.functions.instances.get(&instance).copied();
        (known.unwrap_or_else(|| self.declare_instance(instance, &values)), values)
    }

    fn declare_instance(&mut self, instance: Instance, values: &[Value]) -> FuncId {
        let source = &self.program.functions[instance.0];
        let (result, result_pointer) = match self.is_aggregate(source.result) {
            true => (ir::TypeId::VOID, Some(ir::TypeId::PTR)),
            false => (self.value_type(source.result), None),
        };
        let params: Vec<_> =
            result_pointer.into_iter().chain(values.iter().map(|&value| self.ir.type_of(value))).collect();
        let (name, ty) = (qualified(&source.scopes, &source.name), self.ir.types.function(result, &params));
        let function = match source.body {
            Some(_) => add_helper(&mut self.ir, &name, ty),
            None => self.ir.add_function(&name, ty),
        };
        self.ir[function].symbol.span = source.span;
        let is_library = self.options.target.stage == dixel_dxil::Stage::Library;
        if is_library {
            self.describe_callee(function, instance.0, &instance.1);
        }
        match source.body {
            Some(_) => self.functions.pending.push_back((instance.clone(), function)),
            None if is_library => {}
            None => self.report(
                Diagnostic::error(format!("function '{name}' is called but never defined"))
                    .with_label(source.span, "declared here")
                    .with_help("only a library may call functions that are defined elsewhere"),
            ),
        }
        self.functions.instances.insert(instance, function);
        function
    }

    /// Calls a function, with its object first. A [`Root::Value`] goes by value, and any other place by reference.
    pub(super) fn call(&mut self, id: FunctionId, arguments: Vec<Place>) -> Place {
        self.call_into(id, arguments, None)
    }

    /// An aggregate result goes to `destination` if there is one, which must be in private memory.
    pub(super) fn call_into(&mut self, id: FunctionId, arguments: Vec<Place>, destination: Option<&Place>) -> Place {
        let (ty, (callee, mut values)) = (self.program.functions[id].result, self.instance(id, arguments));
        self.functions.calls.entry(self.frame.function).or_default().push((callee, self.ir.span()));
        if self.is_aggregate(ty) {
            let result = destination.cloned().unwrap_or_else(|| self.temporary(ty, "result"));
            values.insert(0, self.address(&result));
            self.ir.call(callee, &values);
            return result;
        }
        let call = self.ir.named("call").call(callee, &values);
        if ty == TypeId::VOID { Place::nothing() } else { Place::of_value(ty, call) }
    }

    /// Whether there was one to emit.
    pub(super) fn emit_next_function(&mut self) -> bool {
        let Some(((id, arguments), function)) = self.functions.pending.pop_front() else { return false };
        let source = &self.program.functions[id];
        self.ir.set_span(source.span);
        self.begin_function(function);
        let mut args = self.ir.args(function).map(Value::Arg);
        let is_precise = source.modifiers.contains(Modifiers::PRECISE) && source.result != TypeId::VOID;
        if self.is_aggregate(source.result) {
            self.frame.result = args.next().map(|pointer| {
                self.ir.set_name(pointer, "result");
                Place { is_precise, ..Place::in_memory(source.result, pointer) }
            });
        } else if is_precise {
            self.frame.result = Some(Place { is_precise, ..self.temporary(source.result, "result") });
        }
        let parameters = source.this.map(|_| None).into_iter().chain(source.parameters.iter().copied().map(Some));
        for (parameter, mut place) in parameters.zip(arguments) {
            let name = parameter.map_or("this", |parameter| &self.program.variables[parameter].name);
            for (value, arg) in place.values_mut().zip(&mut args) {
                self.ir.set_name(arg, name);
                *value = arg;
            }
            match parameter {
                Some(parameter) => self.bind_parameter(parameter, place),
                None => self.frame.this = Some(place),
            }
        }
        self.statements(source.body.as_deref().unwrap_or_default(), false);
        if self.is_reachable() {
            self.return_value(None);
        }
        self.end_function();
        true
    }

    fn bind_parameter(&mut self, id: VariableId, mut place: Place) {
        let parameter = &self.program.variables[id];
        if let Root::Value(value) = place.root {
            return self.at(parameter.span, |this| {
                let local = this.allocate(id);
                this.store(&local, value);
            });
        }
        place.is_precise |= parameter.modifiers.contains(Modifiers::PRECISE);
        self.frame.variables.insert(id, place);
    }

    /// Ends the block. Without a value, a function that has a result gives an undefined one.
    pub(super) fn return_value(&mut self, value: Option<Value>) -> InstId {
        let ty = self.ir.result_type(self.frame.function);
        let value = (ty != ir::TypeId::VOID).then(|| value.unwrap_or_else(|| self.ir.undef(ty)));
        self.ir.insert(Op::Ret, ir::TypeId::VOID, value.as_slice())
    }

    /// Reports the first call that closes a cycle.
    pub(super) fn refuse_recursion(&mut self) {
        let mut is_open: FxHashMap<FuncId, bool> = FxHashMap::default();
        let mut stack: Vec<(FuncId, usize)> = Vec::new();
        for start in self.ir.definitions() {
            if !is_open.contains_key(&start) {
                stack.push((start, 0));
            }
            while let Some((function, done)) = stack.pop() {
                let call = self.functions.calls.get(&function).and_then(|calls| calls.get(done)).copied();
                is_open.insert(function, call.is_some());
                let Some((callee, span)) = call else { continue };
                stack.push((function, done + 1));
                match is_open.get(&callee) {
                    None => stack.push((callee, 0)),
                    Some(false) => {}
                    Some(true) => {
                        let message =
                            format!("recursive functions are not allowed: '{}' calls itself", self.ir.name(callee));
                        let error = Diagnostic::error(message).at(self.ir.span_of(callee));
                        return self.report(error.with_label(span, "the recursive call"));
                    }
                }
            }
        }
    }
}
