//! A container as LLVM 21.1.8's `obj2yaml` prints it, for the parts that LLVM's backend writes.

mod pipeline_state;
mod root_signature;
mod yaml;

use dixel_container::read::{Contents, Depth, Form, Part, read};
use dixel_dxil::flags::FLAGS;

use self::yaml::{Entry, Yaml, scalar};
use super::views::{Trouble, fails, lacks};

/// Bytes that the reader has found to be in order.
#[derive(Clone, Copy)]
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn byte(self, at: usize) -> u32 {
        self.0.get(at).copied().unwrap_or_default().into()
    }

    fn word(self, at: usize) -> u32 {
        (0..4).map(|index| self.byte(at + index) << (8 * index)).sum()
    }

    fn words<const N: usize>(self, at: usize, keys: [&'static str; N]) -> Vec<Entry> {
        numbers(keys, std::array::from_fn(|index| self.word(at + 4 * index)))
    }

    /// Up to a zero.
    fn text(self, at: usize) -> String {
        let bytes = self.0.get(at..).unwrap_or_default().split(|&byte| byte == 0).next().unwrap_or_default();
        if bytes.is_empty() { "''".to_owned() } else { String::from_utf8_lossy(bytes).into_owned() }
    }

    fn hex(self, at: usize, count: usize) -> Yaml {
        Yaml::Inline(self.0.iter().skip(at).take(count).map(|byte| format!("0x{byte:X}")).collect())
    }
}

fn numbers<const N: usize>(keys: [&'static str; N], values: [u32; N]) -> Vec<Entry> {
    keys.into_iter().zip(values).map(|(key, value)| scalar(key, value)).collect()
}

pub(super) fn obj2yaml(file: &[u8]) -> Result<String, Trouble> {
    let contents = (Form::of(file) == Some(Form::Container)).then(|| read(file, Form::Container, Depth::Parts).1);
    let contents = contents.filter(|contents| contents.errors.is_empty());
    let contents = contents.ok_or_else(|| fails("obj2yaml is given no container"))?;
    let whole = Fields(file);
    let version = numbers(["Major", "Minor"], [whole.word(20) & 0xffff, whole.word(20) >> 16]);
    let mut header = vec![("Hash", whole.hex(4, 16)), ("Version", Yaml::Map(version))];
    header.extend(whole.words(24, ["FileSize", "PartCount"]));
    header.push(("PartOffsets", Yaml::Inline(contents.parts.iter().map(|part| part.offset.to_string()).collect())));
    let part = |part: &Part| {
        let mut entries = vec![scalar("Name", &part.name), scalar("Size", part.data.len())];
        let body = body(&contents, part, Fields(&file[part.data.clone()]))?;
        entries.extend(body.map(|(key, entries)| (key, Yaml::Map(entries))));
        Ok(Yaml::Map(entries))
    };
    let parts = contents.parts.iter().map(part).collect::<Result<_, Trouble>>()?;
    let mut text = "--- !dxcontainer\n".to_owned();
    Yaml::Map(vec![("Header", Yaml::Map(header)), ("Parts", Yaml::List(parts))]).write(0, &mut text);
    Ok(text + "...\n")
}

/// `None` for a part of which only the name and the size are printed.
fn body(contents: &Contents, part: &Part, data: Fields) -> Result<Option<(&'static str, Vec<Entry>)>, Trouble> {
    let is_zero = data.0.iter().all(|&byte| byte == 0);
    Ok(Some(match (part.name.as_str(), contents) {
        ("DXIL", _) => ("Program", program(data)),
        ("SFI0", _) if !is_zero => ("Flags", features(data)),
        ("HASH", _) if !is_zero => {
            ("Hash", vec![scalar("IncludesSource", data.word(0) & 1 == 1), ("Digest", data.hex(4, 16))])
        }
        ("ISG1" | "OSG1" | "PSG1", _) if data.word(0) > 0 => {
            return Err(lacks("obj2yaml's form of a signature that has elements"));
        }
        ("ISG1" | "OSG1" | "PSG1", _) => ("Signature", vec![("Parameters", Yaml::List(Vec::new()))]),
        ("RTS0", Contents { root_signature: Some(placed), .. }) => {
            ("RootSignature", root_signature::entries(placed, data, part.data.start))
        }
        ("PSV0", Contents { psv: Some(psv), program: Some(program), .. }) => {
            ("PSVInfo", pipeline_state::entries(psv, data, program.stage)?)
        }
        _ => return Ok(None),
    }))
}

fn program(data: Fields) -> Vec<Entry> {
    let (model, size) = (data.byte(0), data.word(20));
    let mut entries = numbers(
        ["MajorVersion", "MinorVersion", "ShaderKind", "Size", "DXILMajorVersion", "DXILMinorVersion", "DXILSize"],
        [model >> 4, model & 0xf, data.word(0) >> 16, data.word(4), data.byte(13), data.byte(12), size],
    );
    entries.push(("DXIL", data.hex(8 + data.word(16) as usize, size as usize)));
    entries
}

fn features(data: Fields) -> Vec<Entry> {
    let names = (0..).map_while(|bit| match FLAGS.iter().find(|flag| flag.feature_bit == Some(bit)) {
        None if bit == 27 => Some("RESERVED"),
        flag => flag.map(|flag| flag.name),
    });
    let entry = |(bit, name)| scalar(name, data.byte(bit / 8) >> (bit % 8) & 1 == 1);
    names.chain(["NextUnusedBit"]).enumerate().map(entry).collect()
}
