//! A shader that has been read, from text or from a container.

use dixel_container::bitcode;
use dixel_container::read::{self, Depth, Form};
use dixel_dxil::root_signature::RootSignature;
use dixel_exec::{Outcome, Program, Stage};
use dixel_ir::{InstId, Module, Op, SourceMap};

use super::{Buffer, Pipeline, RuleResult, Run, Settings, place_root_parameters, root_signature_of};
use crate::inspect::Container;
use crate::passes::plan;
use crate::session::{Opened, Reports, Session};
use crate::{Diagnostic, Input, Options, emit};

pub struct Shader {
    pub(crate) module: Module,
    /// For a shader that was compiled here, the IR before the first pass, and what its container holds.
    pub(crate) first: Option<Module>,
    pub(crate) written: Option<Module>,
    /// A container has no files.
    pub(crate) sources: SourceMap,
    pub(crate) root_signature: Option<RootSignature>,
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
        Self::from_ir(&crate::decode(input)?)
    }

    /// Compiles HLSL or IR, to run what the last pass leaves.
    ///
    /// # Errors
    ///
    /// The first error of the compilation.
    pub fn compile(input: &Input, options: &Options) -> Result<Self, Box<Diagnostic>> {
        let mut reports = Reports::default();
        let Opened { options, pipeline, session, .. } = Opened::new(input, options, false, &mut reports);
        let compiled = session.and_then(|mut session| {
            let (first, plan) = (session.module.clone(), reports.ok(plan(&options, &pipeline))?);
            plan.chosen().all(|(_, step)| session.run(step, &mut reports)).then_some(())?;
            let is_whole =
                options.stop_after.is_none() && plan.chosen().any(|(_, step)| step.pass.name == "dxil-prepare");
            let written = is_whole.then(|| emit::container(&mut session, &options, false, &mut reports)).flatten();
            Some((first, session.module, written))
        });
        let (diagnostics, sources) = reports.finish(input.text());
        if let Some(error) = diagnostics.into_iter().find(Diagnostic::is_error) {
            return Err(error.into());
        }
        let (first, module, written) = compiled.ok_or_else(|| unplaced("there is no IR to run"))?;
        let written = written.map(|written| Self::open(&written.bytes)).transpose()?;
        let (written, root_signature) = written.map(|written| (written.module, written.root_signature)).unzip();
        let root_signature = root_signature.unwrap_or_else(|| root_signature_of(&module));
        Ok(Self { module, first: Some(first), written, sources, root_signature })
    }

    fn of(module: Module, sources: SourceMap, root_signature: Option<RootSignature>) -> Self {
        Self { module, first: None, written: None, sources, root_signature }
    }

    fn from_ir(source: &str) -> Result<Self, Box<Diagnostic>> {
        let mut reports = Reports::default();
        let Some(Session { module, .. }) = Session::start(source, &Options::default(), &mut reports) else {
            let error = reports.locate(source).into_iter().find(Diagnostic::is_error);
            return Err(error.map_or_else(|| unplaced("the IR cannot be read"), Box::new));
        };
        let root_signature = root_signature_of(&module);
        Ok(Self::of(module, SourceMap::single("", source), root_signature))
    }

    pub(crate) fn from_container(container: &Container) -> Result<Self, Box<Diagnostic>> {
        let view = bitcode::read(container.bitcode(None).map_err(unplaced)?).map_err(unplaced)?;
        let module = bitcode::raise(&view).map_err(|error| unplaced(error.message))?;
        let contents = Form::of(container.bytes()).map(|form| read::read(container.bytes(), form, Depth::Parts).1);
        let root_signature = contents.and_then(|contents| Some(contents.root_signature?.signature));
        Ok(Self::of(module, SourceMap::default(), root_signature))
    }

    /// Dispatches a compute shader, runs a vertex shader on the pipeline's vertices, or runs a pixel shader over the
    /// whole of its render targets. A vertex shader's outputs become buffers, named by their semantics.
    ///
    /// # Errors
    ///
    /// If the shader does what it must not, such as reading past a local array; if it uses what cannot be run; or if
    /// it exceeds a limit. A failed rule is no error.
    pub fn run(&self, pipeline: &Pipeline, settings: Settings) -> Result<Run, Box<Diagnostic>> {
        let pipeline = place_root_parameters(pipeline, self.root_signature.as_ref())?;
        let entry = pipeline.entry.as_deref().or(pipeline.drawing.vertex_entry.as_deref());
        let program = self.program(entry)?;
        match program.stage() {
            Stage::Vertex if pipeline.invocations == 0 => Err(no_vertices()),
            Stage::Vertex => self.draw_with(self, [Some(&program), None], &pipeline, settings),
            Stage::Pixel => self.draw_with(self, [None, Some(&program)], &pipeline, settings),
            Stage::Compute => {
                let outcome = program.run(&pipeline, settings.options()).map_err(|error| self.locate(error))?;
                let warnings = misdescriptions([Some(&program), None], &pipeline);
                let (warnings, mut after) =
                    (warnings.chain(self.warnings(&outcome, &pipeline.buffers)).collect(), pipeline);
                outcome.write_back(&mut after);
                Ok(finished(after, warnings))
            }
        }
    }

    /// Draws the pipeline's triangles with this pixel shader and a vertex shader.
    ///
    /// # Errors
    ///
    /// As for [`Self::run`], and if the shaders are of other stages.
    pub fn draw(&self, vertex: &Self, pipeline: &Pipeline, settings: Settings) -> Result<Run, Box<Diagnostic>> {
        let pipeline =
            place_root_parameters(pipeline, self.root_signature.as_ref().or(vertex.root_signature.as_ref()))?;
        let (first, second) =
            (vertex.program(pipeline.drawing.vertex_entry.as_deref())?, self.program(pipeline.entry.as_deref())?);
        match (first.stage(), second.stage()) {
            _ if pipeline.invocations == 0 => Err(no_vertices()),
            (Stage::Vertex, Stage::Pixel) => self.draw_with(vertex, [Some(&first), Some(&second)], &pipeline, settings),
            _ => Err(unplaced("a draw needs a vertex shader and a pixel shader")),
        }
    }

    fn program(&self, entry: Option<&str>) -> Result<Program, Box<Diagnostic>> {
        Program::new(&self.module, entry).map_err(|error| self.locate(error))
    }

    fn draw_with(
        &self,
        vertex: &Self,
        [first, second]: [Option<&Program>; 2],
        pipeline: &dixel_exec::Pipeline,
        settings: Settings,
    ) -> Result<Run, Box<Diagnostic>> {
        let of = |stage| if stage == Stage::Vertex { vertex } else { self };
        let drawn = dixel_exec::draw(first, second, pipeline, settings.options());
        let drawn = drawn.map_err(|(stage, error)| of(stage).locate(error))?;
        let doubt = drawn.doubt.into_iter().filter(|(_, doubt)| doubt.is_undefined_behaviour);
        let warn = |(stage, doubt): (Stage, dixel_exec::Doubt)| {
            of(stage).at(&of(stage).module, doubt.instruction, dixel_ir::Diagnostic::warning(doubt.message))
        };
        Ok(finished(drawn.pipeline, misdescriptions([first, second], pipeline).chain(doubt.map(warn)).collect()))
    }

    pub(crate) fn locate(&self, error: dixel_exec::Error) -> Box<Diagnostic> {
        self.locate_in(&self.module, error)
    }

    /// Places an error of any stage of this shader.
    pub(crate) fn locate_in(&self, module: &Module, error: dixel_exec::Error) -> Box<Diagnostic> {
        self.at(module, error.instruction, dixel_ir::Diagnostic::error(error.message)).into()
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
        decisions
            .chain(values)
            .map(|(inst, message)| self.at(&self.module, inst, dixel_ir::Diagnostic::warning(message)))
            .collect()
    }

    fn at(&self, module: &Module, inst: Option<InstId>, mut diagnostic: dixel_ir::Diagnostic) -> Diagnostic {
        match inst {
            Some(inst) if self.sources.files().is_empty() => {
                diagnostic.message += &format!(", at {}", describe(module, inst))
            }
            Some(inst) => diagnostic = diagnostic.at(module.span_of(inst)),
            None => {}
        }
        Diagnostic::placed(diagnostic, &self.sources, None)
    }
}

