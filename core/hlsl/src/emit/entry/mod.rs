//! Entry points. Each is a `void()` wrapper that reads the inputs, calls the shader's function and writes the outputs.

mod attributes;
mod intrinsics;
mod parameters;
mod ports;
mod signature;
mod states;
#[cfg(test)]
mod tests;

use dixel_dxil::Stage;
use dixel_dxil::entry::{Entry, add_string_attribute, is_called_by_device};
use dixel_dxil::ops::{DxilOp, derived};
use dixel_dxil::signature::{SemanticKind, Signatures};
use dixel_ir::{self as ir, Diagnostic, FuncId, Intrinsic};

use self::attributes::attribute_text;
pub(super) use self::attributes::stage_attribute;
use self::parameters::{Interface, Role};
use self::signature::Port;
use super::mangle;
use super::place::Place;
use super::{Emitter, qualified};
use crate::names::nearest;
use crate::tree::{AttributeArgument, ExprId, Function, FunctionId, VariableId, find_attribute};

#[derive(Default)]
pub struct Entries {
    /// By the number in `Root::Port`.
    ports: Vec<Port>,
    /// The coverage that the entry at hand takes, which has no element.
    coverage: Option<SemanticKind>,
    /// Hull shaders share a patch constant function if they have the same signatures.
    patch_functions: Vec<(FunctionId, Signatures, FuncId)>,
}

