//! `dixel-legalize-types`.

mod composites;
mod integers;
mod pairs;
mod split;

use dixel_dxil::{Stage, Target};
use dixel_ir::{Diagnostic, FuncId, InstId, Module};
use rustc_hash::FxHashMap;

use crate::{Context, declare_pass};

declare_pass! {
    /// Rewrites the values whose types DXIL lacks, keeping what they compute.
    ///
    /// DXIL has integers of 1, 16, 32 and 64 bits, and no vectors or aggregates but those that its operations take
    /// and give. An optimizer leaves others: an `i8` counter, an `i3` made of three comparisons, an `i65` in the
    /// closed form of a loop, a phi of structs. Vectors and aggregates are split into their scalars, and a bitcast
    /// between them becomes shifts. An odd integer is held in the next wider type, or in two `i64`, with zeros above
    /// it. Signed `i8` arithmetic that cannot overflow is left to `dxil-legalize`.
    ///
    /// Afterwards every value has a type that DXIL has, but for those bytes and for what its operations take and give.
    ///
    /// Before:
    /// ```llvm
    /// define i32 @next(i32 %x) {
    ///   %small = trunc i32 %x to i5
    ///   %sum = add i5 %small, 1
    ///   %signed = sext i5 %sum to i32
    ///   ret i32 %signed
    /// }
    /// ```
    /// After:
    /// ```llvm
    ///   %small = and i32 %x, 31
    ///   %1 = add i32 %small, 1
    ///   %sum = and i32 %1, 31
    ///   %2 = shl i32 %sum, 27
    ///   %signed = ashr i32 %2, 27
    ///   ret i32 %signed
    /// ```
    pub static PASS = ("dixel-legalize-types", "Dixel Legalize Types", run).sparing_lowered_libraries();
}

fn run(module: &mut Module, _: &mut Context) -> Result<(), Diagnostic> {
    let is_library = Target::parse(&module.triple).is_ok_and(|target| target.stage == Stage::Library);
    let mut composites = composites::Composites::default();
    for function in module.definitions() {
        let needs_work = |inst| {
            may_fold(module, inst)
                || !module[inst].is_word_arithmetic()
                    && (composites::is_illegal(module, inst, is_library) || integers::is_illegal(module, inst))
        };
        // Most functions need none, and one walk finds that out.
        if !module.function_insts(function).any(needs_work) {
            continue;
        }
        fold_operands(module, function);
        if module.function_insts(function).any(|inst| composites::is_illegal(module, inst, is_library)) {
            split::split_function(module, function, &mut composites)?;
        }
        if module.function_insts(function).any(|inst| integers::is_illegal(module, inst)) {
            split::split_function(module, function, &mut integers::Integers)?;
        }
    }
    Ok(())
}

fn may_fold(module: &Module, inst: InstId) -> bool {
    module.operands(inst).any(|operand| module.may_hold_unfolded(operand))
}

/// LLVM leaves a constant bitcast that changes the number of lanes unfolded, with whatever is built on it.
fn fold_operands(module: &mut Module, function: FuncId) {
    let mut known = FxHashMap::default();
    for inst in module.function_insts(function).filter(|&inst| may_fold(module, inst)).collect::<Vec<_>>() {
        for (index, operand) in module.operand_list(inst).into_iter().enumerate() {
            let plain = module.fold_within(operand, &mut known);
            if plain != operand {
                module.set_operand(inst, index, plain);
            }
        }
    }
}
