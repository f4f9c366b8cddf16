//! `dxil-prepare`: the last changes that LLVM 3.7's bitcode needs.

use dixel_dxil::entry::is_called_by_device;
use dixel_dxil::metadata::has_entry_points;
use dixel_dxil::{Version, root_signature};
use dixel_ir::{
    AttachmentsId, AttrKind, AttrListId, Attribute, Builder, CallId, CallInfo, CastOp, Diagnostic, Flags, InstId,
    Intrinsic, MdKind, Module, Op, SideTable, Type, TypeId, Value,
};
use rustc_hash::FxHashMap;

use crate::shared::memory::{accessed_type, declared_pointee};
use crate::{Context, declare_pass};

declare_pass! {
    /// Removes the attributes, metadata and module flags that DXIL does not know, and marks with a `bitcast` each
    /// place where a pointer is used at a type other than its own.
    ///
    /// DXIL is the bitcode of LLVM 3.7. Its readers refuse later attributes, the validator refuses unknown metadata,
    /// and its pointers have types, so a cast that does nothing here is a real one there.
    ///
    /// The parameter `loop-hints` keeps `!llvm.loop`, which tells a driver of `[loop]` and `[unroll]`.
    ///
    /// Before:
    ///
    /// ```llvm
    /// define float @pun(i32 noundef %bits) {
    ///   %slot = alloca i32, align 4
    ///   %value = load float, ptr %slot, align 4
    ///   ret float %value
    /// }
    /// ```
    ///
    /// After:
    ///
    /// ```llvm
    /// define float @pun(i32 %bits) {
    ///   %1 = bitcast ptr %slot to ptr
    ///   %2 = load float, ptr %1, align 4
    /// ```
    pub static PASS = ("dxil-prepare", "DXIL Prepare Module", run).taking(&["loop-hints"]);
}

/// The kinds of metadata that may stay on an instruction.
const ATTACHMENTS: [&str; 8] =
    ["dbg", "DIAssignID", "dx.nonuniform", "dx.controlflow.hints", "dx.precise", "range", "alias.scope", "noalias"];
/// How a module flag is merged: the last way that LLVM 3.7 has, and the one that stands in for later ones.
const MERGE_APPEND_UNIQUE: u32 = 6;
const MERGE_WARNING: u32 = 2;

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let skips_validation = context.validator(module) == Some(Version::new(0, 0));
    keep_root_signatures(module);
    strip_function_attributes(module, skips_validation);
    let mut stripper =
        Stripper { kinds: ATTACHMENTS.map(|name| module.metadata.kind(name)).into(), ..Stripper::default() };
    if context.has_parameter("loop-hints") {
        stripper.kinds.push(module.metadata.kind("llvm.loop"));
    }
    let mut pointees = Pointees::default();
    let mut to_cast = Vec::new();
    for inst in module.all_insts().collect::<Vec<_>>() {
        stripper.strip(module, inst);
        to_cast.extend(pointees.miscast_operand(module, inst).map(|operand| (inst, operand)));
    }
    for (inst, operand) in to_cast {
        cast_operand(module, inst, operand);
    }
    weaken_module_flags(module);
    Ok(())
}

/// The container's writer still needs the entries' root signatures, so they stay under a name that it leaves out.
fn keep_root_signatures(module: &mut Module) {
    let mut records = module.remove_named_metadata(root_signature::DECLARED).unwrap_or_default();
    let function = |record| module.metadata.as_value(*module.metadata.as_tuple(record)?.first()?)?.as_func();
    records.retain(|&record| {
        has_entry_points(module) || function(record).is_some_and(|it| is_called_by_device(module, it))
    });
    if !records.is_empty() {
        module.named_metadata_mut(root_signature::KEPT).extend(records);
    }
}

/// Whether LLVM 3.7 has the attribute. `memory(...)` is written as `readnone` and its kin, and `byref`
/// as the type of its pointer.
fn is_old(attribute: &Attribute) -> bool {
    use AttrKind::*;
    const OLD: &[AttrKind] = &[
        Alignment,
        AlwaysInline,
        Builtin,
        ByRef,
        ByVal,
        Cold,
        Convergent,
        Dereferenceable,
        DereferenceableOrNull,
        InAlloca,
        InReg,
        InlineHint,
        JumpTable,
        Memory,
        MinSize,
        Naked,
        Nest,
        NoAlias,
        NoBuiltin,
        NoDuplicate,
        NoImplicitFloat,
        NoInline,
        NoRedZone,
        NoReturn,
        NoUnwind,
        NonLazyBind,
        NonNull,
        OptimizeForSize,
        OptimizeNone,
        ReadNone,
        ReadOnly,
        Returned,
        ReturnsTwice,
        SExt,
        SafeStack,
        SanitizeAddress,
        SanitizeMemory,
        SanitizeThread,
        StackAlignment,
        StackProtect,
        StackProtectReq,
        StackProtectStrong,
        StructRet,
        UWTable,
        ZExt,
    ];
    attribute.kind().is_none_or(|kind| OLD.contains(&kind))
}

fn is_lifetime_marker(intrinsic: Option<Intrinsic>) -> bool {
    matches!(intrinsic, Some(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd))
}

