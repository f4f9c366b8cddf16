//! The slots of operands: constants, and the variables that globals and allocas stand for.

use dixel_ir::{Constant, GlobalId, Module, TypeId, Value};
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::types::as_layout;
use super::{Decoder, Slots, malformed};
use crate::code::{Home, Slot, Variable};
use crate::error::{Error, Result};
use crate::limits::MAX_VARIABLE_BYTES;
use crate::machine::Byte;
use crate::scalar::{Kind, Origin, Scalar, rounded};

const CBUFFER_SPACE: u32 = 2;
const GROUP_SHARED_SPACE: u32 = 3;

/// A global that stands for a part of a constant buffer.
#[derive(Clone, Copy)]
pub struct Member {
    /// The global that the buffer's handle is stored in.
    holder: GlobalId,
    offset: u32,
    /// Where the next member begins, or else the buffer ends.
    end: u32,
}

pub fn cbuffer_members(module: &Module) -> FxHashMap<GlobalId, Member> {
    let global = |&node| module.metadata.as_value(node)?.as_global();
    let members = |node| {
        let (holder, members) = module.metadata.as_tuple(node)?.split_first()?;
        let holder = global(holder).filter(|&holder| module.address_space(holder) != CBUFFER_SPACE)?;
        let (_, size, offsets) = as_layout(module, *module.types.as_target(module[holder].value_type)?.types.first()?)?;
        let member = move |(index, node)| {
            let offset = *offsets.get(index)?;
            let end = offsets.get(index + 1).copied().filter(|&next| next > offset).unwrap_or(size);
            Some((global(node)?, Member { holder, offset, end }))
        };
        Some(members.iter().enumerate().filter_map(member))
    };
    let mut buffers = module.metadata.named("hlsl.cbs").unwrap_or_default().to_vec();
    buffers.sort_unstable();
    buffers.dedup();
    buffers.into_iter().filter_map(members).flatten().collect()
}

