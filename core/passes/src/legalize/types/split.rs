//! Replaces each value of some types by a list of values of other types, throughout a function.

use std::rc::Rc;

use dixel_ir::analysis::cfg::reverse_post_order;
use dixel_ir::analysis::dead_code::erase_dead;
use dixel_ir::{Builder, Diagnostic, FuncId, Id, InstId, Module, Op, Position, TypeId, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// What stands for a value. One whose type is not split is its own only part.
pub(super) type Parts = Rc<Vec<Value>>;

/// Which types are split, and how.
pub(super) trait Scheme {
    fn splits(&self, module: &Module, ty: TypeId) -> bool;

    /// The parts of a constant, or of a value whose definition has to stay.
    fn take_apart(&mut self, builder: &mut Builder, value: Value) -> Result<Vec<Value>, Diagnostic>;

    /// The whole value again, for a user that has to stay.
    fn assemble(&mut self, builder: &mut Builder, ty: TypeId, parts: &[Value]) -> Value;

    /// Whether [`Self::rewrite`] takes the operation. Phis and scalar selects are split without it.
    fn rewrites(&self, op: Op) -> bool;

    /// Does what `inst` does on the parts of its operands. `None` means that `inst` was changed in place.
    fn rewrite(
        &mut self,
        builder: &mut Builder,
        inst: InstId,
        operands: Vec<Parts>,
    ) -> Result<Option<Vec<Value>>, Diagnostic>;
}

pub(super) fn split_function(module: &mut Module, function: FuncId, scheme: &mut dyn Scheme) -> Result<(), Diagnostic> {
    let first_new = module.inst_capacity();
    let mut splitter = Splitter { scheme, function, parts: FxHashMap::default(), replaced: Vec::new(), copied: 0 };
    for inst in definitions_first(module, function) {
        splitter.visit(module, inst).map_err(|error| error.at(module.span_of(inst)))?;
    }
    splitter.complete_phis(module)?;
    let replaced = splitter.replaced;
    let mut unused: Vec<_> =
        replaced.iter().flat_map(|&inst| module.operands(inst)).filter_map(Value::as_inst).collect();
    replaced.iter().for_each(|&inst| module.truncate_operands(inst, 0));
    replaced.iter().for_each(|&inst| module.erase(inst));
    unused.extend((first_new..module.inst_capacity()).map(InstId::from_index));
    erase_dead(module, unused);
    Ok(())
}

/// Every instruction, each reachable one after its operands unless it is a phi.
fn definitions_first(module: &Module, function: FuncId) -> Vec<InstId> {
    let mut blocks = reverse_post_order(module, function);
    let reachable: FxHashSet<_> = blocks.iter().copied().collect();
    blocks.extend(module.blocks(function).filter(|block| !reachable.contains(block)));
    blocks.into_iter().flat_map(|block| module.block_insts(block)).collect()
}

struct Splitter<'s> {
    scheme: &'s mut dyn Scheme,
    function: FuncId,
    parts: FxHashMap<Value, Parts>,
    replaced: Vec<InstId>,
    /// Copying a list of parts makes no instruction, but counts against the same limit.
    copied: u64,
}

