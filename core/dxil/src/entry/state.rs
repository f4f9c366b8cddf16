//! What each stage says about itself beyond its signatures.

use dixel_ir::FuncId;

/// The lanes in a wave. `max` and `preferred` are 0 unless the shader accepts a range of sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaveSize {
    pub min: u32,
    pub max: u32,
    pub preferred: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StageState {
    /// Vertex, compute, ray generation and intersection shaders have none.
    None,
    Pixel {
        early_depth_stencil: bool,
    },
    Geometry(GeometryState),
    Hull(HullState),
    Domain {
        domain: Domain,
        input_control_points: u32,
    },
    Mesh(MeshState),
    Amplification {
        payload_size: u32,
    },
    /// A callable shader's parameter counts as its payload. Only hit shaders have attributes.
    Ray {
        payload_size: u32,
        attribute_size: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GeometryState {
    pub input: InputPrimitive,
    pub max_vertex_count: u32,
    /// Bit N is set if the shader has stream N.
    pub stream_mask: u32,
    pub topology: StreamTopology,
    pub instances: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HullState {
    pub patch_function: FuncId,
    pub input_control_points: u32,
    pub output_control_points: u32,
    pub domain: Domain,
    pub partitioning: Partitioning,
    pub output: TessellatorOutput,
    /// The bits of an `f32`.
    pub max_tess_factor: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MeshState {
    pub max_vertices: u32,
    pub max_primitives: u32,
    pub topology: MeshTopology,
    pub payload_size: u32,
}

/// What a geometry shader is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputPrimitive {
    Point,
    Line,
    Triangle,
    LineAdjacency,
    TriangleAdjacency,
    /// A patch of 1 to 32 control points.
    Patch(u32),
}

impl InputPrimitive {
    const FIXED: [(Self, &str, u32, u32); 5] = [
        (Self::Point, "point", 1, 1),
        (Self::Line, "line", 2, 2),
        (Self::Triangle, "triangle", 3, 3),
        (Self::LineAdjacency, "lineadj", 6, 4),
        (Self::TriangleAdjacency, "triangleadj", 7, 6),
    ];
    /// A patch's number is this plus its control points.
    const PATCHES: u32 = 7;

    /// The name, the number in DXIL, and the count of vertices.
    fn facts(self) -> (String, u32, u32) {
        match (self, Self::FIXED.iter().find(|row| row.0 == self)) {
            (_, Some(&(_, name, number, vertices))) => (name.to_owned(), number, vertices),
            (Self::Patch(points), _) => (format!("patch{points}"), Self::PATCHES.saturating_add(points), points),
            _ => Default::default(),
        }
    }

    fn all() -> impl Iterator<Item = Self> {
        Self::FIXED.into_iter().map(|row| row.0).chain((1..=32).map(Self::Patch))
    }

    /// HLSL's keyword, or `patch3` and the like.
    pub fn name(self) -> String {
        self.facts().0
    }

    pub fn number(self) -> u32 {
        self.facts().1
    }

    pub fn vertex_count(self) -> u32 {
        self.facts().2
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|primitive| primitive.name() == name)
    }

    pub fn from_number(number: u32) -> Option<Self> {
        Self::all().find(|primitive| primitive.number() == number)
    }
}

numbered_enum! {
    /// What a geometry shader's streams hold.
    pub enum StreamTopology {
        Points = 1 => "point",
        LineStrip = 3 => "line",
        TriangleStrip = 5 => "triangle",
    }
}

numbered_enum! {
    /// The shape that the tessellator divides.
    pub enum Domain {
        Isoline = 1 => "isoline",
        Triangle = 2 => "tri",
        Quad = 3 => "quad",
    }
}

impl Domain {
    /// How many values `SV_TessFactor` and `SV_InsideTessFactor` have.
    pub fn factor_counts(self) -> (u32, u32) {
        match self {
            Self::Isoline => (2, 0),
            Self::Triangle => (3, 1),
            Self::Quad => (4, 2),
        }
    }
}

numbered_enum! {
    pub enum Partitioning {
        Integer = 1 => "integer",
        Pow2 = 2 => "pow2",
        FractionalOdd = 3 => "fractional_odd",
        FractionalEven = 4 => "fractional_even",
    }
}

numbered_enum! {
    pub enum TessellatorOutput {
        Point = 1 => "point",
        Line = 2 => "line",
        TriangleClockwise = 3 => "triangle_cw",
        TriangleCounterclockwise = 4 => "triangle_ccw",
    }
}

numbered_enum! {
    pub enum MeshTopology {
        Undefined = 0 => "undefined",
        Line = 1 => "line",
        Triangle = 2 => "triangle",
    }
}
