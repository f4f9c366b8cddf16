//! Describes every bit of some bitcode in a field tree: blocks, abbreviations, records and operands.
//!
//! The decoder itself says what each operand is. It runs twice, as names come at the end of a function and the
//! second run needs them to show a record as the text that it stands for.

mod labels;

use std::fmt::Write;
use std::ops::Range;

use super::print::Printer;
use super::read::{Decoder, Item, Meaning, Note, read};
use super::view::Value as Operand;
use crate::bitstream::{self, Entry, Piece, PieceKind, StreamReader};
use crate::field::{Label, ReadError, TreeBuilder, Value};

/// Text costs far more memory than a number, so past this much of it fields show numbers alone.
const MAX_TEXT_BYTES: usize = 32 << 20;
const MAX_EXCERPT_BYTES: usize = 200;

/// Adds the fields of the bitcode at `range` in `file`, where the tree's cursor is.
///
/// If the module is faulty its blocks and records are still added, as far as they can be told apart. An error's
/// position counts from the start of the file.
pub fn annotate(file: &[u8], range: Range<usize>, tree: &mut TreeBuilder) -> Result<(), ReadError> {
    let (first_bit, bytes) = (range.start as u64 * 8, file.get(range).unwrap_or_default());
    let view = read(bytes);
    let printer = view.as_ref().ok().map(|view| Printer::new(view, MAX_EXCERPT_BYTES));
    Annotator { tree, first_bit, printer, text_bytes: 0, summaries: Vec::new() }.run(bytes);
    view.map(drop).map_err(|error| ReadError::new(first_bit + error.bit, error.message))
}

struct Annotator<'a> {
    tree: &'a mut TreeBuilder,
    first_bit: u64,
    printer: Option<Printer<'a>>,
    text_bytes: usize,
    /// What to say of each open block.
    summaries: Vec<Value>,
}

impl<'a> Annotator<'a> {
    fn run(&mut self, bytes: &[u8]) {
        let (mut stream, mut decoder, mut notes) =
            (StreamReader::new(bytes, true), Some(Decoder::new(bytes)), Vec::new());
        loop {
            let start = stream.position();
            let entry = match stream.advance() {
                Ok(Some(entry)) => entry,
                Ok(None) => return self.leaf(labels::END_PADDING, bytes.len() as u64 * 8, Value::Bytes),
                Err(_) => return,
            };
            notes.clear();
            let item = decoder.as_mut().and_then(|decoder| decoder.entry(entry, &stream, start, Some(&mut notes)).ok());
            decoder.take_if(|_| item.is_none());
            self.entry(entry, &stream, item.unwrap_or(Item::None), &notes);
        }
    }

    fn entry(&mut self, entry: Entry, stream: &StreamReader, item: Item, notes: &[Note]) {
        let pieces = stream.pieces();
        match entry {
            Entry::Magic => self.leaf(labels::MAGIC, stream.position(), Value::text("BC 0xC0DE")),
            Entry::Enter(id) => {
                if let (Item::Body(function), Some(printer)) = (item, &mut self.printer) {
                    printer.enter_function(function);
                }
                let summary = self.summary(item, stream, notes);
                self.summaries.push(summary);
                self.tree.open(labels::block(id));
                self.group(labels::BLOCK_HEADER, pieces, &[], Value::None);
            }
            Entry::End(_) => {
                self.group(labels::BLOCK_END, pieces, &[], Value::None);
                self.tree.close(self.summaries.pop().unwrap_or(Value::None));
            }
            Entry::Abbreviation => {
                let encodings = pieces.iter().filter_map(|piece| match piece.kind {
                    PieceKind::Encoding(encoding) => Some(encoding.to_string()),
                    _ => None,
                });
                self.group(labels::ABBREVIATION, pieces, &[], Value::text(encodings.collect::<Vec<_>>().join(", ")));
            }
            Entry::Record(code) => {
                let summary = self.summary(item, stream, notes);
                self.group(labels::record(stream.block().unwrap_or_default(), code), pieces, notes, summary);
            }
        }
    }

