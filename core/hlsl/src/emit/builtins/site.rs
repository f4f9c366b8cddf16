//! What a row's formula sees of a call.

use std::cell::{Cell, RefCell};
use std::ops::Deref;

use dixel_dxil::Version;
use dixel_dxil::ops::{DxilOp, derived};
use dixel_ir::formula::{Pen, Val};
use dixel_ir::{Intrinsic, TypeId, Value};
use smallvec::SmallVec;

use crate::types::{Object, Scalar, Shape};

pub type Vals<'m> = SmallVec<[Val<'m>; 16]>;

/// An argument's value. A method's object comes first, and a struct is an input for each of its fields.
pub struct Input {
    pub parameter: &'static str,
    pub value: Value,
    pub numeric: Option<(Scalar, Shape)>,
}

pub struct Site<'m> {
    pub(super) pen: Pen<'m>,
    pub name: &'static str,
    pub object: Option<Object>,
    /// The scalar and shape of the object's elements.
    pub element: Option<(Scalar, Shape)>,
    pub result: TypeId,
    pub(super) shader_model: Version,
    /// That of the hull shader which the call belongs to.
    pub partitioning: Option<&'m str>,
    pub(super) inputs: SmallVec<[Input; 8]>,
    /// The names of the `out` parameters that the call has.
    pub(super) outputs: SmallVec<[&'static str; 4]>,
    pub(super) written: RefCell<SmallVec<[Value; 4]>>,
    pub(super) error: Cell<Option<String>>,
}

impl<'m> Deref for Site<'m> {
    type Target = Pen<'m>;

    fn deref(&self) -> &Pen<'m> {
        &self.pen
    }
}

/// The arguments.
impl<'m> Site<'m> {
    pub fn arg(&'m self, index: usize) -> Val<'m> {
        self.val(self.inputs[index].value)
    }

    /// The first `N` arguments.
    pub fn args<const N: usize>(&'m self) -> [Val<'m>; N] {
        std::array::from_fn(|index| self.arg(index))
    }

    pub fn all_args(&'m self) -> impl Iterator<Item = Val<'m>> {
        self.inputs.iter().map(|input| self.val(input.value))
    }

    /// The argument for a parameter, unless the call leaves it out.
    pub fn named(&'m self, parameter: &str) -> Option<Val<'m>> {
        self.inputs.iter().find(|input| input.parameter == parameter).map(|input| self.val(input.value))
    }

    pub fn shape(&self, index: usize) -> Shape {
        self.inputs[index].numeric.map_or(Shape::Scalar, |(_, shape)| shape)
    }

    /// The one of three that suits the first argument's scalar.
    pub fn choose<T>(&self, float: T, signed: T, unsigned: T) -> T {
        match self.inputs.first().and_then(|input| input.numeric) {
            Some((scalar, _)) if scalar.is_float() => float,
            Some((scalar, _)) if scalar.is_signed() => signed,
            _ => unsigned,
        }
    }

    pub fn has_output(&self, parameter: &str) -> bool {
        self.outputs.contains(&parameter)
    }

    pub fn has_model(&self, minor: u32) -> bool {
        self.shader_model >= Version::new(6, minor)
    }
}

/// The results.
impl<'m> Site<'m> {
    pub fn result_scalar(&self) -> TypeId {
        self.builder().types.scalar(self.result)
    }

    /// Gives the `out` parameters their values, in order.
    pub fn write(&'m self, values: impl IntoIterator<Item = Val<'m>>) -> Val<'m> {
        for value in values {
            self.written.borrow_mut().push(value.value);
        }
        self.nothing()
    }

    pub fn fail(&'m self, message: impl Into<String>) -> Val<'m> {
        self.error.set(Some(message.into()));
        self.nothing()
    }

    /// What a formula gives when the call has no result.
    pub fn nothing(&'m self) -> Val<'m> {
        self.poison(if self.result == TypeId::VOID { TypeId::I1 } else { self.result })
    }

    /// A scalar from one lane, and a vector from more.
    pub fn gather(&'m self, lanes: impl IntoIterator<Item = Val<'m>>) -> Val<'m> {
        match *lanes.into_iter().collect::<Vals>() {
            [] => self.nothing(),
            [only] => only,
            ref lanes @ [first, ..] => {
                let scalar = first.ty();
                let ty = self.builder().types.vector(scalar, lanes.len() as u32);
                self.vector(ty, lanes.iter().copied())
            }
        }
    }

    pub fn result_lanes(&self) -> u32 {
        self.builder().types.lanes(self.result).unwrap_or(1)
    }

    /// The result, from the first fields of a struct.
    pub fn fields(&'m self, record: Val<'m>) -> Val<'m> {
        self.gather((0..self.result_lanes()).map(|lane| record.field(lane)))
    }
}

/// Calls.
impl<'m> Site<'m> {
    pub fn i8(&'m self, value: i64) -> Val<'m> {
        self.val(self.builder().const_int(TypeId::I8, value))
    }

    /// The intrinsic on the arguments as they are.
    pub fn call(&'m self, intrinsic: Intrinsic) -> Val<'m> {
        self.intrinsic(intrinsic, self.result, &self.all_args().collect::<Vals>())
    }

    pub fn by_sign(&'m self, float: Intrinsic, signed: Intrinsic, unsigned: Intrinsic) -> Val<'m> {
        self.call(self.choose(float, signed, unsigned))
    }

    /// An operation that LLVM cannot spell.
    pub fn op(&'m self, op: DxilOp, overload: TypeId, args: &[Val<'m>]) -> Val<'m> {
        let args: SmallVec<[Value; 16]> = args.iter().map(|arg| arg.value).collect();
        self.val(derived::call(&mut self.builder(), op, overload, &args))
    }

    /// The operation on the lanes of all arguments, one after another.
    pub fn flat_op(&'m self, op: DxilOp) -> Val<'m> {
        let result = self.op(op, self.result_scalar(), &self.all_args().flat_map(Val::lanes).collect::<Vals>());
        if self.result_lanes() > 1 { self.fields(result) } else { result }
    }

    /// The operation once for each lane of the first argument, followed by `rest`.
    pub fn op_on_lanes(&'m self, op: DxilOp, rest: &[Val<'m>]) -> Val<'m> {
        let on_lane = |lane: Val<'m>| self.op(op, lane.ty(), &[&[lane], rest].concat());
        self.gather(self.arg(0).lanes().map(on_lane))
    }
}

/// These lanes of a scalar or vector.
pub fn pick<'m>(from: Val<'m>, lanes: impl IntoIterator<Item = u32>) -> Val<'m> {
    match (&*lanes.into_iter().collect::<SmallVec<[u32; 16]>>(), from.lane_count()) {
        (&[only], _) => from.lane(only),
        (lanes, Some(_)) => from.shuffle(lanes.iter().copied()),
        (lanes, None) => {
            let scalar = from.ty();
            let ty = from.pen.builder().types.vector(scalar, lanes.len() as u32);
            from.splat_like(from.pen.poison(ty))
        }
    }
}
