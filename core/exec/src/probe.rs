//! What runs tell about a module's instructions: which were reached, and their values in one thread.

use dixel_ir::{InstId, Module, Type, TypeId, Value};

use crate::code::{Code, Home, Slot};
use crate::decode::kind;
use crate::machine::{Byte, Landing, Watch};
use crate::pipeline::Format;
use crate::scalar::{Kind, Origin, Scalar};
use crate::{Outcome, Program};

/// Of a large value, only this many scalars are shown.
const LONGEST_VALUE: usize = 32;

/// The instructions that any of several runs of one program reached.
#[derive(Default)]
pub struct Coverage {
    steps: Vec<bool>,
    landings: Vec<Landing>,
}

impl Coverage {
    pub fn add(&mut self, run: &Outcome) {
        self.steps.resize(run.reached.len(), false);
        self.landings.resize(run.landings.len(), Landing::Untried);
        self.steps.iter_mut().zip(&run.reached).for_each(|(known, is_reached)| *known |= is_reached);
        self.landings.iter_mut().zip(&run.landings).for_each(|(best, &landing)| *best = landing.min(*best));
    }

    /// How many instructions were reached, and how many the entry point can call on. A lost store is not reached.
    pub fn counts(&self, program: &Program) -> [usize; 2] {
        let all = &program.code.instructions;
        let reached = all.iter().filter(|inst| self.steps.get(inst.step as usize) == Some(&true)).count();
        [reached.saturating_sub(self.lost_stores(program)), all.len()]
    }

    /// How many instructions wrote to a resource, but never inside it.
    pub fn lost_stores(&self, program: &Program) -> usize {
        let steps: Vec<_> = program.code.sources.iter().zip(&self.landings).collect();
        let best = steps.chunk_by(|a, b| a.0 == b.0).filter_map(|steps| steps.iter().map(|step| *step.1).min());
        best.filter(|landing| matches!(landing, Landing::Outside { .. })).count()
    }
}

/// The state in which the watched thread of a run ended.
pub struct Probe<'a> {
    module: &'a Module,
    code: &'a Code,
    watch: &'a Watch,
}

impl<'a> Probe<'a> {
    /// `None` if the run watched no thread, or had no such thread.
    pub fn new(module: &'a Module, program: &'a Program, run: &'a Outcome) -> Option<Self> {
        let watch = run.watch.as_ref().filter(|watch| watch.counts.iter().any(|&count| count > 0))?;
        Some(Self { module, code: &program.code, watch })
    }

    /// Each instruction that the thread ran, how often, and the last value that it gave.
    pub fn instructions(&self) -> impl Iterator<Item = (InstId, u32, String)> {
        self.code.instructions.iter().filter_map(|decoded| {
            let count = *self.watch.counts.get(decoded.step as usize).filter(|&&count| count > 0)?;
            let mut scalars = decoded.results.iter().map(|&slot| match slot {
                Slot::Register(register) => self.watch.registers[register as usize],
                Slot::Constant(constant) => self.code.constants[constant as usize],
            });
            let text = self.spell(self.module[decoded.inst].ty, &mut |_, _| scalars.next());
            Some((decoded.inst, count, text))
        })
    }

    /// The allocas that the thread came to and its own globals, with what they hold in the end.
    pub fn variables(&self) -> impl Iterator<Item = (Value, String)> {
        let reached: rustc_hash::FxHashSet<_> = self.instructions().map(|(inst, ..)| inst).collect();
        self.code.variables.iter().filter_map(move |variable| {
            let (&Home::Private(start), value) = (&variable.home, variable.value?) else { return None };
            let ty = match (value.as_global(), value.as_inst().filter(|inst| reached.contains(inst))) {
                (Some(global), _) => self.module[global].value_type,
                (_, Some(inst)) => allocated_type(self.module, inst)?,
                _ => return None,
            };
            let bytes = &self.watch.private[start..][..variable.size as usize];
            let mut load = |offset: u64, kind: Kind| {
                Some(Byte::join(bytes.get(offset as usize..)?.get(..kind.bytes() as usize)?, kind.bits()))
            };
            Some((value, self.spell(ty, &mut load)))
        })
    }

    /// Where the NaN that left the thread arose, or else its first.
    pub fn nan_source(&self) -> Option<InstId> {
        self.code.sources[self.watch.escaped_nan.or(self.watch.first_nan)?]
    }

    /// Spells a value whose scalars `next` gives, in order, from their byte offsets.
    fn spell(&self, ty: TypeId, next: &mut dyn FnMut(u64, Kind) -> Option<Scalar>) -> String {
        let mut left = LONGEST_VALUE;
        self.spell_part(ty, 0, next, &mut left)
    }

    fn spell_part(
        &self,
        ty: TypeId,
        offset: u64,
        next: &mut dyn FnMut(u64, Kind) -> Option<Scalar>,
        left: &mut usize,
    ) -> String {
        let types = &self.module.types;
        let (count, [open, close]) = match &types[ty] {
            &Type::Vector { .. } => (types.lanes(ty).unwrap_or(0).into(), ['(', ')']),
            _ if types.is_aggregate(ty) => (types.element_count(ty).unwrap_or(0), ['{', '}']),
            other => {
                *left = left.saturating_sub(1);
                let scalar = kind(self.module, ty).ok().and_then(|kind| Some((kind, next(offset, kind)?)));
                let is_address = matches!(other, Type::Ptr(_) | Type::Target(_));
                return scalar.map_or(String::new(), |(kind, scalar)| self.spell_scalar(kind, &scalar, is_address));
            }
        };
        let mut parts = Vec::new();
        for index in 0..count.min(LONGEST_VALUE as u64 + 1) {
            let Some(element) = types.element(ty, index).filter(|_| *left > 0) else {
                parts.push("…".to_owned());
                break;
            };
            let start =
                types.field_offsets(ty).get(index as usize).copied().unwrap_or(index * types.alloc_size(element));
            parts.push(self.spell_part(element, offset + start, next, left));
        }
        match &parts[..] {
            [only] => only.clone(),
            _ => format!("{open}{}{close}", parts.join(", ")),
        }
    }

    fn spell_scalar(&self, kind: Kind, scalar: &Scalar, is_address: bool) -> String {
        match (kind, scalar.origin) {
            (_, Origin::Variable(variable)) if scalar.bits == 0 => self.code.variables[variable as usize].name.clone(),
            (_, Origin::Variable(variable)) => {
                format!("{} + {}", self.code.variables[variable as usize].name, scalar.bits)
            }
            _ if is_address => String::new(),
            _ if scalar.undef != 0 => "undef".to_owned(),
            (Kind::Float(float), _) => Format::Float(float).show(scalar.bits as u64),
            (Kind::Int(1), _) => (scalar.bits == 1).to_string(),
            (Kind::Int(width), _) => crate::scalar::sign_extend(scalar.bits, width).to_string(),
        }
    }
}

fn allocated_type(module: &Module, inst: InstId) -> Option<TypeId> {
    if let dixel_ir::Op::Alloca { allocated, .. } = module[inst].op { Some(allocated) } else { None }
}
