//! Holds a module's root signatures against its resources.

use dixel_ir::{Diagnostic, Severity};

use super::{Coverage, Definition, Fault, Miss, Need, Place, Registers, RootSignatures, VERSION_1_2, names};
use crate::{FeatureFlags, Resource, ShaderInfo, Stage};

impl RootSignatures {
    /// Errors for ranges that overlap, for resources that are not bound, and for whatever else the validator refuses.
    /// LLVM's tests demand containers with the last kind of fault, so it is a warning if no validator is named.
    pub fn check(&self, info: &ShaderInfo) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        let definitions = info.entries.iter().filter_map(|entry| self.definitions.get(&entry.function));
        for (index, definition) in definitions.enumerate() {
            let signature = &definition.signature;
            diagnostics.extend(signature.overlaps().into_iter().map(|fault| definition.error(fault)));
            diagnostics.extend(signature.refusals().into_iter().map(|fault| definition.refusal(fault)));
            // A library's table does not say which of its entries uses a resource. Any other module has one entry.
            if info.target.stage != Stage::Library && index == 0 {
                definition.check_shader(info, &mut diagnostics);
            }
        }
        if info.validator.is_some_and(|validator| validator.major > 0) {
            diagnostics.iter_mut().for_each(|each| each.severity = Severity::Error);
        }
        diagnostics.extend(self.device_warnings(info));
        diagnostics
    }

    /// What the validator lets pass, though a device will not.
    fn device_warnings(&self, info: &ShaderInfo) -> Vec<Diagnostic> {
        let Some(definition) = info.only_entry().and_then(|entry| self.definitions.get(&entry.function)) else {
            return Vec::new();
        };
        let heaps = definition.signature.flag_refusals(info.target.stage, info.flags.combined.features(), false);
        definition.signature.excess().into_iter().chain(heaps).map(|fault| definition.refusal(fault)).collect()
    }
}

impl Definition {
    fn check_shader(&self, info: &ShaderInfo, diagnostics: &mut Vec<Diagnostic>) {
        let (stage, resources) = (info.target.stage, info.resources.all());
        let coverage = Coverage::new(&self.signature, stage);
        diagnostics.extend(resources.iter().filter_map(|resource| self.check_resource(resource, &coverage)));
        let refusals = self.signature.flag_refusals(stage, FeatureFlags::default(), !resources.is_empty());
        diagnostics.extend(refusals.into_iter().map(|fault| self.refusal(fault)));
        if self.signature.version == VERSION_1_2 {
            let message = "a container can hold root signatures only up to version 1.1";
            diagnostics.push(Diagnostic::warning(message).at(self.span(Place::Version)));
        }
    }

    fn check_resource(&self, resource: &Resource, coverage: &Coverage) -> Option<Diagnostic> {
        let registers = Registers::of(resource.ty.class, resource.binding);
        let need = Need::new(registers, resource.ty.kind, resource.has_counter());
        let miss = coverage.find(need).err()?;
        let explanation = miss.explain(registers);
        let register = match miss {
            Miss::Split(slot) | Miss::NotInTable(slot) => {
                return Some(self.refusal(Fault { place: slot.place, message: explanation }));
            }
            Miss::Unbound { register, .. } => register,
            Miss::Hidden(_) => registers.lower,
        };
        let (class, space) = (names::descriptor_type(registers.class), registers.space);
        let message =
            format!("{class} register {register} in space {space} does not have a binding in the Root Signature");
        Some(Diagnostic::error(message).at(resource.span).with_help(explanation))
    }
}
