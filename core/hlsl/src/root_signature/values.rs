//! The words that stand for numbers in a root signature.

use dixel_dxil::root_signature::names;

use super::syntax::{Mistake, Word};

pub(super) const ALL_ONES: u32 = u32::MAX;

/// By their bits, from the lowest.
const ROOT_FLAGS: [&str; 12] = [
    "ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT",
    "DENY_VERTEX_SHADER_ROOT_ACCESS",
    "DENY_HULL_SHADER_ROOT_ACCESS",
    "DENY_DOMAIN_SHADER_ROOT_ACCESS",
    "DENY_GEOMETRY_SHADER_ROOT_ACCESS",
    "DENY_PIXEL_SHADER_ROOT_ACCESS",
    "ALLOW_STREAM_OUTPUT",
    "LOCAL_ROOT_SIGNATURE",
    "DENY_AMPLIFICATION_SHADER_ROOT_ACCESS",
    "DENY_MESH_SHADER_ROOT_ACCESS",
    "CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED",
    "SAMPLER_HEAP_DIRECTLY_INDEXED",
];

/// Reads one word as a field's value.
pub(super) type Read = fn(Word) -> Result<u32, Mistake>;

fn after<'t>(prefix: &str, word: Word<'t>) -> Option<&'t str> {
    word.text
        .split_at_checked(prefix.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(prefix))
        .map(|(_, rest)| rest)
}

fn one_of(
    word: Word,
    what: &str,
    prefix: &str,
    mut choices: impl Iterator<Item = (u32, &'static str)>,
) -> Result<u32, Mistake> {
    let found = after(prefix, word).and_then(|rest| choices.find(|(_, name)| name.eq_ignore_ascii_case(rest)));
    found.map_or_else(|| word.expected(what), |(number, _)| Ok(number))
}

fn in_order(names: &'static [&'static str]) -> impl Iterator<Item = (u32, &'static str)> {
    (0..).zip(names.iter().copied())
}

pub(super) fn number(word: Word) -> Result<u32, Mistake> {
    word.text.parse().or_else(|_| word.expected("a decimal number from 0 to 4294967295"))
}

/// A float's bits.
pub(super) fn float(word: Word) -> Result<u32, Mistake> {
    let value = word.text.strip_suffix(['f', 'F']).unwrap_or(word.text).parse::<f64>();
    // The largest float is usually written as 3.402823466e+38, which is a little less.
    let value = value.ok().filter(|value| value.abs() <= f32::MAX.into());
    value.map_or_else(|| word.expected("a number that a float can hold"), |value| Ok((value as f32).to_bits()))
}

pub(super) fn count(word: Word) -> Result<u32, Mistake> {
    if word.is("unbounded") { Ok(ALL_ONES) } else { number(word) }
}

pub(super) fn offset(word: Word) -> Result<u32, Mistake> {
    if word.is("DESCRIPTOR_RANGE_OFFSET_APPEND") { Ok(ALL_ONES) } else { number(word) }
}

pub(super) fn root_flag(word: Word) -> Result<u32, Mistake> {
    one_of(word, "a root flag, or 0", "", in_order(&ROOT_FLAGS).map(|(bit, name)| (1 << bit, name)))
}

pub(super) fn descriptor_flag(word: Word) -> Result<u32, Mistake> {
    let about_data = names::DESCRIPTOR_FLAGS.iter().copied().filter(|(_, name)| name.starts_with("DATA_"));
    one_of(word, "a flag such as DATA_STATIC, or 0", "", about_data)
}

pub(super) fn range_flag(word: Word) -> Result<u32, Mistake> {
    one_of(word, "a flag such as DESCRIPTORS_VOLATILE, or 0", "", names::DESCRIPTOR_FLAGS.iter().copied())
}

pub(super) fn visibility(word: Word) -> Result<u32, Mistake> {
    one_of(word, "a visibility such as SHADER_VISIBILITY_PIXEL", "SHADER_VISIBILITY_", in_order(names::VISIBILITIES))
}

pub(super) fn address_mode(word: Word) -> Result<u32, Mistake> {
    one_of(word, "a mode such as TEXTURE_ADDRESS_CLAMP", "TEXTURE_ADDRESS_", names::ADDRESS_MODES.iter().copied())
}

pub(super) fn comparison(word: Word) -> Result<u32, Mistake> {
    one_of(word, "a function such as COMPARISON_LESS", "COMPARISON_", in_order(names::COMPARISONS))
}

pub(super) fn border_color(word: Word) -> Result<u32, Mistake> {
    let what = "a colour such as STATIC_BORDER_COLOR_OPAQUE_BLACK";
    one_of(word, what, "STATIC_BORDER_COLOR_", in_order(names::BORDER_COLORS))
}

pub(super) fn filter(word: Word) -> Result<u32, Mistake> {
    const FILTER_NUMBERS: std::ops::Range<u32> = 0..0x200;
    let is_spelled = |&number: &u32| {
        names::filter(number).is_some_and(|(reduction, picking)| word.is(&format!("FILTER_{reduction}{picking}")))
    };
    let found = FILTER_NUMBERS.filter(|&number| !names::filter_is_new(number)).find(is_spelled);
    found.map_or_else(|| word.expected("a filter such as FILTER_MIN_MAG_MIP_LINEAR"), Ok)
}
