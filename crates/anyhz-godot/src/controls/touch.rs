//! Fingers. One on the left half is a stick, centred where it came down. One on the right jumps, or in 3D
//! looks about unless it is in the bottom corner.

use anyhz::glam::DVec2;
use anyhz_host::Action;

/// How far a thumb goes for a full walk, as a share of the viewport's shorter side.
const REACH: f64 = 0.1;

/// Where the corner that jumps in 3D begins, as shares of the viewport.
const CORNER: DVec2 = DVec2::new(0.75, 0.6);

/// A finger has a few centimetres to turn in, where a mouse has a desk.
pub const LOOK_GAIN: f64 = 2.5;

#[derive(Clone, Copy, PartialEq)]
pub enum Finger {
    /// With its centre and its reach, in the viewport's units.
    Stick(DVec2, f64),
    Jump,
    Look,
}

impl Finger {
    pub fn at(place: DVec2, viewport: DVec2, can_look: bool) -> Self {
        match place / viewport {
            share if share.x < 0.5 => Self::Stick(place, REACH * viewport.min_element()),
            share if can_look && !share.cmpge(CORNER).all() => Self::Look,
            _ => Self::Jump,
        }
    }

    /// What it holds when it is at a place, and how hard.
    pub fn holds(self, place: DVec2) -> Vec<(Action, f64)> {
        match self {
            Self::Stick(centre, reach) => {
                let DVec2 { x, y } = ((place - centre) / reach).clamp_length_max(1.0);
                vec![
                    (Action::Left, -x),
                    (Action::Right, x),
                    (Action::Forward, -y),
                    (Action::Back, y),
                ]
            }
            Self::Jump => vec![(Action::Jump, 1.0)],
            Self::Look => Vec::new(),
        }
    }
}
