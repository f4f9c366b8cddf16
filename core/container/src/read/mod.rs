//! Reads any DXContainer into a field tree and the facts that its parts state.
//!
//! Reading never fails: a damaged file gives the tree as far as it goes, and errors with their offsets.

mod cursor;
mod header;
mod module;
mod names;
mod parts;
mod program;
mod psv;
mod rdat;
mod root_signature;
mod signature;
mod small;
#[cfg(test)]
mod tests;

use std::ops::Range;

use dixel_dxil::FeatureFlags;

use self::cursor::{Cursor, Result};
pub(crate) use self::cursor::{peek, printable};
pub use self::module::{ModuleFacts, ModuleResource, Stated, resource_records};
pub use self::names::{components, counted};
pub use self::program::Program;
pub use self::psv::Psv;
pub use self::root_signature::PlacedRootSignature;
pub use self::signature::SignatureRow;
use crate::digest::DigestState;
use crate::field::{FieldTree, Label, ReadError, TreeBuilder, Value};
use crate::{MAGIC, bitcode};

const ROOT: &Label = &Label("container", "A compiled shader or a root signature: a header, then named parts.");
const BITCODE_MAGIC: &[u8] = b"BC\xC0\xDE";

/// What a file is as a whole. The forms after the first are parts that were taken out of a container.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Container,
    Program,
    Bitcode,
    RootSignature,
}

impl Form {
    pub fn of(file: &[u8]) -> Option<Self> {
        if file.starts_with(MAGIC) {
            Some(Self::Container)
        } else if file.starts_with(BITCODE_MAGIC) {
            Some(Self::Bitcode)
        } else if program::is_dxil(file) && file[3] == 0 {
            Some(Self::Program)
        } else {
            matches!((peek(file, 0), peek(file, 8)), (Some(1..=3), Some(24))).then_some(Self::RootSignature)
        }
    }
}

#[derive(Clone, Debug)]
pub struct Part {
    pub name: String,
    /// What parts of this name are for.
    pub purpose: &'static str,
    /// What this one holds, in a few words.
    pub summary: String,
    /// Where the part's name lies in the file.
    pub offset: usize,
    /// The bytes after the part's name and size.
    pub data: Range<usize>,
    /// The module's bytes, in a part that has one.
    pub bitcode: Option<Range<usize>>,
}

/// What a file says, beside its tree.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    /// The file up to the size that its header gives, if it is a container and holds that much.
    pub size: Option<usize>,
    pub digest: Option<DigestState>,
    /// In the order of the file.
    pub parts: Vec<Part>,
    /// How many the header lists.
    pub listed_parts: usize,
    pub program: Option<Program>,
    /// The bytes of the module that runs.
    pub bitcode: Option<Range<usize>>,
    pub features: Option<FeatureFlags>,
    pub psv: Option<Psv>,
    /// The inputs, the outputs, and the patch constants or primitives.
    pub signatures: [Option<Vec<SignatureRow>>; 3],
    pub root_signature: Option<PlacedRootSignature>,
    pub errors: Vec<ReadError>,
}

impl Contents {
    pub fn part(&self, name: &str) -> Option<&Part> {
        self.parts.iter().find(|part| part.name == name)
    }

    /// The bytes of the module that runs, or why there is none.
    pub fn bitcode(&self) -> std::result::Result<Range<usize>, String> {
        self.bitcode.clone().ok_or_else(|| match (&self.program, self.errors.first()) {
            (Some(old), _) => format!("this is an old DXBC shader for shader model {}, not DXIL", old.shader_model),
            (_, Some(error)) => error.to_string(),
            _ if self.root_signature.is_some() => "there is no shader in the file, only a root signature".to_owned(),
            _ => "there is no DXIL part in the container".to_owned(),
        })
    }

    /// What the module's metadata says, unless the module is missing or damaged.
    pub fn module_facts(&self, file: &[u8]) -> Option<ModuleFacts> {
        let facts_of =
            |range: Range<usize>| Some(ModuleFacts::of(&bitcode::read(&file[range.clone()]).ok()?, range.start));
        let mut facts = facts_of(self.bitcode.clone()?)?;
        // DXC moves the names of resources to the module in STAT, which lists them in the same order.
        if facts.resources.iter().any(|(resource, _)| resource.name.is_empty())
            && let Some(reflection) = self.part("STAT").and_then(|part| facts_of(part.bitcode.clone()?))
        {
            let pairs = facts.resources.iter_mut().zip(reflection.resources);
            pairs
                .filter(|(ours, named)| ours.0.registers == named.0.registers)
                .for_each(|(ours, named)| ours.0.name = named.0.name);
        }
        Some(facts)
    }
}

/// How far to describe bitcode, which is most of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// As one field.
    Parts,
    /// Down to each operand.
    Operands,
}

/// Reads a file of at most [`crate::field::MAX_FILE_BYTES`] in one of the known forms.
pub fn read(file: &[u8], form: Form, depth: Depth) -> (FieldTree, Contents) {
    let mut tree = TreeBuilder::new(ROOT, file.len());
    let mut reader = Reader { contents: Contents::default(), depth };
    let result = Cursor::new(file, &mut tree).within(u32::MAX, |cursor| reader.whole(cursor, form));
    let summary = reader.note(result).unwrap_or_default();
    (tree.finish(Value::text(summary)), reader.contents)
}

struct Reader {
    contents: Contents,
    depth: Depth,
}

impl Reader {
    fn whole(&mut self, cursor: &mut Cursor, form: Form) -> Result<String> {
        match form {
            Form::Container => self.container(cursor),
            Form::Program => self.program(cursor, true, &mut None),
            Form::RootSignature => self.root_signature(cursor),
            Form::Bitcode => {
                self.contents.bitcode = Some(0..cursor.file.len());
                program::read_bitcode(cursor, cursor.file.len() as u32, self.depth).map(|()| "bitcode".to_owned())
            }
        }
    }

    /// Keeps an error, so that reading can go on with whatever follows.
    fn note<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.contents.errors.push(error)).ok()
    }
}
