//! Characters that are advanced one by one, and other loose solids.
//!
//! Each keeps out of where the others now are, and none moves into another unless a solid drives it
//! there. So they block and ride each other calmly in any order, though not to the same bits at
//! every rate.

use anyhz::glam::{DVec2, DVec3};
use anyhz::{Course, Hit, Mode, Mover, Shown, Sweep};

/// Overlaps, in the body's radii: one that is only rounding, one that two characters part from, and
/// one so deep that the way out is a guess.
const TOUCHING: f64 = 1e-4;
const CROWDED: f64 = 0.02;
const BURIED: f64 = 0.9;

/// The share of an overlap that a character walks off in a second.
const PARTING_RATE: f64 = 5.0;

/// In radians. Its multiples never bunch.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

/// How a character went in its last frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gait {
    /// The mean over that frame, so that what rides on it goes just as far.
    pub velocity: DVec3,
    /// The level part of that which it walked, or less if it has slowed down since.
    pub stride: DVec3,
    /// The velocity of its floor, or in the air that of its last.
    pub carried: DVec3,
    /// How fast its walls are driving it over that.
    pub shoved: DVec3,
    /// The solid that it stands on.
    pub floor: Option<u64>,
    /// As [`Mover::is_grounded`].
    pub is_grounded: bool,
}

impl Gait {
    /// Of a mover that has gone some `way` in a frame of `seconds`.
    pub fn new(mover: &Mover, way: DVec3, seconds: f64) -> Self {
        let Shown { velocity: last, carried, shoved, ground: floor, .. } = mover.shown();
        let velocity = if seconds > 0.0 { way / seconds } else { last };
        let [mean, last] = [velocity, last].map(|it| level(it - carried - shoved, mover.up()));
        // One that slides down a slope, such as another's shoulder, makes no room by that.
        let is_sliding =
            !mover.is_grounded() && mover.walls().any(|wall| wall.normal.dot(mover.up()) > 0.0);
        let stride = if is_sliding { DVec3::ZERO } else { slower(mean, last) };
        Self { velocity, stride, carried, shoved, floor, is_grounded: mover.is_grounded() }
    }

    /// As a `body` sees it at `place`, from a base that has the velocity `rest`. Unless a wall drives
    /// it toward that body, all of its level motion over the base is its own stride: it can slip on a floor.
    #[must_use]
    pub fn seen_by(self, body: &Sweep, rest: DVec3, place: DVec3) -> Self {
        let driven = self.carried + self.shoved;
        let drift = level(driven - rest, body.up());
        let is_toward = |way: DVec3| way.dot(body.from - place) > 0.0;
        if self.is_grounded && is_toward(drift) && is_toward(self.shoved) {
            return self;
        }
        let carried = if self.is_grounded { driven - drift } else { rest };
        let stride = slower(level(self.velocity - rest, body.up()), self.stride + drift);
        Self { carried, shoved: DVec3::ZERO, stride, ..self }
    }

    /// Its course for a body that stands on it, when it is at `place` at `time`.
    pub fn under_rider(&self, place: DVec3, time: f64) -> Course {
        let mut course = Course::default();
        (course.time, course.pivot, course.velocity) = (time, place, self.velocity);
        course
    }

    /// Its course for a body at `foot`, through a frame with these ends, when it is at `place` at
    /// `time`. It goes with its floor and walls, and walks away from the body but never into it.
    pub fn beside(&self, foot: DVec3, (start, end): (f64, f64), place: DVec3, time: f64) -> Course {
        let (mut course, driven) = (Course::default(), self.carried + self.shoved);
        (course.time, course.pivot) = (end, place + driven * (end - time));
        let set_out = course.pivot - (driven + self.stride) * (end - start);
        let is_leaving = self.stride.dot(set_out - foot) > 0.0;
        course.velocity = driven + if is_leaving { self.stride } else { DVec3::ZERO };
        course
    }
}

/// A loose solid that has come into a body, and has no right to push it out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intrusion {
    /// The body is to meet it as if it were this much further off, where the two just touch.
    Shallow(DVec3),
    /// The body is to pass through it.
    Deep,
}

