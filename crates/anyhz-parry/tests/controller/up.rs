//! Turning up, gravity zones, and up from the ground.

use std::f64::consts::TAU;

use anyhz::glam::{DQuat, DVec3};
use anyhz::{
    BodyShape, Down, Error, EventKind, Floor, Gravity, Hit, Input, Mode, Mover, OpenAir, Sweep,
    Tuning, World,
};
use anyhz_parry::{Level, Solid};

use crate::scene::*;
use crate::script::{Script, steady};

fn pull(down: Down, scale: f64, priority: i32) -> Gravity {
    let mut gravity = Gravity::new(down);
    (gravity.scale, gravity.priority) = (scale, priority);
    gravity
}

/// The inside of a ring about z, which touches the origin.
fn hoop(radius: f64, facets: u32) -> Level {
    let facet = |place: u32| {
        let turn = DQuat::from_rotation_z(TAU * f64::from(place) / f64::from(facets));
        let centre = DVec3::Y * radius - turn * DVec3::Y * (radius + 0.5);
        Solid::cuboid([radius, 1.0, 8.0]).rotated(turn).at(centre)
    };
    Level::new((0..facets).map(facet)).unwrap()
}

#[test]
fn a_flip_turns_the_body_about_its_middle_and_mirrors_its_walk() {
    let world = on_floor([block([-50.0, 6.0, -9.0], [50.0, 7.0, 9.0])]);
    for shape in SHAPES {
        let script = Script::new(3.0).shaped(shape).at(0.5, Input::Up(DVec3::NEG_Y));
        let run = script.at(2.0, Input::Walk([1.0, 0.0].into())).run_stored(&world);
        assert_eq!(run.story(), ["left", "landed"]);
        assert_close(run.times(landed)[0], 0.5 + (2.0 * 4.2 / 20.0_f64).sqrt(), EXACT);
        assert_near(run.mover.position(), [-walked(1.0), 6.0, 0.0], EXACT);
        assert_near(run.mover.ground().unwrap().normal, DVec3::NEG_Y, EXACT);
        assert_near(run.mover.eye(), [-walked(1.0), 6.0 - 1.65, 0.0], EXACT);
    }
}

#[test]
fn a_flipped_body_that_is_put_on_a_floor_turns_over_there() {
    let world = on_floor([block([-50.0, 6.0, -9.0], [50.0, 7.0, 9.0])]);
    for shape in SHAPES {
        let run = Script { up: DVec3::NEG_Y, ..Script::new(2.0).shaped(shape) }.run_stored(&world);
        assert_close(run.times(landed)[0], (2.0 * 4.2 / 20.0_f64).sqrt(), EXACT);
        assert_near(run.mover.position(), [0.0, 6.0, 0.0], EXACT);
    }
}

#[test]
fn a_turn_in_the_air_keeps_the_velocity_and_the_drawn_pose() {
    let mut mover = Mover::new(Tuning::default(), [0.0, 9.0, 0.0], &OpenAir).unwrap();
    mover.set_velocity([1.0, 2.0, 3.0]).unwrap();
    mover.advance(0.1, &OpenAir).unwrap();
    let before = mover;
    mover.set_up([3.0, 0.0, 4.0], &OpenAir).unwrap();
    assert_near(mover.up(), [0.6, 0.0, 0.8], 1e-12);
    assert_near(mover.velocity(), before.velocity(), 1e-12);
    assert_near(mover.body().centre(), before.body().centre(), 1e-12);
    assert_near(mover.eye(), before.eye(), 1e-12);
    mover.advance(0.1, &OpenAir).unwrap();
    let behind = mover.drawn_pose().1.angle_between(mover.orientation());
    assert_close(behind, TAU / 4.0 * (-12.0 * 0.1_f64).exp(), 1e-9);
}

