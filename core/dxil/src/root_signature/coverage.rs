//! Whether a root signature binds what a shader needs.

use std::fmt;

use super::names::{self, VISIBILITIES, VISIBLE_TO_ALL};
use super::{Fault, ParameterKind, Place, Registers, RootSignature};
use crate::{FeatureFlags, ResourceClass, ResourceKind, ShaderFlags, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotKind {
    Table,
    Constants,
    Descriptor,
    StaticSampler,
}

/// A run of registers that a root signature binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub registers: Registers,
    pub visibility: u32,
    pub kind: SlotKind,
    pub place: Place,
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            SlotKind::Table => write!(f, "table at {}", self.place),
            SlotKind::Constants => write!(f, "constants at {}", self.place),
            SlotKind::Descriptor => {
                write!(f, "root {} at {}", names::descriptor_type(self.registers.class), self.place)
            }
            SlotKind::StaticSampler => self.place.fmt(f),
        }
    }
}

/// Registers that a shader uses.
#[derive(Clone, Copy, Debug)]
pub struct Need {
    pub registers: Registers,
    /// Whether the resource has a format or a counter, which only a descriptor in a table can describe.
    pub needs_table: bool,
}

impl Need {
    pub fn new(registers: Registers, kind: ResourceKind, has_counter: bool) -> Self {
        Self {
            registers,
            needs_table: has_counter || kind.is_typed() || kind.is_feedback() || kind == ResourceKind::TBuffer,
        }
    }
}

/// Why a need is not met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    /// Nothing binds this register. The slot binds those before it, or is the nearest of its class in its space.
    Unbound {
        register: u32,
        near: Option<Slot>,
    },
    /// The slot would do, but only another stage sees it.
    Hidden(Slot),
    /// The slot ends within an array, and another binds the rest.
    Split(Slot),
    NotInTable(Slot),
}

impl Miss {
    pub fn slot(self) -> Option<Slot> {
        match self {
            Self::Unbound { near, .. } => near,
            Self::Hidden(slot) | Self::Split(slot) | Self::NotInTable(slot) => Some(slot),
        }
    }

    pub fn explain(self, need: Registers) -> String {
        match self {
            Self::Unbound { register, near } => {
                let register = Registers::single(need.class, need.space, register);
                let near = near.map(|slot| format!("; the nearest that it binds is {} ({slot})", slot.registers));
                format!("{register} is not covered by the root signature{}", near.unwrap_or_default())
            }
            Self::Hidden(slot) => {
                let stage = VISIBILITIES.get(slot.visibility as usize).unwrap_or(&"unknown");
                format!("{need} is not covered for this stage: the {slot} is visible only to {stage} shaders")
            }
            Self::Split(slot) => format!("{need} must lie in one range, but the {slot} holds only {}", slot.registers),
            Self::NotInTable(slot) => {
                format!("{need} has a format or a counter, so it needs a descriptor table, not the {slot}")
            }
        }
    }
}

/// A root signature's slots as one stage sees them.
pub struct Coverage {
    visible: Reach,
    hidden: Reach,
}

/// Slots in the order of their registers, each with the one up to it that reaches furthest in its space.
struct Reach(Vec<(Slot, Slot)>);

impl Reach {
    fn new(slots: Vec<Slot>) -> Self {
        let with_furthest = |furthest: &mut Option<Slot>, slot: Slot| {
            let reaches_on =
                |other: &Slot| same_space(other, slot.registers) && other.registers.upper > slot.registers.upper;
            Some((slot, *furthest.insert(furthest.filter(reaches_on).unwrap_or(slot))))
        };
        Self(slots.into_iter().scan(None, with_furthest).collect())
    }

    /// The slot that starts at or before `at.lower` and reaches furthest, or else the first that starts after it.
    fn nearest(&self, at: Registers) -> Option<Slot> {
        let after = self.0.partition_point(|(slot, _)| slot.registers <= Registers { upper: u32::MAX, ..at });
        let before = after.checked_sub(1).map(|index| self.0[index].1);
        before.into_iter().chain(self.0.get(after).map(|(slot, _)| *slot)).find(|slot| same_space(slot, at))
    }