fn strip_function_attributes(module: &mut Module, keeps_experiments: bool) {
    let mut stripped: FxHashMap<(AttrListId, bool), AttrListId> = FxHashMap::default();
    for function in module.functions().collect::<Vec<_>>() {
        let (old, is_marker) = (module[function].attributes, is_lifetime_marker(module.intrinsic(function)));
        let keep = |attribute: &Attribute| match attribute {
            Attribute::String(key, _) => {
                matches!(&**key, "waveops-include-helper-lanes" | "fp32-denorm-mode")
                    || (keeps_experiments && key.starts_with("exp-"))
            }
            _ => is_old(attribute) && !(is_marker && attribute.kind() == Some(AttrKind::Memory)),
        };
        let new = *stripped.entry((old, is_marker)).or_insert_with(|| module.attributes.retain(old, &keep));
        if new != old {
            module[function].attributes = new;
        }
    }
}

/// Strips instructions of metadata and attributes, working out each distinct list once.
#[derive(Default)]
struct Stripper {
    kinds: Vec<MdKind>,
    attachments: SideTable<AttachmentsId, Option<AttachmentsId>>,
    calls: SideTable<CallId, Option<CallId>>,
}

impl Stripper {
    fn strip(&mut self, module: &mut Module, inst: InstId) {
        let old = module[inst].attachments;
        let new =
            self.attachments[old].get_or_insert_with(|| module.metadata.retain(old, |kind| self.kinds.contains(&kind)));
        module.set_attachments(inst, *new);
        if let Op::Call(old) = module[inst].op {
            let new = self.calls[old].get_or_insert_with(|| {
                let attributes = module.attributes.retain(module[old].attributes, &is_old);
                module.intern_call(CallInfo { attributes, ..module[old] })
            });
            module.set_op(inst, Op::Call(*new));
        }
    }
}

/// For each pointer, the type that it and all its users agree on, or else `i8`.
#[derive(Default)]
struct Pointees(FxHashMap<Value, TypeId>);

impl Pointees {
    fn of(&mut self, module: &Module, pointer: Value) -> TypeId {
        let agreed = || {
            let accesses = module.uses(pointer).filter_map(|used| {
                accessed_type(module, used.user).filter(|&(_, operand)| operand == used.index).map(|(ty, _)| ty)
            });
            let opinions = declared_pointee(module, pointer).into_iter().chain(accesses);
            opinions.reduce(|agreed, ty| if agreed == ty { ty } else { TypeId::I8 }).unwrap_or(TypeId::I8)
        };
        if module.only_user(pointer).is_some() { agreed() } else { *self.0.entry(pointer).or_insert_with(agreed) }
    }

    /// The operand of `inst` that needs a cast. A lifetime marker takes an `i8*`, so it always does.
    fn miscast_operand(&mut self, module: &Module, inst: InstId) -> Option<usize> {
        let Some((ty, operand)) = accessed_type(module, inst) else {
            return is_lifetime_marker(module.called_intrinsic(inst)).then_some(1);
        };
        let pointer = module.operand(inst, operand);
        let agrees = pointer.as_const().is_none() && !module.types.is_pointer(ty) && self.of(module, pointer) == ty;
        (!agrees && array_element(module, pointer) != Some(ty)).then_some(operand)
    }
}

/// The element type of the array that the pointer is an alloca of, a global of, or a constant address within.
fn array_element(module: &Module, mut pointer: Value) -> Option<TypeId> {
    while let Some(Op::Gep { .. }) = module.op_of(pointer) {
        pointer = *module.constant(pointer)?.operands().first()?;
    }
    match module.types[declared_pointee(module, pointer)?] {
        Type::Array { element, .. } => Some(element),
        _ => None,
    }
}

/// As in LLVM, a plain load or store is made anew, without its name, alignment and metadata.
fn cast_operand(module: &mut Module, inst: InstId, operand: usize) {
    let (pointer, is_volatile) = (module.operand(inst, operand), module[inst].flags.contains(Flags::VOLATILE));
    let (op, ty, pointer_type, first) =
        (module[inst].op, module[inst].ty, module.type_of(pointer), module.operand(inst, 0));
    let mut builder = Builder::before(module, inst);
    let cast = builder.insert(Op::Cast(CastOp::BitCast), pointer_type, &[pointer]).into();
    let access = match op {
        Op::Load { atomic: None, .. } if !is_volatile => builder.load(ty, cast, None),
        Op::Store { atomic: None, .. } if !is_volatile => builder.store(first, cast, None),
        _ => return module.set_operand(inst, operand, cast),
    };
    module.replace_inst(inst, access);
}

/// Flags that LLVM 3.7 cannot merge get a way that it has, and then the list moves behind the other named metadata.
fn weaken_module_flags(module: &mut Module) {
    const NAME: &str = "llvm.module.flags";
    let old = module.metadata.named(NAME).unwrap_or_default().to_vec();
    let weaken = |&flag| match module.metadata.as_tuple(flag) {
        Some(&[merge, key, value]) if module.md_as_u32(merge) > Some(MERGE_APPEND_UNIQUE) => {
            let merge = module.md_i32(MERGE_WARNING);
            module.metadata.tuple(&[merge, key, value])
        }
        _ => flag,
    };
    let new: Vec<_> = old.iter().map(weaken).collect();
    if new != old {
        module.remove_named_metadata(NAME);
        *module.named_metadata_mut(NAME) = new;
    }
}
