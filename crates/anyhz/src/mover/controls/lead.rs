//! A law that takes the place of the walk's, for a body that is led along a path.

use glam::DVec3;

use crate::mover::contact::{Body, Support};
use crate::mover::law::{Drive, Rule, Wish};
use crate::mover::tolerance::LIFT_OFF;

/// Velocities are relative to the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lead {
    /// At the start of each segment. What a wall took of it in the last is not made up.
    pub velocity: DVec3,
    /// It goes straight to this velocity, at `strength` m/s².
    pub goal: DVec3,
    pub strength: f64,
    /// Whether it takes the place of the vertical law too.
    pub rises: bool,
}

impl Lead {
    pub fn start(&self, body: &mut Body) {
        // An overhang may put it straight back, so this is news only if the flight lasts.
        if self.rises
            && self.velocity.y > LIFT_OFF
            && let Support::Standing(ground) = body.support
        {
            (body.support, body.lost_ground) =
                (Support::Skimming(ground), Some((body.time, ground)));
        }
        body.velocity = self.velocity_of(body);
    }

    /// The body as it sets out, were there no walls.
    pub fn unhindered(&self, body: &Body) -> Body {
        Body { velocity: self.velocity_of(body), walls: Default::default(), ..*body }
    }

    fn velocity_of(&self, body: &Body) -> DVec3 {
        let velocity = body.ground_velocity() + self.velocity;
        let keeps_rise = !self.rises || body.is_grounded();
        if keeps_rise { velocity.with_y(body.velocity.y) } else { velocity }
    }

    pub fn drive(&self, body: &Body) -> Drive {
        let goal = if body.build.is_flying { self.goal } else { self.goal.with_y(0.0) };
        let wish = Wish { walk: goal.normalize_or_zero(), force: DVec3::ZERO };
        Drive { speed: goal.length(), wish, rule: Rule::Approach(self.strength) }
    }
}
