//! The records of LLVM 3.7's debug info, as a table that reading, writing, printing and lowering all follow.

use crate::field::Label;

pub struct Schema {
    pub code: u32,
    /// The node's name in text, and what it is.
    pub label: Label,
    /// In the order of the record, after the flag that says whether the node is distinct.
    pub fields: &'static [Field],
    /// Indices of fields, in the order in which they are printed.
    pub print_order: &'static [u8],
    /// Indices of the fields that refer to nodes, in the order in which LLVM numbers those nodes.
    pub operand_order: &'static [u8],
}

pub struct Field {
    pub label: Label,
    pub kind: Kind,
    /// Whether it is printed even when zero, null or empty.
    pub always: bool,
}

impl Field {
    pub fn name(&self) -> &'static str {
        self.label.0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Number,
    /// A signed number in two's complement.
    Count,
    /// A signed number, doubled, with all bits inverted if it is negative.
    Signed,
    Bool,
    String,
    Node,
    /// A reference that cannot be null, and so counts from 0 in the record.
    RequiredNode,
    /// A DWARF tag, which is not printed if it is the given one.
    Tag(u64),
    Encoding,
    Language,
    Virtuality,
    Flags,
}

impl Kind {
    pub fn is_reference(self) -> bool {
        matches!(self, Self::String | Self::Node | Self::RequiredNode)
    }

    const fn help(self) -> &'static str {
        match self {
            Self::Number | Self::Count => "A number in the debug info.",
            Self::Signed => "A signed number, with the sign in its lowest bit.",
            Self::Bool => "1 for true, 0 for false.",
            Self::String => "The number of a metadata string plus one, or 0 for none.",
            Self::Node => "The number of a metadata node plus one, or 0 for none.",
            Self::RequiredNode => "The number of a metadata node.",
            Self::Tag(_) | Self::Encoding | Self::Language | Self::Virtuality => "One of DWARF's constants.",
            Self::Flags => "Properties of the declaration, one a bit.",
        }
    }
}

pub const LOCATION: u32 = 7;
pub const SUBRANGE: u32 = 13;
pub const COMPILE_UNIT: u32 = 20;
pub const SUBPROGRAM: u32 = 21;
pub const GLOBAL_VARIABLE: u32 = 27;
pub const LOCAL_VARIABLE: u32 = 28;
/// Has no fixed fields: its operands are a DWARF program.
pub const EXPRESSION: u32 = 29;

pub const TAG_AUTO_VARIABLE: u64 = 0x100;
pub const TAG_ARG_VARIABLE: u64 = 0x101;

pub fn by_code(code: u32) -> Option<&'static Schema> {
    SCHEMAS.iter().find(|schema| schema.code == code)
}

pub const OP_DEREF: u64 = 0x06;
pub const OP_PLUS: u64 = 0x22;
pub const OP_BIT_PIECE: u64 = 0x9d;

/// The name of an operation that an expression can hold, and how many arguments it has.
pub fn operation(code: u64) -> Option<(&'static str, usize)> {
    match code {
        OP_DEREF => Some(("DW_OP_deref", 0)),
        OP_PLUS => Some(("DW_OP_plus", 1)),
        OP_BIT_PIECE => Some(("DW_OP_bit_piece", 2)),
        _ => None,
    }
}

const fn optional(name: &'static str, kind: Kind) -> Field {
    Field { label: Label(name, kind.help()), kind, always: false }
}

const fn always(name: &'static str, kind: Kind) -> Field {
    Field { label: Label(name, kind.help()), kind, always: true }
}

