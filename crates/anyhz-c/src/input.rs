//! What a player and a game's own moves can do to a mover. Each acts at the mover's time.

use anyhz::{Input, Tether};

use crate::handle::AnyhzMover;
use crate::mover::{with_body, with_mover};
use crate::pointer::AnyhzText;
use crate::status::AnyhzStatus;
use crate::vector::{AnyhzVec3, Axes};

/// A rope with no weight and no stretch.
#[repr(C)]
pub struct AnyhzTether {
    /// Where it is tied. An anchor on or in a solid goes with that.
    pub anchor: AnyhzVec3,
    /// From 0.1 to 10,000 m.
    pub length: f64,
    /// How hard a full walk pushes a body that swings on it, in m/s².
    pub steering: f64,
    /// That of an anchor which is on no solid.
    pub velocity: AnyhzVec3,
}

impl AnyhzTether {
    fn read(&self, axes: Axes) -> Tether {
        let mut tether = Tether::new(axes.take(self.anchor), self.length);
        (tether.steering, tether.velocity) = (self.steering, axes.take(self.velocity));
        tether
    }
}

/// Holds a walk direction. A length over 1 is cut to 1. Repeating a held input changes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_set_walk(mover: AnyhzMover, x: f64, z: f64) -> AnyhzStatus {
    with_body(mover, |it, axes| Ok(it.set_walk([x, axes.flip(z)])?))
}

/// Walks by a stick as seen from a view that turns. The stick's x and z are as the axes are at a yaw
/// of zero. Call it before each frame with that frame's `dt`, or with zero for a timestamped reading.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_steer(
    mover: AnyhzMover,
    x: f64,
    z: f64,
    yaw: f64,
    dt: f64,
) -> AnyhzStatus {
    with_body(mover, |it, axes| Ok(it.steer([x, axes.flip(z)], axes.flip(yaw), dt)?))
}

/// Walks straight to a point, stops on it, and reports ANYHZ_EVENT_ARRIVED.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_walk_to(mover: AnyhzMover, point: AnyhzVec3) -> AnyhzStatus {
    with_body(mover, |it, axes| Ok(it.walk_to(axes.take(point))?))
}

/// Holds the upward part of the walk, from -1 to 1, for a body that flies, swims or climbs.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_set_climb(mover: AnyhzMover, climb: f64) -> AnyhzStatus {
    with_body(mover, |it, _| Ok(it.set_climb(climb)?))
}

/// Says where the player points, by a vector of any length, for moves and weapons.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_set_aim(mover: AnyhzMover, aim: AnyhzVec3) -> AnyhzStatus {
    with_body(mover, |it, axes| Ok(it.set_aim(axes.take(aim))?))
}

/// Holds or releases jump. A press jumps, holding glides, and a release cuts the rise.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_set_jump(mover: AnyhzMover, held: bool) -> AnyhzStatus {
    with_body(mover, |it, _| Ok(it.apply(Input::Jump(held))?))
}

/// Holds or releases crouch. After a release, the body stands as soon as there is room.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_set_crouch(mover: AnyhzMover, held: bool) -> AnyhzStatus {
    with_body(mover, |it, _| Ok(it.apply(Input::Crouch(held))?))
}

/// Holds or releases a button of the game's own. The ready-made moves answer to "dash", "fly",
/// "grapple" and "sprint".
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_set_button(
    mover: AnyhzMover,
    name: AnyhzText,
    held: bool,
) -> AnyhzStatus {
    with_body(mover, |it, _| Ok(it.set_button(name.read()?, held)?))
}

/// Adds the dash's speed along a direction of any length. During the cooldown it does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_dash(mover: AnyhzMover, x: f64, z: f64) -> AnyhzStatus {
    with_body(mover, |it, axes| Ok(it.dash([x, axes.flip(z)])?))
}

/// Drops through the one-way solid that the body stands on.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_drop_through(mover: AnyhzMover) -> AnyhzStatus {
    with_body(mover, |it, _| Ok(it.apply(Input::DropThrough)?))
}

