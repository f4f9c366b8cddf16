//! The operations that read and write elements.

use dixel_ir::{InstId, Module, Value};

use super::{Element, SignatureKind, Signatures};
use crate::Entry;
use crate::ops::DxilOp;

/// A lowered call that names a component of an element.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    pub op: DxilOp,
    pub signature: SignatureKind,
    /// The element's place in its signature, and the column within it. `None` if they are not constant.
    pub component: Option<(usize, u32)>,
    pub row: Value,
    /// What a store writes.
    pub stored: Option<Value>,
}

impl Access {
    pub fn of(module: &Module, call: InstId) -> Option<Self> {
        use DxilOp::*;
        let op =
            DxilOp::called_by(module, call).filter(|op| module.operand_count(call) == op.param_types().len() + 2)?;
        let (signature, stores) = match op {
            LoadInput | EvalSnapped | EvalSampleIndex | EvalCentroid | AttributeAtVertex => {
                (SignatureKind::Input, false)
            }
            StoreOutput | StoreVertexOutput => (SignatureKind::Output, true),
            LoadOutputControlPoint => (SignatureKind::Output, false),
            StorePatchConstant | StorePrimitiveOutput => (SignatureKind::Patch, true),
            LoadPatchConstant => (SignatureKind::Patch, false),
            _ => return None,
        };
        let constant = |index| module.as_u32(module.operand(call, index));
        let component = constant(1).map(|id| id as usize).zip(constant(3));
        Some(Self {
            op,
            signature,
            component,
            row: module.operand(call, 2),
            stored: stores.then(|| module.operand(call, 4)),
        })
    }

    /// The element and the column, if the signatures have them.
    pub fn target(self, signatures: &Signatures) -> Option<(&Element, u32)> {
        let (id, column) = self.component?;
        Some((signatures[self.signature].get(id).filter(|element| column < element.columns)?, column))
    }
}

/// Sets the masks of an entry's elements from its lowered code.
pub fn note_usage(module: &Module, entry: &mut Entry) {
    if entry.signatures.is_empty() {
        return;
    }
    for kind in SignatureKind::ALL {
        entry.signatures[kind].iter_mut().for_each(|element| (element.usage_mask, element.dynamic_mask) = (0, 0));
    }
    let insts = entry.functions().flat_map(|function| module.function_insts(function));
    for access in insts.filter_map(|inst| Access::of(module, inst)) {
        let is_own_output = access.op == DxilOp::LoadOutputControlPoint;
        if let Some((id, column)) =
            access.component.filter(|_| access.target(&entry.signatures).is_some() && !is_own_output)
        {
            let element = &mut entry.signatures[access.signature][id];
            element.usage_mask |= 1 << column;
            element.dynamic_mask |= u8::from(!access.row.is_constant()) << column;
        }
    }
}
