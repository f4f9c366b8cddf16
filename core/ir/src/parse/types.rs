//! Types, and the definitions of named ones.

use smallvec::SmallVec;

use super::cursor::Name;
use super::lexer::{Kind, Token};
use super::{Parse, Parser};
use crate::{FunctionType, Span, TargetType, Type, TypeId, limits};

/// A named type is read when it is first needed, so every type is made from finished parts.
#[derive(Clone, Copy)]
pub(super) enum NamedType {
    Unread { start: u32 },
    Reading,
    Read { ty: TypeId, end: u32 },
}

#[inline]
fn simple_type(word: &str) -> Option<TypeId> {
    Some(match word {
        "i32" => TypeId::I32,
        "float" => TypeId::FLOAT,
        "i1" => TypeId::I1,
        "i8" => TypeId::I8,
        "i16" => TypeId::I16,
        "i64" => TypeId::I64,
        "half" => TypeId::HALF,
        "bfloat" => TypeId::BFLOAT,
        "double" => TypeId::DOUBLE,
        "void" => TypeId::VOID,
        "label" => TypeId::LABEL,
        "metadata" => TypeId::METADATA,
        "token" => TypeId::TOKEN,
        _ => return None,
    })
}

/// The byte types of later versions, such as `b8`, are integers in DXIL.
fn integer_width(word: &str) -> Option<u32> {
    word.strip_prefix(['i', 'b'])?.parse().ok()
}

pub(super) fn is_type_word(word: &str) -> bool {
    simple_type(word).is_some() || integer_width(word).is_some() || matches!(word, "ptr" | "target") || is_foreign(word)
}

fn is_foreign(word: &str) -> bool {
    matches!(word, "fp128" | "x86_fp80" | "ppc_fp128" | "x86_amx" | "x86_mmx")
}

impl<'s> Parser<'s> {
    pub(super) fn note_named_type(&mut self, start: u32) -> Parse<()> {
        self.seek(start);
        match self.named_types.insert(Name::of(self.token), NamedType::Unread { start }) {
            Some(_) => self.refuse("redefinition of type", self.token),
            None => Ok(()),
        }
    }

    pub(super) fn type_definition(&mut self) -> Parse<()> {
        let (_, end) = self.named_type(self.token)?;
        self.seek(end);
        Ok(())
    }

    /// The type that `token` names, and where its definition ends.
    fn named_type(&mut self, token: Token<'s>) -> Parse<(TypeId, u32)> {
        let name = Name::of(token);
        let start = match self.named_types.get(&name) {
            Some(&NamedType::Read { ty, end }) => return Ok((ty, end)),
            Some(&NamedType::Unread { start }) => start,
            Some(NamedType::Reading) => return self.refuse("a type cannot contain itself:", token),
            None => return self.refuse("use of undefined type", token),
        };
        self.named_types.insert(name.clone(), NamedType::Reading);
        let resume = (self.lexer, self.token, self.last_end);
        self.seek(start);
        let ty = self.nested(|parser| parser.named_type_body(name.text()))?;
        let end = self.last_end;
        (self.lexer, self.token, self.last_end) = resume;
        self.named_types.insert(name, NamedType::Read { ty, end });
        Ok((ty, end))
    }

    fn named_type_body(&mut self, name: &str) -> Parse<TypeId> {
        let span = self.advance().span();
        self.expect(b'=')?;
        self.expect_word("type")?;
        if self.eat_word("opaque") {
            return Ok(self.module.types.declare_struct(name));
        }
        if !self.at_struct() {
            return self.alias(span);
        }
        let (fields, packed) = self.struct_fields()?;
        let ty = self.module.types.declare_struct(name);
        self.module.types.define_struct(ty, &fields, packed);
        self.check_nesting(self.module.types.depth(ty), span)?;
        Ok(ty)
    }

    /// Another name for a type. It is spelled out at each use, so it must be short.
    fn alias(&mut self, span: Span) -> Parse<TypeId> {
        const LONGEST_ALIAS: usize = 256;
        let ty = self.ty()?;
        if crate::print::type_text(&self.module, ty).len() > LONGEST_ALIAS {
            return self
                .fail_at(span, format!("an alias is over the limit of {LONGEST_ALIAS} characters; name a struct"));
        }
        Ok(ty)
    }

