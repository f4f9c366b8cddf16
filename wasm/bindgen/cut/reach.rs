//! What some exports can reach.

use std::collections::HashSet;
use std::ops::Range;

use wasmparser::{Operator, RelocationType, SymbolFlags, SymbolInfo};

use crate::Result;
use crate::module::Module;

pub struct Unused {
    slots: HashSet<usize>,
    /// By address.
    pub memory: Vec<bool>,
}

/// The functions that are exported under the names. In the linker's output a name may end in a hash.
fn exported(module: &Module, names: &[String]) -> Vec<usize> {
    let is_named = |export: &str, name: &str| {
        export.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('_') || name.ends_with('_'))
    };
    let named = module.exports.iter().filter(|(export, _)| names.iter().any(|name| is_named(export, name)));
    named.map(|&(_, function)| function).chain(module.start).collect()
}

/// A symbol's bytes in the file, and for data its addresses.
fn extent(linked: &Module, symbol: &SymbolInfo) -> Option<(Range<usize>, Range<usize>)> {
    match symbol {
        SymbolInfo::Func { index, .. } => Some((linked.body(*index as usize)?.range(), 0..0)),
        SymbolInfo::Data { symbol: Some(data), flags, .. } if !flags.contains(SymbolFlags::ABSOLUTE) => {
            let segment = linked.segments.get(data.index as usize)?;
            let from = |start: usize| start + data.offset as usize..start + (data.offset + data.size) as usize;
            Some((from(segment.bytes.start), from(segment.address)))
        }
        _ => None,
    }
}

/// The slots and the data to which no chain of relocations leads from the exports.
pub fn unused_by(linked: &Module, exports: &[String]) -> Result<Unused> {
    if linked.relocations.is_empty() {
        return Err("the module was linked without --emit-relocs".into());
    }
    let mut memory = vec![false; linked.segments.iter().map(|it| it.address + it.bytes.len()).max().unwrap_or(0)];
    for (_, addresses) in linked.symbols.iter().filter_map(|symbol| extent(linked, symbol)) {
        memory[addresses].fill(true);
    }
    let mut functions: HashSet<usize> = exported(linked, exports).into_iter().collect();
    let mut work: Vec<_> = functions.iter().filter_map(|&function| Some(linked.body(function)?.range())).collect();
    let mut is_seen = vec![false; linked.symbols.len()];
    while let Some(bytes) = work.pop() {
        let before = |offset| linked.relocations.partition_point(|it| (it.offset as usize) < offset);
        for relocation in &linked.relocations[before(bytes.start)..before(bytes.end)] {
            let index = relocation.index as usize;
            if relocation.ty == RelocationType::TypeIndexLeb || std::mem::replace(&mut is_seen[index], true) {
                continue;
            }
            if let SymbolInfo::Func { index, .. } = linked.symbols[index] {
                functions.insert(index as usize);
            }
            if let Some((bytes, addresses)) = extent(linked, &linked.symbols[index]) {
                memory[addresses].fill(false);
                work.push(bytes);
            }
        }
    }
    let slots = linked.table.iter().filter(|(_, function)| !functions.contains(function));
    Ok(Unused { slots: slots.map(|(&slot, _)| slot).collect(), memory })
}

/// For each function of the finished module, whether the exports can call it.
pub fn functions(whole: &Module, exports: &[String], unused: &Unused) -> Result<Vec<bool>> {
    let mut work = exported(whole, exports);
    work.extend(whole.table.iter().filter(|(slot, _)| !unused.slots.contains(slot)).map(|(_, function)| function));
    let mut is_reached = vec![false; whole.imported_functions + whole.bodies.len()];
    while let Some(function) = work.pop() {
        let is_new = !std::mem::replace(&mut is_reached[function], true);
        let Some(body) = whole.body(function).filter(|_| is_new) else { continue };
        for operator in body.get_operators_reader()? {
            if let Operator::Call { function_index }
            | Operator::ReturnCall { function_index }
            | Operator::RefFunc { function_index } = operator?
            {
                work.push(function_index as usize);
            }
        }
    }
    Ok(is_reached)
}
