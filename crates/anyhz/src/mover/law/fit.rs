//! A curve for an acceleration that has no closed form.
//!
//! This is collocation: the acceleration is the cubic that is right at Lobatto's four nodes, which
//! makes the end of the curve right to sixth order. The span follows from the start alone.

use glam::DVec3;

use super::steering::{Form, Steering};
use crate::clock::{self, Nanos};
use crate::limits::LONGEST;
use crate::math;
use crate::mover::tolerance::FIT_ERROR;

/// `0`, `(1 ∓ 1/√5) / 2` and `1`, as shares of the span.
const NODES: [f64; 4] = [0.0, 0.276_393_202_250_021, 0.723_606_797_749_979, 1.0];

/// Each round of Picard's iteration gains an order.
const ROUNDS: usize = 6;

/// The motion from the velocity `start`, and how long it holds. `acceleration` is given the
/// seconds, the displacement and the velocity.
pub fn fit(start: DVec3, acceleration: impl Fn(f64, DVec3, DVec3) -> DVec3) -> (Steering, Nanos) {
    let first = acceleration(0.0, DVec3::ZERO, start);
    let along = |curve: &Steering, t: f64| {
        let (moved, velocity) = curve.at(t);
        acceleration(t, moved, velocity)
    };
    let mut nanos = LONGEST;
    while nanos > 1 {
        let span = clock::seconds(nanos);
        let (mut curve, mut terms) = (Steering::steady(start, first), [first; 4]);
        for _ in 0..ROUNDS {
            terms = through(NODES.map(|node| along(&curve, node * span)));
            curve.form = Form::Cubic { terms, span };
        }
        // The cubic is furthest out in the middle, and that error goes as the fifth power of the span.
        // A jump in the law near the end can be stepped over in every other round, and shows only there.
        let miss = |share: f64| {
            let fitted = terms.iter().rev().fold(DVec3::ZERO, |rest, &term| term + rest * share);
            fitted.distance(along(&curve, span * share))
        };
        let error = miss(0.5).max(miss(1.0)) * span;
        if error <= FIT_ERROR {
            return (curve, nanos);
        }
        let share = 0.8 * math::pow(FIT_ERROR / error, 0.2);
        nanos = clock::rounded_down(span * share.max(0.1));
    }
    (Steering::steady(start, first), 1)
}

/// The terms of the cubic that has these values at the nodes, by Newton's divided differences.
fn through(mut terms: [DVec3; 4]) -> [DVec3; 4] {
    for order in 1..4 {
        for n in (order..4).rev() {
            terms[n] = (terms[n] - terms[n - 1]) / (NODES[n] - NODES[n - order]);
        }
    }
    for order in (1..3).rev() {
        for n in order..3 {
            terms[n] -= terms[n + 1] * NODES[order];
        }
    }
    terms
}

/// Ends a piece at the first nanosecond whose displacement and velocity break its rule.
pub fn while_true(
    (curve, span): (Steering, Nanos),
    holds: impl Fn(DVec3, DVec3) -> bool,
) -> (Steering, Nanos) {
    let span = span.min(LONGEST);
    let broken = clock::last_before(span, |elapsed| {
        let (moved, velocity) = curve.at(clock::seconds(elapsed));
        !holds(moved, velocity)
    });
    (curve, broken.map_or(span, |last| last + 1))
}
