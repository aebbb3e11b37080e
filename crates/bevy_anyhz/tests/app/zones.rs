//! Avian's sensors, entered and left at their true times.

use avian3d::prelude::*;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_anyhz::anyhz::{self, BodyShape, Error, Move, Mover, Zone};
use bevy_anyhz::{
    AnyhzPlugin, CharacterForecast, CharacterMoves, CharacterTuning, EventKind, OneWay, Solids,
};

use crate::game::{Game, RATES, assert_near, cuboid, floor, steady, wall};

const STEP: f64 = 1.0 / 64.0;
const PADS: u32 = 0b100;

#[derive(Clone)]
struct JumpPads;

impl Move for JumpPads {
    fn react(
        &mut self,
        event: &anyhz::Event,
        mover: &mut Mover,
        _: &dyn anyhz::World,
    ) -> Result<(), Error> {
        match event.kind {
            EventKind::EnteredZone(zone) if zone.layers & PADS != 0 => {
                mover.set_velocity(mover.velocity().with_y(10.0))
            }
            _ => Ok(()),
        }
    }
}

fn pad(size: [f32; 3], centre: [f32; 3]) -> impl Bundle {
    (Sensor, cuboid(size, centre), CollisionLayers::from_bits(PADS, u32::MAX))
}

/// A box that runs along x at a steady 8 m/s, with its front at 0.4.
fn runner(plugin: AnyhzPlugin) -> Game {
    let mut game = Game::with_plugin(plugin);
    game.spawn(floor());
    game.insert(CharacterMoves::default().with(JumpPads));
    game.edit::<CharacterTuning>().shape = BodyShape::Box;
    game.input().set_walk(Vec3::X);
    game.input().set_velocity(Vec3::X * 8.0);
    game
}

/// The time of each crossing, whether it was inward, and the sensor.
fn crossings(game: &Game) -> Vec<(f64, bool, Option<Entity>)> {
    let crossing = |event: &bevy_anyhz::CharacterEvent| match event.kind {
        EventKind::EnteredZone(_) => Some((event.time.as_secs_f64(), true, event.collider)),
        EventKind::LeftZone(_) => Some((event.time.as_secs_f64(), false, event.collider)),
        _ => None,
    };
    game.events().iter().filter_map(crossing).collect()
}

#[track_caller]
fn assert_crossed(game: &Game, sensor: Entity, times: [f64; 2]) {
    let [(entered, true, first), (left, false, second)] = crossings(game)[..] else {
        panic!("{:?}", game.events())
    };
    assert_eq!([first, second], [Some(sensor); 2]);
    let is_near = (entered - times[0]).abs().max((left - times[1]).abs()) < 1e-6;
    assert!(is_near, "{entered} and {left} are not {times:?}");
}

#[test]
fn a_jump_pad_throws_the_same_at_every_rate_and_as_it_was_forecast_to() {
    let run = |plugin, hz| {
        let mut game = runner(plugin);
        let sensor = game.spawn(pad([2.0, 0.25, 2.0], [4.0, 0.125, 0.0]));
        game.play(0.125, steady(hz));
        let player = game.player;
        let forecast = move |forecast: CharacterForecast| forecast.landing(player, 3.0);
        let forecast: Result<_, _> = game.app.world_mut().run_system_once(forecast).unwrap();
        game.play(1.375, steady(hz));

        // It rises through the pad's 0.25 m when `10 t - 10 t² = 0.25`.
        let entered = (3.0 - 0.4) / 8.0;
        assert_crossed(&game, sensor, [entered, entered + 0.5 - 0.225_f64.sqrt()]);
        let landing = *game.events().last().unwrap();
        assert_near(landing.position, [2.6 + 8.0, 0.0, 0.0], 1e-5);
        assert_eq!(forecast, Ok(Some(landing)));
        (landing.time, game.character().mover().position())
    };
    let expected = run(AnyhzPlugin::new(FixedUpdate), 60.0);
    assert_eq!(RATES.map(|hz| run(AnyhzPlugin::default(), hz)), [expected; 7]);
}

#[test]
fn a_thin_sensor_is_not_missed_in_a_long_frame_by_any_shape() {
    for shape in [BodyShape::Capsule, BodyShape::Cylinder, BodyShape::Box] {
        let mut game = runner(AnyhzPlugin::default());
        game.edit::<CharacterTuning>().shape = shape;
        // Being one-way means nothing to a sensor.
        let tripwire = game.spawn((Sensor, OneWay, cuboid([0.0, 4.0, 4.0], [3.0, 1.0, 0.0])));
        game.play(1.0, steady(4.0));
        assert_crossed(&game, tripwire, [2.6 / 8.0, 3.4 / 8.0]);
    }
}

