//! The rules for calls, most of which are of DXIL's operations.

use dixel_dxil::ops::DxilOp::{self, *};
use dixel_dxil::ops::{OpType, Overload, types};
use dixel_dxil::{Entry, ShaderInfo, Stage, Version};
use dixel_ir::print::type_text;
use dixel_ir::{FuncId, InstId, Intrinsic, Module, Op, TypeId};
use rustc_hash::FxHashSet;

use super::resources::Accesses;
use super::{Checked, require, stages};

pub struct Calls<'m> {
    module: &'m Module,
    info: &'m ShaderInfo,
    accesses: Accesses<'m>,
    /// The functions that have been checked for calls of each operation.
    declarations: FxHashSet<(FuncId, DxilOp)>,
}

impl<'m> Calls<'m> {
    pub fn new(module: &'m Module, info: &'m ShaderInfo) -> Self {
        Self { module, info, accesses: Accesses::new(module, info), declarations: FxHashSet::default() }
    }

    /// `entry` is the one that the instruction's function belongs to.
    pub fn check(&mut self, inst: InstId, entry: Option<&Entry>) -> Checked {
        let module = self.module;
        if self.accesses.is_status(inst.into()) {
            let is_checked = |user| DxilOp::called_by(module, user) == Some(CheckAccessFullyMapped);
            return require(
                module.users(inst).all(is_checked),
                "a resource access's status can go only to CheckAccessFullyMapped",
            );
        }
        if !matches!(module[inst].op, Op::Call(_)) {
            return Ok(());
        }
        let callee = module.callee(inst).ok_or("DXIL has no indirect calls")?;
        if let Some(op) = DxilOp::called_by(module, inst) {
            if self.declarations.insert((callee, op)) {
                require(
                    is_name_of(op, module.name(callee)),
                    "this opcode does not belong to this function or overload",
                )?;
                require(
                    has_types_of(module, op, callee),
                    "this function is not declared with the types of its opcode",
                )?;
            }
            return self.check_operation(inst, op, entry);
        }
        require(
            !module.name(callee).starts_with("dx.op."),
            "this opcode is not known: Dixel has the operations of shader models up to 6.8",
        )?;
        match module.intrinsic(callee) {
            Some(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd) => {
                require(self.has_model(6), "lifetime markers need shader model 6.6")
            }
            Some(_) => Err("DXIL has no such intrinsic".into()),
            None => require(
                !module.is_declaration(callee) || self.info.target.stage == Stage::Library,
                "only a library may call a function that it does not define",
            ),
        }
    }

    fn has_model(&self, minor: u32) -> bool {
        self.info.target.shader_model >= Version::new(6, minor)
    }

    fn check_operation(&self, call: InstId, op: DxilOp, entry: Option<&Entry>) -> Checked {
        let module = self.module;
        let arity = op.param_types().len();
        require(module.operands(call).len() == arity + 2, "this call does not have the arguments of its opcode")?;
        require(self.has_model(op.min_minor_version()), "this operation needs a later shader model")?;
        stages::check_operation(module, self.info, entry, call, op)?;
        let is_half = || module.type_of(module.operand(call, 1)) == TypeId::HALF;
        require(
            !matches!(op, IsNaN | IsInf | IsFinite | IsNormal)
                || !is_half()
                || self.has_model(9)
                || !self.info.validator_at_least(9),
            "testing the class of a half needs shader model 6.9",
        )?;
        let is_known = |operand| module.as_u32(module.operand(call, operand)).is_some();
        require(
            !matches!(op, BarrierByMemoryType | BarrierByMemoryHandle)
                || is_known(2) && (op == BarrierByMemoryHandle || is_known(1)),
            "a barrier's flags must be constant",
        )?;
        let is_infinite = || module.as_f64(module.operand(call, 1)).is_some_and(f64::is_infinite);
        require(
            !matches!(op, Asin | Acos | Log | DerivCoarseX | DerivCoarseY | DerivFineX | DerivFineY) || !is_infinite(),
            "this operation is not defined for an infinite constant",
        )?;
        stages::check_call(module, entry, call, op)?;
        self.accesses.check(call, op)?;
        self.accesses.check_ranges(call, entry)
    }
}

fn is_name_of(op: DxilOp, function: &str) -> bool {
    let (class, suffix) = function.trim_start_matches("dx.op.").split_once('.').unzip();
    let fits =
        |overload: Overload| matches!(overload, Overload::Struct | Overload::Object) || suffix == Some(overload.name());
    match op.overloads().is_empty() {
        true => function.strip_prefix("dx.op.") == Some(op.class()),
        false => class == Some(op.class()) && op.overloads().iter().any(fits),
    }
}

fn has_types_of(module: &Module, op: DxilOp, function: FuncId) -> bool {
    let fits = |(wanted, ty): (OpType, TypeId)| match (wanted, types::overload(ty)) {
        (OpType::T, Some(overload)) => module.name(function).ends_with(overload.name()),
        (OpType::T, None) => op.takes_struct() || op == CreateHandleForLib,
        (OpType::FloatPtr, _) => module.types.is_pointer(ty),
        _ => type_text(module, ty).starts_with(wanted.name().trim_end_matches('T')),
    };
    let wanted = [op.result_type(), OpType::I32].into_iter().chain(op.param_types().iter().copied());
    let params = module.args(function).map(|arg| module.type_of(arg));
    wanted.zip([module.result_type(function)].into_iter().chain(params)).all(fits)
}
