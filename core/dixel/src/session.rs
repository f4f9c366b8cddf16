//! One compilation in progress: the module, the passes' shared state, and the diagnostics so far.

use dixel_dxil::{Stage, Target, Version};
use dixel_ir::parse::{ParseOptions, parse};
use dixel_ir::verify::verify;
use dixel_ir::{DataLayout, Diagnostic, Module};
use dixel_passes::{Context, Step};

use crate::hlsl::Front;
pub(crate) use crate::reports::Reports;
use crate::{Input, Language, Options};

/// An input, taken as far as its first IR.
pub(crate) struct Opened {
    /// With what the flags add.
    pub options: Options,
    /// The pipeline that runs unless the options name another.
    pub pipeline: Vec<Step>,
    pub front: Option<Front>,
    /// `None` after an error, and where the options ask for no IR.
    pub session: Option<Session>,
}

impl Opened {
    /// `keeps_stages` asks for the texts that come before the IR.
    pub fn new(input: &Input, options: &Options, keeps_stages: bool, reports: &mut Reports) -> Self {
        Self::with_progress(input, options, keeps_stages, reports, &mut |_| {})
    }

    pub fn with_progress(
        input: &Input,
        options: &Options,
        keeps_stages: bool,
        reports: &mut Reports,
        starting: &mut dyn FnMut(&'static str),
    ) -> Self {
        reports.add(None, options.warnings.iter().map(Diagnostic::warning));
        if input.language() != Language::Hlsl {
            starting("parse");
            let session = Session::start(input.text(), options, reports);
            return Self { options: options.clone(), pipeline: input.default_steps(), front: None, session };
        }
        let options = input.flags().beneath(options);
        let mut front = Front::run(input, &options, keeps_stages, reports, starting);
        let module = front.as_mut().and_then(|front| front.compiled.module.take()).filter(|_| !reports.has_errors());
        let session = module.and_then(|module| Session::of_front_end(module, input.name(), &options, reports));
        Self { options, pipeline: input.default_steps(), front, session }
    }
}

#[derive(Clone)]
pub(crate) struct Session {
    pub module: Module,
    pub context: Context,
    verifies_each: bool,
}

impl Session {
    /// Parses and verifies the source, and settles its target.
    pub fn start(source: &str, options: &Options, reports: &mut Reports) -> Option<Self> {
        let context = reports.ok(context_for(options))?;
        let parse_options = ParseOptions { triple: options.triple.as_deref().map(with_dxil_version) };
        let parsed = reports.ok(parse(source, &parse_options))?;
        reports.add(None, parsed.warnings);
        let mut module = parsed.module;
        module.id = options.file_name.clone().unwrap_or_default();
        if module.source_filename.is_empty() {
            module.source_filename.clone_from(&module.id);
        }
        reports.ok(verify(&module))?;
        let warning = reports.ok(retarget(&mut module, options))?;
        reports.add(None, warning);
        Some(Self { module, context, verifies_each: options.verify_each })
    }

    fn of_front_end(mut module: Module, name: &str, options: &Options, reports: &mut Reports) -> Option<Self> {
        let context = reports.ok(context_for(options))?;
        module.id = name.to_owned();
        let blame = |error: Diagnostic| Diagnostic {
            message: format!("internal error: the front end made broken IR: {}", error.message),
            ..error
        };
        reports.ok(verify(&module).map_err(blame))?;
        Some(Self { module, context, verifies_each: options.verify_each })
    }

