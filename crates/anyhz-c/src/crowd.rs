//! The frames that a level's movers take together.

use std::time::Duration;

use anyhz_host::Layers;
use anyhz_scene::time;

use crate::event::AnyhzEvent;
use crate::handle::AnyhzLevel;
use crate::level::{Level, with_level};
use crate::mover::Mover;
use crate::pointer::given;
use crate::status::{ANYHZ_BAD_STATE, AnyhzStatus, Fault, Outcome};

/// Movers that have gone alone may each have rounded their frames in their own way.
const SAME_TIME: Duration = Duration::from_micros(1);

/// How far a frame has got. It is cut into legs, and in each leg each mover takes a turn.
#[derive(Default)]
pub(crate) struct Progress {
    /// Of the current leg, unless none has started.
    end: Option<Duration>,
    /// The first seat that is still to take its turn.
    next: usize,
    /// The seat whose turn it is.
    current: Option<usize>,
    fault: Option<Fault>,
}

impl Progress {
    fn note(&mut self, outcome: Result<(), impl Into<Fault>>) {
        self.fault = self.fault.take().or(outcome.err().map(Into::into));
    }
}

impl Level {
    fn check_ready(&self) -> Outcome {
        self.check_between_frames()?;
        let (now, mut times) =
            (self.scene.time(), self.members().map(|it| it.actor.body.mover.time()));
        times.find(|time| time.abs_diff(now) > SAME_TIME).map_or(Ok(()), |time| {
            let message = format_args!(
                "the level is at {now:?} and one of its movers at {time:?}: restore them all, or make a new mover"
            );
            Err(Fault::new(ANYHZ_BAD_STATE, message))
        })
    }

    fn begin(&mut self, dt: f64) -> Outcome {
        self.check_ready()?;
        self.scene.begin(dt)?;
        self.progress = Some(Progress::default());
        Ok(())
    }

    fn begin_until(&mut self, seconds: f64) -> Outcome {
        self.check_ready()?;
        self.scene.begin_until(time(seconds)?)?;
        self.progress = Some(Progress::default());
        Ok(())
    }

    fn play_out(&mut self) -> Outcome {
        while self.next_event()?.is_some() {}
        Ok(())
    }

    fn next_event(&mut self) -> Outcome<Option<AnyhzEvent>> {
        let Self { scene, seats, axes, progress: Some(progress), .. } = self else {
            return Err(Fault::place("the level has not begun a frame"));
        };
        loop {
            // A mover may have been freed at its last event, and its seat given to another.
            let current = progress.current.and_then(|seat| seats[seat].as_deref_mut());
            if let Some(Mover { handle, actor, .. }) = current.filter(|it| !it.actor.is_clone) {
                if let Some(happening) = actor.next_event(scene) {
                    return Ok(Some(AnyhzEvent::of(&happening, *handle, actor, *axes)));
                }
                progress.note(actor.finish(scene));
            }
            progress.current = progress.end.and_then(|_| next_turn(seats, progress.next));
            if let Some((seat, end)) = progress.current.zip(progress.end) {
                progress.next = progress.next.max(seat + 1);
                let mover = seats[seat].as_deref_mut().expect("its turn was found");
                progress.note(if std::mem::take(&mut mover.is_newcomer) {
                    // It has no part in the leg, and only catches up.
                    mover.actor.begin_until(end.max(mover.actor.body.mover.time()), scene)
                } else {
                    mover.actor.begin_turn(mover.handle as u64, scene)
                });
                continue;
            }
            progress.next = 0;
            progress.end = scene.next_leg(|roll| {
                for mover in seats.iter().flatten().filter(|it| !it.actor.is_clone) {
                    let layers = Layers { layer: mover.layers, mask: mover.actor.mask() };
                    roll.add(mover.handle as u64, layers, &mover.actor.body);
                }
            });
            if progress.end.is_none() {
                return self.progress.take().and_then(|it| it.fault).map_or(Ok(None), Err);
            }
            // One that was made before the first leg is in time for it.
            seats.iter_mut().flatten().for_each(|mover| mover.is_newcomer = false);
        }
    }
}

/// The next seat from `first` on with a member in it, or else one with a newcomer.
fn next_turn(seats: &[Option<Box<Mover>>], first: usize) -> Option<usize> {
    let has = |seat: usize, is_it: fn(&Mover) -> bool| seats[seat].as_deref().is_some_and(is_it);
    let member = (first..seats.len()).find(|&seat| has(seat, |it| !it.actor.is_clone));
    member.or_else(|| (0..seats.len()).find(|&seat| has(seat, |it| it.is_newcomer)))
}

/// Plays a frame of all the level's movers together, and drops its events. They block and ride each
/// other, with the same bits at any frame rate and in any order. Clones take no part.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_level_advance(level: AnyhzLevel, dt: f64) -> AnyhzStatus {
    with_level(level, |it| it.begin(dt).and_then(|()| it.play_out()))
}

/// The same, up to a time.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_level_advance_to(level: AnyhzLevel, time: f64) -> AnyhzStatus {
    with_level(level, |it| it.begin_until(time).and_then(|()| it.play_out()))
}

/// Begins a frame of all the level's movers. They move only as anyhz_level_next_event is called.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_level_begin(level: AnyhzLevel, dt: f64) -> AnyhzStatus {
    with_level(level, |it| it.begin(dt))
}

/// Begins such a frame that ends at a time.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_level_begin_until(level: AnyhzLevel, time: f64) -> AnyhzStatus {
    with_level(level, |it| it.begin_until(time))
}

/// As anyhz_mover_next_event, for a level's frame. Movers take turns of up to 8 ms, so at an event
/// the others are up to that far off its instant, and a change to the level counts from the turns' end.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_level_next_event(
    level: AnyhzLevel,
    event: Option<&mut AnyhzEvent>,
) -> AnyhzStatus {
    with_level(level, |it| {
        let out = given(event, "event")?;
        Ok(it.next_event()?.map(|event| *out = event).is_some())
    })
}
