//! Semantics, the points at which a signature stands, and what each semantic means at each point.

use crate::{Stage, Version};

numbered_enum! {
    /// What a semantic's name stands for.
    pub enum SemanticKind {
        Arbitrary = 0 => "Arbitrary",
        VertexId = 1 => "SV_VertexID",
        InstanceId = 2 => "SV_InstanceID",
        Position = 3 => "SV_Position",
        RenderTargetArrayIndex = 4 => "SV_RenderTargetArrayIndex",
        ViewportArrayIndex = 5 => "SV_ViewportArrayIndex",
        ClipDistance = 6 => "SV_ClipDistance",
        CullDistance = 7 => "SV_CullDistance",
        OutputControlPointId = 8 => "SV_OutputControlPointID",
        DomainLocation = 9 => "SV_DomainLocation",
        PrimitiveId = 10 => "SV_PrimitiveID",
        GsInstanceId = 11 => "SV_GSInstanceID",
        SampleIndex = 12 => "SV_SampleIndex",
        IsFrontFace = 13 => "SV_IsFrontFace",
        Coverage = 14 => "SV_Coverage",
        InnerCoverage = 15 => "SV_InnerCoverage",
        Target = 16 => "SV_Target",
        Depth = 17 => "SV_Depth",
        DepthLessEqual = 18 => "SV_DepthLessEqual",
        DepthGreaterEqual = 19 => "SV_DepthGreaterEqual",
        StencilRef = 20 => "SV_StencilRef",
        DispatchThreadId = 21 => "SV_DispatchThreadID",
        GroupId = 22 => "SV_GroupID",
        GroupIndex = 23 => "SV_GroupIndex",
        GroupThreadId = 24 => "SV_GroupThreadID",
        TessFactor = 25 => "SV_TessFactor",
        InsideTessFactor = 26 => "SV_InsideTessFactor",
        ViewId = 27 => "SV_ViewID",
        Barycentrics = 28 => "SV_Barycentrics",
        ShadingRate = 29 => "SV_ShadingRate",
        CullPrimitive = 30 => "SV_CullPrimitive",
        StartVertexLocation = 31 => "SV_StartVertexLocation",
        StartInstanceLocation = 32 => "SV_StartInstanceLocation",
    }
}

numbered_enum! {
    /// Where values enter or leave a stage.
    pub enum SigPoint {
        VsIn = 0 => "vertex shader input",
        VsOut = 1 => "vertex shader output",
        PcIn = 2 => "patch constant function input",
        HsIn = 3 => "hull shader input",
        HsCpIn = 4 => "hull shader input control point",
        HsCpOut = 5 => "hull shader output control point",
        PcOut = 6 => "patch constant function output",
        DsIn = 7 => "domain shader input",
        DsCpIn = 8 => "domain shader input control point",
        DsOut = 9 => "domain shader output",
        GsVIn = 10 => "geometry shader input vertex",
        GsIn = 11 => "geometry shader input",
        GsOut = 12 => "geometry shader output",
        PsIn = 13 => "pixel shader input",
        PsOut = 14 => "pixel shader output",
        CsIn = 15 => "compute shader input",
        MsIn = 16 => "mesh shader input",
        MsOut = 17 => "mesh shader output vertex",
        MsPOut = 18 => "mesh shader output primitive",
        AsIn = 19 => "amplification shader input",
    }
}

/// One of an entry's three signatures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SignatureKind {
    Input,
    Output,
    /// A hull or domain shader's patch constants, or a mesh shader's primitives.
    Patch,
}

impl SignatureKind {
    pub const ALL: [Self; 3] = [Self::Input, Self::Output, Self::Patch];
}

/// How a semantic is treated at a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpretation {
    /// An element like any of the user's own, whose kind is `Arbitrary` whatever its name.
    Arbitrary,
    SystemValue,
    /// A value that the system makes, which is packed to the right of all others.
    Generated,
    /// No element: an operation gives the value.
    NotInSignature,
    /// An element that has no register.
    NotPacked,
    /// An element whose register is its semantic index.
    Target,
    TessFactor,
    /// An operation gives the value, but the input signature has an element for it, without a register.
    Shadow,
    ClipCull,
}

impl Interpretation {
    pub fn has_register(self) -> bool {
        !matches!(self, Self::NotInSignature | Self::NotPacked | Self::Shadow)
    }
}

/// Splits `TEXCOORD3` into its name and its index, which is 0 if it is left out.
pub fn split_semantic(semantic: &str) -> (&str, u32) {
    let name = semantic.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let digits = &semantic[name.len()..];
    (name, if digits.is_empty() { 0 } else { digits.parse().unwrap_or(u32::MAX) })
}

