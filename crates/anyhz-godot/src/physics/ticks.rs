//! Ties the engine's ticks to a clock that is advanced by frames.

use anyhz_host::Moment;
use godot::classes::Engine;
use godot::prelude::*;

/// A frame and its ticks can differ by this many ticks, and still be one stretch of time.
const SLACK: f64 = 2.0;

#[derive(Clone, Copy, Default)]
pub struct Ticks {
    /// The number of the latest tick that has run, and its time and length in seconds.
    latest: Tick,
    /// The number of the latest that has been taken, once there has been a frame.
    taken: Option<u64>,
    /// The ends of the frame, in seconds.
    frame: (f64, f64),
    /// Whether the clock is keeping pace with the engine's.
    pub is_in_step: bool,
    /// Whether it is advanced in `_physics_process`.
    is_by_ticks: bool,
    /// The length of the engine's ticks as of the latest frame that had any, in seconds.
    running_length: f64,
    /// The length of a tick, or what it would be with no slow motion if that is more.
    usual_length: f64,
    replay: Option<Replay>,
}

/// The clock has been put back, and is going over time that it has seen before.
#[derive(Clone, Copy)]
struct Replay {
    reached: Moment,
    /// When the present was, and when the frame ends, in seconds.
    present: f64,
    end: f64,
    /// The space's phase when it began. A replay catches up within that.
    phase: u64,
}

/// What a frame meets next.
#[derive(Clone, Copy)]
pub enum Step {
    Tick(Tick),
    /// A change that is met again in a replay.
    Again(Moment),
    /// The end of a replay, at this time.
    Present(f64),
}