    /// Any type, `void` and function types included.
    #[inline]
    pub(super) fn ty(&mut self) -> Parse<TypeId> {
        let start = self.token.start;
        let ty = match self.eat_keyword(simple_type) {
            Some(ty) => ty,
            None => self.compound_type()?,
        };
        if self.at_pointer_suffix() || self.at(b'(') { self.type_suffixes(ty, start) } else { Ok(ty) }
    }

    /// A type that a variable, an element or a field can have.
    pub(super) fn data_type(&mut self) -> Parse<TypeId> {
        let start = self.token.start;
        let ty = self.ty()?;
        if let Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Function(_) = self.module.types[ty] {
            return self.fail_at(self.span_from(start), format!("no data can have type {}", self.type_name(ty)));
        }
        Ok(ty)
    }

    pub(super) fn type_name(&self, ty: TypeId) -> String {
        crate::verify::type_name(&self.module, ty)
    }

    #[inline]
    fn at_pointer_suffix(&self) -> bool {
        self.at(b'*') || self.token.is_word("addrspace")
    }

    /// Parameter lists, and the `*` of typed pointers, which become opaque.
    fn type_suffixes(&mut self, mut ty: TypeId, start: u32) -> Parse<TypeId> {
        loop {
            if self.at_pointer_suffix() {
                let space = self.address_space()?;
                self.expect(b'*')?;
                self.pointee = Some((ty, self.last_end));
                ty = self.module.types.pointer(space);
            } else if self.eat(b'(') {
                ty = self.nested(|parser| parser.parameter_types(ty, start))?;
            } else {
                return Ok(ty);
            }
        }
    }

    fn parameter_types(&mut self, result: TypeId, start: u32) -> Parse<TypeId> {
        let (mut params, mut variadic) = (Vec::new(), false);
        self.list(b')', &mut |parser| {
            if !parser.ellipsis(&mut variadic)? {
                params.push(parser.ty()?);
            }
            Ok(())
        })?;
        self.function_type(FunctionType { result, params: params.into(), variadic }, self.span_from(start))
    }

    /// Takes the `...` that may end a parameter list.
    pub(super) fn ellipsis(&mut self, variadic: &mut bool) -> Parse<bool> {
        *variadic = self.eat_word("...");
        if *variadic && !self.at(b')') { self.expected("')' after '...'") } else { Ok(*variadic) }
    }

    pub(super) fn function_type(&mut self, function: FunctionType, span: Span) -> Parse<TypeId> {
        let types = &self.module.types;
        if matches!(types[function.result], Type::Label | Type::Metadata | Type::Function(_)) {
            return self.fail_at(span, format!("a function cannot return {}", self.type_name(function.result)));
        }
        let is_invalid = |&&ty: &&TypeId| matches!(types[ty], Type::Void | Type::Label | Type::Function(_));
        if let Some(&ty) = function.params.iter().find(is_invalid) {
            return self.fail_at(span, format!("a parameter cannot have type {}", self.type_name(ty)));
        }
        Ok(self.module.types.intern(Type::Function(function)))
    }

    fn compound_type(&mut self) -> Parse<TypeId> {
        let token = self.token;
        let ty = match token.kind {
            Kind::Word if self.eat_word("ptr") => {
                let space = self.address_space()?;
                return Ok(if space == 0 { TypeId::PTR } else { self.module.types.pointer(space) });
            }
            Kind::Word if token.text == "target" => self.remembered(Self::target_type)?,
            Kind::Word => return self.integer_type(),
            Kind::Local => {
                self.advance();
                // Within a struct, what a typed pointer points to is forgotten, and may be the struct itself.
                let is_unread = |named: &NamedType| !matches!(named, NamedType::Read { .. });
                let is_forgotten =
                    self.at_pointer_suffix() && self.named_types.get(&Name::of(token)).is_some_and(is_unread);
                return if is_forgotten { Ok(TypeId::I8) } else { Ok(self.named_type(token)?.0) };
            }
            Kind::Mark(b'[') => self.remembered(Self::array_type)?,
            Kind::Mark(b'{' | b'<') => self.remembered(Self::struct_or_vector_type)?,
            _ => return self.expected("a type"),
        };
        self.check_nesting(self.module.types.depth(ty), token.span())?;
        Ok(ty)
    }

