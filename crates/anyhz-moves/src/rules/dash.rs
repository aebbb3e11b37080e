use core::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{Error, EventKind, Tuning};

use crate::adjust::{coast, go_straight};
use crate::moment::Moment;
use crate::rule::{Role, Rule};
use crate::settings::settings;

settings! {
    /// Goes straight for a set time at a press of the button `dash`, with no gravity or steering. A
    /// jump ends it and keeps its speed.
    ///
    /// It follows the walk. With none held it follows the aim, or in 2D the latest walk.
    pub struct Dash as "dash" {
        /// How fast it goes.
        speed: f64 = 24.0, in "m/s";
        /// How long it lasts.
        duration: f64 = 0.15, in "s";
        /// The speed that is left at the end. If low, the dash stops dead.
        exit_speed: f64 = 10.0, in "m/s";
        /// From the end of one to the start of the next.
        cooldown: f64 = 0.4, in "s";
        /// How many there are for each time in the air.
        air_dashes: u32 = 1, from 0 to 100, slider 10;
        /// Whether it goes along the [aim](anyhz::Mover::set_aim) instead, up and down too.
        follows_aim: bool = false;
        /// Whether the body keeps its vertical speed, and gravity goes on acting.
        keeps_rise: bool = false;
        /// How many can be saved up. Zero is no limit.
        charges: u32 = 0, from 0 to 100, slider 10;
        /// The time that one charge takes to come back.
        recharge: f64 = 1.0, in "s";
    }
}

impl Dash {
    /// The [button](anyhz::Mover::set_button) that it answers to.
    pub const BUTTON: &'static str = Self::NAME;

    /// How many it has at `time`, if it has them all again at `full`.
    pub(crate) fn charges_at(&self, time: Duration, full: Duration) -> u32 {
        let each = Duration::try_from_secs_f64(self.recharge).unwrap_or_default().as_nanos();
        let spent = full.saturating_sub(time).as_nanos().div_ceil(each.max(1));
        match self.charges {
            0 => u32::MAX,
            charges => charges.saturating_sub(spent.try_into().unwrap_or(u32::MAX)),
        }
    }
}

impl Rule for Dash {
    fn role(&self) -> Role {
        Role::State
    }

    /// Remembers its direction.
    fn is_due(&self, now: &Moment) -> Option<DVec3> {
        let has_one = now.is_supported() || now.record.uses < self.air_dashes;
        let aim = if self.follows_aim { now.aim() } else { DVec3::ZERO };
        let way = aim.try_normalize().or(now.forward().try_normalize());
        way.filter(|_| {
            has_one
                && self.charges_at(now.time(), now.past.dash_charged_at) > 0
                && now.is_pressed(Self::BUTTON)
        })
    }

    fn start(&self, now: &mut Moment) -> Result<(), Error> {
        now.last_for(self.duration);
        if self.charges > 0 {
            let from = now.past.dash_charged_at.max(now.time());
            now.past.dash_charged_at = from.saturating_add(Duration::from_secs_f64(self.recharge));
        }
        let kept = if self.keeps_rise { now.stride().y } else { 0.0 };
        now.set_stride(now.mover.carry(), now.record.vector * self.speed + DVec3::Y * kept)
    }

    fn carry_on(&self, now: &mut Moment) -> Result<bool, Error> {
        if now.is_time_up() {
            let kept = DVec3::Y * if self.keeps_rise { now.stride().y } else { 0.0 };
            let stride = (now.stride() - kept).clamp_length_max(self.exit_speed) + kept;
            now.set_stride(now.mover.carry(), stride)?;
        }
        // A jump of the same instant, which the dash has levelled, does not end it.
        let has_jumped = now.event == EventKind::Jumped && now.stride().y > 0.0;
        Ok(!now.is_time_up() && !has_jumped)
    }

    fn adjust(&self, now: &Moment, tuning: &mut Tuning) -> Result<(), Error> {
        if self.keeps_rise {
            coast(&mut tuning.ground);
            coast(&mut tuning.air);
        } else {
            go_straight(now, tuning);
        }
        Ok(())
    }

    fn cooldown(&self) -> f64 {
        self.cooldown
    }
}
