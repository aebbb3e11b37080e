//! What a dynamic body can do to a character, given their masses.

use glam::DVec3;

use super::Push;
use crate::world::{Course, Hit, Sweep};

/// A body with less than this share of a character's mass takes next to none of its speed.
const SLIGHT: f64 = 0.01;

/// How a dynamic body's mass compares with a character's.
///
/// An engine puts such a body somewhere new in each tick, at times inside the character. Were it a
/// plain solid, a pebble could then carry the character off, or crush it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heft {
    /// Under a hundredth of the character's, as a bullet is. It is no solid at all.
    Slight,
    /// Under the character's. It blocks and bears the character, and never pushes it.
    Light,
    /// It is a solid like any other.
    Heavy,
}

impl Heft {
    /// For a body of `mass` kg. A character that does not `push` has the default's mass.
    pub fn of(mass: f64, push: Option<Push>) -> Self {
        match mass / push.unwrap_or_default().mass {
            ..SLIGHT => Self::Slight,
            SLIGHT..1.0 => Self::Light,
            _ => Self::Heavy,
        }
    }

    /// Takes the roll out of a light body's belt, for a character with this `up`. A ball would
    /// otherwise throw one that stands on it at twice its own speed.
    pub fn steady(self, course: &mut Course, up: DVec3) {
        if self != Self::Heavy {
            course.belt_spin = course.belt_spin.project_onto_normalized(up);
        }
    }

    /// What the character feels of a `hit` on the body. For a contact, `sweep` is the character
    /// [`within`](Sweep::within) reach.
    pub fn felt(self, sweep: &Sweep, hit: Hit) -> Option<Hit> {
        let depth = -sweep.gap(sweep.from, hit.point, hit.normal);
        let is_pushing =
            hit.fraction == 0.0 && depth > 0.0 && hit.normal.dot(sweep.up()) < Hit::ON_TOP;
        match self {
            Self::Slight => None,
            // It only touches, so the character goes no deeper while the engine takes it out.
            Self::Light if is_pushing => {
                (sweep.reach > 0.0).then(|| Hit { point: hit.point - hit.normal * depth, ..hit })
            }
            Self::Light | Self::Heavy => Some(hit),
        }
    }
}
