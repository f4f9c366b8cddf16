//! Builds a `Pipeline` from the offload test suite's YAML.

mod buffers;
mod drawing;
mod entry;
mod samplers;
mod scenes;
mod text;

use rustc_hash::{FxHashMap, FxHashSet};

use self::entry::Entry;
use self::text::{blame_tabs, pipeline_section, refuse_odd_spaces};
use super::yaml::{Content, Document};
use super::{Binding, Class, Comparison, Format, Pipeline, PipelineError, Place, Rule};
use crate::code::Stage;
use crate::limits::{MAX_BUFFER_BYTES, MAX_BUFFERS};
use crate::scene::Instance;
use crate::texture::Sampler;

type Result<T> = std::result::Result<T, PipelineError>;

const PIPELINE_KEYS: &str = "Shaders Buffers DescriptorSets Results DispatchParameters RuntimeSettings Samplers \
    Bindings PushConstants AccelerationStructures RayTracingPipelineConfig HitGroups ShaderBindingTable";
const RESOURCE_KEYS: &str = "Name Kind DirectXBinding HeapIndex VulkanBinding HasCounter TilesMapped IsReserved";
const RULE_KEYS: &str = "Result Rule Actual Expected ULPT Epsilon DenormMode ZeroTolerance";

const STAGES: [(&str, Stage); 3] = [("Compute", Stage::Compute), ("Vertex", Stage::Vertex), ("Pixel", Stage::Pixel)];
const FOR_VULKAN: &str = "it is for Vulkan";
const MOST_WARNINGS: usize = 100;

/// What a resource's `Kind` binds.
#[derive(Clone, Copy)]
enum Bound {
    Buffer(Class),
    Texture(Class),
    Sampler,
    Scene,
}

const KINDS: [(&str, Bound); 26] = {
    use Bound::{Buffer, Texture};
    use Class::{Constant, ReadOnly, Writable};
    [
        ("Buffer", Buffer(ReadOnly)),
        ("StructuredBuffer", Buffer(ReadOnly)),
        ("ByteAddressBuffer", Buffer(ReadOnly)),
        ("RWBuffer", Buffer(Writable)),
        ("RWStructuredBuffer", Buffer(Writable)),
        ("RWByteAddressBuffer", Buffer(Writable)),
        ("ConstantBuffer", Buffer(Constant)),
        ("Texture1D", Texture(ReadOnly)),
        ("Texture1DArray", Texture(ReadOnly)),
        ("Texture2D", Texture(ReadOnly)),
        ("Texture2DArray", Texture(ReadOnly)),
        ("Texture2DMS", Texture(ReadOnly)),
        ("Texture2DMSArray", Texture(ReadOnly)),
        ("Texture3D", Texture(ReadOnly)),
        ("TextureCube", Texture(ReadOnly)),
        ("TextureCubeArray", Texture(ReadOnly)),
        ("RWTexture1D", Texture(Writable)),
        ("RWTexture1DArray", Texture(Writable)),
        ("RWTexture2D", Texture(Writable)),
        ("RWTexture2DArray", Texture(Writable)),
        ("RWTexture2DMS", Texture(Writable)),
        ("RWTexture2DMSArray", Texture(Writable)),
        ("RWTexture3D", Texture(Writable)),
        ("Sampler", Bound::Sampler),
        ("SamplerComparison", Bound::Sampler),
        ("AccelerationStructure", Bound::Scene),
    ]
};

impl Pipeline {
    /// Reads a pipeline from YAML or JSON, or from the `pipeline.yaml` section of one of the suite's tests.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_with_warnings(text).map(|(pipeline, _)| pipeline)
    }

    /// As [`Self::parse`], with a warning for each key that has no effect.
    pub fn parse_with_warnings(text: &str) -> Result<(Self, Vec<PipelineError>)> {
        let (start, end) = pipeline_section(text);
        let read = || {
            let document = Document::parse(&text[..end], start)?;
            let mut reader = Reader::default();
            reader.read(Entry { document: &document, id: document.root })?;
            Ok((reader.pipeline, reader.warnings))
        };
        refuse_odd_spaces(&text[..end], start)?;
        read().map_err(|error| blame_tabs(error, &text[..end], start))
    }
}

#[derive(Default)]
struct Reader {
    pipeline: Pipeline,
    warnings: Vec<PipelineError>,
    samplers: FxHashMap<String, Sampler>,
    /// Each is an array of scenes.
    scenes: FxHashMap<String, Vec<Vec<Instance>>>,
    /// The primitives and instances so far.
    scene_size: usize,
    buffer_indices: FxHashMap<String, usize>,
    /// Where resources are bound, and whether as samplers.
    taken: FxHashSet<(Place, bool)>,
    resources: usize,
    bytes: usize,
    bound_resources: usize,
    compared_bytes: usize,
}

