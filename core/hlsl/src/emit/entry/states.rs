//! What each stage says about itself, from its attributes and the types of its parameters.

use dixel_dxil::Stage;
use dixel_dxil::entry::{
    Domain, GeometryState, HullState, InputPrimitive, MeshState, MeshTopology, Partitioning, StageState,
    StreamTopology, TessellatorOutput,
};
use dixel_dxil::signature::Signatures;
use dixel_ir::Diagnostic;
use rustc_hash::FxHashSet;

use super::attributes::{attribute_choice, attribute_number, attribute_text, max_tess_factor};
use super::parameters::{Interface, Role};
use crate::emit::{Emitter, usage};
use crate::modifiers::Modifiers;
use crate::tree::{ExprKind, FunctionId, Variable, find_attribute};
use crate::types::{ObjectKind, Scalar, Shape, TypeId};

/// The most vertices, and the most primitives, that a mesh shader may write.
const MESH_SIZE: u32 = 256;

fn fault<T>(parameter: &Variable, message: impl Into<String>) -> Result<T, Diagnostic> {
    Err(Diagnostic::error(message).at(parameter.span))
}

impl<'a> Emitter<'a> {
    pub(super) fn stage_state(
        &mut self,
        interface: &Interface,
        stage: Stage,
        signatures: &mut Signatures,
    ) -> Result<StageState, Diagnostic> {
        let function = &self.program.functions[interface.function];
        Ok(match stage {
            Stage::Pixel => StageState::Pixel {
                early_depth_stencil: find_attribute(&function.attributes, "earlydepthstencil").is_some(),
            },
            Stage::Geometry => StageState::Geometry(self.geometry_state(interface)?),
            Stage::Hull => StageState::Hull(self.hull_state(interface, signatures)?),
            Stage::Domain => StageState::Domain {
                domain: attribute_choice(function, "domain", Domain::ALL, Domain::name)?,
                input_control_points: self.patch_size(interface, ObjectKind::OutputPatch)?.unwrap_or(0),
            },
            Stage::Mesh => StageState::Mesh(self.mesh_state(interface)?),
            Stage::Amplification => {
                let payload = self.dispatched_payload(interface.function);
                StageState::Amplification { payload_size: payload.map_or(0, |ty| self.payload_size(ty)) }
            }
            _ => StageState::None,
        })
    }

