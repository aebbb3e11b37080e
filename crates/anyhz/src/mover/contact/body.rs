//! Where the body is at the start of a segment, and the surfaces that it holds.

use core::time::Duration;

use glam::{DVec2, DVec3};
use tinyvec::ArrayVec;

use super::basis::{Basis, Field};
use super::shape::{Build, Shape};
use super::surface::Surface;
use crate::clock::{self, Nanos};
use crate::limits::{BRIEF, MAX_WALLS};
use crate::mover::event::{Contact, Event, EventKind};
use crate::tuning::Mode;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub build: Build,
    /// Every point and vector here is in this frame.
    pub basis: Basis,
    pub field: Field,
    pub time: Nanos,
    pub position: DVec3,
    /// While standing, y is the ground's own, and leaves out the climb of a slope.
    pub velocity: DVec3,
    pub support: Support,
    /// Other ground within reach, which makes a crease with that of the support.
    pub crease: Option<Surface>,
    /// While its ground is a step, the ground at the foot of that.
    pub base: Option<Surface>,
    /// The walls, ceilings and steep slopes that it has met and that are still within reach.
    pub walls: ArrayVec<[Surface; MAX_WALLS]>,
    /// When a wall was last touched, and its normal.
    pub last_wall: Option<(Nanos, DVec3)>,
    /// When it was last shifted round a corner.
    pub nudged_at: Option<Nanos>,
    /// The velocity of the last ground that it stood on.
    pub carried: DVec3,
    /// How far the ground has turned it about y in all, in radians.
    pub turned: f64,
    /// When it lost this ground, until it lands or that is reported. A flight too short to notice
    /// never is.
    pub lost_ground: Option<(Nanos, Surface)>,
}

/// Where a body is and what it stands on, to go back to.
pub struct Stance {
    pub position: DVec3,
    pub velocity: DVec3,
    build: Build,
    support: Support,
    pub carried: DVec3,
    lost_ground: Option<(Nanos, Surface)>,
}

/// What holds the body up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Support {
    /// Nothing does.
    Airborne,
    /// Walls do, though none of them can be stood on.
    Wedged,
    /// It rises more slowly than the ground under it, as in a jump up a flight of stairs.
    Skimming(Surface),
    Standing(Surface),
    /// Nothing needs to, as there is no gravity.
    TopDown,
}

impl Body {
    /// At rest at the origin, touching nothing.
    pub fn new(build: Build) -> Self {
        let mut body = Self {
            build,
            basis: Basis::default(),
            field: Field::USUAL,
            time: 0,
            position: DVec3::ZERO,
            velocity: DVec3::ZERO,
            support: Support::Airborne,
            crease: None,
            base: None,
            walls: ArrayVec::new(),
            last_wall: None,
            nudged_at: None,
            carried: DVec3::ZERO,
            turned: 0.0,
            lost_ground: None,
        };
        body.let_go();
        body
    }

    pub fn shape(&self) -> Shape {
        self.build.shape
    }

    pub fn is_grounded(&self) -> bool {
        matches!(self.support, Support::Standing(_) | Support::TopDown)
    }

    /// Whether a player would say that it is on the ground.
    pub fn is_on_foot(&self) -> bool {
        self.is_grounded() || self.lost_ground.is_some()
    }

    /// What a player would say that it stands on.
    pub fn underfoot(&self) -> Option<&Surface> {
        let lost = self.lost_ground.as_ref().map(|(_, ground)| ground);
        self.ground().filter(|_| self.is_grounded()).or(lost)
    }

    pub fn is_wedged(&self) -> bool {
        matches!(self.support, Support::Wedged)
    }

    /// Whether only the horizontal motion is free, with the height following the ground.
    pub fn is_level(&self) -> bool {
        !matches!(self.support, Support::Airborne | Support::Wedged)
    }

    /// Whether it falls along a steep slope, which couples the two laws.
    pub fn is_sliding(&self) -> bool {
        !self.is_level() && !self.build.is_lifted && self.walls.iter().any(|it| it.normal.y > 0.0)
    }

    /// What the height follows.
    pub fn ground(&self) -> Option<&Surface> {
        match &self.support {
            Support::Skimming(ground) | Support::Standing(ground) => Some(ground),
            _ => None,
        }
    }

    /// What the laws act relative to: the ground, or in the air the last ground.
    pub fn ground_velocity(&self) -> DVec3 {
        self.ground().map_or(self.carried, |ground| ground.velocity)
    }

    /// The part of the velocity that the steering acts on.
    pub fn steered_velocity(&self) -> DVec3 {
        let relative = self.velocity - self.ground_velocity();
        if self.build.is_flying { relative } else { relative.with_y(0.0) }
    }

    /// The level way over its ground, when it has `moved` so far after `elapsed`.
    pub fn walked(&self, moved: DVec3, elapsed: Nanos) -> DVec3 {
        (moved - self.ground_velocity() * clock::seconds(elapsed)).with_y(0.0)
    }

    /// The steered velocity that it is about to have, when driven along `push`.
    pub fn heading(&self, push: DVec3) -> DVec3 {
        self.steered_velocity() + push * clock::seconds(BRIEF)
    }

    /// How far the ground has turned it about y in all, `elapsed` into the segment.
    pub fn turned_after(&self, elapsed: Nanos) -> f64 {
        let ground = self.ground().filter(|_| self.is_grounded());
        self.turned + ground.map_or(0.0, |ground| ground.spin.rate.y * clock::seconds(elapsed))
    }

