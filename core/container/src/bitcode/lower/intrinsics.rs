//! Lifetime markers and debug records, as calls of the intrinsics that LLVM 3.7 had for them.

use dixel_ir::{DebugRecordKind, Intrinsic};

use super::attributes::keywords;
use super::*;
use crate::bitcode::codes::attribute::FUNCTION_SLOT;

/// Whether the function is declared anew, if at all, when a call of it is lowered.
pub(super) fn has_old_form(module: &ir::Module, function: ir::FuncId) -> bool {
    use Intrinsic::*;
    matches!(
        module.intrinsic(function),
        Some(LifetimeStart | LifetimeEnd | DbgDeclare | DbgValue | DbgAssign | DbgLabel)
    )
}

impl Lowerer<'_> {
    pub(super) fn old_intrinsic(&mut self, call: ir::InstId, callee: ir::FuncId) -> Lowered<Option<Value>> {
        match self.module.intrinsic(callee) {
            Some(marker @ (Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd)) => self.lifetime_marker(call, marker),
            Some(Intrinsic::DbgDeclare) => self.debug_call(call, Intrinsic::DbgDeclare),
            Some(Intrinsic::DbgValue | Intrinsic::DbgAssign) => self.debug_call(call, Intrinsic::DbgValue),
            _ => Ok(None),
        }
    }

    /// The old markers exist for address space 0 only. They are hints, so others are left out.
    fn lifetime_marker(&mut self, call: ir::InstId, marker: Intrinsic) -> Lowered<Option<Value>> {
        let module = self.module;
        let (&[size, object], Some(info)) = (&module.call_args(call)[..], module.call_info(call)) else {
            return Ok(None);
        };
        if module.type_of(object) != ir::TypeId::PTR {
            return Ok(None);
        }
        let size = match (module.as_i64(size), module.op_of(self.uncast(object))) {
            (Some(-1), Some(ir::Op::Alloca { allocated, .. })) => module.types.alloc_size(allocated) as i64,
            (size, _) => size.unwrap_or(-1),
        };
        let ((object, own), bytes) = (self.pointer_operand(object)?, self.ty(ir::TypeId::PTR)?);
        let (callee, signature) = self.old_declaration(marker)?;
        let operands = [callee, self.integer(64, size), self.bitcast(object, own, bytes)];
        let op = self.call_operation(signature, info);
        Ok(Some(self.emit(op, TypeId::NONE, &operands)))
    }

    pub(super) fn debug_record(&mut self, record: ir::InstId, kind: DebugRecordKind) -> Lowered<Option<Value>> {
        let call = match kind {
            DebugRecordKind::Declare => self.debug_call(record, Intrinsic::DbgDeclare)?,
            DebugRecordKind::Value | DebugRecordKind::Assign => self.debug_call(record, Intrinsic::DbgValue)?,
            DebugRecordKind::Label => None,
        };
        let location = self.module.operands(record).next_back().and_then(ir::Value::as_meta);
        if let (Some(Value::Instruction(index)), Some(location)) = (call, location) {
            self.locate(index, location)?;
        }
        Ok(call)
    }

    /// Leaves the call out if LLVM 3.7 cannot say where the variable is.
    fn debug_call(&mut self, inst: ir::InstId, intrinsic: Intrinsic) -> Lowered<Option<Value>> {
        let mut nodes = self.module.operands(inst).filter_map(ir::Value::as_meta);
        let (true, Some(value), Some(variable), Some(expression)) =
            (self.options.debug_info, nodes.next(), nodes.next(), nodes.next())
        else {
            return Ok(None);
        };
        let (Some(expression), Some(variable), Some(value)) =
            (self.metadata_argument(expression)?, self.metadata_argument(variable)?, self.metadata_argument(value)?)
        else {
            return Ok(None);
        };
        let (callee, signature) = self.old_declaration(intrinsic)?;
        let mut operands = vec![callee, value, variable, expression];
        if intrinsic == Intrinsic::DbgValue {
            operands.insert(2, self.integer(64, 0));
        }
        Ok(Some(self.emit(Op::Call { signature, attributes: 0, convention: 0, tail: false }, TypeId::NONE, &operands)))
    }

    /// The function and its type. Its name has no suffix.
    fn old_declaration(&mut self, intrinsic: Intrinsic) -> Lowered<(Value, TypeId)> {
        let index = match self.intrinsics.get(&intrinsic) {
            Some(&index) => index,
            None => self.declare_old(intrinsic)?,
        };
        Ok((Value::Function(index), self.view.functions[index as usize].symbol.ty))
    }

    fn declare_old(&mut self, intrinsic: Intrinsic) -> Lowered<u32> {
        const METADATA: ir::TypeId = ir::TypeId::METADATA;
        let pure = vec![(FUNCTION_SLOT, keywords(&["nounwind", "readnone"]))];
        let (parameters, attributes): (&[_], _) = match intrinsic {
            Intrinsic::DbgDeclare => (&[METADATA; 3], pure),
            Intrinsic::DbgValue => (&[METADATA, ir::TypeId::I64, METADATA, METADATA], pure),
            _ => (
                &[ir::TypeId::I64, ir::TypeId::PTR],
                vec![(2, keywords(&["nocapture"])), (FUNCTION_SLOT, keywords(&["nounwind"]))],
            ),
        };
        let (result, parameters) = (self.ty(ir::TypeId::VOID)?, self.all_types(parameters)?);
        let ty = self.view.types.intern(Type::Function { result, parameters, variadic: false });
        let symbol =
            Symbol::external(self.view.add_text(intrinsic.name().as_bytes()), ty, self.view.types.pointer(ty, 0));
        let (attributes, index) = (self.add_attribute_list(attributes), self.view.functions.len() as u32);
        self.view.functions.push(Function { symbol, convention: 0, attributes, body: None });
        self.intrinsics.insert(intrinsic, index);
        Ok(index)
    }
}
