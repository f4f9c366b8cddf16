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
    /// For each record code, a bit for each abbreviation that starts with it.
    by_code: Vec<u64>,
}

impl Block {
    fn new(id_width: u32, length_at: u64) -> Self {
        Self { id_width, length_at, abbreviations: Vec::new(), by_code: Vec::new() }
    }

    fn add(&mut self, abbreviation: &[Encoding]) {
        if let Some(&Encoding::Literal(code)) = abbreviation.first() {
            self.by_code.resize(self.by_code.len().max(code as usize + 1), 0);
            self.by_code[code as usize] |= 1 << self.abbreviations.len();
        }
        self.abbreviations.push(abbreviation.into());
    }

    #[inline]
    fn first_that_fits(&self, code: u32, operands: &[u64]) -> Option<usize> {
        let mut candidates = *self.by_code.get(code as usize)?;
        while candidates != 0 {
            let index = candidates.trailing_zeros() as usize;
            if abbreviation::fits(&self.abbreviations[index], code, operands) {
                return Some(index);
            }
            candidates &= candidates - 1;
        }
        None
    }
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
        let block = Block::new(OUTER_ID_WIDTH, 0);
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
        self.outer.push(std::mem::replace(&mut self.block, Block::new(id_width, length_at)));
        self.shared.iter().filter(|shared| shared.0 == id).for_each(|shared| self.block.add(&shared.1));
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
        self.block.add(abbreviation);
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
        let Some(index) = block.first_that_fits(code, operands) else {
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
            match element {
                // Names are most of a module's bits, and five of their characters fit one write.
                Encoding::Char6 => tail.chunks(5).for_each(|chunk| {
                    let packed = chunk.iter().rfold(0, |packed, &character| packed << 6 | char6(character));
                    bits.fixed(packed, 6 * chunk.len() as u32);
                }),
                _ => tail.iter().for_each(|&operand| encode(bits, element, operand)),
            }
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

fn char6(character: u64) -> u64 {
    CHAR6_CODES[usize::from(character as u8)].into()
}

#[inline(always)]
fn encode(bits: &mut BitWriter, encoding: Encoding, operand: u64) {
    match encoding {
        Encoding::Fixed(width) => bits.fixed(operand, width),
        Encoding::Variable(width) => bits.variable(operand, width),
        Encoding::Char6 => bits.fixed(char6(operand), 6),
        Encoding::Literal(_) | Encoding::Array | Encoding::Blob => {}
    }
}
