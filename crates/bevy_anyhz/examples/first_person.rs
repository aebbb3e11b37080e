//! A first-person character: `cargo run -p bevy_anyhz --example first_person`.
//!
//! | Input | Does |
//! |---|---|
//! | Mouse, W A S D | Look and walk |
//! | Space | Jump, off a wall too, and hold to glide |
//! | Shift, Ctrl | Dash, crouch |
//! | Click | Fire a blast, whose knockback throws you. Try your feet. |
//! | Q, P, Escape | Slow motion, pause, free the mouse |

use std::f32::consts::{FRAC_PI_2, TAU};

use avian3d::prelude::*;
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions};
use bevy_anyhz::{
    AnyhzPlugin, AnyhzSystems, Character, CharacterEvent, CharacterInput, CharacterMoves,
    EventKind, anyhz,
};

const START: Vec3 = Vec3::new(0.0, 0.0, 14.0);

/// Radians for each pixel of mouse motion. That is already a distance, so it takes no delta time.
const SENSITIVITY: f32 = 0.002;

/// The knockback at the centre of a blast, in m/s, and the metres over which it fades.
const BLAST_SPEED: f32 = 24.0;
const BLAST_RADIUS: f32 = 6.0;

/// How far the ferry goes each way, in metres.
const FERRY_REACH: f32 = 8.0;

#[derive(Component)]
struct Ferry;

#[derive(Clone)]
struct WallJump;

impl anyhz::Move for WallJump {
    fn react(
        &mut self,
        event: &anyhz::Event,
        mover: &mut anyhz::Mover,
        _: &dyn anyhz::World,
    ) -> Result<(), anyhz::Error> {
        match (event.kind, mover.walls().next()) {
            (EventKind::Pressed(name), Some(wall)) if name == "jump" && !mover.can_jump() => {
                mover.set_velocity((mover.velocity() + wall.normal * 7.0).with_y(8.0))
            }
            _ => Ok(()),
        }
    }
}

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default(), AnyhzPlugin::default()))
        .insert_resource(ClearColor(Color::srgb(0.55, 0.72, 0.9)))
        .add_systems(Startup, (spawn_player, spawn_level))
        .add_systems(Update, (control_app, look, steer, fire).chain().before(AnyhzSystems))
        .add_systems(Update, (place_eyes, respawn, show_speed).after(AnyhzSystems))
        .add_systems(FixedUpdate, turn_ferry)
        .add_observer(log_landing)
        .run()
}

fn spawn_player(mut commands: Commands) {
    commands.spawn((
        Name::new("Player"),
        Character::default(),
        CharacterMoves::default().with(WallJump),
        Transform::from_translation(START),
        Visibility::default(),
        children![(Camera3d::default(), Transform::from_xyz(0.0, 1.6, 0.0))],
    ));
}

fn look(mouse: Res<AccumulatedMouseMotion>, mut eyes: Single<&mut Transform, With<Camera>>) {
    let (yaw, pitch, _) = eyes.rotation.to_euler(EulerRot::YXZ);
    let turn = mouse.delta * SENSITIVITY;
    let pitch = (pitch - turn.y).clamp(0.01 - FRAC_PI_2, FRAC_PI_2 - 0.01);
    eyes.rotation = Quat::from_euler(EulerRot::YXZ, yaw - turn.x, pitch, 0.0);
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    eyes: Single<&Transform, With<Camera>>,
    mut input: Single<&mut CharacterInput>,
) {
    let axis = |more, less| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let stick = vec2(axis(KeyCode::KeyD, KeyCode::KeyA), axis(KeyCode::KeyS, KeyCode::KeyW));
    let (yaw, ..) = eyes.rotation.to_euler(EulerRot::YXZ);
    input.steer(stick, yaw);
    // A tap can be over within one frame.
    let jump = keys.pressed(KeyCode::Space) || keys.just_pressed(KeyCode::Space);
    input.set_button("jump", jump);
    input.set_jump(jump);
    input.set_crouch(keys.pressed(KeyCode::ControlLeft));
    if keys.just_pressed(KeyCode::ShiftLeft) {
        let way = vec3(stick.x, 0.0, stick.y).normalize_or(Vec3::NEG_Z);
        input.dash(Quat::from_rotation_y(yaw) * way);
    }
}

