//! The parts of a few fields each: HASH, ILDN and VERS. Each reader gives a line that sums its part up.

use super::cursor::{Cursor, Result, Show, Spec, half, word};
use crate::field::Label;

const HASH_FLAGS: &Spec =
    &word("flags", "Whether the hash also covers the source.").show(Show::Flags(&[(1, "IncludesSource")]));
const HASH: &Label = &Label("hash", "The MD5 by which debuggers find this shader's symbols. It is not the signature.");

pub fn read_hash(cursor: &mut Cursor) -> Result<String> {
    cursor.field(HASH_FLAGS)?;
    Ok(cursor.bytes(HASH, 16)?.iter().map(|byte| format!("{byte:02x}")).collect())
}

const NAME_HEADER: &[Spec; 2] =
    &[half("flags", "Zero."), half("name length", "The name's size in bytes, without the zero that ends it.")];
const NAME: &Label = &Label("name", "The file that holds this shader's debug information.");

pub fn read_debug_name(cursor: &mut Cursor) -> Result<String> {
    let [_, length] = cursor.fields(NAME_HEADER)?;
    cursor.text(NAME, length)
}

const COMPILER: &[Spec; 5] = &[
    half("major", "The x of the compiler's version x.y."),
    half("minor", "The y of the compiler's version x.y."),
    word("flags", "How the compiler was built.").show(Show::Flags(&[(1, "Debug"), (2, "Internal")])),
    word("commit count", "How many commits the compiler's source had."),
    word("strings size", "The size in bytes of the strings that follow."),
];
const COMPILER_STRING: &Label = &Label("string", "The compiler's commit, then a version text if it has one.");

pub fn read_compiler_version(cursor: &mut Cursor) -> Result<String> {
    let [major, minor, _, commits, size] = cursor.fields(COMPILER)?;
    cursor.require(1, size, "version strings")?;
    let strings = cursor.within(size, |cursor| cursor.strings(COMPILER_STRING))?;
    Ok(format!("{major}.{minor}, commit {commits} {}", strings.join(" ")).trim_end().to_owned())
}
