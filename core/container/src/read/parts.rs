//! The parts that have a known name, and which reader each goes to.

use std::ops::Range;

use dixel_dxil::FeatureFlags;
use dixel_dxil::signature::SignatureKind::{self, Input, Output, Patch};

use super::cursor::{Cursor, Result, Spec, set_flags, word};
use super::names::{FEATURES, counted};
use super::signature::Layout;
use super::{Part, Reader, program, psv, rdat, root_signature, signature, small};
use crate::field::{Label, ReadError, Value};

#[derive(Clone, Copy)]
enum Kind {
    /// DXIL behind a program header, and whether it is the module that runs.
    Program {
        runs: bool,
    },
    /// DXIL in a new container, and counters in an old one.
    Statistics,
    LegacyProgram,
    Features,
    Signature(SignatureKind, Layout),
    Psv,
    RootSignature,
    Plain(fn(&mut Cursor) -> Result<String>),
}

const PARTS: &[(Label, Kind)] = &[
    (Label("DXIL", "The shader's code."), Kind::Program { runs: true }),
    (Label("ILDB", "The shader's code with debug information."), Kind::Program { runs: false }),
    (Label("STAT", "Names, types and statistics for reflection."), Kind::Statistics),
    (Label("SFI0", "The optional features that a device must have."), Kind::Features),
    (Label("HASH", "A hash that identifies the shader."), Kind::Plain(small::read_hash)),
    (Label("ISG1", "The input signature."), Kind::Signature(Input, Layout::WithPrecision)),
    (Label("OSG1", "The output signature."), Kind::Signature(Output, Layout::WithPrecision)),
    (Label("PSG1", "The patch-constant or per-primitive signature."), Kind::Signature(Patch, Layout::WithPrecision)),
    (Label("PSV0", "What the runtime checks a pipeline with: stage, resources and signatures."), Kind::Psv),
    (Label("RTS0", "The root signature."), Kind::RootSignature),
    (Label("RDAT", "What the runtime knows of a library's functions and resources."), Kind::Plain(rdat::read)),
    (Label("ILDN", "The name of the file with debug information."), Kind::Plain(small::read_debug_name)),
    (Label("VERS", "The version of the compiler."), Kind::Plain(small::read_compiler_version)),
    (Label("SRCI", "The source files and compiler arguments."), Kind::Plain(opaque)),
    (Label("PDBI", "Sources and libraries for a debugger."), Kind::Plain(opaque)),
    (Label("PRIV", "Data that an application attached."), Kind::Plain(opaque)),
    (Label("SHDR", "The code of an old DXBC shader, for shader model 4."), Kind::LegacyProgram),
    (Label("SHEX", "The code of an old DXBC shader, for shader model 5."), Kind::LegacyProgram),
    (Label("ISGN", "The input signature of an old DXBC shader."), Kind::Signature(Input, Layout::Plain)),
    (Label("OSGN", "The output signature of an old DXBC shader."), Kind::Signature(Output, Layout::Plain)),
    (
        Label("OSG5", "The output signature of an old DXBC geometry shader."),
        Kind::Signature(Output, Layout::WithStream),
    ),
    (Label("PCSG", "The patch-constant signature of an old DXBC shader."), Kind::Signature(Patch, Layout::Plain)),
    (Label("RDEF", "The resources and cbuffer layouts of an old DXBC shader."), Kind::Plain(opaque)),
    (Label("IFCE", "The interfaces and classes of an old DXBC shader."), Kind::Plain(opaque)),
    (Label("SDBG", "The debug information of an old DXBC shader."), Kind::Plain(opaque)),
    (Label("SPDB", "The debug information of an old DXBC shader, as a PDB."), Kind::Plain(opaque)),
    (Label("Aon9", "The same shader for Direct3D 9 hardware."), Kind::Plain(opaque)),
];
const UNKNOWN: &(Label, Kind) = &(Label("unknown part", "A part whose name is not a known one."), Kind::Plain(opaque));

