//! Turns a view into a module with opaque pointers, so that a container can be run or analysed like any other IR.
//!
//! Debug info is left out.

mod function;

use dixel_ir as ir;
use dixel_ir::{Diagnostic, limits};

use super::codes::{self, attribute, flag};
use super::view::*;

type Raised<T> = Result<T, Diagnostic>;

/// Makes a module from a view. Fails if the view is ill-typed or passes the IR's limits.
pub fn raise(view: &View) -> Result<ir::Module, Diagnostic> {
    let mut raiser = Raiser {
        view,
        module: ir::Module::default(),
        types: Vec::new(),
        attribute_lists: vec![ir::AttrListId::EMPTY],
        globals: Vec::new(),
        functions: Vec::new(),
        constants: vec![None; view.constants.len()],
        metadata: Vec::new(),
        kinds: Vec::new(),
    };
    raiser.module()?;
    ir::verify::verify(&raiser.module).map_err(|error| malformed(&error.message))?;
    Ok(raiser.module)
}

struct Raiser<'a> {
    view: &'a View,
    module: ir::Module,
    types: Vec<ir::TypeId>,
    attribute_lists: Vec<ir::AttrListId>,
    globals: Vec<ir::GlobalId>,
    /// `None` for the intrinsics of debug info.
    functions: Vec<Option<ir::FuncId>>,
    constants: Vec<Option<ir::Value>>,
    metadata: Vec<ir::MdId>,
    kinds: Vec<ir::MdKind>,
}

impl<'a> Raiser<'a> {
    fn module(&mut self) -> Raised<()> {
        let view = self.view;
        self.module.triple = self.text(view.triple).into_owned();
        let layout = ir::DataLayout::parse(&self.text(view.data_layout)).map_err(Diagnostic::error)?;
        self.module.types.set_data_layout(layout);
        view.types.list.iter().try_for_each(|ty| self.add_type(ty))?;
        self.add_attributes()?;
        view.globals.iter().for_each(|global| self.add_global(global));
        // Each function of a type gets its own arguments, which take no bits in the file.
        let arguments = view.functions.iter().map(|function| view.types.parameters(function.symbol.ty).len() as u64);
        self.module.check_growth(arguments.sum())?;
        view.functions.iter().for_each(|function| self.add_function(function));
        for (index, global) in view.globals.iter().enumerate() {
            let initializer = global.initializer.map(|value| self.constant(value)).transpose()?;
            self.module.set_initializer(self.globals[index], initializer);
        }
        self.add_metadata()?;
        for (index, function) in view.functions.iter().enumerate() {
            if let (Some(body), Some(id)) = (&function.body, self.functions[index]) {
                function::raise_body(self, id, body)?;
            }
        }
        self.module.unique_metadata();
        Ok(())
    }

