//! A library's RDAT part: tables of its resources, functions and subobjects.
//!
//! The validator builds the part again and compares bytes, so even the order of the strings matters.

use dixel_dxil::subobject::{Subobject, SubobjectKind};
use dixel_dxil::{Entry, Requirements, Resource, ShaderInfo, Stage, StageState};
use dixel_ir::{Diagnostic, FuncId, Module};
use rustc_hash::FxHashMap;

use super::{push_words, resources_in_order};

const VERSION: u32 = 0x10;
/// A reference to nothing.
const NONE: u32 = u32::MAX;

/// The kinds of part.
pub const STRINGS: u32 = 1;
pub const LISTS: u32 = 2;
const RESOURCES: u32 = 3;
const FUNCTIONS: u32 = 4;
pub const BYTES: u32 = 5;
pub const SUBOBJECTS: u32 = 6;

/// Runs of bytes, each stored once.
#[derive(Default)]
struct Pool {
    bytes: Vec<u8>,
    offsets: FxHashMap<Vec<u8>, u32>,
}

impl Pool {
    fn add(&mut self, run: Vec<u8>) -> u32 {
        *self.offsets.entry(run).or_insert_with_key(|run| {
            self.bytes.extend(run);
            (self.bytes.len() - run.len()) as u32
        })
    }
}

#[derive(Default)]
struct Pools {
    strings: Pool,
    lists: Pool,
    bytes: Pool,
}

/// What each function refers to, in the order of first mention.
type Mentions = FxHashMap<FuncId, Vec<u32>>;

fn mention(mentions: &mut Mentions, functions: impl Iterator<Item = FuncId>, item: u32) {
    for function in functions {
        let items = mentions.entry(function).or_default();
        if items.last() != Some(&item) {
            items.push(item);
        }
    }
}

pub fn write(module: &Module, info: &ShaderInfo) -> Result<Vec<u8>, Diagnostic> {
    let mut pools = Pools::default();
    pools.string("");
    let resources: Vec<Vec<u32>> = resources_in_order(info).map(|resource| pools.resource(resource)).collect();
    let functions = pools.functions(module, info);
    let subobjects = if info.validator_at_least(4) { Subobject::find_all(module)? } else { Vec::new() };
    let subobjects: Vec<Vec<u32>> = subobjects.iter().map(|subobject| pools.subobject(subobject)).collect();
    let mut parts = vec![
        (STRINGS, pools.strings.bytes),
        (RESOURCES, table(&resources)),
        (FUNCTIONS, table(&functions)),
        (LISTS, pools.lists.bytes),
        (BYTES, pools.bytes.bytes),
        (SUBOBJECTS, table(&subobjects)),
    ];
    parts.retain(|(_, data)| !data.is_empty());

    let (mut header, mut body) = (vec![VERSION, parts.len() as u32], Vec::new());
    let start = 4 * (header.len() + parts.len());
    for (kind, mut data) in parts {
        header.push((start + body.len()) as u32);
        data.resize(data.len().next_multiple_of(4), 0);
        push_words(&mut body, &[kind, data.len() as u32]);
        body.extend(data);
    }
    Ok(header.into_iter().flat_map(u32::to_le_bytes).chain(body).collect())
}

fn table(records: &[Vec<u32>]) -> Vec<u8> {
    let header = records.first().map(|first| [records.len() as u32, 4 * first.len() as u32]);
    header.iter().flatten().chain(records.iter().flatten()).flat_map(|word| word.to_le_bytes()).collect()
}

/// `\01?name@@...` gives `name`.
fn unmangled(name: &str) -> &str {
    name.strip_prefix("\u{1}?").and_then(|rest| rest.split('@').next()).unwrap_or(name)
}

impl Pools {
    fn string(&mut self, text: &str) -> u32 {
        self.strings.add(text.bytes().chain([0]).collect())
    }

    fn list(&mut self, items: &[u32]) -> u32 {
        self.lists.add([items.len() as u32].iter().chain(items).flat_map(|word| word.to_le_bytes()).collect()) / 4
    }

