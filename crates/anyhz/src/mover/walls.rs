//! What the walls that the body touches do to its position, velocity and target velocity.

use glam::{DVec2, DVec3};

use super::MAX_SPEED;
use super::bounds::{self, Bound, Bounds};
use super::state::{MAX_WALLS, State};
use super::surface::Surface;
use crate::math::{horizontal, with_height};

/// Leaving a wall more slowly than this, in m/s, is staying on it. It ends the ever smaller
/// bounces of a body that is pushed into a corner.
const CLING_SPEED: f64 = 1e-3;

/// A wall that leans less than this against the ground is parallel to it, like a flat ceiling.
const PARALLEL: f64 = 1e-6;

/// Errors in position or speed under this are rounding, and correcting them would be jitter.
pub(super) const NEGLIGIBLE: f64 = 1e-9;

/// A wedge multiplies the push of its walls. Beyond this factor it is a vice.
const MAX_LEVERAGE: f64 = 10.0;

/// The horizontal law as walls leave it. Velocities are relative to the ground.
pub(super) struct Course {
    /// The steady velocity that walls impose.
    pub drift: DVec2,
    /// The starting velocity, less the drift.
    pub velocity: DVec2,
    pub walk: DVec2,
}

impl State {
    /// Remembers a wall, in place of its twin or, if there is no room, the furthest.
    pub fn hold_wall(&mut self, wall: Surface) {
        self.walls.retain(|held| !held.is_like(&wall));
        let gap = |&i: &usize| self.walls[i].gap(self.position);
        if self.walls.len() == MAX_WALLS
            && let Some(furthest) = (0..MAX_WALLS).max_by(|a, b| gap(a).total_cmp(&gap(b)))
        {
            self.walls.remove(furthest);
        }
        self.walls.push(wall);
    }

    pub fn touching(&self) -> impl Iterator<Item = &Surface> {
        self.walls.iter().filter(|wall| wall.gap(self.position) <= self.shape().near())
    }

    /// Whether only the horizontal motion is free, with the height following the ground.
    pub fn is_level(&self) -> bool {
        self.ground.is_some() || self.top_down()
    }

    /// Whether it is airborne against a slanted surface, which couples the two laws.
    pub fn is_scraping(&self) -> bool {
        let still_ceiling = |wall: &Surface| wall.normal.y == -1.0 && wall.velocity.y == 0.0;
        !self.is_level() && self.touching().any(|wall| wall.normal.y != 0.0 && !still_ceiling(wall))
    }

