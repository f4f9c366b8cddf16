//! `register(...)`: which of a declaration's counts, and its mistakes.

use dixel_dxil::ResourceClass;
use dixel_ir::Diagnostic;

use super::handles::texture_kind;
use crate::emit::Emitter;
use crate::emit::types::class_of;
use crate::tree::{Register, Storage, Variable};

/// Each is compared with the others.
const MOST_REGISTERS: usize = 64;

impl Emitter<'_> {
    /// The register, if one is given, and the space. As in DXC the last counts, whatever profile it names.
    pub(super) fn chosen_register(&self, registers: &[Register]) -> (Option<u32>, u32) {
        let number = registers.iter().rev().find_map(|register| register.slot).map(|(_, number)| number);
        let automatic = self.options.auto_binding_space.filter(|_| number.is_none());
        (number, registers.last().and_then(|register| register.space).or(automatic).unwrap_or(0))
    }

    /// The first register of a class for the resources in a struct or a `cbuffer`, which DXC puts all in space 0.
    pub(super) fn first_embedded_register(&mut self, registers: &[Register], class: ResourceClass) -> Option<u32> {
        if let Some(register) = registers.iter().find(|register| register.space.is_some_and(|space| space != 0)) {
            let warning = Diagnostic::warning("a resource inside a cbuffer or a struct is always in space 0");
            self.report(warning.at(register.span).with_help("declare it as a global of its own"));
        }
        let mut slots = registers.iter().rev().filter_map(|register| register.slot);
        slots.find(|&(letter, _)| letter == class.register_letter()).map(|(_, number)| number)
    }

    pub(super) fn check_registers(&mut self) {
        let program = self.program;
        for buffer in program.buffers.items() {
            self.check_letters(&buffer.registers, if buffer.is_texture { "t" } else { "b" });
        }
        for variable in program.variables.items() {
            if let Storage::Uniform(buffer) = variable.storage {
                self.check_variable(variable, buffer.is_none());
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
    }

    fn check_letters(&mut self, registers: &[Register], letters: &str) {
        for (place, register) in registers.iter().enumerate() {
            let Some((letter, number)) = register.slot else { continue };
            let conflicts = |other: &Register| {
                other.slot.is_some_and(|slot| slot.0 == letter && slot.1 != number)
                    && other.profile.as_ref().zip(register.profile.as_ref()).is_none_or(|(a, b)| a == b)
            };
            let message = if !letters.contains(letter) {
                let expected: Vec<String> = letters.chars().map(|letter| format!("'{letter}'")).collect();
                format!("invalid register specification, expected {} binding", expected.join(" or "))
            } else if place == MOST_REGISTERS {
                format!("a declaration is over the limit of {MOST_REGISTERS} registers")
            } else if place < MOST_REGISTERS && registers[place + 1..].iter().any(conflicts) {
                "conflicting register semantics".to_owned()
            } else {
                continue;
            };
            self.report(Diagnostic::error(message).at(register.span));
        }
    }
}
