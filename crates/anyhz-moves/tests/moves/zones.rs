use anyhz::{BodyShape, Input};
use anyhz_moves::{Fly, Ladder, Mantle, Swim};

use crate::rig::*;

fn at_a_ladder() -> Rig {
    let ladder = block([1.3, 0.0, -0.5], [1.4, 6.0, 0.5]).zone(0b100);
    Rig::new(|moves| moves.ladder = Some(Ladder::default())).among([wall(6.0), ladder])
}

fn in_a_pool(buoyancy: f64) -> Rig {
    let water = block([-50.0, 0.0, -50.0], [50.0, 20.0, 50.0]).zone(0b10);
    Rig::new(|moves| moves.swim.insert(Swim::default()).buoyancy = buoyancy).among([water])
}

#[test]
fn walking_into_a_ladder_climbs_it_to_the_top() {
    for shape in [BodyShape::Capsule, BodyShape::Cylinder, BodyShape::Box] {
        let mut rig = at_a_ladder().walk(0.0, [1.0, 0.0]);
        rig.tuning.shape = shape;
        let run = rig.run(1.0);
        assert_at(run.position(), [1.0, 4.0 * (1.0 - run.starts("ladder")[0]), 0.0]);
        // A round foot grazes the top edge, so rounding can shift its last step by a few milliseconds.
        let run = rig.run_on_the_ground(2.5);
        assert!(run.player.mover.is_grounded() && run.starts("ladder").len() == 1);
        let aboard = rig.end_aboard(run.player.mover.time());
        assert_near([run.position().y, aboard.y], [6.0; 2], EXACT);
    }
}

#[test]
fn a_ladder_holds_a_body_and_lets_it_down_or_leap_off() {
    let held = at_a_ladder()
        .from([1.0, 0.0, 0.0], [0.0; 3])
        .at(0.0, Input::Climb(1.0))
        .at(1.0, Input::Climb(0.0));
    let height = 4.0 + 4.0 / 30.0;
    assert_at(held.run(3.0).position(), [1.0, height, 0.0]);

    let down = held.clone().at(3.0, Input::Climb(-1.0)).run(5.0);
    assert!(down.player.mover.is_grounded() && down.ends("ladder").len() == 1);

    let leap = held.walk(3.0, [-1.0, 0.0]).tap_jump(3.0).run(3.5);
    assert_near(leap.apexes().last().map(|&apex| [apex]).unwrap(), [height + 0.8], EXACT);
}

#[test]
fn a_swimmer_follows_the_aim_under_water() {
    let rig = in_a_pool(0.0)
        .from([0.0, 10.0, 0.0], [0.0; 3])
        .at(0.0, Input::Aim([4.0, -3.0, 0.0].into()));
    let swum = decayed(0.0, 4.0, 4.0, 2.0);
    assert_at(rig.walk(0.0, [1.0, 0.0]).run(2.0).position(), [0.8 * swum, 10.0 - 0.6 * swum, 0.0]);
}

#[test]
fn water_that_covers_the_chest_and_not_the_hips_starts_one_swim() {
    let overhead = block([-50.0, 1.0, -50.0], [50.0, 20.0, 50.0]).zone(0b10);
    let run = Rig::new(|moves| moves.swim = Some(Swim::default())).among([overhead]).run(3.0);
    assert_eq!((run.starts("swim").len(), run.ends("swim").len()), (1, 0));
    assert_at(run.position(), [0.0, decayed(0.0, 0.5, 4.0, 3.0), 0.0]);
}

#[test]
fn a_swimmer_rests_at_the_surface_and_leaps_from_it() {
    for rises in [false, true] {
        let rig = in_a_pool(0.5).from([0.0, 18.0, 0.0], [0.0; 3]).at(0.0, Input::Jump(rises));
        let rig = rig.at(4.0, Input::Jump(false));
        let run = rig.run(5.0);
        // The chest is at the surface, or past it by what one poll lets it rise.
        assert_near([run.position().y], [20.0 - 0.65 * 1.8 + 0.05], 0.05);
        assert!(run.velocity().length() < EXACT && run.ends("swim").is_empty());
        let apex = *rig.tap_jump(5.0).run(5.5).apexes().last().unwrap();
        assert_near([apex], [run.position().y + 1.5], EXACT);
    }
}

#[test]
fn a_swimmer_mantles_out_and_wades_in_the_shallows() {
    let mut rig = in_a_pool(0.5).among([wall(20.1)]).from([0.0, 18.0, 0.0], [0.0; 3]);
    rig.moves.mantle = Some(Mantle::default());
    assert_near([rig.walk(0.0, [1.0, 0.0]).run(2.3).position().y], [20.1], EXACT);

    let wading = in_a_pool(0.5).among([wall(19.0)]).from([3.0, 19.0, 0.0], [0.0; 3]).run(1.0);
    assert!(wading.player.mover.is_grounded() && wading.starts("swim").is_empty());
}