#[test]
fn a_lean_keeps_the_body_on_its_ground() {
    for shape in SHAPES {
        let script = Script::new(2.0).shaped(shape).at(0.5, Input::Up([0.3, 1.0, 0.2].into()));
        let run = script.at(1.0, Input::Up(DVec3::Y)).run_stored(&Floor::default());
        assert!(run.story().is_empty() && run.mover.orientation() == DQuat::IDENTITY);
        assert_close(run.mover.position().y, 0.0, EXACT);
    }
}

#[test]
fn a_turn_gives_way_from_a_wall_and_waits_in_a_shaft() {
    let wall = block([0.4, 0.0, -9.0], [2.0, 9.0, 9.0]);
    let script = Script::new(1.0).at(0.2, Input::Up(DVec3::NEG_X));
    let run = script.run_stored(&on_floor([wall.clone()]));
    assert_near(run.mover.position(), [0.4, 0.9, 0.0], SURFACE);

    let shaft = on_floor([wall, block([-2.0, 0.0, -1.0], [-0.5, 9.0, 1.0])]);
    assert_eq!(script.run_stored(&shaft).mover.up(), DVec3::Y);
    let out =
        Script { duration: script.duration * 2, ..script }.at(0.5, Input::Walk([0.0, 0.5].into()));
    assert_near(out.run_stored(&shaft).mover.up(), DVec3::NEG_X, EXACT);
}

#[test]
fn a_bad_up_or_a_world_that_cannot_tilt_changes_nothing() {
    struct Upright;
    impl World for Upright {
        fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
            assert_eq!(sweep.tilt, None);
            Floor::default().sweep(sweep)
        }
    }
    let mut mover = Script::new(1.0).start(&Upright);
    let before = mover;
    assert_eq!(mover.set_up([0.0; 3], &OpenAir).unwrap_err().to_string(), "up must not be zero");
    assert_eq!(mover.set_up([f64::NAN; 3], &OpenAir).unwrap_err().name(), "up");
    assert_eq!(mover.set_up(DVec3::X, &Upright), Err(Error::UnsupportedTilt));
    let log = [(mover.time(), Input::Up(DVec3::X))];
    assert_eq!(mover.replay(&log, log[0].0, &Upright).unwrap_err(), Error::UnsupportedTilt);
    mover.set_up([0.0, 7.0, 0.0], &Upright).unwrap();
    assert_eq!(mover, before);
    mover.advance(1.0, &Upright).unwrap();

    mover.set_up(DVec3::X, &OpenAir).unwrap();
    assert_eq!(mover.advance(1.0, &Upright).unwrap_err(), Error::UnsupportedTilt);
}

#[test]
fn a_zone_turns_gravity_at_its_true_instant_and_the_highest_priority_holds() {
    let zone = |gravity| block([3.0, -9.0, -9.0], [90.0, 90.0, 9.0]).gravity(gravity);
    let (aside, upward) =
        (pull(Down::Along(DVec3::Z), 1.0, 0), pull(Down::Along(DVec3::Y), 0.5, 1));
    let script = Script::new(1.0).moving([8.0, 0.0, 0.0]).tuned(|tuning| {
        (tuning.ground, tuning.air) = (decaying(0.0), decaying(0.0));
    });
    for zones in [[aside, upward], [upward, aside]] {
        let run = script.run_stored(&on_floor(zones.map(zone)));
        let fallen = 10.0 * (1.0 - 2.6 / 8.0_f64).powi(2) / 2.0;
        assert_near(run.mover.position(), [8.0, 1.8 + fallen, 0.0], EXACT);
    }
}

#[test]
fn a_body_that_turns_out_of_a_zone_does_not_turn_back() {
    let zone =
        block([-90.0, -90.0, -9.0], [90.0, 0.0, 9.0]).gravity(Gravity::new(Down::Along(DVec3::X)));
    let (level, mut turns, mut up) = (Level::new([zone]).unwrap(), 0, DVec3::Y);
    Script::new(1.0).from([0.0, 0.1, 0.0]).play(&level, steady(1000.0), |mover| {
        turns += u32::from(std::mem::replace(&mut up, mover.up()).distance(up) > EXACT);
    });
    assert_eq!(turns, 1);
}

