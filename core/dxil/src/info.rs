//! Everything that a container and the metadata say about a shader, gathered once.

use dixel_ir::{Diagnostic, Module};

use crate::flags::ModuleFlags;
use crate::root_signature::{self, RootSignatures};
use crate::{Entry, ResourceTable, Target, Version, metadata};

#[derive(Clone, Default)]
pub struct ShaderInfo {
    pub target: Target,
    /// `None` if neither `!dx.valver` nor an option gives one. 0.0 asks for no validation.
    pub validator: Option<Version>,
    pub entries: Vec<Entry>,
    pub resources: ResourceTable,
    pub flags: ModuleFlags,
    pub root_signatures: RootSignatures,
}

impl ShaderInfo {
    /// Analyzes a module whose intrinsics are not lowered yet. What is wrong is reported and left out.
    pub fn analyze(module: &Module, validator_override: Option<Version>, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let target = Target::parse(&module.triple).map_err(|message| diagnostics.push(Diagnostic::error(message)));
        let declared_validator = metadata::validator_version(module).map_err(|error| diagnostics.push(error));
        let mut info = Self {
            target: target.unwrap_or_default(),
            validator: validator_override.or(declared_validator.unwrap_or_default()),
            entries: Entry::find_all(module, diagnostics),
            resources: ResourceTable::collect(module, diagnostics),
            ..Self::default()
        };
        info.flags = ModuleFlags::compute(module, &info, diagnostics);
        let (root_signatures, errors) = root_signature::read(module);
        diagnostics.extend(errors);
        Self { root_signatures, ..info }
    }

    /// Whether the module is for validator `1.minor` or a later one.
    pub fn validator_at_least(&self, minor: u32) -> bool {
        self.validator >= Some(Version::new(1, minor))
    }
}
