//! Drives the front end: settles its options, and guesses what the flags leave out.

mod completions;
mod entries;
mod gather;

use dixel_dxil::Version;
use dixel_hlsl::{Compiled, Phase};
use dixel_ir::Diagnostic;

pub use self::completions::{Intrinsic, list_intrinsics};
pub use self::entries::EntryPoint;
pub(crate) use self::entries::entry_points;
use crate::reports::Reports;
use crate::{Emit, Flags, Input, Options};

/// While the entry points are looked for, everything is allowed.
const WIDEST_PROFILE: &str = "lib_6_8";

/// What the front end made, and for what.
pub(crate) struct Front {
    /// With `-T` and `-E`, guessed if need be.
    pub flags: Flags,
    pub options: dixel_hlsl::Options,
    /// Its diagnostics and its sources have gone to the reports.
    pub compiled: Compiled,
}

impl Front {
    /// `None` if the flags are wrong.
    pub fn run(
        input: &Input,
        options: &Options,
        keeps_stages: bool,
        reports: &mut Reports,
        starting: &mut dyn FnMut(&'static str),
    ) -> Option<Self> {
        let mut flags = input.flags();
        reports.treat_warnings_as(&flags);
        if options.triple.is_some() || options.shader_model.is_some() || options.stage.is_some() {
            reports.add(None, [Diagnostic::warning("the target of HLSL is chosen by -T, and by no other option")]);
        }
        if !flags.has("T") && options.emit == Emit::Preprocessed {
            flags.set("T", Some(WIDEST_PROFILE));
        } else if !flags.has("T") {
            reports.ok(guess(input, &mut flags))?;
        }
        let mut front = reports.ok(flags.front_options())?;
        front.validator = options.validator_version.as_deref().and_then(Version::parse);
        front.keeps_preprocessed = keeps_stages || options.emit == Emit::Preprocessed;
        front.last_phase = match options.emit {
            _ if flags.is_for_root_signature() => Phase::Preprocess,
            Emit::Preprocessed => Phase::Preprocess,
            Emit::Tree => Phase::Check,
            _ => Phase::Emit,
        };
        let mut compiled = dixel_hlsl::compile_with_progress(input.name(), input.text(), input, &front, starting);
        if let Some(name) = only_entry_but_main(&flags, &front, &compiled) {
            flags.set("E", Some(&name));
            front.entry = name;
            compiled = dixel_hlsl::compile(input.name(), input.text(), input, &front);
        }
        reports.take_from(&mut compiled);
        Some(Self { flags, options: front, compiled })
    }

    /// The container of a `rootsig_1_x` target.
    pub fn root_signature(&self, sign: bool, reports: &mut Reports) -> Option<Vec<u8>> {
        let made = dixel_hlsl::root_signature::of_macro(&self.compiled, reports.sources()?, &self.options);
        Some(dixel_container::write_root_signature(reports.ok(made)?, sign))
    }
}

impl Input<'_> {
    /// The same input with `-T`, so that the guess stays what it is while the text changes.
    pub(crate) fn with_settled_target(&self) -> Self {
        let mut flags = self.flags();
        if flags.has("T") || guess(self, &mut flags).is_err() { self.clone() } else { self.clone().with_flags(flags) }
    }
}

/// Without `-E`, a file that has no `main` but one entry point of the profile's stage means that one.
fn only_entry_but_main(flags: &Flags, options: &dixel_hlsl::Options, compiled: &Compiled) -> Option<String> {
    let program = compiled.program.as_ref().filter(|_| compiled.module.is_none() && !flags.has("E"))?;
    let has_main = program.functions.items().iter().any(|function| function.name == "main");
    let mut suitable = entry_points(program).into_iter().filter(|entry| entry.stage == options.target.stage.name());
    suitable.next().filter(|_| !has_main && suitable.next().is_none()).map(|entry| entry.name)
}

/// Chooses the entry point that `-E` names, or `main`, or the last, and the profile that suits it.
fn guess(input: &Input, flags: &mut Flags) -> Result<(), Diagnostic> {
    flags.set("T", Some(WIDEST_PROFILE));
    let options = dixel_hlsl::Options { last_phase: Phase::Check, ..flags.front_options()? };
    let program = dixel_hlsl::compile(input.name(), input.text(), input, &options).program;
    let entries = program.as_ref().map(entry_points).unwrap_or_default();
    let named = entries.iter().find(|entry| entry.name == flags.value("E").unwrap_or("main"));
    match named.or(entries.last().filter(|_| !flags.has("E"))) {
        Some(entry) => {
            flags.set("T", Some(&entry.profile));
            flags.set("E", Some(&entry.name));
        }
        None if flags.has("E") => flags.set("T", Some("ps_6_6")),
        None => flags.set("T", Some("lib_6_6")),
    }
    Ok(())
}

/// Lines, as one text.
pub(crate) fn joined(lines: &[(String, dixel_ir::Span)]) -> String {
    lines.iter().flat_map(|(line, _)| [line.as_str(), "\n"]).collect()
}

/// The main file and its includes, without the preprocessor's own texts, such as that of the `-D` flags.
pub(crate) fn files_read(sources: &dixel_ir::SourceMap) -> impl Iterator<Item = &dixel_ir::SourceFile> {
    sources.files().iter().filter(|file| file.name != dixel_hlsl::COMMAND_LINE)
}
