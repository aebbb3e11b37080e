//! A solid as the body knows it: one plane, with the solid wholly behind it.

use glam::{DVec2, DVec3};

use super::shape::Shape;
use crate::math::{horizontal, with_height};
use crate::mover::event::Contact;
use crate::mover::law::Spin;
use crate::mover::tolerance::{PARALLEL, SAME_CURVE, SAME_PLANE};
use crate::tuning::Mode;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surface {
    pub normal: DVec3,
    /// The value of `normal · position` at which the body touches.
    pub offset: f64,
    /// Where it was observed. The body may have slid on since.
    pub point: DVec3,
    /// The velocity of that point, and how it goes round.
    pub velocity: DVec3,
    pub spin: Spin,
    pub solid: u64,
    pub friction_scale: f64,
    pub is_one_way: bool,
}

impl Surface {
    /// How far a body at `position` is from touching. It is negative inside.
    pub fn gap(&self, position: DVec3) -> f64 {
        self.normal.dot(position) - self.offset
    }

    /// The same, `seconds` later.
    pub fn gap_after(&self, seconds: f64, position: DVec3) -> f64 {
        self.gap(position - self.travel(seconds))
    }

    /// Whether the two face the same way.
    pub fn is_like(&self, other: &Self) -> bool {
        self.normal.dot(other.normal) > SAME_PLANE
    }

    /// Whether the two could be parts of one curved surface.
    pub fn continues(&self, other: &Self) -> bool {
        self.normal.dot(other.normal) > SAME_CURVE
    }

    /// Whether the two keep their places relative to each other.
    pub fn moves_with(&self, other: &Self) -> bool {
        self.velocity == other.velocity || (self.solid == other.solid && !self.spin.is_none())
    }

    /// It goes with its point and does not turn, as no segment lasts long enough for that to matter.
    #[inline]
    pub fn move_on(&mut self, seconds: f64) {
        self.offset += self.normal.dot(self.velocity) * seconds;
        self.point += self.velocity * seconds;
        if !self.spin.is_none() {
            let (swerve, change) = self.spin.at(seconds);
            self.offset += self.normal.dot(swerve);
            (self.point, self.velocity) = (self.point + swerve, self.velocity + change);
            self.spin = self.spin.later(seconds);
        }
    }

    /// The same surface, `seconds` later.
    #[inline]
    pub fn later(mut self, seconds: f64) -> Self {
        self.move_on(seconds);
        self
    }

    /// How far its point goes in `seconds`.
    pub fn travel(&self, seconds: f64) -> DVec3 {
        let straight = self.velocity * seconds;
        if self.spin.is_none() { straight } else { straight + self.spin.at(seconds).0 }
    }

    /// The velocity and the spin of another `point` of its solid, as far as the `mode` allows.
    pub fn motion_at(&self, point: DVec3, mode: Mode) -> (DVec3, Spin) {
        let (rate, offset) = (mode.confine_spin(self.spin.rate), point - self.point);
        (
            mode.confine(self.velocity + rate.cross(offset)),
            Spin { rate, arm: self.spin.arm + offset },
        )
    }

    /// The same surface, moved to touch a body at `position`.
    pub fn through(self, position: DVec3) -> Self {
        Self { offset: self.normal.dot(position), ..self }
    }

    /// Its upright twin, which touches a body at `position`.
    pub fn upright_at(self, position: DVec3) -> Self {
        Self { normal: self.outward(), ..self }.through(position)
    }

    /// The level direction away from it, or zero if it is level itself, to rounding.
    pub fn outward(&self) -> DVec3 {
        match self.normal.with_y(0.0).normalize_and_length() {
            (outward, PARALLEL..) => outward,
            _ => DVec3::ZERO,
        }
    }

    /// The sine of the angle between its normal and the vertical.
    pub fn steepness(&self) -> f64 {
        horizontal(self.normal).length()
    }

    /// The rise per metre along x and z. Only for a surface that faces up.
    pub fn slope(&self) -> DVec2 {
        -horizontal(self.normal) / self.normal.y
    }

    /// `position`, moved straight up or down to touch. Only for a surface that faces up.
    pub fn rest(&self, position: DVec3) -> DVec3 {
        position.with_y((self.offset - self.normal.dot(position.with_y(0.0))) / self.normal.y)
    }

    /// How fast a body with this horizontal velocity rises by following the surface.
    pub fn climb(&self, velocity: DVec3) -> f64 {
        self.slope().dot(horizontal(velocity - self.velocity))
    }

    /// The part of the way from its point to a body at `position` that turns with it. A round foot
    /// rolls as it tips. A flat one stays on its rim, and only goes round as it spins.
    pub fn lever(&self, position: DVec3, shape: Shape) -> DVec3 {
        if !shape.is_flat() {
            return position + DVec3::Y * shape.radius - self.point;
        }
        let along_normal = self.spin.rate.normalize_or_zero().dot(self.normal);
        (position - self.point).reject_from_normalized(self.normal) * along_normal * along_normal
    }

    /// The point of a body at `position` that touches.
    pub fn contact(&self, position: DVec3, shape: Shape) -> Contact {
        let point = self.touch(position, shape);
        let velocity = self.velocity + self.spin.rate.cross(point - self.point);
        Contact { point, normal: self.normal, solid: self.solid, velocity }
    }

    fn touch(&self, position: DVec3, shape: Shape) -> DVec3 {
        if shape.is_flat() {
            let centre = shape.centre(position);
            let tip = shape.sweep(position, DVec3::ZERO).flat_tip(self.normal, self.point - centre);
            return centre + tip;
        }
        let (bottom, top) = (shape.radius, shape.height - shape.radius);
        let centre = match self.normal.y {
            0.0 => (self.point.y - position.y).min(top).max(bottom),
            ..0.0 => top,
            _ => bottom,
        };
        position + (with_height(DVec2::ZERO, centre) - self.normal * shape.radius)
    }
}
