//! Writing expansions as formulas: `(a << n) | (b >> (width - n))` emits its instructions from left to right.

use std::cell::{Cell, RefCell, RefMut};
use std::ops;

use dixel_ir::{
    BinOp, Builder, CallInfo, CastOp, Flags, FloatPredicate, InstId, IntPredicate, Intrinsic, Module, Op, TailCall,
    TypeId, Value,
};
use smallvec::SmallVec;

/// The place in front of a call that is being expanded.
pub struct Site<'m> {
    builder: RefCell<Builder<'m>>,
    pub call: InstId,
    pub called: Intrinsic,
    args: SmallVec<[Value; 8]>,
    fast_math: Cell<Flags>,
}

impl<'m> Site<'m> {
    fn new(module: &'m mut Module, call: InstId, called: Intrinsic) -> Self {
        let args = module.call_args(call);
        Self { builder: RefCell::new(Builder::before(module, call)), call, called, args, fast_math: Cell::default() }
    }

    /// The builder and module. Hold it within one statement, and use no [`Val`] meanwhile.
    pub fn builder(&self) -> RefMut<'_, Builder<'m>> {
        self.builder.borrow_mut()
    }

    pub fn val(&'m self, value: impl Into<Value>) -> Val<'m> {
        Val { site: self, value: value.into() }
    }

    pub fn arg(&'m self, index: usize) -> Val<'m> {
        self.val(self.args[index])
    }

    /// The first `N` arguments.
    pub fn args<const N: usize>(&'m self) -> [Val<'m>; N] {
        std::array::from_fn(|index| self.arg(index))
    }

    /// An argument that is a small constant.
    pub fn immediate(&self, index: usize) -> u32 {
        self.builder().as_u32(self.args[index]).unwrap_or(0)
    }

    pub fn result_type(&self) -> TypeId {
        self.builder()[self.call].ty
    }

    /// The type of a field of the call's result.
    pub fn field_type(&self, field: u32) -> TypeId {
        let result = self.result_type();
        self.builder().types.element(result, field.into()).unwrap_or(result)
    }

    pub fn is_call_of(&self, intrinsics: &[Intrinsic]) -> bool {
        intrinsics.contains(&self.called)
    }

    pub fn call_flags(&self) -> Flags {
        self.builder()[self.call].flags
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
    fn emit(&'m self, ty: TypeId, build: impl FnOnce(&mut Builder<'m>) -> Value) -> Val<'m> {
        let mut builder = self.builder();
        if builder.types.scalar(ty).is_float() {
            builder.with_flags(self.fast_math.get());
        }
        self.val(build(&mut builder))
    }
}

/// A scalar or vector at a [`Site`]. Operators choose the integer or floating-point instruction by its type;
/// `>>`, `/` and `%` treat integers as unsigned.
#[derive(Clone, Copy)]
pub struct Val<'m> {
    pub site: &'m Site<'m>,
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
        self.site.builder().type_of(self.value)
    }

    pub fn scalar_type(self) -> TypeId {
        let ty = self.ty();
        self.site.builder().types.scalar(ty)
    }

    pub fn is_float(self) -> bool {
        self.scalar_type().is_float()
    }

    /// The bits in each lane.
    pub fn width(self) -> u32 {
        let scalar = self.scalar_type();
        self.site.builder().types.scalar_bits(scalar).unwrap_or(1)
    }

    /// `None` for a scalar.
    pub fn lane_count(self) -> Option<u32> {
        let ty = self.ty();
        self.site.builder().types.lanes(ty)
    }

    /// The type with as many lanes as this value, of `scalar`.
    pub fn shaped(self, scalar: TypeId) -> TypeId {
        let ty = self.ty();
        self.site.builder().types.with_scalar(ty, scalar)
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
        self.site.val(build(&mut self.site.builder(), self.value))
    }
}

/// Operations.
impl<'m> Val<'m> {
    pub fn binary(self, integer: BinOp, float: BinOp, right: Self) -> Self {
        let op = if self.is_float() { float } else { integer };
        self.site.emit(self.ty(), |builder| builder.binary(op, self.value, right.value))
    }

