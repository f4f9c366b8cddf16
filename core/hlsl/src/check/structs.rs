//! Structs and classes: their bases, fields and members.

use dixel_ir::Span;

use super::attributes::Subject;
use super::leaves::Summary;
use super::qualified::{Qualified, Spelling};
use super::scope::{Entity, ScopeId, TemplateId, Wanted, last_segment};
use super::templates::Value;
use super::variables::Role;
use super::{Checker, Frame};
use crate::modifiers::Modifiers;
use crate::syntax::ast::{self, Item, StructKeyword};
use crate::tree::find_attribute;
use crate::types::{Field, Shape, Struct, StructId, Type, TypeId};
use crate::{Language, limits};

/// What the checker knows of a struct beyond the tree.
pub struct Record {
    pub scope: ScopeId,
    pub summary: Summary,
    /// The number of each field's first leaf.
    pub first_leaves: Vec<u64>,
    pub is_interface: bool,
    /// The template that it is an instance of.
    pub origin: Option<TemplateId>,
    /// The struct whose field it is, if it has no name and lends that struct its members.
    pub host: Option<(TypeId, u32)>,
    is_started: bool,
}

impl<'a> Checker<'a> {
    pub(super) fn record_builtin_structs(&mut self) {
        for ty in [self.program.types.ray_description, self.triangle_attributes] {
            let Type::Struct(id) = self.program.types[ty] else { continue };
            self.new_record(id, ty, self.root);
            for field in std::mem::take(&mut self.program.types.structs[id].fields) {
                let ident = self.names.find(&field.name).map(|name| ast::Ident { name, span: Span::NONE });
                self.within(Frame::at(self.records[&id].scope, 0), |checker| checker.add_field(id, ident, field));
            }
        }
    }

    fn new_record(&mut self, id: StructId, ty: TypeId, around: ScopeId) {
        let scope = self.new_scope(around);
        (self.scopes[scope].name, self.scopes[scope].owner) =
            (Some(self.program.types.structs[id].name.clone()), Some(ty));
        let summary = Summary { depth: 1, ..Summary::default() };
        self.records.insert(
            id,
            Record {
                scope,
                summary,
                first_leaves: Vec::new(),
                is_interface: false,
                origin: None,
                host: None,
                is_started: false,
            },
        );
    }

    /// A struct that has no members yet.
    pub(super) fn new_struct(&mut self, name: String, span: Span) -> (StructId, TypeId) {
        let id =
            self.program.types.structs.push(Struct { name, scopes: self.scope_names(), span, ..Struct::default() });
        let ty = self.program.types.intern(Type::Struct(id));
        self.new_record(id, ty, self.frame.scope);
        (id, ty)
    }

    pub(super) fn struct_definition(&mut self, syntax: &'a ast::Struct) -> TypeId {
        // `template struct S<int>;`
        if let Some(path) = syntax.name.as_ref().filter(|path| last_segment(path).arguments.is_some()) {
            return self.named_type(path).ty;
        }
        let Some((id, ty)) = self.struct_declaration(syntax) else { return TypeId::ERROR };
        self.define_struct(id, syntax);
        ty
    }

    /// The struct that was declared under this name before, or else a new one.
    pub(super) fn struct_declaration(&mut self, syntax: &ast::Struct) -> Option<(StructId, TypeId)> {
        let Some(path) = &syntax.name else { return Some(self.new_struct(String::new(), syntax.span)) };
        let (scope, ident) = (self.qualifier(path)?.unwrap_or(self.frame.scope), last_segment(path).ident);
        if let Some((Entity::Type(earlier), _)) = self.scopes[scope].get(ident.name, Wanted::Type)
            && let Type::Struct(id) = self.program.types[earlier.ty]
            && (syntax.members.is_none() || !self.records[&id].is_started)
        {
            return Some((id, earlier.ty));
        }
        let (id, ty) = self.new_struct(self.text(ident).to_owned(), ident.span);
        self.declare(ident, Entity::Type(Qualified::plain(ty)));
        Some((id, ty))
    }

