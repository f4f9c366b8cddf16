//! The entry points of ray tracing, which take their payload and attributes by pointer.

use dixel_dxil::{Entry, Stage, StageState};
use dixel_ir::{self as ir, Diagnostic, MdId, Value};

use super::super::Emitter;
use super::super::place::Place;
use super::mangle;
use crate::layout::Packing;
use crate::modifiers::Modifiers;
use crate::tree::{FunctionId, Variable, find_attribute};
use crate::types::{Type, TypeId};

pub fn is_ray_stage(stage: Stage) -> bool {
    (Stage::RayGeneration.number()..=Stage::Callable.number()).contains(&stage.number())
}

/// What each parameter of the stage is called.
fn roles(stage: Stage) -> &'static [&'static str] {
    match stage {
        Stage::AnyHit | Stage::ClosestHit => &["payload", "attributes"],
        Stage::Miss => &["payload"],
        Stage::Callable => &["callable"],
        _ => &[],
    }
}

impl Emitter<'_> {
    pub(super) fn ray_entry(&mut self, id: FunctionId, stage: Stage, name: &str) {
        let program = self.program;
        let source = &program.functions[id];
        let parameters: Vec<&Variable> =
            source.parameters.iter().map(|&parameter| &program.variables[parameter]).collect();
        let reported = self.diagnostics.len();
        self.check_ray_entry(id, stage, &parameters);
        if self.diagnostics.len() > reported {
            return;
        }
        let ty = self.ir.types.function(ir::TypeId::VOID, &vec![ir::TypeId::PTR; parameters.len()]);
        let function = self.ir.add_function(&mangle::symbol(program, source, name), ty);
        self.ir[function].symbol.span = source.span;
        self.begin_function(function);
        let mut places = Vec::new();
        for (parameter, arg) in parameters.iter().zip(self.ir.args(function)) {
            self.ir.set_name(arg, &parameter.name);
            places.push(Place::in_memory(parameter.ty, Value::Arg(arg)));
        }
        self.describe_pointers(function, TypeId::VOID, &places);
        self.run_static_initializers();
        if let ([_, attributes], &[_, parameter]) = (&mut places[..], &source.parameters[..])
            && self.usage.is_written(parameter)
        {
            *attributes = self.snapshot(attributes);
        }
        self.call(id, places);
        self.return_value(None);
        self.end_function();
        let mut size = |number: usize| {
            parameters
                .get(number)
                .map_or(0, |parameter| self.layouts.size(&self.types, parameter.ty, Packing::Tight) as u32)
        };
        let state = match parameters[..] {
            [] => StageState::None,
            _ => StageState::Ray { payload_size: size(0), attribute_size: size(1) },
        };
        Entry { state, ..Entry::new(&self.ir, function, stage) }.declare(&mut self.ir);
    }

    fn check_ray_entry(&mut self, id: FunctionId, stage: Stage, parameters: &[&Variable]) {
        let (source, roles) = (&self.program.functions[id], roles(stage));
        for attribute in
            source.attributes.iter().filter(|it| !["shader", "noinline", "experimental"].contains(&it.name))
        {
            let message = format!("the attribute '{}' is not for ray-tracing entry points", attribute.name);
            self.report(Diagnostic::error(message).at(attribute.span));
        }
        if source.result != TypeId::VOID {
            self.error("return type for ray tracing shaders must be void");
        }
        if parameters.len() != roles.len() {
            let wanted =
                ["no parameters", "one parameter", "two parameters, its payload and its attributes"][roles.len()];
            return self.error(format!("a {} shader takes {wanted}", stage.name()));
        }
        for (parameter, &role) in parameters.iter().zip(roles) {
            let (passing, word) =
                if role == "attributes" { (Modifiers::IN, "in") } else { (Modifiers::IN | Modifiers::OUT, "inout") };
            let is_data =
                self.types.as_struct(parameter.ty).is_some() && self.layouts.is_data(&self.types, parameter.ty);
            let fault = match parameter.modifiers & (Modifiers::IN | Modifiers::OUT) == passing {
                true if is_data => continue,
                true => "a user-defined type composed of only numeric types".into(),
                false => format!("'{word}'"),
            };
            self.report(
                Diagnostic::error(format!("{role} parameter '{}' must be {fault}", parameter.name)).at(parameter.span),
            );
        }
    }

    /// Tells the driver which stages read and write each field of a `[raypayload]` struct.
    pub(super) fn payload_annotations(&mut self) {
        if self.options.target.shader_model.minor < 7 {
            return;
        }
        let (structs, mut record) = (&self.program.types.structs, vec![self.ir.md_i32(0)]);
        for id in structs.ids().filter(|&id| find_attribute(&structs[id].attributes, "raypayload").is_some()) {
            let annotate = |field: &crate::types::Field| {
                let pair = [self.ir.md_i32(0), self.ir.md_i32(field.payload_access.into())];
                self.ir.metadata.tuple(&pair)
            };
            let fields: Vec<MdId> = structs[id].fields.iter().map(annotate).collect();
            let ty = self.types.intern(Type::Struct(id));
            let ty = self.memory_type(ty);
            let example = self.ir.undef(ty);
            record.extend([self.ir.metadata.value(example), self.ir.metadata.tuple(&fields)]);
        }
        if record.len() > 1 {
            let record = self.ir.metadata.tuple(&record);
            self.ir.named_metadata_mut("dx.dxrPayloadAnnotations").push(record);
        }
    }
}
