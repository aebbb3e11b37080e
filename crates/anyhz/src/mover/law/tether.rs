//! A rope with no weight and no stretch.

use glam::DVec3;

use super::fit::fit;
use super::spin::Spin;
use super::steering::Steering;
use crate::clock::{self, Nanos};
use crate::error::{Error, no_longer_than, within};
use crate::limits::{MAX_DISTANCE, MAX_SETTING, MAX_SPEED, SHORTEST_TETHER};
use crate::mover::tolerance::{CLING_SPEED, TAUT};

/// A rope that keeps the body's position within `length` of `anchor`. See
/// [`Mover::set_tether`](crate::Mover::set_tether).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Tether {
    /// Where it is tied.
    pub anchor: DVec3,
    /// In metres, from 0.1 to 10,000.
    pub length: f64,
    /// How hard a full walk pushes a body that swings on it, in m/s².
    #[cfg_attr(feature = "serde", serde(default))]
    pub steering: f64,
    /// The velocity of the anchor, in m/s. An anchor that is on or in a solid goes with that instead.
    #[cfg_attr(feature = "serde", serde(default))]
    pub velocity: DVec3,
    /// How the anchor goes round with its solid.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) spin: Spin,
}

impl Tether {
    /// A rope on which the walk has no effect.
    pub fn new(anchor: impl Into<DVec3>, length: f64) -> Self {
        Self {
            anchor: anchor.into(),
            length,
            steering: 0.0,
            velocity: DVec3::ZERO,
            spin: Spin::NONE,
        }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        no_longer_than("anchor", self.anchor, MAX_DISTANCE)?;
        no_longer_than("velocity", self.velocity, MAX_SPEED)?;
        within("length", self.length, SHORTEST_TETHER, MAX_SETTING)?;
        within("steering", self.steering, 0.0, MAX_SETTING).map(drop)
    }

    /// The same, `t` seconds later.
    pub(crate) fn later(self, t: f64) -> Self {
        let (swerve, change) =
            if self.spin.is_none() { Default::default() } else { self.spin.at(t) };
        let anchor = self.anchor + (self.velocity * t + swerve);
        Self { anchor, velocity: self.velocity + change, spin: self.spin.later(t), ..self }
    }

    /// The same in another frame, which shares its origin.
    pub(crate) fn mapped(self, map: impl Fn(DVec3) -> DVec3) -> Self {
        let spin = Spin { rate: map(self.spin.rate), arm: map(self.spin.arm) };
        Self { anchor: map(self.anchor), velocity: map(self.velocity), spin, ..self }
    }

    /// How much further a body at `position` can go from the anchor, in metres.
    pub(crate) fn slack(&self, position: DVec3) -> f64 {
        self.length - position.distance(self.anchor)
    }

    /// The unit vector toward the anchor, if the rope is at its full length.
    pub(crate) fn pull(&self, position: DVec3) -> Option<DVec3> {
        (self.slack(position) <= TAUT).then(|| (self.anchor - position).normalize())
    }

    /// Whether it is taut, and bears a load from a body under the steady acceleration `push`.
    pub(crate) fn bears(&self, position: DVec3, velocity: DVec3, push: DVec3) -> bool {
        let is_staying = |pull: DVec3| pull.dot(velocity - self.velocity) <= CLING_SPEED;
        let (arm, round) = (position - self.anchor, self.round(position, velocity));
        self.pull(position).is_some_and(is_staying) && self.load(arm, round, push) >= 0.0
    }

    /// What is left of a velocity that goes round the anchor.
    fn round(&self, position: DVec3, velocity: DVec3) -> DVec3 {
        (velocity - self.velocity).reject_from(position - self.anchor) + self.velocity
    }

    /// Keeping `arm · arm` constant takes an acceleration of `arm` times this, inward.
    fn load(&self, arm: DVec3, velocity: DVec3, push: DVec3) -> f64 {
        let felt = push - self.spin.rate.cross(self.spin.rate.cross(self.spin.arm));
        (velocity.distance_squared(self.velocity) + felt.dot(arm)) / arm.length_squared()
    }

    /// A pendulum, for as long as the rope [`bears`](Self::bears) the body. `None` if it does not now.
    pub(crate) fn swing(
        &self,
        position: DVec3,
        velocity: DVec3,
        push: DVec3,
    ) -> Option<(Steering, Nanos)> {
        let load = |t: f64, moved: DVec3, velocity: DVec3| {
            let later = self.later(t);
            let arm = position - later.anchor + moved;
            (arm, later.load(arm, velocity, push))
        };
        self.bears(position, velocity, push).then(|| {
            let (curve, span) = fit(self.round(position, velocity), |t, moved, velocity| {
                let (arm, load) = load(t, moved, velocity);
                push - arm * load
            });
            let is_slack = |elapsed| {
                let (moved, velocity) = curve.at(clock::seconds(elapsed));
                load(clock::seconds(elapsed), moved, velocity).1 < 0.0
            };
            (curve, clock::last_before(span, is_slack).map_or(span, |last| last + 1))
        })
    }
}
