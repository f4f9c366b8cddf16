//! Links instructions to the bits of the container that they became.

use dixel_ir::print::Entity;
use dixel_ir::{Id, InstId};
use serde::Serialize;

use super::{SourceRange, Spot, Trace};

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
pub struct BitRange {
    pub bit_offset: u32,
    pub bit_length: u32,
}

/// An instruction of the last stage. Lines are counted from 1.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts", optional_fields))]
#[non_exhaustive]
pub struct BitOrigin {
    pub stage: usize,
    pub line: u32,
    /// In the main file.
    pub source_line: Option<u32>,
}

impl Trace {
    /// The bits that the instruction on a line, or an expression of HLSL, became, in order. There are none if it was optimized away.
    pub fn bits_of(&self, place: impl Into<Spot>) -> Vec<BitRange> {
        let place = place.into();
        let chosen = match self.is_before_ir(&place) {
            true => self.expression(&place).map(|expression| expression.within),
            false => self.cursor(&place).and_then(|cursor| cursor.inst()).map(|inst| self.descendants(inst)),
        };
        let Some((written, chosen)) = self.written.as_ref().zip(chosen) else { return Vec::new() };
        let ranges = written.instructions.iter().filter(|(inst, _)| chosen[*inst]);
        ranges
            .map(|(_, bits)| BitRange { bit_offset: bits.start as u32, bit_length: (bits.end - bits.start) as u32 })
            .collect()
    }

    fn inst_at_bit(&self, bit: u32) -> Option<InstId> {
        let (instructions, bit) = (&self.written.as_ref()?.instructions, u64::from(bit));
        let place = instructions.partition_point(|(_, bits)| bits.end <= bit);
        instructions.get(place).filter(|(_, bits)| bits.contains(&bit)).map(|&(inst, _)| inst)
    }

    /// The source that a bit of the container comes from.
    pub fn source_of_bit(&self, bit: u32) -> Option<SourceRange> {
        SourceRange::of(&self.sources, self.stamps.get(self.inst_at_bit(bit)?.index())?.span)
    }

    /// The instruction that a bit of the container belongs to.
    pub fn locate_bit(&self, bit: u32) -> Option<BitOrigin> {
        let inst = self.inst_at_bit(bit)?;
        let stage = self.snapshot_of.len().checked_sub(1)?;
        let listing = self.listing(stage)?;
        let line = (0..listing.line_count()).find(|&line| listing.subject(line) == Entity::Value(inst.into()))?;
        Some(BitOrigin {
            stage,
            line: line as u32 + 1,
            source_line: self.source_line(self.stamps.get(inst.index())?.span),
        })
    }
}
