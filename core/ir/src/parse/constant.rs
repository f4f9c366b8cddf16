//! Values: constants, constant expressions, and references to globals.

use smallvec::SmallVec;

use super::cursor::{Name, quoted};
use super::float::Format;
use super::lexer::{Kind, unescape};
use super::{Parse, Parser};
use crate::{BinOp, CastOp, Flags, Op, Type, TypeId, Value, verify};

/// Whether a constant can begin with this word.
pub(super) fn is_constant_word(word: &str) -> bool {
    matches!(word, "true" | "false" | "null" | "none" | "undef" | "poison" | "zeroinitializer" | "splat" | "c")
        || matches!(word, "getelementptr" | "extractelement" | "insertelement" | "shufflevector" | "blockaddress")
        || matches!(word.get(..3), Some("f0x" | "u0x" | "s0x"))
        || CastOp::from_name(word).is_some()
        || BinOp::from_name(word).is_some()
}

/// The bits of an integer literal, which its type then truncates.
fn integer_bits(text: &str) -> Option<u128> {
    if let Ok(small) = text.parse::<i64>() {
        return Some(i128::from(small) as u128);
    }
    match text.split_at_checked(3) {
        Some(("u0x", digits)) => u128::from_str_radix(digits, 16).ok(),
        Some(("s0x", digits)) => {
            let bits = u128::from_str_radix(digits, 16).ok()?;
            Some(crate::sign_extend(bits, 128 - bits.leading_zeros()) as u128)
        }
        _ => text.parse().ok().or_else(|| Some(text.parse::<i128>().ok()? as u128)),
    }
}

