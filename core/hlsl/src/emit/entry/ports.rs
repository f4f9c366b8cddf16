//! Reading and writing an entry point's inputs and outputs, a component at a time.

use dixel_dxil::ops::{DxilOp, derived};
use dixel_dxil::signature::{SemanticKind, SigPoint};
use dixel_ir::{self as ir, InstId, IntPredicate, Intrinsic, Value};

use super::signature::{Slot, extent};
use crate::emit::Emitter;
use crate::emit::place::{Lane, Place, Root, Step};
use crate::emit::types::{memory_scalar, scalar_type};
use crate::types::{MatrixOrder, Scalar, Shape};

/// The first argument of `llvm.dx.load.input` and `llvm.dx.store.output`, as clang gives it.
const CLANG_OPCODE: u32 = 4;

/// Where a place of numbers lies in a signature.
#[derive(Clone, Copy)]
struct Site {
    point: SigPoint,
    slot: Slot,
    /// The vertex, primitive or control point.
    vertex: Value,
    first_row: Value,
    /// As the signature holds it: a bool is an integer there.
    scalar: Scalar,
    shape: Shape,
}

impl Emitter<'_> {
    /// `None` for a mesh's indices, and for what is no number.
    fn site(&mut self, port: u32, place: &Place) -> Option<Site> {
        let (scalar, shape) = self.types.as_numeric(place.whole)?;
        let path = self.field_path(place.root_type, &place.steps);
        let port = &self.entries.ports[port as usize];
        let (point, slot, is_indexed) = (port.point?, *port.slots.get(&path)?, port.is_indexed);
        let (mut ty, mut vertex, mut row) = (place.root_type, self.ir.poison(ir::TypeId::I32), self.ir.const_i32(0));
        for (number, &step) in place.steps.iter().enumerate() {
            match (step, self.element_of(ty)) {
                (Step::Element(index), _) if is_indexed && number == 0 => vertex = index,
                (Step::Element(index), Some((_, length))) => {
                    let before = self.scaled(row, length.into());
                    row = self.sum(before, index);
                }
                _ => {}
            }
            ty = self.type_after(ty, step);
        }
        let first_row = self.scaled(row, extent(shape).0.into());
        Some(Site { point, slot, vertex, first_row, scalar: memory_scalar(scalar), shape })
    }

    fn row_and_column(&mut self, site: Site, lane: Lane) -> (Value, Value) {
        let (row, column) = match site.shape {
            Shape::Matrix(_, _, MatrixOrder::ColumnMajor) => (lane.column, lane.row),
            _ => (lane.row, lane.column),
        };
        (self.sum(site.first_row, row), column)
    }

    pub(in crate::emit) fn load_port(&mut self, port: u32, place: &Place) -> Value {
        let Some(site) =
            self.site(port, place).filter(|site| !site.point.is_output() || site.point == SigPoint::HsCpOut)
        else {
            self.error("the outputs of a mesh or geometry shader cannot be read or copied");
            return self.poison(place);
        };
        let mut values = Vec::new();
        for lane in self.lanes_of(place) {
            let (row, column) = self.row_and_column(site, lane);
            values.push(match self.ir.as_u32(column) {
                Some(column) => self.load_component(site, row, column),
                // An operation's column is a constant, so all are read and one is chosen.
                None => {
                    let all: Vec<_> =
                        (0..extent(site.shape).1).map(|column| self.load_component(site, row, column)).collect();
                    let line = self.gather(&all);
                    if all.len() == 1 { line } else { self.ir.extract_element(line, column) }
                }
            });
        }
        let value = self.gather(&values);
        self.convert(value, site.scalar, self.numeric(place.whole).0)
    }

    fn load_component(&mut self, site: Site, row: Value, column: u32) -> Value {
        let Some(element) = site.slot.element else { return self.system_value(site, column) };
        let (ty, element) = (scalar_type(site.scalar), self.ir.const_i32(element));
        let column = self.ir.const_int(ir::TypeId::I8, column.into());
        let call = match site.point {
            SigPoint::DsIn => derived::call(&mut self.ir, DxilOp::LoadPatchConstant, ty, &[element, row, column]),
            SigPoint::HsCpOut => {
                derived::call(&mut self.ir, DxilOp::LoadOutputControlPoint, ty, &[element, row, column, site.vertex])
            }
            _ => {
                let opcode = self.ir.const_i32(CLANG_OPCODE);
                self.ir.named("input").call_intrinsic(
                    Intrinsic::DxLoadInput,
                    ty,
                    &[opcode, element, row, column, site.vertex],
                )
            }
        };
        call.into()
    }

    fn system_value(&mut self, site: Site, column: u32) -> Value {
        use SemanticKind::*;
        let (word, component) = (ir::TypeId::I32, [self.ir.const_i32(column)]);
        let mut operation = |op| derived::call(&mut self.ir, op, word, &[]);
        let call = match site.slot.kind {
            _ if column > 2 => return self.ir.const_zero(scalar_type(site.scalar)),
            PrimitiveId => operation(DxilOp::PrimitiveID),
            OutputControlPointId => operation(DxilOp::OutputControlPointID),
            GsInstanceId => operation(DxilOp::GSInstanceID),
            SampleIndex => operation(DxilOp::SampleIndex),
            Coverage => operation(DxilOp::Coverage),
            InnerCoverage => operation(DxilOp::InnerCoverage),
            ViewId => operation(DxilOp::ViewID),
            StartVertexLocation => operation(DxilOp::StartVertexLocation),
            StartInstanceLocation => operation(DxilOp::StartInstanceLocation),
            DispatchThreadId => self.ir.call_intrinsic(Intrinsic::DxThreadId, word, &component),
            GroupId => self.ir.call_intrinsic(Intrinsic::DxGroupId, word, &component),
            GroupThreadId => self.ir.call_intrinsic(Intrinsic::DxThreadIdInGroup, word, &component),
            GroupIndex => self.ir.call_intrinsic(Intrinsic::DxFlattenedThreadIdInGroup, word, &[]),
            DomainLocation => {
                let component = self.ir.const_int(ir::TypeId::I8, column.into());
                let call = derived::call(&mut self.ir, DxilOp::DomainLocation, ir::TypeId::FLOAT, &[component]);
                return self.convert(call.into(), Scalar::Float, site.scalar);
            }
            // `SV_CullPrimitive` in a pixel shader, which runs only for primitives that were not culled.
            _ => return self.ir.const_zero(scalar_type(site.scalar)),
        };
        self.convert(call.into(), Scalar::Uint, site.scalar)
    }

    pub(in crate::emit) fn store_port(&mut self, port: u32, place: &Place, value: Value) {
        if self.entries.ports[port as usize].point.is_none() {
            return self.store_indices(place, value);
        }
        let Some(site) = self.site(port, place).filter(|site| site.point.is_output()) else {
            return self.error("an input patch or an output stream cannot be assigned to");
        };
        let value = self.convert(value, self.numeric(place.whole).0, site.scalar);
        for (lane, value) in self.lanes_of(place).into_iter().zip(self.lanes(value)) {
            let (row, column) = self.row_and_column(site, lane);
            let store = |this: &mut Self, column| {
                let call = this.store_component(site, row, column, value);
                if place.is_precise {
                    this.mark_precise(call);
                }
            };
            match self.ir.as_u32(column) {
                Some(column) => store(self, column),
                None => {
                    (0..extent(site.shape).1).for_each(|each| self.if_equal(column, each, |this| store(this, each)))
                }
            }
        }
    }

    fn if_equal(&mut self, value: Value, number: u32, then: impl FnOnce(&mut Self)) {
        let number = self.ir.const_i32(number);
        let is_equal = self.ir.icmp(IntPredicate::Eq, value, number);
        let (inside, after) = (self.new_block("column.store"), self.new_block("column.next"));
        self.ir.branch(is_equal, inside, after);
        self.enter(inside);
        then(self);
        self.ir.jump(after);
        self.enter(after);
    }

    fn store_component(&mut self, site: Site, mut row: Value, column: u32, value: Value) -> InstId {
        let mut element = site.slot.element.unwrap_or_default();
        if site.slot.kind == SemanticKind::Target {
            element += self.ir.as_u32(row).unwrap_or_default();
            row = self.ir.const_i32(0);
        }
        let (element, column) = (self.ir.const_i32(element), self.ir.const_int(ir::TypeId::I8, column.into()));
        let (ty, args) = (scalar_type(site.scalar), [element, row, column, value, site.vertex]);
        match site.point {
            SigPoint::PcOut => derived::call(&mut self.ir, DxilOp::StorePatchConstant, ty, &args[..4]),
            SigPoint::MsOut => derived::call(&mut self.ir, DxilOp::StoreVertexOutput, ty, &args),
            SigPoint::MsPOut => derived::call(&mut self.ir, DxilOp::StorePrimitiveOutput, ty, &args),
            _ => {
                let args =
                    [self.ir.const_i32(CLANG_OPCODE), element, row, column, self.ir.poison(ir::TypeId::I32), value];
                self.ir.call_intrinsic(Intrinsic::DxStoreOutput, ir::TypeId::VOID, &args)
            }
        }
    }

    fn store_indices(&mut self, place: &Place, value: Value) {
        let mut corners = vec![None; self.numeric(place.whole).1.lanes().into()];
        for (lane, value) in self.lanes_of(place).into_iter().zip(self.lanes(value)) {
            if let Some(corner) = self.ir.as_u32(lane.column).and_then(|column| corners.get_mut(column as usize)) {
                *corner = Some(value);
            }
        }
        let (Some(mut args), &[Step::Element(primitive)]) =
            (corners.into_iter().collect::<Option<Vec<_>>>(), &place.steps[..])
        else {
            return self.error("the indices of a primitive must be written as a whole vector");
        };
        args.insert(0, primitive);
        args.resize(4, self.ir.const_i32(0));
        derived::call(&mut self.ir, DxilOp::EmitIndices, ir::TypeId::VOID, &args);
    }

    /// Copies a whole value to an output. Bit-fields go as their units, since an output cannot be read back.
    pub(super) fn write_port(&mut self, port: &Place, value: &Place) {
        let unit = |leaf: Place| if leaf.bits.is_some() { Place { ty: leaf.whole, bits: None, ..leaf } } else { leaf };
        for (to, from) in self.leaves(port).into_iter().zip(self.leaves(value)) {
            if to.bits.is_none_or(|bits| bits.shift == 0) {
                self.copy(&unit(to), &unit(from));
            }
        }
    }

    /// The part of `value` that goes to `SV_Position`.
    pub(super) fn position_in(&mut self, port: &Place, value: &Place) -> Option<Place> {
        let Root::Port(number) = port.root else { return None };
        let mut pairs = self.leaves(port).into_iter().zip(self.leaves(value));
        let (_, position) =
            pairs.find(|(to, _)| self.site(number, to).is_some_and(|site| site.slot.kind == SemanticKind::Position))?;
        Some(position).filter(|position| self.numeric(position.ty).1 == Shape::Vector(4))
    }
}
