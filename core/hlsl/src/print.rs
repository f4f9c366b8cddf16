//! The typed tree as indented text, a node a line.

use dixel_ir::Span;

use crate::names::qualified;
use crate::tree::{Argument, Constant, ExprId, ExprKind, Function, Hint, Program, Stmt, StmtKind, Storage, VariableId};
use crate::types::{Scalar, TypeId};

/// Deeper nodes are indented no further, so that a long chain does not make a quadratic text.
const DEEPEST_INDENT: usize = 60;

/// The typed tree as text, a line at a time with the source that each stands for.
pub fn print_tree(program: &Program) -> Vec<(String, Span)> {
    let mut printer = Printer { program, lines: Vec::new(), depth: 0 };
    for definition in program.types.structs.items().iter().filter(|it| it.is_complete && !it.span.is_none()) {
        printer.node(format!("struct {}", definition.name), definition.span, |printer| {
            for field in &definition.fields {
                let name = if field.is_base { "(base)" } else { &field.name };
                printer.line(format!("field {name} : {}", program.types.name(field.ty)), field.span);
            }
        });
    }
    let is_global = |&id: &VariableId| {
        !matches!(program.variables[id].storage, Storage::Local | Storage::StaticLocal | Storage::Parameter)
    };
    program.variables.ids().filter(is_global).for_each(|id| printer.variable(id));
    program.functions.items().iter().for_each(|function| printer.function(function));
    printer.lines
}

struct Printer<'p> {
    program: &'p Program,
    lines: Vec<(String, Span)>,
    depth: usize,
}

