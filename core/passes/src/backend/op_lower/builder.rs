//! Making calls of DXIL operations, and checking that the target has them.

use std::ops::{Deref, DerefMut};

use dixel_dxil::ops::{DxilOp, Effect, OpType, Overload, types};
use dixel_dxil::resource::creates_handle;
use dixel_dxil::{ResourceType, ShaderInfo, Stage, Version};
use dixel_ir::{AttrKind, Attribute, Builder, CallId, CallInfo, FuncId, InstId, Intrinsic, Module, Op, TypeId, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The error is a message about the call that is being lowered.
pub type Lowered<T> = Result<T, String>;

pub type Values = SmallVec<[Value; 12]>;

pub struct Declarations {
    handle: TypeId,
    is_for_hlsl: bool,
    /// The function and the call's attributes for each operation and overload that has been used.
    operations: FxHashMap<(DxilOp, TypeId), (FuncId, CallId)>,
}

impl Declarations {
    pub fn new(module: &mut Module, is_for_hlsl: bool) -> Self {
        Self {
            is_for_hlsl,
            handle: types::resolve(&mut module.types, OpType::Handle, TypeId::VOID),
            operations: FxHashMap::default(),
        }
    }
}

/// A builder in front of the call that is being lowered.
pub struct OpBuilder<'m> {
    builder: Builder<'m>,
    declarations: &'m mut Declarations,
    pub info: &'m ShaderInfo,
    pub call: InstId,
    pub called: Option<Intrinsic>,
    pub args: SmallVec<[Value; 8]>,
}

impl<'m> Deref for OpBuilder<'m> {
    type Target = Builder<'m>;

    fn deref(&self) -> &Builder<'m> {
        &self.builder
    }
}

impl DerefMut for OpBuilder<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}

impl<'m> OpBuilder<'m> {
    pub fn new(module: &'m mut Module, info: &'m ShaderInfo, declarations: &'m mut Declarations, call: InstId) -> Self {
        let (args, called) = (module.call_args(call), module.called_intrinsic(call));
        Self { builder: Builder::before(module, call), declarations, info, call, called, args }
    }

    pub fn has_dxil(&self, minor: u32) -> bool {
        self.info.target.dxil >= Version::new(1, minor)
    }

    pub fn is_for_hlsl(&self) -> bool {
        self.declarations.is_for_hlsl
    }

    pub fn result(&self) -> TypeId {
        self.type_of(self.call)
    }

    /// Calls an operation that is named after the lowered call. One without overloads ignores `overload`.
    pub fn op(&mut self, op: DxilOp, overload: TypeId, args: &[Value]) -> Lowered<Value> {
        self.op_with_suffix(op, overload, args, "")
    }

    pub fn op_with_suffix(&mut self, op: DxilOp, overload: TypeId, args: &[Value], suffix: &str) -> Lowered<Value> {
        let overload = if op.overloads().is_empty() { TypeId::VOID } else { overload };
        let (function, call) = match self.declarations.operations.get(&(op, overload)) {
            Some(&known) => known,
            None => self.declare(op, overload).map_err(|problem| cannot_create(op, &problem))?,
        };
        let opcode = self.const_i32(op.opcode());
        let operands: Values = [opcode].into_iter().chain(args.iter().copied()).chain([function.into()]).collect();
        if !self.accepts(function, &operands) {
            return Err(cannot_create(op, "Invalid overload type"));
        }
        if self.has_name(self.call) {
            self.builder.named_after(self.call, suffix);
        }
        let result = self.result_type(function);
        Ok(self.insert(Op::Call(call), result, &operands).into())
    }

    /// A handle keeps its target type until its own call is lowered, which may come later.
    fn accepts(&self, function: FuncId, operands: &[Value]) -> bool {
        let fits = |(param, &arg): (_, &Value)| {
            self.type_of(param) == self.type_of(arg) || self.called_intrinsic(arg).is_some_and(creates_handle)
        };
        self.builder.args(function).len() + 1 == operands.len() && self.builder.args(function).zip(operands).all(fits)
    }

