//! An entry's properties as string attributes of its function.

use dixel_ir::{AttrList, Attribute, Diagnostic, FuncId, Module};

use super::*;
use crate::signature::declared::Declared;

pub(super) const SHADER: &str = "hlsl.shader";
/// Marks a hull shader's second function, which nothing calls.
pub(super) const PATCH_FUNCTION: &str = "dixel.patchconstantfunc";
const NUM_THREADS: &str = "hlsl.numthreads";
const WAVE_SIZE: &str = "hlsl.wavesize";
const EARLY_DEPTH_STENCIL: &str = "dixel.earlydepthstencil";
const INPUT_PRIMITIVE: &str = "dixel.inputprimitive";
const MAX_VERTICES: &str = "dixel.maxvertexcount";
const MAX_PRIMITIVES: &str = "dixel.maxprimitivecount";
const STREAM_MASK: &str = "dixel.streammask";
const TOPOLOGY: &str = "dixel.outputtopology";
const INSTANCES: &str = "dixel.instance";
const INPUT_POINTS: &str = "dixel.inputcontrolpoints";
const OUTPUT_POINTS: &str = "dixel.outputcontrolpoints";
const DOMAIN: &str = "dixel.domain";
const PARTITIONING: &str = "dixel.partitioning";
const MAX_TESS_FACTOR: &str = "dixel.maxtessfactor";
const PAYLOAD_SIZE: &str = "dixel.payloadsize";
const ATTRIBUTE_SIZE: &str = "dixel.attributesize";

/// Gives a function the attribute `"key"="value"`, and keeps its others.
pub fn add_string_attribute(module: &mut Module, function: FuncId, key: &str, value: &str) {
    let list = module.attributes[module[function].attributes].clone();
    let mut all = module.attributes[list.function].to_vec();
    all.push(Attribute::String(key.into(), value.into()));
    let set = module.attributes.set(all);
    module[function].attributes = module.attributes.list(AttrList { function: set, ..list });
}

pub(super) fn write(module: &mut Module, entry: &Entry) {
    let mut add = |key, value: &dyn ToString| add_string_attribute(module, entry.function, key, &value.to_string());
    let three = |[x, y, z]: [u32; 3]| format!("{x},{y},{z}");
    add(SHADER, &entry.stage.name());
    if entry.stage.has_thread_groups() {
        add(NUM_THREADS, &three(entry.num_threads));
    }
    if let Some(size) = entry.wave_size {
        add(WAVE_SIZE, &three([size.min, size.max, size.preferred]));
    }
    match entry.state {
        StageState::None | StageState::Pixel { early_depth_stencil: false } => {}
        StageState::Pixel { early_depth_stencil: true } => add(EARLY_DEPTH_STENCIL, &""),
        StageState::Geometry(state) => {
            add(INPUT_PRIMITIVE, &state.input.name());
            add(MAX_VERTICES, &state.max_vertex_count);
            add(STREAM_MASK, &state.stream_mask);
            add(TOPOLOGY, &state.topology.name());
            add(INSTANCES, &state.instances);
        }
        StageState::Hull(state) => {
            add(INPUT_POINTS, &state.input_control_points);
            add(OUTPUT_POINTS, &state.output_control_points);
            add(DOMAIN, &state.domain.name());
            add(PARTITIONING, &state.partitioning.name());
            add(TOPOLOGY, &state.output.name());
            add(MAX_TESS_FACTOR, &f32::from_bits(state.max_tess_factor));
            add_string_attribute(module, state.patch_function, PATCH_FUNCTION, "");
        }
        StageState::Domain { domain, input_control_points } => {
            add(DOMAIN, &domain.name());
            add(INPUT_POINTS, &input_control_points);
        }
        StageState::Mesh(state) => {
            add(MAX_VERTICES, &state.max_vertices);
            add(MAX_PRIMITIVES, &state.max_primitives);
            add(TOPOLOGY, &state.topology.name());
            add(PAYLOAD_SIZE, &state.payload_size);
        }
        StageState::Amplification { payload_size } => add(PAYLOAD_SIZE, &payload_size),
        StageState::Ray { payload_size, attribute_size } => {
            add(PAYLOAD_SIZE, &payload_size);
            add(ATTRIBUTE_SIZE, &attribute_size);
        }
    }
}

pub(super) fn read(module: &Module, function: FuncId, declared: Declared) -> Result<Entry, Diagnostic> {
    let reader = Reader { module, function };
    let stage = reader.optional(SHADER, "a stage, such as \"compute\"", Stage::from_name)?.unwrap_or(Stage::Library);
    let three = |key| reader.optional(key, "three numbers, as in \"8,8,1\"", three_numbers);
    Ok(Entry {
        num_threads: three(NUM_THREADS)?.unwrap_or_default(),
        wave_size: three(WAVE_SIZE)?.map(|[min, max, preferred]| WaveSize { min, max, preferred }),
        state: reader.state(stage, declared.patch_function)?,
        signatures: declared.signatures,
        ..Entry::new(module, function, stage)
    })
}

