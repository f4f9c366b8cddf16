//! Replaces an instruction whose operand is one of several alternatives with a copy for each.

use dixel_ir::analysis::address::{Address, Addresses, derives_pointer};
use dixel_ir::{BlockId, Builder, CastOp, Diagnostic, InstId, Module, Op, Position, TypeId, Value};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

/// Values that stand for one of several alternatives.
pub(super) trait Choices {
    /// The number of each alternative; none if the value is no choice.
    fn cases(&self, choice: Value) -> &[u32];

    /// Builds the number of the alternative that is taken.
    fn selector(&self, builder: &mut Builder, choice: Value) -> Value;

    /// Builds the alternative at this place among the cases.
    fn alternative(&self, builder: &mut Builder, choice: Value, place: usize) -> Value;
}

/// Afterwards only choices and phis use the choices, and the GEPs on them are erased.
pub(super) fn dispatch(module: &mut Module, choices: &dyn Choices) -> Result<(), Diagnostic> {
    let mut dispatcher = Dispatcher { choices, addresses: Addresses::default(), replaced: Vec::new() };
    let uses_choice =
        |&inst: &InstId| choices.cases(inst.into()).is_empty() && dispatcher.chosen_operand(module, inst).is_some();
    let (steps, mut pending): (Vec<InstId>, _) =
        module.all_insts().filter(uses_choice).partition(|&inst| derives_pointer(module, inst.into()));
    pending.reverse();
    while let Some(inst) = pending.pop() {
        let span = module.span_of(inst);
        dispatcher.resolve(module, inst, &mut pending).map_err(|error| error.at(span))?;
    }
    // An address or a selector that was found beforehand can have brought a replaced instruction into use again.
    for (old, new) in dispatcher.replaced {
        module.replace_inst(old, new);
    }
    steps.into_iter().for_each(|step| module.erase(step));
    Ok(())
}

struct Dispatcher<'c> {
    choices: &'c dyn Choices,
    addresses: Addresses,
    replaced: Vec<(InstId, InstId)>,
}

impl Dispatcher<'_> {
    fn chosen_operand(&mut self, module: &Module, inst: InstId) -> Option<(usize, Address)> {
        if matches!(module[inst].op, Op::Phi | Op::Select) {
            return None;
        }
        // Only a call needs a real handle. Everything else just moves it on.
        let takes_handles = matches!(module[inst].op, Op::Call(_) | Op::Ret);
        let operands = module.operands(inst).enumerate();
        let needed = operands.filter(|&(_, operand)| takes_handles || module.types.is_pointer(module.type_of(operand)));
        let mut addresses = needed.map(|(index, operand)| (index, self.addresses.of(module, operand)));
        addresses.find(|(_, address)| !self.choices.cases(address.root).is_empty())
    }

    /// Resolves one operand, and queues what may have more.
    fn resolve(&mut self, module: &mut Module, inst: InstId, pending: &mut Vec<InstId>) -> Result<(), Diagnostic> {
        let Some((index, address)) = self.chosen_operand(module, inst) else { return Ok(()) };
        let cases = self.choices.cases(address.root);
        module.check_growth(4 * cases.len() as u64)?;
        let builder = &mut Builder::before(module, inst);
        let mut operands = builder.operand_list(inst);
        if cases.len() == 1 {
            let operand = self.operand(builder, &address, 0, operands[index]);
            builder.set_operand(inst, index, operand);
            pending.push(inst);
            return Ok(());
        }
        let selector = self.choices.selector(builder, address.root);
        let (join, arms) = fork(builder, inst, selector, cases)
            .ok_or_else(|| Diagnostic::error("a function cannot return a resource that is chosen at run time"))?;
        let original = operands[index];
        let mut copies = Vec::with_capacity(arms.len());
        for (place, arm) in arms.into_iter().enumerate() {
            builder.position = Position::End(arm);
            operands[index] = self.operand(builder, &address, place, original);
            copies.push(builder.copy(inst, &operands));
            builder.jump(join);
        }
        self.merge_results(builder, inst, &copies);
        pending.extend(copies);
        Ok(())
    }

    fn operand(&self, builder: &mut Builder, address: &Address, place: usize, original: Value) -> Value {
        let mut pointer = self.choices.alternative(builder, address.root, place);
        for term in &address.terms {
            let stride = builder.types.array(TypeId::I8, u64::from(term.stride as u32));
            pointer = builder.gep(stride, pointer, &[term.index]);
        }
        if address.offset != 0 {
            let offset = builder.const_int(TypeId::I32, address.offset);
            pointer = builder.gep(TypeId::I8, pointer, &[offset]);
        }
        let ty = builder.type_of(original);
        if builder.types.is_pointer(ty) { builder.cast(CastOp::AddrSpaceCast, pointer, ty) } else { pointer }
    }

    /// DXIL has no phi of structs, so each field that is extracted gets a phi of its own.
    fn merge_results(&mut self, builder: &mut Builder, inst: InstId, copies: &[InstId]) {
        if builder[inst].ty == TypeId::VOID {
            return builder.erase(inst);
        }
        let extracts: SmallVec<[InstId; 4]> =
            builder.users(inst).filter(|&user| matches!(builder[user].op, Op::ExtractValue(_))).collect();
        for &extract in &extracts {
            let fields: Vec<InstId> = copies
                .iter()
                .map(|&copy| {
                    builder.position = builder.after(copy);
                    builder.copy(extract, &[copy.into()])
                })
                .collect();
            self.merge(builder, inst, extract, &fields);
            builder.truncate_operands(extract, 0);
        }
        if extracts.is_empty() || builder.has_uses(inst) {
            self.merge(builder, inst, inst, copies);
        } else {
            builder.erase(inst);
        }
    }

    /// Replaces `old` with a phi of `values`, in front of the instruction that starts the joining block.
    fn merge(&mut self, builder: &mut Builder, first: InstId, old: InstId, values: &[InstId]) {
        builder.position = Position::Before(first);
        let ty = builder[old].ty;
        let phi = builder.phi(ty);
        for &value in values {
            if let Some(arm) = builder[value].block {
                builder.add_incoming(phi, value.into(), arm);
            }
        }
        builder.take_name(phi, old);
        builder.replace_uses(old, phi);
        self.replaced.push((old, phi));
    }
}

