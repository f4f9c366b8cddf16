//! Reads YAML, and so JSON, as loosely as LLVM does.
//!
//! Pipelines in use have doubled commas and lists that ignore indentation, which conforming parsers refuse.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::PipelineError;
use crate::limits::{MAX_YAML_DEPTH, MAX_YAML_NODES};

type Result<T> = std::result::Result<T, PipelineError>;

#[derive(Clone, Copy)]
pub struct NodeId(usize);

pub enum Content<'a> {
    Empty,
    Text(Cow<'a, str>),
    List(Vec<NodeId>),
    Map(Vec<(NodeId, NodeId)>),
}

pub struct Node<'a> {
    pub content: Content<'a>,
    pub span: Range<usize>,
    /// The number of nodes that this one stands for once its aliases are expanded.
    weight: usize,
}

pub struct Document<'a> {
    nodes: Vec<Node<'a>>,
    pub root: NodeId,
}

impl<'a> Document<'a> {
    /// Reads the first document of `text`, from byte `start` on.
    pub fn parse(text: &'a str, start: usize) -> Result<Self> {
        let mut reader =
            Reader { text, at: start, line_start: start, nodes: Vec::new(), anchors: FxHashMap::default() };
        reader.skip_preamble();
        let root = reader.block(None, 0)?;
        reader.skip_blank();
        if !reader.at_document_end() {
            return Err(reader.error("this line is not indented like the entries around it"));
        }
        Ok(Self { nodes: reader.nodes, root })
    }

    pub fn node(&self, id: NodeId) -> &Node<'a> {
        &self.nodes[id.0]
    }
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    line_start: usize,
    nodes: Vec<Node<'a>>,
    anchors: FxHashMap<&'a str, NodeId>,
}

fn is_blank(byte: Option<u8>) -> bool {
    matches!(byte, None | Some(b' ' | b'\t' | b'\r' | b'\n'))
}

fn ends_flow_item(byte: Option<u8>) -> bool {
    matches!(byte, Some(b',' | b'[' | b']' | b'{' | b'}'))
}

impl<'a> Reader<'a> {
    fn peek(&self, ahead: usize) -> Option<u8> {
        self.text.as_bytes().get(self.at + ahead).copied()
    }

