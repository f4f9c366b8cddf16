//! From tokens to a syntax tree, by recursive descent. It recovers at statements and declarations.

mod annotations;
pub mod ast;
mod declarators;
mod expressions;
mod items;
mod keyword;
mod parser;
mod paths;
mod scopes;
mod specifiers;
mod statements;
mod structs;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use keyword::Keyword;
pub(crate) use parser::parse;
