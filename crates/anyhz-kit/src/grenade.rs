//! A grenade on an exact arc. As with the mover, the arc is swept in chords that no frame chooses.

use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{Hit, World};

use crate::hitscan::ball;
use crate::settings::Settings;

/// In metres.
const RADIUS: f64 = 0.12;

/// Under a gravity of 20 m/s², the arc strays 1.6 mm from a chord this long.
const CHORD: Duration = Duration::from_millis(25);

/// A bounce starts this far from the wall, in metres, so that the next sweep starts clear of it.
const CLEARANCE: f64 = 1e-3;

/// A grenade that finds no floor goes off after this long, or this many bounces.
const FUSE: Duration = Duration::from_secs(8);
const MAX_BOUNCES: u32 = 32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grenade {
    /// The arc, from the throw, the last bounce or the last change of gravity.
    start: Duration,
    origin: DVec3,
    velocity: DVec3,
    gravity: DVec3,
    /// The up where it is, and that outside of gravity zones.
    up: DVec3,
    open_up: DVec3,
    /// When the swept part of the arc ends, and what it meets there.
    pub due: Duration,
    hit: Option<Hit>,
    fuse_end: Duration,
    bounces: u32,
}

pub(crate) enum Outcome {
    Flies,
    Bounced,
    Detonated,
}

impl Grenade {
    pub fn new(now: Duration, origin: DVec3, velocity: DVec3, open_up: DVec3) -> Self {
        Self {
            start: now,
            origin,
            velocity,
            gravity: DVec3::ZERO,
            up: open_up,
            open_up,
            due: now,
            hit: None,
            fuse_end: now + FUSE,
            bounces: 0,
        }
    }

    pub fn position(&self, time: Duration) -> DVec3 {
        let t = (time - self.start).as_secs_f64();
        self.origin + (self.velocity + self.gravity * (t / 2.0)) * t
    }

    fn velocity(&self, time: Duration) -> DVec3 {
        self.velocity + self.gravity * (time - self.start).as_secs_f64()
    }

    /// Does what is due: meets the hit, or sweeps the next chord.
    pub fn step(&mut self, settings: &Settings, world: &dyn World) -> Outcome {
        let now = self.due;
        match self.hit.take() {
            _ if now >= self.fuse_end => Outcome::Detonated,
            Some(hit) if hit.normal.dot(self.up) >= Hit::ON_TOP || self.bounces == MAX_BOUNCES => {
                Outcome::Detonated
            }
            Some(hit) => {
                let (position, velocity) = (self.position(now), self.velocity(now));
                let closing = hit.normal.dot(velocity - hit.velocity).min(0.0);
                let depth = (RADIUS - hit.normal.dot(position - hit.point)).max(0.0);
                self.origin = position + hit.normal * (depth + CLEARANCE);
                self.velocity = velocity - hit.normal * (closing * (1.0 + settings.grenade_bounce));
                (self.start, self.bounces) = (now, self.bounces + 1);
                Outcome::Bounced
            }
            None => {
                self.follow_gravity(now, settings, world);
                self.sweep_chord(now, world);
                Outcome::Flies
            }
        }
    }

    /// Takes the gravity at the middle of the next chord, which keeps an orbit from drifting.
    fn follow_gravity(&mut self, now: Duration, settings: &Settings, world: &dyn World) {
        let (time, point) = (now + CHORD / 2, self.position(now + CHORD / 2));
        let field = world.gravity(&ball(RADIUS, point, DVec3::ZERO, time, Duration::ZERO));
        let field = field.filter(|it| it.validate().is_ok());
        self.up = field.map_or(self.open_up, |it| it.up_at(point).unwrap_or(self.up));
        let gravity = self.up * -(settings.grenade_gravity * field.map_or(1.0, |it| it.scale));
        if gravity != self.gravity {
            (self.origin, self.velocity) = (self.position(now), self.velocity(now));
            (self.start, self.gravity) = (now, gravity);
        }
    }

    fn sweep_chord(&mut self, now: Duration, world: &dyn World) {
        let from = self.position(now);
        let sweep = ball(RADIUS, from, self.position(now + CHORD) - from, now, CHORD);
        let is_sane =
            |hit: &Hit| (hit.point + hit.normal + hit.velocity + hit.fraction).is_finite();
        let Some(mut hit) = world.sweep(&sweep).filter(is_sane) else {
            self.due = now + CHORD;
            return;
        };
        // The first root of `gap - closing t - pull t² / 2`, in the form that does not cancel.
        let chord = CHORD.as_secs_f64();
        hit.point -= hit.velocity * (hit.fraction * chord);
        let gap = hit.normal.dot(from - hit.point) - RADIUS;
        let (closing, pull) =
            (hit.normal.dot(hit.velocity - self.velocity(now)), -hit.normal.dot(self.gravity));
        let root = 2.0 * gap / (closing + (closing * closing + 2.0 * pull * gap).sqrt());
        let t =
            if (0.0..=chord).contains(&root) { root } else { hit.fraction.clamp(0.0, 1.0) * chord };
        hit.point += hit.velocity * t;
        (self.due, self.hit) = (now + Duration::from_secs_f64(t), Some(hit));
    }
}
