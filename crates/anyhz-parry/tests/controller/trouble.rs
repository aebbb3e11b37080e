//! Bodies that start inside solids, get wedged or get crushed.

use anyhz::glam::{DQuat, DVec2, DVec3};
use anyhz::{EventKind, Hit, Input, Mode, Sweep, World};
use anyhz_parry::{Level, Solid};
use fastrand::Rng;

use crate::room::between;
use crate::scene::*;
use crate::script::{Script, steady};
use crate::terrain::terrain;

#[test]
fn a_body_that_starts_in_the_ground_starts_on_it() {
    let (vertices, faces) = terrain(8, 1.0, |_, _| 0.0);
    let slab = Level::new([block([-99.0, -60.0, -99.0], [99.0, 0.0, 99.0])]).unwrap();
    let sheet = Level::new([Solid::mesh(vertices, faces)]).unwrap();
    for (level, depths) in
        [(slab, &[0.0005, 0.1, 0.4, 1.0, 30.0][..]), (sheet, &[0.0005, 0.1, 0.4, 1.0])]
    {
        for &depth in depths {
            let run = Script::new(1.0).from([0.3, -depth, 0.1]).run(&level);
            assert_near(run.mover.position(), [0.3, 0.0, 0.1], EXACT);
            assert!(run.mover.is_grounded() && run.events.is_empty(), "from {depth} m down");
        }
    }
}

#[test]
fn a_body_that_starts_in_a_wall_leaves_by_the_near_side() {
    let world = on_floor([block([0.0, 0.0, -9.0], [4.0, 9.0, 9.0])]);
    for (start, end) in [(-0.3, -0.4), (0.0, -0.4), (1.0, -0.4), (3.5, 4.4)] {
        let run = Script::new(1.0).from([start, 0.0, 0.0]).run(&world);
        assert_near(run.mover.position(), [end, 0.0, 0.0], EXACT);
        assert!(run.mover.is_grounded());
    }
}

#[test]
fn a_solid_that_appears_over_the_body_pushes_it_out() {
    let mut mover = Script::new(0.0).start(&on_floor([]));
    let world = on_floor([block([0.1, 0.0, -9.0], [4.0, 9.0, 9.0])]);
    mover.advance(0.2, &world).unwrap();
    assert_near(mover.position(), [-0.3, 0.0, 0.0], EXACT);
}

#[test]
fn a_wedged_body_says_so_once_and_can_walk_and_jump() {
    let sides =
        [1.0, -1.0].map(|side| face([0.0; 3], DVec3::new(side * 3_f64.sqrt(), 1.0, 0.0) / 2.0));
    let (trough, script) = (Level::new(sides).unwrap(), Script::new(4.0).from([0.5, 3.0, 0.0]));
    let run = script.run(&trough);
    assert_near(run.mover.position(), [0.0, 0.4, 0.0], SURFACE);
    assert_eq!(run.times(|kind| *kind == EventKind::Wedged).len(), 1);
    assert!(
        script.clone().at(2.0, Input::Walk([0.0, 1.0].into())).run(&trough).mover.position().z
            > 5.0
    );
    let jumped = script.at(4.0 - 60_f64.sqrt() / 20.0, Input::Jump(true)).run(&trough);
    assert_near(jumped.mover.position(), [0.0, 1.9, 0.0], SURFACE);
}

#[test]
fn a_wedged_body_walks_up_a_gentle_crease_by_the_part_of_its_walk_that_is_along_it() {
    let rng = &mut Rng::with_seed(1);
    for shape in SHAPES.into_iter().cycle().take(30) {
        let tilt = DQuat::from_rotation_x(-between(rng, 0.0, 9.0).to_radians());
        let side = |x: f64| face([0.0; 3], tilt * DVec3::new(x * 3_f64.sqrt(), 1.0, 0.0) / 2.0);
        let trough = Level::new([side(1.0), side(-1.0)]).unwrap();
        let (aside, along) = (between(rng, -0.7, 0.7), between(rng, 0.5, 0.7));
        let [straight, askew] = [0.0, aside].map(|aside| {
            let script = Script::new(3.0).shaped(shape).from([0.0, 1.5, 0.0]);
            let script = script.tuned(|tuning| tuning.air = decaying(4.0));
            script.at(1.0, Input::Walk([aside, along].into())).run(&trough).mover.position()
        });
        assert!(straight.z > 1.0, "{shape:?}: {straight}");
        assert_near(askew, straight, SURFACE);
    }
}

