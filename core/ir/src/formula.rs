//! Writing code as formulas: `(a << n) | (b >> (width - n))` emits its instructions from left to right.

use std::cell::{Cell, RefCell, RefMut};
use std::ops;

use smallvec::SmallVec;

use crate::{
    BinOp, Builder, CallInfo, CastOp, Flags, FloatPredicate, IntPredicate, Intrinsic, Op, TailCall, TypeId, Value,
};

/// A builder that the values of a formula share.
pub struct Pen<'m> {
    builder: RefCell<Builder<'m>>,
    fast_math: Cell<Flags>,
}

impl<'m> Pen<'m> {
    /// Floating-point operations get the flags `fast_math`.
    pub fn new(builder: Builder<'m>, fast_math: Flags) -> Self {
        Self { builder: RefCell::new(builder), fast_math: Cell::new(fast_math) }
    }

    /// The builder and module. Hold it within one statement, and use no [`Val`] meanwhile.
    pub fn builder(&self) -> RefMut<'_, Builder<'m>> {
        self.builder.borrow_mut()
    }

    pub fn val(&'m self, value: impl Into<Value>) -> Val<'m> {
        Val { pen: self, value: value.into() }
    }

    /// The flags of the instruction that is being expanded.
    pub fn call_flags(&self) -> Flags {
        let builder = self.builder();
        builder.origin().map_or(Flags::empty(), |call| builder[call].flags)
    }

    /// Gives the call's fast-math flags to each floating-point operation from here on.
    pub fn keep_fast_math(&self) {
        self.fast_math.set(self.call_flags());
    }

    pub fn poison(&'m self, ty: TypeId) -> Val<'m> {
        self.val(self.builder().poison(ty))
    }

    pub fn i32(&'m self, value: u32) -> Val<'m> {
        self.val(self.builder().const_i32(value))
    }

    pub fn intrinsic(&'m self, intrinsic: Intrinsic, result: TypeId, args: &[Val<'m>]) -> Val<'m> {
        let args: SmallVec<[Value; 8]> = args.iter().map(|arg| arg.value).collect();
        self.emit(result, |builder| builder.call_intrinsic(intrinsic, result, &args).into())
    }

    /// A value of the vector type `ty` with these lanes.
    pub fn vector(&'m self, ty: TypeId, lanes: impl IntoIterator<Item = Val<'m>>) -> Val<'m> {
        (0..).zip(lanes).fold(self.poison(ty), |vector, (index, lane)| vector.with_lane(index, lane))
    }

    /// Emits an operation, with the fast-math flags if it works on floats of type `ty`.
    pub fn emit(&'m self, ty: TypeId, build: impl FnOnce(&mut Builder<'m>) -> Value) -> Val<'m> {
        let mut builder = self.builder();
        if builder.types.scalar(ty).is_float() {
            builder.with_flags(self.fast_math.get());
        }
        self.val(build(&mut builder))
    }
}

/// A scalar or vector that a [`Pen`] writes with. Operators choose the integer or floating-point instruction by its type;
/// `>>`, `/` and `%` treat integers as unsigned.
#[derive(Clone, Copy)]
pub struct Val<'m> {
    pub pen: &'m Pen<'m>,
    pub value: Value,
}

/// A [`Val`], or a number that takes the type of the value beside it.
pub trait Operand<'m>: Copy {
    fn like(self, other: Val<'m>) -> Val<'m>;
}

impl<'m> Operand<'m> for Val<'m> {
    fn like(self, _: Val<'m>) -> Val<'m> {
        self
    }
}

impl<'m> Operand<'m> for f64 {
    fn like(self, other: Val<'m>) -> Val<'m> {
        other.derive(|builder, value| {
            let ty = builder.type_of(value);
            builder.const_float(ty, self)
        })
    }
}

/// Integers give their bits, so 0 serves for floats too.
macro_rules! integer_operands {
    ($($integer:ty),*) => {$(
        impl<'m> Operand<'m> for $integer {
            fn like(self, other: Val<'m>) -> Val<'m> {
                other.with_bits(self as u128)
            }
        }
    )*};
}

integer_operands!(i32, u32, u128);

macro_rules! operators {
    ($($operator:ident $method:ident $integer:ident $float:ident;)*) => {$(
        impl<'m, Right: Operand<'m>> ops::$operator<Right> for Val<'m> {
            type Output = Self;

            fn $method(self, right: Right) -> Self {
                self.binary(BinOp::$integer, BinOp::$float, right.like(self))
            }
        }
    )*};
}

operators! {
    Add add Add FAdd;
    Sub sub Sub FSub;
    Mul mul Mul FMul;
    Div div UDiv FDiv;
    Rem rem URem FRem;
    BitAnd bitand And And;
    BitOr bitor Or Or;
    BitXor bitxor Xor Xor;
    Shl shl Shl Shl;
    Shr shr LShr LShr;
}

impl ops::Neg for Val<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        if self.is_float() { self.constant(-0.0) - self } else { self.constant(0) - self }
    }
}

