//! Which pixels a triangle covers, and what its attributes are there.

use crate::code::Row;
use crate::error::{Error, Result};
use crate::pipeline::Pipeline;

pub struct Triangle<'a> {
    /// Holds the vertex shader's outputs.
    vertices: &'a Pipeline,
    first: u32,
    size: [u32; 2],
    /// Each corner in pixels, with its depth, before the division by `w`.
    corners: [[f64; 4]; 3],
    /// For each corner, a plane over the screen that is 0 along the far edge. These hold behind the eye too, so
    /// nothing needs clipping.
    planes: [[f64; 3]; 3],
    is_front: bool,
}

impl<'a> Triangle<'a> {
    /// `None` if it has no area or no position.
    pub fn new(vertices: &'a Pipeline, first: u32, size: [u32; 2]) -> Option<Self> {
        let position = vertices.attribute("SV_POSITION0", true)?;
        let corners = [0, 1, 2].map(|corner| {
            let [x, y, z, w] =
                [0, 1, 2, 3].map(|axis| f64::from(f32::from_bits(position.read(vertices, first + corner, axis))));
            let [width, height] = size.map(f64::from);
            [(x + w) * width / 2.0, (w - y) * height / 2.0, z, w]
        });
        let planes = [0, 1, 2].map(|corner| {
            let ([ax, ay, _, aw], [bx, by, _, bw]) = (corners[(corner + 1) % 3], corners[(corner + 2) % 3]);
            [ay * bw - aw * by, aw * bx - ax * bw, ax * by - ay * bx]
        });
        let area: f64 = (0..3).map(|corner| planes[corner][2] * corners[corner][3]).sum();
        let is_front = (area > 0.0) != (vertices.drawing.is_strip && first % 2 == 1);
        let planes = planes.map(|plane| plane.map(|factor| factor * area.signum()));
        area.is_normal().then_some(Self { vertices, first, size, corners, planes, is_front })
    }

    /// The least pixel that it could cover, and the one past the greatest.
    pub fn bounds(&self) -> [[u32; 2]; 2] {
        if self.corners.iter().any(|corner| corner[3] <= 0.0) {
            return [[0; 2], self.size];
        }
        let bound = |choose: fn(f64, f64) -> f64, margin: f64| {
            [0, 1].map(|axis| {
                let [a, b, c] = self.corners.map(|corner| corner[axis] / corner[3]);
                ((choose(choose(a, b), c) + margin) as u32).min(self.size[axis])
            })
        };
        [bound(f64::min, 0.0), bound(f64::max, 1.0)]
    }

    /// In proportion to the corners' weights at a pixel's centre.
    fn shares(&self, [x, y]: [u32; 2]) -> [f64; 3] {
        self.planes.map(|[along, down, base]| along * (f64::from(x) + 0.5) + down * (f64::from(y) + 0.5) + base)
    }

    /// The depth and `w`.
    fn position(&self, shares: [f64; 3]) -> [f64; 2] {
        let [z, w] = [2, 3].map(|axis| (0..3).map(|corner| shares[corner] * self.corners[corner][axis]).sum::<f64>());
        [z / w, w / shares.iter().sum::<f64>()]
    }

    /// The depth of a pixel, if it is covered. A centre on an edge belongs to the triangle below it or to its right.
    pub fn depth(&self, place: [u32; 2]) -> Option<f64> {
        let shares = self.shares(place);
        let is_inside = |(share, [along, down, _]): (f64, [f64; 3])| (share, along, down) > (0.0, 0.0, 0.0);
        let [depth, _] = self.position(shares);
        (shares.into_iter().zip(self.planes).all(is_inside) && (0.0..=1.0).contains(&depth)).then_some(depth)
    }

    pub fn input(&self, row: &Row, place: [u32; 2]) -> Result<[u32; 4]> {
        let mut shares = self.shares(place);
        let [depth, w] = self.position(shares);
        if row.is_screen_linear {
            shares = [0, 1, 2].map(|corner| shares[corner] * self.corners[corner][3]);
        }
        let [a, b, c] = shares.map(|share| share / shares.iter().sum::<f64>());
        let word = |value: f64| (value as f32).to_bits();
        let attribute = match (&*row.semantic, self.vertices.attribute(&row.semantic, true)) {
            ("SV_POSITION0", _) => {
                return Ok([f64::from(place[0]) + 0.5, f64::from(place[1]) + 0.5, depth, w].map(word));
            }
            (_, Some(attribute)) => attribute,
            ("SV_BARYCENTRICS0" | "SV_BARYCENTRICS1", _) => return Ok([a, b, c, 0.0].map(word)),
            ("SV_ISFRONTFACE0", _) => return Ok([self.is_front.into(); 4]),
            ("SV_PRIMITIVEID0", _) => return Ok([self.first / if self.vertices.drawing.is_strip { 1 } else { 3 }; 4]),
            (name, _) if name.starts_with("SV_") => return Ok([name.ends_with("COVERAGE0").into(); 4]),
            (name, _) => return Err(Error::fault(format!("the vertex shader has no output for {name}"))),
        };
        Ok([0, 1, 2, 3].map(|column| {
            let words = [0, 1, 2].map(|corner| attribute.read(self.vertices, self.first + corner, column));
            let [x, y, z] = words.map(|word| f64::from(f32::from_bits(word)));
            if row.is_flat { words[0] } else { word(a * x + b * y + c * z) }
        }))
    }
}
