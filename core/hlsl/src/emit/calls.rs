//! Arguments: copying them in and out, and leaving out the copies that nothing could tell from the original.

use rustc_hash::FxHashMap;

use super::place::{Place, Root};
use super::{Emitter, usage};
use crate::builtins::Builtin;
use crate::modifiers::Modifiers;
use crate::tree::{Argument, ExprId, ExprKind, FunctionId, Storage, VariableId};
use crate::types::TypeId;

/// An `out` argument's temporary, and where it goes after the call.
struct CopyOut {
    temporary: Place,
    target: Place,
    conversion: ExprId,
}

/// How many times the arguments of one call write to each variable, or pass it to be written.
type Exposures = FxHashMap<VariableId, u32>;

impl Emitter<'_> {
    pub(super) fn call_function(
        &mut self,
        id: FunctionId,
        arguments: &[Argument],
        destination: Option<&Place>,
    ) -> Place {
        let function = &self.program.functions[id];
        let exposures = self.exposures(arguments);
        let parameters = function.this.map(|_| None).into_iter().chain(function.parameters.iter().copied().map(Some));
        let (mut places, mut copies) = (Vec::with_capacity(arguments.len()), Vec::new());
        for (&argument, parameter) in arguments.iter().zip(parameters) {
            let is_only_read = function.body.is_some() && parameter.is_some_and(|id| !self.usage.is_written(id));
            places.push(match argument {
                Argument::In(source) => self.pass_in(source, is_only_read, &exposures),
                Argument::Out { place, ty, .. } if self.is_own_variable(place, ty, &exposures) => {
                    let target = self.place(place);
                    if self.is_whole_in_private(&target) {
                        target
                    } else {
                        self.pass_out(argument, target, &mut copies)
                    }
                }
                Argument::Out { place, .. } => {
                    let target = self.place(place);
                    self.pass_out(argument, target, &mut copies)
                }
                Argument::Reference(source) => self.pass_reference(source, parameter),
            });
        }
        let result = match self.accessor(id) {
            Some(result) => self.follow_accessor(id, result, places),
            None => self.call_into(id, places, destination),
        };
        self.copy_out(copies);
        result
    }

    pub(super) fn call_builtin(&mut self, builtin: Builtin, arguments: &[Argument], ty: TypeId) -> Place {
        let (mut places, mut copies) = (Vec::with_capacity(arguments.len()), Vec::new());
        for &argument in arguments {
            let source = usage::written_as(argument);
            let place = self.place(source);
            places.push(match argument {
                Argument::In(_) if self.is_aggregate(place.ty) => place,
                Argument::In(_) => self.at(self.program.exprs[source].span, |this| this.snapshot(&place)),
                Argument::Out { .. } => self.pass_out(argument, place, &mut copies),
                Argument::Reference(_) => place,
            });
        }
        let mut result = self.builtin(builtin, &places, ty);
        let can_wait = result.is_read_only() && self.is_aggregate(ty);
        if !can_wait && !matches!(result.root, Root::Value(_) | Root::Memory(_)) {
            result = self.snapshot(&result);
        }
        self.copy_out(copies);
        result
    }

    fn exposures(&self, arguments: &[Argument]) -> Exposures {
        let mut exposures = Exposures::default();
        let is_value = |argument: &Argument| matches!(*argument, Argument::In(id) if !self.is_aggregate(self.program.exprs[id].ty));
        if arguments.iter().all(is_value) {
            return exposures;
        }
        let mut expose = |target: ExprId| {
            if let Some(variable) = usage::variable_of(self.program, target) {
                *exposures.entry(variable).or_default() += 1;
            }
        };
        for &argument in arguments {
            let source = usage::written_as(argument);
            if !matches!(argument, Argument::In(_)) {
                expose(source);
            }
            usage::walk(self.program, source, &mut |kind| {
                usage::for_each_target(self.program, kind, &mut |target, _| expose(target))
            });
        }
        exposures
    }

    /// How often a place's variable is exposed, if the callee has no other way to reach that variable.
    fn exposure_of_local(&self, place: ExprId, exposures: &Exposures) -> Option<u32> {
        let id = usage::variable_of(self.program, place)?;
        let is_local = matches!(self.program.variables[id].storage, Storage::Local | Storage::Parameter);
        is_local.then(|| exposures.get(&id).copied().unwrap_or(0))
    }

    fn is_own_variable(&self, place: ExprId, ty: TypeId, exposures: &Exposures) -> bool {
        self.types.same(self.program.exprs[place].ty, ty) && self.exposure_of_local(place, exposures) == Some(1)
    }

    fn is_whole_in_private(&self, place: &Place) -> bool {
        self.is_private(place) && place.lanes.is_empty() && place.bits.is_none()
    }

    /// Whether an aggregate that the expression gives is in memory that nothing else can name.
    pub(super) fn makes_temporary(&mut self, id: ExprId) -> bool {
        use ExprKind::*;
        match self.program.exprs[id].kind {
            Call(function, _) => self.accessor(function).is_none(),
            ref kind => matches!(kind, Flat(_) | Repack(_) | Fill(_) | Select(..) | Conditional(..)),
        }
    }

    fn pass_in(&mut self, source: ExprId, is_only_read: bool, exposures: &Exposures) -> Place {
        let place = self.place(source);
        let stays = self.is_aggregate(place.ty)
            && match place.root {
                _ if self.makes_temporary(source) => true,
                _ if !is_only_read => false,
                Root::Memory(_) if self.is_private(&place) => {
                    self.never_changes(source, &place) || self.exposure_of_local(source, exposures) == Some(0)
                }
                Root::Port(_) => true,
                _ => place.is_read_only() && self.contents(place.ty).has_array,
            };
        if stays { place } else { self.at(self.program.exprs[source].span, |this| this.snapshot(&place)) }
    }

    fn pass_reference(&mut self, source: ExprId, parameter: Option<VariableId>) -> Place {
        let place = self.place(source);
        let is_written = parameter.is_some_and(|id| self.program.variables[id].modifiers.contains(Modifiers::OUT));
        match place.root {
            Root::Value(_) if is_written => Place::in_memory(place.ty, self.address(&place)),
            _ => place,
        }
    }

    fn pass_out(&mut self, argument: Argument, target: Place, copies: &mut Vec<CopyOut>) -> Place {
        let Argument::Out { place, ty, copy_in, copy_out } = argument else { return target };
        self.at(self.program.exprs[place].span, |this| {
            let temporary = this.temporary(ty, "argument");
            match copy_in {
                Some(conversion) => this.copy_through(&temporary, target.clone(), conversion),
                None => this.clear_bit_fields(&temporary),
            }
            copies.push(CopyOut { temporary: temporary.clone(), target, conversion: copy_out });
            temporary
        })
    }

    fn copy_out(&mut self, copies: Vec<CopyOut>) {
        for CopyOut { temporary, target, conversion } in copies {
            self.copy_through(&target, temporary, conversion);
        }
    }

    fn copy_through(&mut self, to: &Place, from: Place, conversion: ExprId) {
        self.frame.currents.push(from);
        let converted = self.place(conversion);
        self.frame.currents.pop();
        self.copy(to, &converted);
    }
}