const NAME: &Label = &Label("part name", "Four characters that say what the part is.");
const SIZE: &Spec = &word("part size", "The size of the part in bytes, after this field.");
const DATA: &Label = &Label("data", "The part's contents, which are not decoded.");

fn opaque(cursor: &mut Cursor) -> Result<String> {
    cursor.remainder(DATA);
    Ok(counted(cursor.data().len(), "byte"))
}

impl Reader {
    /// Reads the part at the cursor, which has `room` bytes before the next one. `stage` is that of the program.
    pub(super) fn part(&mut self, cursor: &mut Cursor, room: u32, stage: Option<u32>) -> Result<()> {
        cursor.require(1, 8, "part's name and size")?;
        let offset = cursor.byte();
        let (label, kind) =
            PARTS.iter().find(|(label, _)| cursor.rest().starts_with(label.0.as_bytes())).unwrap_or(UNKNOWN);
        cursor.tree.open(label);
        let name = cursor.text(NAME, 4)?;
        let claimed = cursor.field(SIZE)?;
        let size = claimed.min(room.saturating_sub(8)).min(cursor.rest().len() as u32);
        let data = cursor.byte()..cursor.byte() + size as usize;
        if size < claimed {
            let message = format!("part {name} claims {claimed} bytes, but has only {size}");
            self.contents.errors.push(ReadError::new(cursor.bit() - 32, message));
        }

        let mut bitcode = None;
        let result = cursor.within(size, |cursor| self.part_data(cursor, *kind, stage, &mut bitcode));
        let result = result.map_err(|error| ReadError::new(error.bit, format!("in part {name}, {}", error.message)));
        let summary = self.note(result).unwrap_or_else(|| "damaged".to_owned());
        cursor.tree.close(Value::text(if label.0 == name { summary.clone() } else { format!("{name}, {summary}") }));
        self.contents.parts.push(Part { name, purpose: label.1, summary, offset, data, bitcode });
        Ok(())
    }

    fn part_data(
        &mut self,
        cursor: &mut Cursor,
        kind: Kind,
        stage: Option<u32>,
        bitcode: &mut Option<Range<usize>>,
    ) -> Result<String> {
        match kind {
            Kind::Program { runs } => self.program(cursor, runs, bitcode),
            Kind::Statistics if program::is_dxil(cursor.data()) => self.program(cursor, false, bitcode),
            Kind::Statistics => opaque(cursor),
            Kind::LegacyProgram => Ok(self.contents.program.insert(program::read_legacy(cursor)?).summary()),
            Kind::Features => {
                let features = cursor.flag_bits(FEATURES, 64)?;
                self.contents.features = Some(FeatureFlags(features));
                Ok(set_flags(FEATURES, features))
            }
            Kind::Signature(kind, layout) => {
                let rows = self.contents.signatures[kind as usize].insert(signature::read(cursor, layout)?);
                Ok(counted(rows.len(), "element"))
            }
            Kind::Psv => Ok(self.contents.psv.insert(psv::read(cursor, stage)?).summary()),
            Kind::RootSignature => self.root_signature(cursor),
            Kind::Plain(read) => read(cursor),
        }
    }

    /// A module that does not run stands in for the one that does until that is met: a debug file has no other.
    pub(super) fn program(
        &mut self,
        cursor: &mut Cursor,
        runs: bool,
        bitcode: &mut Option<Range<usize>>,
    ) -> Result<String> {
        let (program, size) = program::read_headers(cursor)?;
        let summary = program.summary();
        *bitcode = Some(cursor.byte()..cursor.byte() + cursor.rest().len().min(size as usize));
        if runs || self.contents.program.is_none() {
            (self.contents.program, self.contents.bitcode) = (Some(program), bitcode.clone());
        }
        program::read_bitcode(cursor, size, self.depth)?;
        Ok(summary)
    }

    pub(super) fn root_signature(&mut self, cursor: &mut Cursor) -> Result<String> {
        Ok(self.contents.root_signature.insert(root_signature::read(cursor)?).summary())
    }
}
