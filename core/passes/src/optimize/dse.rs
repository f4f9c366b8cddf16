//! `dse`.

use dixel_ir::analysis::address::derives_pointer;
use dixel_ir::analysis::dead_code::erase_dead;
use dixel_ir::{Diagnostic, Flags, InstId, Module, Op, Use};

use crate::shared::memory::is_lifetime_marker;
use crate::{Context, declare_pass};

declare_pass! {
    /// Erases the stores to a local variable that is never read, and whatever dies with them.
    ///
    /// Forwarding a handle leaves behind the variable that held it, which DXIL cannot express. LLVM's pass of
    /// this name also finds stores that later ones overwrite; this one leaves those alone.
    ///
    /// Before:
    /// ```llvm
    /// define i32 @identity(i32 %x) {
    ///   %copy = alloca i32
    ///   store i32 %x, ptr %copy
    ///   ret i32 %x
    /// }
    /// ```
    /// After:
    /// ```llvm
    /// define i32 @identity(i32 %x) {
    ///   ret i32 %x
    /// }
    /// ```
    pub static PASS = ("dse", "Dead Store Elimination", run);
}

fn run(module: &mut Module, _: &mut Context) -> Result<(), Diagnostic> {
    let allocas = module.all_insts().filter(|&inst| matches!(module[inst].op, Op::Alloca { .. }));
    let stores: Vec<InstId> = allocas.filter_map(|alloca| stores_if_never_read(module, alloca)).flatten().collect();
    let mut operands = Vec::new();
    for store in stores {
        operands.extend(module.operands(store).filter_map(|operand| operand.as_inst()));
        module.erase(store);
    }
    erase_dead(module, operands);
    Ok(())
}

fn stores_if_never_read(module: &Module, alloca: InstId) -> Option<Vec<InstId>> {
    let (mut stores, mut pointers) = (Vec::new(), vec![alloca]);
    while let Some(pointer) = pointers.pop() {
        for Use { user, index } in module.uses(pointer) {
            let is_plain_store = matches!(module[user].op, Op::Store { atomic: None, .. })
                && !module[user].flags.contains(Flags::VOLATILE);
            if is_plain_store && index == 1 {
                stores.push(user);
            } else if derives_pointer(module, user.into()) {
                pointers.push(user);
            } else if !is_lifetime_marker(module, user) {
                return None;
            }
        }
    }
    Some(stores)
}
