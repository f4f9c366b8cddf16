//! Prints functions and their instructions.

use dixel_dxil::ops::DxilOp;

use super::*;

/// Where the comment that lists a block's predecessors starts.
const COMMENT_COLUMN: usize = 50;

impl Printer<'_> {
    /// Lets a function's own values be printed.
    pub fn enter_function(&mut self, index: u32) {
        self.locals = self.view.functions[index as usize].body.as_ref().map(Locals::new);
    }

    pub(super) fn function(&mut self, index: u32) -> fmt::Result {
        let function = &self.view.functions[index as usize];
        self.end_line(None)?;
        self.attribute_comment(function.attributes)?;
        self.enter_function(index);
        self.signature(index)?;
        let place = self.view.places.functions.get(index as usize);
        let Some(body) = &function.body else { return self.end_line(place) };
        self.attachments(body.attachments_of(None), " ")?;
        self.write_str(" {")?;
        self.end_line(place)?;
        let mut next = 0;
        for (block, (instructions, predecessors)) in (0..).zip(body.blocks().zip(predecessors(body))) {
            self.label(block, body.block_names[block as usize], &predecessors)?;
            for index in next..next + instructions.len() {
                self.write_str("  ")?;
                self.instruction(index as u32)?;
                self.end_line(body.places.get(index))?;
            }
            next += instructions.len();
        }
        self.write_str("}")?;
        self.end_line(None)
    }

    fn attribute_comment(&mut self, list: u32) -> fmt::Result {
        let Some(group) = self.view.attribute_group(list, attribute::FUNCTION_SLOT) else { return Ok(()) };
        let attributes = &self.view.attribute_groups[group as usize].attributes;
        let keywords = &attributes[..attributes.partition_point(|each| matches!(each, Attribute::Keyword(..)))];
        if keywords.is_empty() {
            return Ok(());
        }
        self.write_str("; Function Attrs:")?;
        for keyword in keywords {
            self.write_str(" ")?;
            self.attribute(keyword, false)?;
        }
        self.end_line(None)
    }

    pub(super) fn signature(&mut self, index: u32) -> fmt::Result {
        let Function { symbol, convention, attributes, body } = &self.view.functions[index as usize];
        let Type::Function { result, parameters, variadic } = &self.view.types[symbol.ty] else { return Ok(()) };
        self.write_str(if body.is_some() { "define " } else { "declare " })?;
        self.linkage(symbol)?;
        self.convention_and_result(*convention, *attributes, *result)?;
        self.value(Value::Function(index))?;
        self.write_str("(")?;
        self.list(parameters.iter().enumerate(), |this, (position, &ty)| {
            this.ty(ty)?;
            this.slot_attributes(*attributes, position as u32 + 1)?;
            let name = body.as_ref().map(|body| body.arguments[position].name).filter(|name| !name.is_empty());
            name.map_or(Ok(()), |name| this.write_str(" %").and_then(|()| this.identifier(name)))
        })?;
        self.end_parameters(parameters, *variadic)?;
        self.when(symbol.unnamed_address, " unnamed_addr")?;
        self.function_attributes(*attributes)?;
        self.placement(symbol, " ")
    }

    fn convention_and_result(&mut self, convention: u16, attributes: u32, result: TypeId) -> fmt::Result {
        match convention {
            0 => {}
            8 => self.write_str("fastcc ")?,
            9 => self.write_str("coldcc ")?,
            other => write!(self, "cc{other} ")?,
        }
        let group = self.view.attribute_group(attributes, attribute::RESULT_SLOT);
        if let Some(group) = group.filter(|&group| !self.view.attribute_groups[group as usize].attributes.is_empty()) {
            self.attributes(group, false)?;
            self.write_str(" ")?;
        }
        self.ty(result)?;
        self.write_str(" ")
    }

    fn label(&mut self, block: u32, name: Text, predecessors: &[u32]) -> fmt::Result {
        if block > 0 {
            self.end_line(None)?;
        }
        if !name.is_empty() {
            self.identifier(name)?;
            self.write_str(":")?;
        } else if let (Some(locals), [_, ..]) = (&self.locals, predecessors) {
            write!(self, "; <label>:{}", { locals.blocks[block as usize] })?;
        }
        if block > 0 {
            let padding = COMMENT_COLUMN.saturating_sub(self.listing.text.len() - self.line_start).max(1);
            write!(self, "{:padding$}; {}", "", if predecessors.is_empty() { "No predecessors!" } else { "preds = " })?;
            self.list(predecessors.iter().rev(), |this, &block| this.value(Value::Block(block)))?;
        }
        if self.listing.text.len() > self.line_start { self.end_line(None) } else { Ok(()) }
    }

    pub(super) fn instruction(&mut self, index: u32) -> fmt::Result {
        let Some(Locals { body, .. }) = self.locals else { return Ok(()) };
        let instruction = &body.instructions[index as usize];
        if instruction.ty != TypeId::NONE {
            self.value(Value::Instruction(index))?;
            self.write_str(" = ")?;
        }
        self.operation(instruction.op, instruction.ty)?;
        self.operands(instruction, body.operands(instruction), body.places.get(index as usize))?;
        self.memory_options(instruction.op)?;
        if let Some(node) = body.location_of(index).and_then(|location| self.numbering.location_node(location)) {
            self.write_str(", !dbg ")?;
            self.metadata(node)?;
        }
        self.attachments(body.attachments_of(Some(index)), ", ")?;
        self.debug_comment(body.operands(instruction), body.location_of(index))?;
        self.operation_comment(instruction.op, body.operands(instruction))
    }

    /// Names the DXIL operation that a call stands for, and its arguments.
    fn operation_comment(&mut self, op: Op, operands: &[Value]) -> fmt::Result {
        let (Op::Call { .. }, &[Value::Function(callee), opcode, ..]) = (op, operands) else { return Ok(()) };
        let is_operation = self.view.text(self.view.functions[callee as usize].symbol.name).starts_with(b"dx.op.");
        let operation = self.view.integer(opcode).and_then(|opcode| DxilOp::from_opcode(opcode.try_into().ok()?));
        let Some(operation) = operation.filter(|_| is_operation) else { return Ok(()) };
        write!(self, "  ; {}({})", operation.name(), operation.param_names().collect::<Vec<_>>().join(","))
    }

    fn operands(&mut self, instruction: &Instruction, operands: &[Value], place: Option<&Range<u64>>) -> fmt::Result {
        let Instruction { op, ty, .. } = *instruction;
        self.when(!matches!(op, Op::Unreachable | Op::Fence(_)), " ")?;
        match (op, operands) {
            (Op::Return, []) => self.write_str("void"),
            (Op::Binary { .. } | Op::Compare { .. }, &[left, right]) => {
                self.typed(left)?;
                self.write_str(", ")?;
                self.value(right)
            }
            (Op::Phi, _) => {
                self.ty(ty)?;
                self.write_str(" ")?;
                self.list(operands.chunks(2), |this, pair| {
                    this.write_str("[ ")?;
                    this.list(pair.iter().copied(), Self::value)?;
                    this.write_str(" ]")
                })
            }
            (Op::Switch, _) => self.switch(operands, place),
            (Op::Alloca { allocated, .. }, &[count]) => {
                self.ty(allocated)?;
                if self.view.integer(count) == Some(1) && self.view.types[self.type_of(count)] == Type::Integer(32) {
                    return Ok(());
                }
                self.write_str(", ")?;
                self.typed(count)
            }
            (Op::Call { signature, attributes, convention, .. }, [callee, arguments @ ..]) => {
                let shown = match self.view.types[signature] {
                    Type::Function { result, variadic: false, .. } => result,
                    _ => signature,
                };
                self.convention_and_result(convention, attributes, shown)?;
                self.value(*callee)?;
                self.arguments(arguments, attributes)
            }
            _ => self.plain_operands(op, ty, operands),
        }
    }

    fn switch(&mut self, operands: &[Value], place: Option<&Range<u64>>) -> fmt::Result {
        self.all_typed(&operands[..2])?;
        self.write_str(" [")?;
        for case in operands[2..].chunks(2) {
            self.end_line(place)?;
            self.write_str("    ")?;
            self.all_typed(case)?;
        }
        self.end_line(place)?;
        self.write_str("  ]")
    }

    fn arguments(&mut self, arguments: &[Value], attributes: u32) -> fmt::Result {
        self.write_str("(")?;
        self.list((1..).zip(arguments), |this, (slot, &argument)| {
            this.type_of_value(argument)?;
            this.slot_attributes(attributes, slot)?;
            this.write_str(" ")?;
            this.value(argument)
        })?;
        self.write_str(")")?;
        self.function_attributes(attributes)
    }

    fn memory_options(&mut self, op: Op) -> fmt::Result {
        let (access, failure) = match op {
            Op::Alloca { alignment, .. } => (Access { alignment, ..Access::default() }, 0),
            Op::Load(access) | Op::Store(access) | Op::Fence(access) | Op::AtomicRmw { access, .. } => (access, 0),
            Op::CompareExchange { access, failure, .. } => (access, failure),
            _ => return Ok(()),
        };
        self.when(access.single_thread, " singlethread")?;
        for ordering in [access.ordering, failure].into_iter().filter(|&ordering| ordering != 0) {
            write!(self, " {}", codes::ORDERINGS[usize::from(ordering)])?;
        }
        access.alignment.bytes().map_or(Ok(()), |bytes| write!(self, ", align {bytes}"))
    }
}

/// For each block, those that branch to it, once a branch.
fn predecessors(body: &Body) -> Vec<Vec<u32>> {
    let mut predecessors = vec![Vec::new(); body.block_names.len()];
    for (block, terminator) in (0..).zip(body.blocks().filter_map(<[_]>::last)) {
        for &operand in body.operands(terminator) {
            if let Value::Block(target) = operand {
                predecessors[target as usize].push(block);
            }
        }
    }
    predecessors
}