    /// Runs a pass, and returns whether the pipeline can go on.
    pub fn run(&mut self, step: &Step, reports: &mut Reports) -> bool {
        let revision = self.module.revision();
        let mut succeeded = step.run(&mut self.module, &mut self.context);
        if succeeded
            && self.verifies_each
            && self.module.revision() != revision
            && let Err(mut error) = verify(&self.module)
        {
            error.message = format!("the IR is broken after {}: {}", step.pass.name, error.message);
            self.context.report(error);
            succeeded = false;
        }
        reports.add(Some(step.pass.name), self.context.diagnostics.drain(..));
        succeeded && !reports.has_errors()
    }
}

fn context_for(options: &Options) -> Result<Context, Diagnostic> {
    let mut context = Context::default();
    context.validator_version = options.validator_version.as_deref().map(validator_version).transpose()?;
    Ok(context)
}

/// As LLVM does to `-mtriple`: `dxil-pc-shadermodel6.3-library` becomes `dxilv1.3-pc-shadermodel6.3-library`.
fn with_dxil_version(triple: &str) -> String {
    match (triple.strip_prefix("dxil-"), Target::parse(triple)) {
        (Some(rest), Ok(target)) if rest.contains("shadermodel") => format!("dxilv{}-{rest}", target.dxil),
        _ => triple.to_owned(),
    }
}

fn validator_version(text: &str) -> Result<(u32, u32), Diagnostic> {
    let version = Version::parse(text).filter(|version| version.major == 1 || *version == Version::new(0, 0));
    let version =
        version.ok_or_else(|| Diagnostic::error(format!("'{text}' is not a validator version such as 1.7")))?;
    Ok((version.major, version.minor))
}

/// Applies the options' shader model and stage. The whole backend needs a DXIL target; single passes may not.
fn retarget(module: &mut Module, options: &Options) -> Result<Option<Diagnostic>, Diagnostic> {
    if options.passes.is_none() {
        dixel_dxil::metadata::adopt_target(module)?;
    }
    let is_chosen = options.shader_model.is_some() || options.stage.is_some();
    if !is_chosen && (options.passes.is_some() || module.triple.starts_with("dxil")) {
        return Ok(None);
    }
    let example = "target triple = \"dxil-pc-shadermodel6.6-compute\"";
    if !is_chosen && !module.triple.is_empty() {
        return Err(Diagnostic::error(format!("the target '{}' is not DirectX", module.triple))
            .at(module.triple_span)
            .with_help(format!("choose a shader model, or write {example}")));
    }
    let current = Target::parse(&module.triple).ok().filter(|_| module.triple.starts_with("dxil"));
    let mut target = current.unwrap_or_else(|| Target::new(Version::new(6, 6), stage_of_entry(module)));
    if let Some(text) = &options.shader_model {
        let of_version = || Some(Target::new(Version::parse(text)?, target.stage));
        let known = Target::OLDEST_SHADER_MODEL..=Target::NEWEST_SHADER_MODEL;
        target = Target::from_profile(text)
            .or_else(of_version)
            .filter(|new| known.contains(&new.shader_model))
            .ok_or_else(|| {
                Diagnostic::error(format!("'{text}' is not a shader model from {} to {}", known.start(), known.end()))
            })?;
    }
    if let Some(text) = &options.stage {
        let unknown = || Diagnostic::error(format!("'{text}' is not a shader stage such as compute, pixel or library"));
        target = Target::new(target.shader_model, Stage::from_name(text).ok_or_else(unknown)?);
    }
    if current != Some(target) {
        module.triple = target.triple();
    }
    if module.types.data_layout().text().is_empty() {
        module.types.set_data_layout(DataLayout::parse(DataLayout::DXIL).map_err(Diagnostic::error)?);
    }
    let assumed = format!("the module has no target triple, so it is compiled for {}", target.profile());
    Ok((!is_chosen).then(|| Diagnostic::warning(assumed).with_help(format!("write {example}"))))
}

/// The stage of the module's only entry point. Any other module is a library.
fn stage_of_entry(module: &Module) -> Stage {
    let stages: Vec<&str> = module
        .functions()
        .filter_map(|function| module.attributes.string(module[function].attributes, "hlsl.shader"))
        .collect();
    match stages[..] {
        [only] => Stage::from_name(only).unwrap_or(Stage::Library),
        _ => Stage::Library,
    }
}
