//! Links instructions to the bits of the container that they became.

use dixel_ir::Id;
use dixel_ir::print::Entity;
use serde::Serialize;

use super::{Place, Trace};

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
    pub source_line: Option<u32>,
}

impl Trace {
    /// The bits that the instruction on a line became, in order. There are none if it was optimized away.
    pub fn bits_of(&self, place: Place) -> Vec<BitRange> {
        let Some((written, inst)) =
            self.written.as_ref().and_then(|written| Some((written, self.cursor(place)?.inst()?)))
        else {
            return Vec::new();
        };
        let descendants = self.descendants(inst);
        let ranges = written.instructions.iter().filter(|(inst, _)| descendants[*inst]);
        ranges
            .map(|(_, bits)| BitRange { bit_offset: bits.start as u32, bit_length: (bits.end - bits.start) as u32 })
            .collect()
    }

    /// The instruction that a bit of the container belongs to.
    pub fn locate_bit(&self, bit: u32) -> Option<BitOrigin> {
        let (instructions, bit) = (&self.written.as_ref()?.instructions, u64::from(bit));
        let place = instructions.partition_point(|(_, bits)| bits.end <= bit);
        let &(inst, _) = instructions.get(place).filter(|(_, bits)| bits.contains(&bit))?;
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
