//! Compiles an input, keeping nothing but the result.

use dixel_ir::print::print;
use dixel_passes::{PRETTY_PRINTER, Step, default_pipeline, hlsl_pipeline};

use crate::hlsl::{Front, files_read, joined};
use crate::passes::{Plan, plan, spell};
use crate::session::{Opened, Reports, Session};
use crate::{Diagnostic, Emit, Input, Language, Options, emit};

/// What [`compile`] made. After an error there is neither a container nor text.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
#[non_exhaustive]
pub struct Output {
    /// For [`Emit::Container`] and [`Emit::Bitcode`].
    pub container: Option<Vec<u8>>,
    /// For [`Emit::Assembly`] and [`Emit::Ir`], or when the pipeline stopped early.
    pub text: Option<String>,
    /// What LLVM would write to standard error: the IR dumps that were asked for, and what printing passes say.
    pub log: String,
    pub diagnostics: Vec<Diagnostic>,
    /// The files of HLSL that were read, the main one first.
    pub files: Vec<String>,
}

impl Output {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// Turns a file's bytes into text, from UTF-8, or from UTF-16 with a byte-order mark.
///
/// A byte that is neither becomes U+FFFD, which a compilation accepts only in a comment.
///
/// A container gives the IR of its module, with its root signature.
pub fn decode(bytes: &[u8]) -> Result<String, Box<Diagnostic>> {
    let text = dixel_container::to_ir(bytes).unwrap_or_else(|| dixel_ir::parse::decode(bytes));
    text.map_err(|error| Diagnostic::locate(error, &dixel_ir::parse::to_text(bytes)).into())
}

/// Compiles LLVM IR.
///
/// ```
/// let output = dixel::compile("define void @main() {\n  rett void\n}", &dixel::Options::default());
/// assert_eq!(output.diagnostics[0].location.unwrap().line, 2);
/// ```
pub fn compile(source: &str, options: &Options) -> Output {
    compile_with_progress(source, options, &mut |_| {})
}

/// As [`compile`], calling `starting` with `parse`, then with the name of each pass, then with `emit`.
pub fn compile_with_progress(source: &str, options: &Options, starting: &mut dyn FnMut(&'static str)) -> Output {
    Input::ir(source).compile_with_progress(options, starting)
}

/// Compiles HLSL or IR. HLSL is signed unless its flags have `-Vd`, and `options` count before its flags.
///
/// ```
/// use dixel::{Flags, Input, Options};
///
/// let input = Input::hlsl("a.hlsl", "[numthreads(1, 1, 1)] void main() {}", Flags::from_line("-T cs_6_0 -spirv"));
/// let output = dixel::compile_input(&input, &Options::default());
/// assert!(output.diagnostics[0].message.contains("-spirv"));
/// ```
pub fn compile_input(input: &Input, options: &Options) -> Output {
    input.compile_with_progress(options, &mut |_| {})
}

impl Input<'_> {
    /// As [`compile_input`], calling `starting` with the name of each phase and pass.
    pub fn compile_with_progress(&self, options: &Options, starting: &mut dyn FnMut(&'static str)) -> Output {
        let mut reports = Reports::default();
        let Opened { options, pipeline, front, session } =
            Opened::with_progress(self, options, false, &mut reports, starting);
        let mut compilation = Compilation { options: &options, starting, output: Output::default(), reports };
        if let Some(plan) = compilation.reports.ok(plan(&options, &pipeline)) {
            match (session, front) {
                (Some(session), _) => _ = compilation.run(session, &plan),
                (None, Some(front)) if !compilation.reports.has_errors() => compilation.emit_early(&front),
                _ => {}
            }
        }
        let Compilation { mut output, reports, .. } = compilation;
        if reports.has_errors() {
            (output.container, output.text) = (None, None);
        }
        output.files = reports.sources().into_iter().flat_map(files_read).map(|file| file.name.clone()).collect();
        Output { diagnostics: reports.locate(self.text()), ..output }
    }

    /// The passes that run unless the options name others, as [`Options::passes`] spells them.
    pub fn pipeline(&self) -> String {
        spell(&self.default_steps())
    }

    pub(crate) fn default_steps(&self) -> Vec<Step> {
        if self.language() == Language::Hlsl { hlsl_pipeline(self.flags().level()) } else { default_pipeline() }
    }
}

/// The IR after one pass of the pipeline, in [`Output::text`].
///
/// ```
/// let source = r#"target triple = "dxil-pc-shadermodel6.6-library"
///     define float @f(float %x) {
///       %y = call float @llvm.sin(float %x)
///       ret float %y
///     }"#;
/// let output = dixel::dump_after_pass(source, "dxil-op-lower", &dixel::Options::default());
/// assert!(output.text.unwrap().contains("@dx.op.unary.f32(i32 13, float %x)"));
/// ```
pub fn dump_after_pass(source: &str, pass: &str, options: &Options) -> Output {
    compile(source, &Options { stop_after: Some(pass.to_owned()), emit: Emit::Ir, ..options.clone() })
}

struct Compilation<'a> {
    options: &'a Options,
    starting: &'a mut dyn FnMut(&'static str),
    output: Output,
    reports: Reports,
}

