//! The names and numbers of a function's values, and references to those that come later.

use rustc_hash::FxHashMap;

use super::cursor::{Name, quoted};
use super::lexer::{Kind, Token};
use super::{Parse, Parser};
use crate::{BlockId, Flags, FuncId, Op, Stamp, TypeId, Value};

/// The unnamed values in order of their numbers, which may have gaps.
#[derive(Default)]
pub(super) struct Numbering(Vec<(u32, Value)>);

impl Numbering {
    fn next(&self) -> u32 {
        self.0.last().map_or(0, |&(number, _)| number.saturating_add(1))
    }

    fn find(&self, number: u32) -> Option<Value> {
        match self.0.get(number as usize) {
            Some(&(found, value)) if found == number => Some(value),
            _ => self.0.binary_search_by_key(&number, |&(number, _)| number).ok().map(|index| self.0[index].1),
        }
    }
}

#[derive(Default)]
pub(super) struct Locals<'s> {
    pub function: Option<FuncId>,
    pub numbering: Numbering,
    /// The placeholder of each value that is used but not yet defined, and its first use.
    forward: FxHashMap<Name<'s>, (Value, Token<'s>)>,
}

impl<'s> Parser<'s> {
    /// Reads `%name`, which must have type `ty`.
    pub(super) fn local(&mut self, ty: TypeId) -> Parse<Value> {
        let token = self.advance();
        let Some(function) = self.locals.function else { return self.refuse("only a function can use", token) };
        let name = Name::of(token);
        let known = match &name {
            Name::Text(text) => self.module.lookup(Some(function), text),
            Name::Number(number) => self.locals.numbering.find(*number),
        };
        let value = known.unwrap_or_else(|| {
            let first_use = || match ty {
                TypeId::LABEL => (self.module.create_block(function, "").into(), token),
                _ => {
                    (self.module.create_inst(Op::Unreachable, ty, Flags::empty(), &[], Stamp::default()).into(), token)
                }
            };
            self.locals.forward.entry(name).or_insert_with(first_use).0
        });
        self.check_type(token, self.module.type_of(value), ty)?;
        Ok(value)
    }

    #[inline]
    pub(super) fn check_type(&self, token: Token, found: TypeId, wanted: TypeId) -> Parse<()> {
        if found == wanted {
            return Ok(());
        }
        let (name, found, wanted) = (quoted(token.text), self.type_name(found), self.type_name(wanted));
        self.fail_at(token.span(), format!("{name} defined with type {found} but expected {wanted}"))
    }

    /// Starts a block at the end of the function, with its label if it has one.
    pub(super) fn define_block(&mut self, function: FuncId) -> Parse<BlockId> {
        let label = (self.token.kind == Kind::Label).then(|| self.advance());
        let name = self.name_or_next(label);
        let block = match self.locals.forward.remove(&name) {
            Some((Value::Block(block), _)) => block,
            Some((_, used)) => return self.refuse("a label is used as a value:", used),
            None => self.module.create_block(function, ""),
        };
        self.module.place_block(block, None);
        self.bind(block.into(), &name, label)?;
        Ok(block)
    }

    /// Names an argument or a placed instruction, and hands it the uses that came before it.
    #[inline]
    pub(super) fn define_local(&mut self, value: Value, token: Option<Token<'s>>) -> Parse<()> {
        let name = self.name_or_next(token);
        self.bind(value, &name, token)?;
        if !self.locals.forward.is_empty()
            && let Some((placeholder, used)) = self.locals.forward.remove(&name)
        {
            self.check_type(used, self.module.type_of(value), self.module.type_of(placeholder))?;
            self.module.replace_uses(placeholder, value);
        }
        Ok(())
    }

    #[inline]
    fn name_or_next(&self, token: Option<Token<'s>>) -> Name<'s> {
        let written = token.map(Name::of).filter(|name| !matches!(name, Name::Text(text) if text.is_empty()));
        written.unwrap_or_else(|| Name::Number(self.locals.numbering.next()))
    }

    #[inline]
    fn bind(&mut self, value: Value, name: &Name, token: Option<Token>) -> Parse<()> {
        let token = token.unwrap_or(self.token);
        match *name {
            Name::Number(number) if number < self.locals.numbering.next() => {
                let next = self.locals.numbering.next();
                self.fail_at(
                    token.span(),
                    format!("{} is out of order: the next free number is {next}", quoted(token.text)),
                )
            }
            Name::Number(number) => {
                self.locals.numbering.0.push((number, value));
                Ok(())
            }
            Name::Text(ref text) => {
                self.module.set_name(value, text);
                match self.module.name(value).len().cmp(&text.len()) {
                    std::cmp::Ordering::Equal => Ok(()),
                    std::cmp::Ordering::Less => self.refuse("this name is too long:", token),
                    std::cmp::Ordering::Greater => self.refuse("multiple definition of local value", token),
                }
            }
        }
    }

    /// Leaves a function, in which every value that was used must have been defined.
    pub(super) fn close_locals(&mut self) -> Parse<Numbering> {
        let locals = std::mem::take(&mut self.locals);
        match locals.forward.values().min_by_key(|(_, used)| used.start) {
            Some(&(_, used)) => self.refuse("use of undefined value", used),
            None => Ok(locals.numbering),
        }
    }
}