impl Reader {
    fn read(&mut self, root: Entry) -> Result<()> {
        if matches!(root.content(), Content::Empty) {
            return Err(root.error("the pipeline is empty; it needs at least `Buffers`"));
        }
        root.only_keys(PIPELINE_KEYS)?;
        self.ignore(root, "PushConstants", FOR_VULKAN);
        self.ignore(root, "RayTracingPipelineConfig HitGroups ShaderBindingTable", "only ray queries can be run");
        self.read_dispatch(root)?;
        root.required("Buffers")?.items()?.try_for_each(|buffer| self.read_buffer(buffer))?;
        root.list("Samplers")?.into_iter().try_for_each(|sampler| self.read_sampler(sampler))?;
        root.get("AccelerationStructures").map(|structures| self.read_scenes(structures)).transpose()?;
        self.read_drawing(root)?;
        for set in root.list("DescriptorSets")? {
            set.only_keys("Resources")?;
            set.required("Resources")?.items()?.try_for_each(|resource| self.read_resource(resource))?;
        }
        self.read_root_parameters(root)?;
        root.list("Results")?.into_iter().try_for_each(|rule| self.read_rule(rule))
    }

    /// A warning is given where it first applies.
    fn warn(&mut self, place: Entry, message: String) {
        if self.warnings.len() < MOST_WARNINGS && self.warnings.iter().all(|known| known.message != message) {
            self.warnings.push(place.error(message));
        }
    }

    /// Warns of those of `keys` that a map has.
    fn ignore(&mut self, map: Entry, keys: &str, reason: &str) {
        for (key, _) in map.pairs() {
            if let Some(name) = keys.split(' ').find(|&name| key.text() == Ok(name)) {
                self.warn(key, format!("`{name}` is ignored: {reason}"));
            }
        }
    }

    fn read_dispatch(&mut self, root: Entry) -> Result<()> {
        let parameters = root.get("DispatchParameters");
        parameters.map(|parameters| parameters.only_keys("DispatchGroupCount VertexCount")).transpose()?;
        let mut counts = parameters.and_then(|parameters| parameters.get("DispatchGroupCount"));
        for shader in root.list("Shaders")? {
            shader.only_keys("Stage Entry DispatchSize SpecializationConstants")?;
            self.ignore(shader, "SpecializationConstants", FOR_VULKAN);
            let stage = shader.required("Stage")?.one_of(&STAGES)?;
            let entry = shader.get("Entry").map(|entry| entry.text().map(str::to_owned)).transpose()?;
            let is_rival = |&other: &Stage| other == stage || other == Stage::Compute || stage == Stage::Compute;
            if self.pipeline.stages.iter().any(is_rival) {
                let message = "a pipeline has one compute shader, or else a vertex shader and a pixel shader";
                return Err(shader.required("Stage")?.error(message));
            }
            self.pipeline.stages.push(stage);
            if stage == Stage::Vertex {
                self.pipeline.drawing.vertex_entry = entry;
            } else {
                self.pipeline.entry = entry;
            }
            if counts.is_some() {
                self.ignore(shader, "DispatchSize", "the number of groups is given already");
            }
            counts = counts.or(shader.get("DispatchSize"));
        }
        if self.pipeline.stages == [Stage::Compute] {
            self.ignore(root, "Bindings", "a compute shader draws nothing");
            parameters.into_iter().for_each(|map| self.ignore(map, "VertexCount", "a compute shader draws nothing"));
        } else if let Some(counts) = counts.filter(|_| !self.pipeline.stages.is_empty()) {
            self.warn(counts, "the number of groups is ignored: only a compute shader has groups".to_owned());
        }
        if let Some(counts) = counts {
            let values = counts.items()?.map(Entry::number).collect::<Result<Vec<_>>>()?;
            self.pipeline.groups = values.try_into().map_err(|_| counts.error("expected three numbers: x, y and z"))?;
        }
        Ok(())
    }

    fn buffer_named(&self, name: Entry) -> Result<usize> {
        let text = name.text()?;
        self.buffer_indices.get(text).copied().ok_or_else(|| name.error(format!("no buffer is named `{text}`")))
    }

    fn bind(&mut self, name: Entry, place: Place) -> Result<()> {
        let buffer = self.buffer_named(name)?;
        self.count_bindings(name, self.pipeline.buffers[buffer].contents.len())?;
        self.pipeline.bindings.push(Binding { buffer, place });
        Ok(())
    }

    fn count_bindings(&mut self, name: Entry, count: usize) -> Result<()> {
        self.bound_resources += count.max(1);
        if self.bound_resources > MAX_BUFFERS {
            return Err(name.error(format!("the pipeline exceeds the limit of {MAX_BUFFERS} bindings")));
        }
        Ok(())
    }

