//! What a module is compiled for: shader model, DXIL version and stage, as its triple spells them.

use std::fmt;

/// A version of the shader model, of DXIL or of the validator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    pub major: u32,
    pub minor: u32,
}

impl Version {
    pub const fn new(major: u32, minor: u32) -> Self {
        Self { major, minor }
    }

    /// Reads `1.7`, or `6` as 6.0.
    pub fn parse(text: &str) -> Option<Self> {
        let (major, minor) = text.split_once('.').unwrap_or((text, "0"));
        Some(Self::new(major.parse().ok()?, minor.parse().ok()?))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

numbered_enum! {
    /// A shader stage, numbered as in containers and metadata, and named as in triples.
    pub enum Stage {
        Pixel = 0 => "pixel",
        Vertex = 1 => "vertex",
        Geometry = 2 => "geometry",
        Hull = 3 => "hull",
        Domain = 4 => "domain",
        Compute = 5 => "compute",
        Library = 6 => "library",
        RayGeneration = 7 => "raygeneration",
        Intersection = 8 => "intersection",
        AnyHit = 9 => "anyhit",
        ClosestHit = 10 => "closesthit",
        Miss = 11 => "miss",
        Callable = 12 => "callable",
        Mesh = 13 => "mesh",
        Amplification = 14 => "amplification",
    }
}

impl Stage {
    /// The start of a profile's name, as `cs` in `cs_6_0`. Ray tracing stages exist only in libraries.
    pub fn profile_prefix(self) -> &'static str {
        match self {
            Self::Pixel => "ps",
            Self::Vertex => "vs",
            Self::Geometry => "gs",
            Self::Hull => "hs",
            Self::Domain => "ds",
            Self::Compute => "cs",
            Self::Mesh => "ms",
            Self::Amplification => "as",
            _ => "lib",
        }
    }

    pub fn from_profile_prefix(prefix: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|stage| stage.profile_prefix() == prefix)
    }

    pub fn is_ray_tracing(self) -> bool {
        (Self::RayGeneration..=Self::Callable).contains(&self)
    }

    pub fn first_shader_model(self) -> Version {
        let minor = match self {
            Self::Mesh | Self::Amplification => 5,
            _ if self.is_ray_tracing() => 3,
            _ => 0,
        };
        Version::new(6, minor)
    }

    /// Whether the stage runs in thread groups, and so has `numthreads`.
    pub fn has_thread_groups(self) -> bool {
        matches!(self, Self::Compute | Self::Mesh | Self::Amplification)
    }
}

/// The meaning of a triple such as `dxilv1.6-pc-shadermodel6.6-compute`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub shader_model: Version,
    pub dxil: Version,
    pub stage: Stage,
}

/// What a triple that says nothing stands for.
impl Default for Target {
    fn default() -> Self {
        Self::new(Self::OLDEST_SHADER_MODEL, Stage::Library)
    }
}

impl Target {
    pub const OLDEST_SHADER_MODEL: Version = Version::new(6, 0);
    pub const NEWEST_SHADER_MODEL: Version = Version::new(6, 9);

    /// The target with the DXIL version that belongs to the shader model.
    pub fn new(shader_model: Version, stage: Stage) -> Self {
        Self { shader_model, dxil: Version::new(1, shader_model.max(Self::OLDEST_SHADER_MODEL).minor), stage }
    }

    /// Reads a triple. One that names no shader model or no stage takes it from [`Target::default`].
    pub fn parse(triple: &str) -> Result<Self, String> {
        let mut parts = triple.split('-');
        let architecture = parts.next().unwrap_or_default();
        let mut target = Self::default();
        let mut follows_shader_model = false;
        for part in parts {
            if let Some(version) = part.strip_prefix("shadermodel") {
                target = Self::new(parse_shader_model(version)?, target.stage);
                follows_shader_model = true;
            } else if let Some(stage) = Stage::from_name(part) {
                target.stage = stage;
            } else if follows_shader_model && !matches!(part, "" | "unknown" | "dxcontainer") {
                return Err(format!("the triple '{triple}' names an unknown shader stage, '{part}'"));
            }
        }
        if !matches!(architecture, "" | "dxil") {
            target.dxil = architecture.strip_prefix("dxilv").and_then(Version::parse).ok_or_else(|| {
                format!("the triple '{triple}' is not for DXIL; expected one like 'dxil-pc-shadermodel6.6-compute'")
            })?;
        }
        Ok(target)
    }

    /// Reads a profile such as `cs_6_6`.
    pub fn from_profile(profile: &str) -> Option<Self> {
        let (prefix, version) = profile.split_once('_')?;
        Some(Self::new(parse_shader_model(&version.replace('_', ".")).ok()?, Stage::from_profile_prefix(prefix)?))
    }

    /// The triple in the form that clang writes.
    pub fn triple(self) -> String {
        format!("dxilv{}-unknown-shadermodel{}-{}", self.dxil, self.shader_model, self.stage.name())
    }

    /// The profile's name, such as `cs_6_6`.
    pub fn profile(self) -> String {
        format!("{}_{}_{}", self.stage.profile_prefix(), self.shader_model.major, self.shader_model.minor)
    }
}

/// As in LLVM, `6.x` is 6.8, no number is 0.0, and a model that is older than DXIL is let through.
fn parse_shader_model(text: &str) -> Result<Version, String> {
    let (oldest, newest) = (Target::OLDEST_SHADER_MODEL, Target::NEWEST_SHADER_MODEL);
    match text {
        "" => Ok(Version::default()),
        "6.x" => Ok(Version::new(6, 8)),
        _ => Version::parse(text)
            .filter(|version| *version <= newest)
            .ok_or_else(|| format!("Unsupported Shader Model version '{text}'; expected {oldest} to {newest}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn triples_give_their_profile_and_dxil_version() {
        for (triple, profile, dxil) in [
            ("dxil-pc-shadermodel6.6-compute", "cs_6_6", "1.6"),
            ("dxilv1.5-unknown-shadermodel6.0-pixel", "ps_6_0", "1.5"),
            ("dxil--shadermodel6.x-mesh", "ms_6_8", "1.8"),
            ("dxil-pc-shadermodel6-vertex", "vs_6_0", "1.0"),
            ("dxil-ms-dx", "lib_6_0", "1.0"),
        ] {
            let target = Target::parse(triple).unwrap();
            assert_eq!((target.profile().as_str(), target.dxil.to_string().as_str()), (profile, dxil));
            assert_eq!(Target::parse(&target.triple()), Ok(target));
        }
    }

    #[test]
    fn foreign_and_misspelt_triples_are_refused() {
        for triple in ["x86_64-pc-linux-gnu", "dxil-pc-shadermodel7.0-pixel", "dxil-pc-shadermodel6.0-compte"] {
            assert!(Target::parse(triple).is_err(), "{triple}");
        }
    }

    #[test]
    fn profiles_name_targets() {
        assert_eq!(Target::from_profile("lib_6_3"), Some(Target::new(Version::new(6, 3), Stage::Library)));
        assert_eq!(Target::from_profile("xs_6_3"), None);
    }
}
