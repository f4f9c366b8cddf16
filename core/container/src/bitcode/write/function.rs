//! Writes a function's block: a record for each instruction, then names and attachments.

use super::*;
use crate::bitcode::codes::{instruction as code, rotate_sign};

impl Writer<'_> {
    pub(super) fn function(&mut self, body: &Body) {
        self.number_instructions(body);
        self.stream.enter(block::FUNCTION, 4);
        self.push(body.block_names.len() as u64).emit(code::DECLARE_BLOCKS);
        self.local_metadata(body);
        let (mut locations, mut last_location) = (body.locations.iter().peekable(), None);
        for (index, instruction) in (0..).zip(&body.instructions) {
            let (start, own_id) = (self.stream.position(), self.instruction_ids[index as usize]);
            let code = InstructionWriter { writer: self, body, own_id }.write(instruction);
            self.emit(code);
            if let Some(places) = &mut self.places {
                places.push(start..self.stream.position());
            }
            if let Some(&(_, location)) = locations.next_if(|located| located.0 == index) {
                self.location(location, last_location.replace(location));
            }
        }
        self.local_names(body);
        self.attachments(body);
        self.stream.end();
    }

    fn number_instructions(&mut self, body: &Body) {
        let mut next = self.id(Value::Argument(body.arguments.len() as u32));
        self.instruction_ids.clear();
        for instruction in &body.instructions {
            self.instruction_ids.push(next);
            next += u32::from(instruction.ty != TypeId::NONE);
        }
    }

    fn location(&mut self, location: Location, last: Option<Location>) {
        if last == Some(location) {
            return self.emit(code::SAME_LOCATION);
        }
        let [scope, inlined_at] = [location.scope, location.inlined_at].map(|node| self.reference(node.into()));
        self.push(location.line).push(location.column).push(scope).push(inlined_at).emit(code::LOCATION);
    }

    fn local_names(&mut self, body: &Body) {
        let arguments = (0..).zip(&body.arguments).map(|(index, each)| (Value::Argument(index), each.name));
        let instructions = (0..).zip(&body.instructions).map(|(index, each)| (Value::Instruction(index), each.name));
        let blocks = (0..).zip(&body.block_names).map(|(index, &name)| (Value::Block(index), name));
        let mut named = arguments.chain(blocks).chain(instructions).filter(|(_, name)| !name.is_empty()).peekable();
        if named.peek().is_none() {
            return;
        }
        self.stream.enter(block::SYMBOLS, 4);
        for (value, name) in named {
            let code = if matches!(value, Value::Block(_)) { symbol::BLOCK } else { symbol::VALUE };
            self.name(code, self.id(value), name);
        }
        self.stream.end();
    }
}

struct InstructionWriter<'w, 'a> {
    writer: &'w mut Writer<'a>,
    body: &'w Body,
    own_id: u32,
}

