//! Finds the identified structs that a module uses, in the order in which LLVM defines them.

use super::{Entity, Printer};
use crate::{AttrListId, Attribute, ConstId, FuncId, Md, MdId, Module, Op, SideTable, TypeId, Value};

impl Printer<'_> {
    pub(super) fn struct_definitions(&mut self) {
        let types = &self.module.types;
        let name = |ty: TypeId| types.as_struct(ty)?.name.as_deref();
        if !types.ids().any(|ty| name(ty).is_some()) {
            return;
        }
        let mut found = Finder::run(self.module, self.prints_bodies);
        found.retain(|&ty| name(ty).is_some());
        found.sort_by_key(|&ty| name(ty) != Some(""));
        self.struct_numbers.extend(found.iter().copied().filter(|&ty| name(ty) == Some("")).zip(0..));
        self.section(found, |out, ty| {
            out.subject = Entity::Type(ty);
            if let Some(record) = out.module.types.as_struct(ty) {
                out.ty(ty).put(" = type ").struct_body(record);
            }
        });
    }
}

struct Finder<'m> {
    module: &'m Module,
    found: Vec<TypeId>,
    seen_types: SideTable<TypeId, bool>,
    seen_constants: SideTable<ConstId, bool>,
    seen_nodes: SideTable<MdId, bool>,
    seen_attributes: SideTable<AttrListId, bool>,
}

impl<'m> Finder<'m> {
    fn run(module: &'m Module, in_bodies: bool) -> Vec<TypeId> {
        let mut finder = Finder {
            module,
            found: Vec::new(),
            seen_types: SideTable::default(),
            seen_constants: SideTable::default(),
            seen_nodes: SideTable::default(),
            seen_attributes: SideTable::default(),
        };
        for global in module.globals() {
            finder.ty(module[global].value_type);
            if let Some(initializer) = module.initializer(global) {
                finder.value(initializer);
            }
        }
        for function in module.functions() {
            finder.ty(module.function_type(function));
            finder.attributes(module[function].attributes);
            if in_bodies {
                finder.body(function);
            }
        }
        for &node in module.metadata.all_named().flat_map(|(_, nodes)| nodes) {
            finder.node(node);
        }
        finder.found
    }

    fn body(&mut self, function: FuncId) {
        let module = self.module;
        for inst in module.function_insts(function) {
            self.ty(module[inst].ty);
            module.operands(inst).for_each(|operand| self.value(operand));
            match module[inst].op {
                Op::Gep { source: ty } | Op::Alloca { allocated: ty, .. } => self.ty(ty),
                Op::Call(call) => self.attributes(module[call].attributes),
                _ => {}
            }
            module.metadata[module[inst].attachments].iter().for_each(|&(_, node)| self.node(node));
        }
    }

    fn ty(&mut self, ty: TypeId) {
        if std::mem::replace(&mut self.seen_types[ty], true) {
            return;
        }
        let mut pending = vec![ty];
        while let Some(ty) = pending.pop() {
            self.found.push(ty);
            let parts = self.module.types[ty].parts().rev();
            pending.extend(parts.filter(|&part| !std::mem::replace(&mut self.seen_types[part], true)));
        }
    }

    fn value(&mut self, value: Value) {
        match value {
            Value::Meta(node) => self.node(node),
            Value::Const(id) if !std::mem::replace(&mut self.seen_constants[id], true) => {
                self.ty(self.module.type_of(value));
                if let Some(Op::Gep { source }) = self.module.op_of(value) {
                    self.ty(source);
                }
                self.module.operands_of(value).into_iter().for_each(|operand| self.value(operand));
            }
            _ => {}
        }
    }

    fn node(&mut self, root: MdId) {
        if self.seen_nodes[root] {
            return;
        }
        let mut pending = vec![root];
        while let Some(id) = pending.pop() {
            match &self.module.metadata[id] {
                _ if std::mem::replace(&mut self.seen_nodes[id], true) => {}
                Md::Value(value) => self.value(*value),
                node => pending.extend(node.references().rev()),
            }
        }
    }

    fn attributes(&mut self, id: AttrListId) {
        if std::mem::replace(&mut self.seen_attributes[id], true) {
            return;
        }
        let attributes = &self.module.attributes;
        let list = &attributes[id];
        for attribute in
            [&list.function, &list.result].into_iter().chain(&list.params).flat_map(|&set| &attributes[set])
        {
            if let Attribute::Type(_, ty) = attribute {
                self.ty(*ty);
            }
        }
    }
}