impl Emitter<'_> {
    pub(super) fn entry_points(&mut self) {
        let program = self.program;
        if self.options.target.stage != Stage::Library {
            return match self.find_entry() {
                Ok(id) => self.entry_point(id, self.options.target.stage, &program.functions[id].name),
                Err(error) => self.diagnostics.push(error),
            };
        }
        for id in program.functions.ids().filter(|&id| program.functions[id].body.is_some()) {
            if let Some(stage) = stage_attribute(&program.functions[id]).filter(|stage| stage.profile_prefix() != "lib")
            {
                self.export_names(&program.functions[id]).iter().for_each(|name| self.entry_point(id, stage, name));
            }
        }
        self.library();
    }

    /// The functions with a body that a name from the command line or from an attribute may mean.
    fn definitions_named(&self, name: &str) -> Vec<FunctionId> {
        let functions = &self.program.functions;
        let matching = |matches: &dyn Fn(&Function) -> bool| -> Vec<FunctionId> {
            let is_candidate = |function: &Function| function.body.is_some() && function.this.is_none();
            functions.ids().filter(|&id| is_candidate(&functions[id]) && matches(&functions[id])).collect()
        };
        let exact =
            matching(&|function| name.ends_with(&function.name) && qualified(&function.scopes, &function.name) == name);
        if exact.is_empty() { matching(&|function| function.name == name) } else { exact }
    }

    fn find_entry(&self) -> Result<FunctionId, Diagnostic> {
        let (name, functions) = (&self.options.entry, &self.program.functions);
        match self.definitions_named(name)[..] {
            [only] => Ok(only),
            [first, second, ..] => Err(Diagnostic::error(format!("ambiguous entry point function '{name}'"))
                .at(functions[first].span)
                .with_label(functions[second].span, "another function of that name")),
            [] => {
                let defined = functions.items().iter().filter(|function| function.body.is_some());
                let help = match nearest(name, name.len() / 2, defined.map(|function| &*function.name)) {
                    Some(meant) => format!("did you mean '-E {meant}'?"),
                    None => "name the shader's function with -E".to_owned(),
                };
                Err(Diagnostic::error(format!("missing entry point definition: there is no function '{name}'"))
                    .with_help(help))
            }
        }
    }

    fn entry_point(&mut self, id: FunctionId, stage: Stage, name: &str) {
        let function = &self.program.functions[id];
        self.ir.set_span(function.span);
        let reported = self.diagnostics.len();
        if let Some(other) = self.ir.function_named(name).filter(|&other| is_called_by_device(&self.ir, other)) {
            let error = Diagnostic::error(format!("redefinition of the entry point '{name}'"));
            return self.report(error.with_label(self.ir.span_of(other), "previous definition is here"));
        }
        self.check_attributes(function, stage);
        self.entries.coverage = None;
        let mut signatures = Signatures::default();
        let interface = self.interface(id, stage, false, &mut signatures);
        let wrapper = self.add_wrapper(name);
        let state = self.stage_state(&interface, stage, &mut signatures).map_err(|error| self.report(error));
        let planes = self.clip_planes(function, &mut signatures);
        let (Ok(state), false) = (state, self.diagnostics[reported..].iter().any(Diagnostic::is_error)) else { return };

        self.fill_wrapper(wrapper, &interface, &planes);
        let (num_threads, wave_size) = (attributes::num_threads(function), attributes::wave_size(function));
        let entry = Entry { num_threads, wave_size, state, signatures, ..Entry::new(&self.ir, wrapper, stage) };
        entry.declare(&mut self.ir);
        if find_attribute(&function.attributes, "waveopsincludehelperlanes").is_some() {
            add_string_attribute(&mut self.ir, wrapper, "waveops-include-helper-lanes", "");
        }
    }

    fn add_wrapper(&mut self, name: &str) -> FuncId {
        let ty = self.ir.types.function(ir::TypeId::VOID, &[]);
        let wrapper = self.ir.add_function(name, ty);
        self.ir[wrapper].symbol.span = self.ir.span();
        if let Some(mode) = &self.options.denorm {
            add_string_attribute(&mut self.ir, wrapper, "fp32-denorm-mode", mode);
        }
        wrapper
    }

    /// The wrapper of a hull shader's patch constant function, whose outputs are added to `signatures`.
    fn patch_function(
        &mut self,
        hull: &Function,
        signatures: &mut Signatures,
    ) -> Result<(FuncId, Interface), Diagnostic> {
        let (name, span) = attribute_text(hull, "patchconstantfunc")?;
        let candidates = self.definitions_named(name);
        let id = candidates.iter().rfind(|&&id| self.gives_tessellation_factors(id)).or(candidates.last());
        let &id =
            id.ok_or_else(|| Diagnostic::error(format!("patch constant function '{name}' must be defined")).at(span))?;
        Ok(self.at(self.program.functions[id].span, |this| {
            let reported = this.diagnostics.len();
            let interface = this.interface(id, Stage::Hull, true, signatures);
            let shared = this.entries.patch_functions.iter().find(|known| known.0 == id && known.1 == *signatures);
            let wrapper = shared.map(|known| known.2).unwrap_or_else(|| {
                let wrapper = this.add_wrapper(&mangle::symbol(this.program, &this.program.functions[id], name));
                if !this.diagnostics[reported..].iter().any(Diagnostic::is_error) {
                    this.fill_wrapper(wrapper, &interface, &[]);
                }
                this.entries.patch_functions.push((id, signatures.clone(), wrapper));
                wrapper
            });
            (wrapper, interface)
        }))
    }

    fn fill_wrapper(&mut self, wrapper: FuncId, interface: &Interface, planes: &[(ExprId, Place)]) {
        let program = self.program;
        self.begin_function(wrapper);
        self.run_static_initializers();
        let mut outputs = Vec::new();
        let mut arguments = Vec::new();
        for (id, role) in &interface.parameters {
            let span = program.variables[*id].span;
            let argument = self.at(span, |this| this.entry_argument(*id, role));
            if let Role::Value { output: Some(port), .. } = role {
                outputs.push((span, port, argument.clone()));
            }
            arguments.push(argument);
        }
        let result = self.call(interface.function, arguments);
        outputs.extend(interface.result.as_ref().map(|port| (self.ir.span(), port, result)));
        for (span, port, value) in &outputs {
            self.at(*span, |this| this.write_port(port, value));
        }
        if !planes.is_empty() {
            let position = outputs.iter().find_map(|(_, port, value)| self.position_in(port, value));
            self.write_clip_distances(position, planes);
        }
        self.return_value(None);
        self.end_function();
    }

    fn entry_argument(&mut self, id: VariableId, role: &Role) -> Place {
        let parameter = &self.program.variables[id];
        let input = match role {
            Role::Value { input, output: Some(_) } => {
                let temporary = self.temporary(parameter.ty, &parameter.name);
                input.iter().for_each(|input| self.copy(&temporary, input));
                return temporary;
            }
            Role::Value { input, output: None } => input.clone().unwrap_or_else(Place::nothing),
            Role::Vertices(port) => port.clone(),
            Role::Stream(port) | Role::Mesh(port) => return port.clone(),
            Role::Payload => {
                let ty = self.memory_type(parameter.ty);
                Place::in_memory(parameter.ty, derived::call(self.ir.named("payload"), DxilOp::GetMeshPayload, ty, &[]))
            }
        };
        // An aggregate that stays as it is, is read where it is used. A variable index then needs no copy.
        if self.is_aggregate(input.ty) && !self.usage.is_written(id) { input } else { self.snapshot(&input) }
    }

    /// Each plane of `[clipplanes]`, with the `SV_ClipDistance` that it adds.
    fn clip_planes(&mut self, function: &Function, signatures: &mut Signatures) -> Vec<(ExprId, Place)> {
        let arguments = find_attribute(&function.attributes, "clipplanes").map_or(&[][..], |planes| &planes.arguments);
        let planes = arguments.iter().filter_map(|argument| match argument {
            AttributeArgument::Expr(plane) => Some(*plane),
            _ => None,
        });
        (0..).zip(planes).map(|(index, plane)| (plane, self.clip_distance_port(index, signatures))).collect()
    }

    fn write_clip_distances(&mut self, position: Option<Place>, planes: &[(ExprId, Place)]) {
        let Some(position) = position else {
            return self.error("'clipplanes' needs an SV_Position output with four components");
        };
        let position = self.load(&position);
        for (plane, port) in planes {
            let plane = self.place(*plane);
            let plane = self.load(&plane);
            if self.ir.type_of(plane) != self.ir.type_of(position) {
                return self.error("a clip plane and the position must be of type 'float4'");
            }
            let flags = self.float_flags();
            let distance =
                self.ir.with_flags(flags).call_intrinsic(Intrinsic::DxFdot, ir::TypeId::FLOAT, &[position, plane]);
            self.store(port, distance.into());
        }
    }
}
