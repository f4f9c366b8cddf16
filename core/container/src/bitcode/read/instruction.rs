//! Reads an instruction's record, and works out the type of its result.

use super::*;
use crate::bitcode::codes::{instruction as code, unrotate_sign};

const DISTANCE: &str = "A value, as how many values before this instruction it was defined.";
const LEFT: &Label = &Label("left", DISTANCE);
const RIGHT: &Label = &Label("right", DISTANCE);
const VALUE: &Label = &Label("value", DISTANCE);
const POINTER: &Label = &Label("pointer", DISTANCE);
const INDEX: &Label = &Label("index", DISTANCE);
const VECTOR: &Label = &Label("vector", DISTANCE);
const AGGREGATE: &Label = &Label("aggregate", DISTANCE);
const CONDITION: &Label = &Label("condition", DISTANCE);
const ARGUMENT: &Label = &Label("argument", DISTANCE);
const RESULT_TYPE: &Label = &Label("type", "The result's type, as an index.");
const VOLATILE: &Label = &Label("volatile", "Whether the access must stay as it is written.");
const TARGET: &Label = &Label("target", "The number of the block to go to.");
pub(super) const SOURCE_TYPE: &Label = &Label("source type", "The type that the indices step through.");

const NOT_A_POINTER: &str = "an instruction needs a pointer";
const NO_ELEMENT: &str = "an index does not lead to an element";

impl Decoder {
    /// Adds the operands to the open function, and returns the operation and the type of its result.
    pub(super) fn instruction(&mut self, code: u32, operands: &mut Operands) -> Decoded<(Op, TypeId)> {
        match code {
            code::BINARY => {
                let ty = self.pair(operands)?;
                Ok((Op::Binary { operation: self.binary_operation(ty, operands)?, flags: flags(operands)? }, ty))
            }
            code::COMPARE => self.compare(operands),
            code::CAST => {
                self.typed(operands, VALUE)?;
                let ty = self.ty(operands, RESULT_TYPE)?;
                Ok((Op::Cast(cast(operands)?), ty))
            }
            code::SELECT => {
                let ty = self.typed(operands, &Label("if true", DISTANCE))?;
                self.relative(operands, &Label("if false", DISTANCE))?;
                self.typed(operands, CONDITION)?;
                self.move_to_front(3);
                Ok((Op::Select, ty))
            }
            code::GEP => self.gep(operands),
            code::PHI => self.phi(operands),
            code::CALL => self.call(operands),
            code::EXTRACT_ELEMENT | code::INSERT_ELEMENT | code::SHUFFLE_VECTOR => self.vector(code, operands),
            code::EXTRACT_VALUE => {
                let ty = self.typed(operands, AGGREGATE)?;
                Ok((Op::ExtractValue, self.member(ty, operands)?))
            }
            code::INSERT_VALUE => {
                let ty = self.typed(operands, AGGREGATE)?;
                self.typed(operands, VALUE)?;
                self.member(ty, operands)?;
                Ok((Op::InsertValue, ty))
            }
            code::RETURN | code::BRANCH | code::SWITCH => Ok((self.terminator(code, operands)?, TypeId::NONE)),
            code::UNREACHABLE => Ok((Op::Unreachable, TypeId::NONE)),
            code::ALLOCA => self.alloca(operands),
            _ => self.memory(code, operands),
        }
    }

    pub(super) fn binary_operation(&self, ty: TypeId, operands: &mut Operands) -> Decoded<u8> {
        let is_float = self.view.types.is_float(ty);
        let keywords: &[_] = if is_float { &codes::FLOAT_OPERATIONS } else { &codes::INTEGER_OPERATIONS };
        operands.keyword(&Label("operation", "Which arithmetic it is, given the operands' type."), keywords)
    }

    fn pair(&mut self, operands: &mut Operands) -> Decoded<TypeId> {
        let ty = self.typed(operands, LEFT)?;
        self.relative(operands, RIGHT)?;
        Ok(ty)
    }