#[test]
fn a_body_that_falls_from_a_train_into_a_wedge_comes_to_rest() {
    let side = |x: f64| face([0.0; 3], DVec3::new(x * 3_f64.sqrt(), 1.0, 0.0) / 2.0);
    let train = block([-1.5, 4.0, -9.0], [-0.6, 4.2, 9.0]).moving([0.0, 0.0, 4.0]);
    let level = Level::new([side(1.0), side(-1.0), train]).unwrap();
    for shape in SHAPES {
        let script = Script::new(9.0).shaped(shape).from([-1.0, 4.2, 0.0]);
        let script = script.tuned(|tuning| tuning.air = decaying(4.0));
        let run = script.at(1.0, Input::Walk(DVec2::X / 4.0)).at(2.0, Input::Walk(DVec2::ZERO));
        let run = run.run(&level);
        assert_eq!(run.times(|kind| *kind == EventKind::Wedged).len(), 1, "{shape:?}");
        assert_near(run.mover.velocity(), DVec3::ZERO, EXACT);
    }
}

#[test]
fn a_walk_along_a_level_wedge_has_no_apex() {
    let sides = [DVec3::X, DVec3::new(-0.955, 0.298, 0.0).normalize()];
    let trough = Level::new(sides.map(|normal| face([0.0; 3], normal))).unwrap();
    for shape in SHAPES {
        let mut mover = Script::new(0.0).shaped(shape).from([0.45, 4.0, 0.0]).start(&trough);
        mover.set_walk(DVec2::Y).unwrap();
        let mut advance = mover.begin(2.0).unwrap();
        let heard = std::iter::from_fn(|| advance.next(&mut mover, &trough).unwrap());
        let kinds: Vec<_> = heard.map(|event| event.kind).collect();
        assert!(kinds.contains(&EventKind::Wedged) && mover.position().z > 1.0);
        assert!(!kinds.contains(&EventKind::Apex), "{shape:?}");
    }
}

#[test]
fn a_crushed_body_says_so_once_holds_still_and_recovers() {
    let wall = block([-1.0, 0.0, -9.0], [-0.9, 9.0, 9.0]);
    let presses = [
        (block([-5.0, 2.8, -5.0], [5.0, 3.0, 5.0]).moving([0.0, -1.0, 0.0]), 1.0),
        (block([2.0, 0.0, -9.0], [2.5, 9.0, 9.0]).moving([-2.0, 0.0, 0.0]), 1.05),
    ];
    for (press, when) in presses {
        let world = on_floor([wall.clone(), press]);
        let script = Script::new(6.0).at(5.0, Input::Walk([0.0, 1.0].into()));
        let run = script.run(&world);
        let crushes = run.times(|kind| *kind == EventKind::Crushed);
        assert!(crushes.len() == 1 && (crushes[0] - when).abs() < 1e-3, "{:?}", run.events);
        assert!((run.mover.position().z - walked(1.0)).abs() < EXACT);
        script.play(&world, steady(240.0), |mover| {
            assert!(mover.position().x > -0.5 - SURFACE && mover.position().y > -SURFACE);
        });
    }
}

/// Whichever way the body turns, a wall is there to turn it further.
struct Treacle;

impl World for Treacle {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        let normal = DQuat::from_rotation_y(1.65) * sweep.motion.try_normalize()?;
        Some(Hit::new(0.0, sweep.from + DVec3::Y - normal * 0.4, normal))
    }
}

#[test]
fn a_stall_is_no_wedge_and_reaches_only_those_who_ask() {
    let script = Script::new(0.5).tuned(|tuning| tuning.mode = Mode::TopDown).walk(0.6, 0.8);
    let mut stalls = 0;
    script.follow(&Treacle, steady(60.0), |event, _| {
        stalls += usize::from(event.is_some_and(|event| event.kind == EventKind::Stalled));
    });
    assert!(stalls > 0);
    assert!(script.run(&Treacle).story().iter().all(|&event| event == "contact"));
}
