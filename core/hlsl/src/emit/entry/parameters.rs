//! What each parameter of an entry point stands for.

use dixel_dxil::Stage;
use dixel_dxil::signature::{STREAMS, SemanticKind, SigPoint, Signatures, split_semantic};
use dixel_ir::Diagnostic;

use super::signature::{Declaration, MOST_LEAVES};
use crate::emit::Emitter;
use crate::emit::place::Place;
use crate::modifiers::Modifiers;
use crate::tree::{FunctionId, Semantic, Variable, VariableId};
use crate::types::{ObjectKind, Type, TypeId};

/// Each place is a port.
pub enum Role {
    Value {
        input: Option<Place>,
        output: Option<Place>,
    },
    /// A patch, or the vertices of a geometry shader's primitive.
    Vertices(Place),
    Stream(Place),
    /// A mesh shader's vertices, primitives or indices, which it writes in place.
    Mesh(Place),
    Payload,
}

pub struct Interface {
    pub function: FunctionId,
    pub parameters: Vec<(VariableId, Role)>,
    pub result: Option<Place>,
}

/// Where a function's plain inputs and outputs stand.
fn plain_points(stage: Stage, is_patch_function: bool) -> (SigPoint, Option<SigPoint>) {
    use SigPoint::*;
    match stage {
        _ if is_patch_function => (PcIn, Some(PcOut)),
        Stage::Vertex => (VsIn, Some(VsOut)),
        Stage::Hull => (HsIn, Some(HsCpOut)),
        Stage::Domain => (DsIn, Some(DsOut)),
        Stage::Pixel => (PsIn, Some(PsOut)),
        Stage::Geometry => (GsIn, None),
        Stage::Mesh => (MsIn, None),
        Stage::Amplification => (AsIn, None),
        _ => (CsIn, None),
    }
}

