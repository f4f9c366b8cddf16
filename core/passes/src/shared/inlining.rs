//! Copying a function's body in place of one call.

use dixel_ir::analysis::effects::Effects;
use dixel_ir::{
    AttrKind, Attribute, BlockId, Builder, Diagnostic, FuncId, InstId, Intrinsic, MdKind, Module, Op, Position, TypeId,
    Value,
};
use rustc_hash::FxHashMap;

use super::call_graph::calls_of_definitions;
use crate::Context;

/// Inlines the functions in `sizes`, from the top down, so that each instruction of the result is copied once.
pub(crate) fn inline_into(
    module: &mut Module,
    context: &mut Context,
    function: FuncId,
    sizes: &FxHashMap<FuncId, u64>,
) -> Result<(), Diagnostic> {
    let mut pending: Vec<InstId> = calls_of_definitions(module, function).map(|(call, _)| call).collect();
    // The last call goes first, since splitting a block costs as much as its tail is long.
    while let Some(call) = pending.pop() {
        let Some((callee, &size)) = module.callee(call).and_then(|callee| Some((callee, sizes.get(&callee)?))) else {
            continue;
        };
        if module.call_info(call).map(|info| info.function_type) != Some(module.function_type(callee)) {
            return Err(
                module.error_at(call, format!("this call does not match the type of '{}'", module.name(callee)))
            );
        }
        module.check_growth(size).map_err(|error| error.at(module.span_of(call)))?;
        context.fired("a call becomes a copy of the function's body", call, None);
        let copies = inline_call(module, call, function, callee);
        pending.extend(copies.into_iter().filter(|&copy| matches!(module[copy].op, Op::Call(_))));
    }
    Ok(())
}

/// Replaces `call`, which stands in `caller`, with the body of `callee`. Returns the new instructions in order.
fn inline_call(module: &mut Module, call: InstId, caller: FuncId, callee: FuncId) -> Vec<InstId> {
    let mut copier = Copier { call, caller, values: FxHashMap::default(), copies: Vec::new() };
    for (place, (parameter, argument)) in module.args(callee).zip(module.call_args(call)).enumerate() {
        let passed = copier.pass(module, callee, place, argument);
        copier.values.insert(parameter.into(), passed);
    }
    let blocks: Vec<BlockId> = module.blocks(callee).collect();
    let returns = |block| module.terminator(block).is_some_and(|last| module[last].op == Op::Ret);
    let result = match blocks[..] {
        [only] if returns(only) => copier.copy_straight_line(module, only),
        _ => copier.copy_blocks(module, &blocks),
    };
    for &copy in &copier.copies {
        for (place, operand) in module.operand_list(copy).into_iter().enumerate() {
            if let Some(&mapped) = copier.values.get(&operand) {
                module.set_operand(copy, place, mapped);
            }
        }
    }
    if let Some(result) = result {
        module.replace_uses(call, copier.values.get(&result).copied().unwrap_or(result));
    }
    module.erase(call);
    copier.copies
}

struct Copier {
    call: InstId,
    caller: FuncId,
    /// The caller's counterpart of each of the callee's arguments, blocks and instructions.
    values: FxHashMap<Value, Value>,
    /// Their operands are the callee's until all are made.
    copies: Vec<InstId>,
}

impl Copier {
    /// The value that the body sees for an argument: a copy, if it is passed `byval` and may be written.
    fn pass(&self, module: &mut Module, callee: FuncId, place: usize, argument: Value) -> Value {
        let attributes = module.attributes[module[callee].attributes].param(place);
        let has = |kind| module.attributes.find(attributes, kind);
        let Some(&Attribute::Type(_, ty)) = has(AttrKind::ByVal) else { return argument };
        // With no writes at all, the original cannot change under the callee either.
        let writes_nothing = !Effects::on_memory(module, module[callee].attributes).contains(Effects::WRITES);
        if writes_nothing || has(AttrKind::ReadNone).is_some() {
            return argument;
        }
        let position = self.start_of_caller(module);
        let mut builder = Builder::new(module, position, Some(self.call));
        let copy = builder.named_after(argument, ".byval").alloca(ty, None).into();
        let size = builder.types.alloc_size(ty);
        let arguments = [copy, argument, builder.const_bits(TypeId::I32, size.into()), builder.const_bool(false)];
        builder.position = Position::Before(self.call);
        builder.call_intrinsic(Intrinsic::Memcpy, TypeId::VOID, &arguments);
        copy
    }

    /// Copies a body of one block in front of the call. Returns the callee's value for the result.
    fn copy_straight_line(&mut self, module: &mut Module, block: BlockId) -> Option<Value> {
        self.copy_up_to_return(module, block, Position::Before(self.call))?
    }

    fn copy_blocks(&mut self, module: &mut Module, blocks: &[BlockId]) -> Option<Value> {
        let (head, tail) = module.split_block(self.call, "")?;
        let ty = module[self.call].ty;
        let result =
            (ty != TypeId::VOID).then(|| Builder::before(module, self.call).named_after(self.call, ".i").phi(ty));
        let mut previous = head;
        for &block in blocks {
            let name = if module.has_name(block) { [module.name(block), ".i"].concat() } else { String::new() };
            let copy = module.insert_block_after(previous, &name);
            self.values.insert(block.into(), copy.into());
            if previous == head {
                Builder::new(module, Position::End(head), Some(self.call)).jump(copy);
            }
            if let Some(returned) = self.copy_up_to_return(module, block, Position::End(copy)) {
                Builder::new(module, Position::End(copy), Some(self.call)).jump(tail);
                if let (Some(result), Some(returned)) = (result, returned) {
                    module.add_incoming(result, returned, copy);
                }
            }
            previous = copy;
        }
        self.copies.extend(result);
        result.map(Value::from)
    }

    /// Copies a block, but for its `ret`. If it has one, returns what that returns.
    fn copy_up_to_return(&mut self, module: &mut Module, block: BlockId, position: Position) -> Option<Option<Value>> {
        // The callee's debug locations and variables belong to its own scope.
        let location = module.metadata.attached(module[self.call].attachments, MdKind::DBG);
        for inst in module.block_insts(block).collect::<Vec<_>>() {
            let operands = module.operand_list(inst);
            let position = match module[inst].op {
                Op::Ret => return Some(operands.first().copied()),
                Op::DebugRecord(_) => continue,
                Op::Alloca { .. } if operands[0].is_constant() => self.start_of_caller(module),
                _ => position,
            };
            let mut builder = Builder::new(module, position, Some(inst));
            if builder.has_name(inst) {
                builder.named_after(inst, ".i");
            }
            let copy = builder.copy(inst, &operands);
            let others = module.metadata.retain(module[copy].attachments, |kind| kind != MdKind::DBG);
            let attachments = location.map_or(others, |location| module.metadata.attach(others, MdKind::DBG, location));
            module.set_attachments(copy, attachments);
            self.values.insert(inst.into(), copy.into());
            self.copies.push(copy);
        }
        None
    }

    fn start_of_caller(&self, module: &Module) -> Position {
        let first = module.entry_block(self.caller).and_then(|entry| module.first_inst(entry));
        Position::Before(first.unwrap_or(self.call))
    }
}
