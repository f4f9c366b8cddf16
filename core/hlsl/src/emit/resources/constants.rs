//! Constant buffers: their members, and the types that describe them.

use dixel_ir::{self as ir, Diagnostic, Value};

use crate::emit::Emitter;
use crate::emit::place::Place;
use crate::layout::{Packing, ROW};
use crate::tree::{BufferId, Storage, Variable, VariableId};
use crate::types::{Shape, Type, TypeId};

/// Direct3D allows 4096 rows.
const MOST_BYTES: u64 = 4096 * ROW;

#[derive(Default)]
pub struct ConstantBuffer {
    pub members: Vec<VariableId>,
    pub size: u64,
}

impl Emitter<'_> {
    pub(super) fn lay_out_constant_buffers(&mut self) {
        let program = self.program;
        let is_global = |&id: &VariableId| {
            let Variable { ty, storage, .. } = program.variables[id];
            storage == Storage::Uniform(None) && program.types.as_object(program.types.innermost(ty)).is_none()
        };
        self.lay_out(None, program.variables.ids().filter(is_global).collect());
        for id in program.buffers.ids() {
            self.lay_out(Some(id), program.buffers[id].members.clone());
            self.check_pack_offsets(id);
        }
    }

    fn lay_out(&mut self, buffer: Option<BufferId>, members: Vec<VariableId>) {
        let given = |&id: &VariableId| {
            let variable = &self.program.variables[id];
            // In `$Globals`, DXC takes the number of any register for a row, whatever its letter.
            let row = variable.registers.iter().rev().find_map(|register| register.slot);
            let place = match buffer {
                Some(_) => variable.pack_offset.map(|offset| (offset.row, offset.component)),
                None => row.map(|(_, row)| (row, 0)),
            };
            (variable.ty, place.map(|(row, component)| ROW * u64::from(row) + 4 * u64::from(component)))
        };
        let given: Vec<_> = members.iter().map(given).collect();
        let (offsets, size) = self.layouts.of_buffer(&self.types, &given);
        self.resources.members.extend(members.iter().zip(offsets).map(|(&id, offset)| (id, (buffer, offset))));
        self.resources.buffers.insert(buffer, ConstantBuffer { members, size });
    }

    fn check_pack_offsets(&mut self, id: BufferId) {
        let program = self.program;
        let buffer = &program.buffers[id];
        let members = || buffer.members.iter().map(|&member| &program.variables[member]);
        for (variable, offset) in members().filter_map(|variable| Some((variable, variable.pack_offset?))) {
            let fits = match self.types.as_numeric(variable.ty) {
                Some((_, Shape::Matrix(..))) | None => offset.component == 0,
                Some((_, shape)) => offset.component == 0 || offset.component + u32::from(shape.lanes()) <= 4,
            };
            if !fits {
                let help = "a vector must fit its row, and an array, struct or matrix must start one";
                self.report(Diagnostic::error("register or offset bind not valid").at(offset.span).with_help(help));
            }
        }
        let packed = members().filter(|variable| variable.pack_offset.is_some()).count();
        if packed > 0 && packed < buffer.members.len() {
            let message = "cannot mix packoffset elements with nonpackoffset elements in a cbuffer";
            self.report(Diagnostic::warning(message).at(buffer.span));
        } else if packed > 0 {
            self.check_overlaps(Some(id), false);
        }
    }

    /// Two members at one offset are refused only if `is_used`.
    fn check_overlaps(&mut self, buffer: Option<BufferId>, is_used: bool) {
        let variables = &self.program.variables;
        let extent = |&id: &VariableId| {
            let start = self.resources.members[&id].1;
            (start, start.saturating_add(self.layouts.size(&self.types, variables[id].ty, Packing::Rows)), id)
        };
        let mut extents: Vec<_> = self.resources.buffers[&buffer].members.iter().map(extent).collect();
        extents.retain(|(start, end, _)| start < end);
        extents.sort_by_key(|&(start, ..)| start);
        for pair in extents.windows(2).filter(|pair| pair[1].0 < pair[0].1 && (is_used || pair[0].0 < pair[1].0)) {
            let mut both = [&variables[pair[0].2], &variables[pair[1].2]];
            both.sort_by_key(|variable| variable.span.start);
            let [earlier, later] = both;
            let error = Diagnostic::error(format!("packoffset overlap between '{}', '{}'", later.name, earlier.name));
            self.report(error.at(later.span).with_label(earlier.span, "the other member"));
        }
    }

    pub(in crate::emit) fn load_member(&mut self, id: VariableId, place: &Place) -> Value {
        let Some(&(buffer, offset)) = self.resources.members.get(&id) else { return self.poison(place) };
        let is_texture = buffer.is_some_and(|buffer| self.program.buffers[buffer].is_texture);
        let handle = self.buffer_handle(buffer);
        self.load_rows(handle, is_texture, offset, place)
    }

    /// The type of the handle to a `cbuffer` or to `$Globals`.
    pub(super) fn block_type(&mut self, id: Option<BufferId>, name: &str) -> ir::TypeId {
        if !self.diagnostics.iter().any(Diagnostic::is_error) {
            self.check_overlaps(id, true);
        }
        let buffer = &self.resources.buffers[&id];
        let member = |id: &VariableId| (self.program.variables[*id].ty, self.resources.members[id].1);
        let (members, size): (Vec<_>, _) = (buffer.members.iter().map(member).collect(), buffer.size);
        let contents = self.layout_type(&format!("cblayout.{name}"), &members, size);
        self.constant_buffer_type(name, contents, size)
    }

    /// The type of the handle to a `ConstantBuffer<T>`.
    pub(super) fn view_type(&mut self, element: TypeId) -> ir::TypeId {
        let Type::Struct(id) = self.types[element] else {
            return self.target_type("dx.CBuffer", Some(ir::TypeId::I32), &[]);
        };
        self.resources.buffer_types.get(&id).copied().unwrap_or_else(|| {
            let (contents, size) = (self.row_type(element), self.layouts.size(&self.types, element, Packing::Rows));
            let ty = self.constant_buffer_type(&self.types.name(element), contents, size);
            self.resources.buffer_types.insert(id, ty);
            ty
        })
    }

    /// The contents get a named struct around them, so that not every access spells all their offsets.
    fn constant_buffer_type(&mut self, name: &str, contents: ir::TypeId, size: u64) -> ir::TypeId {
        if size > MOST_BYTES {
            self.error(format!("the constant buffer '{name}' has {size} bytes, over the maximum of {MOST_BYTES}"));
        }
        let named = self.ir.types.declare_struct(&format!("cbuffer.{name}"));
        self.ir.types.define_struct(named, &[contents], false);
        let layout = self.target_type("dx.Layout", Some(named), &[size as u32, 0]);
        self.target_type("dx.CBuffer", Some(layout), &[])
    }

    fn layout_type(&mut self, name: &str, members: &[(TypeId, u64)], size: u64) -> ir::TypeId {
        let (mut fields, mut numbers) = (Vec::new(), vec![size as u32]);
        for &(ty, offset) in members {
            if self.layouts.size(&self.types, ty, Packing::Rows) > 0 {
                fields.push(self.row_type(ty));
                numbers.push(offset as u32);
            }
        }
        let record = self.ir.types.declare_struct(name);
        self.ir.types.define_struct(record, &fields, false);
        self.target_type("dx.Layout", Some(record), &numbers)
    }

    fn row_type(&mut self, ty: TypeId) -> ir::TypeId {
        match self.types[ty] {
            Type::Array(element, length) => {
                let element = self.row_type(element);
                self.ir.types.array(element, length.unwrap_or(0).into())
            }
            Type::Struct(id) => self.resources.row_types.get(&id).copied().unwrap_or_else(|| {
                let layout = self.layouts.of_struct(&self.types, id, Packing::Rows);
                let units: Vec<_> = layout.units.iter().map(|unit| (unit.ty, unit.offset)).collect();
                let size = self.layouts.size(&self.types, ty, Packing::Rows);
                let made = self.layout_type(&format!("cblayout.{}", self.types.name(ty)), &units, size);
                self.resources.row_types.insert(id, made);
                made
            }),
            _ => self.buffer_type(ty),
        }
    }
}
