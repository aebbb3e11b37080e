//! A rope with no weight and no stretch.

use glam::DVec3;

use super::fit::{fit, while_true};
use super::steering::Steering;
use crate::clock::Nanos;
use crate::error::{Error, no_longer_than, within};
use crate::limits::{MAX_DISTANCE, MAX_SETTING, SHORTEST_TETHER};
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
}

impl Tether {
    /// A rope on which the walk has no effect.
    pub fn new(anchor: impl Into<DVec3>, length: f64) -> Self {
        Self { anchor: anchor.into(), length, steering: 0.0 }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        no_longer_than("anchor", self.anchor, MAX_DISTANCE)?;
        within("length", self.length, SHORTEST_TETHER, MAX_SETTING)?;
        within("steering", self.steering, 0.0, MAX_SETTING).map(drop)
    }

    /// How much further a body at `position` can go from the anchor, in metres.
    pub(crate) fn slack(&self, position: DVec3) -> f64 {
        self.length - position.distance(self.anchor)
    }

    /// The unit vector toward the anchor, if the rope is at its full length.
    pub(crate) fn pull(&self, position: DVec3) -> Option<DVec3> {
        (self.slack(position) <= TAUT).then(|| (self.anchor - position).normalize())
    }

    /// A pendulum under the steady acceleration `push`, for as long as the rope bears a load.
    /// `None` if it bears none now.
    pub(crate) fn swing(
        &self,
        position: DVec3,
        velocity: DVec3,
        push: DVec3,
    ) -> Option<(Steering, Nanos)> {
        self.pull(position).filter(|pull| pull.dot(velocity) <= CLING_SPEED)?;
        // Keeping `arm · arm` constant takes an acceleration of `arm` times this, inward.
        let load = |moved: DVec3, velocity: DVec3| {
            let arm = position - self.anchor + moved;
            (arm, (velocity.length_squared() + push.dot(arm)) / arm.length_squared())
        };
        let is_loaded = |moved, velocity| load(moved, velocity).1 >= 0.0;
        let start = velocity.reject_from(position - self.anchor);
        is_loaded(DVec3::ZERO, start).then(|| {
            let curve = fit(start, |_, moved, velocity| {
                let (arm, load) = load(moved, velocity);
                push - arm * load
            });
            while_true(curve, is_loaded)
        })
    }
}
