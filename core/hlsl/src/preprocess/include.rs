//! `#include`: finding files as Windows would, and reading a guarded one only once.

use dixel_ir::{Diagnostic, FileIndex, Span};
use rustc_hash::FxHashMap;

use super::Preprocessor;
use super::lexer::Lexer;
use super::token::{Kind, Token, spell};
use crate::limits;
use crate::names::Name;

/// What entering a file costs beside its text.
const INCLUSION_STEPS: usize = 256;

pub struct OpenFile {
    pub index: FileIndex,
    pub lexer: Lexer,
    pub conditionals: Vec<Conditional>,
    pub guard: Guard,
}

/// An `#if` whose `#endif` has not come yet.
pub struct Conditional {
    pub start: Span,
    /// One of its groups was chosen.
    pub taken: bool,
    pub has_else: bool,
}

/// Why including a file again would add nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guard {
    /// Nothing has been read yet.
    Unknown,
    None,
    /// All of it lies in one `#ifndef`.
    Macro(Name),
    /// `#pragma once`
    Once,
}

#[derive(Default)]
pub struct Included {
    /// Each path that was tried, so that none is asked for twice.
    by_path: FxHashMap<String, Option<FileIndex>>,
    by_lower_case_path: FxHashMap<String, FileIndex>,
    pub guards: FxHashMap<FileIndex, Guard>,
    /// The name, as it was written, that was not found.
    pub missing: Option<(String, Span)>,
}

pub struct HeaderName {
    name: String,
    is_angled: bool,
    span: Span,
}

