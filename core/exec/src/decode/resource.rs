//! Handles: where each resource is bound, what shape it has, and the intrinsics that reach into it.

use dixel_dxil::ResourceKind;
use dixel_ir::{Intrinsic, MdId, Module, RmwOp, TargetType, TypeId};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::smallvec;

use super::call::Call;
use super::entry::tagged;
use super::{Decoder, Slots, malformed};
use crate::code::{LaneAction, Resource, Shape, Slot};
use crate::error::{Error, Result};
use crate::pipeline::{Class, Place};
use crate::scalar::{Float, IntOp, Kind};

/// In the order of DXIL's numbers.
pub const CLASSES: [Class; 4] = [Class::ReadOnly, Class::Writable, Class::Constant, Class::Sampler];
const ATOMICS: [RmwOp; 9] =
    [RmwOp::Add, RmwOp::And, RmwOp::Or, RmwOp::Xor, RmwOp::Min, RmwOp::Max, RmwOp::UMin, RmwOp::UMax, RmwOp::Xchg];

#[derive(Default)]
pub struct Table {
    /// Indices into `Code::resources`. The flag is set where the register is really the order of an implicit binding.
    indices: FxHashMap<(Place, Option<u32>, Shape, bool), u32>,
    implicit: Vec<u32>,
    /// The handles that DXIL made from a descriptor heap.
    pub from_heap: FxHashSet<Slot>,
    /// The resources in `!dx.resources`, by class and id.
    pub described: FxHashMap<(Class, u32), Resource>,
    pub described_ids: FxHashMap<Place, u32>,
}

impl Table {
    pub fn new(module: &Module) -> Self {
        let lists = module.metadata.named("dx.resources").and_then(|nodes| module.metadata.as_tuple(*nodes.first()?));
        let mut table = Self::default();
        for (class, &list) in CLASSES.into_iter().zip(lists.unwrap_or_default()) {
            let records = module.metadata.as_tuple(list).unwrap_or_default();
            for (id, resource) in records.iter().filter_map(|&record| described_resource(module, class, record)) {
                table.described_ids.insert(resource.place, id);
                table.described.insert((class, id), resource);
            }
        }
        table
    }
}

fn array_size(size: u32) -> Option<u32> {
    (size != 0 && size != u32::MAX).then_some(size)
}

/// The scalar that one of DXIL's component types stands for.
pub fn component_kind(component_type: u32) -> Kind {
    match component_type {
        2 | 3 => Kind::Int(16),
        8 | 11 | 12 => Kind::Float(Float::Half),
        9 | 13 | 14 => Kind::Float(Float::Single),
        _ => Kind::WORD,
    }
}

/// The shape of a resource of one of DXIL's kinds, with the scalar of its components and its stride.
fn shape_of(kind: u32, component: Kind, stride: u32) -> Shape {
    let component_bytes = if component.bits() == 16 { 2 } else { 4 };
    match ResourceKind::from_number(kind) {
        Some(ResourceKind::TypedBuffer | ResourceKind::TBuffer) => Shape::Typed { component_bytes },
        Some(ResourceKind::StructuredBuffer) => Shape::Structured { stride },
        Some(ResourceKind::Sampler) => Shape::Sampler,
        Some(ResourceKind::AccelerationStructure) => Shape::Scene,
        Some(kind) if kind.is_texture() || kind.is_feedback() => Shape::Texture { kind, component_bytes },
        _ => Shape::Bytes,
    }
}

/// The fields of an element of `count` components, if its shape has any.
fn components(shape: Shape, kind: Kind, count: u32) -> Vec<(u32, Kind)> {
    let count = if shape.component_bytes().is_some() { count } else { 0 };
    (0..count).map(|index| (index * kind.bytes(), kind)).collect()
}

