//! Builds a `Pipeline` from the offload test suite's YAML.

use rustc_hash::FxHashMap;

use super::format::{parse_float, parse_integer};
use super::yaml::{Content, Document, NodeId};
use super::{Binding, Buffer, Class, Comparison, Format, Pipeline, PipelineError, Place, Rule};
use crate::limits::{MAX_BUFFER_BYTES, MAX_BUFFERS};

type Result<T> = std::result::Result<T, PipelineError>;

const PIPELINE_KEYS: &str = "Shaders Buffers DescriptorSets Results DispatchParameters RuntimeSettings Samplers \
    Bindings PushConstants AccelerationStructures RayTracingPipelineConfig HitGroups ShaderBindingTable";
const BUFFER_KEYS: &str =
    "Name Format Data FillSize FillValue ZeroInitSize Channels Stride ArraySize OutputProps Counter Counters";
const RESOURCE_KEYS: &str = "Name Kind DirectXBinding HeapIndex VulkanBinding HasCounter TilesMapped IsReserved";
const RULE_KEYS: &str = "Result Rule Actual Expected ULPT Epsilon DenormMode ZeroTolerance";

const BUFFER_KINDS: [(&str, Class); 7] = [
    ("Buffer", Class::ReadOnly),
    ("StructuredBuffer", Class::ReadOnly),
    ("ByteAddressBuffer", Class::ReadOnly),
    ("RWBuffer", Class::Writable),
    ("RWStructuredBuffer", Class::Writable),
    ("RWByteAddressBuffer", Class::Writable),
    ("ConstantBuffer", Class::Constant),
];

impl Pipeline {
    /// Reads a pipeline from YAML or JSON, or from the `pipeline.yaml` section of one of the suite's tests.
    pub fn parse(text: &str) -> Result<Self> {
        let (start, end) = pipeline_section(text);
        let document = Document::parse(&text[..end], start)?;
        let root = Entry { document: &document, id: document.root };
        if matches!(root.content(), Content::Empty) {
            return Err(root.error("the pipeline is empty; it needs at least `Buffers`"));
        }
        root.only_keys(PIPELINE_KEYS)?;
        let mut reader = Reader::default();
        reader.read_dispatch(root)?;
        root.required("Buffers")?.items()?.try_for_each(|buffer| reader.read_buffer(buffer))?;
        for set in root.list("DescriptorSets")? {
            set.required("Resources")?.items()?.try_for_each(|resource| reader.read_resource(resource))?;
        }
        reader.read_root_parameters(root)?;
        root.list("Results")?.into_iter().try_for_each(|rule| reader.read_rule(rule))?;
        Ok(reader.pipeline)
    }
}

/// The bytes of `text` that hold the pipeline. A test keeps several files in one, each after `#--- name`.
fn pipeline_section(text: &str) -> (usize, usize) {
    let (mut start, mut at) = (None, 0);
    for line in text.split_inclusive('\n') {
        let name = line.strip_prefix("#--- ").or_else(|| line.strip_prefix("//--- "));
        match (start, name) {
            (Some(start), Some(_)) => return (start, at),
            (None, Some(name)) if name.trim_end().ends_with(".yaml") => start = Some(at + line.len()),
            _ => {}
        }
        at += line.len();
    }
    (start.unwrap_or(text.len() - text.trim_start_matches('\u{feff}').len()), text.len())
}

#[derive(Default)]
struct Reader {
    pipeline: Pipeline,
    buffer_indices: FxHashMap<String, usize>,
    resources: usize,
    bytes: usize,
    bound_resources: usize,
    compared_bytes: usize,
}

