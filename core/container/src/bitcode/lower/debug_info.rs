//! Gives debug info the shape that it had in LLVM 3.7.
//!
//! Most fields kept their names. What changed is the direction of some links: a subprogram pointed to its function,
//! a variable to its global, and a compile unit to its subprograms.

use dixel_ir::{DebugField, DebugNode};

use super::*;
use crate::bitcode::debug_info::{self as old, Field, Kind, Schema};
use crate::bitcode::dwarf;

const C_PLUS_PLUS: u64 = 4;

/// The links that now run the other way.
#[derive(Default)]
pub(super) struct Links {
    symbols: FxHashMap<ir::MdId, ir::Value>,
    subprograms: FxHashMap<ir::MdId, Vec<ir::MdId>>,
}

impl Links {
    pub fn new(module: &ir::Module) -> Self {
        let described = |symbol: &ir::Symbol| module.metadata.attached(symbol.attachments, ir::MdKind::DBG);
        let mut links = Self::default();
        for function in module.definitions() {
            let Some(subprogram) = described(&module[function].symbol) else { continue };
            links.symbols.insert(subprogram, function.into());
            if let Some(unit) = linked(module, subprogram, "unit") {
                links.subprograms.entry(unit).or_default().push(subprogram);
            }
        }
        for global in module.globals() {
            let variable = described(&module[global].symbol).and_then(|expression| linked(module, expression, "var"));
            links.symbols.extend(variable.map(|variable| (variable, global.into())));
        }
        links
    }

    /// The metadata that must be lowered before `id`.
    pub fn references(&self, module: &ir::Module, id: ir::MdId) -> Vec<ir::MdId> {
        let ir::Md::Debug(node) = &module.metadata[id] else { return module.metadata[id].references().collect() };
        let Some(schema) = schema_of(node) else { return linked(module, id, "var").into_iter().collect() };
        let fields = schema.fields.iter().filter(|field| field.kind.is_reference());
        let kept = fields.filter_map(|field| linked(module, id, modern_name(field)));
        kept.chain(self.subprograms.get(&id).into_iter().flatten().copied()).collect()
    }
}

impl<'m> Lowerer<'m> {
    /// Returns a reference that counts from 1, which is 0 if the node has no old form.
    pub(super) fn debug_node(&mut self, id: ir::MdId, node: &'m DebugNode) -> Lowered<u32> {
        let Some(schema) = schema_of(node) else {
            // A `DIGlobalVariableExpression` stands for its variable.
            let variable = linked(self.module, id, "var").map(|variable| self.reference(variable));
            return Ok(variable.and_then(|reference| reference.try_into().ok()).unwrap_or(0));
        };
        let fields = match schema.code {
            old::EXPRESSION => expression(node),
            _ => Some(schema.fields.iter().map(|field| self.field(id, node, schema, field)).collect::<Lowered<_>>()?),
        };
        Ok(fields.map_or(0, |fields| self.add_metadata(Metadata::Debug { distinct: node.distinct, schema, fields })))
    }

    fn field(&mut self, id: ir::MdId, node: &'m DebugNode, schema: &Schema, field: &Field) -> Lowered<u64> {
        let has_flag =
            |flag: &str| matches!(node.field("spFlags"), Some(DebugField::Words(words)) if words.contains(flag));
        let links = &self.metadata.links;
        Ok(match (schema.code, field.name()) {
            (old::COMPILE_UNIT, "subprograms") => {
                links.subprograms.get(&id).cloned().map_or(0, |subprograms| self.tuple(false, &subprograms).into())
            }
            (old::SUBPROGRAM, "function") | (old::GLOBAL_VARIABLE, "variable") => {
                links.symbols.get(&id).copied().map_or(Ok(0), |symbol| self.wrap(symbol))?.into()
            }
            (old::SUBPROGRAM, "isLocal") if has_flag("LocalToUnit") => 1,
            (old::SUBPROGRAM, "isDefinition") if has_flag("Definition") => 1,
            (old::SUBPROGRAM, "isOptimized") if has_flag("Optimized") => 1,
            (old::SUBPROGRAM, "virtuality") if has_flag("Virtual") => 1 + u64::from(has_flag("PureVirtual")),
            (old::LOCAL_VARIABLE, "tag") if node.field("arg").is_some() => old::TAG_ARG_VARIABLE,
            (old::LOCAL_VARIABLE, "tag") => old::TAG_AUTO_VARIABLE,
            _ => self.plain_field(field.kind, node.field(modern_name(field))),
        })
    }

