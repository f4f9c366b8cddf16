//! The constants that every shader has.

use super::Checker;
use super::scope::Entity;
use crate::syntax::ast::Ident;
use crate::tree::{Constant, ExprKind};
use crate::types::TypeId;

const CONSTANTS: &[(&str, i64)] = &[
    ("RAY_FLAG_NONE", 0),
    ("RAY_FLAG_FORCE_OPAQUE", 0x1),
    ("RAY_FLAG_FORCE_NON_OPAQUE", 0x2),
    ("RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", 0x4),
    ("RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 0x8),
    ("RAY_FLAG_CULL_BACK_FACING_TRIANGLES", 0x10),
    ("RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", 0x20),
    ("RAY_FLAG_CULL_OPAQUE", 0x40),
    ("RAY_FLAG_CULL_NON_OPAQUE", 0x80),
    ("RAY_FLAG_SKIP_TRIANGLES", 0x100),
    ("RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200),
    ("COMMITTED_NOTHING", 0),
    ("COMMITTED_TRIANGLE_HIT", 1),
    ("COMMITTED_PROCEDURAL_PRIMITIVE_HIT", 2),
    ("CANDIDATE_NON_OPAQUE_TRIANGLE", 0),
    ("CANDIDATE_PROCEDURAL_PRIMITIVE", 1),
    ("HIT_KIND_NONE", 0),
    ("HIT_KIND_TRIANGLE_FRONT_FACE", 0xfe),
    ("HIT_KIND_TRIANGLE_BACK_FACE", 0xff),
    // The misspelling is Direct3D's, and both `FLAG` and `FLAGS` are in use.
    ("STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS", 0x1),
    ("STATE_OBJECT_FLAG_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS", 0x1),
    ("STATE_OBJECT_FLAGS_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS", 0x2),
    ("STATE_OBJECT_FLAG_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS", 0x2),
    ("STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS", 0x4),
    ("RAYTRACING_PIPELINE_FLAG_NONE", 0),
    ("RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES", 0x100),
    ("RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200),
    ("UAV_MEMORY", 0x1),
    ("GROUP_SHARED_MEMORY", 0x2),
    ("NODE_INPUT_MEMORY", 0x4),
    ("NODE_OUTPUT_MEMORY", 0x8),
    ("ALL_MEMORY", 0xf),
    ("GROUP_SYNC", 0x1),
    ("GROUP_SCOPE", 0x2),
    ("DEVICE_SCOPE", 0x4),
];

/// Names of shader model 6.9.
const REFUSED: &[&str] = &[
    "RAY_FLAG_FORCE_OMM_2_STATE",
    "RAYQUERY_FLAG_NONE",
    "RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS",
    "RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS",
    "REORDER_SCOPE",
];

impl Checker<'_> {
    pub(super) fn predeclared(&mut self, ident: Ident) -> Option<Entity> {
        let name = self.text(ident);
        if REFUSED.contains(&name) {
            self.error(ident.span, format!("'{name}' belongs to shader model 6.9, whose features are not supported"));
            return Some(Entity::Error);
        }
        let &(_, value) = CONSTANTS.iter().find(|&&(known, _)| known == name)?;
        Some(Entity::Constant(self.add(ExprKind::Constant(Constant::Integer(value)), TypeId::UINT, ident.span)))
    }
}