impl Reader {
    fn read_dispatch(&mut self, root: Entry) -> Result<()> {
        let mut counts = root.get("DispatchParameters").and_then(|parameters| parameters.get("DispatchGroupCount"));
        for shader in root.list("Shaders")? {
            let stage = shader.required("Stage")?;
            if stage.text()? != "Compute" {
                return Err(stage.error(format!("only compute shaders can be run, not a {} shader", stage.text()?)));
            }
            self.pipeline.entry = shader.get("Entry").map(|entry| entry.text().map(str::to_owned)).transpose()?;
            counts = counts.or(shader.get("DispatchSize"));
        }
        if let Some(counts) = counts {
            let values = counts.items()?.map(Entry::number).collect::<Result<Vec<_>>>()?;
            self.pipeline.groups = values.try_into().map_err(|_| counts.error("expected three numbers: x, y and z"))?;
        }
        Ok(())
    }

    fn read_buffer(&mut self, entry: Entry) -> Result<()> {
        entry.only_keys(BUFFER_KEYS)?;
        let name = entry.required("Name")?.text()?.to_owned();
        let format = entry.required("Format")?.one_of(Format::named())?;
        let channels = entry.number_or("Channels", 1)?;
        if !(1..=4).contains(&channels) {
            return Err(entry.required("Channels")?.error("a buffer has 1 to 4 channels"));
        }
        let contents = match entry.get("FillSize").or(entry.get("ZeroInitSize")) {
            Some(size) if size.number()? > 0 || entry.get("Data").is_none() => self.filled(entry, size, format)?,
            _ => self.listed(entry, format)?,
        };
        // The suite, too, takes the first of two buffers with one name.
        self.buffer_indices.entry(name.clone()).or_insert(self.pipeline.buffers.len());
        self.pipeline.buffers.push(Buffer {
            channels,
            stride: entry.number_or("Stride", 0)?,
            ..Buffer::new(name, format, contents)
        });
        Ok(())
    }

    fn reserve(&mut self, entry: Entry, resources: usize, bytes_each: usize) -> Result<()> {
        self.resources = self.resources.saturating_add(resources.max(1));
        self.bytes = self.bytes.saturating_add(resources.saturating_mul(bytes_each));
        if self.resources > MAX_BUFFERS {
            return Err(entry.error(format!("the pipeline exceeds the limit of {MAX_BUFFERS} buffers")));
        }
        if self.bytes > MAX_BUFFER_BYTES {
            return Err(entry.error(format!("the buffers exceed the limit of {} MiB", MAX_BUFFER_BYTES >> 20)));
        }
        Ok(())
    }

    fn filled(&mut self, buffer: Entry, size: Entry, format: Format) -> Result<Vec<Vec<u8>>> {
        let (count, bytes) = (buffer.number_or("ArraySize", 1)? as usize, size.number()? as usize);
        self.reserve(size, count, bytes)?;
        let value = buffer.get("FillValue").map_or(Ok(0), |value| value.value(format))?.to_le_bytes();
        Ok((0..count).map(|_| (0..bytes).map(|at| value[at % format.bytes()]).collect()).collect())
    }

    fn listed(&mut self, buffer: Entry, format: Format) -> Result<Vec<Vec<u8>>> {
        let data = buffer.get("Data").ok_or_else(|| buffer.error("this buffer needs `Data` or `FillSize`"))?;
        if let Some(value) = buffer.get("FillValue") {
            return Err(value.error("`FillValue` needs `FillSize`"));
        }
        let is_array = data.items()?.next().is_some_and(|first| matches!(first.content(), Content::List(_)));
        let lists = if is_array { data.items()?.collect() } else { vec![data] };
        let declared = buffer.number_or("ArraySize", lists.len() as u32)?;
        if declared as usize != lists.len() {
            return Err(data.error(format!("`ArraySize` is {declared}, but `Data` has {} lists", lists.len())));
        }
        let mut contents: Vec<Vec<u8>> = Vec::new();
        for list in lists {
            self.reserve(list, 1, list.items()?.count() * format.bytes())?;
            let mut bytes = Vec::new();
            for value in list.items()? {
                format.append(value.value(format)?, &mut bytes);
            }
            if contents.first().is_some_and(|first| first.len() != bytes.len()) {
                return Err(list.error("the buffers of an array must all have the same size"));
            }
            contents.push(bytes);
        }
        Ok(contents)
    }

