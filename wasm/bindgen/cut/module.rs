//! Where things lie in a WebAssembly file. Ranges are bytes of the file.

use std::collections::BTreeMap;
use std::ops::Range;

use wasmparser::{
    ConstExpr, CustomSectionReader, DataKind, ElementItems, ElementKind, ExternalKind, FunctionBody, KnownCustom,
    Linking, Operator, Parser, Payload, RelocationEntry, SymbolInfo, TypeRef,
};

use crate::Result;

pub struct Segment {
    pub address: usize,
    pub bytes: Range<usize>,
}

#[derive(Default)]
pub struct Module<'a> {
    pub imported_functions: usize,
    pub exports: Vec<(&'a str, usize)>,
    pub start: Option<usize>,
    /// The function in each slot.
    pub table: BTreeMap<usize, usize>,
    /// The code section's contents, and the number before them.
    pub code: Range<usize>,
    pub code_size: Range<usize>,
    /// Where the first body's size is.
    pub first_body: usize,
    pub bodies: Vec<FunctionBody<'a>>,
    pub segments: Vec<Segment>,
    pub symbols: Vec<SymbolInfo<'a>>,
    /// With offsets from the start of the file, in their order.
    pub relocations: Vec<RelocationEntry>,
    sections: Vec<Range<usize>>,
}

impl<'a> Module<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut module = Self::default();
        for payload in Parser::new(0).parse_all(bytes) {
            let payload = payload?;
            let section = payload.as_section();
            module.add(payload)?;
            module.sections.extend(section.map(|(_, range)| range));
        }
        module.relocations.sort_by_key(|relocation| relocation.offset);
        Ok(module)
    }

    pub fn body(&self, function: usize) -> Option<&FunctionBody<'a>> {
        self.bodies.get(function.checked_sub(self.imported_functions)?)
    }

    fn add(&mut self, payload: Payload<'a>) -> Result<()> {
        match payload {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    self.imported_functions += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    let export = export?;
                    if export.kind == ExternalKind::Func {
                        self.exports.push((export.name, export.index as usize));
                    }
                }
            }
            Payload::StartSection { func, .. } => self.start = Some(func as usize),
            Payload::ElementSection(elements) => {
                for element in elements {
                    let element = element?;
                    let (ElementKind::Active { offset_expr, .. }, ElementItems::Functions(functions)) =
                        (element.kind, element.items)
                    else {
                        return Err("an element segment is no plain list of functions".into());
                    };
                    for (slot, function) in (constant(&offset_expr)?..).zip(functions) {
                        self.table.insert(slot, function? as usize);
                    }
                }
            }
            Payload::CodeSectionStart { range, size, .. } => {
                self.code_size = self.sections.last().ok_or("the module has no types")?.end + 1..range.start;
                (self.first_body, self.code) = (range.end - size as usize, range);
            }
            Payload::CodeSectionEntry(body) => self.bodies.push(body),
            Payload::DataSection(segments) => {
                for segment in segments {
                    let segment = segment?;
                    let DataKind::Active { offset_expr, .. } = segment.kind else {
                        return Err("a data segment has no address".into());
                    };
                    let bytes = segment.range.end - segment.data.len()..segment.range.end;
                    self.segments.push(Segment { address: constant(&offset_expr)?, bytes });
                }
            }
            Payload::CustomSection(section) => self.add_linking(&section)?,
            _ => {}
        }
        Ok(())
    }

    fn add_linking(&mut self, section: &CustomSectionReader<'a>) -> Result<()> {
        match section.as_known() {
            KnownCustom::Linking(linking) => {
                for subsection in linking {
                    if let Linking::SymbolTable(symbols) = subsection? {
                        self.symbols = symbols.into_iter().collect::<wasmparser::Result<_>>()?;
                    }
                }
            }
            KnownCustom::Reloc(relocations) => {
                let start = self.sections[relocations.section_index() as usize].start as u32;
                for relocation in relocations.entries() {
                    let relocation = relocation?;
                    self.relocations.push(RelocationEntry { offset: start + relocation.offset, ..relocation });
                }
            }
            _ => {}
        }
        Ok(())
    }
}

fn constant(expression: &ConstExpr) -> Result<usize> {
    match expression.get_operators_reader().read()? {
        Operator::I32Const { value } => Ok(value as usize),
        _ => Err("a segment's offset is no constant".into()),
    }
}
