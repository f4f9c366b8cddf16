//! Turns accesses through resource pointers into resource operations.

mod atomics;
mod raw;
mod typed;

use dixel_dxil::resource::{LayoutType, contained_type};
use dixel_dxil::{ResourceKind, ResourceType};
use dixel_ir::analysis::address::{Address, Addresses};
use dixel_ir::{Align, Builder, Diagnostic, InstId, Module, Op, TypeId, Value};
use smallvec::SmallVec;

use self::raw::RawBuffer;
use self::typed::TypedElement;
use crate::shared::buffers::rows::Rows;
use crate::shared::buffers::transfers::{self, Padding};
use crate::shared::buffers::walk::{self, Access};
use crate::shared::buffers::{Offset, Widths, aligned_offset, gives_pointer, medium, unsupported_use};
use crate::shared::transfers::{Transfer, is_transfer};
use crate::{Context, declare_pass};

declare_pass! {
    /// Replaces loads, stores, copies and atomics through a pointer into a resource with calls that name the
    /// resource's handle, an element and a byte offset.
    ///
    /// Clang writes `Buffer[i]` as a pointer, so that the optimizer can treat it as memory. DXIL has no pointers
    /// into resources: it moves up to four numbers of 16, 32 or 64 bits at a time. Anything larger is split, and
    /// anything smaller is cut out of a word. Changing one lane of a typed buffer's element loads the element first.
    ///
    /// An `atomicrmw` that DXIL lacks, such as `fadd` or `nand`, becomes a loop around a compare-exchange.
    ///
    /// Before:
    /// ```llvm
    /// define void @scale(target("dx.RawBuffer", { i32, float }, 1, 0) %buffer, i32 %i, float %x) {
    ///   %element = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", { i32, float }, 1, 0) %buffer, i32 %i)
    ///   %field = getelementptr i8, ptr %element, i32 4
    ///   store float %x, ptr %field
    ///   ret void
    /// }
    /// ```
    ///
    /// After:
    /// ```llvm
    /// call void @llvm.dx.resource.store.rawbuffer...(... %buffer, i32 %i, i32 4, float %x)
    /// ```
    pub static PASS = ("dxil-resource-access", "DXIL Resource Access", run);
}

fn run(module: &mut Module, _: &mut Context) -> Result<(), Diagnostic> {
    if module.intrinsic_calls(gives_pointer).is_empty() {
        return Ok(());
    }
    expand_transfers(module)?;
    atomics::expand_updates(module)?;
    let mut widths = Widths::new(module);
    let pointers: Vec<InstId> =
        module.all_insts().filter(|&inst| module.called_intrinsic(inst).is_some_and(gives_pointer)).collect();
    pointers.into_iter().try_for_each(|pointer| replace_pointer(module, pointer, &mut widths))
}

fn expand_transfers(module: &mut Module) -> Result<(), Diagnostic> {
    let mut addresses = Addresses::default();
    for call in module.intrinsic_calls(is_transfer) {
        let Some(transfer) = Transfer::of(module, call) else { continue };
        let sides = [transfer.target, transfer.source].map(|(pointer, _)| addresses.of(module, pointer));
        let in_resource = |side: Address| Some((contents_at(module, side.root)?, Offset::of(&side)));
        // A byte-address buffer says nothing about types, so the other side goes first.
        let resource_sides = sides.into_iter().filter_map(in_resource);
        let Some((object, at)) = resource_sides.min_by_key(|&(object, _)| object == TypeId::VOID) else { continue };
        transfers::cut(module, &transfer, object, &at, Padding::Moved)
            .and_then(|pieces| transfers::expand(&mut Builder::before(module, call), &transfer, &pieces))
            .map_err(|error| error.at(module.span_of(call)))?;
        module.erase(call);
    }
    Ok(())
}

/// The type that `pointer` points to if it is a resource pointer, and `void` if that is just bytes.
fn contents_at(module: &Module, pointer: Value) -> Option<TypeId> {
    module.called_intrinsic(pointer).filter(|&intrinsic| gives_pointer(intrinsic))?;
    let contained = contained_type(&module.types, module.type_of(module.operand(pointer.as_inst()?, 0)))?;
    let is_bytes = contained == TypeId::I8 || LayoutType::of(&module.types, contained).is_some();
    Some(if is_bytes { TypeId::VOID } else { contained })
}

fn replace_pointer(module: &mut Module, call: InstId, widths: &mut Widths) -> Result<(), Diagnostic> {
    let accesses = walk::accesses_through(module, call.into())?;
    let mut results: SmallVec<[(InstId, Option<Value>); 2]> = SmallVec::new();
    for access in accesses.found {
        let user = access.user;
        let builder = &mut Builder::before(module, user);
        let result = Pointer::read(builder, call, widths)
            .and_then(|pointer| pointer.access(builder, access))
            .map_err(|error| error.at(builder.span_of(user)))?;
        if let Some(result) = result {
            module.replace_uses(user, result);
        }
        results.push((user, result));
    }
    // The addresses were found beforehand, so a later one can have used an earlier load as its index.
    for (user, result) in results {
        match result {
            Some(result) => module.replace_inst(user, result),
            None => module.erase(user),
        }
    }
    accesses.steps.into_iter().rev().chain([call]).for_each(|inst| module.erase(inst));
    Ok(())
}

/// The result of `getpointer` or `getbasepointer`.
struct Pointer {
    handle: Value,
    /// An element's index or coordinates, or else a number of bytes.
    index: Value,
    ty: ResourceType,
    contained: TypeId,
    has_16_bit_types: bool,
}

