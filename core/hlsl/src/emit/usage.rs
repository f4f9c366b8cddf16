//! Which variables a program writes, so that a value that never changes is read where it is and not copied.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::tree::{Argument, ExprId, ExprKind, Function, FunctionId, Program, Stmt, StmtKind, Storage, VariableId};

/// A variable, or the object of a method.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Variable(VariableId),
    This(FunctionId),
}

#[derive(Default)]
pub struct Usage {
    written: FxHashSet<Holder>,
}

impl Usage {
    pub fn of(program: &Program) -> Self {
        let mut pending = Vec::new();
        // What is written if a parameter that is passed by reference is.
        let mut passed_as: FxHashMap<Holder, Vec<Holder>> = FxHashMap::default();
        let mut scan = |root: ExprId, function: Option<FunctionId>| {
            walk(program, root, &mut |kind| {
                for_each_target(program, kind, &mut |target, reference| {
                    let holder = match program.exprs[base_of(program, target)].kind {
                        ExprKind::Variable(variable) => Some(Holder::Variable(variable)),
                        ExprKind::This => function.map(Holder::This),
                        _ => None,
                    };
                    match (kind, reference) {
                        (&ExprKind::Call(callee, _), Some(place)) if program.functions[callee].body.is_some() => {
                            passed_as.entry(parameter(program, callee, place)).or_default().extend(holder);
                        }
                        (ExprKind::Builtin(..), Some(_)) if is_resource(program, target) => {}
                        _ => pending.extend(holder),
                    }
                });
            });
        };
        let is_global = |id: &VariableId| program.variables[*id].storage == Storage::Static;
        let initializers = program.variables.ids().filter(is_global).filter_map(|id| program.variables[id].initializer);
        initializers.for_each(|root| scan(root, None));
        for function in program.functions.ids() {
            let body = program.functions[function].body.as_deref().unwrap_or_default();
            for_each_expression(program, body, &mut |root| scan(root, Some(function)));
        }
        let mut written = FxHashSet::default();
        while let Some(holder) = pending.pop() {
            if written.insert(holder) {
                pending.extend(passed_as.remove(&holder).unwrap_or_default());
            }
        }
        Self { written }
    }

    /// Whether anything but its initializer can write to the variable.
    pub fn is_written(&self, variable: VariableId) -> bool {
        self.written.contains(&Holder::Variable(variable))
    }
}

fn parameter(program: &Program, function: FunctionId, place: usize) -> Holder {
    let Function { this, parameters, .. } = &program.functions[function];
    let declared = place.checked_sub(this.is_some().into()).and_then(|place| parameters.get(place));
    declared.map_or(Holder::This(function), |&variable| Holder::Variable(variable))
}

fn is_resource(program: &Program, id: ExprId) -> bool {
    program.types.as_object(program.exprs[id].ty).is_some_and(|object| object.kind.is_resource())
}

/// The expression that a place is a part of. A resource's elements are no part of the variable that holds it.
pub fn base_of(program: &Program, mut id: ExprId) -> ExprId {
    loop {
        match program.exprs[id].kind {
            ExprKind::Field(base, _) | ExprKind::Swizzle(base, _) => id = base,
            ExprKind::Index(base, _) if !is_resource(program, base) => id = base,
            ExprKind::Comma(_, base) | ExprKind::Assign { target: base, .. } => id = base,
            _ => return id,
        }
    }
}

/// The variable that a place is a part of.
pub fn variable_of(program: &Program, id: ExprId) -> Option<VariableId> {
    if let ExprKind::Variable(variable) = program.exprs[base_of(program, id)].kind { Some(variable) } else { None }
}

/// Visits the places that an expression itself may write, each with its argument's number if it is a reference.
pub fn for_each_target(program: &Program, kind: &ExprKind, visit: &mut dyn FnMut(ExprId, Option<usize>)) {
    match kind {
        ExprKind::Assign { target, .. } => visit(program.behind_cast(*target).unwrap_or(*target), None),
        ExprKind::Update { target, .. } => visit(*target, None),
        ExprKind::Call(_, arguments) | ExprKind::Builtin(_, arguments) => {
            for (number, argument) in arguments.iter().enumerate() {
                match *argument {
                    Argument::Out { place, .. } => visit(place, None),
                    Argument::Reference(place) => visit(place, Some(number)),
                    Argument::In(_) => {}
                }
            }
        }
        _ => {}
    }
}

/// The expression that the caller wrote for an argument.
pub fn written_as(argument: Argument) -> ExprId {
    let (Argument::In(id) | Argument::Reference(id) | Argument::Out { place: id, .. }) = argument;
    id
}

/// Visits an expression and all within it, in no particular order.
pub fn walk(program: &Program, root: ExprId, visit: &mut dyn FnMut(&ExprKind)) {
    use ExprKind::*;
    let mut pending = vec![root];
    while let Some(id) = pending.pop() {
        let kind = &program.exprs[id].kind;
        visit(kind);
        match *kind {
            Error | Constant(_) | String(_) | Variable(_) | This | Current | Operand => {}
            Field(a, _)
            | Contents(a)
            | Swizzle(a, _)
            | Convert(a)
            | Repack(a)
            | Fill(a)
            | Unary(_, a)
            | HeapHandle(a) => {
                pending.push(a);
            }
            Index(a, b) | Binary(_, a, b) | Comma(a, b) | Assign { target: a, value: b } => pending.extend([a, b]),
            Select(a, b, c)
            | Conditional(a, b, c)
            | Texel { texture: a, level: b, coordinate: c }
            | Update { target: a, operand: b, value: c, .. } => pending.extend([a, b, c]),
            Flat(ref parts) => pending.extend(parts),
            Call(_, ref arguments) | Builtin(_, ref arguments) => {
                pending.extend(arguments.iter().copied().map(written_as));
            }
        }
    }
}

pub fn for_each_expression(program: &Program, body: &[Stmt], visit: &mut dyn FnMut(ExprId)) {
    let mut pending = vec![body];
    while let Some(statements) = pending.pop() {
        for statement in statements {
            let expressions = match &statement.kind {
                StmtKind::Expr(id) => [Some(*id), None],
                StmtKind::Declare(variable) => [program.variables[*variable].initializer, None],
                StmtKind::Return(value) => [*value, None],
                StmtKind::If { condition, then, otherwise, .. } => {
                    pending.extend([&then[..], otherwise]);
                    [Some(*condition), None]
                }
                StmtKind::Loop { condition, step, body, .. } => {
                    pending.push(body);
                    [*condition, *step]
                }
                StmtKind::Switch { value, cases, .. } => {
                    pending.extend(cases.iter().map(|case| &case.body[..]));
                    [Some(*value), None]
                }
                StmtKind::Break | StmtKind::Continue | StmtKind::Discard => continue,
            };
            expressions.into_iter().flatten().for_each(&mut *visit);
        }
    }
}
