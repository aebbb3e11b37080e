//! One look at the world. Nothing changes during it, so no solid is read twice.

use anyhz::glam::{DAffine3, DVec3};
use anyhz::{Course, Heft, Mover, Push, Sweep};

use super::region::Ball;
use super::ticks::Ticks;

/// In kilograms. Godot gives this to any body that nobody has weighed, so it is never slight.
const UNWEIGHED: f64 = 1.0;

#[derive(Clone, Copy, Default)]
pub struct Look {
    pub count: u64,
    /// The space's round.
    pub round: u64,
    /// The space's phase, and the seconds that the body was advanced by in that before this frame.
    pub progress: (u64, f64),
    /// Holds all that is near.
    pub ball: Ball,
    /// How far the caller's clock has got, in seconds.
    pub time: f64,
    /// The number of the tick that the server's poses follow.
    pub tick: u64,
    /// The engine's counts of ticks and frames.
    pub counts: [u64; 2],
    pub ticks: Ticks,
    pub walker: Walker,
    pub deck: Option<Deck>,
    /// What distances and speeds in metres are multiplied by, to suit the game's unit of length.
    pub grain: f64,
}

/// The body's base, if that is moving.
#[derive(Clone, Copy)]
pub struct Deck {
    pub solid: u64,
    pub pose: DAffine3,
    pub course: Course,
}

/// The body that looks.
#[derive(Clone, Copy)]
pub struct Walker {
    /// At rest, where it is.
    pub shape: Sweep,
    pub velocity: DVec3,
    /// The way that it is trying to walk.
    pub walk: DVec3,
    /// The solid that it stands on.
    pub floor: Option<u64>,
    pub push: Option<Push>,
}

impl Default for Walker {
    fn default() -> Self {
        let shape = Sweep::new(0.0, 0.0, DVec3::ZERO, DVec3::ZERO);
        Self { shape, velocity: DVec3::ZERO, walk: DVec3::ZERO, floor: None, push: None }
    }
}

impl Walker {
    /// A mover, with its foot here.
    pub fn new(mover: &Mover, foot: DVec3, push: Option<Push>) -> Self {
        let mut shape = mover.body();
        shape.from = foot;
        let floor = mover.ground().map(|ground| ground.solid);
        let walk = mover.to_world(DVec3::new(mover.walk().x, 0.0, mover.walk().y));
        Self { shape, velocity: mover.velocity(), walk, floor, push }
    }

    /// Whether it pushes along `way` on a solid with this `velocity`, which is not coming at it.
    pub fn is_pushing(&self, way: DVec3, velocity: DVec3) -> bool {
        const ROCKING: f64 = 1.0; // Radii a second
        self.push.is_some()
            && self.walk.dot(way) > 0.0
            && velocity.dot(way) > -ROCKING * self.shape.radius * way.length()
    }

    /// What a rigid body of this many kilograms can do to it.
    pub fn heft(&self, mass: f64) -> Heft {
        match Heft::of(mass, self.push) {
            Heft::Slight if mass >= UNWEIGHED => Heft::Light,
            heft => heft,
        }
    }
}