    fn declare(&mut self, op: DxilOp, overload: TypeId) -> Lowered<(FuncId, CallId)> {
        let scalar = self.check_target(op, overload)?.map_or("", Overload::name);
        let suffix = self.types.as_struct(overload).and_then(|record| record.name.as_deref()).unwrap_or(scalar);
        let name = ["dx.op.", op.class(), if suffix.is_empty() { "" } else { "." }, suffix].concat();
        let mut ty = types::function(&mut self.types, op, overload);
        // A mesh payload may be in group-shared memory.
        if let (DxilOp::DispatchMesh, Some(&payload)) = (op, self.args.last()) {
            let params = [TypeId::I32, TypeId::I32, TypeId::I32, TypeId::I32, self.type_of(payload)];
            ty = self.types.function(TypeId::VOID, &params);
        }
        let function = self.function_named(&name).unwrap_or_else(|| self.add_function(&name, ty));
        if self.function_type(function) != ty {
            return Err(format!("@{name} is declared with another type"));
        }
        let attributes = self.attributes.function_list(call_attributes(op));
        let call = self.intern_call(CallInfo { attributes, ..CallInfo::plain(ty) });
        self.declarations.operations.insert((op, overload), (function, call));
        Ok((function, call))
    }

    fn check_target(&self, op: DxilOp, ty: TypeId) -> Lowered<Option<Overload>> {
        let overload = if self.types.is_aggregate(ty) { Some(Overload::Struct) } else { types::overload(ty) };
        let overload = overload.filter(|&overload| op.overloads().contains(overload));
        if !self.has_dxil(op.min_minor_version()) {
            let (version, minor) = (self.info.target.dxil, op.min_minor_version());
            Err(format!("No valid overloads for DXIL version {version}; it needs shader model 6.{minor}"))
        } else if overload.is_none() && !op.overloads().is_empty() {
            Err("Invalid overload type".into())
        } else if !op.is_allowed_in(self.info.target.stage) && !self.is_judged_by_entry() {
            let stages = Stage::ALL.iter().filter(|&&stage| op.is_allowed_in(stage)).map(|stage| stage.name());
            Err(format!("Invalid stage; it is only for: {}", stages.collect::<Vec<_>>().join(", ")))
        } else {
            Ok(overload)
        }
    }

    /// In a whole library, `dixel-check-legality` holds each call against the stage of its own entry.
    fn is_judged_by_entry(&self) -> bool {
        self.info.target.stage == Stage::Library && self.info.validator.is_some()
    }

    /// Gives the lowered call's users `value` instead.
    pub fn finish(&mut self, value: Value) {
        if self.result() != TypeId::VOID {
            self.builder.replace_uses(self.call, value);
        }
    }

    /// The handle that is argument number `index`.
    pub fn handle(&self, index: usize) -> Lowered<Value> {
        let handle = self.args[index];
        let is_lowered = self.type_of(handle) == self.declarations.handle;
        if is_lowered || self.called_intrinsic(handle).is_some_and(creates_handle) {
            return Ok(handle);
        }
        Err("this handle cannot be traced to one binding or heap index, and DXIL has no other kind".into())
    }

    /// What the first argument is a handle to.
    pub fn resource_type(&self) -> Lowered<ResourceType> {
        let param = self.callee(self.call).and_then(|callee| self.builder.args(callee).next());
        let ty = param.and_then(|param| ResourceType::of(&self.types, self.type_of(param)));
        ty.ok_or_else(|| "the first argument is not a handle to a resource".into())
    }
}

fn call_attributes(op: DxilOp) -> Vec<Attribute> {
    let memory = match op.effect() {
        Effect::Pure => "none",
        // LLVM leaves this one unmarked.
        Effect::Reads if op != DxilOp::RawBufferLoad => "read",
        _ => return Vec::new(),
    };
    vec![Attribute::Text(AttrKind::Memory, memory.into())]
}

fn cannot_create(op: DxilOp, problem: &str) -> String {
    use DxilOp::*;
    // Where LLVM has a name of its own, its messages use that.
    let name = match op {
        FAbs => "Abs",
        Acos => "ACos",
        Asin => "ASin",
        Atan => "ATan",
        Hcos => "HCos",
        Hsin => "HSin",
        Htan => "HTan",
        Exp => "Exp2",
        Frc => "Frac",
        Log => "Log2",
        Rsqrt => "RSqrt",
        Round_ne => "Round",
        Round_ni => "Floor",
        Round_pi => "Ceil",
        Round_z => "Trunc",
        Bfrev => "Rbits",
        Countbits => "CountBits",
        IMax => "SMax",
        IMin => "SMin",
        _ => op.name(),
    };
    format!("Cannot create {name} operation: {problem}")
}
