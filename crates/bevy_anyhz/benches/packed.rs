//! 200 characters that chase one point, beside Avian's `MoveAndSlide`, in the CPU time of the whole
//! app: `cargo bench -p bevy_anyhz`.

use std::time::Duration;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_anyhz::anyhz::Push;
use bevy_anyhz::{AnyhzPlugin, AnyhzSystems, Character, CharacterInput, CharacterPush};
use cpu_time::ProcessTime;

const COUNT: usize = 200;

/// The two apps take turns at this many frames, so that a busy machine slows both. The first rounds
/// are not counted, as the crowd is still closing in.
const FRAMES: u32 = 10;
const ROUNDS: usize = if cfg!(debug_assertions) { 2 } else { 40 };

#[derive(Component)]
struct Chaser;

fn main() {
    race("that block each other", None);
    let mut push = Push::default();
    push.nudge_speed = 1.0;
    race("that also nudge, as the peer's cannot", Some(push));
}

fn race(title: &str, push: Option<Push>) {
    let (mut ours, mut peer) = (scene(), scene());
    ours.add_plugins(AnyhzPlugin::default()).add_systems(Update, steer.before(AnyhzSystems));
    peer.add_systems(Update, move_and_slide);
    match push {
        Some(push) => populate(&mut ours, 0.0, || (Character::default(), CharacterPush(push))),
        None => populate(&mut ours, 0.0, Character::default),
    }
    populate(&mut peer, 0.91, || {
        (RigidBody::Kinematic, CustomPositionIntegration, Collider::capsule(0.4, 1.0))
    });

    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (app, times) in [&mut ours, &mut peer].into_iter().zip(&mut times) {
            let start = ProcessTime::now();
            (0..FRAMES).for_each(|_| app.update());
            times.push(start.elapsed().as_secs_f64() * 1e3 / f64::from(FRAMES));
        }
    }
    let [ours, peer] = times.map(|mut times| {
        let counted = &mut times[ROUNDS / 4..];
        counted.sort_by(f64::total_cmp);
        counted[counted.len() / 2]
    });
    println!(
        "A frame of {COUNT} {title}: anyhz {ours:.2} ms, MoveAndSlide {peer:.2} ms, ratio {:.2}",
        ours / peer
    );
}

fn scene() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugins::default()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
    app
}

fn populate<B: Bundle>(app: &mut App, height: f32, chaser: impl Fn() -> B) {
    app.finish();
    app.cleanup();
    let floor = (Collider::cuboid(200.0, 1.0, 200.0), Transform::from_xyz(0.0, -0.5, 0.0));
    app.world_mut().spawn((RigidBody::Static, floor));
    for index in 0..COUNT {
        let place =
            Transform::from_xyz((index % 14) as f32 - 6.4, height, (index / 14) as f32 - 6.7);
        app.world_mut().spawn((Chaser, chaser(), place));
    }
}

/// Toward a point that circles in the midst of the crowd.
fn wish(time: &Time, from: Vec3) -> Vec3 {
    let target = Vec2::from_angle(time.elapsed_secs()) * 3.0;
    (vec3(target.x, from.y, target.y) - from).normalize_or_zero()
}

fn steer(mut all: Query<(&Transform, &mut CharacterInput)>, time: Res<Time>) {
    all.iter_mut().for_each(|(place, mut input)| input.set_walk(wish(&time, place.translation)));
}

/// The same walk and gravity, once a frame.
fn move_and_slide(
    mut all: Query<(Entity, &mut Transform, &mut LinearVelocity, &Collider), With<Chaser>>,
    mover: MoveAndSlide,
    time: Res<Time>,
) {
    for (entity, mut place, mut velocity, collider) in &mut all {
        let fall = velocity.y - 20.0 * time.delta_secs();
        velocity.smooth_nudge(&(wish(&time, place.translation) * 8.0), 10.0, time.delta_secs());
        let moved = mover.move_and_slide(
            collider,
            place.translation,
            place.rotation,
            velocity.with_y(fall),
            time.delta(),
            &MoveAndSlideConfig::default(),
            &SpatialQueryFilter::from_excluded_entities([entity]),
            |_| MoveAndSlideHitResponse::Accept,
        );
        (place.translation, velocity.0) = (moved.position, moved.projected_velocity);
    }
}