impl Compilation<'_> {
    /// What the front end makes without any IR.
    fn emit_early(&mut self, front: &Front) {
        match self.options.emit {
            Emit::Preprocessed => self.output.text = front.compiled.preprocessed.as_deref().map(joined),
            _ if front.flags.is_for_root_signature() => {
                self.output.container = front.root_signature(self.options.sign, &mut self.reports);
            }
            _ => self.output.text = front.compiled.program.as_ref().map(|tree| joined(&dixel_hlsl::print_tree(tree))),
        }
    }

    fn run(&mut self, mut session: Session, plan: &Plan) -> Option<()> {
        let options = self.options;
        let mut last_printed = options.print_changed.then(|| print(&session.module));
        if let Some(text) = &last_printed {
            self.output.log.extend(["*** IR Dump At Start ***\n", text]);
        }
        for (place, step) in plan.chosen() {
            let is_among = |names: &[String]| names.iter().any(|name| name == "*" || plan.is_named(place, name));
            (self.starting)(step.pass.name);
            if is_among(&options.print_before) {
                self.log_dump("Before", step, &session);
            }
            let succeeded = session.run(step, &mut self.reports);
            self.output.log += &std::mem::take(&mut session.context.output);
            succeeded.then_some(())?;
            if is_among(&options.print_after) {
                self.log_dump("After", step, &session);
            }
            if let Some(before) = &mut last_printed {
                self.log_change(step, before, print(&session.module));
            }
        }
        (self.starting)("emit");
        self.emit(&mut session)
    }

    fn emit(&mut self, session: &mut Session) -> Option<()> {
        match self.options.emit {
            Emit::Nothing => {}
            Emit::Preprocessed | Emit::Tree => {
                self.reports.add(None, [dixel_ir::Diagnostic::error("only HLSL has a preprocessed text and a tree")]);
            }
            Emit::Container if self.options.stop_after.is_none() => {
                self.output.container = Some(emit::container(session, self.options, false, &mut self.reports)?.bytes);
            }
            Emit::Bitcode => self.output.container = Some(self.reports.ok(emit::bitcode(&session.module))?),
            Emit::Assembly if self.options.stop_after.is_none() => {
                session
                    .run(&Step { pass: &PRETTY_PRINTER, parameters: String::new() }, &mut self.reports)
                    .then_some(())?;
                self.output.text = Some(std::mem::take(&mut session.context.output) + &print(&session.module));
            }
            Emit::Container | Emit::Assembly | Emit::Ir => self.output.text = Some(print(&session.module)),
        }
        Some(())
    }

    fn log_dump(&mut self, when: &str, step: &Step, session: &Session) {
        self.output.log.extend([banner(when, step, ""), print(&session.module)]);
    }

    fn log_change(&mut self, step: &Step, before: &mut String, after: String) {
        if *before == after {
            self.output.log += &banner("After", step, " omitted because no change");
        } else {
            self.output.log.extend([&*banner("After", step, ""), &after]);
            *before = after;
        }
    }
}

fn banner(when: &str, step: &Step, remark: &str) -> String {
    format!("*** IR Dump {when} {} ({}){remark} ***\n", step.pass.title, step.pass.name)
}
