use anyhz::{Input, Key, Motion, OpenAir};
use anyhz_moves::Grapple;
use anyhz_parry::Solid;

use crate::rig::*;

/// Has its eye 20 m up, and hooks the roof 6 m on and 8 m above that.
fn hooked(swings: bool) -> Rig {
    let rig = Rig::new(|moves| moves.grapple.insert(Grapple::default()).swings = swings);
    let rig = rig
        .among([block([-50.0, 28.0, -50.0], [50.0, 29.0, 50.0])])
        .from([0.0, 18.35, 0.0], [0.0; 3]);
    rig.at(0.0, Input::Aim([6.0, 8.0, 0.0].into())).button(0.0, "grapple", true)
}

#[test]
fn a_pull_goes_straight_to_the_hook() {
    let run = hooked(false).run(0.3);
    let anchor = run.player.moves.grapple_anchor().unwrap();
    // The ray is a ball of 1 cm.
    assert_near(anchor.to_array(), [6.0, 28.0, 0.0], 0.01);
    let way = (anchor.with_y(8.0)).normalize();
    assert_at(run.position(), [6.0 * way.x, 18.35 + 6.0 * way.y, 0.0]);
}

#[test]
fn a_swing_is_a_pendulum_until_it_is_let_go() {
    let run = hooked(true).run(1.0);
    let anchor = run.player.moves.grapple_anchor().unwrap();
    let (length, mut angle, mut rate) = (anchor.x.hypot(9.65), -anchor.x.atan2(9.65), 0.0);
    for _ in 0..100_000 {
        angle += rate * 0.5e-5;
        rate -= 20.0 / length * angle.sin() * 1e-5;
        angle += rate * 0.5e-5;
    }
    assert_at(run.position(), [anchor.x + length * angle.sin(), 28.0 - length * angle.cos(), 0.0]);

    for let_go in [hooked(true).button(1.0, "grapple", false), hooked(true).tap_jump(1.0)] {
        let fallen = run.position().y + run.velocity().y * 0.5 - 2.5;
        assert_near([let_go.run(1.5).position().y], [fallen], EXACT);
    }
}

#[test]
fn a_miss_does_nothing() {
    let mut rig = hooked(true);
    rig.moves.grapple.as_mut().unwrap().range = 9.9;
    assert_at(rig.run(1.0).position(), [0.0, 8.35, 0.0]);
}

#[test]
fn a_hook_lets_go_of_a_solid_that_is_taken_away() {
    for swings in [false, true] {
        let mut player = hooked(swings).run(0.2).player;
        assert!(player.moves.grapple_anchor().is_some());
        player.mover.world_changed();
        player.advance(0.02, &OpenAir, |_| {}).unwrap();
        assert_eq!((player.moves.grapple_anchor(), player.mover.tether()), (None, None));
    }
}

#[test]
fn a_hook_holds_to_solids_that_have_one_side() {
    let corners = [[-50.0, 28.0, -50.0], [50.0, 28.0, 0.0], [-50.0, 28.0, 50.0]];
    let roof = Solid::mesh(corners, [[0, 1, 2]]).one_sided();
    let ledge = block([2.0, 11.0, -9.0], [9.0, 12.0, 9.0]).one_way();
    for (solid, rise) in [(roof, 8.0), (ledge, -8.0)] {
        let rig = Rig::new(|moves| moves.grapple = Some(Grapple::default())).among([solid]);
        let rig =
            rig.from([0.0, 18.35, 0.0], [0.0; 3]).at(0.0, Input::Aim([6.0, rise, 0.0].into()));
        let run = rig.button(0.0, "grapple", true).run_on_the_ground(2.0);
        assert_eq!((run.starts("grapple"), run.ends("grapple")), (vec![0.0], vec![]));
    }
}

#[test]
fn a_motion_ends_a_pull() {
    let swipe = Motion::new(&[Key::new(0.2, [0.0; 3])]).unwrap();
    let run = swipe.inputs().fold(hooked(false), |rig, it| rig.at(0.1, it)).run_on_the_ground(0.4);
    assert_near(run.ends("grapple"), [0.1], EXACT);
}