    fn resource(&mut self, resource: &Resource) -> Vec<u32> {
        let (ty, binding) = (resource.ty, resource.binding);
        let switches = [ty.is_globally_coherent, resource.has_counter(), ty.is_rov, false, resource.has_64_bit_atomics];
        let flags = switches.into_iter().rev().fold(0, |flags, switch| flags << 1 | u32::from(switch));
        let name = self.string(&resource.name);
        // The validator's sum wraps for a resource that has no register yet.
        let upper = match binding.size.encode() {
            u32::MAX => u32::MAX,
            size => binding.lower_bound.wrapping_add(size - 1),
        };
        vec![ty.class.number(), ty.kind.number(), resource.id, binding.space, binding.lower_bound, upper, name, flags]
    }

    fn functions(&mut self, module: &Module, info: &ShaderInfo) -> Vec<Vec<u32>> {
        let (mut resources, mut imports) = (Mentions::default(), Mentions::default());
        for (place, symbol) in
            (0..).zip(resources_in_order(info)).filter_map(|(place, each)| Some((place, each.symbol?)))
        {
            let uses = module.uses_through_constants(symbol).into_iter();
            mention(&mut resources, uses.filter_map(|used| module.function_of(used.user)), place);
        }
        for import in
            module.functions().filter(|&function| module.is_declaration(function) && module.has_uses(function))
        {
            if !["llvm.", "dx.op."].iter().any(|prefix| module.name(import).starts_with(prefix)) {
                let name = self.string(module.name(import));
                mention(&mut imports, module.users(import).filter_map(|call| module.function_of(call)), name);
            }
        }
        let requirements = Requirements::of_library(module, info);
        let entries: FxHashMap<FuncId, &Entry> = info.entries.iter().map(|entry| (entry.function, entry)).collect();
        let record = |function: FuncId| {
            let name = module.name(function);
            let mut words = vec![self.string(name), self.string(unmangled(name))];
            words.extend([&resources, &imports].map(|all| all.get(&function).map_or(NONE, |items| self.list(items))));
            words.extend(function_facts(info, entries.get(&function).copied(), requirements[&function]));
            words
        };
        module.definitions().into_iter().map(record).collect()
    }

    fn subobject(&mut self, Subobject { name, kind }: &Subobject) -> Vec<u32> {
        const WORDS: usize = 6;
        let mut words = vec![kind.number(), self.string(name)];
        match kind {
            SubobjectKind::StateObjectConfig { flags } => words.push(*flags),
            SubobjectKind::RootSignature { bytes, .. } => {
                words.extend([self.bytes.add(bytes.clone()), bytes.len() as u32])
            }
            SubobjectKind::Association { subobject, exports } => {
                words.push(self.string(subobject));
                let exports: Vec<u32> = exports.iter().map(|name| self.string(name)).collect();
                words.push(self.list(&exports));
            }
            SubobjectKind::ShaderConfig { max_payload_size, max_attribute_size } => {
                words.extend([max_payload_size, max_attribute_size]);
            }
            SubobjectKind::PipelineConfig { max_recursion_depth, flags } => {
                words.extend([*max_recursion_depth, flags.unwrap_or(0)])
            }
            SubobjectKind::HitGroup { is_procedural, any_hit, closest_hit, intersection } => {
                words.push((*is_procedural).into());
                words.extend([any_hit, closest_hit, intersection].map(|name| self.string(name)));
            }
        }
        words.resize(WORDS, 0);
        words
    }
}

/// The words of a function's record that refer to nothing else.
fn function_facts(info: &ShaderInfo, entry: Option<&Entry>, needs: Requirements) -> Vec<u32> {
    let stage = entry.map_or(Stage::Library, |entry| entry.stage).number();
    let (payload_size, attribute_size) = match entry.map(|entry| entry.state) {
        Some(StageState::Ray { payload_size, attribute_size }) => (payload_size, attribute_size),
        _ => (0, 0),
    };
    let (features, target) = (needs.flags.features().0, stage << 16 | 6 << 4 | needs.minor);
    let mut words =
        vec![stage, payload_size, attribute_size, features as u32, (features >> 32) as u32, needs.stages, target];
    if info.validator_at_least(8) {
        let lanes = entry.and_then(|entry| entry.wave_size).map_or(0, |size| size.min | size.max.max(size.min) << 8);
        words.extend([lanes, NONE]);
    }
    words
}