    fn rest(&self) -> &'a str {
        self.text.get(self.at..).unwrap_or_default()
    }

    fn column(&self) -> usize {
        self.at - self.line_start
    }

    fn error(&self, message: &str) -> PipelineError {
        let length = self.rest().find(['\r', '\n']).unwrap_or(self.rest().len());
        PipelineError::new(self.at..self.at + length, message)
    }

    fn skip_line(&mut self) {
        while !matches!(self.peek(0), None | Some(b'\r' | b'\n')) {
            self.at += 1;
        }
    }

    /// Skips spaces and comments. Returns whether a line ended on the way.
    fn skip_blank(&mut self) -> bool {
        let line = self.line_start;
        loop {
            match self.peek(0) {
                Some(b' ' | b'\t') => self.at += 1,
                Some(b'\r' | b'\n') => {
                    self.at += 1;
                    self.line_start = self.at;
                }
                Some(b'#') => self.skip_line(),
                _ => return line != self.line_start,
            }
        }
    }

    /// Skips directives, the marker that starts a document, and a Markdown fence.
    fn skip_preamble(&mut self) {
        loop {
            self.skip_blank();
            if self.rest().starts_with('%') || self.rest().starts_with("```") {
                self.skip_line();
            } else if self.at_marker("---") {
                self.at += 3;
            } else {
                return;
            }
        }
    }

    fn at_marker(&self, marker: &str) -> bool {
        self.rest().starts_with(marker) && is_blank(self.peek(marker.len()))
    }

    fn at_document_end(&self) -> bool {
        let at_marker = || ["---", "...", "```"].iter().any(|marker| self.at_marker(marker));
        self.peek(0).is_none() || (self.column() == 0 && at_marker())
    }

    fn add(&mut self, content: Content<'a>, span: Range<usize>) -> Result<NodeId> {
        let weight_of = |id: &NodeId| self.nodes[id.0].weight;
        let weight = match &content {
            Content::List(items) => items.iter().map(weight_of).fold(1, usize::saturating_add),
            Content::Map(entries) => entries.iter().map(|entry| weight_of(&entry.1)).fold(1, usize::saturating_add),
            // A long text counts for more, since each alias of it is read again.
            Content::Text(text) => 1 + text.len() / 32,
            Content::Empty => 1,
        };
        if weight > MAX_YAML_NODES || self.nodes.len() >= MAX_YAML_NODES {
            let message = format!("the pipeline exceeds the limit of {MAX_YAML_NODES} values, aliases included");
            return Err(PipelineError::new(span, message));
        }
        self.nodes.push(Node { content, span, weight });
        Ok(NodeId(self.nodes.len() - 1))
    }

    fn deeper(&self, depth: usize) -> Result<usize> {
        if depth == MAX_YAML_DEPTH {
            return Err(self.error(&format!("the pipeline exceeds the nesting limit of {MAX_YAML_DEPTH}")));
        }
        Ok(depth + 1)
    }

    /// Reads a value outside brackets. `parent` is the column of the key or dash that it belongs to.
    fn block(&mut self, parent: Option<usize>, depth: usize) -> Result<NodeId> {
        let depth = self.deeper(depth)?;
        let start = self.at;
        let outdented = self.skip_blank() && parent.is_some_and(|parent| self.column() <= parent);
        if self.at_document_end() || (outdented && self.peek(0) != Some(b'[')) {
            return self.add(Content::Empty, start..start);
        }
        if self.peek(0) == Some(b'&') {
            let name = self.anchor_name();
            let value = self.map_value(parent, depth)?;
            self.anchors.insert(name, value);
            return Ok(value);
        }
        if self.at_marker("-") {
            return self.block_list(depth);
        }
        let column = self.column();
        let value = self.item(false, depth)?;
        if self.take_colon() { self.block_map(value, column, depth) } else { Ok(value) }
    }

    /// Like `block`, but a list may stand at the column of its key.
    fn map_value(&mut self, key_column: Option<usize>, depth: usize) -> Result<NodeId> {
        let resume = (self.at, self.line_start);
        if self.skip_blank() && Some(self.column()) == key_column && self.at_marker("-") {
            return self.block_list(depth);
        }
        (self.at, self.line_start) = resume;
        self.block(key_column, depth)
    }

    fn take_colon(&mut self) -> bool {
        while matches!(self.peek(0), Some(b' ' | b'\t')) {
            self.at += 1;
        }
        let found = self.peek(0) == Some(b':');
        self.at += usize::from(found);
        found
    }

    fn block_list(&mut self, depth: usize) -> Result<NodeId> {
        let (start, column) = (self.at, self.column());
        let mut items = Vec::new();
        while self.column() == column && self.at_marker("-") {
            self.at += 1;
            items.push(self.block(Some(column), depth)?);
            self.skip_blank();
        }
        self.add(Content::List(items), start..start + 1)
    }

    fn block_map(&mut self, mut key: NodeId, column: usize, depth: usize) -> Result<NodeId> {
        let span = self.nodes[key.0].span.clone();
        let mut entries = Vec::new();
        loop {
            entries.push((key, self.map_value(Some(column), depth)?));
            self.skip_blank();
            if self.at_document_end() || self.column() != column || self.at_marker("-") {
                return self.add(Content::Map(entries), span);
            }
            key = self.item(false, depth)?;
            if !self.take_colon() {
                return Err(PipelineError::new(
                    self.nodes[key.0].span.clone(),
                    "expected `key: value`, with a plain space after the colon",
                ));
            }
        }
    }

    fn anchor_name(&mut self) -> &'a str {
        self.at += 1;
        let start = self.at;
        while !is_blank(self.peek(0)) && !ends_flow_item(self.peek(0)) {
            self.at += 1;
        }
        &self.text[start..self.at]
    }

    /// Reads a value that needs no indentation: a text, an alias, or something in brackets.
    fn item(&mut self, in_brackets: bool, depth: usize) -> Result<NodeId> {
        let start = self.at;
        match self.peek(0) {
            Some(b'[') => self.bracketed(b']', self.deeper(depth)?),
            Some(b'{') => self.bracketed(b'}', self.deeper(depth)?),
            Some(quote @ (b'"' | b'\'')) => self.quoted(char::from(quote)),
            Some(b'&') => {
                let name = self.anchor_name();
                self.skip_blank();
                let value = self.item(in_brackets, self.deeper(depth)?)?;
                self.anchors.insert(name, value);
                Ok(value)
            }
            Some(b'*') => {
                let name = self.anchor_name();
                let unknown = || PipelineError::new(start..self.at, format!("no anchor `&{name}` comes before this"));
                self.anchors.get(name).copied().ok_or_else(unknown)
            }
            _ => self.plain(in_brackets),
        }
    }

    fn bracketed(&mut self, close: u8, depth: usize) -> Result<NodeId> {
        let span = self.at..self.at + 1;
        self.at += 1;
        let (mut items, mut entries) = (Vec::new(), Vec::new());
        let mut separated = true;
        loop {
            self.skip_blank();
            match self.peek(0) {
                Some(byte) if byte == close => break,
                Some(b',') => {
                    self.at += 1;
                    separated = true;
                }
                None => return Err(PipelineError::new(span, "this bracket is never closed")),
                Some(_) if !separated => return Err(self.error(&format!("expected `,` or `{}`", char::from(close)))),
                Some(_) => {
                    let item = self.item(true, depth)?;
                    if close == b']' {
                        items.push(item)
                    } else {
                        entries.push((item, self.flow_value(depth)?))
                    }
                    separated = false;
                }
            }
        }
        self.at += 1;
        self.add(if close == b']' { Content::List(items) } else { Content::Map(entries) }, span)
    }

    fn flow_value(&mut self, depth: usize) -> Result<NodeId> {
        self.skip_blank();
        if !self.take_colon() {
            return Err(self.error("expected `:` after the key"));
        }
        self.skip_blank();
        if matches!(self.peek(0), Some(b',' | b'}')) {
            return self.add(Content::Empty, self.at..self.at);
        }
        self.item(true, depth)
    }

    fn plain(&mut self, in_brackets: bool) -> Result<NodeId> {
        let start = self.at;
        loop {
            let (byte, next) = (self.peek(0), self.peek(1));
            let ends = match byte {
                None | Some(b'\r' | b'\n') => true,
                Some(b':') => is_blank(next) || ends_flow_item(next),
                Some(b' ' | b'\t') => next == Some(b'#'),
                _ => in_brackets && ends_flow_item(byte),
            };
            if ends {
                break;
            }
            self.at += 1;
        }
        match self.text[start..self.at].trim_end() {
            "" => Err(self.error("expected a value")),
            "~" | "null" => self.add(Content::Empty, start..self.at),
            text => self.add(Content::Text(text.into()), start..start + text.len()),
        }
    }

    fn quoted(&mut self, quote: char) -> Result<NodeId> {
        let start = self.at;
        let mut characters = self.rest().get(1..).unwrap_or_default().chars();
        let mut text = String::new();
        loop {
            let character = match characters.next() {
                Some('\'') if quote == '\'' && characters.as_str().starts_with('\'') => characters.next(),
                Some('\\') if quote == '"' => unescape(&mut characters),
                Some(character) if character == quote => break,
                other => other.filter(|&character| character != '\n'),
            };
            let Some(character) = character else { return Err(self.error("this quote is never closed")) };
            text.push(character);
        }
        self.at = self.text.len() - characters.as_str().len();
        self.add(Content::Text(text.into()), start..self.at)
    }
}

fn unescape(characters: &mut std::str::Chars) -> Option<char> {
    Some(match characters.next()? {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'u' => {
            let code = characters.take(4).try_fold(0, |code, digit| Some(code * 16 + digit.to_digit(16)?))?;
            char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
        }
        other => other,
    })
}
