//! `reassociate`.

use dixel_ir::analysis::cfg::reverse_post_order;
use dixel_ir::{BinOp, Builder, Diagnostic, Flags, InstId, Module, Op, SideTable, Value};
use rustc_hash::FxHashMap;

use crate::shared::patterns::{Patterns, is_ordinary};
use crate::{Context, declare_pass};

declare_pass! {
    /// Regroups a sum or product of many terms, so that constants meet and equal parts can be shared.
    ///
    /// Terms that cancel go, and the constants become one. A pair of terms that another expression has too is
    /// computed first, for `gvn` to find. An expression with nothing to gain keeps its order. Regrouping floats
    /// changes their rounding, so it needs the `fast` flag.
    ///
    /// Before:
    /// ```llvm
    /// define i32 @sum(i32 %a, i32 %b) {
    ///   %first = add i32 %a, 3
    ///   %second = add i32 %b, 4
    ///   %sum = add i32 %first, %second
    ///   ret i32 %sum
    /// }
    /// ```
    /// After:
    /// ```llvm
    ///   %1 = add i32 %a, %b
    ///   %sum = add i32 %1, 7
    /// ```
    pub static PASS = ("reassociate", "Reassociate expressions", run);
}

/// Pairs are looked for only in expressions of up to so many terms.
const MOST_PAIRED: usize = 8;

/// A value, and whether it is subtracted.
type Term = (Value, bool);
/// An operation, two terms in order, and whether their signs differ.
type Pair = (BinOp, Value, Value, bool);

/// A tree of one operation, whose inner nodes have no other use.
struct Expression {
    op: BinOp,
    /// The root first.
    nodes: Vec<InstId>,
    terms: Vec<Term>,
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let mut is_inner: SideTable<InstId, bool> = SideTable::default();
    for function in module.definitions() {
        let blocks = reverse_post_order(module, function).into_iter();
        let insts: Vec<InstId> = blocks.flat_map(|block| module.block_insts(block)).collect();
        let (mut expressions, mut counts) = (Vec::new(), FxHashMap::<Pair, u32>::default());
        for root in insts.into_iter().rev() {
            let Some(expression) = family(module, root).filter(|_| !is_inner[root]).map(|op| gather(module, root, op))
            else {
                continue;
            };
            expression.nodes.iter().for_each(|&node| is_inner[node] = true);
            let mut pairs: Vec<Pair> = expression.pairs().map(|(pair, _)| pair).collect();
            pairs.sort_unstable();
            pairs.dedup();
            pairs.into_iter().for_each(|pair| *counts.entry(pair).or_default() += 1);
            expressions.extend((expression.terms.len() > 2).then_some(expression));
        }
        // Users go first, so no expression holds a root that has been replaced.
        for expression in expressions {
            regroup(module, context, expression, &counts);
        }
    }
    Ok(())
}

/// The commutative operation whose trees the instruction can be part of.
fn family(module: &Module, inst: InstId) -> Option<BinOp> {
    let Op::Binary(op) = module[inst].op else { return None };
    let op = [(BinOp::Sub, BinOp::Add), (BinOp::FSub, BinOp::FAdd)]
        .into_iter()
        .find(|pair| pair.0 == op)
        .map_or(op, |pair| pair.1);
    let is_free = !op.is_float() || module[inst].flags.contains(Flags::FAST);
    (op.is_commutative() && is_free && !module.types.is_vector(module[inst].ty)).then_some(op)
}

fn gather(module: &Module, root: InstId, op: BinOp) -> Expression {
    let (mut expression, mut pending) =
        (Expression { op, nodes: Vec::new(), terms: Vec::new() }, vec![(root.into(), false)]);
    while let Some((value, is_negative)) = pending.pop() {
        let is_node = |&inst: &InstId| {
            inst == root
                || module.has_one_use(value)
                    && module[inst].block == module[root].block
                    && family(module, inst) == Some(op)
        };
        match Value::as_inst(value).filter(is_node) {
            Some(node) => {
                expression.nodes.push(node);
                let subtracts = module[node].op != Op::Binary(op);
                pending.extend([
                    (module.operand(node, 1), is_negative != subtracts),
                    (module.operand(node, 0), is_negative),
                ]);
            }
            None => expression.terms.push((value, is_negative)),
        }
    }
    expression
}

