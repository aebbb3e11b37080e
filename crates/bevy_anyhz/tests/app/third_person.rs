//! Root motion, facing, walking to a point, the camera and the animation state.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::time::Duration;

use bevy::animation::{AnimationTargetId, animated_field};
use bevy::prelude::*;
use bevy_anyhz::anyhz::{Face, Motion};
use bevy_anyhz::{CharacterAnimator, CharacterCamera, CharacterTuning, EventKind, root_motion};

use crate::game::{Game, USUAL, assert_near, cuboid, steady};

/// Four metres in 0.4 s, head over heels.
fn roll() -> Motion {
    let root = |time: f32| {
        let share = EaseFunction::SmoothStep.sample_clamped(time / 0.4);
        Transform::from_xyz(0.0, 0.9 - share, 1.0 - 4.0 * share)
            .with_rotation(Quat::from_rotation_x(-TAU * share))
    };
    root_motion(0.4, false, root).unwrap().marked("hit", 0.2).unwrap()
}

#[test]
fn a_roll_goes_its_length_the_way_that_the_transform_faces() {
    for hz in USUAL {
        let mut game = Game::on_floor();
        game.insert(Transform::from_rotation(Quat::from_rotation_y(FRAC_PI_2)));
        game.input().play_motion_at(Duration::from_millis(13), &roll());
        game.play(0.213, steady(hz));
        assert!((game.character().motion().unwrap().1 - 0.2).abs() < 1e-5);
        game.play(0.25, steady(hz));
        assert_near(game.translation(), [-4.0, 0.0, 0.0], 1e-4);
        let mark = game.events().iter().find(|it| matches!(it.kind, EventKind::Marked(_))).unwrap();
        assert_near(mark.position, [-2.0, 0.0, 0.0], 1e-4);
    }
    assert_eq!(root_motion(f32::NAN, false, |_| default()).unwrap_err().name(), "duration");
}

#[test]
fn a_lunge_from_an_animation_clip_ends_where_its_root_does() -> Result {
    let (mut clip, root) = (AnimationClip::default(), AnimationTargetId::from_name(&"Hips".into()));
    let keys = [(0.0, Vec3::Y), (0.1, vec3(0.0, 0.8, 0.2)), (0.3, vec3(0.5, 1.0, -2.0))];
    let curve = AnimatableKeyframeCurve::new(keys)?;
    let field = animated_field!(Transform::translation);
    clip.add_curve_to_target(root, AnimatableCurve::new(field.clone(), curve));
    let lunge = root_motion(clip.duration(), false, |time| {
        let place = clip.sample_clamped(field.clone(), root, time);
        Transform::from_translation(place.unwrap_or_default())
    })?;
    for hz in USUAL {
        let mut game = Game::on_floor();
        game.input().play_motion(&lunge);
        game.play(0.33, steady(hz));
        assert_near(game.translation(), [0.5, 0.0, -2.0], 1e-5);
    }
    Ok(())
}

#[test]
fn it_walks_to_a_point_faces_its_way_and_says_what_to_play() {
    for hz in USUAL {
        let mut game = Game::on_floor();
        game.edit::<CharacterTuning>().face = Face::Walk;
        game.insert((
            CharacterAnimator::default(),
            Transform::from_rotation(Quat::from_rotation_y(-1.0)),
        ));
        game.frame(Duration::ZERO);
        assert!((game.character().mover().yaw() + 1.0).abs() < 1e-6);
        game.input().walk_to(Vec3::X * 3.0);
        game.play(0.9, steady(hz));
        assert_near(game.translation(), [3.0, 0.0, 0.0], 1e-6);
        assert_near(*game.get::<Transform>(game.player).forward(), [1.0, 0.0, 0.0], 0.01);
        assert_eq!(game.count("arrived"), 1);
        assert!(game.count("animation_changed") >= 2 && game.count("footstep") >= 1);
        assert_eq!(game.edit::<CharacterAnimator>().state(), "idle");
    }
}

#[test]
fn the_camera_pulls_in_for_a_wall_and_is_the_same_at_any_rate() {
    let views = USUAL.map(|hz| {
        let mut game = Game::on_floor();
        game.spawn(cuboid([1.0, 9.0, 40.0], [2.5, 0.0, 0.0]));
        let camera = game.spawn(Transform::default());
        game.insert(CharacterCamera::new(camera));
        game.edit::<CharacterCamera>().turn(FRAC_PI_2, 0.0);
        game.input().set_walk(Vec3::NEG_Z);
        game.play(0.5, steady(hz));
        let view = game.get::<Transform>(camera);
        assert_near(*view.forward(), [-1.0, 0.0, 0.0], 1e-5);
        assert!((1.7..1.81).contains(&view.translation.x) && view.translation.z < -1.5, "{view:?}");
        view
    });
    assert_eq!(views, [views[0]; 3]);
}
