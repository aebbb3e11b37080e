//! Where the body is at the start of a segment, and the surfaces that it holds.

use core::time::Duration;

use glam::{DVec2, DVec3};
use tinyvec::ArrayVec;

use super::shape::{Build, Shape};
use super::surface::Surface;
use crate::clock::{self, Nanos};
use crate::limits::MAX_WALLS;
use crate::math;
use crate::mover::event::{Event, EventKind};
use crate::mover::tolerance::{CONCAVE, CREEP, SAME_CURVE, SAME_EPISODE, TOUCHING};
use crate::tuning::Mode;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub build: Build,
    pub time: Nanos,
    pub position: DVec3,
    /// While standing, y is the ground's own, and leaves out the climb of a slope.
    pub velocity: DVec3,
    pub support: Support,
    /// Every other surface that it touches, or nearly: walls, ceilings and steep slopes.
    pub walls: ArrayVec<[Surface; MAX_WALLS]>,
    /// When a wall was last touched, and its normal.
    pub last_wall: Option<(Nanos, DVec3)>,
    /// The velocity of the last ground that it stood on.
    pub carried: DVec3,
    /// How far the ground has turned it about y in all, in radians.
    pub turned: f64,
    /// When it lost this ground, until it lands or that is reported. A flight too short to notice
    /// never is.
    pub hop: Option<(Nanos, Surface)>,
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
    Standing {
        ground: Surface,
        /// The ground before that, for as long as the body is in the crease between the two.
        crease: Option<Surface>,
    },
    /// Nothing needs to, as there is no gravity.
    TopDown,
}

impl Body {
    /// At rest at the origin, touching nothing.
    pub fn new(build: Build) -> Self {
        let mut body = Self {
            build,
            time: 0,
            position: DVec3::ZERO,
            velocity: DVec3::ZERO,
            support: Support::Airborne,
            walls: ArrayVec::new(),
            last_wall: None,
            carried: DVec3::ZERO,
            turned: 0.0,
            hop: None,
        };
        body.let_go();
        body
    }

    pub fn shape(&self) -> Shape {
        self.build.shape
    }

    pub fn is_grounded(&self) -> bool {
        matches!(self.support, Support::Standing { .. } | Support::TopDown)
    }

    /// Whether a player would say that it is on the ground.
    pub fn is_on_foot(&self) -> bool {
        self.is_grounded() || self.hop.is_some()
    }

    /// What a player would say that it stands on.
    pub fn underfoot(&self) -> Option<&Surface> {
        self.ground().filter(|_| self.is_grounded()).or(self.hop.as_ref().map(|(_, ground)| ground))
    }

    pub fn is_wedged(&self) -> bool {
        matches!(self.support, Support::Wedged)
    }

    /// Whether only the horizontal motion is free, with the height following the ground.
    pub fn is_level(&self) -> bool {
        !matches!(self.support, Support::Airborne | Support::Wedged)
    }

    /// Whether it is airborne against a slanted surface, which couples the two laws.
    pub fn is_scraping(&self) -> bool {
        let still_ceiling = |wall: &Surface| wall.normal.y == -1.0 && wall.velocity.y == 0.0;
        let is_slanted = |wall: &Surface| wall.normal.y != 0.0 && !still_ceiling(wall);
        // Gravity brings it back to a slope that it has only just parted from.
        let is_over_slope = || self.beside(0, self.position).any(|wall| wall.normal.y > 0.0);
        !self.is_level()
            && !self.build.is_flying
            && (self.touching().any(is_slanted) || is_over_slope())
    }

    /// What the height follows.
    pub fn ground(&self) -> Option<&Surface> {
        match &self.support {
            Support::Skimming(ground) | Support::Standing { ground, .. } => Some(ground),
            _ => None,
        }
    }

    /// The other side of the crease that it stands in.
    pub fn crease(&self) -> Option<&Surface> {
        match &self.support {
            Support::Standing { crease, .. } => crease.as_ref(),
            _ => None,
        }
    }

