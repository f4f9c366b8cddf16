//! What can be wrong with a root signature on its own, whichever shader it is for.

use std::fmt::Display;

use super::names::{
    self, DATA_STATIC, DATA_STATIC_WHILE_SET, DATA_VOLATILE, DESCRIPTORS_KEEP_BOUNDS_CHECKS, DESCRIPTORS_VOLATILE,
    VISIBILITIES, VISIBLE_TO_ALL,
};
use super::{
    ALL_ONES, DescriptorRange, Fault, Parameter, ParameterKind, Place, Registers, RootSignature, Slot, StaticSampler,
    VERSION_1_0, VERSION_1_2,
};
use crate::ResourceClass;

const FIRST_RESERVED_SPACE: u32 = 0xffff_fff0;
const DATA_FLAGS: u32 = DATA_VOLATILE | DATA_STATIC_WHILE_SET | DATA_STATIC;
const MOST_ROOT_WORDS: u64 = 64;

/// Collects the fields of one element after another whose values are not allowed.
struct Values {
    version: u32,
    place: Place,
    faults: Vec<Fault>,
}

impl Values {
    fn check(&mut self, valid: bool, field: &str, value: &dyn Display) {
        if !valid {
            self.faults.push(Fault { place: self.place, message: format!("Invalid value for {field}: {value}") });
        }
    }

    fn visibility(&mut self, visibility: u32) {
        self.check((visibility as usize) < VISIBILITIES.len(), "ShaderVisibility", &visibility);
    }

    fn space(&mut self, space: u32) {
        self.check(space < FIRST_RESERVED_SPACE, "RegisterSpace", &space);
    }

    fn register(&mut self, register: u32, space: u32) {
        self.check(register != ALL_ONES, "ShaderRegister", &register);
        self.space(space);
    }

    fn parameter(&mut self, index: usize, parameter: &Parameter) {
        self.place = Place::Parameter(index);
        self.visibility(parameter.visibility);
        match parameter.kind {
            ParameterKind::Constants { .. } => {}
            ParameterKind::Descriptor { register, space, flags, .. } => {
                self.register(register, space);
                let valid = flags & !DATA_FLAGS == 0 && flags.count_ones() <= 1;
                self.check(valid || self.version == VERSION_1_0, "RootDescriptorFlag", &flags);
            }
            ParameterKind::Table(ref ranges) => {
                for (position, range) in ranges.iter().enumerate() {
                    self.place = Place::Range(index, position);
                    self.space(range.space);
                    self.check(range.count > 0, "NumDescriptors", &range.count);
                    self.check(range_flags_are_valid(range, self.version), "DescriptorFlag", &range.flags);
                }
            }
        }
    }

    fn sampler(&mut self, index: usize, sampler: &StaticSampler) {
        self.place = Place::Sampler(index);
        let is_too_new = self.version < VERSION_1_2 && names::filter_is_new(sampler.filter);
        self.check(names::filter(sampler.filter).is_some() && !is_too_new, "Filter", &sampler.filter);
        for (field, mode) in ["AddressU", "AddressV", "AddressW"].into_iter().zip(sampler.address) {
            self.check(names::ADDRESS_MODES.iter().any(|(known, _)| *known == mode), field, &mode);
        }
        self.check((-16.0..=15.99).contains(&sampler.lod_bias), "MipLODBias", &sampler.lod_bias);
        self.check(sampler.max_anisotropy <= 16, "MaxAnisotropy", &sampler.max_anisotropy);
        // Direct3D lets a sampler that compares nothing name no comparison, and shipped signatures do that.
        let comparisons = usize::from(names::filter_compares(sampler.filter))..names::COMPARISONS.len();
        self.check(comparisons.contains(&(sampler.comparison as usize)), "ComparisonFunc", &sampler.comparison);
        self.check((sampler.border_color as usize) < names::BORDER_COLORS.len(), "BorderColor", &sampler.border_color);
        // LLVM's message gives the value as an integer, which is 0 for a NaN.
        self.check(!sampler.min_lod.is_nan(), "MinLOD", &"0 (it is not a number)");
        self.check(!sampler.max_lod.is_nan(), "MaxLOD", &"0 (it is not a number)");
        self.register(sampler.register, sampler.space);
        self.visibility(sampler.visibility);
        let known_flags = if self.version < VERSION_1_2 { 0 } else { 3 };
        self.check(sampler.flags & !known_flags == 0, "Static Sampler Flag", &sampler.flags);
    }
}

fn range_flags_are_valid(range: &DescriptorRange, version: u32) -> bool {
    if version == VERSION_1_0 {
        return range.flags == DescriptorRange::flags_of_version_1_0(range.class);
    }
    let (data, descriptors) = (range.flags & DATA_FLAGS, range.flags & !DATA_FLAGS);
    let most_data_flags = if range.class == ResourceClass::Sampler { 0 } else { 1 };
    data.count_ones() <= most_data_flags
        && matches!(descriptors, 0 | DESCRIPTORS_VOLATILE | DESCRIPTORS_KEEP_BOUNDS_CHECKS)
        && (descriptors, data) != (DESCRIPTORS_VOLATILE, DATA_STATIC)
}

