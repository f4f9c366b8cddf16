//! Turns a module with opaque pointers into a view, leaving out whatever LLVM 3.7 would not understand.

mod attributes;
mod constants;
mod debug_info;
mod function;
mod instruction;
mod intrinsics;
mod metadata;
mod pointers;

use dixel_ir as ir;
use dixel_ir::{Diagnostic, SideTable};
use rustc_hash::FxHashMap;

use super::Options;
use super::codes;
use super::view::*;

/// The error is boxed to keep results small on the paths that every operand takes.
type Lowered<T> = Result<T, Box<Diagnostic>>;

const TRIPLE: &str = "dxil-ms-dx";

/// The view, and if asked to locate them, the instruction that each of its instructions was made from.
pub(super) fn lower(module: &ir::Module, options: Options) -> Result<(View, Vec<ir::InstId>), Diagnostic> {
    let mut lowerer = Lowerer {
        module,
        options,
        view: View::default(),
        origins: Vec::new(),
        types: SideTable::default(),
        pointers: SideTable::default(),
        globals: SideTable::default(),
        functions: SideTable::default(),
        sections: FxHashMap::default(),
        attributes: attributes::Tables::default(),
        constants: constants::Tables::default(),
        metadata: metadata::Tables::default(),
        intrinsics: FxHashMap::default(),
        locals: function::Locals::default(),
    };
    lowerer.module().map_err(|error| *error)?;
    Ok((lowerer.view, lowerer.origins))
}

struct Lowerer<'m> {
    module: &'m ir::Module,
    options: Options,
    view: View,
    origins: Vec<ir::InstId>,
    types: SideTable<ir::TypeId, Option<TypeId>>,
    /// The last pointer that was made to each type, with its type in the module.
    pointers: SideTable<ir::TypeId, Option<(ir::TypeId, TypeId)>>,
    globals: SideTable<ir::GlobalId, u32>,
    /// `None` for the intrinsics that have another form in LLVM 3.7.
    functions: SideTable<ir::FuncId, Option<u32>>,
    sections: FxHashMap<&'m str, u32>,
    attributes: attributes::Tables,
    constants: constants::Tables,
    metadata: metadata::Tables<'m>,
    /// The declarations of intrinsics in their old form.
    intrinsics: FxHashMap<ir::Intrinsic, u32>,
    locals: function::Locals,
}

impl<'m> Lowerer<'m> {
    fn module(&mut self) -> Lowered<()> {
        let module = self.module;
        self.view.triple = self.view.add_text(TRIPLE.as_bytes());
        self.view.data_layout = self.view.add_text(old_data_layout(module.types.data_layout().text()).as_bytes());
        self.prepare_metadata();
        for global in module.globals() {
            self.declare_global(global).map_err(|error| error.at(module.span_of(global)))?;
        }
        for function in module.functions().filter(|&function| !intrinsics::has_old_form(module, function)) {
            self.declare_function(function).map_err(|error| error.at(module.span_of(function)))?;
        }
        for (global, initializer) in module.globals().filter_map(|global| Some((global, module.initializer(global)?))) {
            let index = self.globals[global] as usize;
            let value = self.constant_as(initializer, self.view.globals[index].symbol.ty);
            self.view.globals[index].initializer = Some(value.map_err(|error| error.at(module.span_of(global)))?);
        }
        self.named_metadata()?;
        module.definitions().into_iter().try_for_each(|function| self.define(function))
    }

    fn declare_global(&mut self, id: ir::GlobalId) -> Lowered<()> {
        let global = &self.module[id];
        let mut ty = self.ty(global.value_type)?;
        if matches!(self.module.name(id), "llvm.global_ctors" | "llvm.global_dtors") {
            ty = self.constructor_list(ty).unwrap_or(ty);
        }
        let symbol = self.symbol(id.into(), &global.symbol, ty)?;
        let (constant, externally_initialized) = (global.is_constant, global.externally_initialized);
        self.globals[id] = self.view.globals.len() as u32;
        self.view.globals.push(Global { symbol, constant, externally_initialized, initializer: None });
        Ok(())
    }

    /// LLVM 3.7 wants the second field of each entry to be a `void ()*`.
    fn constructor_list(&mut self, list: TypeId) -> Option<TypeId> {
        let types = &mut self.view.types;
        let Type::Array(count, entry) = types[list] else { return None };
        let mut fields: Box<[TypeId]> = types[entry].parts().collect();
        let result = types.intern(Type::Void);
        let constructor = types.intern(Type::Function { result, parameters: Box::default(), variadic: false });
        *fields.get_mut(1).filter(|field| types.target(**field).is_some())? = types.pointer(constructor, 0);
        let entry = types.intern(Type::Struct { name: None, packed: false, fields });
        Some(types.intern(Type::Array(count, entry)))
    }

