//! `dse`.

use dixel_ir::analysis::address::{Addresses, derives_pointer};
use dixel_ir::analysis::dead_code::erase_dead;
use dixel_ir::analysis::effects::Effects;
use dixel_ir::{BlockId, Diagnostic, Flags, InstId, Intrinsic, Module, Op, Use, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::shared::behaviour::effects;
use crate::shared::handle_stores::is_variable;
use crate::shared::memory::is_lifetime_marker;
use crate::{Context, declare_pass};

declare_pass! {
    /// Erases the stores to a local variable that is never read, and whatever dies with them.
    ///
    /// Forwarding a handle leaves behind the variable that held it, which DXIL cannot express. With the parameter
    /// `overwritten` it also erases a store, to memory or to an output, that a later one in its block hides.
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
    pub static PASS = ("dse", "Dead Store Elimination", run).taking(&["overwritten"]);
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    if context.has_parameter("overwritten") {
        let blocks: Vec<BlockId> = module.functions().flat_map(|function| module.blocks(function)).collect();
        blocks.into_iter().for_each(|block| erase_overwritten(module, context, block));
    }
    let allocas = module.all_insts().filter(|&inst| matches!(module[inst].op, Op::Alloca { .. }));
    let stores: Vec<InstId> = allocas.filter_map(|alloca| stores_if_never_read(module, alloca)).flatten().collect();
    let mut operands = Vec::new();
    for store in stores {
        operands.extend(module.operands(store).filter_map(|operand| operand.as_inst()));
        context.erase(module, "the variable is never read", store);
    }
    erase_dead(module, operands);
    Ok(())
}

/// Goes backwards, remembering what will be written before anything can read it.
fn erase_overwritten(module: &mut Module, context: &mut Context, block: BlockId) {
    let (mut places, mut outputs) = (FxHashMap::<Value, FxHashSet<_>>::default(), FxHashSet::default());
    let (mut next, mut addresses) = (module.last_inst(block), Addresses::default());
    while let Some(inst) = next {
        next = module.previous_inst(inst);
        let effects = effects(module, inst);
        let root =
            module.pointer_operand_index(inst).map(|place| addresses.of(module, module.operand(inst, place)).root);
        let is_hidden = match root.filter(|&root| is_variable(module, root)) {
            _ if effects.is_empty() => false,
            Some(root) if effects == Effects::WRITES => !places
                .entry(root)
                .or_default()
                .insert((module.operand(inst, 1), module.type_of(module.operand(inst, 0)))),
            Some(root) if effects == Effects::READS => {
                places.remove(&root);
                false
            }
            None if module.called_intrinsic(inst) == Some(Intrinsic::DxStoreOutput) => {
                let mut place = module.call_args(inst);
                place.pop();
                !outputs.insert(place)
            }
            _ => {
                places = FxHashMap::default();
                if effects.intersects(Effects::WRITES | Effects::LEAVES) {
                    outputs = FxHashSet::default();
                }
                false
            }
        };
        if is_hidden {
            context.erase(module, "a later store overwrites it", inst);
        }
    }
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
