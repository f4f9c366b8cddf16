//! Reads a stream entry by entry, and on request says what each run of bits in the entry is.

use rustc_hash::FxHashMap;

use super::abbreviation::{self, ARRAY, BLOB, CHAR6, CHAR6_ALPHABET, Encoding, FIXED, VARIABLE};
use super::bits::BitReader;
use super::*;
use crate::field::ReadError;

/// Modules nest blocks three deep.
const MAX_DEPTH: usize = 16;
/// Literals take no bits in a record, so this bounds the operands that a few bits can stand for.
const MAX_ENCODINGS: u64 = 32;

type Abbreviation = std::rc::Rc<[Encoding]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Magic,
    Enter(u32),
    End(u32),
    Abbreviation,
    /// A record with this code. Its operands are [`StreamReader::operands`].
    Record(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    Magic,
    AbbreviationId,
    BlockId,
    IdWidth,
    BlockLength,
    Padding,
    Code,
    /// How many operands, elements or encodings follow.
    Count,
    Operand,
    Encoding(Encoding),
}

/// A run of bits that starts where the one before it ends. A literal operand is a piece of no bits.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub kind: PieceKind,
    pub value: u64,
    pub end: u64,
}

struct Block {
    id: u32,
    id_width: u32,
    end: u64,
    /// How many of the shared abbreviations for this id existed when the block began.
    shared: usize,
    own: Vec<Abbreviation>,
}

pub struct StreamReader<'a> {
    bits: BitReader<'a>,
    blocks: Vec<Block>,
    shared: FxHashMap<u32, Vec<Abbreviation>>,
    /// The block id that the block-info block is describing.
    described: Option<u32>,
    operands: Vec<u64>,
    pieces: Option<Vec<Piece>>,
}

impl<'a> StreamReader<'a> {
    pub fn new(bytes: &'a [u8], keep_pieces: bool) -> Self {
        Self {
            bits: BitReader::new(bytes),
            blocks: Vec::new(),
            shared: FxHashMap::default(),
            described: None,
            operands: Vec::new(),
            pieces: keep_pieces.then(Vec::new),
        }
    }

    pub fn position(&self) -> u64 {
        self.bits.position()
    }

    /// The id of the innermost open block.
    pub fn block(&self) -> Option<u32> {
        self.blocks.last().map(|block| block.id)
    }

    pub fn operands(&self) -> &[u64] {
        &self.operands
    }

    /// The pieces of the last entry, if they are kept.
    pub fn pieces(&self) -> &[Piece] {
        self.pieces.as_deref().unwrap_or_default()
    }

    /// The next entry, or `None` when only zeros follow the last block.
    pub fn advance(&mut self) -> Result<Option<Entry>, ReadError> {
        self.operands.clear();
        self.pieces.iter_mut().for_each(Vec::clear);
        let start = self.position();
        if start == 0 {
            let is_bitcode = self.fixed(PieceKind::Magic, 32)? == MAGIC;
            return if is_bitcode {
                Ok(Some(Entry::Magic))
            } else {
                Err(ReadError::new(0, "this is not LLVM bitcode"))
            };
        }
        let id_width = match self.blocks.last() {
            Some(block) if start >= block.end => return Err(ReadError::new(start, "a block runs past its length")),
            Some(block) => block.id_width,
            None if self.bits.rest_is_zero() => return Ok(None),
            None => OUTER_ID_WIDTH,
        };
        let entry = match self.fixed(PieceKind::AbbreviationId, id_width)? {
            ENTER_BLOCK => self.enter(start)?,
            _ if self.blocks.is_empty() => return Err(ReadError::new(start, "expected the start of a block")),
            END_BLOCK => self.end(start)?,
            DEFINE_ABBREVIATION => self.define(start)?,
            id => self.record(id, start)?,
        };
        Ok(Some(entry))
    }

    fn enter(&mut self, start: u64) -> Result<Entry, ReadError> {
        let id = self.variable(PieceKind::BlockId, 8)?;
        let id_width = self.variable(PieceKind::IdWidth, 4)?;
        self.align()?;
        let words = self.fixed(PieceKind::BlockLength, 32)?;
        let (Ok(id), 2..=32) = (u32::try_from(id), id_width) else {
            return Err(ReadError::new(start, "a block's header is malformed"));
        };
        if self.blocks.len() == MAX_DEPTH {
            return Err(ReadError::new(start, format!("blocks nest more than {MAX_DEPTH} deep")));
        }
        let (end, shared) = (self.position() + words * 32, self.shared.get(&id).map_or(0, Vec::len));
        self.blocks.push(Block { id, id_width: id_width as u32, end, shared, own: Vec::new() });
        self.described = None;
        Ok(Entry::Enter(id))
    }

    fn end(&mut self, start: u64) -> Result<Entry, ReadError> {
        self.align()?;
        match self.blocks.pop() {
            Some(block) if block.end == self.position() => Ok(Entry::End(block.id)),
            _ => Err(ReadError::new(start, "a block does not end where its length says")),
        }
    }

