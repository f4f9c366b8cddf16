//! Which registers each resource takes, and the handles to them.

use dixel_dxil::{RangeSize, ResourceClass};
use dixel_ir::{
    self as ir, Diagnostic, GlobalId, Id, InstId, IntPredicate, Intrinsic, Linkage, Span, UnnamedAddr, Value,
};

use crate::emit::place::{Place, Step};
use crate::emit::types::class_of;
use crate::emit::{Emitter, qualified};
use crate::modifiers::Modifiers;
use crate::tree::{BufferId, Register, VariableId};
use crate::types::{Object, ObjectKind, Type, TypeId};

/// The most resources that a variable index may choose among, where they are no array of registers.
const MOST_CHOICES: u64 = 256;

/// What takes registers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slot {
    /// A `cbuffer` or `tbuffer`, or `$Globals`.
    Buffer(Option<BufferId>),
    /// A resource or an array of them.
    Variable(VariableId),
    /// One resource in a struct or a `cbuffer`, by its number among the variable's resources of its class.
    Embedded(VariableId, ResourceClass, u64),
}

/// The order in which DXC gives out registers. Ties go by first use.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Globals,
    /// By the number of the variable. A `cbuffer` has that of its first member.
    Declared(usize),
    /// By buffer. In each, those in structs and arrays come in order, and then the others from last to first.
    Embedded(usize, bool, isize),
    TextureBuffer(usize),
}

pub struct Binding {
    pub name: String,
    pub object: Object,
    handle_type: ir::TypeId,
    pub register: Option<u32>,
    pub space: u32,
    size: RangeSize,
    rank: Rank,
    span: Span,
    name_text: Option<GlobalId>,
    /// The calls that wait for its place in the order of implicit bindings.
    calls: Vec<InstId>,
}

