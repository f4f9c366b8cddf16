//! Limits that keep a short shader from asking for unbounded time, memory or stack. `docs/limits.md` lists them.

/// Files that include one another.
pub const INCLUDE_NESTING: usize = 200;
/// Macros whose results are being read at once.
pub const MACRO_NESTING: usize = 1024;
/// Uses of macros within the arguments of others. The preprocessor recurses this deep.
pub const MACRO_ARGUMENT_NESTING: usize = 200;
/// Tokens after preprocessing.
pub const TOKENS: usize = 1 << 22;
/// The preprocessor's steps: a token copied, a byte pasted, or four bytes included.
pub const PREPROCESSOR_STEPS: usize = 1 << 24;
/// Brackets, prefix operators, statements and declarations within one another. The parser recurses this deep.
pub const NESTING: usize = 256;
/// The depth of the syntax tree, in which each link of a chain of operators or of `else if` counts.
pub const TREE_DEPTH: usize = 1100;
/// Errors after which the preprocessor or the parser gives up, and warnings after which they fall silent.
pub const DIAGNOSTICS: usize = 100;
/// Arrays, structs and objects within one another.
pub const TYPE_NESTING: u32 = 48;
/// Expressions that are being checked at once, across the template instances that they ask for.
pub const CHECKED_DEPTH: u32 = 1200;
/// Template instances that ask for one another.
pub const TEMPLATE_DEPTH: u32 = 128;
/// Template instances in all.
pub const TEMPLATE_INSTANCES: u32 = 50_000;
/// Functions of one name in one scope.
pub const OVERLOADS: usize = 1024;
/// Namespaces that one scope uses.
pub const USED_NAMESPACES: usize = 256;
/// The expressions in a default argument, with those of the default arguments that it takes.
pub const DEFAULT_ARGUMENT_SIZE: usize = 1024;
