//! Tight places and odd shapes, in which a body could stick or be thrown out.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_anyhz::anyhz::BodyShape;
use bevy_anyhz::{Character, CharacterTuning};

use crate::game::{Game, USUAL, assert_near, at_usual_rates, cuboid, steady, walked};

#[test]
fn a_floor_that_is_skewed_and_stretched_is_level() {
    let corner = |bits: u8| {
        let [x, y, z] = [1, 2, 4].map(|bit| f32::from(bits & bit > 0));
        vec3(x - 0.5 + 0.7 * (y - 1.0), y - 1.0, z - 0.5)
    };
    for hz in USUAL {
        let mut game = Game::empty();
        let slab = Collider::convex_hull((0..8).map(corner).collect()).unwrap();
        game.spawn((RigidBody::Static, slab, Transform::from_scale(vec3(20.0, 2.0, 5.0))));
        game.play(0.1, steady(hz));
        game.input().set_walk(Vec3::X);
        game.play(0.2, steady(hz));
        assert_near(game.translation(), [walked(0.2), 0.0, 0.0], 1e-5);
        assert_eq!(game.events(), []);
    }
}

#[test]
fn it_walks_out_from_between_sliding_doors_that_have_shut_on_it() {
    for hz in USUAL {
        let mut game = Game::on_floor();
        game.insert(Transform::from_xyz(0.1, 0.0, 0.02));
        for x in [-1.1, 1.1] {
            game.spawn((RigidBody::Kinematic, cuboid([1.0, 2.2, 0.1], [x, 1.1, 0.0])));
        }
        type Doors<'w, 's> =
            Query<'w, 's, (&'static RigidBody, &'static mut Transform), Without<Character>>;
        game.app.add_systems(FixedUpdate, |mut doors: Doors, time: Res<Time>| {
            for (_, mut place) in doors.iter_mut().filter(|(kind, _)| kind.is_kinematic()) {
                let opening = (1.1 - 2.0 * time.elapsed_secs()).max(0.5);
                place.translation.x = opening.copysign(place.translation.x);
            }
        });
        game.play(0.4, steady(hz));
        game.input().set_walk(Vec3::Z);
        game.play(0.4, steady(hz));
        assert_near(game.translation(), [0.0, 0.0, walked(0.4)], 0.5);
        assert_eq!(game.translation().y, 0.0);
    }
}

#[test]
fn one_that_is_spawned_crouched_stays_in_its_crawlway() {
    for (hz, shape) in at_usual_rates([BodyShape::Capsule, BodyShape::Box]) {
        let mut game = Game::on_floor();
        game.spawn(cuboid([20.0, 0.1, 20.0], [0.0, 1.25, 0.0]));
        game.edit::<CharacterTuning>().shape = shape;
        game.input().set_crouch(true);
        game.play(0.1, steady(hz));
        assert_eq!((game.translation(), game.events()), (Vec3::ZERO, &[][..]));
    }
}

#[test]
fn a_tiny_body_is_stopped_by_a_kerb_that_is_taller_than_itself() {
    for hz in USUAL {
        let mut game = Game::on_floor();
        game.spawn(cuboid([20.0, 0.3, 10.0], [10.5, 0.15, 0.0]));
        let mut tuning = game.edit::<CharacterTuning>();
        (tuning.radius, tuning.height) = (0.04, 0.18);
        game.input().set_walk(Vec3::X * 0.5);
        game.play(0.3, steady(hz));
        assert_near(game.translation(), [0.46, 0.0, 0.0], 1e-4);
    }
}
