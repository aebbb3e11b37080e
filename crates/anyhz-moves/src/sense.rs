//! What moves ask of the player's input and of the body's surroundings.

use anyhz::glam::{DVec3, DVec4};
use anyhz::{Face, Hit, Mode, Sweep, Zone};

use crate::moment::Moment;

/// A wall leans by less than this y of its normal, about 17°, to be run on or jumped from.
const UPRIGHT: f64 = 0.3;

/// A stick that is pushed this far along a direction means it: half way, or fully within 60°.
pub const INTENT: f64 = 0.5;

/// Two normals with this dot product or more, about 45°, are of one wall.
pub const SAME_WALL: f64 = 0.7;

/// The radius of the ball that stands for a ray or a point, in the body's radii.
const POINT: f64 = 0.025;

/// As a share of the body's height.
const MIDDLE: f64 = 0.5;

/// How many zones that overlap at one point have a say in its flow.
const MOST_FLOWS: usize = 8;

/// A part of a velocity that is under this, in m/s, is left over from taking another away.
pub const ROUNDING: f64 = 1e-9;

/// A wall that the body is at.
#[derive(Clone, Copy)]
pub struct Wall {
    /// Horizontal, in the body's frame.
    pub normal: DVec3,
    /// In the world.
    pub velocity: DVec3,
}

impl Wall {
    /// What a [cast](Moment::cast) has met, unless that leans too far.
    pub fn upright(hit: &Hit) -> Option<Self> {
        let wall = Self { normal: level(hit.normal), velocity: hit.velocity };
        (hit.normal.y.abs() < UPRIGHT).then_some(wall)
    }
}

/// The horizontal direction of `vector`, or zero.
pub fn level(vector: DVec3) -> DVec3 {
    vector.with_y(0.0).normalize_or_zero()
}

