//! The `Buffers` of a pipeline, which hold its textures too.

use super::{Entry, Reader, Result};
use crate::limits::{MAX_BUFFER_BYTES, MAX_BUFFERS};
use crate::pipeline::yaml::Content;
use crate::pipeline::{Buffer, Format};
use crate::texture::Extent;

const BUFFER_KEYS: &str =
    "Name Format Data FillSize FillValue ZeroInitSize Channels Stride ArraySize OutputProps Counter Counters";

fn read_extent(entry: Entry, buffer: &Buffer) -> Result<Extent> {
    entry.only_keys("Width Height Depth MipLevels ArraySlices SampleCount")?;
    let count = |key| match entry.number_or(key, 1)? {
        0 => Err(entry.required(key)?.error(format!("`{key}` must be at least 1"))),
        count => Ok(count),
    };
    let size = [count("Width")?, count("Height")?, count("Depth")?];
    let extent =
        Extent { size, mips: count("MipLevels")?, slices: count("ArraySlices")?, samples: count("SampleCount")? };
    let most_mips = extent.with_all_mips().mips;
    if extent.mips > most_mips {
        return Err(entry.required("MipLevels")?.error(format!("a texture of this size has at most {most_mips} mips")));
    }
    let wanted = extent.texels().saturating_mul(u64::from(buffer.channels) * buffer.format.bytes() as u64);
    match buffer.contents.first().map(Vec::len) {
        Some(given) if given as u64 != wanted => {
            Err(entry.error(format!("a texture of this size takes {wanted} bytes, but {} has {given}", buffer.name)))
        }
        _ => Ok(extent),
    }
}

impl Reader {
    pub(super) fn read_buffer(&mut self, entry: Entry) -> Result<()> {
        entry.only_keys(BUFFER_KEYS)?;
        let name = entry.required("Name")?.text()?.to_owned();
        let format = entry.required("Format")?.one_of(Format::named())?;
        let channels = entry.get("Channels").map_or(Ok(1), |channels| channels.values_in_element(format))?;
        entry.at_most_one_of(["FillSize", "ZeroInitSize"])?;
        let contents = match (entry.get("FillSize").or(entry.get("ZeroInitSize")), entry.get("Data")) {
            (Some(size), None) => self.filled(entry, size, format)?,
            (Some(size), Some(_)) if size.number()? > 0 => {
                return Err(size.error("a buffer has either `Data` or `FillSize`, not both"));
            }
            _ => self.listed(entry, format)?,
        };
        let mut buffer =
            Buffer { channels, stride: entry.number_or("Stride", 0)?, ..Buffer::new(name, format, contents) };
        if channels > 1 && buffer.stride != 0 {
            let message =
                "`Stride` conflicts with `Channels`: a structured view takes the first, and a typed view the second";
            self.warn(entry.required("Stride")?, message.to_owned());
        }
        buffer.extent = entry.get("OutputProps").map(|properties| read_extent(properties, &buffer)).transpose()?;
        entry.at_most_one_of(["Counter", "Counters"])?;
        if let Some(counters) = entry.get("Counter").or(entry.get("Counters")) {
            buffer.counters = counters.one_or_more().into_iter().map(Entry::number).collect::<Result<_>>()?;
            if buffer.counters.len() != buffer.contents.len() {
                return Err(counters.error(format!("expected {} counters, one for each buffer", buffer.contents.len())));
            }
        }
        // The suite, too, takes the first of two buffers with one name.
        if *self.buffer_indices.entry(buffer.name.clone()).or_insert(self.pipeline.buffers.len())
            != self.pipeline.buffers.len()
        {
            self.warn(
                entry.required("Name")?,
                format!("this buffer is ignored, since an earlier one is named `{}` too", buffer.name),
            );
        }
        self.pipeline.buffers.push(buffer);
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
}