    fn record(&mut self, id: StructId) -> &mut Record {
        self.records.get_mut(&id).expect("a struct gets its record when it is made")
    }

    pub(super) fn set_origin(&mut self, id: StructId, template: TemplateId, arguments: Vec<Value>) {
        self.record(id).origin = Some(template);
        self.program.types.structs[id].arguments = arguments;
    }

    pub(super) fn define_struct(&mut self, id: StructId, syntax: &'a ast::Struct) {
        let Some(members) = &syntax.members else { return };
        let record = self.record(id);
        (record.is_started, record.is_interface) = (true, syntax.keyword == StructKeyword::Interface);
        let scope = record.scope;
        let is_outermost = self.waiting_methods.is_none();
        self.waiting_methods.get_or_insert_default();
        self.program.types.structs[id].is_class = syntax.keyword == StructKeyword::Class;
        self.program.types.structs[id].attributes = self.attributes(&syntax.attributes, Subject::Struct);
        self.within(Frame::at(scope, self.frame.instances), |checker| {
            syntax.bases.iter().for_each(|base| checker.add_base(id, base));
            for member in members {
                match member {
                    Item::Variables(fields) if !fields.specifiers.modifiers.contains(Modifiers::STATIC) => {
                        checker.fields(id, fields)
                    }
                    other => checker.item(other),
                }
            }
        });
        self.program.types.structs[id].is_complete = true;
        for method in self.waiting_methods.take_if(|_| is_outermost).unwrap_or_default() {
            self.check_body(method, self.frame.instances);
        }
    }

    fn add_base(&mut self, id: StructId, path: &ast::Path) {
        let ty = self.named_type(path).ty;
        let base = match self.program.types[ty] {
            Type::Struct(base) => &self.records[&base],
            Type::Error => return,
            _ => return self.error(path.span, "a base must be a struct or a class"),
        };
        let (scope, is_interface) = (base.scope, base.is_interface);
        if !is_interface {
            if !self.program.types.structs[id].fields.is_empty() {
                return self.error(path.span, "a struct can have only one base that is not an interface");
            }
            if !self.require_complete(ty, path.span, "the base") {
                return;
            }
            self.add_field(id, None, Field { is_base: true, span: path.span, ..Field::new(&self.type_name(ty), ty) });
        }
        self.scopes[self.frame.scope].inherited.push(scope);
    }

    /// `struct { float u, v; };` is a field without a name, whose members are reached as if they were the host's.
    fn add_anonymous(&mut self, host: StructId, ty: TypeId, span: Span) {
        let Type::Struct(id) = self.program.types[ty] else { return };
        let number = self.program.types.structs[host].fields.len() as u32;
        self.add_field(host, None, Field { span, ..Field::new("", ty) });
        self.record(id).host = Some((self.program.types.intern(Type::Struct(host)), number));
        self.scopes[self.frame.scope].inherited.push(self.records[&id].scope);
    }

    fn fields(&mut self, id: StructId, syntax: &'a ast::Variables) {
        self.check_modifiers(&syntax.specifiers, Role::Field);
        let base = self.specifiers(&syntax.specifiers);
        if let (ast::BaseType::Struct(inner), []) = (&syntax.specifiers.base, &syntax.declarators[..])
            && inner.name.is_none()
        {
            self.add_anonymous(id, base.ty, inner.span);
        }
        for declarator in &syntax.declarators {
            let ident = declarator.name.as_ref().map(|name| last_segment(name).ident);
            let (span, annotations) = (ident.map_or(declarator.span, |ident| ident.span), &declarator.annotations);
            let mut ty = self.with_dimensions(base.ty, &declarator.dimensions, span);
            if !self.require_complete(ty, span, "the field") {
                ty = TypeId::ERROR;
            }
            if let Some(initializer) = &declarator.initializer {
                self.error(initializer.span, "struct/class members cannot have default values");
            }
            if let Some(offset) = annotations.pack_offset {
                self.error(offset.span, "packoffset is only allowed in a constant buffer");
            }
            if annotations.bit_width.is_some()
                && (annotations.semantic.is_some() || !annotations.payload_access.is_empty())
            {
                self.error(span, "a bit-field cannot have a semantic or other annotations");
            }
            let field = Field {
                bit_width: annotations.bit_width.as_ref().and_then(|width| self.bit_width(width, ty, ident.is_some())),
                is_promoted: base.spelling != Spelling::Plain,
                modifiers: syntax.specifiers.modifiers | base.modifiers,
                semantic: annotations.semantic.clone(),
                payload_access: self.payload_access(id, &annotations.payload_access, ty, span),
                span,
                ..Field::new(ident.map_or("", |ident| self.text(ident)), ty)
            };
            self.add_field(id, ident, field);
        }
    }

