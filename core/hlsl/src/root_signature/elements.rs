//! Gives each clause its meaning, with the defaults of whatever it leaves out.

use std::ops::Range;

use dixel_dxil::ResourceClass;
use dixel_dxil::root_signature::{
    DescriptorRange, Parameter, ParameterKind, Place, RootSignature, StaticSampler, VERSION_1_0, names,
};

use rustc_hash::FxHashMap;

use super::syntax::{Clause, Mistake, Word};
use super::values::{self, ALL_ONES, Read};

const ANISOTROPIC: u32 = 0x55;
const WRAP: u32 = 1;
const LESS_EQUAL: u32 = 4;
const OPAQUE_WHITE: u32 = 2;

/// A sampler's settings with their defaults, in the order of [`StaticSampler::from_words`], up to its register.
const SAMPLER_SETTINGS: [(&str, Read, u32); 10] = [
    ("filter", values::filter, ANISOTROPIC),
    ("addressU", values::address_mode, WRAP),
    ("addressV", values::address_mode, WRAP),
    ("addressW", values::address_mode, WRAP),
    ("mipLODBias", values::float, 0),
    ("maxAnisotropy", values::number, 16),
    ("comparisonFunc", values::comparison, LESS_EQUAL),
    ("borderColor", values::border_color, OPAQUE_WHITE),
    ("minLOD", values::float, 0),
    ("maxLOD", values::float, f32::MAX.to_bits()),
];

pub(super) struct Elements {
    pub signature: RootSignature,
    /// Where each element's name is in the text.
    pub places: FxHashMap<Place, Range<usize>>,
}

impl Elements {
    pub fn read(clauses: Vec<Clause>, version: u32) -> Result<Self, Mistake> {
        let mut elements = Self {
            signature: RootSignature { version, always_places_samplers: true, ..RootSignature::default() },
            places: FxHashMap::default(),
        };
        for mut clause in clauses {
            let place = elements.add(&mut clause)?;
            elements.places.insert(place, clause.name.range());
            clause.finish()?;
        }
        Ok(elements)
    }

    fn add(&mut self, clause: &mut Clause) -> Result<Place, Mistake> {
        let name = clause.name;
        if name.is("RootFlags") {
            if self.places.contains_key(&Place::Flags) {
                return name.refuse("RootFlags is given twice");
            }
            let Some(words) = clause.bare.pop() else { return name.refuse("RootFlags needs flags, or 0") };
            self.signature.flags = combined(&words, values::root_flag)?;
            return Ok(Place::Flags);
        }
        if name.is("StaticSampler") {
            self.signature.samplers.push(sampler(clause)?);
            return Ok(Place::Sampler(self.signature.samplers.len() - 1));
        }
        let kind = self.parameter(clause)?;
        self.signature.parameters.push(Parameter { visibility: clause.visibility()?, kind });
        Ok(Place::Parameter(self.signature.parameters.len() - 1))
    }

    fn parameter(&mut self, clause: &mut Clause) -> Result<ParameterKind, Mistake> {
        match class_named(clause.name) {
            Some(class) if class != ResourceClass::Sampler => {
                let (register, space) = clause.register(class)?;
                let flags = self.flags(clause, values::descriptor_flag, names::DATA_VOLATILE)?;
                Ok(ParameterKind::Descriptor { class, register, space, flags })
            }
            _ if clause.name.is("RootConstants") => {
                let (register, space) = clause.register(ResourceClass::CBuffer)?;
                match clause.setting("num32BitConstants", values::number)? {
                    Some(count) => Ok(ParameterKind::Constants { register, space, count }),
                    None => clause.name.refuse("RootConstants needs num32BitConstants"),
                }
            }
            _ if clause.name.is("DescriptorTable") => {
                if clause.inner.is_empty() {
                    return clause.name.refuse("a table needs a range");
                }
                let ranges = std::mem::take(&mut clause.inner).into_iter().enumerate();
                Ok(ParameterKind::Table(
                    ranges.map(|(index, range)| self.range(index, range)).collect::<Result<_, _>>()?,
                ))
            }
            _ => clause.name.expected("RootFlags, RootConstants, CBV, SRV, UAV, DescriptorTable or StaticSampler"),
        }
    }

