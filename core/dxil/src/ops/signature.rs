//! The types in an operation's signature, and the overloads that `T` may stand for.

/// The type of an operation's argument or result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpType {
    Void,
    /// The overload.
    T,
    I1,
    I8,
    I16,
    I32,
    I64,
    F16,
    F32,
    F64,
    FloatPtr,
    Handle,
    /// Four values of the overload, then a status.
    ResRet,
    /// A 16-byte row of the overload.
    CBufRet,
    ResBind,
    ResProps,
    Dimensions,
    SamplePos,
    SplitDouble,
    TwoI32,
    I32Carry,
    FourI32,
    /// Four values of the overload.
    FourT,
    NodeHandle,
    NodeInfo,
    RecordHandle,
    RecordInfo,
}

impl OpType {
    /// How the type is written in DXIL, with `T` for the overload.
    pub fn name(self) -> &'static str {
        match self {
            Self::Void => "void",
            Self::T => "T",
            Self::I1 => "i1",
            Self::I8 => "i8",
            Self::I16 => "i16",
            Self::I32 => "i32",
            Self::I64 => "i64",
            Self::F16 => "half",
            Self::F32 => "float",
            Self::F64 => "double",
            Self::FloatPtr => "float*",
            Self::Handle => "%dx.types.Handle",
            Self::ResRet => "%dx.types.ResRet.T",
            Self::CBufRet => "%dx.types.CBufRet.T",
            Self::ResBind => "%dx.types.ResBind",
            Self::ResProps => "%dx.types.ResourceProperties",
            Self::Dimensions => "%dx.types.Dimensions",
            Self::SamplePos => "%dx.types.SamplePos",
            Self::SplitDouble => "%dx.types.splitdouble",
            Self::TwoI32 => "%dx.types.twoi32",
            Self::I32Carry => "%dx.types.i32c",
            Self::FourI32 => "%dx.types.fouri32",
            Self::FourT => "%dx.types.fourT",
            Self::NodeHandle => "%dx.types.NodeHandle",
            Self::NodeInfo => "%dx.types.NodeInfo",
            Self::RecordHandle => "%dx.types.NodeRecordHandle",
            Self::RecordInfo => "%dx.types.NodeRecordInfo",
        }
    }
}

/// A type on which operations are overloaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Overload {
    F16,
    F32,
    F64,
    I1,
    I8,
    I16,
    I32,
    I64,
    /// A struct of the shader's own, such as a ray's payload.
    Struct,
    /// A resource's type.
    Object,
}

impl Overload {
    const ALL: [Self; 10] = [
        Self::F16,
        Self::F32,
        Self::F64,
        Self::I1,
        Self::I8,
        Self::I16,
        Self::I32,
        Self::I64,
        Self::Struct,
        Self::Object,
    ];

    /// What ends the function's name for a scalar overload: the `f32` of `dx.op.unary.f32`.
    pub fn name(self) -> &'static str {
        ["f16", "f32", "f64", "i1", "i8", "i16", "i32", "i64", "struct", "object"][self as usize]
    }
}

/// The overloads of an operation. It is empty for one whose function has no suffix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overloads(u16);

impl Overloads {
    /// `h`, `f` and `d` are the floats; `1`, `8`, `w`, `i` and `l` the integers; `u` a struct and `o` an object.
    pub(super) const fn from_letters(letters: &str) -> Self {
        let mut set = 0;
        let mut rest = letters.as_bytes();
        while let [letter, tail @ ..] = rest {
            let mut bit = 0;
            while b"hfd18wiluo"[bit] != *letter {
                bit += 1;
            }
            set |= 1 << bit;
            rest = tail;
        }
        Self(set)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, overload: Overload) -> bool {
        self.0 >> overload as u16 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Overload> {
        Overload::ALL.into_iter().filter(move |&overload| self.contains(overload))
    }
}
