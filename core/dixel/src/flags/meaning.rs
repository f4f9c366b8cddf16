//! What the flags ask of the front end and of the pipeline.

use dixel_dxil::{Stage, Target, Version};
use dixel_hlsl::types::MatrixOrder;
use dixel_hlsl::{Language, Options as FrontOptions};
use dixel_ir::{Diagnostic, Severity};

use super::{Flags, LEVELS};
use crate::{Emit, Options};

const LANGUAGES: [(&str, Language); 5] = [
    ("2016", Language::Hlsl2016),
    ("2017", Language::Hlsl2017),
    ("2018", Language::Hlsl2018),
    ("2021", Language::Hlsl2021),
    ("202x", Language::Hlsl202x),
];

/// The first shader model of stages that came after 6.0.
const FIRST_MODELS: [(Stage, u32); 3] = [(Stage::Library, 1), (Stage::Mesh, 5), (Stage::Amplification, 5)];

impl Flags {
    /// 0 for `-Od`, or 1 to 3.
    pub(crate) fn level(&self) -> u8 {
        match self.level_flag() {
            Some("Od" | "O0") => 0,
            Some("O1") => 1,
            Some("O2") => 2,
            _ => 3,
        }
    }

    fn level_flag(&self) -> Option<&'static str> {
        self.given().map(|(name, _)| name).rfind(|name| LEVELS.contains(name))
    }

    /// Whether the result is a root signature with no shader.
    pub(crate) fn is_for_root_signature(&self) -> bool {
        self.value("T").is_some_and(|profile| profile.starts_with("rootsig_"))
    }

    /// `options`, with what the flags say where it says nothing.
    pub(crate) fn beneath(&self, options: &Options) -> Options {
        let or_flag = |own: &Option<String>, name| own.clone().or(self.value(name).map(str::to_owned));
        let printed = |own: &[String], name, all| -> Vec<String> {
            let named = self.values(name).flat_map(|names| names.split(',')).chain(self.has(all).then_some("*"));
            own.iter().cloned().chain(named.map(str::to_owned)).collect()
        };
        let emit = match options.emit {
            Emit::Container if self.has("P") => Emit::Preprocessed,
            Emit::Container if self.has("ast-dump") => Emit::Tree,
            Emit::Container if self.has("fcgl") => Emit::Ir,
            chosen => chosen,
        };
        Options {
            validator_version: or_flag(&options.validator_version, "validator-version"),
            passes: or_flag(&options.passes, "passes").or(self.has("fcgl").then(String::new)),
            start_after: or_flag(&options.start_after, "start-after"),
            stop_after: or_flag(&options.stop_after, "stop-after"),
            verify_each: options.verify_each || self.has("verify-each"),
            print_before: printed(&options.print_before, "print-before", "print-before-all"),
            print_after: printed(&options.print_after, "print-after", "print-after-all"),
            print_changed: options.print_changed || self.has("print-changed"),
            sign: options.sign || !self.has("Vd"),
            emit,
            ..options.clone()
        }
    }

    /// `-T` must be given.
    pub(crate) fn front_options(&self) -> Result<FrontOptions, Diagnostic> {
        self.mistake().map_or(Ok(()), Err)?;
        let profile = self.value("T").unwrap_or_default();
        let is_root_signature = matches!(profile, "rootsig_1_0" | "rootsig_1_1");
        let target = if is_root_signature { Target::default() } else { target_of(profile)? };
        let entry = self.value("E").unwrap_or("main");
        let old_root_signature = self.choice("force-rootsig-ver", &[("rootsig_1_0", true), ("rootsig_1_1", false)])?;
        let root_signature_macro = if is_root_signature { Some(entry) } else { self.value("rootsig-define") };
        let define = |text: &str| {
            let (name, replacement) = text.split_once('=').unwrap_or((text, "1"));
            (name.to_owned(), replacement.to_owned())
        };
        let space = |text: &str| {
            text.parse().map_err(|_| Diagnostic::error(format!("-auto-binding-space takes a number, not '{text}'")))
        };
        let is_for_offline_linking = profile == "lib_6_x";
        let is_external = self.choice("default-linkage", &[("internal", false), ("external", true)])?;
        let options = FrontOptions {
            target,
            entry: if target.stage == Stage::Library { String::new() } else { entry.to_owned() },
            language: self.choice("HV", &LANGUAGES)?.unwrap_or_default(),
            defines: self.values("D").map(define).collect(),
            include_folders: self.values("I").map(|folder| folder.replace('\\', "/")).collect(),
            matrix_order: if self.has("Zpr") { MatrixOrder::RowMajor } else { MatrixOrder::ColumnMajor },
            native_16_bit: self.has("enable-16bit-types"),
            ieee_strict: self.has("Gis"),
            optimization_disabled: self.level_flag() == Some("Od"),
            auto_binding_space: self.value("auto-binding-space").map(space).transpose()?,
            all_resources_bound: self.has("all-resources-bound"),
            pack_optimized: self.has("pack-optimized"),
            denorm: self.choice("denorm", &["any", "preserve", "ftz"].map(|mode| (mode, mode)))?.map(str::to_owned),
            root_signature_macro: root_signature_macro.map(str::to_owned),
            legacy_macro_expansion: self.has("flegacy-macro-expansion"),
            warnings: self.values("W").map(warning_level).collect(),
            old_root_signature: if is_root_signature {
                profile == "rootsig_1_0"
            } else {
                old_root_signature == Some(true)
            },
            strips_root_signature: self.has("Qstrip_rootsignature"),
            resources_may_alias: self.has("res-may-alias"),
            exports: self.values("exports").flat_map(|names| names.split(';')).map(str::to_owned).collect(),
            exports_shaders_only: self.has("export-shaders-only"),
            exports_by_default: is_external.unwrap_or(is_for_offline_linking),
            is_for_offline_linking,
            ..FrontOptions::default()
        };
        self.conflict(&options).map_or(Ok(options), |message| Err(Diagnostic::error(message)))
    }

    fn conflict(&self, options: &FrontOptions) -> Option<String> {
        let Target { shader_model, stage, .. } = options.target;
        let first_of = |names: &[&'static str]| names.iter().copied().find(|name| self.has(name));
        if self.has("Zpr") && self.has("Zpc") {
            Some("-Zpr and -Zpc cannot be given together".into())
        } else if let Some(name) = first_of(&["enable-16bit-types", "denorm"])
            && shader_model < Version::new(6, 2)
            && !self.is_for_root_signature()
        {
            Some(format!("-{name} needs shader model 6.2 or later"))
        } else if options.native_16_bit && options.language < Language::Hlsl2018 {
            Some("-enable-16bit-types needs HLSL 2018 or later".into())
        } else if stage == Stage::Library {
            let is_too_old = shader_model < Version::new(6, 3) && !self.has("Vd") && !self.is_for_root_signature();
            is_too_old.then(|| "a library before lib_6_3 cannot be valid, so it needs -Vd".into())
        } else {
            first_of(&["exports", "export-shaders-only", "default-linkage"])
                .map(|name| format!("-{name} needs a library profile, such as lib_6_6"))
        }
    }

    fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>, Diagnostic> {
        let Some(value) = self.value(name) else { return Ok(None) };
        let chosen = choices.iter().find(|(spelling, _)| spelling.eq_ignore_ascii_case(value));
        chosen.map(|&(_, meaning)| Some(meaning)).ok_or_else(|| {
            let spellings: Vec<&str> = choices.iter().map(|(spelling, _)| *spelling).collect();
            Diagnostic::error(format!("-{name} takes one of {}, not '{value}'", spellings.join(", ")))
        })
    }
}

