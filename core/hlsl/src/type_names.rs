//! The names of the types that are built in.

use crate::types::{ObjectKind, Scalar, Shape};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum BuiltinType {
    Void,
    String,
    /// The scalar as it is without `-enable-16bit-types`.
    Numeric(Scalar, Shape),
    /// `vector<T, N>`
    Vector,
    /// `matrix<T, R, C>`
    Matrix,
    Object(ObjectKind),
    RayDescription,
    TriangleAttributes,
    /// A name for `uint`, such as `RAY_FLAG`.
    Flags,
    /// `SAMPLER_FEEDBACK_MIN_MIP` or `SAMPLER_FEEDBACK_MIP_REGION_USED`, by number.
    Feedback(u32),
    /// What it belongs to, which is not supported.
    Refused(&'static str),
}

impl BuiltinType {
    /// Whether `<` after its name opens template arguments.
    pub fn is_template(self) -> bool {
        matches!(self, Self::Vector | Self::Matrix | Self::Object(_) | Self::Refused(_))
    }
}

pub fn builtin_type(name: &str) -> Option<BuiltinType> {
    Some(match name {
        "void" => BuiltinType::Void,
        "string" => BuiltinType::String,
        "vector" => BuiltinType::Vector,
        "matrix" => BuiltinType::Matrix,
        "sampler" => BuiltinType::Object(ObjectKind::Sampler),
        "RayDesc" => BuiltinType::RayDescription,
        "BuiltInTriangleIntersectionAttributes" => BuiltinType::TriangleAttributes,
        "SAMPLER_FEEDBACK_MIN_MIP" => BuiltinType::Feedback(0),
        "SAMPLER_FEEDBACK_MIP_REGION_USED" => BuiltinType::Feedback(1),
        "RAY_FLAG" | "COMMITTED_STATUS" | "CANDIDATE_TYPE" | "MEMORY_TYPE_FLAG" | "BARRIER_SEMANTIC_FLAG" => {
            BuiltinType::Flags
        }
        "DispatchNodeInputRecord"
        | "RWDispatchNodeInputRecord"
        | "GroupNodeInputRecords"
        | "RWGroupNodeInputRecords"
        | "ThreadNodeInputRecord"
        | "RWThreadNodeInputRecord"
        | "EmptyNodeInput"
        | "NodeOutput"
        | "NodeOutputArray"
        | "EmptyNodeOutput"
        | "EmptyNodeOutputArray"
        | "ThreadNodeOutputRecords"
        | "GroupNodeOutputRecords" => BuiltinType::Refused("work graphs"),
        "texture" | "Texture" | "sampler1D" | "sampler2D" | "sampler3D" | "samplerCUBE" | "BlendState"
        | "DepthStencilState" | "DepthStencilView" | "RasterizerState" | "RenderTargetView" | "ComputeShader"
        | "DomainShader" | "GeometryShader" | "HullShader" | "PixelShader" | "VertexShader" | "pixelfragment"
        | "vertexfragment" | "StateBlock" => BuiltinType::Refused("effects"),
        _ => return ObjectKind::from_name(name).map(BuiltinType::Object).or_else(|| numeric(name)),
    })
}

fn numeric(name: &str) -> Option<BuiltinType> {
    let (stem, shape) = match name.as_bytes() {
        [.., rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => (3, Shape::matrix(rows - b'0', columns - b'0')),
        [.., lanes @ b'1'..=b'4'] => (1, Shape::Vector(lanes - b'0')),
        _ => (0, Shape::Scalar),
    };
    let scalar = match &name[..name.len() - stem] {
        "dword" | "uint32_t" => Scalar::Uint,
        "int32_t" => Scalar::Int,
        "float32_t" => Scalar::Float,
        "float64_t" => Scalar::Double,
        "min10float" => Scalar::Min16Float,
        "min12int" => Scalar::Min16Int,
        other => Scalar::from_name(other)?,
    };
    Some(BuiltinType::Numeric(scalar, shape))
}
