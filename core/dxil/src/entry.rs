//! Entry points, which clang marks with `hlsl.*` function attributes.

use dixel_ir::{Diagnostic, FuncId, Module};

use crate::Stage;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub function: FuncId,
    pub name: String,
    pub stage: Stage,
    /// All zero if the function does not say.
    pub num_threads: [u32; 3],
    pub wave_size: Option<WaveSize>,
}

/// The lanes in a wave. `max` and `preferred` are 0 unless the shader accepts a range of sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaveSize {
    pub min: u32,
    pub max: u32,
    pub preferred: u32,
}

impl Entry {
    /// Every function with the `hlsl.shader` attribute, in the module's order.
    pub fn find_all(module: &Module, diagnostics: &mut Vec<Diagnostic>) -> Vec<Self> {
        let entries = module.functions().filter_map(|function| Self::read(module, function).transpose());
        entries.filter_map(|entry| entry.map_err(|error| diagnostics.push(error)).ok()).collect()
    }

    fn read(module: &Module, function: FuncId) -> Result<Option<Self>, Diagnostic> {
        let attribute = |key| module.attributes.string(module[function].attributes, key);
        let Some(stage) = attribute("hlsl.shader") else { return Ok(None) };
        let malformed = |key: &str, value: &str, expected: &str| {
            module.error_at(function, format!("the attribute \"{key}\"=\"{value}\" should be {expected}"))
        };
        let numbers = |key| {
            let text = attribute(key).filter(|text| !text.is_empty());
            text.map(|text| three_numbers(text).ok_or_else(|| malformed(key, text, "three numbers, as in \"8,8,1\"")))
                .transpose()
        };
        Ok(Some(Self {
            function,
            name: module.name(function).to_owned(),
            stage: Stage::from_name(stage)
                .ok_or_else(|| malformed("hlsl.shader", stage, "a stage, such as \"compute\""))?,
            num_threads: numbers("hlsl.numthreads")?.unwrap_or_default(),
            wave_size: numbers("hlsl.wavesize")?.map(|[min, max, preferred]| WaveSize { min, max, preferred }),
        }))
    }
}

fn three_numbers(text: &str) -> Option<[u32; 3]> {
    let mut parts = text.split(',');
    let mut next = || parts.next()?.trim().parse().ok();
    let numbers = [next()?, next()?, next()?];
    parts.next().is_none().then_some(numbers)
}
