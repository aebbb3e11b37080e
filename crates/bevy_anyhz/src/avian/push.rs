//! Gives each character's pushes to Avian, before each of its steps.

use anyhz::RigidBodies;
use anyhz::glam::{DMat3, DVec3};
use avian3d::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_time::Time;

use crate::{Character, CharacterPush};

#[derive(SystemParam)]
pub(super) struct Dynamics<'w, 's> {
    gravity: Res<'w, Gravity>,
    colliders: Query<'w, 's, &'static ColliderOf>,
    bodies: Query<'w, 's, (Build, Forces), Without<RigidBodyDisabled>>,
}

#[derive(QueryData)]
struct Build {
    kind: &'static RigidBody,
    mass: &'static ComputedMass,
    inertia: &'static ComputedAngularInertia,
    centre_of_mass: &'static ComputedCenterOfMass,
    locks: Option<&'static LockedAxes>,
}

pub(super) fn push(
    mut all: Query<&mut Character, With<CharacterPush>>,
    mut dynamics: Dynamics,
    step: Res<Time<Physics>>,
) {
    for mut character in &mut all {
        character.bypass_change_detection().pusher.tick(step.delta_secs_f64(), &mut dynamics);
    }
}

impl Dynamics<'_, '_> {
    fn body_of(&self, solid: u64) -> Option<Entity> {
        Some(self.colliders.get(Entity::try_from_bits(solid)?).ok()?.body)
    }
}

impl RigidBodies for Dynamics<'_, '_> {
    fn get(&mut self, solid: u64) -> Option<anyhz::RigidBody> {
        let (build, state) = self.bodies.get(self.body_of(solid)?).ok()?;
        let (rotation, locks) = (state.rotation().0, build.locks.copied().unwrap_or_default());
        let locked = [
            locks.is_rotation_x_locked(),
            locks.is_rotation_y_locked(),
            locks.is_rotation_z_locked(),
        ];
        let free = DMat3::from_diagonal(locked.map(|is_locked| f64::from(!is_locked)).into());
        let inverse_inertia = build.inertia.rotated(rotation).inverse().to_mat3().as_dmat3();

        let mut body = anyhz::RigidBody::default();
        body.centre = (state.position().0 + rotation * build.centre_of_mass.0).as_dvec3();
        body.velocity = state.linear_velocity().as_dvec3();
        body.spin = state.angular_velocity().as_dvec3();
        body.inverse_mass = build.mass.inverse().into();
        body.inverse_inertia = free * inverse_inertia * free;
        body.gravity = self.gravity.0.as_dvec3();
        build.kind.is_dynamic().then_some(body)
    }

    fn apply_impulse(&mut self, solid: u64, impulse: DVec3, point: DVec3) {
        if let Some((_, mut forces)) =
            self.body_of(solid).and_then(|it| self.bodies.get_mut(it).ok())
        {
            forces.apply_linear_impulse_at_point(impulse.as_vec3(), point.as_vec3());
        }
    }
}
