//! Libraries: what they export, under which names, and their subobjects.

mod rays;
mod subobjects;

use dixel_dxil::Stage;
use dixel_ir::{self as ir, AttrKind, AttrList, Attribute, Diagnostic, FuncId, Global, Linkage, Value};

use super::Emitter;
use super::entry::stage_attribute;
use super::mangle;
use super::place::{Place, Root};
use crate::modifiers::Modifiers;
use crate::tree::{Function, FunctionId, find_attribute};
use crate::types::TypeId;

impl Emitter<'_> {
    /// Emits all that a library holds but the entry points that have signatures.
    pub(super) fn library(&mut self) {
        let program = self.program;
        for id in program.functions.ids() {
            let function = &program.functions[id];
            if function.body.is_none() || function.this.is_some() && !function.modifiers.contains(Modifiers::EXPORT) {
                continue;
            }
            self.ir.set_span(function.span);
            for name in self.export_names(function) {
                match stage_attribute(function) {
                    Some(stage) if rays::is_ray_stage(stage) => self.ray_entry(id, stage, &name),
                    None if self.is_exported(function) => self.export(id, &name),
                    _ => {}
                }
            }
        }
        self.refuse_unknown_exports();
        self.subobjects();
        self.payload_annotations();
    }

    fn is_exported(&self, function: &Function) -> bool {
        let by_default = self.options.exports_by_default
            && !function.modifiers.intersects(Modifiers::STATIC | Modifiers::INLINE)
            && !function.name.contains('<');
        (by_default || function.modifiers.contains(Modifiers::EXPORT)) && !self.options.exports_shaders_only
    }

    /// Each of `-exports`, as the function's name and the names that it gets: `f`, or `a,b=f`.
    fn asked_exports(&self) -> impl Iterator<Item = (&str, &str)> {
        let entries = self.options.exports.iter().flat_map(|list| list.split(';')).filter(|entry| !entry.is_empty());
        entries.map(|entry| entry.split_once('=').map_or((entry, entry), |(names, function)| (function, names)))
    }

    /// The names under which a function goes out, if it does.
    pub(super) fn export_names(&self, function: &Function) -> Vec<String> {
        if self.options.exports.is_empty() {
            return vec![function.name.clone()];
        }
        let asked = self.asked_exports().filter(|&(name, _)| name == function.name);
        asked.flat_map(|(_, names)| names.split(',')).map(String::from).collect()
    }

    fn refuse_unknown_exports(&mut self) {
        let goes_out = |function: &Function| {
            function.body.is_some() && (stage_attribute(function).is_some() || self.is_exported(function))
        };
        let is_known = |name: &str| self.program.functions.items().iter().any(|it| it.name == name && goes_out(it));
        let unknown = self.asked_exports().filter(|&(name, _)| !is_known(name));
        let errors: Vec<_> =
            unknown.map(|(name, _)| format!("-exports names '{name}', which the library does not export")).collect();
        self.diagnostics.extend(errors.into_iter().map(Diagnostic::error));
    }

    /// The function itself stays a helper, so that calls within the library are inlined.
    fn export(&mut self, id: FunctionId, name: &str) {
        let source = &self.program.functions[id];
        let types = source.parameters.iter().map(|&parameter| self.program.variables[parameter].ty);
        if types.chain([source.result]).any(|ty| self.contents(ty).has_resource()) {
            if self.options.is_for_offline_linking && !source.modifiers.contains(Modifiers::EXPORT) {
                let message = format!("'{name}' is not exported, as it takes or gives a resource; make it static");
                return self.diagnostics.push(Diagnostic::warning(message).at(source.span));
            }
            let message = format!("exported function '{name}' must not contain a resource in parameter or return type");
            return self.error(message);
        }
        let inner = self.plain_function(id);
        let (symbol, ty) = (mangle::symbol(self.program, source, name), self.ir.function_type(inner));
        let function = self.ir.add_function(&symbol, ty);
        self.ir[function].symbol.span = source.span;
        let arguments = self.plain_arguments(id);
        self.describe_pointers(function, source.result, &arguments);
        self.begin_function(function);
        let args: Vec<Value> = self.ir.args(function).map(Value::Arg).collect();
        let call = self.ir.call(inner, &args);
        let has_result = self.ir[call].ty != ir::TypeId::VOID;
        self.return_value(has_result.then_some(call.into()));
        self.end_function();
    }

    /// Says what each pointer parameter points at, as DXIL's pointers have types.
    fn describe_pointers(&mut self, function: FuncId, result: TypeId, arguments: &[Place]) {
        let result = self.is_aggregate(result).then_some(Some(result));
        let pointees = arguments.iter().map(|place| matches!(place.root, Root::Memory(_)).then_some(place.ty));
        let mut params = Vec::new();
        for pointee in result.into_iter().chain(pointees) {
            let by_reference = pointee.map(|ty| Attribute::Type(AttrKind::ByRef, self.memory_type(ty)));
            params.push(self.ir.attributes.set(by_reference.into_iter().collect()));
        }
        let list = AttrList { params, ..self.ir.attributes[self.ir[function].attributes].clone() };
        self.ir[function].attributes = self.ir.attributes.list(list);
    }

    /// Gives a function that stays a call its name and its pointers' types. One that takes what no other library
    /// could pass it, such as a buffer's element, must be inlined after all.
    pub(super) fn describe_callee(&mut self, function: FuncId, id: FunctionId, arguments: &[Place]) {
        let source = &self.program.functions[id];
        let is_plain = |place: &Place| matches!(place.root, Root::Value(_) | Root::Memory(_)) && place.lanes.is_empty();
        let can_stay = arguments.iter().all(|place| is_plain(place) && !self.contents(place.ty).has_resource());
        if source.body.is_some() && (!can_stay || find_attribute(&source.attributes, "noinline").is_none()) {
            return;
        }
        if source.body.is_some() {
            self.ir[function].attributes = self.ir.attributes.function_list(vec![Attribute::Flag(AttrKind::NoInline)]);
        } else if can_stay {
            self.ir.set_name(function, &mangle::symbol(self.program, source, &source.name));
        } else {
            return self
                .error(format!("'{}' is defined in another library, and so cannot take a resource", source.name));
        }
        self.describe_pointers(function, source.result, arguments);
    }

    /// Asks the linker to run the initializers of static variables, which an exported function does not.
    pub(super) fn declare_constructor(&mut self, initializer: FuncId) {
        let is_export = |function: &Function| {
            function.body.is_some() && stage_attribute(function).is_none() && self.is_exported(function)
        };
        if self.options.target.stage != Stage::Library || !self.program.functions.items().iter().any(is_export) {
            return;
        }
        let record = self.ir.types.literal_struct(&[ir::TypeId::I32, ir::TypeId::PTR, ir::TypeId::PTR], false);
        let fields = vec![self.ir.const_i32(u16::MAX.into()), initializer.into(), self.ir.const_zero(ir::TypeId::PTR)];
        let (entry, list) = (self.ir.const_aggregate(record, fields), self.ir.types.array(record, 1));
        let mut data = Global::new(list);
        data.symbol.set_linkage(Linkage::Appending);
        let (global, entries) =
            (self.ir.add_global("llvm.global_ctors", 0, data), self.ir.const_aggregate(list, vec![entry]));
        self.ir.set_initializer(global, Some(entries));
    }
}