impl Moment<'_> {
    pub fn walk(&self) -> DVec3 {
        let walk = self.mover.walk();
        DVec3::new(walk.x, 0.0, walk.y)
    }

    /// The velocity over the ground, or in the air over the last ground.
    pub fn stride(&self) -> DVec3 {
        self.stride_over(self.mover.carry())
    }

    /// The velocity over something that has this `velocity` in the world.
    pub fn stride_over(&self, velocity: DVec3) -> DVec3 {
        let stride = self.mover.to_frame(self.mover.velocity() - velocity);
        DVec3::select(stride.abs().cmplt(DVec3::splat(ROUNDING)), DVec3::ZERO, stride)
    }

    /// The first solid that the body would meet on going by `motion`, from `offset` beside its place.
    pub fn cast(&self, offset: DVec3, motion: DVec3) -> Option<Hit> {
        let [offset, motion] = [offset, motion].map(|it| self.mover.to_world(it));
        let mut hit = self.mover.cast(self.mover.position() + offset, motion, self.world)?;
        hit.normal = self.mover.to_frame(hit.normal);
        Some(hit)
    }

    /// The aim's direction in the plane of motion, or zero.
    pub fn aim(&self) -> DVec3 {
        let aim = self.mover.to_frame(self.mover.aim());
        match self.mover.tuning().mode {
            Mode::SideView => aim.with_z(0.0).normalize_or_zero(),
            Mode::TopDown => level(aim),
            _ => aim,
        }
    }

    /// The direction of the walk. With none held, that which the character faces, if it turns.
    /// Otherwise that of the aim, or in 2D of the latest walk. A side view starts out facing right.
    pub fn forward(&self) -> DVec3 {
        let tuning = self.mover.tuning();
        self.walk().normalize_or(match tuning.mode {
            Mode::SideView if self.past.facing == DVec3::ZERO => DVec3::X,
            Mode::SideView => self.past.facing,
            _ if tuning.face != Face::Held => level(self.mover.to_frame(self.mover.forward())),
            Mode::Free => level(self.aim()),
            _ => self.past.facing,
        })
    }

    /// Up by jump, down by crouch, and as far as the game's own climb says.
    pub fn rise(&self) -> f64 {
        let keys = f64::from(self.mover.is_jump_held()) - f64::from(self.mover.is_crouch_held());
        self.mover.climb() + keys
    }

    /// The walk and the rise, with the walk's forward part pitched to the aim if it `follows_aim`.
    ///
    /// The aim turns once a frame, so only its pitch is taken where `steer` gives the heading.
    pub fn course(&self, follows_aim: bool) -> DVec3 {
        let (walk, aim) = (self.walk(), self.aim());
        let heading = self.mover.facing().map_or(level(aim), |ahead| self.mover.to_frame(ahead));
        let pitched = (heading * aim.with_y(0.0).length()).with_y(aim.y);
        let forward = if follows_aim { walk.dot(heading) } else { 0.0 };
        walk + (pitched - heading) * forward + DVec3::Y * self.rise()
    }

    /// An upright wall that is within `reach`, to either side, ahead or behind.
    pub fn wall_within(&self, reach: f64) -> Option<Wall> {
        let ahead = self.forward();
        let side = if self.mover.tuning().mode == Mode::Free {
            ahead.cross(DVec3::Y)
        } else {
            DVec3::ZERO
        };
        let feelers = [side, -side, ahead, -ahead].map(|way| way * reach);
        let feel = |feeler| self.cast(DVec3::ZERO, feeler);
        let mut hits = feelers.into_iter().filter(|&feeler| feeler != DVec3::ZERO).filter_map(feel);
        hits.find_map(|hit| Wall::upright(&hit))
    }

    /// An upright wall that the body touches.
    pub fn upright_wall(&self) -> Option<Wall> {
        self.walls().find(|&(_, lean)| lean.abs() < UPRIGHT).map(|(wall, _)| wall)
    }

    /// A wall, of any lean, that the walk presses into.
    pub fn wall_ahead(&self) -> Option<Wall> {
        self.walls().map(|(wall, _)| wall).find(|wall| -wall.normal.dot(self.walk()) >= INTENT)
    }

    /// The velocity of a `wall`, or with none what the body has been going with.
    pub fn velocity_of(&self, wall: Option<Wall>) -> DVec3 {
        wall.map_or(self.mover.carry(), |wall| wall.velocity)
    }

    /// Each with the y of its normal.
    fn walls(&self) -> impl Iterator<Item = (Wall, f64)> {
        self.mover.walls().map(|contact| {
            let normal = self.mover.to_frame(contact.normal);
            (Wall { normal: level(normal), velocity: contact.velocity }, normal.y)
        })
    }

    /// How far the body could drop from `offset` beside its place, and stand, if that is within `depth`.
    pub fn drop_to_ground(&self, offset: DVec3, depth: f64) -> Option<f64> {
        let least_y = libm::cos(self.mover.tuning().max_slope_degrees.to_radians());
        let hit = self.cast(offset, DVec3::NEG_Y * depth)?;
        (hit.normal.y >= least_y).then_some(hit.fraction * depth)
    }

    /// Whether the body touches a zone on `layer`, which counts from 1.
    pub fn touches_zone(&self, layer: u32) -> bool {
        self.mover.zones().any(|zone| is_on(zone.layers, layer))
    }

    /// The velocity, in the world, of the zones on `layer` that the body touches. It is their mean, which
    /// neither their order nor a train changes.
    ///
    /// Those that hold the body's middle count alone. No event tells when that crosses a border, so two
    /// flows that meet there take turns at polls, and not ever faster.
    pub fn flow(&self, layer: u32) -> DVec3 {
        let flow_of = |zone| self.world.zone_velocity(zone, &self.mover.body()).extend(1.0);
        // A world need not answer one question from within another.
        let mut held = [None; MOST_FLOWS];
        let mut free = held.iter_mut();
        self.each_zone_at(layer, MIDDLE, Width::Axis, |zone| {
            free.next().into_iter().for_each(|slot| *slot = Some(zone));
        });
        let touched =
            self.mover.zones().filter(|zone| held[0].is_none() && is_on(zone.layers, layer));
        // The sum of the flows, and their count.
        let sum: DVec4 = held.into_iter().flatten().chain(touched).map(flow_of).sum();
        Some(sum.truncate() / sum.w).filter(|it| it.is_finite()).unwrap_or(self.mover.carry())
    }

    /// Whether a zone on `layer` covers the body at `share` of its standing height.
    pub fn is_covered(&self, layer: u32, share: f64, width: Width) -> bool {
        self.touches_zone(layer) && self.has_zone_at(layer, share, width)
    }

    /// The same, even where the body touches none, as under its feet.
    pub fn has_zone_at(&self, layer: u32, share: f64, width: Width) -> bool {
        let mut has_one = false;
        self.each_zone_at(layer, share, width, |_| has_one = true);
        has_one
    }

    fn each_zone_at(&self, layer: u32, share: f64, width: Width, mut visit: impl FnMut(Zone)) {
        let radius = self.mover.tuning().radius * if width == Width::Body { 1.0 } else { POINT };
        self.world.zones(&self.ball(self.axis_at(share), radius, DVec3::ZERO), &mut |zone| {
            is_on(zone.layers, layer).then(|| visit(zone));
        });
    }

    fn axis_at(&self, share: f64) -> DVec3 {
        self.mover.position() + self.mover.up() * (self.mover.tuning().height * share)
    }

    pub fn eye(&self) -> DVec3 {
        self.mover.position() + self.mover.up() * self.mover.eye_height()
    }

    /// The first solid on a line from the eye, in the world.
    pub fn look(&self, line: DVec3) -> Option<Hit> {
        self.ray(self.eye(), line)
    }

    /// The same from the body's middle, with the normal in its frame.
    pub fn probe(&self, line: DVec3) -> Option<Hit> {
        let mut hit = self.ray(self.axis_at(MIDDLE), line)?;
        hit.normal = self.mover.to_frame(hit.normal);
        Some(hit)
    }

    fn ray(&self, from: DVec3, line: DVec3) -> Option<Hit> {
        let ray = self.ball(from, self.mover.tuning().radius * POINT, self.mover.to_world(line));
        self.world.sweep(&ray).filter(|hit| hit.point.is_finite())
    }

    fn ball(&self, centre: DVec3, radius: f64, motion: DVec3) -> Sweep {
        let mut sweep = Sweep::new(radius, 2.0 * radius, centre - DVec3::Y * radius, motion);
        sweep.time = self.time();
        sweep
    }
}

/// How much of the body's width is asked about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Axis,
    Body,
}

fn is_on(layers: u32, layer: u32) -> bool {
    layers >> (layer - 1) & 1 == 1
}
