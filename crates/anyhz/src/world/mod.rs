//! How the mover sees solids.

mod convex;
mod course;
mod flat;
mod simplex;
mod track;

use core::time::Duration;

use glam::DVec3;

pub use self::course::Course;
pub(crate) use self::course::ONE_WAY_DEPTH;
pub use self::track::Track;
use crate::tuning::BodyShape;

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

    /// Whether `sweep` heeds a [`Sweep::shape`] of this kind. A mover of any other shape is refused
    /// with [`Error::UnsupportedShape`](crate::Error::UnsupportedShape). Every world must take capsules.
    fn supports(&self, shape: BodyShape) -> bool {
        shape == BodyShape::Capsule
    }

    /// Calls `found` with each zone that the body is in or meets anywhere on its way: each that it
    /// would hit, if that zone were the only solid.
    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        let _ = (sweep, found);
    }
}

/// A volume that is not solid, such as water or a jump pad. A body reports entering and leaving it.
#[doc(alias = "trigger", alias = "sensor", alias = "Area3D")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Zone {
    /// Any number that tells this zone from others.
    pub id: u64,
    /// One bit for each kind that it is of, as in an engine's collision layers.
    pub layers: u32,
}

impl Zone {
    /// Puts the two together.
    pub fn new(id: u64, layers: u32) -> Self {
        Self { id, layers }
    }
}

/// An upright body that moves along a straight line at a steady speed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sweep {
    /// A capsule, unless the world [supports](World::supports) others.
    pub shape: BodyShape,
    /// Its radius, or half the width of a box, in metres.
    pub radius: f64,
    /// Its height from tip to tip, in metres.
    pub height: f64,
    /// Where the lowest point of its axis starts.
    pub from: DVec3,
    /// How far it moves. It may be zero.
    pub motion: DVec3,
    /// When it starts, on the mover's clock. Only moving solids need this.
    pub time: Duration,
    /// How long it takes. It may be zero. Only moving solids need this.
    pub duration: Duration,
}

/// Where a [`Sweep`] meets a solid.
///
/// The mover takes the plane through `point` and solves its own time of contact, so `point` and
/// `normal` should be precise while `fraction` may be rough. It ignores a hit that is not finite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How much of the sweep comes before the hit, from 0 to 1.
    pub fraction: f64,
    /// The point on the solid's surface, at the time of the hit.
    pub point: DVec3,
    /// The unit direction from the solid toward the body.
    pub normal: DVec3,
    /// Any number that tells this solid from others. It comes back in events.
    pub solid: u64,
    /// The velocity of the solid at `point`, in m/s.
    pub velocity: DVec3,
    /// Multiplies the ground's friction, pushback and idle rates. Ice is about 0.05.
    pub friction_scale: f64,
    /// The solid's spin, right-handed and in radians a second. A [`Course`] fills this in.
    pub spin: DVec3,
    /// The point that it spins about, at the time of the hit.
    pub pivot: DVec3,
    /// Whether the body can drop through the solid. A [`Course`] fills this in.
    pub is_one_way: bool,
}

impl Hit {
    /// A hit on solid 0, which stands still and has ordinary friction.
    pub fn new(fraction: f64, point: DVec3, normal: DVec3) -> Self {
        let (solid, velocity, spin, pivot, is_one_way) = Default::default();
        let friction_scale = 1.0;
        Self { fraction, point, normal, solid, velocity, friction_scale, spin, pivot, is_one_way }
    }
}

impl Sweep {
    /// A sweep of a capsule at time zero that takes no time.
    pub fn new(radius: f64, height: f64, from: DVec3, motion: DVec3) -> Self {
        let (shape, time, duration) = Default::default();
        Self { shape, radius, height, from, motion, time, duration }
    }

    /// The low and high corners of a box round the whole sweep.
    #[inline]
    pub fn bounds(&self) -> (DVec3, DVec3) {
        let to = self.from + self.motion;
        let sides = DVec3::new(self.radius, 0.0, self.radius);
        (self.from.min(to) - sides, self.from.max(to) + sides.with_y(self.height))
    }

