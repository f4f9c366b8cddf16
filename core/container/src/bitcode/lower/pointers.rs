//! Gives each pointer a type, and converts it where a use needs another.
//!
//! Allocas, globals and GEPs say what they point to. Any other pointer points to what all its uses agree on, or else
//! to `i8`. The validator refuses a bitcast between pointees of different sizes, so the first element of an
//! aggregate is reached by a GEP of zeros instead.

use super::*;

impl Lowerer<'_> {
    /// Looks through a bitcast between pointers, which the uses of its result make again if they need it.
    #[inline]
    pub(super) fn uncast(&self, value: ir::Value) -> ir::Value {
        let cast_operand = |value: ir::Value| {
            let inst = value.as_inst()?;
            let is_cast = self.module[inst].op == ir::Op::Cast(ir::CastOp::BitCast);
            (is_cast && self.module.types.is_pointer(self.module[inst].ty)).then(|| self.module.operand(inst, 0))
        };
        // Only the first cast of a chain goes, so that this takes constant time.
        let is_plain_pointer = |&operand: &ir::Value| {
            self.module.types.is_pointer(self.module.type_of(operand)) && cast_operand(operand).is_none()
        };
        cast_operand(value).filter(is_plain_pointer).unwrap_or(value)
    }

    /// A function's type, in which a pointer points to what is declared for it, or else to what it is used as.
    pub(super) fn signature(&mut self, function: ir::FuncId) -> Lowered<TypeId> {
        let (module, overload) = (self.module, struct_overload(self.module, function));
        let result = self.returned_type(function)?;
        let list = &module.attributes[module[function].attributes];
        let parameter = |(index, arg): (usize, ir::ArgId)| {
            let declared = match module.attributes.find(list.param(index), ir::AttrKind::ByRef) {
                Some(&ir::Attribute::Type(_, pointee)) => Some(pointee),
                _ => overload,
            };
            match declared.filter(|_| module.types.is_pointer(module.type_of(arg))) {
                Some(pointee) => self.pointer_to(pointee, module.type_of(arg)),
                None => self.type_by_uses(arg.into()),
            }
        };
        let parameters = module.args(function).enumerate().map(parameter).collect::<Lowered<_>>()?;
        let variadic = self.module.types.as_function(self.module.function_type(function)).is_some_and(|it| it.variadic);
        Ok(self.view.types.intern(Type::Function { result, parameters, variadic }))
    }

    fn returned_type(&mut self, function: ir::FuncId) -> Lowered<TypeId> {
        let result = self.module.result_type(function);
        match struct_overload(self.module, function).filter(|_| self.module.types.is_pointer(result)) {
            Some(pointee) => self.pointer_to(pointee, result),
            None => self.ty(result),
        }
    }

    /// The type of an instruction's result, which can be asked for before the instruction is lowered.
    #[inline]
    pub(super) fn result_type(&mut self, inst: ir::InstId) -> Lowered<TypeId> {
        match self.module[inst].ty {
            ir::TypeId::VOID => Ok(TypeId::NONE),
            ty if self.module.types.is_pointer(ty) => self.pointer_result_type(inst),
            ty => self.ty(ty),
        }
    }

    fn pointer_result_type(&mut self, inst: ir::InstId) -> Lowered<TypeId> {
        if let Some(ty) = self.locals.pointer_types[inst] {
            return Ok(ty);
        }
        let ir::Inst { op, ty, .. } = self.module[inst];
        let ty = match op {
            ir::Op::Alloca { allocated, .. } => self.pointer_to(allocated, ty)?,
            ir::Op::Gep { source } => self.gep_type(source, self.module.operands(inst).skip(1), ty)?,
            ir::Op::Phi | ir::Op::Select | ir::Op::Freeze | ir::Op::Cast(_) => self.type_by_uses(inst.into())?,
            _ => match self.module.callee(inst).filter(|&callee| self.module.result_type(callee) == ty) {
                Some(callee) => self.returned_type(callee)?,
                None => self.ty(ty)?,
            },
        };
        self.locals.pointer_types[inst] = Some(ty);
        Ok(ty)
    }

    fn type_by_uses(&mut self, value: ir::Value) -> Lowered<TypeId> {
        let (module, ty) = (self.module, self.module.type_of(value));
        if !module.types.is_pointer(ty) {
            return self.ty(ty);
        }
        let casts =
            module.users(value).map(ir::Value::Inst).filter(|&user| user != value && self.uncast(user) == value);
        let uses = module.uses(value).chain(casts.flat_map(|cast| module.uses(cast)));
        let mut accessed = uses.filter_map(|used| accessed_type(module, used));
        let agreed = accessed.next().filter(|&first| accessed.all(|other| other == first));
        self.pointer_to(agreed.unwrap_or(ir::TypeId::I8), ty)
    }

    /// A pointer to `pointee` in the address space of `like`.
    pub(super) fn pointer_to(&mut self, pointee: ir::TypeId, like: ir::TypeId) -> Lowered<TypeId> {
        if let Some((_, pointer)) = self.pointers[pointee].filter(|&(opaque, _)| opaque == like) {
            return Ok(pointer);
        }
        let space = self.module.types.address_space(like).ok_or_else(|| cannot_write("a vector of addresses"))?;
        let lowered = self.ty(pointee)?;
        let pointer = self.view.types.pointer(lowered, space);
        self.pointers[pointee] = Some((like, pointer));
        Ok(pointer)
    }

    pub(super) fn gep_type(
        &mut self,
        source: ir::TypeId,
        indices: impl Iterator<Item = ir::Value>,
        result: ir::TypeId,
    ) -> Lowered<TypeId> {
        let step = |ty, index| self.module.types.element(ty, self.module.as_u64(index).unwrap_or(0));
        let element = indices.skip(1).try_fold(source, step);
        self.pointer_to(element.ok_or_else(|| cannot_write("a GEP that leads to no element"))?, result)
    }

    /// Makes a GEP's operands agree with the type of its base, and returns the operation.
    pub(super) fn typed_gep(
        &mut self,
        source: ir::TypeId,
        flags: ir::Flags,
        base_type: TypeId,
        operands: &mut Vec<Value>,
    ) -> Lowered<Op> {
        let (source, inbounds) = (self.ty(source)?, flags.contains(ir::Flags::INBOUNDS));
        let (pointee, space) = self.view.types.target(base_type).unwrap_or((source, 0));
        if pointee == source {
            return Ok(Op::Gep { source, inbounds });
        }
        if let Some((depth, parent)) = self.first_element_path(pointee, source)
            && matches!(self.view.types[parent], Type::Array(..))
            && operands.len() > 1
        {
            // Stepping from an array's first element is indexing the array.
            operands.splice(1..1, vec![self.integer(32, 0); depth]);
            return Ok(Op::Gep { source: pointee, inbounds });
        }
        let wanted = self.view.types.pointer(source, space);
        operands[0] = self.coerce(operands[0], base_type, wanted);
        Ok(Op::Gep { source, inbounds })
    }

    /// How many levels down `outer` starts with an `inner`, and the aggregate that directly holds it.
    fn first_element_path(&self, outer: TypeId, inner: TypeId) -> Option<(usize, TypeId)> {
        let first_element = |ty: TypeId| self.view.types[ty].element(0);
        let mut aggregates = (1..).zip(std::iter::successors(Some(outer), |&ty| first_element(ty)));
        aggregates.find(|&(_, ty)| first_element(ty) == Some(inner))
    }

    /// Converts a pointer from one type to another, with an instruction unless it is constant.
    pub(super) fn coerce(&mut self, pointer: Value, from: TypeId, to: TypeId) -> Value {
        let targets = self.view.types.target(from).zip(self.view.types.target(to));
        let Some(((source, _), (wanted, _))) = targets.filter(|_| from != to) else { return pointer };
        match self.first_element_path(source, wanted) {
            Some((depth, _)) => {
                let mut operands = vec![self.integer(32, 0); depth + 2];
                operands[0] = pointer;
                self.convert(Op::Gep { source, inbounds: true }, to, &operands)
            }
            None => self.bitcast(pointer, from, to),
        }
    }

    pub(super) fn bitcast(&mut self, pointer: Value, from: TypeId, to: TypeId) -> Value {
        if from == to { pointer } else { self.convert(Op::Cast(codes::BITCAST), to, &[pointer]) }
    }

    fn convert(&mut self, op: Op, to: TypeId, operands: &[Value]) -> Value {
        let kind = match operands[0] {
            Value::Argument(_) | Value::Instruction(_) => return self.emit(op, to, operands),
            Value::Constant(index) => Some(&self.view.constants[index as usize].kind),
            _ => None,
        };
        let untyped = kind.filter(|kind| matches!(kind, ConstantKind::Null | ConstantKind::Undef)).cloned();
        self.add_constant(to, untyped.unwrap_or_else(|| ConstantKind::Expression(op, operands.into())))
    }
}

/// What a use takes a pointer to point to.
pub(super) fn accessed_type(module: &ir::Module, ir::Use { user, index }: ir::Use) -> Option<ir::TypeId> {
    match (module[user].op, index) {
        (ir::Op::Load { .. }, 0) => Some(module[user].ty),
        (ir::Op::Gep { source }, 0) => Some(source),
        (ir::Op::Store { .. }, 1) => Some(module.type_of(module.operand(user, 0))),
        (ir::Op::AtomicRmw { .. } | ir::Op::CmpXchg { .. }, 0) => Some(module.type_of(module.operand(user, 1))),
        _ => None,
    }
}

/// The struct that ends the name of an operation's function, as in `dx.op.traceRay.struct.Payload`.
fn struct_overload(module: &ir::Module, function: ir::FuncId) -> Option<ir::TypeId> {
    module.types.struct_named(module.name(function).strip_prefix("dx.op.")?.split_once('.')?.1)
}