    /// For each wall, the rule `normal · x >= least(wall)` on the motion that is free. On the
    /// ground, `x` is horizontal and brings its rise with it. `None` if no motion can satisfy one.
    fn bounds<'a>(
        &self,
        walls: impl Iterator<Item = &'a Surface>,
        least: impl Fn(&Surface) -> f64,
    ) -> Option<Bounds> {
        let mut bounds = Bounds::new();
        for wall in walls {
            let mut normal = wall.normal;
            if self.is_level() {
                normal = with_height(horizontal(normal) + self.ground_slope() * normal.y, 0.0);
            }
            match normal.length() {
                ..PARALLEL if least(wall) > NEGLIGIBLE => return None,
                ..PARALLEL => {}
                length => {
                    bounds.push(Bound { normal: normal / length, least: least(wall) / length })
                }
            }
        }
        Some(bounds)
    }

    fn velocity_bounds<'a>(&self, walls: impl Iterator<Item = &'a Surface>) -> Option<Bounds> {
        self.bounds(walls, |wall| wall.normal.dot(wall.velocity - self.ground_velocity()))
    }

    /// Pushes the body out of its walls. False if there is no room.
    pub fn push_out(&mut self) -> bool {
        let shape = self.shape();
        let depth = self.walls.iter().map(|wall| -wall.gap(self.position)).fold(0.0, f64::max);
        if depth < NEGLIGIBLE {
            return true;
        }
        let solve = |sunk: f64| {
            let bounds = self.bounds(self.walls.iter(), |wall| -wall.gap(self.position) - sunk)?;
            bounds::nearest(DVec3::ZERO, &bounds)
        };
        // In a tight spot the body may stay sunk by most of its skin, where sweeps still pass.
        let clean = solve(0.0).filter(|push| push.length() <= MAX_LEVERAGE * depth);
        let tight = || [0.75, 0.999].into_iter().find_map(|share| solve(share * shape.skin()));
        let Some(push) = clean.or_else(tight) else { return false };
        let rise = self.ground_slope().dot(horizontal(push));
        self.position += (push + DVec3::Y * rise).clamp_length_max(shape.max_push());
        true
    }

    /// Removes the part of the velocity that points into walls. False if they close in on it.
    pub fn slide_velocity(&mut self) -> bool {
        self.slid(self.velocity).map(|slid| self.velocity = slid).is_some()
    }

    /// The nearest velocity to `wish` that points into no wall.
    pub fn slid(&self, wish: DVec3) -> Option<DVec3> {
        let mut bounds = self.velocity_bounds(self.touching())?;
        let relative = wish - self.ground_velocity();
        if bounds.iter().all(|bound| bound.margin(relative) >= 0.0) {
            return Some(wish);
        }
        let wall_speed = |wall: &Surface| wall.velocity.distance(self.ground_velocity());
        let push = MAX_LEVERAGE * self.touching().map(wall_speed).fold(0.0, f64::max);
        let limit = (relative.length() + push).min(2.0 * MAX_SPEED) + CLING_SPEED;
        let solve =
            |bounds: &[Bound]| bounds::nearest(relative, bounds).filter(|v| v.length() <= limit);

        let free = solve(&bounds)?;
        let is_gentle = self.walkable(DVec3::Y * horizontal(free).length() / free.length());
        let slid = if free.y > relative.y.max(0.0) && !(self.is_wedged() && is_gentle) {
            // A steep slope must not be a way up, so it gives no lift unless it is itself rising.
            // The crease that holds a wedged body is a way up, if it is gentle enough to walk.
            let rise =
                self.touching().map(|wall| wall.velocity.y).fold(relative.y.max(0.0), f64::max);
            bounds.push(Bound { normal: DVec3::NEG_Y, least: -rise });
            solve(&bounds).unwrap_or(free)
        } else {
            free
        };
        Some(self.tuning.mode.confine(slid + self.ground_velocity()))
    }

    /// Whether walls hold the body up, by leaving it no way down that is steeper than a walk.
    pub fn is_propped(&self) -> bool {
        if !self.is_scraping() || self.touching().count() < 2 {
            return false;
        }
        let way_down = self
            .bounds(self.touching(), |_| 0.0)
            .and_then(|bounds| bounds::nearest(DVec3::NEG_Y, &bounds))
            .unwrap_or_default();
        // What the walls take from a fall is the normal of the ground that they amount to.
        self.walkable((way_down + DVec3::Y).normalize_or_zero())
    }

    /// Takes from the walk the part that points into walls.
    pub fn course(&self, walk: DVec2, speed: f64) -> Course {
        let mut walk = with_height(walk, 0.0);
        let mut velocity = (self.velocity - self.ground_velocity()).with_y(0.0);
        let mut drift = DVec3::ZERO;
        let upright = |wall: &&Surface| self.is_level() || wall.normal.y == 0.0;

        // Steering into a steep slope would otherwise hold the body against gravity.
        if self.is_scraping() && !self.is_wedged() {
            let flattened = |wall: &Surface| Bound {
                normal: wall.normal.with_y(0.0).normalize_or_zero(),
                least: 0.0,
            };
            let sides: Bounds =
                self.touching().filter(|wall| wall.normal.y >= 0.0).map(flattened).collect();
            walk = bounds::nearest(walk, &sides).unwrap_or_default();
        }

        // The velocity blends from its start to its target. If both are allowed, all of it is.
        let mut bounds = self.velocity_bounds(self.touching().filter(upright)).unwrap_or_default();
        bounds.retain(|bound| bound.margin(velocity) <= CLING_SPEED);
        let target = walk * speed;
        if let Some(allowed) = bounds::nearest(target, &bounds).filter(|&allowed| allowed != target)
        {
            bounds.retain(|bound| bound.margin(allowed) <= NEGLIGIBLE);
            let tightest = bounds
                .iter()
                .filter(|bound| bound.margin(target) < 0.0)
                .min_by(|a, b| a.margin(velocity).total_cmp(&b.margin(velocity)));
            if bounds.len() > 1 && velocity.distance(allowed) <= CLING_SPEED {
                (drift, velocity, walk) = (allowed, DVec3::ZERO, DVec3::ZERO);
            } else if let Some(wall) = tightest {
                drift = wall.normal * wall.least;
                velocity = velocity.reject_from_normalized(wall.normal);
                walk = walk.reject_from_normalized(wall.normal);
            }
        }
        Course { drift: horizontal(drift), velocity: horizontal(velocity), walk: horizontal(walk) }
    }
}
