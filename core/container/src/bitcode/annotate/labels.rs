//! Names and explanations of blocks, records and the bits around them. The names are those of `llvm-bcanalyzer`.

use crate::bitcode::codes::{attribute, block, constant, instruction, metadata, module, symbol, ty};
use crate::bitcode::debug_info;
use crate::bitstream::{BLOCK_INFO, PieceKind, SET_BLOCK_ID};
use crate::field::Label;

pub const MAGIC: &Label = &Label("magic", "Marks LLVM bitcode.");
pub const BLOCK_HEADER: &Label = &Label("ENTER_SUBBLOCK", "Opens a block, and says how long it is.");
pub const BLOCK_END: &Label = &Label("END_BLOCK", "Closes the block.");
pub const ABBREVIATION: &Label = &Label("DEFINE_ABBREV", "Defines a compact layout that later records can use.");
pub const OPERAND: &Label = &Label("operand", "One of the record's numbers.");
pub const END_PADDING: &Label = &Label("padding", "Zeros after the module.");

pub fn piece(kind: PieceKind) -> &'static Label {
    match kind {
        PieceKind::Magic => MAGIC,
        PieceKind::AbbreviationId => &Label("abbreviation id", "What comes next. From 4 on: a record in that layout."),
        PieceKind::BlockId => &Label("block id", "The kind of block."),
        PieceKind::IdWidth => &Label("id width", "How many bits an abbreviation id takes in this block."),
        PieceKind::BlockLength => &Label("length", "The size of the rest of the block, in 32-bit words."),
        PieceKind::Padding => &Label("padding", "Zeros up to a multiple of 32 bits."),
        PieceKind::Code => &Label("code", "The kind of record."),
        PieceKind::Count => &Label("count", "How many operands follow."),
        PieceKind::Operand => OPERAND,
        PieceKind::Encoding(_) => &Label("encoding", "How an operand is stored. The first is for the record's code."),
    }
}

pub fn block(id: u32) -> &'static Label {
    match id {
        BLOCK_INFO => &Label("BLOCKINFO_BLOCK", "Abbreviations that all blocks of a kind share."),
        block::MODULE => &Label("MODULE_BLOCK", "The whole module."),
        block::ATTRIBUTE_LISTS => &Label("PARAMATTR_BLOCK", "The lists of attributes that functions and calls have."),
        block::ATTRIBUTE_GROUPS => &Label("PARAMATTR_GROUP_BLOCK", "The groups that attribute lists are made of."),
        block::CONSTANTS => &Label("CONSTANTS_BLOCK", "Constants, each of which takes the next value id."),
        block::FUNCTION => &Label("FUNCTION_BLOCK", "The body of the next function that has one."),
        block::SYMBOLS => &Label("VALUE_SYMTAB", "The names of values and blocks."),
        block::METADATA => &Label("METADATA_BLOCK", "Metadata, which holds resources, entry points and debug info."),
        block::ATTACHMENTS => &Label("METADATA_ATTACHMENT_BLOCK", "The metadata on this function's instructions."),
        block::TYPES => &Label("TYPE_BLOCK", "The table of types, which other records index from 0."),
        block::USE_LISTS => &Label("USELIST_BLOCK", "The order of values' uses, which does not change their meaning."),
        _ => &Label("unknown block", "A block that LLVM 3.7 does not define, and skips."),
    }
}

const UNKNOWN: &Label = &Label("record", "A record that DXIL does not use.");

