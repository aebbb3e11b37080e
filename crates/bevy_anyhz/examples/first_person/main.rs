//! A first-person character: `cargo run -p bevy_anyhz --example first_person`.
//!
//! | Input | Does |
//! |---|---|
//! | Mouse, W A S D | Look and walk |
//! | Space | Jump, again in the air, or off a wall. Hold it to glide. |
//! | Shift, Ctrl | Dash. Crouch, slide at a run, or drop through the shelf. |
//! | Click | Fire a blast, whose knockback throws you. Try your feet. |
//! | Right click, F | Hold to swing on a grapple. Fly. |
//! | Q, P, Escape | Slow motion, pause, free the mouse |

mod level;

use std::f32::consts::FRAC_PI_2;

use avian3d::prelude::*;
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions};
use bevy_anyhz::moves::{
    AirJump, Dash, Fly, Grapple, Ladder, Mantle, Slide, Swim, WallJump, WallRun,
};
use bevy_anyhz::{
    AnyhzPlugin, AnyhzSystems, Character, CharacterEvent, CharacterInput, CharacterMoves,
    CharacterPush, EventKind, anyhz,
};

use crate::level::Layer;

const START: Vec3 = Vec3::new(0.0, 0.0, 14.0);

/// Radians for each pixel of mouse motion. That is already a distance, so it takes no delta time.
const SENSITIVITY: f32 = 0.002;

/// The knockback at the centre of a blast, in m/s, and the metres over which it fades.
const BLAST_SPEED: f32 = 24.0;
const BLAST_RADIUS: f32 = 6.0;

/// How fast a jump pad throws, in m/s.
const PAD_SPEED: f64 = 18.0;

#[derive(Component)]
struct Rope;

/// A move of the game's own. It acts at the instant that the pad is touched, within the frame.
#[derive(Clone)]
struct JumpPads;

impl anyhz::Move for JumpPads {
    fn react(
        &mut self,
        event: &anyhz::Event,
        mover: &mut anyhz::Mover,
        _: &dyn anyhz::World,
    ) -> Result<(), anyhz::Error> {
        match event.kind {
            EventKind::EnteredZone(zone) if zone.layers & Layer::Pad.to_bits() != 0 => {
                mover.set_velocity(mover.velocity().with_y(PAD_SPEED))
            }
            _ => Ok(()),
        }
    }
}

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default(), AnyhzPlugin::default()))
        .insert_resource(ClearColor(Color::srgb(0.55, 0.72, 0.9)))
        .add_systems(Startup, (spawn_player, spawn_rope, level::spawn))
        .add_systems(Update, (control_app, look, steer, fire).chain().before(AnyhzSystems))
        .add_systems(Update, (place_eyes, place_rope, respawn, show_speed).after(AnyhzSystems))
        .add_systems(FixedUpdate, level::turn_ferry)
        .add_observer(log_event)
        .run()
}

fn spawn_player(mut commands: Commands) {
    commands.spawn((
        Name::new("Player"),
        Character::default(),
        (AirJump::default(), Dash::default(), Slide::default(), Mantle::default()),
        (WallJump::default(), WallRun::default(), Grapple::default()),
        (Swim::default(), Ladder::default(), Fly::default()),
        CharacterMoves::default().with(JumpPads),
        CharacterPush::default(),
        Transform::from_translation(START),
        Visibility::default(),
        children![(Camera3d::default(), Transform::from_xyz(0.0, 1.6, 0.0))],
    ));
}

fn spawn_rope(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mesh = Mesh3d(meshes.add(Cuboid::new(0.03, 0.03, 1.0)));
    commands.spawn((Rope, mesh, MeshMaterial3d(materials.add(Color::BLACK)), Visibility::Hidden));
}

fn look(mouse: Res<AccumulatedMouseMotion>, mut eyes: Single<&mut Transform, With<Camera>>) {
    let (yaw, pitch, _) = eyes.rotation.to_euler(EulerRot::YXZ);
    let turn = mouse.delta * SENSITIVITY;
    let pitch = (pitch - turn.y).clamp(0.01 - FRAC_PI_2, FRAC_PI_2 - 0.01);
    eyes.rotation = Quat::from_euler(EulerRot::YXZ, yaw - turn.x, pitch, 0.0);
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Res<ButtonInput<MouseButton>>,
    eyes: Single<&Transform, With<Camera>>,
    mut input: Single<&mut CharacterInput>,
) {
    let axis = |more, less| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let stick = vec2(axis(KeyCode::KeyD, KeyCode::KeyA), axis(KeyCode::KeyS, KeyCode::KeyW));
    let (yaw, ..) = eyes.rotation.to_euler(EulerRot::YXZ);
    input.steer(stick, yaw);
    input.set_aim(eyes.forward());
    // A tap can be over within one frame.
    let held = |key| keys.pressed(key) || keys.just_pressed(key);
    input.set_jump(held(KeyCode::Space));
    input.set_crouch(held(KeyCode::ControlLeft));
    if held(KeyCode::ControlLeft) {
        input.drop_through();
    }
    input.set_button(Dash::BUTTON, held(KeyCode::ShiftLeft));
    input.set_button(Fly::BUTTON, held(KeyCode::KeyF));
    input.set_button(Grapple::BUTTON, buttons.pressed(MouseButton::Right));
}

fn fire(
    buttons: Res<ButtonInput<MouseButton>>,
    spatial: SpatialQuery,
    eyes: Single<&GlobalTransform, With<Camera>>,
    player: Single<(Entity, &mut CharacterInput)>,
) {
    let ((player, mut input), from, aim) =
        (player.into_inner(), eyes.translation(), eyes.forward());
    let filter = SpatialQueryFilter::from_mask(Layer::Solid).with_excluded_entities([player]);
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

fn place_rope(
    player: Single<(&Character, &Transform)>,
    rope: Single<(&Rope, &mut Transform, &mut Visibility), Without<Character>>,
) {
    let ((character, body), (_, mut rope, mut visibility)) = (*player, rope.into_inner());
    *visibility = Visibility::Hidden;
    if let Some(anchor) = character.moves().grapple_anchor() {
        let (hand, hook) = (body.translation + Vec3::Y, anchor.as_vec3());
        *rope = Transform::from_translation(hand.midpoint(hook)).looking_at(hook, Vec3::Y);
        (rope.scale.z, *visibility) = (hand.distance(hook), Visibility::Visible);
    }
}

fn respawn(player: Single<(&mut Character, &mut Transform)>) {
    let (mut character, mut transform) = player.into_inner();
    if transform.translation.y < -30.0 {
        (*character, transform.translation) = (Character::default(), START);
    }
}

fn show_speed(player: Single<(&Character, &Transform)>, mut window: Single<&mut Window>) {
    let (speed, height) = (player.0.velocity().length(), player.1.translation.y);
    let moves = Vec::from_iter(player.0.moves().active()).join(" ");
    window.title = format!(
        "WASD, Space: jump, Shift: dash, Ctrl: slide, Click: blast, Right click: grapple, F: fly \
         | {speed:.0} m/s, {height:.1} m up {moves}"
    );
}

fn log_event(event: On<CharacterEvent>) {
    let time = event.time;
    match event.kind {
        EventKind::Landed { impact_speed, .. } => {
            info!("{time:.3?}: landed at {impact_speed:.1} m/s");
        }
        EventKind::MoveStarted(name) => info!("{time:.3?}: {name} started"),
        EventKind::MoveEnded(name) => info!("{time:.3?}: {name} ended"),
        _ => {}
    }
}
