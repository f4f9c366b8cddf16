//! `dixel-clamp-indices`.

use dixel_dxil::resource::Handles;
use dixel_dxil::{Entry, metadata};
use dixel_ir::analysis::post_dominators::PostDominators;
use dixel_ir::{BlockId, Diagnostic, FuncId, InstId, Module};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::shared::behaviour::is_handle;
use crate::shared::ranges::{Range, ranges};
use crate::{Context, declare_pass};

declare_pass! {
    /// Moves into its range a constant that lies outside it, on a path that a thread need not take, with a warning.
    ///
    /// Unrolling and inlining leave an index past the end of an array of resources, a constant buffer or an input
    /// behind a test that keeps it from being used. The validator refuses it all the same, as it does such a texel
    /// offset. If every thread must reach the constant, it stays, and `dixel-check-legality` refuses it.
    ///
    /// Before:
    /// ```llvm
    /// %dx.types.Handle = type { ptr }
    /// declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
    /// define void @main() {
    ///   br i1 false, label %rare, label %done
    /// rare:
    ///   %third = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 2, i1 false)
    ///   br label %done
    /// done:
    ///   ret void
    /// }
    ///
    /// !dx.shaderModel = !{!0}
    /// !dx.resources = !{!1}
    /// !dx.entryPoints = !{!4}
    /// !0 = !{!"vs", i32 6, i32 0}
    /// !1 = !{!2, null, null, null}
    /// !2 = !{!3}
    /// !3 = !{i32 0, ptr undef, !"two", i32 0, i32 0, i32 2, i32 11, i32 0, null}
    /// !4 = !{ptr @main, !"main", null, !1, null}
    /// ```
    /// After:
    /// ```llvm
    ///   %third = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 1, i1 false)
    /// ```
    pub static PASS = ("dixel-clamp-indices", "Dixel Clamp Indices", run);
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let has_branches = |&function: &FuncId| module.blocks(function).nth(1).is_some();
    let functions = Vec::from_iter(module.functions().filter(has_branches));
    if functions.is_empty() || !metadata::is_lowered(module) {
        return Ok(());
    }
    let info = context.shader_info(module);
    let handles = Handles::new(module, &info.resources);
    let owners: FxHashMap<FuncId, &Entry> =
        info.entries.iter().flat_map(|entry| entry.functions().map(move |function| (function, entry))).collect();
    let mut strays: Vec<(InstId, Range, i64)> = Vec::new();
    for function in functions {
        let mut certain = None;
        for inst in module.function_insts(function) {
            for range in ranges(module, &handles, owners.get(&function).copied(), inst) {
                let Some(nearest) = range.nearest(module, inst) else { continue };
                let certain = certain.get_or_insert_with(|| certain_blocks(module, function));
                strays.extend((!is_surely_used(module, certain, inst, 2)).then_some((inst, range, nearest)));
            }
        }
    }
    for (inst, range, nearest) in strays {
        let warning = Diagnostic::warning(range.rule).at(module.span_of(inst));
        context.report(warning.with_help("the nearest constant that is allowed takes its place"));
        let nearest = module.const_int(module.type_of(module.operand(inst, range.operand)), nearest);
        module.set_operand(inst, range.operand, nearest);
    }
    Ok(())
}

/// A handle may be made ahead of the test that guards its use, which is up to `steps` annotations away.
fn is_surely_used(module: &Module, certain: &FxHashSet<BlockId>, inst: InstId, steps: u32) -> bool {
    let is_passed_on = steps > 0 && is_handle(module, inst.into()) && module.has_uses(inst);
    module[inst].block.is_some_and(|block| certain.contains(&block))
        && (!is_passed_on || module.users(inst).any(|user| is_surely_used(module, certain, user, steps - 1)))
}

/// The blocks on every path through a function.
fn certain_blocks(module: &Module, function: FuncId) -> FxHashSet<BlockId> {
    let tree = PostDominators::new(module, function);
    module.entry_block(function).into_iter().flat_map(|entry| tree.chain(entry).chain([entry])).collect()
}
