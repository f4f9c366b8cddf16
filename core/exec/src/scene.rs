//! Acceleration structures, and what a ray meets in them. Every primitive is tested, in order.

type Vector = [f64; 3];
/// Three rows, with the translation in the last column.
pub type Transform = [[f64; 4]; 3];

pub const IDENTITY: Transform = [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]];

/// Direct3D's `RAY_FLAG_*`.
pub mod ray_flag {
    pub const FORCE_OPAQUE: u32 = 1;
    pub const FORCE_NON_OPAQUE: u32 = 2;
    pub const ACCEPT_FIRST_HIT: u32 = 4;
    pub const CULL_BACK_FACES: u32 = 0x10;
    pub const CULL_FRONT_FACES: u32 = 0x20;
    pub const CULL_OPAQUE: u32 = 0x40;
    pub const CULL_NON_OPAQUE: u32 = 0x80;
    pub const SKIP_TRIANGLES: u32 = 0x100;
    pub const SKIP_BOXES: u32 = 0x200;
}

/// Direct3D's `D3D12_RAYTRACING_INSTANCE_FLAG_*`.
pub mod instance_flag {
    pub const CULL_DISABLE: u32 = 1;
    pub const FRONT_COUNTERCLOCKWISE: u32 = 2;
    pub const FORCE_OPAQUE: u32 = 4;
    pub const FORCE_NON_OPAQUE: u32 = 8;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Primitive {
    Triangle([Vector; 3]),
    /// The least and the greatest corner of what a shader intersects by itself.
    Box([Vector; 2]),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Geometry {
    pub primitives: Vec<Primitive>,
    pub is_opaque: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Instance {
    pub geometries: std::sync::Arc<[Geometry]>,
    pub to_world: Transform,
    pub id: u32,
    pub mask: u32,
    pub hit_group: u32,
    pub flags: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Ray {
    pub origin: Vector,
    pub direction: Vector,
    pub t_min: f64,
    pub t_max: f64,
    pub flags: u32,
    pub mask: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Hit {
    pub instance: usize,
    pub geometry: usize,
    pub primitive: usize,
    pub is_triangle: bool,
    pub is_opaque: bool,
    pub is_front: bool,
    pub t: f64,
    pub barycentrics: [f64; 2],
}

fn minus(a: Vector, b: Vector) -> Vector {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// Transforms a point if `weight` is 1, and a direction if it is 0.
pub fn transform(matrix: &Transform, vector: Vector, weight: f64) -> Vector {
    matrix.map(|[x, y, z, shift]| dot([x, y, z], vector) + shift * weight)
}

impl Instance {
    pub fn to_object(&self) -> Transform {
        let [x, y, z, shift] = [0, 1, 2, 3].map(|column| self.to_world.map(|row| row[column]));
        [cross(y, z), cross(z, x), cross(x, y)].map(|row| {
            let row = row.map(|value| value / dot(x, cross(y, z)));
            [row[0], row[1], row[2], -dot(row, shift)].map(|value| value + 0.0)
        })
    }

    /// The origin and the direction of a ray in the instance's own space.
    pub fn object_ray(&self, ray: &Ray) -> [Vector; 2] {
        let inverse = self.to_object();
        [transform(&inverse, ray.origin, 1.0), transform(&inverse, ray.direction, 0.0)]
    }

    fn is_opaque(&self, geometry: &Geometry, ray: &Ray) -> bool {
        let forced = |flags: u32, yes: u32, no: u32| (flags & (yes | no) != 0).then_some(flags & yes != 0);
        forced(ray.flags, ray_flag::FORCE_OPAQUE, ray_flag::FORCE_NON_OPAQUE)
            .or(forced(self.flags, instance_flag::FORCE_OPAQUE, instance_flag::FORCE_NON_OPAQUE))
            .unwrap_or(geometry.is_opaque)
    }

    fn is_culled(&self, hit: &Hit, ray: &Ray) -> bool {
        let side = if hit.is_front { ray_flag::CULL_FRONT_FACES } else { ray_flag::CULL_BACK_FACES };
        let by_shape = match hit.is_triangle {
            true if self.flags & instance_flag::CULL_DISABLE == 0 => ray_flag::SKIP_TRIANGLES | side,
            true => ray_flag::SKIP_TRIANGLES,
            false => ray_flag::SKIP_BOXES,
        };
        ray.flags & (by_shape | if hit.is_opaque { ray_flag::CULL_OPAQUE } else { ray_flag::CULL_NON_OPAQUE }) != 0
    }
}

impl Primitive {
    fn intersect(&self, [origin, direction]: [Vector; 2], ray: &Ray) -> Option<Hit> {
        match *self {
            Self::Triangle([a, b, c]) => {
                let (along, across, from) = (minus(b, a), minus(c, a), minus(origin, a));
                let (normal, swept) = (cross(along, across), cross(from, direction));
                let volume = -dot(direction, normal);
                let [t, u, v] = [dot(from, normal), dot(across, swept), -dot(along, swept)].map(|x| x / volume + 0.0);
                let is_inside = u >= 0.0 && v >= 0.0 && u + v <= 1.0 && ray.t_min < t && t < ray.t_max;
                let hit = Hit { is_triangle: true, is_front: volume > 0.0, t, barycentrics: [u, v], ..Hit::default() };
                is_inside.then_some(hit)
            }
            Self::Box(corners) => {
                let (near, far) = (0..3).fold((ray.t_min, ray.t_max), |(near, far), axis| {
                    let [a, b] = corners.map(|corner| (corner[axis] - origin[axis]) / direction[axis]);
                    (near.max(a.min(b)), far.min(a.max(b)))
                });
                (near <= far).then(|| Hit { t: near, ..Hit::default() })
            }
        }
    }
}

/// What a ray meets and does not cull.
pub fn hits(instances: &[Instance], ray: &Ray) -> Vec<Hit> {
    let mut hits = Vec::new();
    for (number, instance) in instances.iter().enumerate().filter(|(_, instance)| instance.mask & ray.mask & 0xff != 0)
    {
        let (own_ray, is_flipped) =
            (instance.object_ray(ray), instance.flags & instance_flag::FRONT_COUNTERCLOCKWISE != 0);
        for (geometry, own) in instance.geometries.iter().enumerate() {
            let is_opaque = instance.is_opaque(own, ray);
            let met = own.primitives.iter().enumerate().filter_map(|(primitive, shape)| {
                let hit = shape.intersect(own_ray, ray)?;
                Some(Hit {
                    instance: number,
                    geometry,
                    primitive,
                    is_opaque,
                    is_front: hit.is_front != is_flipped,
                    ..hit
                })
            });
            hits.extend(met.filter(|hit| !instance.is_culled(hit, ray)));
        }
    }
    hits
}

/// The primitives that `hits` tests, and a few for each instance.
pub fn cost(instances: &[Instance]) -> u64 {
    let geometries = instances.iter().flat_map(|instance| instance.geometries.iter());
    geometries.map(|geometry| 1 + geometry.primitives.len() as u64).sum::<u64>() + instances.len() as u64
}
