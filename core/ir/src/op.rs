//! Operations, shared by instructions and constant expressions.

use crate::store::define_id;
use crate::{AttrListId, TypeId, keyword_enum};

define_id!(
    /// An interned list of aggregate indices or shuffle lanes.
    IndicesId
);
define_id!(
    /// An interned [`CallInfo`].
    CallId
);

/// A shuffle mask's entry for a poison lane.
pub const POISON_LANE: u32 = u32::MAX;

/// What an instruction does. Each variant lists its operands.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Op {
    /// `[]` or `[value]`
    Ret,
    /// `[target]` or `[condition, if_true, if_false]`
    Br,
    /// `[value, default, case, target, case, target, ...]`
    Switch,
    /// `[address, targets...]`
    IndirectBr,
    Unreachable,
    /// `[value]`
    FNeg,
    /// `[left, right]`
    Binary(BinOp),
    /// `[value]`
    Cast(CastOp),
    /// `[left, right]`
    ICmp(IntPredicate),
    /// `[left, right]`
    FCmp(FloatPredicate),
    /// `[condition, if_true, if_false]`
    Select,
    /// `[value, block, value, block, ...]`. As in LLVM, the blocks are not on use lists.
    Phi,
    /// `[value]`
    Freeze,
    /// `[count]`
    Alloca {
        allocated: TypeId,
        align: Align,
    },
    /// `[pointer]`
    Load {
        align: Align,
        atomic: Option<Atomic>,
    },
    /// `[value, pointer]`
    Store {
        align: Align,
        atomic: Option<Atomic>,
    },
    /// `[pointer, indices...]`
    Gep {
        source: TypeId,
    },
    Fence(Atomic),
    /// `[pointer, expected, replacement]`
    CmpXchg {
        align: Align,
        success: Atomic,
        failure: AtomicOrdering,
        weak: bool,
    },
    /// `[pointer, value]`
    AtomicRmw {
        op: RmwOp,
        align: Align,
        atomic: Atomic,
    },
    /// `[vector, index]`
    ExtractElement,
    /// `[vector, element, index]`
    InsertElement,
    /// `[first, second]`, with the mask.
    ShuffleVector(IndicesId),
    /// `[aggregate]`
    ExtractValue(IndicesId),
    /// `[aggregate, element]`
    InsertValue(IndicesId),
    /// `[arguments..., callee]`
    Call(CallId),
    /// `[list]`
    VaArg,
    /// `#dbg_value(...)` and its kin, whose operands are all metadata. It stands before the instruction that it marks.
    DebugRecord(DebugRecordKind),
}

impl Op {
    pub fn is_terminator(self) -> bool {
        matches!(self, Op::Ret | Op::Br | Op::Switch | Op::IndirectBr | Op::Unreachable)
    }

    /// The word that the instruction starts with.
    pub fn name(self) -> &'static str {
        match self {
            Op::Ret => "ret",
            Op::Br => "br",
            Op::Switch => "switch",
            Op::IndirectBr => "indirectbr",
            Op::Unreachable => "unreachable",
            Op::FNeg => "fneg",
            Op::Binary(op) => op.name(),
            Op::Cast(op) => op.name(),
            Op::ICmp(_) => "icmp",
            Op::FCmp(_) => "fcmp",
            Op::Select => "select",
            Op::Phi => "phi",
            Op::Freeze => "freeze",
            Op::Alloca { .. } => "alloca",
            Op::Load { .. } => "load",
            Op::Store { .. } => "store",
            Op::Gep { .. } => "getelementptr",
            Op::Fence(_) => "fence",
            Op::CmpXchg { .. } => "cmpxchg",
            Op::AtomicRmw { .. } => "atomicrmw",
            Op::ExtractElement => "extractelement",
            Op::InsertElement => "insertelement",
            Op::ShuffleVector(_) => "shufflevector",
            Op::ExtractValue(_) => "extractvalue",
            Op::InsertValue(_) => "insertvalue",
            Op::Call(_) => "call",
            Op::VaArg => "va_arg",
            Op::DebugRecord(kind) => kind.name(),
        }
    }
}

