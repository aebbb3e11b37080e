//! The two simplest worlds.

use glam::DVec3;

use super::{Hit, Sweep, World};
use crate::tuning::BodyShape;

/// A world with nothing in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpenAir;

impl World for OpenAir {
    fn sweep(&self, _: &Sweep) -> Option<Hit> {
        None
    }

    fn contacts(&self, _: &Sweep, _: f64, _: &mut dyn FnMut(Hit)) -> bool {
        true
    }

    fn supports(&self, _: BodyShape) -> bool {
        true
    }

    fn supports_tilt(&self) -> bool {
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
        let lowest = sweep.lowest();
        let (gap, drop) = (lowest.y - self.height, -sweep.motion.y);
        let fraction = match gap {
            ..0.0 => 0.0,
            _ if drop > 0.0 && gap <= drop => gap / drop,
            _ => return None,
        };
        let point = (lowest + sweep.motion * fraction).with_y(self.height);
        Some(Hit { solid: Self::SOLID, ..Hit::new(fraction, point, DVec3::Y) })
    }

    fn contacts(&self, body: &Sweep, reach: f64, found: &mut dyn FnMut(Hit)) -> bool {
        let lowest = body.lowest();
        if lowest.y - self.height <= reach {
            let point = lowest.with_y(self.height);
            found(Hit { solid: Self::SOLID, ..Hit::new(0.0, point, DVec3::Y) });
        }
        true
    }

    fn supports(&self, _: BodyShape) -> bool {
        true
    }

    fn supports_tilt(&self) -> bool {
        true
    }
}
