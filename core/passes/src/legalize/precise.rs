//! `dixel-precise`.

use std::ops::Range;

use dixel_ir::analysis::address::Addresses;
use dixel_ir::{Diagnostic, Flags, InstId, Intrinsic, Module, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::shared::hints::{is_precise, mark_precise};
use crate::shared::memory::pointer_uses;
use crate::shared::transfers::is_copy;
use crate::{Context, declare_pass};

declare_pass! {
    /// Spreads `precise` backwards, from a marked variable or store to everything that its value is computed from.
    ///
    /// It follows operands, and goes from a load to the stores that may have written its bytes. Arithmetic on the
    /// way loses its fast-math flags, and calls are marked `!dx.precise`. So neither the optimizer nor a driver
    /// may fuse or reorder any of it.
    ///
    /// Before:
    /// ```llvm
    /// define void @position(float %a, float %b, ptr %out) {
    ///   %product = fmul fast float %a, %b
    ///   %sum = fadd fast float %product, %a
    ///   store float %sum, ptr %out, !dx.precise !0
    ///   ret void
    /// }
    /// !0 = !{i32 1}
    /// ```
    /// After:
    /// ```llvm
    ///   %product = fmul float %a, %b
    ///   %sum = fadd float %product, %a
    /// ```
    pub static PASS = ("dixel-precise", "Dixel Propagate Precise", run);
}

/// After so many different reads, the whole of a variable counts as read.
const MOST_READS: usize = 64;
const EVERYTHING: Range<i64> = i64::MIN..i64::MAX;

#[derive(Default)]
struct Spread {
    pending: Vec<InstId>,
    addresses: Addresses,
    variables: FxHashMap<Value, Variable>,
}

#[derive(Default)]
struct Variable {
    /// The writes that no precise read has seen yet.
    writes: Vec<(InstId, Range<i64>)>,
    reads: Vec<Range<i64>>,
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    if module.metadata.find_kind("dx.precise").is_none() {
        return Ok(());
    }
    let mut spread = Spread::default();
    for inst in module.all_insts().filter(|&inst| is_precise(module, inst)) {
        match module[inst].op {
            Op::Alloca { .. } => spread.read(module, inst.into(), None),
            _ => spread.pending.push(inst),
        }
    }
    for global in module.globals().filter(|&global| is_precise(module, global)) {
        spread.read(module, global.into(), None);
    }
    let mut seen = FxHashSet::default();
    while let Some(inst) = spread.pending.pop() {
        if !seen.insert(inst) {
            continue;
        }
        spread.pending.extend(module.operands(inst).filter_map(Value::as_inst));
        match module[inst].op {
            Op::Load { .. } => {
                spread.read(module, module.operand(inst, 0), Some(module.types.store_size(module[inst].ty)))
            }
            Op::Call(_) if module.called_intrinsic(inst).is_some_and(is_copy) => {
                spread.read(module, module.operand(inst, 1), module.as_u64(module.operand(inst, 2)));
            }
            Op::Call(_) if module.types.scalar(module[inst].ty).is_float() => mark_precise(module, inst),
            _ => {}
        }
        if module[inst].flags.intersects(Flags::FAST) {
            context.fired("a precise value is computed from it", inst, None);
            // HLSL's `pow` is a logarithm and an exponential even when it is precise, which is what `afn` says.
            let kept = if module.called_intrinsic(inst) == Some(Intrinsic::Pow) { Flags::AFN } else { Flags::empty() };
            module.set_flags(inst, module[inst].flags - (Flags::FAST - kept));
        }
    }
    Ok(())
}

impl Spread {
    fn bytes(&mut self, module: &Module, pointer: Value, size: Option<u64>) -> (Value, Range<i64>) {
        let address = self.addresses.of(module, pointer);
        let bytes = address.constant_offset().zip(size).map(|(start, size)| start..start.saturating_add_unsigned(size));
        (address.root, bytes.unwrap_or(EVERYTHING))
    }

    fn read(&mut self, module: &Module, pointer: Value, size: Option<u64>) {
        let (root, bytes) = self.bytes(module, pointer, size);
        if !self.variables.contains_key(&root) {
            let mut variable = Variable::default();
            for used in pointer_uses(module, root).unwrap_or_default() {
                let size = match (module[used.user].op, used.index) {
                    (Op::Store { .. }, 1) => {
                        Some(module.types.store_size(module.type_of(module.operand(used.user, 0))))
                    }
                    (Op::Call(_), 0) if module.called_intrinsic(used.user).is_some_and(is_copy) => {
                        module.as_u64(module.operand(used.user, 2))
                    }
                    _ => continue,
                };
                variable.writes.push((used.user, self.bytes(module, module.operand(used.user, used.index), size).1));
            }
            self.variables.insert(root, variable);
        }
        let Some(variable) = self.variables.get_mut(&root).filter(|known| !known.reads.contains(&bytes)) else {
            return;
        };
        let bytes = if variable.reads.len() < MOST_READS { bytes } else { EVERYTHING };
        let seen =
            variable.writes.extract_if(.., |(_, written)| written.start < bytes.end && bytes.start < written.end);
        self.pending.extend(seen.map(|(write, _)| write));
        if bytes != EVERYTHING {
            variable.reads.push(bytes);
        }
    }
}