impl Splitter<'_> {
    fn visit(&mut self, module: &mut Module, inst: InstId) -> Result<(), Diagnostic> {
        let (op, ty, first_new) = (module[inst].op, module[inst].ty, module.inst_capacity());
        let splits_result = self.scheme.splits(module, ty);
        if !splits_result && !module.operands(inst).any(|operand| self.scheme.splits(module, module.type_of(operand))) {
            return Ok(());
        }
        if !self.replaces(op) {
            return self.reassemble_operands(module, inst);
        }
        let Some(parts) = self.split(module, inst)? else { return Ok(()) };
        if let Some(&Value::Inst(last)) = parts.last().filter(|_| parts.len() <= 2)
            && last.index() >= first_new
        {
            module.take_name(last, inst);
        }
        match parts[..] {
            [whole] if !splits_result => module.replace_uses(inst, whole),
            _ => _ = self.parts.insert(inst.into(), Rc::new(parts)),
        }
        self.replaced.push(inst);
        module.check_growth(self.copied)
    }

    fn replaces(&self, op: Op) -> bool {
        matches!(op, Op::Phi | Op::Select) || self.scheme.rewrites(op)
    }

    fn split(&mut self, module: &mut Module, inst: InstId) -> Result<Option<Vec<Value>>, Diagnostic> {
        if module[inst].op == Op::Phi {
            let shape = self.unknown(module, module[inst].ty)?;
            let mut builder = Builder::before(module, inst);
            return Ok(Some(shape.iter().map(|&part| builder.phi(builder.type_of(part)).into()).collect()));
        }
        let operands = module.operand_list(inst).into_iter().map(|operand| self.take_parts(module, operand));
        let operands = operands.collect::<Result<Vec<_>, _>>()?;
        let (op, mut builder) = (module[inst].op, Builder::before(module, inst));
        if op == Op::Select {
            let conditions = operands[0].iter().cycle();
            let choices = conditions.zip(operands[1].iter().zip(operands[2].iter()));
            return Ok(Some(choices.map(|(&condition, (&a, &b))| builder.select(condition, a, b)).collect()));
        }
        let is_in_place = matches!(op, Op::InsertElement | Op::InsertValue(_)) && Rc::strong_count(&operands[0]) == 1;
        let parts = self.scheme.rewrite(&mut builder, inst, operands)?;
        self.copied += parts.as_ref().filter(|_| !is_in_place).map_or(0, Vec::len) as u64;
        Ok(parts)
    }

    /// Gives up the parts of an insertion that has no other use, so that a chain of them copies nothing.
    fn take_parts(&mut self, module: &mut Module, value: Value) -> Result<Parts, Diagnostic> {
        let parts = self.parts_of(module, value)?;
        if matches!(module.op_of(value), Some(Op::InsertElement | Op::InsertValue(_)))
            && module.only_user(value).is_some()
        {
            self.parts.remove(&value);
        }
        Ok(parts)
    }

    fn parts_of(&mut self, module: &mut Module, value: Value) -> Result<Parts, Diagnostic> {
        let ty = module.type_of(value);
        if !self.scheme.splits(module, ty) {
            return Ok(Rc::new(vec![value]));
        }
        if let Some(parts) = self.parts.get(&value) {
            return Ok(parts.clone());
        }
        let (position, origin) = match value {
            // Only in unreachable code does a use come first.
            Value::Inst(inst) if self.replaces(module[inst].op) => return self.unknown(module, ty),
            Value::Inst(inst) => (Some(module.after(inst)), Some(inst)),
            _ => (
                module.entry_block(self.function).and_then(|entry| module.first_inst(entry)).map(Position::Before),
                None,
            ),
        };
        let position = position.ok_or_else(|| Diagnostic::error("a function has no instructions"))?;
        let parts = Rc::new(self.scheme.take_apart(&mut Builder::new(module, position, origin), value)?);
        self.copied += parts.len() as u64;
        self.parts.insert(value, parts.clone());
        Ok(parts)
    }

    fn unknown(&mut self, module: &mut Module, ty: TypeId) -> Result<Parts, Diagnostic> {
        let poison = module.poison(ty);
        self.parts_of(module, poison)
    }

    fn reassemble_operands(&mut self, module: &mut Module, user: InstId) -> Result<(), Diagnostic> {
        for (index, operand) in module.operand_list(user).into_iter().enumerate() {
            let ty = module.type_of(operand);
            if self.scheme.splits(module, ty) && operand.as_inst().is_some_and(|inst| self.replaces(module[inst].op)) {
                let parts = self.parts_of(module, operand)?;
                module.check_growth(parts.len() as u64)?;
                let whole = self.scheme.assemble(&mut Builder::before(module, user), ty, &parts);
                module.set_operand(user, index, whole);
            }
        }
        Ok(())
    }

    fn complete_phis(&mut self, module: &mut Module) -> Result<(), Diagnostic> {
        let phis: Vec<_> = self.replaced.iter().copied().filter(|&inst| module[inst].op == Op::Phi).collect();
        for phi in phis {
            let new_phis = self.parts_of(module, phi.into())?;
            for (value, block) in module.incoming(phi).collect::<Vec<_>>() {
                self.copied += new_phis.len() as u64;
                module.check_growth(self.copied).map_err(|error| error.at(module.span_of(phi)))?;
                for (new_phi, &part) in new_phis.iter().zip(self.parts_of(module, value)?.iter()) {
                    new_phi.as_inst().into_iter().for_each(|new_phi| module.add_incoming(new_phi, part, block));
                }
            }
        }
        Ok(())
    }
}
