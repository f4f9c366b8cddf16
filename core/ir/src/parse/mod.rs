//! Reads textual LLVM IR, from clang 19 on, into LLVM 21's dialect.
//!
//! The parser first outlines the file, skipping the bodies of functions. It then reads the target, the types and the
//! headers of all globals and functions, and only then the rest, so nothing global needs a placeholder.

mod attribute;
mod call;
mod constant;
mod cursor;
mod debug_node;
mod float;
mod function;
mod global;
mod instruction;
mod lexer;
mod locals;
mod memory;
mod metadata;
mod outline;
mod scalable;
mod source;
#[cfg(test)]
mod tests;
mod types;
mod upgrade;

use rustc_hash::{FxHashMap, FxHashSet};

use self::cursor::Name;
use self::lexer::{Lexer, Token};
use self::outline::Entity;
pub use self::source::{UNDECODABLE, decode, to_text};
use crate::{AttrSetId, ComdatKind, DataLayout, Diagnostic, FuncId, GlobalId, Module, TypeId, Value, limits};

#[derive(Clone, Debug, Default)]
pub struct ParseOptions {
    /// Replaces the module's `target triple`.
    pub triple: Option<String>,
}

pub struct Parsed {
    pub module: Module,
    pub warnings: Vec<Diagnostic>,
}

/// Parses a module. It may still be invalid: [`crate::verify::verify`] checks what the grammar does not.
///
/// # Errors
///
/// The first fault that is found, with its place in `source`.
pub fn parse(source: &str, options: &ParseOptions) -> Result<Parsed, Diagnostic> {
    if source.len() > limits::SOURCE_BYTES {
        let limit = limits::SOURCE_BYTES >> 20;
        return Err(Diagnostic::error(format!("the input is over the size limit of {limit} MiB")));
    }
    let range = source::ir_range(source);
    source::check_characters(&source[..range.end], range.start)?;
    let mut parser = Parser::new(&source[..range.end], range.start);
    match parser.module(options) {
        Ok(()) => {
            parser.warnings.sort_by_key(|warning| warning.span.start);
            Ok(Parsed { module: parser.module, warnings: parser.warnings })
        }
        Err(error) => Err(source::explain_hlsl(source, error.span).unwrap_or(*error)),
    }
}

/// The error is boxed to keep results small on the paths that every token takes.
type Parse<T> = Result<T, Box<Diagnostic>>;

struct Parser<'s> {
    source: &'s str,
    lexer: Lexer<'s>,
    token: Token<'s>,
    /// Where the token before `token` ends.
    last_end: u32,
    depth: u32,
    module: Module,
    warnings: Vec<Diagnostic>,
    warned: FxHashSet<&'s str>,
    named_types: FxHashMap<Name<'s>, types::NamedType>,
    recent_types: Vec<(&'s str, TypeId)>,
    /// The elements of all the aggregate constants so far.
    elements: usize,
    groups: FxHashMap<u32, AttrSetId>,
    comdats: FxHashMap<Name<'s>, ComdatKind>,
    numbered_globals: FxHashMap<u32, Value>,
    numbered_nodes: FxHashMap<u32, metadata::NumberedNode>,
    /// Intrinsics that are called without a declaration.
    undeclared: Vec<FuncId>,
    locals: locals::Locals<'s>,
    cbuffers: upgrade::CBuffers,
    /// What the last typed pointer points at, and where its `*` ends.
    pointee: Option<(TypeId, u32)>,
}

/// What is left to read of an entity once every global and function is known.
enum Rest {
    Global(GlobalId, bool),
    Declaration(FuncId),
    Definition(FuncId, locals::Numbering),
    Metadata,
    UseListOrder,
}

impl<'s> Parser<'s> {
    fn new(source: &'s str, start: usize) -> Self {
        let mut lexer = Lexer::new(source, start);
        Self {
            source,
            token: lexer.next(),
            lexer,
            last_end: 0,
            depth: 0,
            module: Module::default(),
            warnings: Vec::new(),
            warned: FxHashSet::default(),
            named_types: FxHashMap::default(),
            recent_types: Vec::new(),
            elements: 0,
            groups: FxHashMap::default(),
            comdats: FxHashMap::default(),
            numbered_globals: FxHashMap::default(),
            numbered_nodes: FxHashMap::default(),
            undeclared: Vec::new(),
            locals: locals::Locals::default(),
            cbuffers: upgrade::CBuffers::default(),
            pointee: None,
        }
    }