/// Splits the block in front of `inst` with a switch. Gives the block that `inst` now starts, and an empty one per case.
fn fork(builder: &mut Builder, inst: InstId, selector: Value, cases: &[u32]) -> Option<(BlockId, Vec<BlockId>)> {
    if builder[inst].op.is_terminator() {
        return None;
    }
    let (head, join) = split_off_head(builder, inst)?;
    let mut arms: Vec<BlockId> = Vec::with_capacity(cases.len());
    for _ in cases {
        arms.push(builder.insert_block_after(arms.last().copied().unwrap_or(head), "resource.case"));
    }
    let (&default, listed) = arms.split_last()?;
    let mut operands = vec![selector, default.into()];
    for (&case, &arm) in cases.iter().zip(listed) {
        operands.extend([builder.const_i32(case), arm.into()]);
    }
    builder.position = Position::End(head);
    builder.insert(Op::Switch, TypeId::VOID, &operands);
    Some((join, arms))
}

/// Moves what comes before `inst` to a new block, which takes over the old one's name and predecessors.
///
/// The old block keeps its terminator, so no phi has to change, and splitting from first to last is linear.
fn split_off_head(module: &mut Module, inst: InstId) -> Option<(BlockId, BlockId)> {
    let rest = module[inst].block?;
    let head = module.create_block(module.function_of(rest)?, "");
    module.place_block(head, Some(rest));
    module.take_name(head, rest);
    module.set_name(rest, "resource.join");
    module.replace_uses(rest, head);
    while let Some(first) = module.first_inst(rest).filter(|&first| first != inst) {
        module.place(first, Position::End(head));
    }
    Some((head, rest))
}

/// The operands of a phi or a select that can become its result.
pub(super) fn merged_operands(module: &Module, merge: InstId) -> impl Iterator<Item = (usize, Value)> {
    let (first, step) = if module[merge].op == Op::Phi { (0, 2) } else { (1, 1) };
    module.operands(merge).enumerate().skip(first).step_by(step)
}

pub(super) fn is_merge(module: &Module, value: Value) -> bool {
    matches!(module.op_of(value), Some(Op::Phi | Op::Select))
}

/// Replaces each of `merges` that has only one value to give with that value.
pub(super) fn remove_needless_merges(module: &mut Module, mut merges: Vec<InstId>) {
    let ours: FxHashSet<InstId> = merges.iter().copied().collect();
    merges.reverse();
    while let Some(merge) = merges.pop() {
        let mut values = merged_operands(module, merge).map(|(_, value)| value).filter(|&value| value != merge.into());
        let only = values.next().filter(|&first| values.all(|value| value == first));
        drop(values);
        if let Some(only) = only {
            merges.extend(module.users(merge).filter(|user| ours.contains(user)));
            module.replace_inst(merge, only);
        }
    }
}
