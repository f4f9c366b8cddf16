//! The offset of a place from its root.

use dixel_ir::Value;
use smallvec::SmallVec;

use crate::emit::Emitter;
use crate::emit::place::{Lane, Place, Step};
use crate::layout::{Lines, Packing};

/// `constant` plus each index times its stride, in bytes.
#[derive(Clone, Default, PartialEq)]
pub struct Offset {
    pub constant: u64,
    pub terms: SmallVec<[(Value, u64); 2]>,
}

/// A lane as it is stored: its line, and its place in that line.
pub fn line_and_place(lines: Lines, lane: Lane) -> (Value, Value) {
    if lines.are_columns { (lane.column, lane.row) } else { (lane.row, lane.column) }
}

impl Emitter<'_> {
    pub(super) fn advance(&self, offset: &Offset, index: Value, stride: u64) -> Offset {
        let mut offset = offset.clone();
        match self.ir.as_u64(index) {
            Some(index) => offset.constant = offset.constant.wrapping_add(index.wrapping_mul(stride)),
            None => offset.terms.push((index, stride)),
        }
        offset
    }

    /// Where the steps of a place lead.
    pub(super) fn offset_of(&mut self, place: &Place, packing: Packing) -> Offset {
        let (mut offset, mut ty) = (Offset::default(), place.root_type);
        for &step in &place.steps {
            let inner = self.type_after(ty, step);
            match step {
                Step::Field(field) => {
                    offset.constant = offset.constant.wrapping_add(self.unit_of(ty, field, packing).1)
                }
                Step::Element(index) => {
                    let stride = self.layouts.stride(&self.types, inner, packing);
                    offset = self.advance(&offset, index, stride);
                }
            }
            ty = inner;
        }
        offset
    }

    pub(super) fn lines_of(&self, place: &Place, packing: Packing) -> Lines {
        let (scalar, shape) = self.numeric(place.whole);
        Lines::of(scalar, shape, packing)
    }

    /// The offset of one of a place's components, where nothing pads a matrix's lines.
    pub(in crate::emit) fn raw_lane_offset(&mut self, place: &Place, lane: Lane) -> Offset {
        let (start, lines) = (self.offset_of(place, Packing::Tight), self.lines_of(place, Packing::Tight));
        let (line, within) = line_and_place(lines, lane);
        self.advance(&self.advance(&start, line, lines.stride), within, lines.lane_size)
    }

    /// The offset as an `i32`, in `unit`s that each stride is a multiple of.
    pub(super) fn in_units(&mut self, offset: &Offset, unit: u64) -> Value {
        let zero = self.ir.const_i32(0);
        let terms = offset.terms.iter().fold(zero, |sum, &(index, stride)| {
            let term = self.scaled(index, stride / unit);
            self.sum(sum, term)
        });
        let constant = self.ir.const_i32((offset.constant / unit) as u32);
        self.sum(terms, constant)
    }
}

/// What one access has read so far, by offset.
#[derive(Default)]
pub struct Reads(Vec<(Offset, Value)>);

impl Reads {
    pub fn get_or_read(&mut self, offset: Offset, read: impl FnOnce(&Offset) -> Value) -> Value {
        self.0.iter().find(|(known, _)| *known == offset).map(|&(_, value)| value).unwrap_or_else(|| {
            let value = read(&offset);
            self.0.push((offset, value));
            value
        })
    }
}
