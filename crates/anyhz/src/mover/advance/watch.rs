//! Instants within a segment that a game may want to act at. They stop the clock, and do not cut
//! the segment, so a game that does nothing there changes no bit.

use crate::clock::{self, Nanos};
use crate::mover::contact::{Body, Path};
use crate::mover::tolerance::LIFT_OFF;

/// Times from the start of the segment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Watches {
    /// When a rise ends.
    pub apex: Option<Nanos>,
    /// When the body is clear of the last wall that it touches.
    pub off_walls: Option<Nanos>,
}

impl Watches {
    pub fn new(body: &Body, path: &Path, span: Nanos) -> Self {
        let carry = body.ground_velocity().y;
        let is_rising = |elapsed| path.at(elapsed).1.y > carry;
        let is_on_wall = |elapsed| body.is_on_wall(elapsed, body.position + path.at(elapsed).0);
        let end_of = |lasts: &dyn Fn(Nanos) -> bool| {
            Some(clock::last_before(span, |elapsed| !lasts(elapsed))? + 1)
        };
        // Along a crease the rise is mostly rounding, and ends many times a second.
        let rises = !body.is_on_foot() && !body.is_wedged() && body.velocity.y > carry;
        // On a planet, the turn at the segment's end adds to the rise, which may then go on.
        let is_last = || {
            let gain = body.steered_velocity().length_squared() * body.field.bend;
            let next = path.at(span).1.y + gain * clock::seconds(span);
            (next..body.velocity.y).contains(&(carry + LIFT_OFF))
        };
        let has_apex = rises && (body.field.bend == 0.0 || is_last());
        Self {
            apex: has_apex.then(|| end_of(&is_rising)).flatten(),
            off_walls: body.is_on_wall(0, body.position).then(|| end_of(&is_on_wall)).flatten(),
        }
    }

    pub fn next_after(&self, elapsed: Nanos) -> Option<Nanos> {
        self.apex.into_iter().chain(self.off_walls).filter(|&time| time > elapsed).min()
    }
}
