//! Finds the compute shader in a module, by its attributes or by DXIL's metadata.

use dixel_ir::{FuncId, MdId, Module};
use rustc_hash::FxHashSet;

use crate::error::{Error, Result};
use crate::limits::MAX_GROUP_THREADS;

const THREADS_TAG: u32 = 4;
const WAVE_SIZE_TAG: u32 = 11;
const WAVE_SIZE_RANGE_TAG: u32 = 23;

pub struct Entry {
    pub function: FuncId,
    pub group_size: [u32; 3],
    pub wave_size: Option<u32>,
}

pub fn find(module: &Module, name: Option<&str>) -> Result<Entry> {
    let described = module.metadata.named("dx.entryPoints").unwrap_or_default();
    let mut entries: Vec<Entry> = described.iter().filter_map(|&node| from_metadata(module, node)).collect();
    entries.extend(module.functions().filter_map(|function| from_attributes(module, function)));
    let mut seen = FxHashSet::default();
    entries.retain(|entry| !module.is_declaration(entry.function) && seen.insert(entry.function));
    if entries.len() > 1 {
        let wanted = name.unwrap_or("main");
        entries.retain(|entry| module.name(entry.function) == wanted);
        if entries.is_empty() {
            return Err(Error::unsupported(&format!("`{wanted}`: none of the compute shaders has that name")));
        }
    }
    let entry = entries.pop().ok_or_else(|| {
        Error::unsupported("this module: it has no compute shader (a function with \"hlsl.numthreads\")")
    })?;
    let threads = entry.group_size.iter().fold(1u64, |product, &size| product.saturating_mul(size.into()));
    if !(1..=MAX_GROUP_THREADS).contains(&threads) {
        return Err(Error::unsupported(&format!("a group of {threads} threads: the limit is {MAX_GROUP_THREADS}")));
    }
    if module.args(entry.function).any(|argument| module.has_uses(argument)) {
        return Err(Error::unsupported("an entry point that has parameters"));
    }
    Ok(entry)
}

/// The size to run with, given the least, greatest and preferred one. Absent sizes are 0.
fn choose_wave_size(sizes: &[u32]) -> Option<u32> {
    match *sizes {
        [_, _, preferred] if preferred != 0 => Some(preferred),
        [least, greatest, ..] if greatest != 0 => Some(32.max(least).min(greatest)),
        [only, ..] if only != 0 => Some(only),
        _ => None,
    }
}

fn from_attributes(module: &Module, function: FuncId) -> Option<Entry> {
    let attribute = |key| module.attributes.string(module[function].attributes, key);
    let numbers = |key| attribute(key)?.split(',').map(|part| part.trim().parse().ok()).collect::<Option<Vec<u32>>>();
    if attribute("hlsl.shader").is_some_and(|stage| stage != "compute") {
        return None;
    }
    let group_size = numbers("hlsl.numthreads")?.try_into().ok()?;
    Some(Entry { function, group_size, wave_size: numbers("hlsl.wavesize").and_then(|sizes| choose_wave_size(&sizes)) })
}

/// The value of a tag in one of DXIL's lists of tags and values.
pub fn tagged(module: &Module, list: MdId, tag: u32) -> Option<MdId> {
    let mut pairs = module.metadata.as_tuple(list)?.chunks_exact(2).take(64);
    pairs.find(|pair| module.md_as_u32(pair[0]) == Some(tag)).map(|pair| pair[1])
}

fn from_metadata(module: &Module, node: MdId) -> Option<Entry> {
    let &[function, _, _, _, properties] = module.metadata.as_tuple(node)? else { return None };
    let numbers = |tag| {
        let list = module.metadata.as_tuple(tagged(module, properties, tag)?)?;
        list.iter().take(4).map(|&number| module.md_as_u32(number)).collect::<Option<Vec<u32>>>()
    };
    Some(Entry {
        function: module.metadata.as_value(function)?.as_func()?,
        group_size: numbers(THREADS_TAG)?.try_into().ok()?,
        wave_size: numbers(WAVE_SIZE_RANGE_TAG).or(numbers(WAVE_SIZE_TAG)).and_then(|sizes| choose_wave_size(&sizes)),
    })
}
