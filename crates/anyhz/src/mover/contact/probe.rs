//! The one place where the mover asks the world, and checks what it is told.

use core::time::Duration;

use glam::DVec3;

use super::basis::Basis;
use super::body::Body;
use super::shape::Shape;
use super::surface::Surface;
use crate::clock::{self, Nanos};
use crate::limits::{MAX_DISTANCE, MAX_SPEED, MAX_SPIN};
use crate::mover::law::Spin;
use crate::mover::tolerance::{MAX_LEVERAGE, OUT_OF_ZONE, PARALLEL, SUNK};
use crate::tuning::{BodyShape, Mode};
use crate::world::{Gravity, Hit, Sweep, World, Zone};

/// Questions for one body at one time.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub world: &'a dyn World,
    pub shape: Shape,
    pub mode: Mode,
    /// The frame that questions and answers are in.
    pub basis: Basis,
    pub time: Nanos,
    /// See [`Sweep::carry`].
    pub carry: DVec3,
    /// See [`Sweep::is_cornered`].
    pub is_cornered: bool,
    /// See [`Sweep::is_trapped`].
    pub is_trapped: bool,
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
}

impl<'a> Probe<'a> {
    pub fn new(body: &Body, world: &'a dyn World) -> Self {
        Self {
            world,
            shape: body.shape(),
            mode: body.build.mode,
            basis: body.basis,
            time: body.time,
            carry: body.basis.out(body.ground_velocity()),
            is_cornered: false,
            is_trapped: false,
        }
    }

    /// The same questions, for a small ball that can go in any direction.
    pub fn ball(&self) -> Self {
        self.ball_of(self.shape.ball())
    }

    /// The same for one that is next to a point.
    pub fn point(&self) -> Self {
        self.ball_of(self.shape.skin)
    }

    fn ball_of(&self, radius: f64) -> Self {
        let shape = Shape { kind: BodyShape::Capsule, radius, height: 2.0 * radius, skin: 0.0 };
        Self { shape, mode: Mode::Free, ..*self }
    }

    /// Visits every plane that is within reach of the body at `position`. False if the world
    /// cannot say.
    pub fn contacts(&self, position: DVec3, mut visit: impl FnMut(&Surface)) -> bool {
        let (body, reach) = (self.sweep_of(0.0, position, DVec3::ZERO, 0), self.shape.reach());
        self.world.contacts(&body, reach, &mut |mut hit| {
            if self.take_in(&mut hit, position)
                && self.mode.confine(hit.normal).length_squared() >= PARALLEL * PARALLEL
                && let surface = self.surface(&hit, 0.0, position)
                && surface.gap(position) <= reach
            {
                visit(&surface);
            }
        })
    }

    /// What the body would meet on moving from `from` by `motion`, taking `span` to do so.
    pub fn sweep(&self, from: DVec3, motion: DVec3, span: Nanos, align: Align) -> Option<Found> {
        let skin = self.shape.skin;
        let lift = match align {
            Align::Foot => 0.0,
            Align::Middle => skin,
            Align::Head => 2.0 * skin,
        };
        let sweep = self.sweep_of(skin, from + DVec3::Y * lift, motion, span);
        let mut hit = self.world.sweep(&sweep)?;
        let overlapping = hit.fraction <= 0.0 && sweep.gap(sweep.from, hit.point, hit.normal) < 0.0;
        self.take_in(&mut hit, from).then_some(())?;
        Some(Found {
            surface: self.surface(&hit, hit.fraction * clock::seconds(span), from),
            fraction: hit.fraction,
            overlapping,
        })
    }

    /// A sweep that takes no time.
    pub fn cast(&self, from: DVec3, motion: DVec3) -> Option<Found> {
        self.sweep(from, motion, 0, Align::Middle)
    }

    /// What the body would be inside of at `position`.
    pub fn overlap(&self, position: DVec3) -> Option<Surface> {
        self.cast(position, DVec3::ZERO).map(|found| found.surface)
    }

