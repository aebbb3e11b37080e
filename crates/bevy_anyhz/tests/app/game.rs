//! A headless app whose frames are as long as a test says.

use std::time::Duration;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_anyhz::{AnyhzPlugin, Character, CharacterEvent, CharacterInput};

/// Frame rates that share no beat with Avian's 64 steps a second.
pub const RATES: [f64; 7] = [20.0, 24.0, 45.0, 50.0, 75.0, 144.0, 165.0];

/// The rates that players have.
pub const USUAL: [f64; 3] = [30.0, 60.0, 144.0];

/// Each of the `cases` at each usual rate.
pub fn at_usual_rates<T: Copy, const N: usize>(cases: [T; N]) -> impl Iterator<Item = (f64, T)> {
    USUAL.into_iter().flat_map(move |hz| cases.map(|case| (hz, case)))
}

pub struct Game {
    pub app: App,
    pub player: Entity,
}

#[derive(Resource, Default)]
struct Observed(Vec<CharacterEvent>);

impl Game {
    /// A player at the origin, and nothing else.
    pub fn with(plugins: impl FnOnce(&mut App) -> &mut App) -> Self {
        let mut app = App::new();
        plugins(app.add_plugins((MinimalPlugins, TransformPlugin)))
            .init_resource::<Observed>()
            .add_observer(|event: On<CharacterEvent>, mut all: ResMut<Observed>| {
                all.0.push(*event)
            });
        app.finish();
        app.cleanup();
        // The first update of a clock only starts it.
        app.world_mut().resource_mut::<Time<Real>>().update_with_duration(Duration::ZERO);
        let player = app.world_mut().spawn(Character::default()).id();
        Self { app, player }
    }

    pub fn with_plugin(plugin: AnyhzPlugin) -> Self {
        Self::with(|app| app.add_plugins((PhysicsPlugins::default(), plugin)))
    }

    pub fn empty() -> Self {
        Self::with_plugin(AnyhzPlugin::default())
    }

    pub fn on_floor() -> Self {
        let mut game = Self::empty();
        game.spawn(floor());
        game
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub fn insert(&mut self, bundle: impl Bundle) {
        self.entity(self.player).insert(bundle);
    }

    pub fn edit<C>(&mut self) -> Mut<'_, C>
    where
        C: Component<Mutability = bevy::ecs::component::Mutable>,
    {
        self.app.world_mut().get_mut(self.player).unwrap()
    }

    pub fn input(&mut self) -> Mut<'_, CharacterInput> {
        self.edit()
    }

    pub fn character(&self) -> &Character {
        self.app.world().get(self.player).unwrap()
    }

    pub fn translation(&self) -> Vec3 {
        self.app.world().get::<Transform>(self.player).unwrap().translation
    }

    pub fn events(&self) -> &[CharacterEvent] {
        &self.app.world().resource::<Observed>().0
    }

    pub fn frame(&mut self, length: Duration) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(length)).update();
    }

    /// Plays frames of these lengths for exactly `seconds` of real time.
    pub fn play(&mut self, seconds: f64, mut frames: impl Iterator<Item = f64>) {
        let mut left = Duration::from_secs_f64(seconds);
        while !left.is_zero() {
            let length = Duration::from_secs_f64(frames.next().unwrap()).min(left);
            self.frame(length);
            left -= length;
        }
    }

    /// Plays `seconds` at a steady rate, and looks after each frame.
    pub fn watch(&mut self, seconds: f64, hz: f64, mut look: impl FnMut(&mut Self)) {
        let mut left = Duration::from_secs_f64(seconds);
        while !left.is_zero() {
            let length = Duration::from_secs_f64(1.0 / hz).min(left);
            self.frame(length);
            left -= length;
            look(self);
        }
    }

    pub fn get<C: Component + Copy>(&self, entity: Entity) -> C {
        *self.app.world().get(entity).unwrap()
    }

    /// How many events of a kind there have been.
    pub fn count(&self, kind: &str) -> usize {
        self.events().iter().filter(|event| event.kind.name() == kind).count()
    }

    pub fn wait(&mut self, seconds: f64) {
        self.play(seconds, steady(50.0));
    }
}

pub fn steady(hz: f64) -> impl Iterator<Item = f64> {
    std::iter::repeat(1.0 / hz)
}

pub fn cuboid(size: [f32; 3], centre: [f32; 3]) -> (Collider, Transform) {
    (Collider::cuboid(size[0], size[1], size[2]), Transform::from_translation(centre.into()))
}

pub fn floor() -> impl Bundle {
    (RigidBody::Static, cuboid([200.0, 1.0, 200.0], [0.0, -0.5, 0.0]))
}

/// A collider of the game's own, for a child of a character.
pub fn proxy() -> impl Bundle {
    (Collider::capsule(0.4, 1.0), Transform::from_xyz(0.0, 0.9, 0.0))
}

/// Its near face is at x = 3.
pub fn wall() -> (Collider, Transform) {
    cuboid([1.0, 4.0, 40.0], [3.5, 2.0, 0.0])
}

/// How far the default tuning walks from rest: `v (t - (1 - e^-kt) / k)`.
pub fn walked(seconds: f32) -> f32 {
    8.0 * (seconds - (1.0 - (-10.0 * seconds).exp()) / 10.0)
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: [f32; 3], tolerance: f32) {
    assert!(found.abs_diff_eq(expected.into(), tolerance), "{found} is not {expected:?}");
}

/// Where a game that is set up by `start` is after `seconds`, having checked each rate for the same.
pub fn at_every_rate(seconds: f64, start: impl Fn() -> Game) -> Vec3 {
    let ends = RATES.map(|hz| {
        let mut game = start();
        game.play(seconds, steady(hz));
        game.character().mover().position()
    });
    assert_eq!(ends, [ends[0]; 7]);
    ends[0].as_vec3()
}
