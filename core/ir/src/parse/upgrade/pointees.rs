//! Keeps the types of DXIL's pointers where they mean something and no use of the pointer would show them.

use crate::parse::Parser;
use crate::{AttrKind, AttrSetId, Attribute, Global, Type, TypeId, Value};

impl Parser<'_> {
    /// What the type that was just read points at, if it is a typed pointer in a module that DXC wrote.
    pub(in crate::parse) fn dxil_pointee(&self) -> Option<TypeId> {
        let (pointee, _) =
            self.pointee.filter(|&(_, end)| end == self.last_end && self.module.triple == "dxil-ms-dx")?;
        (pointee != TypeId::I8 && !matches!(self.module.types[pointee], Type::Function(_))).then_some(pointee)
    }

    /// A parameter's pointee becomes `byref`.
    pub(in crate::parse) fn with_pointee(&mut self, attributes: AttrSetId, pointee: Option<TypeId>) -> AttrSetId {
        let Some(pointee) = pointee else { return attributes };
        let others = self.module.attributes[attributes].iter().cloned();
        let all = others.chain([Attribute::Type(AttrKind::ByRef, pointee)]).collect();
        self.module.attributes.set(all)
    }

    /// In a resource's record, `%T* undef` tells the resource's type. A global of that type takes its place.
    pub(in crate::parse) fn stand_in_symbol(&mut self, value: Value, pointee: Option<TypeId>) -> Value {
        match pointee.filter(|_| self.module.is_undefined(value)) {
            Some(ty) => self.module.add_global("", 0, Global { is_constant: true, ..Global::new(ty) }).into(),
            None => value,
        }
    }
}
