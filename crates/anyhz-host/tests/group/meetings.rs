//! Members side by side.

use anyhz::glam::{DVec3, Vec3Swizzles};
use anyhz::{Floor, Mode, Mover, Tuning};
use anyhz_host::Layers;
use anyhz_parry::{Level, Solid};

use crate::crowd::{Crowd, FIRST_ID, SHAPES, assert_near, assert_under, nudging, shaped};

fn ground() -> Solid {
    Solid::cuboid([400.0, 1.0, 400.0]).at([0.0, -0.5, 0.0])
}

#[test]
fn two_that_push_head_on_meet_once_and_rest() {
    let floor = Floor::default();
    for (left, right) in SHAPES.into_iter().flat_map(|left| SHAPES.map(|right| (left, right))) {
        let mut crowd = Crowd::new(&floor);
        crowd.add(shaped(left), [-3.0, 0.0, 0.0]);
        crowd.add(shaped(right), [3.0, 0.0, 0.0]);
        crowd.walk(0, [1.0, 0.0]);
        crowd.walk(1, [-1.0, 0.0]);
        assert_under(crowd.deepest_in(1.0), 0.002);
        assert_near(crowd.foot(1), [0.4, 0.0, 0.0], 0.001);
        assert_eq!(crowd.stir_in(1.0), 0.0);
        // Each has walked 2.6 m by 0.4236 s, and is then at 7.88 m/s.
        let [(first, second, time, speed), _] = crowd.contacts()[..] else {
            panic!("{:?}", crowd.contacts())
        };
        assert_eq!([first, second], [FIRST_ID, FIRST_ID + 1]);
        assert!((time - 0.4236).abs() < 1e-4 && (speed - 7.884).abs() < 1e-3, "{time} {speed}");
    }
}

#[test]
fn one_that_stands_is_not_moved_by_a_dash_or_a_blast() {
    let floor = Floor::default();
    for (speed, step) in
        [25.0, 50.0, 300.0].into_iter().flat_map(|it| [0, 3, 7].map(|step| (it, step)))
    {
        let mut crowd =
            Crowd::of(&floor, Tuning::default(), &[[-0.8 - speed / 100.0, 0.0, 0.0], [0.0; 3]]);
        crowd.play(0.001 * f64::from(step + 8));
        crowd.mover(0).add_impulse([speed, 0.0, 0.0]).unwrap();
        crowd.walk(0, [1.0, 0.0]);
        assert_under(crowd.deepest_in(0.5), 0.003);
        assert_near(crowd.foot(0), [-0.8, 0.0, 0.0], 0.003);
        assert_eq!(crowd.foot(1), DVec3::ZERO);
    }
}

#[test]
fn a_queue_keeps_its_leaders_pace_and_stops_behind_it() {
    let level =
        Level::new([ground(), Solid::cuboid([1.0, 4.0, 9.0]).at([20.5, 2.0, 0.0])]).unwrap();
    let feet = [0.0, -1.0, -2.0, -3.0].map(|x| [x, 0.0, 0.0]);
    let mut crowd = Crowd::of(&level, Tuning::default(), &feet);
    (0..4).for_each(|index| crowd.walk(index, [if index == 0 { 0.75 } else { 1.0 }, 0.0]));
    crowd.play(1.5);
    crowd.watch(1.0, 333.0, |crowd| {
        (0..4).for_each(|index| assert_near(crowd.mover(index).velocity(), [6.0, 0.0, 0.0], 0.01));
    });
    assert_under(crowd.deepest_in(1.5), 0.003);
    assert_near(crowd.foot(3), [19.6 - 3.0 * 0.8, 0.0, 0.0], 0.005);
    assert_eq!(crowd.count("crushed"), 0);
}

#[test]
fn those_that_only_pass_keep_their_way() {
    let floor = Floor::default();
    for shape in SHAPES {
        let mut crowd = Crowd::of(
            &floor,
            shaped(shape),
            &[[-3.0, 0.0, 0.0], [3.0, 0.0, 0.81], [0.0, 6.0, -0.81]],
        );
        crowd.walk(0, [1.0, 0.0]);
        crowd.walk(1, [-1.0, 0.0]);
        crowd.add(shaped(shape), [0.81, 0.0, -0.81]);
        let mut alone: Vec<Mover> = (0..4).map(|index| *crowd.mover(index)).collect();
        crowd.play(1.0);
        for (index, mover) in alone.iter_mut().enumerate() {
            mover.advance(1.0, &floor).unwrap();
            assert_near(crowd.foot(index), mover.position().into(), 1e-6);
        }
        assert_eq!(crowd.contacts(), []);
    }
}