    /// The world's own answer to a [`cast`](Self::cast), in its own frame.
    pub fn hit(&self, from: DVec3, motion: DVec3) -> Option<Hit> {
        let skin = self.shape.skin;
        let mut hit = self.world.sweep(&self.sweep_of(skin, from + DVec3::Y * skin, motion, 0))?;
        make_sound(&mut hit, self.basis.out(from)).then_some(hit)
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

    /// The gravity that acts on the body, were it at `position` in the frame of `basis`.
    pub fn gravity(&self, position: DVec3, basis: Basis) -> Option<Gravity> {
        self.world.supports_tilt().then_some(())?;
        // It is in a zone for as long as that is reported.
        let from = position - DVec3::Y * OUT_OF_ZONE;
        let body = Self { basis, ..*self }.sweep_of(-OUT_OF_ZONE, from, DVec3::ZERO, 0);
        self.world.gravity(&body).filter(|gravity| gravity.validate().is_ok())
    }

    /// The whole body at `position`, in the world.
    pub fn at_rest(&self, position: DVec3) -> Sweep {
        self.sweep_of(0.0, position, DVec3::ZERO, 0)
    }

    /// Brings a hit into the body's frame. False if it is not sound.
    #[inline]
    fn take_in(&self, hit: &mut Hit, position: DVec3) -> bool {
        if self.basis.0.is_some() {
            [hit.point, hit.pivot] = [hit.point, hit.pivot].map(|it| self.basis.back(it));
            [hit.normal, hit.velocity, hit.spin] =
                [hit.normal, hit.velocity, hit.spin].map(|it| self.basis.back_true(it));
        }
        make_sound(hit, position)
    }

    /// A sweep of the body in the world, made thinner all round by `skin`.
    pub fn sweep_of(&self, skin: f64, from: DVec3, motion: DVec3, span: Nanos) -> Sweep {
        Sweep {
            radius: self.shape.radius - skin,
            height: self.shape.height - 2.0 * skin,
            time: Duration::from_nanos(self.time),
            duration: Duration::from_nanos(span),
            tilt: self.basis.0,
            carry: self.carry,
            is_cornered: self.is_cornered,
            is_trapped: self.is_trapped,
            ..self.shape.sweep(self.basis.out(from), self.basis.out(motion))
        }
    }

    /// The plane of a hit as it was `seconds` before, for a body at `position`.
    #[inline]
    fn surface(&self, hit: &Hit, seconds: f64, position: DVec3) -> Surface {
        let spin = match self.mode.confine_spin(hit.spin) {
            DVec3::ZERO => Spin::NONE,
            rate => Spin { rate, arm: hit.point - hit.pivot },
        };
        let Hit { normal, point, velocity, solid, friction_scale, is_one_way, .. } = *hit;
        let mut surface = Surface {
            normal,
            offset: 0.0,
            point,
            velocity,
            spin,
            solid,
            friction_scale,
            is_one_way,
        };
        if seconds > 0.0 {
            surface.move_on(-seconds);
        }
        surface.offset = normal.dot(surface.point) + self.shape.extent(normal);
        surface.velocity = self.mode.confine(surface.velocity);
        self.confine(&mut surface, position);
        surface
    }

    /// Takes the surface as it cuts the plane of motion through `position`.
    #[inline]
    fn confine(&self, surface: &mut Surface, position: DVec3) {
        let within = self.mode.confine(surface.normal);
        if within == surface.normal || within.length() < PARALLEL {
            return;
        }
        // A depth that sweeps pass over must not become one that leaves no room. At a bare glance, as
        // with the floor of a top-down game, it is no contact at all.
        let (normal, share) = within.normalize_and_length();
        let unseen = SUNK[1] * self.shape.skin;
        let ignored = unseen * (1.0 - MAX_LEVERAGE * share).max(0.0);
        let gap = surface.gap(position) + ignored;
        let sunk = gap.clamp(ignored - unseen, 0.0);
        surface.offset = normal.dot(position) - sunk - (gap - sunk) / share;
        surface.normal = normal;
    }
}

/// Brings a hit within its ranges. False if it could put a NaN in the state of a body at `position`.
#[inline]
fn make_sound(hit: &mut Hit, position: DVec3) -> bool {
    let Some(normal) = hit.normal.try_normalize() else { return false };
    let is_within = |vector: DVec3, most: f64| vector.length_squared() <= most * most;
    let is_sane = is_within(hit.point - position, 2.0 * MAX_DISTANCE)
        && is_within(hit.velocity, MAX_SPEED)
        && is_within(hit.spin, MAX_SPIN)
        && is_within(hit.spin.cross(hit.point - hit.pivot), MAX_SPEED)
        && hit.fraction.is_finite()
        && hit.friction_scale.is_finite();
    // A wall that is upright to rounding leaves the fall alone.
    let is_true = normal.y == 0.0 || normal.y.abs() >= PARALLEL;
    hit.normal = if is_true { normal } else { normal.with_y(0.0).normalize() };
    (hit.fraction, hit.friction_scale) =
        (hit.fraction.clamp(0.0, 1.0), hit.friction_scale.max(0.0));
    is_sane
}
