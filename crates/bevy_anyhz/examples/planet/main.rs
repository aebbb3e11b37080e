//! A third-person character on a small planet, with a crowd and coins:
//! `cargo run -p bevy_anyhz --example planet`.
//!
//! | Input | Does |
//! |---|---|
//! | W A S D, Space | Walk and jump. Try the chasers' heads. |
//! | Mouse, C | Turn the camera, after a click to capture the mouse, and swing it back |
//! | Shift | Roll, by root motion |
//! | F5, F9 | Save the player, and load it |

mod scene;

use std::f32::consts::TAU;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_anyhz::anyhz::{self, Motion, Move, Mover};
use bevy_anyhz::{
    AnyhzPlugin, AnyhzSystems, Character, CharacterAnimator, CharacterCamera, CharacterControls,
    CharacterInput, CharacterMoves, EventKind, root_motion,
};

use crate::scene::{Chaser, Coin, Model};

/// The roll takes this many seconds, and goes this many metres.
const ROLL: (f32, f32) = (0.6, 5.0);

/// Chasers stop this many metres from the player.
const RESPECT: f32 = 2.5;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default(), AnyhzPlugin::default()))
        .insert_resource(ClearColor(Color::srgb(0.04, 0.05, 0.12)))
        .add_systems(Startup, (scene::spawn, give_controls).chain())
        .add_systems(Update, (save_or_load, recentre, chase).chain().before(AnyhzSystems))
        .add_systems(Update, (tumble, show_state).after(AnyhzSystems))
        .add_observer(collect)
        .run()
}

/// How much of the roll is done at a time.
fn rolled(time: f32) -> f32 {
    EaseFunction::QuadraticOut.sample_clamped(time / ROLL.0)
}

/// Rolls at the instant that its button is pressed.
#[derive(Clone)]
struct Roll(Motion);

impl Roll {
    const BUTTON: &str = "roll";

    fn bake() -> Result<Self> {
        let root = |time| Transform::from_xyz(0.0, 0.0, -ROLL.1 * rolled(time));
        Ok(Self(root_motion(ROLL.0, false, root)?))
    }
}

impl Move for Roll {
    fn react(
        &mut self,
        event: &anyhz::Event,
        mover: &mut Mover,
        _: &dyn anyhz::World,
    ) -> Result<(), anyhz::Error> {
        match event.kind {
            EventKind::Pressed(name) if name == Self::BUTTON && mover.motion().is_none() => {
                mover.play_motion(&self.0)
            }
            _ => Ok(()),
        }
    }
}

fn give_controls(player: Single<Entity, With<CharacterCamera>>, mut commands: Commands) -> Result {
    let controls = CharacterControls::default()
        .with_button(KeyCode::ShiftLeft, Roll::BUTTON)?
        .with_button(GamepadButton::West, Roll::BUTTON)?;
    commands.entity(*player).insert((controls, CharacterMoves::default().with(Roll::bake()?)));
    Ok(())
}

fn recentre(keys: Res<ButtonInput<KeyCode>>, mut camera: Single<&mut CharacterCamera>) {
    if keys.just_pressed(KeyCode::KeyC) {
        camera.recentre();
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
