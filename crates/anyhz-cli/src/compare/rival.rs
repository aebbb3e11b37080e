//! The usual character controller: update the velocity, then move and slide by `velocity * dt`.

use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{BodyShape, Hit, Input, Mode, Sweep, World, Zone};

use super::rules::Player;
use crate::scenario::{Pads, Scenario};

/// The gap kept from solids, in metres, as engines' controllers keep one.
const MARGIN: f64 = 1e-3;

/// The least `normal.y` of a step's edge that can hold the body up.
const STEEPEST_EDGE: f64 = 0.05;

const MAX_SLIDES: usize = 6;

/// The share of a gap that one step closes, given the rate, `dt` and the step's share of its frame.
pub type Weight = fn(f64, f64, f64) -> f64;

pub struct Rival<'a> {
    pub player: Player,
    world: &'a dyn World,
    /// The end of the current step. Solids are taken to stand still within it.
    time: Duration,
    ground: Option<Hit>,
    pads: Pads<'a>,
    /// Those that it overlapped after the last step.
    zones: Vec<Zone>,
}

impl<'a> Rival<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let (player, world, pads) = (Player::new(scenario), &scenario.world, scenario.pads());
        let (time, ground, zones) = Default::default();
        let mut rival = Self { player, world, time, ground, pads, zones };
        if rival.player.grounded {
            rival.ground = rival.cast(rival.player.position, DVec3::NEG_Y * 0.1).1;
        }
        rival
    }

    pub fn step_to(&mut self, time: Duration, weight: Weight, share: f64) {
        self.enter_zones();
        self.player.feel_lift(self.time.as_secs_f64());
        let dt = (time - self.time).as_secs_f64();
        self.time = time;
        let ground = self.ground.filter(|_| self.player.grounded);
        let carry = ground.map_or(DVec3::ZERO, |ground| ground.velocity);
        let player = &mut self.player;
        player.friction_scale = ground.map_or(1.0, |ground| ground.friction_scale);
        player.ground_normal = ground.map_or(DVec3::Y, |ground| ground.normal);

        let (rise, terminal, weight) =
            (player.velocity.y, player.terminal(), |rate| weight(rate, dt, share));
        let steered =
            player.steering().step(player.velocity - carry, player.fall(rise), dt, weight) + carry;
        player.velocity = steered.with_y(match player.gravity(rise) {
            _ if player.is_flying() => steered.y,
            _ if player.grounded => carry.y,
            _ if player.is_braking(rise) => {
                rise + (terminal - rise) * weight(player.tuning.fall_brake.rate())
            }
            lift @ ..0.0 => (rise - lift * dt).min(player.tuning.terminal_velocity),
            gravity => (rise - gravity * dt).max(terminal),
        });

        let motion = player.velocity * dt;
        if player.tuning.mode == Mode::TopDown {
            self.slide(motion);
        } else if player.grounded {
            self.player.position.y += motion.y;
            self.walk(motion.with_y(0.0));
        } else if let Some(ground) =
            self.slide(motion).filter(|ground| self.player.velocity.y <= ground.velocity.y)
        {
            self.ground = Some(ground);
            self.player.land(time.as_secs_f64());
        }
    }

    /// Looks once a step at what the body overlaps, as an engine's triggers do.
    fn enter_zones(&mut self) {
        let mut zones = Vec::new();
        self.world.zones(&self.body(self.player.position, DVec3::ZERO, 0.0), &mut |zone| {
            zones.push(zone)
        });
        zones.sort_unstable();
        let entered = zones.iter().filter(|zone| !self.zones.contains(zone));
        for launch in entered.filter_map(|&zone| self.pads.launch(zone)) {
            self.player.apply(Input::Velocity(launch), self.time.as_secs_f64());
        }
        self.zones = zones;
    }

    /// Tries going up a step, across and down. If that ends on no ground, it goes straight across.
    fn walk(&mut self, motion: DVec3) {
        let (before, step) = (self.player.clone(), DVec3::Y * self.player.tuning.step_height);
        for lift in [step, DVec3::ZERO] {
            self.player = before.clone();
            self.player.position = self.cast(before.position, lift).0;
            self.slide(motion);
            let reach = lift + step + DVec3::Y * (2.0 * MARGIN + motion.length());
            let (position, hit) = self.cast(self.player.position, -reach);
            if let Some(ground) = hit.filter(|hit| self.is_ground(hit)) {
                (self.player.position, self.ground) = (position, Some(ground));
                return;
            }
        }
        self.player.walk_off(self.time.as_secs_f64());
    }

    /// Moves along whatever is in the way, and returns the last ground met.
    fn slide(&mut self, mut motion: DVec3) -> Option<Hit> {
        let mut ground = None;
        for _ in 0..MAX_SLIDES {
            let (position, hit) = self.cast(self.player.position, motion);
            self.player.position = position;
            let Some(hit) = hit else { break };
            motion *= 1.0 - hit.fraction;
            if self.is_walkable(hit.normal) {
                motion.y = -hit.normal.dot(motion.with_y(0.0)) / hit.normal.y;
                ground = Some(hit);
            } else {
                let normal = if self.player.grounded { hit.normal.with_y(0.0) } else { hit.normal };
                let normal = self.player.confined(normal).normalize_or_zero();
                motion -= normal * normal.dot(motion).min(0.0);
                self.player.velocity -=
                    normal * normal.dot(self.player.velocity - hit.velocity).min(0.0);
            }
        }
        ground
    }

    /// Where a straight move ends, a margin clear of what it hits.
    fn cast(&self, from: DVec3, motion: DVec3) -> (DVec3, Option<Hit>) {
        let Some(hit) = self.world.sweep(&self.body(from, motion, MARGIN)) else {
            return (from + motion, None);
        };
        let foot = from + motion * hit.fraction;
        let Sweep { shape, radius, height, .. } = self.body(from, motion, 0.0);
        let (normal, across) = (hit.normal, hit.normal.with_y(0.0));
        let width = match shape {
            BodyShape::Box => across.abs().element_sum(),
            BodyShape::Cylinder => across.length(),
            _ => 1.0 - normal.y.abs(),
        };
        let depth = radius * width - height * normal.y.min(0.0) - normal.dot(foot - hit.point);
        // Ground pushes straight up, or the margin would walk the body downhill.
        let is_dropping = motion.with_y(0.0) == DVec3::ZERO && hit.normal.y > STEEPEST_EDGE;
        let lifts = is_dropping || self.is_walkable(hit.normal);
        let way_out = if lifts { DVec3::Y / hit.normal.y } else { hit.normal };
        (foot + self.player.confined(way_out) * depth, Some(hit))
    }

    /// A sweep of the body, made thinner all round by `margin`.
    fn body(&self, from: DVec3, motion: DVec3, margin: f64) -> Sweep {
        let Player { tuning, crouching, .. } = &self.player;
        let least = if tuning.shape == BodyShape::Capsule { 2.0 * tuning.radius } else { 0.02 };
        let height = if *crouching {
            tuning.crouch_height.clamp(least, tuning.height)
        } else {
            tuning.height
        };
        let from = from + DVec3::Y * margin;
        let mut sweep = Sweep::new(tuning.radius - margin, height - 2.0 * margin, from, motion);
        (sweep.shape, sweep.time) = (tuning.shape, self.time);
        sweep
    }

    fn is_walkable(&self, normal: DVec3) -> bool {
        let tuning = &self.player.tuning;
        tuning.mode != Mode::TopDown
            && !tuning.flying
            && normal.y >= tuning.max_slope_degrees.to_radians().cos() - 1e-6
    }

    /// A walkable face, or the edge of one that is within a step of the last ground.
    fn is_ground(&self, hit: &Hit) -> bool {
        const BALL: f64 = 0.02;
        let rise = self.ground.map_or(0.0, |ground| hit.point.y - ground.point.y);
        let mut ball =
            Sweep::new(BALL, 2.0 * BALL, hit.point + DVec3::Y * BALL, DVec3::NEG_Y * 2.0 * BALL);
        ball.time = self.time;
        let top = || self.world.sweep(&ball);
        self.is_walkable(hit.normal)
            || (rise.abs() <= self.player.tuning.step_height + MARGIN
                && top().is_some_and(|top| self.is_walkable(top.normal)))
    }
}