    /// How fast its position changes at this `velocity`, as its ground rises and falls under it.
    pub fn with_climb(&self, velocity: DVec3) -> DVec3 {
        let Some(ground) = self.ground() else { return velocity };
        let following = ground.velocity.y + ground.climb(velocity);
        velocity.with_y(if self.is_grounded() { following } else { following.max(velocity.y) })
    }

    pub fn ground_slope(&self) -> DVec2 {
        self.ground().map_or(DVec2::ZERO, Surface::slope)
    }

    /// Its gap to `surface`, which is zero if it touches.
    pub fn clearance(&self, surface: &Surface) -> f64 {
        let gap = surface.gap(self.position);
        if gap > self.shape().touching() { gap } else { 0.0 }
    }

    /// Whether it has sunk into `surface`, by more than rounding.
    pub fn is_in(&self, surface: &Surface) -> bool {
        surface.gap(self.position) < -self.shape().touching()
    }

    /// The walls and ceilings that a player would say it touches, `elapsed` into the segment and
    /// at `position`, the latest first. That is as far as they are observed, or the answer would
    /// flicker round a curve. Each is as it was at the start.
    pub fn beside(&self, elapsed: Nanos, position: DVec3) -> impl Iterator<Item = &Surface> {
        let reach = self.shape().reach() + self.shape().skin;
        let seconds = clock::seconds(elapsed);
        self.walls.iter().rev().filter(move |wall| wall.gap_after(seconds, position) <= reach)
    }

    pub fn is_on_wall(&self, elapsed: Nanos, position: DVec3) -> bool {
        !self.walls.is_empty()
            && self.beside(elapsed, position).any(|surface| self.is_wall(surface.normal))
    }

    /// Whether a player would call what is beside it a wall. A ledge that is too high for a step is
    /// one, however gently a round foot meets its edge.
    pub fn is_wall(&self, normal: DVec3) -> bool {
        self.build.is_wall(normal) || (self.is_grounded() && normal.y > 0.0)
    }

    /// Whether `then` is at most `seconds` ago.
    pub fn is_within(&self, then: Nanos, seconds: f64) -> bool {
        self.time.saturating_sub(then) <= clock::nearest(seconds)
    }

    /// Adds a wall, in place of the furthest if there is no room.
    pub fn hold_wall(&mut self, wall: Surface) {
        let gap = |&i: &usize| self.walls[i].gap(self.position);
        if self.walls.len() == MAX_WALLS
            && let Some(furthest) = (0..MAX_WALLS).max_by(|a, b| gap(a).total_cmp(&gap(b)))
        {
            self.walls.remove(furthest);
        }
        self.walls.push(wall);
    }

    /// Moves the head, which makes the planes of any ceilings wrong.
    pub fn resize(&mut self, build: Build) {
        self.build = build;
        self.walls.retain(|wall| wall.normal.y >= 0.0);
    }

    pub fn stance(&self) -> Stance {
        let Self { position, velocity, build, support, carried, lost_ground, .. } = *self;
        Stance { position, velocity, build, support, carried, lost_ground }
    }

    pub fn go_back(&mut self, to: &Stance) {
        (self.position, self.velocity, self.build) = (to.position, to.velocity, to.build);
        (self.support, self.carried, self.lost_ground) = (to.support, to.carried, to.lost_ground);
    }

    pub fn forget_all_but_ground(&mut self) {
        self.walls.clear();
        (self.crease, self.base) = (None, None);
    }

    /// Forgets every surface, and so leaves the ground.
    pub fn let_go(&mut self) {
        let top_down = self.build.mode == Mode::TopDown;
        self.support = if top_down { Support::TopDown } else { Support::Airborne };
        self.forget_all_but_ground();
        (self.carried, self.lost_ground) = (DVec3::ZERO, None);
    }

    /// The ground, the crease and the walls.
    pub fn held(&self) -> impl Iterator<Item = &Surface> + Clone {
        self.ground().into_iter().chain(&self.crease).chain(&self.walls)
    }

    /// Those, the base of a step, and ground that it has lost.
    pub fn surfaces_mut(&mut self) -> impl Iterator<Item = &mut Surface> {
        let ground = match &mut self.support {
            Support::Skimming(ground) | Support::Standing(ground) => Some(ground),
            _ => None,
        };
        let lost = self.lost_ground.as_mut().map(|(_, ground)| ground);
        let others = self.crease.iter_mut().chain(&mut self.base).chain(&mut self.walls);
        ground.into_iter().chain(others).chain(lost)
    }

    /// Moves on to `time`, where the body has this position and velocity.
    pub fn move_to(&mut self, time: Nanos, position: DVec3, velocity: DVec3) {
        self.turned = self.turned_after(time - self.time);
        let elapsed = clock::seconds(time - self.time);
        self.surfaces_mut().for_each(|surface| surface.move_on(elapsed));
        if let Support::Standing(ground) = &self.support {
            self.carried = ground.velocity;
        }
        (self.time, self.position, self.velocity) = (time, position, velocity);
    }

    /// Where it touches `surface` when it is at `position`, in the world.
    pub fn contact(&self, surface: &Surface, position: DVec3) -> Contact {
        self.basis.contact_out(surface.contact(position, self.shape()))
    }

    pub fn event(&self, kind: EventKind) -> Event {
        let position = self.basis.out(self.position);
        Event { time: Duration::from_nanos(self.time), position, kind }
    }
}
