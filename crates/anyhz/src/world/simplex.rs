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

    /// The longest way from its latest point of the solid to another. Near the end of a search that
    /// runs along the edge that the body meets, if it meets one.
    pub fn edge(&self) -> Option<DVec3> {
        let (last, others) = self.0.split_last()?;
        let ways = others.iter().map(|other| other.solid - last.solid);
        ways.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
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
        let (mut places, mut count) = ([0; 4], 0);
        for place in (0..4).filter(|place| members >> place & 1 == 1) {
            (places[count], count) = (place, count + 1);
        }
        let (away, weights) = project(&places.map(|place| corners[place])[..count]);
        let (mut nearest, mut solid) = (None::<Nearest>, DVec3::ZERO);
        for (&place, weight) in places[..count].iter().zip(weights) {
            solid += self.0[place].solid * weight;
            // The origin is beyond the side that faces each corner of no weight, so the answer is on one
            // of those sides. A flattened simplex has weights of NaN, and all of its sides are tried.
            if weight <= 0.0 || !weight.is_finite() {
                let side = self.nearest_among(members ^ (1 << place), corners);
                let is_nearer =
                    |best: Nearest| side.away.length_squared() < best.away.length_squared();
                nearest = if nearest.is_none_or(is_nearer) { Some(side) } else { nearest };
            }
        }
        nearest.unwrap_or(Nearest { away, solid, members })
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