    fn define(&mut self, start: u64) -> Result<Entry, ReadError> {
        let count = self.variable(PieceKind::Count, 5)?;
        if count > MAX_ENCODINGS {
            return Err(ReadError::new(start, format!("an abbreviation has more than {MAX_ENCODINGS} operands")));
        }
        let encodings = (0..count).map(|_| self.encoding()).collect::<Result<Abbreviation, _>>()?;
        if !abbreviation::is_well_formed(&encodings) {
            return Err(ReadError::new(start, "an abbreviation is malformed"));
        }
        match (self.blocks.last_mut(), self.described) {
            (Some(block), _) if block.id != BLOCK_INFO => block.own.push(encodings),
            (_, Some(described)) => self.shared.entry(described).or_default().push(encodings),
            _ => return Err(ReadError::new(start, "an abbreviation belongs to no block")),
        }
        Ok(Entry::Abbreviation)
    }

    fn encoding(&mut self) -> Result<Encoding, ReadError> {
        let start = self.position();
        let encoding = if self.bits.fixed(1)? == 1 {
            Encoding::Literal(self.bits.variable(8)?)
        } else {
            match self.bits.fixed(3)? {
                kind @ (FIXED | VARIABLE) => match (kind, self.bits.variable(5)?) {
                    (_, 0) => Encoding::Literal(0),
                    (FIXED, width @ ..=32) => Encoding::Fixed(width as u32),
                    (VARIABLE, width @ 2..=32) => Encoding::Variable(width as u32),
                    (_, width) => return Err(ReadError::new(start, format!("an operand cannot be {width} bits wide"))),
                },
                ARRAY => Encoding::Array,
                CHAR6 => Encoding::Char6,
                BLOB => Encoding::Blob,
                kind => return Err(ReadError::new(start, format!("there is no operand encoding {kind}"))),
            }
        };
        self.piece(PieceKind::Encoding(encoding), 0);
        Ok(encoding)
    }

    fn record(&mut self, id: u64, start: u64) -> Result<Entry, ReadError> {
        let code = if id == UNABBREVIATED {
            let code = self.variable(PieceKind::Code, 6)?;
            self.array(Encoding::Variable(6))?;
            code
        } else {
            let undefined = || ReadError::new(start, format!("abbreviation {id} is not defined"));
            self.abbreviated(&self.abbreviation(id).ok_or_else(undefined)?)?
        };
        let code = u32::try_from(code).map_err(|_| ReadError::new(start, "a record's code is too large"))?;
        if (self.block(), code) == (Some(BLOCK_INFO), SET_BLOCK_ID) {
            self.described = self.operands.first().and_then(|&id| id.try_into().ok());
        }
        Ok(Entry::Record(code))
    }

    fn abbreviation(&self, id: u64) -> Option<Abbreviation> {
        let (block, index) = (self.blocks.last()?, (id - FIRST_ABBREVIATION) as usize);
        match index.checked_sub(block.shared) {
            Some(own) => block.own.get(own).cloned(),
            None => self.shared.get(&block.id)?.get(index).cloned(),
        }
    }

    /// Reads the operands, and returns the code.
    fn abbreviated(&mut self, abbreviation: &[Encoding]) -> Result<u64, ReadError> {
        let code = self.single(PieceKind::Code, abbreviation[0])?;
        let (singles, element) = abbreviation::split_array(&abbreviation[1..]);
        for &encoding in singles {
            if encoding == Encoding::Blob { self.blob() } else { self.operand(encoding) }?;
        }
        element.map_or(Ok(()), |element| self.array(element))?;
        Ok(code)
    }

    fn array(&mut self, element: Encoding) -> Result<(), ReadError> {
        (0..self.count()?).try_for_each(|_| self.operand(element))
    }

    fn blob(&mut self) -> Result<(), ReadError> {
        let count = self.count()?;
        self.align()?;
        (0..count).try_for_each(|_| self.operand(Encoding::Fixed(8)))?;
        self.align()
    }

    fn count(&mut self) -> Result<u64, ReadError> {
        let start = self.position();
        let count = self.variable(PieceKind::Count, 6)?;
        if count > self.bits.remaining() {
            return Err(ReadError::new(
                start,
                format!("a record claims {count} operands, more than the bitcode holds"),
            ));
        }
        Ok(count)
    }

    fn operand(&mut self, encoding: Encoding) -> Result<(), ReadError> {
        let value = self.single(PieceKind::Operand, encoding)?;
        self.operands.push(value);
        Ok(())
    }

    fn single(&mut self, kind: PieceKind, encoding: Encoding) -> Result<u64, ReadError> {
        let value = match encoding {
            Encoding::Literal(value) => value,
            Encoding::Fixed(width) => self.bits.fixed(width)?,
            Encoding::Variable(width) => self.bits.variable(width)?,
            Encoding::Char6 => CHAR6_ALPHABET[self.bits.fixed(6)? as usize].into(),
            Encoding::Array | Encoding::Blob => return Err(ReadError::new(self.position(), "arrays cannot nest")),
        };
        self.piece(kind, value);
        Ok(value)
    }

    fn fixed(&mut self, kind: PieceKind, width: u32) -> Result<u64, ReadError> {
        self.single(kind, Encoding::Fixed(width))
    }

    fn variable(&mut self, kind: PieceKind, width: u32) -> Result<u64, ReadError> {
        self.single(kind, Encoding::Variable(width))
    }

    fn align(&mut self) -> Result<(), ReadError> {
        let padding = self.bits.align()?;
        self.piece(PieceKind::Padding, padding);
        Ok(())
    }

    fn piece(&mut self, kind: PieceKind, value: u64) {
        if let Some(pieces) = &mut self.pieces {
            pieces.push(Piece { kind, value, end: self.bits.position() });
        }
    }
}
