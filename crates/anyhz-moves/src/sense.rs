//! What moves ask of the player's input and of the body's surroundings.

use anyhz::glam::DVec3;
use anyhz::{Hit, Mode, Sweep};

use crate::moment::Moment;

/// A wall leans by less than this y of its normal, about 17°, to be run on or jumped from.
const UPRIGHT: f64 = 0.3;

/// A stick that is pushed this far along a direction means it: half way, or fully within 60°.
pub const INTENT: f64 = 0.5;

/// Two normals with this dot product or more, about 45°, are of one wall.
pub const SAME_WALL: f64 = 0.7;

/// The radius of the ball that stands for a ray or a point, in the body's radii.
const POINT: f64 = 0.025;

/// The horizontal direction of `vector`, or zero.
pub fn level(vector: DVec3) -> DVec3 {
    vector.with_y(0.0).normalize_or_zero()
}

impl Moment<'_> {
    pub fn walk(&self) -> DVec3 {
        let walk = self.mover.walk();
        DVec3::new(walk.x, 0.0, walk.y)
    }

    /// The velocity over the ground.
    pub fn stride(&self) -> DVec3 {
        self.mover.velocity() - self.mover.ground_velocity()
    }

    /// The aim's direction in the plane of motion, or zero.
    pub fn aim(&self) -> DVec3 {
        let aim = self.mover.aim();
        match self.mover.tuning().mode {
            Mode::SideView => aim.with_z(0.0).normalize_or_zero(),
            Mode::TopDown => level(aim),
            _ => aim,
        }
    }

    /// The direction of the walk. With none held, that of the aim, or in 2D of the latest walk.
    pub fn forward(&self) -> DVec3 {
        let is_free = self.mover.tuning().mode == Mode::Free;
        self.walk().normalize_or(if is_free { level(self.aim()) } else { self.past.facing })
    }

    /// Up by jump, down by crouch, and as far as the game's own climb says.
    pub fn rise(&self) -> f64 {
        let keys = f64::from(self.mover.is_jump_held()) - f64::from(self.mover.is_crouch_held());
        self.mover.climb() + keys
    }

    /// The walk and the rise, with the walk's forward part pitched to the aim if it `follows_aim`.
    ///
    /// The aim turns once a frame, so only its pitch is taken where `steer` gives the heading.
    pub fn course(&self, follows_aim: bool) -> DVec3 {
        let (walk, aim) = (self.walk(), self.aim());
        let heading = self.mover.facing().unwrap_or(level(aim));
        let pitched = (heading * aim.with_y(0.0).length()).with_y(aim.y);
        let forward = if follows_aim { walk.dot(heading) } else { 0.0 };
        walk + (pitched - heading) * forward + DVec3::Y * self.rise()
    }

    /// The horizontal normal of an upright wall that is within `reach`, to either side, ahead or behind.
    pub fn wall_within(&self, reach: f64) -> Option<DVec3> {
        let ahead = self.forward();
        let side = if self.mover.tuning().mode == Mode::Free {
            ahead.cross(DVec3::Y)
        } else {
            DVec3::ZERO
        };
        let feelers = [side, -side, ahead, -ahead].map(|way| way * reach);
        let feel = |feeler| self.mover.cast(self.mover.position(), feeler, self.world);
        let mut hits = feelers.into_iter().filter(|&feeler| feeler != DVec3::ZERO).filter_map(feel);
        hits.find(|hit| hit.normal.y.abs() < UPRIGHT).map(|hit| level(hit.normal))
    }

    /// The horizontal normal of an upright wall that the body touches.
    pub fn upright_wall(&self) -> Option<DVec3> {
        self.mover.walls().find(|wall| wall.normal.y.abs() < UPRIGHT).map(|wall| level(wall.normal))
    }

    /// The horizontal normal of a wall, of any lean, that the walk presses into.
    pub fn wall_ahead(&self) -> Option<DVec3> {
        let mut normals = self.mover.walls().map(|wall| level(wall.normal));
        normals.find(|normal| -normal.dot(self.walk()) >= INTENT)
    }

    /// How far below `from` the body could stand, if that is within `depth`.
    pub fn drop_to_ground(&self, from: DVec3, depth: f64) -> Option<f64> {
        let least_y = libm::cos(self.mover.tuning().max_slope_degrees.to_radians());
        let hit = self.mover.cast(from, DVec3::NEG_Y * depth, self.world)?;
        (hit.normal.y >= least_y).then_some(hit.fraction * depth)
    }

    /// Whether the body touches a zone on `layer`, which counts from 1.
    pub fn touches_zone(&self, layer: u32) -> bool {
        self.mover.zones().any(|zone| is_on(zone.layers, layer))
    }

    /// Whether a zone on `layer` covers the body at `share` of its standing height.
    pub fn is_covered(&self, layer: u32, share: f64, width: Width) -> bool {
        let (tuning, mut is_covered) = (self.mover.tuning(), false);
        let centre = self.mover.position() + DVec3::Y * (tuning.height * share);
        let radius = tuning.radius * if width == Width::Body { 1.0 } else { POINT };
        if self.touches_zone(layer) {
            let ball = self.ball(centre, radius, DVec3::ZERO);
            self.world.zones(&ball, &mut |zone| is_covered |= is_on(zone.layers, layer));
        }
        is_covered
    }

    pub fn eye(&self) -> DVec3 {
        self.mover.position() + DVec3::Y * self.mover.eye_height()
    }

    /// The first solid on a line from the eye.
    pub fn look(&self, line: DVec3) -> Option<Hit> {
        let ray = self.ball(self.eye(), self.mover.tuning().radius * POINT, line);
        self.world.sweep(&ray).filter(|hit| hit.point.is_finite())
    }

    fn ball(&self, centre: DVec3, radius: f64, motion: DVec3) -> Sweep {
        let mut sweep = Sweep::new(radius, 2.0 * radius, centre - DVec3::Y * radius, motion);
        sweep.time = self.time();
        sweep
    }
}

/// How much of the body's width is asked about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Axis,
    Body,
}

fn is_on(layers: u32, layer: u32) -> bool {
    layers >> (layer - 1) & 1 == 1
}
