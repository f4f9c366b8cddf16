//! Finds the groups of variables whose pointers meet, and decides which groups to rewrite.

use dixel_ir::analysis::address::{Address, Addresses, derives_pointer};
use dixel_ir::{Align, CastOp, Constant, InstId, Linkage, Module, Op, Type, TypeId, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::access::{Access, perfect_alignment, variable_alignment};
use super::{GROUP_SHARED_SPACE, PRIVATE_SPACE, plain, variable_type};
use crate::shared::memory::is_lifetime_marker;
use crate::shared::transfers::Transfer;

/// The node of all pointers that pass through memory or integers, where any of them may come out as any other.
const ESCAPED: usize = 0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    /// LLVM's passes handle it.
    Plain,
    Rewrite,
    /// Code that we cannot see or change depends on its layout.
    Pinned,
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
}

/// Variables that share their pointers.
pub(super) struct Group {
    pub variables: Vec<Value>,
    pub merged_alignment: Align,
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

/// Whether `test` holds for the type or for any type within it.
pub(super) fn any_part(module: &Module, ty: TypeId, test: &dyn Fn(TypeId) -> bool) -> bool {
    let (mut pending, mut seen) = (Vec::new(), FxHashSet::default());
    let mut next = Some(ty);
    while let Some(part) = next {
        if test(part) {
            return true;
        }
        pending.extend(module.types[part].parts().filter(|&inner| seen.insert(inner)));
        next = pending.pop();
    }
    false
}

pub(super) fn holds_handle(module: &Module, ty: TypeId) -> bool {
    any_part(module, ty, &|part| matches!(module.types[part], Type::Target(_)))
}

impl Survey {
    pub fn of(module: &Module) -> Self {
        let escaped =
            Node { root: None, parent: ESCAPED, verdict: Verdict::Plain, merged_alignment: perfect_alignment() };
        let mut survey = Self {
            allocas: Vec::new(),
            addresses: Addresses::default(),
            nodes: vec![escaped],
            node_of: FxHashMap::default(),
            accesses: Vec::new(),
            pointer_insts: Vec::new(),
            holders: Vec::new(),
            seen_constants: FxHashSet::default(),
        };
        for global in module.globals() {
            if let Some(initializer) = module.initializer(global).filter(|&value| module.names_global(value)) {
                survey.visit_initializer(module, global.into(), initializer);
            }
        }
        module.all_insts().for_each(|inst| survey.visit(module, inst));
        survey.settle_holders();
        survey
    }

    pub fn has_work(&self) -> bool {
        self.nodes.iter().enumerate().any(|(index, node)| node.parent == index && node.verdict == Verdict::Rewrite)
    }

    pub fn into_work(mut self, module: &Module) -> Work {
        let (mut groups, mut group_of) = (Vec::<Group>::new(), FxHashMap::default());
        let mut numbers = FxHashMap::default();
        let mut is_rewritten = vec![false; self.nodes.len()];
        for (index, is_rewritten) in is_rewritten.iter_mut().enumerate() {
            let top = self.top(index);
            *is_rewritten = self.nodes[top].verdict == Verdict::Rewrite;
            let Some(root) = self.nodes[index].root.filter(|_| *is_rewritten) else { continue };
            let number = *numbers.entry(top).or_insert_with(|| {
                groups.push(Group { variables: Vec::new(), merged_alignment: self.nodes[top].merged_alignment });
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
                let compared = self.add_node(None, Verdict::Rewrite);
                module.operands(inst).for_each(|input| self.merge(module, compared, input));
                self.note_pointer_inst(inst, compared);
            }
            Op::Cast(CastOp::PtrToInt) if is_pointer(module.operand(inst, 0)) => {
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
                None => module.operands(inst).rev().skip(1).for_each(|argument| self.pin_within(module, argument)),
            },
            _ => module.operands(inst).for_each(|operand| self.pin_within(module, operand)),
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
        data.for_each(|(_, value)| self.pin_within(module, value));
        let scalar = module.types.scalar(access.ty);
        if !scalar.is_float() && !module.types.is_int(scalar) {
            if any_part(module, access.ty, &|part| module.types.is_pointer(part)) {
                self.raise(ESCAPED, Verdict::Pinned);
                self.holders.push(node);
            } else if holds_handle(module, access.ty) {
                self.raise(node, Verdict::Pinned);
            }
        }
    }

    fn visit_transfer(&mut self, module: &Module, inst: InstId, transfer: &Transfer) {
        let target = self.locate(module, transfer.target.0).1;
        let mut nodes = [target; 2];
        for (node, (pointer, _)) in nodes.iter_mut().zip(transfer.pointers()) {
            *node = self.locate(module, pointer).1;
            self.raise(*node, Verdict::Rewrite);
        }
        self.accesses.push((inst, nodes));
    }

    /// Pointers in an initializer escape. Those inside other constant expressions cannot be followed.
    fn visit_initializer(&mut self, module: &Module, global: Value, initializer: Value) {
        let holder = self.node(module, global);
        if self.nodes[holder].verdict == Verdict::Pinned {
            return self.pin_within(module, initializer);
        }
        self.holders.push(holder);
        let (mut pending, mut seen) = (vec![initializer], FxHashSet::default());
        while let Some(constant) = pending.pop() {
            if let Some(Constant::Aggregate(elements)) = module.constant(constant) {
                pending
                    .extend(elements.iter().filter(|&&element| module.names_global(element) && seen.insert(element)));
            } else if module.types.is_pointer(module.type_of(constant)) {
                self.merge(module, ESCAPED, constant);
            } else {
                self.pin_within(module, constant);
                self.raise(holder, Verdict::Pinned);
            }
        }
    }

    /// Pins what a pointer points to, or whatever a constant names.
    fn pin_within(&mut self, module: &Module, value: Value) {
        if module.types.is_pointer(module.type_of(value)) {
            if !is_nowhere(module, value) {
                let node = self.locate(module, value).1;
                self.raise(node, Verdict::Pinned);
            }
        } else if module.names_global(value) && self.seen_constants.insert(value) {
            module.operands_of(value).into_iter().for_each(|part| self.pin_within(module, part));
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
        let verdict = tops.iter().map(|&top| self.nodes[top].verdict).fold(Verdict::Rewrite, Verdict::max);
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
        self.nodes[top].verdict = self.nodes[top].verdict.max(verdict);
    }

    fn require(&mut self, node: usize, is_plain: bool) {
        self.raise(node, if is_plain { Verdict::Plain } else { Verdict::Rewrite });
    }

    fn note_pointer_inst(&mut self, inst: InstId, node: usize) {
        self.raise(node, Verdict::Rewrite);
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
        self.nodes[top].verdict = self.nodes[a].verdict.max(self.nodes[b].verdict);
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
            Verdict::Rewrite
        } else {
            Verdict::Pinned
        };
    };
    let is_ours = match (root, module.address_space(root)) {
        (_, GROUP_SHARED_SPACE) => true,
        (Value::Global(global), PRIVATE_SPACE) => {
            module.initializer(global).is_some() && module[global].symbol.linkage != Linkage::Appending
        }
        (_, space) => space == PRIVATE_SPACE,
    };
    if !is_ours || holds_handle(module, ty) {
        Verdict::Pinned
    } else if plain::is_plain_variable(module, root) {
        Verdict::Plain
    } else {
        Verdict::Rewrite
    }
}
