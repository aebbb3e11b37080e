//! One solid of a level, and sweeps against it.

use std::sync::Arc;
use std::time::Duration;

use anyhz::glam::{DAffine3, DMat3, DQuat, DVec3};
use anyhz::{Course, Gravity, Heft, Hit, Sweep};
use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};

use super::presence::Presence;
use super::route::{Leg, Route};
use crate::error::{Cause, MAX_LENGTH, MAX_SPEED, MAX_SPIN, each_within, unit, within};
use crate::geometry::{self, Frame, Geometry, Transformed, Unmoved};
use crate::solid::Solid;

#[derive(Clone, Debug)]
pub struct Body {
    pub shape: Arc<Shape>,
    pub route: Route,
    pub presence: Presence,
    /// What its last motion was put off to. A later call must not count sooner, and so undo that.
    pub put_off_to: Duration,
    /// Whether the level was built with it, and it has never had a motion.
    pub is_as_built: bool,
}

/// What never changes.
#[derive(Debug)]
pub struct Shape {
    geometry: Geometry,
    /// About its origin.
    pub bounds: Aabb,
    /// From its pivot to its origin.
    pub arm: DVec3,
    /// No part of it is further from its pivot.
    pub radius: f64,
    /// That which its geometry has.
    pub rotation: DQuat,
    friction_scale: f64,
    /// Its layers, if it is a zone and not a solid.
    pub zone: Option<u32>,
    /// With the pivot that the solid had when this was given.
    gravity: Option<(Gravity, DVec3)>,
    /// If it is loose.
    pub mass: Option<f64>,
    pub layers: u32,
    /// Its pivot as it was given, if it has no belt, open side or mass.
    plain_pivot: Option<DVec3>,
    /// For one that was added, which a stored level has to describe.
    #[cfg(feature = "serde")]
    pub source: Option<Solid>,
}

impl Body {
    pub fn new(solid: Solid) -> Result<Self, Cause> {
        let geometry = Geometry::new(solid.shape, solid.rotation)?;
        let position = each_within("position", solid.position, -MAX_LENGTH, MAX_LENGTH)?;
        solid.gravity.iter().try_for_each(Gravity::validate).map_err(Cause::Gravity)?;
        let mut course = Course::default();
        course.pivot =
            each_within("pivot", solid.pivot.unwrap_or(position), -MAX_LENGTH, MAX_LENGTH)?;
        course.velocity = each_within("velocity", solid.velocity, -MAX_SPEED, MAX_SPEED)?;
        course.spin = each_within("spin", solid.spin, -MAX_SPIN, MAX_SPIN)?;
        course.belt = each_within("belt", solid.belt, -MAX_SPEED, MAX_SPEED)?;
        course.one_way = solid.is_one_way.then_some(DVec3::Y);
        let (bounds, arm) = (geometry.bounds(), position - course.pivot);
        let is_plain = course.belt == DVec3::ZERO && !solid.is_one_way && solid.mass.is_none();
        let shape = Shape {
            geometry,
            bounds,
            arm,
            radius: (bounds.mins + arm).abs().max((bounds.maxs + arm).abs()).length(),
            rotation: unit(solid.rotation)? * unit(solid.baked_rotation)?,
            friction_scale: within("friction_scale", solid.friction_scale, 0.0, 1e4)?,
            zone: solid.zone,
            gravity: solid.gravity.map(|gravity| (gravity, course.pivot)),
            mass: solid.mass.map(|mass| within("mass", mass, 0.0, f64::MAX)).transpose()?,
            layers: solid.layers,
            plain_pivot: is_plain.then_some(course.pivot),
            #[cfg(feature = "serde")]
            source: None,
        };
        let (shape, route) = (Arc::new(shape), Route::new(course));
        Ok(Self {
            shape,
            route,
            presence: Presence::default(),
            put_off_to: Duration::ZERO,
            is_as_built: course.is_still(),
        })
    }

    /// One that joins a level after that is built.
    pub fn added(solid: Solid) -> Result<Self, Cause> {
        #[cfg(feature = "serde")]
        let source = Some(solid.clone());
        let mut body = Self::new(solid)?;
        body.is_as_built = false;
        #[cfg(feature = "serde")]
        if let Some(shape) = Arc::get_mut(&mut body.shape) {
            shape.source = source;
        }
        Ok(body)
    }

    /// A box that it stays in for some `seconds`, if it keeps the course that it has at `time`.
    pub fn reach(&self, time: Duration, seconds: f64) -> Aabb {
        self.route.at(time).reach(&self.shape, time, seconds)
    }

    /// Its gravity at `time`.
    pub fn gravity(&self, time: Duration) -> Option<Gravity> {
        let ((gravity, given_pivot), leg) = (self.shape.gravity?, self.route.at(time));
        let turn = leg.turn_at(time);
        let pivot = leg.course.shift(time.as_secs_f64()).transform_point3(leg.course.pivot);
        Some(gravity.moved(DAffine3::from_mat3_translation(turn, pivot - turn * given_pivot)))
    }

