//! The solid that a body last stood on: where it is drawn, and the jumps that the two make together.

use anyhz::glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::look::Look;
use super::motion::Jump;
use super::outing::Outing;
use super::scene::Scene;
use super::server::Server;
use super::ticks::{self, Ticks};
use crate::convert::object;

impl<S: Server> Scene<S> {
    pub fn floor(&self) -> Option<u64> {
        self.vicinity.borrow().floor
    }

    pub fn set_floor(&mut self, floor: Option<u64>) {
        self.vicinity.borrow_mut().floor = floor;
    }

    /// For a body that has been put somewhere else.
    pub fn forget_floor(&mut self) {
        let mut vicinity = self.vicinity.borrow_mut();
        (vicinity.floor, vicinity.stack_floor) = (None, None);
        vicinity.own.outing.update(|last| last.map(|last| Outing { berth: None, ..last }));
    }

    /// Where its node is.
    pub fn floor_pose(&self) -> Option<DAffine3> {
        let mut vicinity = self.vicinity.borrow_mut();
        let near = vicinity.floor().and_then(|(floor, server)| server.drawn(floor.handle()));
        near.or_else(|| vicinity.server.node_pose(vicinity.floor?))
    }

    /// Whether its node is a parent of this one.
    pub fn is_floor_above(&self, node: &Gd<Node>) -> bool {
        let mut vicinity = self.vicinity.borrow_mut();
        let near = vicinity.floor().and_then(|(floor, _)| S::is_above(floor.handle(), node));
        near.or_else(|| Some(object::<Node>(vicinity.floor?)?.is_ancestor_of(node))) == Some(true)
    }

    pub fn is_floor_rigid(&self) -> bool {
        self.vicinity.borrow_mut().floor().is_some_and(|(floor, _)| floor.is_rigid())
    }

    /// Sets the friction of our own body, and gives what it was.
    pub fn swap_friction(&mut self, friction: f64) -> f64 {
        self.vicinity.borrow_mut().server.swap_friction(friction)
    }

    /// Takes a point that rides on its base at `time` to where it is drawn. With physics interpolation,
    /// `blend` gives the length of a tick.
    pub fn to_drawn(&self, time: f64, blend: impl FnOnce() -> Option<f64>) -> Option<DAffine3> {
        let mut vicinity = self.vicinity.borrow_mut();
        let (base, server) = vicinity.base().filter(|(base, _)| base.is_lively())?;
        base.motion.as_ref()?.to_drawn(time, server.drawn(base.handle())?, blend())
    }

    /// How far it has taken a rider at `foot`, if it has jumped since it was last read.
    pub fn floor_jump(&self, foot: DVec3, time: f64, ticks: Ticks) -> Option<DVec3> {
        let mut vicinity = self.vicinity.borrow_mut();
        let look = Look { time, ticks, ..vicinity.look };
        let (floor, server) = vicinity.floor().filter(|_| !ticks.is_past(time))?;
        floor.motion.as_ref()?.jump_to(floor.latest_pose(server)?, foot, &look)
    }

    /// Whether it may have been sent this `way`, which neither it nor the server shows until a tick.
    pub fn could_floor_jump(&self, way: DVec3) -> bool {
        let mut vicinity = self.vicinity.borrow_mut();
        let look = vicinity.look;
        vicinity.floor().is_some_and(|(floor, _)| {
            let is_far = floor.motion.as_ref().is_some_and(|it| it.is_jump(way, 0.0, &look));
            is_far && look.ticks.is_in_step && S::is_synced(floor.handle())
        })
    }

    /// Has it jump now with a rider that was at `from`. All else is read afresh. See [`Jump`].
    pub fn take_floor_along(&mut self, from: DVec3, way: DVec3, is_drawn: bool) {
        let (mut vicinity, tick) = (self.vicinity.borrow_mut(), ticks::latest_number());
        if let Some((floor, _)) = vicinity.floor() {
            floor.steer(|motion| motion.take_jump(Jump { from, way, tick, is_drawn }));
        }
        vicinity.doubt(true);
    }
}
