//! The `Samplers` of a pipeline.

use super::{Entry, Reader, Result};
use crate::pipeline::Place;
use crate::texture::{Addressing, Filter, Sampler};

const KEYS: &str = "Name Kind MinFilter MagFilter MipFilter Address BorderColor MinLOD MaxLOD MipLODBias ComparisonOp";
const FILTERS: [(&str, Filter); 2] = [("Nearest", Filter::Nearest), ("Linear", Filter::Linear)];
const ADDRESSING: [(&str, Addressing); 5] = [
    ("Clamp", Addressing::Clamp),
    ("Repeat", Addressing::Repeat),
    ("Mirror", Addressing::Mirror),
    ("Border", Addressing::Border),
    ("MirrorOnce", Addressing::MirrorOnce),
];

impl Reader {
    pub(super) fn read_sampler(&mut self, entry: Entry) -> Result<()> {
        entry.only_keys(KEYS)?;
        let (name, plain) = (entry.required("Name")?, Sampler::default());
        let sampler = Sampler {
            min_filter: entry.choice_or("MinFilter", &FILTERS, plain.min_filter)?,
            mag_filter: entry.choice_or("MagFilter", &FILTERS, plain.mag_filter)?,
            mip_filter: entry.choice_or("MipFilter", &FILTERS, plain.mip_filter)?,
            addressing: [entry.choice_or("Address", &ADDRESSING, Addressing::Clamp)?; 3],
            border: entry.get("BorderColor").map_or(Ok(plain.border), Entry::reals)?,
            min_lod: entry.real_or("MinLOD", plain.min_lod)?,
            max_lod: entry.real_or("MaxLOD", plain.max_lod)?,
            bias: entry.real_or("MipLODBias", plain.bias)?,
            comparison: entry.choice_or("ComparisonOp", &Sampler::COMPARISONS, plain.comparison)?,
        };
        let compares = entry.choice_or("Kind", &[("Sampler", false), ("SamplerComparison", true)], false)?;
        if compares != (sampler.comparison != plain.comparison) {
            return Err(name.error("`Kind: SamplerComparison` and `ComparisonOp` go together"));
        }
        match self.samplers.insert(name.text()?.to_owned(), sampler) {
            Some(_) => Err(name.error("an earlier sampler has this name")),
            None => Ok(()),
        }
    }

    pub(super) fn bind_sampler(&mut self, name: Entry, place: Place) -> Result<()> {
        let text = name.text()?;
        let sampler = *self.samplers.get(text).ok_or_else(|| name.error(format!("no sampler is named `{text}`")))?;
        self.pipeline.samplers.push((Some(place), sampler));
        self.count_bindings(name, 1)
    }
}