    /// The hit to report out of several: the earliest, then the deepest, then the first given.
    #[inline]
    pub fn first(&self, hits: impl IntoIterator<Item = Hit>) -> Option<Hit> {
        let order = |hit: &Hit| (hit.fraction, self.gap(self.from, hit.point, hit.normal));
        // A fold would copy the best hit at every step.
        let mut first = None;
        for hit in hits {
            if first.as_ref().is_none_or(|first| order(&hit) < order(first)) {
                first = Some(hit);
            }
        }
        first
    }

    /// How far the body, with its lowest point at `foot`, is in front of a plane.
    #[inline]
    pub(crate) fn gap(&self, foot: DVec3, point: DVec3, normal: DVec3) -> f64 {
        normal.dot(foot - point) - self.reach(normal)
    }

    /// How far the body reaches beyond its lowest point, against `normal`.
    #[inline]
    pub(crate) fn reach(&self, normal: DVec3) -> f64 {
        if self.shape != BodyShape::Capsule {
            return self.flat_width(normal) - normal.y.min(0.0) * self.height;
        }
        let centre = if normal.y < 0.0 { self.height - self.radius } else { self.radius };
        self.radius - normal.y * centre
    }
}

/// A world with nothing in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpenAir;

impl World for OpenAir {
    fn sweep(&self, _: &Sweep) -> Option<Hit> {
        None
    }

    fn supports(&self, _: BodyShape) -> bool {
        true
    }
}

/// An endless level floor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Floor {
    height: f64,
}

impl Floor {
    /// The number that stands for the floor in hits and events.
    pub const SOLID: u64 = u32::MAX as u64;

    /// A floor at this height, in metres. `Floor::default()` is at zero.
    pub fn at(height: f64) -> Result<Self, crate::Error> {
        let limit = crate::limits::MAX_DISTANCE;
        Ok(Self { height: crate::error::within("floor", height, -limit, limit)? })
    }
}

impl World for Floor {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        let (gap, drop) = (sweep.from.y - self.height, -sweep.motion.y);
        let fraction = match gap {
            ..0.0 => 0.0,
            _ if drop > 0.0 && gap <= drop => gap / drop,
            _ => return None,
        };
        let point = (sweep.from + sweep.motion * fraction).with_y(self.height);
        Some(Hit { solid: Self::SOLID, ..Hit::new(fraction, point, DVec3::Y) })
    }

    fn supports(&self, _: BodyShape) -> bool {
        true
    }
}

/// The solids and zones of both worlds.
impl<A: World, B: World> World for (A, B) {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        sweep.first(self.0.sweep(sweep).into_iter().chain(self.1.sweep(sweep)))
    }

    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        self.0.zones(sweep, found);
        self.1.zones(sweep, found);
    }

    fn supports(&self, shape: BodyShape) -> bool {
        self.0.supports(shape) && self.1.supports(shape)
    }
}

/// A world that may be absent.
impl<W: World> World for Option<W> {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        self.as_ref()?.sweep(sweep)
    }

    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        self.iter().for_each(|world| world.zones(sweep, found));
    }

    fn supports(&self, shape: BodyShape) -> bool {
        self.as_ref().is_none_or(|world| world.supports(shape))
    }
}

impl<W: World + ?Sized> World for &W {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        (**self).sweep(sweep)
    }

    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        (**self).zones(sweep, found);
    }

    fn supports(&self, shape: BodyShape) -> bool {
        (**self).supports(shape)
    }
}

/// Refuses a body that the world would take for a capsule.
pub(crate) fn check(world: &dyn World, shape: BodyShape) -> Result<(), crate::Error> {
    let is_known = shape == BodyShape::Capsule || world.supports(shape);
    is_known.then_some(()).ok_or(crate::Error::UnsupportedShape { shape })
}
