//! The frames of a mover that goes alone.

use anyhz_scene::time;

use crate::event::AnyhzEvent;
use crate::handle::AnyhzMover;
use crate::mover::{Held, with_mover};
use crate::pointer::{given, offer};
use crate::status::{AnyhzStatus, Fault, Outcome};

impl Held<'_> {
    fn begin(&mut self, dt: f64) -> Outcome {
        self.check_between_frames()?;
        Ok(self.actor.begin(dt, self.scene)?)
    }

    fn begin_until(&mut self, seconds: f64) -> Outcome {
        self.check_between_frames()?;
        Ok(self.actor.begin_until(time(seconds)?, self.scene)?)
    }

    fn play_out(&mut self) -> Outcome {
        while self.actor.next_event(self.scene).is_some() {}
        Ok(self.actor.finish(self.scene)?)
    }
}

/// Plays a whole frame of `dt` seconds, from zero to a day, and drops its events.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_advance(mover: AnyhzMover, dt: f64) -> AnyhzStatus {
    with_mover(mover, |mut it| it.begin(dt).and_then(|()| it.play_out()))
}

/// The same, up to a time. For an input with a timestamp, go to that and then give the input.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_advance_to(mover: AnyhzMover, time: f64) -> AnyhzStatus {
    with_mover(mover, |mut it| it.begin_until(time).and_then(|()| it.play_out()))
}

/// Begins a frame of `dt` seconds. The mover moves only as anyhz_mover_next_event is called.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_begin(mover: AnyhzMover, dt: f64) -> AnyhzStatus {
    with_mover(mover, |mut it| it.begin(dt))
}

/// Begins a frame that ends at a time.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_begin_until(mover: AnyhzMover, time: f64) -> AnyhzStatus {
    with_mover(mover, |mut it| it.begin_until(time))
}

/// Moves on to the frame's next event, writes it and gives ANYHZ_YES. The mover stands at that
/// instant, so what you do to it then is the same at any frame rate. Call this until it gives
/// something else, which ends the frame.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_next_event(
    mover: AnyhzMover,
    event: Option<&mut AnyhzEvent>,
) -> AnyhzStatus {
    with_mover(mover, |Held { actor, scene, axes, is_led, .. }| {
        let out = given(event, "event")?;
        if is_led || actor.frame_end().is_none() {
            return Err(Fault::place("the mover has not begun a frame of its own"));
        }
        let Some(happening) = actor.next_event(scene) else {
            return Ok(actor.finish(scene).map(|()| false)?);
        };
        *out = AnyhzEvent::of(&happening, mover, actor, axes);
        Ok(true)
    })
}

/// Says whether the mover lands within `seconds` if its input stays as it is, and writes that landing.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_predict_landing(
    mover: AnyhzMover,
    seconds: f64,
    landing: Option<&mut AnyhzEvent>,
) -> AnyhzStatus {
    with_mover(mover, |it| {
        let found = it.actor.predict_landing(seconds, it.scene)?;
        Ok(offer(landing, found.map(|event| AnyhzEvent::of_body(&event, mover, it.axes))))
    })
}
