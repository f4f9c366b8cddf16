//! `scalarizer`.

mod bitcast;
mod lanes;
mod split;

use dixel_ir::analysis::cfg::reverse_post_order;
use dixel_ir::{Diagnostic, FuncId, Module};

use self::split::Splitter;
use crate::{Context, declare_pass};

declare_pass! {
    /// Splits each operation on a vector into one operation for each lane.
    ///
    /// DXIL has no vector instructions. Where something still needs a whole vector, such as a buffer store that is
    /// not lowered yet, the vector is put together again with `insertelement`.
    ///
    /// The parameter `load-store` splits loads and stores too. `no-variable-insert-extract` keeps `insertelement`
    /// and `extractelement` with a variable index, which otherwise become chains of `select`.
    ///
    /// Before:
    /// ```llvm
    /// define float @second_of_sum(<2 x float> %a, <2 x float> %b) {
    ///   %sum = fadd <2 x float> %a, %b
    ///   %y = extractelement <2 x float> %sum, i32 1
    ///   ret float %y
    /// }
    /// ```
    /// After:
    /// ```llvm
    ///   %a.i1 = extractelement <2 x float> %a, i64 1
    ///   %b.i1 = extractelement <2 x float> %b, i64 1
    ///   %sum.i1 = fadd float %a.i1, %b.i1
    ///   ret float %sum.i1
    /// ```
    pub static PASS = ("scalarizer", "Scalarize vector operations", run)
        .taking(&["load-store", "no-load-store", "variable-insert-extract", "no-variable-insert-extract"]).sparing_lowered_libraries();
}

#[derive(Clone, Copy)]
struct Options {
    load_store: bool,
    variable_insert_extract: bool,
}

impl Options {
    fn parse(context: &Context) -> Self {
        let mut options = Self { load_store: false, variable_insert_extract: true };
        for parameter in context.parameters() {
            let negated = parameter.strip_prefix("no-");
            let is_load_store = negated.unwrap_or(parameter) == "load-store";
            let option = if is_load_store { &mut options.load_store } else { &mut options.variable_insert_extract };
            *option = negated.is_none();
        }
        options
    }
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let mut splitter = Splitter::new(Options::parse(context));
    for function in module.definitions() {
        split_function(module, function, &mut splitter)?;
    }
    Ok(())
}

fn split_function(module: &mut Module, function: FuncId, splitter: &mut Splitter) -> Result<(), Diagnostic> {
    let blocks = reverse_post_order(module, function);
    splitter.lanes.enter(&blocks);
    for block in blocks {
        let mut next = module.first_inst(block);
        while let Some(inst) = next {
            let is_store_done = splitter.visit(module, inst)?;
            next = module.next_inst(inst);
            if is_store_done {
                module.erase(inst);
            }
        }
    }
    splitter.lanes.finish(module);
    Ok(())
}
