//! Global variables, comdats, and the words that they share with functions.

use super::cursor::Name;
use super::lexer::{Kind, Token};
use super::{Parse, Parser, Rest};
use crate::{Comdat, ComdatKind, DllStorage, Global, GlobalId, Linkage, Symbol, UnnamedAddr, Value, Visibility};

impl<'s> Parser<'s> {
    pub(super) fn comdat_definition(&mut self) -> Parse<()> {
        let token = self.advance();
        self.expect(b'=')?;
        self.expect_word("comdat")?;
        let kind = self.keyword("a selection kind, such as 'any'", ComdatKind::from_name)?;
        match self.comdats.insert(Name::of(token), kind) {
            Some(_) => self.refuse("redefinition of comdat", token),
            None => Ok(()),
        }
    }

    /// Linkage, preemption, visibility and storage class; and whether the linkage was written.
    pub(super) fn symbol_prefix(&mut self) -> Parse<(Symbol, bool)> {
        let start = self.token.start;
        let linkage = self.eat_keyword(Linkage::from_name);
        let dso_local = !self.eat_word("dso_preemptable") && self.eat_word("dso_local");
        let visibility = self.eat_keyword(Visibility::from_name).unwrap_or(Visibility::Default);
        let dll_storage = self.eat_keyword(DllStorage::from_name);
        if linkage.is_some_and(Linkage::is_local) && (visibility != Visibility::Default || dll_storage.is_some()) {
            return self.fail_at(self.span_from(start), "a symbol with local linkage must have default visibility");
        }
        let mut symbol = Symbol { dso_local, visibility, dll_storage, ..Symbol::default() };
        symbol.set_linkage(linkage.unwrap_or(Linkage::External));
        Ok((symbol, linkage.is_some()))
    }

    /// Adds a global or function under the name in `token`, which must be free.
    pub(super) fn define_global<T: Copy + Into<Value>>(
        &mut self,
        token: Token<'s>,
        add: impl FnOnce(&mut Self, &str) -> T,
    ) -> Parse<T> {
        let name = Name::of(token);
        if self.find_global(&name).is_some() {
            return self.refuse("redefinition of", token);
        }
        let added = add(self, name.text());
        if let Name::Number(number) = name {
            self.numbered_globals.insert(number, added.into());
        }
        Ok(added)
    }

    /// Reads up to the initializer.
    pub(super) fn global_header(&mut self) -> Parse<Rest> {
        let name = self.advance();
        self.expect(b'=')?;
        let (mut symbol, has_linkage) = self.symbol_prefix()?;
        let thread_local = match self.eat_word("thread_local") {
            true if self.at(b'(') => Some(self.bracketed(|parser| parser.take(Kind::Word, "a model"))?.text.into()),
            written => written.then(Box::default),
        };
        symbol.unnamed_addr = self.eat_keyword(UnnamedAddr::from_name);
        if self.token.is_word("alias") || self.token.is_word("ifunc") {
            return self.refuse("DXIL has no such global as an", self.token);
        }
        let space = self.address_space()?;
        let externally_initialized = self.eat_word("externally_initialized");
        let is_constant = self.eat_word("constant");
        if !is_constant && !self.eat_word("global") {
            return self.expected("'global' or 'constant'");
        }
        let plain = Global::new(self.data_type()?);
        let is_declaration = has_linkage && matches!(symbol.linkage, Linkage::External | Linkage::ExternWeak);
        symbol.span = self.span_from(name.start);
        let data = Global { symbol, is_constant, externally_initialized, thread_local, ..plain };
        let global = self.define_global(name, |parser, name| parser.module.add_global(name, space, data))?;
        Ok(Rest::Global(global, !is_declaration))
    }

    pub(super) fn global_rest(&mut self, global: GlobalId, has_initializer: bool) -> Parse<()> {
        if has_initializer {
            let initializer = self.constant(self.module[global].value_type)?;
            self.module.set_initializer(global, Some(initializer));
        }
        let mut symbol = self.module[global].symbol.clone();
        let name = Name::Text(self.module.name(global).to_owned().into());
        let mut attached = Vec::new();
        while self.eat(b',') {
            if self.token.kind == Kind::MetaName {
                attached.push(self.attachment()?);
            } else if !self.symbol_property(&mut symbol, &name)? {
                return self.expected("'align', 'section', 'comdat' or metadata");
            }
        }
        symbol.attachments = self.module.metadata.attachments(attached);
        self.module[global].symbol = symbol;
        self.module[global].attributes = self.function_attributes()?;
        Ok(())
    }

    /// Reads an alignment, a section or a comdat, if one comes next.
    pub(super) fn symbol_property(&mut self, symbol: &mut Symbol, own_name: &Name<'s>) -> Parse<bool> {
        let word = self.token;
        if self.eat_word("align") {
            symbol.align = Some(self.alignment()?);
        } else if self.eat_word("section") {
            symbol.section = Some(self.string()?).filter(|section| !section.is_empty()).map(Box::from);
        } else if self.eat_word("comdat") {
            let name = match self.at(b'(') {
                true => Name::of(self.bracketed(|parser| parser.take(Kind::Comdat, "a comdat"))?),
                false => own_name.clone(),
            };
            let Some(&kind) = self.comdats.get(&name) else {
                return self.fail_at(self.span_from(word.start), format!("use of undefined comdat '${}'", name.text()));
            };
            symbol.comdat = Some(Comdat { name: name.text().into(), kind });
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}
