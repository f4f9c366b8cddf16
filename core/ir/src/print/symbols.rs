//! Prints global variables, functions and blocks.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Entity, Printer};
use crate::{BlockId, FuncId, GlobalId, Linkage, Symbol, Value, Visibility};

/// The column at which `; preds` starts.
const PREDECESSORS_COLUMN: usize = 50;

impl Printer<'_> {
    pub(super) fn comdats(&mut self) {
        let module = self.module;
        let of_functions = module.functions().map(|function| &module[function].symbol);
        let symbols = of_functions.chain(module.globals().map(|global| &module[global].symbol));
        let comdats: IndexMap<_, _, FxBuildHasher> =
            symbols.filter_map(|symbol| symbol.comdat.as_ref()).map(|comdat| (&comdat.name, comdat.kind)).collect();
        for (name, kind) in comdats {
            self.end_line().put("$").identifier(name).put(" = comdat ").put(kind.name()).end_line();
        }
    }

    pub(super) fn global(&mut self, id: GlobalId) {
        let module = self.module;
        let (global, initializer) = (&module[id], module.initializer(id));
        let symbol = &global.symbol;
        self.subject = Entity::Value(id.into());
        self.value(id.into()).put(" =");
        if initializer.is_none() && symbol.linkage == Linkage::External {
            self.put(" external");
        }
        self.linkage(symbol).put(" ");
        match global.thread_local.as_deref() {
            None => self.put(""),
            Some("") => self.put("thread_local "),
            Some(model) => self.put("thread_local(").put(model).put(") "),
        }
        .optional_word(symbol.unnamed_addr.map(|unnamed| unnamed.name()));
        if let space @ 1.. = module.address_space(id) {
            self.put("addrspace(").number(space).put(") ");
        }
        self.optional_word(global.externally_initialized.then_some("externally_initialized"));
        self.put(if global.is_constant { "constant " } else { "global " }).ty(global.value_type);
        if let Some(initializer) = initializer {
            self.put(" ").value(initializer);
        }
        self.placement(id.into(), symbol, ", ")
            .attachments(symbol.attachments, ", ")
            .group_reference(global.attributes);
    }

    pub(super) fn function(&mut self, id: FuncId) {
        let module = self.module;
        let (function, is_declaration) = (&module[id], module.is_declaration(id));
        let (symbol, attributes) = (&function.symbol, &module.attributes[function.attributes]);
        let mut keywords = module.attributes[attributes.function].iter().filter(|attribute| attribute.kind().is_some());
        if let Some(first) = keywords.next() {
            self.put("; Function Attrs: ").attribute(first);
            keywords.for_each(|attribute| _ = self.put(" ").attribute(attribute));
            self.end_line();
        }
        if module.name(id).starts_with("llvm.") && module.intrinsic(id).is_none() {
            self.put("; Unknown intrinsic").end_line();
        }
        if self.prints_bodies {
            self.number_locals(id);
        }
        self.subject = Entity::Value(id.into());
        if is_declaration {
            self.put("declare").attachments(symbol.attachments, " ");
        } else {
            self.put("define");
        }
        self.linkage(symbol).convention(function.convention).attributes(attributes.result);
        self.put(" ").ty(module.result_type(id)).put(" ").value(id.into()).parameters(id);
        if let Some(unnamed) = symbol.unnamed_addr {
            self.put(" ").put(unnamed.name());
        }
        self.group_reference(attributes.function).placement(id.into(), symbol, " ");
        if !is_declaration {
            self.attachments(symbol.attachments, " ").put(" {").end_line();
            if self.prints_bodies {
                module.blocks(id).for_each(|block| self.block(block, Some(block) == module.entry_block(id)));
            }
            self.put("}");
        }
        self.end_line();
    }

    fn parameters(&mut self, id: FuncId) -> &mut Self {
        let module = self.module;
        let attributes = &module.attributes[module[id].attributes];
        self.put("(").list(module.args(id).enumerate(), |out, (place, arg)| {
            out.ty(module.type_of(arg)).attributes(attributes.param(place));
            if !module.is_declaration(id) {
                out.put(" ").value(arg.into());
            }
        });
        let variadic = module.types.as_function(module.function_type(id)).is_some_and(|signature| signature.variadic);
        self.ellipsis(variadic, module.args(id).len() == 0).put(")")
    }

    fn block(&mut self, block: BlockId, is_entry: bool) {
        let module = self.module;
        if !is_entry {
            self.end_line();
        }
        if !is_entry || module.has_name(block) {
            self.subject = Entity::Value(block.into());
            self.name_or_number(block.into());
            self.mention(self.line_start, self.subject).put(":");
            if !is_entry {
                self.predecessors(block);
            }
            self.end_line();
        }
        module.block_insts(block).for_each(|inst| self.instruction(inst));
    }

    fn predecessors(&mut self, block: BlockId) {
        let padding = PREDECESSORS_COLUMN.saturating_sub(self.out.text.len() - self.line_start).max(1);
        self.out.text.extend(std::iter::repeat_n(' ', padding));
        let module = self.module;
        if module.has_uses(block) {
            self.put("; preds = ").list(module.predecessors(block), |out, from| _ = out.value(from.into()));
        } else {
            self.put("; No predecessors!");
        }
    }

    /// The words for linkage and visibility, each after a space.
    fn linkage(&mut self, symbol: &Symbol) -> &mut Self {
        let words = [
            (symbol.linkage != Linkage::External).then(|| symbol.linkage.name()),
            (symbol.dso_local && !symbol.is_implicitly_dso_local()).then_some("dso_local"),
            (symbol.visibility != Visibility::Default).then(|| symbol.visibility.name()),
            symbol.dll_storage.map(|storage| storage.name()),
        ];
        words.into_iter().flatten().fold(self, |out, word| out.put(" ").put(word))
    }

    /// Section, comdat and alignment.
    fn placement(&mut self, owner: Value, symbol: &Symbol, separator: &str) -> &mut Self {
        if let Some(section) = &symbol.section {
            self.put(separator).put("section ").quoted(section.as_bytes());
        }
        if let Some(comdat) = &symbol.comdat {
            self.put(separator).put("comdat");
            if *comdat.name != *self.module.name(owner) {
                self.put("($").identifier(&comdat.name).put(")");
            }
        }
        if let Some(align) = symbol.align {
            self.put(separator).put("align ").number(align.bytes());
        }
        self
    }
}
