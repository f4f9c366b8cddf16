//! What a shader's DXIL costs: its instructions by kind, in all and for each line of the source.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};

use dixel_dxil::ops::DxilOp;
use dixel_ir::{BlockId, FuncId, InstId, Module, Op, SideTable};
use serde::Serialize;

use super::Trace;

/// Past this many visits to blocks, the live values go uncounted.
const MOST_VISITS: usize = 2_000_000;
const GROUP_SHARED: u32 = 3;

/// Instructions as they stand in the code, however often they run.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
#[non_exhaustive]
pub struct Counts {
    pub arithmetic: u32,
    /// Trigonometry, exponents, logarithms and roots.
    pub transcendental: u32,
    pub samples: u32,
    /// From resources and memory.
    pub loads: u32,
    /// To resources and memory, with atomics.
    pub stores: u32,
    /// Conditional branches and switches.
    pub branches: u32,
    /// Inputs, outputs, handles, phis, wave operations and the rest.
    pub other: u32,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
#[non_exhaustive]
pub struct LineCost {
    pub file: String,
    pub line: u32,
    pub counts: Counts,
}

/// It describes DXIL, which a driver compiles further.
#[derive(Clone, PartialEq, Eq, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts", optional_fields))]
#[non_exhaustive]
pub struct Cost {
    pub counts: Counts,
    /// The size of the arrays that a thread keeps in memory.
    pub local_bytes: u32,
    pub shared_bytes: u32,
    /// The most scalars that are needed at one time, in the order in which the code stands. Absent for a huge function.
    pub peak_live_values: Option<u32>,
    /// In the order of the source.
    pub lines: Vec<LineCost>,
}

impl Counts {
    fn add(&mut self, module: &Module, inst: InstId) {
        *match module[inst].op {
            Op::FNeg | Op::Binary(_) | Op::Cast(_) | Op::ICmp(_) | Op::FCmp(_) | Op::Select => &mut self.arithmetic,
            Op::Load { .. } => &mut self.loads,
            Op::Store { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. } => &mut self.stores,
            Op::Br | Op::Switch if module.operand_count(inst) > 1 => &mut self.branches,
            Op::DebugRecord(_) => return,
            _ => match DxilOp::called_by(module, inst) {
                Some(op) => self.of_operation(op),
                None => &mut self.other,
            },
        } += 1;
    }

    fn of_operation(&mut self, op: DxilOp) -> &mut u32 {
        use DxilOp::*;
        let class_starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| op.class().starts_with(prefix));
        match op {
            Cos | Sin | Tan | Acos | Asin | Atan | Hcos | Hsin | Htan | Exp | Log | Sqrt | Rsqrt => {
                &mut self.transcendental
            }
            CBufferLoad | CBufferLoadLegacy | TextureLoad | BufferLoad | RawBufferLoad => &mut self.loads,
            TextureStore | TextureStoreSample | BufferStore | RawBufferStore => &mut self.stores,
            AtomicBinOp | AtomicCompareExchange | BufferUpdateCounter => &mut self.stores,
            SampleIndex => &mut self.other,
            _ if class_starts(&["sample", "textureGather"]) => &mut self.samples,
            _ if class_starts(&["unary", "binary", "tertiary", "quaternary", "dot", "isSpecial", "legacy"]) => {
                &mut self.arithmetic
            }
            _ => &mut self.other,
        }
    }
}

