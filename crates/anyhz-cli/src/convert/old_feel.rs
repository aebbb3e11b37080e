//! An old per-frame update, reduced to the constants of its closed form.

use anyhow::{Result, anyhow};
use anyhz::{OldFeel, Order};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum OldOrder {
    #[default]
    AccelerateFrictionMove,
    FrictionAccelerateMove,
    AccelerateMoveFriction,
    FrictionMoveAccelerate,
    MoveAccelerateFriction,
    MoveFrictionAccelerate,
}

impl OldOrder {
    pub fn code(self) -> &'static str {
        self.meaning().1
    }

    fn meaning(self) -> (Order, &'static str) {
        match self {
            Self::AccelerateFrictionMove => {
                (Order::AccelerateFrictionMove, "v = (v + A dt) * F; x += v dt")
            }
            Self::FrictionAccelerateMove => {
                (Order::FrictionAccelerateMove, "v = v * F + A dt; x += v dt")
            }
            Self::AccelerateMoveFriction => {
                (Order::AccelerateMoveFriction, "v += A dt; x += v dt; v *= F")
            }
            Self::FrictionMoveAccelerate => {
                (Order::FrictionMoveAccelerate, "v *= F; x += v dt; v += A dt")
            }
            Self::MoveAccelerateFriction => {
                (Order::MoveAccelerateFriction, "x += v dt; v = (v + A dt) * F")
            }
            Self::MoveFrictionAccelerate => {
                (Order::MoveFrictionAccelerate, "x += v dt; v = v * F + A dt")
            }
        }
    }
}

pub enum Motion {
    /// With no friction, it is exact physics that moves as if its velocity were `bias` higher.
    Free { acceleration: f64, bias: f64 },
    /// At `top_speed` it covers `cruise` a second, and each unit of speed beyond adds `coast` in all.
    Settling { kept: f64, hz: f64, top_speed: f64, cruise: f64, coast: f64 },
}

impl Motion {
    /// Reads the constants off the library's own steps, so that the two cannot disagree.
    pub fn new(kept: f64, hz: f64, order: OldOrder, acceleration: f64) -> Result<Self> {
        let measure = || {
            let old = OldFeel::new(kept, hz, order.meaning().0)?;
            let (top_speed, frame) = (old.top_speed(acceleration)?, 1.0 / hz);
            if kept == 1.0 {
                let bias =
                    old.step(0.0, acceleration, frame)?.distance * hz - acceleration * frame / 2.0;
                return Ok(Self::Free { acceleration, bias });
            }
            let cruise = old.step(top_speed, acceleration, frame)?.distance * hz;
            let coast = old.step(1.0, 0.0, frame)?.distance / (1.0 - kept);
            Ok(Self::Settling { kept, hz, top_speed, cruise, coast })
        };
        measure().map_err(|error: anyhz::Error| anyhow!("--acceleration: {error}"))
    }

    pub fn top_speed(&self) -> f64 {
        match *self {
            Self::Free { .. } => f64::INFINITY,
            Self::Settling { top_speed, .. } => top_speed,
        }
    }
}