fn described_resource(module: &Module, class: Class, record: MdId) -> Option<(u32, Resource)> {
    let fields = module.metadata.as_tuple(record)?;
    let number = |index: usize| module.md_as_u32(*fields.get(index)?);
    let detail = |tag| module.md_as_u32(tagged(module, *fields.last()?, tag)?);
    let component = detail(0).map_or(Kind::WORD, component_kind);
    let shape = match class {
        Class::Constant => Shape::Bytes,
        Class::Sampler => Shape::Sampler,
        _ => shape_of(number(6)?, component, detail(1).unwrap_or(0)),
    };
    let resource = Resource {
        name: module.metadata.as_str(*fields.get(2)?).unwrap_or_default().chars().take(64).collect(),
        class,
        place: Place::Register { class, space: number(3)?, register: number(4)? },
        count: array_size(number(5)?),
        shape,
        fields: components(shape, component, 4),
        is_implicit: false,
        size: if class == Class::Constant { number(6)? } else { 0 },
    };
    Some((number(0)?, resource))
}

impl Decoder<'_> {
    /// The index of a resource in `Code::resources`.
    fn resource_number(&mut self, resource: Resource) -> u32 {
        let key = (resource.place, resource.count, resource.shape, resource.is_implicit);
        *self.resources.indices.entry(key).or_insert_with(|| {
            let number = self.code.resources.len() as u32;
            self.resources.implicit.extend(resource.is_implicit.then_some(number));
            self.code.resources.push(resource);
            number
        })
    }

    pub fn handle(&mut self, resource: Resource, index: Slot) -> Slot {
        let number = self.resource_number(resource);
        self.lane(LaneAction::Handle(number), &[index])
    }

    /// A handle in the shape that the two words of `annotateHandle` give it.
    pub fn annotate(&mut self, handle: Slot, basics: u32, details: u32) -> Slot {
        let (kind, component) = (basics & 0xff, component_kind(details & 0xff));
        let shape = shape_of(kind, component, details);
        if self.resources.from_heap.contains(&handle) {
            let is_constant = kind == ResourceKind::CBuffer.number();
            let class = if is_constant { Class::Constant } else { CLASSES[basics as usize >> 12 & 1] };
            self.resource_number(Resource {
                fields: components(shape, component, (details >> 8 & 0xff).clamp(1, 4)),
                size: if is_constant { details } else { 0 },
                ..Resource::unknown(class, Place::Heap(0), shape)
            });
        }
        self.lane(LaneAction::Reshape(shape), &[handle])
    }

    /// A resource as its handle's type describes it, not yet named or placed.
    fn typed_resource(&mut self, handle: &TargetType) -> Result<Resource> {
        let content = handle.types.first().copied().unwrap_or(TypeId::VOID);
        let int = |index: usize| handle.ints.get(index).copied().unwrap_or(0);
        let access = if int(0) == 1 { Class::Writable } else { Class::ReadOnly };
        let (class, shape) = match &*handle.name {
            "dx.RawBuffer" if matches!(content, TypeId::I8 | TypeId::VOID) => (access, Shape::Bytes),
            "dx.RawBuffer" => (access, Shape::Structured { stride: self.size(content)? }),
            "dx.TypedBuffer" => (access, shape_of(ResourceKind::TypedBuffer.number(), self.kind(content)?, 0)),
            "dx.Texture" | "dx.MSTexture" => (access, shape_of(int(3), self.kind(content)?, 0)),
            "dx.FeedbackTexture" => (Class::Writable, shape_of(int(1), Kind::WORD, 0)),
            "dx.CBuffer" => (Class::Constant, Shape::Bytes),
            "dx.TBuffer" => (Class::ReadOnly, shape_of(ResourceKind::TBuffer.number(), Kind::WORD, 0)),
            "dx.Sampler" => (Class::Sampler, Shape::Sampler),
            name if name.ends_with("AccelerationStructure") => (Class::ReadOnly, Shape::Scene),
            name => return Err(Error::unsupported(&format!("a resource of type {name}"))),
        };
        let mut resource = Resource::unknown(class, Place::Heap(0), shape);
        if content != TypeId::I8 && &*handle.name != "dx.TBuffer" {
            resource.fields = self.pieces(content)?.iter().map(|piece| (piece.offset, piece.kind)).collect();
            self.spend(resource.fields.len() as u64)?;
        }
        if class == Class::Constant {
            let (offsets, end) = self.cbuffer_offsets(content, 0)?;
            resource.fields.iter_mut().for_each(|field| field.0 = offsets.get(field.0 as usize).map_or(0, |&at| at));
            resource.size = end;
        }
        Ok(resource)
    }

    fn handle_intrinsic(&mut self, intrinsic: Intrinsic, call: &Call) -> Result<Slot> {
        let module = self.module;
        let mut resource = self.typed_resource(module.types.as_target(call.ty).ok_or_else(malformed)?)?;
        if intrinsic == Intrinsic::DxResourceHandleFromHeap {
            return Ok(self.handle(resource, call.scalar(0)?));
        }
        let is_implicit = intrinsic == Intrinsic::DxResourceHandleFromImplicitBinding;
        let (first, second) = (self.immediate(call, 0)?, self.immediate(call, 1)?);
        let (space, register) = if is_implicit { (second, first) } else { (first, second) };
        resource.place = Place::Register { class: resource.class, space, register };
        resource.count = array_size(self.immediate(call, 2)?);
        if let Some(name) = call.value(5)?.as_global().and_then(|name| module.as_bytes(module.initializer(name)?)) {
            self.spend(name.len() as u64 / 16)?;
            resource.name = String::from_utf8_lossy(&name).chars().take_while(|&c| c != '\0').take(64).collect();
        }
        Ok(self.handle(Resource { is_implicit, ..resource }, call.scalar(3)?))
    }

    /// Gives each implicitly bound resource, in order, the first registers that are free and enough for it.
    pub fn place_implicit_resources(&mut self) -> Result<()> {
        let mut implicit = std::mem::take(&mut self.resources.implicit);
        let mut is_placed = vec![true; self.code.resources.len()];
        implicit.iter().for_each(|&index| is_placed[index as usize] = false);
        implicit.sort_by_key(|&index| self.code.resources[index as usize].place);
        let mut previous = None;
        for index in implicit.into_iter().map(|index| index as usize) {
            self.spend(is_placed.len() as u64)?;
            let Resource { place: order, count, .. } = self.code.resources[index];
            let place = match previous {
                Some((same_order, place)) if same_order == order => place,
                _ => first_free(
                    self.code.resources.iter().zip(&is_placed).filter(|pair| *pair.1).map(|pair| pair.0),
                    order,
                    count,
                )?,
            };
            (self.code.resources[index].place, is_placed[index], previous) = (place, true, Some((order, place)));
        }
        Ok(())
    }

    pub fn element_pointer(&mut self, handle: Slot, index: Slot, offset: Slot) -> Slot {
        self.lane(LaneAction::Element, &[handle, index, offset])
    }

    /// Loads values that follow one another, as many as `kinds` has.
    pub fn load_in_a_row(&mut self, pointer: Slot, kinds: &[Kind]) -> Slots {
        (0..).zip(kinds).map(|(index, &kind)| self.load_scalar(pointer, index * kind.bytes(), kind)).collect()
    }

    pub fn resource_intrinsic(&mut self, intrinsic: Intrinsic, call: &Call) -> Result<Slots> {
        use Intrinsic::*;
        let handle = call.scalar(0)?;
        let handle_type = self.module.types.as_target(self.module.type_of(call.value(0)?));
        let pointer = |decoder: &mut Self, has_offset: bool| {
            let offset = if has_offset { call.scalar(2)? } else { Slot::ZERO };
            Ok::<_, Error>(decoder.element_pointer(handle, call.scalar(1)?, offset))
        };
        let result = match intrinsic {
            DxResourceHandleFromBinding | DxResourceHandleFromImplicitBinding | DxResourceHandleFromHeap => {
                self.handle_intrinsic(intrinsic, call)?
            }
            DxResourceGetpointer if handle_type.is_some_and(|handle| handle.name.contains("Texture")) => {
                self.texel_pointer(handle, call.lanes(1)?, &[], Slot::ZERO)
            }
            DxResourceGetpointer => pointer(self, false)?,
            DxResourceGetbasepointer => self.element_pointer(handle, Slot::ZERO, Slot::ZERO),
            DxResourceLoadTypedbuffer | DxResourceLoadRawbuffer => {
                let (pointer, ty) = (pointer(self, intrinsic == DxResourceLoadRawbuffer)?, self.element(call.ty, 0)?.0);
                let mut loaded = self.load(pointer, ty)?;
                loaded.push(self.number(1u8));
                return Ok(loaded);
            }
            DxResourceStoreTypedbuffer | DxResourceStoreRawbuffer => {
                let is_raw = intrinsic == DxResourceStoreRawbuffer;
                let pointer = pointer(self, is_raw)?;
                return self.store(pointer, call.value(2 + usize::from(is_raw))?);
            }
            DxResourceLoadCbufferrow2 | DxResourceLoadCbufferrow4 | DxResourceLoadCbufferrow8 => {
                let start = self.int_with(IntOp::Mul, 32, call.scalar(1)?, 16);
                let row = self.element_pointer(handle, start, Slot::ZERO);
                return Ok(match (call.output()?, call.results.len()) {
                    // At minimum precision, each value has 32 bits in the buffer.
                    (kind, 4) if kind.bits() == 16 => {
                        let wide = kind.float().map_or(Kind::WORD, |_| Kind::Float(Float::Single));
                        self.load_in_a_row(row, &[wide; 4])
                            .into_iter()
                            .map(|word| self.narrow_word(word, kind))
                            .collect()
                    }
                    _ => self.load_in_a_row(row, &call.results),
                });
            }
            DxResourceUpdatecounter => self.lane(LaneAction::UpdateCounter, &call.scalars::<2>()?),
            DxResourceGetdimensionsX => self.lane(LaneAction::Dimension(0), &[handle]),
            DxResourceAtomicBinop => {
                let [_, _, coordinates @ .., operand] = call.scalars::<6>()?;
                let pointer = self.texel_pointer(handle, &coordinates, &[], Slot::ZERO);
                self.update(pointer, self.choice(call, 1, &ATOMICS)?, call.output()?, operand)
            }
            DxResourceAtomicCompareExchange => {
                let pointer = self.texel_pointer(handle, &[call.scalar(1)?, call.scalar(2)?], &[], Slot::ZERO);
                self.compare_exchange(pointer, call.output()?, call.scalar(3)?, call.scalar(4)?)
            }
            _ => return self.texture_intrinsic(intrinsic, call),
        };
        Ok(smallvec![result])
    }
}

/// The first run of `count` registers, of the class and space of `like`, that none of `placed` has.
fn first_free<'a>(placed: impl Iterator<Item = &'a Resource>, like: Place, count: Option<u32>) -> Result<Place> {
    let Place::Register { class, space, .. } = like else { return Ok(like) };
    let length = |count: Option<u32>| count.map_or(1 << 32, u64::from);
    let in_space = |resource: &Resource| match resource.place {
        Place::Register { class: other_class, space: other_space, register }
            if (other_class, other_space) == (class, space) =>
        {
            Some((u64::from(register), length(resource.count)))
        }
        _ => None,
    };
    let mut taken: Vec<_> = placed.filter_map(in_space).collect();
    taken.sort_unstable();
    let free = taken
        .into_iter()
        .fold(0, |free, (start, size)| if free + length(count) <= start { free } else { free.max(start + size) });
    let register = free.try_into().map_err(|_| Error::fault("no register is left for an implicitly bound resource"))?;
    Ok(Place::Register { class, space, register })
}
