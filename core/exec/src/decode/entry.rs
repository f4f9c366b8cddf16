//! Finds the shader in a module, by its attributes or by DXIL's metadata.

use dixel_ir::{Constant, FuncId, MdId, Module};
use rustc_hash::FxHashSet;

use crate::code::Stage;
use crate::error::{Error, Result};
use crate::limits::MAX_GROUP_THREADS;

const THREADS_TAG: u32 = 4;
const STAGE_TAG: u32 = 8;
const WAVE_SIZE_TAG: u32 = 11;
const WAVE_SIZE_RANGE_TAG: u32 = 23;

pub struct Entry {
    pub function: FuncId,
    pub stage: Stage,
    /// The lists of signature elements, or null.
    pub inputs: MdId,
    pub outputs: MdId,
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
            return Err(Error::unsupported(&format!("`{wanted}`: none of the shaders has that name")));
        }
    }
    let entry =
        entries.pop().ok_or_else(|| Error::unsupported("this module: it has no compute, vertex or pixel shader"))?;
    let threads = entry.group_size.iter().fold(1u64, |product, &size| product.saturating_mul(size.into()));
    if !(1..=MAX_GROUP_THREADS).contains(&threads) {
        return Err(Error::unsupported(&format!("a group of {threads} threads: the limit is {MAX_GROUP_THREADS}")));
    }
    if module.args(entry.function).any(|argument| module.has_uses(argument)) {
        return Err(Error::unsupported("an entry point that has parameters"));
    }
    Ok(entry)
}

/// Whether `!llvm.ident` names a compiler, which is given in small letters.
pub fn is_made_by(module: &Module, compiler: &str) -> bool {
    let names = module.metadata.named("llvm.ident").unwrap_or_default().iter();
    let mut names = names.filter_map(|&node| module.metadata.as_str(*module.metadata.as_tuple(node)?.first()?));
    names.any(|name| name.to_lowercase().starts_with(compiler))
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

fn runnable(stage: dixel_dxil::Stage) -> Option<Stage> {
    match stage {
        dixel_dxil::Stage::Compute => Some(Stage::Compute),
        dixel_dxil::Stage::Vertex => Some(Stage::Vertex),
        dixel_dxil::Stage::Pixel => Some(Stage::Pixel),
        _ => None,
    }
}

/// The functions in `@llvm.global_ctors` or `@llvm.global_dtors`, by rising priority.
///
/// A library lists them for its linker, and its entries may call them too. Those are left out.
pub fn listed_functions(module: &Module, name: &str) -> Vec<FuncId> {
    let parts = |value| match module.constant(value) {
        Some(Constant::Aggregate(parts)) => &parts[..],
        _ => &[],
    };
    let list = module.global_named(name);
    let items = list.and_then(|list| module.initializer(list)).map_or(&[][..], parts).iter();
    let read = |&item| Some((module.as_u32(*parts(item).first()?)?, parts(item).get(1)?.as_func()?));
    let mut found: Vec<(u32, FuncId)> = items.filter_map(read).collect();
    found.sort_by_key(|&(priority, _)| priority);
    let is_library = dixel_dxil::Target::parse(&module.triple).unwrap_or_default().stage == dixel_dxil::Stage::Library;
    let is_due =
        |&function: &FuncId| !module.is_declaration(function) && (!is_library || module.calls_of(function).is_empty());
    found.into_iter().map(|(_, function)| function).filter(is_due).collect()
}

fn from_attributes(module: &Module, function: FuncId) -> Option<Entry> {
    let attribute = |key| module.attributes.string(module[function].attributes, key);
    let numbers = |key| attribute(key)?.split(',').map(|part| part.trim().parse().ok()).collect::<Option<Vec<u32>>>();
    let stage =
        attribute("hlsl.shader").map_or(Some(Stage::Compute), |name| runnable(dixel_dxil::Stage::from_name(name)?))?;
    let group_size = if stage == Stage::Compute { numbers("hlsl.numthreads")?.try_into().ok()? } else { [1; 3] };
    let triples = module.metadata.named("dx.semantic.signatures").unwrap_or_default().iter();
    let own = triples.filter_map(|&triple| module.metadata.as_tuple(triple)).find_map(|triple| match *triple {
        [owner, inputs, outputs, ..] if module.metadata.as_value(owner) == Some(function.into()) => {
            Some([inputs, outputs])
        }
        _ => None,
    });
    let [inputs, outputs] = own.unwrap_or([MdId::NULL; 2]);
    Some(Entry {
        function,
        stage,
        inputs,
        outputs,
        group_size,
        wave_size: numbers("hlsl.wavesize").and_then(|sizes| choose_wave_size(&sizes)),
    })
}

/// The value of a tag in one of DXIL's lists of tags and values.
pub fn tagged(module: &Module, list: MdId, tag: u32) -> Option<MdId> {
    let mut pairs = module.metadata.as_tuple(list)?.chunks_exact(2).take(64);
    pairs.find(|pair| module.md_as_u32(pair[0]) == Some(tag)).map(|pair| pair[1])
}

fn from_metadata(module: &Module, node: MdId) -> Option<Entry> {
    let &[function, _, signatures, _, properties] = module.metadata.as_tuple(node)? else { return None };
    let numbers = |tag| {
        let list = module.metadata.as_tuple(tagged(module, properties, tag)?)?;
        list.iter().take(4).map(|&number| module.md_as_u32(number)).collect::<Option<Vec<u32>>>()
    };
    let own_stage = tagged(module, properties, STAGE_TAG).and_then(|stage| module.md_as_u32(stage));
    let profile = || {
        let model = module.metadata.as_tuple(*module.metadata.named("dx.shaderModel")?.first()?)?;
        dixel_dxil::Stage::from_profile_prefix(module.metadata.as_str(*model.first()?)?)
    };
    let stage =
        own_stage.and_then(dixel_dxil::Stage::from_number).or_else(profile).map_or(Some(Stage::Compute), runnable)?;
    let list = |index: usize| module.metadata.as_tuple(signatures).and_then(|lists| lists.get(index).copied());
    Some(Entry {
        stage,
        inputs: list(0).unwrap_or(MdId::NULL),
        outputs: list(1).unwrap_or(MdId::NULL),
        function: module.metadata.as_value(function)?.as_func()?,
        group_size: if stage == Stage::Compute { numbers(THREADS_TAG)?.try_into().ok()? } else { [1; 3] },
        wave_size: numbers(WAVE_SIZE_RANGE_TAG).or(numbers(WAVE_SIZE_TAG)).and_then(|sizes| choose_wave_size(&sizes)),
    })
}
