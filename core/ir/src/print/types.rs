//! Prints types and attributes.

use super::{Entity, Printer};
use crate::{AttrKind, AttrSetId, Attribute, StructType, Type, TypeId};

impl Printer<'_> {
    pub(super) fn ty(&mut self, ty: TypeId) -> &mut Self {
        match &self.module.types[ty] {
            Type::Void => self.put("void"),
            Type::Label => self.put("label"),
            Type::Metadata => self.put("metadata"),
            Type::Token => self.put("token"),
            Type::Half => self.put("half"),
            Type::BFloat => self.put("bfloat"),
            Type::Float => self.put("float"),
            Type::Double => self.put("double"),
            Type::Int(bits) => self.put("i").number(*bits),
            Type::Ptr(0) => self.put("ptr"),
            Type::Ptr(space) => self.put("ptr addrspace(").number(*space).put(")"),
            Type::Vector { element, len } => self.put("<").number(*len).put(" x ").ty(*element).put(">"),
            Type::Array { element, len } => self.put("[").number(*len).put(" x ").ty(*element).put("]"),
            Type::Struct(record) => match record.name.as_deref() {
                None => self.struct_body(record),
                Some("") => {
                    let number = self.struct_numbers.get(&ty).copied().unwrap_or(0);
                    self.put("%").number(number)
                }
                Some(name) => self.put("%").identifier(name),
            },
            Type::Function(function) => {
                self.ty(function.result).put(" (").types(&function.params);
                self.ellipsis(function.variadic, function.params.is_empty()).put(")")
            }
            Type::Target(target) => {
                if let Some((element, len)) = self.module.types.as_scalable_vector(ty) {
                    return self.put("<vscale x ").number(len).put(" x ").ty(element).put(">");
                }
                let (start, mentions) = (self.out.text.len(), self.out.mentions.len());
                self.put("target(").quoted(target.name.as_bytes());
                for &inner in &target.types {
                    self.put(", ").ty(inner);
                }
                for &int in &target.ints {
                    self.put(", ").number(int);
                }
                self.out.mentions.truncate(mentions);
                self.put(")").mention(start, Entity::Type(ty))
            }
        }
    }

    fn types(&mut self, types: &[TypeId]) -> &mut Self {
        self.list(types, |out, &ty| _ = out.ty(ty))
    }

    pub(super) fn ellipsis(&mut self, variadic: bool, alone: bool) -> &mut Self {
        if variadic { self.put(if alone { "..." } else { ", ..." }) } else { self }
    }

    pub(super) fn struct_body(&mut self, record: &StructType) -> &mut Self {
        if record.opaque {
            return self.put("opaque");
        }
        let (open, close) = struct_brackets(record);
        self.put(open).types(&record.fields).put(close)
    }

    pub(super) fn attribute(&mut self, attribute: &Attribute) -> &mut Self {
        match attribute {
            Attribute::Flag(kind) => self.put(kind.name()),
            Attribute::Int(AttrKind::Alignment, bytes) => self.put("align ").number(*bytes),
            Attribute::Int(kind, number) => self.put(kind.name()).put("(").number(*number).put(")"),
            Attribute::Type(kind, ty) => self.put(kind.name()).put("(").ty(*ty).put(")"),
            Attribute::Text(kind, text) => self.put(kind.name()).put("(").put(text).put(")"),
            Attribute::String(key, value) if value.is_empty() => self.quoted(key.as_bytes()),
            Attribute::String(key, value) => self.quoted(key.as_bytes()).put("=").quoted(value.as_bytes()),
        }
    }

    /// Each attribute, after a space.
    pub(super) fn attributes(&mut self, set: AttrSetId) -> &mut Self {
        for attribute in &self.module.attributes[set] {
            self.put(" ").attribute(attribute);
        }
        self
    }

    /// ` #N`, unless the set is empty.
    pub(super) fn group_reference(&mut self, set: AttrSetId) -> &mut Self {
        if set == AttrSetId::EMPTY {
            return self;
        }
        let (number, _) = self.attribute_groups.insert_full(set);
        let start = self.put(" ").out.text.len();
        self.put("#").number(number).mention(start, Entity::AttributeGroup(set))
    }

    pub(super) fn attribute_group(&mut self, number: usize) {
        let set = self.attribute_groups[number];
        self.subject = Entity::AttributeGroup(set);
        self.put("attributes").group_reference(set).put(" = {");
        for attribute in &self.module.attributes[set] {
            match attribute {
                Attribute::Int(kind @ (AttrKind::Alignment | AttrKind::StackAlignment), bytes) => {
                    self.put(" ").put(kind.name()).put("=").number(*bytes)
                }
                _ => self.put(" ").attribute(attribute),
            };
        }
        self.put(" }");
    }
}

pub(super) fn struct_brackets(record: &StructType) -> (&'static str, &'static str) {
    match (record.packed, record.fields.is_empty()) {
        (false, false) => ("{ ", " }"),
        (false, true) => ("{", "}"),
        (true, false) => ("<{ ", " }>"),
        (true, true) => ("<{", "}>"),
    }
}
