//! Statements: assignments, calls, branches, loops and wave operations.

use super::{Generator, SCALAR, Type, Variable};

/// What may be done at a point.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The levels of statements that may still be nested.
    depth: u32,
    result: Option<&'a Type>,
    is_in_loop: bool,
    /// Which lanes meet after a `return` or within a `switch` is not defined.
    has_waves: bool,
}

impl<'a> Context<'a> {
    pub const MAIN: Self = Self { depth: 3, result: None, is_in_loop: false, has_waves: true };

    pub(super) fn returning(result: &'a Type) -> Self {
        Self { depth: 2, result: Some(result), is_in_loop: false, has_waves: false }
    }
}

impl Generator {
    pub(super) fn statements(&mut self, context: Context, count: u32) {
        (0..count).for_each(|_| self.statement(context));
    }

    fn block(&mut self, head: String, context: Context, tail: &str) {
        let outer = self.scope.len();
        self.line(head + " {");
        self.statements(Context { depth: context.depth - 1, ..context }, self.random.between(1, 3));
        self.line(format!("}}{tail}"));
        self.scope.truncate(outer);
    }

    fn statement(&mut self, context: Context) {
        match self.random.below(if context.depth == 0 { 9 } else { 14 }) {
            0 => self.declare("", 2),
            1 | 2 if !self.functions.is_empty() => self.call(),
            3 if context.has_waves => self.wave_operation(),
            4 if context.is_in_loop => {
                self.line(format!("if ({}) {};", self.condition(1), self.random.word("break continue")))
            }
            5 if context.result.is_some() => {
                self.line(format!("if ({}) {{", self.condition(1)));
                context.result.iter().for_each(|result| self.leave(result));
                self.line("}");
            }
            6 => self.line(format!("mix({});", self.expression(1, 2))),
            9 | 10 => {
                self.block(
                    format!("{}if ({})", self.random.pick(&["", "", "[branch] "]), self.condition(2)),
                    context,
                    "",
                );
                if self.random.one_in(2) {
                    self.block("else".to_owned(), context, "");
                }
            }
            11 | 12 => self.repeat(Context { is_in_loop: true, ..context }),
            13 => self.switch(Context { has_waves: false, ..context }),
            _ => self.assign(),
        }
    }

    pub(super) fn declare(&mut self, storage: &str, depth: u32) {
        let ty = self.any_type();
        self.declare_as(storage, ty, depth);
    }

    fn declare_as(&mut self, storage: &str, ty: Type, depth: u32) -> String {
        let name = self.name("v");
        self.line(format!("{storage}{} = {};", ty.declare(&name), self.initializer(&ty, depth)));
        self.bring_into_scope(&name, ty, true);
        name
    }

    pub(super) fn leave(&mut self, result: &Type) {
        let name = self.declare_as("", result.clone(), 2);
        self.scope.pop();
        self.line(format!("return {name};"));
    }

    fn writable(&self, from: usize) -> Vec<Variable> {
        self.scope[from..].iter().filter(|variable| variable.is_writable).cloned().collect()
    }

    fn assign(&mut self) {
        let (mut place, ty) = self.place_in(&self.random.pick(&self.writable(0)), &|_| self.random.one_in(4), 1);
        let operator = self.random.word("= = += -= *= ^= |=");
        let change = match ty {
            Type::Vector(lanes @ 2..) if self.random.one_in(2) => {
                let (first, count) = (self.random.below(lanes), self.random.between(1, lanes));
                place.push('.');
                place.extend((0..count).map(|lane| ['x', 'y', 'z', 'w'][((first + lane) % lanes) as usize]));
                format!(" {operator} {}", self.expression(count, 2))
            }
            Type::Vector(_) if self.random.one_in(8) => self.random.word("++ --").to_owned(),
            Type::Vector(lanes) => format!(" {operator} {}", self.expression(lanes, 3)),
            Type::Matrix(rows, columns) => format!(" {operator} {}", self.matrix(rows, columns, 2)),
            _ => format!(" = {}", self.declare_as("", ty, 1)),
        };
        self.line(format!("{place}{change};"));
    }

    /// No two arguments that are copied back share a variable, since the order of the copies would show.
    fn call(&mut self) {
        let (function, mut free) = (self.random.pick(&self.functions), self.writable(self.globals));
        let mut arguments = Vec::new();
        for (way, ty) in &function.parameters {
            let found = self.place_of(ty, if *way == "in" { &self.scope } else { &free }, 0);
            free.retain(|variable| found.as_ref().is_none_or(|(name, _)| *name != variable.name));
            arguments.push(found.map_or_else(|| self.declare_as("", ty.clone(), 1), |(_, place)| place));
        }
        let name = self.name("v");
        self.line(format!("{} = {}({});", function.result.declare(&name), function.name, arguments.join(", ")));
        self.line(format!("mix({}.x);", self.random.pick(&self.leaves(&name, &function.result)).0));
        self.bring_into_scope(&name, function.result, true);
    }

    fn wave_operation(&mut self) {
        let operation =
            self.random.word("ActiveSum ActiveMax ActiveMin ActiveBitXor ActiveBitOr PrefixSum ReadLaneFirst");
        self.line(match self.random.one_in(4) {
            true => format!(
                "mix(Wave{}({}));",
                self.random.word("ActiveCountBits PrefixCountBits ActiveAnyTrue"),
                self.condition(1)
            ),
            false => format!("mix(Wave{operation}({} + id));", self.expression(1, 1)),
        });
    }

    fn repeat(&mut self, context: Context) {
        let (counter, fixed) = (self.name("i"), format!("{}u", self.random.between(1, 3)));
        let (limit, hint) = match self.random.one_in(2) {
            true => (fixed, self.random.pick(&["", "[unroll] ", "[loop] "])),
            false => (format!("({} & 3u)", self.expression(1, 1)), ""),
        };
        let form = self.random.below(4);
        if form < 2 {
            self.line(format!("uint {counter} = 0;"));
        }
        self.bring_into_scope(&counter, SCALAR, false);
        match form {
            0 => self.block(format!("while ({counter}++ < {limit})"), context, ""),
            1 => self.block("do".to_owned(), context, &format!(" while (++{counter} < {limit});")),
            _ => self.block(format!("{hint}for (uint {counter} = 0; {counter} < {limit}; {counter}++)"), context, ""),
        }
        self.scope.pop();
    }

    fn switch(&mut self, context: Context) {
        self.line(format!("switch ({} % 5u) {{", self.expression(1, 1)));
        let (cases, default) = (self.random.between(2, 4), self.random.below(6));
        for case in 0..cases {
            let label = if case == default { "default:".to_owned() } else { format!("case {case}:") };
            let falls_through = case + 1 < cases && self.random.one_in(4);
            self.block(label, context, if falls_through { "" } else { " break;" });
        }
        self.line("}");
    }
}
