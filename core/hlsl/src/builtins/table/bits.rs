//! Bits: reinterpreting, counting and packing them.

use dixel_dxil::ops::DxilOp::{Dot2AddHalf, Dot4AddI8Packed, Dot4AddU8Packed};
use dixel_ir::Intrinsic::*;

use crate::builtins::pattern::*;
use crate::emit::builtins::bits::{self, Packing};
use crate::types::Scalar::*;

const INTS: Pattern = each(Int);
const UINTS: Pattern = each(Uint);
const FLOAT_LANES: Pattern = each(Float);
const DOUBLE_LANES: Pattern = each(Double);
const INT16S: Pattern = each(Int16);
const UINT16S: Pattern = each(Uint16);
const FLOAT16S: Pattern = each(Float16);
const WORD_PAIRS: Pattern = numeric(Lane::Fixed(Uint), Form::Vector(Size::Shared(0)));
const INT4: Pattern = vector(Int, 4);
const SHORT4: Pattern = vector(Int16, 4);
const USHORT4: Pattern = vector(Uint16, 4);
const BYTES: Pattern = one(PackedInt8);
const UBYTES: Pattern = one(PackedUint8);

rows! {
    /// The float with the same bits.
    asfloat(x: T) -> FLOAT_LANES where WORDS => bits::reinterpret;
    /// The int with the same bits.
    asint(x: T) -> INTS where WORDS => bits::reinterpret;
    /// The uint with the same bits, or the two words of a double.
    asuint(x: T) -> UINTS where WORDS => bits::reinterpret;
    /// Writes the two words of a double.
    asuint(x: DOUBLE_LANES, low: out(UINTS), high: out(UINTS)) -> VOID => bits::split_double;
    /// The double whose bits are these two words.
    asdouble(low: UINTS, high: UINTS) -> DOUBLE_LANES => |c| c.call(DxAsdouble);
    /// The float16_t with the same bits.
    asfloat16(x: T) -> FLOAT16S where SHORTS => bits::reinterpret;
    /// The int16_t with the same bits.
    asint16(x: T) -> INT16S where SHORTS => bits::reinterpret;
    /// The uint16_t with the same bits.
    asuint16(x: T) -> UINT16S where SHORTS => bits::reinterpret;
    /// The float that the low 16 bits stand for as a half.
    f16tof32(x: UINTS) -> FLOAT_LANES => |c| c.call(DxLegacyf16tof32);
    /// The bits of the float as a half, in the low 16 bits.
    f32tof16(x: FLOAT_LANES) -> UINTS => |c| c.call(DxLegacyf32tof16);
    /// Scales a colour to 255 and swaps its red and blue.
    D3DCOLORtoUBYTE4(colour: FLOAT4) -> INT4 => bits::colour_to_bytes;

    /// How many bits are set.
    countbits(x: T) -> UINTS where INTEGERS => |c| c.arg(0).apply(Ctpop, &[]).unsigned(32);
    /// The place of the lowest set bit, or -1 if there is none.
    firstbitlow(x: T) -> UINTS where INTEGERS => |c| c.call(DxFirstbitlow);
    /// The place of the highest set bit, or in a negative number of the highest clear one; -1 if there is none.
    firstbithigh(x: T) -> UINTS where INTEGERS => bits::highest_bit;
    /// The bits in the opposite order.
    reversebits(x: T) -> T where INTEGERS => |c| c.call(Bitreverse);
    /// Adds one or two 64-bit numbers, each given as its low word and its high word.
    AddUint64(a: WORD_PAIRS, b: WORD_PAIRS) -> WORD_PAIRS => bits::add_pairs;
    /// Adds to each sum how far the reference's bytes are from the source's, at each of four alignments.
    msad4(reference: UINT, source: vector(Uint, 2), sums: UINT4) -> UINT4 => bits::masked_differences;

    /// Adds the dot product of two vectors of four signed bytes to a sum.
    dot4add_i8packed(a: UINT, b: UINT, sum: INT) -> INT => |c| bits::dot_add(c, DxDot4addI8packed, Dot4AddI8Packed);
    /// Adds the dot product of two vectors of four unsigned bytes to a sum.
    dot4add_u8packed(a: UINT, b: UINT, sum: UINT) -> UINT => |c| bits::dot_add(c, DxDot4addU8packed, Dot4AddU8Packed);
    /// Adds the dot product of two vectors of halves to a float.
    dot2add(a: vector(Float16, 2), b: vector(Float16, 2), sum: FLOAT) -> FLOAT
        => |c| bits::dot_add(c, DxDot2add, Dot2AddHalf);

    /// Packs the low byte of each of four integers.
    pack_s8(x: V4) -> BYTES where PACKABLE => |c| bits::pack(c, Packing::Truncate);
    /// Packs the low byte of each of four integers.
    pack_u8(x: V4) -> UBYTES where PACKABLE => |c| bits::pack(c, Packing::Truncate);
    /// Packs four integers, each clamped to the range from -128 to 127.
    pack_clamp_s8(x: V4) -> BYTES where SIGNED_PACKABLE => |c| bits::pack(c, Packing::ClampSigned);
    /// Packs four integers, each clamped to the range from 0 to 255.
    pack_clamp_u8(x: V4) -> UBYTES where SIGNED_PACKABLE => |c| bits::pack(c, Packing::ClampUnsigned);
    /// Extends four signed bytes to 16 bits.
    unpack_s8s16(x: BYTES) -> SHORT4 => |c| bits::unpack(c, true);
    /// Extends four signed bytes to 32 bits.
    unpack_s8s32(x: BYTES) -> INT4 => |c| bits::unpack(c, true);
    /// Extends four unsigned bytes to 16 bits.
    unpack_u8u16(x: UBYTES) -> USHORT4 => |c| bits::unpack(c, false);
    /// Extends four unsigned bytes to 32 bits.
    unpack_u8u32(x: UBYTES) -> UINT4 => |c| bits::unpack(c, false);
}
