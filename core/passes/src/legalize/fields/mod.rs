//! `dixel-legalize-fields`.

pub(crate) mod copies;
mod payloads;

use dixel_dxil::ops::derived;
use dixel_ir::analysis::address::{Address, Addresses, Term};
use dixel_ir::analysis::dead_code::erase_dead;
use dixel_ir::{AttrKind, Attribute, Builder, Diagnostic, Flags, InstId, Module, Op, Type, TypeId, Value};
use rustc_hash::FxHashSet;

use crate::shared::memory::{declared_pointee, variable_type};
use crate::shared::sums::add_up;
use crate::shared::symbols::is_library;
use crate::{Context, declare_pass};

declare_pass! {
    /// Reaches each number in memory that other code sees, such as a payload, by one GEP that names its field.
    ///
    /// Other passes may flatten a variable that only this shader sees. A payload or an argument must keep its type,
    /// and DXIL's typed pointers cannot step through a struct by bytes or by lanes. In a mesh payload, arrays take
    /// the place of vectors.
    ///
    /// Before:
    /// ```llvm
    /// %Hit = type { i32, [4 x float] }
    /// define void @shade(ptr byref(%Hit) %hit) {
    ///   %third = getelementptr i8, ptr %hit, i32 12
    ///   store float 1.0, ptr %third
    ///   ret void
    /// }
    /// ```
    /// After:
    /// ```llvm
    ///   %1 = getelementptr inbounds %Hit, ptr %hit, i32 0, i32 1, i32 2
    ///   store float 1.000000e+00, ptr %1, align 4
    /// ```
    pub static PASS = ("dixel-legalize-fields", "Legalize Fields", run).sparing_lowered_libraries();
}

fn run(module: &mut Module, _: &mut Context) -> Result<(), Diagnostic> {
    if !is_library(module) {
        payloads::remove_vectors(module);
    }
    let (mut addresses, shared, mut old_pointers) = (Addresses::default(), SharedMemory::of(module), Vec::new());
    if shared.is_empty(module) {
        return Ok(());
    }
    let accesses = module.all_insts().filter_map(|inst| match module[inst].op {
        Op::Load { .. } => Some((inst, 0, module[inst].ty)),
        Op::Store { .. } => Some((inst, 1, module.type_of(module.operand(inst, 0)))),
        Op::AtomicRmw { .. } | Op::CmpXchg { .. } => Some((inst, 0, module.type_of(module.operand(inst, 1)))),
        Op::Call(_) => {
            let payload = module.types.struct_named(derived::struct_name(module, module.callee(inst)?)?)?;
            Some((inst, module.call_args(inst).len().checked_sub(1)?, payload))
        }
        _ => None,
    });
    for (inst, operand, accessed) in accesses.collect::<Vec<_>>() {
        let pointer = module.operand(inst, operand);
        let address = addresses.of(module, pointer);
        let Some(whole) = shared.type_at(module, address.root) else {
            continue;
        };
        let is_named = module.op_of(pointer) == Some(Op::Gep { source: whole })
            && module.operands_of(pointer)[0] == address.root
            && declared_pointee(module, pointer) == Some(accessed);
        let found = path(module, whole, &address, &|ty| ty == accessed);
        if let Some((path, _)) = found.filter(|(path, _)| !is_named && !path.is_empty()) {
            let field = build(module, inst, whole, address.root, &path);
            module.set_operand(inst, operand, field);
            old_pointers.extend(pointer.as_inst());
        }
    }
    erase_dead(module, old_pointers);
    Ok(())
}

/// The memory whose address, or the address of a part of which, a call takes or gives.
struct SharedMemory {
    passed: FxHashSet<Value>,
}

impl SharedMemory {
    fn of(module: &Module) -> Self {
        let callees = module.functions().filter(|&function| module.intrinsic(function).is_none());
        let arguments = callees.flat_map(|callee| module.calls_of(callee)).flat_map(|call| module.call_args(call));
        let pointers = arguments.filter(|&argument| module.types.is_pointer(module.type_of(argument)));
        let mut addresses = Addresses::default();
        Self { passed: pointers.map(|pointer| addresses.of(module, pointer).root).collect() }
    }

    fn is_empty(&self, module: &Module) -> bool {
        let gives_some = |function| {
            derived::struct_name(module, function).is_some()
                || module.args(function).any(|arg| self.type_at(module, arg.into()).is_some())
        };
        self.passed.is_empty() && !module.functions().any(gives_some)
    }

    /// `None` if `root` is not the start of such memory.
    fn type_at(&self, module: &Module, root: Value) -> Option<TypeId> {
        if let Value::Arg(arg) = root {
            let list = &module.attributes[module[module.function_of(arg)?].attributes];
            let declared = module.attributes.find(list.param(module.arg_index(arg)), AttrKind::ByRef)?;
            return if let &Attribute::Type(_, ty) = declared { Some(ty) } else { None };
        }
        match root.as_inst().and_then(|call| module.callee(call)) {
            Some(callee) => module.types.struct_named(derived::struct_name(module, callee)?),
            None => variable_type(module, root).filter(|_| self.passed.contains(&root)),
        }
    }
}

/// An index of a GEP: a constant, plus values that each have a factor.
struct Index {
    constant: i64,
    terms: Vec<Term>,
}

/// The indices from `whole` down to the first part at the address that is wanted, or else to a number; and its type.
fn path(
    module: &Module,
    whole: TypeId,
    address: &Address,
    is_wanted: &dyn Fn(TypeId) -> bool,
) -> Option<(Vec<Index>, TypeId)> {
    let types = &module.types;
    let (mut ty, mut offset, mut terms, mut path) = (whole, address.offset, address.terms.to_vec(), Vec::new());
    while !(is_wanted(ty) && offset == 0 && terms.is_empty()) && types.element_count(ty).is_some() {
        let index = if matches!(types[ty], Type::Struct(_)) {
            let starts = types.field_offsets(ty);
            let field = starts.partition_point(|&start| start as i64 <= offset).checked_sub(1)?;
            offset -= starts[field] as i64;
            Index { constant: field as i64, terms: Vec::new() }
        } else {
            let element = types.element(ty, 0)?;
            let stride = if types.is_vector(ty) { types.store_size(element) } else { types.alloc_size(element) };
            let stride = i64::try_from(stride).ok().filter(|&stride| stride > 0)?;
            let own = terms
                .extract_if(.., |term| term.stride % stride == 0)
                .map(|term| Term { stride: term.stride / stride, ..term });
            let index = Index { constant: offset.div_euclid(stride), terms: own.collect() };
            offset = offset.rem_euclid(stride);
            index
        };
        ty = types.element(ty, if index.terms.is_empty() { index.constant as u64 } else { 0 })?;
        path.push(index);
    }
    (offset == 0 && terms.is_empty()).then_some((path, ty))
}

fn build(module: &mut Module, access: InstId, whole: TypeId, root: Value, path: &[Index]) -> Value {
    let mut builder = Builder::before(module, access);
    let mut indices = vec![builder.const_i32(0)];
    indices.extend(path.iter().map(|index| add_up(&mut builder, &index.terms, index.constant)));
    builder.with_flags(Flags::INBOUNDS).gep(whole, root, &indices)
}
