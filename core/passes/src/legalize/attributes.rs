//! `dixel-resolve-attributes`.

use dixel_dxil::ops::{DxilOp, derived};
use dixel_dxil::signature::evaluation;
use dixel_ir::{Builder, Diagnostic, Intrinsic, Module, Op, TypeId, Value};

use crate::{Context, declare_pass};

declare_pass! {
    /// Finds the input that each `EvaluateAttribute*` and `GetAttributeAtVertex` means.
    ///
    /// In HLSL these take a value, which may have come through calls and copies. DXIL's operations name a component
    /// of the input signature instead. Once calls are inlined and variables are in registers, the pass follows the
    /// value back to its load, through swizzles, conversions and selects.
    ///
    /// Before:
    ///
    /// ```llvm
    /// declare float @dixel.evaluate.EvalCentroid.f32(float)
    ///
    /// define float @centroid() {
    ///   %uv = call float @llvm.dx.load.input(i32 0, i32 0, i8 1, i32 poison)
    ///   %inside = call float @dixel.evaluate.EvalCentroid.f32(float %uv)
    ///   ret float %inside
    /// }
    /// ```
    ///
    /// After:
    ///
    /// ```llvm
    ///   %1 = call float @dixel.op.EvalCentroid.f32(i32 0, i32 0, i8 1)
    ///   ret float %1
    /// ```
    pub static PASS = ("dixel-resolve-attributes", "Dixel Resolve Attributes", run);
}

/// How many instructions may lie between one request and its loads.
const STEPS: u32 = 256;

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let requests = module.functions().filter_map(|function| Some((function, evaluation::operation(module, function)?)));
    for (function, op) in requests.collect::<Vec<_>>() {
        let mut calls: Vec<_> = module.users(function).filter(|&user| module.callee(user) == Some(function)).collect();
        calls.sort_unstable();
        calls.dedup();
        for call in calls {
            let (value, count) = (module.operand(call, 0), module.args(function).count());
            let operands = (1..count).map(|index| module.operand(call, index)).collect();
            let mut search = Search { builder: Builder::before(module, call), op, operands, steps: STEPS };
            let found = search.evaluate(value, None).unwrap_or_else(|| {
                let error =
                    module.error_at(call, "attribute evaluation can only be done on values taken directly from inputs");
                context.report(error.with_help("evaluate the input first, and compute with the result"));
                value
            });
            module.replace_inst(call, found);
        }
        if module.users(function).next().is_none() {
            module.erase_function(function);
        }
    }
    Ok(())
}

struct Search<'m> {
    builder: Builder<'m>,
    op: DxilOp,
    operands: Vec<Value>,
    steps: u32,
}

impl Search<'_> {
    /// Computes a scalar, or one lane of a vector, again from evaluated inputs.
    fn evaluate(&mut self, value: Value, lane: Option<u32>) -> Option<Value> {
        self.steps = self.steps.checked_sub(1)?;
        let inst = value.as_inst()?;
        let (op, ty) = (self.builder[inst].op, self.builder.types.scalar(self.builder[inst].ty));
        let operands: Vec<Value> = self.builder.operands(inst).collect();
        match (op, &operands[..]) {
            (Op::Call(_), &[_, element, row, column, ..])
                if self.builder.called_intrinsic(inst) == Some(Intrinsic::DxLoadInput) =>
            {
                let column = self.builder.as_u32(column)?.saturating_add(lane.unwrap_or(0));
                let column = self.builder.const_int(TypeId::I8, column.into());
                let args = [&[element, row, column], &self.operands[..]].concat();
                Some(derived::call(&mut self.builder, self.op, ty, &args).into())
            }
            (Op::ExtractElement, &[vector, index]) => match self.builder.as_u32(index) {
                Some(lane) => self.evaluate(vector, Some(lane)),
                None => self.evaluate_vector(vector).map(|vector| self.builder.extract_element(vector, index)),
            },
            (Op::InsertElement, &[vector, element, index]) => match self.builder.as_u32(index)? == lane? {
                true => self.evaluate(element, None),
                false => self.evaluate(vector, lane),
            },
            (Op::ShuffleVector(mask), &[first, second]) => {
                let (lane, count) = (*self.builder[mask].get(lane? as usize)?, self.lane_count(first)?);
                if lane < count { self.evaluate(first, Some(lane)) } else { self.evaluate(second, Some(lane - count)) }
            }
            (Op::Select, &[condition, first, second]) => {
                let (first, second) = (self.evaluate(first, lane)?, self.evaluate(second, lane)?);
                let condition = self.lane_of(condition, lane);
                Some(self.builder.select(condition, first, second))
            }
            (Op::Cast(cast), &[source]) if self.lane_count(source) == self.lane_count(value) => {
                self.evaluate(source, lane).map(|source| self.builder.cast(cast, source, ty))
            }
            // How a bool is read.
            (Op::ICmp(predicate), &[source, zero]) if self.builder.is_zero(zero) => {
                let (source, zero) = (self.evaluate(source, lane)?, self.lane_of(zero, lane));
                Some(self.builder.icmp(predicate, source, zero))
            }
            _ => None,
        }
    }

    fn evaluate_vector(&mut self, vector: Value) -> Option<Value> {
        let ty = self.builder.type_of(vector);
        let empty = self.builder.poison(ty);
        (0..self.lane_count(vector)?).try_fold(empty, |whole, lane| {
            self.evaluate(vector, Some(lane)).map(|element| self.builder.insert_lane(whole, element, lane))
        })
    }

    fn lane_count(&self, value: Value) -> Option<u32> {
        self.builder.types.lanes(self.builder.type_of(value))
    }

    fn lane_of(&mut self, value: Value, lane: Option<u32>) -> Value {
        lane.filter(|_| self.lane_count(value).is_some()).map_or(value, |lane| self.builder.extract_lane(value, lane))
    }
}
