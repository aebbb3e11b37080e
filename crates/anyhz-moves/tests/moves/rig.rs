//! Plays timed inputs on a controller, and holds every run to the same bits.

use std::time::Duration;

use anyhz::glam::{DQuat, DVec3};
use anyhz::{
    Controller, Event, EventKind, Floor, Input, Mode, Mover, Name, OpenAir, Tuning, World,
};
use anyhz_moves::Moves;
use anyhz_parry::{Level, Solid};

use crate::aboard::{Aboard, Train};

pub const EXACT: f64 = 1e-6;

#[derive(Clone)]
pub struct Rig {
    pub tuning: Tuning,
    pub moves: Moves,
    pub start: (DVec3, DVec3),
    pub solids: Vec<Solid>,
    pub inputs: Vec<(Duration, Input)>,
}

pub struct Run {
    pub player: Controller<Moves>,
    pub events: Vec<Event>,
}

impl Rig {
    /// At rest on a floor, with gravity 20 and no glide.
    pub fn new(choose: impl FnOnce(&mut Moves)) -> Self {
        let (mut tuning, mut moves, start, solids, inputs): (Tuning, _, _, _, _) =
            Default::default();
        tuning.glide_terminal_velocity = tuning.terminal_velocity;
        tuning.ground.pushback = tuning.ground.friction;
        choose(&mut moves);
        Self { tuning, moves, start, solids, inputs }
    }

    pub fn from(self, position: [f64; 3], velocity: [f64; 3]) -> Self {
        Self { start: (position.into(), velocity.into()), ..self }
    }

    pub fn among(mut self, solids: impl IntoIterator<Item = Solid>) -> Self {
        self.solids.extend(solids);
        self
    }

    pub fn at(mut self, seconds: f64, input: Input) -> Self {
        self.inputs.push((Duration::from_secs_f64(seconds), input));
        self.inputs.sort_by_key(|(time, _)| *time);
        self
    }

    pub fn walk(self, seconds: f64, walk: [f64; 2]) -> Self {
        self.at(seconds, Input::Walk(walk.into()))
    }

    pub fn tap_jump(self, seconds: f64) -> Self {
        self.at(seconds, Input::Jump(true)).at(seconds + 0.01, Input::Jump(false))
    }

    pub fn button(self, seconds: f64, name: &str, held: bool) -> Self {
        self.at(seconds, Input::Button(Name::new(name).unwrap(), held))
    }

    pub fn tap(self, seconds: f64, name: &str) -> Self {
        self.button(seconds, name, true).button(seconds + 0.01, name, false)
    }

    pub fn world(&self) -> impl World + use<> {
        (Floor::default(), Level::new(self.solids.clone()).unwrap())
    }

    pub fn player(&self, world: &dyn World) -> Controller<Moves> {
        let mut mover = Mover::new(self.tuning, self.start.0, world).unwrap();
        mover.teleport(self.start.0, self.start.1, world).unwrap();
        Controller::new(mover, self.moves)
    }

    /// A run that goes the same way at every rate, and on a train.
    #[track_caller]
    pub fn run(&self, seconds: f64) -> Run {
        let run = self.run_on_the_ground(seconds);
        if self.tuning.mode != Mode::TopDown {
            let miss = self.end_aboard(run.player.mover.time()).distance(run.position());
            assert!(miss < 0.005, "aboard a train, it ends {miss} m away");
        }
        run
    }

    /// Where it is at `end` on a train that is tipped over, as seen from the train.
    pub fn end_aboard(&self, end: Duration) -> DVec3 {
        let z = if self.tuning.mode == Mode::Free { 0.64 } else { 0.0 };
        let tip = DQuat::from_rotation_arc(DVec3::Y, DVec3::new(0.6, -0.48, z).normalize());
        let train = Train { tip, velocity: DVec3::new(-11.0, 4.0, 10.0 * z) };
        let world = Aboard(self.world(), train);
        let mut mover = Mover::new(self.tuning, DVec3::ZERO, &OpenAir).unwrap();
        mover.set_up(tip * DVec3::Y, &OpenAir).unwrap();
        mover.teleport(tip * self.start.0, tip * self.start.1 + train.velocity, &world).unwrap();
        // One that starts in the air has come from the train.
        [Some(train.velocity), None].into_iter().for_each(|it| mover.set_carrier(it).unwrap());

        let due = self.inputs.iter().filter(|(time, _)| *time < end);
        let inputs: Vec<_> = due.map(|&(time, input)| (time, train.input(input))).collect();
        let mut player = Controller::new(mover, self.moves);
        player.replay(&inputs, end, &world, |_| {}).unwrap();
        tip.conjugate() * (player.mover.position() - train.place(DVec3::ZERO, end))
    }

