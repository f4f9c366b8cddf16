//! Everything that a container and the metadata say about a shader, gathered once.

use dixel_ir::{Diagnostic, Module};

use crate::flags::ModuleFlags;
use crate::root_signature::{self, RootSignatures};
use crate::{Entry, ResourceTable, Stage, Target, Version, metadata};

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
    /// What is wrong is reported and left out. A lowered module is taken at its metadata's word.
    pub fn analyze(module: &Module, validator_override: Option<Version>, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let info = if metadata::is_lowered(module) {
            let declared = metadata::read(module).map_err(|error| diagnostics.push(error)).unwrap_or_default();
            Self { validator: validator_override.or(declared.validator), ..declared }
        } else {
            Self::from_code(module, validator_override, diagnostics)
        };
        let (root_signatures, errors) = root_signature::read(module);
        diagnostics.extend(errors);
        Self { root_signatures, ..info }
    }

    fn from_code(module: &Module, validator_override: Option<Version>, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let target = Target::parse(&module.triple)
            .map_err(|message| diagnostics.push(Diagnostic::error(message).at(module.triple_span)));
        let declared_validator = metadata::validator_version(module).map_err(|error| diagnostics.push(error));
        let mut info = Self {
            target: target.unwrap_or_default(),
            validator: validator_override.or(declared_validator.unwrap_or_default()),
            entries: match metadata::has_entry_points(module) {
                true => metadata::read(module).map_err(|error| diagnostics.push(error)).unwrap_or_default().entries,
                false => Entry::find_all(module, diagnostics),
            },
            resources: ResourceTable::collect(module, diagnostics),
            ..Self::default()
        };
        info.flags = ModuleFlags::compute(module, &info, diagnostics);
        info
    }

    /// The entry of a module that is no library.
    pub fn only_entry(&self) -> Option<&Entry> {
        self.entries.first().filter(|_| self.target.stage != Stage::Library)
    }

    /// Whether the module is for validator `1.minor` or a later one.
    pub fn validator_at_least(&self, minor: u32) -> bool {
        self.validator >= Some(Version::new(1, minor))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Resource;

    const SHADER: &str = r#"
        target triple = "dxil-pc-shadermodel6.6-compute"
        define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,4,1" "hlsl.wavesize"="32,0,0" {
          %pool = call target("dx.RawBuffer", <2 x i32>, 1, 0) @llvm.dx.resource.handlefrombinding(
              i32 2, i32 3, i32 -1, i32 0, i1 false, ptr null)
          %image = call target("dx.MSTexture", float, 0, 4, 0, 3) @llvm.dx.resource.handlefrombinding(
              i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
          %shadow = call target("dx.Sampler", 1) @llvm.dx.resource.handlefrombinding(
              i32 0, i32 5, i32 2, i32 0, i1 false, ptr null)
          ret void
        }"#;

    #[test]
    fn a_lowered_module_gives_back_what_was_written() {
        let mut diagnostics = Vec::new();
        let mut module = dixel_ir::parse::parse(SHADER, &Default::default()).unwrap().module;
        let written = ShaderInfo::analyze(&module, Some(Version::new(1, 7)), &mut diagnostics);
        metadata::write(&mut module, &written);
        for call in module.intrinsic_calls(crate::resource::creates_handle) {
            module.erase(call);
        }
        let read = ShaderInfo::analyze(&module, None, &mut diagnostics);

        let records = |info: &ShaderInfo| {
            let record = |each: &Resource| (each.binding, crate::ResourceType { components: 0, ..each.ty });
            info.resources.all().iter().map(record).collect::<Vec<_>>()
        };
        assert_eq!((diagnostics, records(&read).len()), (Vec::new(), 3));
        assert_eq!(records(&read), records(&written));
        assert_eq!((read.target, read.validator, &read.entries), (written.target, written.validator, &written.entries));
        assert_eq!(read.flags.combined, written.flags.combined);
    }
}
