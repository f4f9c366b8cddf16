//! Raises a function's body: first each instruction, then its operands, which may come later in the function.

use smallvec::SmallVec;

use super::*;

pub(super) fn raise_body(raiser: &mut Raiser, function: ir::FuncId, body: &Body) -> Raised<()> {
    raiser.module.check_growth(body.instructions.len() as u64)?;
    let arguments: Vec<_> = raiser.module.args(function).collect();
    for (&argument, Argument { name, .. }) in arguments.iter().zip(&body.arguments) {
        raiser.module.set_name(argument, &raiser.text(*name));
    }
    let blocks =
        body.block_names.iter().map(|&name| raiser.module.append_block(function, &raiser.text(name))).collect();
    let mut raiser = BodyRaiser { raiser, body, arguments, blocks, instructions: Vec::new() };
    for (block, instructions) in body.blocks().enumerate() {
        instructions.iter().try_for_each(|instruction| raiser.create(instruction, block))?;
    }
    (0..body.instructions.len()).try_for_each(|index| raiser.complete(index))
}

struct BodyRaiser<'r, 'a> {
    raiser: &'r mut Raiser<'a>,
    body: &'r Body,
    arguments: Vec<ir::ArgId>,
    blocks: Vec<ir::BlockId>,
    /// `None` for a call of a debug intrinsic.
    instructions: Vec<Option<ir::InstId>>,
}

impl BodyRaiser<'_, '_> {
    fn create(&mut self, instruction: &Instruction, block: usize) -> Raised<()> {
        let operands = self.body.operands(instruction);
        if let (Op::Call { .. }, [Value::Function(callee), ..]) = (instruction.op, operands)
            && self.raiser.functions[*callee as usize].is_none()
        {
            self.instructions.push(None);
            return Ok(());
        }
        let (op, flags) = match self.raiser.arithmetic(instruction.op, instruction.ty) {
            Some(arithmetic) => arithmetic,
            None => self.operation(instruction, operands).ok_or_else(|| malformed("an instruction is ill-formed"))?,
        };
        let (ty, name) = (self.raiser.ty(instruction.ty), self.raiser.text(instruction.name));
        let module = &mut self.raiser.module;
        let inst = module.create_inst(op, ty, flags, &[], ir::Stamp::default());
        module.place(inst, ir::Position::End(self.blocks[block]));
        module.set_name(inst, &name);
        self.instructions.push(Some(inst));
        Ok(())
    }

    fn operation(&mut self, instruction: &Instruction, operands: &[Value]) -> Option<(ir::Op, ir::Flags)> {
        let indices =
            operands.iter().filter_map(|operand| if let Value::Index(index) = operand { Some(*index) } else { None });
        let indices: SmallVec<[u32; 4]> = indices.collect();
        let op = match instruction.op {
            Op::ExtractElement => ir::Op::ExtractElement,
            Op::InsertElement => ir::Op::InsertElement,
            Op::ShuffleVector => ir::Op::ShuffleVector(self.mask(operands[2])?),
            Op::ExtractValue => ir::Op::ExtractValue(self.raiser.module.intern_indices(&indices)),
            Op::InsertValue => ir::Op::InsertValue(self.raiser.module.intern_indices(&indices)),
            Op::Phi => ir::Op::Phi,
            Op::Return => ir::Op::Ret,
            Op::Branch => ir::Op::Br,
            Op::Switch => ir::Op::Switch,
            Op::Unreachable => ir::Op::Unreachable,
            Op::Alloca { allocated, alignment } => {
                ir::Op::Alloca { allocated: self.raiser.ty(allocated), align: self.align(alignment, allocated) }
            }
            Op::Call { signature, attributes, convention, tail } => {
                ir::Op::Call(self.raiser.module.intern_call(ir::CallInfo {
                    function_type: self.raiser.ty(signature),
                    attributes: self.raiser.attribute_lists[attributes as usize],
                    convention: ir::CallingConvention(convention.into()),
                    tail: tail.then_some(ir::TailCall::Tail),
                }))
            }
            _ => return self.memory_operation(instruction, operands),
        };
        Some((op, ir::Flags::empty()))
    }

