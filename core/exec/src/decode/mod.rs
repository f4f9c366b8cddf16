//! Turns a module into steps on scalars.
//!
//! A value is a list of slots, one for each scalar in it, so shuffles and aggregates cost nothing to run.

mod call;
mod control;
mod dx_op;
mod emit;
mod entry;
mod instruction;
mod intrinsic;
mod math;
mod memory;
mod resource;
mod schedule;
mod signature;
mod texture;
mod types;
mod values;
mod wave;

use std::rc::Rc;

use dixel_ir::{FuncId, GlobalId, InstId, Module, TypeId, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::code::{Action, Code, Slot};
use crate::error::{Error, Result};
use crate::limits::MAX_SCALARS;
use crate::scalar::{Leeway, Scalar};

pub use self::types::kind;

type Slots = SmallVec<[Slot; 4]>;

struct Decoder<'a> {
    module: &'a Module,
    code: Code,
    values: FxHashMap<Value, Slots>,
    numbers: FxHashMap<u128, Slot>,
    pieces: FxHashMap<TypeId, Rc<[types::Piece]>>,
    extents: FxHashMap<TypeId, Rc<types::Extent>>,
    /// The functions that the entry point reaches, in the order of `Code::functions`.
    functions: Vec<control::Function>,
    function_indices: FxHashMap<FuncId, usize>,
    /// Globals that have a variable but no contents yet.
    uninitialized: Vec<(GlobalId, u32)>,
    members: FxHashMap<GlobalId, values::Member>,
    resources: resource::Table,
    /// The first entry in `Code::rows` and the length of each element, by whether it is an output and by its id.
    elements: FxHashMap<(bool, u32), [u32; 2]>,
    /// Whether the module leaves it to be guessed which code before a `break` belongs to its loop.
    guesses_break_paths: bool,
    /// Whether an index must stay inside its own array, as in HLSL. LLVM asks only that it stay inside the variable.
    bounds_each_array: bool,
    /// The instruction being decoded, and what its flags allow.
    source: Option<InstId>,
    leeway: Leeway,
    spent: u64,
}

pub fn decode(module: &Module, entry: Option<&str>, is_lenient: bool) -> Result<Code> {
    let entry = entry::find(module, entry)?;
    let mut decoder = Decoder {
        module,
        code: Code {
            constants: vec![Scalar::default()],
            name: module.name(entry.function).to_owned(),
            stage: entry.stage,
            is_lenient,
            group_size: entry.group_size,
            wave_size: entry.wave_size,
            ..Code::default()
        },
        values: FxHashMap::default(),
        numbers: FxHashMap::from_iter([(0, Slot::ZERO)]),
        pieces: FxHashMap::default(),
        extents: FxHashMap::default(),
        functions: Vec::new(),
        function_indices: FxHashMap::default(),
        uninitialized: Vec::new(),
        members: values::cbuffer_members(module),
        resources: resource::Table::new(module),
        elements: FxHashMap::default(),
        guesses_break_paths: !schedule::has_explicit_loops(module),
        bounds_each_array: entry::is_made_by(module, "dixel"),
        source: None,
        leeway: Leeway::default(),
        spent: 0,
    };
    decoder.read_signature(entry.inputs, false);
    decoder.read_signature(entry.outputs, true);
    decoder.function_index(entry.function)?;
    for constructor in entry::listed_functions(module, "llvm.global_ctors") {
        decoder.call_function(constructor, &[])?;
    }
    let destructors = entry::listed_functions(module, "llvm.global_dtors");
    if !destructors.is_empty() {
        for function in [entry.function].into_iter().chain(destructors.into_iter().rev()) {
            decoder.call_function(function, &[])?;
        }
        decoder.effect(Action::Return, &[]);
    }
    while decoder.code.functions.len() < decoder.functions.len() {
        decoder.next_function()?;
    }
    decoder.initialize_globals()?;
    decoder.place_implicit_resources()?;
    Ok(decoder.code)
}

impl Decoder<'_> {
    /// Accounts for work on `scalars` values, before it is done.
    fn spend(&mut self, scalars: u64) -> Result<()> {
        self.spent = self.spent.saturating_add(scalars);
        if self.spent > MAX_SCALARS {
            return Err(Error::limit(format!(
                "the shader exceeds the executor's limit of {MAX_SCALARS} scalar values"
            )));
        }
        Ok(())
    }
}

fn malformed() -> Error {
    Error::unsupported("an instruction whose operands do not fit it")
}
