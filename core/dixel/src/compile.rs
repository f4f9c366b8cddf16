//! Compiles IR text, keeping nothing but the result.

use dixel_ir::print::print;
use dixel_passes::{PRETTY_PRINTER, Step};

use crate::passes::{is_named, plan};
use crate::session::{Reports, Session};
use crate::{Diagnostic, Emit, Options, emit};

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
}

impl Output {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// Turns a file's bytes into text, from UTF-8 or UTF-16, with or without a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String, Box<Diagnostic>> {
    dixel_ir::parse::decode(bytes).map_err(|error| Diagnostic::locate(error, &String::from_utf8_lossy(bytes)).into())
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
    let mut compilation = Compilation { options, starting, output: Output::default(), reports: Reports::default() };
    compilation.run(source);
    Output { diagnostics: compilation.reports.locate(source), ..compilation.output }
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
    fn run(&mut self, source: &str) -> Option<()> {
        let options = self.options;
        let steps = self.reports.ok(plan(options))?;
        (self.starting)("parse");
        let mut session = Session::start(source, options, &mut self.reports)?;
        let mut last_printed = options.print_changed.then(|| print(&session.module));
        if let Some(text) = &last_printed {
            self.output.log.extend(["*** IR Dump At Start ***\n", text]);
        }
        for step in &steps {
            (self.starting)(step.pass.name);
            self.log_dump("Before", &options.print_before, step, &session);
            let succeeded = session.run(step, &mut self.reports);
            self.output.log += &std::mem::take(&mut session.context.output);
            succeeded.then_some(())?;
            self.log_dump("After", &options.print_after, step, &session);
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

    fn log_dump(&mut self, when: &str, wanted: &[String], step: &Step, session: &Session) {
        if wanted.iter().any(|name| name == "*" || is_named(step, name)) {
            self.output.log.extend([banner(when, step, ""), print(&session.module)]);
        }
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
