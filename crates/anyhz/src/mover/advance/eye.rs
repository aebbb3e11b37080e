//! The eye, which glides where the body steps or crouches. It follows the motion and has no part
//! in it.

use glam::{DVec2, DVec3};

use crate::clock::{self, Nanos};
use crate::math::Fade;
use crate::mover::contact::Body;
use crate::tuning::Tuning;

/// Its y in the world at the start of a segment. So when the body or its head is moved within an
/// instant, the eye stays where it was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye(pub f64);

impl Eye {
    pub fn at_rest(body: &Body, tuning: &Tuning) -> Self {
        Self(body.position.y + resting_height(body, tuning))
    }

    /// Its height above the body, which has got to `position` at `elapsed` into the segment.
    pub fn height(self, body: &Body, tuning: &Tuning, elapsed: Nanos, position: DVec3) -> f64 {
        let (rest, t) = (resting_height(body, tuning), clock::seconds(elapsed));
        let lag = self.0 - (body.position.y + rest);
        let rise = position.y - body.position.y - body.ground_velocity().y * t;
        let climbed = if body.ground_slope() == DVec2::ZERO { 0.0 } else { rise };
        if lag == 0.0 && climbed == 0.0 {
            return rest;
        }
        // `d lag / dt = -rate lag - climb`, with the climb at its mean since the start.
        let fade = Fade::new(tuning.eye_glide.rate, t);
        let lag = lag * fade.kept - if elapsed == 0 { 0.0 } else { climbed / t * fade.coasted() };
        (rest + lag).clamp(tuning.radius.min(rest), tuning.height + tuning.step_height)
    }
}

fn resting_height(body: &Body, tuning: &Tuning) -> f64 {
    let shape = body.shape();
    shape.height - tuning.eye_depth.min(shape.height / 2.0)
}
