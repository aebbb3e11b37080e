//! One frame of the bodies in a group, played in legs between its beats.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhz_host::{Group, Layers};
use godot::prelude::*;

use super::driver::Length;
use super::frame::{self, Companion};
use super::host::Host;
use super::rig::{Body, with};
use crate::convert::solid_of;

/// A companion, and the solid of the member that it keeps up with.
pub type Escort<'a> = Option<(u64, &'a mut dyn Companion)>;

struct Member<'a, B: Body> {
    body: Gd<B>,
    companion: Option<&'a mut dyn Companion>,
    layers: Layers,
    /// Whether its frame has ended, as a handler can make it.
    has_ended: bool,
}

/// Numbers the frames of all groups, so that a body that has been left out of one is a solid to the rest.
static FRAMES: AtomicU64 = AtomicU64::new(0);

/// Moves a group's `bodies` on by `delta` seconds.
pub fn advance<B: Body>(group: &mut Group, mut bodies: Vec<Gd<B>>, delta: f64, escort: Escort) {
    let Some(span) = crate::report("AnyhzGroup.advance", group.begin(delta)) else { return };
    let number = FRAMES.fetch_add(1, Ordering::Relaxed);
    // None may look at the scene until it knows which of the others are no part of that.
    bodies.retain(|body| {
        let node = body.upcast_ref::<Node>();
        let is_running = node.is_inside_tree() && node.can_process();
        with(body, |driver, host| driver.join(host, is_running.then_some(number)));
        is_running
    });
    let mut members: Vec<_> = bodies.into_iter().filter_map(|it| Member::begin(it, span)).collect();
    if let Some((id, companion)) = escort
        && let Some(member) = members.iter_mut().find(|it| it.is_here() && solid_of(&it.body) == id)
    {
        member.companion = Some(companion);
    }
    while group.next_leg(|roll| {
        for Member { body, layers, .. } in members.iter().filter(|it| it.is_here()) {
            let id = solid_of(body);
            with(body, |driver, _| roll.add(id, *layers, &driver.body));
        }
    }) {
        members.iter_mut().for_each(|member| member.take_turn(group));
    }
    members.iter_mut().for_each(Member::close);
}

impl<B: Body> Member<'_, B> {
    fn begin(body: Gd<B>, span: Duration) -> Option<Self> {
        body.is_instance_valid().then_some(())?;
        frame::begin(&body, Length::Shared(span))?;
        body.is_instance_valid().then_some(())?;
        let layers = with(&body, |driver, host| {
            driver.stature.shapes.map_or(Layers::NONE, |_| host.layers())
        });
        Some(Self { body, companion: None, layers, has_ended: false })
    }

    fn is_here(&self) -> bool {
        self.body.is_instance_valid() && self.body.upcast_ref::<Node>().is_inside_tree()
    }

    fn is_moving(&self) -> bool {
        !self.has_ended && self.body.is_instance_valid()
    }

    /// Lets any companion have its say, and says whether the frame goes on.
    fn catch_up(&mut self) -> bool {
        while self.is_moving()
            && self.companion.as_mut().is_some_and(|it| frame::accompany(&self.body, *it))
        {
            if !frame::carries_on(&self.body) {
                self.end();
            }
        }
        self.is_moving()
    }

    fn take_turn(&mut self, group: &mut Group) {
        let (id, mut turn) = (solid_of(&self.body), None);
        while self.catch_up() {
            let next = with(&self.body, |it, host| it.next_in(host, group, id, &mut turn));
            let has_spoken = match next {
                (Some(signal), _) => frame::emit(&self.body, &signal),
                (None, false) => super::agenda::call(&self.body),
                (None, true) => return,
            };
            if has_spoken && !frame::carries_on(&self.body) {
                self.end();
            }
        }
    }

    fn close(&mut self) {
        while self.catch_up() {
            let owed = with(&self.body, |driver, host| driver.close(host));
            let has_spoken = owed.is_some_and(|signal| frame::emit(&self.body, &signal));
            if owed.is_none() || has_spoken && !frame::carries_on(&self.body) {
                self.end();
            }
        }
    }

    fn end(&mut self) {
        self.has_ended = true;
        if self.body.is_instance_valid() {
            with(&self.body, |driver, host| driver.end(host));
        }
    }
}
