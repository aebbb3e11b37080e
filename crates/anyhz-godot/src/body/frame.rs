//! One frame of a body, with each signal emitted at its instant.
//!
//! The body is locked only between signals, so a handler can call it, remove it or free it.

use anyhz::{Advance, Mover, World};
use godot::classes::Engine;
use godot::classes::node::PhysicsInterpolationMode;
use godot::prelude::*;

use super::driver::{Driver, Length, Phase};
use super::host::{Dimension, Host};
use super::rig::{Body, with};
use super::signal::Signal;

/// What keeps up with a body's frame, as an arsenal does.
pub trait Companion {
    /// Runs before each event and at the end, with the body locked.
    fn follow(&mut self, mover: &mut Mover, advance: &Advance, world: &dyn World);
    /// Runs after that, with the body free to be called. It says whether it did anything.
    fn speak(&mut self) -> bool;
}

pub fn advance<B: Body>(body: &Gd<B>, delta: f64, mut companion: Option<&mut dyn Companion>) {
    let Some(()) = begin(body, Length::Own(delta)) else { return };
    let mut is_over = false;
    loop {
        let mut has_spoken = companion.as_mut().is_some_and(|it| accompany(body, *it));
        if !has_spoken {
            if is_over {
                break;
            }
            let signal;
            (signal, is_over) = with(body, Driver::next);
            has_spoken = match signal {
                Some(signal) => emit(body, &signal),
                None => !is_over && super::agenda::call(body),
            };
        }
        if has_spoken && !carries_on(body) {
            break;
        }
    }
    if body.is_instance_valid() {
        with(body, |driver, host| driver.end(host));
    }
}

/// Brings a companion up to the body's instant, and says whether it then did anything.
pub fn accompany<B: Body>(body: &Gd<B>, companion: &mut dyn Companion) -> bool {
    with(body, |driver, host| {
        driver.lend(host, |mover, advance, world| companion.follow(mover, advance, world));
    });
    companion.speak()
}

pub fn begin<B: Body>(body: &Gd<B>, length: Length) -> Option<()> {
    let mode = with(body, |driver, host| {
        driver.begin(host, length).map(|()| driver.blending.note_move(host.node()))
    })?;
    blend(body, mode);
    Some(())
}

/// The engine's `move_and_slide`, and then the signals of that move.
pub fn slide<B: Body>(body: &Gd<B>) -> bool {
    let (has_collided, signals) = with(body, Driver::slide);
    let Some(signals) = signals else { return has_collided };
    if Engine::singleton().is_in_physics_frame() {
        let mode = with(body, |driver, host| driver.blending.note_move(host.node()));
        blend(body, mode);
    }
    let mut signals = signals.into_iter();
    while let Some(signal) = with(body, |driver, host| driver.trail(host, &mut signals)) {
        if emit(body, &signal) && !carries_on(body) {
            break;
        }
    }
    if body.is_instance_valid() {
        with(body, Driver::end_slide);
    }
    has_collided
}

/// Setting the mode notifies scripts, so the body must be free to be called.
fn blend<B: Body>(body: &Gd<B>, mode: Option<PhysicsInterpolationMode>) {
    mode.inspect(|&mode| body.clone().upcast_mut::<Node>().set_physics_interpolation_mode(mode));
}

/// False if nothing listens, and so nothing can have changed.
pub fn emit<B: Body>(body: &Gd<B>, signal: &Signal) -> bool {
    if !signal.is_awaited(body.upcast_ref()) {
        return false;
    }
    let arguments = signal.arguments(with(body, |_, host| host.units()));
    body.clone().upcast_mut::<Node>().emit_signal(signal.name, &arguments);
    true
}

/// Takes in what handlers have changed. They end the frame by freeing the body, taking it out of
/// the tree, or restoring a state.
pub fn carries_on<B: Body>(body: &Gd<B>) -> bool {
    body.is_instance_valid()
        && with(body, |driver, host| {
            driver.take_in(host);
            let node = host.node();
            driver.phase == Phase::Moving && node.is_inside_tree() && !node.is_queued_for_deletion()
        })
}