    fn read_resource(&mut self, entry: Entry) -> Result<()> {
        entry.only_keys(RESOURCE_KEYS)?;
        self.ignore(entry, "VulkanBinding", FOR_VULKAN);
        self.ignore(entry, "IsReserved", "every resource is mapped whole");
        if let Some(tiles) = entry.get("TilesMapped") {
            return Err(tiles.error("cannot run a pipeline with partly mapped resources"));
        }
        let (name, kind) = (entry.required("Name")?, entry.required("Kind")?.one_of(&KINDS)?);
        let class = match kind {
            Bound::Buffer(class) | Bound::Texture(class) => class,
            Bound::Sampler => Class::Sampler,
            Bound::Scene => Class::ReadOnly,
        };
        let place = match (entry.get("DirectXBinding"), entry.get("HeapIndex")) {
            (Some(binding), None) => {
                binding.only_keys("Register Space")?;
                let register = binding.required("Register")?.number()?;
                Place::Register { class, space: binding.number_or("Space", 0)?, register }
            }
            (None, Some(index)) => Place::Heap(index.number()?),
            _ => return Err(entry.error("a resource needs either `DirectXBinding` or `HeapIndex`")),
        };
        // Samplers have a heap of their own.
        if !self.taken.insert((place, class == Class::Sampler)) {
            self.warn(name, format!("this conflicts with an earlier resource, which is bound at {place} too"));
        }
        if !entry.choice_or("HasCounter", &[("true", true), ("false", false)], true)? {
            self.ignore(entry, "HasCounter", "every buffer has a counter");
        }
        match kind {
            Bound::Sampler => self.bind_sampler(name, place),
            Bound::Scene => self.bind_scenes(name, place),
            Bound::Texture(_) if self.pipeline.buffers[self.buffer_named(name)?].extent.is_none() => {
                Err(name.error("a texture's buffer needs `OutputProps`, with its `Width` and `Height`"))
            }
            _ => self.bind(name, place),
        }
    }

    fn read_root_parameters(&mut self, root: Entry) -> Result<()> {
        let Some(settings) = root.get("RuntimeSettings") else { return Ok(()) };
        settings.only_keys("DirectX")?;
        let Some(settings) = settings.get("DirectX") else { return Ok(()) };
        settings.only_keys("RootParameters")?;
        for (index, parameter) in (0..).zip(settings.list("RootParameters")?) {
            let kinds = [("Constant", "Name"), ("RootDescriptor", "Resource"), ("DescriptorTable", "")];
            let key = parameter.required("Kind")?.one_of(&kinds)?;
            parameter.only_keys(format!("Kind {key}").trim_end())?;
            let name = match key {
                "" => continue,
                "Name" => parameter.required("Name")?,
                key => {
                    parameter.required(key)?.only_keys("Name Kind")?;
                    parameter.required(key)?.get("Kind").map(|kind| kind.one_of(&KINDS)).transpose()?;
                    parameter.required(key)?.required("Name")?
                }
            };
            self.bind(name, Place::RootParameter(index))?;
        }
        Ok(())
    }

    fn read_rule(&mut self, entry: Entry) -> Result<()> {
        entry.only_keys(RULE_KEYS)?;
        let actual = self.buffer_named(entry.required("Actual")?)?;
        let expected = self.buffer_named(entry.required("Expected")?)?;
        let kind = entry.required("Rule")?;
        let comparison = match kind.text()?.to_ascii_lowercase().as_str() {
            "bufferexact" => Comparison::Exact,
            "bufferfloatepsilon" => Comparison::Epsilon(entry.required("Epsilon")?.real()?),
            "bufferfloatulp" => Comparison::Ulps {
                ulps: entry.required("ULPT")?.number()?.into(),
                near_zero: entry.real_or("ZeroTolerance", 0.0)?,
            },
            _ => return Err(kind.error("expected one of BufferExact, BufferFloatULP, BufferFloatEpsilon")),
        };
        let unused = match comparison {
            Comparison::Exact => "ULPT Epsilon DenormMode ZeroTolerance",
            Comparison::Epsilon(_) => "ULPT ZeroTolerance",
            Comparison::Ulps { .. } => "Epsilon",
        };
        self.ignore(entry, unused, &format!("the rule is {}", kind.text()?));
        let formats = [actual, expected].map(|index| self.pipeline.buffers[index].format);
        if comparison != Comparison::Exact && !(matches!(formats[0], Format::Float(_)) && formats[0] == formats[1]) {
            return Err(kind.error("this rule needs two buffers of the same float format"));
        }
        self.compared_bytes += self.pipeline.buffers[actual].size() + self.pipeline.buffers[actual].contents.len();
        if self.compared_bytes > 2 * MAX_BUFFER_BYTES || self.pipeline.rules.len() == MAX_BUFFERS {
            let mebibytes = (2 * MAX_BUFFER_BYTES) >> 20;
            return Err(entry.error(format!("the results exceed the limit of {MAX_BUFFERS} rules or {mebibytes} MiB")));
        }
        let modes = [("Any", true), ("FTZ", false), ("Preserve", false)];
        let may_flush = entry.choice_or("DenormMode", &modes, true)?;
        let name = entry.required("Result")?.text()?.to_owned();
        self.pipeline.rules.push(Rule { name, actual, expected, comparison, may_flush });
        Ok(())
    }
}
