use anyhz::glam::DVec3;
use anyhz::{Error, EventKind, Hit, Tether, Tuning};

use crate::adjust::go_straight;
use crate::moment::Moment;
use crate::rule::{Role, Rule};
use crate::settings::{MOST, settings};

/// In metres. The mover lets a rope out until it reaches the body.
const SHORTEST_ROPE: f64 = 0.1;

settings! {
    /// Hooks the solid that the [aim](anyhz::Mover::set_aim) points at, until the button `grapple` is
    /// released or jump is pressed. The hook holds to its solid, as that moves and turns, and lets go if that is taken away.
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

    fn throw(&self, now: &Moment) -> Option<Hit> {
        now.look(now.aim().try_normalize()? * self.range)
    }
}

impl Rule for Grapple {
    fn role(&self) -> Role {
        Role::State
    }

    /// Remembers the hook's place.
    fn is_due(&self, now: &Moment) -> Option<DVec3> {
        now.is_pressed(Self::BUTTON).then(|| self.throw(now))?.map(|hit| hit.point)
    }

    /// A pull has a rope too, which is slack and only follows the hook.
    fn start(&self, now: &mut Moment) -> Result<(), Error> {
        let mut rope =
            Tether::new(now.record.vector, if self.swings { SHORTEST_ROPE } else { MOST });
        rope.velocity = self.throw(now).map_or(DVec3::ZERO, |hit| hit.velocity);
        rope.steering = self.steering;
        now.mover.set_tether(Some(rope))?;
        if self.swings {
            return Ok(());
        }
        let line = now.record.vector - now.eye();
        now.last_for(line.length() / self.pull_speed);
        now.mover.set_velocity(rope.velocity + line.normalize_or_zero() * self.pull_speed)
    }

    fn carry_on(&self, now: &mut Moment) -> Result<bool, Error> {
        let Some(rope) = now.mover.tether() else { return Ok(false) };
        now.record.vector = rope.anchor;
        let has_jumped = matches!(now.event, EventKind::Jumped | EventKind::JumpRefused);
        let is_there = !self.swings && now.is_time_up();
        let is_held = now.mover.is_button_held(Self::BUTTON);
        // A motion takes the place of a pull's velocity.
        let is_led_off = !self.swings && now.mover.motion().is_some();
        Ok(is_held && !(is_there || has_jumped || is_led_off || now.mover.is_unhooked(now.world)))
    }

    fn carrier(&self, now: &Moment) -> Option<DVec3> {
        now.mover.tether().filter(|_| !self.swings).map(|rope| rope.velocity)
    }

    /// The hook's solid may start to move, or turn.
    fn is_watching(&self, now: &Moment) -> bool {
        now.record.is_active
    }

    fn adjust(&self, now: &Moment, tuning: &mut Tuning) -> Result<(), Error> {
        if !self.swings {
            go_straight(now, tuning);
        }
        Ok(())
    }

    fn cooldown(&self) -> f64 {
        self.cooldown
    }
}
