// No setting is over 1,000, which keeps every speed within what a mover takes. The least wait
// between uses bounds the work in a frame.
anyhz::settings! {
    /// How the weapons behave. A target's full health is 1.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
    pub struct Settings {
        /// How far above the player's feet shots and grenades start. A crouch lowers that with the head.
        eye_height: f64 = 1.6, in "m", from 0 to 1_000, slider 3;
        /// The time between shots.
        shot_period: f64 = 0.1, in "s", from 0.001 to 1_000, group "Shot";
        /// The health that a shot takes.
        shot_damage: f64 = 0.125, from 0 to 1_000, slider 1, group "Shot";
        /// How far a shot reaches.
        shot_range: f64 = 120.0, in "m", from 0 to 1_000, slider 500, group "Shot";
        /// The time between grenades.
        grenade_period: f64 = 1.2, in "s", from 0.001 to 1_000, group "Grenade";
        /// The speed of a throw. It adds to the player's own velocity.
        grenade_speed: f64 = 22.0, in "m/s", from 0 to 1_000, group "Grenade";
        /// The grenade's gravity, which a gravity zone turns and scales.
        grenade_gravity: f64 = 20.0, in "m/s²", from 0 to 1_000, group "Grenade";
        /// The share of its speed into a wall that a grenade keeps on bouncing.
        grenade_bounce: f64 = 0.6, from 0 to 1, group "Grenade";
        /// The distance at which a blast has faded to nothing. It fades in a straight line.
        blast_radius: f64 = 7.0, in "m", from 0 to 1_000, slider 30, group "Blast";
        /// The health that a blast takes at its centre.
        blast_damage: f64 = 1.5, from 0 to 1_000, slider 2, group "Blast";
        /// The speed that a blast gives the player at its centre.
        blast_speed: f64 = 22.0, in "m/s", from 0 to 1_000, group "Blast";
        /// Multiplies the horizontal part of that throw. Above 1, blasts carry far and not just high.
        blast_horizontal_bias: f64 = 1.8, from 0 to 100, slider 5, group "Blast";
        /// The time for which a target with no health stays down.
        revive_time: f64 = 3.0, in "s", from 0 to 1_000, slider 30;
    }

    /// Checks every setting against its range.
    pub fn validate("");
}