keyword_enum!(BinOp {
    Add = "add", Sub = "sub", Mul = "mul", UDiv = "udiv", SDiv = "sdiv", URem = "urem", SRem = "srem",
    Shl = "shl", LShr = "lshr", AShr = "ashr", And = "and", Or = "or", Xor = "xor",
    FAdd = "fadd", FSub = "fsub", FMul = "fmul", FDiv = "fdiv", FRem = "frem",
});

impl BinOp {
    pub fn is_float(self) -> bool {
        self >= BinOp::FAdd
    }

    /// These are associative too, but for rounding.
    pub fn is_commutative(self) -> bool {
        matches!(self, BinOp::Add | BinOp::Mul | BinOp::And | BinOp::Or | BinOp::Xor | BinOp::FAdd | BinOp::FMul)
    }
}

keyword_enum!(CastOp {
    Trunc = "trunc", ZExt = "zext", SExt = "sext", FpToUi = "fptoui", FpToSi = "fptosi", UiToFp = "uitofp",
    SiToFp = "sitofp", FpTrunc = "fptrunc", FpExt = "fpext", PtrToInt = "ptrtoint", IntToPtr = "inttoptr",
    BitCast = "bitcast", AddrSpaceCast = "addrspacecast",
});

keyword_enum!(
    /// In the order of LLVM's predicate numbers, which start at 32.
    IntPredicate {
        Eq = "eq", Ne = "ne", Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule",
        Sgt = "sgt", Sge = "sge", Slt = "slt", Sle = "sle",
    }
);

impl IntPredicate {
    pub fn is_signed(self) -> bool {
        self >= IntPredicate::Sgt
    }

    /// The predicate that holds when this one does not.
    #[must_use]
    pub fn inverse(self) -> Self {
        use IntPredicate::*;
        [Ne, Eq, Ule, Ult, Uge, Ugt, Sle, Slt, Sge, Sgt][self as usize]
    }

    /// The predicate that says the same of the operands in the other order.
    #[must_use]
    pub fn swapped(self) -> Self {
        use IntPredicate::*;
        [Eq, Ne, Ult, Ule, Ugt, Uge, Slt, Sle, Sgt, Sge][self as usize]
    }
}

keyword_enum!(
    /// In the order of LLVM's predicate numbers, whose bits mean equal, greater, less and unordered.
    FloatPredicate {
        False = "false", Oeq = "oeq", Ogt = "ogt", Oge = "oge", Olt = "olt", Ole = "ole", One = "one", Ord = "ord",
        Uno = "uno", Ueq = "ueq", Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule", Une = "une", True = "true",
    }
);

impl FloatPredicate {
    /// The predicate with this number.
    pub fn from_bits(bits: u8) -> Self {
        use FloatPredicate::*;
        [False, Oeq, Ogt, Oge, Olt, Ole, One, Ord, Uno, Ueq, Ugt, Uge, Ult, Ule, Une, True][usize::from(bits & 15)]
    }

    /// The predicate that holds when this one does not.
    #[must_use]
    pub fn inverse(self) -> Self {
        Self::from_bits(!(self as u8))
    }

    /// The predicate that says the same of the operands in the other order.
    #[must_use]
    pub fn swapped(self) -> Self {
        let bits = self as u8;
        Self::from_bits(bits & 9 | (bits & 2) << 1 | (bits & 4) >> 1)
    }
}

keyword_enum!(RmwOp {
    Xchg = "xchg", Add = "add", Sub = "sub", And = "and", Nand = "nand", Or = "or", Xor = "xor",
    Max = "max", Min = "min", UMax = "umax", UMin = "umin", FAdd = "fadd", FSub = "fsub", FMax = "fmax",
    FMin = "fmin", FMaximum = "fmaximum", FMinimum = "fminimum", UIncWrap = "uinc_wrap", UDecWrap = "udec_wrap",
    USubCond = "usub_cond", USubSat = "usub_sat",
});

