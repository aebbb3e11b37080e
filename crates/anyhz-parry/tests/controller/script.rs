//! Plays timed inputs at any frame rate.

use std::cell::Cell;
use std::time::Duration;

use anyhz::glam::{DQuat, DVec3};
use anyhz::{
    BodyShape, Event, EventKind, Gravity, Hit, Input, Mover, OpenAir, Sweep, Tuning, World, Zone,
};

pub const RATES: [f64; 6] = [1.0, 7.0, 30.0, 59.94, 144.0, 1000.0];

#[derive(Clone, Debug)]
pub struct Script {
    pub tuning: Tuning,
    pub position: DVec3,
    pub velocity: DVec3,
    pub up: DVec3,
    pub inputs: Vec<(Duration, Input)>,
    pub duration: Duration,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub mover: Mover,
    pub events: Vec<Event>,
}

/// A world that counts its queries.
pub struct Counted<W>(pub W, pub Cell<u64>);

impl<W: World> World for Counted<W> {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        self.1.set(self.1.get() + 1);
        self.0.sweep(sweep)
    }

    fn contacts(&self, body: &Sweep, reach: f64, found: &mut dyn FnMut(Hit)) -> bool {
        self.1.set(self.1.get() + 1);
        self.0.contacts(body, reach, found)
    }

    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        self.0.zones(sweep, found);
    }

    fn zone_velocity(&self, zone: Zone, body: &Sweep) -> DVec3 {
        self.0.zone_velocity(zone, body)
    }

    fn supports(&self, shape: BodyShape) -> bool {
        self.0.supports(shape)
    }

    fn supports_tilt(&self) -> bool {
        self.0.supports_tilt()
    }

    fn gravity(&self, body: &Sweep) -> Option<Gravity> {
        self.0.gravity(body)
    }
}

pub fn steady(hz: f64) -> impl Iterator<Item = f64> {
    std::iter::repeat(1.0 / hz)
}

/// Uneven frames, with some of no length and some stalls.
pub fn jitter(seed: u64) -> impl Iterator<Item = f64> {
    let mut rng = fastrand::Rng::with_seed(seed);
    std::iter::repeat_with(move || match rng.u8(..50) {
        0..5 => 0.0,
        5 => rng.f64(),
        _ => rng.f64() / 30.0,
    })
}

impl Script {
    /// Starts at rest at the origin. With pushback equal to friction, the answers have closed forms.
    pub fn new(seconds: f64) -> Self {
        let mut tuning = Tuning::default();
        tuning.ground.pushback = tuning.ground.friction;
        let duration = Duration::from_secs_f64(seconds);
        let (position, velocity, inputs) = Default::default();
        Self { tuning, position, velocity, up: DVec3::Y, inputs, duration }
    }

    pub fn from(self, position: impl Into<DVec3>) -> Self {
        Self { position: position.into(), ..self }
    }

