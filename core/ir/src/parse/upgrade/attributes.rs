//! Attributes, memory locations and attachments of older and newer versions.

use crate::{AttrKind, Attribute};

/// Whether another version of LLVM has this attribute, so that it deserves no warning.
pub fn is_foreign_attribute(word: &str) -> bool {
    let newer = ["nocreateundeforpoison", "denormal_fpenv", "nooutline", "flatten", "noipa", "sanitize_alloc_token"];
    newer.contains(&word) || word == "nocapture" || MemoryEffects::of_older_attribute(word).is_some()
}

pub fn renamed_attribute(word: &str) -> Option<Attribute> {
    (word == "nocapture").then(|| Attribute::Text(AttrKind::Captures, "none".into()))
}

/// Whether front ends or newer versions attach metadata under this name, which LLVM 21 has no number for.
pub fn is_expected_attachment(name: &str) -> bool {
    ["hlsl.", "dx.", "llvm.", "clang."].iter().any(|prefix| name.starts_with(prefix))
        || ["srcloc", "heapallocsite", "callee_type", "nofree", "captures", "nofpclass", "inline_history"]
            .contains(&name)
}

const ACCESSES: [&str; 4] = ["none", "read", "write", "readwrite"];
const LOCATIONS: [&str; 3] = ["argmem:", "inaccessiblemem:", "errnomem:"];

/// For each of [`LOCATIONS`] and then for all other memory, an index into [`ACCESSES`], whose bits are read and write.
#[derive(Clone, Copy)]
pub struct MemoryEffects([u8; 4]);

impl MemoryEffects {
    pub fn access(word: &str) -> Option<u8> {
        ACCESSES.iter().position(|known| *known == word).map(|index| index as u8)
    }

    pub fn everywhere(access: u8) -> Self {
        Self([access; 4])
    }

    /// What a function attribute from before `memory(...)` allows.
    pub fn of_older_attribute(word: &str) -> Option<Self> {
        Some(match word {
            "readnone" => Self::everywhere(0),
            "readonly" => Self::everywhere(1),
            "writeonly" => Self::everywhere(2),
            "argmemonly" => Self([3, 0, 0, 0]),
            "inaccessiblememonly" => Self([0, 3, 0, 0]),
            "inaccessiblemem_or_argmemonly" => Self([3, 3, 0, 0]),
            _ => return None,
        })
    }

    pub fn intersect(self, other: Option<Self>) -> Self {
        other.map_or(self, |other| Self(std::array::from_fn(|index| self.0[index] & other.0[index])))
    }

    /// Sets the access to a location, and tells whether the location is known.
    pub fn set(&mut self, location: &str, access: u8) -> bool {
        match LOCATIONS.iter().position(|known| *known == location) {
            Some(index) => self.0[index] = access,
            // Later versions split these from inaccessible memory.
            None if location.starts_with("target_mem") => self.0[1] |= access,
            None => {
                self.0 = self.0.map(|own| own | access);
                return false;
            }
        }
        true
    }

    pub fn attribute(self) -> Attribute {
        let [.., other] = self.0;
        let name = |access: u8| ACCESSES[usize::from(access)];
        let exceptions = LOCATIONS.iter().zip(self.0).filter(|&(_, access)| access != other);
        let mut parts: Vec<String> =
            exceptions.map(|(location, access)| [location, " ", name(access)].concat()).collect();
        if other != 0 || parts.is_empty() {
            parts.insert(0, name(other).to_owned());
        }
        Attribute::Text(AttrKind::Memory, parts.join(", ").into())
    }
}