impl SemanticKind {
    /// The kind of a name without its index, in any letter case. `None` for an unknown name that starts with `SV_`.
    pub fn of(name: &str) -> Option<Self> {
        if !name.get(..3).is_some_and(|prefix| prefix.eq_ignore_ascii_case("SV_")) {
            return Some(Self::Arbitrary);
        }
        Self::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    /// The first shader model that has the semantic.
    pub fn first_shader_model(self) -> Version {
        let minor = match self {
            Self::ViewId | Self::Barycentrics => 1,
            Self::ShadingRate => 4,
            Self::StartVertexLocation | Self::StartInstanceLocation => 8,
            _ => 0,
        };
        Version::new(6, minor)
    }

    /// `None` where the semantic may not stand.
    pub fn interpretation(self, point: SigPoint) -> Option<Interpretation> {
        use Interpretation::*;
        use SigPoint::*;
        let is_vertex = point.is_interpolated() && point != MsPOut;
        let is_classic_vertex = is_vertex && point != MsOut;
        Some(match (self, point) {
            (Self::Arbitrary, VsIn | PcOut | DsIn | MsPOut) => Arbitrary,
            (Self::Arbitrary, _) if is_vertex => Arbitrary,
            (Self::VertexId | Self::InstanceId, VsIn) => SystemValue,
            (Self::InstanceId, _) if is_classic_vertex => Arbitrary,
            (
                Self::Position
                | Self::RenderTargetArrayIndex
                | Self::ViewportArrayIndex
                | Self::ClipDistance
                | Self::CullDistance,
                VsIn | PcOut | DsIn,
            ) => Arbitrary,
            (Self::Position, _) if is_vertex => SystemValue,
            (Self::ClipDistance | Self::CullDistance, _) if is_vertex => ClipCull,
            (Self::RenderTargetArrayIndex | Self::ViewportArrayIndex | Self::ShadingRate, _)
                if is_classic_vertex || point == MsPOut =>
            {
                SystemValue
            }
            (Self::PrimitiveId, MsPOut) => SystemValue,
            (Self::PrimitiveId | Self::IsFrontFace, GsOut | PsIn) => Generated,
            (Self::PrimitiveId, GsIn) | (Self::SampleIndex, PsIn) => Shadow,
            (Self::Target, PsOut) => Target,
            (Self::TessFactor | Self::InsideTessFactor, PcOut | DsIn) => TessFactor,
            (
                Self::Coverage | Self::Depth | Self::DepthLessEqual | Self::DepthGreaterEqual | Self::StencilRef,
                PsOut,
            )
            | (Self::Barycentrics, PsIn)
            | (Self::CullPrimitive, MsPOut) => NotPacked,
            (Self::OutputControlPointId, HsIn)
            | (Self::DomainLocation, DsIn)
            | (Self::PrimitiveId, PcIn | HsIn | DsIn)
            | (Self::GsInstanceId, GsIn)
            | (Self::Coverage | Self::InnerCoverage | Self::CullPrimitive, PsIn)
            | (Self::DispatchThreadId | Self::GroupId | Self::GroupIndex | Self::GroupThreadId, CsIn | MsIn | AsIn)
            | (Self::ViewId, VsIn | PcIn | HsIn | DsIn | GsIn | PsIn | MsIn)
            | (Self::StartVertexLocation | Self::StartInstanceLocation, VsIn) => NotInSignature,
            _ => return None,
        })
    }

    pub fn is_depth(self) -> bool {
        matches!(self, Self::Depth | Self::DepthLessEqual | Self::DepthGreaterEqual)
    }
}

impl SigPoint {
    /// The point of a stage's signature, if the stage has that signature.
    pub fn of(stage: Stage, signature: SignatureKind) -> Option<Self> {
        let points = match stage {
            Stage::Vertex => [Some(Self::VsIn), Some(Self::VsOut), None],
            Stage::Hull => [Self::HsCpIn, Self::HsCpOut, Self::PcOut].map(Some),
            Stage::Domain => [Self::DsCpIn, Self::DsOut, Self::DsIn].map(Some),
            Stage::Geometry => [Some(Self::GsVIn), Some(Self::GsOut), None],
            Stage::Pixel => [Some(Self::PsIn), Some(Self::PsOut), None],
            Stage::Mesh => [None, Some(Self::MsOut), Some(Self::MsPOut)],
            _ => [None; 3],
        };
        points[signature as usize]
    }

    /// The signature that holds the point's elements, if it has any.
    pub fn signature(self) -> Option<SignatureKind> {
        use SigPoint::*;
        match self {
            VsIn | HsCpIn | DsCpIn | GsVIn | GsIn | PsIn => Some(SignatureKind::Input),
            VsOut | HsCpOut | DsOut | GsOut | PsOut | MsOut => Some(SignatureKind::Output),
            PcOut | DsIn | MsPOut => Some(SignatureKind::Patch),
            PcIn | HsIn | CsIn | MsIn | AsIn => None,
        }
    }

    /// Whether the point's elements have an interpolation mode.
    pub fn is_interpolated(self) -> bool {
        use SigPoint::*;
        matches!(self, VsOut | HsCpIn | HsCpOut | DsCpIn | DsOut | GsVIn | GsOut | PsIn | MsOut | MsPOut)
    }

    pub fn is_output(self) -> bool {
        use SigPoint::*;
        matches!(self, VsOut | HsCpOut | PcOut | DsOut | GsOut | PsOut | MsOut | MsPOut)
    }
}
