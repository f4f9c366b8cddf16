//! A shader as the machine runs it: a list of steps on scalar registers.

use std::ops::Range;

use dixel_dxil::ResourceKind;
use dixel_dxil::ops::DxilOp;
use dixel_ir::InstId;
use smallvec::SmallVec;

use crate::error::Error;
use crate::machine::Byte;
use crate::pipeline::{Class, Place};
use crate::scalar::{Kind, Pure, Scalar};

/// Where a scalar operand is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Register(u32),
    Constant(u32),
}

impl Slot {
    /// The first constant, which also stands for an absent operand.
    pub const ZERO: Self = Self::Constant(0);
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub action: Action,
    /// The register that takes the result, if there is one.
    pub result: u32,
    pub operands: [Slot; 3],
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Lane(LaneAction),
    /// Runs this many following steps for one lane after another, which makes them atomic.
    Serial(u32),
    /// Combines operand 0 over the active lanes in the mask of operand 1. With no such lane it gives operand 2.
    /// Helper lanes take no part.
    Fold(Pure),
    /// Operand 0, of this many bits, in the lane that operand 1 names.
    ReadLane(u8),
    /// The mask of the lanes in which operand 0 is the same.
    Match,
    Barrier,
    /// Takes the edge that operand 0 selects from an entry of `Code::branches`.
    Branch(u32),
    Call(u32),
    Return,
    /// Ends the run with an entry of `Code::errors`.
    Fail(u32),
}

/// What a lane does without regard to the others.
#[derive(Clone, Copy, Debug)]
pub enum LaneAction {
    Pure(Pure),
    System(System),
    /// Pointer.
    Load {
        kind: Kind,
        offset: u32,
    },
    /// Pointer, value.
    Store {
        kind: Kind,
        offset: u32,
    },
    /// Destination, source, length.
    CopyBytes,
    /// Destination, byte, length.
    FillBytes,
    /// Makes the whole variable that operand 0 points into undefined.
    Forget,
    /// Ends the run if operand 0 is false.
    Assume,
    /// Puts the run in doubt if operand 0, whether a variable index names a lane of its vector, is false. The IR
    /// gives poison then, but HLSL promises nothing, and DXIL keeps such a vector in memory.
    NoteLaneIndex,
    /// Notes undefined behaviour if operand 0 points into a variable, at an offset that operand 1 does not divide.
    NoteAlignment,
    /// Operand 0, a pointer, which is poison unless operand 1 says that its last index lay inside its array.
    CheckIndex,
    /// The handle of the resource at an index into an entry of `Code::resources`.
    Handle(u32),
    /// The same resource in another shape.
    Reshape(Shape),
    /// A pointer from a handle, an index and a byte offset.
    Element,
    /// Handle, direction.
    UpdateCounter,
    /// One of the four numbers that `GetDimensions` gives for a handle and a mip.
    Dimension(u8),
    /// A pointer from a handle, a mip or a sample, and the coordinates in an entry of `Code::operand_lists`.
    Texel(u32),
    /// An entry of `Code::lookups`. It sets four registers.
    LookUp(u32),
    /// A coordinate of a sample's position, from the number of samples and its index.
    SamplePosition(u8),
    /// Row, column, and which pixel of the quad, in the element that has this first entry and length in `Code::rows`.
    Input([u32; 2]),
    /// The input that operand 0 was loaded from, in the pixel of the quad that operand 1 names as for `Input`.
    SameInput,
    /// Row, column, value.
    Output([u32; 2]),
    /// Makes the lane a helper if operand 0 is true.
    Discard,
    /// An operation on an entry of `Code::operand_lists`.
    RayQuery(DxilOp, u32),
}

#[derive(Clone, Copy, Debug)]
pub enum System {
    Thread(usize),
    Group(usize),
    ThreadInGroup(usize),
    IndexInGroup,
    Lane,
    LaneCount,
    /// The mask of the lanes before this one.
    EarlierLanes,
    IsHelper,
    /// The samples in a pixel of the render target.
    SampleCount,
}

/// A read through a sampler.
#[derive(Clone, Copy, Debug)]
pub struct Lookup {
    pub purpose: Purpose,
    pub texture: Slot,
    pub sampler: Slot,
    pub coordinates: [Slot; 4],
    pub offsets: [Slot; 3],
    pub level: Level,
    /// The least level of detail.
    pub clamp: Option<Slot>,
    /// What texels are compared with.
    pub reference: Option<Slot>,
    /// The kind of the results.
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Sample,
    /// One channel of four texels.
    Gather(u8),
    GatherRaw,
    Level {
        is_clamped: bool,
    },
}

/// How a lookup comes by its level of detail.
#[derive(Clone, Copy, Debug)]
pub enum Level {
    /// From the coordinates in the quad.
    Implicit {
        bias: Slot,
    },
    Given(Slot),
    Gradients([[Slot; 3]; 2]),
}