#[test]
fn it_stays_in_a_sensor_that_is_larger_than_it() {
    let cube = (0..8).map(|i| ivec3(i & 1, i >> 1 & 1, i >> 2).as_vec3() * 6.0 - 3.0);
    let hull = Collider::convex_hull(cube.collect()).unwrap();
    for shape in [BodyShape::Capsule, BodyShape::Cylinder, BodyShape::Box] {
        for collider in [Collider::cuboid(6.0, 6.0, 6.0), hull.clone()] {
            let mut game = runner(AnyhzPlugin::default());
            game.edit::<CharacterTuning>().shape = shape;
            let lake = game.spawn((Sensor, collider, Transform::from_xyz(5.0, 0.0, 0.0)));
            game.wait(1.5);
            assert_crossed(&game, lake, [1.6 / 8.0, 8.4 / 8.0]);
        }
    }
}

#[test]
fn a_sensor_that_starts_and_stops_is_met_at_one_instant_and_changes_no_bit() {
    let run = |hz, has_sensor: bool| {
        let mut game = runner(AnyhzPlugin::default());
        // From rest, the walk is on a curve, which a new segment would round otherwise.
        game.input().set_velocity(Vec3::ZERO);
        if has_sensor {
            let beam = game.spawn((Sensor, cuboid([60.0, 4.0, 1.0], [0.0, 1.0, 2.0])));
            game.app.add_systems(FixedPreUpdate, move |world: &mut World| {
                let moved = (world.resource::<Time>().elapsed_secs() - 0.25).clamp(0.0, 0.25);
                world.get_mut::<Transform>(beam).unwrap().translation.z = 2.0 - 16.0 * moved;
            });
            game.play(0.75, steady(hz));
            assert_crossed(&game, beam, [1.1, 2.9].map(|way| 0.25 + STEP + way / 16.0));
        } else {
            game.play(0.75, steady(hz));
        }
        let times: Vec<_> = game.events().iter().map(|event| event.time).collect();
        (game.character().mover().position(), times)
    };
    let expected = run(60.0, true);
    assert_eq!(expected.0, run(60.0, false).0);
    RATES.into_iter().for_each(|hz| assert_eq!(run(hz, true), expected, "{hz} Hz"));
}

#[test]
fn a_sensor_that_goes_is_left_at_once_and_throws_nothing() {
    let mut game = runner(AnyhzPlugin::default());
    let around = game.spawn((Sensor, cuboid([90.0; 3], [0.0; 3])));
    let ahead = game.spawn(pad([2.0; 3], [4.0, 0.0, 0.0]));
    game.wait(0.32);
    game.entity(around).insert(ColliderDisabled);
    game.entity(ahead).despawn();
    game.wait(0.5);
    assert_crossed(&game, around, [0.0, 0.32]);
    assert_eq!(game.events().len(), 2);
}

#[test]
fn only_a_character_with_moves_hears_of_sensors_and_not_of_its_own_or_other_layers() {
    for has_moves in [false, true] {
        let mut game = runner(AnyhzPlugin::default());
        if !has_moves {
            game.entity(game.player).remove::<CharacterMoves>();
        }
        game.insert(children![(Sensor, Collider::sphere(2.0))]);
        game.spawn((Sensor, wall(), CollisionLayers::from_bits(1, 0b10)));
        game.spawn((Sensor, wall()));
        game.wait(1.0);
        assert_eq!(game.events().len(), if has_moves { 2 } else { 0 });
    }
}

#[test]
fn the_zones_of_solids_are_asked_on_the_apps_clock() {
    /// A pad that is everywhere from one second on.
    struct Late;
    impl anyhz::World for Late {
        fn sweep(&self, _: &anyhz::Sweep) -> Option<anyhz::Hit> {
            None
        }
        fn zones(&self, sweep: &anyhz::Sweep, found: &mut dyn FnMut(Zone)) {
            if (sweep.time + sweep.duration).as_secs() >= 1 {
                found(Zone::new(0, PADS));
            }
        }
    }
    let mut game = Game::on_floor();
    game.app.insert_resource(Solids::new(Late));
    game.wait(0.3);
    game.insert((bevy_anyhz::Character::default(), CharacterMoves::default().with(JumpPads)));
    game.wait(1.2);
    assert_eq!(crossings(&game), [(1.0, true, None)]);
    assert_near(game.translation(), [0.0, 2.5, 0.0], 1e-6);
}
