//! Finds the functions that could be entry points, and the stage of each.

use dixel_dxil::{Stage, Target, Version};
use dixel_hlsl::modifiers::Modifiers;
use dixel_hlsl::tree::{AttributeArgument, ExprKind, Function, Program, Semantic, find_attribute};
use dixel_hlsl::types::TypeId;
use serde::Serialize;

/// Recent, and run by nearly every driver.
const GUESSED_MODEL: Version = Version::new(6, 6);
/// A struct can hold a struct twice, and so on, which makes far more leaves than any signature has.
const MOST_LEAVES: usize = 512;

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
#[non_exhaustive]
pub struct EntryPoint {
    pub name: String,
    /// `pixel`, `compute`, `raygeneration`...
    pub stage: &'static str,
    /// A profile that suits it, such as `ps_6_6`.
    pub profile: String,
}

pub(crate) fn entry_points(program: &Program) -> Vec<EntryPoint> {
    let functions =
        program.functions.items().iter().filter(|function| function.body.is_some() && function.this.is_none());
    let entry = |function: &Function| {
        let stage = stage_by_attributes(program, function).or_else(|| stage_by_semantics(program, function))?;
        let profile = Target::new(GUESSED_MODEL, stage).profile();
        Some(EntryPoint { name: function.name.clone(), stage: stage.name(), profile })
    };
    functions.filter_map(entry).collect()
}

fn stage_by_attributes(program: &Program, function: &Function) -> Option<Stage> {
    let attribute = |name| find_attribute(&function.attributes, name);
    if let Some([AttributeArgument::String(name, _)]) = attribute("shader").map(|shader| shader.arguments.as_slice()) {
        return Stage::from_name(name);
    }
    if attribute("numthreads").is_some() {
        return Some(match attribute("outputtopology") {
            Some(_) => Stage::Mesh,
            None if dispatches_meshes(program, function) => Stage::Amplification,
            None => Stage::Compute,
        });
    }
    let marks = [("maxvertexcount", Stage::Geometry), ("patchconstantfunc", Stage::Hull), ("domain", Stage::Domain)];
    marks.into_iter().find(|(name, _)| attribute(name).is_some()).map(|(_, stage)| stage)
}

fn dispatches_meshes(program: &Program, function: &Function) -> bool {
    let statements = function.body.as_deref().unwrap_or_default();
    let calls = program
        .exprs
        .items()
        .iter()
        .filter(|expr| matches!(expr.kind, ExprKind::Builtin(builtin, _) if builtin.name() == "DispatchMesh"));
    calls
        .into_iter()
        .any(|call| statements.iter().any(|within| (within.span.start..within.span.end).contains(&call.span.start)))
}

/// Only an entry point has a semantic on all that goes in and out.
fn stage_by_semantics(program: &Program, function: &Function) -> Option<Stage> {
    let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
    if function.result != TypeId::VOID {
        collect_semantics(program, function.result, function.semantic.as_ref(), &mut outputs)?;
    }
    for parameter in function.parameters.iter().map(|&parameter| &program.variables[parameter]) {
        let list = if parameter.modifiers.contains(Modifiers::OUT) { &mut outputs } else { &mut inputs };
        collect_semantics(program, parameter.ty, parameter.semantic.as_ref(), list)?;
    }
    let any = |names: &[String], starts: &[&str]| {
        names.iter().any(|name| starts.iter().any(|&start| name.starts_with(start)))
    };
    if any(&outputs, &["sv_tessfactor"]) || (outputs.is_empty() && !any(&inputs, &["sv_"])) {
        None
    } else if any(&outputs, &["sv_target", "sv_depth", "sv_coverage", "sv_stencilref"]) {
        Some(Stage::Pixel)
    } else if outputs.is_empty() && !any(&inputs, &["sv_vertexid", "sv_instanceid"]) {
        any(&inputs, &["sv_position"]).then_some(Stage::Pixel)
    } else {
        Some(Stage::Vertex)
    }
}

/// Adds the semantics in lower case. `None` if a leaf has none.
fn collect_semantics(program: &Program, ty: TypeId, own: Option<&Semantic>, found: &mut Vec<String>) -> Option<()> {
    let (mut pending, mut budget) = (vec![(ty, own)], 0..MOST_LEAVES);
    while let Some((ty, semantic)) = pending.pop() {
        budget.next()?;
        match semantic {
            Some(semantic) => found.push(semantic.text.to_ascii_lowercase()),
            None => {
                let fields = &program.types.as_struct(program.types.innermost(ty))?.fields;
                pending.extend(fields.iter().map(|field| (field.ty, field.semantic.as_ref())));
            }
        }
    }
    Some(())
}
