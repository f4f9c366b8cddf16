//! Finds the groups of variables whose pointers meet, and decides which groups to rewrite.

use dixel_ir::analysis::address::{Address, Addresses, derives_pointer};
use dixel_ir::{Align, CastOp, Constant, InstId, Linkage, Module, Op, Value};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::access::Access;
use super::{GROUP_SHARED_SPACE, PRIVATE_SPACE, initializer, plain, variable_type};
use crate::shared::alignment::{perfect_alignment, variable_alignment};
use crate::shared::memory::{any_part, holds_handle, is_lifetime_marker};
use crate::shared::symbols::SYMBOL_LISTS;
use crate::shared::transfers::{Transfer, TransferKind};

/// The node of all pointers that pass through memory or integers, where any of them may come out as any other.
const ESCAPED: usize = 0;

/// By default, LLVM's passes handle it.
#[derive(Clone, Copy, Default)]
struct Verdict {
    needs_rewrite: bool,
    /// The first value that makes code which we cannot see or change depend on its layout.
    pinned_by: Option<Value>,
}

impl Verdict {
    const REWRITE: Self = Self { needs_rewrite: true, pinned_by: None };

    fn pinned(cause: impl Into<Value>) -> Self {
        Self { needs_rewrite: false, pinned_by: Some(cause.into()) }
    }

    fn and(self, other: Self) -> Self {
        Self { needs_rewrite: self.needs_rewrite || other.needs_rewrite, pinned_by: self.pinned_by.or(other.pinned_by) }
    }

    fn is_rewritten(self) -> bool {
        self.needs_rewrite && self.pinned_by.is_none()
    }
}

/// A root of addresses, in a union-find forest. The facts at the top of a tree are the group's.
struct Node {
    root: Option<Value>,
    parent: usize,
    verdict: Verdict,
    /// What divides the offset of every pointer that goes into a phi, a select or memory.
    merged_alignment: Align,
}

pub(super) struct Survey {
    pub allocas: Vec<InstId>,
    addresses: Addresses,
    nodes: Vec<Node>,
    node_of: FxHashMap<Value, usize>,
    /// Each with the nodes that it touches.
    accesses: Vec<(InstId, [usize; 2])>,
    /// Instructions that make, compare or mark pointers.
    pointer_insts: Vec<(InstId, usize)>,
    /// The nodes in whose memory pointers are kept.
    holders: Vec<usize>,
    seen_constants: FxHashSet<Value>,
    /// Whether any pointer becomes an integer.
    shows_addresses: bool,
}

/// Variables that share their pointers.
pub(super) struct Group {
    pub variables: Vec<Value>,
    pub merged_alignment: Align,
    /// Whether the program can see the low bits of their addresses, which must then be aligned as they are declared.
    pub shows_addresses: bool,
}

/// A group that needs rewriting, and cannot have it.
pub(super) struct Pinned {
    pub cause: Value,
    pub variables: Vec<Value>,
    /// A copy or fill of it that no later pass expands.
    pub stuck: Option<InstId>,
}

/// What has to be rewritten, in program order.
pub(super) struct Work {
    pub groups: Vec<Group>,
    /// By the root of an address.
    pub group_of: FxHashMap<Value, usize>,
    pub accesses: Vec<InstId>,
    pub pointer_insts: Vec<InstId>,
    pub addresses: Addresses,
}

impl Survey {
    pub fn of(module: &Module) -> Self {
        let escaped =
            Node { root: None, parent: ESCAPED, verdict: Verdict::default(), merged_alignment: perfect_alignment() };
        let mut survey = Self {
            allocas: Vec::new(),
            addresses: Addresses::default(),
            nodes: vec![escaped],
            node_of: FxHashMap::default(),
            accesses: Vec::new(),
            pointer_insts: Vec::new(),
            holders: Vec::new(),
            seen_constants: FxHashSet::default(),
            shows_addresses: false,
        };
        for global in module.globals().filter(|&global| !SYMBOL_LISTS.contains(&module.name(global))) {
            if let Some(initializer) = module.initializer(global).filter(|&value| module.names_global(value)) {
                survey.visit_initializer(module, global.into(), initializer);
            }
        }
        module.all_insts().for_each(|inst| survey.visit(module, inst));
        survey.settle_holders();
        survey
    }

    pub fn has_work(&self) -> bool {
        self.nodes.iter().enumerate().any(|(index, node)| node.parent == index && node.verdict.is_rewritten())
    }

    pub fn rewrites(&mut self, variable: Value) -> bool {
        let top = self.node_of.get(&variable).copied().map(|node| self.top(node));
        top.is_some_and(|top| self.nodes[top].verdict.is_rewritten())
    }