#[test]
fn with_no_gravity_a_jump_drifts_and_at_the_centre_up_is_kept() {
    let centre = DVec3::Y * 0.9;
    let space = |down| Solid::sphere(90.0).gravity(pull(down, 0.0, 0));
    let jump = Script::new(3.0).at(1.0, Input::Jump(true));
    let run = jump.run_stored(&on_floor([space(Down::Along(DVec3::NEG_Y))]));
    assert_near(run.mover.position(), DVec3::Y * 2.0 * 60.0_f64.sqrt(), EXACT);

    let (level, mut mover) =
        (Level::new([space(Down::Toward(centre))]).unwrap(), jump.start(&OpenAir));
    mover.advance(1.0, &level).unwrap();
    assert_eq!((mover.up(), mover.position()), (DVec3::Y, DVec3::ZERO));
}

#[test]
fn a_body_runs_a_loop_with_up_from_the_ground() {
    let modes = [Mode::Free, Mode::SideView];
    for (shape, mode, facets) in
        SHAPES.into_iter().flat_map(|it| [(it, modes[0], 48), (it, modes[1], 16)])
    {
        let script = Script::new(4.1).shaped(shape).walk(1.0, 0.0).tuned(|tuning| {
            (tuning.up_from_ground, tuning.mode, tuning.drop_off_speed) = (true, mode, 4.0);
        });
        let (level, mut turned, mut up) = (hoop(5.0, facets), 0.0, DVec3::Y);
        script.play(&level, steady(240.0), |mover| {
            let turn = std::mem::replace(&mut up, mover.up()).cross(up).z;
            assert!(turn > -EXACT, "{shape:?} turned back at {:?}", mover.time());
            turned += turn.asin();
        });
        assert!(script.run_stored(&level).story().is_empty(), "{shape:?}");
        // The body's size cuts the corners a little.
        assert!((1.0..1.15).contains(&(turned / TAU)), "{shape:?} turned by {turned}");
    }
}

#[test]
fn a_body_goes_round_a_room_with_ramps_in_its_corners_while_it_rubs_on_a_wall() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for shape in SHAPES.into_iter().cycle().take(18) {
        let wall = Level::new([block([-20.0, -20.0, 0.5], [20.0, 20.0, 1.0])]).unwrap();
        let level = (hoop(3.0 + 3.0 * rng.f64(), rng.u32(8..12)), wall);
        let script = Script::new(9.0).shaped(shape).walk(0.3 + 0.6 * rng.f64(), 0.3);
        let script = script.tuned(|it| (it.up_from_ground, it.drop_off_speed) = (true, 0.0));
        let (mut turned, mut up) = (0.0, DVec3::Y);
        script.play(&level, steady(240.0), |mover| {
            turned += std::mem::replace(&mut up, mover.up()).cross(up).z.asin();
            assert!(mover.is_grounded());
        });
        assert!(turned > TAU / 2.0, "{shape:?} turned by {turned}");
    }
}

#[test]
fn a_slow_body_drops_off_a_ceiling_unless_it_has_no_least_speed() {
    for (least, up) in [(4.0, 1.0), (0.0, -1.0)] {
        let script = Script::new(6.0).walk(1.0, 0.0).at(1.85, Input::Walk([0.0; 2].into()));
        let script = script.tuned(|it| (it.up_from_ground, it.drop_off_speed) = (true, least));
        let run = script.run_stored(&hoop(5.0, 48));
        // It stands wherever it comes down, within 45° of the bottom.
        assert_close(run.mover.position().y, 5.0 - 5.0 * up, 5.0 * (1.0 - 0.5_f64.sqrt()));
        assert!(run.mover.is_grounded() && run.times(landed).len() == usize::from(least > 0.0));
    }
}

