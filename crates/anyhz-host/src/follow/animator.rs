//! One name for what a character is doing, and its footsteps.

use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{Event, EventKind, Mover, Name};
use anyhz_moves::{AirJump, HeldJump, Hop, Moves, Sprint};

use crate::turn_by;

/// Moves that only change a jump or a run, whose own states say enough.
const ACCENTS: [&str; 4] = [AirJump::NAME, HeldJump::NAME, Hop::NAME, Sprint::NAME];

/// A gait is kept down to this share of the speed that starts it.
const KEPT: f64 = 0.8;

/// A slower gait must have been called for this long, so that a stair or a turn is no stop.
const SLOWING: Duration = Duration::from_millis(64);

anyhz::settings! {
    /// When a character counts as walking, running or landing.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
    pub struct Animation {
        /// The least speed of a walk.
        walk_speed: f64 = 0.3, in "m/s", slider 5;
        /// The least speed of a run.
        run_speed: f64 = 4.5, in "m/s", slider 20;
        /// The least speed of a fall that ends in `land`.
        land_speed: f64 = 4.0, in "m/s", slider 20;
        /// How long `land` lasts.
        land_time: f64 = 0.15, in "s", slider 1;
        /// The distance from one footstep to the next. Zero turns them off.
        step_length: f64 = 1.2, in "m", slider 3;
    }

    /// Checks every setting against its range.
    pub fn validate("animation.");
}

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
enum Gait {
    #[default]
    Idle,
    Walk,
    Run,
}

/// The state of a character, for choosing its animation: `idle`, `walk`, `run`, `jump`, `fall`,
/// `land`, `crouch`, or the name of the motion or move that is going on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Animator {
    /// They can be changed at any time.
    pub settings: Animation,
    /// Whether the body stands on something, if an engine moves it and its mover only trails that.
    pub footing: Option<bool>,
    state: Name,
    /// The gait, and when its speed was last kept up.
    gait: (Gait, Duration),
    landed_at: Option<Duration>,
    /// The time of the last sample, and the speed on foot then.
    last: (Duration, f64),
    distance: f64,
    /// Of that, the part since the last footstep.
    stepped: f64,
    has_changed: bool,
    has_stepped: bool,
}

impl Animator {
    /// One that has yet to look at its character.
    pub fn new(settings: Animation) -> Self {
        Self { settings, ..Self::default() }
    }

    /// The state.
    pub fn state(&self) -> &str {
        Some(self.state.as_str()).filter(|state| !state.is_empty()).unwrap_or("idle")
    }

    /// How far the character has walked in all, in metres. What carries it does not count.
    pub fn distance(&self) -> f64 {
        self.distance
    }

    /// The velocity over the ground as the character faces, in m/s, for a blend tree: x is to its
    /// right, y up, and -z ahead.
    pub fn local_velocity(mover: &Mover) -> DVec3 {
        turn_by(-mover.yaw(), 0.0) * mover.to_frame(mover.velocity() - mover.carry())
    }

    /// Only a sample that `is_new` adds to the distance.
    pub(super) fn sample(&mut self, mover: &Mover, moves: Option<&Moves>, is_new: bool) {
        let speed = if self.is_grounded(mover) { level_speed(mover) } else { 0.0 };
        let (then, before) = std::mem::replace(&mut self.last, (mover.time(), speed));
        let walked =
            super::since(then, mover).filter(|_| is_new).unwrap_or(0.0) * before.midpoint(speed);
        (self.distance, self.stepped) = (self.distance + walked, self.stepped + walked);
        let length = self.settings.step_length;
        if length > 0.0 && self.stepped >= length {
            self.stepped %= length;
            self.has_stepped = mover.is_looping() || action(mover, moves).is_none();
        }
        self.choose(mover, moves);
    }

    pub(super) fn hear(&mut self, event: &Event, mover: &Mover, moves: Option<&Moves>) {
        match event.kind {
            EventKind::Landed { impact_speed, .. } => {
                self.landed_at = (impact_speed >= self.settings.land_speed).then_some(event.time);
            }
            EventKind::Jumped | EventKind::LeftGround | EventKind::Apex => {}
            EventKind::MoveStarted(_) => {}
            _ => return,
        }
        self.choose(mover, moves);
    }

    pub(super) fn pop_event(&mut self) -> Option<EventKind> {
        if std::mem::take(&mut self.has_changed) {
            return Some(EventKind::AnimationChanged(self.state));
        }
        std::mem::take(&mut self.has_stepped).then_some(EventKind::Footstep)
    }

    fn is_grounded(&self, mover: &Mover) -> bool {
        self.footing.unwrap_or(mover.is_grounded())
    }

    fn choose(&mut self, mover: &Mover, moves: Option<&Moves>) {
        let (now, gait) = (mover.time(), self.follow_gait(mover));
        let since_landing = self.landed_at.and_then(|then| now.checked_sub(then));
        // What a body scrapes past may lift it a little, again and again.
        let least_rise = if self.state() == "fall" { self.settings.walk_speed } else { 0.0 };
        let plain = match gait {
            _ if !self.is_grounded(mover) && Self::local_velocity(mover).y > least_rise => "jump",
            _ if !self.is_grounded(mover) => "fall",
            _ if mover.is_crouching() => "crouch",
            _ if since_landing.is_some_and(|it| it.as_secs_f64() < self.settings.land_time) => {
                "land"
            }
            Gait::Idle => "idle",
            Gait::Walk => "walk",
            Gait::Run => "run",
        };
        let state = action(mover, moves).or(Name::new(plain).ok()).unwrap_or_default();
        self.has_changed |= std::mem::replace(&mut self.state, state) != state;
    }

    fn follow_gait(&mut self, mover: &Mover) -> Gait {
        let (speed, (held, kept_at)) = (level_speed(mover), self.gait);
        let reaches =
            |gait: Gait, least: f64| speed >= least * if held >= gait { KEPT } else { 1.0 };
        let gait = match self.settings {
            Animation { run_speed, .. } if reaches(Gait::Run, run_speed) => Gait::Run,
            Animation { walk_speed, .. } if reaches(Gait::Walk, walk_speed) => Gait::Walk,
            _ => Gait::Idle,
        };
        let is_on_foot = matches!(self.state(), "walk" | "run");
        if gait >= held || !is_on_foot || mover.time().abs_diff(kept_at) >= SLOWING {
            self.gait = (gait, mover.time());
        }
        self.gait.0
    }
}

/// The motion or the move that is going on.
fn action(mover: &Mover, moves: Option<&Moves>) -> Option<Name> {
    let ready_made = || moves?.active().find(|name| !ACCENTS.contains(name));
    mover.motion().map(|(name, _)| name).or_else(|| Name::new(ready_made()?).ok())
}

fn level_speed(mover: &Mover) -> f64 {
    mover.to_frame(mover.velocity() - mover.carry()).with_y(0.0).length()
}
