//! The body's shape, and what else of the tuning its contacts depend on.

use glam::DVec3;

use crate::math;
use crate::mover::tolerance::{
    BALL, HEIGHT_ROUNDING, MAX_PUSH, NEAR, PARALLEL, REACH, SAG, SKIN, SKINS_IN_RADIUS, TOUCHING,
    TURN,
};
use crate::tuning::{BodyShape, Mode, Tuning};
use crate::world::Sweep;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Build {
    pub shape: Shape,
    pub mode: Mode,
    pub step_height: f64,
    /// The room that the body needs on a step.
    pub step_depth: f64,
    /// The deepest drop that it stays grounded over.
    pub snap_distance: f64,
    /// That of the tuning, as the field scales it.
    pub gravity: f64,
    /// The speed of a full walk on the ground.
    pub pace: f64,
    pub drops_ground_velocity: bool,
    /// Whether a steep surface may turn its speed upward.
    pub takes_lift: bool,
    /// Whether a change of slope turns its whole velocity, and not only its height.
    pub keeps_energy: bool,
    /// Whether its up follows the ground.
    pub follows_ground: bool,
    /// Whether it steers in all three directions.
    pub is_flying: bool,
    /// Whether nothing holds it down on the ground, as it flies or an updraught beats gravity.
    pub is_lifted: bool,
    pub corner_nudge: f64,
    pub slides_on_ceiling: bool,
    /// The `normal.y` of the steepest ground.
    pub steepest: f64,
}

/// An upright body, placed by the lowest point of its axis. All lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub kind: BodyShape,
    pub radius: f64,
    pub height: f64,
    pub skin: f64,
}

impl Build {
    pub fn new(tuning: &Tuning, crouching: bool) -> Self {
        Self::under(tuning, crouching, 1.0)
    }

    /// Under a gravity of this `scale`.
    pub fn under(tuning: &Tuning, crouching: bool, scale: f64) -> Self {
        let (shape, gravity) = (Shape::new(tuning, crouching), tuning.gravity * scale);
        let rounding = shape.height_rounding();
        // To the ball that probes a step, the foot of a gentle ramp is a lip of half its radius.
        let as_step = |height: f64| height.max(shape.ball() / 2.0) + rounding;
        // The default is for a body of a person's size, and would take a mouse up a wall.
        let is_default = tuning.step_height == Tuning::default().step_height;
        let most = if is_default { tuning.height / 3.0 } else { f64::MAX };
        let step_height = as_step(tuning.step_height.min(most));
        Self {
            shape,
            mode: tuning.mode,
            step_height,
            step_depth: (tuning.min_step_depth - rounding).max(shape.reach()),
            snap_distance: tuning.snap_distance.map_or(step_height, as_step),
            gravity,
            pace: tuning.ground.speed * if crouching { tuning.crouch_speed_scale } else { 1.0 },
            drops_ground_velocity: tuning.drop_ground_velocity,
            corner_nudge: tuning.corner_nudge.min(tuning.radius),
            slides_on_ceiling: tuning.slide_on_ceiling,
            takes_lift: tuning.ramp_lift || tuning.flying,
            keeps_energy: tuning.ramp_lift && tuning.slope_gravity > 0.0,
            follows_ground: tuning.up_from_ground,
            is_flying: tuning.flying && tuning.mode != Mode::TopDown,
            is_lifted: tuning.flying || tuning.force[1] > gravity,
            // A ramp that is built at exactly the limit passes, even in an engine's `f32`.
            steepest: math::cos(tuning.max_slope_degrees.to_radians()) - PARALLEL,
        }
    }

    /// The furthest that the body gives way at once from a wall that leans.
    pub fn most_give(&self) -> f64 {
        self.step_height.min(self.shape.max_push())
    }

    /// Whether a face with this normal can be stood on.
    pub fn is_walkable(&self, normal: DVec3) -> bool {
        self.mode != Mode::TopDown && normal.y >= self.steepest
    }

    /// Whether it would be ground if the world were upside down.
    pub fn is_ceiling(&self, normal: DVec3) -> bool {
        self.is_walkable(-normal)
    }

    pub fn is_wall(&self, normal: DVec3) -> bool {
        !self.is_walkable(normal) && !self.is_ceiling(normal)
    }
}

impl Shape {
    pub fn new(tuning: &Tuning, crouching: bool) -> Self {
        let Tuning { shape: kind, radius, height, crouch_height, .. } = *tuning;
        let crouched = crouch_height.min(height).max(tuning.least_height());
        let height = if crouching { crouched } else { height };
        let skin = (radius.min(height / 2.0) / SKINS_IN_RADIUS).min(SKIN * radius.max(1.0));
        Self { kind, radius, height, skin }
    }

    pub fn is_flat(self) -> bool {
        self.kind != BodyShape::Capsule
    }

    /// The radius on which the foot rolls round an edge.
    pub fn rounding(self) -> f64 {
        if self.is_flat() { 0.0 } else { self.radius }
    }

    pub fn height_rounding(self) -> f64 {
        HEIGHT_ROUNDING * self.radius.max(1.0)
    }

    pub fn sag(self) -> f64 {
        SAG * self.skin
    }

    pub fn reach(self) -> f64 {
        REACH * self.skin
    }

    pub fn near(self) -> f64 {
        NEAR * self.skin
    }

    pub fn touching(self) -> f64 {
        TOUCHING * self.skin
    }

    /// How far past touching a sweep must go to be sure of a hit. The corner of a box is thinner
    /// by √3 skins.
    pub fn bite(self) -> f64 {
        3.0 * self.skin
    }

    pub fn ball(self) -> f64 {
        BALL * self.radius
    }

    pub fn max_push(self) -> f64 {
        MAX_PUSH * self.radius.min(self.height / 2.0)
    }

    /// How far from an edge a body can come down, having only slipped off it.
    pub fn slip(self) -> f64 {
        self.radius * if self.is_flat() { 3.0 } else { 2.0 }
    }

    /// The most that a held surface turns within a segment, in radians.
    pub fn turn(self) -> f64 {
        TURN[usize::from(self.is_flat())]
    }

    /// How far a round body can go along a plane before even a sharp edge is out of reach. It rolls
    /// round an edge on its own radius, which gives a drop of `length² / 2 radius`.
    pub fn stride(self) -> f64 {
        math::sqrt(2.0 * self.radius * self.reach())
    }

    /// How far the body's side is from its axis, at `height` above its lowest point and against
    /// the level direction `outward`.
    pub fn width_at(self, height: f64, outward: DVec3) -> f64 {
        if self.is_flat() {
            return self.extent(outward);
        }
        let height = height.clamp(0.0, self.radius);
        math::sqrt(height * (2.0 * self.radius - height))
    }

    /// How far the body extends beyond its lowest point, against `normal`.
    pub fn extent(self, normal: DVec3) -> f64 {
        self.sweep(DVec3::ZERO, DVec3::ZERO).extent(normal)
    }

    pub fn centre(self, position: DVec3) -> DVec3 {
        position + DVec3::Y * (self.height / 2.0)
    }

    pub fn sweep(self, from: DVec3, motion: DVec3) -> Sweep {
        Sweep { shape: self.kind, ..Sweep::new(self.radius, self.height, from, motion) }
    }
}