impl Trace {
    /// The cost of the last stage; `None` unless a container was written from it.
    pub fn cost(&self) -> Option<Cost> {
        self.container()?;
        let module = &*self.module(self.summary.stages.len().checked_sub(1)?)?;
        let mut cost = Cost::default();
        let mut lines: BTreeMap<_, Counts> = BTreeMap::new();
        let bytes = |ty| u32::try_from(module.types.alloc_size(ty)).unwrap_or(u32::MAX);
        for inst in module.all_insts() {
            cost.counts.add(module, inst);
            if let Some(place) = self.sources.place(module.span_of(inst)) {
                lines.entry((place.file, place.line)).or_default().add(module, inst);
            }
            if let Op::Alloca { allocated, .. } = module[inst].op {
                cost.local_bytes = cost.local_bytes.saturating_add(bytes(allocated));
            }
        }
        for global in module.globals().filter(|&global| !module[global].is_constant) {
            let total = match module.address_space(global) {
                GROUP_SHARED => &mut cost.shared_bytes,
                _ if module.initializer(global).is_some() => &mut cost.local_bytes,
                _ => continue,
            };
            *total = total.saturating_add(bytes(module[global].value_type));
        }
        cost.peak_live_values =
            module.definitions().into_iter().try_fold(0, |most, function| Some(peak_live(module, function)?.max(most)));
        let name = |file: usize| self.sources.files()[file].name.clone();
        cost.lines =
            lines.into_iter().map(|((file, line), counts)| LineCost { file: name(file), line, counts }).collect();
        Some(cost)
    }
}

/// Walks from each use of each scalar back to its definition, and counts how many such stretches cover one point.
fn peak_live(module: &Module, function: FuncId) -> Option<u32> {
    let mut positions: HashMap<InstId, usize> = HashMap::new();
    let mut extents: SideTable<BlockId, (usize, usize)> = SideTable::default();
    for block in module.blocks(function) {
        let start = positions.len();
        positions.extend(module.block_insts(block).zip(start..));
        extents[block] = (start, positions.len());
    }
    let mut steps = vec![0i32; positions.len() + 1];
    let mut visits = 0;
    for inst in module.function_insts(function).filter(|&inst| module.types.scalar_bits(module.type_of(inst)).is_some())
    {
        let home = module[inst].block?;
        let mut work = Vec::new();
        for used in module.uses(inst) {
            work.push(match module[used.user].op {
                Op::Phi => module.incoming(used.user).nth(used.index / 2).map(|(_, from)| (from, extents[from].1))?,
                _ => (module[used.user].block?, *positions.get(&used.user)?),
            });
        }
        let mut ends = HashMap::new();
        while let Some((block, end)) = work.pop() {
            visits += 1;
            match ends.entry(block) {
                Entry::Occupied(mut known) => *known.get_mut() = end.max(*known.get()),
                Entry::Vacant(first) => {
                    first.insert(end);
                    work.extend(
                        module.predecessors(block).filter(|_| block != home).map(|from| (from, extents[from].1)),
                    );
                }
            }
        }
        if visits > MOST_VISITS {
            return None;
        }
        for (block, end) in ends {
            steps[if block == home { positions[&inst] } else { extents[block].0 }] += 1;
            steps[end] -= 1;
        }
    }
    let live = steps.iter().scan(0, |live, step| {
        *live += step;
        Some(*live)
    });
    live.max()?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn instructions_are_counted_by_kind_and_line_and_a_loop_keeps_its_inputs_live() {
        let source = r#"target triple = "dxil-pc-shadermodel6.6-library"
            define float @f(float %x) "hlsl.export" {
            entry:
              %a = fmul float %x, %x
              %b = call float @llvm.sin(float %a)
              br label %loop
            loop:
              %sum = phi float [ %a, %entry ], [ %next, %loop ]
              %more = fadd float %sum, %b
              %next = fadd float %more, %a
              %again = fcmp olt float %next, 9.0
              br i1 %again, label %loop, label %done
            done:
              ret float %next
            }"#;
        let cost = Trace::new(source, &crate::Options::default()).cost().unwrap();
        assert_eq!(
            cost.counts,
            Counts { arithmetic: 4, transcendental: 1, branches: 1, other: 3, ..Counts::default() }
        );
        assert_eq!(cost.lines.iter().find(|line| line.counts.transcendental == 1).unwrap().line, 5);
        // %a, %b, %next and %again.
        assert_eq!(cost.peak_live_values, Some(4));
    }
}
