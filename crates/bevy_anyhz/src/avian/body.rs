//! What carries colliders: a rigid body, or a collider that has none.

use std::time::Duration;

use anyhz::{Course, Heft, Push};
use avian3d::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_time::Time;

use super::placed::{Placed, pose};

#[derive(QueryData)]
pub(super) struct Body {
    pub entity: Entity,
    position: &'static Position,
    rotation: &'static Rotation,
    rigid: Option<Rigid>,
}

#[derive(QueryData)]
pub(super) struct Rigid {
    kind: &'static RigidBody,
    centre_of_mass: &'static ComputedCenterOfMass,
    velocity: &'static LinearVelocity,
    spin: &'static AngularVelocity,
    is_disabled: Has<RigidBodyDisabled>,
    weight: Weight,
}

#[derive(QueryData)]
pub(super) struct Weight {
    computed: &'static ComputedMass,
    given: Option<&'static Mass>,
    own_collider: Option<&'static ColliderMassProperties>,
}

impl WeightItem<'_, '_> {
    /// In kg. Avian may not add up a new body's mass until its next step.
    pub fn mass(&self) -> f64 {
        let early = || self.given.map(|it| it.0).or(self.own_collider.map(|it| it.mass));
        let known = Some(self.computed.value()).filter(|_| self.computed.inverse() > 0.0);
        // To Avian, no mass at all is one without limit.
        known.or_else(early).filter(|&mass| mass > 0.0).map_or(f64::INFINITY, f64::from)
    }
}

impl BodyItem<'_, '_> {
    /// A dynamic body blocks and carries, but a pebble must not shove.
    pub fn is_loose(&self) -> bool {
        self.rigid.as_ref().is_some_and(|rigid| rigid.kind.is_dynamic())
    }

    /// Any body but a dynamic one is heavy.
    pub fn heft(&self, push: Option<Push>) -> Heft {
        let loose = self.rigid.as_ref().filter(|_| self.is_loose());
        loose.map_or(Heft::Heavy, |rigid| Heft::of(rigid.weight.mass(), push))
    }

    /// Its pose, which is that at `time`, carried on at its velocity. `None` if it is not finite.
    pub fn placed(&self, clock: &Time<Physics>, time: Duration) -> Option<Placed> {
        let pose = pose(self.position.0.as_dvec3(), self.rotation.0);
        let mut course = Course::default();
        let is_free =
            |it: &&RigidItem| !(it.kind.is_static() || it.is_disabled || clock.is_paused());
        if let Some(rigid) = self.rigid.as_ref().filter(is_free) {
            let rates = [rigid.velocity.0, rigid.spin.0]
                .map(|rate| rate.as_dvec3() * clock.relative_speed_f64());
            course.time = time.as_secs_f64();
            course.pivot = pose.transform_point(rigid.centre_of_mass.0.as_dvec3());
            match self.is_loose() {
                _ if !(rates[0] + rates[1]).is_finite() => {}
                true => [course.belt, course.belt_spin] = rates,
                false => [course.velocity, course.spin] = rates,
            }
        }
        (pose.translation.is_finite() && pose.rotation.is_finite())
            .then_some(Placed { pose, course })
    }
}
