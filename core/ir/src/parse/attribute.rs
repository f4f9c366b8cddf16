//! Attributes and attribute groups, brought into the form in which LLVM 21 prints them.

use super::constant::is_constant_word;
use super::lexer::Kind;
use super::types::is_type_word;
use super::upgrade::{self, MemoryEffects};
use super::{Parse, Parser, instruction};
use crate::{AttrKind, AttrSetId, Attribute, TypeId, sign_extend};

/// Where attributes stand, which decides what else a word there may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Result,
    Parameter,
    Argument,
    Function,
    Group,
}

/// The classes of `nofpclass` in printing order, each before its parts.
const FLOAT_CLASSES: [(&str, u32); 16] = [
    ("all", 0x3ff),
    ("nan", 0x3),
    ("snan", 0x1),
    ("qnan", 0x2),
    ("inf", 0x204),
    ("ninf", 0x4),
    ("pinf", 0x200),
    ("zero", 0x60),
    ("nzero", 0x20),
    ("pzero", 0x40),
    ("sub", 0x90),
    ("nsub", 0x10),
    ("psub", 0x80),
    ("norm", 0x108),
    ("nnorm", 0x8),
    ("pnorm", 0x100),
];

impl Parser<'_> {
    pub(super) fn group_definition(&mut self) -> Parse<()> {
        self.advance();
        let token = self.token;
        if token.kind != Kind::Group {
            return self.expected("the number of an attribute group");
        }
        let number = self.sigil_number()?;
        self.expect(b'=')?;
        self.expect(b'{')?;
        let set = self.attributes(Place::Group)?;
        self.expect(b'}')?;
        let earlier = self.groups.get(&number).copied().unwrap_or(AttrSetId::EMPTY);
        let merged = self.merge(earlier, set)?;
        self.groups.insert(number, merged);
        Ok(())
    }

    /// The attributes after a parameter list, among which groups may be named. As in LLVM, an undefined one is empty.
    pub(super) fn function_attributes(&mut self) -> Parse<AttrSetId> {
        let mut set = self.attributes(Place::Function)?;
        while self.token.kind == Kind::Group {
            let number = self.sigil_number()?;
            set = self.merge(set, self.groups.get(&number).copied().unwrap_or(AttrSetId::EMPTY))?;
            let more = self.attributes(Place::Function)?;
            set = self.merge(set, more)?;
        }
        Ok(set)
    }

    fn merge(&mut self, first: AttrSetId, second: AttrSetId) -> Parse<AttrSetId> {
        match (first, second) {
            (AttrSetId::EMPTY, only) | (only, AttrSetId::EMPTY) => Ok(only),
            _ => self.intern_set([&self.module.attributes[first], &self.module.attributes[second]].concat()),
        }
    }

    /// Naming a group can copy its attributes, so their number has a limit.
    fn intern_set(&mut self, attributes: Vec<Attribute>) -> Parse<AttrSetId> {
        const MOST_ATTRIBUTES: usize = 256;
        if attributes.len() > MOST_ATTRIBUTES {
            return self.fail_at(self.token.span(), format!("this is over the limit of {MOST_ATTRIBUTES} attributes"));
        }
        Ok(self.module.attributes.set(attributes))
    }

    #[inline]
    pub(super) fn attributes(&mut self, place: Place) -> Parse<AttrSetId> {
        if self.at_attribute(place) { self.attribute_set(place) } else { Ok(AttrSetId::EMPTY) }
    }

    #[inline]
    fn at_attribute(&self, place: Place) -> bool {
        match self.token.kind {
            Kind::Word => self.is_attribute_word(place),
            kind => kind == Kind::String,
        }
    }

    fn is_attribute_word(&self, place: Place) -> bool {
        let word = self.token.text;
        let is_known = || AttrKind::from_name(word).is_some() || upgrade::is_foreign_attribute(word);
        match place {
            Place::Group | Place::Parameter => true,
            Place::Result => !is_type_word(word) && word != "addrspace" && self.peek().kind != Kind::Global,
            Place::Argument => {
                !is_constant_word(word) && !is_type_word(word) && !matches!(self.peek().kind, Kind::Mark(b',' | b')'))
            }
            Place::Function if matches!(word, "align" | "section" | "comdat" | "personality" | "gc") => false,
            Place::Function => {
                is_known() || !self.starts_line() && instruction::reader(word).is_none() && self.entity().is_none()
            }
        }
    }

    fn attribute_set(&mut self, place: Place) -> Parse<AttrSetId> {
        let mut attributes = Vec::new();
        let mut effects = None;
        while self.at_attribute(place) {
            let older = if matches!(place, Place::Function | Place::Group) {
                MemoryEffects::of_older_attribute
            } else {
                |_: &str| None
            };
            if let Some(bound) = self.eat_keyword(older) {
                effects = Some(bound.intersect(effects));
            } else {
                attributes.extend(self.attribute()?);
            }
        }
        attributes.extend(effects.map(MemoryEffects::attribute));
        self.intern_set(attributes)
    }

    /// `None` for one that LLVM 21 does not have.
    fn attribute(&mut self) -> Parse<Option<Attribute>> {
        if self.token.kind == Kind::String {
            let start = self.token.span().start;
            let key = self.string()?.into();
            let value = if self.eat(b'=') { self.string()?.into() } else { Box::default() };
            let (attribute, span) = (Attribute::String(key, value), self.span_from(start));
            self.module.attributes.spans.entry(attribute.clone()).or_insert(span);
            return Ok(Some(attribute));
        }
        let word = self.advance();
        if let Some(kind) = AttrKind::from_name(word.text) {
            return self.known_attribute(kind).map(Some);
        }
        if !upgrade::is_foreign_attribute(word.text) {
            self.warn("unknown attribute", word, "is ignored");
        }
        if self.eat(b'=') {
            self.advance();
        } else if self.at(b'(') {
            self.bracketed_text()?;
        }
        Ok(upgrade::renamed_attribute(word.text))
    }

    fn known_attribute(&mut self, kind: AttrKind) -> Parse<Attribute> {
        use AttrKind::*;
        Ok(match kind {
            Alignment | StackAlignment => {
                Attribute::Int(kind, self.attribute_number(|parser| Ok(parser.alignment()?.bytes()))?)
            }
            Dereferenceable | DereferenceableOrNull => Attribute::Int(kind, self.attribute_number(Self::u64)?),
            // LLVM 3.7 takes their type from the pointer.
            ByVal | StructRet if !self.at(b'(') && self.pointee.is_some() => {
                Attribute::Type(kind, self.pointee.map_or(TypeId::I8, |(pointee, _)| pointee))
            }
            ByRef | ByVal | ElementType | InAlloca | Preallocated | StructRet => {
                Attribute::Type(kind, self.bracketed(Self::ty)?)
            }
            Memory => self.memory_effects()?.attribute(),
            NoFPClass => Attribute::Text(kind, self.bracketed(Self::float_classes)?.into()),
            Range => Attribute::Text(kind, self.bracketed(Self::range)?.into()),
            AllocKind | Captures | Initializes => Attribute::Text(kind, self.bracketed_text()?.into()),
            AllocSize | VScaleRange => Attribute::Text(kind, self.bracketed_text()?.replace(' ', "").into()),
            UWTable if self.at(b'(') => Attribute::Text(kind, self.bracketed_text()?.into()),
            // Later versions may give it a size.
            DeadOnReturn if self.at(b'(') => self.bracketed_text().map(|_| Attribute::Flag(kind))?,
            _ => Attribute::Flag(kind),
        })
    }

    /// `(4)`, `=4` or `4`.
    fn attribute_number(&mut self, number: fn(&mut Self) -> Parse<u64>) -> Parse<u64> {
        if self.at(b'(') {
            return self.bracketed(number);
        }
        self.eat(b'=');
        number(self)
    }

    /// What stands between balanced brackets, spaced as LLVM spaces it.
    fn bracketed_text(&mut self) -> Parse<String> {
        self.expect(b'(')?;
        let (mut text, mut depth) = (String::new(), 0);
        while depth > 0 || !self.eat(b')') {
            match self.token.kind {
                Kind::Mark(b'(') => depth += 1,
                Kind::Mark(b')') => depth -= 1,
                Kind::Mark(b',' | b'|' | b':') | Kind::Word | Kind::Label | Kind::Number | Kind::String => {}
                _ => return self.expected("')'"),
            }
            if !(text.is_empty() || text.ends_with('(') || self.at(b',') || self.at(b')')) {
                text.push(' ');
            }
            text.push_str(self.advance().text);
        }
        Ok(text)
    }

    fn memory_effects(&mut self) -> Parse<MemoryEffects> {
        let mut effects = MemoryEffects::everywhere(0);
        self.expect(b'(')?;
        self.list(b')', &mut |parser| {
            let location = (parser.token.kind == Kind::Label).then(|| parser.advance());
            let access = parser.keyword("'none', 'read', 'write' or 'readwrite'", MemoryEffects::access)?;
            match location {
                None => effects = MemoryEffects::everywhere(access),
                Some(location) if effects.set(location.text, access) => {}
                Some(location) => parser.warn("unknown memory location", location, "is counted as any memory"),
            }
            Ok(())
        })?;
        Ok(effects)
    }

    fn float_classes(&mut self) -> Parse<String> {
        let mut mask = if self.token.kind == Kind::Number { self.u32()? & 0x3ff } else { 0 };
        let meaning = |word: &str| FLOAT_CLASSES.iter().find(|(name, _)| *name == word).map(|&(_, bits)| bits);
        while let Some(bits) = self.eat_keyword(meaning) {
            mask |= bits;
        }
        if mask == 0 {
            return self.expected("a class of floating-point values, such as 'nan'");
        }
        let mut names = Vec::new();
        for (name, bits) in FLOAT_CLASSES {
            if mask & bits == bits {
                mask &= !bits;
                names.push(name);
            }
        }
        Ok(names.join(" "))
    }

    fn range(&mut self) -> Parse<String> {
        let word = self.token;
        let ty = self.ty()?;
        let Some(width) = self.module.types.int_bits(ty) else {
            return self.refuse("a range holds integers, not", word);
        };
        let low = self.constant(ty)?;
        self.expect(b',')?;
        let high = self.constant(ty)?;
        let [low, high] = [low, high].map(|bound| sign_extend(self.module.as_bits(bound).unwrap_or(0), width));
        Ok(format!("i{width} {low}, {high}"))
    }
}