impl RootSignature {
    /// Every field whose value is not allowed.
    pub fn invalid_values(&self) -> Vec<Fault> {
        let mut values = Values { version: self.version, place: Place::Version, faults: Vec::new() };
        values.check((VERSION_1_0..=VERSION_1_2).contains(&self.version), "Version", &self.version);
        values.place = Place::Flags;
        values.check(self.flags & !names::KNOWN_ROOT_FLAGS == 0, "RootFlags", &self.flags);
        self.parameters.iter().enumerate().for_each(|(index, parameter)| values.parameter(index, parameter));
        self.samplers.iter().enumerate().for_each(|(index, sampler)| values.sampler(index, sampler));
        values.faults
    }

    /// One fault for each run of registers that shares a register and a stage with a run that starts no later.
    pub fn overlaps(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        for slots in self
            .slots()
            .chunk_by(|a, b| (a.registers.class, a.registers.space) == (b.registers.class, b.registers.space))
        {
            // For each visibility, the run so far that reaches furthest.
            let mut furthest: [Option<&Slot>; VISIBILITIES.len()] = Default::default();
            for slot in slots {
                let shares_stage = |other: &&Slot| {
                    [slot.visibility, other.visibility].contains(&VISIBLE_TO_ALL) || other.visibility == slot.visibility
                };
                let mut rivals = furthest.iter().flatten().copied().filter(shares_stage);
                if let Some(other) = rivals.find(|other| other.registers.upper >= slot.registers.lower) {
                    let message = format!(
                        "{} overlaps with {} in the root signature",
                        spell(slot.registers),
                        spell(other.registers)
                    );
                    faults.push(Fault { place: slot.place, message });
                }
                if let Some(entry) = furthest.get_mut(slot.visibility as usize)
                    && entry.is_none_or(|other| other.registers.upper < slot.registers.upper)
                {
                    *entry = Some(slot);
                }
            }
        }
        faults
    }

    /// Why Direct3D would refuse a signature whose values are all allowed and whose ranges do not overlap.
    pub fn refusals(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (index, parameter) in self.parameters.iter().enumerate() {
            let place = Place::Parameter(index);
            match parameter.kind {
                ParameterKind::Table(ref ranges) => table_refusals(index, ranges, &mut faults),
                ParameterKind::Constants { space, .. } if space >= FIRST_RESERVED_SPACE => {
                    faults.push(Fault { place, message: format!("{place} is in the reserved space {space}") });
                }
                _ => {}
            }
        }
        faults
    }

    /// The parameter that makes a global signature too large for a device. The validator does not mind.
    pub fn excess(&self) -> Option<Fault> {
        let mut words = 0;
        let index = self.parameters.iter().position(|parameter| {
            words += match parameter.kind {
                ParameterKind::Table(_) => 1,
                ParameterKind::Constants { count, .. } => count.into(),
                ParameterKind::Descriptor { .. } => 2,
            };
            words > MOST_ROOT_WORDS
        });
        let place = Place::Parameter(index.filter(|_| self.flags & names::LOCAL_ROOT_SIGNATURE == 0)?);
        Some(Fault {
            place,
            message: format!("{place} brings its size to {words} words, and the most is {MOST_ROOT_WORDS}"),
        })
    }
}

fn table_refusals(parameter: usize, ranges: &[DescriptorRange], faults: &mut Vec<Fault>) {
    const END: u64 = 1 << 32;
    let is_sampler = |range: &DescriptorRange| range.class == ResourceClass::Sampler;
    let mut next_offset = 0;
    let mixed_at = ranges.iter().position(|range| is_sampler(range) != is_sampler(&ranges[0]));
    for (index, range) in ranges.iter().enumerate() {
        let place = Place::Range(parameter, index);
        let mut refuse = |reason: &str| faults.push(Fault { place, message: format!("{place} {reason}") });
        if mixed_at == Some(index) {
            refuse("puts samplers and other resources into one table");
        }
        let offset = if range.offset == ALL_ONES { next_offset } else { range.offset.into() };
        let count = u64::from(range.count);
        if offset >= END {
            refuse("is appended to a range that fills the rest of the table");
        } else if range.count != ALL_ONES && offset + count > END {
            refuse("runs past the last descriptor that a table can have");
        }
        if range.count != ALL_ONES && u64::from(range.register) + count > END {
            refuse("runs past the last register");
        }
        next_offset = if range.count == ALL_ONES { END } else { END.min(offset + count) };
    }
}

fn spell(Registers { class, space, lower, upper }: Registers) -> String {
    format!("resource {} (space={space}, registers=[{lower}, {upper}])", names::descriptor_type(class))
}
