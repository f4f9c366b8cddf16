//! Declaring an overload of an intrinsic: its name and its attributes.

use super::Intrinsic;
use super::properties::{Promise, Touches};
use super::slot::Slot;
use crate::{AttrKind, AttrList, AttrListId, Attribute, FuncId, Module, Type, TypeId, Types};

impl Module {
    /// The declaration of the overload with this function type, which is appended if there is none.
    pub fn declare_intrinsic(&mut self, intrinsic: Intrinsic, function_type: TypeId) -> FuncId {
        let known = self.overloads.get(&(intrinsic, function_type)).copied();
        if let Some(function) = known.filter(|&function| !self.is_erased(function)) {
            return function;
        }
        let name = intrinsic.overload_name(&self.types, function_type);
        let existing = self.function_named(&name).filter(|&function| self.function_type(function) == function_type);
        let function = existing.unwrap_or_else(|| {
            let function = self.add_function(&name, function_type);
            self.reset_intrinsic_attributes(function);
            function
        });
        self.overloads.insert((intrinsic, function_type), function);
        function
    }

    /// Gives the declaration of an intrinsic the attributes that LLVM gives it.
    pub(crate) fn reset_intrinsic_attributes(&mut self, function: FuncId) {
        if let Some(intrinsic) = self.intrinsic(function) {
            self[function].attributes = self.intrinsic_attributes(intrinsic, self.result_type(function));
        }
    }

    fn intrinsic_attributes(&mut self, intrinsic: Intrinsic, result: TypeId) -> AttrListId {
        let result = match (intrinsic, self.types.int_bits(self.types.scalar(result))) {
            (Intrinsic::Scmp | Intrinsic::Ucmp, Some(bits)) => {
                vec![Attribute::Text(AttrKind::Range, format!("i{bits} -1, 2").into())]
            }
            _ => Vec::new(),
        };
        let params = 0..intrinsic.row().params.len();
        let list = AttrList {
            function: self.attributes.set(intrinsic.function_attributes()),
            result: self.attributes.set(result),
            params: params.map(|index| self.attributes.set(intrinsic.param_attributes(index))).collect(),
        };
        self.attributes.list(list)
    }
}

impl Intrinsic {
    /// The name of the overload with this function type, such as `llvm.fabs.v4f32`.
    pub fn overload_name(self, types: &Types, function_type: TypeId) -> String {
        let mut name = self.name().to_owned();
        for (slot, ty) in self.typed_slots(types, function_type).unwrap_or_default() {
            if slot.is_overload() && (slot, ty) != (Slot::Index, TypeId::I32) {
                name.push('.');
                mangle(types, ty, &mut name);
            }
        }
        name
    }

    fn function_attributes(self) -> Vec<Attribute> {
        use AttrKind::*;
        let properties = self.row().properties;
        let promised: &[AttrKind] = match properties.promise {
            Promise::Nothing => &[NoUnwind],
            Promise::NeverReturns => &[NoUnwind, NoReturn, Cold],
            Promise::Returns => &[NoUnwind, WillReturn],
            Promise::Leaf => &[NoUnwind, WillReturn, NoCallback, NoFree],
            Promise::QuietLeaf => &[NoUnwind, WillReturn, NoCallback, NoFree, NoSync],
        };
        let memory = match properties.touches {
            Touches::Anything => None,
            Touches::Nothing => Some("none"),
            Touches::Reads => Some("read"),
            Touches::Writes => Some("write"),
            Touches::ReadsArgs => Some("argmem: read"),
            Touches::WritesArgs => Some("argmem: write"),
            Touches::Args => Some("argmem: readwrite"),
            Touches::Hidden => Some("inaccessiblemem: readwrite"),
            Touches::WritesHidden => Some("inaccessiblemem: write"),
            Touches::ArgsAndHidden => Some("argmem: readwrite, inaccessiblemem: readwrite"),
        };
        let optional = [properties.speculatable.then_some(Speculatable), properties.convergent.then_some(Convergent)];
        let flags = promised.iter().copied().chain(optional.into_iter().flatten()).map(Attribute::Flag);
        flags.chain(memory.map(|effects| Attribute::Text(Memory, effects.into()))).collect()
    }

    fn param_attributes(self, index: usize) -> Vec<Attribute> {
        use AttrKind::*;
        let flags: &[AttrKind] = match (self, index) {
            _ if self.is_immediate(index) => &[ImmArg],
            (Self::Memcpy | Self::MemcpyInline, 0) => &[Captures, NoAlias, WriteOnly],
            (Self::Memcpy | Self::MemcpyInline, 1) => &[Captures, NoAlias, ReadOnly],
            (Self::Memmove | Self::Memset | Self::MemsetInline, 0) => &[Captures, WriteOnly],
            (Self::MatrixColumnMajorStore, 1) => &[Captures, WriteOnly],
            (Self::Memmove, 1) => &[Captures, ReadOnly],
            (Self::LifetimeStart | Self::LifetimeEnd | Self::InvariantStart, 1) => &[Captures],
            (Self::InvariantEnd, 2) | (Self::MatrixColumnMajorLoad, 0) => &[Captures],
            (Self::Assume, 0) => &[NoUndef],
            (Self::SsaCopy, 0) => &[Returned],
            _ => &[],
        };
        let attribute =
            |&kind| if kind == Captures { Attribute::Text(kind, "none".into()) } else { Attribute::Flag(kind) };
        flags.iter().map(attribute).collect()
    }
}

/// Appends a type's spelling in the names of overloads.
pub fn mangle(types: &Types, ty: TypeId, name: &mut String) {
    let (head, number, tail) = match &types[ty] {
        Type::Void => ("isVoid", None, ""),
        Type::Label => ("label", None, ""),
        Type::Metadata => ("Metadata", None, ""),
        Type::Token => ("token", None, ""),
        Type::Half => ("f16", None, ""),
        Type::BFloat => ("bf16", None, ""),
        Type::Float => ("f32", None, ""),
        Type::Double => ("f64", None, ""),
        Type::Int(bits) => ("i", Some(u64::from(*bits)), ""),
        Type::Ptr(space) => ("p", Some(u64::from(*space)), ""),
        Type::Vector { len, .. } => ("v", Some(u64::from(*len)), ""),
        Type::Array { len, .. } => ("a", Some(*len), ""),
        Type::Function(function) => ("f_", None, if function.variadic { "varargf" } else { "f" }),
        Type::Struct(record) => match &record.name {
            Some(own) => return name.extend(["s_", own, "s"]),
            None => ("sl_", None, "s"),
        },
        Type::Target(target) => {
            name.extend(["t", &target.name]);
            for &part in &target.types {
                name.push('_');
                mangle(types, part, name);
            }
            for &int in &target.ints {
                name.extend(["_", itoa::Buffer::new().format(int)]);
            }
            return name.push('t');
        }
    };
    name.push_str(head);
    if let Some(number) = number {
        name.push_str(itoa::Buffer::new().format(number));
    }
    for part in types[ty].parts() {
        mangle(types, part, name);
    }
    name.push_str(tail);
}
