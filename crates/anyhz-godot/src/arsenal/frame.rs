//! One frame of an arsenal and its player.
//!
//! The node is bound only between signals, so a handler of either can change it.

use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{Advance, Mover, World};
use anyhz_kit::{Error, Event, EventKind, Wielder};
use godot::classes::PhysicsBody3D;
use godot::prelude::*;

use super::AnyhzArsenal3D;
use crate::body::{self, AnyhzBody3D, Companion};
use crate::convert::{Meters, narrow, object, solid_of, wide};
use crate::group;
use crate::physics::{Scene, Server3D, Walker};

fn report<T>(outcome: Result<T, impl std::fmt::Display>) -> Option<T> {
    crate::report("AnyhzArsenal3D.advance", outcome)
}

pub fn advance(node: Gd<AnyhzArsenal3D>, delta: f64) {
    let is_fit = |player: &Gd<PhysicsBody3D>| {
        player.is_inside_tree() && player.has_method("advance") && player.has_method("add_impulse")
    };
    let player = node.bind().get_player().filter(is_fit);
    let unfit = "its player must be in the tree, and have advance and add_impulse";
    let Some(player) = report(player.ok_or(unfit)) else { return };
    let mut frame = Frame { node, events: Vec::new() };
    match player.try_cast::<AnyhzBody3D>() {
        Ok(body) => match group::of(body.upcast_ref()) {
            Some(group) => group::advance(group, delta, Some((solid_of(&body), &mut frame))),
            None => body::advance(&body, delta, Some(&mut frame)),
        },
        Err(other) => frame.lead(other, delta),
    }
}

struct Frame {
    node: Gd<AnyhzArsenal3D>,
    events: Vec<Event>,
}

impl Frame {
    /// Advances a player that has no timers, in pieces of the frame.
    fn lead(&mut self, player: Gd<PhysicsBody3D>, delta: f64) {
        let scene = godot::init::is_main_thread()
            .then(|| Scene::<Server3D>::open(&player, &player.get_tree(), Meters));
        let Some(mut scene) =
            report(scene.flatten().ok_or("its physics space is not free to query"))
        else {
            return;
        };
        let mut arsenal = {
            let node = &mut *self.node.bind_mut();
            let start = node.arsenal.time().as_secs_f64();
            if delta.is_finite() {
                node.ticks.observe(start, start + delta, scene.phase(), &player);
                node.ticks.take_all();
            }
            node.meanwhile = Some(Vec::new());
            let mut point = Walker::default();
            (point.shape.from, point.shape.time) =
                (wide(player.get_global_position()), node.arsenal.time());
            scene.look(point, node.ticks);
            node.arsenal.clone()
        };
        self.events =
            report(arsenal.advance(delta, &mut Player(player), &scene)).unwrap_or_default();
        if self.node.is_instance_valid() {
            let mut node = self.node.bind_mut();
            node.meanwhile.take().into_iter().flatten().for_each(|change| _ = change(&mut arsenal));
            node.arsenal = arsenal;
        }
        self.speak();
    }
}

impl Companion for Frame {
    fn follow(&mut self, mover: &mut Mover, advance: &Advance, world: &dyn World) {
        if self.node.is_instance_valid() {
            let events = self.node.bind_mut().arsenal.follow(mover, advance, world);
            self.events.extend(report(events).into_iter().flatten());
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn speak(&mut self) -> bool {
        let any = !self.events.is_empty();
        for event in self.events.drain(..) {
            let position = narrow(event.position).to_variant();
            let (name, arguments) = match event.kind {
                EventKind::Shot { from, .. } => ("shot", vec![narrow(from).to_variant(), position]),
                EventKind::Bounced => ("bounced", vec![position]),
                EventKind::Exploded => ("exploded", vec![position]),
                EventKind::Health { solid, health, .. } => (
                    "health_changed",
                    vec![object::<Object>(solid).to_variant(), health.to_variant()],
                ),
                _ => continue,
            };
            if self.node.is_instance_valid() {
                self.node.emit_signal(name, &arguments);
            }
        }
        any
    }
}

/// A script can free the player from one of its signals, so each call checks.
struct Player(Gd<PhysicsBody3D>);

impl Player {
    fn call(&mut self, method: &str, argument: Variant) -> Result<(), Error> {
        if self.0.is_instance_valid() {
            report(self.0.try_call(method, &[argument]));
        }
        Ok(())
    }
}

impl Wielder for Player {
    fn pass(&mut self, time: Duration, _: &dyn World) -> Result<(), Error> {
        self.call("advance", time.as_secs_f64().to_variant())
    }

    fn motion(&self) -> (DVec3, DVec3) {
        if !(self.0.is_instance_valid() && self.0.is_inside_tree()) {
            return Default::default();
        }
        (
            wide(self.0.get_global_position()),
            wide(self.0.get("velocity").try_to().unwrap_or_default()),
        )
    }

    fn push(&mut self, impulse: DVec3) -> Result<(), Error> {
        self.call("add_impulse", narrow(impulse).to_variant())
    }
}