/// The group that `-Wno-GROUP`, `-Werror=GROUP` or `-WGROUP` names, and what becomes of it.
fn warning_level(text: &str) -> (String, Option<Severity>) {
    match (text.strip_prefix("no-"), text.strip_prefix("error=")) {
        (Some(group), _) => (group.to_owned(), None),
        (_, Some(group)) => (group.to_owned(), Some(Severity::Error)),
        _ => (text.to_owned(), Some(Severity::Warning)),
    }
}

/// As in DXC, a shader model from before DXIL stands for 6.0.
fn target_of(profile: &str) -> Result<Target, Diagnostic> {
    let unknown = || {
        Diagnostic::error(format!("'{profile}' is not a profile")).with_help(format!(
            "write vs, hs, ds, gs, ps, cs, as, ms or lib, then a shader model from {} to {}, as in ps_6_6",
            Target::OLDEST_SHADER_MODEL,
            Target::NEWEST_SHADER_MODEL
        ))
    };
    let target = Target::from_profile(profile).filter(|target| target.shader_model.major >= 4).ok_or_else(unknown)?;
    let target = Target::new(target.shader_model.max(Target::OLDEST_SHADER_MODEL), target.stage);
    match FIRST_MODELS.iter().find(|(stage, minor)| *stage == target.stage && target.shader_model.minor < *minor) {
        Some((stage, minor)) => {
            Err(Diagnostic::error(format!("the first profile of its kind is {}_6_{minor}", stage.profile_prefix())))
        }
        None => Ok(target),
    }
}