impl Expression {
    fn pairs(&self) -> impl Iterator<Item = (Pair, [usize; 2])> {
        let count = if self.terms.len() <= MOST_PAIRED { self.terms.len() } else { 0 };
        (0..count).flat_map(move |second| (0..second).map(move |first| [first, second])).map(|places| {
            let [a, b] = places.map(|place| self.terms[place]);
            ((self.op, a.0.min(b.0), a.0.max(b.0), a.1 != b.1), places)
        })
    }

    /// Drops the terms that cancel or repeat each other, and makes one of the constants.
    fn reduce(&mut self, module: &mut Module) -> Option<()> {
        let (op, ty) = (self.op, module[self.nodes[0]].ty);
        let mut kept: Vec<Option<Term>> = Vec::new();
        let (mut places, mut constant) = (FxHashMap::<Term, Vec<usize>>::default(), None);
        for &(value, is_negative) in &self.terms {
            if module.as_bits(value).is_some() {
                let so_far = constant.or_else(|| is_negative.then(|| module.const_zero(ty)));
                let fold =
                    |so_far| module.fold(Op::Binary(signed(op, is_negative)), Flags::empty(), ty, &[so_far, value]);
                constant = Some(so_far.map_or(Some(value), fold)?);
                continue;
            }
            let opposite = (value, is_negative != matches!(op, BinOp::Add | BinOp::FAdd));
            match (op, places.get_mut(&opposite).filter(|others| !others.is_empty())) {
                (BinOp::Add | BinOp::FAdd | BinOp::Xor, Some(others)) => kept[others.pop()?] = None,
                (BinOp::And | BinOp::Or, Some(_)) => {}
                _ => {
                    places.entry((value, is_negative)).or_default().push(kept.len());
                    kept.push(Some((value, is_negative)));
                }
            }
        }
        constant.is_none_or(|constant| !op.is_float() || is_ordinary(module, op, constant)).then_some(())?;
        self.terms = kept.into_iter().flatten().chain(constant.map(|constant| (constant, false))).collect();
        Some(())
    }
}

fn signed(op: BinOp, is_negative: bool) -> BinOp {
    match (is_negative, op.is_float()) {
        (false, _) => op,
        (true, false) => BinOp::Sub,
        (true, true) => BinOp::FSub,
    }
}

fn regroup(
    module: &mut Module,
    context: &mut Context,
    mut expression: Expression,
    counts: &FxHashMap<Pair, u32>,
) -> Option<()> {
    let (op, root, before) = (expression.op, expression.nodes[0], expression.terms.len());
    expression.reduce(module)?;
    let is_shorter = expression.terms.len() < before;
    // Among equally common pairs all expressions must choose the same.
    let shared = expression
        .pairs()
        .filter_map(|(pair, places)| Some((*counts.get(&pair).filter(|&&count| count > 1)?, pair, places)))
        .max();
    let is_grouped = |(_, a, b, _): Pair| {
        expression.nodes.iter().any(|&node| module.operands(node).eq([a, b]) || module.operands(node).eq([b, a]))
    };
    let shared = shared.filter(|&(_, pair, _)| is_shorter || !is_grouped(pair));
    (is_shorter || shared.is_some()).then_some(())?;
    let (ty, flags, mut terms) = (module[root].ty, module[root].flags & Flags::FAST, expression.terms);
    let builder = &mut Builder::before(module, root);
    if let Some((_, (_, a, b, signs_differ), [first, second])) = shared {
        let is_negative = if terms[first].0 == a { terms[first].1 } else { terms[second].1 };
        terms.remove(second);
        terms.remove(first);
        terms.insert(0, (builder.with_flags(flags).binary(signed(op, signs_differ), a, b), is_negative));
    }
    let first = terms.iter().position(|&(_, is_negative)| !is_negative);
    let start = first.map_or_else(|| builder.const_zero(ty), |first| terms.remove(first).0);
    let result = terms.iter().fold(start, |sum, &(value, is_negative)| {
        builder.with_flags(flags).binary(signed(op, is_negative), sum, value)
    });
    if !terms.is_empty() && result.as_inst().is_some() {
        module.take_name(result, root);
    }
    let rule =
        if is_shorter { "constants meet, and opposite terms cancel" } else { "a pair that recurs is computed first" };
    context.replace(module, rule, root, result);
    expression.nodes[1..].iter().for_each(|&node| context.erase(module, rule, node));
    Some(())
}
