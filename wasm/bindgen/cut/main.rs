//! `cut LINKED WHOLE CORE REST EXPORT...` cuts the finished module `WHOLE` in two, so that the page can start sooner.
//!
//! `CORE` is a module in which only the named exports work: the functions that they cannot reach trap, and the data that
//! they cannot reach is zero. A name that ends in `_` stands for all that start with it. `REST` holds what was taken
//! out, and `web/src/worker/join.ts` puts that back. `LINKED` is the linker's output with its relocations, which alone
//! tell a pointer from a number. Addresses and the slots of the function table are the same in it and in `WHOLE`.

mod module;
mod reach;

use std::error::Error;
use std::fs;
use std::ops::Range;

use self::module::Module;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A function's size, no locals, `unreachable` and `end`.
const TRAP: [u8; 4] = [3, 0, 0x00, 0x0b];
/// Taking out less data than this saves nothing.
const SHORTEST_DATA: usize = 16;

/// Bytes of the whole module, and what the core has in their place.
type Cut = (Range<usize>, Vec<u8>);

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [linked, whole, core_path, rest_path, kept @ ..] = arguments.as_slice() else {
        return Err("usage: cut LINKED WHOLE CORE REST EXPORT...".into());
    };
    let (linked, bytes) = (fs::read(linked)?, fs::read(whole)?);
    let (linked, whole) = (Module::read(&linked)?, Module::read(&bytes)?);
    if linked.table.keys().ne(whole.table.keys()) {
        return Err("the function table is no longer the linker's".into());
    }
    let unused = reach::unused_by(&linked, kept)?;
    let mut cuts = cut_code(&whole, &reach::functions(&whole, kept, &unused)?);
    cuts.extend(cut_data(&whole, &unused.memory));

    // The rest is a module with one nameless custom section, because hosts compress what they know as WebAssembly.
    let (mut core, mut section, mut done) = (Vec::new(), vec![0], 0);
    for (range, replacement) in cuts {
        core.extend(&bytes[done..range.start]);
        core.extend(&replacement);
        let lengths = [range.start - done, replacement.len(), range.len()];
        section.extend(lengths.into_iter().flat_map(|length| (length as u32).to_le_bytes()));
        section.extend(&bytes[range.clone()]);
        done = range.end;
    }
    core.extend(&bytes[done..]);
    wasmparser::validate(&core)?;
    fs::write(core_path, core)?;
    Ok(fs::write(rest_path, [&bytes[..8], &[0], &padded_leb(section.len()), &section].concat())?)
}

fn cut_code(whole: &Module, is_reached: &[bool]) -> Vec<Cut> {
    let mut cuts: Vec<Cut> = Vec::new();
    let (mut start, mut size) = (whole.first_body, whole.code.len());
    for (body, &is_reached) in whole.bodies.iter().zip(&is_reached[whole.imported_functions..]) {
        let range = start..body.range().end;
        start = range.end;
        if is_reached {
            continue;
        }
        size = size + TRAP.len() - range.len();
        match cuts.last_mut() {
            Some((last, traps)) if last.end == range.start => {
                last.end = range.end;
                traps.extend(TRAP);
            }
            _ => cuts.push((range, TRAP.to_vec())),
        }
    }
    cuts.insert(0, (whole.code_size.clone(), padded_leb(size).to_vec()));
    cuts
}

fn cut_data(whole: &Module, is_unused: &[bool]) -> Vec<Cut> {
    let mut cuts = Vec::new();
    for segment in &whole.segments {
        let (mut start, flags) = (segment.bytes.start, is_unused.get(segment.address..).unwrap_or_default());
        for run in flags[..segment.bytes.len().min(flags.len())].chunk_by(PartialEq::eq) {
            if run[0] && run.len() >= SHORTEST_DATA {
                cuts.push((start..start + run.len(), vec![0; run.len()]));
            }
            start += run.len();
        }
    }
    cuts
}

fn padded_leb(number: usize) -> [u8; 5] {
    std::array::from_fn(|index| (number >> (7 * index)) as u8 & 0x7f | if index < 4 { 0x80 } else { 0 })
}