    fn compare(self, integer: IntPredicate, float: FloatPredicate, right: Self) -> Self {
        let is_float = self.is_float();
        self.site.emit(self.ty(), |builder| match is_float {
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
        self.site.emit(self.ty(), |builder| builder.select(condition.value, replacement.value, self.value))
    }

    /// Casts each lane to `scalar`.
    pub fn cast(self, op: CastOp, scalar: TypeId) -> Self {
        let to = self.shaped(scalar);
        self.derive(|builder, value| builder.cast(op, value, to))
    }

    /// Truncates or extends each integer to `width` bits.
    pub fn resize(self, width: u32, signed: bool) -> Self {
        let scalar = self.site.builder().types.int(width);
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
        let integer = self.site.builder().types.int(width);
        self.cast(CastOp::BitCast, integer)
    }

    /// Calls an intrinsic that has this value as its first argument, and this value's type.
    pub fn apply(self, intrinsic: Intrinsic, rest: &[Self]) -> Self {
        let args: SmallVec<[Self; 4]> = [self].into_iter().chain(rest.iter().copied()).collect();
        self.site.intrinsic(intrinsic, self.ty(), &args)
    }

    /// Names a value that was just emitted.
    pub fn named(self, name: &str) -> Self {
        self.site.builder().set_name(self.value, name);
        self
    }

    /// Gives a call that was just emitted the attributes and `tail` of the one that is being expanded.
    pub fn as_original_call(self) -> Self {
        let mut module = self.site.builder();
        if let Some(call) = self.value.as_inst()
            && let (Some(old), Some(new)) = (module.call_info(self.site.call), module.call_info(call))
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
        let index = self.site.i32(lane);
        self.derive(|builder, value| builder.extract_element(value, index.value))
    }

    pub fn with_element(self, lane: u32, element: Self) -> Self {
        let index = self.site.i32(lane);
        self.derive(|builder, value| builder.insert_element(value, element.value, index.value))
    }

    /// Picks from this vector's lanes followed by those of `second`.
    pub fn shuffle_with(self, second: Self, mask: impl IntoIterator<Item = u32>) -> Self {
        let mask: SmallVec<[u32; 16]> = mask.into_iter().collect();
        self.derive(|builder, value| builder.shuffle(value, second.value, &mask))
    }

    pub fn shuffle(self, mask: impl IntoIterator<Item = u32>) -> Self {
        self.shuffle_with(self.site.poison(self.ty()), mask)
    }

    /// This scalar in every lane of `shape`.
    pub fn splat_like(self, shape: Self) -> Self {
        let Some(lanes) = shape.lane_count() else { return self };
        let first = self.site.poison(shape.shaped(self.ty())).with_lane(0, self).named(".splatinsert");
        first.shuffle((0..lanes).map(|_| 0)).named(".splat")
    }

    pub fn field(self, index: u32) -> Self {
        self.derive(|builder, value| builder.extract_value(value, &[index]))
    }

    pub fn with_field(self, index: u32, field: Self) -> Self {
        self.derive(|builder, value| builder.insert_value(value, field.value, &[index]))
    }
}

/// The field that an `extractvalue` with one index takes.
pub fn extracted_field(module: &Module, inst: InstId) -> Option<u32> {
    match module[inst].op {
        Op::ExtractValue(path) => <[u32; 1]>::try_from(&module[path]).ok().map(|[field]| field),
        _ => None,
    }
}

/// Replaces a call that gives an aggregate by its fields, putting them together only for users that need the whole.
pub fn replace_with_fields(module: &mut Module, call: InstId, fields: &[Value]) {
    for user in module.users(call).collect::<SmallVec<[InstId; 8]>>() {
        if let Some(&field) = extracted_field(module, user).and_then(|index| fields.get(index as usize)) {
            module.replace_inst(user, field);
        }
    }
    if module.has_uses(call) {
        let empty = module.poison(module[call].ty);
        let mut builder = Builder::before(module, call);
        let whole =
            (0..).zip(fields).fold(empty, |whole, (index, &field)| builder.insert_value(whole, field, &[index]));
        module.replace_uses(call, whole);
    }
    module.erase(call);
}

/// How to expand the calls of one declaration.
#[derive(Clone, Copy)]
pub enum Rule {
    /// Gives the value that replaces the call.
    Value(for<'m> fn(&'m Site<'m>) -> Val<'m>),
    /// Gives the fields of the struct or array that replaces the call.
    Fields(for<'m> fn(&'m Site<'m>) -> Fields<'m>),
    /// Emits what a call without a result does.
    Effect(for<'m> fn(&'m Site<'m>)),
}

pub type Fields<'m> = SmallVec<[Val<'m>; 2]>;

impl Rule {
    /// Expands and erases the call.
    pub fn apply(self, module: &mut Module, call: InstId, called: Intrinsic) {
        let site = Site::new(module, call, called);
        match self {
            Self::Value(expand) => {
                let result = expand(&site).value;
                module.replace_inst(call, result);
            }
            Self::Fields(expand) => {
                let fields: SmallVec<[Value; 2]> = expand(&site).iter().map(|field| field.value).collect();
                replace_with_fields(module, call, &fields);
            }
            Self::Effect(expand) => {
                expand(&site);
                module.erase(call);
            }
        }
    }
}