    pub fn pinned_groups(&mut self, module: &Module) -> Vec<Pinned> {
        let tops = Vec::from_iter((0..self.nodes.len()).map(|node| self.top(node)));
        let mut groups: IndexMap<usize, Pinned, FxBuildHasher> = IndexMap::default();
        for (node, &top) in self.nodes.iter().zip(&tops) {
            if let Verdict { needs_rewrite: true, pinned_by: Some(cause) } = self.nodes[top].verdict {
                let group = groups.entry(top).or_insert(Pinned { cause, variables: Vec::new(), stuck: None });
                group.variables.extend(node.root.filter(|&root| variable_type(module, root).is_some()));
            }
        }
        let is_hard = |transfer: Transfer| {
            let is_inside = |(pointer, _)| variable_type(module, pointer).is_none();
            transfer.kind == TransferKind::Move || !transfer.length.is_constant() || transfer.pointers().any(is_inside)
        };
        for &(inst, ends) in &self.accesses {
            if ends.iter().all(|&end| groups.contains_key(&tops[end]))
                && Transfer::of(module, inst).is_some_and(is_hard)
            {
                ends.into_iter().for_each(|end| _ = groups[&tops[end]].stuck.get_or_insert(inst));
            }
        }
        groups.into_values().collect()
    }

    pub fn into_work(mut self, module: &Module) -> Work {
        let (mut groups, mut group_of) = (Vec::<Group>::new(), FxHashMap::default());
        let mut numbers = FxHashMap::default();
        let mut is_rewritten = vec![false; self.nodes.len()];
        for (index, is_rewritten) in is_rewritten.iter_mut().enumerate() {
            let top = self.top(index);
            *is_rewritten = self.nodes[top].verdict.is_rewritten();
            let Some(root) = self.nodes[index].root.filter(|_| *is_rewritten) else { continue };
            let number = *numbers.entry(top).or_insert_with(|| {
                let shows_addresses = self.shows_addresses && top == ESCAPED;
                groups.push(Group {
                    variables: Vec::new(),
                    merged_alignment: self.nodes[top].merged_alignment,
                    shows_addresses,
                });
                groups.len() - 1
            });
            group_of.insert(root, number);
            groups[number].variables.extend(variable_type(module, root).map(|_| root));
        }
        let accesses = self.accesses.iter().filter(|(_, nodes)| nodes.iter().any(|&node| is_rewritten[node]));
        let pointer_insts = self.pointer_insts.iter().filter(|&&(_, node)| is_rewritten[node]);
        Work {
            groups,
            group_of,
            accesses: accesses.map(|&(inst, _)| inst).collect(),
            pointer_insts: pointer_insts.map(|&(inst, _)| inst).collect(),
            addresses: self.addresses,
        }
    }
}

/// Reading the module.
impl Survey {
    fn visit(&mut self, module: &Module, inst: InstId) {
        let is_pointer = |value: Value| module.types.is_pointer(module.type_of(value));
        let gives_pointer = is_pointer(inst.into());
        match module[inst].op {
            Op::Alloca { .. } => {
                self.allocas.push(inst);
                self.node(module, inst.into());
            }
            Op::Gep { .. } | Op::Cast(_) if derives_pointer(module, inst.into()) => self.visit_derived(module, inst),
            Op::Load { .. } | Op::Store { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. } => {
                self.visit_access(module, inst)
            }
            Op::Phi | Op::Select | Op::Freeze if gives_pointer => {
                let merged = self.node(module, inst.into());
                module
                    .operands(inst)
                    .filter(|&input| is_pointer(input))
                    .for_each(|input| self.merge(module, merged, input));
                self.note_pointer_inst(inst, merged);
            }
            Op::ICmp(_) if is_pointer(module.operand(inst, 0)) => {
                let compared = self.add_node(None, Verdict::REWRITE);
                module.operands(inst).for_each(|input| self.merge(module, compared, input));
                self.note_pointer_inst(inst, compared);
            }
            Op::Cast(CastOp::PtrToInt) if is_pointer(module.operand(inst, 0)) => {
                self.shows_addresses = true;
                self.merge(module, ESCAPED, module.operand(inst, 0));
                self.note_pointer_inst(inst, ESCAPED);
            }
            Op::Cast(CastOp::IntToPtr) if gives_pointer => {
                let made = self.node(module, inst.into());
                self.unite(ESCAPED, made, Align::of(1));
                self.note_pointer_inst(inst, made);
            }
            Op::Call(_) if is_lifetime_marker(module, inst) => {
                let pointer = module.operand(inst, 1);
                let (address, node) = self.locate(module, pointer);
                self.require(node, pointer == address.root && pointer.as_inst().is_some());
                self.pointer_insts.push((inst, node));
            }
            Op::Call(_) => match Transfer::of(module, inst) {
                Some(transfer) => self.visit_transfer(module, inst, &transfer),
                None => module
                    .operands(inst)
                    .rev()
                    .skip(1)
                    .for_each(|argument| self.pin_within(module, argument, inst.into())),
            },
            _ => module.operands(inst).for_each(|operand| self.pin_within(module, operand, inst.into())),
        }
    }