    fn compare(&mut self, operands: &mut Operands) -> Decoded<(Op, TypeId)> {
        let (compared, types) = (self.pair(operands)?, &mut self.view.types);
        let mut ty = types.intern(Type::Integer(1));
        if let Type::Vector(lanes, _) = types[compared] {
            ty = types.intern(Type::Vector(lanes, ty));
        }
        Ok((Op::Compare { predicate: predicate(operands)?, flags: flags(operands)? }, ty))
    }

    fn gep(&mut self, operands: &mut Operands) -> Decoded<(Op, TypeId)> {
        let inbounds = operands.flag(&Label("inbounds", "Whether the address must stay within its object."))?;
        let source = self.ty(operands, SOURCE_TYPE)?;
        let base = self.typed(operands, POINTER)?;
        let first_index = self.function.body.operands.len();
        while !operands.is_empty() {
            self.typed(operands, INDEX)?;
        }
        let (_, space) = self.view.types.target(base).ok_or(NOT_A_POINTER)?;
        let element = self.view.indexed_type(source, &self.function.body.operands[first_index..]).ok_or(NO_ELEMENT)?;
        Ok((Op::Gep { source, inbounds }, self.view.types.pointer(element, space)))
    }

    fn phi(&mut self, operands: &mut Operands) -> Decoded<(Op, TypeId)> {
        let ty = self.ty(operands, RESULT_TYPE)?;
        while !operands.is_empty() {
            const INCOMING: &Label = &Label("value", "A value's distance doubled, plus one if it is defined later.");
            let distance = unrotate_sign(operands.number(INCOMING)?);
            let value = self.value(self.id_at(distance as u64), operands);
            let block = self.block(operands, &Label("block", "The number of the block that the value comes from."))?;
            self.function.body.operands.extend([value, block]);
        }
        Ok((Op::Phi, ty))
    }

    fn call(&mut self, operands: &mut Operands) -> Decoded<(Op, TypeId)> {
        let attributes = self.attribute_list(operands)?;
        let flags = operands.bits(&Label("flags", "1: tail call. 0x8000: a type follows. Between: the convention."))?;
        if flags & code::CALL_EXPLICIT_TYPE != 0 {
            self.ty(operands, &Label("function type", "The callee's type, as an index."))?;
        }
        let callee = self.typed(operands, &Label("callee", DISTANCE))?;
        let (signature, _) = self.view.types.target(callee).ok_or(NOT_A_POINTER)?;
        let Type::Function { variadic, ref parameters, .. } = self.view.types[signature] else {
            return Err("what is called is not a function");
        };
        for parameter in 0..parameters.len() {
            if self.view.types[self.view.types.parameters(signature)[parameter]] == Type::Metadata {
                let index = self.metadata_index(self.id_at(operands.number(ARGUMENT)?), operands)?;
                self.defined_metadata(index)?;
                self.operand(Value::Metadata(index));
            } else {
                self.relative(operands, ARGUMENT)?;
            }
        }
        while variadic && !operands.is_empty() {
            self.typed(operands, ARGUMENT)?;
        }
        let (convention, tail) = (flags as u16 >> 1 & 0x3ff, flags & code::CALL_TAIL != 0);
        Ok((Op::Call { signature, attributes, convention, tail }, self.view.result_of(signature)))
    }

    fn vector(&mut self, code: u32, operands: &mut Operands) -> Decoded<(Op, TypeId)> {
        const NOT_A_VECTOR: &str = "an instruction needs a vector";
        let ty = self.typed(operands, VECTOR)?;
        let Type::Vector(_, element) = self.view.types[ty] else { return Err(NOT_A_VECTOR) };
        match code {
            code::EXTRACT_ELEMENT => self.typed(operands, INDEX).map(|_| (Op::ExtractElement, element)),
            code::INSERT_ELEMENT => {
                self.relative(operands, VALUE)?;
                self.typed(operands, INDEX).map(|_| (Op::InsertElement, ty))
            }
            _ => {
                self.relative(operands, VECTOR)?;
                let mask = self.typed(operands, &Label("mask", DISTANCE))?;
                let Type::Vector(lanes, _) = self.view.types[mask] else { return Err(NOT_A_VECTOR) };
                Ok((Op::ShuffleVector, self.view.types.intern(Type::Vector(lanes, element))))
            }
        }
    }

