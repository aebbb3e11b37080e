//! `set_jump` from the engine's floor, with the tuning's buffer, coyote time and cut.

use std::time::Duration;

use anyhz::Mover;
use anyhz::glam::DVec3;

use crate::body::host::Host;

/// Times are on the mover's clock.
#[derive(Default)]
pub struct Jump {
    /// A press that waits for a landing.
    pressed_at: Option<Duration>,
    /// When it walked off the floor.
    left_at: Option<Duration>,
    /// Whether it is going up from a jump, which a release then cuts.
    is_rising: bool,
    /// Whether it has jumped since the last move, of which the engine's floor knows nothing.
    has_jumped: bool,
}

impl Jump {
    pub fn is_on_floor(&self, host: &impl Host) -> bool {
        host.floor_normal().is_some() && !self.has_jumped
    }

    pub fn is_ready(&self, host: &impl Host, mover: &Mover) -> bool {
        let has_floor =
            self.is_on_floor(host) || is_within(self.left_at, mover.tuning().coyote_time, mover);
        has_floor && mover.tuning().jump_height > 0.0
    }

    pub fn press(&mut self, mover: &Mover) {
        self.pressed_at = Some(mover.time());
    }

    pub fn release(&mut self, host: &mut impl Host, mover: &Mover) {
        let rise = host.velocity().dot(host.up());
        if std::mem::take(&mut self.is_rising) && rise > 0.0 {
            host.set_velocity(host.velocity() - host.up() * rise * (1.0 - mover.tuning().jump_cut));
        }
    }

    /// Takes note of a move that began with the body on the floor or not, and rising or not.
    pub fn follow(&mut self, host: &impl Host, mover: &Mover, was_on_floor: bool, rose: bool) {
        if was_on_floor {
            self.left_at = (host.floor_normal().is_none() && !rose).then(|| mover.time());
        }
        self.is_rising &= host.velocity().dot(host.up()) > 0.0;
        self.has_jumped = false;
    }

    /// The velocity to jump at, if a press is waiting and now can.
    pub fn take(&mut self, host: &impl Host, mover: &Mover) -> Option<DVec3> {
        let (tuning, is_held) = (mover.tuning(), mover.is_jump_held());
        let is_waiting = is_within(self.pressed_at, tuning.jump_buffer, mover);
        (is_waiting && self.is_ready(host, mover)).then_some(())?;
        let kept = if is_held { 1.0 } else { tuning.jump_cut };
        let rise = (2.0 * tuning.gravity * tuning.jump_height).sqrt() * kept;
        self.note_jump(is_held);
        Some(host.velocity().reject_from_normalized(host.up()) + host.up() * rise)
    }

    pub fn note_jump(&mut self, can_be_cut: bool) {
        *self = Self { is_rising: can_be_cut, has_jumped: true, ..Self::default() };
    }
}

fn is_within(then: Option<Duration>, seconds: f64, mover: &Mover) -> bool {
    then.is_some_and(|then| mover.time().saturating_sub(then).as_secs_f64() <= seconds)
}
