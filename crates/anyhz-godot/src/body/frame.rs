//! One frame of a body, with each signal emitted at its instant.
//!
//! The body is bound only between signals, so a handler can call it, remove it or free it.

use anyhz::{Advance, Event, Mover, World};
use anyhz_host::Character;
use godot::classes::Engine;
use godot::obj::Bounds;
use godot::obj::bounds::DeclUser;
use godot::prelude::*;

use super::driver::{Driver, Phase, Pilot};
use super::host::Host;
use super::signal;

pub trait Body: GodotClass + Bounds<Declarer = DeclUser> + Inherits<Node> {
    type Host: Host;

    fn parts(&mut self) -> (&mut Driver<Self::Host>, Self::Host);
}

/// What keeps up with a body's frame, as an arsenal does.
pub trait Companion {
    /// Runs before each event and at the end, with the body bound.
    fn follow(&mut self, mover: &mut Mover, advance: &Advance, world: &dyn World);
    /// Runs after that, with the body free to be called. It says whether it did anything.
    fn speak(&mut self) -> bool;
}

pub fn advance<B: Body>(
    body: &mut Gd<B>,
    delta: f64,
    pilot: Pilot,
    mut companion: Option<&mut dyn Companion>,
) {
    let Some(mut frame) = with(body, |driver, host| driver.begin(host, delta, pilot)) else {
        return;
    };
    let mut is_over = false;
    loop {
        let mut has_spoken = companion.as_mut().is_some_and(|companion| {
            with(body, |driver, _| {
                driver.lend(|mover, world| companion.follow(mover, &frame.advance, world))
            });
            companion.speak()
        });
        if !has_spoken {
            if is_over {
                break;
            }
            match with(body, |driver, host| driver.next(host, &mut frame)) {
                Some(event) => has_spoken = emit(body, &event),
                None => is_over = true,
            }
        }
        if has_spoken && !carries_on(body) {
            break;
        }
    }
    crate::report(format_args!("{}.advance", B::Host::NAME), frame.outcome);
    if body.is_instance_valid() {
        with(body, |driver, _| driver.end());
    }
}

/// Moves by `velocity` for the current delta, and says whether the body touches anything.
pub fn slide<B: Body>(body: &mut Gd<B>) -> bool {
    let node = body.upcast_ref::<Node>();
    let delta = match Engine::singleton().is_in_physics_frame() {
        true => node.get_physics_process_delta_time(),
        false => node.get_process_delta_time(),
    };
    advance(body, delta, Pilot::Script, None);
    body.is_instance_valid()
        && with(body, |Driver { body: Character { mover, .. }, slide, .. }, _| {
            let has_collided = slide.as_ref().is_some_and(|slide| slide.has_collided);
            has_collided || mover.ground().or_else(|| mover.walls().next()).is_some()
        })
}

/// Says whether the event has a signal.
fn emit<B: Body>(body: &mut Gd<B>, event: &Event) -> bool {
    let signal = signal::of(event, with(body, |_, host| host.units()));
    signal
        .map(|(name, arguments)| body.upcast_mut::<Node>().emit_signal(name, &arguments))
        .is_some()
}

fn with<B: Body, T>(
    body: &mut Gd<B>,
    act: impl FnOnce(&mut Driver<B::Host>, &mut B::Host) -> T,
) -> T {
    let mut body = body.bind_mut();
    let (driver, mut host) = body.parts();
    act(driver, &mut host)
}

/// Takes in what handlers have changed. They end the frame by freeing the body, taking it out of
/// the tree, or restoring a state.
fn carries_on<B: Body>(body: &mut Gd<B>) -> bool {
    body.is_instance_valid()
        && with(body, |driver, host| {
            driver.take_in(host);
            let node = host.node();
            driver.phase == Phase::Advancing
                && node.is_inside_tree()
                && !node.is_queued_for_deletion()
        })
}
