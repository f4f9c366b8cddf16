//! Prints types, names and constants.

use dixel_ir::print::{Dialect, float_text};

use super::*;
use crate::bitcode::codes::flag;

impl Printer<'_> {
    pub fn ty(&mut self, id: TypeId) -> fmt::Result {
        match &self.view.types[id] {
            Type::Void => self.write_str("void"),
            Type::Half => self.write_str("half"),
            Type::Float => self.write_str("float"),
            Type::Double => self.write_str("double"),
            Type::Label => self.write_str("label"),
            Type::Metadata => self.write_str("metadata"),
            Type::Integer(width) => write!(self, "i{width}"),
            Type::Pointer { pointee, space } => {
                self.ty(*pointee)?;
                if *space == 0 { self.write_str("*") } else { write!(self, " addrspace({space})*") }
            }
            Type::Array(count, element) => self.sequence(["[", "]"], *count, *element),
            Type::Vector(count, element) => self.sequence(["<", ">"], (*count).into(), *element),
            Type::Struct { name: Some(name), .. } | Type::Opaque(name) => {
                self.name('%', *name, self.numbering.unnamed_structs.of(id.0).unwrap_or(id.0))
            }
            Type::Struct { packed, fields, .. } => self.braces(*packed, fields, Self::ty),
            Type::Function { result, parameters, variadic } => {
                self.ty(*result)?;
                self.write_str(" (")?;
                self.list(parameters.iter().copied(), Self::ty)?;
                self.end_parameters(parameters, *variadic)
            }
        }
    }

    pub(super) fn end_parameters(&mut self, parameters: &[TypeId], variadic: bool) -> fmt::Result {
        self.when(variadic, if parameters.is_empty() { "..." } else { ", ..." })?;
        self.write_str(")")
    }

    pub(super) fn type_definition(&mut self, id: TypeId) -> fmt::Result {
        self.ty(id)?;
        match &self.view.types[id] {
            Type::Opaque(_) => self.write_str(" = type opaque"),
            Type::Struct { name: Some(_), packed, fields } => {
                self.write_str(" = type ")?;
                self.braces(*packed, fields, Self::ty)
            }
            _ => Ok(()),
        }
    }

    fn sequence(&mut self, [open, close]: [&str; 2], count: u64, element: TypeId) -> fmt::Result {
        write!(self, "{open}{count} x ")?;
        self.ty(element)?;
        self.write_str(close)
    }

    fn braces<T: Copy>(&mut self, packed: bool, fields: &[T], print: fn(&mut Self, T) -> fmt::Result) -> fmt::Result {
        self.when(packed, "<")?;
        self.write_str(if fields.is_empty() { "{" } else { "{ " })?;
        self.list(fields.iter().copied(), print)?;
        self.write_str(if fields.is_empty() { "}" } else { " }" })?;
        self.when(packed, ">")
    }

    /// Prints the name, or the number if there is none.
    fn name(&mut self, sigil: char, name: Text, number: u32) -> fmt::Result {
        self.write_char(sigil)?;
        if name.is_empty() { write!(self, "{number}") } else { self.identifier(name) }
    }

    pub(super) fn identifier(&mut self, name: Text) -> fmt::Result {
        let bytes = self.view.text(name);
        // Past the limit, the rest of a name does not matter.
        let mut shown = bytes.iter().take(self.limit + 1);
        let is_plain = shown.all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(byte));
        if is_plain && !bytes.first().is_some_and(u8::is_ascii_digit) {
            self.escaped(bytes)
        } else {
            self.quoted(bytes)
        }
    }

    pub(super) fn quoted(&mut self, bytes: &[u8]) -> fmt::Result {
        self.write_str("\"")?;
        self.escaped(bytes)?;
        self.write_str("\"")
    }

    fn escaped(&mut self, bytes: &[u8]) -> fmt::Result {
        bytes.iter().try_for_each(|&byte| self.byte(byte))
    }

    fn byte(&mut self, byte: u8) -> fmt::Result {
        match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => self.write_char(byte.into()),
            _ => write!(self, "\\{byte:02X}"),
        }
    }

    pub(super) fn type_of(&self, value: Value) -> TypeId {
        match (&self.locals, value) {
            (Some(locals), _) => self.view.type_of(value, locals.body),
            (None, Value::Argument(_) | Value::Instruction(_)) => TypeId::NONE,
            (None, _) => self.view.type_of(value, &Body::default()),
        }
    }

    pub(super) fn type_of_value(&mut self, value: Value) -> fmt::Result {
        match value {
            Value::Block(_) => self.write_str("label"),
            Value::Metadata(_) => self.write_str("metadata"),
            _ => self.ty(self.type_of(value)),
        }
    }

    pub fn typed(&mut self, value: Value) -> fmt::Result {
        if !matches!(value, Value::Index(_)) {
            self.type_of_value(value)?;
            self.write_str(" ")?;
        }
        self.value(value)
    }

    pub(super) fn all_typed(&mut self, values: &[Value]) -> fmt::Result {
        self.list(values.iter().copied(), Self::typed)
    }

    pub fn value(&mut self, value: Value) -> fmt::Result {
        let view = self.view;
        let symbol_number = |index: u32| self.numbering.unnamed_symbols.of(index).unwrap_or(0);
        let (sigil, name, number) = match (value, &self.locals) {
            (Value::Constant(index), _) => return self.constant(&view.constants[index as usize]),
            (Value::Metadata(index), _) => return self.metadata(index),
            (Value::Index(index), _) => return write!(self, "{index}"),
            (Value::Global(index), _) => ('@', view.globals[index as usize].symbol.name, symbol_number(index)),
            (Value::Function(index), _) => {
                ('@', view.functions[index as usize].symbol.name, symbol_number(view.globals.len() as u32 + index))
            }
            (_, None) => return self.write_str("<badref>"),
            (Value::Argument(index), Some(Locals { body, arguments, .. })) => {
                ('%', body.arguments[index as usize].name, arguments[index as usize])
            }
            (Value::Instruction(index), Some(Locals { body, instructions, .. })) => {
                ('%', body.instructions[index as usize].name, instructions[index as usize])
            }
            (Value::Block(index), Some(Locals { body, blocks, .. })) => {
                ('%', body.block_names[index as usize], blocks[index as usize])
            }
        };
        self.name(sigil, name, number)
    }

    fn constant(&mut self, constant: &Constant) -> fmt::Result {
        let ty = &self.view.types[constant.ty];
        match (&constant.kind, ty) {
            (ConstantKind::Undef, _) => self.write_str("undef"),
            (ConstantKind::Null, Type::Pointer { .. }) => self.write_str("null"),
            (ConstantKind::Null, Type::Integer(_) | Type::Half | Type::Float | Type::Double) => self.scalar(ty, 0),
            (ConstantKind::Null, _) => self.write_str("zeroinitializer"),
            (ConstantKind::Integer(value), _) => self.scalar(ty, *value as u64),
            (ConstantKind::Float(bits), _) => self.scalar(ty, *bits),
            (ConstantKind::WideInteger(words), _) => self.wide_integer(ty, words),
            (ConstantKind::Data(bytes), _) if self.view.types.is_string(constant.ty) => {
                self.write_str("c\"")?;
                bytes.iter().try_for_each(|&byte| self.byte(byte as u8))?;
                self.write_str("\"")
            }
            (ConstantKind::Data(elements), _) => self.elements(ty, |this| {
                let element = ty.element(0).unwrap_or(TypeId::NONE);
                this.list(elements, |this, &bits| {
                    this.ty(element)?;
                    this.write_str(" ")?;
                    this.scalar(&this.view.types[element], bits)
                })
            }),
            (ConstantKind::Aggregate(fields), Type::Struct { packed, .. }) => self.braces(*packed, fields, Self::typed),
            (ConstantKind::Aggregate(elements), _) => self.elements(ty, |this| this.all_typed(elements)),
            (ConstantKind::Expression(op, operands), _) => {
                self.operation(*op, constant.ty)?;
                self.write_str(" (")?;
                self.plain_operands(*op, constant.ty, operands)?;
                self.write_str(")")
            }
        }
    }

    fn elements(&mut self, ty: &Type, print: impl FnOnce(&mut Self) -> fmt::Result) -> fmt::Result {
        let (open, close) = if matches!(ty, Type::Vector(..)) { ("<", ">") } else { ("[", "]") };
        self.write_str(open)?;
        print(self)?;
        self.write_str(close)
    }

    fn scalar(&mut self, ty: &Type, bits: u64) -> fmt::Result {
        let float = |bits, ty| float_text(bits, ty, Dialect::Llvm37);
        match *ty {
            Type::Half => self.write_str(&float(bits & 0xffff, dixel_ir::TypeId::HALF)),
            Type::Float => self.write_str(&float(bits & 0xffff_ffff, dixel_ir::TypeId::FLOAT)),
            Type::Double => self.write_str(&float(bits, dixel_ir::TypeId::DOUBLE)),
            Type::Integer(1) => write!(self, "{}", bits & 1 == 1),
            Type::Integer(width @ 2..64) => write!(self, "{}", (bits as i64) << (64 - width) >> (64 - width)),
            _ => write!(self, "{}", bits as i64),
        }
    }

    /// In decimal up to 128 bits, and beyond that in the hexadecimal form that LLVM also reads.
    fn wide_integer(&mut self, ty: &Type, words: &[u64]) -> fmt::Result {
        if let Type::Integer(width @ ..=128) = *ty {
            let bits = words.iter().take(2).rev().fold(0, |bits, &word| bits << 64 | i128::from(word));
            return write!(self, "{}", bits << (128 - width) >> (128 - width));
        }
        self.write_str("u0x0")?;
        words.iter().rev().try_for_each(|word| write!(self, "{word:016X}"))
    }

    /// Prints an operation's keyword and flags. `ty` is that of its result.
    pub(super) fn operation(&mut self, op: Op, ty: TypeId) -> fmt::Result {
        match op {
            Op::Binary { operation, flags } if self.view.types.is_float(ty) => {
                self.write_str(codes::FLOAT_OPERATIONS[usize::from(operation)])?;
                self.fast_math(flags)
            }
            Op::Binary { operation, flags } => {
                let keyword = codes::INTEGER_OPERATIONS[usize::from(operation)];
                self.write_str(keyword)?;
                match keyword {
                    "add" | "sub" | "mul" | "shl" => {
                        self.flags(flags, &[(flag::NO_UNSIGNED_WRAP, " nuw"), (flag::NO_SIGNED_WRAP, " nsw")])
                    }
                    "udiv" | "sdiv" | "lshr" | "ashr" => self.flags(flags, &[(flag::EXACT, " exact")]),
                    _ => Ok(()),
                }
            }
            Op::Compare { predicate, flags } => {
                self.write_str(if predicate < codes::FIRST_INTEGER_PREDICATE { "fcmp" } else { "icmp" })?;
                self.fast_math(flags)?;
                write!(self, " {}", codes::PREDICATES[usize::from(predicate)])
            }
            Op::Cast(cast) => self.write_str(codes::CASTS[usize::from(cast)]),
            Op::Gep { inbounds, .. } => {
                self.write_str(if inbounds { "getelementptr inbounds" } else { "getelementptr" })
            }
            Op::Select => self.write_str("select"),
            Op::ExtractElement => self.write_str("extractelement"),
            Op::InsertElement => self.write_str("insertelement"),
            Op::ShuffleVector => self.write_str("shufflevector"),
            Op::ExtractValue => self.write_str("extractvalue"),
            Op::InsertValue => self.write_str("insertvalue"),
            Op::Phi => self.write_str("phi"),
            Op::Return => self.write_str("ret"),
            Op::Branch => self.write_str("br"),
            Op::Switch => self.write_str("switch"),
            Op::Unreachable => self.write_str("unreachable"),
            Op::Alloca { .. } => self.write_str("alloca"),
            Op::Fence(_) => self.write_str("fence"),
            Op::Call { tail, .. } => self.write_str(if tail { "tail call" } else { "call" }),
            Op::Load(access) => self.memory_keyword(if access.ordering == 0 { "load" } else { "load atomic" }, access),
            Op::Store(access) => {
                self.memory_keyword(if access.ordering == 0 { "store" } else { "store atomic" }, access)
            }
            Op::CompareExchange { access, weak, .. } => {
                self.memory_keyword(if weak { "cmpxchg weak" } else { "cmpxchg" }, access)
            }
            Op::AtomicRmw { operation, access } => {
                self.memory_keyword("atomicrmw", access)?;
                write!(self, " {}", codes::ATOMIC_OPERATIONS[usize::from(operation)])
            }
        }
    }

    /// Prints operands that each have their type, and the types that the operation names around them.
    pub(super) fn plain_operands(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> fmt::Result {
        if let (Op::Gep { source: first, .. }, _) | (Op::Load(_), first) = (op, ty) {
            self.ty(first)?;
            self.write_str(", ")?;
        }
        self.all_typed(operands)?;
        if let Op::Cast(_) = op {
            self.write_str(" to ")?;
            self.ty(ty)?;
        }
        Ok(())
    }

    fn memory_keyword(&mut self, keyword: &str, access: Access) -> fmt::Result {
        self.write_str(keyword)?;
        self.when(access.volatile, " volatile")
    }

    fn fast_math(&mut self, flags: u8) -> fmt::Result {
        const PARTS: [(u8, &str); 4] = [
            (flag::NO_NANS, " nnan"),
            (flag::NO_INFINITIES, " ninf"),
            (flag::NO_SIGNED_ZEROS, " nsz"),
            (flag::RECIPROCAL, " arcp"),
        ];
        if flags & flag::FAST != 0 { self.write_str(" fast") } else { self.flags(flags, &PARTS) }
    }

    fn flags(&mut self, flags: u8, words: &[(u8, &str)]) -> fmt::Result {
        words.iter().try_for_each(|&(bit, word)| self.when(flags & bit != 0, word))
    }
}
