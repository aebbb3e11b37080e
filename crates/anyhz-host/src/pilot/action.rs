//! What a player can hold, and the settings that say what comes of that.

use std::f64::consts::FRAC_PI_2;

use anyhz::glam::DVec2;
use anyhz::{Error, Name};

/// Just short of straight up, in radians, so that a view always has a direction on the level.
const STEEPEST: f64 = FRAC_PI_2 - 0.001;

/// A trigger or a stick holds a button from this share of its reach.
const PRESSED: f64 = 0.5;

/// What a key, a button or half of an axis does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Walks to the left.
    Left,
    /// Walks to the right.
    Right,
    /// Walks forward, or from the side climbs.
    Forward,
    /// Walks back, or from the side climbs down.
    Back,
    /// Turns the view to the left.
    LookLeft,
    /// Turns the view to the right.
    LookRight,
    /// Turns the view up.
    LookUp,
    /// Turns the view down.
    LookDown,
    /// Holds jump.
    Jump,
    /// Holds crouch.
    Crouch,
    /// Holds the button `dash`. A character that has no such move gets the tuning's own dash.
    Dash,
    /// Drops through a one-way floor.
    Drop,
    /// Holds a button of a move's or of the game's own.
    Button(Name),
}

/// What the directions of a stick mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scheme {
    /// Those of a view that the player turns. A character in a side view takes this as `Screen`.
    #[default]
    View,
    /// The world's, with x to the right, so that right is right when gravity flips.
    Screen,
    /// The character's own, which turn with its up, so that one held key goes round a loop.
    Ground,
}

/// The settings of a [`Pilot`](super::Pilot). Angles are in radians.
#[derive(Clone, Debug, PartialEq)]
pub struct Piloting {
    /// What the directions of the stick mean.
    pub scheme: Scheme,
    /// How far a stick or a key turns the view in a second.
    pub turn_speed: f64,
    /// The share of a stick's reach that does nothing.
    pub dead_zone: f64,
    /// The furthest that a first-person view looks down. An orbit camera has its own limits.
    pub min_pitch: f64,
    /// The furthest that it looks up.
    pub max_pitch: f64,
    /// Whether it aims the character, along the view or else the stick.
    pub aims: bool,
    /// The buttons that the player can hold, so that a restored state has none stuck.
    pub buttons: Vec<Name>,
}

impl Default for Piloting {
    fn default() -> Self {
        Self {
            scheme: Scheme::View,
            turn_speed: 2.5,
            dead_zone: 0.2,
            min_pitch: -STEEPEST,
            max_pitch: STEEPEST,
            aims: true,
            buttons: Vec::new(),
        }
    }
}

impl Piloting {
    /// Checks every setting against its range.
    pub fn validate(&self) -> Result<(), Error> {
        Error::check_range("turn_speed", self.turn_speed, 0.0, 100.0)?;
        Error::check_range("dead_zone", self.dead_zone, 0.0, 0.99)?;
        Error::check_range("min_pitch", self.min_pitch, -FRAC_PI_2, 0.0)?;
        Error::check_range("max_pitch", self.max_pitch, 0.0, FRAC_PI_2).map(drop)
    }

    pub(super) fn limit(&self, pitch: f64) -> f64 {
        pitch.max(self.min_pitch.max(-STEEPEST)).min(self.max_pitch.min(STEEPEST))
    }
}

/// How hard each source holds each action.
#[derive(Clone, Debug, Default)]
pub struct Held(Vec<(u64, Action, f64)>);

impl Held {
    pub fn set(&mut self, source: u64, action: Action, strength: f64) {
        self.0.retain(|held| (held.0, held.1) != (source, action));
        self.0.extend((strength > 0.0).then_some((source, action, strength.min(1.0))));
    }

    pub fn first(&self) -> Option<(u64, Action)> {
        self.0.first().map(|&(source, action, _)| (source, action))
    }

    pub fn is_pressed(&self, action: Action) -> bool {
        self.strength(action) >= PRESSED
    }

    /// To the right and back.
    pub fn walk(&self, dead_zone: f64) -> DVec2 {
        self.stick([Action::Left, Action::Right, Action::Forward, Action::Back], dead_zone)
    }

    /// To the right and down.
    pub fn look(&self, dead_zone: f64) -> DVec2 {
        use Action::{LookDown, LookLeft, LookRight, LookUp};
        self.stick([LookLeft, LookRight, LookUp, LookDown], dead_zone)
    }

    /// The dead zone is round, so it bends no direction. Two keys give a length over 1.
    fn stick(&self, actions: [Action; 4], dead_zone: f64) -> DVec2 {
        let [left, right, up, down] = actions.map(|action| self.strength(action));
        let stick = DVec2::new(right - left, down - up);
        match stick.length() {
            1.0.. => stick,
            length if length > dead_zone.max(0.0) => {
                stick * ((length - dead_zone) / (1.0 - dead_zone) / length)
            }
            _ => DVec2::ZERO,
        }
    }

    fn strength(&self, action: Action) -> f64 {
        self.0.iter().filter(|held| held.1 == action).map(|held| held.2).fold(0.0, f64::max)
    }
}