/// Gives back air jumps, air dashes and wall runs, as a floor does.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_refill_moves(mover: AnyhzMover) -> AnyhzStatus {
    with_mover(mover, |it| {
        it.actor.body.refill_moves();
        Ok(())
    })
}

/// Adds to the velocity, in m/s. Walking steers this, and does not overwrite it.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_add_impulse(mover: AnyhzMover, impulse: AnyhzVec3) -> AnyhzStatus {
    with_body(mover, |it, axes| Ok(it.add_impulse(axes.take(impulse))?))
}

/// Sets the velocity, as an impulse of the difference would.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_set_velocity(mover: AnyhzMover, velocity: AnyhzVec3) -> AnyhzStatus {
    with_body(mover, |it, axes| Ok(it.set_velocity(axes.take(velocity))?))
}

/// Jumps at this velocity, with or without ground.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_jump_with(mover: AnyhzMover, velocity: AnyhzVec3) -> AnyhzStatus {
    with_body(mover, |it, axes| Ok(it.jump_with(axes.take(velocity))?))
}

/// Puts the body somewhere else, out of any solid. It keeps its clock, held input and timers.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_teleport(
    mover: AnyhzMover,
    position: AnyhzVec3,
    velocity: AnyhzVec3,
) -> AnyhzStatus {
    with_mover(mover, |it| {
        let (position, velocity) = (it.axes.take(position), it.axes.take(velocity));
        let world = it.actor.world(it.scene);
        Ok(it.actor.body.mover.teleport(position, velocity, &world)?)
    })
}

/// Moves the body and all that it knows of the world, as when a game shifts its origin.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_shift(mover: AnyhzMover, by: AnyhzVec3) -> AnyhzStatus {
    with_body(mover, |it, axes| Ok(it.shift(axes.take(by))?))
}

/// Says which way is up, wherever no zone has gravity of its own. The walk, the dash, yaws and a
/// motion's keys are in the frame that follows from it.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_set_up(mover: AnyhzMover, up: AnyhzVec3) -> AnyhzStatus {
    with_mover(mover, |it| {
        let world = it.actor.world(it.scene);
        Ok(it.actor.body.mover.set_up(it.axes.take(up), &world)?)
    })
}

/// Faces this way at once.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_set_yaw(mover: AnyhzMover, yaw: f64) -> AnyhzStatus {
    with_body(mover, |it, axes| Ok(it.set_yaw(axes.flip(yaw))?))
}

/// Turns to keep facing a point, or with null as the setting "face" says again.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_face_toward(
    mover: AnyhzMover,
    point: Option<&AnyhzVec3>,
) -> AnyhzStatus {
    with_body(mover, |it, axes| Ok(it.face_toward(point.map(|&point| axes.take(point)))?))
}

/// Ties the body to a point, or with null unties it.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_set_tether(
    mover: AnyhzMover,
    tether: Option<&AnyhzTether>,
) -> AnyhzStatus {
    with_body(mover, |it, axes| Ok(it.set_tether(tether.map(|tether| tether.read(axes)))?))
}

/// Starts a timer, or starts it again. It ends with ANYHZ_EVENT_TIMER_ENDED. There is room for 16.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_start_timer(
    mover: AnyhzMover,
    name: AnyhzText,
    seconds: f64,
) -> AnyhzStatus {
    with_body(mover, |it, _| Ok(it.start_timer(name.read()?, seconds)?))
}

/// Stops a timer, if it is running, with no event.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_stop_timer(mover: AnyhzMover, name: AnyhzText) -> AnyhzStatus {
    with_body(mover, |it, _| Ok(it.stop_timer(name.read()?)?))
}

/// Reports that a move of the game's own has started or ended, and does nothing else.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_announce(
    mover: AnyhzMover,
    name: AnyhzText,
    has_started: bool,
) -> AnyhzStatus {
    with_body(mover, |it, _| Ok(it.announce(name.read()?, has_started)?))
}
