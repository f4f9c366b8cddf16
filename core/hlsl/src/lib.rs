//! The HLSL front end: text to tokens, to syntax, to a typed tree, to plain IR.

pub mod builtins;
mod check;
mod emit;
pub mod layout;
mod limits;
pub mod modifiers;
pub mod names;
mod options;
mod preprocess;
mod print;
pub mod root_signature;
pub mod syntax;
pub mod tree;
pub mod type_names;
pub mod types;

use dixel_ir::{Diagnostic, Module, SourceMap, Span};
pub use options::{Files, Language, Options, Phase};
pub use preprocess::COMMAND_LINE;
pub use print::print_tree;

/// What the front end made of a shader. Each part is there if no error came before it.
#[derive(Default)]
pub struct Compiled {
    pub diagnostics: Vec<Diagnostic>,
    /// Every file that was read, the main one first, and the predefined macros as [`COMMAND_LINE`].
    pub sources: SourceMap,
    /// The names of includes that were not found, each with the span of its error.
    pub missing_includes: Vec<(String, Span)>,
    /// The text after preprocessing, a line at a time with the source that each stands for.
    pub preprocessed: Option<Vec<(String, Span)>>,
    /// The string that [`Options::root_signature_macro`] expands to, and the macro's body.
    pub root_signature_text: Option<(String, Span)>,
    /// It is there even if the checker found errors, or the entry point is missing.
    pub program: Option<tree::Program>,
    pub module: Option<Module>,
}

/// Compiles `source`, the text of the file at `path`.
pub fn compile(path: &str, source: &str, files: &dyn Files, options: &Options) -> Compiled {
    compile_with_progress(path, source, files, options, &mut |_| {})
}

/// As [`compile`], calling `starting` with the name of each phase.
pub fn compile_with_progress(
    path: &str,
    source: &str,
    files: &dyn Files,
    options: &Options,
    starting: &mut dyn FnMut(&'static str),
) -> Compiled {
    let mut compiled = Compiled::default();
    starting("preprocess");
    let mut input = preprocess::run(path, source, files, options, &mut compiled);
    if options.keeps_preprocessed {
        compiled.preprocessed = Some(input.lines(&compiled.sources));
    }
    if input.is_complete && options.last_phase != Phase::Preprocess {
        compiled.program = parse_and_check(&mut input, &compiled.sources, options, &mut compiled.diagnostics, starting);
    }
    let is_sound = options.last_phase == Phase::Emit && !compiled.diagnostics.iter().any(Diagnostic::is_error);
    if let Some(program) = compiled.program.as_ref().filter(|_| is_sound) {
        starting("first-ir");
        compiled.module = emit::emit(program, options, &mut compiled.diagnostics);
    }
    if let Some((module, program)) = compiled.module.as_mut().zip(compiled.program.as_ref()) {
        declare_validator(module, options);
        let of_macro = compiled.root_signature_text.as_ref();
        let attached = root_signature::attach(module, program, of_macro, &compiled.sources, options);
        compiled.diagnostics.extend(attached.err());
    }
    preprocess::pragma::apply_to_warnings(
        &options.warnings,
        &input.pragmas,
        &compiled.sources,
        &mut compiled.diagnostics,
    );
    compiled
}

/// Unless another is named, it is 1.8, or the first that knows the shader model.
fn declare_validator(module: &mut Module, options: &Options) {
    let version = options.validator.unwrap_or(options.target.dxil.max(dixel_dxil::Version::new(1, 8)));
    let numbers = [version.major, version.minor].map(|number| module.md_i32(number));
    *module.named_metadata_mut("dx.valver") = vec![module.metadata.tuple(&numbers)];
}

fn parse_and_check(
    input: &mut preprocess::Preprocessed,
    sources: &SourceMap,
    options: &Options,
    diagnostics: &mut Vec<Diagnostic>,
    starting: &mut dyn FnMut(&'static str),
) -> Option<tree::Program> {
    starting("parse");
    let parsed = syntax::parse(input, sources, options.language, diagnostics);
    if !parsed.is_complete {
        return None;
    }
    let mut found: Vec<Diagnostic> = Vec::new();
    starting("check");
    let program = check::check(&parsed.items, &input.names, options, &mut found);
    // A name whose declaration the parser skipped is no second error.
    let is_lost = |span| input.names.find(sources.text(span)).is_some_and(|name| parsed.lost.contains(&name));
    found.retain(|diagnostic| !is_lost(diagnostic.span));
    diagnostics.append(&mut found);
    diagnostics.sort_by_cached_key(|it| (it.span.is_none(), preprocess::text_order(sources, it.span)));
    Some(program)
}
