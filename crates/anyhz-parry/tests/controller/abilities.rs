//! Crouching, and motion held to a plane.

use anyhz::glam::DVec3;
use anyhz::{Input, Mode, OpenAir};
use anyhz_parry::{Level, Solid};

use crate::scene::*;
use crate::script::{Script, steady};

#[test]
fn a_crouch_passes_under_a_roof_and_stands_only_beyond_it() {
    let world = on_floor([block([3.0, 1.2, -9.0], [8.0, 3.0, 9.0])]);
    let walk = Script::new(4.0).walk(1.0, 0.0);
    assert_near(walk.run(&world).mover.position(), [2.6, 0.0, 0.0], EXACT);

    let script = walk.at(0.0, Input::Crouch(true)).at(1.2, Input::Crouch(false));
    let end = script.run(&world).mover;
    assert!(!end.is_crouching() && end.position().x > 12.0);
    script.play(&world, steady(500.0), |mover| match mover.position().x {
        ..8.39 => {
            assert!(mover.is_crouching());
            assert_near(
                mover.position(),
                [walked(mover.time().as_secs_f64()) / 2.0, 0.0, 0.0],
                EXACT,
            );
        }
        x => assert!(x < 8.45 || !mover.is_crouching()),
    });
}

#[test]
fn crouching_gets_past_a_roof_that_was_in_the_way() {
    let world = on_floor([block([3.0, 1.6, -9.0], [8.0, 3.0, 9.0])]);
    let run = Script::new(3.0).walk(1.0, 0.0).at(2.0, Input::Crouch(true)).run(&world);
    assert!(run.mover.position().x > 6.0);
}

#[test]
fn a_body_that_crouches_as_it_is_placed_stays_in_its_crawlway() {
    let world = on_floor([block([-9.0, 1.2, -9.0], [9.0, 1.3, 9.0])]);
    for shape in SHAPES {
        let script = Script::new(1.0).shaped(shape);
        assert_near(script.run(&world).mover.position(), [0.0, 1.3, 0.0], EXACT);

        let again = Input::Teleport { position: DVec3::X, velocity: DVec3::ZERO };
        let crouched = script.clone().at(0.0, Input::Crouch(true)).run_stored(&world);
        let moved = script.at(0.5, again).at(0.5, Input::Crouch(true)).run_stored(&world);
        assert_eq!([crouched.mover.position(), moved.mover.position()], [DVec3::ZERO, DVec3::X]);
        assert_eq!([crouched.events, moved.events], [[]; 2]);
    }
}

#[test]
fn a_crouched_body_stands_by_giving_way_from_a_wall_that_leans_in() {
    for (shape, degrees) in
        SHAPES.into_iter().flat_map(|it| [1.0, 5.0, 12.0, 40.0].map(|d: f64| (it, d)))
    {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let world = on_floor([face([3.0, 0.0, 0.0], DVec3::new(-cos, -sin, 0.0))]);
        let script = Script::new(2.0).shaped(shape).walk(1.0, 0.0);
        let standing = script.run(&world).mover.position();
        let end =
            script.at(0.0, Input::Crouch(true)).at(1.5, Input::Crouch(false)).run(&world).mover;
        assert_eq!(end.is_crouching(), degrees == 40.0, "{shape:?}, {degrees}°");
        assert!(end.is_crouching() || end.position().distance(standing) < EXACT);
    }
}

#[test]
fn a_side_view_never_leaves_its_plane() {
    let skewed = face([9.0, 0.0, 2.0], DVec3::new(-0.8, 0.0, 0.6));
    let world = on_floor([Solid::sphere(1.0).at([4.0, -0.7, 2.3]), skewed]);
    let script =
        Script::new(4.0).tuned(|tuning| tuning.mode = Mode::SideView).from([0.0, 0.0, 2.0]);
    let script = script.walk(1.0, 1.0).at(0.1, Input::Impulse([0.0, 0.0, 50.0].into()));
    script.play(&world, steady(144.0), |mover| {
        assert_eq!((mover.position().z, mover.velocity().z), (2.0, 0.0))
    });
    assert_near(script.run(&world).mover.position(), [9.0 - 0.4 / 0.8, 0.0, 2.0], EXACT);
}

#[test]
fn top_down_has_no_gravity_and_every_solid_is_a_wall() {
    let script = Script::new(3.0).tuned(|tuning| tuning.mode = Mode::TopDown).walk(0.6, 0.8);
    let script = script.at(0.5, Input::Jump(true)).at(0.6, Input::Impulse([0.0, 9.0, 0.0].into()));
    let open = script.run(&OpenAir);
    assert_near(open.mover.position(), DVec3::new(0.6, 0.0, 0.8) * walked(3.0), EXACT);
    assert!(open.mover.is_grounded() && open.events.is_empty());

    let foot = 3.0 - 0.4 * 10_f64.to_radians().tan();
    let blocked = script.run(&Level::new([ramp(20.0)]).unwrap());
    assert_near(blocked.mover.position(), [foot, 0.0, 0.8 * walked(3.0)], EXACT);
}

#[test]
fn a_buffered_jump_is_cut_if_it_has_been_released() {
    let landing = 0.1_f64.sqrt();
    for (cut, release, kept) in
        [(0.3, -0.02, 0.3), (0.8, -0.001, 0.8), (0.0, -0.02, 0.0), (0.3, 1.0, 1.0)]
    {
        let script =
            Script::new(landing + kept * 60_f64.sqrt() / 20.0 + 1e-6).from([0.0, 1.0, 0.0]);
        let script = script
            .tuned(|t| (t.jump_cut, t.glide_terminal_velocity) = (cut, 50.0))
            .at(landing - 0.05, Input::Jump(true));
        let run = script.at(landing + release, Input::Jump(false)).run(&on_floor([]));
        assert_near(run.mover.position(), [0.0, 1.5 * kept * kept, 0.0], EXACT);
    }
}
