//! Turns a container back into IR that compiles to an equivalent one.

use dixel_dxil::metadata;
use dixel_dxil::subobject::{Subobject, SubobjectKind};
use dixel_ir::parse::{ParseOptions, parse};
use dixel_ir::{Diagnostic, Module};

use crate::bitcode;
use crate::field::MAX_FILE_BYTES;
use crate::read::{self, Depth, Form, peek};
use crate::write::runtime_data::{BYTES, LISTS, STRINGS, SUBOBJECTS};

/// The text of the module in a container, a DXIL part or DXIL bitcode, with the root signature and the subobjects that
/// the other parts hold. `None` if the file is none of these.
pub fn to_ir(file: &[u8]) -> Option<Result<String, Diagnostic>> {
    let form = Form::of(file)?;
    Some(module(file, form).map(|module| dixel_ir::print::print(&module)))
}

fn module(file: &[u8], form: Form) -> Result<Module, Diagnostic> {
    if form == Form::Bitcode && is_modern_bitcode(file) {
        return Err(Diagnostic::error("this is the bitcode of a later LLVM, not DXIL, which is that of LLVM 3.7")
            .with_help("turn it into text with `llvm-dis FILE.bc -o FILE.ll`, or give clang `-S -emit-llvm`"));
    }
    if file.len() > MAX_FILE_BYTES {
        return Err(Diagnostic::error(format!("the container is over the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    let (_, contents) = read::read(file, form, Depth::Parts);
    let code = contents.bitcode().map_err(Diagnostic::error)?;
    // A damaged part could be the root signature, which would then be lost without a word.
    if let Some(error) = contents.errors.first() {
        return Err(Diagnostic::error(error.to_string()));
    }
    let listing = bitcode::read(&file[code]).and_then(|view| bitcode::print(&view));
    let text = listing.map_err(|error| Diagnostic::error(error.to_string()))?.text;
    let unreadable =
        |error: Diagnostic| Diagnostic::error(format!("the container's module is malformed: {}", error.message));
    let mut module = parse(&text, &ParseOptions::default()).map_err(unreadable)?.module;
    let info = metadata::read(&module).map_err(unreadable)?;
    metadata::adopt_target(&mut module).map_err(unreadable)?;
    if let Some((placed, entry)) = contents.root_signature.as_ref().zip(info.only_entry()) {
        placed.signature.declare(&mut module, entry.function, &|_| Default::default());
    }
    if let Some(part) = contents.part("RDAT") {
        let subobjects =
            subobjects(&file[part.data.clone()]).ok_or_else(|| Diagnostic::error("the RDAT part is malformed"))?;
        subobjects.iter().for_each(|subobject| subobject.declare(&mut module));
    }
    Ok(module)
}

/// From LLVM 3.8, bitcode starts with a block that names its producer.
fn is_modern_bitcode(file: &[u8]) -> bool {
    const ENTER_IDENTIFICATION_BLOCK: u32 = 13 << 2 | 1;
    peek(file, 4).is_some_and(|word| word & 0x3ff == ENTER_IDENTIFICATION_BLOCK)
}

fn subobjects(part: &[u8]) -> Option<Vec<Subobject>> {
    let word = |bytes: &[u8], index: u32| peek(bytes, usize::try_from(index).ok()?.checked_mul(4)?);
    let section = |kind| {
        let mut starts = (0..word(part, 1)?).map_while(|index| part.get(word(part, index + 2)? as usize..));
        let found = starts.find(|section| word(section, 0) == Some(kind))?;
        found.get(8..)?.get(..word(found, 1)? as usize)
    };
    let Some(table) = section(SUBOBJECTS) else { return Some(Vec::new()) };
    let (strings, lists, bytes) = (section(STRINGS)?, section(LISTS), section(BYTES));
    // Records can share their strings, so a short part could otherwise describe a huge module.
    let budget = std::cell::Cell::new(MAX_FILE_BYTES);
    let spend = |run: &[u8]| budget.get().checked_sub(run.len() + 1).map(|left| budget.set(left));
    let string = |offset: u32| {
        let run = strings.get(offset as usize..)?.split(|&byte| byte == 0).next()?;
        spend(run).map(|()| String::from_utf8_lossy(run).into_owned())
    };
    let read = |record: &[u8]| {
        let field = |index| word(record, index);
        let kind = match field(0)? {
            0 => SubobjectKind::StateObjectConfig { flags: field(2)? },
            kind @ (1 | 2) => {
                let run = bytes?.get(field(2)? as usize..)?.get(..field(3)? as usize)?;
                spend(run)?;
                SubobjectKind::RootSignature { is_local: kind == 2, bytes: run.to_vec(), text: String::new() }
            }
            8 => {
                let (lists, start) = (lists?, field(3)?);
                let exports = (1..=word(lists, start)?).map(|index| string(word(lists, start.checked_add(index)?)?));
                SubobjectKind::Association { subobject: string(field(2)?)?, exports: exports.collect::<Option<_>>()? }
            }
            9 => SubobjectKind::ShaderConfig { max_payload_size: field(2)?, max_attribute_size: field(3)? },
            10 => SubobjectKind::PipelineConfig { max_recursion_depth: field(2)?, flags: None },
            11 => SubobjectKind::HitGroup {
                is_procedural: field(2)? != 0,
                any_hit: string(field(3)?)?,
                closest_hit: string(field(4)?)?,
                intersection: string(field(5)?)?,
            },
            12 => SubobjectKind::PipelineConfig { max_recursion_depth: field(2)?, flags: Some(field(3)?) },
            _ => return None,
        };
        Some(Subobject { name: string(field(1)?)?, kind })
    };
    let records = table.get(8..)?.chunks(word(table, 1).filter(|&stride| stride > 0)? as usize);
    records.take(word(table, 0)? as usize).map(read).collect()
}