    /// What the laws act relative to: the ground, or in free air the last ground.
    pub fn ground_velocity(&self) -> DVec3 {
        match self.ground() {
            Some(ground) => ground.velocity,
            None if self.carried == DVec3::ZERO || self.is_scraping() => DVec3::ZERO,
            None => self.carried.with_y(0.0),
        }
    }

    /// The part of the velocity that the steering acts on.
    pub fn steered_velocity(&self) -> DVec3 {
        let relative = self.velocity - self.ground_velocity();
        if self.build.is_flying { relative } else { relative.with_y(0.0) }
    }

    /// How far the ground has turned it about y in all, `elapsed` into the segment.
    pub fn turned_after(&self, elapsed: Nanos) -> f64 {
        let ground = self.ground().filter(|_| self.is_grounded());
        self.turned + ground.map_or(0.0, |ground| ground.whirl.spin.y * clock::seconds(elapsed))
    }

    pub fn ground_slope(&self) -> DVec2 {
        self.ground().map_or(DVec2::ZERO, Surface::slope)
    }

    pub fn touching(&self) -> impl Iterator<Item = &Surface> {
        self.walls.iter().filter(|wall| wall.gap(self.position) <= self.shape().near())
    }

    /// The walls and ceilings that a player would say it touches, `elapsed` into the segment and
    /// at `position`, the latest first. That is as far as they are felt for, or the answer would
    /// flicker round a curve.
    pub fn beside(&self, elapsed: Nanos, position: DVec3) -> impl Iterator<Item = Surface> {
        let reach = self.shape().hover() + self.shape().skin();
        let walls = self.walls.iter().rev().map(move |wall| wall.later(clock::seconds(elapsed)));
        walls.filter(move |wall| wall.gap(position) <= reach)
    }

    pub fn is_on_wall(&self, elapsed: Nanos, position: DVec3) -> bool {
        !self.walls.is_empty()
            && self.beside(elapsed, position).any(|surface| self.build.is_wall(surface.normal))
    }

    /// Whether `surface` carries on from a wall that the body holds, or has only just left.
    pub fn knows(&self, surface: &Surface) -> bool {
        let lately = self.last_wall.filter(|&(then, _)| self.is_within(then, SAME_EPISODE));
        let mut known =
            self.walls.iter().map(|held| held.normal).chain(lately.map(|(_, normal)| normal));
        known.any(|normal| normal.dot(surface.normal) > SAME_CURVE)
    }

    /// Whether the body is on its way out over the edge or slope that it has just been on. It is
    /// clear of that once it has had time to fall by a radius.
    pub fn is_sliding_off(&self, surface: &Surface) -> bool {
        let is_same_side = |(then, last): (Nanos, DVec3)| {
            let clear = math::sqrt(2.0 * self.shape().radius / self.build.gravity);
            last.y > 0.0 && last.dot(surface.outward()) >= 0.0 && self.is_within(then, clear)
        };
        let outward = surface.outward().dot(self.velocity - surface.velocity);
        !self.is_level() && outward > CREEP && self.last_wall.is_some_and(is_same_side)
    }

    /// Whether `old` is still worth watching now that the body is on `next`.
    pub fn is_in_corner(&self, old: &Surface, next: &Surface) -> bool {
        let turn = next.normal - old.normal;
        let least =
            CONCAVE * self.shape().rounding() * turn.length_squared() + TOUCHING * turn.length();
        let is_same_face_turned =
            old.swing() != DVec3::ZERO && old.normal.dot(next.normal) > SAME_CURVE;
        let is_concave = (next.point - old.point).dot(turn) < -least;
        is_concave && !old.is_like(next) && !is_same_face_turned && self.is_beside(old)
    }

    /// Whether the body is so near to where it last felt `surface` that the plane still holds.
    pub fn is_beside(&self, surface: &Surface) -> bool {
        let Build { shape, mode, .. } = self.build;
        let slid = mode.confine(surface.contact(self.position, shape).point - surface.point);
        (-shape.skin()..=shape.hover()).contains(&surface.gap(self.position))
            && slid.reject_from(surface.normal).with_y(0.0).length() <= shape.short_stride()
    }