#[test]
fn any_number_that_spawn_at_one_point_part_on_the_floor() {
    let floor = Floor::default();
    for (shape, count) in SHAPES.into_iter().flat_map(|shape| [2, 3, 20].map(|it| (shape, it))) {
        let mut crowd = Crowd::of(&floor, shaped(shape), &vec![[0.0; 3]; count]);
        crowd.watch(2.5, 30.0, |crowd| assert!(crowd.feet().iter().all(|foot| foot.y == 0.0)));
        assert_under(crowd.deepest().0, 0.003);
        assert_eq!(crowd.stir_in(0.2), 0.0);
        let furthest = crowd.feet().iter().map(|foot| foot.length()).fold(0.0, f64::max);
        assert_under(furthest, 0.7 * (count as f64).sqrt());
        assert_eq!(crowd.count("crushed"), 0);
    }
}

#[test]
fn in_a_side_view_they_part_along_the_plane_and_out_of_a_corner() {
    let level =
        Level::new([ground(), Solid::cuboid([1.0, 4.0, 9.0]).at([-0.9, 2.0, 0.0])]).unwrap();
    let mut tuning = Tuning::default();
    tuning.mode = Mode::SideView;
    let mut crowd = Crowd::of(&level, tuning, &[[0.0; 3]; 4]);
    crowd.play(3.0);
    (0..4).for_each(|it| assert_near(crowd.foot(it), [0.8 * it as f64, 0.0, 0.0], 0.01));
}

#[test]
fn a_pack_that_presses_on_a_point_comes_to_rest() {
    let floor = Floor::default();
    for push in [None, nudging(80.0, 2.0)] {
        let mut crowd = Crowd::new(&floor);
        for index in 0..30 {
            let foot =
                DVec3::new(f64::from(index % 6) - 2.4, 0.0, f64::from(index / 6) - 1.9) * 1.3;
            crowd.add(Tuning::default(), foot).character.push = push;
        }
        let mut deepest = 0.0_f64;
        crowd.watch(6.0, 20.0, |crowd| {
            (0..30).for_each(|it| crowd.walk(it, (-crowd.foot(it).xz()).into()));
            deepest = deepest.max(crowd.deepest().0);
        });
        assert_under(deepest, 0.01);
        assert_under(crowd.stir_in(0.5), 0.01);
        assert_eq!(crowd.count("crushed") + crowd.count("left_ground"), 0);
    }
}

#[test]
fn masks_say_who_is_blocked() {
    let floor = Floor::default();
    for (mask, end) in [(0b10, -0.8), (0b01, 4.2)] {
        let mut crowd = Crowd::new(&floor);
        crowd.add(Tuning::default(), [-3.0, 0.0, 0.0]).layers = Layers { layer: 0b01, mask };
        crowd.add(Tuning::default(), [0.0; 3]).layers = Layers { layer: 0b10, mask: 0 };
        crowd.walk(0, [1.0, 0.0]);
        crowd.play(1.0);
        assert_near(crowd.foot(0), [end, 0.0, 0.0], 0.001);
        assert_eq!(crowd.foot(1), DVec3::ZERO);
    }
}

#[test]
fn a_nudge_moves_one_that_is_walked_into_and_parts_those_that_do_not_block() {
    let floor = Floor::default();
    let mut crowd = Crowd::of(&floor, Tuning::default(), &[[-0.8, 0.0, 0.0], [0.0; 3]]);
    crowd.members.iter_mut().for_each(|it| it.character.push = nudging(80.0, 1.0));
    crowd.walk(0, [1.0, 0.0]);
    assert_under(crowd.deepest_in(2.0), 0.003);
    assert_near(crowd.foot(1), [2.0, 0.0, 0.0], 0.15);

    let mut crowd = Crowd::of(&floor, Tuning::default(), &[[0.0; 3]; 2]);
    for (member, mass) in crowd.members.iter_mut().zip([40.0, 120.0]) {
        (member.layers, member.character.push) = (Layers::NONE, nudging(mass, 1.0));
    }
    crowd.play(1.5);
    assert_near(crowd.foot(0), (-3.0 * crowd.foot(1)).into(), 1e-9);
    assert_near(crowd.foot(1) - crowd.foot(0), [1.04, 0.0, 0.0], 0.03);
}

