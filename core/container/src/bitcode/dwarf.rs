//! The names that LLVM 3.7 has for DWARF's constants.

use super::debug_info::Kind;

/// The constant's name, as a prefix and the rest.
pub fn name(kind: Kind, value: u64) -> Option<(&'static str, &'static str)> {
    let (prefix, names) = table(kind);
    names.iter().find(|&&(code, _)| u64::from(code) == value).map(|&(_, name)| (prefix, name))
}

pub fn value(kind: Kind, name: &str) -> Option<u64> {
    let (prefix, names) = table(kind);
    let name = name.strip_prefix(prefix)?;
    names.iter().find(|known| known.1 == name).map(|&(code, _)| code.into())
}

fn table(kind: Kind) -> (&'static str, Names) {
    match kind {
        Kind::Encoding => ("DW_ATE_", ENCODINGS),
        Kind::Language => ("DW_LANG_", LANGUAGES),
        Kind::Virtuality => ("DW_VIRTUALITY_", VIRTUALITIES),
        _ => ("DW_TAG_", TAGS),
    }
}

type Names = &'static [(u16, &'static str)];

#[rustfmt::skip]
const TAGS: Names = &[
    (0x01, "array_type"), (0x02, "class_type"), (0x04, "enumeration_type"), (0x05, "formal_parameter"),
    (0x08, "imported_declaration"), (0x0d, "member"), (0x0f, "pointer_type"), (0x10, "reference_type"),
    (0x13, "structure_type"), (0x15, "subroutine_type"), (0x16, "typedef"), (0x17, "union_type"), (0x1c, "inheritance"),
    (0x1f, "ptr_to_member_type"), (0x24, "base_type"), (0x26, "const_type"), (0x2a, "friend"),
    (0x30, "template_value_parameter"), (0x34, "variable"), (0x35, "volatile_type"), (0x37, "restrict_type"),
    (0x3a, "imported_module"), (0x3b, "unspecified_type"), (0x42, "rvalue_reference_type"), (0x100, "auto_variable"),
    (0x101, "arg_variable"), (0x4106, "GNU_template_template_param"), (0x4107, "GNU_template_parameter_pack"),
];

#[rustfmt::skip]
const ENCODINGS: Names = &[
    (1, "address"), (2, "boolean"), (3, "complex_float"), (4, "float"), (5, "signed"), (6, "signed_char"),
    (7, "unsigned"), (8, "unsigned_char"), (16, "UTF"),
];

#[rustfmt::skip]
const LANGUAGES: Names = &[
    (0x01, "C89"), (0x02, "C"), (0x04, "C_plus_plus"), (0x0c, "C99"), (0x10, "ObjC"), (0x11, "ObjC_plus_plus"),
    (0x15, "OpenCL"), (0x19, "C_plus_plus_03"), (0x1a, "C_plus_plus_11"), (0x1c, "Rust"), (0x1d, "C11"),
    (0x21, "C_plus_plus_14"),
];

const VIRTUALITIES: Names = &[(1, "virtual"), (2, "pure_virtual")];

/// Accessibility is a number in the lowest two bits, so `Public` must be tried first.
#[rustfmt::skip]
pub const FLAGS: &[(u64, &str)] = &[
    (3, "Public"), (1, "Private"), (2, "Protected"), (1 << 2, "FwdDecl"), (1 << 3, "AppleBlock"),
    (1 << 4, "BlockByrefStruct"), (1 << 5, "Virtual"), (1 << 6, "Artificial"), (1 << 7, "Explicit"),
    (1 << 8, "Prototyped"), (1 << 9, "ObjcClassComplete"), (1 << 10, "ObjectPointer"), (1 << 11, "Vector"),
    (1 << 12, "StaticMember"), (1 << 13, "LValueReference"), (1 << 14, "RValueReference"),
];
