//! `move_and_slide`: the script owns the velocity, and the mover only meets the world.

use anyhz::glam::DVec3;
use anyhz::{Decay, Law, Mover, Tuning};

/// What a body remembers from one `move_and_slide` to the next.
#[derive(Default)]
pub struct Slide {
    /// The script's velocity, which leaves out the floor's. It waits here until it is needed, so
    /// that walls act on the whole of it and not on each part as it is written.
    pub wish: Option<DVec3>,
    /// The last wish that was taken, before any wall acted on it.
    pub asked: Option<DVec3>,
    /// Whether the last move was upward. A body that only hangs by a ceiling is not on it, or a
    /// script that stops its rise there would never fall.
    pub rose: bool,
    pub was_on_floor: bool,
    pub has_collided: bool,
}

impl Slide {
    pub fn velocity(&self, mover: &Mover) -> DVec3 {
        self.wish.unwrap_or_else(|| mover.velocity() - mover.ground_velocity())
    }

    pub fn take_wish(&mut self) -> Option<DVec3> {
        self.wish.take().inspect(|&wish| self.asked = Some(wish))
    }

    /// Gives the velocity that the script asks of this move.
    pub fn begin(&mut self, mover: &Mover) -> DVec3 {
        let (asked, rose) = (self.asked.unwrap_or(self.velocity(mover)), mover.velocity().y > 0.0);
        *self = Self { rose, was_on_floor: mover.is_grounded(), ..Self::default() };
        asked
    }

    /// A body that lands on a platform keeps its own velocity, and is carried on top of that.
    pub fn end(&mut self, mover: &Mover) {
        let has_landed = mover.is_grounded() && !self.was_on_floor;
        self.wish = has_landed.then(|| mover.velocity().with_y(0.0));
    }
}

/// The same build, with no gravity or friction.
pub fn coasting(mut tuning: Tuning) -> Tuning {
    (tuning.gravity, tuning.fall_gravity, tuning.fall_brake) = (0.0, None, Decay::default());
    (tuning.force, tuning.flying) = Default::default();
    for handling in [&mut tuning.ground, &mut tuning.air] {
        handling.law = Law::Decay;
        (handling.friction, handling.pushback, handling.idle) = Default::default();
    }
    tuning
}