    fn parameters_with(&self, interface: &Interface, wanted: impl Fn(&Variable, &Role) -> bool) -> Vec<&'a Variable> {
        let parameters = interface.parameters.iter().map(|(id, role)| (&self.program.variables[*id], role));
        parameters.filter(|(parameter, role)| wanted(parameter, role)).map(|(parameter, _)| parameter).collect()
    }

    fn only_parameter(
        &self,
        interface: &Interface,
        what: &str,
        wanted: impl Fn(&Variable) -> bool,
    ) -> Result<Option<&'a Variable>, Diagnostic> {
        match self.parameters_with(interface, |parameter, _| wanted(parameter))[..] {
            [first, second, ..] => {
                // DXC points at a second patch's function.
                let is_patch = self.types.as_object(second.ty).is_some();
                let span = if is_patch { self.program.functions[interface.function].span } else { second.span };
                let error = Diagnostic::error(format!("there may be only one '{what}' parameter")).at(span);
                Err(error.with_label(first.span, "this is the first"))
            }
            ref others => Ok(others.first().copied()),
        }
    }

    fn length_of(&self, parameter: &Variable) -> u32 {
        self.element_of(parameter.ty).map_or(0, |(_, length)| length)
    }

    fn patch_size(&self, interface: &Interface, kind: ObjectKind) -> Result<Option<u32>, Diagnostic> {
        let is_patch =
            |parameter: &Variable| self.types.as_object(parameter.ty).is_some_and(|object| object.kind == kind);
        Ok(self.only_parameter(interface, kind.name(), is_patch)?.map(|parameter| self.length_of(parameter)))
    }

    fn hull_state(&mut self, interface: &Interface, signatures: &mut Signatures) -> Result<HullState, Diagnostic> {
        let function = &self.program.functions[interface.function];
        let (patch_function, patch) = self.patch_function(function, signatures)?;
        let inputs = self.patch_size(interface, ObjectKind::InputPatch)?;
        let outputs = attribute_number(function, "outputcontrolpoints")?;
        for (kind, own) in [(ObjectKind::InputPatch, inputs), (ObjectKind::OutputPatch, Some(outputs))] {
            if let Some((size, own)) = self.patch_size(&patch, kind)?.zip(own).filter(|(size, own)| size != own) {
                let message = format!(
                    "this function's {} has {size} control points, but the hull shader's has {own}",
                    kind.name()
                );
                return Err(Diagnostic::error(message).at(self.program.functions[patch.function].span));
            }
        }
        Ok(HullState {
            patch_function,
            input_control_points: inputs.or(self.patch_size(&patch, ObjectKind::InputPatch)?).unwrap_or(0),
            output_control_points: outputs,
            domain: attribute_choice(function, "domain", Domain::ALL, Domain::name)?,
            partitioning: attribute_choice(function, "partitioning", Partitioning::ALL, Partitioning::name)?,
            output: attribute_choice(function, "outputtopology", TessellatorOutput::ALL, TessellatorOutput::name)?,
            max_tess_factor: max_tess_factor(function).to_bits(),
        })
    }

    fn input_primitive(&self, interface: &Interface) -> Result<InputPrimitive, Diagnostic> {
        let mut found = None;
        for parameter in self.parameters_with(interface, |_, role| matches!(role, Role::Vertices(_))) {
            let (word, length) =
                ((parameter.modifiers & Modifiers::INPUT_PRIMITIVE).words(), self.length_of(parameter));
            let primitive = InputPrimitive::from_name(&word).unwrap_or(InputPrimitive::Patch(length));
            if found.replace(primitive).is_some_and(|earlier| earlier != primitive) {
                return fault(parameter, "this input is of another primitive than the one before it");
            }
            if length != primitive.vertex_count() {
                return fault(
                    parameter,
                    format!("the array of a '{word}' must have {} elements", primitive.vertex_count()),
                );
            }
        }
        // DXC allows a shader without one.
        Ok(found.unwrap_or(InputPrimitive::Point))
    }

    fn geometry_state(&self, interface: &Interface) -> Result<GeometryState, Diagnostic> {
        let function = &self.program.functions[interface.function];
        let streams = self.parameters_with(interface, |_, role| matches!(role, Role::Stream(_)));
        let topology_of = |stream: &Variable| match self.types.as_object(stream.ty).map(|object| object.kind) {
            Some(ObjectKind::LineStream) => StreamTopology::LineStrip,
            Some(ObjectKind::TriangleStream) => StreamTopology::TriangleStrip,
            _ => StreamTopology::Points,
        };
        if let Some(strip) =
            streams.iter().rfind(|stream| streams.len() > 1 && topology_of(stream) != StreamTopology::Points)
        {
            return fault(strip, "if there are several output streams, each must be a PointStream");
        }
        Ok(GeometryState {
            max_vertex_count: attribute_number(function, "maxvertexcount")?,
            input: self.input_primitive(interface)?,
            stream_mask: (1 << streams.len()) - 1,
            topology: topology_of(
                streams.first().ok_or_else(|| Diagnostic::error("a geometry shader needs an output stream"))?,
            ),
            instances: attribute_number(function, "instance").unwrap_or(1),
        })
    }

    fn mesh_state(&mut self, interface: &Interface) -> Result<MeshState, Diagnostic> {
        let function = &self.program.functions[interface.function];
        let topology = match attribute_text(function, "outputtopology")? {
            ("point", span) => {
                self.report(
                    Diagnostic::warning("a mesh is made of lines or triangles, so 'point' leaves it undefined")
                        .at(span),
                );
                MeshTopology::Undefined
            }
            _ => attribute_choice(
                function,
                "outputtopology",
                &[MeshTopology::Line, MeshTopology::Triangle],
                MeshTopology::name,
            )?,
        };
        let marked = |word: Modifiers| {
            self.only_parameter(interface, &word.words(), |parameter| parameter.modifiers.contains(word))
        };
        let (vertices, primitives) = (marked(Modifiers::VERTICES)?, marked(Modifiers::PRIMITIVES)?);
        let (indices, payload) = (marked(Modifiers::INDICES)?, marked(Modifiers::PAYLOAD)?);
        if let Some(long) =
            [vertices, primitives, indices].into_iter().flatten().find(|array| self.length_of(array) > MESH_SIZE)
        {
            return fault(long, format!("a mesh has at most {MESH_SIZE} vertices and {MESH_SIZE} primitives"));
        }
        if let Some((first, second)) = indices.zip(primitives).filter(|(a, b)| self.length_of(a) != self.length_of(b)) {
            let later = if first.span.start > second.span.start { first } else { second };
            return fault(later, "the arrays of indices and of primitives must be equally long");
        }
        let corners = if topology == MeshTopology::Line { 2 } else { 3 };
        let holds_corners = |array: &Variable| {
            let element = self.element_of(array.ty).and_then(|(element, _)| self.types.as_numeric(element));
            matches!(element, Some((Scalar::Uint | Scalar::Int, shape)) if shape == Shape::Vector(corners))
        };
        if let Some(indices) = indices.filter(|indices| topology != MeshTopology::Undefined && !holds_corners(indices))
        {
            return fault(indices, format!("the indices of a {} must be a 'uint{corners}'", topology.name()));
        }
        Ok(MeshState {
            max_vertices: vertices.map_or(0, |array| self.length_of(array)),
            max_primitives: indices.or(primitives).map_or(0, |array| self.length_of(array)),
            topology,
            payload_size: payload.map_or(0, |payload| self.payload_size(payload.ty)),
        })
    }

    fn payload_size(&mut self, ty: TypeId) -> u32 {
        let ty = self.memory_type(ty);
        u32::try_from(self.ir.types.alloc_size(ty)).unwrap_or(u32::MAX)
    }

    /// The type that a function, or one that it calls, passes to `DispatchMesh`.
    fn dispatched_payload(&self, entry: FunctionId) -> Option<TypeId> {
        let program = self.program;
        let (mut pending, mut seen, mut payload) = (vec![entry], FxHashSet::default(), None);
        while let Some(function) = pending.pop() {
            let body = program.functions[function].body.as_deref().unwrap_or_default();
            usage::for_each_expression(program, body, &mut |root| {
                usage::walk(program, root, &mut |kind| match kind {
                    ExprKind::Call(callee, _) if seen.insert(*callee) => pending.push(*callee),
                    ExprKind::Builtin(builtin, arguments) if builtin.name() == "DispatchMesh" => {
                        payload = arguments.last().map(|&argument| program.exprs[usage::written_as(argument)].ty);
                    }
                    _ => {}
                });
            });
        }
        payload
    }
}