    fn integer_type(&mut self) -> Parse<TypeId> {
        match integer_width(self.token.text) {
            Some(bits @ 1..=limits::INTEGER_BITS) => {
                self.advance();
                Ok(self.module.types.int(bits))
            }
            Some(_) => self.expected(&format!("an integer type from 1 bit to the limit of {}", limits::INTEGER_BITS)),
            None if is_foreign(self.token.text) => self.refuse("DXIL has no type like", self.token),
            None => self.expected("a type"),
        }
    }

    fn array_type(&mut self) -> Parse<TypeId> {
        self.expect(b'[')?;
        let len = self.u64()?;
        self.expect_word("x")?;
        let element = self.data_type()?;
        self.expect(b']')?;
        Ok(self.module.types.array(element, len))
    }

    fn struct_or_vector_type(&mut self) -> Parse<TypeId> {
        if !self.at_struct() {
            return self.vector_type();
        }
        let (fields, packed) = self.struct_fields()?;
        Ok(self.module.types.literal_struct(&fields, packed))
    }

    fn vector_type(&mut self) -> Parse<TypeId> {
        let start = self.advance().start;
        let is_scalable = self.eat_word("vscale");
        if is_scalable {
            self.expect_word("x")?;
        }
        let len = self.u64()?;
        self.expect_word("x")?;
        let element = self.ty()?;
        self.expect(b'>')?;
        if !(1..=u64::from(limits::VECTOR_LANES)).contains(&len) {
            let message = format!("a vector has from 1 lane to the limit of {}, not {len}", limits::VECTOR_LANES);
            return self.fail_at(self.span_from(start), message);
        }
        if self.module.types.scalar_bits(element).is_none() && !self.module.types.is_pointer(element) {
            return self.fail_at(self.span_from(start), format!("a vector cannot hold {}", self.type_name(element)));
        }
        let types = &mut self.module.types;
        Ok(if is_scalable { types.scalable_vector(element, len as u32) } else { types.vector(element, len as u32) })
    }

    pub(super) fn at_struct(&self) -> bool {
        self.at(b'{') || self.at(b'<') && self.peek().kind == Kind::Mark(b'{')
    }

    /// `{ items }` or `<{ items }>`; tells whether it is the latter.
    pub(super) fn struct_list(&mut self, item: &mut dyn FnMut(&mut Self) -> Parse<()>) -> Parse<bool> {
        let packed = self.eat(b'<');
        self.expect(b'{')?;
        self.list(b'}', item)?;
        if packed {
            self.expect(b'>')?;
        }
        Ok(packed)
    }

    fn struct_fields(&mut self) -> Parse<(SmallVec<[TypeId; 8]>, bool)> {
        let mut fields = SmallVec::new();
        let packed = self.struct_list(&mut |parser| parser.data_type().map(|field| fields.push(field)))?;
        Ok((fields, packed))
    }

    /// A shader spells the same few types over and over, so the last ones that end in a bracket are matched as text.
    fn remembered(&mut self, read: fn(&mut Self) -> Parse<TypeId>) -> Parse<TypeId> {
        const REMEMBERED: usize = 16;
        let start = self.token.start;
        let rest = &self.source[start as usize..];
        let comes_next =
            |text: &str| rest.as_bytes().get(text.len() - 1) == text.as_bytes().last() && rest.starts_with(text);
        if let Some(&(text, ty)) = self.recent_types.iter().find(|(text, _)| comes_next(text)) {
            self.seek(start + text.len() as u32);
            return Ok(ty);
        }
        let ty = self.nested(read)?;
        self.recent_types.truncate(REMEMBERED - 1);
        self.recent_types.insert(0, (&rest[..(self.last_end - start) as usize], ty));
        Ok(ty)
    }

    fn target_type(&mut self) -> Parse<TypeId> {
        self.advance();
        self.expect(b'(')?;
        let name = self.string()?.into();
        let (mut types, mut ints) = (SmallVec::<[_; 2]>::new(), SmallVec::<[_; 8]>::new());
        while self.eat(b',') {
            if self.token.kind == Kind::Number || !ints.is_empty() {
                ints.push(self.u32()?);
            } else {
                types.push(self.ty()?);
            }
        }
        self.expect(b')')?;
        let target = TargetType { name, types: types[..].into(), ints: ints[..].into() };
        Ok(self.cbuffers.upgrade(&mut self.module.types, target, self.source))
    }
}
