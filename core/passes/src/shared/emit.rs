//! Expanding a call into a formula.

use std::ops::Deref;

use dixel_ir::formula::Pen;
pub use dixel_ir::formula::Val;
use dixel_ir::{Builder, Flags, InstId, Intrinsic, Module, Op, TypeId, Value};
use smallvec::SmallVec;

/// The place in front of a call that is being expanded.
pub struct Site<'m> {
    pen: Pen<'m>,
    pub call: InstId,
    pub called: Intrinsic,
    args: SmallVec<[Value; 8]>,
}

impl<'m> Deref for Site<'m> {
    type Target = Pen<'m>;

    fn deref(&self) -> &Pen<'m> {
        &self.pen
    }
}

impl<'m> Site<'m> {
    fn new(module: &'m mut Module, call: InstId, called: Intrinsic, fast_math: Flags) -> Self {
        let args = module.call_args(call);
        Self { pen: Pen::new(Builder::before(module, call), fast_math), call, called, args }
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
        self.apply_with(module, call, called, Flags::empty());
    }

    /// The same, with these flags on each floating-point operation.
    pub fn apply_with(self, module: &mut Module, call: InstId, called: Intrinsic, fast_math: Flags) {
        let site = Site::new(module, call, called, fast_math);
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
