//! Other names for what the application gives: accessors such as `Frame GetFrame() { return frame; }`, and statics
//! such as `static const View view = { View_Size, View_Planes };`.
//!
//! Taken at their word they copy every table in the buffer, and an index that is not constant keeps the copy alive.
//! So each use is emitted as the expression that it stands for.

use rustc_hash::FxHashMap;

use super::place::Place;
use super::{Emitter, usage};
use crate::modifiers::Modifiers;
use crate::tree::{Argument, ExprId, ExprKind, FunctionId, Stmt, StmtKind, Storage, VariableId};

/// How many accessors or statics may stand for one another before the rest are emitted as they are written.
const MOST_LINKS: usize = 4;
/// A struct with more leaves than this is worth leaving in place, even without an array.
const FEW_LEAVES: u64 = 16;

#[derive(Default)]
pub struct Shortcuts {
    /// Whether each initializer list gives each field by one expression of the field's type.
    are_by_field: FxHashMap<ExprId, bool>,
    /// The accessors that are being emitted.
    open: Vec<FunctionId>,
}

impl Emitter<'_> {
    /// What a function returns, if all that it does is to name something large that no shader can write.
    pub(super) fn accessor(&mut self, id: FunctionId) -> Option<ExprId> {
        let contents = self.contents(self.program.functions[id].result);
        let is_large = contents.has_array || contents.leaves > FEW_LEAVES;
        let has_room = self.shortcuts.open.len() < MOST_LINKS && !self.shortcuts.open.contains(&id);
        self.returned_place(id, MOST_LINKS).filter(|_| is_large && has_room)
    }

    fn returned_place(&self, id: FunctionId, links: usize) -> Option<ExprId> {
        let program = self.program;
        let function = &program.functions[id];
        let &[Stmt { kind: StmtKind::Return(Some(result)), .. }] = function.body.as_deref()? else { return None };
        let is_fixed = |buffer: ExprId| {
            program.types.as_object(program.exprs[buffer].ty).is_some_and(|buffer| !buffer.kind.is_uav())
        };
        let is_read_only = match program.exprs[usage::base_of(program, result)].kind {
            ExprKind::Variable(variable) => matches!(program.variables[variable].storage, Storage::Uniform(_)),
            ExprKind::Contents(_) => true,
            ExprKind::Index(buffer, _) => is_fixed(buffer),
            ExprKind::Builtin(_, ref arguments) => {
                matches!(arguments[..], [Argument::Reference(buffer), ..] if is_fixed(buffer))
            }
            ExprKind::Call(inner, _) => links > 0 && self.returned_place(inner, links - 1).is_some(),
            _ => false,
        };
        let is_only_read =
            |&id: &VariableId| !self.usage.is_written(id) && !program.variables[id].modifiers.contains(Modifiers::OUT);
        let is_plain = !function.modifiers.contains(Modifiers::PRECISE) && function.parameters.iter().all(is_only_read);
        (is_read_only && is_plain).then_some(result)
    }

    /// Evaluates what an accessor returns, with its parameters standing for the arguments.
    pub(super) fn follow_accessor(&mut self, id: FunctionId, result: ExprId, mut arguments: Vec<Place>) -> Place {
        let function = &self.program.functions[id];
        let this = function.this.map(|_| arguments.remove(0));
        let outer_this = std::mem::replace(&mut self.frame.this, this);
        let bind = |(&parameter, argument)| (parameter, self.frame.variables.insert(parameter, argument));
        let outer: Vec<_> = function.parameters.iter().zip(arguments).map(bind).collect();
        self.shortcuts.open.push(id);
        let place = self.place(result);
        self.shortcuts.open.pop();
        // Only a function that calls itself has its parameters bound already.
        self.frame.variables.extend(outer.into_iter().filter_map(|(parameter, place)| Some((parameter, place?))));
        self.frame.this = outer_this;
        place
    }

    /// The uniform, or the part of one, that a static aggregate or a field of it was initialized with and still is.
    pub(super) fn uniform_behind(&mut self, id: ExprId) -> Option<ExprId> {
        let source = self.source_of(id, MOST_LINKS)?;
        let mut part = source;
        loop {
            let is_constant = |index: ExprId| matches!(self.program.exprs[index].kind, ExprKind::Constant(_));
            match self.program.exprs[part].kind {
                ExprKind::Field(whole, _) | ExprKind::Contents(whole) => part = whole,
                ExprKind::Index(array, index)
                    if is_constant(index) && self.is_aggregate(self.program.exprs[array].ty) =>
                {
                    part = array;
                }
                ExprKind::Variable(variable) => {
                    return matches!(self.program.variables[variable].storage, Storage::Uniform(_)).then_some(source);
                }
                _ => return None,
            }
        }
    }

    fn source_of(&mut self, id: ExprId, links: usize) -> Option<ExprId> {
        let program = self.program;
        match program.exprs[id].kind {
            ExprKind::Variable(id) => {
                let variable = &program.variables[id];
                let is_fixed = variable.storage == Storage::Static && !self.usage.is_written(id);
                variable.initializer.filter(|_| is_fixed && self.is_aggregate(variable.ty))
            }
            ExprKind::Field(whole, number) => {
                let list = self.source_of(whole, links.checked_sub(1)?)?;
                let ExprKind::Flat(parts) = &program.exprs[list].kind else { return None };
                let fields = &program.types.as_struct(program.exprs[whole].ty)?.fields;
                let is_by_field = *self.shortcuts.are_by_field.entry(list).or_insert_with(|| {
                    let mut pairs = fields.iter().zip(parts);
                    fields.len() == parts.len()
                        && pairs.all(|(field, &part)| {
                            field.bit_width.is_none() && program.types.same(field.ty, program.exprs[part].ty)
                        })
                });
                is_by_field.then(|| parts[number as usize])
            }
            _ => None,
        }
    }
}
