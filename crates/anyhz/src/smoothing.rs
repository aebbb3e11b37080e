//! Decay toward a target that moves, and toward an angle or a rotation.

use core::f64::consts::TAU;

use glam::{DQuat, Quat};

use crate::decay::Decay;
use crate::error::{Error, finite, non_negative, within};
use crate::math::{self, Fade};
use crate::vector::{Step, Vector};

/// What [`Decay::turn`] can turn: an angle in radians as `f32` or `f64`, or a glam quaternion.
pub trait Rotation: Copy + sealed::Turn {}

impl Decay {
    /// Decays `from` toward a target that moved steadily from `target_before` to `target_now`
    /// during `dt`. Decaying toward where the target is now would lag less at lower frame rates.
    #[doc(alias = "damp", alias = "camera")]
    pub fn follow<V: Vector>(
        self,
        from: V,
        target_before: V,
        target_now: V,
        dt: impl Into<f64>,
    ) -> Result<Step<V>, Error> {
        let (from, dt) = (finite("from", from.widen())?, non_negative("dt", dt.into())?);
        let (before, now) = (
            finite("target_before", target_before.widen())?,
            finite("target_now", target_now.widen())?,
        );
        if dt == 0.0 {
            return Step::narrowed(from, from * dt);
        }
        // Seen from the target, its own motion is a steady push on the gap.
        let (fade, gap, travel) = (Fade::new(self.rate, dt), from - before, now - before);
        let value = now + gap * fade.kept - travel * (fade.coasted() / dt);
        Step::narrowed(
            value,
            before.midpoint(now) * dt + gap * fade.coasted() - travel * (fade.pushed() / dt),
        )
    }

    /// Decays an angle or a rotation toward `to` for `dt` seconds, the short way round.
    ///
    /// An angle is not wrapped: it ends within half a turn of `from`.
    #[doc(alias = "lerp_angle", alias = "slerp", alias = "smooth_nudge")]
    pub fn turn<R: Rotation>(self, from: R, to: R, dt: impl Into<f64>) -> Result<R, Error> {
        from.turned(to, Fade::new(self.rate, non_negative("dt", dt.into())?).lost)
    }
}

mod sealed {
    pub trait Turn: Sized {
        /// `share` of the way to `to`.
        fn turned(self, to: Self, share: f64) -> Result<Self, crate::Error>;
    }
}

impl Rotation for f64 {}
impl sealed::Turn for f64 {
    fn turned(self, to: Self, share: f64) -> Result<Self, Error> {
        /// Beyond this many radians, `f64` cannot tell a thousandth of one.
        const MAX: f64 = 1e12;
        Ok(self
            + math::remainder(within("to", to, -MAX, MAX)? - within("from", self, -MAX, MAX)?, TAU)
                * share)
    }
}

impl Rotation for f32 {}
impl sealed::Turn for f32 {
    fn turned(self, to: Self, share: f64) -> Result<Self, Error> {
        Ok(f64::from(self).turned(to.into(), share)? as f32)
    }
}

impl Rotation for DQuat {}
impl sealed::Turn for DQuat {
    fn turned(self, to: Self, share: f64) -> Result<Self, Error> {
        let unit = |name, rotation: Self| {
            Ok::<_, Error>(rotation / within(name, rotation.length(), 0.9, 1.1)?)
        };
        let (from, to) = (unit("the length of from", self)?, unit("the length of to", to)?);
        // glam's slerp turns linear near the end, which would depend on the frame rate.
        let rest = from.conjugate() * if from.dot(to) < 0.0 { -to } else { to };
        let half_angle = math::atan2(rest.xyz().length(), rest.w) * share;
        let axis = rest.xyz().normalize_or_zero() * math::sin(half_angle);
        Ok(if share == 0.0 {
            self
        } else {
            from * Self::from_xyzw(axis.x, axis.y, axis.z, math::cos(half_angle))
        })
    }
}

impl Rotation for Quat {}
impl sealed::Turn for Quat {
    fn turned(self, to: Self, share: f64) -> Result<Self, Error> {
        Ok(self.as_dquat().turned(to.as_dquat(), share)?.as_quat())
    }
}
