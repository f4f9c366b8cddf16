//! Keeps a reduction from bringing in undefined behaviour, which would make its result prove nothing.

use dixel_exec::{Inventor, Options, Program};
use dixel_ir::analysis::address::{Addresses, derives_pointer};
use dixel_ir::{BinOp, CastOp, Constant, InstId, Intrinsic, Module, Op, Value};
use rustc_hash::FxHashSet;

use super::control_flow::distances_to_exit;

/// The most that the input may take to count as one that runs.
const MOST_STEPS: u64 = 2_000_000;

/// How often each kind of undefined behaviour can be read off a module.
#[derive(Clone, Copy, Default, PartialEq, Debug)]
pub(super) struct Hazards {
    /// Pointers and handles that are null, undefined or made of a constant.
    wild: u32,
    out_of_bounds: u32,
    /// Reads of a variable that nothing writes.
    uninitialized: u32,
    /// Divisions by zero, shifts by too much, and branches on what is undefined.
    bad_operands: u32,
    /// Blocks from which no return can be reached.
    dead_ends: u32,
    never_returning: u32,
}

impl Hazards {
    pub fn of(module: &Module) -> Self {
        let (mut found, mut addresses) = (Self::default(), Addresses::default());
        let (mut read, mut written) = (Vec::new(), FxHashSet::default());
        for inst in module.all_insts().filter(|&inst| !derives_pointer(module, inst.into())) {
            found.bad_operands += u32::from(has_bad_operand(module, inst));
            // The name of a resource may be null, and so may what is compared. A marker writes nothing.
            let intrinsic = module.called_intrinsic(inst);
            let makes_handle = intrinsic.is_some() && is_handle(module, inst.into());
            let is_marker = matches!(intrinsic, Some(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd));
            if makes_handle || is_marker || matches!(module[inst].op, Op::ICmp(_)) {
                continue;
            }
            for (index, operand) in module.operands(inst).enumerate() {
                if !module.types.is_pointer(module.type_of(operand)) && !is_handle(module, operand) {
                    continue;
                }
                let address = addresses.of(module, operand);
                found.wild += u32::from(is_wild(module, address.root));
                match module[inst].op {
                    Op::Load { .. } => read.push(address.root),
                    _ => _ = written.insert(address.root),
                }
                if module.pointer_operand_index(inst) == Some(index)
                    && let Some((offset, size)) = address.constant_offset().zip(size_of(module, address.root))
                {
                    let is_store = matches!(module[inst].op, Op::Store { .. });
                    let accessed = if is_store { module.type_of(module.operand(inst, 0)) } else { module[inst].ty };
                    let end = offset.unsigned_abs().saturating_add(module.types.store_size(accessed));
                    found.out_of_bounds += u32::from(offset < 0 || end > size);
                }
            }
        }
        let is_unwritten = |root: &&Value| !written.contains(*root) && starts_undefined(module, **root);
        found.uninitialized = read.iter().filter(is_unwritten).count() as u32;
        for function in module.definitions() {
            let distances = distances_to_exit(module, function);
            found.dead_ends += module.blocks(function).filter(|block| !distances.contains_key(block)).count() as u32;
            let returns = module.entry_block(function).is_some_and(|entry| distances.contains_key(&entry));
            found.never_returning += u32::from(!returns);
        }
        found
    }

    pub fn is_within(self, allowed: Self) -> bool {
        let counts = |own: Self| {
            [own.wild, own.out_of_bounds, own.uninitialized, own.bad_operands, own.dead_ends, own.never_returning]
        };
        counts(self).into_iter().zip(counts(allowed)).all(|(count, most)| count <= most)
    }
}

fn is_handle(module: &Module, value: Value) -> bool {
    module.types.as_target(module.type_of(value)).is_some()
}

fn is_wild(module: &Module, root: Value) -> bool {
    match module.op_of(root) {
        Some(Op::Cast(CastOp::IntToPtr)) => module.constant(module.operands_of(root)[0]).is_some(),
        _ => module.is_zero(root) || module.is_undefined(root),
    }
}

fn size_of(module: &Module, root: Value) -> Option<u64> {
    match (root, module.op_of(root)) {
        (Value::Global(global), _) => Some(module.types.alloc_size(module[global].value_type)),
        (_, Some(Op::Alloca { allocated, .. })) => {
            module.types.alloc_size(allocated).checked_mul(module.as_u64(module.operands_of(root)[0])?)
        }
        _ => None,
    }
}

fn starts_undefined(module: &Module, root: Value) -> bool {
    match root {
        Value::Global(global) => module.initializer(global).is_some_and(|first| module.is_undefined(first)),
        _ => matches!(module.op_of(root), Some(Op::Alloca { .. })),
    }
}

fn has_bad_operand(module: &Module, inst: InstId) -> bool {
    let any_lane = |is_bad: &dyn Fn(Value) -> bool| {
        let right = module.operand(inst, 1);
        let lanes = module.constant(right).map_or(&[][..], Constant::operands);
        lanes.iter().chain([&right]).any(|&lane| module.is_undefined(lane) || is_bad(lane))
    };
    match module[inst].op {
        Op::Binary(BinOp::UDiv | BinOp::SDiv | BinOp::URem | BinOp::SRem) => any_lane(&|lane| module.is_zero(lane)),
        Op::Binary(BinOp::Shl | BinOp::LShr | BinOp::AShr) => {
            let width = module.types.scalar_bits(module[inst].ty).unwrap_or_default();
            any_lane(&|lane| module.as_bits(lane).is_some_and(|count| count >= width.into()))
        }
        Op::Br | Op::Switch => module.is_undefined(module.operand(inst, 0)),
        _ => false,
    }
}

/// The steps of a run on made-up buffers, if the module runs to its end and does nothing doubtful.
/// `earlier` is that of the module that it was cut from.
pub(super) fn clean_run(module: &Module, earlier: Option<u64>) -> Option<u64> {
    /// The mildest values, on which indices are likeliest to be in range.
    const ROUND: u32 = 5;
    let max_steps = earlier.map_or(MOST_STEPS, |steps| (4 * steps + 10_000).min(MOST_STEPS));
    let program = Program::new(module, None).ok()?;
    let mut pipeline = Inventor::plain(&program).make_up(0, ROUND).ok()?;
    program.complete_attributes(&mut pipeline, 0);
    let outcome = program.run(&pipeline, Options { max_steps, ..Options::default() }).ok()?;
    outcome.doubt.is_none().then_some(outcome.steps)
}
