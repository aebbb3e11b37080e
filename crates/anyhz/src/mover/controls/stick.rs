//! Horizontal directions, as the laws take them.

use glam::DVec2;

use crate::math::{horizontal, with_height};
use crate::mover::tolerance::DEAD_ZONE;
use crate::tuning::Mode;

/// The same direction, with a length of at most 1, and none in the dead zone.
pub fn deflection(stick: DVec2) -> DVec2 {
    match stick.length() {
        ..DEAD_ZONE => DVec2::ZERO,
        ..=1.0 => stick,
        _ => unit(stick),
    }
}

/// The walk vector that the law uses.
pub fn effective_walk(walk: DVec2, mode: Mode) -> DVec2 {
    deflection(allowed(walk, mode))
}

/// The part of a horizontal vector that `mode` allows.
pub fn allowed(vector: DVec2, mode: Mode) -> DVec2 {
    horizontal(mode.confine(with_height(vector, 0.0)))
}

/// The direction of a vector that is not zero. Scaling first keeps the squares in range.
pub fn unit(vector: DVec2) -> DVec2 {
    let scaled = vector / vector.abs().max_element();
    scaled / scaled.length()
}
