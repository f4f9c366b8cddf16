//! An entry point's attributes: which stages they suit, and what they say.

use dixel_dxil::entry::WaveSize;
use dixel_dxil::{Stage, Version};
use dixel_ir::{Diagnostic, Span};

use crate::emit::Emitter;
use crate::tree::{Attribute, AttributeArgument, Function, find_attribute};

const GROUPED: &[Stage] = &[Stage::Compute, Stage::Mesh, Stage::Amplification];

/// The attributes that are errors on other stages than these. DXC lets the rest pass.
const STAGES: [(&str, &[Stage]); 10] = [
    ("numthreads", GROUPED),
    ("wavesize", &[Stage::Compute]),
    ("maxvertexcount", &[Stage::Geometry]),
    ("instance", &[Stage::Geometry]),
    ("patchconstantfunc", &[Stage::Hull]),
    ("outputcontrolpoints", &[Stage::Hull]),
    ("maxtessfactor", &[Stage::Hull]),
    ("domain", &[Stage::Hull, Stage::Domain]),
    ("clipplanes", &[Stage::Vertex]),
    ("earlydepthstencil", &[Stage::Pixel]),
];

fn required<'f>(function: &'f Function, name: &str) -> Result<&'f Attribute, Diagnostic> {
    find_attribute(&function.attributes, name)
        .ok_or_else(|| Diagnostic::error(format!("this entry point must have a '{name}' attribute")).at(function.span))
}

/// An attribute's integers. One that is missing is 0, and one that is out of range is too large for any use.
fn integers<const N: usize>(attribute: &Attribute) -> [u32; N] {
    std::array::from_fn(|index| match attribute.arguments.get(index) {
        Some(&AttributeArgument::Integer(value)) => u32::try_from(value).unwrap_or(u32::MAX),
        _ => 0,
    })
}

pub fn attribute_number(function: &Function, name: &str) -> Result<u32, Diagnostic> {
    required(function, name).map(|attribute| integers::<1>(attribute)[0])
}

pub fn attribute_text<'f>(function: &'f Function, name: &str) -> Result<(&'f str, Span), Diagnostic> {
    let attribute = required(function, name)?;
    match attribute.arguments.first() {
        Some(AttributeArgument::String(text, _)) => Ok((text, attribute.span)),
        _ => Err(Diagnostic::error(format!("attribute '{name}' takes a string")).at(attribute.span)),
    }
}

/// The one of `choices` that an attribute names, in any letter case.
pub fn attribute_choice<T: Copy>(
    function: &Function,
    name: &str,
    choices: &[T],
    name_of: fn(T) -> &'static str,
) -> Result<T, Diagnostic> {
    let (text, span) = attribute_text(function, name)?;
    choices.iter().copied().find(|&choice| name_of(choice).eq_ignore_ascii_case(text)).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&choice| name_of(choice)).collect();
        Diagnostic::error(format!("attribute '{name}' must have one of these values: {}", names.join(", "))).at(span)
    })
}

/// What `[shader("...")]` says.
pub fn stage_attribute(function: &Function) -> Option<Stage> {
    find_attribute(&function.attributes, "shader")?;
    attribute_choice(function, "shader", Stage::ALL, Stage::name).ok()
}

pub fn num_threads(function: &Function) -> [u32; 3] {
    find_attribute(&function.attributes, "numthreads").map_or([0; 3], integers)
}

pub fn wave_size(function: &Function) -> Option<WaveSize> {
    let [min, max, preferred] = integers(find_attribute(&function.attributes, "wavesize")?);
    // A range of one size is that size.
    let is_single = min == max && (preferred == 0 || preferred == min);
    Some(if is_single { WaveSize { min, max: 0, preferred: 0 } } else { WaveSize { min, max, preferred } })
}

pub fn max_tess_factor(function: &Function) -> f32 {
    match find_attribute(&function.attributes, "maxtessfactor").and_then(|attribute| attribute.arguments.first()) {
        Some(&AttributeArgument::Float(value)) => value as f32,
        Some(&AttributeArgument::Integer(value)) => value as f32,
        _ => 64.0,
    }
}

/// What is wrong with an attribute on an entry point of this stage.
fn fault(attribute: &Attribute, stage: Stage, model: Version) -> Option<String> {
    let name = attribute.name;
    if let Some((_, stages)) = STAGES.iter().find(|(known, stages)| *known == name && !stages.contains(&stage)) {
        let stages: Vec<_> = stages.iter().map(|stage| stage.name()).collect();
        return Some(format!("attribute '{name}' is only valid for {} shaders", stages.join(" or ")));
    }
    let needs =
        |minor, what: &str| (model < Version::new(6, minor)).then(|| format!("{what} needs shader model 6.{minor}"));
    match name {
        "wavesize" if attribute.arguments.len() > 1 => {
            needs(8, "a range of wave sizes").or_else(|| wave_size_fault(attribute))
        }
        "wavesize" => needs(6, "attribute 'wavesize'").or_else(|| wave_size_fault(attribute)),
        "waveopsincludehelperlanes" => needs(7, "attribute 'WaveOpsIncludeHelperLanes'"),
        _ => None,
    }
}

fn wave_size_fault(attribute: &Attribute) -> Option<String> {
    let sizes = &integers::<3>(attribute)[..attribute.arguments.len().min(3)];
    let message = match *sizes {
        _ if !sizes.iter().all(|size| size.is_power_of_two() && (4..=128).contains(size)) => {
            "a wave size must be a power of two between 4 and 128"
        }
        [min, max, ..] if min > max => "the least wave size must not be above the greatest",
        [min, max, preferred] if !(min..=max).contains(&preferred) => {
            "the preferred wave size must be within the range"
        }
        _ => return None,
    };
    Some(message.to_owned())
}

impl Emitter<'_> {
    pub(super) fn check_attributes(&mut self, function: &Function, stage: Stage) {
        for attribute in &function.attributes {
            let message = match stage_attribute(function).filter(|_| attribute.name == "shader") {
                Some(named) if named != stage => {
                    Some(format!("the profile is for a {} shader, but this is a {} shader", stage.name(), named.name()))
                }
                _ => fault(attribute, stage, self.options.target.shader_model),
            };
            message.into_iter().for_each(|message| self.report(Diagnostic::error(message).at(attribute.span)));
        }
        if stage.has_thread_groups()
            && let Err(error) = required(function, "numthreads")
        {
            self.report(error.with_help("add [numthreads(x, y, z)] before the function"));
        }
    }
}
