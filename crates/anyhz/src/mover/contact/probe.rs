//! The one place where the mover asks the world, and checks what it is told.

use core::time::Duration;

use glam::DVec3;

use super::body::Body;
use super::shape::Shape;
use super::surface::Surface;
use crate::clock::{self, Nanos};
use crate::limits::{MAX_DISTANCE, MAX_SPEED, MAX_SPIN};
use crate::mover::law::Whirl;
use crate::mover::tolerance::{FACING_HELD_AXIS, GLANCING, SUNK, UPRIGHT};
use crate::tuning::Mode;
use crate::world::{Hit, Sweep, World, Zone};

/// Sweeps for one body at one time.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub world: &'a dyn World,
    pub shape: Shape,
    pub mode: Mode,
    pub time: Nanos,
}

/// Where the thinner shape sits in the body. Where the two share a tip, a surface is found as
/// soon as the body touches it, so that floors and ceilings are met exactly.
#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Foot,
    Middle,
    Head,
}

#[derive(Clone, Copy)]
pub struct Found {
    /// As it is when the sweep starts.
    pub surface: Surface,
    pub fraction: f64,
    /// Whether the sweep started inside it.
    pub overlapping: bool,
    /// The body's gap to it then. Within a plane of motion, that of `surface` may be far wider.
    pub gap: f64,
}

impl<'a> Probe<'a> {
    pub fn new(body: &Body, world: &'a dyn World) -> Self {
        Self { world, shape: body.shape(), mode: body.build.mode, time: body.time }
    }

    /// What the body would meet on moving from `from` by `motion`, taking `span` to do so.
    pub fn sweep(&self, from: DVec3, motion: DVec3, span: Nanos, align: Align) -> Option<Found> {
        let skin = self.shape.skin();
        let lift = match align {
            Align::Foot => 0.0,
            Align::Middle => skin,
            Align::Head => 2.0 * skin,
        };
        let sweep = self.sweep_of(skin, from + DVec3::Y * lift, motion, span);
        let hit = self.ask(&sweep)?;
        let whirl = match self.mode.confine_spin(hit.spin) {
            DVec3::ZERO => Whirl::NONE,
            spin => Whirl { spin, arm: hit.point - hit.pivot },
        };
        let Hit { normal, point, velocity, solid, friction_scale, is_one_way, .. } = hit;
        let met = Surface {
            normal,
            offset: 0.0,
            point,
            velocity,
            whirl,
            solid,
            friction_scale,
            is_one_way,
        };
        let at_start @ Surface { point, .. } = met.later(-hit.fraction * clock::seconds(span));
        let surface = Surface {
            offset: normal.dot(point) + self.shape.reach(normal),
            velocity: self.mode.confine(at_start.velocity),
            ..at_start
        };
        Some(Found {
            surface: self.confine(surface, from),
            fraction: hit.fraction,
            gap: surface.gap(from),
            overlapping: hit.fraction == 0.0 && sweep.gap(sweep.from, point, hit.normal) < 0.0,
        })
    }

    /// What lies within `distance` of the body at `from`, along `way`.
    pub fn feel(&self, from: DVec3, way: DVec3, distance: f64) -> Option<Found> {
        let skin = self.shape.skin() * if self.mode == Mode::Free { 1.0 } else { GLANCING };
        let found = self.sweep(from, way * (distance + skin), 0, Align::Middle)?;
        (found.gap <= distance + self.shape.skin()).then_some(found)
    }

    /// What the body would be inside of at `position`.
    pub fn overlap(&self, position: DVec3) -> Option<Surface> {
        self.sweep(position, DVec3::ZERO, 0, Align::Middle).map(|found| found.surface)
    }

    /// The world's own answer to a sweep of the thinner body that takes no time.
    pub fn cast(&self, from: DVec3, motion: DVec3) -> Option<Hit> {
        let skin = self.shape.skin();
        self.ask(&self.sweep_of(skin, from + DVec3::Y * skin, motion, 0))
    }

    /// The zones that the body, grown by `margin`, touches on its way from `from` by `motion`.
    pub fn zones(
        &self,
        from: DVec3,
        motion: DVec3,
        span: Nanos,
        margin: f64,
        mut found: impl FnMut(Zone),
    ) {
        self.world
            .zones(&self.sweep_of(-margin, from - DVec3::Y * margin, motion, span), &mut found);
    }

    /// A sweep of the body, made thinner all round by `skin`.
    fn sweep_of(&self, skin: f64, from: DVec3, motion: DVec3, span: Nanos) -> Sweep {
        Sweep {
            shape: self.shape.kind,
            radius: self.shape.radius - skin,
            height: self.shape.height - 2.0 * skin,
            from,
            motion,
            time: Duration::from_nanos(self.time),
            duration: Duration::from_nanos(span),
        }
    }

    /// What a ball meets on dropping straight down from `from`.
    pub fn drop_ball(&self, radius: f64, from: DVec3, depth: f64) -> Option<Hit> {
        let sweep = Sweep::new(radius, 2.0 * radius, from, DVec3::NEG_Y * depth);
        self.ask(&Sweep { time: Duration::from_nanos(self.time), ..sweep })
    }

    /// The world's answer, with nothing in it that could put a NaN in the state.
    #[inline]
    fn ask(&self, sweep: &Sweep) -> Option<Hit> {
        let hit = self.world.sweep(sweep)?;
        let normal = hit.normal.try_normalize()?;
        let is_within = |vector: DVec3, most: f64| vector.length_squared() <= most * most;
        let sane = is_within(hit.point - sweep.from, 2.0 * MAX_DISTANCE)
            && is_within(hit.velocity, MAX_SPEED)
            && is_within(hit.spin, MAX_SPIN)
            && is_within(hit.spin.cross(hit.point - hit.pivot), MAX_SPEED)
            && hit.fraction.is_finite()
            && hit.friction_scale.is_finite();
        sane.then(|| Hit {
            fraction: hit.fraction.clamp(0.0, 1.0),
            normal: if normal.y.abs() < UPRIGHT { normal.with_y(0.0).normalize() } else { normal },
            friction_scale: hit.friction_scale.max(0.0),
            ..hit
        })
    }

    /// The surface as it cuts the plane of motion through `position`.
    fn confine(&self, surface: Surface, position: DVec3) -> Surface {
        let within = self.mode.confine(surface.normal);
        if within == surface.normal || within.length() < FACING_HELD_AXIS {
            return surface;
        }
        // Met at a glance, a depth that sweeps pass over would become one that leaves no room.
        let gap = surface.gap(position);
        let sunk = gap.clamp(-SUNK[1] * self.shape.skin(), 0.0);
        let normal = within.normalize();
        let offset = normal.dot(position) - sunk - (gap - sunk) / within.length();
        Surface { normal, offset, ..surface }
    }
}
