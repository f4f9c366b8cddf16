//! Opens any DXContainer and explains it: its fields, its module, what it binds, and its interface.
//!
//! ```
//! let root_signature = "44584243 00000000000000000000000000000000 01000000 44000000 01000000 24000000
//!                       52545330 18000000 02000000 00000000 18000000 00000000 18000000 01000000";
//! let container = dixel::inspect::Container::open(root_signature.as_bytes())?;
//! assert_eq!(container.summary().parts[0].name, "RTS0");
//! assert_eq!(container.field(container.field_at(60 * 8)).unwrap().name, "static samplers offset");
//! # Ok::<(), dixel::inspect::Error>(())
//! ```

mod bindings;
mod compare;
mod fields;
mod linkage;
mod listing;
pub(crate) mod reflect;
mod summary;
#[cfg(test)]
mod tests;
mod views;

use std::ops::Range;
use std::sync::OnceLock;

use dixel_container::field::{FieldTree, MAX_FILE_BYTES, ReadError};
use dixel_container::read::{self, Contents, Depth, Form, ModuleFacts};
use dixel_container::text::{self, Found, Spelling};
use dixel_container::{bitcode, digest};

pub use self::reflect::views::*;
pub use self::views::*;

/// A compiled shader or a serialized root signature. A damaged one opens too, and has [`Summary::errors`].
pub struct Container {
    bytes: Vec<u8>,
    form: Form,
    /// How the input spelled it, if as text, and a description of it among that text's arrays.
    origin: Option<(Spelling, String)>,
    contents: Contents,
    /// Most questions need neither the tree nor the module, which take far longer than the rest.
    tree: OnceLock<(FieldTree, Vec<ReadError>)>,
    module: OnceLock<Option<ModuleFacts>>,
}

/// Why a container could not be opened, or could not give what was asked of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        Self(error.to_string())
    }
}

impl Container {
    /// Opens a container from its bytes, or from a C array, hexadecimal or base64. Of several arrays, it is the first.
    ///
    /// # Errors
    ///
    /// If the input holds no container, or misspells one.
    pub fn open(input: &[u8]) -> Result<Self, Error> {
        Self::open_array(input, None)
    }

    /// Opens the array of this name, of a header that has several.
    ///
    /// # Errors
    ///
    /// As for [`Self::open`], and if no array has the name.
    pub fn open_array(input: &[u8], name: Option<&str>) -> Result<Self, Error> {
        if input.len() > MAX_FILE_BYTES {
            return Err(Error(format!("the file is over the size limit of {} MiB", MAX_FILE_BYTES >> 20)));
        }
        if Form::of(input).is_some() && name.is_none() {
            return Self::new(input.to_vec(), None);
        }
        let mut found = spelled(input)?;
        let names = found.iter().map(|found| found.name.as_str()).collect::<Vec<_>>().join(", ");
        let position = match name {
            None if found.is_empty() => return Err(not_a_container(input)),
            None => 0,
            Some(name) => found.iter().position(|found| found.name == name).ok_or_else(|| {
                Error(format!(
                    "no array is named '{name}'; the file has {}",
                    if names.is_empty() { "none" } else { &names }
                ))
            })?,
        };
        let among = if found.len() > 1 { format!(", one of {}: {names}", found.len()) } else { String::new() };
        let Found { name, spelling, bytes } = found.swap_remove(position);
        Self::new(bytes, Some((spelling, name + &among)))
    }

    /// Opens a container's bytes for a first look, which takes a hundredth of the time. Its bitcode is one field, and
    /// its summary lacks the module's facts and damage.
    ///
    /// # Errors
    ///
    /// If the bytes are no container.
    pub fn skim(bytes: &[u8]) -> Result<Self, Error> {
        let container = Self::open(bytes)?;
        let (tree, contents) = read::read(&container.bytes, container.form, Depth::Parts);
        Ok(Self { tree: (tree, contents.errors).into(), module: None.into(), ..container })
    }

    /// The names of the arrays in a header that hold containers.
    pub fn arrays(input: &[u8]) -> Vec<String> {
        let found = if Form::of(input).is_some() { Vec::new() } else { spelled(input).unwrap_or_default() };
        found.into_iter().map(|found| found.name).filter(|name| !name.is_empty()).collect()
    }

    /// Whether the input is meant as a container, even as a damaged or misspelled one, and not as IR.
    pub fn recognizes(input: &[u8]) -> bool {
        Form::of(input).is_some() || !spelled(input).is_ok_and(|found| found.is_empty())
    }

