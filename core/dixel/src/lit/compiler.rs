//! The flags of `opt` and `llc` in a RUN line.

use dixel_passes::{Step, default_pipeline, parse_pipeline};

use super::script::flag;
use super::views::{Trouble, fails, lacks, unsupported};
use crate::emit::CONTAINER_PASSES;
use crate::passes::{plan, spell};
use crate::{Emit, Options, llvm_pipeline};

/// Whether `opt` takes `-name` for a pass or an analysis.
pub fn is_pass_flag(name: &str) -> bool {
    !name.is_empty() && !name.contains([',', '(']) && parse_pipeline(name, &CONTAINER_PASSES).is_ok()
}

#[derive(Default)]
pub(super) struct Invocation {
    /// The target and the passes.
    pub choices: Options,
    /// The same, with what is to be written.
    pub options: Options,
    pub input: Option<String>,
    /// `None` for standard output.
    pub output: Option<String>,
    pub trouble: Option<Trouble>,
}

impl Invocation {
    pub fn read(tool: &str, arguments: &[String]) -> Self {
        let is_opt = tool == "opt";
        let (mut own, mut named, mut pipeline) = (Self::default(), Vec::new(), None);
        let (choices, mut logs) = (&mut own.choices, Options::default());
        let mut emit = if is_opt { Emit::Ir } else { Emit::Assembly };
        let (mut words, mut architecture) = (arguments.iter(), None);
        while let Some(word) = words.next() {
            let Some((name, attached)) = flag(word) else {
                if let Some(first) = std::mem::replace(&mut own.input, Some(word.clone()).filter(|file| file != "-")) {
                    own.trouble.get_or_insert(fails(format!("{tool} is given two inputs, {first} and {word}")));
                }
                continue;
            };
            let mut value = || attached.map(str::to_owned).or_else(|| words.next().cloned());
            let list = |names: Option<String>| names.unwrap_or_default().split(',').map(str::to_owned).collect();
            match name {
                "o" => own.output = value(),
                "mtriple" => choices.triple = value(),
                "shader-model" => choices.shader_model = value(),
                "stage" => choices.stage = value(),
                "validator-version" => choices.validator_version = value(),
                "start-after" => choices.start_after = value(),
                "stop-after" => choices.stop_after = value(),
                "verify-each" => choices.verify_each = true,
                "passes" | "p" => pipeline = value(),
                "llvm-passes-only" => pipeline = Some(llvm_pipeline()),
                "print-before" => logs.print_before = list(value()),
                "print-after" => logs.print_after = list(value()),
                "print-before-all" => logs.print_before = vec!["*".into()],
                "print-after-all" => logs.print_after = vec!["*".into()],
                "print-changed" if attached.is_none() => logs.print_changed = true,
                "sign" => logs.sign = true,
                "disable-output" => emit = Emit::Nothing,
                "filetype" => match value().as_deref() {
                    Some("obj") => emit = Emit::Container,
                    Some("null") => emit = Emit::Nothing,
                    Some("asm") => emit = Emit::Assembly,
                    _ => _ = own.trouble.get_or_insert(fails("-filetype takes asm, obj or null")),
                },
                "march" => architecture = value(),
                "S" | "print-module-scope" | "verify-machineinstrs" => {}
                "O0" | "O1" | "O2" | "O3" if !is_opt => {}
                "O0" | "O1" | "O2" | "O3" => named.insert(0, format!("default<{name}>")),
                _ if attached.is_none() && is_pass_flag(name) => named.push(name.to_owned()),
                _ => _ = own.trouble.get_or_insert_with(|| lacks(format!("the pass or flag -{name} of {tool}"))),
            }
        }
        named.extend(pipeline);
        choices.passes = (is_opt || !named.is_empty()).then(|| named.join(","));
        if choices.stop_after.take_if(|pass| pass == "dxil-write-bitcode").is_some() {
            emit = Emit::Bitcode;
        }
        let foreign = architecture.iter().chain(&choices.triple).find(|target| !is_opt && !target.starts_with("dxil"));
        own.trouble =
            own.trouble.or(foreign.map(|target| lacks(format!("the target {target}")))).or(steps(choices).err());
        let Options { print_before, print_after, print_changed, sign, .. } = logs;
        let file_name = Some(own.input.clone().unwrap_or_else(|| "<stdin>".into()));
        own.options = Options { print_before, print_after, print_changed, sign, emit, file_name, ..choices.clone() };
        // Where no file is named, llc writes one beside its input.
        let beside = || own.input.as_ref().filter(|_| !is_opt).map(|_| "/dev/null".to_owned());
        own.output = own.output.or_else(beside).filter(|file| file != "-");
        own
    }
}

fn steps(options: &Options) -> Result<Vec<Step>, Trouble> {
    let plan = plan(options, &default_pipeline());
    let plan = plan.map_err(|error| match error.message.strip_prefix("unknown pass name ") {
        Some(name) => lacks(format!("the pass {name}")),
        None => unsupported(format!("Dixel cannot run its passes: {}", error.message)),
    })?;
    Ok(plan.chosen().map(|(_, step)| step.clone()).collect())
}

/// The options of one compilation that does what these two do in turn.
pub(super) fn chained(first: &Options, second: &Options) -> Options {
    let both = [first, second].map(|options| steps(options).unwrap_or_default()).concat();
    let (first, second) = (first.clone(), second.clone());
    Options {
        triple: second.triple.or(first.triple),
        shader_model: second.shader_model.or(first.shader_model),
        stage: second.stage.or(first.stage),
        validator_version: second.validator_version.or(first.validator_version),
        passes: Some(spell(&both)),
        verify_each: first.verify_each || second.verify_each,
        ..Options::default()
    }
}