    fn memory_operation(&self, instruction: &Instruction, operands: &[Value]) -> Option<(ir::Op, ir::Flags)> {
        let align_for = |access: Access, operand: usize| {
            self.align(access.alignment, self.raiser.view.type_of(operands[operand], self.body))
        };
        let (op, access) = match instruction.op {
            Op::Load(access) => {
                (ir::Op::Load { align: self.align(access.alignment, instruction.ty), atomic: atomic(access) }, access)
            }
            Op::Store(access) => (ir::Op::Store { align: align_for(access, 0), atomic: atomic(access) }, access),
            Op::Fence(access) => (ir::Op::Fence(atomic(access)?), access),
            Op::AtomicRmw { operation, access } => {
                let op = ir::RmwOp::ALL[usize::from(operation)];
                (ir::Op::AtomicRmw { op, align: align_for(access, 1), atomic: atomic(access)? }, access)
            }
            Op::CompareExchange { access, failure, weak } => {
                let (success, failure) = (atomic(access)?, ordering(failure)?);
                (ir::Op::CmpXchg { align: align_for(access, 1), success, failure, weak }, access)
            }
            _ => return None,
        };
        Some((op, if access.volatile { ir::Flags::VOLATILE } else { ir::Flags::empty() }))
    }

    fn align(&self, alignment: Alignment, ty: TypeId) -> ir::Align {
        ir::Align::of(alignment.bytes().unwrap_or_else(|| self.raiser.module.types.abi_align(self.raiser.ty(ty))))
    }

    fn mask(&mut self, mask: Value) -> Option<ir::IndicesId> {
        let (mask, module) = (self.raiser.constant(mask).ok()?, &mut self.raiser.module);
        let lanes = (0..module.types.lanes(module.type_of(mask))?).map(|lane| {
            module.const_element(mask, lane.into()).map(|lane| module.as_u32(lane).unwrap_or(ir::POISON_LANE))
        });
        let lanes: Vec<u32> = lanes.collect::<Option<_>>()?;
        Some(module.intern_indices(&lanes))
    }

    fn complete(&mut self, index: usize) -> Raised<()> {
        let (Some(inst), instruction) = (self.instructions[index], &self.body.instructions[index]) else {
            return Ok(());
        };
        let operands = self.body.operands(instruction);
        let kept = match instruction.op {
            Op::ExtractValue => 1,
            Op::InsertValue | Op::ShuffleVector => 2,
            _ => operands.len(),
        };
        let mut operands =
            operands[..kept].iter().map(|&each| self.value(each)).collect::<Raised<SmallVec<[_; 12]>>>()?;
        if let Op::Call { .. } = instruction.op {
            operands.rotate_left(1);
        }
        let Raiser { module, metadata, kinds, .. } = &mut *self.raiser;
        module.set_operands(inst, &operands);
        let attached = self.body.attachments_of(Some(index as u32)).iter();
        let attached = attached.map(|each| (kinds[each.kind as usize], metadata[each.node as usize]));
        let list = module.metadata.attachments(attached.filter(|&(_, node)| node != ir::MdId::NULL).collect());
        module.set_attachments(inst, list);
        Ok(())
    }

    fn value(&mut self, value: Value) -> Raised<ir::Value> {
        match value {
            Value::Argument(index) => Ok(self.arguments[index as usize].into()),
            Value::Block(index) => Ok(self.blocks[index as usize].into()),
            Value::Metadata(index) => Ok(self.raiser.metadata[index as usize].into()),
            Value::Instruction(index) => self.instructions[index as usize]
                .map(ir::Value::Inst)
                .ok_or_else(|| malformed("an operand is not a value")),
            _ => self.raiser.constant(value),
        }
    }
}

fn ordering(code: u8) -> Option<ir::AtomicOrdering> {
    ir::AtomicOrdering::ALL.get(usize::from(code.checked_sub(1)?)).copied()
}

fn atomic(access: Access) -> Option<ir::Atomic> {
    let scope = if access.single_thread { ir::SyncScope::SINGLE_THREAD } else { ir::SyncScope::SYSTEM };
    Some(ir::Atomic { ordering: ordering(access.ordering)?, scope })
}
