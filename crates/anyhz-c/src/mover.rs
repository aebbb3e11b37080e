//! A mover's place in its level.

use anyhz_scene::Actor;

use crate::handle::{self, AnyhzLevel, AnyhzMover};
use crate::level::{GameScene, Level, with_level};
use crate::pointer::given;
use crate::settings::{AnyhzSetting, Settings};
use crate::status::{Answer, AnyhzStatus, Fault, Outcome, guard};
use crate::vector::{AnyhzVec3, Axes};

pub(crate) struct Mover {
    pub(crate) handle: AnyhzMover,
    /// How many its level had made before it. Handles do not tell, as their serial numbers wrap.
    pub(crate) birth: u64,
    pub(crate) actor: Actor,
    pub(crate) layers: u32,
    /// Whether it was made within the current leg of its level's frame.
    pub(crate) is_newcomer: bool,
}

/// A mover, with what it needs of its level.
pub(crate) struct Held<'a> {
    pub(crate) actor: &'a mut Actor,
    pub(crate) layers: &'a mut u32,
    pub(crate) scene: &'a mut GameScene,
    pub(crate) axes: Axes,
    /// Whether its level is advancing it.
    pub(crate) is_led: bool,
}

impl Held<'_> {
    pub(crate) fn check_between_frames(&self) -> Outcome {
        if self.is_led || self.actor.frame_end().is_some() {
            return Err(Fault::place("the mover is within a frame, which has events left to take"));
        }
        Ok(())
    }
}

impl Level {
    /// The seat of one of its movers.
    #[inline]
    pub(crate) fn seat(&self, mover: AnyhzMover) -> Outcome<usize> {
        let is_there = |&seat: &usize| {
            self.seats.get(seat).is_some_and(|it| it.as_ref().is_some_and(|it| it.handle == mover))
        };
        handle::seat(mover).filter(is_there).ok_or_else(|| handle::unknown("mover", mover))
    }

    #[inline]
    pub(crate) fn hold(&mut self, handle: AnyhzMover) -> Outcome<Held<'_>> {
        let seat = self.seat(handle)?;
        let Mover { actor, layers, .. } = &mut **self.seats[seat].as_mut().expect("it was found");
        let is_led = self.progress.is_some() && !actor.is_clone;
        Ok(Held { actor, layers, scene: &mut self.scene, axes: self.axes, is_led })
    }

    pub(crate) fn admit(&mut self, actor: Actor, layers: u32) -> Outcome<AnyhzMover> {
        let seat = self.seats.iter().position(Option::is_none).unwrap_or(self.seats.len());
        let handle = self.new_handle(Some(seat))?;
        let is_newcomer = self.progress.is_some() && !actor.is_clone;
        self.seats.resize_with(self.seats.len().max(seat + 1), || None);
        let birth = self.births;
        self.births += 1;
        self.seats[seat] = Some(Box::new(Mover { handle, birth, actor, layers, is_newcomer }));
        Ok(handle)
    }
}

/// Runs `call` on the level that a mover's handle points into.
#[inline]
pub(crate) fn in_level_of<T>(
    mover: AnyhzMover,
    call: impl FnOnce(&mut Level) -> Outcome<T>,
) -> Outcome<T> {
    call(handle::lock(mover)?.any().ok_or_else(|| handle::unknown("mover", mover))?)
}

#[inline]
pub(crate) fn with_mover<T: Answer>(
    mover: AnyhzMover,
    call: impl FnOnce(Held) -> Outcome<T>,
) -> AnyhzStatus {
    guard(|| in_level_of(mover, |level| call(level.hold(mover)?)))
}

/// For a call that needs only the core's mover.
#[inline]
pub(crate) fn with_body<T: Answer>(
    mover: AnyhzMover,
    call: impl FnOnce(&mut anyhz::Mover, Axes) -> Outcome<T>,
) -> AnyhzStatus {
    with_mover(mover, |it| call(&mut it.actor.body.mover, it.axes))
}

/// Makes a mover at rest, at its level's time. A position is the lowest point of the body. Settings
/// that are left out have their defaults. A level has room for 65,535 movers and clones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyhz_mover_new(
    level: AnyhzLevel,
    position: AnyhzVec3,
    settings: *const AnyhzSetting,
    count: usize,
    mover: Option<&mut AnyhzMover>,
) -> AnyhzStatus {
    with_level(level, |level| {
        let (out, scene, axes) = (given(mover, "mover")?, &mut level.scene, level.axes);
        // SAFETY: C's promise.
        let wanted = unsafe { Settings::default().with(settings, count, axes) }?;
        let (tuning, position) = (wanted.setup.tuning, axes.take(position));
        let mut actor = Actor::new(tuning, position, scene.time(), wanted.mask, scene)?;
        let mut layers = 0;
        wanted.apply(Held {
            actor: &mut actor,
            layers: &mut layers,
            scene,
            axes,
            is_led: false,
        })?;
        *out = level.admit(actor, layers)?;
        Ok(())
    })
}

/// Frees a mover, at any time. Zero is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_free(mover: AnyhzMover) -> AnyhzStatus {
    guard(|| match mover {
        0 => Ok(()),
        _ => in_level_of(mover, |level| level.seat(mover).map(|seat| level.seats[seat] = None)),
    })
}
