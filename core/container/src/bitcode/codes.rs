//! The numbers that LLVM 3.7 gives to blocks, records and enumerations.

pub mod block {
    pub const MODULE: u32 = 8;
    pub const ATTRIBUTE_LISTS: u32 = 9;
    pub const ATTRIBUTE_GROUPS: u32 = 10;
    pub const CONSTANTS: u32 = 11;
    pub const FUNCTION: u32 = 12;
    pub const SYMBOLS: u32 = 14;
    pub const METADATA: u32 = 15;
    pub const ATTACHMENTS: u32 = 16;
    pub const TYPES: u32 = 17;
    pub const USE_LISTS: u32 = 18;
}

pub mod module {
    pub const VERSION: u32 = 1;
    pub const TRIPLE: u32 = 2;
    pub const DATA_LAYOUT: u32 = 3;
    pub const SECTION_NAME: u32 = 5;
    pub const GLOBAL: u32 = 7;
    pub const FUNCTION: u32 = 8;
    pub const OLD_ALIAS: u32 = 9;
    pub const ALIAS: u32 = 14;

    /// The version in which instructions name values by their distance.
    pub const RELATIVE_IDS: u64 = 1;
    /// In a global's flags: its type is that of the value, and the address space follows.
    pub const EXPLICIT_TYPE: u64 = 2;
}

pub mod attribute {
    pub const LIST: u32 = 2;
    pub const GROUP: u32 = 3;

    pub const FLAG: u64 = 0;
    pub const NUMBER: u64 = 1;
    pub const KEY: u64 = 3;
    pub const KEY_AND_VALUE: u64 = 4;

    /// A group's slot: the function, the result, or a parameter counted from 1.
    pub const FUNCTION_SLOT: u32 = u32::MAX;
    pub const RESULT_SLOT: u32 = 0;

    /// Each attribute's keyword and code, in the order in which LLVM 3.7 prints them.
    #[rustfmt::skip]
    pub const KINDS: [(&str, u8); 45] = [
        ("alwaysinline", 2), ("builtin", 35), ("byval", 3), ("inalloca", 38), ("cold", 36), ("convergent", 43),
        ("inlinehint", 4), ("inreg", 5), ("jumptable", 40), ("minsize", 6), ("naked", 7), ("nest", 8), ("noalias", 9),
        ("nobuiltin", 10), ("nocapture", 11), ("noduplicate", 12), ("noimplicitfloat", 13), ("noinline", 14),
        ("nonlazybind", 15), ("nonnull", 39), ("noredzone", 16), ("noreturn", 17), ("nounwind", 18), ("optsize", 19),
        ("optnone", 37), ("readnone", 20), ("readonly", 21), ("argmemonly", 45), ("returned", 22),
        ("returns_twice", 23), ("signext", 24), ("ssp", 26), ("sspreq", 27), ("sspstrong", 28), ("safestack", 44),
        ("sret", 29), ("sanitize_address", 30), ("sanitize_thread", 31), ("sanitize_memory", 32), ("uwtable", 33),
        ("zeroext", 34), ("align", 1), ("dereferenceable", 41), ("dereferenceable_or_null", 42), ("alignstack", 25),
    ];
}

pub mod ty {
    pub const COUNT: u32 = 1;
    pub const VOID: u32 = 2;
    pub const FLOAT: u32 = 3;
    pub const DOUBLE: u32 = 4;
    pub const LABEL: u32 = 5;
    pub const OPAQUE: u32 = 6;
    pub const INTEGER: u32 = 7;
    pub const POINTER: u32 = 8;
    pub const HALF: u32 = 10;
    pub const ARRAY: u32 = 11;
    pub const VECTOR: u32 = 12;
    pub const METADATA: u32 = 16;
    pub const LITERAL_STRUCT: u32 = 18;
    pub const STRUCT_NAME: u32 = 19;
    pub const NAMED_STRUCT: u32 = 20;
    pub const FUNCTION: u32 = 21;
}

pub mod constant {
    pub const SET_TYPE: u32 = 1;
    pub const NULL: u32 = 2;
    pub const UNDEF: u32 = 3;
    pub const INTEGER: u32 = 4;
    pub const WIDE_INTEGER: u32 = 5;
    pub const FLOAT: u32 = 6;
    pub const AGGREGATE: u32 = 7;
    pub const STRING: u32 = 8;
    pub const C_STRING: u32 = 9;
    pub const BINARY: u32 = 10;
    pub const CAST: u32 = 11;
    pub const GEP: u32 = 12;
    pub const SELECT: u32 = 13;
    pub const COMPARE: u32 = 17;
    pub const INBOUNDS_GEP: u32 = 20;
    pub const DATA: u32 = 22;
}

