//! Turns reads of a constant buffer's member globals into loads of rows.

mod packing;

use dixel_ir::analysis::dead_code::erase_dead;
use dixel_ir::{Builder, Diagnostic, Module, Op, TypeId, Value};

use self::packing::{Packing, Packings};
use crate::shared::buffers::medium::{self, Medium};
use crate::shared::buffers::members::{LIST, Member, members};
use crate::shared::buffers::rows::Rows;
use crate::shared::buffers::transfers::{self, Padding};
use crate::shared::buffers::walk::{Access, accesses_through};
use crate::shared::buffers::{Offset, Widths, aligned_offset, unsupported_use};
use crate::shared::transfers::Transfer;
use crate::{Context, declare_pass};

declare_pass! {
    /// Replaces each read of a constant buffer's member with loads of the 16-byte rows that hold it.
    ///
    /// Clang gives each member of a `cbuffer` a global in address space 2, and lists them in `!hlsl.cbs`. DXIL
    /// reads a constant buffer only through its handle, a row at a time, and each element of an array there starts
    /// a new row. The globals and the list are removed.
    ///
    /// Before:
    /// ```llvm
    /// @Light.cb = global target("dx.CBuffer", target("dx.Layout", <{ [2 x float] }>, 20, 0)) poison
    /// @weights = external addrspace(2) global [2 x float]
    ///
    /// define float @second_weight() {
    ///   %w = load float, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @weights, i32 4)
    ///   ret float %w
    /// }
    ///
    /// !hlsl.cbs = !{!0}
    /// !0 = !{ptr @Light.cb, ptr addrspace(2) @weights}
    /// ```
    ///
    /// After:
    /// ```llvm
    /// %w.load = call { float, float, float, float } @llvm.dx.resource.load.cbufferrow.4...(... %Light.cb, i32 1)
    /// %w.extract = extractvalue { float, float, float, float } %w.load, 0
    /// ```
    pub static PASS = ("dxil-cbuffer-access", "DXIL CBuffer Access", run);
}

fn run(module: &mut Module, _: &mut Context) -> Result<(), Diagnostic> {
    if module.metadata.named(LIST).is_none() {
        return Ok(());
    }
    let members = members(module)?;
    let (mut packings, mut widths) = (Packings::default(), Widths::new(module));
    for &member in &members {
        let ty = module[member.global].value_type;
        let has_16_bit_types = widths.allows_16_bits(module, ty);
        let packing = packings.of_member(&mut module.types, ty, member.room);
        Reader { member, packing: &packing, has_16_bit_types }.replace_all(module)?;
    }
    module.remove_named_metadata(LIST);
    for member in members {
        if !module.is_erased(member.global) {
            module.erase_global(member.global);
        }
    }
    Ok(())
}

struct Reader<'p> {
    member: Member,
    packing: &'p Packing,
    has_16_bit_types: bool,
}

impl Reader<'_> {
    fn replace_all(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let accesses = accesses_through(module, self.member.global.into())?;
        let mut loads = Vec::new();
        for access in &accesses.found {
            let (user, span) = (access.user, module.span_of(access.user));
            let copy = Transfer::of(module, user).filter(|_| access.index == 1);
            let builder = &mut Builder::before(module, user);
            match (builder[user].op, copy) {
                (Op::Load { .. }, _) => self.replace_load(builder, access).map(|value| loads.push((user, value))),
                (_, Some(copy)) => self.replace_copy(builder, access, &copy),
                (Op::Store { .. }, _) if access.index == 1 => {
                    Err(Diagnostic::error("a constant buffer can only be read"))
                }
                _ => Err(unsupported_use(builder, user, "a constant buffer")),
            }
            .map_err(|error| error.at(span))?;
        }
        // The addresses were found beforehand, so a later one can have used an earlier load as its index.
        loads.into_iter().for_each(|(load, value)| module.replace_inst(load, value));
        erase_dead(module, accesses.steps);
        Ok(())
    }

    fn open<'n>(&'n self, builder: &mut Builder, name: &'n str) -> PackedMember<'n> {
        let buffer = self.member.buffer;
        let ty = builder[buffer].value_type;
        let handle = builder.named_after(buffer, "").load(ty, buffer.into(), None).into();
        let rows = Rows { handle, name, has_16_bit_types: self.has_16_bit_types };
        PackedMember { rows, start: self.member.offset, packing: self.packing }
    }

    fn replace_load(&self, builder: &mut Builder, access: &Access) -> Result<Value, Diagnostic> {
        let load = access.user;
        let (name, ty) = (builder.name(load).to_owned(), builder[load].ty);
        let at = match builder[load].op {
            Op::Load { align, .. } => aligned_offset(builder, &access.address, align),
            _ => Offset::of(&access.address),
        };
        let mut member = self.open(builder, &name);
        let value = medium::load(builder, &mut member, ty, &at)?;
        builder.replace_uses(load, value);
        Ok(value)
    }

    fn replace_copy(&self, builder: &mut Builder, access: &Access, copy: &Transfer) -> Result<(), Diagnostic> {
        let at = aligned_offset(builder, &access.address, copy.source.1);
        let pieces = transfers::cut(builder, copy, self.packing.plain, &at, Padding::Skipped)?;
        if !pieces.is_empty() {
            let [destination, source] = [copy.target, copy.source].map(|(pointer, _)| builder.name(pointer));
            let name = format!("memcpy.{destination}.{source}");
            let mut member = self.open(builder, &name);
            for piece in pieces {
                let value = medium::load(builder, &mut member, piece.ty, &at.plus(piece.offset))?;
                let (pointer, align) = piece.pointer(builder.named(&name).named(".dest"), copy.target);
                builder.store(value, pointer, Some(align));
            }
        }
        builder.erase(access.user);
        Ok(())
    }
}

/// A member in its buffer, with offsets as in its global.
struct PackedMember<'a> {
    rows: Rows<'a>,
    start: u64,
    packing: &'a Packing,
}

impl Medium for PackedMember<'_> {
    fn unit(&self) -> TypeId {
        if self.rows.has_16_bit_types && self.packing.unit_size == 2 { TypeId::I16 } else { TypeId::I32 }
    }

    fn read(&mut self, builder: &mut Builder, ty: TypeId, at: &Offset) -> Option<Value> {
        self.rows.lane_size(builder, ty)?;
        let size = builder.types.store_size(ty);
        let located = self.packing.locate(builder, at, size)?;
        self.rows.read(builder, ty, &located.plus(self.start))
    }
}
