//! The intrinsics and methods that reach into signatures.

use dixel_dxil::ops::{DxilOp, derived};
use dixel_dxil::signature::evaluation;
use dixel_ir::{self as ir, Value};

use crate::emit::Emitter;
use crate::emit::place::{Place, Root};
use crate::types::TypeId;

impl Emitter<'_> {
    /// A method's stream is its first argument.
    pub(in crate::emit) fn signature_builtin(&mut self, name: &str, arguments: &[Place], result: TypeId) -> Place {
        let op = match name {
            "EvaluateAttributeCentroid" => DxilOp::EvalCentroid,
            "EvaluateAttributeAtSample" => DxilOp::EvalSampleIndex,
            "EvaluateAttributeSnapped" => DxilOp::EvalSnapped,
            "GetAttributeAtVertex" => DxilOp::AttributeAtVertex,
            _ => {
                self.stream_method(&arguments[0], arguments.get(1));
                return Place::nothing();
            }
        };
        let input = self.load(&arguments[0]);
        let mut operands = Vec::new();
        for argument in &arguments[1..] {
            let value = self.load(argument);
            let value =
                if op == DxilOp::AttributeAtVertex { self.ir.resize(value, ir::TypeId::I8, false) } else { value };
            operands.extend(self.lanes(value));
        }
        let lanes =
            self.lanes(input).into_iter().map(|lane| evaluation::call(&mut self.ir, op, lane, &operands).into());
        let lanes: Vec<Value> = lanes.collect();
        Place::of_value(result, self.gather(&lanes))
    }

    /// `Append` with its vertex, or `RestartStrip`.
    fn stream_method(&mut self, stream: &Place, vertex: Option<&Place>) {
        let (Root::Port(port), Some(object)) = (stream.root, self.types.as_object(stream.ty)) else {
            return self.error("an output stream must be a parameter of the geometry shader");
        };
        if let Some(vertex) = vertex {
            self.write_port(&Place::new(object.element, stream.root), vertex);
        }
        let number = self.ir.const_int(ir::TypeId::I8, self.entries.ports[port as usize].stream.into());
        let op = if vertex.is_some() { DxilOp::EmitStream } else { DxilOp::CutStream };
        derived::call(&mut self.ir, op, ir::TypeId::VOID, &[number]);
    }
}
