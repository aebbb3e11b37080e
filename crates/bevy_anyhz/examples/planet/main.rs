//! A third-person character on a small planet, with a crowd and coins:
//! `cargo run -p bevy_anyhz --example planet`.
//!
//! | Input | Does |
//! |---|---|
//! | W A S D, Space | Walk and jump. Try the chasers' heads. |
//! | Mouse with its button held, C | Turn the camera, and swing it back |
//! | Shift | Roll, by root motion |
//! | F5, F9 | Save the player, and load it |

mod scene;

use std::f32::consts::TAU;

use avian3d::prelude::*;
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use bevy_anyhz::anyhz::Motion;
use bevy_anyhz::{
    AnyhzPlugin, AnyhzSystems, Character, CharacterAnimator, CharacterCamera, CharacterInput,
    root_motion,
};

use crate::scene::{Chaser, Coin, Model};

/// Radians for each pixel of mouse motion.
const SENSITIVITY: f32 = 0.004;

/// The roll takes this many seconds, and goes this many metres.
const ROLL: (f32, f32) = (0.6, 5.0);

/// Chasers stop this many metres from the player.
const RESPECT: f32 = 2.5;

#[derive(Resource)]
struct Roll(Motion);

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default(), AnyhzPlugin::default()))
        .insert_resource(ClearColor(Color::srgb(0.04, 0.05, 0.12)))
        .add_systems(Startup, (scene::spawn, bake_roll))
        .add_systems(Update, (save_or_load, steer, chase).chain().before(AnyhzSystems))
        .add_systems(Update, (tumble, show_state).after(AnyhzSystems))
        .add_observer(collect)
        .run()
}

/// How much of the roll is done at a time.
fn rolled(time: f32) -> f32 {
    EaseFunction::QuadraticOut.sample_clamped(time / ROLL.0)
}

fn bake_roll(mut commands: Commands) -> Result {
    let root = |time| Transform::from_xyz(0.0, 0.0, -ROLL.1 * rolled(time));
    commands.insert_resource(Roll(root_motion(ROLL.0, false, root)?));
    Ok(())
}

fn steer(
    (keys, buttons): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    (mouse, roll): (Res<AccumulatedMouseMotion>, Res<Roll>),
    player: Single<(&Character, &mut CharacterCamera, &mut CharacterInput)>,
) {
    let (character, mut camera, mut input) = player.into_inner();
    if buttons.pressed(MouseButton::Left) {
        camera.turn(-mouse.delta.x * SENSITIVITY, -mouse.delta.y * SENSITIVITY);
    }
    if keys.just_pressed(KeyCode::KeyC) {
        camera.recentre();
    }
    let axis = |more, less| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let stick = vec2(axis(KeyCode::KeyD, KeyCode::KeyA), axis(KeyCode::KeyS, KeyCode::KeyW));
    input.steer(stick, camera.yaw(character));
    input.set_jump(keys.pressed(KeyCode::Space) || keys.just_pressed(KeyCode::Space));
    if keys.just_pressed(KeyCode::ShiftLeft) && character.motion().is_none() {
        input.play_motion(&roll.0);
    }
}

fn chase(
    mut chasers: Query<(&Character, &Transform, &mut CharacterInput), With<Chaser>>,
    player: Single<&Transform, With<CharacterCamera>>,
) {
    for (character, place, mut input) in &mut chasers {
        let way = player.translation - place.translation;
        let walk = character.mover().to_frame(way.as_dvec3()).as_vec3();
        input.set_walk(if way.length() > RESPECT { walk } else { Vec3::ZERO });
    }
}

/// The model follows the body's clock, as a clip that is sought would.
fn tumble(
    player: Single<&Character, With<CharacterCamera>>,
    mut model: Single<&mut Transform, With<Model>>,
) {
    let done = player.motion().map_or(0.0, |(_, time)| rolled(time));
    model.rotation = Quat::from_rotation_x(-TAU * done);
}

fn collect(
    met: On<CollisionStart>,
    (coins, players): (Query<&Coin>, Query<&CharacterCamera>),
    mut commands: Commands,
) {
    if coins.contains(met.collider1) && players.contains(met.collider2) {
        commands.entity(met.collider1).try_despawn();
    }
}

fn save_or_load(
    keys: Res<ButtonInput<KeyCode>>,
    mut player: Single<&mut Character, With<CharacterCamera>>,
) -> Result {
    let file = || std::env::temp_dir().join("anyhz-planet.json");
    if keys.just_pressed(KeyCode::F5) {
        std::fs::write(file(), serde_json::to_string(&**player)?)?;
    } else if keys.just_pressed(KeyCode::F9) && file().exists() {
        **player = serde_json::from_slice(&std::fs::read(file())?)?;
    }
    Ok(())
}

fn show_state(
    animator: Single<&CharacterAnimator>,
    coins: Query<&Coin>,
    mut window: Single<&mut Window>,
) {
    let (state, left) = (animator.state(), coins.count());
    window.title =
        format!("WASD, Space: jump, Shift: roll, F5: save, F9: load | {state}, {left} coins left");
}
