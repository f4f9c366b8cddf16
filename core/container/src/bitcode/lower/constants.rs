//! Lowers constants, each once. Poison becomes undef.

use super::*;

#[derive(Default)]
pub(super) struct Tables {
    lowered: SideTable<ir::ConstId, Option<Value>>,
    indices: FxHashMap<Constant, u32>,
}

impl Lowerer<'_> {
    pub(super) fn add_constant(&mut self, ty: TypeId, kind: ConstantKind) -> Value {
        Value::Constant(*self.constants.indices.entry(Constant { ty, kind }).or_insert_with_key(|constant| {
            self.view.constants.push(constant.clone());
            self.view.constants.len() as u32 - 1
        }))
    }

    pub(super) fn integer(&mut self, width: u32, value: i64) -> Value {
        let ty = self.view.types.intern(Type::Integer(width));
        self.add_constant(ty, if value == 0 { ConstantKind::Null } else { ConstantKind::Integer(value) })
    }

    /// A constant, global or function, at the type that suits it best.
    #[inline]
    pub(super) fn constant(&mut self, value: ir::Value) -> Lowered<Value> {
        match value {
            ir::Value::Const(id) => self.constants.lowered[id].map_or_else(|| self.new_constant(id), Ok),
            ir::Value::Global(id) => Ok(Value::Global(self.globals[id])),
            ir::Value::Func(id) => {
                self.functions[id].map(Value::Function).ok_or_else(|| cannot_write("the address of an intrinsic"))
            }
            _ => Err(cannot_write("a function's own value outside the function")),
        }
    }

    /// A constant at a type that may differ from its own in what pointers point to.
    pub(super) fn constant_as(&mut self, value: ir::Value, ty: TypeId) -> Lowered<Value> {
        let own = self.module.type_of(value);
        if self.module.types.is_pointer(own) {
            let pointer = self.constant(value)?;
            return Ok(self.coerce(pointer, self.view.type_of(pointer, &self.locals.body), ty));
        }
        match self.module.constant(value) {
            Some(constant) if self.types[own] != Some(ty) => self.plain_constant(constant, ty),
            _ => self.constant(value),
        }
    }

    fn new_constant(&mut self, id: ir::ConstId) -> Lowered<Value> {
        let ty = self.module.type_of(id);
        let lowered = match self.module.constant(id.into()).unwrap_or(&ir::Constant::Undef) {
            ir::Constant::Expr(expression) => self.expression(expression, ty)?,
            constant => self.ty(ty).and_then(|ty| self.plain_constant(constant, ty))?,
        };
        self.constants.lowered[id] = Some(lowered);
        Ok(lowered)
    }

    fn plain_constant(&mut self, constant: &ir::Constant, ty: TypeId) -> Lowered<Value> {
        let kind = match (constant, &self.view.types[ty]) {
            (ir::Constant::Zero | ir::Constant::Int(0) | ir::Constant::Float(0), _) => ConstantKind::Null,
            (ir::Constant::Int(bits), Type::Integer(width @ ..=64)) => {
                ConstantKind::Integer(ir::sign_extend(*bits, *width) as i64)
            }
            (ir::Constant::Int(bits), _) => ConstantKind::WideInteger([*bits as u64, (bits >> 64) as u64].into()),
            (ir::Constant::Float(bits), _) => ConstantKind::Float(*bits),
            (ir::Constant::Aggregate(elements), _) => self.aggregate(elements, ty)?,
            (ir::Constant::Undef | ir::Constant::Poison | ir::Constant::Expr(_), _) => ConstantKind::Undef,
        };
        Ok(self.add_constant(ty, kind))
    }

    fn aggregate(&mut self, elements: &[ir::Value], ty: TypeId) -> Lowered<ConstantKind> {
        let types = &self.view.types;
        if let Type::Array(_, element) | Type::Vector(_, element) = types[ty]
            && let Type::Integer(8 | 16 | 32 | 64) | Type::Float | Type::Double = types[element]
            && let Some(data) = elements.iter().map(|&each| Some(self.module.as_bits(each)? as u64)).collect()
        {
            return Ok(ConstantKind::Data(data));
        }
        let lower = |(index, &element)| self.constant_as(element, self.view.types[ty].element(index).unwrap_or(ty));
        Ok(ConstantKind::Aggregate((0..).zip(elements).map(lower).collect::<Lowered<_>>()?))
    }

    fn expression(&mut self, expression: &ir::ConstExpr, result: ir::TypeId) -> Lowered<Value> {
        let mut operands = expression.operands.iter().map(|&each| self.constant(each)).collect::<Lowered<Vec<_>>>()?;
        let (op, ty) = match expression.op {
            ir::Op::Gep { source } => {
                let ty = self.gep_type(source, expression.operands[1..].iter().copied(), result)?;
                let base_type = self.view.type_of(operands[0], &self.locals.body);
                (self.typed_gep(source, expression.flags, base_type, &mut operands)?, ty)
            }
            ir::Op::Cast(cast) => (Op::Cast(cast as u8), self.ty(result)?),
            ir::Op::Binary(op) => (instruction::binary(op, expression.flags), self.ty(result)?),
            op => return Err(cannot_write(&format!("a constant `{}`", op.name()))),
        };
        Ok(self.add_constant(ty, ConstantKind::Expression(op, operands.into())))
    }
}
