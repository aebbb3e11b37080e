//! Something for each move to be tried on.

use std::f32::consts::TAU;

use avian3d::prelude::*;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_anyhz::OneWay;

/// How far the ferry goes each way, in metres.
const FERRY_REACH: f32 = 8.0;

/// By default, `Swim` looks for the second layer and `Ladder` for the third.
#[derive(PhysicsLayer, Default)]
pub enum Layer {
    #[default]
    Solid,
    Water,
    Ladder,
    Pad,
}

#[derive(Component)]
pub struct Ferry;

pub fn turn_ferry(ferry: Single<(&Position, &mut LinearVelocity), With<Ferry>>) {
    let (position, mut velocity) = ferry.into_inner();
    if position.x * velocity.x.signum() > FERRY_REACH {
        velocity.x = -velocity.x;
    }
}

pub fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut block = |size: Vec3, centre: Vec3, colour: Color| {
        (
            Collider::cuboid(size.x, size.y, size.z),
            Mesh3d(meshes.add(Cuboid::from_size(size))),
            MeshMaterial3d(materials.add(colour)),
            Transform::from_translation(centre),
        )
    };
    let paint = |hue| Color::hsl(hue, 0.45, 0.55);

    let ferry = block(vec3(4.0, 0.3, 4.0), vec3(0.0, 2.85, -14.0), paint(50.0));
    let velocity = LinearVelocity(Vec3::X * 3.0);
    commands.spawn((Ferry, ferry, RigidBody::Kinematic, velocity, TransformInterpolation));
    commands.spawn((OneWay, block(vec3(4.0, 0.2, 4.0), vec3(0.0, 7.0, -1.0), paint(50.0))));
    for x in [3.0, 4.5] {
        let a_crate = block(Vec3::ONE, vec3(x, 0.5, 8.0), paint(35.0));
        commands.spawn((a_crate, RigidBody::Dynamic, Mass(30.0), TransformInterpolation));
    }

    let zones = [
        (
            Layer::Water,
            vec3(8.0, 3.0, 8.0),
            vec3(14.0, 1.5, 0.0),
            Color::hsla(200.0, 0.9, 0.5, 0.5),
        ),
        (Layer::Ladder, vec3(1.2, 7.0, 0.1), vec3(-14.0, 3.5, -11.45), paint(50.0)),
        (Layer::Pad, vec3(2.0, 0.1, 2.0), vec3(0.0, 0.05, 4.0), Color::hsl(0.0, 0.9, 0.55)),
    ];
    for (layer, size, centre, colour) in zones {
        let layers = CollisionLayers::new(layer, LayerMask::ALL);
        commands.spawn((Sensor, layers, NotShadowCaster, block(size, centre, colour)));
    }

    let mut ramp = block(vec3(4.0, 0.4, 10.5), vec3(5.0, 1.3, -1.05), paint(25.0));
    ramp.3.rotate_x(0.29);
    let mut still = vec![
        ramp,
        block(vec3(80.0, 1.0, 80.0), vec3(0.0, -0.5, 0.0), paint(110.0)),
        block(vec3(14.0, 3.0, 6.0), vec3(0.0, 1.5, -9.0), paint(210.0)),
        block(vec3(5.0, 7.0, 5.0), vec3(-14.0, 3.5, -14.0), paint(280.0)),
        block(vec3(5.0, 10.0, 5.0), vec3(14.0, 5.0, -24.0), paint(340.0)),
        block(vec3(1.0, 6.0, 20.0), vec3(-19.0, 3.0, 2.0), paint(170.0)),
    ];
    still.extend((1..12).map(|step| {
        let (height, z) = (0.25 * step as f32, -0.25 - 0.5 * step as f32);
        block(vec3(4.0, height, 0.5), vec3(-5.0, height / 2.0, z), paint(25.0))
    }));
    still.extend((0..24).map(|post| {
        let place = Vec2::from_angle(post as f32 * TAU / 24.0) * 34.0;
        block(vec3(1.0, 4.0, 1.0), vec3(place.x, 2.0, place.y), paint(15.0 * post as f32))
    }));
    commands.spawn_batch(still.into_iter().map(|block| (block, RigidBody::Static)));

    let sun = DirectionalLight { illuminance: 4000.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::from_xyz(4.0, 8.0, 5.0).looking_at(Vec3::ZERO, Vec3::Y)));
}
