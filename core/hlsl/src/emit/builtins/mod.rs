//! Calls of intrinsics and of objects' methods. The table's rows name the functions here.

pub mod atomics;
pub mod bits;
pub mod buffers;
pub mod geometry;
pub mod math;
pub mod rays;
pub mod sampling;
mod site;
mod status;
pub mod tessellation;
pub mod texels;
pub mod waves;

use dixel_ir::formula::{Pen, Val};
use dixel_ir::{self as ir, Builder, Value};
use smallvec::SmallVec;

use self::site::Input;
pub use self::site::Site;
use super::Emitter;
use super::place::{Place, Root};
use crate::builtins::{Builtin, Lowering, Passing};
use crate::tree::{AttributeArgument, Function, find_attribute};
use crate::types::{Object, TypeId};

pub type Formula = for<'m> fn(&'m Site<'m>) -> Val<'m>;
pub type OnPlaces = fn(&mut Emitter, &Invocation) -> Place;

/// A call whose arguments have been evaluated. Those of `out` parameters are temporaries.
pub struct Invocation<'c> {
    builtin: Builtin,
    object: Option<Object>,
    /// A method's object comes first.
    arguments: &'c [Place],
    result: TypeId,
}

impl<'c> Invocation<'c> {
    /// Each argument, with its parameter's name and how that is passed.
    fn parameters(&self) -> impl Iterator<Item = ((&'static str, Passing), &'c Place)> + use<'c> {
        let declared = self.builtin.parameters(self.object.map(|object| object.kind));
        self.object.map(|_| ("this", Passing::In)).into_iter().chain(declared).zip(self.arguments)
    }

    /// The argument for a parameter, unless the call leaves it out.
    fn named(&self, parameter: &str) -> Option<&'c Place> {
        self.parameters().find(|&((name, _), _)| name == parameter).map(|(_, place)| place)
    }
}

impl<'a> Emitter<'a> {
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Place], result: TypeId) -> Place {
        let object = arguments.first().filter(|_| builtin.is_method()).and_then(|this| self.types.as_object(this.ty));
        let call = Invocation { builtin, object, arguments, result };
        match builtin.lowering() {
            Lowering::Formula(formula) => {
                let ty = self.value_type(result);
                let value = self.evaluate_formula(&call, ty, formula);
                if result == TypeId::VOID { Place::nothing() } else { Place::of_value(result, value) }
            }
            Lowering::Places(emit) => emit(self, &call),
            Lowering::Signature => self.signature_builtin(builtin.name(), arguments, result),
            Lowering::Refused(reason) => {
                self.error(format!("'{}' cannot be compiled: {reason}", builtin.name()));
                Place::new(result, Root::Nothing)
            }
        }
    }

    /// Reads the arguments, emits the formula, and stores what it wrote to `out` parameters.
    fn evaluate_formula(&mut self, call: &Invocation, result: ir::TypeId, formula: Formula) -> Value {
        let (mut inputs, mut outputs) = (SmallVec::new(), SmallVec::<[_; 4]>::new());
        for ((parameter, passing), place) in call.parameters() {
            if passing == Passing::Out {
                outputs.push((parameter, place));
                continue;
            }
            for leaf in self.leaves(place) {
                inputs.push(Input { parameter, value: self.load(&leaf), numeric: self.types.as_numeric(leaf.ty) });
            }
        }
        let partitioning = call.builtin.name().contains("TessFactors").then(|| self.partitioning()).flatten();
        let (position, span, flags) = (self.ir.position, self.ir.span(), self.float_flags());
        let mut builder = Builder::new(&mut self.ir, position, None);
        builder.set_span(span);
        let site = Site {
            pen: Pen::new(builder, flags),
            name: call.builtin.name(),
            object: call.object,
            element: call.object.and_then(|object| self.types.as_numeric(object.element)),
            result,
            shader_model: self.options.target.shader_model,
            partitioning,
            inputs,
            outputs: outputs.iter().map(|&(parameter, _)| parameter).collect(),
            written: Default::default(),
            error: Default::default(),
        };
        let value = formula(&site).value;
        let (written, error) = (site.written.take(), site.error.take());
        if let Some(message) = error {
            self.error(message);
        }
        for ((_, place), value) in outputs.into_iter().zip(written) {
            self.store(place, value);
        }
        value
    }

    /// That of the hull shader whose patch constant function is at hand, or else of the entry point or any hull shader.
    fn partitioning(&self) -> Option<&'a str> {
        let text = |function: &'a Function, name| match find_attribute(&function.attributes, name)?.arguments.first()? {
            AttributeArgument::String(text, _) => Some(text.as_str()),
            _ => None,
        };
        let current = Some(self.ir.name(self.frame.function));
        let hulls = self.program.functions.items().iter().filter(|&function| text(function, "partitioning").is_some());
        let closest =
            |&hull: &&'a Function| (hull.name == self.options.entry, text(hull, "patchconstantfunc") == current);
        text(hulls.max_by_key(closest)?, "partitioning")
    }
}
