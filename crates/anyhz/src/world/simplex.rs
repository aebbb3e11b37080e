//! The heart of the Gilbert-Johnson-Keerthi search: the nearest that a few points of the body come
//! to a few points of a solid.

use glam::DVec3;
use tinyvec::ArrayVec;

/// A point of the body, from its centre, and a point of the solid.
#[derive(Clone, Copy, Default)]
pub struct Pair {
    pub body: DVec3,
    pub solid: DVec3,
}

/// Any blend of its pairs is a pair too, since both shapes are convex.
#[derive(Clone, Copy, Default)]
pub struct Simplex(ArrayVec<[Pair; 4]>);

/// The blend whose two points are closest.
#[derive(Clone, Copy)]
pub struct Nearest {
    /// From the solid's point to the body's.
    pub away: DVec3,
    pub solid: DVec3,
    /// The pairs that have a part in it. There are four only if the shapes overlap.
    pub simplex: Simplex,
}

impl Simplex {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn with(mut self, pair: Pair) -> Self {
        self.0.try_push(pair);
        self
    }

    /// `away` gives the way from a pair's point of the solid to its point of the body.
    pub fn nearest(self, away: &impl Fn(&Pair) -> DVec3) -> Nearest {
        let corners: ArrayVec<[DVec3; 4]> = self.0.iter().map(away).collect();
        let (foot, weights) = project(&corners);
        // The origin is beyond the side that faces each corner of no weight, so the answer is on one
        // of those sides. A flattened simplex has weights of NaN, and all of its sides are tried.
        let beyond = (0..corners.len()).filter(|&i| weights[i] <= 0.0 || !weights[i].is_finite());
        let on_sides = beyond.map(|i| {
            let mut side = self;
            side.0.remove(i);
            side.nearest(away)
        });
        on_sides
            .min_by(|a, b| a.away.length_squared().total_cmp(&b.away.length_squared()))
            .unwrap_or_else(|| Nearest {
                away: foot,
                solid: self.0.iter().zip(weights).map(|(pair, weight)| pair.solid * weight).sum(),
                simplex: self,
            })
    }
}

/// The nearest point to the origin on the line, plane or space through `corners`, and its weights.
/// It is made of cross products, which keep its direction true however short it is.
fn project(corners: &[DVec3]) -> (DVec3, [f64; 4]) {
    let shares = |parts: [f64; 4]| parts.map(|part| part / parts.iter().sum::<f64>());
    match *corners {
        [a, b] => {
            let line = b - a;
            let foot = line.cross(a.cross(line)) / line.length_squared();
            (foot, shares([b.dot(line), -a.dot(line), 0.0, 0.0]))
        }
        [a, b, c] => {
            let normal = (b - a).cross(c - a);
            let area = |from: DVec3, to: DVec3| from.cross(to - from).dot(normal);
            (a.project_onto(normal), shares([area(b, c), area(c, a), area(a, b), 0.0]))
        }
        [a, b, c, d] => {
            let volume = |p: DVec3, q: DVec3, r: DVec3| p.dot((q - p).cross(r - p));
            let volumes = [volume(b, c, d), volume(a, d, c), volume(a, b, d), volume(a, c, b)];
            (DVec3::ZERO, shares(volumes))
        }
        _ => (corners[0], [1.0, 0.0, 0.0, 0.0]),
    }
}
