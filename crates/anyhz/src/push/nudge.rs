//! Characters that touch drift apart.

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

use super::Push;
use crate::mover::Mover;
use crate::tuning::BodyShape;

/// A nudge gives this many times its speed in a second. It is twice the usual ground's friction, so
/// a body that stands gets up to speed, and one that walks can still press through.
const RATE: f64 = 20.0;

/// A nudge fades out over a gap of this share of the two radii. With a hard edge, one that leaned on
/// it would shake.
const REACH: f64 = 0.05;

/// A character, as those that it nudges see it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nudger {
    id: u64,
    push: Push,
    foot: DVec3,
    /// From its frame to the world.
    orientation: DQuat,
    /// Over the ground that it stands on.
    velocity: DVec3,
    is_box: bool,
    radius: f64,
    height: f64,
}

impl Nudger {
    /// `None` if it does not nudge, or `push` is out of range. `id` tells it from all others, and
    /// settles which way two on one spot part.
    pub fn new(id: u64, push: Push, mover: &Mover) -> Option<Self> {
        let tuning = mover.tuning_in_force();
        let height = if mover.is_crouching() { tuning.crouch_height } else { tuning.height };
        (push.nudge_speed > 0.0 && push.validate().is_ok()).then(|| Self {
            id,
            push,
            foot: mover.position(),
            orientation: mover.orientation(),
            velocity: mover.velocity() - mover.ground_velocity(),
            is_box: tuning.shape == BodyShape::Box,
            radius: tuning.radius,
            height: height.min(tuning.height).max(tuning.least_height()),
        })
    }

    /// The same with another `id`.
    #[must_use]
    pub fn with_id(self, id: u64) -> Self {
        Self { id, ..self }
    }

    /// In kg.
    pub fn mass(&self) -> f64 {
        self.push.mass
    }

    /// What a crowd adds to its velocity over a frame of `seconds`, in m/s. It may be in the crowd.
    pub fn impulse<'a>(&self, crowd: impl IntoIterator<Item = &'a Self>, seconds: f64) -> DVec3 {
        let others = crowd.into_iter().filter(|other| other.id != self.id);
        let near = others.filter_map(|other| Some((other, self.closeness(other)?)));
        near.fold(DVec3::ZERO, |impulse, (other, closeness)| {
            let aside = if self.id < other.id { DVec3::NEG_X } else { DVec3::X };
            let away = self.orientation * (-self.way_to(other)).with_y(0.0).normalize_or(aside);
            // Equals each take their own speed, and the lighter of two takes up to twice its own.
            let both = self.push.mass + other.push.mass;
            let share = if both > 0.0 { 2.0 * other.push.mass / both } else { 1.0 };
            let speed = self.push.nudge_speed * share;
            let lack = speed - (self.velocity + impulse).dot(away);
            impulse + away * lack.min(closeness * RATE * speed * seconds).max(0.0)
        })
    }

    /// In its own frame.
    fn way_to(&self, other: &Self) -> DVec3 {
        self.orientation.conjugate() * (other.foot - self.foot)
    }

    /// From 1 where they touch to 0 at the end of its reach. One that stands on the other's head does
    /// not count.
    fn closeness(&self, other: &Self) -> Option<f64> {
        let (apart, radii) = (self.way_to(other), self.radius + other.radius);
        // Seen from above, the two together are a square with round corners.
        let square: f64 = [self, other].iter().filter(|it| it.is_box).map(|it| it.radius).sum();
        let outside = (apart.xz().abs() - square).max(DVec2::ZERO);
        let reach = radii * (1.0 + REACH) - square;
        let overlap = radii.min(self.height).min(other.height) / 2.0;
        let is_near = outside.length_squared() < reach * reach
            && (overlap - other.height..self.height - overlap).contains(&apart.y);
        is_near.then(|| ((reach - outside.length()) / (radii * REACH)).min(1.0))
    }
}