pub mod instruction {
    pub const DECLARE_BLOCKS: u32 = 1;
    pub const BINARY: u32 = 2;
    pub const CAST: u32 = 3;
    pub const EXTRACT_ELEMENT: u32 = 6;
    pub const INSERT_ELEMENT: u32 = 7;
    pub const SHUFFLE_VECTOR: u32 = 8;
    pub const RETURN: u32 = 10;
    pub const BRANCH: u32 = 11;
    pub const SWITCH: u32 = 12;
    pub const UNREACHABLE: u32 = 15;
    pub const PHI: u32 = 16;
    pub const ALLOCA: u32 = 19;
    pub const LOAD: u32 = 20;
    pub const EXTRACT_VALUE: u32 = 26;
    pub const INSERT_VALUE: u32 = 27;
    pub const COMPARE: u32 = 28;
    pub const SELECT: u32 = 29;
    pub const SAME_LOCATION: u32 = 33;
    pub const CALL: u32 = 34;
    pub const LOCATION: u32 = 35;
    pub const FENCE: u32 = 36;
    pub const ATOMIC_RMW: u32 = 38;
    pub const ATOMIC_LOAD: u32 = 41;
    pub const GEP: u32 = 43;
    pub const STORE: u32 = 44;
    pub const ATOMIC_STORE: u32 = 45;
    pub const COMPARE_EXCHANGE: u32 = 46;

    /// In an alloca's alignment: its type is the allocated one, not the pointer's.
    pub const ALLOCA_EXPLICIT_TYPE: u64 = 1 << 6;
    pub const CALL_TAIL: u64 = 1;
    /// In a call's flags: the callee's type follows.
    pub const CALL_EXPLICIT_TYPE: u64 = 1 << 15;
}

pub mod symbol {
    pub const VALUE: u32 = 1;
    pub const BLOCK: u32 = 2;
}

pub mod metadata {
    pub const STRING: u32 = 1;
    pub const VALUE: u32 = 2;
    pub const NODE: u32 = 3;
    pub const NAME: u32 = 4;
    pub const DISTINCT_NODE: u32 = 5;
    pub const KIND: u32 = 6;
    pub const NAMED_NODE: u32 = 10;
    pub const ATTACHMENT: u32 = 11;

    /// The kinds of attachment that every LLVM 3.7 context numbers first.
    #[rustfmt::skip]
    pub const FIXED_KINDS: [&str; 14] = [
        "dbg", "tbaa", "prof", "fpmath", "range", "tbaa.struct", "invariant.load", "alias.scope", "noalias",
        "nontemporal", "llvm.mem.parallel_loop_access", "nonnull", "dereferenceable", "dereferenceable_or_null",
    ];
}

/// The flags of arithmetic. What a bit means depends on the operation.
pub mod flag {
    pub const NO_UNSIGNED_WRAP: u8 = 1;
    pub const NO_SIGNED_WRAP: u8 = 2;
    pub const EXACT: u8 = 1;
    pub const FAST: u8 = 1;
    pub const NO_NANS: u8 = 2;
    pub const NO_INFINITIES: u8 = 4;
    pub const NO_SIGNED_ZEROS: u8 = 8;
    pub const RECIPROCAL: u8 = 16;
}

// Keywords by code. An empty one marks a code that is not used.

#[rustfmt::skip]
pub const INTEGER_OPERATIONS: [&str; 13] =
    ["add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor"];
pub const FLOAT_OPERATIONS: [&str; 7] = ["fadd", "fsub", "fmul", "", "fdiv", "", "frem"];

#[rustfmt::skip]
pub const CASTS: [&str; 13] = [
    "trunc", "zext", "sext", "fptoui", "fptosi", "uitofp", "sitofp", "fptrunc", "fpext", "ptrtoint", "inttoptr",
    "bitcast", "addrspacecast",
];
pub const BITCAST: u8 = 11;

#[rustfmt::skip]
pub const PREDICATES: [&str; 42] = [
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true",
    "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "",
    "eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle",
];
pub const FIRST_INTEGER_PREDICATE: u8 = 32;

pub const ATOMIC_OPERATIONS: [&str; 11] =
    ["xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin"];
pub const ORDERINGS: [&str; 7] = ["not atomic", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"];
pub const VISIBILITIES: [&str; 3] = ["default", "hidden", "protected"];

/// Older codes come first, so a writer takes a keyword's last.
#[rustfmt::skip]
pub const LINKAGES: [&str; 20] = [
    "external", "weak", "appending", "internal", "linkonce", "", "", "extern_weak", "common", "private", "weak_odr",
    "linkonce_odr", "available_externally", "", "", "", "weak", "weak_odr", "linkonce", "linkonce_odr",
];

/// Moves a number's sign to its lowest bit, so that small negative numbers stay short.
pub fn rotate_sign(value: i64) -> u64 {
    value.unsigned_abs() << 1 | u64::from(value < 0)
}

pub fn unrotate_sign(rotated: u64) -> i64 {
    match rotated {
        1 => i64::MIN,
        _ if rotated & 1 == 0 => (rotated >> 1) as i64,
        _ => -((rotated >> 1) as i64),
    }
}