    /// The text of what a record made, or else the string that it ends with.
    fn summary(&mut self, item: Item, stream: &StreamReader, notes: &[Note]) -> Value {
        match (item, notes.last()) {
            (Item::None, Some(&Note { meaning: Meaning::Text, count, .. })) => {
                characters(stream.operands().iter().copied().skip(stream.operands().len() - count))
            }
            (Item::None, _) => Value::None,
            _ => self.excerpt(|printer| printer.item(item)).map_or(Value::None, Value::text),
        }
    }

    fn group(&mut self, label: &'static Label, mut pieces: &[Piece], notes: &[Note], summary: Value) {
        self.tree.open(label);
        let (mut notes, mut text) = (notes.iter(), None);
        while let [piece, rest @ ..] = pieces {
            pieces = rest;
            if piece.kind != PieceKind::Operand {
                self.framing(piece);
                continue;
            }
            let Some((note, left)) = text.take().or_else(|| notes.next().map(|note| (note, note.count))) else {
                self.leaf(labels::OPERAND, piece.end, Value::Uint(piece.value));
                continue;
            };
            if let Meaning::Text = note.meaning {
                let run = rest.iter().take(left - 1).take_while(|next| next.kind == PieceKind::Operand).count();
                let run = &rest[..run];
                let value = characters(std::iter::once(piece).chain(run).map(|piece| piece.value));
                self.leaf(note.label, run.last().unwrap_or(piece).end, value);
                (pieces, text) = (&rest[run.len()..], Some((note, left - 1 - run.len())).filter(|text| text.1 > 0));
            } else {
                let value = self.meaning(note.meaning, piece.value);
                self.leaf(note.label, piece.end, value);
            }
        }
        self.tree.close(summary);
    }

    /// Adds a piece that is not an operand.
    fn framing(&mut self, piece: &Piece) {
        let value = match (piece.kind, piece.value) {
            (PieceKind::AbbreviationId, id @ bitstream::END_BLOCK) => Value::Named(id, "end of block"),
            (PieceKind::AbbreviationId, id @ bitstream::ENTER_BLOCK) => Value::Named(id, "start of block"),
            (PieceKind::AbbreviationId, id @ bitstream::DEFINE_ABBREVIATION) => Value::Named(id, "define abbreviation"),
            (PieceKind::AbbreviationId, id @ bitstream::UNABBREVIATED) => Value::Named(id, "unabbreviated"),
            (PieceKind::BlockId, id) => Value::Named(id, labels::block(id as u32).0),
            (PieceKind::Encoding(encoding), _) => Value::text(encoding.to_string()),
            (_, number) => Value::Uint(number),
        };
        self.leaf(labels::piece(piece.kind), piece.end, value);
    }

    fn meaning(&mut self, meaning: Meaning, number: u64) -> Value {
        let words = match meaning {
            Meaning::Number | Meaning::Text => None,
            Meaning::Bits => return Value::Hex(number),
            Meaning::Keyword(keyword) => return Value::Named(number, keyword),
            Meaning::Signed(value) => return Value::Int(value),
            Meaning::Alignment(alignment) => {
                alignment.bytes().and_then(|bytes| self.excerpt(|printer| write!(printer, "{bytes} bytes")))
            }
            Meaning::Later(id) => self.excerpt(|printer| write!(printer, "value {id}, defined later")),
            Meaning::Type(ty) => self.excerpt(|printer| printer.ty(ty)),
            Meaning::Value(value @ (Operand::Metadata(_) | Operand::Block(_))) => self.excerpt(|it| it.value(value)),
            Meaning::Value(value) => self.excerpt(|printer| printer.typed(value)),
        };
        words.map_or(Value::Uint(number), |words| Value::text(format!("{words} ({number})")))
    }

    fn excerpt(&mut self, print: impl FnOnce(&mut Printer<'a>) -> std::fmt::Result) -> Option<String> {
        let excerpt = self.printer.as_mut()?.excerpt(print);
        self.text_bytes += excerpt.len() + size_of::<Value>();
        self.printer.take_if(|_| self.text_bytes > MAX_TEXT_BYTES);
        Some(excerpt)
    }

    fn leaf(&mut self, label: &'static Label, end: u64, value: Value) {
        self.tree.leaf(label, self.first_bit + end, value);
    }
}

fn characters(operands: impl Iterator<Item = u64>) -> Value {
    let bytes: Vec<u8> = operands.map(|character| character as u8).collect();
    Value::text(bytes.escape_ascii().to_string())
}
