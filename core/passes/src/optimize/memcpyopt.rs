//! `memcpyopt`.

use dixel_ir::{BinOp, Builder, Diagnostic, FuncId, InstId, Module, Op, SideTable, TypeId, Value};
use smallvec::SmallVec;

use crate::shared::behaviour::{effects, is_handle, operation};
use crate::shared::filled_arrays::FilledArray;
use crate::shared::patterns::Patterns;
use crate::{Context, declare_pass};

declare_pass! {
    /// Reads the original in place of a local copy of it.
    ///
    /// HLSL passes arrays by value, so handing a constant buffer's array to a function copies all of it, and a variable
    /// index keeps the copy in memory. By now the copy is one store for each element. If these store the same read
    /// of unchanging memory at evenly spaced places, each load becomes that read, and the array goes.
    ///
    /// Before:
    /// ```llvm
    /// declare float @row(i32) nounwind willreturn memory(none)
    /// define float @pick(i32 %i) {
    ///   %copy = alloca [2 x float]
    ///   %first = call float @row(i32 4)
    ///   store float %first, ptr %copy
    ///   %second = call float @row(i32 5)
    ///   %slot = getelementptr [2 x float], ptr %copy, i32 0, i32 1
    ///   store float %second, ptr %slot
    ///   %at = getelementptr [2 x float], ptr %copy, i32 0, i32 %i
    ///   %picked = load float, ptr %at
    ///   ret float %picked
    /// }
    /// ```
    /// After:
    /// ```llvm
    ///   %1 = add i32 %i, 4
    ///   %2 = call float @row(i32 %1)
    ///   ret float %2
    /// ```
    pub static PASS = ("memcpyopt", "MemCpy Optimization", run);
}

/// How many instructions one read may take, with its address and the extraction of its lane.
const MOST_STEPS: u32 = 8;

/// An element's value as a function of its number.
enum Formula {
    Same(Value),
    /// `base + first + number * stride`
    Spaced {
        base: Option<Value>,
        first: i64,
        stride: i64,
    },
    /// This instruction, on other operands.
    Like(InstId, Vec<Formula>),
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let mut places: SideTable<InstId, u32> = SideTable::default();
    for function in module.definitions() {
        let is_alloca = |&inst: &InstId| matches!(module[inst].op, Op::Alloca { .. });
        let allocas: Vec<InstId> = module.function_insts(function).filter(is_alloca).collect();
        if !allocas.is_empty() {
            module.function_insts(function).zip(0..).for_each(|(inst, place)| places[inst] = place);
            forward_all(module, context, function, &allocas, &places);
        }
    }
    Ok(())
}

fn forward_all(
    module: &mut Module,
    context: &mut Context,
    function: FuncId,
    allocas: &[InstId],
    places: &SideTable<InstId, u32>,
) {
    let dominators = module.dominators(function);
    let precedes = |module: &Module, first: InstId, second: InstId| match (module[first].block, module[second].block) {
        (Some(upper), Some(lower)) if upper != lower => dominators.dominates(upper, lower),
        _ => places[first] < places[second],
    };
    for &alloca in allocas {
        let Some(array) = FilledArray::of(module, alloca).filter(|array| array.values.len() as u64 == array.count)
        else {
            continue;
        };
        // One store that runs before every load vouches for the values that all elements share.
        let last = array
            .writes
            .iter()
            .copied()
            .filter(|&write| matches!(module[write].op, Op::Store { .. }))
            .max_by_key(|&store| places[store]);
        let is_filled_first = last.is_some_and(|last| {
            array.writes.iter().all(|&write| module[write].block == module[last].block)
                && array.loads.iter().all(|(load, _)| precedes(module, last, *load))
        });
        let values: Vec<Value> = (0..array.count).map(|number| array.values[&number]).collect();
        let formula = is_filled_first.then(|| formula(module, &values, &mut { MOST_STEPS })).flatten();
        let Some(formula @ Formula::Like(..)) = formula else { continue };
        let numbers: Option<Vec<_>> =
            array.loads.iter().map(|(load, address)| array.element_of(module, *load, address)).collect();
        let Some(numbers) = numbers else { continue };
        let mut results = Vec::new();
        for ((load, _), (index, offset)) in array.loads.iter().zip(numbers) {
            let builder = &mut Builder::before(module, *load);
            let index = index.unwrap_or_else(|| builder.const_i32(0));
            results.push((*load, build(builder, &formula, index, offset)));
        }
        // An index may be one of the loads, so these stay until all reads are made.
        results.into_iter().for_each(|(load, value)| {
            context.replace(module, "the original is read in place of its copy", load, value)
        });
        array.writes.into_iter().for_each(|write| context.erase(module, "the copy is no longer read", write));
    }
}