impl InstructionWriter<'_, '_> {
    /// Pushes the operands, and returns the code.
    fn write(&mut self, instruction: &Instruction) -> u32 {
        let (operands, ty) = (self.body.operands(instruction), instruction.ty.0);
        match instruction.op {
            Op::Binary { operation, flags } => {
                self.typed(operands[0]).relative(operands[1]).plain(operation).flags(flags).code(code::BINARY)
            }
            Op::Compare { predicate, flags } => {
                self.typed(operands[0]).relative(operands[1]).plain(predicate).flags(flags).code(code::COMPARE)
            }
            Op::Cast(cast) => self.typed(operands[0]).plain(ty).plain(cast).code(code::CAST),
            Op::Gep { source, inbounds } => self.plain(inbounds).plain(source.0).all_typed(operands).code(code::GEP),
            Op::Select => self.typed(operands[1]).relative(operands[2]).typed(operands[0]).code(code::SELECT),
            Op::ExtractElement => self.all_typed(operands).code(code::EXTRACT_ELEMENT),
            Op::InsertElement => self.vector_operands(operands).code(code::INSERT_ELEMENT),
            Op::ShuffleVector => self.vector_operands(operands).code(code::SHUFFLE_VECTOR),
            Op::ExtractValue => self.typed(operands[0]).absolute(&operands[1..]).code(code::EXTRACT_VALUE),
            Op::InsertValue => self.all_typed(&operands[..2]).absolute(&operands[2..]).code(code::INSERT_VALUE),
            Op::Phi => self.plain(ty).incoming(operands).code(code::PHI),
            Op::Return => self.all_typed(operands).code(code::RETURN),
            Op::Branch if operands.len() == 1 => self.absolute(operands).code(code::BRANCH),
            Op::Branch => self.absolute(&operands[1..]).relative(operands[0]).code(code::BRANCH),
            Op::Switch => self.type_of(operands[0]).relative(operands[0]).absolute(&operands[1..]).code(code::SWITCH),
            Op::Unreachable => code::UNREACHABLE,
            Op::Alloca { allocated, alignment } => {
                self.plain(allocated.0).type_of(operands[0]).absolute(operands);
                self.plain(u64::from(alignment.0) | code::ALLOCA_EXPLICIT_TYPE).code(code::ALLOCA)
            }
            Op::Load(access) => self.typed(operands[0]).plain(ty).access(access, code::LOAD, code::ATOMIC_LOAD),
            Op::Store(access) => {
                self.typed(operands[1]).typed(operands[0]).access(access, code::STORE, code::ATOMIC_STORE)
            }
            Op::AtomicRmw { operation, access } => {
                self.typed(operands[0]).relative(operands[1]).plain(operation).plain(access.volatile);
                self.ordering(access).code(code::ATOMIC_RMW)
            }
            Op::CompareExchange { access, failure, weak } => {
                self.all_typed(&operands[..2]).relative(operands[2]).plain(access.volatile).ordering(access);
                self.plain(failure).plain(weak).code(code::COMPARE_EXCHANGE)
            }
            Op::Fence(access) => self.ordering(access).code(code::FENCE),
            Op::Call { signature, attributes, convention, tail } => {
                let flags = u64::from(convention) << 1 | code::CALL_EXPLICIT_TYPE | u64::from(tail);
                self.plain(attributes).plain(flags).plain(signature.0).typed(operands[0]);
                self.arguments(signature, &operands[1..]).code(code::CALL)
            }
        }
    }

    fn code(&self, code: u32) -> u32 {
        code
    }

    fn plain(&mut self, operand: impl Into<u64>) -> &mut Self {
        self.writer.push(operand);
        self
    }

    fn flags(&mut self, flags: u8) -> &mut Self {
        self.writer.push_flags(flags);
        self
    }

    fn absolute(&mut self, values: &[Value]) -> &mut Self {
        self.writer.push_ids(values);
        self
    }

    fn type_of(&mut self, value: Value) -> &mut Self {
        self.plain(self.writer.view.type_of(value, self.body).0)
    }

    /// How many values back the operand is, wrapping around for one that comes later.
    fn relative(&mut self, value: Value) -> &mut Self {
        self.plain(self.own_id.wrapping_sub(self.writer.id(value)))
    }

    /// As [`Self::relative`], with the type of a value that a reader has not met yet.
    fn typed(&mut self, value: Value) -> &mut Self {
        let id = self.writer.id(value);
        self.plain(self.own_id.wrapping_sub(id));
        if id >= self.own_id { self.type_of(value) } else { self }
    }

    fn all_typed(&mut self, values: &[Value]) -> &mut Self {
        values.iter().fold(self, |this, &value| this.typed(value))
    }

    fn vector_operands(&mut self, operands: &[Value]) -> &mut Self {
        self.typed(operands[0]).relative(operands[1]).typed(operands[2])
    }

    fn incoming(&mut self, operands: &[Value]) -> &mut Self {
        for pair in operands.chunks_exact(2) {
            let distance = i64::from(self.own_id) - i64::from(self.writer.id(pair[0]));
            self.plain(rotate_sign(distance)).absolute(&pair[1..]);
        }
        self
    }

    fn arguments(&mut self, signature: TypeId, arguments: &[Value]) -> &mut Self {
        let fixed = self.writer.view.types.parameters(signature).len().min(arguments.len());
        let (fixed, extra) = arguments.split_at(fixed);
        fixed.iter().fold(self, |this, &argument| this.relative(argument)).all_typed(extra)
    }

    fn access(&mut self, access: Access, plain_code: u32, atomic_code: u32) -> u32 {
        self.plain(access.alignment.0).plain(access.volatile);
        if access.ordering == 0 { plain_code } else { self.ordering(access).code(atomic_code) }
    }

    fn ordering(&mut self, access: Access) -> &mut Self {
        self.plain(access.ordering).plain(!access.single_thread)
    }
}