    fn module(&mut self, options: &ParseOptions) -> Parse<()> {
        let outline = self.outline()?;
        if self.source.trim().is_empty() {
            self.warnings.push(Diagnostic::warning("the input is empty"));
        }
        self.each(&outline, Entity::Setting, Self::setting)?;
        self.settle_target(options)?;
        for &(_, start) in outline.iter().filter(|(entity, _)| *entity == Entity::Type) {
            self.note_named_type(start)?;
        }
        self.each(&outline, Entity::Type, Self::type_definition)?;
        self.each(&outline, Entity::Comdat, Self::comdat_definition)?;
        self.each(&outline, Entity::Group, Self::group_definition)?;
        for (rest, start) in self.headers(&outline)? {
            self.seek(start);
            self.rest(rest)?;
            self.expect_entity_end()?;
        }
        self.finish_metadata()?;
        Ok(upgrade::finish(&mut self.module, &self.undeclared, &mut self.warnings)?)
    }

    fn each(&mut self, outline: &[(Entity, u32)], wanted: Entity, read: fn(&mut Self) -> Parse<()>) -> Parse<()> {
        for &(_, start) in outline.iter().filter(|(entity, _)| *entity == wanted) {
            self.seek(start);
            read(self)?;
            self.expect_entity_end()?;
        }
        Ok(())
    }

    fn headers(&mut self, outline: &[(Entity, u32)]) -> Parse<Vec<(Rest, u32)>> {
        let mut rests = Vec::new();
        for &(entity, start) in outline {
            self.seek(start);
            let rest = match entity {
                Entity::Global => self.global_header()?,
                Entity::Function => self.function_header()?,
                Entity::Metadata => Rest::Metadata,
                Entity::UseListOrder => Rest::UseListOrder,
                _ => continue,
            };
            rests.push((rest, self.token.start));
        }
        Ok(rests)
    }

    fn rest(&mut self, rest: Rest) -> Parse<()> {
        match rest {
            Rest::Global(global, has_initializer) => {
                self.reverse_forward_uses(global.into());
                self.global_rest(global, has_initializer)
            }
            Rest::Declaration(function) => {
                self.reverse_forward_uses(function.into());
                Ok(())
            }
            Rest::Definition(function, numbering) => {
                self.reverse_forward_uses(function.into());
                self.body(function, numbering)
            }
            Rest::Metadata => self.metadata_definition(),
            Rest::UseListOrder => self.use_list_order(),
        }
    }

    /// LLVM moves the uses that precede a definition over from a placeholder, which reverses them.
    fn reverse_forward_uses(&mut self, symbol: Value) {
        let places: Vec<u32> = (0..self.module.uses(symbol).count() as u32).rev().collect();
        self.module.reorder_uses(symbol, &places);
    }

    /// `source_filename`, `target triple` or `target datalayout`.
    fn setting(&mut self) -> Parse<()> {
        self.eat_word("target");
        let key = self.advance();
        if !matches!(key.text, "source_filename" | "triple" | "datalayout") {
            return self.fail_at(key.span(), "expected 'triple' or 'datalayout' after 'target'");
        }
        self.expect(b'=')?;
        let span = self.token.span();
        let text = self.string()?.into_owned();
        match key.text {
            "source_filename" => self.module.source_filename = text,
            "triple" => (self.module.triple, self.module.triple_span) = (text, span),
            _ => {
                let layout = DataLayout::parse(&text).map_err(|why| Diagnostic::error(why).at(span))?;
                self.module.types.set_data_layout(layout);
            }
        }
        Ok(())
    }

    /// Comes before any instruction is read, because the layout gives the alignments that are not written.
    fn settle_target(&mut self, options: &ParseOptions) -> Parse<()> {
        if let Some(triple) = &options.triple {
            (self.module.triple, self.module.triple_span) = (triple.clone(), crate::Span::NONE);
        }
        if self.module.types.data_layout().text().is_empty() && self.module.triple.starts_with("dxil") {
            self.module.types.set_data_layout(DataLayout::parse(DataLayout::DXIL).map_err(Diagnostic::error)?);
        }
        Ok(())
    }
}