    fn plain_field(&mut self, kind: Kind, value: Option<&'m DebugField>) -> u64 {
        match (kind, value) {
            (Kind::String, Some(DebugField::String(bytes))) => self.string(bytes).into(),
            (Kind::Node | Kind::RequiredNode, Some(DebugField::Node(id))) => self.reference(*id),
            (Kind::String | Kind::Node | Kind::RequiredNode, _) => 0,
            (Kind::Signed, Some(&DebugField::Int(number))) => (number << 1 ^ number >> 127) as u64,
            (_, Some(&DebugField::Int(number))) => number as u64,
            (_, Some(DebugField::Words(words))) => number_for(kind, words),
            // An array whose length is not constant.
            (Kind::Count, _) => u64::MAX,
            (Kind::Tag(usual), _) => usual,
            _ => 0,
        }
    }

    pub(super) fn location(&mut self, id: ir::MdId) -> Lowered<Option<Location>> {
        let module = self.module;
        let ir::Md::Debug(node) = &module.metadata[id] else { return Ok(None) };
        let [line, column] = ["line", "column"].map(|name| self.plain_field(Kind::Number, node.field(name)) as u32);
        let mut reference = |name| {
            let index = linked(module, id, name).map_or(Ok(None), |linked| self.node(linked))?;
            Lowered::Ok(index.map_or(0, |index| index + 1))
        };
        let (scope, inlined_at) = (reference("scope")?, reference("inlinedAt")?);
        Ok((scope != 0).then_some(Location { line, column, scope, inlined_at }))
    }
}

fn schema_of(node: &DebugNode) -> Option<&'static Schema> {
    old::SCHEMAS.iter().find(|schema| schema.label.0 == &*node.kind)
}

fn modern_name(field: &Field) -> &'static str {
    if field.name() == "variables" { "retainedNodes" } else { field.name() }
}

/// The node in a field of a debug node.
fn linked(module: &ir::Module, id: ir::MdId, field: &str) -> Option<ir::MdId> {
    let ir::Md::Debug(node) = &module.metadata[id] else { return None };
    if let DebugField::Node(linked) = node.field(field)? { Some(*linked) } else { None }
}

fn number_for(kind: Kind, words: &str) -> u64 {
    match (kind, words) {
        (Kind::Flags, _) => {
            let names = words.split('|').filter_map(|word| word.trim().strip_prefix("DIFlag"));
            names.filter_map(|name| dwarf::FLAGS.iter().find(|flag| flag.1 == name)).fold(0, |all, flag| all | flag.0)
        }
        // DXC calls HLSL C++.
        (Kind::Language, _) => dwarf::value(kind, words).unwrap_or(C_PLUS_PLUS),
        (_, "true" | "FullDebug") => 1,
        (_, "LineTablesOnly" | "DebugDirectivesOnly") => 2,
        _ => dwarf::value(kind, words).unwrap_or(0),
    }
}

/// `None` if it uses an operation that LLVM 3.7 lacks.
fn expression(node: &DebugNode) -> Option<Box<[u64]>> {
    let element = |(_, field): &(Box<str>, DebugField)| match field {
        DebugField::Int(number) => Some(*number as u64),
        DebugField::Words(operation) => match &**operation {
            "DW_OP_deref" => Some(old::OP_DEREF),
            "DW_OP_plus_uconst" => Some(old::OP_PLUS),
            "DW_OP_LLVM_fragment" => Some(old::OP_BIT_PIECE),
            _ => None,
        },
        _ => None,
    };
    node.fields.iter().map(element).collect()
}
