//! The faces of a cube texture.

/// For each face, the signed axes that run along its rows, down its columns, and out of it.
const FACES: [[(usize, f64); 3]; 6] = [
    [(2, -1.0), (1, -1.0), (0, 1.0)],
    [(2, 1.0), (1, -1.0), (0, -1.0)],
    [(0, 1.0), (2, 1.0), (1, 1.0)],
    [(0, 1.0), (2, -1.0), (1, -1.0)],
    [(0, 1.0), (1, -1.0), (2, 1.0)],
    [(0, -1.0), (1, -1.0), (2, -1.0)],
];

/// The face that a direction points at. In a tie, z wins over y, and y over x.
pub fn face(direction: [f64; 3]) -> usize {
    let [x, y, z] = direction.map(f64::abs);
    let axis = if z >= x && z >= y { 2 } else { usize::from(y >= x) };
    2 * axis + usize::from(direction[axis] < 0.0)
}

fn in_axes_of(face: usize, vector: [f64; 3]) -> [f64; 3] {
    FACES[face].map(|(axis, sign)| vector[axis] * sign)
}

/// Where a direction meets a face, from 0 to 1.
pub fn project(face: usize, direction: [f64; 3]) -> [f64; 3] {
    let [u, v, out] = in_axes_of(face, direction);
    [(u / out + 1.0) / 2.0, (v / out + 1.0) / 2.0, 0.0]
}

/// How fast the projection moves when the direction changes by `change`.
pub fn project_change(face: usize, direction: [f64; 3], change: [f64; 3]) -> [f64; 3] {
    let ([u, v, out], [du, dv, d_out]) = (in_axes_of(face, direction), in_axes_of(face, change));
    [(du * out - u * d_out) / (2.0 * out * out), (dv * out - v * d_out) / (2.0 * out * out), 0.0]
}

/// The face and texel that stand for a texel which may lie beyond the edge of `own`.
pub fn across_edge(own: usize, texel: [i64; 2], size: u32) -> (usize, [u32; 2]) {
    let [u, v] = texel.map(|index| (2.0 * index as f64 + 1.0) / f64::from(size) - 1.0);
    let mut direction = [0.0; 3];
    for ((axis, sign), value) in FACES[own].into_iter().zip([u, v, 1.0]) {
        direction[axis] = value * sign;
    }
    let other = face(direction);
    let [u, v, _] = project(other, direction);
    (other, [u, v].map(|coordinate| ((coordinate * f64::from(size)) as u32).min(size - 1)))
}