    /// Whether `then` is at most `seconds` ago.
    pub fn is_within(&self, then: Nanos, seconds: f64) -> bool {
        self.time.saturating_sub(then) <= clock::nearest(seconds)
    }

    /// Remembers a wall, in place of its twin or, if there is no room, the furthest.
    pub fn hold_wall(&mut self, wall: Surface) {
        self.walls.retain(|held| !held.is_like(&wall));
        if let Support::Standing { crease, .. } = &mut self.support {
            crease.take_if(|crease| crease.is_like(&wall));
        }
        let gap = |&i: &usize| self.walls[i].gap(self.position);
        if self.walls.len() == MAX_WALLS
            && let Some(furthest) = (0..MAX_WALLS).max_by(|a, b| gap(a).total_cmp(&gap(b)))
        {
            self.walls.remove(furthest);
        }
        self.walls.push(wall);
    }

    /// Remembers a wall that has become ground, for the body to come down on or walk onto.
    pub fn hold_ground(&mut self, ground: Surface) {
        let is_on_it = ground.gap(self.position) <= self.shape().near()
            && ground.normal.dot(self.velocity - ground.velocity) <= CREEP;
        match &mut self.support {
            Support::Standing { crease: crease @ None, .. } => *crease = Some(ground),
            Support::Airborne | Support::Wedged if is_on_it => {
                self.support = Support::Skimming(ground)
            }
            Support::Airborne | Support::Wedged if !self.build.is_walkable(ground.normal) => {
                self.hold_wall(ground)
            }
            _ => {}
        }
    }

    /// Moves the head, which makes the planes of any ceilings wrong.
    pub fn resize(&mut self, shape: Shape) {
        self.build.shape = shape;
        self.walls.retain(|wall| wall.normal.y >= 0.0);
    }

    /// Stops standing, to rise. The ground may yet rise faster.
    pub fn take_off(&mut self) {
        self.support = match (self.ground(), self.support) {
            (Some(&ground), _) => Support::Skimming(ground),
            (_, Support::TopDown) => Support::TopDown,
            _ => Support::Airborne,
        };
        self.hop = None;
    }

    /// Goes into free air.
    pub fn clear_ground(&mut self) {
        self.support = Support::Airborne;
        if self.build.drops_ground_velocity {
            self.velocity -= self.carried.with_y(0.0);
            self.carried *= DVec3::Y;
        }
    }

    /// Forgets every surface, and so leaves the ground.
    pub fn let_go(&mut self) {
        let top_down = self.build.mode == Mode::TopDown;
        self.support = if top_down { Support::TopDown } else { Support::Airborne };
        self.walls.clear();
        (self.hop, self.carried) = (None, DVec3::ZERO);
    }

    /// The ground, the crease and the walls.
    pub fn surfaces_mut(&mut self) -> impl Iterator<Item = &mut Surface> {
        let (ground, crease) = match &mut self.support {
            Support::Skimming(ground) => (Some(ground), None),
            Support::Standing { ground, crease } => (Some(ground), crease.as_mut()),
            _ => (None, None),
        };
        ground.into_iter().chain(crease).chain(&mut self.walls)
    }

    /// Moves on to `time`, where the body has this position and velocity.
    pub fn move_to(&mut self, time: Nanos, position: DVec3, velocity: DVec3) {
        self.turned = self.turned_after(time - self.time);
        let elapsed = clock::seconds(time - self.time);
        self.surfaces_mut().for_each(|surface| surface.move_on(elapsed));
        if let Support::Standing { ground, .. } = &self.support {
            self.carried = ground.velocity;
        }
        (self.time, self.position, self.velocity) = (time, position, velocity);
    }

    pub fn event(&self, kind: EventKind) -> Event {
        Event { time: Duration::from_nanos(self.time), position: self.position, kind }
    }
}
