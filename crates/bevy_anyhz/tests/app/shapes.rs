//! Every kind of collider, against heights worked out by hand.

use avian3d::parry::shape::SharedShape;
use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_anyhz::anyhz::{BodyShape, Hit, Sweep};
use bevy_anyhz::{Character, CharacterTuning, Solids, anyhz};

use crate::game::{Game, USUAL, assert_near, cuboid, steady, wall};

const BODIES: [BodyShape; 3] = [BodyShape::Capsule, BodyShape::Cylinder, BodyShape::Box];

#[test]
fn it_lands_on_top_of_every_kind_of_shape() {
    let square =
        [[-2.0, 1.0, -2.0], [-2.0, 1.0, 2.0], [2.0, 1.0, -2.0], [2.0, 1.0, 2.0]].map(Vec3::from);
    let pyramid: Vec<_> = square.into_iter().chain([Vec3::NEG_Y]).collect();
    let cells: Vec<_> = (0..4).map(|i| IVec3::new(i / 2 - 1, 0, i % 2 - 1)).collect();
    let on_its_side = (Vec3::Y * 0.75, Quat::from_rotation_x(std::f32::consts::FRAC_PI_2));
    // The top of each is at y = 1 above the origin.
    let shapes = [
        Collider::sphere(1.0),
        Collider::cuboid(3.0, 2.0, 3.0),
        Collider::round_cuboid(3.0, 1.5, 3.0, 0.25),
        Collider::capsule(0.5, 1.0),
        Collider::cylinder(2.0, 2.0),
        Collider::cone(9.0, 2.0),
        Collider::segment(square[0], square[3]),
        Collider::polyline(vec![square[0], square[3], square[1]], None),
        Collider::triangle(square[0], square[1], vec3(2.0, 1.0, 0.0)),
        Collider::trimesh(square.into(), vec![[0, 1, 2], [1, 3, 2], [0, 0, 3]]),
        Collider::convex_hull(pyramid).unwrap(),
        Collider::heightfield(vec![vec![0.5; 4]; 4], vec3(6.0, 2.0, 6.0)),
        Collider::voxels(Vec3::ONE, &cells),
        Collider::compound(vec![(on_its_side.0, on_its_side.1, Collider::cuboid(3.0, 3.0, 0.5))]),
        SharedShape::round_cylinder(0.75, 2.0, 0.25).into(),
    ];
    for (shape, body) in BODIES.into_iter().flat_map(|body| shapes.clone().map(|it| (it, body))) {
        let (mut game, name) = (Game::empty(), format!("{shape:?}, as a {body:?}"));
        game.edit::<CharacterTuning>().shape = body;
        let solid = game.spawn((RigidBody::Static, shape, Transform::from_xyz(300.0, 7.0, -40.0)));
        game.insert(Transform::from_xyz(300.0, 12.0, -40.0));
        game.wait(1.0);
        assert!(
            game.translation().abs_diff_eq(vec3(300.0, 8.0, -40.0), 1e-5),
            "{} on {name}",
            game.translation()
        );
        assert_eq!(game.events()[0].collider, Some(solid));
    }
}

#[test]
fn a_hull_that_is_scaled_unevenly_is_the_hull_of_its_scaled_points() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let section = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]];
    let mut wedge: Vec<_> =
        section.iter().flat_map(|&[x, y]| [-0.5, 0.5].map(|z| vec3(x, y, z))).collect();
    for hz in USUAL.into_iter().cycle().take(12) {
        rng.shuffle(&mut wedge);
        let scale = vec3(rng.f32(), rng.f32(), rng.f32()) * 7.0 + 1.0;
        let above = scale * vec3(0.8, 1.0, 0.45) + Vec3::Y * 0.2;
        let [scaled, made] = [(scale, Vec3::ONE), (Vec3::ONE, scale)].map(|(outer, inner)| {
            let mut game = Game::empty();
            let hull = Collider::convex_hull(wedge.iter().map(|point| point * inner).collect());
            game.spawn((RigidBody::Static, Collider::half_space(Vec3::Y)));
            game.spawn((RigidBody::Static, hull.unwrap(), Transform::from_scale(outer)));
            game.insert(Transform::from_xyz(-0.6, 0.0, 0.0));
            game.input().set_walk(Vec3::X);
            let dropped = game.spawn((Character::default(), Transform::from_translation(above)));
            game.play(0.4, steady(hz));
            [game.player, dropped].map(|it| game.get::<Transform>(it).translation)
        });
        for (scaled, made) in scaled.into_iter().zip(made) {
            assert!(scaled.abs_diff_eq(made, 1e-3), "{scale}: {scaled} and {made}");
        }
    }
}

#[test]
fn it_walks_up_a_turned_half_space_and_a_turned_hull() {
    let corners = (0..8)
        .map(|i| vec3((i & 1) as f32 - 0.5, -(i >> 1 & 1) as f32, (i >> 2) as f32 - 0.5) * 50.0);
    for shape in [Collider::half_space(Vec3::Y), Collider::convex_hull(corners.collect()).unwrap()]
    {
        let mut game = Game::empty();
        game.spawn((
            RigidBody::Static,
            shape,
            Transform::from_rotation(Quat::from_rotation_z(0.5)),
        ));
        game.insert(Transform::from_xyz(0.0, 1.0, 0.0));
        game.wait(1.0);
        game.input().set_walk(Vec3::X);
        game.wait(1.0);
        let x = crate::game::walked(1.0);
        assert_near(
            game.translation(),
            [x, x * 0.5_f32.tan() + 0.4 / 0.5_f32.cos() - 0.4, 0.0],
            1e-4,
        );
    }
}

#[test]
fn a_flat_foot_stands_level_at_a_ledge_and_keeps_a_margin_from_a_turned_wall() {
    let turn = 0.3_f32;
    for (body, reach) in
        [(BodyShape::Cylinder, 0.4), (BodyShape::Box, 0.4 * (turn.cos() + turn.sin()))]
    {
        let mut game = Game::empty();
        game.edit::<CharacterTuning>().shape = body;
        game.spawn(cuboid([20.0, 1.0, 20.0], [10.3, -0.5, 0.0]));
        let (collider, place) = wall();
        let place = place.with_rotation(Quat::from_rotation_y(turn));
        game.spawn((collider, place, CollisionMargin(0.1)));
        game.wait(0.5);
        assert_near(game.translation(), [0.0; 3], 0.0);
        game.input().set_walk(Vec3::X);
        game.wait(1.0);
        let gap = place.right().dot(place.translation - game.translation());
        assert!((gap - (0.5 + 0.1 + reach)).abs() < 1e-4, "{gap} for a {body:?}");
    }
}

#[test]
fn solids_that_know_only_capsules_hold_a_box_until_it_is_one() {
    struct Old;
    impl anyhz::World for Old {
        fn sweep(&self, _: &Sweep) -> Option<Hit> {
            None
        }
    }
    let mut game = Game::empty();
    game.app.insert_resource(Solids::new(Old));
    for (body, y) in [(BodyShape::Box, 0.0), (BodyShape::Capsule, -2.5)] {
        game.edit::<CharacterTuning>().shape = body;
        game.wait(0.5);
        assert_near(game.translation(), [0.0, y, 0.0], 1e-6);
    }
}
