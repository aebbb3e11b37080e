//! A body in the crease between two slopes that each pull it to the other. Its swings get ever
//! shorter and quicker, and what they tend to is a path along the crease.

use glam::DVec3;

use super::state::State;
use crate::math::{sqrt, with_height};
use crate::mover::contact::Body;
use crate::mover::controls::laws;
use crate::mover::law::{Drive, Wish};
use crate::mover::tolerance::{CREEP, TOUCHING};
use crate::tuning::Tuning;

/// The velocity and the wish along the crease, if the body has all but stopped swinging across it.
pub fn along(State { body, tuning, .. }: &State, drive: &Drive) -> Option<(DVec3, Wish)> {
    let (near, far) = (body.ground()?, body.crease()?);
    (body.walls.is_empty() && far.gap(body.position) <= TOUCHING).then_some(())?;
    let across = with_height(near.slope() - far.slope(), 0.0).try_normalize()?;
    let velocity = body.steered_velocity();
    (velocity.dot(across).abs() <= CREEP).then_some(())?;

    let velocity = velocity.reject_from_normalized(across);
    let [near_pull, far_pull] = [near, far].map(|side| laws::slope_pull(body, tuning, side.normal));
    let pulled = |share: f64| Wish {
        force: drive.wish.force + (far_pull - near_pull) * share,
        ..drive.wish
    };
    let [from_near, from_far] = [0.0, 1.0]
        .map(|share| Drive { wish: pulled(share), ..*drive }.acceleration(velocity).dot(across));
    (from_near < 0.0 && from_far > 0.0).then(|| {
        // It spends such a share of its time on the far side that the two cancel.
        let wish = pulled(from_near / (from_near - from_far));
        (velocity, wish.map(|vector| vector.reject_from_normalized(across)))
    })
}

/// Takes back the speed that the near side gave while the body, unseen within the skin of a sweep, was
/// already past the crease. That would feed the swing for ever. `before` is the body on the near side.
pub fn undo_overshoot(body: &mut Body, before: &Body, tuning: &Tuning) -> Option<()> {
    let (near, far) = (before.ground()?, body.ground()?);
    let lift = body.position.y - before.position.y;
    (TOUCHING < lift && lift <= body.shape().hover()).then_some(())?;
    let kink = with_height(far.slope() - near.slope(), 0.0);
    let across = kink.try_normalize()?;
    let [near_pull, far_pull] = [near, far].map(|side| laws::slope_pull(body, tuning, side.normal));
    let work = (near_pull - far_pull).dot(across) * lift / kink.length();
    let speed = body.steered_velocity().dot(across);
    (work > 0.0 && speed > 0.0)
        .then(|| body.velocity -= across * (speed - sqrt((speed * speed - 2.0 * work).max(0.0))))
}