    /// Reads the indices into an aggregate, and returns the type that they lead to.
    fn member(&mut self, mut ty: TypeId, operands: &mut Operands) -> Decoded<TypeId> {
        loop {
            let index: u32 = operands.small(&Label("index", "Which member of the aggregate, counted from 0."))?;
            self.operand(Value::Index(index));
            ty = self.view.types[ty].element(index.into()).ok_or(NO_ELEMENT)?;
            if operands.is_empty() {
                return Ok(ty);
            }
        }
    }

    fn terminator(&mut self, code: u32, operands: &mut Operands) -> Decoded<Op> {
        match code {
            code::RETURN if operands.is_empty() => Ok(Op::Return),
            code::RETURN => self.typed(operands, VALUE).map(|_| Op::Return),
            code::BRANCH => {
                self.operand(self.block(operands, TARGET)?);
                if !operands.is_empty() {
                    self.operand(self.block(operands, &Label("if false", "The number of the other block."))?);
                    self.relative(operands, CONDITION)?;
                    self.move_to_front(3);
                }
                Ok(Op::Branch)
            }
            _ => {
                self.ty(operands, &Label("type", "The condition's type, as an index."))?;
                self.relative(operands, CONDITION)?;
                self.operand(self.block(operands, &Label("default", "The block to go to if no case matches."))?);
                while !operands.is_empty() {
                    self.operand(self.absolute(operands, &Label("case", "The id of a constant."))?);
                    self.operand(self.block(operands, TARGET)?);
                }
                Ok(Op::Switch)
            }
        }
    }

    fn alloca(&mut self, operands: &mut Operands) -> Decoded<(Op, TypeId)> {
        let mut allocated = self.ty(operands, &Label("type", "The type of the variable, as an index."))?;
        self.ty(operands, &Label("count type", "The type of the count, as an index."))?;
        self.operand(self.absolute(operands, &Label("count", "The id of the number of elements."))?);
        const ALIGNMENT: &Label =
            &Label("alignment", "Its logarithm plus one, plus 64 if the type is not a pointer's.");
        let flags = operands.number(ALIGNMENT)?;
        if flags & code::ALLOCA_EXPLICIT_TYPE == 0 {
            (allocated, _) = self.view.types.target(allocated).ok_or(NOT_A_POINTER)?;
        }
        let alignment = operands.as_alignment(flags & 31)?;
        Ok((Op::Alloca { allocated, alignment }, self.view.types.pointer(allocated, 0)))
    }

    fn memory(&mut self, code: u32, operands: &mut Operands) -> Decoded<(Op, TypeId)> {
        match code {
            code::LOAD | code::ATOMIC_LOAD => {
                self.typed(operands, POINTER)?;
                let ty = self.ty(operands, RESULT_TYPE)?;
                Ok((Op::Load(access(operands, code == code::ATOMIC_LOAD)?), ty))
            }
            code::STORE | code::ATOMIC_STORE => {
                self.typed(operands, POINTER)?;
                self.typed(operands, VALUE)?;
                self.move_to_front(2);
                Ok((Op::Store(access(operands, code == code::ATOMIC_STORE)?), TypeId::NONE))
            }
            code::ATOMIC_RMW => {
                let pointer = self.typed(operands, POINTER)?;
                self.relative(operands, VALUE)?;
                const OPERATION: &Label = &Label("operation", "What is done to the value in memory.");
                let operation = operands.keyword(OPERATION, &codes::ATOMIC_OPERATIONS)?;
                let (ty, _) = self.view.types.target(pointer).ok_or(NOT_A_POINTER)?;
                Ok((Op::AtomicRmw { operation, access: atomic_access(operands)? }, ty))
            }
            code::COMPARE_EXCHANGE => self.compare_exchange(operands),
            code::FENCE => Ok((Op::Fence(ordered(Access::default(), operands)?), TypeId::NONE)),
            _ => Err("DXIL has no instruction with this record's code"),
        }
    }

