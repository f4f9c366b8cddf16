//! Subobjects: the parts of a ray-tracing pipeline that a library states as global variables.

use dixel_dxil::subobject::{Subobject, SubobjectKind};
use dixel_ir::{Diagnostic, Span};

use super::super::Emitter;
use crate::root_signature;
use crate::tree::{Constant, ExprKind, Storage, Variable};
use crate::types::ObjectKind;

enum Part<'p> {
    Text(&'p str, Span),
    Number(u32),
}

impl Emitter<'_> {
    pub(super) fn subobjects(&mut self) {
        for variable in self.program.variables.items().iter().filter(|variable| variable.storage == Storage::Subobject)
        {
            match self.subobject(variable) {
                Ok(kind) => Subobject { name: variable.name.clone(), kind }.declare(&mut self.ir),
                Err(error) => self.report(error.at(variable.span)),
            }
        }
    }

    fn subobject(&self, variable: &Variable) -> Result<SubobjectKind, Diagnostic> {
        use Part::{Number, Text};
        let exprs = &self.program.exprs;
        let written = match variable.initializer.map(|list| &exprs[list].kind) {
            Some(ExprKind::Flat(parts)) => &parts[..],
            _ => &[],
        };
        let parts = written.iter().filter_map(|&part| match &exprs[part].kind {
            ExprKind::String(text) => Some(Text(text, exprs[part].span)),
            &ExprKind::Constant(Constant::Integer(value)) => Some(Number(value as u32)),
            _ => None,
        });
        let kind = self.types.as_object(variable.ty).map_or(ObjectKind::StateObjectConfig, |object| object.kind);
        let hit_group = |is_procedural, [any_hit, closest_hit, intersection]: [&str; 3]| SubobjectKind::HitGroup {
            is_procedural,
            any_hit: any_hit.into(),
            closest_hit: closest_hit.into(),
            intersection: intersection.into(),
        };
        Ok(match (kind, &parts.collect::<Vec<_>>()[..]) {
            (ObjectKind::StateObjectConfig, &[Number(flags)]) => SubobjectKind::StateObjectConfig { flags },
            (ObjectKind::GlobalRootSignature | ObjectKind::LocalRootSignature, &[Text(text, span)]) => {
                let is_local = kind == ObjectKind::LocalRootSignature;
                let bytes = root_signature::serialized(text, span, is_local, self.options)?;
                SubobjectKind::RootSignature { is_local, bytes, text: text.into() }
            }
            (ObjectKind::ExportsAssociation, &[Text(subobject, _), Text(exports, _)]) if !subobject.is_empty() => {
                let exports =
                    exports.split(';').map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect();
                SubobjectKind::Association { subobject: subobject.into(), exports }
            }
            (ObjectKind::ShaderConfig, &[Number(max_payload_size), Number(max_attribute_size)]) => {
                SubobjectKind::ShaderConfig { max_payload_size, max_attribute_size }
            }
            (ObjectKind::PipelineConfig, &[Number(max_recursion_depth)]) => {
                SubobjectKind::PipelineConfig { max_recursion_depth, flags: None }
            }
            (ObjectKind::PipelineConfig1, &[Number(max_recursion_depth), Number(flags)]) => {
                SubobjectKind::PipelineConfig { max_recursion_depth, flags: Some(flags) }
            }
            (ObjectKind::TriangleHitGroup, &[Text(any, _), Text(closest, _)]) => hit_group(false, [any, closest, ""]),
            (ObjectKind::ProceduralHitGroup, &[Text(any, _), Text(closest, _), Text(intersection, _)]) => {
                hit_group(true, [any, closest, intersection])
            }
            _ => return Err(Diagnostic::error(format!("a {} is initialized with {}", kind.name(), expected(kind)))),
        })
    }
}

fn expected(kind: ObjectKind) -> &'static str {
    match kind {
        ObjectKind::StateObjectConfig => "its flags",
        ObjectKind::ExportsAssociation => "two strings: a subobject's name, and exports with ';' between",
        ObjectKind::ShaderConfig => "the largest sizes of a payload and of attributes",
        ObjectKind::PipelineConfig => "the deepest recursion",
        ObjectKind::PipelineConfig1 => "the deepest recursion, and flags",
        ObjectKind::TriangleHitGroup => "the names of its any-hit and closest-hit shaders",
        ObjectKind::ProceduralHitGroup => "the names of its any-hit, closest-hit and intersection shaders",
        _ => "one string",
    }
}
