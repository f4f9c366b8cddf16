//! Choices that hold for a whole module, which are kept in `!llvm.module.flags`.

use dixel_ir::Module;

use crate::metadata::node::Node;

const FLAGS: &str = "llvm.module.flags";
/// The way to merge two modules' flags under which they must agree.
const MERGE_ERROR: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModuleOption {
    /// `half` and `i16` are 16 bits wide, and not minimum precision.
    Native16BitTypes,
    AllResourcesBound,
    ResourcesMayAlias,
    DisableOptimizations,
    /// Signatures are packed tightly, and not so that appending an element moves no other.
    PackOptimized,
}

impl ModuleOption {
    fn key(self) -> &'static str {
        match self {
            Self::Native16BitTypes => "dx.nativelowprec",
            Self::AllResourcesBound => "dx.allresourcesbound",
            Self::ResourcesMayAlias => "dx.resmayalias",
            Self::DisableOptimizations => "dx.disable_optimizations",
            Self::PackOptimized => "dixel.packoptimized",
        }
    }

    pub fn is_set(self, module: &Module) -> bool {
        Node::named(module, FLAGS)
            .any(|flag| flag.text_at(1) == Some(self.key()) && flag.number_at(2).is_some_and(|value| value != 0))
    }

    pub fn set(self, module: &mut Module) {
        if !self.is_set(module) {
            let fields = [module.md_i32(MERGE_ERROR), module.metadata.string(self.key()), module.md_i32(1)];
            let flag = module.metadata.tuple(&fields);
            module.named_metadata_mut(FLAGS).push(flag);
        }
    }
}
