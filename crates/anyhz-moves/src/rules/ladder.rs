use anyhz::glam::DVec3;
use anyhz::{Error, Tuning};

use crate::adjust::float;
use crate::moment::Moment;
use crate::rule::{Role, Rule};
use crate::sense::{INTENT, Width};
use crate::settings::{MOST, settings};
use crate::turns::POLL;

/// The rate at which a climb starts and stops, per second.
const GRIP: f64 = 30.0;

/// A climb stops within this many seconds of its speed: two polls, and the decay of its grip.
const STOPPING: f64 = 2.0 * POLL.as_secs_f64() + 1.0 / GRIP;

/// The seconds that a leap has to get clear.
const LET_GO: f64 = 0.3;

/// As a share of the body's height.
const CHEST: f64 = 0.7;

/// The y of an aim that means down: 30° below the level.
const AIMING_DOWN: f64 = -0.5;

/// Feet that are this near to the ground, in radii, are on it.
const FOOTHOLD: f64 = 0.05;

settings! {
    /// Climbs within a zone. Walking into the wall behind it goes up, or down while aiming down. Crouch
    /// goes down, the [climb](anyhz::Mover::set_climb) goes either way, and jump leaps off.
    pub struct Ladder as "ladder" {
        /// The layer of the zones that are ladders, counted from 1.
        layer: u32 = 3, from 1 to 32;
        /// How fast it goes.
        speed: f64 = 4.0, in "m/s";
        /// The height of a leap off it.
        jump_height: f64 = 0.8, in "m";
        /// The speed of that leap, away from the wall or else along the walk.
        push_speed: f64 = 5.0, in "m/s";
    }
}

impl Rule for Ladder {
    fn role(&self) -> Role {
        Role::Support
    }

    /// Going up needs the ladder beside the chest, so a body that stands on its top stays there.
    fn is_due(&self, now: &Moment) -> Option<DVec3> {
        let goes_up = rise(now) >= INTENT && now.is_covered(self.layer, CHEST, Width::Body);
        let goes_down = rise(now) <= -INTENT && self.holds(now);
        (goes_up || goes_down).then_some(DVec3::ZERO)
    }

    fn start(&self, now: &mut Moment) -> Result<(), Error> {
        if self.is_at_hatch(now) {
            now.mover.drop_through();
        }
        now.set_stride(now.flow(self.layer), DVec3::Y * rise(now) * self.speed)
    }

    fn carry_on(&self, now: &mut Moment) -> Result<bool, Error> {
        if now.is_jump_pressed() {
            let away = now.upright_wall().map_or(now.walk(), |wall| wall.normal);
            now.jump(now.flow(self.layer), away * self.push_speed, self.jump_height)?;
            return Ok(false);
        }
        if self.is_at_hatch(now) {
            now.mover.drop_through();
        }
        Ok(self.holds(now))
    }

    /// The part of the walk that climbs keeps the body against the wall, and takes no speed.
    fn adjust(&self, now: &Moment, tuning: &mut Tuning) -> Result<(), Error> {
        // Only a body that stands on a floor can drop through it.
        if self.is_at_hatch(now) {
            return Ok(());
        }
        let course = now.walk().with_y(if self.is_at_free_end(now) { 0.0 } else { rise(now) });
        let stretch = course.length().max(1.0);
        float(now, tuning, course, (self.speed * stretch).min(MOST), GRIP)
    }

    fn carrier(&self, now: &Moment) -> Option<DVec3> {
        Some(now.flow(self.layer))
    }

    fn is_watching(&self, now: &Moment) -> bool {
        now.touches_zone(self.layer) && (now.record.is_active || rise(now) != 0.0)
    }

    fn cooldown(&self) -> f64 {
        LET_GO
    }
}

/// From -1 to 1.
fn rise(now: &Moment) -> f64 {
    let toward = now.wall_ahead().map_or(0.0, |wall| -wall.normal.dot(now.walk()));
    let walked = if now.aim().y < AIMING_DOWN { -toward } else { toward };
    if now.mover.is_crouch_held() { -1.0 } else { (now.mover.climb() + walked).clamp(-1.0, 1.0) }
}

impl Ladder {
    /// Whether the body is on it, and not down on ground to step off onto.
    fn holds(&self, now: &Moment) -> bool {
        let is_down =
            || now.drop_to_ground(DVec3::ZERO, FOOTHOLD * now.mover.tuning().radius).is_some();
        (now.touches_zone(self.layer) && (rise(now) > 0.0 || !is_down())) || self.is_at_hatch(now)
    }

    /// Whether a climb down is at a one-way floor that the ladder goes on through.
    fn is_at_hatch(&self, now: &Moment) -> bool {
        let Tuning { radius, height, .. } = *now.mover.tuning();
        rise(now) < 0.0
            && now
                .cast(DVec3::ZERO, DVec3::NEG_Y * FOOTHOLD * radius)
                .is_some_and(|it| it.is_one_way)
            && now.has_zone_at(self.layer, -2.0 * radius / height, Width::Body)
    }

    /// Whether a climb is about to leave the top, with no walk or floor to take the body off there.
    fn is_at_free_end(&self, now: &Moment) -> bool {
        let Tuning { radius, height, .. } = *now.mover.tuning();
        let ahead = radius + self.speed * STOPPING;
        rise(now) > 0.0
            && now.walk() == DVec3::ZERO
            && !now.is_covered(self.layer, ahead / height, Width::Body)
            && now.drop_to_ground(DVec3::Y * (ahead + radius), ahead + 2.0 * radius).is_none()
    }
}