#[test]
fn up_from_the_ground_goes_round_an_edge_and_ignores_a_kerb() {
    let script = Script::new(1.0).walk(0.5, 0.0).tuned(|tuning| tuning.up_from_ground = true);
    let run = script.run_stored(&Level::new([block([-9.0, -9.0, -9.0], [1.0, 0.0, 9.0])]).unwrap());
    assert!(run.story().is_empty());
    assert_near(run.mover.up(), DVec3::X, EXACT);

    let kerb = on_floor([block([1.0, 0.0, -9.0], [2.0, 0.15, 9.0])]);
    script.play(&kerb, steady(500.0), |mover| assert_eq!(mover.up(), DVec3::Y));
}

#[test]
fn a_sledge_never_gains_energy() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for trial in 0..36 {
        let level = hoop(4.0 + 8.0 * rng.f64(), rng.u32(8..100));
        let speed = 4.0 + 20.0 * rng.f64();
        let shape = if trial % 3 == 2 { BodyShape::Box } else { BodyShape::Capsule };
        let script = Script::new(3.0).shaped(shape).moving([speed, 0.0, 0.0]).tuned(|tuning| {
            (tuning.ground, tuning.air) = (decaying(0.0), decaying(0.0));
            (tuning.ramp_lift, tuning.slope_gravity) = (true, 1.0);
            tuning.max_slope_degrees = [30.0, 45.0, 70.0, 89.0][trial % 4];
            tuning.up_from_ground = trial % 3 == 1;
        });
        let mut least = f64::MAX;
        script.play(&level, steady(120.0), |mover| {
            let height = (mover.position() + mover.up() * 0.4).y;
            let energy = height + mover.real_velocity().length_squared() / 40.0;
            // A turn about the middle moves the foot.
            let slack = if script.tuning.up_from_ground { 1.0 } else { 0.02 };
            assert!(
                energy <= least + slack,
                "{trial}: {energy} after {least} at {:?}",
                mover.time()
            );
            least = least.min(energy);
        });
        assert!(script.run(&level).times(|kind| *kind == EventKind::Crushed).is_empty());
    }
}

#[test]
fn a_body_keeps_its_spot_on_a_deck_that_rolls_with_its_gravity() {
    let (spin, down) = (DVec3::Z * 0.2, Gravity::new(Down::Along(DVec3::NEG_Y)));
    let ship = [block([-5.0, -1.0, -5.0], [5.0, 0.0, 5.0]), Solid::sphere(20.0).gravity(down)];
    let world = Level::new(ship.map(|it| it.spinning(spin).about([0.0; 3]))).unwrap();
    for shape in SHAPES {
        let script = Script::new(20.0).shaped(shape).from([2.0, 0.0, 0.0]).moving([0.0, 0.4, 0.0]);
        let spot = DQuat::from_scaled_axis(spin * 20.0) * script.position;
        assert_near(script.run_briefly(&world).mover.position(), spot, 0.02);
    }
}

#[test]
fn a_body_that_is_put_on_a_tipped_floor_under_reversed_gravity_stays_on_its_side() {
    let tip = DQuat::from_rotation_arc(DVec3::Y, DVec3::new(0.6, 0.64, 0.48));
    let slab = |y: f64| Solid::cuboid([40.0, 1.0, 40.0]).at(tip * DVec3::Y * y).rotated(tip);
    let field = Solid::cuboid([40.0, 6.0, 40.0]).at(tip * DVec3::Y * 3.0).rotated(tip);
    let field = field.gravity(Gravity::new(Down::Along(tip * DVec3::Y)));
    let level = Level::new([slab(-0.5), slab(6.5), field]).unwrap();
    let mut mover = Mover::new(Tuning::default(), DVec3::splat(99.0), &level).unwrap();
    mover.set_up(tip * DVec3::Y, &level).unwrap();
    mover.teleport(tip * DVec3::Y * 0.01, DVec3::ZERO, &level).unwrap();
    mover.advance(3.0, &level).unwrap();
    assert_close(mover.position().dot(tip * DVec3::Y), 6.0, SURFACE);
}