impl Emitter<'_> {
    /// The handle at a place in a uniform variable.
    pub(in crate::emit) fn bound_handle(&mut self, id: VariableId, place: &Place) -> Value {
        let variable = &self.program.variables[id];
        let Some(object) = self.types.as_object(place.ty).filter(|object| object.kind.is_resource()) else {
            self.error(format!("a '{}' cannot be given by the application", self.types.name(place.ty)));
            return self.poison(place);
        };
        let is_range = self.types.as_object(self.types.innermost(variable.ty)).is_some();
        if self.resources.members.contains_key(&id) && !(is_range && self.is_out_of_buffer(id, object)) {
            return self.embedded_handle(id, place, object);
        }
        let (mut index, mut ty) = (self.ir.const_i32(0), variable.ty);
        let mut size = Some(1u64);
        for &step in &place.steps {
            let (Step::Element(inner), Type::Array(element, length)) = (step, self.types[ty]) else { break };
            let outer = self.scaled(index, length.unwrap_or(1).into());
            (index, ty) = (self.sum(outer, inner), element);
            size = size.zip(length).map(|(size, length)| size.saturating_mul(length.into()));
        }
        let slot = Slot::Variable(id);
        if !self.resources.bindings.contains_key(&slot) {
            let rank = if object.kind == ObjectKind::TextureBuffer { Rank::TextureBuffer } else { Rank::Declared };
            let name = qualified(&variable.scopes, &variable.name);
            let mut binding = self.binding(name, object, &variable.registers, rank(id.index()), variable.span);
            binding.size =
                size.map_or(RangeSize::Unbounded, |size| RangeSize::decode(size.min(u32::MAX.into()) as u32));
            if variable.modifiers.contains(Modifiers::GLOBALLYCOHERENT) {
                binding.object.modifiers |= Modifiers::GLOBALLYCOHERENT;
            }
            self.resources.bindings.insert(slot, binding);
        }
        if place.steps.is_empty() { self.only_handle(slot) } else { self.create_handle(slot, index) }
    }

    /// Whether a resource in a `cbuffer` is bound as it would be outside, because no rule of DXC's covers it.
    fn is_out_of_buffer(&self, id: VariableId, object: Object) -> bool {
        matches!(self.types[self.program.variables[id].ty], Type::Array(_, None))
            || object.kind == ObjectKind::ConstantBuffer
    }

    fn binding(&mut self, name: String, object: Object, registers: &[Register], rank: Rank, span: Span) -> Binding {
        let (register, space) = self.chosen_register(registers);
        let (handle_type, size) = (self.handle_type(object), RangeSize::Bounded(1));
        Binding { name, object, handle_type, register, space, size, rank, span, name_text: None, calls: Vec::new() }
    }

    /// The handle to a `cbuffer` or `tbuffer`, or to `$Globals`.
    pub(super) fn buffer_handle(&mut self, id: Option<BufferId>) -> Value {
        let slot = Slot::Buffer(id);
        if !self.resources.bindings.contains_key(&slot) {
            let buffer = id.map(|id| &self.program.buffers[id]);
            let first = self.resources.buffers[&id].members.first().copied();
            let number = first.map_or(0, Id::index);
            let (kind, rank) = match buffer {
                None => (ObjectKind::ConstantBuffer, Rank::Globals),
                Some(buffer) if buffer.is_texture => (ObjectKind::TextureBuffer, Rank::TextureBuffer(number)),
                Some(_) => (ObjectKind::ConstantBuffer, Rank::Declared(number)),
            };
            let object = Object { kind, element: TypeId::VOID, number: 0, modifiers: Modifiers::empty() };
            let span = buffer.map(|buffer| buffer.span).or(first.map(|first| self.program.variables[first].span));
            let (name, registers) = buffer.map_or(("$Globals", &[][..]), |buffer| (&buffer.name, &buffer.registers));
            let mut binding = self.binding(name.to_owned(), object, registers, rank, span.unwrap_or_default());
            if kind == ObjectKind::ConstantBuffer {
                binding.handle_type = self.at(binding.span, |this| this.block_type(id, name));
            }
            self.resources.bindings.insert(slot, binding);
        }
        self.only_handle(slot)
    }

    /// Each resource in a struct or a `cbuffer` is bound by itself, so a variable index chooses among bindings.
    /// That is legal only if it comes down to a constant, which is for the passes to find.
    fn embedded_handle(&mut self, id: VariableId, place: &Place, object: Object) -> Value {
        let (mut ty, mut choices) = (place.root_type, 1u64);
        let mut first_unknown = None;
        for (number, &step) in place.steps.iter().enumerate() {
            if let (Step::Element(index), Some((_, length))) = (step, self.element_of(ty))
                && self.ir.as_u32(index).is_none()
            {
                choices = choices.saturating_mul(length.into());
                first_unknown = first_unknown.or(Some((number, index, length)));
            }
            ty = self.type_after(ty, step);
        }
        let Some((number, index, length)) = first_unknown else { return self.known_embedded_handle(id, place, object) };
        if !(1..=MOST_CHOICES).contains(&choices) {
            self.error("index for resource array inside cbuffer must be a literal expression");
            return self.poison(place);
        }
        let mut known = place.clone();
        let mut chosen = None;
        for candidate in 0..length {
            let candidate = self.ir.const_i32(candidate);
            known.steps[number] = Step::Element(candidate);
            let handle = self.embedded_handle(id, &known, object);
            chosen = Some(chosen.map_or(handle, |others| {
                let is_meant = self.ir.icmp(IntPredicate::Eq, index, candidate);
                self.ir.select(is_meant, handle, others)
            }));
        }
        chosen.unwrap_or_else(|| self.poison(place))
    }

    fn known_embedded_handle(&mut self, id: VariableId, place: &Place, object: Object) -> Value {
        let (variable, class) = (&self.program.variables[id], class_of(object.kind));
        let (mut name, mut ty, mut before) = (qualified(&variable.scopes, &variable.name), variable.ty, 0u64);
        for &step in &place.steps {
            let inner = self.type_after(ty, step);
            let skipped = match (step, self.program.types.as_struct(ty)) {
                (Step::Field(number), Some(record)) => {
                    name = format!("{name}.{}", record.fields[number as usize].name);
                    let earlier = record.fields[..number as usize].iter();
                    earlier.map(|field| self.contents(field.ty).resources[class as usize]).fold(0, u64::saturating_add)
                }
                (Step::Element(index), _) => {
                    let index = self.ir.as_u64(index).unwrap_or(0);
                    name = format!("{name}.{index}");
                    self.contents(inner).resources[class as usize].saturating_mul(index)
                }
                _ => 0,
            };
            (ty, before) = (inner, before.saturating_add(skipped));
        }
        let slot = Slot::Embedded(id, class, before);
        if !self.resources.bindings.contains_key(&slot) {
            let buffer = self.resources.members[&id].0.map_or(0, |buffer| buffer.index() + 1);
            let (is_direct, number) = (place.steps.is_empty(), id.index() as isize);
            let rank = Rank::Embedded(buffer, is_direct, if is_direct { -number } else { number });
            let mut binding = self.binding(name, object, &[], rank, variable.span);
            binding.space = 0;
            binding.register = self
                .first_embedded_register(&variable.registers, class)
                .map(|first| before.saturating_add(first.into()).min(u32::MAX.into()) as u32);
            self.resources.bindings.insert(slot, binding);
        }
        self.only_handle(slot)
    }

    /// The handle of a binding that is no array, which each function makes once.
    fn only_handle(&mut self, slot: Slot) -> Value {
        self.frame.handles.get(&slot).copied().unwrap_or_else(|| {
            let (zero, span) = (self.ir.const_i32(0), self.resources.bindings[&slot].span);
            let handle = self.at(span, |this| this.in_prologue(|this| this.create_handle(slot, zero)));
            self.frame.handles.insert(slot, handle);
            handle
        })
    }

    fn create_handle(&mut self, slot: Slot, index: Value) -> Value {
        let name_text = self.name_text(slot);
        let Binding { ref name, object, handle_type, register, space, size, .. } = self.resources.bindings[&slot];
        let (intrinsic, numbers) = match register {
            Some(register) => (Intrinsic::DxResourceHandleFromBinding, [space, register, size.encode()]),
            None => (Intrinsic::DxResourceHandleFromImplicitBinding, [0, space, size.encode()]),
        };
        let [first, second, size] = numbers.map(|number| self.ir.const_i32(number));
        let args = [first, second, size, index, self.ir.const_bool(false), name_text.into()];
        let call = self.ir.named(name).call_intrinsic(intrinsic, handle_type, &args);
        self.describe_handle(call, object);
        if register.is_none() {
            self.resources.bindings[&slot].calls.push(call);
        }
        call.into()
    }

    /// Made on the binding's first use, which is also when it is checked.
    fn name_text(&mut self, slot: Slot) -> GlobalId {
        let Binding { ref name, name_text, register, size, span, .. } = self.resources.bindings[&slot];
        if let Some(known) = name_text {
            return known;
        }
        let (label, text) = (format!("{name}.str"), self.ir.const_bytes(format!("{name}\0").as_bytes()));
        if let (Some(first), RangeSize::Bounded(size)) = (register, size)
            && first.checked_add(size).is_none()
        {
            self.report(
                Diagnostic::error(format!("the registers of '{name}' go past the last of their space")).at(span),
            );
        }
        let global = self.at(span, |this| this.add_global(&label, 0, text));
        self.ir[global].is_constant = true;
        self.ir[global].symbol.set_linkage(Linkage::Private);
        self.ir[global].symbol.unnamed_addr = Some(UnnamedAddr::Global);
        *self.resources.bindings[&slot].name_text.insert(global)
    }

    pub(super) fn order_implicit_bindings(&mut self) {
        let mut implicit: Vec<&Binding> =
            self.resources.bindings.values().filter(|each| each.register.is_none()).collect();
        implicit.sort_by_key(|binding| binding.rank);
        for (order, binding) in (0..).zip(implicit) {
            let order = self.ir.const_i32(order);
            binding.calls.iter().for_each(|&call| self.ir.set_operand(call, 0, order));
        }
    }
}
