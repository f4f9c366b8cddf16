//! Metadata: definitions, references and attachments.

use super::lexer::{Kind, Token, unescape, unescape_name};
use super::{Parse, Parser, upgrade};
use crate::{AttachmentsId, Md, MdId, MdKind, Span};

#[derive(Clone, Copy)]
pub(super) struct NumberedNode {
    id: MdId,
    /// Its first use, for as long as it is not defined.
    missing: Option<Span>,
}

impl<'s> Parser<'s> {
    /// `!name = !{...}` or `!12 = node`.
    pub(super) fn metadata_definition(&mut self) -> Parse<()> {
        let token = self.token;
        if token.kind == Kind::MetaName {
            return self.named_metadata();
        }
        let entry = self.numbered_node()?;
        if entry.missing.take().is_none() {
            return self.refuse("redefinition of metadata", token);
        }
        let id = entry.id;
        self.expect(b'=')?;
        let node = self.node_contents()?;
        self.module.metadata.define(id, node);
        self.module.metadata.spans[id] = self.span_from(token.start);
        Ok(())
    }

    fn named_metadata(&mut self) -> Parse<()> {
        let name = unescape_name(&self.advance().text[1..]);
        for mark in *b"=!{" {
            self.expect(mark)?;
        }
        let mut nodes = Vec::new();
        self.list(b'}', &mut |parser| parser.node().map(|node| nodes.push(node)))?;
        self.module.named_metadata_mut(&name).extend(nodes);
        Ok(())
    }

    pub(super) fn finish_metadata(&mut self) -> Parse<()> {
        if let Some(span) = self.numbered_nodes.values().filter_map(|node| node.missing).min_by_key(|span| span.start) {
            self.seek(span.start);
            return self.refuse("use of undefined metadata", self.token);
        }
        self.module.unique_metadata();
        Ok(())
    }

    fn numbered_node(&mut self) -> Parse<&mut NumberedNode> {
        let missing = Some(self.token.span());
        let number = self.sigil_number()?;
        let metadata = &mut self.module.metadata;
        Ok(self.numbered_nodes.entry(number).or_insert_with(|| NumberedNode { id: metadata.reserve(), missing }))
    }

    /// A node, a string or a value.
    pub(super) fn metadata(&mut self) -> Parse<MdId> {
        match self.token.kind {
            Kind::Mark(b'!') if self.peek().kind == Kind::String => {
                self.advance();
                let bytes = unescape(self.advance().text);
                Ok(self.module.metadata.add(Md::String(bytes.into())))
            }
            Kind::Mark(b'!') | Kind::MetaName | Kind::MetaNumber => self.node(),
            _ if self.token.is_word("distinct") => self.node(),
            _ => {
                let ty = self.data_type()?;
                let pointee = self.dxil_pointee();
                let value = self.value(ty)?;
                let value = self.stand_in_symbol(value, pointee);
                Ok(self.module.metadata.value(value))
            }
        }
    }

    /// What a tuple or a field may hold.
    pub(super) fn node_operand(&mut self) -> Parse<MdId> {
        if self.eat_word("null") {
            return Ok(MdId::NULL);
        }
        let start = self.token.start;
        let operand = self.metadata()?;
        if self.module.metadata.as_value(operand).is_some_and(|value| !value.is_constant()) {
            return self.fail_at(self.span_from(start), "a local value cannot be part of a metadata node");
        }
        Ok(operand)
    }

    /// `!12`, or a node that is written in place.
    fn node(&mut self) -> Parse<MdId> {
        if self.token.kind == Kind::MetaNumber {
            return Ok(self.numbered_node()?.id);
        }
        let node = self.nested(Self::node_contents)?;
        Ok(self.module.metadata.add(node))
    }

    fn node_contents(&mut self) -> Parse<Md> {
        let distinct = self.eat_word("distinct");
        if self.token.kind == Kind::MetaName {
            return self.debug_node(distinct).map(Md::Debug);
        }
        if !self.eat(b'!') {
            return self.expected("a metadata node");
        }
        self.expect(b'{')?;
        let mut operands = Vec::new();
        self.list(b'}', &mut |parser| parser.node_operand().map(|operand| operands.push(operand)))?;
        Ok(Md::Tuple { distinct, operands: operands.into() })
    }

    /// `!kind node`
    pub(super) fn attachment(&mut self) -> Parse<(MdKind, MdId)> {
        let name = self.take(Kind::MetaName, "metadata after the comma")?;
        Ok((self.metadata_kind(name), self.node()?))
    }

    pub(super) fn function_attachments(&mut self) -> Parse<AttachmentsId> {
        let mut pairs = Vec::new();
        while self.token.kind == Kind::MetaName && self.entity().is_none() {
            pairs.push(self.attachment()?);
        }
        Ok(self.module.metadata.attachments(pairs))
    }

    /// Each follows a comma. Of two of one kind, the later stays.
    pub(super) fn instruction_attachments(&mut self) -> Parse<AttachmentsId> {
        let mut pairs = Vec::new();
        while self.eat(b',') {
            pairs.push(self.attachment()?);
        }
        pairs.reverse();
        pairs.sort_by_key(|&(kind, _)| kind);
        pairs.dedup_by_key(|&mut (kind, _)| kind);
        Ok(self.module.metadata.attachments(pairs))
    }

    fn metadata_kind(&mut self, token: Token<'s>) -> MdKind {
        let name = unescape_name(&token.text[1..]);
        self.module.metadata.find_kind(&name).unwrap_or_else(|| {
            if !upgrade::is_expected_attachment(&name) {
                self.warn("unknown metadata kind", token, "has no effect");
            }
            self.module.metadata.kind(&name)
        })
    }
}
