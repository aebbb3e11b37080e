//! The planet and all that is on it.

use std::f32::consts::{FRAC_PI_2, TAU};

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_anyhz::anyhz::Face;
use bevy_anyhz::{
    Character, CharacterAnimator, CharacterCamera, CharacterPush, CharacterTuning, GravityZone,
    Pull,
};

/// In metres.
const RADIUS: f32 = 10.0;

#[derive(Component)]
pub struct Chaser;

#[derive(Component)]
pub struct Coin;

/// The part of the player that is drawn.
#[derive(Component)]
pub struct Model;

/// Upright, `height` over the ground, some turns `ahead` of the pole and `aside`.
fn on_planet(ahead: f32, aside: f32, height: f32) -> Transform {
    let rotation = Quat::from_rotation_x(-ahead * TAU) * Quat::from_rotation_z(-aside * TAU);
    Transform::from_translation(rotation * Vec3::Y * (RADIUS + height)).with_rotation(rotation)
}

pub fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut look = |mesh: Mesh, hue| {
        (Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(Color::hsl(hue, 0.6, 0.55))))
    };
    let ground = look(Sphere::new(RADIUS).mesh().uv(64, 32), 130.0);
    commands.spawn((ground, RigidBody::Static, Collider::sphere(RADIUS)));
    commands.spawn((GravityZone::new(Pull::Inward), Collider::sphere(4.0 * RADIUS)));
    for turns in (0..12).map(|index| index as f32 / 12.0) {
        let rock = look(Cuboid::from_length(1.6).into(), 200.0 + 120.0 * turns);
        let place =
            on_planet(turns + 0.04, if turns * 12.0 % 2.0 < 1.0 { 0.06 } else { -0.06 }, 0.5);
        commands.spawn((rock, place, RigidBody::Static, Collider::cuboid(1.6, 1.6, 1.6)));
        let disc =
            Mesh::from(Cylinder::new(0.35, 0.08)).rotated_by(Quat::from_rotation_x(FRAC_PI_2));
        let coin = (Coin, Sensor, Collider::sphere(0.35), CollisionEventsEnabled);
        commands.spawn((coin, look(disc, 50.0), on_planet(turns + 0.05, 0.0, 1.0)));
    }

    let (mut tuning, mut push) = (CharacterTuning::default(), CharacterPush::default());
    (tuning.face, push.nudge_speed) = (Face::Walk, 2.0);
    let mut figure = |hue| {
        let visor =
            (look(Cuboid::new(0.5, 0.18, 0.3).into(), 190.0), Transform::from_xyz(0.0, 0.5, -0.3));
        (
            look(Capsule3d::new(0.4, 1.0).into(), hue),
            Transform::from_xyz(0.0, 0.9, 0.0),
            children![visor],
        )
    };
    let lamp = DirectionalLight { illuminance: 4000.0, shadow_maps_enabled: true, ..default() };
    let lamp = (lamp, Transform::from_rotation(Quat::from_euler(EulerRot::YXZ, 0.7, -0.5, 0.0)));
    let mut camera =
        CharacterCamera::new(commands.spawn((Camera3d::default(), children![lamp])).id());
    camera.settings.distance = 7.0;
    camera.turn(0.0, -0.6);
    commands.spawn((
        (Character::default(), tuning, push, camera, CharacterAnimator::default()),
        (Transform::from_xyz(0.0, RADIUS, 0.0), Visibility::default()),
        children![(Model, figure(25.0))],
    ));

    // All at one point, from which they part.
    tuning.ground.speed = 3.0;
    for _ in 0..8 {
        let place = Transform::from_translation(on_planet(0.14, 0.02, 0.5).translation);
        let body = (Character::default(), tuning, push, place, Visibility::default());
        commands.spawn((Chaser, body, children![figure(340.0)]));
    }
}
