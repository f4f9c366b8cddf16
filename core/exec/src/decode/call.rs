//! Calls: of the module's own functions, of intrinsics and of DXIL operations.

use dixel_dxil::ops::{DxilOp, derived};
use dixel_dxil::signature::evaluation;
use dixel_ir::{InstId, Intrinsic, TypeId, Value};

use super::{Decoder, Slots, malformed};
use crate::code::Slot;
use crate::error::{Error, Result};
use crate::scalar::{Float, Kind};

/// A call's arguments, without a DXIL operation's opcode.
pub struct Call<'a> {
    /// The callee's name.
    pub name: &'a str,
    pub values: &'a [Value],
    pub slots: Vec<Slots>,
    /// The kind of the first argument's scalars.
    pub input: Kind,
    pub ty: TypeId,
    /// The kind of each scalar in the result.
    pub results: Vec<Kind>,
}

impl Call<'_> {
    pub fn value(&self, index: usize) -> Result<Value> {
        self.values.get(index).copied().ok_or_else(malformed)
    }

    /// The first `count` arguments.
    pub fn first(&self, count: usize) -> Result<&[Slots]> {
        self.slots.get(..count).ok_or_else(malformed)
    }

    pub fn lanes(&self, index: usize) -> Result<&[Slot]> {
        Ok(self.slots.get(index).ok_or_else(malformed)?)
    }

    pub fn scalar(&self, index: usize) -> Result<Slot> {
        self.lanes(index)?.first().copied().ok_or_else(malformed)
    }

    /// The first `N` arguments, which are scalars.
    pub fn scalars<const N: usize>(&self) -> Result<[Slot; N]> {
        self.first(N)?.concat().try_into().map_err(|_| malformed())
    }

    pub fn float(&self) -> Result<Float> {
        self.input.float().ok_or_else(malformed)
    }

    pub fn output(&self) -> Result<Kind> {
        self.results.first().copied().ok_or_else(malformed)
    }

    pub fn unsupported(&self) -> Error {
        let name = self.name.split(".tdx.").next().unwrap_or(self.name);
        Error::unsupported(&format!("@{name}"))
    }
}

fn is_only_a_hint(intrinsic: Intrinsic) -> bool {
    use Intrinsic::*;
    matches!(
        intrinsic,
        Donothing
            | Sideeffect
            | FakeUse
            | ExperimentalNoaliasScopeDecl
            | InvariantEnd
            | Debugtrap
            | Stackrestore
            | Prefetch
            | ClearCache
            | VarAnnotation
            | CodeviewAnnotation
            | Pseudoprobe
            | Pcmarker
            | InstrprofCover
            | InstrprofIncrement
            | InstrprofIncrementStep
            | ExperimentalStackmap
            | XrayCustomevent
            | XrayTypedevent
            | DbgDeclare
            | DbgValue
            | DbgAssign
            | DbgLabel
    )
}

impl Decoder<'_> {
    pub fn call(&mut self, inst: InstId) -> Result<Slots> {
        let module = self.module;
        let callee = module.callee(inst).ok_or_else(|| Error::unsupported("an indirect call"))?;
        let (name, arguments) = (module.name(callee), module.call_args(inst));
        match module.intrinsic(callee) {
            Some(intrinsic) if is_only_a_hint(intrinsic) => Ok(Slots::new()),
            Some(Intrinsic::Annotation | Intrinsic::PtrAnnotation) => self.value(arguments[0]),
            Some(
                Intrinsic::AllowRuntimeCheck
                | Intrinsic::AllowUbsanCheck
                | Intrinsic::ExperimentalWidenableCondition
                | Intrinsic::PublicTypeTest,
            ) => Ok(Slots::from_elem(self.number(1u32), 1)),
            Some(intrinsic) => {
                let call = self.arguments(name, &arguments, module[inst].ty)?;
                self.intrinsic(intrinsic, &call)
            }
            None if !module.is_declaration(callee) => self.call_function(callee, &arguments),
            None if name.starts_with("dx.op.") => {
                let opcode = arguments.first().and_then(|&opcode| module.as_u32(opcode)).ok_or_else(malformed)?;
                let op = DxilOp::from_opcode(opcode);
                let op = op.ok_or_else(|| Error::unsupported(&format!("DXIL operation {opcode}, which is unknown")))?;
                let call = self.arguments(name, &arguments[1..], module[inst].ty)?;
                self.dx_op(op, &call)
            }
            None if name.starts_with("dixel.evaluate.") => {
                let op = evaluation::operation(module, callee).ok_or_else(malformed)?;
                let call = self.arguments(name, &arguments, module[inst].ty)?;
                self.evaluate_value(op, &call)
            }
            None => {
                let op = derived::operation(module, callee);
                let op = op.ok_or_else(|| Error::unsupported(&format!("@{name}, which has no body")))?;
                let call = self.arguments(name, &arguments, module[inst].ty)?;
                self.dx_op(op, &call)
            }
        }
    }

    fn arguments<'v>(&mut self, name: &'v str, values: &'v [Value], ty: TypeId) -> Result<Call<'v>> {
        let slots = values.iter().map(|&value| self.value(value)).collect::<Result<_>>()?;
        let input = values.first().and_then(|&first| self.kind_of(first).ok()).unwrap_or(Kind::WORD);
        Ok(Call { name, values, slots, input, ty, results: self.kinds(ty)? })
    }

    /// An argument that must be a constant.
    pub fn immediate(&self, call: &Call, index: usize) -> Result<u32> {
        let constant = self.module.as_u32(call.value(index)?);
        constant.ok_or_else(|| Error::unsupported(&format!("@{} with a variable for argument {index}", call.name)))
    }

    /// The choice that a constant argument names.
    pub fn choice<T: Copy>(&self, call: &Call, index: usize, choices: &[T]) -> Result<T> {
        choices.get(self.immediate(call, index)? as usize).copied().ok_or_else(malformed)
    }
}
