//! Values that are made leaf by leaf: constructors, initializer lists, flat casts, and constant tables.

use dixel_ir::analysis::known_bits::low_bits;
use dixel_ir::{self as ir, Value};

use super::Emitter;
use super::place::Place;
use super::types::{memory_scalar, scalar_type};
use super::values::Lanes;
use crate::layout::Packing;
use crate::tree::{ExprId, ExprKind};
use crate::types::{Scalar, Type, TypeId};

/// Scalars and handles in order, from which a value of any type can be taken.
struct Stream {
    /// The last is the next. Handles have no scalar.
    items: Vec<(Value, Option<Scalar>)>,
    /// Whether the only item is given again and again.
    repeats: bool,
    /// Whether a bit-field stands for its whole unit.
    is_by_units: bool,
}

/// The leaf, or the unit that holds it.
fn widened(leaf: Place, is_by_units: bool) -> Place {
    if is_by_units && leaf.bits.is_some() { Place { ty: leaf.whole, bits: None, ..leaf } } else { leaf }
}

impl Emitter<'_> {
    /// Evaluates an expression into memory that the expression does not read.
    pub(super) fn initialize(&mut self, place: &Place, id: ExprId) {
        let expr = &self.program.exprs[id];
        match expr.kind {
            _ if !self.is_aggregate(place.ty) => {
                let value = self.value(id);
                self.store(place, value);
            }
            ExprKind::Flat(_) | ExprKind::Repack(_) | ExprKind::Fill(_) => self.at(expr.span, |this| {
                let mut stream = this.stream(id);
                this.fill(place, &mut stream);
            }),
            ExprKind::Call(function, ref arguments)
                if self.is_private(place) && !place.is_precise && self.makes_temporary(id) =>
            {
                self.at(expr.span, |this| this.call_function(function, arguments, Some(place)));
            }
            _ => {
                let source = self.place(id);
                self.at(expr.span, |this| this.copy(place, &source));
            }
        }
    }

    /// Evaluates a `Flat`, a `Repack` or a `Fill`.
    pub(super) fn construct(&mut self, id: ExprId) -> Place {
        let (ty, mut stream) = (self.program.exprs[id].ty, self.stream(id));
        if stream.items.is_empty() && self.contents(ty).has_ray_query {
            let query = self.temporary(ty, "query");
            self.allocate_ray_queries(&query);
            return query;
        }
        if !self.is_aggregate(ty) {
            return self.take(&mut stream, ty).map_or_else(Place::nothing, |value| Place::of_value(ty, value));
        }
        let result = self.temporary(ty, "list");
        self.fill(&result, &mut stream);
        result
    }

    fn fill(&mut self, place: &Place, stream: &mut Stream) {
        self.clear_bit_fields(place);
        let is_by_units = stream.is_by_units;
        let leaves = self.leaves(place).into_iter().map(|leaf| widened(leaf, is_by_units));
        let stores = leaves.filter_map(|leaf| self.take(stream, leaf.ty).map(|value| (leaf, value))).collect();
        self.store_leaves(stores);
    }

    /// A bit-field is merged into its unit, which must not be left undefined.
    pub(super) fn clear_bit_fields(&mut self, place: &Place) {
        if !self.contents(place.ty).has_bit_field {
            return;
        }
        for leaf in self.leaves(place).into_iter().filter(|leaf| leaf.bits.is_some()) {
            let ty = self.value_type(leaf.whole);
            let zero = self.ir.const_zero(ty);
            self.store(&widened(leaf, true), zero);
        }
    }

    fn stream(&mut self, id: ExprId) -> Stream {
        let (parts, repeats, is_by_units) = match &self.program.exprs[id].kind {
            ExprKind::Flat(parts) => (&parts[..], false, false),
            ExprKind::Repack(source) => (std::slice::from_ref(source), false, true),
            ExprKind::Fill(scalar) => (std::slice::from_ref(scalar), true, true),
            _ => (std::slice::from_ref(&id), false, false),
        };
        let mut items = Vec::new();
        for &part in parts {
            let place = self.place(part);
            self.at(self.program.exprs[part].span, |this| this.read_leaves(&place, is_by_units, &mut items));
        }
        items.reverse();
        Stream { items, repeats, is_by_units }
    }

    fn read_leaves(&mut self, place: &Place, is_by_units: bool, items: &mut Vec<(Value, Option<Scalar>)>) {
        for leaf in self.leaves(place) {
            let leaf = widened(leaf, is_by_units);
            let (value, scalar) = (self.load(&leaf), self.types.scalar(leaf.ty));
            items.extend(self.lanes(value).into_iter().map(|lane| (lane, scalar)));
        }
    }

    /// Writes all that `source` holds to the first leaves of `whole`, which may end within a vector or a matrix.
    pub(super) fn overwrite_start(&mut self, whole: &Place, source: &Place) {
        let mut stream = Stream { items: Vec::new(), repeats: false, is_by_units: false };
        self.read_leaves(source, false, &mut stream.items);
        stream.items.reverse();
        let mut stores = Vec::new();
        for leaf in self.leaves(whole) {
            let parts = match self.types.as_numeric(leaf.ty) {
                Some((scalar, shape)) if usize::from(shape.lanes()) > stream.items.len() => {
                    (0..stream.items.len() as u8).map(|lane| self.swizzle(&leaf, &[lane], TypeId::of(scalar))).collect()
                }
                _ => vec![leaf],
            };
            stores.extend(
                parts.into_iter().filter_map(|part| self.take(&mut stream, part.ty).map(|value| (part, value))),
            );
        }
        if !stores.is_empty() {
            self.store_leaves(stores);
        }
    }

    /// The next value of a type that is no aggregate. An object gets nothing from a number.
    fn take(&mut self, stream: &mut Stream, ty: TypeId) -> Option<Value> {
        let mut next = || if stream.repeats { stream.items.last().copied() } else { stream.items.pop() };
        let Some((to, shape)) = self.types.as_numeric(ty) else {
            let wanted = self.value_type(ty);
            return next()
                .filter(|&(item, scalar)| scalar.is_none() && self.ir.type_of(item) == wanted)
                .map(|item| item.0);
        };
        let convert = |_| next().and_then(|(item, from)| Some(self.convert(item, from?, to)));
        let lanes: Lanes = (0..shape.lanes()).map(convert).collect::<Option<_>>()?;
        Some(self.gather(&lanes))
    }

    /// An expression's value as memory holds it, if it is known before the program runs.
    ///
    /// Only an expression without effects is tried, since one that fails is evaluated again.
    pub(super) fn constant_in_memory(&mut self, id: ExprId) -> Option<Value> {
        let ty = self.program.exprs[id].ty;
        let contents = self.contents(ty);
        let limit = ir::limits::check_expansion("this value", contents.leaves);
        if contents.has_resource() || !self.may_be_constant(id) || !self.is_within(limit) {
            return None;
        }
        let mut stream = self.stream(id);
        stream.items.iter().all(|(item, _)| item.is_constant()).then(|| self.take_constant(&mut stream, ty))?
    }

    fn take_constant(&mut self, stream: &mut Stream, ty: TypeId) -> Option<Value> {
        let in_memory = self.memory_type(ty);
        if self.contents(ty).leaves == 0 {
            return Some(self.ir.const_zero(in_memory));
        }
        let parts = match self.types[ty] {
            Type::Array(element, length) => {
                (0..length?).map(|_| self.take_constant(stream, element)).collect::<Option<_>>()?
            }
            Type::Struct(id) => {
                let layout = self.layouts.of_struct(&self.types, id, Packing::Tight);
                let mut units: Vec<Value> = layout.units.iter().map(|unit| self.zero_in_memory(unit.ty)).collect();
                for (field, &(unit, bits)) in self.program.types.structs[id].fields.iter().zip(&layout.fields) {
                    let unit = unit as usize;
                    match bits {
                        None => units[unit] = self.take_constant(stream, field.ty)?,
                        Some(_) if field.name.is_empty() => {}
                        Some(_) if stream.is_by_units => {
                            units[unit] = self.take_constant(stream, layout.units[unit].ty)?
                        }
                        Some(bits) => {
                            let value = self.take(stream, field.ty)?;
                            let placed = (self.ir.as_u64(value)? & low_bits(bits.width)) << bits.shift;
                            let unit_type = scalar_type(self.numeric(layout.units[unit].ty).0);
                            let merged = self.ir.as_u64(units[unit])? | placed;
                            units[unit] = self.ir.const_bits(unit_type, merged.into());
                        }
                    }
                }
                units
            }
            _ => {
                let (value, scalar) = (self.take(stream, ty)?, self.numeric(ty).0);
                return Some(self.convert(value, scalar, memory_scalar(scalar))).filter(|value| value.is_constant());
            }
        };
        Some(self.ir.const_aggregate(in_memory, parts))
    }

    /// What a static variable without an initializer holds.
    pub(super) fn zero_in_memory(&mut self, ty: TypeId) -> Value {
        let in_memory = self.memory_type(ty);
        if self.ir.types.as_target(in_memory).is_some() {
            self.ir.poison(in_memory)
        } else {
            self.ir.const_zero(in_memory)
        }
    }
}
