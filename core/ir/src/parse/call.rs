//! Calls and debug records.

use smallvec::SmallVec;

use super::attribute::Place;
use super::cursor::Name;
use super::instruction::Draft;
use super::lexer::{Kind, Token};
use super::{Parse, Parser};
use crate::intrinsics::Intrinsic;
use crate::{AttrList, AttrListId, AttrSetId, CallInfo, DebugRecordKind, FunctionType, Op, TailCall, TypeId, Value};

impl<'s> Parser<'s> {
    pub(super) fn call(&mut self, opcode: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        let tail = TailCall::from_name(opcode);
        if tail.is_some() {
            self.expect_word("call")?;
            draft.flags |= self.flags();
        }
        let convention = self.calling_convention()?;
        let result_attributes = self.attributes(Place::Result)?;
        self.code_address_space()?;
        let written = self.ty()?;
        let name = self.token;
        let callee = self.callee()?;
        let params = self.arguments(draft)?;
        let function_type = self.call_type(written, callee, &draft.operands, name)?;
        let callee = callee.unwrap_or_else(|| self.declare_implicitly(name, function_type));
        draft.operands.push(callee);
        let list = AttrList { function: self.function_attributes()?, result: result_attributes, params };
        let attributes = if list == AttrList::EMPTY { AttrListId::EMPTY } else { self.module.attributes.list(list) };
        if self.eat(b'[') {
            self.list(b']', &mut |parser| parser.skip_bundle(callee))?;
        }
        let info = CallInfo { attributes, convention, tail, ..CallInfo::plain(function_type) };
        let result = self.module.types.as_function(written).map_or(written, |function| function.result);
        Ok((Op::Call(self.module.intern_call(info)), result))
    }

    /// `None` for an intrinsic that is not declared.
    fn callee(&mut self) -> Parse<Option<Value>> {
        if self.token.is_word("asm") {
            return self.fail_at(self.token.span(), "DXIL has no inline assembly");
        }
        if self.token.kind == Kind::Global {
            let name = Name::of(self.token);
            let known = self.find_global(&name);
            if known.is_some() || name.text().starts_with("llvm.") {
                self.advance();
                return Ok(known);
            }
        }
        self.value(TypeId::PTR).map(Some)
    }

    fn declare_implicitly(&mut self, name: Token<'s>, ty: TypeId) -> Value {
        let function = self.module.add_function(Name::of(name).text(), ty);
        self.module[function].symbol.span = name.span();
        self.undeclared.push(function);
        function.into()
    }

    /// Reads the arguments as operands, and tells their attributes.
    fn arguments(&mut self, draft: &mut Draft) -> Parse<Vec<AttrSetId>> {
        let mut attributes = Vec::new();
        self.expect(b'(')?;
        self.list(b')', &mut |parser| {
            let ty = parser.ty()?;
            let set = parser.attributes(Place::Argument)?;
            if set != AttrSetId::EMPTY {
                attributes.resize(draft.operands.len(), AttrSetId::EMPTY);
                attributes.push(set);
            }
            draft.operands.push(if ty == TypeId::METADATA { parser.metadata()?.into() } else { parser.value(ty)? });
            Ok(())
        })?;
        Ok(attributes)
    }

    /// The function type of a call, of which only the result may have been written.
    fn call_type(&mut self, written: TypeId, callee: Option<Value>, args: &[Value], name: Token) -> Parse<TypeId> {
        let module = &self.module;
        let params: SmallVec<[TypeId; 12]> = args.iter().map(|&arg| module.type_of(arg)).collect();
        if let Some(function) = module.types.as_function(written) {
            if !params.starts_with(&function.params) || !function.variadic && params.len() > function.params.len() {
                return self.fail_at(
                    self.span_from(name.start),
                    format!("the arguments do not fit {}", self.type_name(written)),
                );
            }
            return Ok(written);
        }
        let declared = callee.and_then(Value::as_func).map(|function| module.function_type(function));
        let fits = |own: &FunctionType| own.result == written && *own.params == *params && !own.variadic;
        match declared.filter(|&ty| module.types.as_function(ty).is_some_and(fits)) {
            Some(ty) => Ok(ty),
            None => {
                let function = FunctionType { result: written, params: params[..].into(), variadic: false };
                self.function_type(function, self.span_from(name.start))
            }
        }
    }

    /// Bundles mean nothing in DXIL: convergence is implicit there, and assumptions are only hints.
    fn skip_bundle(&mut self, callee: Value) -> Parse<()> {
        let tag = self.take(Kind::String, "the tag of an operand bundle")?;
        let intrinsic = callee.as_func().and_then(|function| self.module.intrinsic(function));
        if tag.text != "\"convergencectrl\"" && intrinsic != Some(Intrinsic::Assume) {
            self.warn("operand bundle", tag, "is ignored");
        }
        self.expect(b'(')?;
        self.list(b')', &mut |parser| parser.typed_value().map(drop))
    }

    pub(super) fn debug_record(&mut self, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        let word = self.advance();
        let kind = match DebugRecordKind::from_name(word.text) {
            Some(kind) => kind,
            None if word.text == "#dbg_declare_value" => DebugRecordKind::Value,
            None => return self.refuse("unknown debug record", word),
        };
        self.expect(b'(')?;
        self.list(b')', &mut |parser| parser.metadata().map(|operand| draft.operands.push(operand.into())))?;
        Ok((Op::DebugRecord(kind), TypeId::VOID))
    }
}