impl Printer<'_> {
    fn line(&mut self, text: impl AsRef<str>, span: Span) {
        self.lines.push(("  ".repeat(self.depth.min(DEEPEST_INDENT)) + text.as_ref(), span));
    }

    fn node(&mut self, text: impl AsRef<str>, span: Span, children: impl FnOnce(&mut Self)) {
        self.line(text, span);
        self.depth += 1;
        children(self);
        self.depth -= 1;
    }

    fn variable(&mut self, id: VariableId) {
        let variable = &self.program.variables[id];
        let kind = match variable.storage {
            Storage::Uniform(_) => "uniform".into(),
            Storage::Static | Storage::StaticLocal => "static".into(),
            Storage::GroupShared => "groupshared".into(),
            Storage::Subobject => "subobject".into(),
            Storage::Parameter => format!("{} parameter", variable.modifiers.words()),
            Storage::Local => "variable".into(),
        };
        let text = format!("{kind} {} : {}", variable.name, self.program.types.name(variable.ty));
        self.node(text, variable.span, |printer| printer.exprs(variable.initializer));
    }

    fn function(&mut self, function: &Function) {
        let Some(body) = &function.body else { return };
        let name = qualified(&function.scopes, &function.name);
        let text = format!("function {name} : {}", self.program.types.name(function.result));
        self.node(text, function.span, |printer| {
            function.parameters.iter().for_each(|&parameter| printer.variable(parameter));
            printer.statements(body);
        });
    }

    fn statements(&mut self, statements: &[Stmt]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Stmt) {
        let span = statement.span;
        let hinted = |word: &str, hint: &Hint| match hint {
            Hint::None => word.to_owned(),
            Hint::Unroll(Some(count)) => format!("{word} [unroll({count})]"),
            Hint::Unroll(None) => format!("{word} [unroll]"),
            Hint::Branch => format!("{word} [branch]"),
            Hint::Flatten => format!("{word} [flatten]"),
            Hint::Loop => format!("{word} [loop]"),
        };
        match &statement.kind {
            StmtKind::Expr(expr) => self.expr(*expr),
            StmtKind::Declare(variable) => self.variable(*variable),
            StmtKind::If { condition, then, otherwise, hint } => self.node(hinted("if", hint), span, |printer| {
                printer.expr(*condition);
                printer.node("then", span, |printer| printer.statements(then));
                if !otherwise.is_empty() {
                    printer.node("else", span, |printer| printer.statements(otherwise));
                }
            }),
            StmtKind::Loop { condition, tests_first, step, body, hint } => {
                self.node(hinted("loop", hint), span, |printer| {
                    let part = |printer: &mut Self, word, expr: Option<ExprId>| {
                        expr.inspect(|&expr| printer.node(word, span, |printer| printer.expr(expr)));
                    };
                    part(printer, "while", condition.filter(|_| *tests_first));
                    printer.node("do", span, |printer| printer.statements(body));
                    part(printer, "step", *step);
                    part(printer, "while", condition.filter(|_| !tests_first));
                })
            }
            StmtKind::Switch { value, cases, hint } => self.node(hinted("switch", hint), span, |printer| {
                printer.expr(*value);
                for case in cases {
                    let label = case.label.map_or("default".into(), |value| format!("case {value}"));
                    printer.node(label, span, |printer| printer.statements(&case.body));
                }
            }),
            StmtKind::Break => self.line("break", span),
            StmtKind::Continue => self.line("continue", span),
            StmtKind::Discard => self.line("discard", span),
            StmtKind::Return(value) => self.node("return", span, |printer| printer.exprs(*value)),
        }
    }

    fn exprs(&mut self, exprs: impl IntoIterator<Item = ExprId>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    fn expr(&mut self, id: ExprId) {
        let expr = &self.program.exprs[id];
        let (text, children) = self.describe(&expr.kind, expr.ty);
        self.node(format!("{text} : {}", self.program.types.name(expr.ty)), expr.span, |printer| {
            printer.exprs(children)
        });
    }

    /// What a node is, and its children.
    fn describe(&self, kind: &ExprKind, ty: TypeId) -> (String, Vec<ExprId>) {
        let Program { types, exprs, variables, functions, .. } = self.program;
        let passed = |arguments: &[Argument]| {
            let given = arguments
                .iter()
                .map(|&(Argument::In(it) | Argument::Reference(it) | Argument::Out { place: it, .. })| it);
            given.collect()
        };
        match *kind {
            ExprKind::Error => ("error".into(), vec![]),
            ExprKind::Constant(Constant::Integer(value)) if ty == TypeId::BOOL => ((value != 0).to_string(), vec![]),
            ExprKind::Constant(Constant::Integer(value)) if ty == TypeId::of(Scalar::Uint64) => {
                ((value as u64).to_string(), vec![])
            }
            ExprKind::Constant(Constant::Integer(value)) => (value.to_string(), vec![]),
            ExprKind::Constant(Constant::Float(value)) if ty == TypeId::FLOAT => {
                (format!("{:?}", value as f32), vec![])
            }
            ExprKind::Constant(Constant::Float(value)) => (format!("{value:?}"), vec![]),
            ExprKind::String(ref text) => (format!("{text:?}"), vec![]),
            ExprKind::Variable(variable) => (variables[variable].name.clone(), vec![]),
            ExprKind::This => ("this".into(), vec![]),
            ExprKind::Field(base, number) => {
                let name = types.as_struct(exprs[base].ty).map_or("", |it| &it.fields[number as usize].name);
                (format!("field {name}"), vec![base])
            }
            ExprKind::Index(base, index) => ("index".into(), vec![base, index]),
            ExprKind::Texel { texture, level, coordinate } => ("texel".into(), vec![texture, level, coordinate]),
            ExprKind::Contents(buffer) => ("contents".into(), vec![buffer]),
            ExprKind::Swizzle(base, ref lanes) => (format!("lanes {lanes:?}"), vec![base]),
            ExprKind::Convert(operand) => ("convert".into(), vec![operand]),
            ExprKind::Flat(ref parts) => ("construct".into(), parts.clone()),
            ExprKind::Repack(value) => ("repack".into(), vec![value]),
            ExprKind::Fill(value) => ("fill".into(), vec![value]),
            ExprKind::Unary(op, operand) => (op.name().into(), vec![operand]),
            ExprKind::Binary(op, left, right) => (op.name().into(), vec![left, right]),
            ExprKind::Select(condition, yes, no) => ("select".into(), vec![condition, yes, no]),
            ExprKind::Conditional(condition, yes, no) => ("?:".into(), vec![condition, yes, no]),
            ExprKind::Comma(first, second) => (",".into(), vec![first, second]),
            ExprKind::Assign { target, value } => ("assign".into(), vec![target, value]),
            ExprKind::Update { target, operand, value, .. } => ("update".into(), vec![target, operand, value]),
            ExprKind::Current => ("current value".into(), vec![]),
            ExprKind::Operand => ("operand".into(), vec![]),
            ExprKind::Call(function, ref arguments) => {
                (format!("call {}", functions[function].name), passed(arguments))
            }
            ExprKind::Builtin(builtin, ref arguments) => (format!("intrinsic {}", builtin.name()), passed(arguments)),
            ExprKind::HeapHandle(index) => ("descriptor".into(), vec![index]),
        }
    }
}