    fn holding(&self, at: Registers) -> Option<Slot> {
        self.nearest(at).filter(|slot| (slot.registers.lower..=slot.registers.upper).contains(&at.lower))
    }
}

fn same_space(slot: &Slot, registers: Registers) -> bool {
    (slot.registers.class, slot.registers.space) == (registers.class, registers.space)
}

impl Coverage {
    pub fn new(signature: &RootSignature, stage: Stage) -> Self {
        let (own, _) = names::stage_access(stage);
        let (visible, hidden) =
            signature.slots().into_iter().partition(|slot| [VISIBLE_TO_ALL, own].contains(&slot.visibility));
        Self { visible: Reach::new(visible), hidden: Reach::new(hidden) }
    }

    /// The slot that meets a need. Of an unbounded array, Direct3D asks only for the first register.
    pub fn find(&self, Need { registers, needs_table }: Need) -> Result<Slot, Miss> {
        let Some(slot) = self.visible.holding(registers) else {
            let unbound = Miss::Unbound { register: registers.lower, near: self.visible.nearest(registers) };
            return Err(self.hidden.holding(registers).map_or(unbound, Miss::Hidden));
        };
        if registers.upper != u32::MAX && registers.upper > slot.registers.upper {
            let register = slot.registers.upper + 1;
            return Err(match self.visible.holding(Registers { lower: register, ..registers }) {
                Some(_) => Miss::Split(slot),
                None => Miss::Unbound { register, near: Some(slot) },
            });
        }
        if needs_table && slot.kind == SlotKind::Descriptor { Err(Miss::NotInTable(slot)) } else { Ok(slot) }
    }
}

impl RootSignature {
    /// Every run of registers that the signature binds, in the order of the registers.
    pub fn slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        for (index, parameter) in self.parameters.iter().enumerate() {
            let mut add =
                |registers, kind, place| slots.push(Slot { registers, visibility: parameter.visibility, kind, place });
            let place = Place::Parameter(index);
            match parameter.kind {
                ParameterKind::Constants { register, space, .. } => {
                    add(Registers::single(ResourceClass::CBuffer, space, register), SlotKind::Constants, place);
                }
                ParameterKind::Descriptor { class, register, space, .. } => {
                    add(Registers::single(class, space, register), SlotKind::Descriptor, place);
                }
                ParameterKind::Table(ref ranges) => {
                    for (position, range) in ranges.iter().enumerate().filter(|(_, range)| range.count > 0) {
                        add(range.registers(), SlotKind::Table, Place::Range(index, position));
                    }
                }
            }
        }
        slots.extend(self.samplers.iter().enumerate().map(|(index, sampler)| Slot {
            registers: Registers::single(ResourceClass::Sampler, sampler.space, sampler.register),
            visibility: sampler.visibility,
            kind: SlotKind::StaticSampler,
            place: Place::Sampler(index),
        }));
        slots.sort_by_key(|slot| slot.registers);
        slots
    }

    /// The root flags that stand against a shader of this stage with these features.
    pub fn flag_refusals(&self, stage: Stage, features: FeatureFlags, binds_registers: bool) -> Vec<Fault> {
        let mut reasons = Vec::new();
        if binds_registers && self.flags & names::stage_access(stage).1 != 0 {
            reasons.push(format!("the root flags deny {} shaders access, but this one binds registers", stage.name()));
        }
        for (shader_flag, heap, root_flag, name) in [
            (ShaderFlags::RESOURCE_HEAP_INDEXING, "Resource", names::RESOURCE_HEAP_INDEXED, "CBV_SRV_UAV"),
            (ShaderFlags::SAMPLER_HEAP_INDEXING, "Sampler", names::SAMPLER_HEAP_INDEXED, "SAMPLER"),
        ] {
            if features.0 & shader_flag.features().0 != 0 && self.flags & root_flag == 0 {
                reasons.push(format!(
                    "the shader indexes {heap}DescriptorHeap, but the root flags lack {name}_HEAP_DIRECTLY_INDEXED"
                ));
            }
        }
        reasons.into_iter().map(|message| Fault { place: Place::Flags, message }).collect()
    }
}
