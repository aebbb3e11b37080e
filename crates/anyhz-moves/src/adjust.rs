//! Changes to a tuning that several moves make.

use anyhz::glam::DVec3;
use anyhz::{Decay, Error, Handling, Heading, Law, Tuning};

use crate::moment::Moment;
use crate::settings::MOST;

/// Nothing steers or slows the body.
pub fn coast(handling: &mut Handling) {
    decay_at(handling, Decay::ZERO);
}

/// Nothing changes the vertical speed. A force cancels gravity, which a jump's launch still needs.
pub fn weightless(now: &Moment, tuning: &mut Tuning) {
    tuning.force[1] = (tuning.gravity * now.mover.gravity_scale()).min(MOST);
    (tuning.fall_gravity, tuning.hang_speed) = (None, 0.0);
    (tuning.terminal_velocity, tuning.glide_terminal_velocity) = (MOST, MOST);
}

/// The body keeps its velocity, until it meets something.
pub fn go_straight(now: &Moment, tuning: &mut Tuning) {
    (tuning.force, tuning.slope_gravity) = ([0.0; 3], 0.0);
    weightless(now, tuning);
    coast(&mut tuning.ground);
    coast(&mut tuning.air);
}

/// A fall speeds up at `gravity`, whether or not jump is held.
pub fn sink(tuning: &mut Tuning, gravity: f64) {
    (tuning.fall_gravity, tuning.hang_speed) = (Some(gravity), 0.0);
    tuning.glide_terminal_velocity = tuning.terminal_velocity;
}

/// The velocity decays, at `response` a second, to `speed` times `course` cut to a length of 1.
///
/// The walk and the climb are the game's to set. A force `f` moves the goal of a decay by
/// `f / rate`, so one makes up the difference. The rate is held to what leaves that force in range.
pub fn float(
    now: &Moment,
    tuning: &mut Tuning,
    course: DVec3,
    speed: f64,
    response: f64,
) -> Result<(), Error> {
    let rate = response.min(MOST / 2.0 / speed);
    let held = now.walk().with_y(now.mover.climb()).clamp_length_max(1.0);
    let force = DVec3::from(tuning.force) + (course.clamp_length_max(1.0) - held) * speed * rate;
    tuning.force = force.to_array().map(|part| part.clamp(-MOST, MOST));
    (tuning.flying, tuning.air.speed) = (true, speed);
    decay_at(&mut tuning.air, Decay::from_rate(rate)?);
    Ok(())
}

fn decay_at(handling: &mut Handling, decay: Decay) {
    (handling.law, handling.heading) = (Law::Decay, Heading::Horizontal);
    (handling.friction, handling.pushback, handling.idle) = (decay, decay, None);
}