    fn buffer_named(&self, name: Entry) -> Result<usize> {
        let text = name.text()?;
        self.buffer_indices.get(text).copied().ok_or_else(|| name.error(format!("no buffer is named `{text}`")))
    }

    fn bind(&mut self, name: Entry, place: Place) -> Result<()> {
        let buffer = self.buffer_named(name)?;
        self.bound_resources += self.pipeline.buffers[buffer].contents.len().max(1);
        if self.bound_resources > MAX_BUFFERS {
            return Err(name.error(format!("the pipeline exceeds the limit of {MAX_BUFFERS} bindings")));
        }
        self.pipeline.bindings.push(Binding { buffer, place });
        Ok(())
    }

    fn read_resource(&mut self, entry: Entry) -> Result<()> {
        entry.only_keys(RESOURCE_KEYS)?;
        let kind = entry.required("Kind")?;
        let kind_name = kind.text()?;
        if ["Texture", "Sampler", "AccelerationStructure"].iter().any(|word| kind_name.contains(word)) {
            return Err(kind.error(format!("cannot run a pipeline with a {kind_name}: only buffers can be bound")));
        }
        if let Some(tiles) = entry.get("TilesMapped") {
            return Err(tiles.error("cannot run a pipeline with partly mapped resources"));
        }
        let class = kind.one_of(&BUFFER_KINDS)?;
        let place = match (entry.get("DirectXBinding"), entry.get("HeapIndex")) {
            (Some(binding), None) => {
                binding.only_keys("Register Space")?;
                let register = binding.required("Register")?.number()?;
                Place::Register { class, space: binding.number_or("Space", 0)?, register }
            }
            (None, Some(index)) => Place::Heap(index.number()?),
            _ => return Err(entry.error("a resource needs either `DirectXBinding` or `HeapIndex`")),
        };
        self.bind(entry.required("Name")?, place)
    }

    fn read_root_parameters(&mut self, root: Entry) -> Result<()> {
        let Some(settings) = root.get("RuntimeSettings").and_then(|settings| settings.get("DirectX")) else {
            return Ok(());
        };
        for (index, parameter) in (0..).zip(settings.list("RootParameters")?) {
            let kinds = [("Constant", "Name"), ("RootDescriptor", "Resource"), ("DescriptorTable", "")];
            let name = match parameter.required("Kind")?.one_of(&kinds)? {
                "" => continue,
                "Name" => parameter.required("Name")?,
                key => parameter.required(key)?.required("Name")?,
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
        let comparison = match kind.text()? {
            "BufferExact" => Comparison::Exact,
            "BufferFloatEpsilon" => Comparison::Epsilon(entry.required("Epsilon")?.real()?),
            "BufferFloatULP" => Comparison::Ulps {
                ulps: entry.required("ULPT")?.number()?.into(),
                near_zero: entry.get("ZeroTolerance").map_or(Ok(0.0), Entry::real)?,
            },
            _ => return Err(kind.error("expected one of BufferExact, BufferFloatULP, BufferFloatEpsilon")),
        };
        let formats = [actual, expected].map(|index| self.pipeline.buffers[index].format);
        if comparison != Comparison::Exact && !(matches!(formats[0], Format::Float(_)) && formats[0] == formats[1]) {
            return Err(kind.error("this rule needs two buffers of the same float format"));
        }
        self.compared_bytes += self.pipeline.buffers[actual].size() + self.pipeline.buffers[actual].contents.len();
        if self.compared_bytes > 2 * MAX_BUFFER_BYTES || self.pipeline.rules.len() == MAX_BUFFERS {
            let mebibytes = (2 * MAX_BUFFER_BYTES) >> 20;
            return Err(entry.error(format!("the results exceed the limit of {MAX_BUFFERS} rules or {mebibytes} MiB")));
        }
        let modes = [("Any", true), ("FTZ", true), ("Preserve", false)];
        let may_flush = entry.get("DenormMode").map_or(Ok(true), |mode| mode.one_of(&modes))?;
        let name = entry.required("Result")?.text()?.to_owned();
        self.pipeline.rules.push(Rule { name, actual, expected, comparison, may_flush });
        Ok(())
    }
}

/// A node of the document, with accessors that report what was expected there.
#[derive(Clone, Copy)]
struct Entry<'a> {
    document: &'a Document<'a>,
    id: NodeId,
}

impl<'a> Entry<'a> {
    fn content(self) -> &'a Content<'a> {
        &self.document.node(self.id).content
    }

