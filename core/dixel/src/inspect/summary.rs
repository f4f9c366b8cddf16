//! What a container is, in a few lines.

use std::ops::Range;

use dixel_container::digest::{DIGEST, DigestState};
use dixel_container::read::{Form, ModuleFacts, counted};
use dixel_container::text::Spelling;
use dixel_dxil::flags::FlagInfo;

use super::{Container, Damage, Digest, Fact, Part, Summary};

/// A library can export thousands of entry points.
const ENTRIES_SHOWN: usize = 8;

#[derive(Default)]
struct Facts(Vec<Fact>);

impl Facts {
    fn add(&mut self, name: &'static str, value: impl ToString, bits: Option<&Range<u64>>) {
        self.0.push(Fact { name, value: value.to_string(), bits: bits.cloned().map(Into::into) });
    }

    fn add_module(&mut self, module: &ModuleFacts) {
        if let Some((version, bits)) = &module.validator {
            self.add("Validator version", version, Some(bits));
        }
        if let Some((_, bits)) = module.entries.first() {
            let names: Vec<_> = module.entries.iter().take(ENTRIES_SHOWN).map(|(name, _)| name.as_str()).collect();
            let more = module.entries.len() - names.len();
            let more = if more > 0 { format!(" and {more} more") } else { String::new() };
            self.add(
                if names.len() > 1 { "Entry points" } else { "Entry point" },
                names.join(", ") + &more,
                Some(bits),
            );
        }
        if let Some(([x, y, z], bits)) = &module.threads {
            self.add("Thread group", format!("{x} × {y} × {z}"), Some(bits));
        }
        let (flags, bits) = module.flags.as_ref().map(|(flags, bits)| (*flags, bits)).unzip();
        self.add("Shader flags", flag_names(flags.unwrap_or_default().described()), bits);
    }
}

impl Container {
    /// The container's main facts, its parts, and any damage.
    pub fn summary(&self) -> Summary {
        let parts = self.contents.parts.iter().map(|part| Part {
            name: part.name.clone(),
            purpose: part.purpose,
            summary: part.summary.clone(),
            offset: part.offset as u32,
            size: (part.data.end - part.offset) as u32,
            has_module: part.bitcode.is_some(),
        });
        let errors =
            self.described().1.iter().map(|error| Damage { message: error.to_string(), bit: error.bit as u32 });
        Summary {
            facts: self.facts(),
            digest: self.digest(),
            is_shader: self.contents.program.is_some() || self.contents.bitcode.is_some() || self.has_lost_its_code(),
            has_root_signature: self.contents.root_signature.is_some(),
            parts: parts.collect(),
            errors: errors.collect(),
        }
    }

    /// Whether the digest in the header fits the rest. A part on its own has none, and counts as unsigned.
    pub fn digest(&self) -> Digest {
        match self.contents.digest {
            Some(DigestState::Valid) => Digest::Valid,
            Some(DigestState::Invalid) => Digest::Invalid,
            Some(DigestState::Unsigned | DigestState::Bypassed) | None => Digest::Unsigned,
        }
    }

    pub(super) fn facts(&self) -> Vec<Fact> {
        let (mut facts, contents) = (Facts::default(), &self.contents);
        facts.add("Format", self.format(), None);
        if let Some((spelling, name)) = &self.origin {
            let spelling = match spelling {
                Spelling::Array => "array",
                Spelling::Hex => "hexadecimal",
                Spelling::Base64 => "base64",
            };
            facts.add("Read from", format!("{spelling} {name}").trim_end(), None);
        }
        facts.add("Size", counted(self.bytes.len(), "byte"), None);
        if let Some(state) = contents.digest {
            facts.add("Digest", explain(state), Some(&bits_of(DIGEST)));
        }
        if let Some(program) = &contents.program {
            facts.add("Stage", program.stage_name(), Some(&program.bits));
            facts.add("Shader model", program.shader_model, Some(&program.bits));
            program.dxil_version.iter().for_each(|version| facts.add("DXIL version", version, Some(&program.bits)));
        }
        if let Some(module) = self.module() {
            facts.add_module(module);
        }
        for (name, part) in
            [("Features", "SFI0"), ("Root signature", "RTS0"), ("Shader hash", "HASH"), ("Debug name", "ILDN")]
        {
            contents
                .part(part)
                .iter()
                .for_each(|part| facts.add(name, &part.summary, Some(&bits_of(part.data.clone()))));
        }
        if let Some((compiler, bits)) = self.module().and_then(|module| module.compiler.as_ref()) {
            facts.add("Compiler", compiler, Some(bits));
        }
        facts.0
    }

    /// A serialized root signature has one part, so a file that lists more than it holds was a shader.
    fn has_lost_its_code(&self) -> bool {
        self.contents.listed_parts > self.contents.parts.len().max(1)
    }

    fn format(&self) -> &'static str {
        match (self.form, &self.contents.program) {
            (Form::Program, _) => "DXIL part on its own",
            (Form::Bitcode, _) => "bitcode on its own",
            (Form::RootSignature, _) => "RTS0 part on its own",
            (_, Some(program)) if program.dxil_version.is_some() => "DXIL shader",
            (_, Some(_)) => "old DXBC shader, not DXIL",
            (_, None) if self.has_lost_its_code() => "shader that is cut off before its code",
            (_, None) if self.contents.root_signature.is_some() => "serialized root signature",
            (_, None) => "container without a shader",
        }
    }
}

fn explain(state: DigestState) -> &'static str {
    match state {
        DigestState::Valid => "valid",
        DigestState::Invalid => "invalid: the file changed after it was signed",
        DigestState::Unsigned => "unsigned: Direct3D runs it only in developer mode",
        DigestState::Bypassed => "unsigned: it asks the runtime to skip the check",
    }
}

pub(super) fn bits_of(bytes: Range<usize>) -> Range<u64> {
    bytes.start as u64 * 8..bytes.end as u64 * 8
}

fn flag_names(flags: impl Iterator<Item = &'static FlagInfo>) -> String {
    let names: Vec<_> = flags.map(|flag| flag.name).collect();
    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
}
