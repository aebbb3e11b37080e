use crate::error::{Error, finite, non_negative, positive, within};
use crate::math::{self, Fade};
use crate::vector::{Step, Vector};

/// The order of the three lines of a per-frame update: `v += a * dt`, `v *= kept` and `x += v * dt`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// `v = (v + a dt) kept; x += v dt`
    #[default]
    AccelerateFrictionMove,
    /// `v = v kept + a dt; x += v dt`
    FrictionAccelerateMove,
    /// `v += a dt; x += v dt; v *= kept`
    AccelerateMoveFriction,
    /// `v *= kept; x += v dt; v += a dt`
    FrictionMoveAccelerate,
    /// `x += v dt; v = (v + a dt) kept`
    MoveAccelerateFriction,
    /// `x += v dt; v = v kept + a dt`
    MoveFrictionAccelerate,
}

/// The motion of an old per-frame update, at any frame rate.
///
/// Exact physics would change the top speed and jump height that the game was tuned for. This
/// instead passes through the old position and velocity at every old frame.
///
/// ```
/// use anyhz::{OldFeel, Order};
///
/// // `v = (v + 600 * dt) * 0.9; x += v * dt`, tuned at 60 Hz.
/// let old = OldFeel::new(0.9, 60.0, Order::AccelerateFrictionMove)?;
/// let step = old.step(0.0_f64, 600.0, 1.0)?;
/// assert!((step.value - 89.838269).abs() < 1e-6 && (step.distance - 76.524260).abs() < 1e-6);
/// # Ok::<(), anyhz::Error>(())
/// ```
#[doc(alias = "legacy")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OldFeel {
    kept: f64,
    hz: f64,
    /// The share of one frame's gain, `a / hz`, that is in the velocity at the end of that frame.
    gain_kept: f64,
    /// The shares of the frame's first velocity, and of its gain, that are in the one it moves by.
    velocity_moved: f64,
    gain_moved: f64,
}

impl OldFeel {
    /// From the fraction of the velocity `kept` each frame at `hz`. For gravity alone, that is 1.
    pub fn new(kept: f64, hz: f64, order: Order) -> Result<Self, Error> {
        let (kept, hz) = (within("per_frame", kept, 0.0, 1.0)?, positive("hz", hz)?);
        let (gain_kept, velocity_moved, gain_moved) = match order {
            Order::AccelerateFrictionMove => (kept, kept, kept),
            Order::FrictionAccelerateMove => (1.0, kept, 1.0),
            Order::AccelerateMoveFriction => (kept, 1.0, 1.0),
            Order::FrictionMoveAccelerate => (1.0, kept, 0.0),
            Order::MoveAccelerateFriction => (kept, 1.0, 0.0),
            Order::MoveFrictionAccelerate => (1.0, 1.0, 0.0),
        };
        Ok(Self { kept, hz, gain_kept, velocity_moved, gain_moved })
    }

    /// Runs for `dt` seconds. `acceleration` is per second squared, so one that the old code added
    /// each frame must be multiplied by its `hz`.
    pub fn step<V: Vector>(
        self,
        velocity: V,
        acceleration: V,
        dt: impl Into<f64>,
    ) -> Result<Step<V>, Error> {
        let velocity = finite("velocity", velocity.widen())?;
        let gain = finite("acceleration", acceleration.widen())? / self.hz;
        let frames = non_negative("dt", dt.into())? * self.hz;
        let (kept, sum, sum_of_sums) = self.series(frames);
        let first_velocities = velocity * sum + gain * (self.gain_kept * sum_of_sums);
        let moved = first_velocities * self.velocity_moved + gain * (self.gain_moved * frames);
        Step::narrowed(velocity * kept + gain * (self.gain_kept * sum), moved / self.hz)
    }

    /// The velocity that a steady `acceleration` settles at. With no friction it is infinite.
    pub fn top_speed(self, acceleration: f64) -> Result<f64, Error> {
        let gain =
            within("acceleration", acceleration, f64::MIN, f64::MAX)? / self.hz * self.gain_kept;
        Ok(if gain == 0.0 { 0.0 } else { gain / (1.0 - self.kept) })
    }

    /// `kept^n`, the sum of its first `n` powers, and the sum of the first `n` such sums. The closed
    /// forms hold for a fractional `n` too, and that is what carries the motion between old frames.
    fn series(self, n: f64) -> (f64, f64, f64) {
        let rate = -math::ln(self.kept);
        let (one, all) = (Fade::new(rate, 1.0), Fade::new(rate, n));
        if self.kept < 0.5 {
            let sum = all.lost / one.lost;
            (all.kept, sum, (n - sum) / one.lost)
        } else {
            // The same, with the rate divided out so that it holds up to no friction at all.
            let unit = one.coasted();
            (all.kept, all.coasted() / unit, (all.pushed() - n * one.pushed()) / (unit * unit))
        }
    }
}
