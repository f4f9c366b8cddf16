//! Places in the source, and the expression that one of them points at.

use std::ops::Range;

use dixel_ir::print::{Entity, Listing};
use dixel_ir::{FileIndex, Id, InstId, SideTable, SourceMap, Span, Value};
use serde::{Deserialize, Serialize};

use super::{Place, Trace};
use crate::input::normalized;
use crate::{Language, Site};

/// A character of a stage, or without one of a source file: the main one, unless another is named.
/// Lines and UTF-16 columns count from 1.
#[derive(Clone, PartialEq, Eq, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts", optional_fields))]
#[non_exhaustive]
pub struct Spot {
    pub stage: Option<usize>,
    pub file: Option<String>,
    pub line: u32,
    pub column: u32,
}

impl Spot {
    pub fn in_file(file: &str, line: u32, column: u32) -> Self {
        Self { stage: None, file: Some(file.to_owned()), line, column }
    }
}

impl From<Place> for Spot {
    fn from(Place { stage, line, column }: Place) -> Self {
        Self { stage, file: None, line, column }
    }
}

/// A range of a source file. Lines and UTF-16 columns count from 1. IR's file has no name.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
#[non_exhaustive]
pub struct SourceRange {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    /// Just past the range.
    pub end_column: u32,
}

impl SourceRange {
    pub(super) fn of(sources: &SourceMap, span: Span) -> Option<Self> {
        Some(Self::from(Site::of(sources, span)?))
    }
}

impl From<Site> for SourceRange {
    fn from(Site { file, location: at, .. }: Site) -> Self {
        Self { file, line: at.line, column: at.column, end_line: at.end_line, end_column: at.end_column }
    }
}

/// Some text of one file.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Extent {
    pub file: FileIndex,
    pub bytes: Range<usize>,
}

impl Extent {
    pub fn holds(&self, other: &Self) -> bool {
        self.file == other.file && self.bytes.start <= other.bytes.start && other.bytes.end <= self.bytes.end
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.file == other.file && self.bytes.start < other.bytes.end && other.bytes.start < self.bytes.end
    }
}

/// An expression of HLSL, and its instructions in any stage.
pub(super) struct Expression {
    pub extent: Extent,
    /// Those that were made for the expression itself.
    pub own: SideTable<InstId, bool>,
    /// Those, and the instructions of its parts.
    pub within: SideTable<InstId, bool>,
}

impl Trace {
    /// Where a span's text is: at the use of its outermost macro, then in each macro's definition.
    pub(super) fn extents(&self, span: Span) -> impl Iterator<Item = Extent> {
        let spellings = self.sources.macro_trail(span).into_iter().map(|step| step.spelling);
        let ranges = [span].into_iter().chain(spellings).filter_map(|span| self.sources.file_range(span));
        ranges.map(|(file, bytes)| Extent { file, bytes })
    }

    /// The character at a spot of the source.
    pub(super) fn character(&self, spot: &Spot) -> Option<Extent> {
        let files = self.sources.files();
        let named = |name: &str| files.iter().position(|file| normalized(&file.name) == normalized(name));
        let file = spot.file.as_deref().map_or(Some(0), named)?;
        let line = files.get(file)?.line_range(spot.line)?;
        let start = line.start + byte_offset(&files[file].text[line.clone()], spot.column);
        Some(Extent { file, bytes: start..start + 1 })
    }

    /// Whether a spot is in HLSL or in its tree, and not in IR.
    pub(super) fn is_before_ir(&self, spot: &Spot) -> bool {
        self.summary.language == Language::Hlsl && spot.stage.is_none_or(|stage| stage < self.line_spans.len())
    }

    /// The smallest expression around a spot of the source that has instructions, or what a line of a text stage shows.
    pub(super) fn expression(&self, spot: &Spot) -> Option<Expression> {
        let extent = match spot.stage {
            Some(stage) => self.extents(*self.line_spans[stage].get(spot.line.checked_sub(1)? as usize)?).next()?,
            None => {
                let character = self.character(spot)?;
                let extents = self.stamps.iter().flat_map(|stamp| self.extents(stamp.span));
                let line = self.sources.files()[character.file].line_range(spot.line)?;
                // A loop's branch may have the whole loop for its span, which is not what a click in its body means.
                let is_near = |extent: &Extent| line.contains(&extent.bytes.start) || extent.bytes.len() <= NEAR;
                extents
                    .filter(|extent| extent.holds(&character) && is_near(extent))
                    .min_by_key(|extent| extent.bytes.len())?
            }
        };
        let (mut own, mut within) = (SideTable::default(), SideTable::default());
        for (index, stamp) in self.stamps.iter().enumerate() {
            for other in self.extents(stamp.span).filter(|other| extent.holds(other)) {
                within[InstId::from_index(index)] = true;
                own[InstId::from_index(index)] |= other == extent;
            }
        }
        Some(Expression { extent, own, within })
    }

    /// The source that a line of a stage, counted from 0, was made from.
    pub(super) fn span_of_line(&self, stage: usize, listing: &Listing, line: usize) -> Span {
        match (self.line_spans.get(stage), listing.subject(line)) {
            (Some(spans), _) => spans.get(line).copied().unwrap_or_default(),
            (_, Entity::Value(Value::Inst(inst))) => {
                self.stamps.get(inst.index()).map_or(Span::NONE, |stamp| stamp.span)
            }
            (_, Entity::Value(value @ (Value::Func(_) | Value::Global(_)))) => {
                self.module(stage).map_or(Span::NONE, |module| module.span_of(value))
            }
            _ => Span::NONE,
        }
    }

    /// The line that holds a span, if that is in the main file.
    pub(super) fn source_line(&self, span: Span) -> Option<u32> {
        let (_, bytes) = self.sources.file_range(span).filter(|(file, _)| *file == 0)?;
        Some(self.sources.files()[0].line_of(bytes.start))
    }
}

/// The bytes of an expression that may run over a few lines.
const NEAR: usize = 400;

pub(super) fn byte_offset(line: &str, column: u32) -> usize {
    let mut units = 0;
    let reaches_column = |&(_, character): &(usize, char)| {
        units += character.len_utf16() as u32;
        units >= column
    };
    line.char_indices().find(reaches_column).map_or(line.len(), |(offset, _)| offset)
}
