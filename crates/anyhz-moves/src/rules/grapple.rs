use anyhz::glam::DVec3;
use anyhz::{Error, EventKind, Tether, Tuning};

use crate::adjust::go_straight;
use crate::moment::Moment;
use crate::rule::{Role, Rule};
use crate::settings::settings;

/// In metres. The mover lets a rope out until it reaches the body.
const SHORTEST_ROPE: f64 = 0.1;

settings! {
    /// Hooks the solid that the [aim](anyhz::Mover::set_aim) points at, until the button `grapple` is
    /// released or jump is pressed. The hook stays where it struck, even on a solid that moves.
    pub struct Grapple as "grapple" {
        /// How far it reaches from the eye.
        range: f64 = 30.0, in "m", from 0 to 5_000, slider 100;
        /// Whether the body swings on the rope. Otherwise it is pulled straight to the hook.
        swings: bool = true;
        /// The speed of a pull.
        pull_speed: f64 = 20.0, in "m/s", from 0.01 to 10_000;
        /// How hard the walk pushes a swing.
        steering: f64 = 6.0, in "m/s²";
        /// From letting go to the next throw.
        cooldown: f64 = 0.2, in "s";
    }
}

impl Grapple {
    /// The [button](anyhz::Mover::set_button) that it answers to.
    pub const BUTTON: &'static str = Self::NAME;
}

impl Rule for Grapple {
    fn role(&self) -> Role {
        Role::State
    }

    /// Remembers the hook's place.
    fn is_due(&self, now: &Moment) -> Option<DVec3> {
        let way = now.aim().try_normalize().filter(|_| now.is_pressed(Self::BUTTON))?;
        now.look(way * self.range).map(|hit| hit.point)
    }

    fn start(&self, now: &mut Moment) -> Result<(), Error> {
        if self.swings {
            let mut rope = Tether::new(now.record.vector, SHORTEST_ROPE);
            rope.steering = self.steering;
            return now.mover.set_tether(Some(rope));
        }
        let line = now.record.vector - now.eye();
        now.last_for(line.length() / self.pull_speed);
        now.mover.set_velocity(line.normalize_or_zero() * self.pull_speed)
    }

    fn carry_on(&self, now: &mut Moment) -> Result<bool, Error> {
        let is_hooked = if self.swings { now.mover.tether().is_some() } else { !now.is_time_up() };
        let has_jumped = matches!(now.event, EventKind::Jumped | EventKind::JumpRefused);
        Ok(is_hooked && !has_jumped && now.mover.is_button_held(Self::BUTTON))
    }

    fn adjust(&self, _: &Moment, tuning: &mut Tuning) -> Result<(), Error> {
        if !self.swings {
            go_straight(tuning);
        }
        Ok(())
    }

    fn cooldown(&self) -> f64 {
        self.cooldown
    }
}
