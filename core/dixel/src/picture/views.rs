//! What a picture offers and tells, as plain data.

use serde::Serialize;

/// What can be set.
#[derive(Clone, PartialEq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "picture.ts"))]
#[non_exhaustive]
pub struct Controls {
    /// `pixel` or `compute`.
    #[cfg_attr(test, ts(type = "\"pixel\" | \"compute\""))]
    pub kind: &'static str,
    /// The semantic or the texture that is shown.
    pub output: String,
    pub members: Vec<Member>,
    pub textures: Vec<Texture>,
    /// The names of the built-in patterns.
    pub patterns: Vec<&'static str>,
}

/// A scalar, a vector or a matrix in a constant buffer.
#[derive(Clone, PartialEq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "picture.ts"))]
#[non_exhaustive]
pub struct Member {
    /// Such as `lights[0].colour`.
    pub name: String,
    #[serde(rename = "type")]
    #[cfg_attr(test, ts(type = "\"float\" | \"int\" | \"uint\" | \"bool\""))]
    pub scalar: &'static str,
    /// A vector has one row.
    pub rows: u32,
    pub columns: u32,
    pub buffer: String,
    pub offset: u32,
    /// Row by row.
    pub values: Vec<f64>,
    /// Whether its name says that it holds the picture's size, which it follows until it is set.
    pub automatic: bool,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "picture.ts"))]
#[non_exhaustive]
pub struct Texture {
    pub name: String,
    /// One of [`Controls::patterns`], or `image`.
    pub pattern: &'static str,
}

/// What happened in one pixel, or in the thread with its coordinates.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "picture.ts", optional_fields))]
#[non_exhaustive]
pub struct Probe {
    /// The picture's four channels there, before they are clamped. A discarded pixel has none.
    pub colour: Vec<String>,
    pub discarded: bool,
    /// The instructions that ran in the chosen stage.
    pub lines: Vec<LineValue>,
    /// What the variables of the functions that ran hold in the end.
    pub variables: Vec<Variable>,
    /// Where the NaN that reached the output arose, or else the first.
    pub nan: Option<NanSource>,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "picture.ts"))]
#[non_exhaustive]
pub struct LineValue {
    /// In the stage's text, from 1.
    pub line: u32,
    /// The last that it gave. It is empty if the instruction has none to show.
    pub value: String,
    /// How often it ran.
    pub count: u32,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "picture.ts"))]
#[non_exhaustive]
pub struct Variable {
    pub name: String,
    /// Where it is declared.
    pub file: String,
    pub line: u32,
    pub value: String,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "picture.ts", optional_fields))]
#[non_exhaustive]
pub struct NanSource {
    /// The instruction's text, and its line in the chosen stage.
    pub instruction: String,
    pub line: u32,
    /// Where it came from, if that is known.
    pub file: Option<String>,
    pub source_line: Option<u32>,
}
