//! Writes blocks and records, storing each record with the first abbreviation that fits it.

use super::abbreviation::{self, ARRAY, BLOB, CHAR6, CHAR6_CODES, Encoding, FIXED, VARIABLE};
use super::bits::BitWriter;
use super::*;

type Abbreviation = Box<[Encoding]>;

struct Block {
    id_width: u32,
    /// Where the block's length goes, once it is known.
    length_at: u64,
    abbreviations: Vec<Abbreviation>,
}

pub struct StreamWriter {
    bits: BitWriter,
    block: Block,
    outer: Vec<Block>,
    /// The abbreviations with which each block of a given id starts.
    shared: Vec<(u32, Abbreviation)>,
}

impl Default for StreamWriter {
    fn default() -> Self {
        let mut bits = BitWriter::default();
        bits.fixed(MAGIC, 32);
        let block = Block { id_width: OUTER_ID_WIDTH, length_at: 0, abbreviations: Vec::new() };
        Self { bits, block, outer: Vec::new(), shared: Vec::new() }
    }
}

impl StreamWriter {
    pub fn position(&self) -> u64 {
        self.bits.position()
    }

    pub fn enter(&mut self, id: u32, id_width: u32) {
        self.id(ENTER_BLOCK);
        self.bits.variable(id.into(), 8);
        self.bits.variable(id_width.into(), 4);
        self.bits.align();
        let length_at = self.position();
        self.bits.fixed(0, 32);
        let abbreviations = self.shared.iter().filter(|shared| shared.0 == id).map(|shared| shared.1.clone()).collect();
        self.outer.push(std::mem::replace(&mut self.block, Block { id_width, length_at, abbreviations }));
    }

    pub fn end(&mut self) {
        let Some(outer) = self.outer.pop() else { return };
        self.id(END_BLOCK);
        self.bits.align();
        let words = (self.position() - self.block.length_at) / 32 - 1;
        self.bits.patch(self.block.length_at, words as u32);
        self.block = outer;
    }

    /// Defines an abbreviation for the rest of the open block.
    pub fn define(&mut self, abbreviation: &[Encoding]) {
        self.definition(abbreviation);
        self.block.abbreviations.push(abbreviation.into());
    }

    /// Writes the block that defines abbreviations for all later blocks of the given ids.
    pub fn block_info(&mut self, blocks: &[(u32, &[&[Encoding]])]) {
        self.enter(BLOCK_INFO, 2);
        for &(id, abbreviations) in blocks {
            self.record(SET_BLOCK_ID, &[id.into()]);
            for &abbreviation in abbreviations {
                self.definition(abbreviation);
                self.shared.push((id, abbreviation.into()));
            }
        }
        self.end();
    }

    pub fn record(&mut self, code: u32, operands: &[u64]) {
        let Self { bits, block, .. } = self;
        let Some(index) = block.abbreviations.iter().position(|known| abbreviation::fits(known, code, operands)) else {
            bits.fixed(UNABBREVIATED, block.id_width);
            bits.variable(code.into(), 6);
            bits.variable(operands.len() as u64, 6);
            return operands.iter().for_each(|&operand| bits.variable(operand, 6));
        };
        bits.fixed(FIRST_ABBREVIATION + index as u64, block.id_width);
        let (singles, element) = abbreviation::split_array(&block.abbreviations[index][1..]);
        let (head, tail) = operands.split_at(singles.len());
        singles.iter().zip(head).for_each(|(&encoding, &operand)| encode(bits, encoding, operand));
        if let Some(element) = element {
            bits.variable(tail.len() as u64, 6);
            tail.iter().for_each(|&operand| encode(bits, element, operand));
        }
    }

    pub fn finish(self) -> Vec<u8> {
        self.bits.finish()
    }

    fn id(&mut self, id: u64) {
        self.bits.fixed(id, self.block.id_width);
    }

    fn definition(&mut self, abbreviation: &[Encoding]) {
        self.id(DEFINE_ABBREVIATION);
        self.bits.variable(abbreviation.len() as u64, 5);
        for &encoding in abbreviation {
            let (kind, width) = match encoding {
                Encoding::Literal(value) => {
                    self.bits.fixed(1, 1);
                    self.bits.variable(value, 8);
                    continue;
                }
                Encoding::Fixed(width) => (FIXED, Some(width)),
                Encoding::Variable(width) => (VARIABLE, Some(width)),
                Encoding::Array => (ARRAY, None),
                Encoding::Char6 => (CHAR6, None),
                Encoding::Blob => (BLOB, None),
            };
            self.bits.fixed(kind << 1, 4);
            if let Some(width) = width {
                self.bits.variable(width.into(), 5);
            }
        }
    }
}

#[inline(always)]
fn encode(bits: &mut BitWriter, encoding: Encoding, operand: u64) {
    match encoding {
        Encoding::Fixed(width) => bits.fixed(operand, width),
        Encoding::Variable(width) => bits.variable(operand, width),
        Encoding::Char6 => bits.fixed(CHAR6_CODES[usize::from(operand as u8)].into(), 6),
        Encoding::Literal(_) | Encoding::Array | Encoding::Blob => {}
    }
}
