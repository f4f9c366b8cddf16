//! Fields, swizzles and subscripts, and which of them can be written.

use dixel_ir::{Diagnostic, Span};
use smallvec::SmallVec;

use super::Checker;
use super::scope::{Entity, Wanted, last_segment, lone_ident, with_suggestion};
use crate::modifiers::Modifiers;
use crate::syntax::ast::{self, ExprKind as Syntax};
use crate::tree::{ExprId, ExprKind, Storage};
use crate::types::{Object, ObjectKind, Scalar, Shape, Type, TypeId};
use crate::{Language, builtins};

/// The lanes that `xyzw`, `rgba`, `_m00_m12` or `_11_23` name.
fn swizzle_lanes(text: &str, shape: Shape) -> Option<SmallVec<[u8; 16]>> {
    let lanes: SmallVec<[u8; 16]> = if let Shape::Matrix(rows, columns, _) = shape {
        let (mark, first) = if text.starts_with("_m") { ("_m", b'0') } else { ("_", b'1') };
        let lane = |digits: &str| {
            let &[row, column] = digits.as_bytes() else { return None };
            let (row, column) = (row.checked_sub(first)?, column.checked_sub(first)?);
            (row < rows && column < columns).then(|| row * columns + column)
        };
        text.strip_prefix(mark)?.split(mark).map(lane).collect::<Option<_>>()?
    } else {
        let within = |letters: &str| -> Option<SmallVec<_>> {
            text.chars().map(|letter| letters[..shape.lanes().into()].find(letter).map(|lane| lane as u8)).collect()
        };
        within("xyzw").or_else(|| within("rgba"))?
    };
    (lanes.len() <= 4).then_some(lanes)
}

