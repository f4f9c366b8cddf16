//! `register(...)`: which of a declaration's counts, and its mistakes.

use dixel_dxil::ResourceClass;
use dixel_ir::Diagnostic;

use super::class_of;
use super::handles::texture_kind;
use crate::emit::Emitter;
use crate::tree::{Register, Storage, Variable};

impl Emitter<'_> {
    /// Whether a register is for every stage or for this one.
    pub(super) fn applies(&self, register: &Register) -> bool {
        let own = self.options.target.stage.profile_prefix();
        register.profile.as_ref().is_none_or(|profile| profile.split('_').next() == Some(own))
    }

    /// The register, if one is given, and the space. One for this stage wins over one for all.
    pub(super) fn chosen_register(&self, registers: &[Register], class: ResourceClass) -> (Option<u32>, u32) {
        let fits = |register: &Register| register.slot.is_none_or(|(letter, _)| letter == class.register_letter());
        let candidates = registers.iter().filter(|register| self.applies(register));
        // A texture may be given an `s` register and a sampler a `t`, and only the number counts.
        let is_exchangeable =
            |register: &&Register| fits(register) || registers.len() == 1 && self.is_lenient(register, class);
        let chosen = candidates
            .filter(is_exchangeable)
            .max_by_key(|register| (register.slot.is_some(), register.profile.is_some()));
        let automatic = self.options.auto_binding_space.unwrap_or(0);
        match chosen {
            Some(&Register { slot: Some((_, number)), space, .. }) => (Some(number), space.unwrap_or(0)),
            _ => (None, chosen.and_then(|register| register.space).unwrap_or(automatic)),
        }
    }

    fn is_lenient(&self, register: &Register, class: ResourceClass) -> bool {
        matches!(class, ResourceClass::Srv | ResourceClass::Sampler) && matches!(register.slot, Some(('t' | 's', _)))
    }

    pub(super) fn check_registers(&mut self) {
        let program = self.program;
        for buffer in program.buffers.items() {
            self.check_letters(&buffer.registers, if buffer.is_texture { "t" } else { "b" });
        }
        for variable in program.variables.items() {
            if let Storage::Uniform(buffer) = variable.storage {
                self.check_variable(variable, buffer.is_none());
            } else if let Some(offset) = variable.pack_offset {
                self.report(Diagnostic::error("packoffset is only allowed in a constant buffer").at(offset.span));
            }
        }
    }

    fn check_variable(&mut self, variable: &Variable, is_global: bool) {
        let inner = self.types.innermost(variable.ty);
        let object = self.types.as_object(inner);
        let letters = match object.map(|object| (class_of(object.kind), texture_kind(object.kind))) {
            Some((ResourceClass::Srv, Some(_))) => "ts",
            Some((ResourceClass::Srv, None)) => "t",
            Some((ResourceClass::Sampler, _)) => "st",
            Some((ResourceClass::Uav, _)) => "u",
            Some((ResourceClass::CBuffer, _)) => "b",
            None if self.types.as_numeric(inner).is_some() => "bci",
            None => "bcistu",
        };
        self.check_letters(&variable.registers, letters);
        let with_space = variable.registers.iter().find(|register| register.space.is_some());
        if let Some(register) = with_space.filter(|_| is_global && object.is_none()) {
            self.report(Diagnostic::error("register space cannot be specified on global constants").at(register.span));
        }
        if let Some(offset) = variable.pack_offset.filter(|_| is_global) {
            self.report(Diagnostic::error("packoffset is only allowed in a constant buffer").at(offset.span));
        }
    }

    fn check_letters(&mut self, registers: &[Register], letters: &str) {
        let mut numbers = rustc_hash::FxHashMap::default();
        for register in registers {
            let Some((letter, number)) = register.slot else { continue };
            let message = if !letters.contains(letter) {
                let expected: Vec<String> = letters.chars().map(|letter| format!("'{letter}'")).collect();
                format!("invalid register specification, expected {} binding", expected.join(" or "))
            } else if *numbers.entry((letter, &register.profile)).or_insert(number) != number {
                "conflicting register semantics".to_owned()
            } else {
                continue;
            };
            self.report(Diagnostic::error(message).at(register.span));
        }
    }
}