fn fire(
    buttons: Res<ButtonInput<MouseButton>>,
    spatial: SpatialQuery,
    eyes: Single<&GlobalTransform, With<Camera>>,
    mut input: Single<&mut CharacterInput>,
) {
    let (from, aim, filter) = (eyes.translation(), eyes.forward(), SpatialQueryFilter::default());
    if buttons.just_pressed(MouseButton::Left)
        && let Some(hit) = spatial.cast_ray(from, aim, BLAST_RADIUS, true, &filter)
    {
        input.add_impulse(-aim * BLAST_SPEED * (1.0 - hit.distance / BLAST_RADIUS));
    }
}

fn control_app(
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut time: ResMut<Time<Virtual>>,
    mut cursor: Single<&mut CursorOptions>,
) {
    time.set_relative_speed(if keys.pressed(KeyCode::KeyQ) { 0.2 } else { 1.0 });
    if keys.just_pressed(KeyCode::KeyP) {
        time.toggle();
    }
    if buttons.just_pressed(MouseButton::Left) {
        (cursor.grab_mode, cursor.visible) = (CursorGrabMode::Locked, false);
    } else if keys.just_pressed(KeyCode::Escape) {
        (cursor.grab_mode, cursor.visible) = (CursorGrabMode::None, true);
    }
}

fn place_eyes(player: Single<&Character>, mut eyes: Single<&mut Transform, With<Camera>>) {
    eyes.translation.y = player.eye_height();
}

fn respawn(player: Single<(&mut Character, &mut Transform)>) {
    let (mut character, mut transform) = player.into_inner();
    if transform.translation.y < -30.0 {
        (*character, transform.translation) = (Character::default(), START);
    }
}

fn show_speed(player: Single<(&Character, &Transform)>, mut window: Single<&mut Window>) {
    let (speed, height) = (player.0.velocity().length(), player.1.translation.y);
    window.title = format!(
        "{speed:.0} m/s, {height:.1} m up | WASD, Space: jump and glide, Shift: dash, Click: blast"
    );
}

fn log_landing(event: On<CharacterEvent>) {
    if let EventKind::Landed { impact_speed, .. } = event.kind {
        info!("landed at {impact_speed:.1} m/s, {:.3?} into the game", event.time);
    }
}

fn turn_ferry(ferry: Single<(&Position, &mut LinearVelocity), With<Ferry>>) {
    let (position, mut velocity) = ferry.into_inner();
    if position.x * velocity.x.signum() > FERRY_REACH {
        velocity.x = -velocity.x;
    }
}

fn spawn_level(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut block = |size: Vec3, centre: Vec3, hue: f32| {
        (
            Collider::cuboid(size.x, size.y, size.z),
            Mesh3d(meshes.add(Cuboid::from_size(size))),
            MeshMaterial3d(materials.add(Color::hsl(hue, 0.45, 0.55))),
            Transform::from_translation(centre),
        )
    };
    let ferry = block(vec3(4.0, 0.3, 4.0), vec3(0.0, 2.85, -14.0), 50.0);
    let velocity = LinearVelocity(Vec3::X * 3.0);
    commands.spawn((Ferry, ferry, RigidBody::Kinematic, velocity, TransformExtrapolation));

    let mut ramp = block(vec3(4.0, 0.4, 10.5), vec3(5.0, 1.3, -1.05), 25.0);
    ramp.3.rotate_x(0.29);
    let mut still = vec![
        ramp,
        block(vec3(80.0, 1.0, 80.0), vec3(0.0, -0.5, 0.0), 110.0),
        block(vec3(14.0, 3.0, 6.0), vec3(0.0, 1.5, -9.0), 210.0),
        block(vec3(5.0, 7.0, 5.0), vec3(-14.0, 3.5, -14.0), 280.0),
        block(vec3(5.0, 10.0, 5.0), vec3(14.0, 5.0, -24.0), 340.0),
    ];
    still.extend((1..12).map(|step| {
        let (height, z) = (0.25 * step as f32, -0.25 - 0.5 * step as f32);
        block(vec3(4.0, height, 0.5), vec3(-5.0, height / 2.0, z), 25.0)
    }));
    still.extend((0..24).map(|post| {
        let place = Vec2::from_angle(post as f32 * TAU / 24.0) * 34.0;
        block(vec3(1.0, 4.0, 1.0), vec3(place.x, 2.0, place.y), 15.0 * post as f32)
    }));
    commands.spawn_batch(still.into_iter().map(|block| (block, RigidBody::Static)));

    let sun = DirectionalLight { illuminance: 4000.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::from_xyz(4.0, 8.0, 5.0).looking_at(Vec3::ZERO, Vec3::Y)));
}
