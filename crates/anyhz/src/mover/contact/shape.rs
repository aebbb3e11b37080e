//! The body's shape, and what else of the tuning its contacts depend on.

use glam::DVec3;

use crate::math;
use crate::mover::tolerance::{
    FLAT_GRIP, FLAT_TURN, GRIP_GAP, GRIP_KEPT, GROUND_REACH, HOVER, LARGE, LIP, MAX_PUSH, NEAR,
    SAG, SKIN, SKINS_IN_RADIUS, SLOPE_ROUNDING, STEP_ROUNDING, TURN,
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
    pub gravity: f64,
    pub drops_ground_velocity: bool,
    /// Whether a steep surface may turn its speed upward.
    pub takes_lift: bool,
    /// Whether it steers in all three directions, and stands on nothing.
    pub is_flying: bool,
    pub corner_nudge: f64,
    pub slides_on_ceiling: bool,
    /// The `normal.y` of the steepest ground.
    steepest: f64,
}

/// An upright body, placed by the lowest point of its axis. All lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub kind: BodyShape,
    pub radius: f64,
    pub height: f64,
}

impl Build {
    pub fn new(tuning: &Tuning, crouching: bool) -> Self {
        let shape = Shape::new(tuning, crouching);
        let rounding = STEP_ROUNDING * shape.scale();
        Self {
            shape,
            mode: tuning.mode,
            step_height: tuning.step_height.max(LIP * tuning.radius) + rounding,
            step_depth: (tuning.min_step_depth - rounding).max(shape.hover()),
            gravity: tuning.gravity,
            drops_ground_velocity: tuning.drop_ground_velocity,
            corner_nudge: tuning.corner_nudge.min(tuning.radius),
            slides_on_ceiling: tuning.slide_on_ceiling,
            takes_lift: tuning.ramp_lift || tuning.flying,
            is_flying: tuning.flying && tuning.mode != Mode::TopDown,
            steepest: math::cos(tuning.max_slope_degrees.to_radians()) - SLOPE_ROUNDING,
        }
    }

    /// How far the steepest ground runs while it rises by a step, up to the body's height.
    pub fn step_run(&self) -> f64 {
        let run =
            self.step_height * self.steepest / math::sqrt(1.0 - self.steepest * self.steepest);
        run.min(self.shape.height)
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
        Self { kind, radius, height: if crouching { crouched } else { height } }
    }

    pub fn is_flat(self) -> bool {
        self.kind != BodyShape::Capsule
    }

    /// The radius on which the foot rolls round an edge.
    pub fn rounding(self) -> f64 {
        if self.is_flat() { 0.0 } else { self.radius }
    }

    /// What tolerances in metres and m/s are multiplied by.
    pub fn scale(self) -> f64 {
        (self.radius / LARGE).max(1.0)
    }

    pub fn skin(self) -> f64 {
        (self.radius.min(self.height / 2.0) / SKINS_IN_RADIUS).min(SKIN * self.scale())
    }

    pub fn sag(self) -> f64 {
        SAG * self.skin()
    }

    pub fn near(self) -> f64 {
        NEAR * self.skin()
    }

    pub fn hover(self) -> f64 {
        HOVER * self.skin()
    }

    pub fn ground_reach(self) -> f64 {
        GROUND_REACH * self.skin()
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
        if self.is_flat() { FLAT_TURN } else { TURN }
    }

    /// How far a round body can go along a plane before even a sharp edge drops away by `hover`.
    /// It rolls round an edge on its own radius, which gives a drop of `length² / 2 radius`.
    pub fn short_stride(self) -> f64 {
        math::sqrt(2.0 * self.radius * self.hover())
    }

    /// The `normal.y` with which a body takes hold of the edge above an upright riser. It leaves a
    /// gap of `radius y² / 2`.
    pub fn edge_grip(self) -> f64 {
        match self.is_flat() {
            true => FLAT_GRIP,
            false => math::sqrt(2.0 * GRIP_GAP * self.near() / self.radius),
        }
    }

    /// Whether an edge with this normal is far enough under the body to hold it up.
    pub fn can_grip(self, normal: DVec3) -> bool {
        normal.y >= GRIP_KEPT * self.edge_grip()
    }

    /// How far the body's side is from its axis, at `height` above its lowest point and against
    /// the level direction `outward`.
    pub fn width_at(self, height: f64, outward: DVec3) -> f64 {
        if self.is_flat() {
            return self.reach(outward);
        }
        let height = height.clamp(0.0, self.radius);
        math::sqrt(height * (2.0 * self.radius - height))
    }

    /// How far the body reaches beyond its lowest point, against `normal`.
    pub fn reach(self, normal: DVec3) -> f64 {
        self.sweep(DVec3::ZERO, DVec3::ZERO).reach(normal)
    }

    pub fn sweep(self, from: DVec3, motion: DVec3) -> Sweep {
        Sweep { shape: self.kind, ..Sweep::new(self.radius, self.height, from, motion) }
    }
}
