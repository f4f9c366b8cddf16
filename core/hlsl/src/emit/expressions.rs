//! Expressions.

use dixel_ir::Value;

use super::Emitter;
use super::place::{Place, Root};
use crate::tree::{BinaryOp, ExprId, ExprKind};
use crate::types::{ObjectKind, TypeId};

impl Emitter<'_> {
    /// Evaluates a number, vector, matrix or object.
    pub(super) fn value(&mut self, id: ExprId) -> Value {
        let place = self.place(id);
        self.at(self.program.exprs[id].span, |this| this.load(&place))
    }

    /// Evaluates an expression as far as the place of its value, which the caller should read before anything else.
    pub(super) fn place(&mut self, id: ExprId) -> Place {
        let (span, id) = (self.program.exprs[id].span, self.uniform_behind(id).unwrap_or(id));
        let expr = &self.program.exprs[id];
        self.at(span, |this| this.evaluate(id, &expr.kind, expr.ty))
    }

    /// Each arm is a call, so that nested expressions take little of the stack.
    fn evaluate(&mut self, id: ExprId, kind: &ExprKind, ty: TypeId) -> Place {
        match *kind {
            ExprKind::Error | ExprKind::String(_) => Place::new(ty, Root::Nothing),
            ExprKind::Constant(constant) => Place::of_value(ty, self.constant(constant, self.numeric(ty).0)),
            ExprKind::Variable(variable) => self.variable(variable),
            ExprKind::This => or_nothing(self.frame.this.as_ref()),
            ExprKind::Current => or_nothing(self.frame.currents.last()),
            ExprKind::Operand => or_nothing(self.frame.operands.last()),
            ExprKind::Field(base, number) => self.part(base, &|this, base| this.field(base, number)),
            ExprKind::Swizzle(base, ref lanes) => self.part(base, &|this, base| this.swizzle(base, lanes, ty)),
            ExprKind::Index(base, index) => self.subscript(base, index, None),
            ExprKind::Texel { texture, level, coordinate } => self.subscript(texture, coordinate, Some(level)),
            ExprKind::Contents(buffer) => self.contents_of(buffer),
            ExprKind::Convert(_) | ExprKind::Unary(..) | ExprKind::HeapHandle(_) => self.unary(kind, ty),
            ExprKind::Binary(op, left, right) => self.binary(op, left, right, ty),
            ExprKind::Flat(_) | ExprKind::Repack(_) | ExprKind::Fill(_) => self.construct(id),
            ExprKind::Select(condition, if_true, if_false) => self.select(condition, [if_true, if_false], ty),
            ExprKind::Conditional(condition, if_true, if_false) => self.conditional(condition, [if_true, if_false], ty),
            ExprKind::Comma(first, second) => self.part(first, &|this, _| this.place(second)),
            ExprKind::Assign { target, value } => self.assign(target, value),
            ExprKind::Update { target, operand, value, gives_old } => self.update(target, operand, value, gives_old),
            ExprKind::Call(function, ref arguments) => self.call_function(function, arguments, None),
            ExprKind::Builtin(builtin, ref arguments) => self.call_builtin(builtin, arguments, ty),
        }
    }

    fn part(&mut self, base: ExprId, step: &dyn Fn(&mut Self, &Place) -> Place) -> Place {
        let base = self.place(base);
        step(self, &base)
    }

    fn index(&mut self, id: ExprId) -> Value {
        let value = self.value(id);
        self.as_index(value, self.program.exprs[id].ty)
    }

    fn subscript(&mut self, base: ExprId, index: ExprId, level: Option<ExprId>) -> Place {
        let base = self.place(base);
        let Some(object) = self.types.as_object(base.ty).filter(|object| object.kind.is_resource()) else {
            let index = self.index(index);
            return self.element(&base, index);
        };
        let (handle, kind) = (self.load(&base), object.kind);
        let level = level.map(|level| self.index(level)).unwrap_or_else(|| self.ir.const_i32(0));
        let index = self.index(index);
        match kind.is_typed() {
            true => Place::new(object.element, Root::Texel { handle, kind, coordinate: index, level }),
            false => Place::new(object.element, Root::Raw { handle, kind, index }),
        }
    }

    fn contents_of(&mut self, buffer: ExprId) -> Place {
        let Some(object) = self.types.as_object(self.program.exprs[buffer].ty) else { return Place::nothing() };
        let is_texture = object.kind == ObjectKind::TextureBuffer;
        Place::new(object.element, Root::Constants { handle: self.value(buffer), is_texture })
    }

    fn scalar_of(&self, id: ExprId) -> crate::types::Scalar {
        self.numeric(self.program.exprs[id].ty).0
    }

    fn unary(&mut self, kind: &ExprKind, ty: TypeId) -> Place {
        let scalar = self.numeric(ty).0;
        let result = match *kind {
            ExprKind::Convert(operand) => {
                let value = self.value(operand);
                self.convert(value, self.scalar_of(operand), scalar)
            }
            ExprKind::Unary(op, operand) => {
                let value = self.value(operand);
                self.operate_on_one(op, scalar, value)
            }
            ExprKind::HeapHandle(index) => {
                let index = self.index(index);
                self.heap_handle(ty, index)
            }
            _ => return Place::nothing(),
        };
        Place::of_value(ty, result)
    }

    /// A long sum nests to the left, so that side is walked without recursion.
    fn binary(&mut self, op: BinaryOp, mut left: ExprId, right: ExprId, ty: TypeId) -> Place {
        let mut pending = vec![(op, right, self.ir.span())];
        while let ExprKind::Binary(op, inner, right) = self.program.exprs[left].kind {
            pending.push((op, right, self.program.exprs[left].span));
            left = inner;
        }
        let mut result = self.value(left);
        while let Some((op, right, span)) = pending.pop() {
            let (value, scalar) = (self.value(right), self.scalar_of(right));
            result = self.at(span, |this| this.operate(op, scalar, result, value));
        }
        Place::of_value(ty, result)
    }

    fn select(&mut self, condition: ExprId, sides: [ExprId; 2], ty: TypeId) -> Place {
        let condition = self.value(condition);
        let [if_true, if_false] = sides.map(|side| self.part(side, &Self::snapshot));
        if ty == TypeId::VOID {
            return Place::nothing();
        }
        let choose = |this: &mut Self, if_true: &Place, if_false: &Place| {
            let (if_true, if_false) = (this.load(if_true), this.load(if_false));
            this.ir.named("cond").select(condition, if_true, if_false)
        };
        if !self.is_aggregate(ty) {
            return Place::of_value(ty, choose(self, &if_true, &if_false));
        }
        for (kept, other) in self.leaves(&if_true).iter().zip(&self.leaves(&if_false)) {
            let chosen = choose(self, kept, other);
            self.store(kept, chosen);
        }
        if_true
    }

    fn conditional(&mut self, condition: ExprId, sides: [ExprId; 2], ty: TypeId) -> Place {
        let condition = self.value(condition);
        if let Some(known) = self.ir.as_u64(condition) {
            return self.part(sides[usize::from(known == 0)], &Self::snapshot);
        }
        let is_constant = sides.map(|side| matches!(self.program.exprs[side].kind, ExprKind::Constant(_)));
        if is_constant == [true; 2] {
            let [if_true, if_false] = sides.map(|side| self.value(side));
            return Place::of_value(ty, self.ir.named("cond").select(condition, if_true, if_false));
        }
        let result = self.is_aggregate(ty).then(|| self.temporary(ty, "cond"));
        let (start, end) = (self.block(), self.new_block("cond.end"));
        let blocks =
            [0, 1].map(|side| if is_constant[side] { end } else { self.new_block(["cond.true", "cond.false"][side]) });
        self.ir.branch(condition, blocks[0], blocks[1]);
        let mut incoming = Vec::new();
        for (side, block) in sides.into_iter().zip(blocks) {
            if block == end {
                incoming.push((self.value(side), start));
                continue;
            }
            self.enter(block);
            match &result {
                Some(result) => self.initialize(result, side),
                None if ty == TypeId::VOID => drop(self.place(side)),
                None => incoming.push((self.value(side), self.block())),
            }
            self.ir.jump(end);
        }
        self.enter(end);
        if incoming.is_empty() {
            return result.unwrap_or_else(Place::nothing);
        }
        let value_type = self.value_type(ty);
        let phi = self.ir.named("cond").phi(value_type);
        incoming.into_iter().for_each(|(value, block)| self.ir.add_incoming(phi, value, block));
        Place::of_value(ty, phi)
    }

    fn assign(&mut self, target: ExprId, source: ExprId) -> Place {
        if let Some(whole) = self.program.behind_cast(target) {
            let (source, whole) = (self.part(source, &Self::snapshot), self.place(whole));
            self.overwrite_start(&whole, &source);
            return source;
        }
        if self.is_aggregate(self.program.exprs[target].ty) {
            let (source, target) = (self.place(source), self.place(target));
            self.copy(&target, &source);
            return if self.is_private(&target) { target } else { source };
        }
        let value = self.value(source);
        let place = self.place(target);
        self.name_after_variable(value, source, target);
        self.assigned(&place, value)
    }

    /// Stores a value, and gives what the place then holds.
    fn assigned(&mut self, place: &Place, value: Value) -> Place {
        self.store(place, value);
        if place.bits.is_some() { self.snapshot(place) } else { Place::of_value(place.ty, value) }
    }

    fn name_after_variable(&mut self, value: Value, source: ExprId, target: ExprId) {
        if let ExprKind::Variable(variable) = self.program.exprs[target].kind {
            self.name_value(value, source, &self.program.variables[variable].name);
        }
    }

    /// Gives what an expression computed the name of the variable that gets it, which outlasts `mem2reg`.
    pub(super) fn name_value(&mut self, value: Value, source: ExprId, name: &str) {
        let expr = &self.program.exprs[source];
        let is_own = value.as_inst().is_some() && self.ir.span_of(value) == expr.span;
        if is_own && !matches!(expr.kind, ExprKind::Variable(_)) {
            self.ir.set_name(value, name);
        }
    }

    fn update(&mut self, target: ExprId, operand: ExprId, new: ExprId, gives_old: bool) -> Place {
        let operand = self.part(operand, &Self::snapshot);
        let place = self.place(target);
        let old = self.at(self.program.exprs[target].span, |this| this.snapshot(&place));
        self.frame.operands.push(operand);
        self.frame.currents.push(old.clone());
        let value = self.value(new);
        self.frame.operands.pop();
        self.frame.currents.pop();
        self.name_after_variable(value, new, target);
        let new = self.assigned(&place, value);
        if gives_old { old } else { new }
    }
}

fn or_nothing(place: Option<&Place>) -> Place {
    place.cloned().unwrap_or_else(Place::nothing)
}