fn misdescriptions(
    programs: [Option<&Program>; 2],
    pipeline: &dixel_exec::Pipeline,
) -> impl Iterator<Item = Diagnostic> {
    let messages = programs.into_iter().flatten().filter_map(|program| program.misdescription(pipeline));
    messages.map(|message| Diagnostic::locate(dixel_ir::Diagnostic::warning(message), ""))
}

fn no_vertices() -> Box<Diagnostic> {
    unplaced("a vertex shader needs a `VertexBuffer` under `Bindings`, or a `VertexCount` under `DispatchParameters`")
}

/// Judges the buffers of a pipeline that has run.
fn finished(after: dixel_exec::Pipeline, warnings: Vec<Diagnostic>) -> Run {
    let result =
        |rule: &dixel_exec::Rule| RuleResult { name: rule.name.clone(), failure: rule.failure(&after.buffers) };
    let results = after.rules.iter().map(result).collect();
    let writable: Vec<bool> = (0..after.buffers.len()).map(|index| after.is_writable(index)).collect();
    let buffers = after.buffers.into_iter().zip(writable).map(|(buffer, is_writable)| Buffer {
        name: buffer.name,
        is_writable,
        contents: buffer.contents,
        counters: buffer.counters,
        format: buffer.format,
        channels: buffer.channels,
        extent: buffer.extent,
    });
    Run { buffers: buffers.collect(), results, warnings }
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