macro_rules! comparisons {
    ($($(#[$doc:meta])* $method:ident $integer:ident $float:ident;)*) => {
        impl<'m> Val<'m> {$(
            $(#[$doc])*
            pub fn $method(self, right: impl Operand<'m>) -> Self {
                self.compare(IntPredicate::$integer, FloatPredicate::$float, right.like(self))
            }
        )*}
    };
}

comparisons! {
    equals Eq Oeq;
    /// True for NaN, unlike the others.
    differs Ne Une;
    /// Signed.
    less Slt Olt;
    /// Signed.
    greater Sgt Ogt;
    /// Signed.
    at_least Sge Oge;
    /// Unsigned.
    below Ult Olt;
    /// Unsigned.
    above Ugt Ogt;
}

/// Types and constants.
impl<'m> Val<'m> {
    pub fn ty(self) -> TypeId {
        self.pen.builder().type_of(self.value)
    }

    pub fn scalar_type(self) -> TypeId {
        let ty = self.ty();
        self.pen.builder().types.scalar(ty)
    }

    pub fn is_float(self) -> bool {
        self.scalar_type().is_float()
    }

    /// The bits in each lane.
    pub fn width(self) -> u32 {
        let scalar = self.scalar_type();
        self.pen.builder().types.scalar_bits(scalar).unwrap_or(1)
    }

    /// `None` for a scalar.
    pub fn lane_count(self) -> Option<u32> {
        let ty = self.ty();
        self.pen.builder().types.lanes(ty)
    }

    /// The type with as many lanes as this value, of `scalar`.
    pub fn shaped(self, scalar: TypeId) -> TypeId {
        let ty = self.ty();
        self.pen.builder().types.with_scalar(ty, scalar)
    }

    /// A number with this value's type.
    pub fn constant(self, number: impl Operand<'m>) -> Self {
        number.like(self)
    }

    fn with_bits(self, bits: u128) -> Self {
        let ty = self.ty();
        self.derive(|builder, _| builder.const_bits(ty, bits))
    }

    fn derive(self, build: impl FnOnce(&mut Builder<'m>, Value) -> Value) -> Self {
        self.pen.val(build(&mut self.pen.builder(), self.value))
    }
}

/// Operations.
impl<'m> Val<'m> {
    pub fn binary(self, integer: BinOp, float: BinOp, right: Self) -> Self {
        let op = if self.is_float() { float } else { integer };
        self.pen.emit(self.ty(), |builder| builder.binary(op, self.value, right.value))
    }

    fn compare(self, integer: IntPredicate, float: FloatPredicate, right: Self) -> Self {
        let is_float = self.is_float();
        self.pen.emit(self.ty(), |builder| match is_float {
            true => builder.fcmp(float, self.value, right.value),
            false => builder.icmp(integer, self.value, right.value),
        })
    }

    /// `>>` for a signed number.
    pub fn ashr(self, amount: impl Operand<'m>) -> Self {
        self.binary(BinOp::AShr, BinOp::AShr, amount.like(self))
    }

    pub fn is_nan(self) -> Self {
        self.differs(self)
    }

    /// `if condition { replacement } else { self }`
    pub fn or_if(self, condition: Self, replacement: impl Operand<'m>) -> Self {
        let replacement = replacement.like(self);
        self.pen.emit(self.ty(), |builder| builder.select(condition.value, replacement.value, self.value))
    }

    /// Casts each lane to `scalar`.
    pub fn cast(self, op: CastOp, scalar: TypeId) -> Self {
        let to = self.shaped(scalar);
        self.derive(|builder, value| builder.cast(op, value, to))
    }

    /// Truncates or extends each integer to `width` bits.
    pub fn resize(self, width: u32, signed: bool) -> Self {
        let scalar = self.pen.builder().types.int(width);
        let to = self.shaped(scalar);
        self.derive(|builder, value| builder.resize(value, to, signed))
    }

    /// Truncates, or extends with zeros.
    pub fn unsigned(self, width: u32) -> Self {
        self.resize(width, false)
    }

    /// The bits of each float, as an integer.
    pub fn bits(self) -> Self {
        let width = self.width();
        let integer = self.pen.builder().types.int(width);
        self.cast(CastOp::BitCast, integer)
    }

    /// Calls an intrinsic that has this value as its first argument, and this value's type.
    pub fn apply(self, intrinsic: Intrinsic, rest: &[Self]) -> Self {
        let args: SmallVec<[Self; 4]> = [self].into_iter().chain(rest.iter().copied()).collect();
        self.pen.intrinsic(intrinsic, self.ty(), &args)
    }

    /// Names a value that was just emitted.
    pub fn named(self, name: &str) -> Self {
        self.pen.builder().set_name(self.value, name);
        self
    }

    /// Gives a call that was just emitted the attributes and `tail` of the one that is being expanded.
    pub fn as_original_call(self) -> Self {
        let mut module = self.pen.builder();
        if let Some(call) = self.value.as_inst()
            && let (Some(old), Some(new)) =
                (module.origin().and_then(|old| module.call_info(old)), module.call_info(call))
        {
            let tail = old.tail.filter(|&tail| tail != TailCall::NoTail).map(|_| TailCall::Tail);
            let mut info = CallInfo { tail, attributes: old.attributes, ..*new };
            let mut attributes = module.attributes[info.attributes].clone();
            attributes.params.truncate(module.operands(call).len() - 1);
            info.attributes = module.attributes.list(attributes);
            let info = module.intern_call(info);
            module.set_op(call, Op::Call(info));
        }
        self
    }
}

/// Vectors and aggregates.
impl<'m> Val<'m> {
    /// A lane, through an `i64` index. A scalar is its own only lane.
    pub fn lane(self, lane: u32) -> Self {
        match self.lane_count() {
            Some(_) => self.derive(|builder, value| builder.extract_lane(value, lane)),
            None => self,
        }
    }

    /// Extracts each lane when it is asked for.
    pub fn lanes(self) -> impl Iterator<Item = Self> {
        (0..self.lane_count().unwrap_or(1)).map(move |lane| self.lane(lane))
    }

    /// Combines the lanes from first to last.
    pub fn reduce(self, combine: &dyn Fn(Self, Self) -> Self) -> Self {
        self.lanes().reduce(combine).unwrap_or(self)
    }

    pub fn with_lane(self, lane: u32, element: Self) -> Self {
        self.derive(|builder, value| builder.insert_lane(value, element.value, lane))
    }

    /// A lane, through an `i32` index.
    pub fn element(self, lane: u32) -> Self {
        let index = self.pen.i32(lane);
        self.derive(|builder, value| builder.extract_element(value, index.value))
    }

    pub fn with_element(self, lane: u32, element: Self) -> Self {
        let index = self.pen.i32(lane);
        self.derive(|builder, value| builder.insert_element(value, element.value, index.value))
    }

    /// Picks from this vector's lanes followed by those of `second`.
    pub fn shuffle_with(self, second: Self, mask: impl IntoIterator<Item = u32>) -> Self {
        let mask: SmallVec<[u32; 16]> = mask.into_iter().collect();
        self.derive(|builder, value| builder.shuffle(value, second.value, &mask))
    }

    pub fn shuffle(self, mask: impl IntoIterator<Item = u32>) -> Self {
        self.shuffle_with(self.pen.poison(self.ty()), mask)
    }

    /// This scalar in every lane of `shape`.
    pub fn splat_like(self, shape: Self) -> Self {
        let Some(lanes) = shape.lane_count() else { return self };
        let first = self.pen.poison(shape.shaped(self.ty())).with_lane(0, self).named(".splatinsert");
        first.shuffle((0..lanes).map(|_| 0)).named(".splat")
    }

    pub fn field(self, index: u32) -> Self {
        self.derive(|builder, value| builder.extract_value(value, &[index]))
    }

    pub fn with_field(self, index: u32, field: Self) -> Self {
        self.derive(|builder, value| builder.insert_value(value, field.value, &[index]))
    }
}
