//! Writes a lowered module as a DXContainer.

mod globals;
mod parts;
mod pipeline_state;
pub(crate) mod runtime_data;
mod signature;

use std::ops::Range;

use dixel_dxil::{Resource, ResourceClass, ShaderInfo, Target};
use dixel_ir::{Diagnostic, InstId, Module};

pub use self::globals::{add_part_globals, embed_bitcode};
use crate::{MAGIC, bitcode, digest};

const HEADER_SIZE: usize = 32;
const PART_HEADER_SIZE: usize = 8;
const PROGRAM_HEADER_SIZE: usize = 24;

#[derive(Clone, Copy, Debug, Default)]
pub struct WriteOptions {
    /// Whether to fill in the header's digest.
    pub sign: bool,
    /// Whether to fill [`Written::instructions`].
    pub map_instructions: bool,
}

#[derive(Clone, Debug)]
pub struct Written {
    pub bytes: Vec<u8>,
    /// The bits of `bytes` that each instruction became, in their order.
    pub instructions: Vec<(InstId, Range<u64>)>,
}

/// A part's name, and its data.
type Part = (&'static str, Vec<u8>);

/// Debug information goes into a second copy of the module, in an ILDB part, where tools look for it.
pub fn write(module: &Module, info: &ShaderInfo, options: &WriteOptions) -> Result<Written, Diagnostic> {
    let code = bitcode::write(module, bitcode::Options { locate: options.map_instructions, debug_info: false })?;
    let mut parts = vec![("DXIL", program(info.target, &code.bytes))];
    let with_debug_info = || bitcode::write(module, bitcode::Options { locate: false, debug_info: true });
    let debug = parts::has_debug_info(module).then(with_debug_info).transpose()?;
    parts.extend(parts::describing(module, info, &debug.as_ref().unwrap_or(&code).bytes, debug.is_some())?);
    parts.extend(debug.map(|debug| ("ILDB", program(info.target, &debug.bytes))));

    let mut bytes = assemble(&parts);
    if options.sign {
        digest::sign(&mut bytes);
    }
    let start = 8 * (first_part_offset(&parts) + PART_HEADER_SIZE + PROGRAM_HEADER_SIZE) as u64;
    let instructions = code.instructions.into_iter().map(|(inst, bits)| (inst, start + bits.start..start + bits.end));
    Ok(Written { bytes, instructions: instructions.collect() })
}

/// A container that holds a serialized root signature and no shader.
pub fn write_root_signature(serialized: Vec<u8>, sign: bool) -> Vec<u8> {
    let mut bytes = assemble(&[("RTS0", serialized)]);
    if sign {
        digest::sign(&mut bytes);
    }
    bytes
}

/// The order of PSV0 and RDAT.
fn resources_in_order(info: &ShaderInfo) -> impl Iterator<Item = &Resource> {
    use ResourceClass::*;
    [CBuffer, Sampler, Srv, Uav].into_iter().flat_map(|class| info.resources.of_class(class))
}

fn push_words(bytes: &mut Vec<u8>, words: &[u32]) {
    bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
}

fn program(Target { shader_model, dxil, stage }: Target, bitcode: &[u8]) -> Vec<u8> {
    const BITCODE_OFFSET: u32 = 16;
    let size = PROGRAM_HEADER_SIZE + bitcode.len();
    let mut bytes = Vec::with_capacity(size);
    push_words(&mut bytes, &[stage.number() << 16 | shader_model.major << 4 | shader_model.minor, size as u32 / 4]);
    bytes.extend(b"DXIL");
    push_words(&mut bytes, &[dxil.major << 8 | dxil.minor, BITCODE_OFFSET, bitcode.len() as u32]);
    bytes.extend_from_slice(bitcode);
    bytes
}

fn first_part_offset(parts: &[Part]) -> usize {
    HEADER_SIZE + 4 * parts.len()
}

fn assemble(parts: &[Part]) -> Vec<u8> {
    const FORMAT_VERSION: u32 = 1;
    let mut size = first_part_offset(parts);
    let place = |(_, data): &Part| {
        let offset = size as u32;
        size += PART_HEADER_SIZE + data.len();
        offset
    };
    let offsets: Vec<_> = parts.iter().map(place).collect();

    let mut bytes = Vec::with_capacity(size);
    bytes.extend(MAGIC);
    bytes.resize(digest::DIGEST.end, 0);
    push_words(&mut bytes, &[FORMAT_VERSION, size as u32, parts.len() as u32]);
    push_words(&mut bytes, &offsets);
    for (name, data) in parts {
        bytes.extend(name.as_bytes());
        push_words(&mut bytes, &[data.len() as u32]);
        bytes.extend_from_slice(data);
    }
    bytes
}
