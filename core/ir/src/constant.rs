//! Constants, interned in one canonical form each, so that equal constants are equal values.

use crate::module::{Holder, UseId};
use crate::store::{Arena, Interner};
use crate::{ConstId, Flags, Module, Op, Type, TypeId, Value};

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Constant {
    /// An integer's bits, zero-extended.
    Int(u128),
    /// A floating-point number's bits, in its own format.
    Float(u64),
    /// `zeroinitializer`, `null` or `none`. A zero number is an `Int` or a `Float`.
    Zero,
    Undef,
    Poison,
    /// The elements of a vector, array or struct that is not all zero, all undef or all poison.
    Aggregate(Box<[Value]>),
    Expr(ConstExpr),
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct ConstExpr {
    pub op: Op,
    pub flags: Flags,
    pub operands: Box<[Value]>,
}

impl Constant {
    pub fn operands(&self) -> &[Value] {
        match self {
            Constant::Aggregate(elements) => elements,
            Constant::Expr(expr) => &expr.operands,
            _ => &[],
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct ConstantFacts {
    depth: u32,
    /// Only a constant that names a global can be replaced, so only such a one keeps a use list.
    pub names_global: bool,
    pub first_use: Option<UseId>,
}

#[derive(Clone, Default)]
pub(crate) struct Constants {
    pub nodes: Interner<ConstId, (TypeId, Constant)>,
    pub facts: Arena<ConstId, ConstantFacts>,
    /// Lanes, opcodes and strides are asked for once an instruction, so they skip the hash table.
    small_ints: Vec<Option<Value>>,
}

/// `i32` and `i64` constants below this are kept in [`Constants::small_ints`].
const SMALL_INTS: u128 = 256;

/// The low `bits` bits of `value`.
pub fn truncate(value: u128, bits: u32) -> u128 {
    if bits >= 128 { value } else { value & ((1 << bits) - 1) }
}

/// The low `bits` bits of `value`, as a signed number.
pub fn sign_extend(value: u128, bits: u32) -> i128 {
    let unused = 128 - bits.clamp(1, 128);
    ((value << unused) as i128) >> unused
}

/// Making constants.
impl Module {
    fn intern_constant(&mut self, ty: TypeId, constant: Constant) -> Value {
        let id = self.constants.nodes.intern((ty, constant));
        if self.constants.facts.len() < self.constants.nodes.len() {
            let mut facts = ConstantFacts::default();
            for &operand in self.constants.nodes[id].1.operands() {
                facts.depth = facts.depth.max(self.constant_depth(operand) + 1);
                if self.names_global(operand) {
                    facts.names_global = true;
                    self.holders.entry(operand).or_default().push(Holder::Constant(id));
                }
            }
            self.constants.facts.push(facts);
        }
        id.into()
    }

    #[inline]
    fn intern_int(&mut self, ty: TypeId, bits: u128) -> Value {
        if bits >= SMALL_INTS || !matches!(ty, TypeId::I32 | TypeId::I64) {
            return self.intern_constant(ty, Constant::Int(bits));
        }
        let slot = 2 * bits as usize + usize::from(ty == TypeId::I64);
        self.constants.small_ints.get(slot).copied().flatten().unwrap_or_else(|| {
            let value = self.intern_constant(ty, Constant::Int(bits));
            self.constants.small_ints.resize(2 * SMALL_INTS as usize, None);
            *self.constants.small_ints[slot].insert(value)
        })
    }

    /// A number of type `ty` with these bits, truncated to its width. A vector type gives a splat.
    pub fn const_bits(&mut self, ty: TypeId, bits: u128) -> Value {
        match self.types[ty] {
            Type::Int(width) => self.intern_int(ty, truncate(bits, width)),
            Type::Vector { element, .. } => {
                let lane = self.const_bits(element, bits);
                self.const_splat(ty, lane)
            }
            _ => match self.types.scalar_bits(ty) {
                Some(width) => self.intern_constant(ty, Constant::Float(truncate(bits, width) as u64)),
                None => self.intern_constant(ty, Constant::Zero),
            },
        }
    }

    /// An integer, or a splat of one.
    pub fn const_int(&mut self, ty: TypeId, value: i64) -> Value {
        self.const_bits(ty, i128::from(value) as u128)
    }

    pub fn const_i32(&mut self, value: u32) -> Value {
        self.intern_int(TypeId::I32, value.into())
    }

    pub fn const_bool(&mut self, value: bool) -> Value {
        self.intern_constant(TypeId::I1, Constant::Int(value.into()))
    }

    /// The nearest floating-point number of type `ty`, or a splat of it.
    pub fn const_float(&mut self, ty: TypeId, value: f64) -> Value {
        let bits = crate::float::convert(value.to_bits(), TypeId::DOUBLE, self.types.scalar(ty));
        self.const_bits(ty, bits.into())
    }

    pub fn const_zero(&mut self, ty: TypeId) -> Value {
        if self.types.is_vector(ty) { self.intern_constant(ty, Constant::Zero) } else { self.const_bits(ty, 0) }
    }

    pub fn undef(&mut self, ty: TypeId) -> Value {
        self.intern_constant(ty, Constant::Undef)
    }

    pub fn poison(&mut self, ty: TypeId) -> Value {
        self.intern_constant(ty, Constant::Poison)
    }

    pub fn const_splat(&mut self, vector: TypeId, lane: Value) -> Value {
        let lanes = self.types.lanes(vector).unwrap_or(1);
        self.const_aggregate(vector, vec![lane; lanes as usize])
    }

    pub fn const_aggregate(&mut self, ty: TypeId, elements: Vec<Value>) -> Value {
        let all = |kind: &Constant| elements.iter().all(|&element| self.constant(element) == Some(kind));
        let constant = if elements.iter().all(|&element| self.is_zero(element)) {
            Constant::Zero
        } else if all(&Constant::Poison) {
            Constant::Poison
        } else if all(&Constant::Undef) {
            Constant::Undef
        } else {
            Constant::Aggregate(elements.into())
        };
        self.intern_constant(ty, constant)
    }

    /// An array of `i8`.
    pub fn const_bytes(&mut self, bytes: &[u8]) -> Value {
        let ty = self.types.array(TypeId::I8, bytes.len() as u64);
        let elements = bytes.iter().map(|&byte| self.const_bits(TypeId::I8, byte.into())).collect();
        self.const_aggregate(ty, elements)
    }

    /// A constant expression of type `ty`, folded where LLVM would fold it.
    pub fn const_expr(&mut self, op: Op, flags: Flags, ty: TypeId, operands: &[Value]) -> Value {
        self.fold_plain(op, ty, operands).unwrap_or_else(|| {
            self.intern_constant(ty, Constant::Expr(ConstExpr { op, flags, operands: operands.into() }))
        })
    }

    /// An element of a constant vector, array or struct.
    pub fn const_element(&mut self, value: Value, index: u64) -> Option<Value> {
        let whole = self.type_of(value);
        let ty = self.types.element(whole, index).filter(|_| Some(index) < self.types.element_count(whole))?;
        match self.constant(value)? {
            Constant::Aggregate(elements) => elements.get(index as usize).copied(),
            Constant::Zero => Some(self.const_zero(ty)),
            Constant::Undef => Some(self.undef(ty)),
            Constant::Poison => Some(self.poison(ty)),
            _ => None,
        }
    }
}

/// Asking about constants.
impl Module {
    #[inline]
    pub fn constant(&self, value: Value) -> Option<&Constant> {
        Some(&self.constants.nodes[value.as_const()?].1)
    }

    /// The bits of a scalar integer or floating-point constant.
    #[inline]
    pub fn as_bits(&self, value: Value) -> Option<u128> {
        match *self.constant(value)? {
            Constant::Int(bits) => Some(bits),
            Constant::Float(bits) => Some(bits.into()),
            _ => None,
        }
    }

    /// An integer constant, zero-extended.
    #[inline]
    pub fn as_u64(&self, value: Value) -> Option<u64> {
        match *self.constant(value)? {
            Constant::Int(bits) => bits.try_into().ok(),
            _ => None,
        }
    }

    #[inline]
    pub fn as_u32(&self, value: Value) -> Option<u32> {
        self.as_u64(value)?.try_into().ok()
    }

    /// An integer constant, sign-extended.
    pub fn as_i64(&self, value: Value) -> Option<i64> {
        sign_extend(self.as_bits(value)?, self.types.int_bits(self.type_of(value))?).try_into().ok()
    }

    pub fn as_f64(&self, value: Value) -> Option<f64> {
        let Constant::Float(bits) = *self.constant(value)? else { return None };
        Some(f64::from_bits(crate::float::convert(bits, self.type_of(value), TypeId::DOUBLE)))
    }

    /// The bytes of a constant array of `i8` that is not all zero.
    pub fn as_bytes(&self, value: Value) -> Option<Vec<u8>> {
        let Type::Array { element: TypeId::I8, .. } = self.types[self.type_of(value)] else { return None };
        let Constant::Aggregate(elements) = self.constant(value)? else { return None };
        elements.iter().map(|&element| Some(self.as_bits(element)? as u8)).collect()
    }

    /// Whether all of a constant's bits are zero.
    pub fn is_zero(&self, value: Value) -> bool {
        matches!(self.constant(value), Some(Constant::Zero | Constant::Int(0) | Constant::Float(0)))
    }

    /// Whether it is `undef` or `poison`.
    pub fn is_undefined(&self, value: Value) -> bool {
        matches!(self.constant(value), Some(Constant::Undef | Constant::Poison))
    }

    pub fn is_poison(&self, value: Value) -> bool {
        matches!(self.constant(value), Some(Constant::Poison))
    }

    /// How deeply a constant nests; 0 for a number or a global.
    pub fn constant_depth(&self, value: Value) -> u32 {
        value.as_const().map_or(0, |id| self.constants.facts[id].depth)
    }

    /// Whether it is a global or a function, or a constant built from one.
    #[inline]
    pub fn names_global(&self, value: Value) -> bool {
        match value {
            Value::Const(id) => self.constants.facts[id].names_global,
            _ => value.is_constant(),
        }
    }
}
