//! LLVM 3.7 bitcode and DXContainer parts: writer and reader.

pub mod bitcode;
mod bitstream;
pub mod digest;
pub mod field;
pub mod psv;
pub mod read;
pub mod text;
mod write;

use field::ReadError;
use read::{Depth, Form};
pub use write::{WriteOptions, Written, add_part_globals, embed_bitcode, write};

const MAGIC: &[u8] = b"DXBC";

/// The bitcode of the shader in a container.
pub fn bitcode_of(file: &[u8]) -> Result<&[u8], ReadError> {
    let form = Form::of(file).ok_or_else(|| ReadError::new(0, "this is not a DXContainer: it lacks 'DXBC'"))?;
    let (_, contents) = read::read(file, form, Depth::Parts);
    Ok(&file[contents.bitcode()?])
}
