//! The motion within one segment.

use glam::DVec3;

use crate::clock::{self, Nanos};
use crate::mover::law::Segment;
use crate::mover::tolerance::PARALLEL;

#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "there is no allocator to box it with")]
pub enum Path {
    /// The laws in closed form.
    Curve(Segment),
    Stride(Stride),
}

/// One step of the laws, projected onto the contacts. Unless its acceleration is steady it is
/// straight, and so keeps to every plane that its ends keep to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stride {
    /// At least a nanosecond.
    pub span: Nanos,
    pub moved: DVec3,
    /// At its start and its end.
    pub velocities: [DVec3; 2],
}

impl Path {
    pub fn steady(span: Nanos, velocity: DVec3) -> Self {
        let moved = velocity * clock::seconds(span);
        Self::Stride(Stride { span, moved, velocities: [velocity; 2] })
    }

    /// How long it holds, if nothing is in the way.
    pub fn span(&self) -> Nanos {
        match self {
            Self::Curve(Segment { span, .. }) | Self::Stride(Stride { span, .. }) => *span,
        }
    }

    /// The displacement and the velocity at `elapsed` after the start.
    #[inline]
    pub fn at(&self, elapsed: Nanos) -> (DVec3, DVec3) {
        match *self {
            Self::Curve(ref segment) => segment.at(elapsed),
            Self::Stride(Stride { span, moved, velocities: [first, last] }) => {
                let share = elapsed as f64 / span as f64;
                let bow = (last - first) * (clock::seconds(span) / 2.0);
                let miss = moved - first * clock::seconds(span) - bow;
                let is_steady = miss.length_squared() <= PARALLEL * bow.length_squared();
                let moved = if is_steady { moved - bow * (1.0 - share) } else { moved };
                (moved * share, if elapsed == span { last } else { first + (last - first) * share })
            }
        }
    }
}