#[test]
fn flight_lasts_from_one_press_to_the_next() {
    let rig = Rig::new(|moves| moves.fly = Some(Fly::default())).tap(0.0, "fly");
    let rig = rig.at(0.5, Input::Jump(true)).at(1.5, Input::Jump(false)).tap(5.0, "fly");
    // A decay gives back on stopping what it held back on starting.
    assert_at(rig.run(5.0).position(), [0.0, 12.0, 0.0]);
    assert_at(rig.run(6.0).position(), [0.0, 2.0, 0.0]);
}

#[test]
fn quick_flight_keeps_to_the_aim() {
    let rig = Rig::new(|moves| {
        let fly = moves.fly.insert(Fly::default());
        (fly.speed, fly.response) = (60.0, 1000.0);
    });
    let rig = rig.at(0.0, Input::Aim([7.0, 24.0, 0.0].into())).walk(0.0, [1.0, 0.0]);
    assert_at(rig.tap(0.0, "fly").run(1.0).velocity(), [16.8, 57.6, 0.0]);
}

#[test]
fn pitched_flight_under_a_turning_view_is_the_same_at_any_rate() {
    let rig = Rig::new(|moves| moves.fly = Some(Fly::default())).from([0.0, 9.0, 0.0], [0.0; 3]);
    let ends = [30, 240].map(|hz| {
        let (world, dt) = (rig.world(), 1.0 / f64::from(hz));
        let mut player = rig.player(&world);
        player.mover.steer([0.0, -1.0], 0.0, 0.0).unwrap();
        player.mover.set_button("fly", true).unwrap();
        for frame in 1..=5 * hz {
            let yaw = 0.25 * (f64::from(frame) * dt).powi(2);
            player.mover.steer([0.0, -1.0], yaw, dt).unwrap();
            player.mover.set_aim([-yaw.sin(), 0.5, -yaw.cos()]).unwrap();
            player.advance(dt, &world, |_| {}).unwrap();
        }
        player.mover.position().to_array()
    });
    assert_near(ends[0], ends[1], 1e-3);
}

fn at_a_pole() -> Rig {
    let pole = block([-0.1, 0.0, -0.1], [0.1, 6.0, 0.1]).zone(0b100);
    Rig::new(|moves| moves.ladder = Some(Ladder::default()))
        .among([pole])
        .at(0.0, Input::Climb(1.0))
}

#[test]
fn a_climb_stops_at_the_top_of_a_pole() {
    let run = at_a_pole().run(6.0);
    assert_near([run.position().y, run.velocity().y], [5.85, 0.0], 0.1);
    assert!(run.ends("ladder").is_empty());
}

#[test]
fn a_ladder_goes_up_onto_a_one_way_floor_and_down_through_it() {
    for height in [3.0, 6.0] {
        let floor = block([-2.0, height - 0.2, -2.0], [2.0, height, 2.0]).one_way();
        let rig = at_a_pole().among([floor]).at(3.0, Input::Climb(-1.0));
        assert_eq!(rig.run(3.0).player.mover.is_grounded(), height == 6.0);
        let run = rig.run(5.0);
        assert!(run.position().y == 0.0 && run.player.mover.is_grounded(), "{}", run.position());
    }
}

#[test]
fn any_shape_of_swimmer_leaves_by_the_steps() {
    for shape in [BodyShape::Capsule, BodyShape::Cylinder, BodyShape::Box] {
        let step = |n: f64| block([1.0 + 0.3 * n, 0.0, -9.0], [90.0, 18.6 + 0.15 * n, 9.0]);
        let mut rig = in_a_pool(0.5).among((0..11).map(f64::from).map(step));
        rig.tuning.shape = shape;
        let run = rig.from([0.0, 18.8, 0.0], [0.0; 3]).walk(0.0, [1.0, 0.0]).run_on_the_ground(4.0);
        assert_near([run.position().y], [20.1], EXACT);
    }
}

#[test]
fn waters_that_overlap_or_meet_act_alike_in_either_order() {
    let river = block([-2.0, 0.0, -99.0], [2.0, 20.0, 99.0]).zone(0b10).moving([0.0, 0.0, 4.0]);
    let fall = block([-1.0, 20.0, -1.0], [1.0, 99.0, 1.0]).zone(0b10).moving([0.0, -3.0, 0.0]);
    let ends = |water: &anyhz_parry::Solid| {
        let mut rig = in_a_pool(0.5).among([water.clone()]).from([0.0, 18.8, 0.0], [0.0; 3]);
        let first = rig.run_on_the_ground(4.0);
        rig.solids.reverse();
        assert_eq!(rig.run_on_the_ground(4.0).position(), first.position());
        first
    };
    assert_near([ends(&river).velocity().z], [2.0], EXACT);
    assert!(ends(&fall).position().y < 18.0);
}
