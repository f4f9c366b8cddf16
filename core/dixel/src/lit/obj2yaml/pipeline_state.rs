//! The part PSV0, of a shader without inputs or outputs.

use dixel_container::psv::Resource;
use dixel_container::read::Psv;
use dixel_dxil::{ResourceKind, Stage};

use super::yaml::{Entry, Yaml, scalar};
use super::{Fields, numbers};
use crate::lit::views::{Trouble, lacks};

const TYPES: &str =
    "Invalid Sampler CBV SRVTyped SRVRaw SRVStructured UAVTyped UAVRaw UAVStructured UAVStructuredWithCounter";

// Offsets in the part's data, which begins with the size of the runtime info.
const STAGE_INFO: usize = 4;
const WAVE_LANES: usize = 20;
const USES_VIEW_ID: usize = 29;
const INPUT_ROWS: usize = 35;
const THREADS: usize = 40;
const ENTRY_NAME: usize = 52;

pub(super) fn entries(psv: &Psv, data: Fields, stage: u32) -> Result<Vec<Entry>, Trouble> {
    let stage_keys: &[_] = match Stage::from_number(stage) {
        _ if psv.version > 3 => return Err(lacks("obj2yaml's form of PSV0 after version 3")),
        Some(Stage::Pixel) => &["DepthOutput", "SampleFrequency"],
        Some(Stage::Vertex) => &["OutputPositionPresent"],
        Some(Stage::Compute | Stage::Library) => &[],
        _ => return Err(lacks("obj2yaml's form of PSV0 for this stage")),
    };
    let mut entries = numbers(["Version", "ShaderStage"], [psv.version as u32, stage]);
    entries.extend(stage_keys.iter().zip(STAGE_INFO..).map(|(key, at)| scalar(key, data.byte(at))));
    entries.extend(data.words(WAVE_LANES, ["MinimumWaveLaneCount", "MaximumWaveLaneCount"]));
    if psv.version >= 1 {
        entries.extend(numbers(["UsesViewID", "SigInputVectors"], [USES_VIEW_ID, INPUT_ROWS].map(|at| data.byte(at))));
        let streams = (1..=4).map(|stream| data.byte(INPUT_ROWS + stream).to_string());
        entries.push(("SigOutputVectors", Yaml::Inline(streams.collect())));
    }
    if psv.version >= 2 {
        entries.extend(data.words(THREADS, ["NumThreadsX", "NumThreadsY", "NumThreadsZ"]));
    }
    let count = STAGE_INFO + data.word(0) as usize;
    let stride = if psv.resources.is_empty() { None } else { Some(data.word(count + 4)) };
    if psv.version >= 3 {
        let strings = count + 8 + stride.map_or(0, |stride| 4 + stride as usize * psv.resources.len());
        entries.push(scalar("EntryName", data.text(strings + data.word(ENTRY_NAME) as usize)));
    }
    entries.push(scalar("ResourceStride", stride.unwrap_or(dixel_container::psv::RESOURCE_SIZES[1])));
    entries.push(("Resources", Yaml::List(psv.resources.iter().map(|(own, _)| resource(own)).collect())));
    if psv.version >= 1 {
        let signatures = ["SigInputElements", "SigOutputElements", "SigPatchOrPrimElements"];
        entries.extend(signatures.map(|key| (key, Yaml::List(Vec::new()))));
        entries.push(("InputOutputMap", Yaml::List((0..4).map(|_| Yaml::Inline(Vec::new())).collect())));
    }
    Ok(entries)
}

fn resource(&Resource { descriptor, space, lower, upper, kind, flags }: &Resource) -> Yaml {
    let mut entries = vec![scalar("Type", TYPES.split(' ').nth(descriptor as usize).unwrap_or_default())];
    entries.extend(numbers(["Space", "LowerBound", "UpperBound"], [space, lower, upper]));
    if let Some(kind) = kind {
        let name = match ResourceKind::from_number(kind) {
            Some(ResourceKind::TypedBuffer) => "TypedBuffer",
            kind => kind.map_or("Invalid", ResourceKind::name),
        };
        entries.extend([scalar("Kind", name), ("Flags", Yaml::Map(vec![scalar("UsedByAtomic64", flags & 1 == 1)]))]);
    }
    Yaml::Map(entries)
}
