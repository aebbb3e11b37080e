use anyhz::glam::DVec3;
use anyhz::{Error, Tuning};

use crate::adjust::float;
use crate::moment::Moment;
use crate::rule::{Role, Rule};
use crate::sense::Width;
use crate::settings::settings;

/// The depths at which swimming starts and stops, as shares of the body's height.
const CHEST: f64 = 0.65;
const HIPS: f64 = 0.4;

settings! {
    /// Swims in a zone that is deep enough to cover the chest. Jump goes up and crouch goes down. At
    /// the surface, a press of jump leaps out.
    pub struct Swim as "swim" {
        /// The layer of the zones that are water, counted from 1.
        layer: u32 = 2, from 1 to 32;
        /// How fast it goes.
        speed: f64 = 4.0, in "m/s", from 0.01 to 10_000;
        /// The rate at which the water takes and gives speed. If low, a dive goes deep.
        drag: f64 = 4.0, in "/s", from 0.01 to 10_000, slider 20;
        /// The speed at which an idle body floats up. Below zero it sinks.
        buoyancy: f64 = 0.5, in "m/s", from -10_000 to 10_000, slider 5;
        /// The height of a leap from the surface.
        jump_height: f64 = 1.5, in "m";
        /// Whether swimming forward follows the [aim](anyhz::Mover::set_aim) up and down.
        follows_aim: bool = true;
    }
}

impl Rule for Swim {
    fn role(&self) -> Role {
        Role::Support
    }

    fn is_due(&self, now: &Moment) -> Option<DVec3> {
        self.is_under(now, CHEST).then_some(DVec3::ZERO)
    }

    fn carry_on(&self, now: &mut Moment) -> Result<bool, Error> {
        let (velocity, is_at_surface) = (now.stride(), !self.is_under(now, CHEST));
        if is_at_surface && now.is_jump_pressed() {
            now.jump(now.mover.carry(), velocity, self.jump_height)?;
            return Ok(false);
        }
        // Only at a poll, since a beach gives the rise back, which is an event of its own.
        if is_at_surface && velocity.y > 0.0 && now.is_alarm() && !is_at_step(now) {
            now.set_stride(now.mover.carry(), velocity.with_y(0.0))?;
        }
        Ok(!is_at_surface || self.is_under(now, HIPS))
    }

    fn adjust(&self, now: &Moment, tuning: &mut Tuning) -> Result<(), Error> {
        let mut course = now.course(self.follows_aim) + DVec3::Y * (self.buoyancy / self.speed);
        if is_at_step(now) {
            course.y = course.y.max(1.0);
        } else if !self.is_under(now, CHEST) {
            course.y = course.y.min(0.0);
        }
        float(now, tuning, course, self.speed, self.drag)
    }

    fn carrier(&self, now: &Moment) -> Option<DVec3> {
        Some(now.flow(self.layer))
    }

    fn is_watching(&self, now: &Moment) -> bool {
        now.touches_zone(self.layer)
    }
}

impl Swim {
    fn is_under(&self, now: &Moment, share: f64) -> bool {
        now.is_covered(self.layer, share, Width::Axis)
    }
}

/// Whether the walk presses into something that the feet could step onto. A body in water does not step.
fn is_at_step(now: &Moment) -> bool {
    let Tuning { step_height, height, min_step_depth, .. } = *now.mover.tuning();
    let lift = DVec3::Y * step_height.min(height / 3.0);
    now.wall_ahead().is_some_and(|wall| {
        let onto = wall.normal * -min_step_depth;
        now.cast(lift, onto).is_none() && now.drop_to_ground(lift + onto, lift.y).is_some()
    })
}
