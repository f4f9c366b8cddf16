//! Functions: their headers, their blocks, and the order of use lists.

use super::attribute::Place;
use super::cursor::Name;
use super::lexer::{Kind, Token};
use super::locals::Numbering;
use super::{Parse, Parser, Rest};
use crate::{
    AttachmentsId, AttrList, AttrSetId, CallingConvention, FuncId, Function, FunctionType, TypeId, UnnamedAddr, Value,
};

#[derive(Default)]
struct Parameters<'s> {
    types: Vec<TypeId>,
    attributes: Vec<AttrSetId>,
    names: Vec<Option<Token<'s>>>,
    variadic: bool,
}

impl<'s> Parser<'s> {
    /// Reads up to a definition's attachments and body.
    pub(super) fn function_header(&mut self) -> Parse<Rest> {
        let keyword = self.advance();
        let is_declaration = keyword.text == "declare";
        let attachments = if is_declaration { self.function_attachments()? } else { AttachmentsId::EMPTY };
        let (mut symbol, _) = self.symbol_prefix()?;
        let convention = self.calling_convention()?;
        let result_attributes = self.attributes(Place::Result)?;
        let result = self.ty()?;
        let name = self.take(Kind::Global, "a function name")?;
        let Parameters { types, attributes: params, names, variadic } = self.parameters()?;
        (symbol.span, symbol.attachments) = (self.span_from(keyword.start), attachments);
        let ty = self.function_type(FunctionType { result, params: types.into(), variadic }, symbol.span)?;
        symbol.unnamed_addr = self.eat_keyword(UnnamedAddr::from_name);
        self.code_address_space()?;
        let list = AttrList { function: self.function_attributes()?, result: result_attributes, params };
        while self.symbol_property(&mut symbol, &Name::of(name))? {}

        let function = self.define_global(name, |parser, name| parser.module.add_function(name, ty))?;
        self.module[function] = Function { symbol, convention, attributes: self.module.attributes.list(list) };
        if is_declaration {
            return Ok(Rest::Declaration(function));
        }
        if self.module.name(function).starts_with("llvm.") {
            return self.refuse("an intrinsic cannot be defined:", name);
        }
        for (arg, name) in self.module.args(function).zip(names) {
            self.define_local(arg.into(), name)?;
        }
        Ok(Rest::Definition(function, self.close_locals()?))
    }

    fn parameters(&mut self) -> Parse<Parameters<'s>> {
        let mut parameters = Parameters::default();
        self.expect(b'(')?;
        self.list(b')', &mut |parser| {
            if !parser.ellipsis(&mut parameters.variadic)? {
                parameters.types.push(parser.ty()?);
                let pointee = parser.dxil_pointee();
                let attributes = parser.attributes(Place::Parameter)?;
                parameters.attributes.push(parser.with_pointee(attributes, pointee));
                parameters.names.push((parser.token.kind == Kind::Local).then(|| parser.advance()));
            }
            Ok(())
        })?;
        Ok(parameters)
    }

    pub(super) fn calling_convention(&mut self) -> Parse<CallingConvention> {
        if self.eat_word("cc") {
            return self.u32().map(CallingConvention);
        }
        let meaning = |word: &str| match CallingConvention::WORDS.iter().find(|(known, _)| *known == word) {
            Some(&(_, convention)) => Some(convention),
            None => word.strip_prefix("cc")?.parse().ok().map(CallingConvention),
        };
        Ok(self.eat_keyword(meaning).unwrap_or_default())
    }

    pub(super) fn code_address_space(&mut self) -> Parse<()> {
        let start = self.token.start;
        match self.address_space()? {
            0 => Ok(()),
            _ => self.fail_at(self.span_from(start), "functions must be in address space 0"),
        }
    }

    pub(super) fn body(&mut self, function: FuncId, arguments: Numbering) -> Parse<()> {
        self.module[function].symbol.attachments = self.function_attachments()?;
        self.expect(b'{')?;
        (self.locals.function, self.locals.numbering) = (Some(function), arguments);
        loop {
            let block = self.define_block(function)?;
            while !self.instruction(block)?.is_terminator() {}
            if self.at(b'}') || self.token.is_word("uselistorder") {
                break;
            }
            if self.token.kind == Kind::End || self.token.kind == Kind::Word && self.entity().is_some() {
                return self.expected("'}' at the end of the function");
            }
        }
        while self.token.is_word("uselistorder") {
            self.use_list_order()?;
        }
        self.expect(b'}')?;
        self.close_locals().map(drop)
    }

    pub(super) fn use_list_order(&mut self) -> Parse<()> {
        let keyword = self.advance();
        let value = if keyword.text == "uselistorder" { self.typed_value()? } else { self.block_of_function()? };
        self.expect(b',')?;
        self.expect(b'{')?;
        let mut places = Vec::new();
        self.list(b'}', &mut |parser| parser.u32().map(|place| places.push(place)))?;
        // LLVM also counts the constants and initializers that hold a constant, which have no place in our lists.
        if !self.module.reorder_uses(value, &places) && !value.is_constant() {
            let uses = self.module.uses(value).count();
            return self
                .fail_at(self.span_from(keyword.start), format!("expected an order of the value's {uses} uses"));
        }
        Ok(())
    }

    /// `@function, %block`
    fn block_of_function(&mut self) -> Parse<Value> {
        let function = self.global_reference()?.as_func();
        self.expect(b',')?;
        let label = self.take(Kind::Local, "a block")?;
        match function.and_then(|function| self.module.lookup(Some(function), Name::of(label).text())) {
            Some(block @ Value::Block(_)) => Ok(block),
            _ => self.refuse("use of undefined block", label),
        }
    }
}
