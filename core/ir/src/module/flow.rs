//! What is known of each function's control flow. It is kept until a block or an edge changes.

use std::sync::{Arc, OnceLock};

use super::Module;
use crate::analysis::cfg::search_in_reverse_post_order;
use crate::analysis::dominators::Dominators;
use crate::{BlockId, FuncId};

pub(super) struct Flow {
    order: Vec<BlockId>,
    dominators: OnceLock<Arc<Dominators>>,
}

impl Module {
    fn flow(&self, function: FuncId) -> &Flow {
        self.functions[function].flow.get_or_init(|| {
            Arc::new(Flow { order: search_in_reverse_post_order(self, function), dominators: OnceLock::new() })
        })
    }

    /// The blocks that the entry leads to, in [reverse post-order](crate::analysis::cfg::reverse_post_order).
    pub fn reachable_blocks(&self, function: FuncId) -> &[BlockId] {
        &self.flow(function).order
    }

    /// The function's dominator tree as it is now.
    pub fn dominators(&self, function: FuncId) -> Arc<Dominators> {
        self.flow(function).dominators.get_or_init(|| Arc::new(Dominators::new(self, function))).clone()
    }

    #[inline]
    pub(super) fn forget_flow(&mut self, changed: BlockId) {
        self.functions[self.blocks[changed].function].flow.take();
    }
}
