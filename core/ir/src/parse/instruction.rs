//! Instructions, except for calls and those that touch memory.

use smallvec::SmallVec;

use super::lexer::Kind;
use super::{Parse, Parser, upgrade};
use crate::{
    BinOp, BlockId, Flags, FloatPredicate, IntPredicate, Op, POISON_LANE, Position, Stamp, TailCall, TypeId, Value,
    verify,
};

/// What is gathered of an instruction besides its operation and type.
#[derive(Default)]
pub(super) struct Draft {
    pub flags: Flags,
    pub operands: SmallVec<[Value; 8]>,
}

/// Reads what follows an opcode, which it is given, and tells the operation and its type.
type Reader<'s> = fn(&mut Parser<'s>, &str, &mut Draft) -> Parse<(Op, TypeId)>;

pub(super) fn reader<'s>(opcode: &str) -> Option<Reader<'s>> {
    Some(match opcode {
        "call" => Parser::call as Reader,
        "load" => Parser::load,
        "store" => Parser::store,
        "getelementptr" => Parser::gep,
        "br" => Parser::br,
        "phi" => Parser::phi,
        "icmp" | "fcmp" => Parser::compare,
        "select" => Parser::select,
        "extractelement" => Parser::extract_element,
        "insertelement" => Parser::insert_element,
        "shufflevector" => Parser::shuffle,
        "extractvalue" | "insertvalue" => Parser::aggregate_access,
        "fneg" | "freeze" => Parser::unary,
        "alloca" => Parser::alloca,
        "ret" => Parser::ret,
        "switch" => Parser::switch,
        "indirectbr" => Parser::indirect_br,
        "unreachable" => |_, _, _| Ok((Op::Unreachable, TypeId::VOID)),
        "fence" => Parser::fence,
        "cmpxchg" => Parser::cmpxchg,
        "atomicrmw" => Parser::atomic_rmw,
        "va_arg" => Parser::va_arg,
        _ if BinOp::from_name(opcode).is_some() => Parser::binary,
        _ if upgrade::cast_named(opcode).is_some() => Parser::cast,
        _ if TailCall::from_name(opcode).is_some() => Parser::call,
        _ => return None,
    })
}

const EXCEPTION_HANDLING: [&str; 8] =
    ["invoke", "resume", "landingpad", "catchswitch", "catchpad", "catchret", "cleanuppad", "cleanupret"];

impl<'s> Parser<'s> {
    /// Reads an instruction or a debug record, and appends it to `block`.
    pub(super) fn instruction(&mut self, block: BlockId) -> Parse<Op> {
        let start = self.token.start;
        let name = (self.token.kind == Kind::Local).then(|| self.advance());
        if name.is_some() {
            self.expect(b'=')?;
        }
        let mut draft = Draft::default();
        let (op, ty) = match (self.token.kind, reader(self.token.text)) {
            (Kind::Word, Some(read)) => {
                let opcode = self.advance().text;
                draft.flags = self.flags();
                read(self, opcode, &mut draft)?
            }
            (Kind::Record, _) => self.debug_record(&mut draft)?,
            _ => return self.no_instruction(name.is_some()),
        };
        let attachments = if self.at(b',') { Some(self.instruction_attachments()?) } else { None };
        let stamp = Stamp { span: self.span_from(start), ..Stamp::default() };
        self.module.check_growth(1).map_err(|error| error.at(stamp.span))?;
        let inst = self.module.create_inst(op, ty, draft.flags, &draft.operands, stamp);
        self.module.place(inst, Position::End(block));
        if let Some(attachments) = attachments {
            self.module.set_attachments(inst, attachments);
        }
        match (ty, name) {
            (TypeId::VOID, None) => {}
            (TypeId::VOID, Some(name)) => return self.refuse("an instruction without a result cannot be named", name),
            _ => self.define_local(inst.into(), name)?,
        }
        Ok(op)
    }

    fn no_instruction<T>(&self, is_named: bool) -> Parse<T> {
        match self.token.kind {
            Kind::Word if EXCEPTION_HANDLING.contains(&self.token.text) => {
                self.refuse("shaders have no exception handling, so no instruction", self.token)
            }
            Kind::Word if self.entity().is_none() => self.refuse("unknown instruction", self.token),
            Kind::Label | Kind::Mark(b'}') if !is_named => self.expected("a terminator, such as 'br' or 'ret'"),
            _ => self.expected("an instruction"),
        }
    }

    /// Reads a typed value as the next operand, and tells its type.
    #[inline]
    pub(super) fn operand(&mut self, draft: &mut Draft) -> Parse<TypeId> {
        let ty = self.ty()?;
        draft.operands.push(self.value(ty)?);
        Ok(ty)
    }

    /// The same, after a comma.
    #[inline]
    pub(super) fn next_operand(&mut self, draft: &mut Draft) -> Parse<TypeId> {
        self.expect(b',')?;
        self.operand(draft)
    }

    fn target(&mut self, draft: &mut Draft) -> Parse<()> {
        self.expect_word("label")?;
        self.value(TypeId::LABEL).map(|block| draft.operands.push(block))
    }

    fn next_target(&mut self, draft: &mut Draft) -> Parse<()> {
        self.expect(b',')?;
        self.target(draft)
    }

    /// `type left, right`
    fn operand_pair(&mut self, draft: &mut Draft) -> Parse<TypeId> {
        let ty = self.operand(draft)?;
        self.expect(b',')?;
        draft.operands.push(self.value(ty)?);
        Ok(ty)
    }

