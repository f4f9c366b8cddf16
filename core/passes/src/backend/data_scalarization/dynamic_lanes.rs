//! `extractelement` and `insertelement` with a variable index, done in a local array.

use dixel_ir::{BlockId, Builder, Diagnostic, Flags, FuncId, InstId, Module, Op, Position, TypeId, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::shared::memory::is_storable;

/// A local array that holds a vector's lanes.
#[derive(Clone)]
struct Spill {
    array: Value,
    ty: TypeId,
    lanes: SmallVec<[Value; 4]>,
}

/// The spilled vectors of one function.
pub(super) struct Spills {
    function: FuncId,
    by_vector: FxHashMap<Value, Spill>,
    newest_array: Option<InstId>,
    last_phis: FxHashMap<BlockId, InstId>,
}

impl Spills {
    pub fn new(function: FuncId) -> Self {
        Self { function, by_vector: FxHashMap::default(), newest_array: None, last_phis: FxHashMap::default() }
    }

    pub fn index_through_memory(&mut self, module: &mut Module, inst: InstId) -> Result<(), Diagnostic> {
        let (vector, index) = (module.operand(inst, 0), module.operand(inst, module.operands(inst).len() - 1));
        let ty = module.type_of(vector);
        let element = module.types.scalar(ty);
        // The scalarizer uses selects for lanes that DXIL cannot keep in memory.
        if module.as_bits(index).is_some() || !is_storable(element) {
            return Ok(());
        }
        let count = module.types.lanes(ty).unwrap_or(0);
        module.check_growth(5 * u64::from(count)).map_err(|error| error.at(module.span_of(inst)))?;
        if !self.by_vector.contains_key(&vector) {
            let spill = self.spill(module, inst, vector, count);
            self.by_vector.insert(vector, spill);
        }
        let spill = &self.by_vector[&vector];

        let mut builder = Builder::before(module, inst);
        // A lane number is unsigned, but a GEP's index is signed.
        let is_narrow = builder.types.bit_size(builder.type_of(index)) < 16;
        let index = if is_narrow { builder.resize(index, TypeId::I32, false) } else { index };
        let address = lane_address(&mut builder, inst, spill.ty, spill.array, index);
        let old = builder.named_after(inst, ".load").load(element, address, None).into();
        let mut result = old;
        if builder[inst].op == Op::InsertElement {
            builder.store(builder.operand(inst, 1), address, None);
            result = builder.poison(ty);
            for (lane, &address) in (0..).zip(&spill.lanes) {
                let (scalar, lane) =
                    (builder.named_after(inst, ".load").load(element, address, None), builder.const_i32(lane));
                result = builder.named_after(inst, ".insert").insert_element(result, scalar.into(), lane);
            }
            // Other instructions read the same array.
            builder.store(old, address, None);
        }
        module.replace_inst(inst, result);
        Ok(())
    }

    fn spill(&mut self, module: &mut Module, user: InstId, vector: Value, count: u32) -> Spill {
        let ty = module.types.array(module.types.scalar(module.type_of(vector)), count.into());
        let mut builder = Builder::new(module, self.after_allocas(module, user), Some(user));
        let array = builder.named_after(user, ".alloca").alloca(ty, None);
        self.newest_array = Some(array);
        if let Some(definition) = vector.as_inst() {
            let last = match builder[definition].block.filter(|_| builder[definition].op == Op::Phi) {
                Some(block) => {
                    *self.last_phis.entry(block).or_insert_with(|| builder.phis(block).last().unwrap_or(definition))
                }
                None => definition,
            };
            builder.position = builder.after(last);
        }
        let store_lane = |lane| {
            let scalar = builder.named_after(user, ".extract").extract_lane(vector, lane);
            let lane = builder.const_i32(lane);
            let address = lane_address(&mut builder, user, ty, array.into(), lane);
            builder.store(scalar, address, None);
            address
        };
        Spill { array: array.into(), ty, lanes: (0..count).map(store_lane).collect() }
    }

    fn after_allocas(&self, module: &Module, user: InstId) -> Position {
        let first = self.newest_array.or_else(|| module.first_inst(module.entry_block(self.function)?));
        let mut following = std::iter::successors(first, |&inst| module.next_inst(inst));
        let found = following.find(|&inst| !matches!(module[inst].op, Op::Alloca { .. } | Op::DebugRecord(_)));
        Position::Before(found.unwrap_or(user))
    }
}

fn lane_address(builder: &mut Builder, user: InstId, ty: TypeId, array: Value, lane: Value) -> Value {
    let zero = builder.const_i32(0);
    builder.named_after(user, ".index").with_flags(Flags::INBOUNDS).gep(ty, array, &[zero, lane])
}
