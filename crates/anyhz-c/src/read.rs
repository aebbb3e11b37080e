//! What a game can read of a mover. Reading changes nothing.

use anyhz::Contact;
use anyhz::glam::DVec3;
use anyhz_host::turn_by;

use crate::engine::AnyhzHit;
use crate::handle::AnyhzMover;
use crate::input::AnyhzTether;
use crate::mover::{with_body, with_mover};
use crate::pointer::{AnyhzText, offer, put};
use crate::solid::AnyhzSolidId;
use crate::status::AnyhzStatus;
use crate::vector::{AnyhzQuat, AnyhzVec3, Axes};

/// A mover at one instant.
#[repr(C)]
pub struct AnyhzState {
    /// On its clock.
    pub time: f64,
    /// The lowest point of the body, along its up.
    pub position: AnyhzVec3,
    /// The middle of the body.
    pub centre: AnyhzVec3,
    /// Where to put a camera. It glides over steps and through crouches.
    pub eye: AnyhzVec3,
    /// With the motion of a platform, and without the rise and fall of slopes and steps.
    pub velocity: AnyhzVec3,
    /// How fast the position is changing.
    pub real_velocity: AnyhzVec3,
    /// That of what it stands on.
    pub ground_velocity: AnyhzVec3,
    /// Over the ground and as it faces, for a blend tree.
    pub local_velocity: AnyhzVec3,
    /// The walk that is held, with the climb as its y.
    pub walk: AnyhzVec3,
    /// Where the player points, as a unit vector.
    pub aim: AnyhzVec3,
    /// The unit vector from its foot to its head.
    pub up: AnyhzVec3,
    /// The unit vector that it faces along.
    pub forward: AnyhzVec3,
    /// The exact rotation from its frame to the world.
    pub orientation: AnyhzQuat,
    /// Where to draw its foot, which glides through each change of up.
    pub drawn_position: AnyhzVec3,
    /// The orientation to draw. A first-person view is this times its yaw and pitch.
    pub drawn_orientation: AnyhzQuat,
    /// The same with its yaw, for a model that faces ahead.
    pub drawn_rotation: AnyhzQuat,
    /// The way that it faces, about its up.
    pub yaw: f64,
    /// How far spinning ground has turned it in all. Add its change to a camera's yaw.
    pub ground_turn: f64,
    /// How far the dash's cooldown has got, from 0 to 1.
    pub dash_progress: f64,
    /// How many ready-made dashes are saved up, or -1 if they have no charges.
    pub dash_charges: i32,
    /// The kinds of all the zones that it is in.
    pub zones: u32,
    /// Whether it stands on something.
    pub is_grounded: bool,
    /// By choice or for lack of room.
    pub is_crouching: bool,
    /// Whether a press of jump would jump now.
    pub can_jump: bool,
    /// As it was last set.
    pub is_jump_held: bool,
    /// As it was last set.
    pub is_crouch_held: bool,
}

/// Where a body touches a solid.
#[repr(C)]
pub struct AnyhzContact {
    /// The point that touches.
    pub point: AnyhzVec3,
    /// The unit direction from the solid toward the body.
    pub normal: AnyhzVec3,
    /// That of the solid, at the point.
    pub velocity: AnyhzVec3,
    /// Which solid.
    pub solid: AnyhzSolidId,
}

impl AnyhzState {
    fn of(character: &anyhz_host::Character, axes: Axes) -> Self {
        let mover = &character.mover;
        let ((drawn_position, drawn), walk) = (mover.drawn_pose(), mover.walk());
        let charges = character.moves.as_ref().and_then(|moves| moves.dash_charges(mover));
        Self {
            time: mover.time().as_secs_f64(),
            position: axes.give(mover.position()),
            centre: axes.give(mover.body().centre()),
            eye: axes.give(mover.eye()),
            velocity: axes.give(mover.velocity()),
            real_velocity: axes.give(mover.real_velocity()),
            ground_velocity: axes.give(mover.ground_velocity()),
            local_velocity: axes.give(anyhz_host::Animator::local_velocity(mover)),
            walk: axes.give(DVec3::new(walk.x, mover.climb(), walk.y)),
            aim: axes.give(mover.aim()),
            up: axes.give(mover.up()),
            forward: axes.give(mover.forward()),
            orientation: axes.give_rotation(mover.orientation()),
            drawn_position: axes.give(drawn_position),
            drawn_orientation: axes.give_rotation(drawn),
            drawn_rotation: axes.give_rotation(drawn * turn_by(mover.yaw(), 0.0)),
            yaw: axes.flip(mover.yaw()),
            ground_turn: axes.flip(mover.ground_turn()),
            dash_progress: mover.dash_cooldown().progress(),
            dash_charges: charges.map_or(-1, u32::cast_signed),
            zones: mover.zones().fold(0, |all, zone| all | zone.layers),
            is_grounded: mover.is_grounded(),
            is_crouching: mover.is_crouching(),
            can_jump: mover.can_jump(),
            is_jump_held: mover.is_jump_held(),
            is_crouch_held: mover.is_crouch_held(),
        }
    }
}