    fn declare_function(&mut self, id: ir::FuncId) -> Lowered<()> {
        let (function, signature) = (&self.module[id], self.signature(id)?);
        let symbol = self.symbol(id.into(), &function.symbol, signature)?;
        let (convention, attributes) = (convention(function.convention), self.attribute_list(function.attributes));
        self.functions[id] = Some(self.view.functions.len() as u32);
        self.view.functions.push(Function { symbol, convention, attributes, body: None });
        Ok(())
    }

    fn symbol(&mut self, value: ir::Value, symbol: &'m ir::Symbol, ty: TypeId) -> Lowered<Symbol> {
        let linkage = codes::LINKAGES.iter().rposition(|&keyword| keyword == symbol.linkage.name());
        Ok(Symbol {
            name: self.name(value),
            ty,
            pointer: self.view.types.pointer(ty, self.module.address_space(value)),
            linkage: linkage.unwrap_or_default() as u8,
            visibility: symbol.visibility as u8,
            // LLVM 3.7 has no weaker, local form.
            unnamed_address: symbol.unnamed_addr.is_some(),
            alignment: symbol.align.map(alignment).unwrap_or_default(),
            section: symbol.section.as_deref().map_or(0, |name| self.section(name)),
        })
    }

    fn section(&mut self, name: &'m str) -> u32 {
        *self.sections.entry(name).or_insert_with(|| {
            let name = self.view.add_text(name.as_bytes());
            self.view.sections.push(name);
            self.view.sections.len() as u32
        })
    }

    fn name(&mut self, value: impl Into<ir::Value>) -> Text {
        self.view.add_text(self.module.name(value).as_bytes())
    }

    /// A pointer becomes an `i8*`, which is also how one is kept in memory or in an aggregate.
    #[inline]
    fn ty(&mut self, id: ir::TypeId) -> Lowered<TypeId> {
        self.types[id].map_or_else(|| self.new_type(id), Ok)
    }

    fn new_type(&mut self, id: ir::TypeId) -> Lowered<TypeId> {
        let ty = match &self.module.types[id] {
            ir::Type::Void => Type::Void,
            ir::Type::Label => Type::Label,
            ir::Type::Metadata => Type::Metadata,
            ir::Type::Half => Type::Half,
            ir::Type::Float => Type::Float,
            ir::Type::Double => Type::Double,
            ir::Type::Int(width) => Type::Integer(*width),
            ir::Type::Ptr(space) => Type::Pointer { pointee: self.ty(ir::TypeId::I8)?, space: *space },
            ir::Type::Vector { element, len } => Type::Vector(*len, self.ty(*element)?),
            ir::Type::Array { element, len } => Type::Array(*len, self.ty(*element)?),
            ir::Type::Struct(ir::StructType { name, fields, packed, opaque }) => {
                let name = name.as_ref().map(|name| self.view.add_text(name.as_bytes()));
                match name.filter(|_| *opaque) {
                    Some(name) => Type::Opaque(name),
                    None => Type::Struct { name, packed: *packed, fields: self.all_types(fields)? },
                }
            }
            ir::Type::Function(ir::FunctionType { result, params, variadic }) => {
                Type::Function { result: self.ty(*result)?, parameters: self.all_types(params)?, variadic: *variadic }
            }
            ir::Type::BFloat => return Err(cannot_write("the type bfloat")),
            ir::Type::Token => return Err(cannot_write("a token")),
            ir::Type::Target(target) => return Err(cannot_write(&format!("the type target(\"{}\")", target.name))),
        };
        let types = &mut self.view.types;
        let lowered = if ty.identity().is_some() { types.push(ty) } else { types.intern(ty) };
        self.types[id] = Some(lowered);
        Ok(lowered)
    }

    fn all_types(&mut self, types: &[ir::TypeId]) -> Lowered<Box<[TypeId]>> {
        types.iter().map(|&ty| self.ty(ty)).collect()
    }
}

#[cold]
fn cannot_write(what: &str) -> Box<Diagnostic> {
    Diagnostic::error(format!("{what} cannot be written in DXIL's bitcode, which is that of LLVM 3.7")).into()
}

fn alignment(align: ir::Align) -> Alignment {
    Alignment((align.log2() + 1).min(Alignment::MAX.0))
}

fn convention(convention: ir::CallingConvention) -> u16 {
    (convention.0 & 0x3ff) as u16
}

/// A data layout without the specifications that came after LLVM 3.7, at which it would abort.
fn old_data_layout(layout: &str) -> String {
    let is_old = |specification: &&str| match specification.as_bytes() {
        [b'e' | b'E'] | [b'm', b':', b'e' | b'o' | b'm' | b'w' | b'x'] | [b'p' | b'a', ..] => true,
        [b'i' | b'v' | b'f' | b'n' | b'S', next, ..] => next.is_ascii_digit(),
        _ => false,
    };
    layout.split('-').filter(is_old).collect::<Vec<_>>().join("-")
}
