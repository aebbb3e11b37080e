//! A level's movers, advanced together. JavaScript holds them, so it calls each in turn.

use std::rc::Rc;
use std::time::Duration;

use anyhz_host::{Character, Group, Layers};
use wasm_bindgen::prelude::*;

use crate::level::{Level, Shared};
use crate::mover::Mover;
use crate::port::{Fault, Outcome, fault, outcome, time};

#[derive(Default)]
pub struct Crowd {
    /// Snapshots share it until it moves on.
    pub group: Rc<Group>,
    /// The members as they were last shown, until that is used.
    pub roll: Vec<(u32, Layers, Character)>,
    /// Where the latest leg ends, on the level's clock.
    reached: Duration,
}

/// A group that has seen no one, whose beats fall where those of a level at this `time` do.
pub fn group_at(time: Duration) -> Group {
    let mut group = Group::default();
    if group.begin_span(since_beat(time)).is_ok() {
        while group.next_leg(|_| ()) {}
    }
    group
}

fn since_beat(time: Duration) -> Duration {
    // A second is a whole number of beats.
    Duration::new(0, time.subsec_nanos() % Group::BEAT.subsec_nanos())
}

#[wasm_bindgen]
impl Level {
    /// Gives the time that the frame will end at.
    pub fn begin(&self, dt: f64) -> Result<f64, Fault> {
        self.begin_by(|group, _| group.begin(dt))
    }

    pub fn begin_until(&self, seconds: f64) -> Result<f64, Fault> {
        let until = time(seconds)?;
        self.begin_by(|group, now| {
            anyhz::Error::check_range("time", until.as_secs_f64(), now.as_secs_f64(), f64::MAX)?;
            group.begin_span(until.saturating_sub(now))
        })
    }

    /// Whether each member must be shown before the next leg.
    pub fn is_at_beat(&self) -> bool {
        since_beat(self.0.borrow().crowd.group.time()).is_zero()
    }

    /// Of the members that have been shown.
    pub fn checksum(&self) -> u32 {
        let roll = std::mem::take(&mut self.0.borrow_mut().crowd.roll);
        // The movers' own times count, and not how long they have been together.
        Group::default().checksum(roll.iter().map(|(.., character)| character))
    }

    /// Starts the next leg, and gives the time that it ends at, or NaN if the frame is over.
    pub fn next_leg(&self) -> f64 {
        let shared = &mut *self.0.borrow_mut();
        shared.set_time(shared.crowd.reached);
        let Crowd { group, roll: members, reached } = &mut shared.crowd;
        let start = group.time();
        let has_leg = Rc::make_mut(group).next_leg(|roll| {
            members.iter().for_each(|(id, layers, it)| roll.add((*id).into(), *layers, it));
        });
        members.clear();
        *reached += group.time() - start;
        if has_leg { reached.as_secs_f64() } else { f64::NAN }
    }
}

impl Level {
    fn begin_by(
        &self,
        begin: impl FnOnce(&mut Group, Duration) -> Result<Duration, anyhz::Error>,
    ) -> Result<f64, Fault> {
        let shared = &mut *self.0.borrow_mut();
        // Beats keep to the level's clock, which a mover that went alone or was restored has moved.
        if since_beat(shared.crowd.group.time()) != since_beat(shared.time) {
            shared.crowd.group = Rc::new(group_at(shared.time));
        }
        let span = begin(Rc::make_mut(&mut shared.crowd.group), shared.time).map_err(fault)?;
        shared.crowd.reached = shared.time;
        Ok((shared.time + span).as_secs_f64())
    }
}

#[wasm_bindgen]
impl Mover {
    pub fn show(&self, id: u32, layer: u32) {
        let member = (id, Layers { layer, mask: self.mask }, self.body.clone());
        self.level.0.borrow_mut().crowd.roll.push(member);
    }

    /// Begins its part in the current leg, as a frame of its own.
    pub fn begin_turn(&mut self, id: u32) -> Outcome {
        let turn = {
            let Shared { scene, crowd, .. } = &mut *self.level.0.borrow_mut();
            let world = scene.world(self.mask, self.body.push);
            Rc::make_mut(&mut crowd.group).turn(id.into(), &mut self.body, &world)
        };
        outcome(self.body.mover.begin_replay(&[], turn.end()).map(|advance| {
            self.start(advance);
            self.turn = Some(turn);
        }))
    }
}