    /// The same run at three rates, one of which is stored and restored in each frame.
    #[track_caller]
    pub fn run_on_the_ground(&self, seconds: f64) -> Run {
        let run = self.run_at(seconds, 30.0, |_| {});
        let stored = |player: &mut Controller<Moves>| {
            *player = serde_json::from_str(&serde_json::to_string(player).unwrap()).unwrap();
        };
        for other in [self.run_at(seconds, 240.0, |_| {}), self.run_at(seconds, 7.0, stored)] {
            assert_eq!(other.events, run.events);
            assert_eq!(other.player.moves, run.player.moves);
            assert_eq!((other.position(), other.velocity()), (run.position(), run.velocity()));
        }
        run
    }

    pub fn run_at(
        &self,
        seconds: f64,
        hz: f64,
        mut each_frame: impl FnMut(&mut Controller<Moves>),
    ) -> Run {
        let (world, end) = (self.world(), Duration::from_secs_f64(seconds));
        let (mut player, mut events, mut inputs) =
            (self.player(&world), Vec::new(), &self.inputs[..]);
        while player.mover.time() < end {
            let until = end.min(player.mover.time() + Duration::from_secs_f64(1.0 / hz));
            let due;
            (due, inputs) = inputs.split_at(inputs.partition_point(|(time, _)| *time < until));
            player.replay(due, until, &world, |event| events.push(event)).unwrap();
            each_frame(&mut player);
        }
        Run { player, events }
    }
}

impl Run {
    pub fn position(&self) -> DVec3 {
        self.player.mover.position()
    }

    pub fn velocity(&self) -> DVec3 {
        self.player.mover.velocity()
    }

    pub fn all(&self, is_wanted: impl Fn(EventKind) -> bool) -> Vec<Event> {
        self.events.iter().copied().filter(|event| is_wanted(event.kind)).collect()
    }

    pub fn starts(&self, of: &str) -> Vec<f64> {
        times(self.all(|kind| matches!(kind, EventKind::MoveStarted(name) if name == of)))
    }

    pub fn ends(&self, of: &str) -> Vec<f64> {
        times(self.all(|kind| matches!(kind, EventKind::MoveEnded(name) if name == of)))
    }

    pub fn apexes(&self) -> Vec<f64> {
        self.all(|kind| kind == EventKind::Apex).iter().map(|event| event.position.y).collect()
    }
}

pub fn times(events: Vec<Event>) -> Vec<f64> {
    events.iter().map(|event| event.time.as_secs_f64()).collect()
}

/// The box between two corners.
pub fn block(low: [f64; 3], high: [f64; 3]) -> Solid {
    let (low, high) = (DVec3::from(low), DVec3::from(high));
    Solid::cuboid(high - low).at((low + high) / 2.0)
}

/// A wall whose face stops the body's axis at x = 1.
pub fn wall(height: f64) -> Solid {
    block([1.4, 0.0, -100.0], [9.0, height, 100.0])
}

/// How far a decay at `rate` takes a body in `seconds`, from one speed toward another.
pub fn decayed(from: f64, to: f64, rate: f64, seconds: f64) -> f64 {
    to * seconds + (from - to) * (1.0 - (-rate * seconds).exp()) / rate
}

#[track_caller]
pub fn assert_near(found: impl AsRef<[f64]>, expected: impl AsRef<[f64]>, tolerance: f64) {
    let (found, expected) = (found.as_ref(), expected.as_ref());
    let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_near && found.len() == expected.len(), "found {found:?}, expected {expected:?}");
}

#[track_caller]
pub fn assert_at(found: DVec3, expected: [f64; 3]) {
    assert_near(found.to_array(), expected, EXACT);
}
