//! A sweep of a body whose up is not y.

use glam::{DMat3, DQuat, DVec3};

use super::convex::Nearest;
use super::{Hit, Sweep};
use crate::tuning::BodyShape;

impl Sweep {
    /// The unit vector from the body's foot to its head.
    #[inline]
    pub fn up(&self) -> DVec3 {
        self.tilt.map_or(DVec3::Y, |tilt| tilt * DVec3::Y)
    }

    /// Where the middle of the body starts.
    #[inline]
    pub fn centre(&self) -> DVec3 {
        self.from + self.up() * (self.height / 2.0)
    }

    /// The solid is taken into the body's own frame, and the hit back out.
    pub(super) fn hit_tilted(&self, tilt: DQuat, nearest: Nearest) -> Option<Hit> {
        let out = DMat3::from_quat(tilt);
        let back = out.transpose();
        let upright = Self { tilt: None, from: DVec3::ZERO, motion: back * self.motion, ..*self };
        let hit = upright.hit_upright(&|point| {
            // Carrying back only the offset leaves a point that is inside exactly where it was.
            let placed = self.from + out * point;
            point + back * (nearest(placed) - placed)
        })?;
        Some(Hit { point: self.from + out * hit.point, normal: out * hit.normal, ..hit })
    }

    /// The low and high corners of a box round the body, measured from its foot.
    pub(super) fn tilted_box(&self, tilt: DQuat) -> (DVec3, DVec3) {
        let (axes, half) = (DMat3::from_quat(tilt), self.height / 2.0);
        let reach = match self.shape {
            BodyShape::Capsule => axes.y_axis.abs() * (half - self.radius) + self.radius,
            _ => axes.abs() * DVec3::new(self.radius, half, self.radius),
        };
        (axes.y_axis * half - reach, axes.y_axis * half + reach)
    }

    /// Where a point of the body that has the least y starts.
    #[inline]
    pub(super) fn lowest(&self) -> DVec3 {
        let Some(tilt) = self.tilt else { return self.from };
        let up = self.up();
        self.centre()
            + match self.shape {
                BodyShape::Capsule => {
                    up * (up.y.signum() * (self.radius - self.height / 2.0))
                        - DVec3::Y * self.radius
                }
                _ => tilt * self.flat_tip(tilt.conjugate() * DVec3::Y, DVec3::ZERO),
            }
    }
}
