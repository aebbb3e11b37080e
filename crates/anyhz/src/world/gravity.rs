//! Gravity that is not the tuning's own.

use core::cmp::Ordering;

use glam::{DAffine3, DVec3};

use crate::error::{Error, finite, no_longer_than, within};
use crate::limits::{MAX_DISTANCE, MAX_SETTING};
use crate::math;

/// The gravity at one place and time, as [`World::gravity`](super::World::gravity) gives it. The
/// body's up is against it.
#[doc(alias = "planet")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Gravity {
    /// Which way it pulls.
    pub down: Down,
    /// Multiplies the tuning's gravity, from 0 to 10,000. A jump leaves at its usual speed, so it
    /// goes higher where this is low. At zero the body drifts.
    pub scale: f64,
    /// Of several, the highest holds.
    pub priority: i32,
}

/// Which way a [`Gravity`] pulls.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Down {
    /// Along a direction of any length.
    Along(DVec3),
    /// Toward a point, as on a planet.
    Toward(DVec3),
    /// Away from a point, as inside a hollow one.
    AwayFrom(DVec3),
}

impl Gravity {
    /// At the tuning's strength, and priority zero.
    pub fn new(down: Down) -> Self {
        Self { down, scale: 1.0, priority: 0 }
    }

    /// Checks it. A mover ignores one that would fail.
    pub fn validate(&self) -> Result<(), Error> {
        match self.down {
            Down::Along(DVec3::ZERO) => Err(Error::Zero { name: "direction" }),
            Down::Along(direction) => finite("direction", direction),
            Down::Toward(centre) | Down::AwayFrom(centre) => {
                no_longer_than("center", centre, 2.0 * MAX_DISTANCE)
            }
        }?;
        within("scale", self.scale, 0.0, MAX_SETTING).map(drop)
    }

    /// The same, for a zone that has been moved by `shift`.
    #[must_use]
    pub fn moved(self, shift: DAffine3) -> Self {
        let down = match self.down {
            Down::Along(direction) => Down::Along(shift.transform_vector3(direction)),
            Down::Toward(centre) => Down::Toward(shift.transform_point3(centre)),
            Down::AwayFrom(centre) => Down::AwayFrom(shift.transform_point3(centre)),
        };
        Self { down, ..self }
    }

    /// The one that holds at `point` out of several, in whatever order they come: the highest
    /// priority, and of those the nearest centre.
    pub fn prevailing(point: DVec3, all: impl IntoIterator<Item = Self>) -> Option<Self> {
        let rank = |it: &Self| {
            (
                it.priority,
                it.bend_at(point).abs(),
                it.scale,
                it.up_at(point).map(|up| up.to_array()),
            )
        };
        all.into_iter().max_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal))
    }

    /// The unit vector against the pull at `point`. At the very centre there is none.
    pub fn up_at(&self, point: DVec3) -> Option<DVec3> {
        const CENTRE: f64 = 1e-6; // Metres. Any nearer, and the direction is rounding.
        let away = match self.down {
            Down::Along(direction) => return math::direction(-direction),
            Down::Toward(centre) => point - centre,
            Down::AwayFrom(centre) => centre - point,
        };
        (away.length() > CENTRE).then(|| away.normalize())
    }

    /// How fast up turns at `point`, in radians for each metre across it. It is negative in a hollow.
    pub(crate) fn bend_at(&self, point: DVec3) -> f64 {
        match self.down {
            Down::Along(_) => 0.0,
            Down::Toward(centre) => 1.0 / centre.distance(point),
            Down::AwayFrom(centre) => -1.0 / centre.distance(point),
        }
    }
}
