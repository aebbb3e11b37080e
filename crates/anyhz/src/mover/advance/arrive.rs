//! Walks to a point, and stops on it.

use glam::{DVec2, DVec3};

use super::state::State;
use super::timeline::Timeline;
use crate::clock::{self, Nanos};
use crate::limits::{BRIEF, LONGEST};
use crate::math::{self, horizontal};
use crate::mover::contact::{Body, Probe, Surface, steer, turn};
use crate::mover::controls::{Command, Lead, laws};
use crate::mover::event::Action;
use crate::mover::law::{Fall, Spin};
use crate::world::World;

/// Braking begins this many seconds from the point, at the speed that the body has. That is longer
/// than any segment, so none passes it.
const BRAKING_AHEAD: f64 = 0.15;

/// From within this many radii, the walk could pass the point in a single segment.
const NEAR: f64 = 0.125;

/// The gentlest braking, in radii per second squared, so that a short way takes a short time.
const GENTLEST: f64 = 25.0;

/// A body within this many metres has arrived.
const THERE: f64 = 1e-6;

/// A point in the world, which goes with the ground that is under it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Destination {
    /// As it was asked for.
    pub asked: DVec3,
    /// Where it was `since` a time, and its motion then.
    pub point: DVec3,
    pub since: Nanos,
    pub velocity: DVec3,
    pub spin: Spin,
}

impl Destination {
    pub fn at(&self, time: Nanos) -> DVec3 {
        let seconds = clock::seconds(time.saturating_sub(self.since));
        self.point + self.velocity * seconds + self.spin.at(seconds).0
    }

    /// Takes up the motion of the ground near its height or the body's, or else that of the body's own.
    fn follow_ground(&mut self, body: &Body, world: &dyn World) {
        let own = body
            .ground()
            .copied()
            .unwrap_or(Surface { velocity: body.carried, ..Surface::default() });
        // Most walks have nothing that moves at either end, and need not look.
        if [own.velocity, own.spin.rate, self.velocity] == [DVec3::ZERO; 3] {
            return;
        }
        (self.point, self.since) = (self.at(body.time), body.time);
        let (point, depth) = (body.basis.back(self.point), body.shape().height);
        let under = [point.y, body.position.y].into_iter().find_map(|height| {
            let from = point.with_y(height + body.build.step_height);
            Probe::new(body, world).ball().cast(from, DVec3::NEG_Y * (2.0 * depth))
        });
        let (velocity, spin) = under.map_or(own, |it| it.surface).motion_at(point, body.build.mode);
        let [velocity, rate, arm] = [velocity, spin.rate, spin.arm].map(|it| body.basis.out(it));
        (self.velocity, self.spin) = (velocity, Spin { rate, arm });
    }
}

impl Timeline {
    /// Sets out for a point. The one that it is bound for changes nothing.
    pub fn walk_to(&mut self, point: DVec3) {
        if self.destination.is_some_and(|it| it.asked == point) {
            return;
        }
        let (since, velocity, spin) = (self.clock.now, DVec3::ZERO, Spin::NONE);
        let destination = Destination { asked: point, point, since, velocity, spin };
        let is_there = self.way_to(&destination).length() <= THERE;
        // A game may go on asking after the body has arrived.
        let is_repeated = is_there && self.reached == Some(point);
        if !is_repeated || self.destination.is_some() || self.state.controls.walk != DVec2::ZERO {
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
    pub fn follow_destination(&mut self, world: &dyn World) {
        self.destination.iter_mut().for_each(|it| it.follow_ground(&self.state.body, world));
        let Some(destination) = self.destination.filter(|_| self.playback.is_none()) else {
            return;
        };
        let (way, body) = (self.way_to(&destination), &self.state.body);
        let (distance, heading, radius) =
            (way.length(), way.normalize_or_zero(), body.shape().radius);
        // The velocity that the point's ground has here, over the body's own.
        let here = body.ground().map_or(turn::pivot(body), |ground| ground.point);
        let Destination { point, velocity, spin, .. } = destination;
        let drift = velocity + spin.rate.cross(body.basis.out(here) - point);
        let goal = (body.basis.back(drift) - body.ground_velocity()).with_y(0.0);
        let closing = (body.steered_velocity() - goal).dot(heading);
        // Braking lasts for a stride at least, as a stride would pass the point otherwise.
        let fastest = 2.0 * distance / clock::seconds(BRIEF);
        let speed = closing.max(math::sqrt(2.0 * GENTLEST * radius * distance)).min(fastest);
        let strength = speed * speed / (2.0 * distance);
        let lead = Lead { velocity: goal + heading * speed, goal, strength, rises: false };

        // A point that goes round draws away in each segment, unless the body's ground goes round with it.
        let own = body.ground().map_or(0.0, |ground| ground.spin.acceleration());
        let swerve =
            (spin.acceleration() - own).abs() * clock::seconds(LONGEST) * clock::seconds(LONGEST);
        if distance <= THERE + swerve {
            Lead { velocity: goal, ..lead }.start(&mut self.state.body);
            (self.destination, self.reached) = (None, Some(destination.asked));
            self.state.controls.lead = None;
            self.actions.try_push(Action::Arrived);
            return self.command(Command::Walk(DVec2::ZERO));
        }
        let is_braking = distance <= (closing * BRAKING_AHEAD).max(NEAR * radius);
        self.state.controls.lead = None;
        let (walk, controls) = (self.walk_for(way), &mut self.state.controls);
        self.has_news |= controls.walk == DVec2::ZERO;
        controls.walk = walk;
        self.state.lead_by(is_braking.then_some(lead));
    }

    /// The walk to a point that is `way` off. At a wall, the body would swing to and fro past the
    /// nearest place. So the point counts as a braking distance behind it, and speed along it is damped.
    fn walk_for(&self, way: DVec3) -> DVec2 {
        let State { body, controls, tuning, .. } = &self.state;
        let open = steer::on_the_level(body, way);
        let (into, depth) = (way - open).normalize_and_length();
        if depth <= NEAR * body.shape().radius {
            return horizontal(way.normalize_or_zero());
        }
        let least = laws::drive(controls, body, tuning, Fall::STILL).speed * BRAKING_AHEAD;
        let coasting = body.steered_velocity().reject_from_normalized(into) * (BRAKING_AHEAD / 2.0);
        horizontal(open - coasting + into * depth.max(least)).normalize_or_zero()
    }

    /// On the level, in the body's frame.
    fn way_to(&self, destination: &Destination) -> DVec3 {
        let body = &self.state.body;
        let way = body.basis.back(destination.at(self.clock.now)) - self.motion().0;
        turn::unrolled(body, way).with_y(0.0)
    }
}
