//! The binary form of a root signature, as a container's RTS0 part holds it.

use super::{ParameterKind, RootSignature, VERSION_1_0, VERSION_1_2};

pub(super) const HEADER_SIZE: u32 = 24;
const PARAMETER_SIZE: u32 = 12;

impl RootSignature {
    pub fn serialize(&self) -> Vec<u8> {
        let (parameters, samplers) = (self.parameters.len() as u32, self.samplers.len() as u32);
        let mut words = vec![self.version, parameters, HEADER_SIZE, samplers, self.samplers_offset(), self.flags];
        words.extend(self.parameter_words());
        for sampler in &self.samplers {
            words.extend(sampler.words());
            words.extend((self.version >= VERSION_1_2).then_some(sampler.flags));
        }
        words.into_iter().flat_map(u32::to_le_bytes).collect()
    }

    /// Where the static samplers start, or 0 if none are placed.
    pub(super) fn samplers_offset(&self) -> u32 {
        let is_placed = self.always_places_samplers || !self.samplers.is_empty();
        if is_placed { HEADER_SIZE + 4 * self.parameter_words().len() as u32 } else { 0 }
    }

    /// The list of parameters, then the details that each points at.
    fn parameter_words(&self) -> Vec<u32> {
        let stored = |flags: u32| (self.version > VERSION_1_0).then_some(flags);
        let details_start = HEADER_SIZE + PARAMETER_SIZE * self.parameters.len() as u32;
        let (mut list, mut details) = (Vec::new(), Vec::new());
        for parameter in &self.parameters {
            let offset = details_start + 4 * details.len() as u32;
            list.extend([parameter.kind.number(), parameter.visibility, offset]);
            match parameter.kind {
                ParameterKind::Constants { register, space, count } => details.extend([register, space, count]),
                ParameterKind::Descriptor { register, space, flags, .. } => {
                    details.extend([register, space]);
                    details.extend(stored(flags));
                }
                ParameterKind::Table(ref ranges) => {
                    details.extend([ranges.len() as u32, offset + 8]);
                    for range in ranges {
                        details.extend([range.class.number(), range.count, range.register, range.space]);
                        details.extend(stored(range.flags));
                        details.push(range.offset);
                    }
                }
            }
        }
        list.extend(details);
        list
    }
}