impl Parser<'_> {
    #[inline]
    pub(super) fn typed_value(&mut self) -> Parse<Value> {
        let ty = self.ty()?;
        self.value(ty)
    }

    #[inline]
    pub(super) fn value(&mut self, ty: TypeId) -> Parse<Value> {
        match (self.token.kind, ty) {
            (_, TypeId::VOID | TypeId::METADATA) => self.no_such_value(ty),
            (Kind::Local, _) => self.local(ty),
            _ => self.constant(ty),
        }
    }

    fn no_such_value<T>(&self, ty: TypeId) -> Parse<T> {
        self.expected(&format!("a value of type {}", self.type_name(ty)))
    }

    fn typed_constant(&mut self) -> Parse<Value> {
        let ty = self.data_type()?;
        self.constant(ty)
    }

    pub(super) fn constant(&mut self, ty: TypeId) -> Parse<Value> {
        let start = self.token.start;
        let value = match self.token.kind {
            Kind::Number => return self.number(ty),
            Kind::Global => self.global_reference()?,
            Kind::Word => self.word_constant(ty)?,
            Kind::Mark(b'[' | b'<' | b'{') => self.nested(|parser| parser.aggregate(ty))?,
            Kind::Local => return self.refuse("a constant cannot contain the local value", self.token),
            _ => return self.no_such_value(ty),
        };
        if self.module.type_of(value) != ty {
            let (found, wanted) = (self.type_name(self.module.type_of(value)), self.type_name(ty));
            return self
                .fail_at(self.span_from(start), format!("this constant has type {found} but expected {wanted}"));
        }
        Ok(value)
    }

    pub(super) fn find_global(&self, name: &Name) -> Option<Value> {
        match name {
            Name::Text(text) => self.module.lookup(None, text),
            Name::Number(number) => self.numbered_globals.get(number).copied(),
        }
    }

    pub(super) fn global_reference(&mut self) -> Parse<Value> {
        let token = self.take(Kind::Global, "a global name")?;
        self.find_global(&Name::of(token)).map_or_else(|| self.refuse("use of undefined value", token), Ok)
    }

    fn number(&mut self, ty: TypeId) -> Parse<Value> {
        let token = self.token;
        let format = match self.module.types[ty] {
            Type::Int(_) => {
                let Some(bits) = integer_bits(token.text) else { return self.no_such_value(ty) };
                self.advance();
                return Ok(self.module.const_bits(ty, bits));
            }
            Type::Half => Format::Half,
            Type::BFloat => Format::BFloat,
            Type::Float => Format::Single,
            Type::Double => Format::Double,
            _ => return self.no_such_value(ty),
        };
        self.advance();
        let bits = if token.text.ends_with("nan") && self.at(b'(') {
            format.bits_of_nan(token.text, self.bracketed(|parser| parser.take(Kind::Number, "a payload"))?.text)
        } else {
            format.bits_of(token.text)
        };
        let Some(bits) = bits else {
            let message =
                format!("{} is not a floating-point constant of type {}", quoted(token.text), self.type_name(ty));
            return self.fail_at(token.span(), message);
        };
        Ok(self.module.const_bits(ty, bits.into()))
    }

    fn word_constant(&mut self, ty: TypeId) -> Parse<Value> {
        let is_data = !matches!(self.module.types[ty], Type::Void | Type::Label | Type::Metadata | Type::Function(_));
        let value = match self.token.text {
            "poison" if is_data => self.module.poison(ty),
            "undef" if is_data => self.module.undef(ty),
            "zeroinitializer" if is_data => self.module.const_zero(ty),
            "null" if self.module.types.is_pointer(ty) => self.module.const_zero(ty),
            "none" if ty == TypeId::TOKEN => self.module.const_zero(ty),
            "true" => self.module.const_bool(true),
            "false" => self.module.const_bool(false),
            "splat" if self.module.types.is_vector(ty) => return self.splat(ty),
            "c" => {
                self.advance();
                let text = self.take(Kind::String, "a string")?.text;
                let bytes = unescape(text);
                self.count_elements(bytes.len())?;
                return Ok(self.module.const_bytes(&bytes));
            }
            "blockaddress" => return self.refuse("DXIL has no indirect branches, so no", self.token),
            word if word.get(1..3) == Some("0x") => return self.number(ty),
            _ => return self.nested(|parser| parser.expression(ty)),
        };
        self.advance();
        Ok(value)
    }

    /// An element takes far more memory than text, and in a splat no text at all.
    pub(super) fn count_elements(&mut self, more: usize) -> Parse<()> {
        const MOST_ELEMENTS: usize = 1 << 24;
        self.elements += more;
        if self.elements > MOST_ELEMENTS {
            return self
                .fail_at(self.token.span(), format!("the constants are over the limit of {MOST_ELEMENTS} elements"));
        }
        Ok(())
    }

    fn splat(&mut self, ty: TypeId) -> Parse<Value> {
        self.count_elements(self.module.types.lanes(ty).unwrap_or(0) as usize)?;
        self.advance();
        let lane = self.nested(|parser| parser.bracketed(|parser| parser.element(ty, 0)))?;
        Ok(self.module.const_splat(ty, lane))
    }

    /// An element of a constant of type `whole`, with its type in front.
    fn element(&mut self, whole: TypeId, index: usize) -> Parse<Value> {
        let start = self.token.start;
        let ty = self.ty()?;
        if self.module.types.element(whole, index as u64) != Some(ty) {
            let message =
                format!("element {index} of {} cannot have type {}", self.type_name(whole), self.type_name(ty));
            return self.fail_at(self.span_from(start), message);
        }
        self.constant(ty)
    }

    fn aggregate(&mut self, ty: TypeId) -> Parse<Value> {
        let open = self.token.span();
        let mut elements = Vec::new();
        let mut item = |parser: &mut Self| parser.element(ty, elements.len()).map(|element| elements.push(element));
        match &self.module.types[ty] {
            Type::Struct(record) if !record.opaque && self.at_struct() && self.at(b'<') == record.packed => {
                self.struct_list(&mut item)?;
            }
            Type::Array { .. } if self.at(b'[') => self.expect(b'[').and_then(|()| self.list(b']', &mut item))?,
            Type::Vector { .. } if self.at(b'<') => self.expect(b'<').and_then(|()| self.list(b'>', &mut item))?,
            _ => return self.no_such_value(ty),
        }
        if self.module.types.element_count(ty) != Some(elements.len() as u64) {
            let message = format!("{} elements do not make a constant of type {}", elements.len(), self.type_name(ty));
            return self.fail_at(self.span_from(open.start), message);
        }
        self.count_elements(elements.len())?;
        Ok(self.module.const_aggregate(ty, elements))
    }

    fn expression(&mut self, wanted: TypeId) -> Parse<Value> {
        let word = self.token;
        if !is_constant_word(word.text) || matches!(word.text, "null" | "none" | "splat" | "undef" | "poison") {
            return self.no_such_value(wanted);
        }
        self.advance();
        let flags = self.flags();
        self.expect(b'(')?;
        let mut operands = SmallVec::<[Value; 4]>::new();
        let (op, ty) = if let Some(cast) = CastOp::from_name(word.text) {
            operands.push(self.typed_constant()?);
            self.expect_word("to")?;
            let to = self.ty()?;
            self.expect(b')')?;
            (Op::Cast(cast), to)
        } else {
            let source = if word.text == "getelementptr" { Some(self.type_and_comma()?) } else { None };
            self.list(b')', &mut |parser| parser.typed_constant().map(|operand| operands.push(operand)))?;
            match (source, BinOp::from_name(word.text), word.text) {
                (Some(source), ..) if !operands.is_empty() => (Op::Gep { source }, self.module.gep_type(&operands)),
                (_, Some(op @ (BinOp::Add | BinOp::Sub | BinOp::Mul | BinOp::Xor)), _) => (Op::Binary(op), wanted),
                (.., "extractelement") => (Op::ExtractElement, wanted),
                (.., "insertelement") => (Op::InsertElement, wanted),
                _ => return self.refuse("there is no such constant expression as this", word),
            }
        };
        let span = self.span_from(word.start);
        verify::check_operation(&self.module, op, flags, ty, &operands).map_err(|error| error.at(span))?;
        // The cast of a typed pointer has nothing left to do.
        if op == Op::Cast(CastOp::BitCast) && self.module.type_of(operands[0]) == ty {
            return Ok(operands[0]);
        }
        Ok(self.module.const_expr(op, flags, ty, &operands))
    }

    pub(super) fn type_and_comma(&mut self) -> Parse<TypeId> {
        let ty = self.data_type()?;
        self.expect(b',')?;
        Ok(ty)
    }

    /// The optional words after an opcode. The verifier checks that they suit it.
    #[inline]
    pub(super) fn flags(&mut self) -> Flags {
        let mut flags = Flags::empty();
        // Types are the usual words here, and all of the common ones end in a digit or begin like this.
        let meaning = |word: &str| match word.as_bytes() {
            [.., b'0'..=b'9'] | [b'f', b'l', ..] | [b'p', ..] => None,
            _ => Flags::WORDS.iter().find(|(known, _)| *known == word).map(|&(_, flag)| flag),
        };
        while let Some(flag) = self.eat_keyword(meaning) {
            flags |= flag;
        }
        flags
    }
}
