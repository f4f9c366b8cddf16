//! Functions, blocks and the edges between them.

use dixel_ir::analysis::cfg::reverse_post_order;
use dixel_ir::{AttrKind, Attribute, BlockId, FuncId, InstId, Op, TypeId, Value};
use rustc_hash::FxHashMap;

use super::schedule::Schedule;
use super::{Decoder, Slots, malformed};
use crate::code::{Action, Branch, Decoded, Edge, Home, LaneAction, Slot};
use crate::error::{Error, ErrorKind, Result};
use crate::scalar::Pure;

/// HLSL has no recursion, so each function's parameters and results have registers of their own.
#[derive(Clone)]
pub struct Function {
    id: FuncId,
    results: Slots,
}

/// The reachable blocks of a function, by their numbers in reverse post-order.
struct Graph {
    blocks: Vec<BlockId>,
    numbers: FxHashMap<BlockId, usize>,
    /// The index into `Code::edges` of the way from one block to another.
    edges: FxHashMap<(usize, usize), usize>,
}

impl Decoder<'_> {
    fn registers_for(&mut self, ty: TypeId) -> Result<Slots> {
        Ok(self.kinds(ty)?.iter().map(|_| Slot::Register(self.register())).collect())
    }

    fn copy(&mut self, targets: &[Slot], sources: &[Slot]) {
        for (&target, &source) in targets.iter().zip(sources) {
            if let Slot::Register(register) = target {
                self.push(Action::Lane(LaneAction::Pure(Pure::Copy)), register, &[source]);
            }
        }
    }

    pub fn function_index(&mut self, id: FuncId) -> Result<usize> {
        if let Some(&index) = self.function_indices.get(&id) {
            return Ok(index);
        }
        for argument in self.module.args(id) {
            let registers = self.registers_for(self.module.type_of(argument))?;
            self.values.insert(argument.into(), registers);
        }
        let results = self.registers_for(self.module.result_type(id))?;
        self.function_indices.insert(id, self.functions.len());
        self.functions.push(Function { id, results });
        Ok(self.functions.len() - 1)
    }

    pub fn call_function(&mut self, id: FuncId, arguments: &[Value]) -> Result<Slots> {
        let (module, index) = (self.module, self.function_index(id)?);
        for (position, (parameter, &argument)) in module.args(id).zip(arguments).enumerate() {
            let (registers, mut slots) = (self.value(parameter.into())?, self.value(argument)?);
            let attributes = module.attributes[module[id].attributes].param(position);
            if let (Some(&Attribute::Type(_, ty)), [source]) =
                (module.attributes.find(attributes, AttrKind::ByVal), &mut *slots)
            {
                let size = self.size(ty)?;
                let copy = self.allocate(format!("%{}", module.name(parameter)), None, Home::Private, size)?;
                let operands = [copy, std::mem::replace(source, copy), self.number(size)];
                self.act(LaneAction::CopyBytes, &operands);
            }
            self.copy(&registers, &slots);
        }
        self.effect(Action::Call(index as u32), &[]);
        let (returned, results) = (self.functions[index].results.clone(), self.registers_for(module.result_type(id))?);
        self.copy(&results, &returned);
        Ok(results)
    }

    /// Decodes the first function that has been called but not decoded.
    pub fn next_function(&mut self) -> Result<()> {
        let function = self.functions[self.code.functions.len()].clone();
        self.code.functions.push(self.code.steps.len() as u32);
        let denormals = self.module.attributes.string(self.module[function.id].attributes, "fp32-denorm-mode");
        self.leeway.keeps_denormals = denormals == Some("preserve");
        let blocks = reverse_post_order(self.module, function.id);
        let numbers = blocks.iter().enumerate().map(|(number, &block)| (block, number)).collect();
        let mut graph = Graph { blocks, numbers, edges: FxHashMap::default() };
        let mut starts = Vec::new();
        for number in 0..graph.blocks.len() {
            starts.push(self.code.steps.len() as u32);
            for inst in self.module.block_insts(graph.blocks[number]) {
                self.source = Some(inst);
                let step = self.code.steps.len() as u32;
                self.or_fail_there(|decoder| decoder.statement(inst, &function, number, &mut graph))?;
                let results = self.values.get(&inst.into()).cloned().unwrap_or_default();
                self.code.instructions.push(Decoded { inst, step, results });
            }
            if self.module.terminator(graph.blocks[number]).is_none() {
                self.fail(malformed());
            }
        }
        self.link(&graph, &starts)
    }

    fn fail(&mut self, error: Error) {
        self.spent += error.message.len() as u64 / 16;
        self.effect(Action::Fail(self.code.errors.len() as u32), &[]);
        self.code.errors.push(error);
    }

    /// What cannot be run stops only a run that reaches it.
    fn or_fail_there(&mut self, decode: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let start = self.code.steps.len();
        match decode(self).and_then(|()| self.spend(0)) {
            Err(error) if error.kind == ErrorKind::Limit => return Err(Error { instruction: self.source, ..error }),
            Err(error) => {
                self.code.steps.truncate(start);
                self.code.sources.truncate(start);
                self.fail(error);
            }
            Ok(()) => {}
        }
        Ok(())
    }

    fn statement(&mut self, inst: InstId, function: &Function, block: usize, graph: &mut Graph) -> Result<()> {
        let (data, operands) = (&self.module[inst], self.module.operand_list(inst));
        self.heed_flags(data.flags);
        let slots = match (data.op, &*operands) {
            (Op::Ret, returned) => {
                for &value in returned {
                    let slots = self.value(value)?;
                    self.copy(&function.results, &slots);
                }
                self.effect(Action::Return, &[]);
                return Ok(());
            }
            (Op::Br, &[target]) => return self.branch(Slot::ZERO, target, &[], block, graph),
            (Op::Br, &[condition, yes, no]) => {
                let condition = self.scalar(condition)?;
                return self.branch(condition, no, &[(1, yes)], block, graph);
            }
            (Op::Switch, &[selector, default, ref cases @ ..]) => {
                let cases = cases.chunks_exact(2).map(|case| Some((self.module.as_bits(case[0])?, case[1])));
                let cases = cases.collect::<Option<Vec<_>>>().ok_or_else(malformed)?;
                let selector = self.scalar(selector)?;
                return self.branch(selector, default, &cases, block, graph);
            }
            (Op::Unreachable, _) => return Err(Error::fault("the shader reached `unreachable`")),
            (Op::Phi, _) => self.registers_for(data.ty)?,
            (Op::Call(_), _) => self.call(inst)?,
            (op, _) => self.operation(op, data.flags, data.ty, &operands)?,
        };
        if data.ty != TypeId::VOID {
            self.values.insert(inst.into(), slots);
        }
        Ok(())
    }

    fn branch(
        &mut self,
        on: Slot,
        default: Value,
        cases: &[(u128, Value)],
        from: usize,
        graph: &mut Graph,
    ) -> Result<()> {
        let mut edge = |target: Value| {
            let to = *target.as_block().and_then(|block| graph.numbers.get(&block)).ok_or_else(malformed)?;
            let index = graph.edges.entry((from, to)).or_insert_with(|| {
                self.code.edges.push(Edge::default());
                self.code.edges.len() - 1
            });
            Ok(*index as u32)
        };
        let default = edge(default)?;
        let mut cases = cases.iter().map(|&(value, target)| Ok((value, edge(target)?))).collect::<Result<Vec<_>>>()?;
        cases.sort_unstable();
        self.effect(Action::Branch(self.code.branches.len() as u32), &[on]);
        self.code.branches.push(Branch { cases, default });
        Ok(())
    }

    /// Gives each edge its target, its rank and the moves that set the target's phis.
    fn link(&mut self, graph: &Graph, starts: &[u32]) -> Result<()> {
        let module = self.module;
        let successors = |&block| module.successors(block).filter_map(|to| graph.numbers.get(&to).copied()).collect();
        let schedule =
            Schedule::new(&graph.blocks.iter().map(successors).collect::<Vec<_>>(), self.guesses_break_paths);
        let mut moves = Vec::new();
        for (to, &block) in graph.blocks.iter().enumerate() {
            for phi in module.phis(block) {
                for (value, from) in module.incoming(phi) {
                    let Some(&edge) = graph.numbers.get(&from).and_then(|&from| graph.edges.get(&(from, to))) else {
                        continue;
                    };
                    // An instruction without slots has failed, so that its edge is never taken.
                    let has_failed = |value: Value| value.as_inst().is_some() && !self.values.contains_key(&value);
                    if !has_failed(value) && !has_failed(phi.into()) {
                        let pairs = self.value(phi.into())?.into_iter().zip(self.value(value)?);
                        moves.extend(pairs.map(|(target, source)| (edge, target, source)));
                    }
                }
            }
        }
        moves.sort_by_key(|&(edge, ..)| edge);
        for (edge, target, source) in moves {
            let (Slot::Register(register), end) = (target, self.code.moves.len()) else { continue };
            let range = &mut self.code.edges[edge].moves;
            *range = if range.end == 0 { end } else { range.start }..end + 1;
            self.code.moves.push((register, source));
        }
        for (&(from, to), &edge) in &graph.edges {
            let edge = &mut self.code.edges[edge];
            (edge.rank, edge.target) = (schedule.edge_rank(from, to), starts[to]);
        }
        Ok(())
    }
}