impl Step {
    /// In seconds.
    pub fn time(self) -> f64 {
        match self {
            Self::Tick(Tick { time, .. }) | Self::Present(time) => time,
            Self::Again(moment) => moment.time(),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Tick {
    pub number: u64,
    pub time: f64,
    pub length: f64,
}

/// The number of the latest tick whose step the physics server has made.
pub fn latest_number() -> u64 {
    let engine = Engine::singleton();
    engine.get_physics_frames().saturating_sub(engine.is_in_physics_frame().into())
}

impl Ticks {
    /// For a clock that has been put at `time`.
    pub fn at(time: f64) -> Self {
        Self { latest: Tick { time, ..Tick::default() }, ..Self::default() }
    }

    /// Puts the clock back to `time` in a `phase` of the space. If that was only just now, what the
    /// solids have done since will be met again.
    pub fn restore(&mut self, time: f64, phase: u64) {
        let (reached, present) = (Moment::at(time), self.frame.1);
        let is_recent = reached <= Moment::beginning(present) && present - time <= Moment::KEPT;
        match self.is_in_step && is_recent {
            true => self.replay = Some(Replay { reached, present, end: time, phase }),
            false => *self = Self::at(time),
        }
    }

    /// Takes note of a frame from `start` to `end`, in a `phase` of the space.
    pub fn observe(&mut self, start: f64, end: f64, phase: u64, node: &Node) {
        match self.replay.take().filter(|it| Moment::at(start) < Moment::ending(it.present)) {
            // A game that goes on from an old state is not catching up.
            Some(replay) if replay.phase != phase => *self = Self::at(start),
            Some(replay) => {
                self.replay = Some(Replay { reached: Moment::at(start), end, ..replay });
                if Moment::at(end) > Moment::beginning(replay.present) {
                    self.observe_engine(replay.present, end, node);
                }
                return;
            }
            None => {}
        }
        self.observe_engine(start, end, node);
    }

    fn observe_engine(&mut self, start: f64, end: f64, node: &Node) {
        let engine = Engine::singleton();
        let (number, is_in_tick) = (latest_number(), engine.is_in_physics_frame());
        let most_in_a_frame =
            || (node.get_process_delta_time() / node.get_physics_process_delta_time()).ceil();
        let count =
            self.taken.map_or_else(|| most_in_a_frame().max(1.0), |taken| (number - taken) as f64);
        if count > 0.0 {
            // Within a tick, the latest to have run is the one before, which had its own time scale.
            let running = node.get_physics_process_delta_time();
            let before = std::mem::replace(&mut self.running_length, running);
            let is_next_tick = self.is_by_ticks && count == 1.0 && is_in_tick;
            let length = if is_next_tick { before } else { running };
            let time = match is_in_tick {
                true => start,
                false => (end - engine.get_physics_interpolation_fraction() * length)
                    .min(start + count * length),
            };
            self.latest = Tick { number, time, length };
        }
        let longest = self.latest.length.max(self.running_length);
        let usual = longest.max(1.0 / f64::from(engine.get_physics_ticks_per_second()));
        self.is_in_step = self.taken.is_some()
            && end - self.latest.time <= SLACK * usual
            && count * self.latest.length <= end - start + SLACK * usual;
        (self.frame, self.is_by_ticks) = ((start, end), is_in_tick);
        self.usual_length = usual;
        self.taken = Some(self.taken.filter(|_| self.is_in_step).unwrap_or(number));
    }

    /// The time that the server's poses stand for, in seconds. A solid takes a tick to get to each.
    pub fn known_at(&self) -> f64 {
        self.latest.time + self.latest.length
    }

    pub fn usual_length(&self) -> f64 {
        self.usual_length
    }

    /// The ends of the latest frame that was not a replay, in seconds.
    pub fn frame(&self) -> (f64, f64) {
        self.frame
    }

    /// How far a replay has got.
    pub fn replayed(&self) -> Option<Moment> {
        self.replay.map(|replay| replay.reached)
    }

    /// Whether a time is one that the engine has left behind.
    pub fn is_past(&self, time: f64) -> bool {
        self.replay.is_some_and(|replay| Moment::at(time) < Moment::ending(replay.present))
    }

    /// When something that is taken at `time` in this frame happens.
    pub fn moment(&self, time: f64) -> Moment {
        if time > self.frame.0 { Moment::ending(time) } else { Moment::beginning(time) }
    }

    /// The ends of the frame, in seconds, if it is one that is drawn.
    pub fn drawn_frame(&self) -> Option<(f64, f64)> {
        (!self.is_by_ticks).then_some(self.frame)
    }

    /// The length of a tick, if solids are drawn between ticks and `node` is not.
    pub fn blend(&self, node: &Node) -> Option<f64> {
        let is_blended = node.get_tree().is_physics_interpolation_enabled();
        (is_blended && !Engine::singleton().is_in_physics_frame()).then_some(self.latest.length)
    }

    /// What is next in the frame, given the first change that was recorded after a moment.
    pub fn next(&self, change_after: impl Fn(Moment) -> Option<Moment>) -> Option<Step> {
        let Some(Replay { reached, present, end, .. }) = self.replay else {
            return self.next_tick().map(Step::Tick);
        };
        let again = change_after(reached).filter(|&change| change <= Moment::at(end));
        let is_over = Moment::at(end) > Moment::beginning(present);
        again.map(Step::Again).or(is_over.then_some(Step::Present(present)))
    }

    fn next_tick(&self) -> Option<Tick> {
        let number =
            self.taken.map(|taken| taken + 1).filter(|&number| number <= self.latest.number)?;
        let time = self.latest.time - (self.latest.number - number) as f64 * self.latest.length;
        Some(Tick { number, time: time.clamp(self.frame.0, self.frame.1), ..self.latest })
    }

    pub fn take(&mut self, step: Step) {
        match step {
            Step::Tick(tick) => self.taken = Some(tick.number),
            Step::Again(moment) => self.replay.iter_mut().for_each(|it| it.reached = moment),
            Step::Present(_) => self.replay = None,
        }
    }

    /// Passes over the frame's ticks, where they would change nothing.
    pub fn take_all(&mut self) {
        self.take(Step::Tick(self.latest));
    }
}