impl Preprocessor<'_> {
    /// The innermost file. The main file is never closed.
    pub(super) fn file(&mut self) -> &mut OpenFile {
        let innermost = self.open_files.len() - 1;
        &mut self.open_files[innermost]
    }

    pub(super) fn open_file(&mut self, index: FileIndex, included_at: Span) {
        let text = self.sources.files()[index].text.clone();
        self.spend(INCLUSION_STEPS + text.len() / 4, included_at);
        let lexer = match self.sources.enter_file(index, included_at).filter(|_| !self.stopped) {
            Some(base) => Lexer::new(text, base),
            None => {
                self.stop_at_size(included_at);
                Lexer::new("".into(), 0)
            }
        };
        self.open_files.push(OpenFile { index, lexer, conditionals: Vec::new(), guard: Guard::Unknown });
    }

    /// Tells whether another file goes on.
    pub(super) fn close_file(&mut self) -> bool {
        if let Some(span) = self.file().lexer.open_comment.take() {
            self.report(Diagnostic::error("unterminated /* comment").at(span));
        }
        for conditional in std::mem::take(&mut self.file().conditionals) {
            self.report(Diagnostic::error("unterminated conditional directive").at(conditional.start));
        }
        let is_included = self.open_files.len() > 1;
        if let Some(file) = self.open_files.pop_if(|_| is_included) {
            self.included.guards.entry(file.index).or_insert(file.guard);
        }
        is_included
    }

    /// Text outside every conditional group means that the file has no guard.
    pub(super) fn note_content(&mut self) {
        let file = self.file();
        if file.conditionals.is_empty() {
            file.guard = Guard::None;
        }
    }

    pub(super) fn include(&mut self) -> Result<(), Diagnostic> {
        let written = self.open_files.last_mut().and_then(|file| file.lexer.header_name(self.names));
        let header = if let Some(token) = written {
            self.check_characters(token);
            self.expect_end_of_line("include");
            self.header_name(vec![token], token.span)?
        } else {
            let (tokens, end) = self.line();
            self.header_name(tokens, end)?
        };
        let Some(index) = self.find_file(&header) else {
            self.stop(format!("'{}' file not found", header.name), header.span);
            self.included.missing = Some((header.name, header.span));
            return Ok(());
        };
        match self.included.guards.get(&index) {
            Some(Guard::Once) => {}
            Some(&Guard::Macro(guard)) if self.macros.get(guard).is_some() => {}
            _ if self.open_files.len() > limits::INCLUDE_NESTING => {
                self.stop(format!("#include nests more than {} deep", limits::INCLUDE_NESTING), header.span);
            }
            _ => self.open_file(index, header.span),
        }
        Ok(())
    }

    pub(super) fn header_name(&mut self, tokens: Vec<Token>, place: Span) -> Result<HeaderName, Diagnostic> {
        let tokens = self.expand_all(tokens);
        let span = tokens.iter().fold(Span::NONE, |span, token| self.sources.join(span, token.span));
        let text = match tokens[..] {
            [first @ Token { kind: Kind::String, .. }, ..] => self.text(first).to_owned(),
            [Token { kind: Kind::Less, .. }, .., Token { kind: Kind::Greater, .. }] => spell(&tokens, self.names),
            _ => return Err(Diagnostic::error("expected \"FILENAME\" or <FILENAME>").at(span).at(place)),
        };
        Ok(HeaderName { name: text[1..text.len() - 1].to_owned(), is_angled: text.starts_with('<'), span })
    }

    /// Looks beside each open file from the innermost out, then in the `-I` folders; `<name>` takes those first.
    /// Only if the name is nowhere as it is written does letter case stop counting.
    pub(super) fn find_file(&mut self, header: &HeaderName) -> Option<FileIndex> {
        let includers = self.open_files.iter().rev().map(|file| self.sources.files()[file.index].name.as_str());
        let mut folders: Vec<&str> =
            includers.map(|path| &path[..path.rfind(['/', '\\']).map_or(0, |at| at + 1)]).collect();
        let place = if header.is_angled { 0 } else { folders.len() };
        folders.splice(place..place, self.options.include_folders.iter().map(String::as_str));
        folders.push("");
        folders.dedup();
        let paths: Vec<String> = folders.iter().map(|folder| join_path(folder, &header.name)).collect();
        self.spend(paths.iter().map(String::len).sum(), header.span);
        paths.iter().find_map(|path| self.read_file(path)).or_else(|| {
            self.spend(INCLUSION_STEPS * paths.len(), header.span);
            paths.iter().find_map(|path| self.read_file(&self.stored_spelling(path)?))
        })
    }

    fn read_file(&mut self, path: &str) -> Option<FileIndex> {
        if let Some(&known) = self.included.by_path.get(path) {
            return known;
        }
        let index = self.files.read(path).map(|text| self.add_file(path, &text));
        self.included.by_path.insert(path.to_owned(), index);
        index
    }

    /// Where the file system ignores case, two spellings are one file.
    pub(super) fn add_file(&mut self, name: &str, text: &str) -> FileIndex {
        let path = join_path("", name);
        let twin = self.included.by_lower_case_path.get(&path.to_lowercase()).copied();
        let twin = twin.filter(|&twin| *self.sources.files()[twin].text == *text);
        let index = twin.unwrap_or_else(|| self.sources.add_file(name, text));
        self.included.by_lower_case_path.insert(path.to_lowercase(), index);
        self.included.by_path.insert(path, Some(index));
        index
    }

    /// The path with each part in the letter case that its folder lists.
    fn stored_spelling(&self, path: &str) -> Option<String> {
        let mut found = String::from(if path.starts_with('/') { "/" } else { "" });
        for part in path.split('/').filter(|part| !part.is_empty()) {
            let wanted = part.to_lowercase();
            let names = self.files.list(&found).into_iter().filter(|name| name.to_lowercase() == wanted);
            let name = names.min_by_key(|name| (name != part, name.clone()));
            found = join_path(&found, name.as_deref().unwrap_or(part));
        }
        Some(found).filter(|found| found != path)
    }
}

/// `name` as seen from `folder`, with forward slashes, and without `.` or a `..` that can be resolved.
fn join_path(folder: &str, name: &str) -> String {
    let is_absolute = name.starts_with(['/', '\\']) || name.as_bytes().get(1) == Some(&b':');
    let folder = if is_absolute { "" } else { folder };
    let mut parts = Vec::new();
    for part in folder.split(['/', '\\']).chain(name.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => parts.truncate(parts.len() - 1),
            _ => parts.push(part),
        }
    }
    let start = if folder.is_empty() { name } else { folder };
    let root = match start.as_bytes() {
        [b'/' | b'\\', b'/' | b'\\', ..] => "//",
        [b'/' | b'\\', ..] => "/",
        _ => "",
    };
    root.to_owned() + &parts.join("/")
}
