//! What the player and the game can do to the body.

use glam::{DVec2, DVec3};

use super::law::Tether;
use super::motion::{Key, Play};
use super::name::Name;
use crate::clock::MAX_FRAME_SECONDS;
use crate::error::{Error, finite, no_longer_than, non_negative, within};
use crate::limits::{MAX_DISTANCE, MAX_SPEED, MAX_WAIT, MAX_YAW};
use crate::tuning::Tuning;

/// One thing done to a mover, as data, for logs and [`Mover::replay`](crate::Mover::replay).
// Logs are stored, and a positional format knows a variant by its place. New ones go last.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Input {
    /// See [`Mover::set_walk`](crate::Mover::set_walk).
    Walk(DVec2),
    /// See [`Mover::set_jump`](crate::Mover::set_jump).
    Jump(bool),
    /// See [`Mover::dash`](crate::Mover::dash).
    Dash(DVec2),
    /// See [`Mover::add_impulse`](crate::Mover::add_impulse).
    Impulse(DVec3),
    /// See [`Mover::set_crouch`](crate::Mover::set_crouch).
    Crouch(bool),
    /// See [`Mover::set_velocity`](crate::Mover::set_velocity).
    Velocity(DVec3),
    /// See [`Mover::set_tuning`](crate::Mover::set_tuning).
    Tuning(Tuning),
    /// See [`Mover::teleport`](crate::Mover::teleport). It needs a world, so only a replay takes it.
    Teleport {
        /// Where the lowest point goes.
        position: DVec3,
        /// The velocity there, in m/s.
        velocity: DVec3,
    },
    /// See [`Mover::start_timer`](crate::Mover::start_timer).
    StartTimer(Name, f64),
    /// See [`Mover::stop_timer`](crate::Mover::stop_timer).
    StopTimer(Name),
    /// See [`Mover::set_button`](crate::Mover::set_button).
    Button(Name, bool),
    /// See [`Mover::steer`](crate::Mover::steer).
    Steer {
        /// To the right and back, as the view sees them.
        stick: DVec2,
        /// The view's turn about y, in radians.
        yaw: f64,
        /// The seconds until the view has that yaw.
        dt: f64,
    },
    /// See [`Mover::drop_through`](crate::Mover::drop_through).
    DropThrough,
    /// See [`Mover::set_climb`](crate::Mover::set_climb).
    Climb(f64),
    /// See [`Mover::set_aim`](crate::Mover::set_aim).
    Aim(DVec3),
    /// See [`Mover::jump_with`](crate::Mover::jump_with).
    JumpWith(DVec3),
    /// See [`Mover::set_tether`](crate::Mover::set_tether).
    Tether(Option<Tether>),
    /// See [`Mover::override_tuning`](crate::Mover::override_tuning).
    Override(Option<Tuning>),
    /// See [`Mover::announce`](crate::Mover::announce).
    Announce(Name, bool),
    /// See [`Mover::set_up`](crate::Mover::set_up). It needs a world, so only a replay takes it.
    Up(DVec3),
    /// See [`Mover::set_carrier`](crate::Mover::set_carrier).
    Carrier(Option<DVec3>),
    /// See [`Mover::set_yaw`](crate::Mover::set_yaw).
    Yaw(f64),
    /// See [`Mover::face_toward`](crate::Mover::face_toward).
    FaceToward(Option<DVec3>),
    /// See [`Mover::walk_to`](crate::Mover::walk_to).
    WalkTo(DVec3),
    /// See [`Mover::stop_motion`](crate::Mover::stop_motion). It forgets the keys and marks too.
    StopMotion,
    /// Adds a key to the motion. [`Motion::inputs`](crate::Motion::inputs) gives all that one needs.
    MotionKey(Key),
    /// Adds a mark, at a time within the keys.
    MotionMark(Name, f64),
    /// Plays the keys that have been added.
    Play(Play),
    /// See [`Mover::set_motion_speed`](crate::Mover::set_motion_speed).
    MotionSpeed(f64),
    /// See [`Mover::warp_motion`](crate::Mover::warp_motion).
    Warp(DVec3),
}

impl Input {
    /// Checks the input, as a [`Mover`](crate::Mover) does on being given it.
    pub fn validate(&self) -> Result<(), Error> {
        match *self {
            Self::Walk(walk) => finite("walk", walk.extend(0.0)).map(drop),
            Self::Dash(DVec2::ZERO) => Err(Error::Zero { name: "dash" }),
            Self::Dash(direction) => finite("dash", direction.extend(0.0)).map(drop),
            Self::Impulse(impulse) => no_longer_than("impulse", impulse, MAX_SPEED).map(drop),
            Self::Velocity(velocity) | Self::JumpWith(velocity) => {
                no_longer_than("velocity", velocity, MAX_SPEED).map(drop)
            }
            Self::Tuning(ref tuning) | Self::Override(Some(ref tuning)) => tuning.validate(),
            Self::Climb(climb) => finite("climb", DVec3::splat(climb)).map(drop),
            Self::Aim(DVec3::ZERO) => Err(Error::Zero { name: "aim" }),
            Self::Aim(aim) => finite("aim", aim).map(drop),
            Self::Tether(tether) => tether.iter().try_for_each(Tether::validate),
            Self::Teleport { position, velocity } => {
                no_longer_than("position", position, MAX_DISTANCE)?;
                Self::Velocity(velocity).validate()
            }
            Self::StartTimer(_, seconds) => within("seconds", seconds, 0.0, MAX_WAIT).map(drop),
            Self::Steer { stick, yaw, dt } => {
                finite("stick", stick.extend(0.0))?;
                within("yaw", yaw, -MAX_YAW, MAX_YAW)?;
                within("dt", dt, 0.0, MAX_FRAME_SECONDS).map(drop)
            }
            Self::Up(DVec3::ZERO) => Err(Error::Zero { name: "up" }),
            Self::Up(up) => finite("up", up).map(drop),
            Self::Carrier(Some(velocity)) => Self::Velocity(velocity).validate(),
            Self::Yaw(yaw) => within("yaw", yaw, -MAX_YAW, MAX_YAW).map(drop),
            Self::FaceToward(Some(point)) | Self::WalkTo(point) | Self::Warp(point) => {
                no_longer_than("target", point, MAX_DISTANCE).map(drop)
            }
            Self::MotionKey(key) => key.validate(),
            Self::MotionMark(_, time) => non_negative("a mark's time", time).map(drop),
            Self::Play(play) => play.validate(),
            Self::MotionSpeed(speed) => Play { speed, ..Play::default() }.validate(),
            Self::Carrier(None) | Self::FaceToward(None) | Self::StopMotion => Ok(()),
            Self::DropThrough | Self::Override(None) | Self::Announce(..) => Ok(()),
            Self::Jump(_) | Self::Crouch(_) | Self::StopTimer(_) | Self::Button(..) => Ok(()),
        }
    }
}
