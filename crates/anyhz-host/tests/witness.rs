//! A witness keeps what the current plan rests on, and little else.

use std::cell::RefCell;
use std::time::Duration;

use anyhz::glam::{DVec2, DVec3};
use anyhz::{Floor, Hit, Mover, Sweep, Tuning, World};
use anyhz_host::Witness;

#[derive(Default)]
struct Witnessed(RefCell<Witness<u64, ()>>);

impl World for Witnessed {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        let mut witness = self.0.borrow_mut();
        witness.note(sweep);
        Floor::default().sweep(sweep).inspect(|hit| witness.meet(sweep, hit.solid, ()))
    }
}

fn at(millis: u64) -> Sweep {
    let mut sweep = Sweep::new(0.4, 1.8, DVec3::ZERO, DVec3::X);
    sweep.time = Duration::from_millis(millis);
    sweep
}

fn runner(world: &Witnessed) -> Mover {
    let mut mover = Mover::new(Tuning::default(), [0.0; 3], world).unwrap();
    mover.set_walk(DVec2::X).unwrap();
    mover
}

#[test]
fn it_keeps_the_chord_that_the_body_is_on() {
    let world = Witnessed::default();
    let mut mover = runner(&world);
    for _ in 0..300 {
        mover.advance(0.007, &world).unwrap();
        let mut witness = world.0.borrow_mut();
        witness.pass_to(mover.planned_at());
        let is_chord = |it: &Sweep| (it.time..=it.time + it.duration).contains(&mover.time());
        assert!(witness.sweeps().iter().any(is_chord) || mover.planned_at() == mover.time());
        assert!(witness.sweeps().iter().all(|it| it.time >= mover.planned_at()));
    }
}

#[test]
fn a_look_ahead_lasts_as_long_as_its_plan() {
    let mut witness = Witness::<u64, ()>::default();
    let times =
        |it: &Witness<_, _>| Vec::from_iter(it.sweeps().iter().map(|it| it.time.as_millis()));
    [10, 40, 250].into_iter().for_each(|time| witness.note(&at(time)));
    witness.meet(&at(10), 7, ());
    witness.pass_to(at(10).time);
    assert!(times(&witness) == [10, 40, 250] && witness.has_lost_any(|_, _| false));

    [20, 30].into_iter().for_each(|time| witness.note(&at(time)));
    witness.pass_to(at(30).time);
    assert!(times(&witness) == [30] && !witness.has_lost_any(|_, _| false));
}

#[test]
fn a_long_frame_does_not_fill_it() {
    let world = Witnessed::default();
    runner(&world).advance(600.0, &world).unwrap();
    let witness = world.0.borrow();
    assert!(witness.sweeps().iter().all(|sweep| sweep.time.as_secs() >= 598));
}