    pub fn moving(self, velocity: impl Into<DVec3>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    pub fn tuned(mut self, tune: impl FnOnce(&mut Tuning)) -> Self {
        tune(&mut self.tuning);
        self
    }

    pub fn shaped(self, shape: BodyShape) -> Self {
        self.tuned(|tuning| tuning.shape = shape)
    }

    pub fn sized(self, radius: f64, step_height: f64) -> Self {
        self.tuned(|tuning| (tuning.radius, tuning.step_height) = (radius, step_height))
    }

    pub fn at(mut self, seconds: f64, input: Input) -> Self {
        self.inputs.push((Duration::from_secs_f64(seconds), input));
        self
    }

    pub fn walk(self, x: f64, z: f64) -> Self {
        self.at(0.0, Input::Walk([x, z].into()))
    }

    /// The same play in a world that is turned by `tip`, which is the shortest turn to its up.
    pub fn tipped(&self, tip: DQuat) -> Self {
        let input = |&(time, input): &(Duration, Input)| match input {
            Input::Impulse(impulse) => (time, Input::Impulse(tip * impulse)),
            Input::Aim(aim) => (time, Input::Aim(tip * aim)),
            Input::Teleport { position, velocity } => {
                (time, Input::Teleport { position: tip * position, velocity: tip * velocity })
            }
            _ => (time, input),
        };
        let [position, velocity, up] = [self.position, self.velocity, self.up].map(|it| tip * it);
        Self { position, velocity, up, inputs: self.inputs.iter().map(input).collect(), ..*self }
    }

    /// The same play in a world that has this velocity. Each teleport is as if from its ground.
    pub fn carried(&self, carry: DVec3) -> Self {
        let aboard = |time| [Some(carry), None].map(|it| (time, Input::Carrier(it)));
        let mut inputs = Vec::from(aboard(Duration::ZERO));
        for &(time, input) in &self.inputs {
            let shift = carry * time.as_secs_f64();
            if let Input::Teleport { position, velocity } = input {
                let position = position + shift;
                inputs.push((time, Input::Teleport { position, velocity: velocity + carry }));
                inputs.extend(aboard(time));
            } else if let Input::WalkTo(point) = input {
                inputs.push((time, Input::WalkTo(point + shift)));
            } else if let Input::Tether(Some(mut rope)) = input {
                (rope.anchor, rope.velocity) = (rope.anchor + shift, rope.velocity + carry);
                inputs.push((time, Input::Tether(Some(rope))));
            } else {
                inputs.push((time, input));
            }
        }
        Self { velocity: self.velocity + carry, inputs, ..*self }
    }

    pub fn start(&self, world: &dyn World) -> Mover {
        let mut mover = Mover::new(self.tuning, self.position, world).unwrap();
        mover.set_up(self.up, &OpenAir).unwrap();
        mover.teleport(self.position, self.velocity, world).unwrap();
        mover
    }

    /// When the last input up to `time` came.
    pub fn last_input(&self, time: Duration) -> Duration {
        let past = &self.inputs[..self.inputs.partition_point(|(then, _)| *then <= time)];
        past.last().map_or(Duration::ZERO, |(then, _)| *then)
    }

    /// Plays at these frame lengths, showing the mover to `watch` after each.
    pub fn play(
        &self,
        world: &dyn World,
        frames: impl Iterator<Item = f64>,
        mut watch: impl FnMut(&Mover),
    ) -> Run {
        let (mut mover, mut events) = (self.start(world), Vec::new());
        for (due, until) in self.cut(frames) {
            events.extend(mover.replay(due, until, world).unwrap());
            watch(&mover);
        }
        Run { mover, events }
    }

    /// Plays the same run, and also stops for `watch` at events of every kind.
    pub fn follow(
        &self,
        world: &dyn World,
        frames: impl Iterator<Item = f64>,
        mut watch: impl FnMut(Option<Event>, &Mover),
    ) -> Run {
        let (mut mover, mut events) = (self.start(world), Vec::new());
        for (due, until) in self.cut(frames) {
            let mut advance = mover.begin_replay(due, until).unwrap();
            while let Some(event) = advance.next(&mut mover, world).unwrap() {
                watch(Some(event), &mover);
                events.push(event);
            }
            watch(None, &mover);
        }
        events.retain(|event| !event.kind.is_for_moves());
        Run { mover, events }
    }

    /// The inputs and the end of each frame.
    pub fn cut(
        &self,
        frames: impl Iterator<Item = f64>,
    ) -> impl Iterator<Item = (&[(Duration, Input)], Duration)> {
        frames.scan((&self.inputs[..], Duration::ZERO), |(inputs, now), dt| {
            (*now < self.duration).then_some(())?;
            *now = (*now + Duration::from_secs_f64(dt)).min(self.duration);
            Some((inputs.split_off(..inputs.partition_point(|(time, _)| time <= now))?, *now))
        })
    }

    /// Plays as one frame and with jitter, which is enough for each of a sweep of many scenes.
    #[track_caller]
    pub fn run_briefly(&self, world: &dyn World) -> Run {
        let run = self.play(world, jitter(1), |_| {});
        assert_eq!(self.play(world, steady(0.01), |_| {}).bits(), run.bits());
        run
    }

    /// Plays at every rate and with jitter, and checks that all runs agree to the bit.
    #[track_caller]
    pub fn run(&self, world: &dyn World) -> Run {
        let run = self.play(world, jitter(1), |_| {});
        for hz in RATES {
            assert_eq!(self.play(world, steady(hz), |_| {}).bits(), run.bits(), "at {hz} Hz");
        }
        run
    }

    /// As `run`, and also checks that the body never jams, and that a snapshot which was stored on
    /// the way resumes to the same bits.
    #[track_caller]
    pub fn run_stored(&self, world: &dyn World) -> Run {
        let (run, mut snapshots) = (self.run(world), Vec::new());
        self.follow(world, steady(2.3), |event, mover| match event.map(|event| event.kind) {
            Some(EventKind::Stalled | EventKind::Crushed) => panic!("it jammed: {event:?}"),
            Some(_) => {}
            None => snapshots.push(serde_json::to_string(mover).unwrap()),
        });
        for snapshot in snapshots {
            let mut stored: Mover = serde_json::from_str(&snapshot).unwrap();
            let done = self.inputs.partition_point(|(time, _)| *time <= stored.time());
            stored.replay(&self.inputs[done..], self.duration, world).unwrap();
            assert_eq!(format!("{stored:?}"), format!("{:?}", run.mover));
        }
        run
    }
}

impl Run {
    /// Floats print so that they read back exactly, and this tells -0 from 0 where `==` would not.
    pub fn bits(&self) -> String {
        format!("{self:?}")
    }

    /// The names of the events, in order.
    pub fn story(&self) -> Vec<&'static str> {
        let name = |event: &Event| match event.kind {
            EventKind::Jumped => "jumped",
            EventKind::LeftGround => "left",
            EventKind::Landed { .. } => "landed",
            EventKind::Contact { .. } => "contact",
            EventKind::Wedged => "wedged",
            EventKind::Crushed => "crushed",
            EventKind::EnteredZone(_) => "in",
            EventKind::LeftZone(_) => "out",
            _ => "other",
        };
        self.events.iter().map(name).collect()
    }

    /// The times of the events of one kind, in seconds.
    pub fn times(&self, is_kind: impl Fn(&EventKind) -> bool) -> Vec<f64> {
        let events = self.events.iter().filter(|event| is_kind(&event.kind));
        events.map(|event| event.time.as_secs_f64()).collect()
    }
}
