use anyhz::glam::DVec3;
use anyhz::{Decay, Error, Law, Tuning};

use crate::moment::Moment;
use crate::rule::{Role, Rule};
use crate::sense::level;
use crate::settings::{MOST, settings};

settings! {
    /// Slides on crouching at a run, or on landing crouched. Slopes speed it up.
    pub struct Slide as "slide" {
        /// The least speed that starts one.
        min_speed: f64 = 6.0, in "m/s";
        /// A slower run is boosted to this.
        speed: f64 = 14.0, in "m/s";
        /// The rate at which it slows. If low, it goes far.
        friction: f64 = 1.2, in "/s", slider 20;
        /// It ends under this speed, which is at most `speed`.
        end_speed: f64 = 4.0, in "m/s";
        /// How hard the walk turns it.
        steering: f64 = 12.0, in "m/s²";
        /// The share of gravity that pulls it down a slope.
        slope_gravity: f64 = 1.0, from 0 to 10;
        /// For how long at most. Zero is no limit.
        duration: f64 = 0.0, in "s";
        /// From the end of one to the start of the next.
        cooldown: f64 = 0.0, in "s";
        /// Above zero, it slows at this steady rate, and not by `friction`.
        braking: f64 = 0.0, in "m/s²", slider 50;
        /// Whether a tap of crouch is enough. Otherwise it ends when crouch is released.
        outlasts_crouch: bool = false;
    }
}

impl Rule for Slide {
    fn role(&self) -> Role {
        Role::State
    }

    fn is_due(&self, now: &Moment) -> Option<DVec3> {
        let is_due = is_low(now) && now.record.uses == 0 && now.stride().length() >= self.min_speed;
        is_due.then_some(DVec3::ZERO)
    }

    fn start(&self, now: &mut Moment) -> Result<(), Error> {
        now.last_for(self.duration);
        let boost = (self.speed - now.stride().length()).max(0.0);
        now.mover.add_impulse(now.mover.to_world(level(now.stride()) * boost))
    }

    fn carry_on(&self, now: &mut Moment) -> Result<bool, Error> {
        let has_time = self.duration == 0.0 || !now.is_time_up();
        let is_down = is_low(now) || (self.outlasts_crouch && now.mover.is_grounded());
        Ok(has_time && is_down && now.stride().length() > self.end_speed)
    }

    /// The walk pushes only until the body makes half of `end_speed` along it. So it turns a slide,
    /// and cannot keep one going.
    fn adjust(&self, _: &Moment, tuning: &mut Tuning) -> Result<(), Error> {
        let ground = &mut tuning.ground;
        (ground.law, ground.friction) = (Law::Strafe, Decay::from_rate(self.friction)?);
        (ground.speed, ground.stop_speed) = (self.end_speed / 2.0, 0.0);
        ground.acceleration = self.steering;
        if self.braking > 0.0 {
            // Below its stop speed, the law's friction is steady.
            (ground.friction, ground.stop_speed) = (Decay::from_rate(self.braking / MOST)?, MOST);
        }
        tuning.stays_low |= self.outlasts_crouch;
        (tuning.slope_gravity, tuning.crouch_speed_scale) = (self.slope_gravity, 1.0);
        Ok(())
    }

    fn is_watching(&self, now: &Moment) -> bool {
        now.record.is_active
    }

    fn refills(&self, now: &Moment) -> bool {
        !is_low(now)
    }

    fn cooldown(&self) -> f64 {
        self.cooldown
    }
}

fn is_low(now: &Moment) -> bool {
    now.mover.is_crouch_held() && now.mover.is_grounded()
}
