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
#[derive(Default)]
pub struct Simplex(ArrayVec<[Pair; 4]>);

/// The blend whose two points are closest.
#[derive(Clone, Copy)]
pub struct Nearest {
    /// From the solid's point to the body's.
    pub away: DVec3,
    pub solid: DVec3,
    /// A bit for each pair that has a part in it. There are four only if the shapes overlap.
    members: u8,
}

impl Simplex {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a pair, and keeps those that have a part in the nearest blend. `away` gives the way from
    /// a pair's point of the solid to its point of the body.
    pub fn add(&mut self, pair: Pair, away: impl Fn(&Pair) -> DVec3) -> Nearest {
        self.0.try_push(pair);
        let mut corners = [DVec3::ZERO; 4];
        corners.iter_mut().zip(&self.0).for_each(|(corner, pair)| *corner = away(pair));
        let nearest = self.nearest_among((1 << self.0.len()) - 1, &corners);
        let mut bits = (0..).map(|place| nearest.members >> place & 1);
        self.0.retain(|_| bits.next() == Some(1));
        nearest
    }

    fn nearest_among(&self, members: u8, corners: &[DVec3; 4]) -> Nearest {
        let places = (0..self.0.len()).filter(|place| members >> place & 1 == 1);
        let chosen: ArrayVec<[DVec3; 4]> = places.clone().map(|place| corners[place]).collect();
        let (away, weights) = project(&chosen);
        let weighted = places.zip(weights);
        // The origin is beyond the side that faces each corner of no weight, so the answer is on one
        // of those sides. A flattened simplex has weights of NaN, and all of its sides are tried.
        let beyond = weighted.clone().filter(|(_, weight)| *weight <= 0.0 || !weight.is_finite());
        beyond
            .map(|(place, _)| self.nearest_among(members ^ (1 << place), corners))
            .min_by(|a, b| a.away.length_squared().total_cmp(&b.away.length_squared()))
            .unwrap_or_else(|| {
                let solid = weighted.map(|(place, weight)| self.0[place].solid * weight).sum();
                Nearest { away, solid, members }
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