#[test]
fn a_moving_wall_shoves_a_row_and_crushes_none() {
    let wall = Solid::cuboid([1.0, 4.0, 9.0]).at([-2.0, 2.0, 0.0]).moving([1.0, 0.0, 0.0]);
    let level = Level::new([ground(), wall]).unwrap();
    let mut crowd = Crowd::of(&level, Tuning::default(), &[0.0, 0.8, 1.9].map(|x| [x, 0.0, 0.0]));
    assert_under(crowd.deepest_in(4.0), 0.01);
    (0..3).for_each(|it| assert_near(crowd.foot(it), [2.9 + 0.8 * it as f64, 0.0, 0.0], 0.02));
    assert_eq!(crowd.count("crushed"), 0);
}

#[test]
fn a_row_keeps_its_spots_through_the_jolts_of_its_floor() {
    let jolts =
        [[0.0, 4.0, 0.0], [0.0; 3], [3.0, 0.0, 0.0], [-3.0, 0.0, 0.0], [2.0, -2.0, 1.0], [0.0; 3]];
    let spots = [0.0, 0.8, 1.6, 2.4].map(|x| [x, 0.0, 0.0]);
    for shape in SHAPES {
        let mut level = Level::new([ground()]).unwrap();
        let Crowd { mut group, mut members, .. } = Crowd::of(&level, shaped(shape), &spots);
        for velocity in jolts {
            level.set_velocity(0, velocity, group.time()).unwrap();
            group.advance(0.3031, &mut members, &level, |_, _| {}).unwrap();
            let top = level.position(0, group.time()).unwrap() + DVec3::Y / 2.0;
            for (member, spot) in members.iter().zip(spots) {
                assert_near(member.character.mover.position() - top, spot, 0.002);
            }
        }
    }
}

#[test]
fn a_queue_that_a_belt_carries_into_a_wall_comes_to_rest() {
    let wall = Solid::cuboid([1.0, 4.0, 9.0]).at([0.9, 2.0, 0.0]);
    let level = Level::new([ground().conveying([3.0, 0.0, 0.0]), wall]).unwrap();
    for (shape, walk) in SHAPES.into_iter().flat_map(|it| [0.0, -0.2, 0.5].map(|x| (it, x))) {
        let mut crowd =
            Crowd::of(&level, shaped(shape), &[1.0, 1.8, 2.6, 3.4].map(|x| [-x, 0.0, 0.0]));
        (0..4).for_each(|index| crowd.walk(index, [walk, 0.0]));
        assert_under(crowd.deepest_in(3.0), 0.05);
        assert_under(crowd.stir_in(1.0), 0.001);
        (0..4).for_each(|it| assert_near(crowd.foot(it), [-0.8 * it as f64, 0.0, 0.0], 0.01));
    }
}

#[test]
fn a_teleport_leaves_its_neighbours_behind() {
    let floor = Floor::default();
    let mut crowd = Crowd::of(&floor, Tuning::default(), &[[-0.8, 0.0, 0.0], [0.0; 3]]);
    crowd.walk(0, [1.0, 0.0]);
    crowd.play(0.1);
    crowd.mover(0).teleport([1.0, 0.0, 0.0], [0.0; 3], &floor).unwrap();
    crowd.play(1.0);
    assert_near(crowd.foot(0), [8.2, 0.0, 0.0], 0.001);
    assert_eq!((crowd.foot(1), crowd.count("crushed")), (DVec3::ZERO, 0));
}

#[test]
fn one_that_has_long_leant_on_another_walks_on_however_that_makes_way() {
    let changes: [fn(&mut Crowd); 4] = [
        |crowd| _ = crowd.members.pop(),
        |crowd| crowd.members[1].layers = Layers::NONE,
        |crowd| crowd.walk(1, [1.0, 0.0]),
        |crowd| crowd.mover(1).teleport([0.0, 0.0, 50.0], [0.0; 3], &Floor::default()).unwrap(),
    ];
    for (shape, change) in SHAPES.into_iter().flat_map(|shape| changes.map(|it| (shape, it))) {
        let world = Floor::default();
        let mut crowd = Crowd::of(&world, shaped(shape), &[[-2.0, 0.0, 0.0], [0.0; 3]]);
        crowd.walk(0, [1.0, 0.0]);
        crowd.play(2.0);
        assert_near(crowd.foot(0), [-0.8, 0.0, 0.0], 0.002);
        change(&mut crowd);
        crowd.play(1.0);
        // From rest it walks 7.2 m in a second, and it learns of the change within two beats.
        assert_near(crowd.foot(0), [6.4, 0.0, 0.0], 0.2);
    }
}
