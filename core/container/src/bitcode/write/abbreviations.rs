//! The abbreviations that we define. Where several fit a record the first is used, so the shortest comes first.

use crate::bitcode::codes::{block, constant, instruction, metadata, symbol, ty};
use crate::bitstream::Encoding::{self, Array, Char6, Fixed, Literal, Variable};
use crate::bitstream::StreamWriter;

/// The width that holds any index into a table of `count` entries.
pub fn bits_for(count: usize) -> u32 {
    (count as u32 | 1).ilog2() + 1
}

fn code(code: u32) -> Encoding {
    Literal(code.into())
}

/// For the blocks that can occur many times.
pub fn define_shared(stream: &mut StreamWriter, type_bits: u32) {
    let (ty, value) = (Fixed(type_bits), Variable(6));
    let symbols: &[&[Encoding]] = &[
        &[code(symbol::VALUE), Variable(8), Array, Char6],
        &[code(symbol::VALUE), Variable(8), Array, Fixed(8)],
        &[code(symbol::BLOCK), Variable(8), Array, Char6],
        &[code(symbol::BLOCK), Variable(8), Array, Fixed(8)],
    ];
    let constants: &[&[Encoding]] = &[
        &[code(constant::INTEGER), Variable(8)],
        &[code(constant::SET_TYPE), ty],
        &[code(constant::NULL)],
        &[code(constant::CAST), Fixed(4), ty, Variable(8)],
        &[code(constant::STRING), Array, Fixed(8)],
    ];
    let instructions: &[&[Encoding]] = &[
        &[code(instruction::BINARY), value, value, Fixed(4)],
        &[code(instruction::BINARY), value, value, Fixed(4), Fixed(7)],
        &[code(instruction::LOAD), value, ty, Variable(4), Fixed(1)],
        &[code(instruction::CAST), value, ty, Fixed(4)],
        &[code(instruction::GEP), Fixed(1), ty, Array, value],
        &[code(instruction::RETURN)],
        &[code(instruction::RETURN), value],
        &[code(instruction::UNREACHABLE)],
    ];
    stream.block_info(&[(block::SYMBOLS, symbols), (block::CONSTANTS, constants), (block::FUNCTION, instructions)]);
}

pub fn define_for_types(stream: &mut StreamWriter, type_bits: u32) {
    let id = Fixed(type_bits);
    let types: [&[Encoding]; 7] = [
        &[code(ty::POINTER), id, Literal(0)],
        &[code(ty::FUNCTION), Fixed(1), Array, id],
        &[code(ty::LITERAL_STRUCT), Fixed(1), Array, id],
        &[code(ty::STRUCT_NAME), Array, Char6],
        &[code(ty::STRUCT_NAME), Array, Fixed(8)],
        &[code(ty::NAMED_STRUCT), Fixed(1), Array, id],
        &[code(ty::ARRAY), Variable(8), id],
    ];
    types.iter().for_each(|abbreviation| stream.define(abbreviation));
}

pub fn define_for_metadata(stream: &mut StreamWriter) {
    stream.define(&[code(metadata::STRING), Array, Fixed(8)]);
    stream.define(&[code(metadata::NAME), Array, Fixed(8)]);
}
