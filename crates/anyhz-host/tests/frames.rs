//! Playing a frame, and telling of its events.

use std::collections::HashSet;
use std::time::Duration;

use anyhz::{Error, Event, EventKind, Floor, Mover, Tuning, World};
use anyhz_host::{Character, Frame, Record, Stage, Stale};
use anyhz_kit::Arsenal;
use anyhz_moves::Moves;

/// A floor that drops by 5 m at a tick.
struct Trapdoor {
    floor: Floor,
    tick: Option<Duration>,
}

impl Stage for Trapdoor {
    fn world(&self) -> &dyn World {
        &self.floor
    }

    fn next_tick(&mut self) -> Option<Duration> {
        self.tick
    }

    fn take_tick(&mut self, _: &Mover) -> Option<Stale> {
        (self.floor, self.tick) = (Floor::at(-5.0).unwrap(), None);
        Some(Stale::Path)
    }
}

fn standing() -> Character {
    Character::new(Mover::new(Tuning::default(), [0.0; 3], &Floor::default()).unwrap(), None)
}

fn play(character: &mut Character, stage: &mut impl Stage) -> Vec<Event> {
    let mut frame = Frame::new(character.mover.begin(2.0).unwrap());
    std::iter::from_fn(|| frame.next(character, stage)).collect()
}

#[test]
fn a_tick_acts_at_its_own_time_within_a_frame() {
    let mut stage = Trapdoor { floor: Floor::default(), tick: Some(Duration::from_millis(250)) };
    let events = play(&mut standing(), &mut stage);
    let landing = events.iter().find(|event| event.kind.name() == "landed").unwrap();
    assert!((landing.time.as_secs_f64() - (0.25 + 0.5_f64.sqrt())).abs() < 1e-8);
}

#[test]
fn a_frame_keeps_its_first_error_and_is_played_to_its_end() {
    let (mut character, mut world) = (standing(), &Floor::default() as &dyn World);
    character.mover.start_timer("again", 0.0).unwrap();
    let mut frame = Frame::new(character.mover.begin(1.0).unwrap());
    while frame.next(&mut character, &mut world).is_some() {
        character.mover.start_timer("again", 0.0).unwrap();
    }
    assert_eq!((frame.outcome, character.mover.time().as_secs()), (Err(Error::Overrun), 1));
}

#[test]
fn only_the_games_own_timers_have_records() {
    let mut character = standing();
    for name in [Moves::TIMER, "own", Arsenal::TIMER] {
        character.mover.start_timer(name, 0.5).unwrap();
    }
    let events = play(&mut character, &mut (&Floor::default() as &dyn World));
    let names = events.iter().filter_map(|event| Record::of(event)?.detail.name);
    assert_eq!(names.collect::<Vec<_>>(), ["own"]);
}

#[test]
fn each_kind_has_a_place_and_a_name_of_its_own() {
    let kinds = EventKind::all().map(|(kind, _)| kind);
    assert!(kinds.iter().map(EventKind::place).eq(0..kinds.len()));
    assert_eq!(kinds.iter().map(EventKind::name).collect::<HashSet<_>>().len(), kinds.len());
}
