//! A body in the crease between two slopes that each pull it to the other. Its swings get ever
//! shorter and quicker, and what they tend to is a path along the crease.

use glam::DVec3;

use super::state::State;
use crate::math::with_height;
use crate::mover::contact::Surface;
use crate::mover::contact::steer::Steered;
use crate::mover::controls::laws;
use crate::mover::law::{Drive, Wish};
use crate::mover::tolerance::SWING;

/// The steering along the crease, if the body would be back in it within a `SWING`.
pub fn along(State { body, controls, tuning, .. }: &State, drive: &Drive) -> Option<Steered> {
    let (near, far) = (body.ground()?, body.crease.as_ref()?);
    (body.clearance(far) <= body.shape().near()).then_some(())?;
    // Where a wall ends the crease, the swings run along that.
    let wall = body.walls.iter().find(|wall| body.clearance(wall) == 0.0);
    let across = with_height(near.slope() - far.slope(), 0.0)
        .reject_from_normalized(wall.map_or(DVec3::ZERO, Surface::outward))
        .try_normalize()?;
    let (speed, velocity) = (body.steered_velocity().dot(across), body.steered_velocity());
    let velocity = velocity - across * speed;

    let [near_pull, far_pull] =
        [near, far].map(|side| laws::slope_pull(controls, body, tuning, side.normal));
    let pulled = |share: f64| Wish {
        force: drive.wish.force + (far_pull - near_pull) * share,
        ..drive.wish
    };
    let [from_near, from_far] = [0.0, 1.0]
        .map(|share| Drive { wish: pulled(share), ..*drive }.acceleration(velocity).dot(across));
    let pull = if speed > 0.0 { -from_near } else { from_far };
    (from_near < 0.0 && from_far > 0.0 && 2.0 * speed.abs() <= pull * SWING).then(|| {
        // It spends such a share of its time on the far side that the two cancel.
        let wish = pulled(from_near / (from_near - from_far));
        let wish = wish.map(|vector| vector.reject_from_normalized(across));
        Steered { drift: DVec3::ZERO, velocity, wish }
    })
}