impl Pointer {
    fn read(module: &mut Module, call: InstId, widths: &mut Widths) -> Result<Self, Diagnostic> {
        let handle = module.operand(call, 0);
        let handle_type = module.type_of(handle);
        let (ty, contained) = ResourceType::of(&module.types, handle_type)
            .zip(contained_type(&module.types, handle_type))
            .ok_or_else(|| module.error_at(call, "only a buffer or a texture has elements to point to"))?;
        let index = module.call_args(call).get(1).copied().unwrap_or_else(|| module.const_i32(0));
        let index_type = module.type_of(index);
        let has_coordinates = module.types.lanes(index_type).unwrap_or(1) == ty.kind.coordinate_count();
        if !has_coordinates
            || module.types.scalar(index_type) != TypeId::I32
            || !ty.kind.is_texture() && index_type != TypeId::I32
        {
            let (kind, count) = (ty.kind.name(), ty.kind.coordinate_count());
            return Err(module.error_at(call, format!("an element of a {kind} has {count} coordinate(s) of type i32")));
        }
        Ok(Self { handle, index, ty, contained, has_16_bit_types: widths.allows_16_bits(module, contained) })
    }

    /// Builds the replacement of an access, and gives its result if it has one.
    fn access(&self, builder: &mut Builder, access: Access) -> Result<Option<Value>, Diagnostic> {
        let Access { user, index, address } = access;
        let op = builder[user].op;
        let (align, accessed) = match op {
            Op::Load { align, .. } => (align, builder[user].ty),
            Op::Store { align, .. } if index == 1 => (align, builder.type_of(builder.operand(user, 0))),
            Op::AtomicRmw { align, .. } | Op::CmpXchg { align, .. } if index == 0 => (align, TypeId::I32),
            _ => return Err(unsupported_use(builder, user, "a resource")),
        };
        let at = self.offset(builder, address, align, accessed);
        match op {
            Op::Load { .. } => self.load(builder, user, &at).map(Some),
            _ if !self.ty.is_uav() => Err(Diagnostic::error("this writes to a resource that can only be read")),
            Op::Store { .. } => self.store(builder, builder.operand(user, 0), &at).map(|()| None),
            _ => self.atomic_place(builder, user, &at)?.perform(builder, user).map(Some),
        }
    }

    fn offset(&self, builder: &mut Builder, mut address: Address, mut align: Align, accessed: TypeId) -> Offset {
        if matches!(self.ty.kind, ResourceKind::RawBuffer | ResourceKind::CBuffer) {
            // HLSL demands that a byte address is aligned for what is there.
            if address.terms.is_empty() {
                let natural = medium::lane_size(&builder.types, accessed).unwrap_or(1);
                align = align.max(Align::of(natural).at_offset(address.offset as u64));
            }
            match builder.as_u32(self.index) {
                Some(bytes) => address.offset = address.offset.wrapping_add(bytes.into()),
                None => address.add_term(self.index, 1),
            }
        }
        aligned_offset(builder, &address, align)
    }

    fn raw_buffer(&self) -> RawBuffer {
        let element = (self.ty.kind == ResourceKind::StructuredBuffer).then_some(self.index);
        RawBuffer { handle: self.handle, element, stride: self.ty.stride, has_16_bit_types: self.has_16_bit_types }
    }

    fn typed_element(&self, builder: &Builder) -> TypedElement {
        TypedElement::new(builder, self.handle, self.index, self.ty.kind, self.contained)
    }

    fn load(&self, builder: &mut Builder, load: InstId, at: &Offset) -> Result<Value, Diagnostic> {
        let ty = builder[load].ty;
        match self.ty.kind {
            ResourceKind::CBuffer => {
                let name = builder.name(load).to_owned();
                let mut rows = Rows { handle: self.handle, name: &name, has_16_bit_types: self.has_16_bit_types };
                medium::load(builder, &mut rows, ty, at)
            }
            kind if kind.is_typed() => medium::load(builder, &mut self.typed_element(builder), ty, at),
            _ => medium::load(builder, &mut self.raw_buffer(), ty, at),
        }
    }

    fn store(&self, builder: &mut Builder, value: Value, at: &Offset) -> Result<(), Diagnostic> {
        if !self.ty.kind.is_typed() {
            return medium::store(builder, &mut self.raw_buffer(), value, at);
        }
        let mut element = self.typed_element(builder);
        element.prepare_store(builder, builder.type_of(value), at);
        medium::store(builder, &mut element, value, at)?;
        element.write_back(builder);
        Ok(())
    }

    fn atomic_place(&self, builder: &mut Builder, atomic: InstId, at: &Offset) -> Result<atomics::Place, Diagnostic> {
        let mut coordinates: SmallVec<[Value; 4]> = SmallVec::new();
        if !self.ty.kind.is_typed() {
            let (index, offset) = self.raw_buffer().coordinates(builder, at);
            coordinates.extend([index].into_iter().chain(offset));
        } else if self.ty.components > 1
            || builder.types.store_size(self.contained)
                != builder.types.store_size(builder.type_of(builder.operand(atomic, 1)))
        {
            return Err(Diagnostic::error(
                "an atomic operation on a typed resource must cover an element of one number",
            ));
        } else if let Some(lanes) = builder.types.lanes(builder.type_of(self.index)) {
            coordinates.extend((0..lanes).map(|lane| builder.extract_lane(self.index, lane)));
        } else {
            coordinates.push(self.index);
        }
        Ok(atomics::Place::new(builder, self.handle, coordinates))
    }
}
