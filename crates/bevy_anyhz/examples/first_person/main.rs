//! A first-person character: `cargo run -p bevy_anyhz --example first_person`.
//!
//! | Input | Does |
//! |---|---|
//! | Mouse, W A S D | Look and walk, after a click to capture the mouse. A gamepad works too. |
//! | Space | Jump, again in the air, or off a wall. Hold it to glide. |
//! | Shift, Ctrl | Dash. Crouch, slide at a run, or drop through the shelf. |
//! | Click | Fire a blast, whose knockback throws you. Try your feet. |
//! | Right click, F | Hold to swing on a grapple. Fly. |
//! | Q, P, Escape | Slow motion, pause, free the mouse |

mod level;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_anyhz::moves::{
    AirJump, Dash, Fly, Grapple, Ladder, Mantle, Slide, Swim, WallJump, WallRun,
};
use bevy_anyhz::{
    AnyhzPlugin, AnyhzSystems, Character, CharacterControls, CharacterEvent, CharacterInput,
    CharacterMoves, CharacterPush, EventKind, anyhz,
};

use crate::level::Layer;

const START: Vec3 = Vec3::new(0.0, 0.0, 14.0);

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
        .add_systems(Update, (control_time, fire).before(AnyhzSystems))
        .add_systems(Update, (place_rope, respawn, show_speed).after(AnyhzSystems))
        .add_systems(FixedUpdate, level::turn_ferry)
        .add_observer(log_event)
        .run()
}

fn spawn_player(mut commands: Commands) -> Result {
    let controls = CharacterControls::first_person(commands.spawn(Camera3d::default()).id())
        .with_button(KeyCode::KeyF, Fly::BUTTON)?
        .with_button(MouseButton::Right, Grapple::BUTTON)?
        .with_button(MouseButton::Left, "fire")?;
    commands.spawn((
        Name::new("Player"),
        (Character::default(), controls),
        (AirJump::default(), Dash::default(), Slide::default(), Mantle::default()),
        (WallJump::default(), WallRun::default(), Grapple::default()),
        (Swim::default(), Ladder::default(), Fly::default()),
        CharacterMoves::default().with(JumpPads),
        CharacterPush::default(),
        Transform::from_translation(START),
    ));
    Ok(())
}

fn spawn_rope(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mesh = Mesh3d(meshes.add(Cuboid::new(0.03, 0.03, 1.0)));
    commands.spawn((Rope, mesh, MeshMaterial3d(materials.add(Color::BLACK)), Visibility::Hidden));
}

fn fire(
    mut events: MessageReader<CharacterEvent>,
    spatial: SpatialQuery,
    eyes: Single<&GlobalTransform, With<Camera>>,
    player: Single<(Entity, &mut CharacterInput)>,
) {
    let ((player, mut input), from, aim) =
        (player.into_inner(), eyes.translation(), eyes.forward());
    let filter = SpatialQueryFilter::from_mask(Layer::Solid).with_excluded_entities([player]);
    for event in events.read() {
        if matches!(event.kind, EventKind::Pressed(name) if name == "fire")
            && let Some(hit) = spatial.cast_ray(from, aim, BLAST_RADIUS, true, &filter)
        {
            input.add_impulse(-aim * BLAST_SPEED * (1.0 - hit.distance / BLAST_RADIUS));
        }
    }
}

fn control_time(keys: Res<ButtonInput<KeyCode>>, mut time: ResMut<Time<Virtual>>) {
    time.set_relative_speed(if keys.pressed(KeyCode::KeyQ) { 0.2 } else { 1.0 });
    if keys.just_pressed(KeyCode::KeyP) {
        time.toggle();
    }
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