    fn payload_access(
        &mut self,
        id: StructId,
        written: &[(ast::Ident, Vec<ast::Ident>)],
        ty: TypeId,
        span: Span,
    ) -> u16 {
        let is_payload = |it: &Struct| find_attribute(&it.attributes, "raypayload").is_some();
        let needs_access =
            is_payload(&self.program.types.structs[id]) && !self.program.types.as_struct(ty).is_some_and(is_payload);
        if needs_access && written.is_empty() && self.options.target.shader_model.minor >= 7 {
            self.error(span, "a ray payload's field needs its read() and write() qualifiers");
        }
        let mut access = 0;
        for (verb, stage) in written.iter().flat_map(|(verb, stages)| stages.iter().map(move |stage| (verb, stage))) {
            match ["caller", "closesthit", "miss", "anyhit"].iter().position(|&name| name == self.text(*stage)) {
                Some(number) => access |= (if self.text(*verb) == "read" { 1 } else { 2 }) << (4 * number),
                None => self.error(stage.span, "expected 'caller', 'closesthit', 'miss' or 'anyhit'"),
            }
        }
        access
    }

    fn bit_width(&mut self, written: &ast::Expr, ty: TypeId, is_named: bool) -> Option<u32> {
        let width = self.integer_constant(written, "a bit-field's width")?;
        let message = match self.program.types.as_numeric(ty) {
            _ if !self.is_at_least(Language::Hlsl2021) => "bit-fields need HLSL 2021".to_owned(),
            Some((scalar, Shape::Scalar)) if !scalar.is_float() => {
                if (i64::from(is_named)..=scalar.bits().max(if scalar.is_integer() { 0 } else { 32 }).into())
                    .contains(&width)
                {
                    return Some(width as u32);
                }
                format!("a bit-field of type '{}' cannot have {width} bits", scalar.name())
            }
            _ if ty == TypeId::ERROR => return None,
            _ => format!("a bit-field cannot have the non-integral type '{}'", self.type_name(ty)),
        };
        self.error(written.span, message);
        None
    }

    fn add_field(&mut self, id: StructId, ident: Option<ast::Ident>, mut field: Field) {
        if self.summary(field.ty).depth >= limits::TYPE_NESTING {
            field.ty = self.too_deep(field.span);
        }
        let (part, owner) = (self.summary(field.ty), self.program.types.intern(Type::Struct(id)));
        let Record { summary, first_leaves, .. } = self.record(id);
        first_leaves.push(summary.leaves);
        *summary = Summary {
            leaves: summary.leaves.saturating_add(part.leaves),
            has_objects: summary.has_objects || part.has_objects,
            has_errors: summary.has_errors || part.has_errors,
            has_bit_fields: summary.has_bit_fields || part.has_bit_fields || field.bit_width.is_some(),
            depth: summary.depth.max(part.depth + 1),
        };
        let fields = &mut self.program.types.structs[id].fields;
        let number = fields.len() as u32;
        fields.push(field);
        if let Some(ident) = ident {
            self.declare(ident, Entity::Field(owner, number));
        }
    }
}
