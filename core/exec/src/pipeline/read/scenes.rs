//! The `AccelerationStructures` of a pipeline.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Entry, Reader, Result};
use crate::limits::MAX_SCENE_SIZE;
use crate::pipeline::yaml::Content;
use crate::pipeline::{Format, Place};
use crate::scalar::Float;
use crate::scene::{Geometry, IDENTITY, Instance, Primitive, Transform, instance_flag, transform};

const TRIANGLE_KEYS: &str =
    "VertexBuffer VertexFormat VertexStride VertexCount IndexBuffer IndexFormat IndexCount Opaque Transform";
const INSTANCE_KEYS: &str = "BLAS Transform InstanceID InstanceMask InstanceContributionToHitGroupIndex InstanceFlags";
const INSTANCE_FLAGS: [(&str, u32); 4] = [
    ("TriangleCullDisable", instance_flag::CULL_DISABLE),
    ("TriangleFrontCounterclockwise", instance_flag::FRONT_COUNTERCLOCKWISE),
    ("ForceOpaque", instance_flag::FORCE_OPAQUE),
    ("ForceNonOpaque", instance_flag::FORCE_NON_OPAQUE),
];
const SINGLE: Format = Format::Float(Float::Single);

type Models<'a> = FxHashMap<&'a str, Arc<[Geometry]>>;

fn read_transform(owner: Entry) -> Result<Transform> {
    let Some(numbers) = owner.get("Transform").map(Entry::reals::<12>).transpose()? else { return Ok(IDENTITY) };
    Ok([0, 1, 2].map(|row| [0, 1, 2, 3].map(|column| f64::from(numbers[4 * row + column] as f32))))
}

fn geometry(entry: Entry, primitives: Vec<Primitive>) -> Result<Geometry> {
    Ok(Geometry { primitives, is_opaque: entry.choice_or("Opaque", &[("true", true), ("false", false)], true)? })
}

fn read_instance(entry: Entry, models: &Models) -> Result<Instance> {
    entry.only_keys(INSTANCE_KEYS)?;
    let name = entry.required("BLAS")?;
    let flags =
        entry.list("InstanceFlags")?.into_iter().try_fold(0, |all, flag| Ok(all | flag.one_of(&INSTANCE_FLAGS)?));
    Ok(Instance {
        geometries: models.get(name.text()?).ok_or_else(|| name.error("no BLAS has this name"))?.clone(),
        to_world: read_transform(entry)?,
        id: entry.number_or("InstanceID", 0)? & 0xff_ffff,
        mask: entry.number_or("InstanceMask", 0xff)?,
        hit_group: entry.number_or("InstanceContributionToHitGroupIndex", 0)? & 0xff_ffff,
        flags: flags?,
    })
}

impl Reader {
    fn grow_scenes(&mut self, place: Entry, count: usize) -> Result<()> {
        self.scene_size = self.scene_size.saturating_add(count);
        if self.scene_size > MAX_SCENE_SIZE {
            return Err(
                place.error(format!("the pipeline exceeds the limit of {MAX_SCENE_SIZE} primitives and instances"))
            );
        }
        Ok(())
    }

    /// The `N` numbers at a byte offset into the buffer that `name` names.
    fn numbers_at<const N: usize>(&self, name: Entry, format: Format, offset: u64) -> Result<[f64; N]> {
        let bytes = self.pipeline.buffers[self.buffer_named(name)?].contents.first();
        let bytes = bytes.and_then(|bytes| bytes.get(usize::try_from(offset).ok()?..)?.get(..N * format.bytes()));
        let mut values = format.values(bytes.ok_or_else(|| name.error("this buffer is too short for its geometry"))?);
        Ok([(); N].map(|()| format.number(values.next().unwrap_or(0))))
    }

