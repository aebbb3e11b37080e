//! A set of solids that can change.

mod body;
mod change;
mod index;
mod notices;
mod presence;
mod route;
mod snapshot;
#[cfg(feature = "serde")]
mod stored;
mod table;
mod view;

use std::sync::Arc;
use std::time::Duration;

use anyhz::glam::{DQuat, DVec3};

use self::body::Body;
use self::index::Index;
use self::notices::Notices;
pub use self::route::Pose;
pub use self::snapshot::Snapshot;
#[cfg(feature = "serde")]
pub use self::stored::Changes;
use self::table::Table;
pub use self::view::Masked;
use crate::error::Error;
use crate::solid::Solid;

/// A set of solids and zones. In hits and events, each is numbered by its place in the set, from
/// zero, and keeps that number when others are removed.
///
/// Solids, and the triangles of each mesh, are kept in bounding-volume trees. Only those with a
/// steady velocity have their bounds checked by every sweep.
///
/// Movers notice a change with no call. Each change has a `time` on their clock, which none of them
/// should have passed. The path is then the same at any frame rate.
///
/// ```
/// use anyhz::{Floor, Mover, Tuning};
/// use anyhz_parry::{Level, Pose, Solid};
/// use std::time::Duration;
///
/// let mut level = Level::default();
/// let lift = level.add(Solid::cuboid([4.0, 1.0, 4.0]).at([0.0, -0.5, 0.0]), Duration::ZERO)?;
/// let mut player = Mover::new(Tuning::default(), [0.0; 3], &level)?;
/// level.move_to(lift, Pose::at([0.0, 2.5, 0.0]), Duration::from_secs(1), Duration::from_secs(3))?;
/// player.advance(4.0, &level)?;
/// assert!((player.position().y - 3.0).abs() < 1e-6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Level {
    bodies: Table,
    /// The same as they were given.
    #[cfg(feature = "serde")]
    built: Table,
    index: Index,
    notices: Notices,
    /// No change is later.
    last_change: Option<Duration>,
    /// No mover will ask about an earlier time.
    horizon: Option<Duration>,
    /// No change that is made now counts before this.
    earliest: Option<Duration>,
    /// Solids that have been removed, and could still be met.
    leaving: Vec<usize>,
    /// Whether it has ever had any, so that a level with none does not search for them.
    has_zones: bool,
    has_gravity: bool,
}

impl Level {
    /// Checks the solids and builds their trees.
    pub fn new(solids: impl IntoIterator<Item = Solid>) -> Result<Self, Error> {
        let mut bodies = Table::default();
        for (solid, given) in solids.into_iter().enumerate() {
            bodies.push(Some(Arc::new(Body::new(given).map_err(|cause| Error { solid, cause })?)));
        }
        let mut level = Self {
            index: Index::new(&bodies),
            #[cfg(feature = "serde")]
            built: bodies.clone(),
            ..Self::default()
        };
        bodies.iter().for_each(|(_, body)| level.note_kind(body));
        Ok(Self { bodies, ..level })
    }

    fn note_kind(&mut self, body: &Body) {
        self.has_zones |= body.shape.zone.is_some();
        self.has_gravity |= body.shape.has_gravity();
    }

    /// How many numbers it has given out, with those of solids that have been removed.
    pub fn count(&self) -> usize {
        self.bodies.count()
    }

    /// Whether it has a solid with this number, which has not been removed.
    pub fn contains(&self, solid: usize) -> bool {
        self.body(solid).is_ok()
    }

    /// Whether it has this solid, and that is [enabled](Self::set_enabled).
    pub fn is_enabled(&self, solid: usize) -> bool {
        self.bodies.get(solid).is_some_and(|body| !body.presence.is_off)
    }

    /// Where the origin of a solid is at `time`, for drawing it.
    pub fn position(&self, solid: usize, time: Duration) -> Option<DVec3> {
        let body = self.bodies.get(solid)?;
        Some(body.route.at(time).origin_at(&body.shape, time))
    }

    /// How far a solid has turned by `time`, on top of the rotation that it was given.
    pub fn turn(&self, solid: usize, time: Duration) -> Option<DQuat> {
        Some(DQuat::from_mat3(&self.bodies.get(solid)?.route.at(time).turn_at(time)))
    }

    /// The whole rotation of a solid at `time`.
    pub fn rotation(&self, solid: usize, time: Duration) -> Option<DQuat> {
        Some(self.turn(solid, time)? * self.bodies.get(solid)?.shape.rotation)
    }
}