fn formula(module: &Module, values: &[Value], steps: &mut u32) -> Option<Formula> {
    let first = *values.first()?;
    if values.iter().all(|&value| value == first) {
        return Some(Formula::Same(first));
    }
    if module.type_of(first) == TypeId::I32
        && let Some(spaced) = spaced(module, values)
    {
        return Some(spaced);
    }
    *steps = steps.checked_sub(1)?;
    // Each access must name its resource, and only a handle's own index may vary.
    let model = first.as_inst().filter(|&model| effects(module, model).is_empty() && !is_handle(module, first))?;
    let (op, count) = (module[model].op, module.operand_count(model));
    let is_alike = |inst: &InstId| {
        module[*inst].op == op && module[*inst].flags == module[model].flags && module.operand_count(*inst) == count
    };
    let insts: Vec<InstId> = values.iter().map(|value| value.as_inst().filter(is_alike)).collect::<Option<_>>()?;
    let operand = |place: usize| {
        let column: Vec<Value> = insts.iter().map(|&inst| module.operand(inst, place)).collect();
        let found = formula(module, &column, steps)?;
        let may_vary = match op {
            Op::Call(_) => {
                module.called_intrinsic(model).is_none_or(is_buffer_read) && operation(module, model).is_none()
            }
            Op::ExtractValue(_) | Op::Cast(_) | Op::ICmp(_) | Op::ExtractElement => place == 0,
            _ => false,
        };
        (may_vary || matches!(found, Formula::Same(_))).then_some(found)
    };
    Some(Formula::Like(model, (0..count).map(operand).collect::<Option<_>>()?))
}

fn is_buffer_read(intrinsic: dixel_ir::Intrinsic) -> bool {
    use dixel_ir::Intrinsic::*;
    matches!(
        intrinsic,
        DxResourceLoadCbufferrow2 | DxResourceLoadCbufferrow4 | DxResourceLoadCbufferrow8 | DxResourceLoadRawbuffer
    )
}

fn spaced(module: &Module, values: &[Value]) -> Option<Formula> {
    let parts = |&value: &Value| match (module.as_i64(value), module.as_binary_int(value, BinOp::Add)) {
        (Some(number), _) => (None, number),
        (_, Some((base, offset))) => (Some(base), offset),
        _ => (Some(value), 0),
    };
    let (base, first) = parts(values.first()?);
    let stride = parts(values.get(1)?).1 - first;
    let fits = |(value, number): (&Value, i64)| parts(value) == (base, first + number * stride);
    values.iter().zip(0..).all(fits).then_some(Formula::Spaced { base, first, stride })
}

/// The value of element `index + offset`.
fn build(builder: &mut Builder, formula: &Formula, index: Value, offset: i64) -> Value {
    match *formula {
        Formula::Same(value) => value,
        Formula::Spaced { base, first, stride } => {
            let scaled = if stride == 1 { index } else { builder.binary_int(BinOp::Mul, index, stride) };
            let moved = base.map_or(scaled, |base| builder.binary(BinOp::Add, base, scaled));
            builder.binary_int(BinOp::Add, moved, first.wrapping_add(offset.wrapping_mul(stride)))
        }
        Formula::Like(model, ref operands) => {
            let operands: SmallVec<[Value; 4]> =
                operands.iter().map(|operand| build(builder, operand, index, offset)).collect();
            builder.copy(model, &operands).into()
        }
    }
}
