//! Calls, and what intrinsics ask of their arguments beyond their signatures.

use super::{Verdict, Verifier, fail, require, type_name};
use crate::{Diagnostic, InstId, Intrinsic, Module, TypeId, Value};

pub(crate) fn wrong_signature(module: &Module, intrinsic: Intrinsic, function_type: TypeId) -> Diagnostic {
    let (name, ty) = (intrinsic.name(), type_name(module, function_type));
    Diagnostic::error(format!("invalid intrinsic signature: no overload of '@{name}' has type {ty}"))
}

impl Verifier<'_> {
    pub(super) fn call(&self, call: InstId, operands: &[Value]) -> Verdict {
        let module = self.module;
        let (Some(info), [args @ .., Value::Func(callee)]) = (module.call_info(call), operands) else { return Ok(()) };
        if info.function_type != module.function_type(*callee) {
            let [called, own] = [info.function_type, module.function_type(*callee)].map(|ty| type_name(module, ty));
            return fail(format!("{} has type {own}, but is called as {called}", self.name(*callee)));
        }
        let Some(intrinsic) = module.intrinsic(*callee) else { return Ok(()) };
        let is_missing = |&index: &usize| intrinsic.is_immediate(index) && module.as_bits(args[index]).is_none();
        if let Some(index) = (0..args.len()).find(is_missing) {
            return fail(format!("argument {} of '@{}' must be a constant number", index + 1, intrinsic.name()));
        }
        match self.intrinsic_rule(intrinsic, module[call].ty, args) {
            (true, _) => self.lanes_agree(intrinsic, module[call].ty, args),
            (false, rule) => fail(format!("'@{}' {rule}", intrinsic.name())),
        }
    }

    /// Whether the call keeps its intrinsic's own rule, and that rule.
    fn intrinsic_rule(&self, intrinsic: Intrinsic, result: TypeId, args: &[Value]) -> (bool, &'static str) {
        use Intrinsic::*;
        let (module, types) = (self.module, &self.module.types);
        let element = |index: usize| types.scalar(module.type_of(args[index]));
        let bits = |ty| u64::from(types.scalar_bits(types.scalar(ty)).unwrap_or(0));
        let number = |index: usize| module.as_u64(args[index]).unwrap_or(0);
        let is_matrix =
            |ty, rows, columns| types.lanes(ty).map(u64::from) == Some(number(rows) * number(columns)) && bits(ty) > 0;
        let has_matrix = |index: usize, rows, columns| is_matrix(module.type_of(args[index]), rows, columns);
        const MATRIX: &str = "takes vectors of one kind of number, as long as its dimensions say";
        match intrinsic {
            Bswap => (bits(result) % 16 == 0, "takes an even number of bytes"),
            Scmp | Ucmp => (bits(result) >= 2, "needs two bits for its result"),
            IsFpclass => (number(1) < 1 << 10, "has only ten classes to test"),
            SmulFix | SmulFixSat => (number(2) < bits(result), "takes a scale below its width"),
            UmulFix | UmulFixSat => (number(2) <= bits(result), "takes a scale up to its width"),
            Memcpy | MemcpyInline | Memmove | Memset | MemsetInline => {
                (types.is_int(module.type_of(args[2])), "takes one integer as its length")
            }
            VectorReduceFadd | VectorReduceFmul | VectorReduceFmax | VectorReduceFmin | VectorReduceFmaximum
            | VectorReduceFminimum => (result.is_float(), "takes floating-point values"),
            VectorReduceAdd | VectorReduceMul | VectorReduceAnd | VectorReduceOr | VectorReduceXor
            | VectorReduceSmax | VectorReduceSmin | VectorReduceUmax | VectorReduceUmin => {
                (types.is_int(result), "takes integers")
            }
            MatrixTranspose => (is_matrix(result, 1, 2), MATRIX),
            MatrixMultiply => {
                let is_alike = element(0) == element(1) && element(0) == types.scalar(result);
                (is_alike && has_matrix(0, 2, 3) && has_matrix(1, 3, 4) && is_matrix(result, 2, 4), MATRIX)
            }
            MatrixColumnMajorLoad => (is_matrix(result, 3, 4) && types.is_int(module.type_of(args[1])), MATRIX),
            MatrixColumnMajorStore => (has_matrix(0, 4, 5) && types.is_int(module.type_of(args[2])), MATRIX),
            _ if intrinsic.is_elementwise() || matches!(intrinsic, DxAll | DxAny) => {
                (bits(element(0)) > 0, "takes numbers")
            }
            _ => (true, ""),
        }
    }

    /// The overloads of an elementwise intrinsic are independent, but must have the same number of lanes.
    fn lanes_agree(&self, intrinsic: Intrinsic, result: TypeId, args: &[Value]) -> Verdict {
        if !intrinsic.is_elementwise() {
            return Ok(());
        }
        let types = &self.module.types;
        let lanes = types.lanes(self.module.type_of(args[0]));
        let results_agree = match types.as_struct(result) {
            Some(record) => record.fields.iter().all(|&field| types.lanes(field) == lanes),
            None => types.lanes(result) == lanes,
        };
        let fits = |&arg: &Value| types.lanes(self.module.type_of(arg)).is_none_or(|own| Some(own) == lanes);
        require(results_agree && args.iter().all(fits), "the arguments and results of this call differ in their lanes")
    }
}