pub fn record(block: u32, code: u32) -> &'static Label {
    match (block, code) {
        (BLOCK_INFO, SET_BLOCK_ID) => &Label("SETBID", "The kind of block that the next abbreviations are for."),
        (block::MODULE, module::VERSION) => &Label("VERSION", "The version of the module's encoding."),
        (block::MODULE, module::TRIPLE) => &Label("TRIPLE", "The target."),
        (block::MODULE, module::DATA_LAYOUT) => &Label("DATALAYOUT", "How types lie in memory."),
        (block::MODULE, module::SECTION_NAME) => &Label("SECTIONNAME", "A section that symbols can be placed in."),
        (block::MODULE, module::GLOBAL) => &Label("GLOBALVAR", "A global variable, which takes the next value id."),
        (block::MODULE, module::FUNCTION) => &Label("FUNCTION", "A function, which takes the next value id."),
        (block::ATTRIBUTE_LISTS, attribute::LIST) => &Label("ENTRY", "A list of attribute groups."),
        (block::ATTRIBUTE_GROUPS, attribute::GROUP) => {
            &Label("ENTRY", "Attributes for a function, result or parameter.")
        }
        (block::SYMBOLS, symbol::VALUE) => &Label("ENTRY", "The name of a value."),
        (block::SYMBOLS, symbol::BLOCK) => &Label("BBENTRY", "The name of a basic block."),
        (block::ATTACHMENTS, metadata::ATTACHMENT) => &Label("ATTACHMENT", "Metadata on an instruction or function."),
        (block::USE_LISTS, _) => &Label("USELIST", "The order of one value's uses, then the value's id."),
        (block::TYPES, _) => type_record(code),
        (block::CONSTANTS, _) => constant_record(code),
        (block::METADATA, _) => metadata_record(code),
        (block::FUNCTION, _) => function_record(code),
        _ => UNKNOWN,
    }
}

fn type_record(code: u32) -> &'static Label {
    match code {
        ty::COUNT => &Label("NUMENTRY", "The size of the table."),
        ty::VOID => &Label("VOID", "The type of no value."),
        ty::HALF => &Label("HALF", "The 16-bit floating-point type."),
        ty::FLOAT => &Label("FLOAT", "The 32-bit floating-point type."),
        ty::DOUBLE => &Label("DOUBLE", "The 64-bit floating-point type."),
        ty::LABEL => &Label("LABEL", "The type of basic blocks."),
        ty::METADATA => &Label("METADATA", "The type of metadata as an argument."),
        ty::INTEGER => &Label("INTEGER", "An integer type."),
        ty::POINTER => &Label("POINTER", "A pointer type, which in LLVM 3.7 says what it points to."),
        ty::ARRAY => &Label("ARRAY", "An array type."),
        ty::VECTOR => &Label("VECTOR", "A vector type."),
        ty::OPAQUE => &Label("OPAQUE", "A named struct whose fields are not known."),
        ty::LITERAL_STRUCT => &Label("STRUCT_ANON", "A struct type that is known by its fields."),
        ty::STRUCT_NAME => &Label("STRUCT_NAME", "The name of the struct that follows."),
        ty::NAMED_STRUCT => &Label("STRUCT_NAMED", "A struct type that is known by its name."),
        ty::FUNCTION => &Label("FUNCTION", "A function type."),
        _ => UNKNOWN,
    }
}

fn constant_record(code: u32) -> &'static Label {
    match code {
        constant::SET_TYPE => &Label("SETTYPE", "Sets the type of the constants that follow."),
        constant::NULL => &Label("NULL", "Zero, false, null or all zeros."),
        constant::UNDEF => &Label("UNDEF", "A value that does not matter."),
        constant::INTEGER => &Label("INTEGER", "An integer."),
        constant::WIDE_INTEGER => &Label("WIDE_INTEGER", "An integer of more than 64 bits, lowest word first."),
        constant::FLOAT => &Label("FLOAT", "A floating-point number."),
        constant::AGGREGATE => &Label("AGGREGATE", "A struct, array or vector of other constants."),
        constant::STRING => &Label("STRING", "An array of bytes."),
        constant::C_STRING => &Label("CSTRING", "An array of bytes, whose last is a zero that is not stored."),
        constant::DATA => &Label("DATA", "An array or vector of numbers."),
        constant::BINARY => &Label("CE_BINOP", "Arithmetic on constants."),
        constant::CAST => &Label("CE_CAST", "A constant converted to another type."),
        constant::GEP => &Label("CE_GEP", "A constant address."),
        constant::INBOUNDS_GEP => &Label("CE_INBOUNDS_GEP", "A constant address within a global."),
        constant::SELECT => &Label("CE_SELECT", "A choice between constants."),
        constant::COMPARE => &Label("CE_CMP", "A comparison of constants."),
        _ => UNKNOWN,
    }
}

