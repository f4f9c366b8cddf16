//! Globals, the headers of functions, and the module's flags.

use super::{Verdict, Verifier, fail, require, type_name, wrong_signature};
use crate::{Constant, FuncId, GlobalId, Linkage, Type, TypeId, Value};

impl Verifier<'_> {
    pub(super) fn global(&mut self, global: GlobalId) -> Verdict {
        let (module, ty) = (self.module, self.module[global].value_type);
        let is_array = matches!(module.types[ty], Type::Array { .. });
        require(is_array || module[global].symbol.linkage != Linkage::Appending, "only an array can be 'appending'")?;
        let Some(initializer) = module.initializer(global) else { return Ok(()) };
        if !initializer.is_constant() || module.type_of(initializer) != ty {
            return fail(format!("the initializer must be a constant of type {}", type_name(module, ty)));
        }
        if module.constant(initializer) == Some(&Constant::Undef) { Ok(()) } else { self.sized(ty) }
    }

    pub(super) fn header(&self, function: FuncId) -> Verdict {
        let (module, ty) = (self.module, self.module.function_type(function));
        match (module.is_declaration(function), module[function].symbol.linkage) {
            (true, Linkage::External | Linkage::ExternWeak) => {}
            (false, linkage @ (Linkage::ExternWeak | Linkage::Common | Linkage::Appending)) | (true, linkage) => {
                let what = if module.is_declaration(function) { "declaration" } else { "definition" };
                return fail(format!("a function's {what} cannot have '{}' linkage", linkage.name()));
            }
            _ => {}
        }
        let Some(intrinsic) = module.intrinsic(function) else {
            let is_special = module.types[ty].parts().any(|part| matches!(part, TypeId::METADATA | TypeId::TOKEN));
            return require(!is_special, "only an intrinsic can take or give metadata or a token");
        };
        if !intrinsic.accepts(&module.types, ty) {
            return Err(wrong_signature(module, intrinsic, ty));
        }
        let function = Value::Func(function);
        let is_held =
            module.initialized_with(function).next().is_some() || module.constant_users(function).next().is_some();
        require(!is_held, "an intrinsic can only be called")
    }

    pub(super) fn module_flags(&self) -> Verdict {
        let (module, metadata) = (self.module, &self.module.metadata);
        for &flag in metadata.named("llvm.module.flags").unwrap_or_default() {
            let is_flag = matches!(metadata.as_tuple(flag), Some(&[behaviour, key, _])
                if matches!(module.md_as_u64(behaviour), Some(1..=8)) && metadata.as_str(key).is_some());
            if !is_flag {
                return Err(module.error_at(flag, "a module flag is a behaviour from 1 to 8, a string and a value"));
            }
        }
        Ok(())
    }
}
