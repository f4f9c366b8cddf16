//! The limits that Direct3D sets on each stage.

use std::ops::RangeInclusive;

use dixel_ir::{Diagnostic, Module};

use super::*;
use crate::Version;
use crate::signature::{Element, Interpolation, SemanticKind};

pub const MESH_PAYLOAD_BYTES: u32 = 16 << 10;

type Checked = Result<(), String>;

fn require(holds: bool, rule: &str) -> Checked {
    if holds { Ok(()) } else { Err(rule.to_owned()) }
}

fn within(what: &str, value: impl Into<u64>, range: RangeInclusive<u64>) -> Checked {
    let value = value.into();
    require(range.contains(&value), &format!("{what} must be from {} to {}, not {value}", range.start(), range.end()))
}

fn components(elements: &[Element]) -> u64 {
    elements.iter().map(|element| u64::from(element.rows()) * u64::from(element.columns)).sum()
}

fn registers(elements: &[Element]) -> u32 {
    elements.iter().filter_map(|element| Some(element.location?.row.saturating_add(element.rows()))).max().unwrap_or(0)
}

impl Entry {
    /// The first limit that an entry with packed signatures breaks.
    pub fn check(&self, module: &Module, shader_model: Version) -> Result<(), Diagnostic> {
        let (stage, first) = (self.stage.name(), self.stage.first_shader_model());
        require(shader_model >= first, &format!("{stage} shaders need shader model {first}"))
            .and_then(|()| self.check_threads())
            .and_then(|()| self.check_state())
            .map_err(|message| module.error_at(self.function, message))
    }

    /// Why the entry cannot have its wave size.
    pub fn check_wave_size(&self, shader_model: Version) -> Result<(), String> {
        let Some(WaveSize { min, max, preferred }) = self.wave_size else { return Ok(()) };
        let needed = Version::new(6, if max == 0 { 6 } else { 8 });
        require(shader_model >= needed, &format!("this wave size needs shader model {needed} or later"))?;
        require(self.stage == Stage::Compute, "only a compute shader can have a wave size")?;
        let is_size = |lanes: u32| lanes.is_power_of_two() && (4..=128).contains(&lanes);
        let are_sizes = is_size(min) && [max, preferred].into_iter().all(|lanes| lanes == 0 || is_size(lanes));
        require(are_sizes, "a wave size must be a power of two from 4 to 128")?;
        require(max == 0 || min < max, "a range of wave sizes must go from the smaller to the larger")?;
        require(preferred == 0 || (min..=max).contains(&preferred), "the preferred wave size must lie in the range")
    }

    fn check_threads(&self) -> Checked {
        let [x, y, z] = self.num_threads;
        let total = x.saturating_mul(y).saturating_mul(z);
        match self.stage {
            stage if !stage.has_thread_groups() => Ok(()),
            _ if total == 0 => {
                Err("the entry needs numthreads (\"hlsl.numthreads\") of at least 1 along each axis".into())
            }
            Stage::Compute => {
                require(z <= 64 && total <= 1024, "a group has at most 1024 threads, and at most 64 along z")
            }
            _ => require(total <= 128, "a group of a mesh or amplification shader has at most 128 threads"),
        }
    }

    fn check_state(&self) -> Checked {
        let has_point = |kind| self.signatures[kind].is_empty() || SigPoint::of(self.stage, kind).is_some();
        require(SignatureKind::ALL.into_iter().all(has_point), "the entry has a signature that its stage lacks")?;
        match (self.state, self.stage) {
            (StageState::Pixel { .. }, _) => self.check_depth(),
            (StageState::Geometry(state), _) => self.check_geometry(state),
            (StageState::Hull(state), _) => self.check_hull(state),
            (StageState::Domain { domain, input_control_points }, _) => {
                within("the number of input control points", input_control_points, 0..=32)?;
                self.check_factors(domain)
            }
            (StageState::Mesh(state), _) => self.check_mesh(state),
            (StageState::Amplification { payload_size }, _) => {
                within("the payload's size in bytes", payload_size, 0..=MESH_PAYLOAD_BYTES.into())
            }
            (StageState::None, Stage::Geometry | Stage::Hull | Stage::Domain | Stage::Mesh | Stage::Amplification) => {
                Err(format!("the entry lacks properties that a {} shader needs; see docs/stages.md", self.stage.name()))
            }
            _ => Ok(()),
        }
    }