    fn range(&mut self, index: usize, mut clause: Clause) -> Result<DescriptorRange, Mistake> {
        let Some(class) = class_named(clause.name) else { return clause.name.expected("CBV, SRV, UAV or Sampler") };
        let (register, space) = clause.register(class)?;
        let count = clause.setting("numDescriptors", values::count)?.unwrap_or(1);
        let offset = clause.setting("offset", values::offset)?.unwrap_or(ALL_ONES);
        let flags = self.flags(&mut clause, values::range_flag, DescriptorRange::flags_of_version_1_0(class))?;
        self.places.insert(Place::Range(self.signature.parameters.len(), index), clause.name.range());
        clause.finish()?;
        Ok(DescriptorRange { class, count, register, space, flags, offset })
    }

    /// Version 1.0 has no flags, and behaves as `of_version_1_0` says.
    fn flags(&self, clause: &mut Clause, read: Read, of_version_1_0: u32) -> Result<u32, Mistake> {
        match (clause.take("flags")?, self.signature.version == VERSION_1_0) {
            (Some(words), true) => words[0].refuse("version 1.0 has no flags"),
            (Some(words), false) => combined(&words, read),
            (None, true) => Ok(of_version_1_0),
            (None, false) => Ok(0),
        }
    }
}

fn class_named(name: Word) -> Option<ResourceClass> {
    ResourceClass::ALL.iter().copied().find(|&class| name.is(names::descriptor_type(class)))
}

fn combined(words: &[Word], read: Read) -> Result<u32, Mistake> {
    match words {
        [only] if only.text.parse() == Ok(0u32) => Ok(0),
        _ => words.iter().try_fold(0, |flags, &word| Ok(flags | read(word)?)),
    }
}

fn sampler(clause: &mut Clause) -> Result<StaticSampler, Mistake> {
    let mut words = [0; 13];
    for (word, (key, read, default)) in words.iter_mut().zip(SAMPLER_SETTINGS) {
        *word = clause.setting(key, read)?.unwrap_or(default);
    }
    let (register, space) = clause.register(ResourceClass::Sampler)?;
    Ok(StaticSampler { register, space, visibility: clause.visibility()?, ..StaticSampler::from_words(words, 0) })
}

/// Each of these takes arguments out of the clause, so that what is left over is a mistake.
impl<'t> Clause<'t> {
    fn take(&mut self, key: &str) -> Result<Option<Vec<Word<'t>>>, Mistake> {
        let mut given = self.settings.extract_if(.., |(name, _)| name.is(key));
        match (given.next(), given.next()) {
            (_, Some((again, _))) => again.refuse(format!("{key} is given twice")),
            (first, None) => Ok(first.map(|(_, words)| words)),
        }
    }

    fn setting(&mut self, key: &str, read: Read) -> Result<Option<u32>, Mistake> {
        match self.take(key)?.as_deref() {
            Some([_, second, ..]) => second.refuse(format!("{key} takes one value")),
            Some([word]) => read(*word).map(Some),
            _ => Ok(None),
        }
    }

    fn visibility(&mut self) -> Result<u32, Mistake> {
        Ok(self.setting("visibility", values::visibility)?.unwrap_or(names::VISIBLE_TO_ALL))
    }

    /// The register and its space.
    fn register(&mut self, class: ResourceClass) -> Result<(u32, u32), Mistake> {
        let what = format!("a register such as {}0", class.register_letter());
        if self.bare.is_empty() {
            return self.name.refuse(format!("{} needs {what}", self.name.text));
        }
        let words = self.bare.remove(0);
        let digits = words[0].text.strip_prefix(class.register_letter()).filter(|digits| !digits.starts_with('+'));
        match digits.and_then(|digits| digits.parse().ok()).filter(|_| words.len() == 1) {
            Some(register) => Ok((register, self.setting("space", values::number)?.unwrap_or(0))),
            None => words[words.len() - 1].expected(&what),
        }
    }

    fn finish(self) -> Result<(), Mistake> {
        let keys = self.settings.iter().map(|(key, _)| *key);
        let left = keys.chain(self.bare.iter().map(|words| words[0])).chain(self.inner.iter().map(|inner| inner.name));
        match left.min_by_key(|word| word.range().start) {
            Some(word) => word.refuse(format!("'{}' does not belong in {}", word.text, self.name.text)),
            None => Ok(()),
        }
    }
}
