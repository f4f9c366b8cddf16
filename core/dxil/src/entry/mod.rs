//! Entry points: a function, its stage, its signatures and its stage's state. `docs/stages.md` has their spelling.

mod attributes;
mod check;
mod state;

use dixel_ir::{Diagnostic, FuncId, Module};

pub use self::attributes::add_string_attribute;
pub use self::check::MESH_PAYLOAD_BYTES;
pub use self::state::*;
use crate::Stage;
use crate::signature::{SigPoint, SignatureKind, Signatures, declared};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub function: FuncId,
    pub name: String,
    pub stage: Stage,
    /// All zero if the function does not say.
    pub num_threads: [u32; 3],
    pub wave_size: Option<WaveSize>,
    pub state: StageState,
    pub signatures: Signatures,
}

impl Entry {
    /// An entry that says nothing but its stage.
    pub fn new(module: &Module, function: FuncId, stage: Stage) -> Self {
        Self {
            function,
            name: module.name(function).to_owned(),
            stage,
            num_threads: [0; 3],
            wave_size: None,
            state: StageState::None,
            signatures: Signatures::default(),
        }
    }

    /// Makes the function an entry, with attributes and a record in `!dx.semantic.signatures`.
    pub fn declare(&self, module: &mut Module) {
        attributes::write(module, self);
        declared::write(module, self.function, &self.signatures, self.patch_function());
    }

    /// Every function with the `hlsl.shader` attribute, in the module's order, with its elements settled.
    pub fn find_all(module: &Module, diagnostics: &mut Vec<Diagnostic>) -> Vec<Self> {
        let mut declared = declared::read(module, diagnostics);
        let functions = module.functions().filter(|&function| has_attribute(module, function, attributes::SHADER));
        let read = |function| attributes::read(module, function, declared.remove(&function).unwrap_or_default());
        let mut entries: Vec<Self> =
            functions.map(read).filter_map(|entry| entry.map_err(|error| diagnostics.push(error)).ok()).collect();
        for entry in &mut entries {
            for (kind, point) in entry.points() {
                entry.signatures[kind].iter_mut().for_each(|element| element.settle(point));
            }
        }
        entries
    }

    /// The signatures that the entry's stage has.
    pub fn points(&self) -> impl Iterator<Item = (SignatureKind, SigPoint)> + use<> {
        let stage = self.stage;
        SignatureKind::ALL.into_iter().filter_map(move |kind| Some((kind, SigPoint::of(stage, kind)?)))
    }

    /// A hull shader's patch constant function.
    pub fn patch_function(&self) -> Option<FuncId> {
        if let StageState::Hull(state) = self.state { Some(state.patch_function) } else { None }
    }

    /// The functions that the device calls.
    pub fn functions(&self) -> impl Iterator<Item = FuncId> + Clone + use<> {
        [self.function].into_iter().chain(self.patch_function())
    }
}

fn has_attribute(module: &Module, function: FuncId, key: &str) -> bool {
    module.attributes.string(module[function].attributes, key).is_some()
}

/// Whether attributes say that the device calls the function: it is an entry or a patch constant function.
pub fn is_called_by_device(module: &Module, function: FuncId) -> bool {
    [attributes::SHADER, attributes::PATCH_FUNCTION].iter().any(|key| has_attribute(module, function, key))
}
