//! Fixed-width and variable-width integers, least significant bit first.

use crate::field::ReadError;

#[derive(Default)]
pub struct BitWriter {
    bytes: Vec<u8>,
    /// Bits that do not yet fill a 32-bit word.
    pending: u64,
    pending_bits: u32,
}

impl BitWriter {
    pub fn position(&self) -> u64 {
        self.bytes.len() as u64 * 8 + u64::from(self.pending_bits)
    }

    /// Writes a value that fits `width` bits, at most 32.
    #[inline]
    pub fn fixed(&mut self, value: u64, width: u32) {
        self.pending |= value << self.pending_bits;
        self.pending_bits += width;
        if self.pending_bits >= 32 {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.pending_bits -= 32;
        }
    }

    /// Writes chunks of `width` bits, the top bit of each saying that another follows.
    #[inline]
    pub fn variable(&mut self, mut value: u64, width: u32) {
        let more = 1 << (width - 1);
        while value >= more {
            self.fixed(value & (more - 1) | more, width);
            value >>= width - 1;
        }
        self.fixed(value, width);
    }

    pub fn align(&mut self) {
        self.fixed(0, (32 - self.pending_bits) % 32);
    }

    /// Overwrites a whole word that has been written.
    pub fn patch(&mut self, bit: u64, word: u32) {
        self.bytes[(bit / 8) as usize..][..4].copy_from_slice(&word.to_le_bytes());
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.align();
        self.bytes
    }
}

pub struct BitReader<'a> {
    bytes: &'a [u8],
    position: u64,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    pub fn remaining(&self) -> u64 {
        self.bytes.len() as u64 * 8 - self.position
    }

    pub fn rest_is_zero(&self) -> bool {
        self.bytes[(self.position / 8) as usize..].iter().all(|&byte| byte == 0)
    }

    /// Reads `width` bits, at most 32.
    pub fn fixed(&mut self, width: u32) -> Result<u64, ReadError> {
        if u64::from(width) > self.remaining() {
            return Err(ReadError::new(self.position, "the bitcode is cut off"));
        }
        let rest = &self.bytes[(self.position / 8) as usize..];
        let window = match rest.first_chunk() {
            Some(&window) => u64::from_le_bytes(window),
            None => rest.iter().rev().fold(0, |window, &byte| window << 8 | u64::from(byte)),
        };
        let value = window >> (self.position % 8) & ((1 << width) - 1);
        self.position += u64::from(width);
        Ok(value)
    }

    /// Reads chunks of `width` bits, from 2 to 32.
    pub fn variable(&mut self, width: u32) -> Result<u64, ReadError> {
        let (start, more) = (self.position, 1 << (width - 1));
        let (mut value, mut shift) = (0, 0);
        while shift < u64::BITS {
            let chunk = self.fixed(width)?;
            value |= (chunk & (more - 1)) << shift;
            if chunk & more == 0 {
                return Ok(value);
            }
            shift += width - 1;
        }
        Err(ReadError::new(start, "a variable-width number is longer than 64 bits"))
    }

    pub fn align(&mut self) -> Result<u64, ReadError> {
        self.fixed((self.position.wrapping_neg() % 32) as u32)
    }
}
