//! The plain data of a shader's interface, and of two stages held against each other.

use serde::Serialize;

use crate::inspect::Bits;

macro_rules! views {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
        #[serde(rename_all = "camelCase")]
        #[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "inspect.ts", optional_fields))]
        #[non_exhaustive]
        $item
    )*};
}

views! {
    /// What an application must know of a shader.
    pub struct Reflection {
        /// Such as `pixel`. Empty if the file holds no shader.
        pub stage: &'static str,
        pub threads: Option<[u32; 3]>,
        /// Those that have elements.
        pub signatures: Vec<Signature>,
        pub resources: Vec<Resource>,
        /// The constant, texture and structured buffers among the resources.
        pub buffers: Vec<BufferLayout>,
        /// What is not known, and why.
        pub notes: Vec<String>,
    }

    pub struct Signature {
        /// `inputs`, `outputs`, `patch constants` or `primitives`.
        pub name: &'static str,
        pub elements: Vec<SignatureElement>,
    }

    /// One row of a value that passes between stages.
    pub struct SignatureElement {
        /// With its index, as in `TEXCOORD0`. A system value's index 0 is left out.
        pub semantic: String,
        pub type_name: String,
        /// `None` for a value that is not packed with the others.
        pub register: Option<u32>,
        /// Such as `zw`.
        pub components: String,
        /// Those that the code reads from an input, or writes to an output.
        pub used: String,
        /// What it means to the pipeline, or `none`.
        pub system_value: &'static str,
        pub stream: u32,
        pub bits: Bits,
    }

    pub struct Resource {
        /// Empty if the container has no names.
        pub name: String,
        /// Such as `cbuffer` or `RWTexture2D`.
        pub kind: String,
        /// As in HLSL: `u0`, or `t2–t5, space1`.
        pub registers: String,
    }

    /// The contents of a constant or texture buffer, or one element of a structured buffer.
    pub struct BufferLayout {
        pub resource: Resource,
        /// Whether it is packed in rows of 16 bytes, to which its size is rounded up.
        pub has_rows: bool,
        pub size: u32,
        /// How many of those bytes hold nothing.
        pub padding: u32,
        /// By offset, each struct before its own members. Empty if they are not known.
        pub members: Vec<BufferMember>,
        /// The bytes that hold something, by offset, for drawing.
        pub runs: Vec<ByteRun>,
        /// A C++17 struct with the same layout. Empty if the members are not known.
        pub cpp: String,
    }

    /// A member, or the padding between two.
    pub struct BufferMember {
        /// With the structs around it, as in `lights[0].colour`. Padding has none.
        pub name: String,
        /// Such as `column_major float4x4[2]`, or `padding`.
        pub type_name: String,
        /// How many structs lie around it.
        pub depth: u32,
        /// From the start of the buffer.
        pub offset: u32,
        /// Up to its last number.
        pub size: u32,
        /// From one element of an array to the next.
        pub stride: Option<u32>,
        /// Those that a bit-field takes of the integer at its offset.
        pub bits: Option<Bits>,
    }

    /// A number, a vector or a line of a matrix.
    pub struct ByteRun {
        pub label: String,
        pub offset: u32,
        pub size: u32,
        /// Counts the outermost members.
        pub owner: u32,
        /// Whether it stands for several, with their padding: the middle of a long array, or the rest of a large buffer.
        pub is_folded: bool,
    }

    /// Whether the outputs of one stage meet the inputs of the next.
    pub struct Linkage {
        /// The earlier stage, and the later one.
        pub from: &'static str,
        pub to: &'static str,
        /// Each input, then the outputs that nothing takes.
        pub rows: Vec<LinkageRow>,
        /// Each reason why Direct3D 12 refuses the pair, with what to change. None if they meet.
        pub mismatches: Vec<String>,
    }

    pub struct LinkageRow {
        pub semantic: String,
        pub output: Option<SignatureElement>,
        pub input: Option<SignatureElement>,
        /// In a few words, such as `meets` or `other register`.
        pub verdict: &'static str,
        pub fails: bool,
    }
}