    fn read_triangles(&mut self, entry: Entry) -> Result<Geometry> {
        entry.only_keys(TRIANGLE_KEYS)?;
        entry.choice_or("VertexFormat", &[("RGB32Float", ())], ())?;
        let formats = [("Uint32", Format::UInt(32)), ("Uint16", Format::UInt(16))];
        let (format, indices) = (entry.choice_or("IndexFormat", &formats, Format::UInt(32))?, entry.get("IndexBuffer"));
        let count = entry.required(if indices.is_some() { "IndexCount" } else { "VertexCount" })?.number()? / 3;
        self.grow_scenes(entry, count as usize)?;
        let (stride, placed) = (u64::from(entry.number_or("VertexStride", 12)?), read_transform(entry)?);
        let vertex = |corner: u64| {
            let index =
                indices.map(|name| self.numbers_at(name, format, corner * format.bytes() as u64)).transpose()?;
            let offset = index.map_or(corner, |[index]| index as u64) * stride;
            Ok(transform(&placed, self.numbers_at(entry.required("VertexBuffer")?, SINGLE, offset)?, 1.0))
        };
        let triangle = |first: u64| Ok(Primitive::Triangle([vertex(first)?, vertex(first + 1)?, vertex(first + 2)?]));
        geometry(entry, (0..u64::from(count)).map(|index| triangle(3 * index)).collect::<Result<_>>()?)
    }

    fn read_boxes(&mut self, entry: Entry) -> Result<Geometry> {
        entry.only_keys("AABBBuffer AABBCount AABBStride Opaque")?;
        let (name, count) = (entry.required("AABBBuffer")?, entry.required("AABBCount")?.number()?);
        self.grow_scenes(entry, count as usize)?;
        let stride = u64::from(entry.number_or("AABBStride", 24)?);
        let read = |index: u64| {
            let [a, b, c, x, y, z] = self.numbers_at(name, SINGLE, index * stride)?;
            Ok(Primitive::Box([[a, b, c], [x, y, z]]))
        };
        geometry(entry, (0..count.into()).map(read).collect::<Result<_>>()?)
    }

    pub(super) fn read_scenes(&mut self, structures: Entry) -> Result<()> {
        structures.only_keys("BLAS TLAS")?;
        let mut models = Models::default();
        for model in structures.list("BLAS")? {
            model.only_keys("Name Triangles AABBs")?;
            let mut geometries = Vec::new();
            for triangles in model.list("Triangles")? {
                geometries.push(self.read_triangles(triangles)?);
            }
            for boxes in model.list("AABBs")? {
                geometries.push(self.read_boxes(boxes)?);
            }
            let name = model.required("Name")?;
            if models.insert(name.text()?, geometries.into()).is_some() {
                return Err(name.error("an earlier BLAS has this name"));
            }
        }
        for scene in structures.list("TLAS")? {
            scene.only_keys("Name ArraySize Instances")?;
            let listed = scene.required("Instances")?;
            let is_array = listed.items()?.next().is_some_and(|first| matches!(first.content(), Content::List(_)));
            let lists = if is_array { listed.items()?.collect() } else { vec![listed] };
            if scene.number_or("ArraySize", lists.len() as u32)? as usize != lists.len() {
                return Err(listed.error("`Instances` must have as many lists as `ArraySize` says"));
            }
            let read = |list: Entry| list.items()?.map(|instance| read_instance(instance, &models)).collect();
            let array = lists.into_iter().map(read).collect::<Result<_>>()?;
            let name = scene.required("Name")?;
            if self.scenes.insert(name.text()?.to_owned(), array).is_some() {
                return Err(name.error("an earlier TLAS has this name"));
            }
        }
        Ok(())
    }

    pub(super) fn bind_scenes(&mut self, name: Entry, place: Place) -> Result<()> {
        let array = self.scenes.get(name.text()?).cloned().ok_or_else(|| name.error("no TLAS has this name"))?;
        self.count_bindings(name, array.len())?;
        self.grow_scenes(name, array.iter().map(Vec::len).sum())?;
        self.pipeline.scenes.extend((0..).zip(array).map(|(index, scene)| (Some(place.advanced(index)), scene)));
        Ok(())
    }
}
