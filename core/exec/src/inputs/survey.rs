//! What a shader's code tells about the inputs that it expects.

use crate::code::{Action, Code, LaneAction, Level, Slot};
use crate::scalar::{Float, Kind, Pure};

/// For each register, what it is used as, if it is used. One that is used both ways counts as a float.
pub fn uses(code: &Code) -> Vec<Option<Kind>> {
    let mut uses: Vec<Option<Kind>> = vec![None; code.registers as usize];
    let note = |uses: &mut Vec<Option<Kind>>, slots: &[Slot], kind: Option<Kind>| {
        for &slot in slots {
            if let Slot::Register(register) = slot
                && uses[register as usize].is_none_or(|known| known.float().is_none())
            {
                uses[register as usize] = kind.or(uses[register as usize]);
            }
        }
    };
    let (single, word) = (Some(Kind::Float(Float::Single)), Some(Kind::WORD));
    for lookup in &code.lookups {
        let level = match lookup.level {
            Level::Implicit { bias: slot } | Level::Given(slot) => vec![slot],
            Level::Gradients(gradients) => gradients.concat(),
        };
        note(
            &mut uses,
            &[&lookup.coordinates, &level[..], lookup.clamp.as_slice(), lookup.reference.as_slice()].concat(),
            single,
        );
        note(&mut uses, &lookup.offsets, word);
    }
    // The second pass carries what phis are used as back to their operands.
    for _ in 0..2 {
        for step in code.steps.iter().rev() {
            let (all, passed_on) = (&step.operands[..], uses.get(step.result as usize).copied().flatten());
            let (slots, kind) = match step.action {
                Action::Lane(LaneAction::Pure(pure)) | Action::Fold(pure) => match pure {
                    Pure::Copy | Pure::Freeze | Pure::Select => (all, passed_on),
                    Pure::Real(_, float, _) | Pure::RealCompare(_, float, _) | Pure::Classify(float, _) => {
                        (all, Some(Kind::Float(float)))
                    }
                    Pure::RealResize { from, .. } | Pure::ToInt { from, .. } => (all, Some(Kind::Float(from))),
                    Pure::ToHalfBits => (all, single),
                    Pure::Int(_, width, _) | Pure::IntCompare { width, .. } | Pure::Offset { width, .. } => {
                        (all, Some(Kind::Int(width)))
                    }
                    Pure::Resize { from, .. } | Pure::ToReal { from, .. } => (all, Some(Kind::Int(from))),
                    Pure::Deposit { .. } => (all, word),
                },
                Action::Lane(LaneAction::Store { kind, .. }) => (&all[1..2], Some(kind)),
                Action::Lane(LaneAction::Output([first, _])) => (
                    &all[2..],
                    if code.rows.get(first as usize).is_some_and(|row| row.is_float) { single } else { word },
                ),
                Action::Lane(LaneAction::Texel(list)) => (&code.operand_lists[list as usize][..], word),
                Action::Lane(LaneAction::RayQuery(_, list)) => {
                    (code.operand_lists[list as usize].get(4..).unwrap_or_default(), single)
                }
                Action::ReadLane(_) => (&all[..1], passed_on),
                _ => (all, word),
            };
            note(&mut uses, slots, kind);
        }
        for &(target, source) in code.moves.iter().rev() {
            let passed_on = uses[target as usize];
            note(&mut uses, &[source], passed_on);
        }
    }
    // A value cannot be wider or narrower than its load.
    for step in &code.steps {
        if let Action::Lane(LaneAction::Load { kind, .. }) = step.action {
            let used = &mut uses[step.result as usize];
            *used = used.map(|used| if used.bits() == kind.bits() && kind.float().is_none() { used } else { kind });
        }
    }
    uses
}

/// The integers that some shaders compare with or switch on.
pub fn compared_constants(codes: &[&Code]) -> Vec<u64> {
    let mut constants = Vec::new();
    for code in codes {
        constants.extend(code.branches.iter().flat_map(|branch| &branch.cases).map(|case| case.0 as u64));
        for step in &code.steps {
            if let (Action::Lane(LaneAction::Pure(Pure::IntCompare { .. })), Slot::Constant(index)) =
                (step.action, step.operands[1])
            {
                constants.push(code.constants[index as usize].bits as u64);
            }
        }
    }
    constants.sort_unstable();
    constants.dedup();
    constants
}
