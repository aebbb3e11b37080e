//! Walks to a point, and stops on it.

use glam::{DVec2, DVec3};

use super::timeline::Timeline;
use crate::clock::{self, Nanos};
use crate::math::{self, horizontal};
use crate::mover::controls::{Command, Lead};
use crate::mover::event::Action;

/// Braking begins this many seconds from the point, at the speed that the body has. That is longer
/// than any segment, so none passes it.
const BRAKING_AHEAD: f64 = 0.15;

/// From within this many radii, the walk could pass the point in a single segment.
const NEAR: f64 = 0.125;

/// The gentlest braking, in radii per second squared, so that a short way takes a short time.
const GENTLEST: f64 = 25.0;

/// A body within this many metres has arrived.
const THERE: f64 = 1e-6;

/// In the world. The point goes on with the ground that the body had when it set out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Destination {
    pub point: DVec3,
    pub since: Nanos,
    pub velocity: DVec3,
}

impl Timeline {
    /// Sets out for a point. The one that it is bound for changes nothing.
    pub fn walk_to(&mut self, point: DVec3) {
        if self.destination.is_some_and(|it| it.point == point) {
            return;
        }
        let (since, body) = (self.clock.now, &self.state.body);
        let destination =
            Destination { point, since, velocity: body.basis.out(body.ground_velocity()) };
        let is_there = self.way_to(&destination).length() <= THERE;
        // A game may go on asking after the body has arrived.
        if !is_there || self.destination.is_some() || self.state.controls.walk != DVec2::ZERO {
            (self.view, self.destination) = (None, Some(destination));
            self.end_segment();
        }
    }

    pub fn forget_destination(&mut self) {
        if self.destination.take().is_some() && self.playback.is_none() {
            self.end_segment().controls.lead = None;
        }
    }

    /// Aims the walk, or brakes so as to stop on the point. The segment has ended.
    pub fn follow_destination(&mut self) {
        let Some(destination) = self.destination.filter(|_| self.playback.is_none()) else {
            return;
        };
        let (way, body) = (self.way_to(&destination), &self.state.body);
        let (distance, heading, radius) =
            (way.length(), way.normalize_or_zero(), body.shape().radius);
        let goal = (body.basis.back(destination.velocity) - body.ground_velocity()).with_y(0.0);
        let closing = (body.steered_velocity() - goal).dot(heading);
        let speed = closing.max(math::sqrt(2.0 * GENTLEST * radius * distance));
        let strength = speed * speed / (2.0 * distance);
        let lead = Lead { velocity: goal + heading * speed, goal, strength, rises: false };

        if distance <= THERE {
            Lead { velocity: goal, ..lead }.start(&mut self.state.body);
            (self.destination, self.state.controls.lead) = (None, None);
            self.actions.try_push(Action::Arrived);
            return self.command(Command::Walk(DVec2::ZERO));
        }
        let is_braking = distance <= (closing * BRAKING_AHEAD).max(NEAR * radius);
        let controls = &mut self.state.controls;
        self.has_news |= controls.walk == DVec2::ZERO;
        (controls.walk, controls.lead) = (horizontal(heading), is_braking.then_some(lead));
        controls.lead.iter().for_each(|lead| lead.start(&mut self.state.body));
    }

    /// On the level, in the body's frame.
    fn way_to(&self, &Destination { point, since, velocity }: &Destination) -> DVec3 {
        let (body, seconds) = (&self.state.body, clock::seconds(self.clock.now - since));
        let way = body.basis.back(point + velocity * seconds) - self.motion().0;
        body.build.mode.confine(way).with_y(0.0)
    }
}
