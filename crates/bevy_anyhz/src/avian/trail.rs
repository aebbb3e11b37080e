//! The course of each platform through the steps of a frame.

use std::collections::VecDeque;
use std::time::Duration;

use anyhz::glam::{DAffine3, DVec3};
use anyhz::{Course, Track};
use avian3d::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, Virtual};

use super::body::Body;
use super::clock::Steps;
use super::placed::Placed;
use crate::Character;

/// How many steps a platform can be rolled back by: two seconds, at Avian's usual rate.
const HISTORY: usize = 128;

/// A body that has only ever kept one velocity is where that velocity takes it. Once it does
/// anything else, it follows a [`Track`] of its poses, a step behind them, and never overshoots.
#[derive(Component)]
pub(super) struct Trail {
    latest: Placed,
    /// Its courses before that, each with the time that it ends.
    earlier: Vec<(Duration, Placed)>,
    track: Option<Box<Track>>,
    /// What it was after each of the last steps that moved it, the latest last.
    history: VecDeque<Past>,
}

#[derive(Clone, Copy)]
struct Past {
    time: Duration,
    /// Where Avian had the body.
    pose: DAffine3,
    latest: Placed,
    is_tracked: bool,
}

impl Trail {
    pub fn new(latest: Placed) -> Self {
        Self { latest, earlier: Vec::new(), track: None, history: VecDeque::new() }
    }

    /// Moves all that it knows.
    pub fn shift(&mut self, by: DVec3) {
        let earlier = self.earlier.iter_mut().map(|(_, placed)| placed);
        let past = self.history.iter_mut().map(|past| {
            past.pose.translation += by;
            &mut past.latest
        });
        for placed in earlier.chain(past).chain([&mut self.latest]) {
            placed.pose.translation += by;
            placed.course.pivot += by;
        }
        self.retrack(self.is_tracked());
    }

    /// If the body is `now` back where it was after an earlier step, that step ended at `time`.
    pub fn rewind(&mut self, now: &Placed, time: Duration) {
        let Some(place) = self.history.iter().rposition(|past| past.pose == now.affine()) else {
            return;
        };
        let Past { time: then, latest, is_tracked, .. } = self.history[place];
        if place + 1 < self.history.len() || then > time {
            let later = time.as_secs_f64() - then.as_secs_f64();
            self.history.truncate(place + 1);
            self.earlier.clear();
            self.latest = latest;
            self.latest.course.time += later;
            self.retrack(is_tracked);
        }
    }

    fn retrack(&mut self, is_tracked: bool) {
        self.track =
            is_tracked.then(|| Track::new(self.latest.affine(), self.latest.course).into());
    }

    fn remember(&mut self, pose: DAffine3, time: Duration) {
        if self.history.len() == HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(Past {
            time,
            pose,
            latest: self.latest,
            is_tracked: self.is_tracked(),
        });
    }

    /// The course that was known at a time.
    pub fn at(&self, time: Duration) -> Placed {
        self.earlier.iter().find(|(end, _)| time < *end).map_or(self.latest, |&(_, placed)| placed)
    }

    /// All that a frame can meet.
    pub fn courses(&self) -> impl Iterator<Item = &Placed> {
        self.earlier.iter().map(|(_, placed)| placed).chain([&self.latest])
    }

    pub fn is_tracked(&self) -> bool {
        self.track.is_some()
    }

    pub fn is_lively(&self) -> bool {
        !(self.earlier.is_empty() && self.latest.course.is_still())
    }

    /// Takes in where a step has left the body. `can_shove` says whether it may be tracked.
    pub fn take_step(
        &mut self,
        entity: Entity,
        now: Placed,
        steps: &mut Steps,
        can_shove: impl Fn() -> bool,
    ) {
        self.earlier.retain(|&(end, _)| end >= steps.passed);
        self.follow(now, steps, can_shove);
        steps.moving.extend(self.is_lively().then_some(entity));
    }

    fn follow(&mut self, mut now: Placed, steps: &Steps, can_shove: impl Fn() -> bool) {
        let (old, time) = (self.latest, steps.end.as_secs_f64());
        let is_at_rest = old.course.is_still() && old.pose == now.pose;
        if is_at_rest && (self.is_tracked() || now.course.is_still()) {
            return;
        }
        if self.history.is_empty() {
            self.remember(old.affine(), steps.end.saturating_sub(steps.length));
        }
        let is_steady = !old.course.is_still() && old.leads_to(&now);
        if !self.is_tracked() && !is_steady && can_shove() {
            self.track = Some(Track::new(old.pose_at(time), Course::default()).into());
        }
        if let Some(track) = &mut self.track {
            track.tick(now.affine(), time, steps.length.as_secs_f64());
            now.course = track.course();
        }
        self.earlier.push((steps.end, old));
        self.latest = now;
        self.remember(now.affine(), steps.end);
    }
}

type MovesByItself =
    (Or<(With<RigidBody>, (With<Collider>, Without<ColliderOf>))>, Without<Character>);

/// Runs in every fixed tick, so that platforms come to a stop when Avian is paused.
pub(super) fn follow(
    mut bodies: Query<(Body, Option<&mut Trail>), MovesByItself>,
    mut steps: ResMut<Steps>,
    physics: Res<Time<Physics>>,
    (fixed, frame): (Res<Time<Fixed>>, Res<Time<Virtual>>),
    (parents, characters): (Query<&ChildOf>, Query<(), With<Character>>),
    mut commands: Commands,
) {
    if steps.are_fixed {
        steps.add(fixed.as_generic(), &frame);
    }
    steps.moving.clear();
    for (body, trail) in &mut bodies {
        let entity = body.entity;
        let is_followed = steps.are_fixed && !body.is_loose();
        match (trail, is_followed.then(|| body.placed(&physics, steps.end)).flatten()) {
            (Some(mut trail), Some(now)) => {
                let is_free = || !parents.iter_ancestors(entity).any(|it| characters.contains(it));
                trail.take_step(entity, now, &mut steps, is_free);
            }
            (None, Some(latest)) => _ = commands.entity(entity).try_insert(Trail::new(latest)),
            (Some(_), None) => _ = commands.entity(entity).try_remove::<Trail>(),
            (None, None) => {}
        }
    }
}