const TAG: Field = always("tag", Kind::Tag(u64::MAX));
const NAME: Field = optional("name", Kind::String);
const LINKAGE_NAME: Field = optional("linkageName", Kind::String);
const FILE: Field = optional("file", Kind::Node);
const LINE: Field = optional("line", Kind::Number);
const COLUMN: Field = optional("column", Kind::Number);
const SCOPE: Field = always("scope", Kind::Node);
const TYPE: Field = optional("type", Kind::Node);
const SIZE: Field = optional("size", Kind::Number);
const ALIGN: Field = optional("align", Kind::Number);
const OFFSET: Field = optional("offset", Kind::Number);
const FLAGS: Field = optional("flags", Kind::Flags);
const IS_LOCAL: Field = always("isLocal", Kind::Bool);
const IS_DEFINITION: Field = always("isDefinition", Kind::Bool);
const IS_OPTIMIZED: Field = always("isOptimized", Kind::Bool);
const TEMPLATE_PARAMS: Field = optional("templateParams", Kind::Node);
const DECLARATION: Field = optional("declaration", Kind::Node);

#[rustfmt::skip]
pub static SCHEMAS: [Schema; 20] = [
    Schema {
        code: LOCATION,
        label: Label("DILocation", "A place in the source."),
        fields: &[always("line", Kind::Number), COLUMN, always("scope", Kind::RequiredNode), optional("inlinedAt", Kind::Node)],
        print_order: &[0, 1, 2, 3],
        operand_order: &[2, 3],
    },
    Schema {
        code: SUBRANGE,
        label: Label("DISubrange", "One dimension of an array."),
        fields: &[always("count", Kind::Count), optional("lowerBound", Kind::Signed)],
        print_order: &[0, 1],
        operand_order: &[],
    },
    Schema {
        code: 14,
        label: Label("DIEnumerator", "One value of an enumeration."),
        fields: &[always("value", Kind::Signed), always("name", Kind::String)],
        print_order: &[1, 0],
        operand_order: &[],
    },
    Schema {
        code: 15,
        label: Label("DIBasicType", "A built-in type of the source language."),
        fields: &[always("tag", Kind::Tag(0x24)), NAME, SIZE, ALIGN, optional("encoding", Kind::Encoding)],
        print_order: &[0, 1, 2, 3, 4],
        operand_order: &[],
    },
    Schema {
        code: 16,
        label: Label("DIFile", "A source file."),
        fields: &[always("filename", Kind::String), always("directory", Kind::String)],
        print_order: &[0, 1],
        operand_order: &[],
    },
    Schema {
        code: 17,
        label: Label("DIDerivedType", "A member, typedef or qualified type."),
        fields: &[
            TAG, NAME, FILE, LINE, optional("scope", Kind::Node), always("baseType", Kind::Node), SIZE, ALIGN, OFFSET,
            FLAGS, optional("extraData", Kind::Node),
        ],
        print_order: &[0, 1, 4, 2, 3, 5, 6, 7, 8, 9, 10],
        operand_order: &[2, 4, 5, 10],
    },
    Schema {
        code: 18,
        label: Label("DICompositeType", "A struct, array, vector or enumeration."),
        fields: &[
            TAG, NAME, FILE, LINE, optional("scope", Kind::Node), optional("baseType", Kind::Node), SIZE, ALIGN, OFFSET,
            FLAGS, optional("elements", Kind::Node), optional("runtimeLang", Kind::Language),
            optional("vtableHolder", Kind::Node), TEMPLATE_PARAMS, optional("identifier", Kind::String),
        ],
        print_order: &[0, 1, 4, 2, 3, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14],
        operand_order: &[2, 4, 5, 10, 12, 13],
    },
    Schema {
        code: 19,
        label: Label("DISubroutineType", "The result and parameter types of a function."),
        fields: &[FLAGS, always("types", Kind::Node)],
        print_order: &[0, 1],
        operand_order: &[1],
    },
    Schema {
        code: COMPILE_UNIT,
        label: Label("DICompileUnit", "The root of the debug info for one compilation."),
        fields: &[
            always("language", Kind::Language), always("file", Kind::Node), optional("producer", Kind::String),
            IS_OPTIMIZED, optional("flags", Kind::String), always("runtimeVersion", Kind::Number),
            optional("splitDebugFilename", Kind::String), always("emissionKind", Kind::Number),
            optional("enums", Kind::Node), optional("retainedTypes", Kind::Node), optional("subprograms", Kind::Node),
            optional("globals", Kind::Node), optional("imports", Kind::Node), optional("dwoId", Kind::Number),
        ],
        print_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13],
        operand_order: &[1, 8, 9, 10, 11, 12],
    },
    Schema {
        code: SUBPROGRAM,
        label: Label("DISubprogram", "A function of the source."),
        fields: &[
            SCOPE, NAME, LINKAGE_NAME, FILE, LINE, TYPE, IS_LOCAL, IS_DEFINITION, optional("scopeLine", Kind::Number),
            optional("containingType", Kind::Node), optional("virtuality", Kind::Virtuality),
            optional("virtualIndex", Kind::Number), FLAGS, IS_OPTIMIZED, optional("function", Kind::Node),
            TEMPLATE_PARAMS, DECLARATION, optional("variables", Kind::Node),
        ],
        print_order: &[1, 2, 0, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17],
        operand_order: &[3, 0, 5, 9, 14, 15, 16, 17],
    },
    Schema {
        code: 22,
        label: Label("DILexicalBlock", "A scope in a function."),
        fields: &[SCOPE, FILE, LINE, COLUMN],
        print_order: &[0, 1, 2, 3],
        operand_order: &[1, 0],
    },
    Schema {
        code: 23,
        label: Label("DILexicalBlockFile", "A part of a scope that lies in another file."),
        fields: &[SCOPE, FILE, always("discriminator", Kind::Number)],
        print_order: &[0, 1, 2],
        operand_order: &[1, 0],
    },
    Schema {
        code: 24,
        label: Label("DINamespace", "A namespace."),
        fields: &[SCOPE, FILE, NAME, LINE],
        print_order: &[2, 0, 1, 3],
        operand_order: &[1, 0],
    },
    Schema {
        code: 25,
        label: Label("DITemplateTypeParameter", "A type given to a template."),
        fields: &[NAME, always("type", Kind::Node)],
        print_order: &[0, 1],
        operand_order: &[1],
    },
    Schema {
        code: 26,
        label: Label("DITemplateValueParameter", "A value given to a template."),
        fields: &[always("tag", Kind::Tag(0x30)), NAME, TYPE, always("value", Kind::Node)],
        print_order: &[0, 1, 2, 3],
        operand_order: &[2, 3],
    },
    Schema {
        code: GLOBAL_VARIABLE,
        label: Label("DIGlobalVariable", "A global variable of the source."),
        fields: &[
            SCOPE, NAME, LINKAGE_NAME, FILE, LINE, TYPE, IS_LOCAL, IS_DEFINITION, optional("variable", Kind::Node),
            DECLARATION,
        ],
        print_order: &[1, 2, 0, 3, 4, 5, 6, 7, 8, 9],
        operand_order: &[0, 3, 5, 8, 9],
    },
    Schema {
        code: LOCAL_VARIABLE,
        label: Label("DILocalVariable", "A local variable or parameter of the source."),
        fields: &[TAG, SCOPE, NAME, FILE, LINE, TYPE, optional("arg", Kind::Number), FLAGS],
        print_order: &[0, 2, 6, 1, 3, 4, 5, 7],
        operand_order: &[1, 3, 5],
    },
    Schema {
        code: EXPRESSION,
        label: Label("DIExpression", "How to get a variable, or a piece of it, from a value."),
        fields: &[],
        print_order: &[],
        operand_order: &[],
    },
    Schema {
        code: 31,
        label: Label("DIImportedEntity", "A using declaration or directive."),
        fields: &[TAG, SCOPE, optional("entity", Kind::Node), LINE, NAME],
        print_order: &[0, 4, 1, 2, 3],
        operand_order: &[1, 2],
    },
    Schema {
        code: 32,
        label: Label("DIModule", "A module of the source language."),
        fields: &[
            SCOPE, NAME, optional("configMacros", Kind::String), optional("includePath", Kind::String),
            optional("isysroot", Kind::String),
        ],
        print_order: &[0, 1, 2, 3, 4],
        operand_order: &[0],
    },
];
