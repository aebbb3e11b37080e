//! Everything about the body at the start of a segment. Nothing here knows of frames.

use core::time::Duration;

use glam::{DVec2, DVec3};
use tinyvec::ArrayVec;

use super::event::{Event, EventKind};
use super::shape::Shape;
use super::surface::Surface;
use crate::clock::{self, Nanos};
use crate::cooldown::Cooldown;
use crate::math;
use crate::tuning::{Mode, Tuning};

/// Three planes fix a point. The fourth is for the one that is taking over.
pub(super) const MAX_WALLS: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct State {
    pub tuning: Tuning,
    pub time: Nanos,
    pub position: DVec3,
    /// While grounded, y is the ground's own, and leaves out the climb of a slope.
    pub velocity: DVec3,
    pub grounded: bool,
    /// What the height follows. A body that is not grounded has one only while it rises more
    /// slowly than the ground under it, as in a jump up a flight of stairs.
    pub ground: Option<Surface>,
    /// The ground before that, for as long as the body is in the crease between the two.
    pub last_ground: Option<Surface>,
    /// Every other surface that it touches, or nearly: walls, ceilings and steep slopes.
    pub walls: ArrayVec<[Surface; MAX_WALLS]>,
    pub crouching: bool,
    pub stuck: Option<Stuck>,
    pub controls: Controls,
    pub recent: Recent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub(super) enum Stuck {
    /// Steep surfaces hold it up.
    Wedged,
    /// It has used up its work, and waits.
    Stalled,
    /// It has no room, and waits.
    Crushed,
}

/// What is held, and the timers of jump and dash.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Controls {
    pub walk: DVec2,
    pub jump: bool,
    pub crouch: bool,
    /// A press that has not jumped yet.
    pub pressed_at: Option<Nanos>,
    pub walked_off_at: Option<Nanos>,
    pub dash: Cooldown,
    /// The upward speed of the last ground, in m/s, which a jump adds to.
    pub ground_rise: f64,
    /// Whether releasing jump would cut the rise.
    pub can_cut: bool,
}

/// What happened lately, to keep events and work bounded.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Recent {
    /// When a wall was last touched, and its normal.
    pub wall: Option<(Nanos, DVec3)>,
    /// When the body was last stuck, and how.
    pub stuck: Option<(Nanos, Stuck)>,
    /// When the current window of work opened, and the segments tried in it.
    pub work: (Nanos, u32),
}

impl State {
    pub fn shape(&self) -> Shape {
        let Tuning { radius, height, crouch_height, .. } = self.tuning;
        let crouched = crouch_height.min(height).max(2.0 * radius);
        Shape { radius, height: if self.crouching { crouched } else { height } }
    }

    pub fn top_down(&self) -> bool {
        self.tuning.mode == Mode::TopDown
    }

    pub fn is_wedged(&self) -> bool {
        self.stuck == Some(Stuck::Wedged)
    }

    pub fn ground_velocity(&self) -> DVec3 {
        self.ground.map_or(DVec3::ZERO, |ground| ground.velocity)
    }

    pub fn ground_slope(&self) -> DVec2 {
        self.ground.map_or(DVec2::ZERO, |ground| ground.slope())
    }

    /// Whether a face with this normal can be stood on.
    pub fn walkable(&self, normal: DVec3) -> bool {
        /// Lets a ramp built at exactly the limit pass, even in an engine that works in `f32`.
        const ROUNDING: f64 = 1e-6;
        !self.top_down()
            && normal.y >= math::cos(self.tuning.max_slope_degrees.to_radians()) - ROUNDING
    }

    /// Whether `then` is at most `seconds` ago.
    pub fn within(&self, then: Option<Nanos>, seconds: f64) -> bool {
        then.is_some_and(|then| self.time.saturating_sub(then) <= clock::nearest(seconds))
    }

    /// The dash's cooldown as it will be at `time`.
    pub fn dash_at(&self, time: Nanos) -> Cooldown {
        let mut dash = self.controls.dash;
        dash.pass(Duration::from_nanos(time - self.time));
        dash
    }

    /// Forgets every surface, and so leaves the ground.
    pub fn let_go(&mut self) {
        (self.grounded, self.ground, self.last_ground) = (self.top_down(), None, None);
        self.walls.clear();
        self.stuck = None;
    }

    /// Moves the state on to `time`, where the body has this position and velocity.
    pub fn move_to(&mut self, time: Nanos, position: DVec3, velocity: DVec3) {
        self.controls.dash = self.dash_at(time);
        let elapsed = clock::seconds(time - self.time);
        for surface in self.ground.iter_mut().chain(&mut self.last_ground).chain(&mut self.walls) {
            *surface = surface.later(elapsed);
        }
        (self.time, self.position, self.velocity) = (time, position, velocity);
    }

    pub fn event(&self, kind: EventKind) -> Event {
        Event { time: Duration::from_nanos(self.time), position: self.position, kind }
    }
}