    /// It keeps the course that it has when the sweep starts. A plan then does not depend on how
    /// long before a change the level was told of it.
    #[inline]
    pub fn sweep(&self, sweep: &Sweep, solid: u64, heft: Option<Heft>) -> Option<Hit> {
        let Some(pivot) = self.fixed_pivot() else {
            return self.sweep_on_course(sweep, solid, heft);
        };
        let (shape, mut sweep) = (&*self.shape, *sweep);
        sweep.from -= pivot + shape.arm;
        shape.sweep(&sweep, &Unmoved).map(|hit| shape.fixed(&hit, solid, pivot))
    }

    #[inline]
    pub fn contacts(
        &self,
        body: &Sweep,
        solid: u64,
        heft: Option<Heft>,
        found: &mut dyn FnMut(Hit),
    ) {
        let Some(pivot) = self.fixed_pivot() else {
            return self.contacts_on_course(body, solid, heft, found);
        };
        let (shape, mut body) = (&*self.shape, *body);
        body.from -= pivot + shape.arm;
        shape.geometry.contacts(&body, &Unmoved, &mut |hit| found(shape.fixed(hit, solid, pivot)));
    }

    /// Most solids are scenery, whose course would do nothing to a hit at twice the cost.
    fn fixed_pivot(&self) -> Option<DVec3> {
        self.shape.plain_pivot.filter(|_| self.is_as_built)
    }

    fn sweep_on_course(&self, sweep: &Sweep, solid: u64, heft: Option<Heft>) -> Option<Hit> {
        let (leg, shape) = (self.route.at(sweep.time), &*self.shape);
        let hit = leg.course_for(shape, sweep, heft).sweep(sweep, |sweep, shift| {
            let (sweep, origin) = shape.about_origin(sweep, leg, shift);
            let mut hit = match turned(leg, shift) {
                None => shape.sweep(&sweep, &Unmoved),
                Some(turned) => shape.sweep(&sweep, &turned),
            }?;
            hit.point += origin;
            Some(hit)
        })?;
        felt(heft, sweep, shape.named(hit, solid))
    }

    fn contacts_on_course(
        &self,
        body: &Sweep,
        solid: u64,
        heft: Option<Heft>,
        found: &mut dyn FnMut(Hit),
    ) {
        let (leg, shape) = (self.route.at(body.time), &*self.shape);
        let named =
            |hit| felt(heft, body, shape.named(hit, solid)).into_iter().for_each(&mut *found);
        leg.course_for(shape, body, heft).contacts(body, named, |shift, found| {
            let (body, origin) = shape.about_origin(body, leg, shift);
            let mut found =
                |hit: &Hit| found(Hit::new(hit.fraction, hit.point + origin, hit.normal));
            match turned(leg, shift) {
                None => shape.geometry.contacts(&body, &Unmoved, &mut found),
                Some(turned) => shape.geometry.contacts(&body, &turned, &mut found),
            }
        });
    }
}

impl Shape {
    pub fn has_gravity(&self) -> bool {
        self.gravity.is_some()
    }

    fn sweep(&self, sweep: &Sweep, frame: &impl Frame) -> Option<Hit> {
        let is_near = self.bounds.intersects(&frame.local_bounds(geometry::reach(sweep)));
        is_near.then(|| self.geometry.sweep(sweep, frame))?
    }

    /// A hit about its origin, on a solid that has never moved from its `pivot`.
    #[inline]
    fn fixed(&self, hit: &Hit, solid: u64, pivot: DVec3) -> Hit {
        let mut hit = Hit::new(hit.fraction, hit.point + (pivot + self.arm), hit.normal);
        hit.pivot = pivot;
        self.named(hit, solid)
    }

    #[inline]
    fn named(&self, mut hit: Hit, solid: u64) -> Hit {
        (hit.solid, hit.friction_scale) = (solid, self.friction_scale);
        hit
    }

    /// The sweep about the shape's own origin, where positions keep all their digits, and that origin.
    fn about_origin(&self, sweep: &Sweep, leg: &Leg, shift: DAffine3) -> (Sweep, DVec3) {
        let (mut sweep, origin) = (*sweep, shift.transform_point3(leg.origin(self)));
        sweep.from -= origin;
        (sweep, origin)
    }
}

fn felt(heft: Option<Heft>, sweep: &Sweep, hit: Hit) -> Option<Hit> {
    heft.map_or(Some(hit), |heft| heft.felt(sweep, hit))
}

/// How a solid has turned, if it has.
fn turned(leg: &Leg, shift: DAffine3) -> Option<Transformed<true>> {
    (leg.course.spin != DVec3::ZERO || leg.turn != DMat3::IDENTITY).then(|| {
        let turn = shift.matrix3 * leg.turn;
        let [forward, inverse] = [turn, turn.transpose()].map(DAffine3::from_mat3);
        Transformed { forward, inverse }
    })
}
