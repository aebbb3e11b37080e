//! The nearest vector that satisfies a few half-spaces.

use arrayvec::ArrayVec;
use glam::DVec3;

use crate::limits::MAX_WALLS;
use crate::mover::tolerance::{PARALLEL, SLACK};

/// Room for two rules for every wall that a body holds, and two more.
pub type Bounds = ArrayVec<Bound, { 2 * MAX_WALLS + 2 }>;

/// The vectors `x` with `normal · x >= least`. The normal has unit length.
#[derive(Clone, Copy, Debug)]
pub struct Bound {
    pub normal: DVec3,
    pub least: f64,
}

impl Bound {
    /// How far inside the half-space `x` is.
    pub fn margin(&self, x: DVec3) -> f64 {
        self.normal.dot(x) - self.least
    }

    /// The nearest point to `x` on the plane.
    pub fn flatten(&self, x: DVec3) -> DVec3 {
        x - self.normal * self.margin(x)
    }
}

/// The nearest vector to `wish` within all the bounds, or `None` if they leave no room.
pub fn nearest(wish: DVec3, bounds: &[Bound]) -> Option<DVec3> {
    if bounds.iter().all(|bound| bound.margin(wish) >= 0.0) {
        return Some(wish);
    }
    // Planes that are all but parallel have no crease, so either may stand for both.
    let size = wish.length();
    let found = [SLACK, PARALLEL].into_iter().find_map(|slack| {
        on_boundary(wish, bounds, |x| {
            let least = -slack * (size + x.length());
            bounds.iter().all(|bound| bound.margin(x) >= least)
        })
    })?;
    // A corner that stops the wish must give a true zero, or a body at rest would creep.
    Some(if found.length() < SLACK * size { DVec3::ZERO } else { found })
}

/// The answer lies on a face, a crease or a corner. A point that `is_within` the bounds is the
/// nearest if each of its planes pushes and none pulls (Karush, Kuhn and Tucker).
fn on_boundary(wish: DVec3, bounds: &[Bound], is_within: impl Fn(DVec3) -> bool) -> Option<DVec3> {
    let pushing = bounds.iter().filter(|bound| bound.margin(wish) < 0.0);
    if let Some(on_face) = pushing.map(|bound| bound.flatten(wish)).find(|&x| is_within(x)) {
        return Some(on_face);
    }
    let on_crease = |a: &Bound, b: &Bound| {
        slide_onto(b, a.flatten(wish), a.normal.cross(b.normal).cross(a.normal))
    };
    for (a, b, _) in pairs(bounds) {
        let (cosine, margins) = (a.normal.dot(b.normal), (a.margin(wish), b.margin(wish)));
        let do_both_push = margins.0 <= cosine * margins.1 && margins.1 <= cosine * margins.0;
        if do_both_push && let Some(x) = on_crease(a, b).filter(|&x| is_within(x)) {
            return Some(x);
        }
    }
    let corners = pairs(bounds).flat_map(|(a, b, rest)| {
        let (start, crease) = (on_crease(a, b), a.normal.cross(b.normal));
        rest.iter().filter_map(move |c| slide_onto(c, start?, crease))
    });
    let distance = |x: &DVec3| x.distance_squared(wish);
    corners.filter(|&x| is_within(x)).min_by(|x, y| distance(x).total_cmp(&distance(y)))
}

/// Each two, with the bounds that come after them.
fn pairs(bounds: &[Bound]) -> impl Iterator<Item = (&Bound, &Bound, &[Bound])> {
    let places = (0..bounds.len()).flat_map(|i| (i + 1..bounds.len()).map(move |j| (i, j)));
    places.map(|(i, j)| (&bounds[i], &bounds[j], &bounds[j + 1..]))
}

/// Where the line through `x` along `direction` meets the bound's plane.
fn slide_onto(bound: &Bound, x: DVec3, direction: DVec3) -> Option<DVec3> {
    let (length, approach) = (direction.length(), bound.normal.dot(direction));
    (length > PARALLEL && approach.abs() > PARALLEL * length)
        .then(|| x - direction * (bound.margin(x) / approach))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Dykstra's alternating projections: slow, and plainly right.
    fn by_projections(wish: DVec3, bounds: &[Bound]) -> DVec3 {
        let (mut x, mut undone) = (wish, [DVec3::ZERO; 5]);
        for _ in 0..20_000 {
            for (bound, undo) in bounds.iter().zip(&mut undone) {
                let y = x + *undo;
                x = if bound.margin(y) < 0.0 { bound.flatten(y) } else { y };
                *undo = y - x;
            }
        }
        x
    }

    fn vector() -> impl Strategy<Value = DVec3> {
        prop::array::uniform3(-1.0..1.0).prop_map(DVec3::from)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1), cases: 100, ..Default::default()
        })]
        #[test]
        fn matches_alternating_projections(
            wish in vector(),
            planes in prop::collection::vec((vector(), -0.3..0.0), 1..=5),
        ) {
            let bounds: Bounds =
                planes.iter().map(|&(n, least)| Bound { normal: n.normalize(), least }).collect();
            let found = nearest(wish, &bounds).unwrap();
            prop_assert!(found.distance(by_projections(wish, &bounds)) < 1e-8);
        }
    }

    #[test]
    fn closing_walls_leave_no_room() {
        let walls = [DVec3::X, DVec3::NEG_X].map(|normal| Bound { normal, least: 0.1 });
        assert_eq!(nearest(DVec3::Z, &walls), None);
    }
}