    fn compare_exchange(&mut self, operands: &mut Operands) -> Decoded<(Op, TypeId)> {
        self.typed(operands, POINTER)?;
        let ty = self.typed(operands, &Label("expected", DISTANCE))?;
        self.relative(operands, VALUE)?;
        let access = atomic_access(operands)?;
        let failure = operands.keyword(&Label("failure", "The ordering if the values differ."), &codes::ORDERINGS)?;
        let weak = operands.flag(&Label("weak", "Whether it may fail although the values are equal."))?;
        let fields = [ty, self.view.types.intern(Type::Integer(1))].into();
        let result = self.view.types.intern(Type::Struct { name: None, packed: false, fields });
        Ok((Op::CompareExchange { access, failure, weak }, result))
    }

    fn operand(&mut self, value: Value) {
        self.function.body.operands.push(value);
    }

    /// Puts the last of `count` operands first, where the text has it.
    fn move_to_front(&mut self, count: usize) {
        let operands = &mut self.function.body.operands;
        let first = operands.len() - count;
        operands[first..].rotate_right(1);
    }

    fn id_at(&self, distance: u64) -> u32 {
        (self.values.len() as u32).wrapping_sub(distance as u32)
    }

    fn relative(&mut self, operands: &mut Operands, label: &'static Label) -> Decoded<Value> {
        let value = self.value(self.id_at(operands.number(label)?), operands);
        self.operand(value);
        Ok(value)
    }

    /// Reads a value and returns its type, which follows it if it is defined later.
    fn typed(&mut self, operands: &mut Operands, label: &'static Label) -> Decoded<TypeId> {
        match self.relative(operands, label)? {
            Value::Index(_) => self.ty(operands, &Label("type", "The type of a value that is defined later.")),
            value => Ok(self.view.type_of(value, &self.function.body)),
        }
    }
}

pub(super) fn cast(operands: &mut Operands) -> Decoded<u8> {
    operands.keyword(&Label("cast", "How the value is converted."), &codes::CASTS)
}

pub(super) fn predicate(operands: &mut Operands) -> Decoded<u8> {
    operands.keyword(&Label("predicate", "The comparison: floats' are below 16."), &codes::PREDICATES)
}

pub(super) fn flags(operands: &mut Operands) -> Decoded<u8> {
    const FLAGS: &Label = &Label("flags", "From the lowest bit: nuw, nsw; or exact; or fast, nnan, ninf, nsz, arcp.");
    operands.optional(|operands| Ok(operands.bits(FLAGS)? as u8))
}

fn access(operands: &mut Operands, is_atomic: bool) -> Decoded<Access> {
    let access = Access { alignment: operands.alignment()?, volatile: operands.flag(VOLATILE)?, ..Access::default() };
    if is_atomic { ordered(access, operands) } else { Ok(access) }
}

fn atomic_access(operands: &mut Operands) -> Decoded<Access> {
    ordered(Access { volatile: operands.flag(VOLATILE)?, ..Access::default() }, operands)
}

fn ordered(access: Access, operands: &mut Operands) -> Decoded<Access> {
    let ordering = operands.keyword(&Label("ordering", "How it is ordered with other accesses."), &codes::ORDERINGS)?;
    let single_thread = !operands.flag(&Label("across threads", "Whether the ordering holds between threads."))?;
    Ok(Access { ordering, single_thread, ..access })
}