    fn visit_derived(&mut self, module: &Module, inst: InstId) {
        let (address, node) = self.locate(module, inst.into());
        if address.root == inst.into() {
            // The chain has too many indices for one address, so it goes on from this GEP's number.
            self.merge(module, node, module.operand(inst, 0));
            self.unite(node, node, Align::of(1));
            return self.note_pointer_inst(inst, node);
        }
        let is_gep = matches!(module[inst].op, Op::Gep { .. });
        self.require(node, is_gep && (module.has_uses(inst) || plain::is_plain_unused_gep(module, &address)));
        self.pointer_insts.push((inst, node));
    }

    fn visit_access(&mut self, module: &Module, inst: InstId) {
        let Some(access) = Access::of(module, inst) else { return };
        let (address, node) = self.locate(module, access.pointer);
        self.require(node, plain::is_plain_access(module, inst, &access, &address));
        self.accesses.push((inst, [node; 2]));
        let pointer_place = module.pointer_operand_index(inst);
        let data = module.operands(inst).enumerate().filter(|&(place, _)| Some(place) != pointer_place);
        if module.types.is_pointer(access.ty) && !access.is_update {
            self.holders.push(node);
            self.merge(module, ESCAPED, data.map(|(_, value)| value).next().unwrap_or(inst.into()));
            return;
        }
        data.for_each(|(_, value)| self.pin_within(module, value, inst.into()));
        let scalar = module.types.scalar(access.ty);
        if !scalar.is_float() && !module.types.is_int(scalar) {
            if any_part(module, access.ty, &|part| module.types.is_pointer(part)) {
                self.raise(ESCAPED, Verdict::pinned(inst));
                self.holders.push(node);
            } else if holds_handle(module, access.ty) {
                self.raise(node, Verdict::pinned(inst));
            }
        }
    }

    fn visit_transfer(&mut self, module: &Module, inst: InstId, transfer: &Transfer) {
        let target = self.locate(module, transfer.target.0).1;
        let mut nodes = [target; 2];
        for (node, (pointer, _)) in nodes.iter_mut().zip(transfer.pointers()) {
            *node = self.locate(module, pointer).1;
            self.raise(*node, Verdict::REWRITE);
        }
        self.accesses.push((inst, nodes));
    }

    /// Pointers in an initializer escape, and so do those that it computes integers from.
    fn visit_initializer(&mut self, module: &Module, global: Value, initializer: Value) {
        let holder = self.node(module, global);
        if self.nodes[holder].verdict.pinned_by.is_some() {
            return self.pin_within(module, initializer, global);
        }
        self.holders.push(holder);
        let (mut pending, mut seen) = (vec![initializer], FxHashSet::default());
        while let Some(constant) = pending.pop() {
            if let Some(Constant::Aggregate(elements)) = module.constant(constant) {
                pending
                    .extend(elements.iter().filter(|&&element| module.names_global(element) && seen.insert(element)));
            } else if module.types.is_pointer(module.type_of(constant)) {
                self.merge(module, ESCAPED, constant);
            } else if initializer::is_address_arithmetic(module, constant) {
                self.shows_addresses = true;
                pending.extend(module.operands_of(constant).into_iter().filter(|&part| module.names_global(part)));
            } else {
                self.pin_within(module, constant, global);
                self.raise(holder, Verdict::pinned(global));
            }
        }
    }

    /// Pins what a pointer points to, or whatever a constant names.
    fn pin_within(&mut self, module: &Module, value: Value, cause: Value) {
        if module.types.is_pointer(module.type_of(value)) {
            if !is_nowhere(module, value) {
                let node = self.locate(module, value).1;
                self.raise(node, Verdict::pinned(cause));
            }
        } else if module.names_global(value) && self.seen_constants.insert(value) {
            module.operands_of(value).into_iter().for_each(|part| self.pin_within(module, part, cause));
        }
    }

