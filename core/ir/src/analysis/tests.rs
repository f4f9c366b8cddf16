//! The analyses of control flow against their definitions, on random graphs.

use proptest::prelude::*;

use super::loops::Loops;
use crate::{BlockId, Builder, FuncId, Module, Position, TypeId};

const BLOCKS: usize = 14;

/// Each block's two successors.
type Edges = [(usize, usize)];

fn graphs() -> impl Strategy<Value = Vec<(usize, usize)>> {
    prop::collection::vec((1..BLOCKS, 1..BLOCKS), BLOCKS)
}

fn build(edges: &Edges) -> (Module, FuncId, Vec<BlockId>) {
    let mut module = Module::default();
    let ty = module.types.function(TypeId::VOID, &[]);
    let function = module.add_function("f", ty);
    let blocks: Vec<BlockId> = edges.iter().map(|_| module.append_block(function, "")).collect();
    let condition = module.const_bool(true);
    for (&block, &(left, right)) in blocks.iter().zip(edges) {
        Builder::new(&mut module, Position::End(block), None).branch(condition, blocks[left], blocks[right]);
    }
    (module, function, blocks)
}

fn reaches(edges: &Edges, start: usize, goal: usize, avoided: usize) -> bool {
    let (mut seen, mut stack) = (vec![false; edges.len()], vec![start]);
    while let Some(block) = stack.pop() {
        if block != avoided && !std::mem::replace(&mut seen[block], true) {
            stack.extend([edges[block].0, edges[block].1]);
        }
    }
    seen[goal]
}

proptest! {
    #[test]
    fn a_block_dominates_what_cannot_be_reached_without_it_after_any_edit(
        mut edges in graphs(),
        edits in prop::collection::vec((0..BLOCKS, 1..BLOCKS, any::<bool>()), 4),
    ) {
        let (mut module, function, blocks) = build(&edges);
        for (from, to, replaces_branch) in edits {
            let dominators = module.dominators(function);
            for upper in 0..BLOCKS {
                for lower in 0..BLOCKS {
                    let expected = !reaches(&edges, 0, lower, upper);
                    prop_assert_eq!(dominators.dominates(blocks[upper], blocks[lower]), expected);
                }
            }
            let branch = module.terminator(blocks[from]).unwrap();
            if replaces_branch {
                Builder::before(&mut module, branch).jump(blocks[to]);
                module.dominators(function);
                module.erase(branch);
                edges[from] = (to, to);
            } else if module.operand_count(branch) == 3 {
                module.set_operand(branch, 1, blocks[to]);
                edges[from].0 = to;
            }
        }
    }

    #[test]
    fn the_nearest_marked_block_is_the_first_on_the_way_up(edges in graphs(), marks in any::<u16>()) {
        let (module, function, blocks) = build(&edges);
        let marked: Vec<BlockId> = (0..BLOCKS).filter(|at| marks >> at & 1 == 1).map(|at| blocks[at]).collect();
        let dominators = module.dominators(function);
        let nearest = dominators.nearest_among(marked.iter().copied());
        for &block in dominators.blocks() {
            let mut way_up = std::iter::successors(Some(block), |&below| dominators.immediate(below));
            prop_assert_eq!(nearest(block), way_up.find(|above| marked.contains(above)));
        }
    }

    #[test]
    fn a_loop_holds_what_reaches_a_latch_without_passing_its_header(edges in graphs()) {
        let (module, function, blocks) = build(&edges);
        let dominators = module.dominators(function);
        let (loops, walk) = (Loops::new(&module, &dominators), dominators.walk(&module));
        let number = |block| blocks.iter().position(|&other| other == block).unwrap();
        for (index, nest) in loops.all.iter().enumerate() {
            let is_inside = |&block: &BlockId| {
                let leads_to = |&latch| reaches(&edges, number(block), number(latch), number(nest.header));
                block == nest.header || nest.latches.iter().any(leads_to)
            };
            let expected: Vec<BlockId> = walk.iter().map(|&(block, _)| block).filter(is_inside).collect();
            for &block in &blocks {
                prop_assert_eq!(loops.contains(index, block), expected.contains(&block));
            }
            prop_assert_eq!(loops.whole(index).blocks, expected);
        }
    }
}
