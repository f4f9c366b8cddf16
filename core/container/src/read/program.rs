//! The parts that hold a program: DXIL, ILDB and STAT, and the SHDR and SHEX of shader models 4 and 5.

use std::ops::Range;

use dixel_dxil::Version;

use super::cursor::{Cursor, Result, Show, Spec, byte, half, peek, word};
use super::{Depth, names};
use crate::bitcode;
use crate::field::{Label, Value};

const HEADER: &Label = &Label("program header", "Which stage and shader model the program is for, and its size.");
const VERSION: &[Spec; 5] = &[
    Spec::new(4, "shader model minor", "The y of shader model x.y."),
    Spec::new(4, "shader model major", "The x of shader model x.y."),
    byte("reserved", "Zero."),
    half("stage", "The kind of shader.").show(Show::Lookup(names::stage)),
    word("size in words", "The size of the program with this header, in 32-bit words."),
];
const BITCODE_HEADER: &Label = &Label("bitcode header", "The DXIL version, and where the bitcode lies.");
const MAGIC: &Label = &Label("magic", "Always DXIL.");
const PLACE: &[Spec; 5] = &[
    byte("DXIL minor", "The y of DXIL version x.y."),
    byte("DXIL major", "The x of DXIL version x.y."),
    half("reserved", "Zero."),
    word("bitcode offset", "Where the bitcode starts, in bytes from the magic."),
    word("bitcode size", "The size of the bitcode in bytes."),
];
const BITCODE: &Label = &Label("bitcode", "The module, as LLVM 3.7 bitcode.");
const TOKENS: &Label =
    &Label("tokens", "The instructions of an old DXBC shader, which is not DXIL and is not decoded.");
const MAGIC_OFFSET: u32 = 8;

/// What a program's header says.
#[derive(Clone, Debug)]
pub struct Program {
    /// The number of a [`dixel_dxil::Stage`], if it is a known one.
    pub stage: u32,
    pub shader_model: Version,
    /// `None` for an old DXBC shader.
    pub dxil_version: Option<Version>,
    /// The header's bits.
    pub bits: Range<u64>,
}

impl Program {
    pub fn stage_name(&self) -> &'static str {
        names::stage(self.stage)
    }

    pub(super) fn summary(&self) -> String {
        format!("{}, shader model {}", self.stage_name(), self.shader_model)
    }
}

pub fn is_dxil(data: &[u8]) -> bool {
    data.get(MAGIC_OFFSET as usize..).is_some_and(|rest| rest.starts_with(b"DXIL"))
}

/// The stage of a part, given from its name on, if that is DXIL.
pub fn stage_of_part(part: &[u8]) -> Option<u32> {
    peek(part.strip_prefix(b"DXIL")?, 4).map(|version| version >> 16)
}

/// Reads the headers up to the bitcode, and gives the size that they claim for it.
pub fn read_headers(cursor: &mut Cursor) -> Result<(Program, u32)> {
    let mut program = read_version(cursor)?;
    if !is_dxil(cursor.data()) {
        return Err(cursor.error("the program lacks the magic 'DXIL'"));
    }
    let read = |cursor: &mut Cursor| cursor.text(MAGIC, 4).and_then(|_| cursor.fields(PLACE));
    let [minor, major, _, offset, size] =
        cursor.group(BITCODE_HEADER, read, |[minor, major, ..]| format!("DXIL {major}.{minor}"))?;
    program.dxil_version = Some(Version::new(major, minor));
    program.bits.end = cursor.bit();
    cursor.seek(offset.saturating_add(MAGIC_OFFSET), "bitcode")?;
    Ok((program, size))
}

/// Describes `size` bytes of bitcode, or as many of them as there are.
pub fn read_bitcode(cursor: &mut Cursor, size: u32, depth: Depth) -> Result<()> {
    if depth == Depth::Parts {
        return cursor.bytes(BITCODE, size).map(drop);
    }
    let whole = cursor.require(1, size, "bitcode");
    cursor.tree.open(BITCODE);
    let described = cursor.within(size, |cursor| {
        let start = cursor.byte();
        bitcode::annotate(cursor.file, start..start + cursor.rest().len(), cursor.tree)
    });
    cursor.tree.close(Value::None);
    whole.and(described)
}

pub fn read_legacy(cursor: &mut Cursor) -> Result<Program> {
    let program = read_version(cursor)?;
    cursor.remainder(TOKENS);
    Ok(program)
}

fn read_version(cursor: &mut Cursor) -> Result<Program> {
    let read = |cursor: &mut Cursor| {
        let start = cursor.bit();
        let [minor, major, _, stage, _] = cursor.fields(VERSION)?;
        Ok(Program { stage, shader_model: Version::new(major, minor), dxil_version: None, bits: start..cursor.bit() })
    };
    cursor.group(HEADER, read, Program::summary)
}