impl Decoder<'_> {
    pub fn value(&mut self, value: Value) -> Result<Slots> {
        let slots = match (self.values.get(&value), value) {
            (Some(slots), _) => slots.clone(),
            (None, Value::Const(_) | Value::Global(_)) => {
                let slots = self.first_use_of(value)?;
                self.values.insert(value, slots.clone());
                slots
            }
            (None, Value::Func(_)) => return Err(Error::unsupported("function pointers")),
            (None, _) => return Err(malformed()),
        };
        self.spend(slots.len() as u64)?;
        Ok(slots)
    }

    pub fn scalar(&mut self, value: Value) -> Result<Slot> {
        if let [slot] = *self.value(value)? { Ok(slot) } else { Err(malformed()) }
    }

    fn first_use_of(&mut self, value: Value) -> Result<Slots> {
        let ty = self.module.type_of(value);
        let Some(constant) = self.module.constant(value) else {
            return Ok(smallvec![self.global(value.as_global().ok_or_else(malformed)?)?]);
        };
        match constant {
            &Constant::Int(bits) => Ok(smallvec![self.number(bits)]),
            &Constant::Float(bits) => Ok(smallvec![self.float_constant(self.kind(ty)?, bits.into())]),
            Constant::Zero => Ok(smallvec![Slot::ZERO; self.kinds(ty)?.len()]),
            Constant::Undef => self.filled(ty, Scalar::undef),
            Constant::Poison => self.filled(ty, Scalar::poison),
            Constant::Aggregate(elements) => {
                let mut slots = Slots::new();
                for &element in elements {
                    slots.extend(self.value(element)?);
                }
                Ok(slots)
            }
            Constant::Expr(expr) => self.operation(expr.op, expr.flags, ty, &expr.operands),
        }
    }

    /// To a lenient run, a constant with all its digits may be what another compiler folded with other rounding.
    fn float_constant(&mut self, kind: Kind, bits: u128) -> Slot {
        let Some(float) = kind.float().filter(|_| self.code.is_lenient) else { return self.number(bits) };
        let value = float.decode(bits as u64);
        let is_short = bits.trailing_zeros() >= u32::from(float.bits() / 4) || libm::trunc(value) == value;
        if is_short || !value.is_normal() || value.abs() < float.least_normal() {
            return self.number(bits);
        }
        self.constant(rounded(float, value, f64::MIN_POSITIVE, false))
    }

    pub fn filled(&mut self, ty: TypeId, scalar: fn(u8) -> Scalar) -> Result<Slots> {
        let kinds = self.kinds(ty)?;
        let mut slots = Slots::new();
        for run in kinds.chunk_by(|a, b| a == b) {
            slots.extend(std::iter::repeat_n(self.constant(scalar(run[0].bits())), run.len()));
        }
        Ok(slots)
    }

    fn pointer_to(&mut self, name: String, value: Option<Value>, home: Home, size: u32) -> Slot {
        let origin = Origin::Variable(self.code.variables.len() as u32);
        self.code.variables.push(Variable { name, value, home, size });
        self.constant(Scalar { origin, ..Scalar::default() })
    }

    /// A pointer to a new variable of undefined bytes in the memory that `home` names.
    pub fn allocate(&mut self, name: String, value: Option<Value>, home: fn(usize) -> Home, size: u32) -> Result<Slot> {
        let used = self.code.private.len() + self.code.shared.len() + self.code.constant.len();
        if used as u64 + u64::from(size) > MAX_VARIABLE_BYTES {
            return Err(Error::out_of_memory());
        }
        let memory = self.memory(&home(0)).ok_or_else(malformed)?.0;
        let start = memory.len();
        memory.resize(start + size as usize, Byte::UNDEF);
        Ok(self.pointer_to(name, value, home(start), size))
    }

    fn memory(&mut self, home: &Home) -> Option<(&mut Vec<Byte>, usize)> {
        match *home {
            Home::Private(start) => Some((&mut self.code.private, start)),
            Home::Shared(start) => Some((&mut self.code.shared, start)),
            Home::Constant(start) => Some((&mut self.code.constant, start)),
            Home::Member { .. } => None,
        }
    }

    fn global(&mut self, global: GlobalId) -> Result<Slot> {
        let module = self.module;
        let (name, ty) = (format!("@{}", module.name(global)), module[global].value_type);
        let size = self.size(ty)?;
        let home = match module.address_space(global) {
            CBUFFER_SPACE => {
                let member = self.members.get(&global).copied();
                let member =
                    member.ok_or_else(|| Error::unsupported(&format!("{name}: !hlsl.cbs does not list it")))?;
                let holder = self.scalar(member.holder.into())?;
                let Some(Origin::Variable(holder)) = self.known(holder).map(|pointer| pointer.origin) else {
                    return Err(malformed());
                };
                let offsets = self.member_offsets(ty, member)?;
                return Ok(self.pointer_to(name, Some(global.into()), Home::Member { holder, offsets }, size));
            }
            GROUP_SHARED_SPACE => Home::Shared,
            _ if module[global].is_constant && module.initializer(global).is_some() => Home::Constant,
            _ => Home::Private,
        };
        let pointer = self.allocate(name, Some(global.into()), home, size)?;
        self.uninitialized.push((global, self.code.variables.len() as u32 - 1));
        Ok(pointer)
    }

    /// Clang 22 gives a matrix the type of an array and packs it tightly, so that rows would not fit its place.
    fn member_offsets(&mut self, ty: TypeId, member: Member) -> Result<Vec<u32>> {
        let (by_rows, end) = self.cbuffer_offsets(ty, member.offset)?;
        let is_after_clang_21 = self.module.types.data_layout().text().contains("-v");
        if is_after_clang_21 && end > member.end {
            return Ok((0..by_rows.len() as u32).map(|byte| member.offset.wrapping_add(byte)).collect());
        }
        Ok(by_rows)
    }

    pub fn initialize_globals(&mut self) -> Result<()> {
        while let Some((global, variable)) = self.uninitialized.pop() {
            if let Some(initializer) = self.module.initializer(global) {
                let home = self.code.variables[variable as usize].home.clone();
                self.initialize(&home, 0, initializer)?;
            }
        }
        Ok(())
    }

    fn initialize(&mut self, home: &Home, offset: u32, value: Value) -> Result<()> {
        let ty = self.module.type_of(value);
        self.spend(1)?;
        match self.module.constant(value) {
            Some(Constant::Undef | Constant::Poison) => {}
            Some(Constant::Zero) => {
                let size = self.size(ty)?;
                self.initial_bytes(home, offset, size)?.fill(Byte::default());
            }
            Some(Constant::Aggregate(elements)) if self.module.types.is_aggregate(ty) => {
                for (index, &element) in (0..).zip(elements) {
                    let start = self.element(ty, index)?.1;
                    self.initialize(home, offset.wrapping_add(start), element)?;
                }
            }
            _ => {
                let slots = self.value(value)?;
                for (start, kind, slot) in self.stored_scalars(ty, &slots)? {
                    let scalar = self.known(slot).ok_or_else(malformed)?;
                    Byte::split(&scalar, self.initial_bytes(home, offset.wrapping_add(start), kind.bytes())?);
                }
            }
        }
        Ok(())
    }

    fn initial_bytes(&mut self, home: &Home, offset: u32, length: u32) -> Result<&mut [Byte]> {
        let (memory, start) = self.memory(home).ok_or_else(malformed)?;
        memory[start..]
            .get_mut(offset as usize..)
            .and_then(|rest| rest.get_mut(..length as usize))
            .ok_or_else(malformed)
    }
}