    /// A pointer in memory becomes a number only if the memory and all that it may point to are rewritten together.
    fn settle_holders(&mut self) {
        if self.holders.is_empty() {
            return;
        }
        let mut nodes = std::mem::take(&mut self.holders);
        nodes.push(ESCAPED);
        let tops: Vec<usize> = nodes.into_iter().map(|node| self.top(node)).collect();
        let verdict = tops.iter().map(|&top| self.nodes[top].verdict).fold(Verdict::REWRITE, Verdict::and);
        tops.into_iter().for_each(|top| self.nodes[top].verdict = verdict);
    }
}

/// What a scalar GEP adds to its base.
pub(super) fn own_step(module: &Module, gep: InstId) -> Option<Address> {
    let Op::Gep { source } = module[gep].op else { return None };
    let indices = &module.operand_list(gep)[1..];
    Address::new(gep.into()).step(module, source, indices).filter(|_| module.types.is_pointer(module[gep].ty))
}

/// Whether it is a null or undefined pointer.
pub(super) fn is_nowhere(module: &Module, pointer: Value) -> bool {
    module.is_zero(pointer) || module.is_undefined(pointer)
}

/// The forest.
impl Survey {
    fn locate(&mut self, module: &Module, pointer: Value) -> (Address, usize) {
        let address = self.addresses.of(module, pointer);
        let node = self.node(module, address.root);
        (address, node)
    }

    fn node(&mut self, module: &Module, root: Value) -> usize {
        if let Some(&node) = self.node_of.get(&root) {
            return node;
        }
        let node = self.add_node(Some(root), first_verdict(module, root));
        self.node_of.insert(root, node);
        node
    }

    fn add_node(&mut self, root: Option<Value>, verdict: Verdict) -> usize {
        let parent = self.nodes.len();
        self.nodes.push(Node { root, parent, verdict, merged_alignment: perfect_alignment() });
        parent
    }

    fn top(&mut self, mut node: usize) -> usize {
        while self.nodes[node].parent != node {
            self.nodes[node].parent = self.nodes[self.nodes[node].parent].parent;
            node = self.nodes[node].parent;
        }
        node
    }

    fn raise(&mut self, node: usize, verdict: Verdict) {
        let top = self.top(node);
        self.nodes[top].verdict = self.nodes[top].verdict.and(verdict);
    }

    fn require(&mut self, node: usize, is_plain: bool) {
        self.raise(node, if is_plain { Verdict::default() } else { Verdict::REWRITE });
    }

    fn note_pointer_inst(&mut self, inst: InstId, node: usize) {
        self.raise(node, Verdict::REWRITE);
        self.pointer_insts.push((inst, node));
    }

    /// Records that `pointer` flows into `node`.
    fn merge(&mut self, module: &Module, node: usize, pointer: Value) {
        if is_nowhere(module, pointer) {
            return;
        }
        let (address, input) = self.locate(module, pointer);
        let alignment = variable_alignment(module, &address, perfect_alignment()).at_offset(address.offset as u64);
        self.unite(node, input, alignment);
    }

    fn unite(&mut self, a: usize, b: usize, alignment: Align) {
        let (a, b) = (self.top(a), self.top(b));
        let (top, other) = (a.min(b), a.max(b));
        self.nodes[other].parent = top;
        self.nodes[top].verdict = self.nodes[a].verdict.and(self.nodes[b].verdict);
        self.nodes[top].merged_alignment =
            alignment.min(self.nodes[a].merged_alignment).min(self.nodes[b].merged_alignment);
    }
}

fn first_verdict(module: &Module, root: Value) -> Verdict {
    let Some(ty) = variable_type(module, root) else {
        let op = root.as_inst().map(|inst| module[inst].op);
        let is_followed =
            matches!(op, Some(Op::Phi | Op::Select | Op::Freeze | Op::Load { .. } | Op::Cast(CastOp::IntToPtr)));
        let restarts_chain = root.as_inst().is_some_and(|gep| own_step(module, gep).is_some());
        return if is_followed || restarts_chain || is_nowhere(module, root) {
            Verdict::REWRITE
        } else {
            Verdict::pinned(root)
        };
    };
    let is_ours = match (root, module.address_space(root)) {
        (_, GROUP_SHARED_SPACE) => true,
        (Value::Global(global), PRIVATE_SPACE) => {
            module.initializer(global).is_some() && module[global].symbol.linkage != Linkage::Appending
        }
        (_, space) => space == PRIVATE_SPACE,
    };
    Verdict {
        needs_rewrite: !plain::is_plain_variable(module, root),
        pinned_by: (!is_ours || holds_handle(module, ty)).then_some(root),
    }
}
