//! Structured and byte-address buffers, and atomic operations.

use dixel_ir::RmwOp::*;

use super::textures::TYPED_UAVS;
use crate::builtins::pattern::*;
use crate::emit::builtins::{atomics, buffers, texels};
use crate::types::ObjectKind::*;
use crate::types::Scalar::{Uint, Uint64};

const WRITABLE_BYTES: Kinds = Kinds::of(&[RwByteAddressBuffer, RovByteAddressBuffer]);
const BYTES: Kinds = WRITABLE_BYTES.and(Kinds::of(&[ByteAddressBuffer]));
const COUNTED: Kinds = Kinds::of(&[RwStructuredBuffer, RovStructuredBuffer]);
const INDEXED: Kinds = COUNTED.and(Kinds::of(&[StructuredBuffer]));
const QUEUES: Kinds = Kinds::of(&[AppendStructuredBuffer, ConsumeStructuredBuffer]);
pub const UAVS: Kinds = TYPED_UAVS.and(WRITABLE_BYTES).and(COUNTED).and(QUEUES);

const DATA: Pattern = Pattern::new(Class::Template);
const UINT2: Pattern = vector(Uint, 2);
const UINT3: Pattern = vector(Uint, 3);
const UINT64: Pattern = one(Uint64);

rows! {
    /// Reads one element.
    Load[INDEXED](index: INT; status: STATUS) -> ELEMENT by Places(buffers::load);
    /// Writes how many elements there are, and the bytes from one to the next.
    GetDimensions[INDEXED.and(QUEUES)](count: out(ONLY_UINT), stride: out(ONLY_UINT)) -> VOID
        by Places(buffers::dimensions);
    /// Adds one to the buffer's counter, and gives what it was before.
    IncrementCounter[COUNTED]() -> UINT => |c| buffers::count(c, 1);
    /// Takes one from the buffer's counter, and gives what it is afterwards.
    DecrementCounter[COUNTED]() -> UINT => |c| buffers::count(c, -1);
    /// Adds an element at the end of a buffer, or a vertex to a stream.
    Append[Kinds::of(&[AppendStructuredBuffer])](value: ELEMENT) -> VOID by Places(buffers::append);
    /// Takes the last element off the buffer.
    Consume[Kinds::of(&[ConsumeStructuredBuffer])]() -> ELEMENT by Places(buffers::consume);

    /// Reads a uint, or with Load<T> a T, at an offset in bytes.
    Load[BYTES](offset: UINT; status: STATUS) -> DATA by Places(buffers::load);
    /// Reads two words at an offset in bytes.
    Load2[BYTES](offset: UINT; status: STATUS) -> UINT2 by Places(buffers::load);
    /// Reads three words at an offset in bytes.
    Load3[BYTES](offset: UINT; status: STATUS) -> UINT3 by Places(buffers::load);
    /// Reads four words at an offset in bytes.
    Load4[BYTES](offset: UINT; status: STATUS) -> UINT4 by Places(buffers::load);
    /// Writes a value of any type at an offset in bytes.
    Store[WRITABLE_BYTES](offset: UINT, value: DATA) -> VOID by Places(buffers::store);
    /// Writes two words at an offset in bytes.
    Store2[WRITABLE_BYTES](offset: UINT, value: UINT2) -> VOID by Places(buffers::store);
    /// Writes three words at an offset in bytes.
    Store3[WRITABLE_BYTES](offset: UINT, value: UINT3) -> VOID by Places(buffers::store);
    /// Writes four words at an offset in bytes.
    Store4[WRITABLE_BYTES](offset: UINT, value: UINT4) -> VOID by Places(buffers::store);
    /// Writes how many bytes there are.
    GetDimensions[BYTES](size: out(ONLY_UINT)) -> VOID => texels::dimensions;

    /// Adds to a number in a UAV or in group-shared memory, in one indivisible step.
    InterlockedAdd(destination: place(S), value: S; original: out(S)) -> VOID where ATOMIC
        by Places(|e, c| atomics::update(e, c, Add));
    /// Clears the bits that the value lacks, in one indivisible step.
    InterlockedAnd(destination: place(S), value: S; original: out(S)) -> VOID where ATOMIC
        by Places(|e, c| atomics::update(e, c, And));
    /// Sets the bits that the value has, in one indivisible step.
    InterlockedOr(destination: place(S), value: S; original: out(S)) -> VOID where ATOMIC
        by Places(|e, c| atomics::update(e, c, Or));
    /// Flips the bits that the value has, in one indivisible step.
    InterlockedXor(destination: place(S), value: S; original: out(S)) -> VOID where ATOMIC
        by Places(|e, c| atomics::update(e, c, Xor));
    /// Keeps the lesser of a number and the value, in one indivisible step.
    InterlockedMin(destination: place(S), value: S; original: out(S)) -> VOID where ATOMIC
        by Places(|e, c| atomics::update(e, c, Min));
    /// Keeps the greater of a number and the value, in one indivisible step.
    InterlockedMax(destination: place(S), value: S; original: out(S)) -> VOID where ATOMIC
        by Places(|e, c| atomics::update(e, c, Max));
    /// Replaces a number and writes out the old one, in one indivisible step.
    InterlockedExchange(destination: place(S), value: S, original: out(S)) -> VOID where EXCHANGEABLE
        by Places(|e, c| atomics::update(e, c, Xchg));
    /// Replaces a number if it is the expected one, in one indivisible step.
    InterlockedCompareStore(destination: place(S), expected: S, value: S) -> VOID where ATOMIC
        by Places(atomics::compare);
    /// Replaces a number if it is the expected one, and writes out the old one, in one indivisible step.
    InterlockedCompareExchange(destination: place(S), expected: S, value: S, original: out(S)) -> VOID where ATOMIC
        by Places(atomics::compare);
    /// Replaces a float if it has the expected bits, in one indivisible step.
    InterlockedCompareStoreFloatBitwise(destination: place(S), expected: S, value: S) -> VOID where ONLY_FLOAT
        by Places(atomics::compare);
    /// Replaces a float if it has the expected bits, and writes out the old one, in one indivisible step.
    InterlockedCompareExchangeFloatBitwise(destination: place(S), expected: S, value: S, original: out(S)) -> VOID
        where ONLY_FLOAT by Places(atomics::compare);

    /// Adds to the word at an offset, in one indivisible step.
    InterlockedAdd[WRITABLE_BYTES](offset: UINT, value: UINT; original: out(UINT)) -> VOID
        by Places(|e, c| atomics::update(e, c, Add));
    /// Clears the bits that the value lacks in the word at an offset, in one indivisible step.
    InterlockedAnd[WRITABLE_BYTES](offset: UINT, value: UINT; original: out(UINT)) -> VOID
        by Places(|e, c| atomics::update(e, c, And));
    /// Sets the value's bits in the word at an offset, in one indivisible step.
    InterlockedOr[WRITABLE_BYTES](offset: UINT, value: UINT; original: out(UINT)) -> VOID
        by Places(|e, c| atomics::update(e, c, Or));
    /// Flips the value's bits in the word at an offset, in one indivisible step.
    InterlockedXor[WRITABLE_BYTES](offset: UINT, value: UINT; original: out(UINT)) -> VOID
        by Places(|e, c| atomics::update(e, c, Xor));
    /// Keeps the lesser of the value and the word at an offset, which is read with the value's sign.
    InterlockedMin[WRITABLE_BYTES](offset: UINT, value: S; original: out(UINT)) -> VOID where INTEGERS_32
        by Places(|e, c| atomics::update(e, c, Min));
    /// Keeps the greater of the value and the word at an offset, which is read with the value's sign.
    InterlockedMax[WRITABLE_BYTES](offset: UINT, value: S; original: out(UINT)) -> VOID where INTEGERS_32
        by Places(|e, c| atomics::update(e, c, Max));
    /// Replaces the word at an offset and writes out the old one, in one indivisible step.
    InterlockedExchange[WRITABLE_BYTES](offset: UINT, value: UINT, original: out(UINT)) -> VOID
        by Places(|e, c| atomics::update(e, c, Xchg));
    /// Replaces the word at an offset if it is the expected one, in one indivisible step.
    InterlockedCompareStore[WRITABLE_BYTES](offset: UINT, expected: UINT, value: UINT) -> VOID
        by Places(atomics::compare);
    /// Replaces the word at an offset if it is the expected one, and writes out the old one.
    InterlockedCompareExchange[WRITABLE_BYTES](offset: UINT, expected: UINT, value: UINT, original: out(UINT))
        -> VOID by Places(atomics::compare);

    /// Adds to the 64-bit number at an offset, in one indivisible step.
    InterlockedAdd64[WRITABLE_BYTES](offset: UINT, value: UINT64; original: out(UINT64)) -> VOID
        by Places(|e, c| atomics::update(e, c, Add));
    /// Clears the bits that the value lacks in the 64-bit number at an offset, in one indivisible step.
    InterlockedAnd64[WRITABLE_BYTES](offset: UINT, value: UINT64; original: out(UINT64)) -> VOID
        by Places(|e, c| atomics::update(e, c, And));
    /// Sets the value's bits in the 64-bit number at an offset, in one indivisible step.
    InterlockedOr64[WRITABLE_BYTES](offset: UINT, value: UINT64; original: out(UINT64)) -> VOID
        by Places(|e, c| atomics::update(e, c, Or));
    /// Flips the value's bits in the 64-bit number at an offset, in one indivisible step.
    InterlockedXor64[WRITABLE_BYTES](offset: UINT, value: UINT64; original: out(UINT64)) -> VOID
        by Places(|e, c| atomics::update(e, c, Xor));
    /// Keeps the lesser of the value and the 64-bit number at an offset, which is read with the value's sign.
    InterlockedMin64[WRITABLE_BYTES](offset: UINT, value: S; original: out(UINT64)) -> VOID where INTEGERS_64
        by Places(|e, c| atomics::update(e, c, Min));
    /// Keeps the greater of the value and the 64-bit number at an offset, which is read with the value's sign.
    InterlockedMax64[WRITABLE_BYTES](offset: UINT, value: S; original: out(UINT64)) -> VOID where INTEGERS_64
        by Places(|e, c| atomics::update(e, c, Max));
    /// Replaces the 64-bit number at an offset and writes out the old one, in one indivisible step.
    InterlockedExchange64[WRITABLE_BYTES](offset: UINT, value: UINT64, original: out(UINT64)) -> VOID
        by Places(|e, c| atomics::update(e, c, Xchg));
    /// Replaces the 64-bit number at an offset if it is the expected one, in one indivisible step.
    InterlockedCompareStore64[WRITABLE_BYTES](offset: UINT, expected: UINT64, value: UINT64) -> VOID
        by Places(atomics::compare);
    /// Replaces the 64-bit number at an offset if it is the expected one, and writes out the old one.
    InterlockedCompareExchange64[WRITABLE_BYTES](offset: UINT, expected: UINT64, value: UINT64, original: out(UINT64))
        -> VOID by Places(atomics::compare);

    /// Replaces the float at an offset and writes out the old one, in one indivisible step.
    InterlockedExchangeFloat[WRITABLE_BYTES](offset: UINT, value: FLOAT, original: out(FLOAT)) -> VOID
        by Places(|e, c| atomics::update(e, c, Xchg));
    /// Replaces the float at an offset if it has the expected bits, in one indivisible step.
    InterlockedCompareStoreFloatBitwise[WRITABLE_BYTES](offset: UINT, expected: FLOAT, value: FLOAT) -> VOID
        by Places(atomics::compare);
    /// Replaces the float at an offset if it has the expected bits, and writes out the old one.
    InterlockedCompareExchangeFloatBitwise[WRITABLE_BYTES](offset: UINT, expected: FLOAT, value: FLOAT,
        original: out(FLOAT)) -> VOID by Places(atomics::compare);
}