impl Intrusion {
    /// The most overlap that an engine leaves at rest, in the body's radii. Godot leaves 0.3 px or 1 cm.
    pub const SLOP: f64 = 0.1;

    /// From a contact of a `body` at rest with a solid that has this `centre`. `None` if they only
    /// touch, or if the solid is lifting the body from below.
    pub fn of(body: &Sweep, contact: &Hit, centre: DVec3) -> Option<Self> {
        let depth = -body.gap(body.from, contact.point, contact.normal);
        let is_on_top = contact.normal.dot(body.up()) >= Hit::ON_TOP;
        let is_below = is_on_top && (centre - body.from).dot(body.up()) < 0.0;
        if is_below || depth <= TOUCHING * body.radius {
            return None;
        }
        let is_shallow = depth < BURIED * body.radius && !is_on_top;
        Some(if is_shallow { Self::Shallow(contact.normal * -depth) } else { Self::Deep })
    }

    /// Whether it is no more than an engine lets a solid sink into the `body` that it lies on.
    pub fn is_resting_on(&self, body: &Sweep) -> bool {
        let Self::Shallow(way) = *self else { return false };
        way.length() <= Self::SLOP * body.radius && way.dot(body.up()) >= Hit::ON_TOP * way.length()
    }
}

/// The way out from among the characters that one overlaps, as after a spawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parting {
    /// The sum of the ways out, in metres.
    away: DVec3,
    /// How many share its very spot.
    twins: u32,
}

impl Parting {
    /// Adds one that has this `centre`. `is_first` must be true for just one of the two.
    pub fn add(&mut self, body: &Sweep, intrusion: Intrusion, centre: DVec3, is_first: bool) {
        let (away, depth) = match intrusion {
            Intrusion::Shallow(way) => (-level(way, body.up()), level(way, body.up()).length()),
            Intrusion::Deep => (level(body.from - centre, body.up()), body.radius),
        };
        if depth > CROWDED * body.radius {
            let is_twin = away.length() < CROWDED * body.radius;
            let aside =
                body.tilt.unwrap_or_default() * if is_first { DVec3::NEG_X } else { DVec3::X };
            self.away += depth * if is_twin { aside } else { away.normalize() };
            self.twins += u32::from(is_twin);
        }
    }

    /// Whether the mover is to pass through all characters for now. One that was hemmed in could never
    /// make room, and those that it enters part from it in turn.
    pub fn is_drifting(&self, mover: &Mover) -> bool {
        self.away != DVec3::ZERO && mover.walk() == DVec2::ZERO
    }

    /// What to add to the velocity of the mover, whose number is `id`, as a frame begins. One that
    /// is pressing the other way gets nothing, and so does not shake.
    pub fn impulse(&self, mover: &Mover, id: u64) -> DVec3 {
        let tuning = mover.tuning_in_force();
        let depth = self.away.length().max(f64::from(self.twins) * tuning.radius);
        let speed = PARTING_RATE * depth.min(tuning.radius);
        let away = if self.twins > 1 && tuning.mode != Mode::SideView {
            let (z, x) = libm::sincos(f64::from(id as u32 ^ (id >> 32) as u32) * GOLDEN_ANGLE);
            mover.to_world(DVec3::new(x, 0.0, z))
        } else {
            self.away.normalize_or_zero()
        };
        let wanted =
            mover.to_world(DVec3::new(mover.walk().x, 0.0, mover.walk().y)) * tuning.ground.speed;
        let drift = (mover.velocity() - mover.ground_velocity() - wanted).dot(away);
        away * (speed - drift).clamp(0.0, speed)
    }
}

fn level(vector: DVec3, up: DVec3) -> DVec3 {
    vector.reject_from_normalized(up)
}

/// Of a frame's mean and its last velocity. A course at this one neither sets out from further back
/// than the character did, nor runs on ahead of it.
fn slower(mean: DVec3, last: DVec3) -> DVec3 {
    if mean.length_squared() < last.length_squared() { mean } else { last }
}