keyword_enum!(AtomicOrdering {
    Unordered = "unordered", Monotonic = "monotonic", Acquire = "acquire", Release = "release",
    AcqRel = "acq_rel", SeqCst = "seq_cst",
});

keyword_enum!(DebugRecordKind {
    Value = "#dbg_value", Declare = "#dbg_declare", Assign = "#dbg_assign", Label = "#dbg_label",
});

keyword_enum!(TailCall { Tail = "tail", MustTail = "musttail", NoTail = "notail" });

/// An index into [`crate::Module::sync_scopes`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct SyncScope(pub u8);

impl SyncScope {
    pub const SINGLE_THREAD: Self = Self(0);
    pub const SYSTEM: Self = Self(1);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Atomic {
    pub ordering: AtomicOrdering,
    pub scope: SyncScope,
}

/// An alignment: a power of two.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Align(u8);

impl Align {
    /// The greatest power of two that divides `bytes`, up to LLVM's limit of 2^32.
    pub fn of(bytes: u64) -> Self {
        Self(bytes.trailing_zeros().min(32) as u8)
    }

    /// The alignment that is left `offset` bytes past an address with this one.
    #[must_use]
    pub fn at_offset(self, offset: u64) -> Self {
        self.min(Self::of(offset))
    }

    pub fn bytes(self) -> u64 {
        1 << self.0
    }

    pub fn log2(self) -> u8 {
        self.0
    }
}

bitflags::bitflags! {
    /// The optional words after an opcode. `inbounds` implies `NUSW`, so set both.
    #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
    pub struct Flags: u16 {
        const NUW = 1;
        const NSW = 1 << 1;
        const EXACT = 1 << 2;
        const DISJOINT = 1 << 3;
        const NNEG = 1 << 4;
        const SAMESIGN = 1 << 5;
        const NUSW = 1 << 6;
        const INBOUNDS = 1 << 7 | 1 << 6;
        const VOLATILE = 1 << 8;
        const REASSOC = 1 << 9;
        const NNAN = 1 << 10;
        const NINF = 1 << 11;
        const NSZ = 1 << 12;
        const ARCP = 1 << 13;
        const CONTRACT = 1 << 14;
        const AFN = 1 << 15;
        const FAST = 0x7f << 9;
    }
}

impl Flags {
    /// The words in printing order. One that stands for several flags comes before its parts.
    pub const WORDS: [(&str, Flags); 17] = [
        ("volatile", Flags::VOLATILE),
        ("fast", Flags::FAST),
        ("reassoc", Flags::REASSOC),
        ("nnan", Flags::NNAN),
        ("ninf", Flags::NINF),
        ("nsz", Flags::NSZ),
        ("arcp", Flags::ARCP),
        ("contract", Flags::CONTRACT),
        ("afn", Flags::AFN),
        ("inbounds", Flags::INBOUNDS),
        ("nusw", Flags::NUSW),
        ("nuw", Flags::NUW),
        ("nsw", Flags::NSW),
        ("exact", Flags::EXACT),
        ("disjoint", Flags::DISJOINT),
        ("nneg", Flags::NNEG),
        ("samesign", Flags::SAMESIGN),
    ];
}

/// LLVM's number for a calling convention.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct CallingConvention(pub u32);

impl CallingConvention {
    pub const C: Self = Self(0);
    /// The conventions that have a word. Others are written `cc N`.
    pub const WORDS: [(&str, Self); 5] = [
        ("ccc", Self(0)),
        ("fastcc", Self(8)),
        ("coldcc", Self(9)),
        ("spir_func", Self(75)),
        ("spir_kernel", Self(76)),
    ];
}

/// Everything about a call but its operands and flags.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct CallInfo {
    pub function_type: TypeId,
    pub attributes: AttrListId,
    pub convention: CallingConvention,
    pub tail: Option<TailCall>,
}

impl CallInfo {
    pub fn plain(function_type: TypeId) -> Self {
        let (attributes, convention) = (AttrListId::EMPTY, CallingConvention::C);
        Self { function_type, attributes, convention, tail: None }
    }
}
