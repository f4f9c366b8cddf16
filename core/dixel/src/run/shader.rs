//! A shader that has been read, from text or from a container.

use std::rc::Rc;

use dixel_container::bitcode;
use dixel_container::read::{self, Depth, Form};
use dixel_dxil::ResourceClass;
use dixel_dxil::root_signature::{self, ParameterKind, RootSignature};
use dixel_exec::{Class, Outcome, Place, Program};
use dixel_ir::{InstId, Module, Op};

use super::{Buffer, Pipeline, RuleResult, Run, Settings};
use crate::inspect::Container;
use crate::session::{Reports, Session};
use crate::{Diagnostic, Options};

pub struct Shader {
    pub(crate) module: Module,
    /// For a shader that was compiled here, the IR before the first pass and after the last.
    pub(crate) first: Option<Rc<Module>>,
    pub(crate) last: Option<Rc<Module>>,
    /// The IR's text. A container has none.
    source: String,
    root_signature: Option<RootSignature>,
}

pub(crate) fn unplaced(message: impl ToString) -> Box<Diagnostic> {
    Diagnostic::locate(dixel_ir::Diagnostic::error(message.to_string()), "").into()
}

impl Shader {
    /// Reads IR or a container.
    ///
    /// # Errors
    ///
    /// If the input is neither. The diagnostic is placed in the text that [`crate::decode`] gives.
    pub fn open(input: &[u8]) -> Result<Self, Box<Diagnostic>> {
        if Container::recognizes(input) {
            return Self::from_container(&Container::open(input).map_err(unplaced)?);
        }
        Self::from_ir(crate::decode(input)?)
    }

    fn from_ir(source: String) -> Result<Self, Box<Diagnostic>> {
        let mut reports = Reports::default();
        let Some(Session { module, .. }) = Session::start(&source, &Options::default(), &mut reports) else {
            let error = reports.locate(&source).into_iter().find(Diagnostic::is_error);
            return Err(error.map_or_else(|| unplaced("the IR cannot be read"), Box::new));
        };
        Ok(Self { root_signature: root_signature_of(&module), module, source, first: None, last: None })
    }

    pub(crate) fn from_container(container: &Container) -> Result<Self, Box<Diagnostic>> {
        let view = bitcode::read(container.bitcode(None).map_err(unplaced)?).map_err(unplaced)?;
        let module = bitcode::raise(&view).map_err(|error| unplaced(error.message))?;
        let contents = Form::of(container.bytes()).map(|form| read::read(container.bytes(), form, Depth::Parts).1);
        let root_signature = contents.and_then(|contents| Some(contents.root_signature?.signature));
        Ok(Self { module, source: String::new(), root_signature, first: None, last: None })
    }

    /// # Errors
    ///
    /// If the shader does what it must not, such as reading past a local array; if it uses what cannot be run, such
    /// as a texture; or if it exceeds a limit. A failed rule is no error.
    pub fn run(&self, pipeline: &Pipeline, settings: Settings) -> Result<Run, Box<Diagnostic>> {
        let pipeline = place_root_parameters(pipeline, self.root_signature.as_ref())?;
        let outcome = Program::new(&self.module, pipeline.entry.as_deref())
            .and_then(|program| program.run(&pipeline, settings.options()))
            .map_err(|error| self.at(error.instruction, dixel_ir::Diagnostic::error(error.message)))?;
        let after = outcome.buffers(&pipeline);
        let result = |rule: &dixel_exec::Rule| RuleResult { name: rule.name.clone(), failure: rule.failure(&after) };
        let results = pipeline.rules.iter().map(result).collect();
        let warnings = self.warnings(&outcome, &after);
        let buffers = after.into_iter().enumerate().map(|(index, buffer)| Buffer {
            name: buffer.name,
            is_writable: pipeline.is_writable(index),
            contents: buffer.contents,
            counters: outcome.counters(index),
            format: buffer.format,
        });
        Ok(Run { buffers: buffers.collect(), results, warnings })
    }