/// The output that says whether a pixel was discarded.
pub const DISCARD: &str = "discard";

/// A row of a signature.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// In capitals and with its index, as in `TEXCOORD0`.
    pub semantic: String,
    pub is_output: bool,
    pub is_float: bool,
    pub is_signed: bool,
    /// Whether it is the same throughout a triangle.
    pub is_flat: bool,
    /// Whether it is interpolated without regard to perspective.
    pub is_screen_linear: bool,
    pub columns: u32,
}

/// The stages that can be run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Compute,
    Vertex,
    Pixel,
}

/// Where an instruction of the module went.
#[derive(Clone, Debug)]
pub struct Decoded {
    pub inst: InstId,
    /// A step that runs whenever the instruction does.
    pub step: u32,
    pub results: SmallVec<[Slot; 4]>,
}

/// How a shader addresses a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// By byte: a byte-address buffer or a constant buffer.
    Bytes,
    Structured {
        stride: u32,
    },
    /// By element, converted to components of 2 or 4 bytes. A 64-bit value spans two components.
    Typed {
        component_bytes: u8,
    },
    /// As `Typed`, by coordinates.
    Texture {
        kind: ResourceKind,
        component_bytes: u8,
    },
    Sampler,
    /// An acceleration structure.
    Scene,
}

impl Shape {
    /// The size of a component, if elements are converted from a format.
    pub fn component_bytes(self) -> Option<u8> {
        match self {
            Self::Typed { component_bytes } | Self::Texture { component_bytes, .. } => Some(component_bytes),
            _ => None,
        }
    }
}

/// A resource, or an array of them, that a shader makes handles for.
#[derive(Clone, Debug, PartialEq)]
pub struct Resource {
    pub name: String,
    pub class: Class,
    /// The place of the first element.
    pub place: Place,
    /// `None` for an unbounded array.
    pub count: Option<u32>,
    pub shape: Shape,
    /// The scalars of an element and their byte offsets, where the shader says.
    pub fields: Vec<(u32, Kind)>,
    /// The bytes of a constant buffer.
    pub size: u32,
    /// Whether its registers are the first that were free, as opposed to given.
    pub is_implicit: bool,
}

impl Resource {
    /// An unbounded array of which nothing more is known.
    pub fn unknown(class: Class, place: Place, shape: Shape) -> Self {
        Self { name: String::new(), class, place, count: None, shape, fields: Vec::new(), size: 0, is_implicit: false }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Edge {
    /// Lanes wait at their edges, and those at the lowest rank go on first.
    pub rank: u32,
    pub target: u32,
    /// The entries of `Code::moves` that set the target's phis.
    pub moves: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Branch {
    /// Sorted values, each with its index into `Code::edges`.
    pub cases: Vec<(u128, u32)>,
    pub default: u32,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    /// The alloca or the global, if it is one.
    pub value: Option<dixel_ir::Value>,
    pub home: Home,
    pub size: u32,
}

#[derive(Clone, Debug)]
pub enum Home {
    /// At a byte offset into each thread's own memory.
    Private(usize),
    Shared(usize),
    Constant(usize),
    /// In the constant buffer whose handle the variable `holder` holds. `offsets` places each of its bytes.
    Member {
        holder: u32,
        offsets: Vec<u32>,
    },
}

#[derive(Debug, Default)]
pub struct Code {
    pub steps: Vec<Step>,
    /// The instruction that each step came from.
    pub sources: Vec<Option<InstId>>,
    /// The first step of each function. The entry point is first; before it come the calls of constructors.
    pub functions: Vec<u32>,
    pub branches: Vec<Branch>,
    pub edges: Vec<Edge>,
    pub moves: Vec<(u32, Slot)>,
    pub lookups: Vec<Lookup>,
    pub operand_lists: Vec<Vec<Slot>>,
    pub rows: Vec<Row>,
    pub instructions: Vec<Decoded>,
    pub errors: Vec<Error>,
    pub constants: Vec<Scalar>,
    pub registers: u32,
    pub resources: Vec<Resource>,
    pub variables: Vec<Variable>,
    /// What each kind of memory holds at the start.
    pub private: Vec<Byte>,
    pub shared: Vec<Byte>,
    pub constant: Vec<Byte>,
    /// The entry point's name.
    pub name: String,
    pub stage: Stage,
    /// Ones for a vertex or a pixel shader.
    pub group_size: [u32; 3],
    pub wave_size: Option<u32>,
    pub has_barrier: bool,
    pub has_quads: bool,
    /// Whether a lane can see those outside its quad.
    pub has_wave_operations: bool,
    pub can_discard: bool,
    /// Whether loaded inputs remember where they came from, because they are evaluated anew by their values.
    pub traces_inputs: bool,
    /// See `Program::lenient`.
    pub is_lenient: bool,
}
