//! Carries the set of inputs that each value depends on along operands, branches and memory.

use std::collections::VecDeque;

use dixel_ir::analysis::address::Addresses;
use dixel_ir::analysis::post_dominators::PostDominators;
use dixel_ir::{BlockId, FuncId, InstId, Module, Op, Value};
use rustc_hash::FxHashMap;

use super::COMPONENTS;
use crate::Entry;
use crate::ops::DxilOp;
use crate::signature::{Access, SignatureKind};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Sources {
    inputs: u128,
    patch: u128,
    pub view_id: bool,
}

impl Sources {
    pub fn has(&self, signature: SignatureKind, component: u32) -> bool {
        (if signature == SignatureKind::Patch { self.patch } else { self.inputs }) >> component & 1 == 1
    }

    fn union(self, other: Self) -> Self {
        Self {
            inputs: self.inputs | other.inputs,
            patch: self.patch | other.patch,
            view_id: self.view_id || other.view_id,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    /// A result; for a block, whether it runs; for a function, what it returns.
    Value(Value),
    /// Whatever is stored in a variable.
    Contents(Value),
    Output(SignatureKind, u32, u32),
}

#[derive(Default)]
struct Node {
    sources: Sources,
    dependents: Vec<usize>,
}

pub struct Flow<'m> {
    module: &'m Module,
    entry: &'m Entry,
    addresses: Addresses,
    numbers: FxHashMap<Place, usize>,
    nodes: Vec<Node>,
    pub uses_view_id: bool,
}

impl<'m> Flow<'m> {
    /// A shader that is no library holds only what its entry can reach.
    pub fn of(module: &'m Module, entry: &'m Entry) -> Self {
        let mut flow = Self {
            module,
            entry,
            addresses: Addresses::default(),
            numbers: FxHashMap::default(),
            nodes: Vec::new(),
            uses_view_id: false,
        };
        module.definitions().into_iter().for_each(|function| flow.add_function(function));
        flow.spread();
        flow
    }

    pub fn sources(&self, signature: SignatureKind, stream: u32, component: u32) -> Sources {
        let number = self.numbers.get(&Place::Output(signature, stream, component));
        number.map(|&number| self.nodes[number].sources).unwrap_or_default()
    }

    fn number(&mut self, place: Place) -> usize {
        *self.numbers.entry(place).or_insert_with(|| {
            self.nodes.push(Node::default());
            self.nodes.len() - 1
        })
    }

    fn link(&mut self, from: Place, to: Place) {
        let (from, to) = (self.number(from), self.number(to));
        self.nodes[from].dependents.push(to);
    }

    fn link_values(&mut self, from: impl Into<Value>, to: impl Into<Value>) {
        self.link(Place::Value(from.into()), Place::Value(to.into()));
    }

    fn seed(&mut self, inst: InstId, sources: Sources) {
        let number = self.number(Place::Value(inst.into()));
        self.nodes[number].sources = sources;
    }

    fn add_function(&mut self, function: FuncId) {
        let module = self.module;
        let post_dominators = PostDominators::new(module, function);
        for block in module.blocks(function) {
            module.block_insts(block).for_each(|inst| self.add_instruction(function, block, inst));
            if let Some(branch) = module.terminator(block) {
                post_dominators
                    .controlled_by(module, block)
                    .for_each(|controlled| self.link_values(branch, controlled));
            }
        }
    }

    fn add_instruction(&mut self, function: FuncId, block: BlockId, inst: InstId) {
        let (module, this) = (self.module, Place::Value(inst.into()));
        self.link_values(block, inst);
        for operand in module.operands(inst).filter(|operand| matches!(operand, Value::Inst(_) | Value::Arg(_))) {
            self.link_values(operand, inst);
        }
        match module[inst].op {
            Op::Phi => {
                let branches = module.incoming(inst).filter_map(|(_, from)| module.terminator(from));
                branches.for_each(|branch| self.link_values(branch, inst));
            }
            Op::Ret => self.link_values(inst, function),
            Op::Call(_) => self.add_call(inst),
            op => {
                let Some(pointer) = module.pointer_operand_index(inst) else {
                    return;
                };
                let contents = Place::Contents(self.addresses.of(module, module.operand(inst, pointer)).root);
                if !matches!(op, Op::Store { .. }) {
                    self.link(contents, this);
                }
                if !matches!(op, Op::Load { .. }) {
                    self.link(this, contents);
                }
            }
        }
    }

    fn add_call(&mut self, call: InstId) {
        let module = self.module;
        if let Some(callee) = module.callee(call).filter(|&callee| !module.is_declaration(callee)) {
            self.link_values(callee, call);
        } else if let Some(access) = Access::of(module, call) {
            self.add_access(call, access);
        } else if DxilOp::called_by(module, call) == Some(DxilOp::ViewID) {
            self.uses_view_id = true;
            self.seed(call, Sources { view_id: true, ..Sources::default() });
        }
    }

    fn add_access(&mut self, call: InstId, access: Access) {
        let Some((element, column)) = access.target(&self.entry.signatures) else { return };
        let Some(at) = element.location else { return };
        let constant_row = self.module.as_u32(access.row);
        let rows = (0..element.rows()).filter(|&row| constant_row.is_none_or(|constant| constant == row));
        let components =
            rows.map(|row| at.row.saturating_add(row).saturating_mul(4).saturating_add(at.column + column));
        let mut read = 0;
        for component in components.filter(|&component| component < COMPONENTS) {
            let (this, output) =
                (Place::Value(call.into()), Place::Output(access.signature, element.stream, component));
            match access.op {
                _ if access.stored.is_some() => self.link(this, output),
                DxilOp::LoadOutputControlPoint => self.link(output, this),
                _ => read |= 1 << component,
            }
        }
        match access.signature {
            SignatureKind::Patch => self.seed(call, Sources { patch: read, ..Sources::default() }),
            _ => self.seed(call, Sources { inputs: read, ..Sources::default() }),
        }
    }

    /// A node is visited again only when it gains a source, and sources are few.
    fn spread(&mut self) {
        let mut pending: VecDeque<usize> = (0..self.nodes.len()).collect();
        let mut is_pending = vec![true; self.nodes.len()];
        while let Some(number) = pending.pop_front() {
            is_pending[number] = false;
            let (sources, dependents) =
                (self.nodes[number].sources, std::mem::take(&mut self.nodes[number].dependents));
            for &dependent in &dependents {
                let known = &mut self.nodes[dependent].sources;
                if std::mem::replace(known, known.union(sources)) != *known
                    && !std::mem::replace(&mut is_pending[dependent], true)
                {
                    pending.push_back(dependent);
                }
            }
            self.nodes[number].dependents = dependents;
        }
    }
}
