//! The patterns from which the type of an intrinsic is made.

/// One result or parameter. The `Any` slots are the overloads, numbered from the first result to the last parameter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Slot {
    Any,
    AnyInt,
    AnyFloat,
    AnyVector,
    AnyPtr,
    /// An index or coordinates: an overload that shows in the name unless it is `i32`, the only one in LLVM 21.
    Index,
    /// The first overload.
    T0,
    /// The second overload.
    T1,
    /// The element type of the first overload.
    Element,
    /// The first overload with half of its lanes.
    HalfLanes,
    /// An `i1` for each lane of the first overload.
    Bools,
    /// An `i32` for each lane of the first overload.
    Ints,
    /// A `float` for each lane of the first overload.
    Floats,
    /// A `double` for each lane of the first overload.
    Doubles,
    Int(u8),
    /// An integer that must be a constant.
    Imm(u8),
    /// A vector of `i32`.
    Words(u8),
    Half,
    Float,
    Double,
    Ptr,
    Token,
    Metadata,
    /// Any further arguments.
    Rest,
}