    fn text(&self, text: Text) -> std::borrow::Cow<'a, str> {
        String::from_utf8_lossy(self.view.text(text))
    }

    fn ty(&self, ty: TypeId) -> ir::TypeId {
        self.types.get(ty.0 as usize).copied().unwrap_or(ir::TypeId::VOID)
    }

    fn add_type(&mut self, ty: &Type) -> Raised<()> {
        let parts: Box<[ir::TypeId]> = ty.parts().map(|part| self.ty(part)).collect();
        let (name, types) = (ty.identity().map(|name| self.text(name)), &mut self.module.types);
        let raised = match *ty {
            Type::Void => ir::TypeId::VOID,
            Type::Half => ir::TypeId::HALF,
            Type::Float => ir::TypeId::FLOAT,
            Type::Double => ir::TypeId::DOUBLE,
            Type::Label => ir::TypeId::LABEL,
            Type::Metadata => ir::TypeId::METADATA,
            Type::Integer(width @ ..=limits::INTEGER_BITS) => types.int(width),
            Type::Vector(lanes @ 1..=limits::VECTOR_LANES, _) => types.vector(parts[0], lanes),
            Type::Integer(_) | Type::Vector(..) => return Err(malformed("an integer or vector type is too large")),
            Type::Pointer { space, .. } => types.pointer(space),
            Type::Array(length, _) => types.array(parts[0], length),
            Type::Struct { name: None, packed, .. } => types.literal_struct(&parts, packed),
            Type::Opaque(_) => types.declare_struct(&name.unwrap_or_default()),
            Type::Struct { packed, .. } => {
                let id = types.declare_struct(&name.unwrap_or_default());
                types.define_struct(id, &parts, packed);
                id
            }
            Type::Function { variadic, .. } => types.intern(ir::Type::Function(ir::FunctionType {
                result: parts[0],
                params: parts[1..].into(),
                variadic,
            })),
        };
        self.types.push(raised);
        Ok(())
    }

    fn add_attributes(&mut self) -> Raised<()> {
        const MAX_PARAMETER_SLOT: u32 = 255;
        let (view, attributes) = (self.view, &mut self.module.attributes);
        let sets: Vec<_> = view.attribute_groups.iter().map(|group| attributes.set(modern_attributes(group))).collect();
        for groups in &view.attribute_lists {
            let mut list = ir::AttrList::EMPTY;
            for &group in groups {
                let set = sets[group as usize];
                match view.attribute_groups[group as usize].slot {
                    attribute::FUNCTION_SLOT => list.function = set,
                    attribute::RESULT_SLOT => list.result = set,
                    slot @ ..=MAX_PARAMETER_SLOT => {
                        list.params.resize(slot as usize - 1, ir::AttrSetId::EMPTY);
                        list.params.push(set);
                    }
                    _ => return Err(malformed("attributes belong to a parameter past the 255th")),
                }
            }
            self.attribute_lists.push(attributes.list(list));
        }
        Ok(())
    }

    fn symbol(&self, symbol: &Symbol) -> ir::Symbol {
        let section = symbol.section.checked_sub(1).map(|index| self.text(self.view.sections[index as usize]));
        let mut raised = ir::Symbol {
            visibility: ir::Visibility::ALL[usize::from(symbol.visibility)],
            unnamed_addr: symbol.unnamed_address.then_some(ir::UnnamedAddr::Global),
            align: symbol.alignment.bytes().map(ir::Align::of),
            section: section.map(Box::from),
            ..ir::Symbol::default()
        };
        let linkage = ir::Linkage::from_name(codes::LINKAGES[usize::from(symbol.linkage)]);
        raised.set_linkage(linkage.unwrap_or(ir::Linkage::External));
        raised
    }

    fn add_global(&mut self, global: &Global) {
        let data = ir::Global {
            symbol: self.symbol(&global.symbol),
            is_constant: global.constant,
            externally_initialized: global.externally_initialized,
            ..ir::Global::new(self.ty(global.symbol.ty))
        };
        let space = self.view.types.target(global.symbol.pointer).map_or(0, |(_, space)| space);
        self.globals.push(self.module.add_global(&self.text(global.symbol.name), space, data));
    }

    fn add_function(&mut self, function: &Function) {
        let mut name = self.text(function.symbol.name);
        if name.starts_with("llvm.dbg.") {
            return self.functions.push(None);
        }
        if matches!(&*name, "llvm.lifetime.start" | "llvm.lifetime.end") {
            name += ".p0";
        }
        let id = self.module.add_function(&name, self.ty(function.symbol.ty));
        self.module[id] = ir::Function {
            symbol: self.symbol(&function.symbol),
            convention: ir::CallingConvention(function.convention.into()),
            attributes: self.attribute_lists[function.attributes as usize],
        };
        self.functions.push(Some(id));
    }

    fn constant(&mut self, value: Value) -> Raised<ir::Value> {
        let raised = match value {
            Value::Global(index) => Some(self.globals[index as usize].into()),
            Value::Function(index) => self.functions[index as usize].map(ir::Value::Func),
            Value::Constant(index) => {
                if self.constants[index as usize].is_none() {
                    self.constants[index as usize] = Some(self.new_constant(&self.view.constants[index as usize])?);
                }
                self.constants[index as usize]
            }
            _ => None,
        };
        raised.ok_or_else(|| malformed("an operand is not a value"))
    }

    fn new_constant(&mut self, constant: &Constant) -> Raised<ir::Value> {
        let ty = self.ty(constant.ty);
        let operands = constant.kind.operands().iter().map(|&each| self.constant(each)).collect::<Raised<Vec<_>>>()?;
        let module = &mut self.module;
        Ok(match &constant.kind {
            ConstantKind::Null => module.const_zero(ty),
            ConstantKind::Undef => module.undef(ty),
            ConstantKind::Integer(value) => module.const_int(ty, *value),
            ConstantKind::Float(bits) => module.const_bits(ty, (*bits).into()),
            ConstantKind::WideInteger(words) => {
                module.const_bits(ty, words.iter().take(2).rev().fold(0, |bits, &word| bits << 64 | u128::from(word)))
            }
            ConstantKind::Data(elements) => {
                let element = module.types.element(ty, 0).unwrap_or(ty);
                let elements = elements.iter().map(|&bits| module.const_bits(element, bits.into())).collect();
                module.const_aggregate(ty, elements)
            }
            ConstantKind::Aggregate(_) => {
                if !(0..)
                    .zip(&operands)
                    .all(|(index, &each)| module.types.element(ty, index) == Some(module.type_of(each)))
                {
                    return Err(malformed("an aggregate's element has the wrong type"));
                }
                module.const_aggregate(ty, operands)
            }
            ConstantKind::Expression(Op::Cast(codes::BITCAST), _) if module.type_of(operands[0]) == ty => operands[0],
            ConstantKind::Expression(op, _) => {
                let (op, flags) =
                    self.arithmetic(*op, constant.ty).ok_or_else(|| malformed("a constant is ill-formed"))?;
                self.module.const_expr(op, flags, ty, &operands)
            }
        })
    }

    /// The operations that constants and instructions share.
    fn arithmetic(&self, op: Op, ty: TypeId) -> Option<(ir::Op, ir::Flags)> {
        let none = ir::Flags::empty();
        Some(match op {
            Op::Binary { operation, flags } if self.view.types.is_float(ty) => {
                let op = ir::BinOp::from_name(codes::FLOAT_OPERATIONS.get(usize::from(operation))?)?;
                (ir::Op::Binary(op), fast_math(flags))
            }
            Op::Binary { operation, flags } => {
                let op = ir::BinOp::ALL[usize::from(operation)];
                (ir::Op::Binary(op), integer_flags(op, flags))
            }
            Op::Compare { predicate, flags } => match predicate.checked_sub(codes::FIRST_INTEGER_PREDICATE) {
                Some(predicate) => (ir::Op::ICmp(ir::IntPredicate::ALL[usize::from(predicate)]), none),
                None => (ir::Op::FCmp(ir::FloatPredicate::ALL[usize::from(predicate)]), fast_math(flags)),
            },
            Op::Cast(cast) => (ir::Op::Cast(ir::CastOp::ALL[usize::from(cast)]), none),
            Op::Gep { source, inbounds } => {
                (ir::Op::Gep { source: self.ty(source) }, if inbounds { ir::Flags::INBOUNDS } else { none })
            }
            Op::Select => (ir::Op::Select, none),
            _ => return None,
        })
    }

    fn add_metadata(&mut self) -> Raised<()> {
        let view = self.view;
        for metadata in &view.metadata {
            let id = match *metadata {
                Metadata::String(text) => self.module.metadata.add(ir::Md::String(view.text(text).into())),
                Metadata::Value(value) if !metadata.is_local() => {
                    self.constant(value).map(|value| self.module.metadata.value(value))?
                }
                Metadata::Node { .. } => self.module.metadata.reserve(),
                _ => ir::MdId::NULL,
            };
            self.metadata.push(id);
        }
        let raised =
            |reference: &u64| reference.checked_sub(1).map_or(ir::MdId::NULL, |index| self.metadata[index as usize]);
        for (metadata, &id) in view.metadata.iter().zip(&self.metadata) {
            if let Metadata::Node { distinct, operands } = metadata {
                let operands = operands.iter().map(raised).collect();
                self.module.metadata.define(id, ir::Md::Tuple { distinct: *distinct, operands });
            }
        }
        for named in view.named_metadata.iter().filter(|named| !view.text(named.name).starts_with(b"llvm.dbg.")) {
            let nodes = named.nodes.iter().map(|&node| self.metadata[node as usize]);
            self.module.named_metadata_mut(&self.text(named.name)).extend(nodes.filter(|&node| node != ir::MdId::NULL));
        }
        self.kinds = view.kinds.iter().map(|&name| self.module.metadata.kind(&self.text(name))).collect();
        Ok(())
    }
}

