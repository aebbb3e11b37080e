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
///
/// The answer is `wish` or lies on a face, a crease or a corner, so it tries each.
pub fn nearest(wish: DVec3, bounds: &[Bound]) -> Option<DVec3> {
    if bounds.iter().all(|bound| bound.margin(wish) >= 0.0) {
        return Some(wish);
    }
    // Planes that are all but parallel have no crease, so either may stand for both.
    nearest_within(wish, bounds, SLACK).or_else(|| nearest_within(wish, bounds, PARALLEL))
}

/// The answer may miss a bound by `slack`, relative to the size of the problem.
fn nearest_within(wish: DVec3, bounds: &[Bound], slack: f64) -> Option<DVec3> {
    let (size, mut best) = (wish.length(), None::<DVec3>);
    let mut offer = |x: DVec3| {
        let is_within = |slack: f64| bounds.iter().all(|bound| bound.margin(x) >= -slack);
        if best.is_none_or(|best| x.distance_squared(wish) < best.distance_squared(wish))
            && is_within(slack * (size + x.length()))
        {
            best = Some(x);
        }
    };
    for (i, a) in bounds.iter().enumerate() {
        let on_face = a.flatten(wish);
        offer(on_face);
        for (j, b) in bounds.iter().enumerate().skip(i + 1) {
            let crease = a.normal.cross(b.normal);
            let Some(on_crease) = slide_onto(b, on_face, crease.cross(a.normal)) else { continue };
            offer(on_crease);
            // Upright walls make no corners, and a crowd has little else.
            let across = bounds[j + 1..].iter().filter(|c| c.normal.dot(crease) != 0.0);
            across.filter_map(|c| slide_onto(c, on_crease, crease)).for_each(&mut offer);
        }
    }
    // A corner that stops the wish must give a true zero, or a body at rest would creep.
    best.map(|x| if x.length() < SLACK * size { DVec3::ZERO } else { x })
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
