//! Ties the engine's ticks to a clock that is advanced by frames.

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
    /// Whether the clock is keeping pace with the engine's. It is not in a replay, for one.
    pub is_in_step: bool,
    /// Whether it is advanced in `_physics_process`.
    is_by_ticks: bool,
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

    /// Takes note of a frame from `start` to `end`.
    pub fn observe(&mut self, start: f64, end: f64, node: &Node) {
        let (engine, number) = (Engine::singleton(), latest_number());
        let most_in_a_frame =
            || (node.get_process_delta_time() / node.get_physics_process_delta_time()).ceil();
        let count =
            self.taken.map_or_else(|| most_in_a_frame().max(1.0), |taken| (number - taken) as f64);
        if count > 0.0 {
            let length = node.get_physics_process_delta_time();
            let time = match engine.is_in_physics_frame() {
                true => start,
                false => (end - engine.get_physics_interpolation_fraction() * length)
                    .min(start + count * length),
            };
            self.latest = Tick { number, time, length };
        }
        let usual = self.latest.length.max(1.0 / f64::from(engine.get_physics_ticks_per_second()));
        self.is_in_step = self.taken.is_some()
            && end - self.latest.time <= SLACK * usual
            && count * self.latest.length <= end - start + SLACK * usual;
        (self.frame, self.is_by_ticks) = ((start, end), engine.is_in_physics_frame());
        self.taken = Some(self.taken.filter(|_| self.is_in_step).unwrap_or(number));
    }

    /// The time that the server's poses stand for, in seconds. A solid takes a tick to get to each.
    pub fn known_at(&self) -> f64 {
        self.latest.time + self.latest.length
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

    /// The next tick of the frame that has not been taken.
    pub fn next(&self) -> Option<Tick> {
        let number =
            self.taken.map(|taken| taken + 1).filter(|&number| number <= self.latest.number)?;
        let time = self.latest.time - (self.latest.number - number) as f64 * self.latest.length;
        Some(Tick { number, time: time.clamp(self.frame.0, self.frame.1), ..self.latest })
    }

    pub fn take(&mut self, tick: Tick) {
        self.taken = Some(tick.number);
    }

    pub fn take_all(&mut self) {
        self.take(self.latest);
    }
}
