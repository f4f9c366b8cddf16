//! Lowers a function's body, block by block.

use super::*;

/// Marks an index into [`Locals::pending`] where an instruction's index will go.
const PENDING: u32 = 1 << 31;

/// A pointer as a phi needs it at the end of a block.
type EdgeCast = (ir::BlockId, ir::Value, TypeId);

/// An operand that has no index yet, as casts may still be put in front of it.
#[derive(Clone, Copy)]
enum Pending {
    Instruction(ir::InstId),
    Edge(EdgeCast),
}

#[derive(Default)]
pub(super) struct Locals {
    pub body: Body,
    pub pointer_types: SideTable<ir::InstId, Option<TypeId>>,
    /// Room for one instruction's operands.
    pub operands: Vec<Value>,
    instructions: SideTable<ir::InstId, Option<std::num::NonZeroU32>>,
    blocks: SideTable<ir::BlockId, u32>,
    pending: Vec<Pending>,
    wanted_on_edges: FxHashMap<ir::BlockId, Vec<EdgeCast>>,
    edge_casts: FxHashMap<EdgeCast, Value>,
}

impl Lowerer<'_> {
    pub(super) fn define(&mut self, function: ir::FuncId) -> Lowered<()> {
        let (module, Some(index)) = (self.module, self.functions[function]) else { return Ok(()) };
        let parameters = self.view.types.parameters(self.view.functions[index as usize].symbol.ty).to_vec();
        let arguments = module.args(function).zip(parameters).map(|(arg, ty)| Argument { ty, name: self.name(arg) });
        self.locals.body.arguments = arguments.collect();
        module.blocks(function).try_for_each(|block| self.declare_block(block))?;
        for inst in module.function_insts(function) {
            self.lower_in_place(inst).map_err(|error| error.at(module.span_of(inst)))?;
        }
        self.resolve_pending()?;
        self.view.functions[index as usize].body = Some(std::mem::take(&mut self.locals.body));
        Ok(())
    }

    fn declare_block(&mut self, block: ir::BlockId) -> Lowered<()> {
        let (module, name) = (self.module, self.name(block));
        self.locals.blocks[block] = self.locals.body.block_names.len() as u32;
        self.locals.body.block_names.push(name);
        for phi in module.phis(block).filter(|&phi| module.types.is_pointer(module[phi].ty)) {
            let ty = self.result_type(phi)?;
            for (value, from) in module.incoming(phi) {
                self.locals.wanted_on_edges.entry(from).or_default().push((from, value, ty));
            }
        }
        Ok(())
    }

    fn lower_in_place(&mut self, id: ir::InstId) -> Lowered<()> {
        let (inst, first) = (&self.module[id], self.locals.body.instructions.len());
        if let Some(block) = inst.block.filter(|_| inst.op.is_terminator()) {
            for cast @ (_, value, ty) in self.locals.wanted_on_edges.remove(&block).unwrap_or_default() {
                let converted = self.operand_as(value, ty)?;
                self.locals.edge_casts.insert(cast, converted);
            }
        }
        if let Some(Value::Instruction(index)) = self.instruction(id)? {
            self.locals.instructions[id] = std::num::NonZeroU32::new(index + 1);
            if self.module.has_name(id) {
                self.locals.body.instructions[index as usize].name = self.name(id);
            }
            if inst.attachments != ir::AttachmentsId::EMPTY {
                self.attach(index, inst.attachments)?;
            }
        }
        if self.options.locate {
            self.origins.extend(std::iter::repeat_n(id, self.locals.body.instructions.len() - first));
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn emit(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        let body = &mut self.locals.body;
        let first = body.operands.len();
        body.operands.extend_from_slice(operands);
        body.push(op, ty, first)
    }

    /// An operand at its own type.
    #[inline(always)]
    pub(super) fn operand(&mut self, value: ir::Value) -> Lowered<Value> {
        match value {
            ir::Value::Inst(inst) => match self.locals.instructions[inst] {
                Some(next) => Ok(Value::Instruction(next.get() - 1)),
                None => self.rare_operand(value),
            },
            ir::Value::Const(_) => self.constant(value),
            _ => self.rare_operand(value),
        }
    }

    /// Neither a constant nor an instruction that is lowered already.
    #[inline(never)]
    fn rare_operand(&mut self, value: ir::Value) -> Lowered<Value> {
        Ok(match value {
            ir::Value::Inst(_) if self.uncast(value) != value => self.operand(self.uncast(value))?,
            ir::Value::Inst(inst) => self.pending(Pending::Instruction(inst)),
            ir::Value::Arg(arg) => Value::Argument(self.module.arg_index(arg) as u32),
            ir::Value::Block(block) => Value::Block(self.locals.blocks[block]),
            ir::Value::Meta(node) => self.metadata_argument(node)?.ok_or_else(|| cannot_write("this metadata"))?,
            _ => self.constant(value)?,
        })
    }

    /// A pointer operand and its own type.
    pub(super) fn pointer_operand(&mut self, value: ir::Value) -> Lowered<(Value, TypeId)> {
        let operand = self.operand(value)?;
        let ty = match self.uncast(value) {
            ir::Value::Inst(inst) => self.result_type(inst)?,
            _ => self.view.type_of(operand, &self.locals.body),
        };
        Ok((operand, ty))
    }

    /// An operand at type `ty`, which matters only if it is a pointer.
    #[inline]
    pub(super) fn operand_as(&mut self, value: ir::Value, ty: TypeId) -> Lowered<Value> {
        if self.view.types.target(ty).is_none() {
            return self.operand(value);
        }
        let (pointer, own) = self.pointer_operand(value)?;
        Ok(self.coerce(pointer, own, ty))
    }

    pub(super) fn incoming(&mut self, value: ir::Value, from: ir::BlockId, ty: TypeId) -> Lowered<Value> {
        match self.view.types.target(ty) {
            Some(_) => Ok(self.pending(Pending::Edge((from, value, ty)))),
            None => self.operand(value),
        }
    }

    fn pending(&mut self, pending: Pending) -> Value {
        self.locals.pending.push(pending);
        Value::Instruction(PENDING | (self.locals.pending.len() as u32 - 1))
    }

    fn resolve_pending(&mut self) -> Lowered<()> {
        let Locals { body, instructions, pending, edge_casts, .. } = &mut self.locals;
        let resolve = |value: &mut Value| {
            while let Value::Instruction(index @ PENDING..) = *value {
                let found = match pending[(index - PENDING) as usize] {
                    Pending::Instruction(inst) => instructions[inst].map(|next| Value::Instruction(next.get() - 1)),
                    Pending::Edge(cast) => edge_casts.get(&cast).copied(),
                };
                *value = found.ok_or_else(|| cannot_write("a use of a value that is not in the function"))?;
            }
            Lowered::Ok(())
        };
        if !pending.is_empty() {
            body.operands.iter_mut().try_for_each(resolve)?;
            for &index in &body.local_metadata {
                if let Metadata::Value(value) = &mut self.view.metadata[index as usize] {
                    resolve(value)?;
                }
            }
        }
        pending.clear();
        Ok(())
    }
}