impl Emitter<'_> {
    /// Adds the function's elements to `signatures`. A patch constant function finds its patches' there.
    pub(super) fn interface(
        &mut self,
        id: FunctionId,
        stage: Stage,
        is_patch_function: bool,
        signatures: &mut Signatures,
    ) -> Interface {
        let function = &self.program.functions[id];
        let mut interface = Interface { function: id, parameters: Vec::new(), result: None };
        if function.parameters.len() as u64 > MOST_LEAVES {
            self.error(format!("an entry point has at most {MOST_LEAVES} parameters"));
            return interface;
        }
        let points = plain_points(stage, is_patch_function);
        // The result's elements come before those of `out` parameters.
        match points.1 {
            _ if function.result == TypeId::VOID => {}
            Some(point) => {
                interface.result = Some(self.open_port(&Declaration::of_result(function), point, signatures))
            }
            None => self.error(format!("a {} shader must return 'void'", stage.name())),
        }
        for &id in &function.parameters {
            let parameter = &self.program.variables[id];
            let streams = interface.parameters.iter().filter(|(_, role)| matches!(role, Role::Stream(_))).count();
            match self.role(parameter, stage, points, streams as u32, signatures) {
                Ok(role) => interface.parameters.push((id, role)),
                Err(message) => self.report(Diagnostic::error(message).at(parameter.span)),
            }
        }
        interface
    }

    fn role(
        &mut self,
        parameter: &Variable,
        stage: Stage,
        (input, output): (SigPoint, Option<SigPoint>),
        streams: u32,
        signatures: &mut Signatures,
    ) -> Result<Role, String> {
        let (modifiers, declared) = (parameter.modifiers, Declaration::of_parameter(parameter));
        let is_output = modifiers.contains(Modifiers::OUT);
        let misplaced = |what: &str| Err(format!("a {} shader cannot have {what}", stage.name()));
        let object = self.types.as_object(parameter.ty).map(|object| object.kind);
        if let Some(kind @ (ObjectKind::InputPatch | ObjectKind::OutputPatch)) = object {
            let point = match (kind, input) {
                _ if is_output => return Err(format!("an {} cannot be an 'out' or 'inout' parameter", kind.name())),
                _ if self.element_of(parameter.ty).is_some_and(|(_, length)| length == 0) => {
                    return Err(format!("an {} must have at least one control point", kind.name()));
                }
                (ObjectKind::InputPatch, SigPoint::HsIn | SigPoint::PcIn) => SigPoint::HsCpIn,
                (ObjectKind::InputPatch, SigPoint::GsIn) => SigPoint::GsVIn,
                (ObjectKind::OutputPatch, SigPoint::PcIn) => SigPoint::HsCpOut,
                (ObjectKind::OutputPatch, SigPoint::DsIn) => SigPoint::DsCpIn,
                _ => return misplaced(&format!("an {} parameter", kind.name())),
            };
            let declared = Declaration { is_indexed: true, is_borrowed: input == SigPoint::PcIn, ..declared };
            return Ok(Role::Vertices(self.open_port(&declared, point, signatures)));
        }
        if object.is_some_and(ObjectKind::is_stream) {
            return match streams {
                _ if stage != Stage::Geometry => misplaced("an output stream"),
                _ if !is_output => Err("an output stream must be an 'inout' parameter".into()),
                STREAMS.. => misplaced(&format!("more than {STREAMS} output streams")),
                stream => {
                    Ok(Role::Stream(self.open_port(&Declaration { stream, ..declared }, SigPoint::GsOut, signatures)))
                }
            };
        }
        let is_array = matches!(self.types[parameter.ty], Type::Array(_, Some(_)));
        let indexed = Declaration { is_indexed: true, ..declared };
        if modifiers.intersects(Modifiers::INPUT_PRIMITIVE) && stage == Stage::Geometry {
            return match is_array {
                true => Ok(Role::Vertices(self.open_port(&indexed, SigPoint::GsVIn, signatures))),
                false => Err("the input of a geometry shader must be an array of constant size".into()),
            };
        }
        let word = (modifiers & Modifiers::MESH).words();
        match modifiers & Modifiers::MESH {
            none if none.is_empty() => {}
            _ if stage != Stage::Mesh => return misplaced(&format!("a '{word}' parameter")),
            Modifiers::PAYLOAD if is_output || self.types.as_struct(parameter.ty).is_none() => {
                return Err("the payload must be an 'in' parameter of a struct type".into());
            }
            Modifiers::PAYLOAD => return Ok(Role::Payload),
            _ if !is_array || !is_output => return Err(format!("'{word}' must be an 'out' array of constant size")),
            Modifiers::INDICES => return Ok(Role::Mesh(self.open_indices(parameter.ty))),
            Modifiers::VERTICES => return Ok(Role::Mesh(self.open_port(&indexed, SigPoint::MsOut, signatures))),
            _ => return Ok(Role::Mesh(self.open_port(&indexed, SigPoint::MsPOut, signatures))),
        }
        let is_input = modifiers.contains(Modifiers::IN) || !is_output;
        let output = match output {
            _ if !is_output => None,
            Some(SigPoint::PcOut) if is_input => {
                return Err("a patch constant function cannot have an 'inout' parameter".into());
            }
            Some(point) => Some(self.open_port(&declared, point, signatures)),
            None => return misplaced("an 'out' or 'inout' parameter of this kind"),
        };
        Ok(Role::Value { input: is_input.then(|| self.open_port(&declared, input, signatures)), output })
    }

    /// Tells a patch constant function from its overloads.
    pub(super) fn gives_tessellation_factors(&self, id: FunctionId) -> bool {
        let is_factor = |semantic: &Option<Semantic>| {
            let name = semantic.as_ref().map_or("", |semantic| split_semantic(&semantic.text).0);
            SemanticKind::of(name) == Some(SemanticKind::TessFactor)
        };
        let has_factor = |ty| {
            self.types.as_struct(ty).is_some_and(|record| record.fields.iter().any(|field| is_factor(&field.semantic)))
        };
        let function = &self.program.functions[id];
        let mut parameters = function.parameters.iter().map(|&parameter| &self.program.variables[parameter]);
        has_factor(function.result)
            || parameters.any(|parameter| {
                parameter.modifiers.contains(Modifiers::OUT)
                    && (is_factor(&parameter.semantic) || has_factor(parameter.ty))
            })
    }
}
