//! A function's control-flow graph.

use dixel_ir::print::{Entity, list, value_text};
use dixel_ir::{BlockId, InstId, Module, Op, SideTable, Value};
use serde::Serialize;

use super::Trace;

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
#[non_exhaustive]
pub struct GraphBlock {
    pub name: String,
    /// The line of the stage, counted from 1, that holds its first instruction.
    pub line: u32,
    /// Its instructions.
    pub lines: Vec<String>,
}

/// `from` and `to` are places in [`Graph::blocks`].
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts", optional_fields))]
#[non_exhaustive]
pub struct GraphEdge {
    pub from: usize,
    pub to: usize,
    pub label: Option<String>,
}

#[derive(Clone, PartialEq, Eq, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
#[non_exhaustive]
pub struct Graph {
    pub blocks: Vec<GraphBlock>,
    pub edges: Vec<GraphEdge>,
}

impl Trace {
    /// `None` if the stage does not define the function.
    pub fn graph(&self, stage: usize, function: &str) -> Option<Graph> {
        let (module, shown) = (self.module(stage)?, self.listing(stage)?);
        let function = module.function_named(function).filter(|&function| !module.is_declaration(function))?;
        let log_text = self.summary.imported.then(|| dixel_ir::SourceMap::single("", shown.text()));
        let listing = if self.summary.imported { list(&module).into() } else { shown };
        let mut graph = Graph::default();
        let mut places: SideTable<BlockId, usize> = SideTable::default();
        for block in module.blocks(function) {
            places[block] = graph.blocks.len();
            graph.blocks.push(GraphBlock { name: "entry".into(), line: 0, lines: Vec::new() });
        }
        for line in 0..listing.line_count() {
            let Entity::Value(subject) = listing.subject(line) else { continue };
            match subject {
                _ if module.function_of(subject) != Some(function) => {}
                Value::Block(block) => {
                    let label = listing.mentions(line).first()?;
                    graph.blocks[places[block]].name = listing.text()[label.start as usize..label.end as usize].into();
                }
                Value::Inst(inst) => {
                    let block = &mut graph.blocks[places[module[inst].block?]];
                    if block.lines.is_empty() {
                        let in_log =
                            log_text.as_ref().map(|text| text.files()[0].line_of(module.span_of(inst).start as usize));
                        block.line = in_log.unwrap_or(line as u32 + 1);
                    }
                    block.lines.push(listing.line(line).trim_start().to_owned());
                }
                _ => {}
            }
        }
        for block in module.blocks(function) {
            for (edge, target) in module.successors(block).enumerate() {
                let label = edge_label(&module, module.terminator(block)?, edge);
                graph.edges.push(GraphEdge { from: places[block], to: places[target], label });
            }
        }
        Some(graph)
    }
}

fn edge_label(module: &Module, terminator: InstId, edge: usize) -> Option<String> {
    match (module[terminator].op, edge) {
        (Op::Br, _) if module.operand_count(terminator) > 1 => Some((edge == 0).to_string()),
        (Op::Switch, 0) => Some("default".into()),
        (Op::Switch, _) => Some(value_text(module, module.operand(terminator, 2 * edge))),
        _ => None,
    }
}