fn offer_contact(out: Option<&mut AnyhzContact>, contact: Option<Contact>, axes: Axes) -> bool {
    let convert = |Contact { point, normal, velocity, solid, .. }| {
        let [point, normal, velocity] = [point, normal, velocity].map(|it| axes.give(it));
        AnyhzContact { point, normal, velocity, solid: solid.cast_signed() }
    };
    offer(out, contact.map(convert))
}

/// Writes all of its state. For the position or the velocity alone, their own calls cost less.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_state(
    mover: AnyhzMover,
    state: Option<&mut AnyhzState>,
) -> AnyhzStatus {
    with_mover(mover, |it| put(state, AnyhzState::of(&it.actor.body, it.axes)))
}

/// Writes the time on its clock.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_time(mover: AnyhzMover, time: Option<&mut f64>) -> AnyhzStatus {
    with_body(mover, |it, _| put(time, it.time().as_secs_f64()))
}

/// Writes the lowest point of the body.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_position(
    mover: AnyhzMover,
    position: Option<&mut AnyhzVec3>,
) -> AnyhzStatus {
    with_body(mover, |it, axes| put(position, axes.give(it.position())))
}

/// Writes its velocity.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_velocity(
    mover: AnyhzMover,
    velocity: Option<&mut AnyhzVec3>,
) -> AnyhzStatus {
    with_body(mover, |it, axes| put(velocity, axes.give(it.velocity())))
}

/// Says whether it stands on something.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_is_grounded(mover: AnyhzMover) -> AnyhzStatus {
    with_body(mover, |it, _| Ok(it.is_grounded()))
}

/// Says whether it stands on a solid, and writes where.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_ground(
    mover: AnyhzMover,
    contact: Option<&mut AnyhzContact>,
) -> AnyhzStatus {
    with_body(mover, |it, axes| Ok(offer_contact(contact, it.ground(), axes)))
}

/// Says whether it touches a wall or a steep slope, and writes where.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_wall(
    mover: AnyhzMover,
    contact: Option<&mut AnyhzContact>,
) -> AnyhzStatus {
    with_body(mover, |it, axes| Ok(offer_contact(contact, it.walls().next(), axes)))
}

/// Says whether it touches a ceiling, and writes where.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_ceiling(
    mover: AnyhzMover,
    contact: Option<&mut AnyhzContact>,
) -> AnyhzStatus {
    with_body(mover, |it, axes| Ok(offer_contact(contact, it.ceiling(), axes)))
}

/// Says whether a ready-made move, such as "wall_run", or a motion is going on.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_is_doing(mover: AnyhzMover, name: AnyhzText) -> AnyhzStatus {
    with_mover(mover, |it| Ok(it.actor.is_doing(name.read()?)))
}

/// Says whether a button is held.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_is_button_held(mover: AnyhzMover, name: AnyhzText) -> AnyhzStatus {
    with_body(mover, |it, _| Ok(it.is_button_held(name.read()?)))
}

/// Says whether a timer is running, and writes the seconds that it has left.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_timer(
    mover: AnyhzMover,
    name: AnyhzText,
    left: Option<&mut f64>,
) -> AnyhzStatus {
    with_body(mover, |it, _| Ok(offer(left, it.timer(name.read()?).map(|left| left.as_secs_f64()))))
}

/// Says whether it is tied, and writes the rope with its anchor where that is now.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_tether(
    mover: AnyhzMover,
    tether: Option<&mut AnyhzTether>,
) -> AnyhzStatus {
    with_body(mover, |it, axes| {
        let convert = |anyhz::Tether { anchor, length, steering, velocity, .. }| AnyhzTether {
            anchor: axes.give(anchor),
            length,
            steering,
            velocity: axes.give(velocity),
        };
        Ok(offer(tether, it.tether().map(convert)))
    })
}

/// Says whether the ready-made grapple is hooked, and writes where.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_grapple_anchor(
    mover: AnyhzMover,
    anchor: Option<&mut AnyhzVec3>,
) -> AnyhzStatus {
    with_mover(mover, |it| Ok(offer(anchor, it.actor.grapple_anchor().map(|at| it.axes.give(at)))))
}

/// Says whether it is walking to a point, and writes that.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_destination(
    mover: AnyhzMover,
    point: Option<&mut AnyhzVec3>,
) -> AnyhzStatus {
    with_body(mover, |it, axes| Ok(offer(point, it.destination().map(|at| axes.give(at)))))
}

/// Says whether the body would meet a solid on going straight, and writes the first hit.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_cast(
    mover: AnyhzMover,
    from: AnyhzVec3,
    motion: AnyhzVec3,
    hit: Option<&mut AnyhzHit>,
) -> AnyhzStatus {
    with_mover(mover, |it| {
        let (from, motion) =
            (it.axes.take_finite("from", from)?, it.axes.take_finite("motion", motion)?);
        let found = it.actor.body.mover.cast(from, motion, &it.actor.world(it.scene));
        Ok(offer(hit, found.map(|found| AnyhzHit::of(found, it.axes))))
    })
}
