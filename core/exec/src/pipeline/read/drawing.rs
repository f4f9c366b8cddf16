//! The `Bindings` of a pipeline: its vertices and its render targets.

use super::{Entry, Reader, Result};
use crate::limits::MAX_VERTICES;
use crate::pipeline::{Attribute, Format};

const KEYS: &str =
    "VertexBuffer VertexAttributes RenderTarget DepthTarget Topology PatchControlPoints Viewports Scissors";
const MOST_ATTRIBUTES: usize = 32;
const MOST_TARGETS: usize = 8;

fn read_attribute(entry: Entry, buffer: usize) -> Result<Attribute> {
    entry.only_keys("Name Format Channels Offset")?;
    let name = entry.required("Name")?.text()?.to_ascii_uppercase();
    let format = entry.required("Format")?.one_of(Format::named())?;
    let channels = match (format, entry.get("Channels")) {
        (Format::Packed(_), None) => 1,
        _ => entry.required("Channels")?.values_in_element(format)?,
    };
    Ok(Attribute {
        semantic: if name.ends_with(|last: char| last.is_ascii_digit()) { name } else { name + "0" },
        is_output: false,
        buffer,
        format,
        channels,
        offset: entry.number_or("Offset", 0)?,
        stride: 0,
    })
}

impl Reader {
    pub(super) fn read_drawing(&mut self, root: Entry) -> Result<()> {
        if let Some(bindings) = root.get("Bindings") {
            bindings.only_keys(KEYS)?;
            self.ignore(bindings, "PatchControlPoints", "nothing is tessellated");
            self.ignore(bindings, "Viewports Scissors", "the whole target is drawn to");
            let topologies = [("TriangleList", false), ("TriangleStrip", true)];
            self.pipeline.drawing.is_strip = bindings.choice_or("Topology", &topologies, false)?;
            self.read_vertices(bindings)?;
            self.read_targets(bindings)?;
        }
        if let Some(count) = root.get("DispatchParameters").and_then(|parameters| parameters.get("VertexCount")) {
            self.pipeline.invocations = count.number()?;
        }
        if self.pipeline.invocations > MAX_VERTICES {
            return Err(root.error(format!("the draw exceeds the limit of {MAX_VERTICES} vertices")));
        }
        Ok(())
    }

    /// The attributes of a vertex lie together, with nothing between one vertex and the next.
    fn read_vertices(&mut self, bindings: Entry) -> Result<()> {
        let listed = bindings.list("VertexAttributes")?;
        let Some(name) = bindings.get("VertexBuffer") else {
            return listed.first().map_or(Ok(()), |first| Err(first.error("attributes need a `VertexBuffer`")));
        };
        if let Some(extra) = listed.get(MOST_ATTRIBUTES) {
            return Err(extra.error(format!("a vertex has at most {MOST_ATTRIBUTES} attributes")));
        }
        let buffer = self.buffer_named(name)?;
        let mut attributes =
            listed.into_iter().map(|entry| read_attribute(entry, buffer)).collect::<Result<Vec<_>>>()?;
        let end = |attribute: &Attribute| {
            attribute.offset.saturating_add(attribute.channels * attribute.format.bytes() as u32)
        };
        let vertices = &self.pipeline.buffers[buffer];
        let stride = attributes.iter().map(end).fold(vertices.stride.max(1), u32::max);
        attributes.iter_mut().for_each(|attribute| attribute.stride = stride);
        (self.pipeline.invocations, self.pipeline.attributes) = (vertices.size() as u32 / stride, attributes);
        Ok(())
    }

    fn read_targets(&mut self, bindings: Entry) -> Result<()> {
        let colours = bindings.get("RenderTarget").map(Entry::one_or_more).unwrap_or_default();
        if let Some(extra) = colours.get(MOST_TARGETS) {
            return Err(extra.error(format!("a draw has at most {MOST_TARGETS} render targets")));
        }
        let mut size = None;
        for (index, name) in colours.iter().chain(&bindings.get("DepthTarget")).enumerate() {
            let target = self.buffer_named(*name)?;
            let buffer = &self.pipeline.buffers[target];
            let extent = buffer.extent.filter(|extent| extent.samples == 1 && buffer.contents.len() == 1);
            let extent =
                extent.ok_or_else(|| name.error("a target is one texture, with `OutputProps` and one sample"))?;
            if *size.get_or_insert(extent.size) != extent.size {
                return Err(name.error("the targets must all have the same size"));
            }
            if index < colours.len() {
                self.pipeline.drawing.targets.push(target);
            } else {
                self.pipeline.drawing.depth = Some(target);
            }
        }
        Ok(())
    }
}