fn metadata_record(code: u32) -> &'static Label {
    match code {
        metadata::STRING => &Label("STRING", "A string, which takes the next metadata number."),
        metadata::VALUE => &Label("VALUE", "A value as metadata, which takes the next metadata number."),
        metadata::NODE => &Label("NODE", "A list of metadata, which takes the next metadata number."),
        metadata::DISTINCT_NODE => &Label("DISTINCT_NODE", "A list of metadata that stays apart from equal ones."),
        metadata::NAME => &Label("NAME", "The name of the list of nodes that follows."),
        metadata::NAMED_NODE => &Label("NAMED_NODE", "A list of nodes that the module has by name."),
        metadata::KIND => &Label("KIND", "Names a kind of attachment."),
        _ => debug_info::by_code(code).map_or(UNKNOWN, |schema| &schema.label),
    }
}

fn function_record(code: u32) -> &'static Label {
    use instruction::*;
    match code {
        DECLARE_BLOCKS => &Label("DECLAREBLOCKS", "The number of basic blocks. Each terminator ends one."),
        BINARY => &Label("INST_BINOP", "An instruction: arithmetic or logic on two values."),
        CAST => &Label("INST_CAST", "An instruction: converts a value to another type."),
        COMPARE => &Label("INST_CMP2", "An instruction: icmp or fcmp compares two values."),
        SELECT => &Label("INST_VSELECT", "An instruction: select picks one of two values."),
        GEP => &Label("INST_GEP", "An instruction: getelementptr computes an address."),
        PHI => &Label("INST_PHI", "An instruction: phi picks a value by the block that ran before."),
        CALL => &Label("INST_CALL", "An instruction: call. A dx.op function's first argument is its DXIL opcode."),
        EXTRACT_ELEMENT => &Label("INST_EXTRACTELT", "An instruction: extractelement reads a vector's lane."),
        INSERT_ELEMENT => &Label("INST_INSERTELT", "An instruction: insertelement replaces a vector's lane."),
        SHUFFLE_VECTOR => &Label("INST_SHUFFLEVEC", "An instruction: shufflevector picks lanes from two vectors."),
        EXTRACT_VALUE => &Label("INST_EXTRACTVAL", "An instruction: extractvalue reads a member of an aggregate."),
        INSERT_VALUE => &Label("INST_INSERTVAL", "An instruction: insertvalue replaces a member of an aggregate."),
        RETURN => &Label("INST_RET", "An instruction: ret leaves the function."),
        BRANCH => &Label("INST_BR", "An instruction: br goes to another block."),
        SWITCH => &Label("INST_SWITCH", "An instruction: switch picks a block by a value."),
        UNREACHABLE => &Label("INST_UNREACHABLE", "An instruction: marks a place that is never reached."),
        ALLOCA => &Label("INST_ALLOCA", "An instruction: alloca makes a local variable."),
        LOAD => &Label("INST_LOAD", "An instruction: load reads memory."),
        ATOMIC_LOAD => &Label("INST_LOADATOMIC", "An instruction: load reads memory atomically."),
        STORE => &Label("INST_STORE", "An instruction: store writes memory."),
        ATOMIC_STORE => &Label("INST_STOREATOMIC", "An instruction: store writes memory atomically."),
        ATOMIC_RMW => &Label("INST_ATOMICRMW", "An instruction: atomicrmw changes memory and gives the old value."),
        COMPARE_EXCHANGE => &Label("INST_CMPXCHG", "An instruction: cmpxchg writes memory if it holds a given value."),
        FENCE => &Label("INST_FENCE", "An instruction: fence orders memory accesses."),
        LOCATION => &Label("DEBUG_LOC", "Where in the source the last instruction comes from."),
        SAME_LOCATION => &Label("DEBUG_LOC_AGAIN", "The last instruction has the same location as the one before."),
        _ => UNKNOWN,
    }
}