    /// Whether a pixel shader runs for each sample.
    pub fn runs_per_sample(&self) -> bool {
        let is_per_sample =
            |each: &Element| each.interpolation.is_per_sample() || each.kind == SemanticKind::SampleIndex;
        self.signatures.inputs.iter().any(is_per_sample)
    }

    fn check_depth(&self) -> Checked {
        let is_conservative = |each: &Element| each.kind.is_depth() && each.kind != SemanticKind::Depth;
        let is_off_center = |each: &Element| {
            each.kind != SemanticKind::Position || each.interpolation == Interpolation::NoPerspectiveCentroid
        };
        require(
            !self.signatures.outputs.iter().any(is_conservative)
                || self.runs_per_sample()
                || self.signatures.inputs.iter().all(is_off_center),
            "with SV_DepthLessEqual or SV_DepthGreaterEqual, SV_Position must be centroid or sample",
        )
    }

    fn check_geometry(&self, state: GeometryState) -> Checked {
        within("maxvertexcount", state.max_vertex_count, 0..=1024)?;
        within("the number of instances", state.instances, 1..=32)?;
        within("the mask of streams", state.stream_mask, 0..=15)?;
        let outputs = &self.signatures.outputs;
        require(
            state.topology == StreamTopology::Points || outputs.iter().all(|element| element.stream == 0),
            "a geometry shader with several streams can put only points in them",
        )?;
        let total = components(outputs) * u64::from(state.max_vertex_count);
        within("maxvertexcount times the components of a vertex", total, 0..=1024)
    }

    fn check_hull(&self, state: HullState) -> Checked {
        let least = u64::from(!self.signatures.inputs.is_empty());
        within("the number of input control points", state.input_control_points, least..=32)?;
        within("the number of output control points", state.output_control_points, 0..=32)?;
        let total = components(&self.signatures.outputs) * u64::from(state.output_control_points);
        within("the number of components in all output control points", total, 0..=3968)?;
        require((1.0..=64.0).contains(&f32::from_bits(state.max_tess_factor)), "maxtessfactor must be from 1 to 64")?;
        require(
            state.output == TessellatorOutput::Point
                || (state.output == TessellatorOutput::Line) == (state.domain == Domain::Isoline),
            "the isoline domain gives points or lines, and the others points or triangles",
        )?;
        self.check_factors(state.domain)
    }

    /// A domain shader may leave the factors out.
    fn check_factors(&self, domain: Domain) -> Checked {
        let (edges, inside) = domain.factor_counts();
        [(SemanticKind::TessFactor, edges), (SemanticKind::InsideTessFactor, inside)].into_iter().try_for_each(
            |(kind, wanted)| {
                let given = self.signatures.patch.iter().find(|element| element.kind == kind).map_or(0, Element::rows);
                let message = format!(
                    "the {} domain has {wanted} of {}, but the patch constants have {given}",
                    domain.name(),
                    kind.name()
                );
                require(given == wanted || given == 0 && self.stage == Stage::Domain, &message)
            },
        )
    }

    fn check_mesh(&self, state: MeshState) -> Checked {
        within("the number of vertices", state.max_vertices, 0..=256)?;
        within("the number of primitives", state.max_primitives, 0..=256)?;
        within("the payload's size in bytes", state.payload_size, 0..=MESH_PAYLOAD_BYTES.into())?;
        let (vertex, primitive) = (&self.signatures.outputs, &self.signatures.patch);
        within(
            "the number of registers of a vertex and a primitive",
            registers(vertex).saturating_add(registers(primitive)),
            0..=32,
        )?;
        let bytes = |elements, count: u32| 4 * components(elements) * u64::from(count.next_multiple_of(32));
        let output = bytes(vertex, state.max_vertices) + bytes(primitive, state.max_primitives);
        within("the output's size in bytes", output, 0..=32 << 10)?;
        within("the size in bytes of the output and the payload", output + u64::from(state.payload_size), 0..=47 << 10)
    }
}