fn malformed(what: &str) -> Diagnostic {
    Diagnostic::error(format!("the container's module is malformed: {what}"))
}

/// Attributes that now need a type, such as `byval`, are left out.
fn modern_attributes(group: &AttributeGroup) -> Vec<ir::Attribute> {
    let is_function = group.slot == attribute::FUNCTION_SLOT;
    let text = |bytes: &[u8]| Box::from(String::from_utf8_lossy(bytes));
    let raise = |attribute: &Attribute| match attribute {
        Attribute::Text(key, value) => Some(ir::Attribute::String(text(key), text(value))),
        Attribute::Keyword(kind, number) => match (attribute::KINDS[usize::from(*kind)].0, *number) {
            ("readnone", _) if is_function => Some(ir::Attribute::Text(ir::AttrKind::Memory, "none".into())),
            ("readonly", _) if is_function => Some(ir::Attribute::Text(ir::AttrKind::Memory, "read".into())),
            ("nocapture", _) => Some(ir::Attribute::Text(ir::AttrKind::Captures, "none".into())),
            ("byval" | "inalloca" | "sret", _) => None,
            (name, Some(number)) => Some(ir::Attribute::Int(ir::AttrKind::from_name(name)?, number)),
            (name, None) => ir::AttrKind::from_name(name).map(ir::Attribute::Flag),
        },
    };
    group.attributes.iter().filter_map(raise).collect()
}

fn flags_from(old: u8, table: &[(u8, ir::Flags)]) -> ir::Flags {
    table.iter().filter(|(bit, _)| old & bit != 0).map(|&(_, modern)| modern).collect()
}

fn integer_flags(op: ir::BinOp, old: u8) -> ir::Flags {
    use ir::BinOp::*;
    match op {
        Add | Sub | Mul | Shl => {
            flags_from(old, &[(flag::NO_UNSIGNED_WRAP, ir::Flags::NUW), (flag::NO_SIGNED_WRAP, ir::Flags::NSW)])
        }
        UDiv | SDiv | LShr | AShr => flags_from(old, &[(flag::EXACT, ir::Flags::EXACT)]),
        _ => ir::Flags::empty(),
    }
}

fn fast_math(old: u8) -> ir::Flags {
    const MODERN: [(u8, ir::Flags); 5] = [
        (flag::FAST, ir::Flags::FAST),
        (flag::NO_NANS, ir::Flags::NNAN),
        (flag::NO_INFINITIES, ir::Flags::NINF),
        (flag::NO_SIGNED_ZEROS, ir::Flags::NSZ),
        (flag::RECIPROCAL, ir::Flags::ARCP),
    ];
    flags_from(old, &MODERN)
}
