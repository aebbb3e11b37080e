//! How the mover sees solids.

mod compose;
mod convex;
mod course;
mod flat;
mod gravity;
mod plain;
mod simplex;
mod sweep;
mod tilt;
mod track;
mod zone;

use core::time::Duration;

use glam::DVec3;

pub use self::course::Course;
pub(crate) use self::course::ONE_WAY_DEPTH;
pub use self::gravity::{Down, Gravity};
pub use self::plain::{Floor, OpenAir};
pub use self::sweep::{Hit, Sweep};
pub use self::track::Track;
pub use self::zone::Zone;
use crate::error::Error;
use crate::tuning::{BodyShape, Tuning};

/// The solids that a [`Mover`](crate::Mover) collides with.
///
/// The mover asks about time ahead of the frame, and asks the same questions at every frame rate.
/// Its path is the same as long as the same question gets the same answer.
///
/// A physics engine answers with its shape cast. Without one, [`Sweep::hit_convex`] does the
/// geometry. This is a whole tile map:
///
/// ```
/// use anyhz::{BodyShape, Hit, Mover, Sweep, Tuning, World, glam::DVec3};
///
/// struct Tiles(Vec<DVec3>); // The low corners of unit cubes.
///
/// impl World for Tiles {
///     fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
///         // A large map would visit only the tiles within `sweep.bounds()`.
///         let hit = |&low: &DVec3| sweep.hit_convex(|point| point.clamp(low, low + 1.0));
///         sweep.first(self.0.iter().filter_map(hit))
///     }
///
///     fn contacts(&self, body: &Sweep, reach: f64, found: &mut dyn FnMut(Hit)) -> bool {
///         let near = body.within(reach);
///         let hit = |&low: &DVec3| near.hit_convex(|point| point.clamp(low, low + 1.0));
///         self.0.iter().filter_map(hit).for_each(found);
///         true
///     }
///
///     fn supports(&self, _: BodyShape) -> bool {
///         true // `hit_convex` knows them all.
///     }
/// }
///
/// let tiles = Tiles(vec![DVec3::ZERO]);
/// let mut mover = Mover::new(Tuning::default(), [0.5, 3.0, 0.5], &tiles)?;
/// mover.advance(1.0, &tiles)?;
/// assert_eq!(mover.position().y, 1.0);
/// # Ok::<(), anyhz::Error>(())
/// ```
pub trait World {
    /// The first solid that the body meets on its way.
    ///
    /// If the body starts inside a solid, that is the hit, whichever way the body moves:
    /// its fraction is zero and its normal is the way out.
    fn sweep(&self, sweep: &Sweep) -> Option<Hit>;

    /// Calls `found`, in any order, with the nearest plane of each convex piece that is within
    /// `reach` metres of a `body` at rest. Each triangle of a mesh is a piece.
    ///
    /// It returns `false` if it cannot say, and the mover then probes by sweeps. That costs more,
    /// and a crushed body cannot walk out, since a sweep from inside one solid sees no other.
    fn contacts(&self, body: &Sweep, reach: f64, found: &mut dyn FnMut(Hit)) -> bool {
        let _ = (body, reach, found);
        false
    }

    /// Whether `sweep` heeds a [`Sweep::shape`] of this kind. A mover of any other shape is refused
    /// with [`Error::UnsupportedShape`]. Every world must take capsules.
    fn supports(&self, shape: BodyShape) -> bool {
        shape == BodyShape::Capsule
    }

    /// Calls `found` with each zone that the body is in or meets anywhere on its way: each that it
    /// would hit, if that zone were the only solid.
    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        let _ = (sweep, found);
    }

    /// The velocity, in m/s, of a zone where a `body` at rest is. Ladders and water carry the body.
    fn zone_velocity(&self, zone: Zone, body: &Sweep) -> DVec3 {
        let _ = (zone, body);
        DVec3::ZERO
    }

    /// Whether it heeds a [`Sweep::tilt`]. If not, any up but y is refused with
    /// [`Error::UnsupportedTilt`]. [`Sweep::hit_convex`],
    /// [`Sweep::bounds`] and a [`Course`] all heed it.
    fn supports_tilt(&self) -> bool {
        false
    }

    /// The gravity that acts on a `body` at rest, if it is not the tuning's own. Only a world that
    /// [supports tilt](Self::supports_tilt) is asked.
    ///
    /// It may be any function of place and time. The mover asks at the start of each segment, and on
    /// entering or leaving a [zone](Self::zones), so the gravity of a zone acts at its true instant.
    fn gravity(&self, body: &Sweep) -> Option<Gravity> {
        let _ = body;
        None
    }

    /// The latest time that [`changes`](Self::changes) can give, if it can give any.
    fn last_change(&self) -> Option<Duration> {
        None
    }

    /// Calls `found`, in any order, with each change near the sweep from its start to its end. The
    /// mover then looks again at that time, with no call to
    /// [`world_changed`](crate::Mover::world_changed).
    fn changes(&self, sweep: &Sweep, found: &mut dyn FnMut(Change)) {
        let _ = (sweep, found);
    }
}

/// When something appears, vanishes or leaves its course, on the mover's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The mover plans its path again.
    Solid(Duration),
    /// The mover looks for zones again, which changes no bit of its path.
    Zone(Duration),
}

/// Refuses a tuning that the world cannot sweep the body of.
pub(crate) fn check(world: &dyn World, tuning: &Tuning) -> Result<(), Error> {
    let shape = tuning.shape;
    if shape != BodyShape::Capsule && !world.supports(shape) {
        return Err(Error::UnsupportedShape { shape });
    }
    check_tilt(world, tuning.up_from_ground)
}

pub(crate) fn check_tilt(world: &dyn World, is_tilted: bool) -> Result<(), Error> {
    if is_tilted && !world.supports_tilt() { Err(Error::UnsupportedTilt) } else { Ok(()) }
}
