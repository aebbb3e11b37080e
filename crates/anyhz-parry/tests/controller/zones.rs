//! Entering and leaving volumes that are not solid.

use std::time::Duration;

use anyhz::glam::{DQuat, DVec3};
use anyhz::{Controller, Error, Event, EventKind, Input, Move, Mover, World, Zone};
use anyhz_parry::{Level, Solid};

use crate::scene::*;
use crate::script::{RATES, Run, Script, jitter, steady};

fn coasting(seconds: f64, speed: f64) -> Script {
    Script::new(seconds).moving([speed, 0.0, 0.0]).tuned(|tuning| tuning.ground = decaying(0.0))
}

fn crossing(kind: &EventKind) -> bool {
    matches!(kind, EventKind::EnteredZone(_) | EventKind::LeftZone(_))
}

#[track_caller]
fn assert_passes(run: &Run, entered: f64, left: f64) {
    let [found_entered, found_left] = run.times(crossing)[..] else { panic!("{:?}", run.story()) };
    assert_close(found_entered, entered, EXACT);
    assert_close(found_left, left, EXACT);
}

#[test]
fn every_shape_of_zone_is_crossed_at_its_true_times() {
    let upright = DQuat::from_rotation_y(0.3);
    let cube =
        (0..8).map(|i| DVec3::from([1, 2, 4].map(|bit| if i & bit > 0 { 1.0 } else { -1.0 })));
    for zone in [
        Solid::cuboid([2.0; 3]),
        Solid::sphere(1.0),
        Solid::capsule(1.0, 5.0).rotated(upright),
        Solid::cylinder(1.0, 5.0).rotated(upright),
        Solid::convex_hull(cube),
    ] {
        let world = on_floor([zone.at([5.0, 1.0, 0.0]).zone(1)]);
        for shape in SHAPES {
            for speed in [4.0, 500.0] {
                let run = coasting(8.0 / speed, speed).shaped(shape).run_stored(&world);
                assert_passes(&run, 3.6 / speed, 6.4 / speed);
            }
        }
    }
}

#[test]
fn a_fall_crosses_a_sheet_on_its_curve() {
    let sheet = Solid::mesh([[-9.0, 0.0, -9.0], [9.0, 0.0, -9.0], [0.0, 0.0, 9.0]], [[0, 1, 2]]);
    let run =
        Script::new(2.0).from([0.0, 10.0, 0.0]).run_stored(&Level::new([sheet.zone(1)]).unwrap());
    assert_passes(&run, 1.0, 1.18_f64.sqrt());
}

#[test]
fn a_zone_that_moves_or_spins_finds_a_body_at_rest() {
    let zone = Solid::cuboid([2.0; 3]).at([5.0, 1.0, 0.0]).moving([-4.0, 0.0, 0.0]).zone(1);
    assert_passes(&Script::new(2.0).run_stored(&on_floor([zone])), 0.9, 1.6);

    // A bar that is 0.2 m thick sweeps through a body that is 2 m from its pivot.
    let bar = Solid::cuboid([0.2, 2.0, 9.0]).at([2.0, 1.0, 0.0]).spinning([0.0, 1.0, 0.0]).zone(1);
    let run = Script::new(3.0).run_stored(&on_floor([bar]));
    let [entered, left] = run.times(crossing)[..] else { panic!("{:?}", run.story()) };
    assert_close(entered, 0.25_f64.acos(), 1e-3);
    assert_close(left, (-0.25_f64).acos(), 1e-3);
}

#[test]
fn a_zone_changes_no_bit_of_the_path() {
    let zones = (0..9).map(|i| Solid::sphere(1.0).at([2.0 * f64::from(i), 1.0, 0.5]).zone(1));
    let script = Script::new(3.0).walk(1.0, 0.0).at(0.5, Input::Jump(true));
    let [with, without] = [on_floor(zones), on_floor([])].map(|world| script.run_stored(&world));
    assert_eq!(format!("{:?}", with.mover), format!("{:?}", without.mover));
    assert_eq!(with.times(crossing).len(), 18);
}

#[test]
fn running_along_a_face_is_at_most_one_visit() {
    let flush = block([2.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
    let beside = block([2.0, 0.0, 0.4], [9.0, 3.0, 9.0]);
    for (zone, shape) in [flush, beside].iter().flat_map(|zone| SHAPES.map(|shape| (zone, shape))) {
        let run = coasting(3.0, 4.0).shaped(shape).run_stored(&on_floor([zone.clone().zone(1)]));
        assert!(matches!(run.story()[..], [] | ["in", "out"]), "{shape:?}: {:?}", run.story());
    }
}

#[test]
fn a_start_a_crouch_and_a_teleport_cross_at_their_own_instants() {
    let world = on_floor([block([-1.0, 1.5, -1.0], [1.0, 3.0, 1.0]).zone(1)]);
    let run = Script::new(2.0)
        .at(0.25, Input::Crouch(true))
        .at(0.5, Input::Crouch(false))
        .at(0.75, Input::Teleport { position: DVec3::X * 9.0, velocity: DVec3::ZERO })
        .run_stored(&world);
    assert_eq!(run.story(), ["in", "out", "in", "out"]);
    assert_eq!(run.times(crossing), [0.0, 0.25, 0.5, 0.75]);
}

#[test]
fn one_zone_too_many_is_entered_when_another_is_left() {
    let small = block([-1.0, 0.0, -1.0], [1.0, 2.0, 1.0]).zone(2);
    let large = block([-9.0, 0.0, -9.0], [9.0, 2.0, 9.0]).zone(4);
    let late = block([1.0, 0.0, -9.0], [9.0, 2.0, 9.0]).zone(8);
    let world = on_floor([small, late].into_iter().chain(vec![large; 63]));
    let run = coasting(1.0, 4.0).run(&world);
    let [left, entered] = run.events[64..] else { panic!("{:?}", run.story()) };
    assert_eq!(left.kind, EventKind::LeftZone(Zone::new(0, 2)));
    assert_eq!((entered.kind, entered.time), (EventKind::EnteredZone(Zone::new(1, 8)), left.time));
    assert!(run.mover.zones().map(|zone| zone.id).eq(1..65));
}

#[derive(Clone, Copy, Debug)]
struct JumpPad;

impl Move for JumpPad {
    fn react(&mut self, event: &Event, mover: &mut Mover, _: &dyn World) -> Result<(), Error> {
        match event.kind {
            EventKind::EnteredZone(_) => mover.set_velocity([6.0, 15.0, 0.0]),
            _ => Ok(()),
        }
    }
}

#[test]
fn a_jump_pad_throws_the_same_at_every_rate() {
    let world = on_floor([block([4.0, 0.0, -1.0], [4.2, 0.1, 1.0]).zone(1)]);
    let script = coasting(0.0, 25.0).shaped(anyhz::BodyShape::Cylinder);
    let start = script.tuned(|tuning| tuning.air = decaying(0.0)).start(&world);
    let landing = |frames: &mut dyn Iterator<Item = f64>| {
        let (mut player, mut events) = (Controller::new(start, JumpPad), Vec::new());
        while player.mover.time() < Duration::from_secs(2) {
            player.advance(frames.next().unwrap(), &world, |event| events.push(event)).unwrap();
        }
        events.into_iter().find(|event| landed(&event.kind)).unwrap()
    };
    let first = landing(&mut jitter(1));
    assert_near(first.position, [3.6 + 9.0, 0.0, 0.0], EXACT);
    assert_close(first.time.as_secs_f64(), 3.6 / 25.0 + 1.5, EXACT);
    assert!(RATES.iter().all(|&hz| landing(&mut steady(hz)) == first));
}