    fn new(bytes: Vec<u8>, origin: Option<(Spelling, String)>) -> Result<Self, Error> {
        let form = Form::of(&bytes).ok_or_else(|| not_a_container(&bytes))?;
        let (_, contents) = read::read(&bytes, form, Depth::Parts);
        Ok(Self { bytes, form, origin, contents, tree: OnceLock::new(), module: OnceLock::new() })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether [`Self::signed`] would succeed.
    pub fn can_be_signed(&self) -> bool {
        self.contents.size.is_some()
    }

    /// The container with the digest that Direct3D asks for. Signing checks nothing about the shader.
    ///
    /// # Errors
    ///
    /// If the file has no header, or is shorter than its header says.
    pub fn signed(&self) -> Result<Vec<u8>, Error> {
        let size = self.contents.size.ok_or_else(|| Error("only a whole container can be signed".to_owned()))?;
        let mut bytes = self.bytes.clone();
        digest::sign(&mut bytes[..size]);
        Ok(bytes)
    }

    /// The data of a part, without its name and size.
    ///
    /// # Errors
    ///
    /// If there is no such part.
    pub fn part(&self, name: &str) -> Result<&[u8], Error> {
        Ok(&self.bytes[self.find_part(name)?.data.clone()])
    }

    /// The bitcode in a part, or without a name that of the shader itself.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn bitcode(&self, part: Option<&str>) -> Result<&[u8], Error> {
        Ok(&self.bytes[self.bitcode_range(part)?])
    }

    /// The module in a part, or without a name the shader itself, in LLVM 3.7's syntax.
    ///
    /// # Errors
    ///
    /// If there is no such module, or its bitcode is damaged.
    pub fn disassemble(&self, part: Option<&str>) -> Result<Disassembly, Error> {
        let range = self.bitcode_range(part)?;
        let start = range.start as u64 * 8;
        let listing = bitcode::read(&self.bytes[range]).and_then(|view| bitcode::print(&view));
        let listing = listing.map_err(|error| ReadError::new(start + error.bit, error.message))?;
        let lines =
            listing.lines.into_iter().map(|(line, bits)| (line, Bits::from(start + bits.start..start + bits.end)));
        Ok(Disassembly { text: listing.text, lines: lines.collect() })
    }

    fn find_part(&self, name: &str) -> Result<&read::Part, Error> {
        let parts = &self.contents.parts;
        parts.iter().find(|part| part.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = parts.iter().map(|part| part.name.as_str()).collect();
            Error(format!(
                "there is no part {name}; the file has {}",
                if names.is_empty() { "none".to_owned() } else { names.join(", ") }
            ))
        })
    }

    fn bitcode_range(&self, part: Option<&str>) -> Result<Range<usize>, Error> {
        match part {
            Some(name) => {
                self.find_part(name)?.bitcode.clone().ok_or_else(|| Error(format!("part {name} holds no bitcode")))
            }
            None => self.contents.bitcode().map_err(Error),
        }
    }

    fn described(&self) -> &(FieldTree, Vec<ReadError>) {
        self.tree.get_or_init(|| {
            let (tree, contents) = read::read(&self.bytes, self.form, Depth::Operands);
            (tree, contents.errors)
        })
    }

    fn tree(&self) -> &FieldTree {
        &self.described().0
    }

    fn module(&self) -> Option<&ModuleFacts> {
        self.module.get_or_init(|| self.contents.module_facts(&self.bytes)).as_ref()
    }
}

/// The containers that the input spells as text.
fn spelled(input: &[u8]) -> Result<Vec<Found>, Error> {
    match dixel_ir::parse::to_text(input) {
        text if text.starts_with("DXBC") => Err(Error(
            "this container was turned into text, as PowerShell's `>` does, and its bytes are lost; \
             have the compiler write the file itself"
                .to_owned(),
        )),
        text if !is_ir(&text) => text::find(&text, MAX_FILE_BYTES).map_err(Error),
        _ => Ok(Vec::new()),
    }
}

/// `dxc -Fh` puts the disassembly before the array, but within `#if 0`.
fn is_ir(text: &str) -> bool {
    !text.contains("#if 0") && text.split(['\n', '\r']).any(|line| line.trim_start().starts_with("define "))
}

fn not_a_container(input: &[u8]) -> Error {
    Error(match input {
        [] => "the file is empty",
        [0x03, 0x02, 0x23, 0x07, ..] => "this is SPIR-V, not a DXContainer",
        [_, _, 0xfe | 0xff, 0xff, ..] => "this is a Direct3D 9 shader, which has no container",
        _ if is_ir(&dixel_ir::parse::to_text(input)) => {
            "this is LLVM IR, not a DXContainer; compile it first"
        }
        [1..=127, 0, 1..=127, 0, ..] | [0, 1..=127, 0, 1..=127, ..] => {
            "this is not a DXContainer; if it is UTF-16 without a byte-order mark, save it as UTF-8"
        }
        _ => "this is not a DXContainer: it lacks 'DXBC' at offset 0, and spells none as a C array, hexadecimal or base64",
    }
    .to_owned())
}
