//! The checker: from syntax to the typed tree.
//!
//! A mistake is reported once and gives [`TypeId::ERROR`], about which nothing more is said.

mod attributes;
mod calls;
mod constants;
mod convert;
mod deduce;
mod enums;
mod expressions;
mod flow;
mod functions;
mod initializers;
mod items;
mod leaves;
mod literals;
mod lookup;
mod members;
mod objects;
mod operators;
mod outline;
mod overloads;
mod predeclared;
mod qualified;
mod scope;
mod specifiers;
mod statements;
mod structs;
mod templates;
mod variables;

use std::collections::VecDeque;

use dixel_ir::{Arena, Diagnostic, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use self::constants::Lanes;
use self::functions::Signature;
use self::qualified::Spelling;
use self::scope::{Scope, ScopeId, TemplateId};
use self::structs::Record;
use self::templates::Template;
use crate::names::Names;
use crate::syntax::ast;
use crate::tree::{BufferId, Expr, ExprId, ExprKind, FunctionId, Program, VariableId};
use crate::types::{EnumId, StructId, TypeId};
use crate::{Language, Options};

/// Checks a whole file. The program is fit to emit only if no error is added to `diagnostics`.
pub fn check(items: &[ast::Item], names: &Names, options: &Options, diagnostics: &mut Vec<Diagnostic>) -> Program {
    let mut checker = Checker::new(names, options, diagnostics);
    checker.items(items);
    checker.check_wanted_bodies();
    checker.program
}

/// Where the checker is.
#[derive(Clone, Copy)]
struct Frame {
    scope: ScopeId,
    function: Option<FunctionId>,
    buffer: Option<BufferId>,
    in_loop: bool,
    in_switch: bool,
    /// Whether the code is under a condition, and so may never run.
    is_conditional: bool,
    /// How many template instances asked for one another to get here.
    instances: u32,
}

struct Checker<'a> {
    names: &'a Names,
    options: &'a Options,
    diagnostics: &'a mut Vec<Diagnostic>,
    program: Program,
    scopes: Arena<ScopeId, Scope>,
    root: ScopeId,
    frame: Frame,
    /// The expressions that are being checked, across template instances.
    depth: u32,
    signatures: Arena<FunctionId, Signature<'a>>,
    records: FxHashMap<StructId, Record>,
    enum_scopes: FxHashMap<EnumId, ScopeId>,
    templates: Arena<TemplateId, Template<'a>>,
    instance_count: u32,
    /// The methods of the structs that are being defined, whose bodies may use members that come later.
    waiting_methods: Option<Vec<FunctionId>>,
    /// Functions of templates that were called, with where and how deep.
    wanted_bodies: VecDeque<(FunctionId, Span, u32)>,
    /// How many expressions each default argument stands for, and how many all calls so far have taken from them.
    default_sizes: FxHashMap<ExprId, usize>,
    defaults_taken: usize,
    known_values: FxHashMap<VariableId, Lanes>,
    /// Variables of `for` statements that outlive their loops, and so may be declared again.
    leaked: FxHashSet<VariableId>,
    /// Of the variables whose spelling is not plain.
    spellings: FxHashMap<VariableId, Spelling>,
    triangle_attributes: TypeId,
    /// The types of an element of the resource heap and of the sampler heap, until a conversion tells what it is.
    heap_elements: [TypeId; 2],
}

impl<'a> Checker<'a> {
    fn new(names: &'a Names, options: &'a Options, diagnostics: &'a mut Vec<Diagnostic>) -> Self {
        let mut program = Program::default();
        let mut scopes: Arena<ScopeId, Scope> = Arena::default();
        let root = scopes.push(Scope::default());
        let types = &mut program.types;
        let pair = types.vector(crate::types::Scalar::Float, 2);
        let triangle_attributes =
            types.plain_struct("BuiltInTriangleIntersectionAttributes", &[("barycentrics", pair)]);
        let heap_elements = [".Resource", ".Sampler"].map(|name| types.plain_struct(name, &[]));
        let mut checker = Self {
            names,
            options,
            diagnostics,
            program,
            scopes,
            root,
            frame: Frame::at(root, 0),
            depth: 0,
            signatures: Arena::default(),
            records: FxHashMap::default(),
            enum_scopes: FxHashMap::default(),
            templates: Arena::default(),
            instance_count: 0,
            waiting_methods: None,
            wanted_bodies: VecDeque::new(),
            default_sizes: FxHashMap::default(),
            defaults_taken: 0,
            known_values: FxHashMap::default(),
            leaked: FxHashSet::default(),
            spellings: FxHashMap::default(),
            triangle_attributes,
            heap_elements,
        };
        checker.record_builtin_structs();
        checker
    }

    fn is_at_least(&self, language: Language) -> bool {
        self.options.language >= language
    }

    /// Runs `work` in another frame.
    fn within<T>(&mut self, frame: Frame, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.frame, frame);
        let result = work(self);
        self.frame = outer;
        result
    }

    fn text(&self, ident: ast::Ident) -> &'a str {
        &self.names[ident.name]
    }

    fn add(&mut self, kind: ExprKind, ty: TypeId, span: Span) -> ExprId {
        self.program.exprs.push(Expr { kind, ty, span })
    }

    fn type_of(&self, expr: ExprId) -> TypeId {
        self.program.exprs[expr].ty
    }

    fn span_of(&self, expr: ExprId) -> Span {
        self.program.exprs[expr].span
    }

    fn is_wrong(&self, expr: ExprId) -> bool {
        self.type_of(expr) == TypeId::ERROR
    }

    fn type_name(&self, ty: TypeId) -> String {
        self.program.types.name(ty)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(message).at(span));
    }

    fn warn(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::warning(message).at(span));
    }

    /// The stand-in for an expression whose mistake has been reported.
    fn wrong(&mut self, span: Span) -> ExprId {
        self.add(ExprKind::Error, TypeId::ERROR, span)
    }

    fn fail(&mut self, span: Span, message: impl Into<String>) -> ExprId {
        self.error(span, message);
        self.wrong(span)
    }
}

impl Frame {
    fn at(scope: ScopeId, instances: u32) -> Self {
        Self { scope, function: None, buffer: None, in_loop: false, in_switch: false, is_conditional: false, instances }
    }
}