    fn warnings(&self, outcome: &Outcome, buffers: &[dixel_exec::Buffer]) -> Vec<Diagnostic> {
        let doubt = outcome.doubt.iter().filter(|doubt| doubt.is_undefined_behaviour);
        let decisions = doubt.map(|doubt| (doubt.instruction, doubt.message.clone()));
        let values = buffers.iter().enumerate().filter_map(|(index, buffer)| {
            let undefined = outcome.undefined_values(index, buffer.format);
            let first = buffer.value_name(undefined.first()? * buffer.format.bytes());
            let subject = if let [_] = undefined[..] {
                format!("{first} is")
            } else {
                format!("{first} and {} more are", undefined.len() - 1)
            };
            Some((None, format!("{subject} undef or poison, so a GPU may leave anything there")))
        });
        decisions.chain(values).map(|(inst, message)| self.at(inst, dixel_ir::Diagnostic::warning(message))).collect()
    }

    fn at(&self, inst: Option<InstId>, mut diagnostic: dixel_ir::Diagnostic) -> Diagnostic {
        match inst {
            Some(inst) if self.source.is_empty() => {
                diagnostic.message += &format!(", at {}", describe(&self.module, inst))
            }
            Some(inst) => diagnostic = diagnostic.at(self.module.span_of(inst)),
            None => {}
        }
        Diagnostic::locate(diagnostic, &self.source)
    }
}

pub(crate) fn root_signature_of(module: &Module) -> Option<RootSignature> {
    let signatures = root_signature::read(module).0;
    module.functions().find_map(|function| signatures.of(function)).cloned()
}

/// Moves the buffers that a pipeline gives as root parameters to the registers that the root signature names.
pub(crate) fn place_root_parameters(
    pipeline: &Pipeline,
    signature: Option<&RootSignature>,
) -> Result<dixel_exec::Pipeline, Box<Diagnostic>> {
    let mut pipeline = pipeline.0.clone();
    for binding in &mut pipeline.bindings {
        let Place::RootParameter(index) = binding.place else { continue };
        let parameter = signature.and_then(|signature| signature.parameters.get(index as usize));
        binding.place = match parameter.map(|parameter| &parameter.kind) {
            Some(&ParameterKind::Constants { register, space, .. }) => {
                Place::Register { class: Class::Constant, space, register }
            }
            Some(&ParameterKind::Descriptor { class, register, space, .. }) => {
                Place::Register { class: register_class(class), space, register }
            }
            _ => {
                return Err(unplaced(format!(
                    "the shader has no root constants or root descriptor at {}",
                    binding.place
                )));
            }
        };
    }
    Ok(pipeline)
}

fn register_class(class: ResourceClass) -> Class {
    match class {
        ResourceClass::Srv => Class::ReadOnly,
        ResourceClass::Uav => Class::Writable,
        ResourceClass::CBuffer => Class::Constant,
        ResourceClass::Sampler => Class::Sampler,
    }
}

/// An error's message, with the instruction that it is about.
pub(crate) fn explain(module: &Module, error: dixel_exec::Error) -> String {
    match error.instruction {
        Some(inst) => format!("{}, at {}", error.message, describe(module, inst)),
        None => error.message,
    }
}

/// Names an instruction that has no text to point at.
fn describe(module: &Module, inst: InstId) -> String {
    let text = |value| dixel_ir::print::value_text(module, value);
    let operation = match (module[inst].op, module.callee(inst), module.pointer_operand_index(inst)) {
        (Op::Call(_), Some(callee), _) => format!("call {}", text(callee.into())),
        (op, _, Some(pointer)) => format!("{} {}", op.name(), text(module.operand(inst, pointer))),
        (op, ..) => op.name().to_owned(),
    };
    match module[inst].ty {
        dixel_ir::TypeId::VOID => format!("`{operation}`"),
        _ => format!("`{} = {operation}`", text(inst.into())),
    }
}