struct Reader<'m> {
    module: &'m Module,
    function: FuncId,
}

impl Reader<'_> {
    fn text(&self, key: &str) -> Option<&str> {
        self.module.attributes.string(self.module[self.function].attributes, key)
    }

    fn optional<T>(&self, key: &str, expected: &str, parse: fn(&str) -> Option<T>) -> Result<Option<T>, Diagnostic> {
        let Some(text) = self.text(key).filter(|text| !text.is_empty()) else { return Ok(None) };
        let message = || format!("the attribute \"{key}\"=\"{text}\" should be {expected}");
        let span = || self.module.attributes.span_of_string(self.module[self.function].attributes, key);
        parse(text)
            .map(Some)
            .ok_or_else(|| Diagnostic::error(message()).at(span()).at(self.module.span_of(self.function)))
    }

    fn number(&self, key: &str, default: u32) -> Result<u32, Diagnostic> {
        Ok(self.optional(key, "a number", |text| text.parse().ok())?.unwrap_or(default))
    }

    /// `None` unless the function has every attribute that its stage cannot do without.
    fn given_state(&self, stage: Stage, patch_function: Option<FuncId>) -> Result<Option<StageState>, Diagnostic> {
        macro_rules! required {
            ($key:expr, $expected:literal, $parse:expr) => {
                match self.optional($key, $expected, $parse)? {
                    Some(value) => value,
                    None => return Ok(None),
                }
            };
        }
        Ok(Some(match (stage, patch_function) {
            (Stage::Pixel, _) => StageState::Pixel { early_depth_stencil: self.text(EARLY_DEPTH_STENCIL).is_some() },
            (Stage::Geometry, _) => StageState::Geometry(GeometryState {
                input: required!(INPUT_PRIMITIVE, "a primitive, such as \"triangle\"", InputPrimitive::from_name),
                max_vertex_count: self.number(MAX_VERTICES, 0)?,
                stream_mask: self.number(STREAM_MASK, 1)?,
                topology: required!(TOPOLOGY, "point, line or triangle", StreamTopology::from_name),
                instances: self.number(INSTANCES, 1)?,
            }),
            (Stage::Hull, Some(patch_function)) => StageState::Hull(HullState {
                patch_function,
                input_control_points: self.number(INPUT_POINTS, 0)?,
                output_control_points: self.number(OUTPUT_POINTS, 0)?,
                domain: required!(DOMAIN, "isoline, tri or quad", Domain::from_name),
                partitioning: required!(PARTITIONING, "a partitioning, such as \"integer\"", Partitioning::from_name),
                output: required!(TOPOLOGY, "point, line, triangle_cw or triangle_ccw", TessellatorOutput::from_name),
                max_tess_factor: f32::to_bits(
                    self.optional(MAX_TESS_FACTOR, "a number", |text| text.parse().ok())?.unwrap_or(64.0),
                ),
            }),
            (Stage::Domain, _) => StageState::Domain {
                domain: required!(DOMAIN, "isoline, tri or quad", Domain::from_name),
                input_control_points: self.number(INPUT_POINTS, 0)?,
            },
            (Stage::Mesh, _) => StageState::Mesh(MeshState {
                max_vertices: self.number(MAX_VERTICES, 0)?,
                max_primitives: self.number(MAX_PRIMITIVES, 0)?,
                topology: required!(TOPOLOGY, "line or triangle", MeshTopology::from_name),
                payload_size: self.number(PAYLOAD_SIZE, 0)?,
            }),
            (Stage::Amplification, _) => StageState::Amplification {
                payload_size: required!(PAYLOAD_SIZE, "a number", |text| text.parse().ok()),
            },
            (Stage::AnyHit | Stage::ClosestHit | Stage::Miss | Stage::Callable, _) => StageState::Ray {
                payload_size: self.number(PAYLOAD_SIZE, 0)?,
                attribute_size: self.number(ATTRIBUTE_SIZE, 0)?,
            },
            _ => return Ok(None),
        }))
    }

    /// LLVM's tests have entries that name their stage and no more, so a missing state is refused only at the end.
    fn state(&self, stage: Stage, patch_function: Option<FuncId>) -> Result<StageState, Diagnostic> {
        Ok(self.given_state(stage, patch_function)?.unwrap_or(StageState::None))
    }
}

fn three_numbers(text: &str) -> Option<[u32; 3]> {
    let mut parts = text.split(',');
    let mut next = || parts.next()?.trim().parse().ok();
    let numbers = [next()?, next()?, next()?];
    parts.next().is_none().then_some(numbers)
}
