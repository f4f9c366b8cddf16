//! Turns the typed tree into plain IR.
//!
//! Every expression gives a [`Place`], which says where its value can be read. Nothing is read until it is needed,
//! so `lights[i].color.x` is one access, whatever kind of memory `lights` is in. Functions are emitted from a
//! worklist as calls reach them. After an error the emitter goes on with poison, and the module is dropped.

mod access;
pub mod builtins;
mod calls;
mod entry;
mod expressions;
mod flat;
mod functions;
mod library;
mod loops;
mod mangle;
mod memory;
mod place;
mod resources;
mod shortcuts;
mod statements;
mod types;
mod usage;
mod values;
mod variables;

use dixel_dxil::ModuleOption;
use dixel_ir::{BlockId, Builder, DataLayout, Diagnostic, Id, InstId, MdId, Module, Position, Span, non_uniform};

use self::entry::Entries;
use self::functions::{Frame, Functions};
use self::resources::Resources;
use self::shortcuts::Shortcuts;
use self::types::IrTypes;
use self::usage::Usage;
use self::variables::Statics;
use crate::Options;
use crate::layout::Layouts;
use crate::names::qualified;
use crate::tree::Program;
use crate::types::Types;

/// A vector is aligned as its elements are, so a `float3` takes 12 bytes.
const DATA_LAYOUT: &str = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64";

/// The module for a program in which the checker found no error, unless the emitter reports one.
pub fn emit(program: &Program, options: &Options, diagnostics: &mut Vec<Diagnostic>) -> Option<Module> {
    let mut module = Module::default();
    module.triple = options.target.triple();
    module.types.set_data_layout(DataLayout::parse(DATA_LAYOUT).ok()?);
    let mut emitter = Emitter::new(program, options, &mut module);
    emitter.run();
    let reported = emitter.diagnostics;
    let has_failed = reported.iter().any(Diagnostic::is_error);
    diagnostics.extend(reported);
    (!has_failed).then_some(module)
}

pub struct Emitter<'a> {
    program: &'a Program,
    options: &'a Options,
    /// The program's types, and those that the emitter adds.
    types: Types,
    /// Its span is that of the expression or statement at hand.
    ir: Builder<'a>,
    layouts: Layouts,
    diagnostics: Vec<Diagnostic>,
    usage: Usage,
    ir_types: IrTypes,
    /// The function at hand.
    frame: Frame,
    functions: Functions,
    statics: Statics,
    resources: Resources,
    shortcuts: Shortcuts,
    entries: Entries,
    /// Set once a limit is passed, after which nothing more is emitted or reported.
    is_exhausted: bool,
}

impl<'a> Emitter<'a> {
    fn new(program: &'a Program, options: &'a Options, module: &'a mut Module) -> Self {
        let mut ir = Builder::new(module, Position::End(BlockId::from_index(0)), None);
        let frame = Statics::open_initializer(&mut ir);
        Self {
            program,
            options,
            types: program.types.clone(),
            ir,
            layouts: Layouts::default(),
            diagnostics: Vec::new(),
            usage: Usage::of(program),
            ir_types: IrTypes::default(),
            frame,
            functions: Functions::default(),
            statics: Statics::default(),
            resources: Resources::default(),
            shortcuts: Shortcuts::default(),
            entries: Entries::default(),
            is_exhausted: false,
        }
    }

    fn run(&mut self) {
        self.describe_module();
        self.declare_resources();
        self.declare_statics();
        self.entry_points();

        while self.emit_next_function() || self.emit_next_initializer() {}
        self.close_initializer();
        self.refuse_recursion();
        self.keep_wave_operations_in_loops();
        self.finish_resources();
        non_uniform::mark_handles(&mut self.ir);
    }

    fn describe_module(&mut self) {
        let options = self.options;
        let switches = [
            (ModuleOption::Native16BitTypes, options.native_16_bit),
            (ModuleOption::AllResourcesBound, options.all_resources_bound),
            (ModuleOption::PackOptimized, options.pack_optimized),
            (ModuleOption::ResourcesMayAlias, options.resources_may_alias),
            (ModuleOption::DisableOptimizations, options.optimization_disabled),
        ];
        switches.into_iter().filter(|&(_, is_set)| is_set).for_each(|(option, _)| option.set(&mut self.ir));
        let name = self.ir.metadata.string(concat!("dixel ", env!("CARGO_PKG_VERSION")));
        let name = self.ir.metadata.tuple(&[name]);
        self.ir.named_metadata_mut("llvm.ident").push(name);
    }

    /// Reports an error at the expression or statement at hand.
    fn error(&mut self, message: impl Into<String>) {
        self.report(Diagnostic::error(message));
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        let diagnostic = diagnostic.at(self.ir.span());
        if !self.is_exhausted && self.diagnostics.last() != Some(&diagnostic) {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Whether emission can go on after a limit was checked.
    fn is_within(&mut self, limit: Result<(), Diagnostic>) -> bool {
        if let Err(error) = limit {
            self.report(error);
            self.is_exhausted = true;
        }
        !self.is_exhausted
    }

    /// Gives what `emit` makes this span.
    fn at<T>(&mut self, span: Span, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.ir.span();
        self.ir.set_span(span);
        let result = emit(self);
        self.ir.set_span(outer);
        result
    }

    fn attach(&mut self, inst: InstId, kind: &str, node: MdId) {
        let (kind, old) = (self.ir.metadata.kind(kind), self.ir[inst].attachments);
        let attachments = self.ir.metadata.attach(old, kind, node);
        self.ir.set_attachments(inst, attachments);
    }

    fn mark_precise(&mut self, inst: InstId) {
        let one = self.ir.md_i32(1);
        let node = self.ir.metadata.tuple(&[one]);
        self.attach(inst, "dx.precise", node);
    }
}