    fn error(self, message: impl Into<String>) -> PipelineError {
        PipelineError::new(self.document.node(self.id).span.clone(), message)
    }

    fn pairs(self) -> impl Iterator<Item = (Self, Self)> {
        let entries = if let Content::Map(entries) = self.content() { entries.as_slice() } else { &[] };
        entries.iter().map(move |&(key, value)| (Self { id: key, ..self }, Self { id: value, ..self }))
    }

    /// Refuses other keys than `known`, since a misspelt one would silently change the run.
    fn only_keys(self, known: &str) -> Result<()> {
        let listed = || known.replace(' ', ", ");
        if !matches!(self.content(), Content::Map(_)) {
            return Err(self.error(format!("expected a map with keys among {}", listed())));
        }
        let mut seen = 0u32;
        for (key, _) in self.pairs() {
            let text = key.text()?;
            let Some(index) = known.split(' ').position(|name| name == text) else {
                return Err(key.error(format!("unknown key `{text}`; expected one of {}", listed())));
            };
            if seen >> index & 1 == 1 {
                return Err(key.error(format!("`{text}` is given twice")));
            }
            seen |= 1 << index;
        }
        Ok(())
    }

    fn get(self, wanted: &str) -> Option<Self> {
        self.pairs().find(|(key, _)| matches!(key.content(), Content::Text(text) if text == wanted)).map(|pair| pair.1)
    }

    fn required(self, key: &str) -> Result<Self> {
        self.get(key).ok_or_else(|| self.error(format!("`{key}` is missing here")))
    }

    fn items(self) -> Result<impl Iterator<Item = Self>> {
        let items = match self.content() {
            Content::List(items) => items.as_slice(),
            Content::Empty => &[],
            _ => return Err(self.error("expected a list")),
        };
        Ok(items.iter().map(move |&id| Self { id, ..self }))
    }

    /// The items under an optional key.
    fn list(self, key: &str) -> Result<Vec<Self>> {
        self.get(key).map_or(Ok(Vec::new()), |list| Ok(list.items()?.collect()))
    }

    fn text(self) -> Result<&'a str> {
        match self.content() {
            Content::Text(text) => Ok(text),
            _ => Err(self.error("expected a name or a number")),
        }
    }

    fn one_of<T: Copy>(self, choices: &[(&str, T)]) -> Result<T> {
        let text = self.text()?;
        choices.iter().find(|(name, _)| *name == text).map(|choice| choice.1).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
            self.error(format!("`{text}` is not one of {}", names.join(", ")))
        })
    }

    fn number(self) -> Result<u32> {
        let number = parse_integer(self.text()?).and_then(|number| number.try_into().ok());
        number.ok_or_else(|| self.error("expected a whole number from 0 to 4294967295"))
    }

    fn number_or(self, key: &str, default: u32) -> Result<u32> {
        self.get(key).map_or(Ok(default), Self::number)
    }

    fn real(self) -> Result<f64> {
        parse_float(self.text()?).ok_or_else(|| self.error("expected a number"))
    }

    fn value(self, format: Format) -> Result<u64> {
        let text = self.text()?;
        format.parse(text).ok_or_else(|| self.error(format!("`{text}` is not a value of format {}", format.name())))
    }
}