    fn ret(&mut self, _: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        let ty = self.ty()?;
        if ty != TypeId::VOID {
            draft.operands.push(self.value(ty)?);
        }
        Ok((Op::Ret, TypeId::VOID))
    }

    fn br(&mut self, _: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        if self.operand(draft)? != TypeId::LABEL {
            self.next_target(draft)?;
            self.next_target(draft)?;
        }
        Ok((Op::Br, TypeId::VOID))
    }

    fn switch(&mut self, _: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        self.operand(draft)?;
        self.next_target(draft)?;
        self.expect(b'[')?;
        while !self.eat(b']') {
            self.operand(draft)?;
            self.next_target(draft)?;
        }
        Ok((Op::Switch, TypeId::VOID))
    }

    fn indirect_br(&mut self, _: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        self.operand(draft)?;
        self.expect(b',')?;
        self.expect(b'[')?;
        self.list(b']', &mut |parser| parser.target(draft))?;
        Ok((Op::IndirectBr, TypeId::VOID))
    }

    fn unary(&mut self, opcode: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        Ok((if opcode == "fneg" { Op::FNeg } else { Op::Freeze }, self.operand(draft)?))
    }

    fn binary(&mut self, opcode: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        let Some(op) = BinOp::from_name(opcode) else { return self.expected("a binary operator") };
        Ok((Op::Binary(op), self.operand_pair(draft)?))
    }

    fn cast(&mut self, opcode: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        let Some(op) = upgrade::cast_named(opcode) else { return self.expected("a cast") };
        draft.flags = upgrade::cast_flags(op, draft.flags);
        self.operand(draft)?;
        self.expect_word("to")?;
        Ok((Op::Cast(op), self.data_type()?))
    }

    fn compare(&mut self, opcode: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        let op = match opcode {
            "icmp" => Op::ICmp(self.keyword("an integer predicate, such as 'eq'", IntPredicate::from_name)?),
            _ => Op::FCmp(self.keyword("a floating-point predicate, such as 'oeq'", FloatPredicate::from_name)?),
        };
        let ty = self.operand_pair(draft)?;
        Ok((op, self.module.types.with_scalar(ty, TypeId::I1)))
    }

    fn select(&mut self, _: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        self.operand(draft)?;
        let ty = self.next_operand(draft)?;
        self.next_operand(draft)?;
        Ok((Op::Select, ty))
    }

    fn phi(&mut self, _: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        let ty = self.data_type()?;
        let mut more = self.at(b'[');
        while more {
            self.expect(b'[')?;
            draft.operands.push(self.value(ty)?);
            self.expect(b',')?;
            draft.operands.push(self.value(TypeId::LABEL)?);
            self.expect(b']')?;
            more = self.eat_operand_comma();
        }
        Ok((Op::Phi, ty))
    }

    fn va_arg(&mut self, _: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        self.operand(draft)?;
        self.expect(b',')?;
        Ok((Op::VaArg, self.data_type()?))
    }

    fn extract_element(&mut self, _: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        let vector = self.operand(draft)?;
        self.next_operand(draft)?;
        Ok((Op::ExtractElement, self.module.types.scalar(vector)))
    }

    fn insert_element(&mut self, _: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        let vector = self.operand(draft)?;
        self.next_operand(draft)?;
        self.next_operand(draft)?;
        Ok((Op::InsertElement, vector))
    }

    fn shuffle(&mut self, _: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        let start = self.token.start;
        let vector = self.operand(draft)?;
        self.next_operand(draft)?;
        self.expect(b',')?;
        let mask = self.typed_value()?;
        let Some(lanes) = self.mask_lanes(mask).filter(|_| self.module.types.is_vector(vector)) else {
            return self
                .fail_at(self.span_from(start), "'shufflevector' takes two vectors and a constant vector of i32");
        };
        self.count_elements(lanes.len())?;
        let ty = self.module.types.vector(self.module.types.scalar(vector), lanes.len() as u32);
        Ok((Op::ShuffleVector(self.module.intern_indices(&lanes)), ty))
    }

    fn mask_lanes(&mut self, mask: Value) -> Option<SmallVec<[u32; 16]>> {
        let ty = self.module.type_of(mask);
        let count = self.module.types.lanes(ty).filter(|_| self.module.types.scalar(ty) == TypeId::I32)?;
        let lane = |index: u32| {
            let lane = self.module.const_element(mask, index.into())?;
            if self.module.is_undefined(lane) { Some(POISON_LANE) } else { self.module.as_u32(lane) }
        };
        (0..count).map(lane).collect()
    }

    fn aggregate_access(&mut self, opcode: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        let start = self.token.start;
        let aggregate = self.operand(draft)?;
        let inserts = opcode == "insertvalue";
        if inserts {
            self.next_operand(draft)?;
        }
        let mut indices = SmallVec::<[u32; 4]>::new();
        self.expect(b',')?;
        indices.push(self.u32()?);
        while self.eat_operand_comma() {
            indices.push(self.u32()?);
        }
        let Some(member) = verify::member_type(&self.module.types, aggregate, &indices) else {
            return self.fail_at(self.span_from(start), format!("invalid indices for {}", self.type_name(aggregate)));
        };
        let indices = self.module.intern_indices(&indices);
        Ok(if inserts { (Op::InsertValue(indices), aggregate) } else { (Op::ExtractValue(indices), member) })
    }
}
