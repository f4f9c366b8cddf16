//! Conversions, implicit and by cast.

use dixel_ir::Span;
use smallvec::SmallVec;

use super::{Checker, constants};
use crate::Language;
use crate::tree::{ExprId, ExprKind};
use crate::types::{ObjectKind, Scalar, Shape, Type, TypeId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Conversion {
    Same,
    Numeric,
    ToBase,
    /// From `ConstantBuffer<T>` to `T`.
    Contents,
    Flat,
    Fill,
    Heap,
}

/// Which lane of `from` each lane of `to` takes, if the one shape converts to the other.
pub fn reshaping(from: Shape, to: Shape) -> Option<SmallVec<[u8; 16]>> {
    let is_line = |shape| !matches!(shape, Shape::Matrix(2.., 2.., _));
    match (from, to) {
        _ if from.lanes() == 1 || to.lanes() == 1 => Some((0..to.lanes()).map(|_| 0).collect()),
        (Shape::Matrix(rows, columns, _), Shape::Matrix(kept_rows, kept_columns, _)) => {
            let lanes = (0..kept_rows).flat_map(|row| (0..kept_columns).map(move |column| row * columns + column));
            (kept_rows <= rows && kept_columns <= columns).then(|| lanes.collect())
        }
        _ => {
            let fits = from.lanes() == to.lanes() || from.lanes() > to.lanes() && is_line(from) && is_line(to);
            fits.then(|| (0..to.lanes()).collect())
        }
    }
}

impl Checker<'_> {
    pub(super) fn conversion(&self, from: TypeId, to: TypeId, is_cast: bool) -> Option<Conversion> {
        let types = &self.program.types;
        if types.same(from, to) || from == TypeId::ERROR || to == TypeId::ERROR {
            return Some(Conversion::Same);
        }
        if let (Some((_, from_shape)), Some((_, to_shape))) = (types.as_numeric(from), types.as_numeric(to)) {
            let needs_cast = matches!(types[to], Type::Enum(_)) || self.is_scoped_enum(from);
            return reshaping(from_shape, to_shape).filter(|_| is_cast || !needs_cast).map(|_| Conversion::Numeric);
        }
        if self.heap_elements.contains(&from) {
            return self.is_heap_for(from, to).then_some(Conversion::Heap);
        }
        if let Some(contents) = self.contents_type(from).filter(|_| types.as_object(to).is_none()) {
            return self.conversion(contents, to, is_cast).map(|_| Conversion::Contents);
        }
        if self.bases(from).any(|base| base == to) {
            return Some(Conversion::ToBase);
        }
        self.flat_conversion(from, to, is_cast)
    }

    fn flat_conversion(&self, from: TypeId, to: TypeId, is_cast: bool) -> Option<Conversion> {
        let types = &self.program.types;
        let is_aggregate = |ty| matches!(types[ty], Type::Struct(_) | Type::Array(..));
        if let (Type::Array(given, _), Type::Array(wanted, None)) | (Type::Array(given, None), Type::Array(wanted, _)) =
            (types[from], types[to])
        {
            return types.same(given, wanted).then_some(Conversion::Same);
        }
        let (source, target) = (self.summary(from), self.summary(to));
        let fits = if [from, to].contains(&TypeId::VOID) || !is_aggregate(from) && !is_aggregate(to) {
            false
        } else if is_cast && source.leaves == 1 && types.as_numeric(from).is_some() {
            return (!target.has_objects).then_some(Conversion::Fill);
        } else if is_cast {
            let converts = |from, to| self.leaf_converts(from, to);
            let is_numeric = !source.has_objects && !target.has_objects;
            source.leaves >= target.leaves && (is_numeric || self.leaves_fit((from, to), 0, target.leaves, converts))
        } else {
            let is_named = |ty| types.as_struct(ty).is_some_and(|it| !it.name.is_empty());
            let is_strict = self.is_at_least(Language::Hlsl2021)
                && (is_named(to) || is_named(from) && types.as_struct(to).is_none());
            let is_alike = is_aggregate(from) && is_aggregate(to) && source.leaves == target.leaves;
            is_alike && !is_strict && self.leaves_fit((from, to), 0, target.leaves, |from, to| types.same(from, to))
        };
        fits.then_some(Conversion::Flat)
    }

    pub(super) fn is_scoped_enum(&self, ty: TypeId) -> bool {
        matches!(self.program.types[ty], Type::Enum(id) if self.program.types.enums[id].is_scoped)
    }

    pub(super) fn contents_type(&self, ty: TypeId) -> Option<TypeId> {
        let object = self.program.types.as_object(ty)?;
        matches!(object.kind, ObjectKind::ConstantBuffer | ObjectKind::TextureBuffer).then_some(object.element)
    }

    /// What a `ConstantBuffer<T>` holds. Anything else is itself.
    pub(super) fn contents(&mut self, expr: ExprId) -> ExprId {
        match self.contents_type(self.type_of(expr)) {
            Some(ty) => self.add(ExprKind::Contents(expr), ty, self.span_of(expr)),
            None => expr,
        }
    }

    /// A struct's base, that one's base, and so on.
    pub(super) fn bases(&self, ty: TypeId) -> impl Iterator<Item = TypeId> {
        let base = |ty: &TypeId| Some(self.program.types.as_struct(*ty)?.fields.first().filter(|it| it.is_base)?.ty);
        std::iter::successors(base(&ty), base)
    }

    /// The part of a struct that is `base`: the struct itself, a base, or a field without a name.
    pub(super) fn as_base(&mut self, mut expr: ExprId, base: TypeId) -> ExprId {
        if let Type::Struct(id) = self.program.types[base]
            && let Some((host, number)) = self.records.get(&id).and_then(|record| record.host)
            && self.type_of(expr) != base
        {
            let whole = self.as_base(expr, host);
            return if self.type_of(whole) == host { self.field(whole, number, self.span_of(expr)) } else { expr };
        }
        while self.type_of(expr) != base {
            let Some(next) = self.bases(self.type_of(expr)).next() else { break };
            expr = self.add(ExprKind::Field(expr, 0), next, self.span_of(expr));
        }
        expr
    }

    pub(super) fn implicit(&mut self, expr: ExprId, to: TypeId) -> ExprId {
        self.convert(expr, to, false, self.span_of(expr))
    }

    pub(super) fn convert(&mut self, expr: ExprId, to: TypeId, is_cast: bool, span: Span) -> ExprId {
        let from = self.type_of(expr);
        match self.conversion(from, to, is_cast) {
            Some(Conversion::Same) if to == TypeId::ERROR => self.wrong(span),
            Some(Conversion::Same) => expr,
            Some(Conversion::Numeric) => self.convert_numeric(expr, to, is_cast, span),
            Some(Conversion::ToBase) => self.as_base(expr, to),
            Some(Conversion::Contents) => {
                let contents = self.contents(expr);
                self.convert(contents, to, is_cast, span)
            }
            Some(Conversion::Flat) if self.summary(from).has_bit_fields || self.summary(to).has_bit_fields => {
                let source = self.settle(expr);
                self.add(ExprKind::Repack(source), to, span)
            }
            Some(Conversion::Flat) => self.flat(vec![expr], to, span),
            Some(Conversion::Fill) => {
                let Some(scalar) = self.program.types.scalar(from) else { return expr };
                let lane = self.reshape(expr, Shape::Scalar);
                let lane = match self.program.types.scalar(self.program.types.innermost(to)) {
                    Some(only) => self.convert_lanes(lane, only),
                    None if scalar == Scalar::LiteralFloat && self.evaluate(lane).is_some() => {
                        self.settle_as(lane, Scalar::Double)
                    }
                    None => self.settle(lane),
                };
                self.add(ExprKind::Fill(lane), to, span)
            }
            Some(Conversion::Heap) => self.heap_element_as(expr, to),
            None if self.summary(from).has_errors || self.summary(to).has_errors => self.wrong(span),
            None => {
                let how = if is_cast || self.conversion(from, to, true).is_none() { "" } else { " without a cast" };
                let (from, to) = (self.type_name(from), self.type_name(to));
                self.fail(span, format!("cannot convert from '{from}' to '{to}'{how}"))
            }
        }
    }

    fn heap_element_as(&mut self, expr: ExprId, to: TypeId) -> ExprId {
        let kind = match self.program.exprs[expr].kind {
            ExprKind::Conditional(condition, yes, no) | ExprKind::Select(condition, yes, no) => {
                ExprKind::Conditional(condition, self.heap_element_as(yes, to), self.heap_element_as(no, to))
            }
            ExprKind::Comma(first, second) => ExprKind::Comma(first, self.heap_element_as(second, to)),
            ExprKind::HeapHandle(index) => ExprKind::HeapHandle(index),
            _ => return self.settle(expr),
        };
        self.add(kind, to, self.span_of(expr))
    }

    fn convert_numeric(&mut self, expr: ExprId, to: TypeId, is_cast: bool, span: Span) -> ExprId {
        let types = &self.program.types;
        let (Some((_, from_shape)), Some((scalar, shape))) =
            (types.as_numeric(self.type_of(expr)), types.as_numeric(to))
        else {
            return expr;
        };
        let converted = if shape.lanes() < from_shape.lanes() {
            if !is_cast {
                self.warn(span, "implicit truncation of vector type");
            }
            let fewer = self.reshape(expr, shape);
            self.convert_lanes(fewer, scalar)
        } else {
            let lanes = self.convert_lanes(expr, scalar);
            self.reshape(lanes, shape)
        };
        match (self.program.types[to], &self.program.exprs[converted].kind) {
            (Type::Enum(_), &ExprKind::Constant(value)) => self.constant(value, to, span),
            (Type::Enum(_), _) => self.add(ExprKind::Convert(converted), to, span),
            _ => converted,
        }
    }

    /// A number in another shape, to which its own converts.
    pub(super) fn reshape(&mut self, expr: ExprId, shape: Shape) -> ExprId {
        let Some((scalar, from)) = self.program.types.as_numeric(self.type_of(expr)) else { return expr };
        let (old, new) = (self.program.types.numeric(scalar, from), self.program.types.numeric(scalar, shape));
        match reshaping(from, shape) {
            Some(lanes) if !self.program.types.same(old, new) => {
                self.add(ExprKind::Swizzle(expr, lanes), new, self.span_of(expr))
            }
            _ => expr,
        }
    }

    /// A number with another scalar type, in its own shape.
    pub(super) fn convert_lanes(&mut self, expr: ExprId, to: Scalar) -> ExprId {
        let Some((from, shape)) = self.program.types.as_numeric(self.type_of(expr)) else { return expr };
        let (ty, span) = (self.program.types.numeric(to, shape), self.span_of(expr));
        match self.program.exprs[expr].kind {
            _ if self.type_of(expr) == ty => expr,
            ExprKind::Constant(value) if !from.is_float() || from.bits() > 16 => {
                self.constant(constants::convert(value, from, to), ty, span)
            }
            _ if from.is_literal() && !to.is_literal() => self.settle_as(expr, to),
            _ => self.add(ExprKind::Convert(expr), ty, span),
        }
    }
}
