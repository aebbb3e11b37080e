//! A mover's orbit camera and its animation state.

use crate::handle::AnyhzMover;
use crate::mover::{Held, with_mover};
use crate::pointer::{AnyhzName, offer, put};
use crate::status::AnyhzStatus;
use crate::vector::{AnyhzQuat, AnyhzVec3};

/// Where an orbit camera is.
#[repr(C)]
pub struct AnyhzView {
    /// Clear of solids.
    pub position: AnyhzVec3,
    /// It looks ahead: along its -z, or its +z in a left-handed level.
    pub rotation: AnyhzQuat,
    /// The yaw to steer by.
    pub yaw: f64,
    /// Upward.
    pub pitch: f64,
}

/// Writes where its orbit camera is. That glides once it has been turned, or "orbit" has been set.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_camera(
    mover: AnyhzMover,
    view: Option<&mut AnyhzView>,
) -> AnyhzStatus {
    with_mover(mover, |Held { actor, scene, axes, .. }| {
        let (camera, mover) = (actor.body.followers.camera.unwrap_or_default(), &actor.body.mover);
        let seen = camera.view(mover, &actor.world(scene));
        let (position, rotation) = (axes.give(seen.position), axes.give_rotation(seen.rotation));
        let (yaw, pitch) = (axes.flip(camera.yaw(mover)), camera.pitch());
        put(view, AnyhzView { position, rotation, yaw, pitch })
    })
}

/// Adds to the orbit camera's yaw and pitch.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_turn_camera(mover: AnyhzMover, yaw: f64, pitch: f64) -> AnyhzStatus {
    with_mover(mover, |Held { actor, axes, .. }| {
        let mut camera = actor.body.followers.camera.unwrap_or_default();
        camera.turn(&actor.body.mover, axes.flip(yaw), pitch)?;
        actor.body.followers.camera = Some(camera);
        Ok(())
    })
}

/// Swings the orbit camera round behind the character.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_recentre_camera(mover: AnyhzMover) -> AnyhzStatus {
    with_mover(mover, |Held { actor, .. }| {
        actor.body.followers.camera.get_or_insert_default().recentre(&actor.body.mover);
        Ok(())
    })
}

/// Says whether "animation" has been set. If so it writes the state, such as "run" or the name of a
/// move, and how far the character has walked in all.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_animation(
    mover: AnyhzMover,
    state: Option<&mut AnyhzName>,
    distance: Option<&mut f64>,
) -> AnyhzStatus {
    with_mover(mover, |it| {
        let animator = it.actor.body.followers.animator.as_ref();
        offer(distance, animator.map(|it| it.distance()));
        Ok(offer(state, animator.map(|it| AnyhzName::new(it.state()))))
    })
}
