//! The scalar form of each kind of vector instruction.

use dixel_ir::{
    AttachmentsId, Builder, CallInfo, CastOp, Diagnostic, Flags, FuncId, InstId, IntPredicate, MdKind, Module, Op,
    POISON_LANE, TypeId, Value,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::lanes::{Lanes, Scalars, Source, lane_count, lane_of};
use super::{Options, bitcast};

/// The attachments that hold for each lane if they hold for the vector.
const LANE_ATTACHMENTS: [&str; 9] = [
    "dbg",
    "tbaa",
    "fpmath",
    "tbaa.struct",
    "invariant.load",
    "alias.scope",
    "noalias",
    "llvm.mem.parallel_loop_access",
    "llvm.access.group",
];

/// What each lane of an instruction does.
#[derive(Clone, Copy)]
struct LaneOp {
    op: Op,
    ty: TypeId,
    callee: Option<FuncId>,
}

pub(super) struct Splitter {
    pub lanes: Lanes,
    options: Options,
    scalar_calls: FxHashMap<FuncId, LaneOp>,
    lane_attachments: FxHashMap<AttachmentsId, AttachmentsId>,
}

impl Splitter {
    pub fn new(options: Options) -> Self {
        Self { lanes: Lanes::default(), options, scalar_calls: <_>::default(), lane_attachments: <_>::default() }
    }

    /// Splits `inst` if it works on vectors. Returns whether it is a store that the caller must now erase.
    pub fn visit(&mut self, module: &mut Module, inst: InstId) -> Result<bool, Diagnostic> {
        let op = module[inst].op;
        let shape = match op {
            Op::Store { .. } | Op::ExtractElement => module.type_of(module.operand(inst, 0)),
            _ => module[inst].ty,
        };
        let count = if matches!(op, Op::Call(_)) { lane_count(module, shape) } else { module.types.lanes(shape) };
        let Some(count) = count else { return Ok(false) };
        let growth = u64::from(count) * module.operands(inst).len() as u64;
        module
            .check_growth(growth)
            .and_then(|()| self.lanes.check_size())
            .map_err(|error| error.at(module.span_of(inst)))?;
        match op {
            Op::Store { .. } => return Ok(self.store(module, inst, count).is_some()),
            Op::ExtractElement => self.extract_element(module, inst, count),
            _ => {
                if let Some(scalars) = self.scalars_of(module, inst, count) {
                    self.lanes.set(module, inst, &scalars);
                }
            }
        }
        Ok(false)
    }

    fn scalars_of(&mut self, module: &mut Module, inst: InstId, count: u32) -> Option<Scalars> {
        let op = module[inst].op;
        let same_op = LaneOp { op, ty: module.types.scalar(module[inst].ty), callee: None };
        let scalars = match op {
            Op::Cast(CastOp::BitCast) => return bitcast::split(module, &mut self.lanes, inst, count),
            Op::ShuffleVector(_) => return self.shuffle(module, inst, count),
            Op::InsertElement => return self.insert_element(module, inst, count),
            Op::ExtractValue(_) => return self.extract_value(module, inst, count),
            Op::FNeg
            | Op::Binary(_)
            | Op::Cast(_)
            | Op::ICmp(_)
            | Op::FCmp(_)
            | Op::Select
            | Op::Freeze
            | Op::Gep { .. } => self.lanewise(module, inst, count, same_op),
            Op::Call(_) => {
                let call = self.scalar_call(module, inst)?;
                self.lanewise(module, inst, count, call)
            }
            Op::Phi => self.phi(module, inst, count),
            Op::Load { .. } => self.load(module, inst, count)?,
            _ => return None,
        };
        self.copy_attachments(module, inst, &scalars);
        Some(scalars)
    }

    /// One operation for each lane. An operand that is not a vector goes to all of them.
    fn lanewise(&mut self, module: &mut Module, inst: InstId, count: u32, lane_op: LaneOp) -> Scalars {
        let mut operands = if lane_op.callee.is_some() { module.call_args(inst) } else { module.operand_list(inst) };
        let mut vectors: SmallVec<[(usize, Source); 3]> = SmallVec::new();
        for (place, &operand) in operands.iter().enumerate() {
            if module.types.is_vector(module.type_of(operand)) {
                vectors.push((place, self.lanes.source(module, inst, operand)));
            }
        }
        operands.extend(lane_op.callee.map(Value::from));
        let flags = module[inst].flags;
        let mut scalars = Scalars::new();
        let mut builder = Builder::before(module, inst);
        for lane in 0..count {
            for (place, source) in &mut vectors {
                operands[*place] = self.lanes.lane(&mut builder, source, lane);
            }
            scalars.push(lane_of(&mut builder, inst, lane).with_flags(flags).build(lane_op.op, lane_op.ty, &operands));
        }
        scalars
    }

    /// The call of the scalar overload, if the callee works lane by lane.
    fn scalar_call(&mut self, module: &mut Module, call: InstId) -> Option<LaneOp> {
        let callee = module.callee(call)?;
        let intrinsic = module.intrinsic(callee).filter(|intrinsic| intrinsic.is_elementwise())?;
        Some(*self.scalar_calls.entry(callee).or_insert_with(|| {
            let scalar_type = |value| module.types.scalar(module.type_of(value));
            let params: Vec<TypeId> = module.call_args(call).into_iter().map(scalar_type).collect();
            let result = module[call].ty;
            let fields: Vec<TypeId> = module.types[result].parts().map(|part| module.types.scalar(part)).collect();
            let ty = match module.types.is_vector(result) {
                true => module.types.scalar(result),
                false => module.types.literal_struct(&fields, false),
            };
            let function_type = module.types.function(ty, &params);
            let callee = Some(module.declare_intrinsic(intrinsic, function_type));
            LaneOp { op: Op::Call(module.intern_call(CallInfo::plain(function_type))), ty, callee }
        }))
    }

    fn extract_value(&mut self, module: &mut Module, inst: InstId, count: u32) -> Option<Scalars> {
        let (Op::ExtractValue(path), call) = (module[inst].op, module.operand(inst, 0)) else { return None };
        let field = *module[path].first().filter(|_| self.lanes.is_split(call))?;
        let mut source = self.lanes.source(module, inst, call);
        let mut builder = Builder::before(module, inst);
        let extract = |lane| {
            let results = self.lanes.lane(&mut builder, &mut source, lane);
            builder.named_after(inst, ".elem").numbered(field.into()).extract_value(results, &[field])
        };
        Some((0..count).map(extract).collect())
    }

    fn phi(&mut self, module: &mut Module, inst: InstId, count: u32) -> Scalars {
        let (element, flags) = (module.types.scalar(module[inst].ty), module[inst].flags);
        let mut builder = Builder::before(module, inst);
        let phis: SmallVec<[InstId; 8]> =
            (0..count).map(|lane| lane_of(&mut builder, inst, lane).with_flags(flags).phi(element)).collect();
        for (value, block) in module.incoming(inst).collect::<SmallVec<[_; 4]>>() {
            let mut source = self.lanes.source(module, inst, value);
            for (lane, &phi) in (0..).zip(&phis) {
                let scalar = self.lanes.lane(module, &mut source, lane);
                module.add_incoming(phi, scalar, block);
            }
        }
        phis.into_iter().map(Value::from).collect()
    }

    fn shuffle(&mut self, module: &mut Module, inst: InstId, count: u32) -> Option<Scalars> {
        let Op::ShuffleVector(mask) = module[inst].op else { return None };
        let width = module.types.lanes(module.type_of(module.operand(inst, 0)))?;
        let [mut first, mut second] = [0, 1].map(|side| {
            let vector = module.operand(inst, side);
            self.lanes.source(module, inst, vector)
        });
        let pick = |lane| match module[mask][lane as usize] {
            POISON_LANE => module.poison(module.types.scalar(module[inst].ty)),
            picked if picked < width => self.lanes.lane(module, &mut first, picked),
            picked => self.lanes.lane(module, &mut second, picked - width),
        };
        let scalars: Scalars = (0..count).map(pick).collect();
        lend_location(module, inst, &scalars);
        Some(scalars)
    }

    fn insert_element(&mut self, module: &mut Module, inst: InstId, count: u32) -> Option<Scalars> {
        let [vector, element, index] = [0, 1, 2].map(|place| module.operand(inst, place));
        let fixed = module.as_bits(index);
        if fixed.is_none() && !self.options.variable_insert_extract {
            return None;
        }
        let mut source = self.lanes.source(module, inst, vector);
        let mut builder = Builder::before(module, inst);
        let choose = |lane| match fixed {
            Some(fixed) if fixed == u128::from(lane) => element,
            Some(_) => self.lanes.lane(&mut builder, &mut source, lane),
            None => {
                let is_chosen = is_lane(&mut builder, index, lane);
                let old = self.lanes.lane(&mut builder, &mut source, lane);
                lane_of(&mut builder, inst, lane).select(is_chosen, element, old)
            }
        };
        let scalars: Scalars = (0..count).map(choose).collect();
        lend_location(module, inst, &scalars);
        Some(scalars)
    }

    fn extract_element(&mut self, module: &mut Module, inst: InstId, count: u32) {
        let [vector, index] = [0, 1].map(|place| module.operand(inst, place));
        let mut source = self.lanes.source(module, inst, vector);
        let ty = module[inst].ty;
        let scalar = match module.as_bits(index) {
            Some(lane) if lane < count.into() => self.lanes.lane(module, &mut source, lane as u32),
            Some(_) => module.poison(ty),
            None if !self.options.variable_insert_extract => return,
            None => {
                let mut builder = Builder::before(module, inst);
                (0..count).fold(builder.poison(ty), |earlier, lane| {
                    let is_chosen = is_lane(&mut builder, index, lane);
                    let scalar = self.lanes.lane(&mut builder, &mut source, lane);
                    builder.named_after(inst, ".upto").numbered(lane.into()).select(is_chosen, scalar, earlier)
                })
            }
        };
        self.lanes.bypass(module, inst, scalar);
    }

    fn load(&mut self, module: &mut Module, inst: InstId, count: u32) -> Option<Scalars> {
        let Op::Load { align, atomic: None } = module[inst].op else { return None };
        let element = module.types.scalar(module[inst].ty);
        let size = self.lane_size(module, inst, element)?;
        let pointer = module.operand(inst, 0);
        let pointer = self.lanes.source(module, inst, pointer);
        let mut builder = Builder::before(module, inst);
        let load = |lane| {
            let address = self.lanes.address(&mut builder, &pointer, element, lane);
            let align = align.at_offset(u64::from(lane) * size);
            Value::from(lane_of(&mut builder, inst, lane).load(element, address, Some(align)))
        };
        Some((0..count).map(load).collect())
    }

    fn store(&mut self, module: &mut Module, inst: InstId, count: u32) -> Option<()> {
        let Op::Store { align, atomic: None } = module[inst].op else { return None };
        let [vector, pointer] = [0, 1].map(|place| module.operand(inst, place));
        let element = module.types.scalar(module.type_of(vector));
        let size = self.lane_size(module, inst, element)?;
        let (pointer, mut vector) = (self.lanes.source(module, inst, pointer), self.lanes.source(module, inst, vector));
        let mut builder = Builder::before(module, inst);
        let store = |lane| {
            let scalar = self.lanes.lane(&mut builder, &mut vector, lane);
            let address = self.lanes.address(&mut builder, &pointer, element, lane);
            Value::from(builder.store(scalar, address, Some(align.at_offset(u64::from(lane) * size))))
        };
        let stores: Scalars = (0..count).map(store).collect();
        self.copy_attachments(module, inst, &stores);
        Some(())
    }

    /// The bytes in each lane of a load or store, if that may be split.
    fn lane_size(&self, module: &Module, access: InstId, element: TypeId) -> Option<u64> {
        let size = module.types.alloc_size(element);
        let is_volatile = module[access].flags.contains(Flags::VOLATILE);
        (self.options.load_store && !is_volatile && module.types.bit_size(element) == size * 8).then_some(size)
    }

    fn copy_attachments(&mut self, module: &mut Module, inst: InstId, scalars: &[Value]) {
        let all = module[inst].attachments;
        if all == AttachmentsId::EMPTY {
            return;
        }
        let kept = *self.lane_attachments.entry(all).or_insert_with(|| {
            let kinds = LANE_ATTACHMENTS.map(|name| module.metadata.find_kind(name));
            module.metadata.retain(all, |kind| kinds.contains(&Some(kind)))
        });
        for scalar in scalars.iter().filter_map(|scalar| scalar.as_inst()) {
            module.set_attachments(scalar, kept);
        }
    }
}

fn is_lane(builder: &mut Builder, index: Value, lane: u32) -> Value {
    let ty = builder.type_of(index);
    let number = builder.const_int(ty, lane.into());
    if builder.as_u32(number) != Some(lane) {
        return builder.const_bool(false);
    }
    builder.named_after(index, ".is.").numbered(lane.into()).icmp(IntPredicate::Eq, index, number)
}

/// Gives the debug location of `inst` to those of its lanes that existed before it and have none.
fn lend_location(module: &mut Module, inst: InstId, scalars: &[Value]) {
    let Some(location) = module.metadata.attached(module[inst].attachments, MdKind::DBG) else { return };
    for scalar in scalars.iter().filter_map(|scalar| scalar.as_inst()) {
        let attachments = module[scalar].attachments;
        if module.metadata.attached(attachments, MdKind::DBG).is_none() {
            let located = module.metadata.attach(attachments, MdKind::DBG, location);
            module.set_attachments(scalar, located);
        }
    }
}
