//! `instcombine`.

mod calls;
mod casts;
mod choices;
mod comparisons;
mod floats;
mod integers;
mod site;

use dixel_ir::analysis::cfg::reverse_post_order;
use dixel_ir::analysis::dead_code::erase_unreachable_blocks;
use dixel_ir::{Diagnostic, FuncId, Id, InstId, Module, Op, SideTable, Value};

use self::site::Site;
use crate::shared::behaviour::is_unused;
use crate::shared::simplify::simplify;
use crate::{Context, declare_pass};

declare_pass! {
    /// Rewrites a few instructions at a time into fewer or cheaper ones, or into the one form that other rules expect.
    ///
    /// Each rule has a name, which the trace shows beside its work. A rule on floats fires only if the flags of every
    /// instruction that it touches allow it, so `precise` code and code compiled with `-Gis` keeps its rounding. The
    /// rules are for scalars: in DXIL every vector is split into lanes.
    ///
    /// Before:
    /// ```llvm
    /// define i32 @offset(i32 %i) {
    ///   %words = mul i32 %i, 2
    ///   %bytes = mul i32 %words, 4
    ///   ret i32 %bytes
    /// }
    /// ```
    /// After:
    /// ```llvm
    ///   %bytes = shl i32 %i, 3
    ///   ret i32 %bytes
    /// ```
    pub static PASS = ("instcombine", "Combine redundant instructions", run);
}

/// A name, and a rewrite that gives the new result. That is the instruction itself if it was changed in place.
type Rule = (&'static str, fn(&mut Site) -> Option<Value>);

/// Rules that undid each other would stop after so many visits for each instruction.
const VISITS: usize = 32;

fn rules(module: &Module, inst: InstId) -> [&'static [Rule]; 2] {
    let is_number = |value: Value| module.types.scalar_bits(module.type_of(value)).is_some_and(|bits| bits <= 64);
    match module[inst].op {
        Op::Br => [choices::BRANCHES, &[]],
        _ if !is_number(inst.into()) || !module.operands(inst).next().is_some_and(is_number) => [&[], &[]],
        Op::Binary(op) if op.is_float() => [floats::rules(op), choices::OPERANDS],
        Op::Binary(op) => [integers::rules(op), choices::OPERANDS],
        Op::FNeg => [floats::NEGATIONS, choices::OPERANDS],
        Op::ICmp(_) => [comparisons::INTEGERS, choices::OPERANDS],
        Op::FCmp(_) => [comparisons::FLOATS, choices::OPERANDS],
        Op::Cast(_) => [casts::RULES, choices::OPERANDS],
        Op::Select => [choices::SELECTS, &[]],
        Op::Phi => [choices::PHIS, &[]],
        Op::Call(_) => [calls::RULES, &[]],
        _ => [&[], &[]],
    }
}

#[derive(Default)]
struct Worklist {
    pending: Vec<InstId>,
    is_pending: SideTable<InstId, bool>,
}

impl Worklist {
    fn add(&mut self, insts: impl Iterator<Item = InstId>) {
        self.pending.extend(insts.filter(|&inst| !std::mem::replace(&mut self.is_pending[inst], true)));
    }

    /// An operand that loses a user may die, or leave its last user free to absorb it.
    fn release(&mut self, module: &Module, operands: &[Value]) {
        for operand in operands.iter().filter_map(|operand| operand.as_inst()) {
            match module.only_user(operand) {
                Some(user) => self.add([user].into_iter()),
                None => self.add((!module.has_uses(operand)).then_some(operand).into_iter()),
            }
        }
    }
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let mut work = Worklist::default();
    module.definitions().into_iter().for_each(|function| combine(module, context, function, &mut work));
    Ok(())
}

fn combine(module: &mut Module, context: &mut Context, function: FuncId, work: &mut Worklist) {
    erase_unreachable_blocks(module, function);
    work.pending.clear();
    work.add(reverse_post_order(module, function).into_iter().flat_map(|block| module.block_insts(block)));
    work.pending.reverse();
    for _ in 0..VISITS * (work.pending.len() + 8) {
        let Some(inst) = work.pending.pop() else { break };
        work.is_pending[inst] = false;
        if module.is_erased(inst) {
            continue;
        }
        let (operands, first_new) = (module.operand_list(inst), module.inst_capacity());
        if is_unused(module, inst) {
            context.erase(module, "nothing uses the result", inst);
        } else if let Some((value, rule)) = simplify(module, inst).or_else(|| apply_rules(module, inst)) {
            work.add(module.users(inst));
            if value == inst.into() {
                context.fired(rule, inst, None);
                work.add([inst].into_iter());
            } else {
                if value.as_inst().is_some_and(|new| new.index() >= first_new) {
                    module.take_name(value, inst);
                }
                context.replace(module, rule, inst, value);
            }
            work.add((first_new..module.inst_capacity()).rev().map(InstId::from_index));
        } else {
            continue;
        }
        work.release(module, &operands);
    }
}

fn apply_rules(module: &mut Module, inst: InstId) -> Option<(Value, &'static str)> {
    let rules = Some(rules(module, inst)).filter(|[first, _]| !first.is_empty())?;
    let site = &mut Site::new(module, inst);
    rules.into_iter().flatten().find_map(|&(name, rule)| Some((rule(site)?, name)))
}
