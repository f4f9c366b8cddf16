//! Which inputs each output depends on, and which outputs depend on the view's id.
//!
//! With view instancing, a driver computes only those outputs again for each view.

mod flow;

use self::flow::{Flow, Sources};
use super::{Element, REGISTERS, STREAMS, SignatureKind};
use crate::{Entry, Stage};

/// Components are numbered four to a register.
const COMPONENTS: u32 = 4 * REGISTERS;

/// For one list of outputs and one of inputs, the sets of outputs that depend on each input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    /// How many outputs there are.
    pub outputs: u32,
    pub on_view_id: u128,
    pub on_input: Vec<u128>,
}

/// The contents of `!dx.viewIdState`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dependencies {
    pub uses_view_id: bool,
    /// From inputs to outputs, for each stream.
    pub streams: Vec<Table>,
    /// From inputs to patch constants or primitives; in a domain shader, from patch constants to outputs.
    pub patch: Option<Table>,
}

/// How many components there are up to the last that an element of the stream has.
pub fn component_count(elements: &[Element], stream: u32) -> u32 {
    let end = |element: &Element| {
        let at = element.location?;
        Some((at.row.saturating_add(element.rows()) - 1).saturating_mul(4).saturating_add(at.column + element.columns))
    };
    elements.iter().filter(|element| element.stream == stream).filter_map(end).max().unwrap_or(0).min(COMPONENTS)
}

/// The words of a set of `count` outputs.
pub fn set_words(set: u128, count: u32) -> impl Iterator<Item = u32> {
    (0..count.div_ceil(32)).map(move |word| (set >> (32 * word)) as u32)
}

impl Dependencies {
    /// Follows values through the lowered code of an entry whose signatures are packed.
    pub fn of(module: &dixel_ir::Module, entry: &Entry) -> Self {
        let flow = Flow::of(module, entry);
        let count = |kind, stream| component_count(&entry.signatures[kind], stream);
        let mut table = |to, stream, from| {
            let sources: Vec<Sources> = (0..count(to, stream)).map(|output| flow.sources(to, stream, output)).collect();
            let those = |test: &dyn Fn(&Sources) -> bool| {
                sources.iter().rev().fold(0, |set: u128, sources| set << 1 | u128::from(test(sources)))
            };
            Table {
                outputs: count(to, stream),
                on_view_id: those(&|sources| sources.view_id),
                on_input: (0..count(from, 0)).map(|input| those(&|sources| sources.has(from, input))).collect(),
            }
        };
        Self::with_tables(entry.stage, flow.uses_view_id, &mut table)
    }

    pub fn words(&self, stage: Stage) -> Vec<u32> {
        let mut words = vec![self.streams.first().map_or(0, |table| table.on_input.len() as u32)];
        let tables = self.streams.iter().map(|table| (table, false));
        for (table, is_from_patch) in tables.chain(self.patch.iter().map(|table| (table, stage == Stage::Domain))) {
            words.push(if is_from_patch { table.on_input.len() as u32 } else { table.outputs });
            let on_view_id = (self.uses_view_id && !is_from_patch).then_some(&table.on_view_id);
            words.extend(on_view_id.into_iter().chain(&table.on_input).flat_map(|&set| set_words(set, table.outputs)));
        }
        words
    }

    /// Reads what [`Dependencies::words`] wrote for the entry. Words that are missing count as zeros.
    pub fn from_words(words: &[u32], entry: &Entry, uses_view_id: bool) -> Self {
        let mut words = words.iter().copied().skip(1);
        let mut table = |to, stream, from| {
            let outputs = component_count(&entry.signatures[to], stream);
            words.next();
            let mut set =
                || (0..outputs.div_ceil(32)).map(|at| u128::from(words.next().unwrap_or(0)) << (32 * at)).sum();
            let on_view_id = if uses_view_id && from == SignatureKind::Input { set() } else { 0 };
            let on_input = (0..component_count(&entry.signatures[from], 0)).map(|_| set()).collect();
            Table { outputs, on_view_id, on_input }
        };
        Self::with_tables(entry.stage, uses_view_id, &mut table)
    }

    /// `table` is asked, in the order of the words, with the outputs' signature and stream and the inputs' signature.
    fn with_tables(
        stage: Stage,
        uses_view_id: bool,
        table: &mut dyn FnMut(SignatureKind, u32, SignatureKind) -> Table,
    ) -> Self {
        let streams = if stage == Stage::Geometry { STREAMS } else { 1 };
        Self {
            uses_view_id,
            streams: (0..streams).map(|stream| table(SignatureKind::Output, stream, SignatureKind::Input)).collect(),
            patch: match stage {
                Stage::Hull | Stage::Mesh => Some(table(SignatureKind::Patch, 0, SignatureKind::Input)),
                Stage::Domain => Some(table(SignatureKind::Output, 0, SignatureKind::Patch)),
                _ => None,
            },
        }
    }
}
