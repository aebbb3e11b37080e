//! One frame of a body, with each signal emitted at its instant.
//!
//! The body is bound only between signals, so a handler can call it, remove it or free it.

use anyhz::{Advance, Error, Mover, World};
use godot::obj::Bounds;
use godot::obj::bounds::DeclUser;
use godot::prelude::*;

use super::driver::{Driver, Phase};
use super::host::Host;
use super::signal;

pub trait Body: GodotClass + Bounds<Declarer = DeclUser> + Inherits<Node> {
    type Host: Host;

    fn parts(&mut self) -> (&mut Driver, Self::Host);
}

/// What keeps up with a body's frame, as an arsenal does.
pub trait Companion {
    /// Runs before each event and at the end, with the body bound.
    fn follow(&mut self, mover: &mut Mover, advance: &Advance, world: &dyn World);
    /// Runs after that, with the body free to be called. It says whether it did anything.
    fn speak(&mut self) -> bool;
}

pub fn advance<B: Body>(body: &mut Gd<B>, delta: f64, mut companion: Option<&mut dyn Companion>) {
    let Some(mut advance) = with(body, |driver, host| driver.begin(host, delta)) else { return };
    let (mut refused, mut is_over) = (None, false);
    while carries_on(body) {
        if let Some(companion) = &mut companion {
            with(body, |driver, host| {
                driver.lend(host, |mover, world| companion.follow(mover, &advance, world))
            });
            if companion.speak() {
                continue;
            }
        }
        if is_over {
            break;
        }
        match with(body, |driver, host| driver.next(host, &mut advance)) {
            Ok(Some(event)) => {
                let units = with(body, |_, host| host.units());
                if let Some((name, arguments)) = signal::of(&event, units) {
                    body.upcast_mut::<Node>().emit_signal(name, &arguments);
                }
            }
            Ok(None) => is_over = true,
            Err(error) => refuse::<B>(&mut refused, error),
        }
    }
    if body.is_instance_valid() {
        with(body, |driver, _| driver.phase = Phase::Idle);
    }
}

fn with<B: Body, T>(body: &mut Gd<B>, act: impl FnOnce(&mut Driver, &mut B::Host) -> T) -> T {
    let mut body = body.bind_mut();
    let (driver, mut host) = body.parts();
    act(driver, &mut host)
}

/// A handler ends the frame by freeing the body, taking it out of the tree, or restoring a state.
fn carries_on<B: Body>(body: &mut Gd<B>) -> bool {
    body.is_instance_valid()
        && with(body, |driver, host| {
            let node = host.node();
            driver.phase == Phase::Advancing
                && node.is_inside_tree()
                && !node.is_queued_for_deletion()
        })
}

/// Logs the first error of a frame.
fn refuse<B: Body>(refused: &mut Option<Error>, error: Error) {
    if refused.replace(error).is_none() {
        godot_error!("{}.advance: {error}", B::Host::NAME);
    }
}
