//! Reads a block of constants.

use dixel_ir::limits::NESTING;

use super::*;
use crate::bitcode::codes::{constant as code, unrotate_sign};

const OPERAND: &Label = &Label("operand", "The id of a constant.");
const OPERAND_TYPE: &Label = &Label("operand type", "The type of the next operand, as an index.");

#[derive(Default)]
pub(super) struct Scope {
    /// The type of the constants that follow.
    ty: Option<TypeId>,
    /// One more than how deep each constant nests; 0 until it is known. Those of the open block come after these.
    depths: Vec<u32>,
}

impl Decoder {
    pub(super) fn enter_constants(&mut self) {
        self.constants.ty = None;
    }

    pub(super) fn constant_record(&mut self, code: u32, operands: &mut Operands) -> Decoded<Item> {
        if code == code::SET_TYPE {
            let ty = self.ty(operands, &Label("type", "The type of the constants that follow, as an index."))?;
            self.constants.ty = Some(ty);
            return Ok(Item::Type(ty));
        }
        let ty = self.constants.ty.unwrap_or_else(|| self.view.types.intern(Type::Integer(32)));
        let constant = Constant { ty, kind: self.decode_constant(code, ty, operands)? };
        if !self.suits_its_type(&constant) {
            return Err("a constant does not suit its type");
        }
        let index = self.view.constants.len() as u32;
        self.view.constants.push(constant);
        self.view.places.constants.push(self.place.clone());
        self.values.push(Value::Constant(index));
        Ok(Item::Constant(index))
    }

    fn decode_constant(&self, code: u32, ty: TypeId, operands: &mut Operands) -> Decoded<ConstantKind> {
        Ok(match code {
            code::NULL => ConstantKind::Null,
            code::UNDEF => ConstantKind::Undef,
            code::INTEGER => ConstantKind::Integer(signed(operands)?),
            code::WIDE_INTEGER => ConstantKind::WideInteger(operands.each(|operands| Ok(signed(operands)? as u64))?),
            code::FLOAT => ConstantKind::Float(operands.bits(&Label("bits", "The number in IEEE 754's format."))?),
            code::DATA => {
                ConstantKind::Data(operands.each(|operands| operands.number(&Label("element", "An element's bits.")))?)
            }
            code::STRING | code::C_STRING => {
                let text = operands.text(&Label("characters", "The array's bytes."));
                let end = (code == code::C_STRING).then_some(0);
                ConstantKind::Data(text.into_iter().chain(end).map(u64::from).collect())
            }
            code::AGGREGATE => ConstantKind::Aggregate(
                operands.each(|operands| self.absolute(operands, &Label("element", "The id of a constant.")))?,
            ),
            _ => {
                let (op, operands) = self.expression(code, ty, operands)?;
                ConstantKind::Expression(op, operands)
            }
        })
    }

    fn expression(&self, code: u32, ty: TypeId, operands: &mut Operands) -> Decoded<(Op, Box<[Value]>)> {
        let several = |count, operands: &mut Operands| -> Decoded<Box<[Value]>> {
            (0..count).map(|_| self.absolute(operands, OPERAND)).collect()
        };
        match code {
            code::CAST => {
                let cast = instruction::cast(operands)?;
                self.ty(operands, OPERAND_TYPE)?;
                Ok((Op::Cast(cast), several(1, operands)?))
            }
            code::BINARY => {
                let (operation, values) = (self.binary_operation(ty, operands)?, several(2, operands)?);
                Ok((Op::Binary { operation, flags: instruction::flags(operands)? }, values))
            }
            code::COMPARE => {
                self.ty(operands, OPERAND_TYPE)?;
                let values = several(2, operands)?;
                Ok((Op::Compare { predicate: instruction::predicate(operands)?, flags: 0 }, values))
            }
            code::SELECT => Ok((Op::Select, several(3, operands)?)),
            code::GEP | code::INBOUNDS_GEP => self.constant_gep(code == code::INBOUNDS_GEP, operands),
            _ => Err("DXIL has no constant with this record's code"),
        }
    }

    fn constant_gep(&self, inbounds: bool, operands: &mut Operands) -> Decoded<(Op, Box<[Value]>)> {
        if operands.remaining() % 2 == 1 {
            self.ty(operands, instruction::SOURCE_TYPE)?;
        }
        let typed =
            operands.each(|operands| Ok((self.ty(operands, OPERAND_TYPE)?, self.absolute(operands, OPERAND)?)))?;
        let target = typed.first().and_then(|&(pointer, _)| self.view.types.target(pointer));
        let (source, _) = target.ok_or("a GEP's base is not a pointer")?;
        Ok((Op::Gep { source, inbounds }, typed.iter().map(|&(_, value)| value).collect()))
    }

    fn suits_its_type(&self, constant: &Constant) -> bool {
        let (types, ty) = (&self.view.types, &self.view.types[constant.ty]);
        let is_scalar = |ty| matches!(types[ty], Type::Integer(..=64) | Type::Half | Type::Float | Type::Double);
        match (&constant.kind, ty) {
            (_, Type::Void | Type::Label | Type::Metadata | Type::Function { .. }) => false,
            (ConstantKind::Null | ConstantKind::Undef | ConstantKind::Expression(..), _) => true,
            (ConstantKind::Integer(_) | ConstantKind::WideInteger(_), Type::Integer(_)) => true,
            (ConstantKind::Float(_), Type::Half | Type::Float | Type::Double) => true,
            (ConstantKind::Data(elements), Type::Array(_, element) | Type::Vector(_, element)) => {
                is_scalar(*element) && ty.element_count() == Some(elements.len() as u64)
            }
            (ConstantKind::Aggregate(elements), _) => ty.element_count() == Some(elements.len() as u64),
            _ => false,
        }
    }

    pub(super) fn end_constants(&mut self) -> Decoded<()> {
        let first = self.constants.depths.len();
        for constant in &mut self.view.constants[first..] {
            if let ConstantKind::Aggregate(operands) | ConstantKind::Expression(_, operands) = &mut constant.kind {
                operands.iter_mut().try_for_each(|operand| resolve(operand, &self.values))?;
            }
        }
        self.constants.depths.resize(self.view.constants.len(), 0);
        for index in first..self.view.constants.len() {
            depth(Value::Constant(index as u32), &self.view.constants, &mut self.constants.depths, NESTING)?;
        }
        Ok(())
    }
}

fn signed(operands: &mut Operands) -> Decoded<i64> {
    let value = unrotate_sign(operands.number(&Label("value", "The magnitude doubled, plus one if it is negative."))?);
    operands.means(Meaning::Signed(value));
    Ok(value)
}

/// A constant that contains itself runs out of `room` too.
fn depth(value: Value, constants: &[Constant], depths: &mut [u32], room: u32) -> Decoded<u32> {
    const TOO_DEEP: &str = "a constant is nested too deeply";
    let index = match value {
        Value::Constant(index) => index as usize,
        Value::Global(_) | Value::Function(_) => return Ok(0),
        _ => return Err("a constant uses a value that is not constant"),
    };
    if depths[index] == 0 {
        let (room, mut deepest) = (room.checked_sub(1).ok_or(TOO_DEEP)?, 0);
        for &operand in constants[index].kind.operands() {
            deepest = deepest.max(depth(operand, constants, depths, room)?);
        }
        depths[index] = deepest + 1;
    }
    if depths[index] <= room { Ok(depths[index]) } else { Err(TOO_DEEP) }
}
