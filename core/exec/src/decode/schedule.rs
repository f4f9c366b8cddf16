//! Decides where the lanes of a wave meet again after they part.
//!
//! Blocks are ranked so that each follows its predecessors and each loop is in one piece, and the lanes at the
//! lowest rank always go first. A back edge ranks after its whole loop, so that an iteration ends for every
//! lane before the next begins.

use dixel_ir::Module;

use super::entry::is_made_by;

/// Whether a module's loops hold all the code that runs within their iterations. DXC and Dixel see to that with
/// `@dx.break.cond`, wherever it matters. Clang's loops lose it.
pub fn has_explicit_loops(module: &Module) -> bool {
    ["dixel", "dxc", "clang version 3.7"].into_iter().any(|compiler| is_made_by(module, compiler))
        || module.globals().any(|global| module.name(global) == "dx.break.cond")
}

/// Ranks for blocks that are numbered in reverse post-order.
pub struct Schedule {
    starts: Vec<u32>,
    /// For a loop's header, the rank that follows the loop's blocks.
    ends: Vec<u32>,
}

/// The header of the innermost loop around each block, not counting the loop that the block itself heads.
type Nest = Vec<Option<usize>>;

impl Schedule {
    pub fn new(successors: &[Vec<usize>], guesses_break_paths: bool) -> Self {
        let mut predecessors = vec![Vec::new(); successors.len()];
        for (block, targets) in successors.iter().enumerate() {
            targets.iter().for_each(|&target| predecessors[target].push(block));
        }
        predecessors.iter_mut().for_each(Vec::dedup);
        let nest = find_loops(&predecessors);
        let natural = Self::of(&nest);
        if guesses_break_paths { Self::of(&natural.with_break_paths(&nest, &predecessors)) } else { natural }
    }

    pub fn edge_rank(&self, from: usize, to: usize) -> u32 {
        if to <= from { self.ends[to] } else { self.starts[to] }
    }

    fn of(nest: &Nest) -> Self {
        let mut sizes = vec![2; nest.len()];
        for (block, header) in nest.iter().enumerate().rev() {
            if let Some(header) = *header {
                sizes[header] += sizes[block];
            }
        }
        let (mut starts, mut ends, mut outermost) = (Vec::new(), Vec::new(), 0);
        for (header, size) in nest.iter().zip(sizes) {
            let next_free = header.map_or(&mut outermost, |header| &mut ends[header]);
            let start = std::mem::replace(next_free, *next_free + size);
            starts.push(start);
            ends.push(start + 1);
        }
        Self { starts, ends }
    }

    fn contains(&self, header: usize, block: usize) -> bool {
        (self.starts[header]..self.ends[header]).contains(&self.starts[block])
    }

    /// Moves the code between an `if` and its `break` into the loop, where HLSL has it. The graph shows such code as
    /// one of several ways out of the loop, other than by a test at the loop's top.
    fn with_break_paths(&self, nest: &Nest, predecessors: &[Vec<usize>]) -> Nest {
        let is_header = |block: usize| predecessors[block].last().is_some_and(|&last| last >= block);
        let left_loop = |from: usize, to: usize| {
            let header = if is_header(from) { from } else { nest[from]? };
            (!self.contains(header, to)).then_some(header)
        };
        let (mut ways_out, mut leaves) = (vec![0; nest.len()], vec![false; nest.len()]);
        let mut last_way_out = vec![None; nest.len()];
        for (to, sources) in predecessors.iter().enumerate() {
            for (from, header) in sources.iter().filter_map(|&from| Some((from, left_loop(from, to)?))) {
                ways_out[header] += usize::from(last_way_out[header].replace(to) != Some(to));
                leaves[from] = true;
            }
        }
        let tests_at_top: Vec<bool> = (predecessors.iter().enumerate())
            .map(|(header, sources)| !sources.iter().any(|&latch| latch >= header && leaves[latch]))
            .collect();
        let mut moved = nest.clone();
        // For each block on a break path, the path's first block.
        let mut paths = vec![None; nest.len()];
        for (block, sources) in predecessors.iter().enumerate().filter(|&(block, _)| !is_header(block)) {
            let Some(&first) = sources.first() else { continue };
            if let (1, Some(header)) = (sources.len(), left_loop(first, block)) {
                if ways_out[header] > 1 && !(first == header && tests_at_top[header]) {
                    (moved[block], paths[block]) = (Some(header), Some(block));
                }
            } else if paths[first].is_some() && sources.iter().all(|&source| paths[source] == paths[first]) {
                (moved[block], paths[block]) = (moved[first], paths[first]);
            }
        }
        moved
    }
}

/// Finds loops from the inside out, folding each into its header.
fn find_loops(predecessors: &[Vec<usize>]) -> Nest {
    let mut nest = vec![None; predecessors.len()];
    let mut folded_into: Vec<usize> = (0..predecessors.len()).collect();
    for header in (0..predecessors.len()).rev() {
        let mut pending = predecessors[header].clone();
        while let Some(mut block) = pending.pop() {
            while folded_into[block] != block {
                folded_into[block] = folded_into[folded_into[block]];
                block = folded_into[block];
            }
            if block > header {
                (nest[block], folded_into[block]) = (Some(header), header);
                pending.extend(&predecessors[block]);
            }
        }
    }
    nest
}
