//! Ray queries.

use dixel_dxil::ops::DxilOp;

use super::Machine;
use super::lane::view_of;
use super::wave::Wave;
use crate::error::{Error, Result};
use crate::scalar::{Float, Scalar, Taint};
use crate::scene::{self, Hit, Instance, Ray, ray_flag};

#[derive(Clone, Default)]
pub struct Query<'a> {
    constant_flags: u32,
    scene: &'a [Instance],
    ray: Ray,
    /// The next is last.
    pending: Vec<Hit>,
    candidate: Option<Hit>,
    committed: Option<Hit>,
    taint: Taint,
}

fn single(value: f64) -> u64 {
    Float::Single.encode(value)
}

impl Query<'_> {
    fn nearest(&self) -> f64 {
        self.committed.map_or(self.ray.t_max, |hit| hit.t)
    }

    fn commit(&mut self, hit: Option<Hit>) {
        if let Some(hit) = hit.filter(|hit| (self.ray.t_min..=self.nearest()).contains(&hit.t)) {
            self.committed = Some(hit);
            if self.ray.flags & ray_flag::ACCEPT_FIRST_HIT != 0 {
                self.pending.clear();
            }
        }
    }

    /// Commits opaque triangles until something needs the shader's decision.
    fn proceed(&mut self) -> bool {
        self.candidate = None;
        while let Some(hit) = self.pending.pop() {
            if hit.is_triangle && hit.is_opaque {
                self.commit(Some(hit));
            } else if hit.t <= self.nearest() {
                self.candidate = Some(hit);
                break;
            }
        }
        self.candidate.is_some()
    }

    /// What an operation reads, if the query has it.
    fn read(&self, op: DxilOp, row: usize, column: usize) -> Option<u64> {
        use DxilOp::*;
        let hit = if op.name().contains("Candidate") { self.candidate } else { self.committed };
        let instance = hit.map(|hit| &self.scene[hit.instance]);
        Some(match op {
            RayQuery_CommittedStatus => hit.map_or(0, |hit| if hit.is_triangle { 1 } else { 2 }),
            RayQuery_CandidateType => (!hit?.is_triangle).into(),
            RayQuery_RayFlags => self.ray.flags.into(),
            RayQuery_WorldRayOrigin => single(*self.ray.origin.get(row)?),
            RayQuery_WorldRayDirection => single(*self.ray.direction.get(row)?),
            RayQuery_RayTMin => single(self.ray.t_min),
            RayQuery_CommittedRayT => single(self.nearest()),
            RayQuery_CandidateTriangleRayT => single(hit?.t),
            RayQuery_CandidateObjectToWorld3x4 | RayQuery_CommittedObjectToWorld3x4 => {
                single(*instance?.to_world.get(row)?.get(column)?)
            }
            RayQuery_CandidateWorldToObject3x4 | RayQuery_CommittedWorldToObject3x4 => {
                single(*instance?.to_object().get(row)?.get(column)?)
            }
            RayQuery_CandidateProceduralPrimitiveNonOpaque => (!hit?.is_opaque).into(),
            RayQuery_CandidateTriangleFrontFace | RayQuery_CommittedTriangleFrontFace => hit?.is_front.into(),
            RayQuery_CandidateTriangleBarycentrics | RayQuery_CommittedTriangleBarycentrics => {
                single(*hit?.barycentrics.get(row)?)
            }
            RayQuery_CandidateInstanceIndex | RayQuery_CommittedInstanceIndex => hit?.instance as u64,
            RayQuery_CandidateInstanceID | RayQuery_CommittedInstanceID => instance?.id.into(),
            RayQuery_CandidateGeometryIndex | RayQuery_CommittedGeometryIndex => hit?.geometry as u64,
            RayQuery_CandidatePrimitiveIndex | RayQuery_CommittedPrimitiveIndex => hit?.primitive as u64,
            RayQuery_CandidateObjectRayOrigin | RayQuery_CommittedObjectRayOrigin => {
                single(*instance?.object_ray(&self.ray)[0].get(row)?)
            }
            RayQuery_CandidateObjectRayDirection | RayQuery_CommittedObjectRayDirection => {
                single(*instance?.object_ray(&self.ray)[1].get(row)?)
            }
            _ => instance?.hit_group.into(),
        })
    }
}

impl<'a> Machine<'a> {
    /// Runs an operation whose first operand is the number of a query.
    pub(super) fn ray_query(&mut self, wave: &Wave, lane: usize, op: DxilOp, operands: &[Scalar]) -> Result<Scalar> {
        let word = |index: usize| operands.get(index).map_or(0, Scalar::word);
        let real = |index: usize| Float::Single.decode(word(index).into());
        let key = (wave.first_thread + lane as u32, word(0));
        if op == DxilOp::AllocateRayQuery {
            self.queries.insert(key, Query { constant_flags: word(1), ..Query::default() });
            return Ok(Scalar::new(word(0)));
        }
        let mut query = self.queries.remove(&key).ok_or_else(|| Error::fault("this ray query was never allocated"))?;
        let mut result = Some(0);
        query.taint = operands.iter().map(Scalar::doubt).fold(query.taint, Taint::max);
        match op {
            DxilOp::RayQuery_TraceRayInline => {
                let scene = self.buffers.scene(view_of(operands.get(1).unwrap_or(&Scalar::default()))?)?;
                self.spend(8 * scene::cost(scene))?;
                let (flags, mask) = (query.constant_flags | word(2), word(3));
                let (origin, direction) = ([4, 5, 6].map(real), [8, 9, 10].map(real));
                let ray = Ray { origin, direction, t_min: real(7), t_max: real(11), flags, mask };
                let pending = scene::hits(scene, &ray).into_iter().rev().collect();
                query = Query { scene, ray, pending, candidate: None, committed: None, ..query };
            }
            DxilOp::RayQuery_Proceed => result = Some(query.proceed().into()),
            DxilOp::RayQuery_Abort => query.pending.clear(),
            DxilOp::RayQuery_CommitNonOpaqueTriangleHit => query.commit(query.candidate),
            DxilOp::RayQuery_CommitProceduralPrimitiveHit => {
                query.commit(query.candidate.map(|hit| Hit { t: real(1), ..hit }));
            }
            _ => result = query.read(op, word(1) as usize, word(2) as usize),
        }
        let taint = if result.is_some() { query.taint } else { Taint::Poison };
        self.queries.insert(key, query);
        Ok(Scalar { taint, ..Scalar::new(result.unwrap_or(0)) })
    }
}
