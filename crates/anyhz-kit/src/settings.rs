use crate::error::{Error, within};

/// The largest setting. It keeps every speed within what a mover takes.
const MAX: f64 = 1000.0;

/// The shortest wait between uses, in seconds. It bounds the work in a frame.
const MIN_PERIOD: f64 = 0.001;

/// How the weapons behave. Units are metres and seconds, and a target's full health is 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Settings {
    /// How far above the player's feet shots and grenades start.
    pub eye_height: f64,
    /// The time between shots.
    pub shot_period: f64,
    /// The health that a shot takes.
    pub shot_damage: f64,
    /// How far a shot reaches.
    pub shot_range: f64,
    /// The time between grenades.
    pub grenade_period: f64,
    /// The speed of a throw, in m/s. It adds to the player's own velocity.
    pub grenade_speed: f64,
    /// The grenade's gravity, in m/s².
    pub grenade_gravity: f64,
    /// The share of its speed into a wall that a grenade keeps on bouncing, from 0 to 1.
    pub grenade_bounce: f64,
    /// The distance at which a blast has faded to nothing. It fades in a straight line.
    pub blast_radius: f64,
    /// The health that a blast takes at its centre.
    pub blast_damage: f64,
    /// The speed that a blast gives the player at its centre, in m/s.
    pub blast_speed: f64,
    /// Multiplies the horizontal part of that throw. Above 1, blasts carry far and not just high.
    pub blast_horizontal_bias: f64,
    /// The time for which a target with no health stays down.
    pub revive_time: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            eye_height: 1.6,
            shot_period: 0.1,
            shot_damage: 0.125,
            shot_range: 120.0,
            grenade_period: 1.2,
            grenade_speed: 22.0,
            grenade_gravity: 20.0,
            grenade_bounce: 0.6,
            blast_radius: 7.0,
            blast_damage: 1.5,
            blast_speed: 22.0,
            blast_horizontal_bias: 1.8,
            revive_time: 3.0,
        }
    }
}

impl Settings {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        let ranges = [
            ("eye_height", self.eye_height, 0.0, MAX),
            ("shot_period", self.shot_period, MIN_PERIOD, MAX),
            ("shot_damage", self.shot_damage, 0.0, MAX),
            ("shot_range", self.shot_range, 0.0, MAX),
            ("grenade_period", self.grenade_period, MIN_PERIOD, MAX),
            ("grenade_speed", self.grenade_speed, 0.0, MAX),
            ("grenade_gravity", self.grenade_gravity, 0.0, MAX),
            ("grenade_bounce", self.grenade_bounce, 0.0, 1.0),
            ("blast_radius", self.blast_radius, 0.0, MAX),
            ("blast_damage", self.blast_damage, 0.0, MAX),
            ("blast_speed", self.blast_speed, 0.0, MAX),
            ("blast_horizontal_bias", self.blast_horizontal_bias, 0.0, 100.0),
            ("revive_time", self.revive_time, 0.0, MAX),
        ];
        ranges
            .into_iter()
            .try_for_each(|(name, value, min, max)| within(name, value, min, max).map(drop))
    }
}
