//! The calls that wait for a time on a body's clock.

use std::collections::VecDeque;
use std::time::Duration;

use godot::prelude::*;

use super::rig::{Body, with};

/// The latest time that a call can have, in seconds, which is over thirty years.
const LATEST: f64 = 1e9;

/// More calls than this, each given by another in one frame, are a loop that would never end.
const MOST_CHAINED: u32 = 4096;

#[derive(Default)]
pub struct Agenda {
    /// In order of time, and then of when they were given.
    calls: VecDeque<(Duration, Callable)>,
    /// The one that the body has stopped for.
    ready: Option<Callable>,
    /// How many have been given during this frame.
    chained: u32,
}

impl Agenda {
    pub fn add(&mut self, seconds: f64, call: Callable, is_moving: bool) -> Result<(), String> {
        anyhz::Error::check_range("time", seconds, -LATEST, LATEST).map_err(|it| it.to_string())?;
        call.is_valid().then_some(()).ok_or("the callable is not valid")?;
        self.chained += u32::from(is_moving);
        if self.chained > MOST_CHAINED && is_moving {
            return Err(format!("over {MOST_CHAINED} calls were given within one advance"));
        }
        let time = Duration::from_secs_f64(seconds.max(0.0));
        self.calls.insert(self.calls.partition_point(|(at, _)| *at <= time), (time, call));
        Ok(())
    }

    pub fn clear(&mut self) {
        self.calls.clear();
    }

    pub fn begin_frame(&mut self) {
        self.chained = 0;
    }

    /// When the next is due.
    pub fn next(&self) -> Duration {
        self.calls.front().map_or(Duration::MAX, |(time, _)| *time)
    }

    /// Readies the next for [`call`], and says whether it was due.
    pub fn take_due(&mut self, now: Duration) -> bool {
        self.ready = self.calls.pop_front_if(|(time, _)| *time <= now).map(|(_, call)| call);
        self.ready.is_some()
    }
}

/// Makes the call that the body has stopped for, if it has. One whose object has gone is passed over.
pub fn call<B: Body>(body: &Gd<B>) -> bool {
    let Some(call) = with(body, |driver, _| driver.agenda.ready.take()) else { return false };
    if call.is_valid() {
        call.callv(&VarArray::new());
    }
    if body.is_instance_valid() {
        with(body, |driver, _| driver.steer_at_once());
    }
    true
}