impl Checker<'_> {
    pub(super) fn field(&mut self, base: ExprId, number: u32, span: Span) -> ExprId {
        match self.program.types.as_struct(self.type_of(base)) {
            Some(definition) => self.add(ExprKind::Field(base, number), definition.fields[number as usize].ty, span),
            None => self.wrong(span),
        }
    }

    /// What a struct's member is. If there is none, that is reported.
    pub(super) fn struct_member(&mut self, ty: TypeId, member: &ast::Path) -> Entity {
        let Some(own) = self.scope_of(ty) else {
            self.error(member.span, "a descriptor heap's element must be given to a variable of a resource type");
            return Entity::Error;
        };
        let Some(scope) = self.qualifier(member).map(|named| named.unwrap_or(own)) else { return Entity::Error };
        let ident = last_segment(member).ident;
        self.find_member(scope, ident.name, Wanted::Anything).unwrap_or_else(|| {
            self.report_unknown(Some(scope), ident, Wanted::Anything);
            Entity::Error
        })
    }

    /// The object as the struct that declares one of its members.
    pub(super) fn as_owner(&mut self, object: ExprId, owner: TypeId) -> ExprId {
        let part = self.as_base(object, owner);
        if self.type_of(part) == owner {
            return part;
        }
        let (owner, own) = (self.type_name(owner), self.type_name(self.type_of(object)));
        self.fail(self.span_of(object), format!("'{owner}' is not a base of '{own}'"))
    }

    pub(super) fn member(&mut self, base: ExprId, member: &ast::Path, span: Span) -> ExprId {
        let base = self.contents(base);
        let (ty, ident) = (self.type_of(base), last_segment(member).ident);
        let name = self.text(ident);
        match self.program.types[ty] {
            Type::Error => self.wrong(span),
            Type::Struct(_) => match self.struct_member(ty, member) {
                Entity::Field(owner, number) => {
                    let base = self.as_owner(base, owner);
                    self.field(base, number, span)
                }
                other => self.value_of(other, ident, span),
            },
            Type::Numeric(scalar, shape) => match swizzle_lanes(name, shape) {
                Some(lanes) => {
                    let ty = self.program.types.lanes(scalar, lanes.len() as u8);
                    self.add(ExprKind::Swizzle(base, lanes), ty, span)
                }
                None => self.fail(ident.span, format!("invalid swizzle '{name}' for '{}'", self.type_name(ty))),
            },
            Type::Array(_, Some(length))
            | Type::Object(Object { kind: ObjectKind::InputPatch | ObjectKind::OutputPatch, number: length, .. })
                if name == "Length" =>
            {
                if self.is_at_least(Language::Hlsl2017) && self.program.types.as_object(ty).is_none() {
                    return self.fail(ident.span, "Length is only allowed for HLSL 2016 and lower");
                }
                self.integer(length.into(), Scalar::Uint, span)
            }
            Type::Object(object) if builtins::exists(name, Some(object)) => {
                self.fail(ident.span, format!("the method '{name}' can only be called"))
            }
            _ => self.no_member(ty, ident),
        }
    }

    pub(super) fn no_member(&mut self, ty: TypeId, ident: ast::Ident) -> ExprId {
        let name = self.text(ident);
        let methods = self.program.types.as_object(ty).map(|object| builtins::names(Some(object))).unwrap_or_default();
        let message = format!("no member named '{name}' in '{}'", self.type_name(ty));
        self.report(with_suggestion(message, name, methods.into_iter()).at(ident.span));
        self.wrong(ident.span)
    }

    pub(super) fn index(&mut self, base: &ast::Expr, index: &ast::Expr, span: Span) -> ExprId {
        let base = match &base.kind {
            Syntax::Path(path) => match self.heap_named(path) {
                Some(element) => return self.heap_element(element, index, span),
                None => self.expr(base),
            },
            Syntax::Index(inner, level) => match &inner.kind {
                Syntax::Member(owner, member)
                    if lone_ident(member).is_some_and(|it| matches!(self.text(it), "mips" | "sample")) =>
                {
                    let owner = self.expr(owner);
                    if let Some(object) =
                        self.program.types.as_object(self.type_of(owner)).filter(|it| it.kind.is_typed())
                    {
                        return self.texel((owner, object), last_segment(member).ident, [level, index], span);
                    }
                    let member = self.member(owner, member, inner.span);
                    self.subscript(member, level, base.span)
                }
                _ => self.expr(base),
            },
            _ => self.expr(base),
        };
        self.subscript(base, index, span)
    }

    /// The type of the elements of the descriptor heap that a path names.
    fn heap_named(&self, path: &ast::Path) -> Option<TypeId> {
        let ident = path.segments.first().filter(|_| path.segments.len() == 1)?.ident;
        let heap =
            ["ResourceDescriptorHeap", "SamplerDescriptorHeap"].iter().position(|&name| name == self.text(ident))?;
        self.find_name(ident.name, Wanted::Anything).is_none().then_some(self.heap_elements[heap])
    }

    fn heap_element(&mut self, element: TypeId, index: &ast::Expr, span: Span) -> ExprId {
        let index = self.coordinate(index, 1);
        self.add(ExprKind::HeapHandle(index), element, span)
    }

    fn coordinate(&mut self, syntax: &ast::Expr, lanes: u8) -> ExprId {
        let (index, ty) = (self.expr(syntax), self.program.types.lanes(Scalar::Uint, lanes));
        if self.program.types.as_numeric(self.type_of(index)).is_some_and(|(_, shape)| shape.lanes() != lanes) {
            let (wanted, given) = (self.type_name(ty), self.type_name(self.type_of(index)));
            return self.fail(syntax.span, format!("this subscript takes a '{wanted}', not '{given}'"));
        }
        self.implicit(index, ty)
    }

    fn texel(
        &mut self,
        (texture, object): (ExprId, Object),
        member: ast::Ident,
        [level, coordinate]: [&ast::Expr; 2],
        span: Span,
    ) -> ExprId {
        let has_mips = !object.kind.is_uav() && !object.kind.is_multisampled() && object.kind != ObjectKind::Buffer;
        let has_member = if self.text(member) == "mips" { has_mips } else { object.kind.is_multisampled() };
        let Some(lanes) = object.kind.coordinates().filter(|_| has_member) else {
            return self.no_member(self.type_of(texture), member);
        };
        let (level, coordinate) = (self.coordinate(level, 1), self.coordinate(coordinate, lanes));
        self.add(ExprKind::Texel { texture, level, coordinate }, object.element, span)
    }

    fn subscript(&mut self, base: ExprId, index: &ast::Expr, span: Span) -> ExprId {
        let base = self.settle(base);
        let ty = self.type_of(base);
        if let Some((object, lanes)) =
            self.program.types.as_object(ty).and_then(|it| Some((it, it.kind.coordinates()?)))
        {
            let index = self.coordinate(index, lanes);
            return self.add(ExprKind::Index(base, index), object.element, span);
        }
        let index = self.expr(index);
        if let Some(call) = self.overloaded_operator("[]", base, &[index], span) {
            return call;
        }
        let (element, length) = match self.program.types[ty] {
            Type::Array(element, length) => (element, length),
            Type::Numeric(scalar, Shape::Vector(lanes)) => (TypeId::of(scalar), Some(lanes.into())),
            Type::Numeric(scalar, Shape::Matrix(rows, columns, _)) => {
                (self.program.types.vector(scalar, columns), Some(rows.into()))
            }
            Type::Error => return self.wrong(span),
            _ => return self.fail(span, format!("'{}' cannot be subscripted", self.type_name(ty))),
        };
        let scalar = match self.program.types.scalar(self.type_of(index)) {
            Some(scalar) if scalar.is_integer() => scalar.concrete(),
            _ => Scalar::Uint,
        };
        let index = self.implicit(index, TypeId::of(scalar));
        if let (Some(known), Some(length)) = (self.known_integer(index), length)
            && !(0..length.into()).contains(&known)
        {
            let message = format!("index {known} is out of bounds for '{}'", self.type_name(ty));
            let is_tolerated = !self.is_at_least(Language::Hlsl2017)
                || matches!(self.program.types[ty], Type::Numeric(_, Shape::Matrix(..)));
            let report =
                if self.frame.is_conditional || is_tolerated { Diagnostic::warning } else { Diagnostic::error };
            self.report(report(message).at(self.span_of(index)));
        }
        self.add(ExprKind::Index(base, index), element, span)
    }

    /// Why an expression cannot be assigned to.
    pub(super) fn unwritable(&self, mut expr: ExprId) -> Option<String> {
        loop {
            expr = match &self.program.exprs[expr].kind {
                ExprKind::Error | ExprKind::This => return None,
                ExprKind::Variable(id) => {
                    let variable = &self.program.variables[*id];
                    let reason = match variable.storage {
                        Storage::Uniform(_) => "a global that is not 'static' is a constant from the application",
                        _ if variable.modifiers.contains(Modifiers::CONST) => "it is const",
                        _ => return None,
                    };
                    return Some(format!("cannot assign to '{}': {reason}", variable.name));
                }
                ExprKind::Swizzle(_, lanes) if (1..lanes.len()).any(|at| lanes[..at].contains(&lanes[at])) => {
                    return Some("cannot assign to a swizzle that repeats a component".into());
                }
                ExprKind::Index(base, _) | ExprKind::Texel { texture: base, .. } | ExprKind::Contents(base) => {
                    match self.program.types.as_object(self.type_of(*base)) {
                        Some(object) if object.kind.is_uav() => return None,
                        Some(object) => {
                            return Some(format!("cannot write to a {}, which is read-only", object.kind.name()));
                        }
                        None => *base,
                    }
                }
                ExprKind::Field(base, _) | ExprKind::Swizzle(base, _) => *base,
                _ => return Some("expression is not assignable".into()),
            };
        }
    }

    pub(super) fn require_writable(&mut self, expr: ExprId, at: Span) -> bool {
        !self.is_wrong(expr) && self.unwritable(expr).map(|reason| self.error(at, reason)).is_none()
    }
}
