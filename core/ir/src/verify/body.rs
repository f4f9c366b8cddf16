//! A function's blocks and instructions: where they stand, and what they may use.

use smallvec::SmallVec;

use super::{Verdict, Verifier, check_operation, fail, require, type_name};
use crate::analysis::dominators::Dominators;
use crate::{BlockId, DebugRecordKind, FuncId, InstId, Md, MdId, MdKind, Op, TypeId, Value};

/// Where the instruction that is being checked stands.
#[derive(Clone, Copy)]
struct Site<'d> {
    function: FuncId,
    block: BlockId,
    dominators: &'d Dominators,
}

impl Verifier<'_> {
    pub(super) fn body(&mut self, function: FuncId) -> Verdict {
        let module = self.module;
        if let Some(branch) = module.entry_block(function).and_then(|entry| module.users(entry).next()) {
            return Err(module.error_at(branch, "nothing can branch to a function's entry block"));
        }
        let dominators = module.dominators(function);
        module.blocks(function).try_for_each(|block| self.block(Site { function, block, dominators: &dominators }))
    }

    fn block(&mut self, site: Site) -> Verdict {
        let module = self.module;
        let Some(terminator) = module.terminator(site.block) else {
            return Err(module.error_at(site.block, format!("block {} has no terminator", self.name(site.block))));
        };
        let mut predecessors = SmallVec::<[BlockId; 8]>::new();
        if module.phis(site.block).next().is_some() {
            predecessors.extend(module.predecessors(site.block));
            predecessors.sort_unstable();
        }
        let mut among_phis = true;
        for inst in module.block_insts(site.block) {
            let op = module[inst].op;
            among_phis &= op == Op::Phi;
            require(among_phis || op != Op::Phi, "phis must come first in their block")
                .and_then(|()| require(inst == terminator || !op.is_terminator(), "a terminator must end its block"))
                .and_then(|()| self.instruction(inst, site, &predecessors))
                .map_err(|error| error.at(module.span_of(inst)))?;
            self.seen[inst] = true;
        }
        Ok(())
    }

    fn instruction(&mut self, inst: InstId, site: Site, predecessors: &[BlockId]) -> Verdict {
        let (module, data) = (self.module, &self.module[inst]);
        let operands = module.operand_list(inst);
        check_operation(module, data.op, data.flags, data.ty, &operands)?;
        if let Some(location) = module.metadata.attached(data.attachments, MdKind::DBG) {
            require(self.is_debug_node(location, "DILocation"), "an instruction's !dbg must be a !DILocation")?;
        }
        if data.op == Op::Phi {
            return self.phi(inst, site, predecessors);
        }
        let callee = usize::from(matches!(data.op, Op::Call(_)));
        for &operand in &operands[..operands.len() - callee] {
            self.operand(operand, site)?;
        }
        match data.op {
            Op::Call(_) => self.callee(inst, site).and_then(|()| self.call(inst, &operands)),
            Op::Alloca { allocated: ty, .. } | Op::Gep { source: ty } => self.sized(ty),
            Op::Load { .. } => self.sized(data.ty),
            Op::Store { .. } => self.sized(module.type_of(operands[0])),
            Op::Ret => self.ret(operands.first().copied(), site.function),
            Op::Switch => self.cases(&operands[2..]),
            Op::DebugRecord(kind) => self.record(kind, &operands),
            _ => Ok(()),
        }
    }

    /// Checks that a value exists, and is defined on every path to the next instruction of the site.
    #[inline]
    fn operand(&self, value: Value, site: Site) -> Verdict {
        let module = self.module;
        let is_available = match value {
            Value::Const(_) | Value::Meta(_) => return Ok(()),
            Value::Inst(inst) if module[inst].block == Some(site.block) => {
                self.seen[inst] || !site.dominators.is_reachable(site.block)
            }
            _ => {
                self.exists(value, site.function)?;
                let home = value.as_inst().and_then(|inst| module[inst].block);
                home.is_none_or(|home| site.dominators.dominates(home, site.block))
            }
        };
        if is_available { Ok(()) } else { self.not_dominating(value) }
    }

    fn exists(&self, value: Value, function: FuncId) -> Verdict {
        let module = self.module;
        require(!module.is_erased(value), "this uses a value that is no longer in the module")?;
        require(module.function_of(value).is_none_or(|own| own == function), "this uses a value of another function")?;
        require(value.as_func().and_then(|used| module.intrinsic(used)).is_none(), "an intrinsic can only be called")
    }

    fn not_dominating(&self, value: Value) -> Verdict {
        fail(format!("{} does not dominate this use: some path gets here without defining it", self.name(value)))
    }

    fn callee(&self, call: InstId, site: Site) -> Verdict {
        match self.module.operands(call).next_back() {
            Some(Value::Func(callee)) => require(!self.module.is_erased(callee), "this calls an erased function"),
            other => other.map_or(Ok(()), |pointer| self.operand(pointer, site)),
        }
    }

    fn phi(&self, phi: InstId, site: Site, predecessors: &[BlockId]) -> Verdict {
        let module = self.module;
        let mut entries: SmallVec<[(BlockId, Value); 8]> =
            module.incoming(phi).map(|(value, from)| (from, value)).collect();
        entries.sort_unstable();
        if !entries.iter().map(|(from, _)| from).eq(predecessors) {
            return self.wrong_entries(&entries, predecessors);
        }
        if let Some(pair) = entries.windows(2).find(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1) {
            return fail(format!("this phi has different values for {}", self.name(pair[0].0)));
        }
        for (from, value) in entries {
            self.exists(value, site.function)?;
            let home = value.as_inst().and_then(|inst| module[inst].block);
            if home.is_some_and(|home| !site.dominators.dominates(home, from)) {
                return self.not_dominating(value);
            }
        }
        Ok(())
    }

    /// Both lists are sorted, so the lesser block where they first differ is one too many in its list.
    fn wrong_entries(&self, entries: &[(BlockId, Value)], predecessors: &[BlockId]) -> Verdict {
        let common = entries.iter().zip(predecessors).take_while(|((from, _), other)| from == *other).count();
        let (entry, predecessor) = (entries.get(common).map(|&(from, _)| from), predecessors.get(common).copied());
        let odd = entry.into_iter().chain(predecessor).min();
        let fault = if odd == entry { "has an entry too many for" } else { "lacks an entry for" };
        let name = odd.map(|block| self.name(block)).unwrap_or_default();
        fail(format!("a phi needs one entry for each branch to its block, and this one {fault} {name}"))
    }

    fn ret(&self, value: Option<Value>, function: FuncId) -> Verdict {
        let module = self.module;
        let (found, wanted) = (value.map_or(TypeId::VOID, |value| module.type_of(value)), module.result_type(function));
        if found == wanted {
            return Ok(());
        }
        fail(format!(
            "this returns {}, but the function returns {}",
            type_name(module, found),
            type_name(module, wanted)
        ))
    }

    fn cases(&self, cases: &[Value]) -> Verdict {
        let mut values: Vec<Value> = cases.iter().step_by(2).copied().collect();
        values.sort_unstable();
        match values.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => fail(format!("this switch has two cases for {}", self.name(pair[0]))),
            None => Ok(()),
        }
    }

    fn record(&self, kind: DebugRecordKind, operands: &[Value]) -> Verdict {
        let wanted: &[(usize, &str)] = match kind {
            DebugRecordKind::Label => &[(0, "DILabel"), (1, "DILocation")],
            _ => &[(1, "DILocalVariable"), (2, "DIExpression"), (operands.len() - 1, "DILocation")],
        };
        let is_wrong = |&&(index, kind): &&(usize, &str)| {
            !operands[index].as_meta().is_some_and(|id| self.is_debug_node(id, kind))
        };
        wanted
            .iter()
            .find(is_wrong)
            .map_or(Ok(()), |(index, kind)| fail(format!("operand {} must be a !{kind}", index + 1)))
    }

    fn is_debug_node(&self, id: MdId, kind: &str) -> bool {
        matches!(&self.module.metadata[id], Md::Debug(node) if *node.kind == *kind)
    }
}
