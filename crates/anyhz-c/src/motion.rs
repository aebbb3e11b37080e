//! Root motion.

use anyhz::{Key, Motion, Name};
use tinyvec::TinyVec;

use crate::handle::AnyhzMover;
use crate::mover::with_body;
use crate::pointer::{AnyhzName, AnyhzText, given, list, offer};
use crate::status::{AnyhzStatus, Outcome};
use crate::vector::{AnyhzVec3, Axes};

/// Where a motion has taken the body by some time.
#[repr(C)]
pub struct AnyhzKey {
    /// From the start.
    pub time: f64,
    /// From where it started, as it faced then.
    pub position: AnyhzVec3,
    /// How far it has turned about its up.
    pub yaw: f64,
}

/// An instant of a motion that is reported as ANYHZ_EVENT_MARKED, such as the start of a hit window.
#[repr(C)]
pub struct AnyhzMark {
    /// What the event calls it.
    pub name: AnyhzText,
    /// Within the keys.
    pub time: f64,
}

/// A path that takes the place of the walk, and of gravity too if any key has a y. Solids act as always.
#[repr(C)]
pub struct AnyhzMotion {
    /// It starts and ends as a move of this name. Null is "motion".
    pub name: AnyhzText,
    /// In order of time. Of more than 64, it keeps those that bend the path most.
    pub keys: *const AnyhzKey,
    /// How many there are.
    pub key_count: usize,
    /// Up to 8.
    pub marks: *const AnyhzMark,
    /// How many there are.
    pub mark_count: usize,
    /// Whether the keys are samples of a model's root, as they stand in its clip. The first is then
    /// where the body starts, and yaws may wrap.
    pub is_of_root: bool,
    /// Whether the heights of such samples count. Those of a walk's bob should not.
    pub rises: bool,
    /// Whether it starts again from where it ends, until it is stopped.
    pub loops: bool,
    /// Whether the body keeps its last velocity. Otherwise it ends at rest.
    pub keeps_velocity: bool,
    /// Whether the keys are in the frame of the walk, and not as the body faces.
    pub ignores_facing: bool,
    /// Whether the facing goes on turning, and turns the keys with it, as for a walk cycle.
    pub steers: bool,
}

impl AnyhzMotion {
    /// # Safety
    ///
    /// Its pointers are null, or point at as many items as it says.
    unsafe fn read(&self, axes: Axes) -> Outcome<Motion> {
        // SAFETY: the caller's promise, for both.
        let keys = unsafe { list(self.keys, self.key_count, "keys") }?;
        let marks = unsafe { list(self.marks, self.mark_count, "marks") }?;
        let key =
            |it: &AnyhzKey| Key::new(it.time, axes.take(it.position)).turned(axes.flip(it.yaw));
        let mut keys: TinyVec<[Key; 64]> = keys.iter().map(key).collect();
        let mut motion = match self.is_of_root {
            true => Motion::of_root(&mut keys, self.rises),
            false => Motion::new(&keys),
        }?;
        for mark in marks {
            motion = motion.marked(mark.name.read()?, mark.time)?;
        }
        let play = &mut motion.play;
        if !self.name.is_null() {
            play.name = Name::new(self.name.read()?)?;
        }
        (play.loops, play.keeps_velocity) = (self.loops, self.keeps_velocity);
        (play.follows_facing, play.steers) = (!self.ignores_facing, self.steers);
        Ok(motion)
    }
}

/// Plays root motion from now, in place of any that is playing. A `speed` of 1 is as the keys are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyhz_mover_play_motion(
    mover: AnyhzMover,
    motion: Option<&AnyhzMotion>,
    speed: f64,
) -> AnyhzStatus {
    with_body(mover, |it, axes| {
        // SAFETY: C's promise.
        let mut motion = unsafe { given(motion, "motion")?.read(axes) }?;
        motion.play.speed = speed;
        Ok(it.play_motion(&motion)?)
    })
}

/// Cuts the motion short, if one is playing.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_stop_motion(mover: AnyhzMover) -> AnyhzStatus {
    with_body(mover, |it, _| {
        it.stop_motion();
        Ok(())
    })
}

/// Changes the motion's speed from now on. Zero pauses it.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_set_motion_speed(mover: AnyhzMover, speed: f64) -> AnyhzStatus {
    with_body(mover, |it, _| Ok(it.set_motion_speed(speed)?))
}

/// Bends the rest of the motion so that it ends at a point, as for a vault or a lunge.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_warp_motion(mover: AnyhzMover, target: AnyhzVec3) -> AnyhzStatus {
    with_body(mover, |it, axes| Ok(it.warp_motion(axes.take(target))?))
}

/// Says whether a motion is playing, and writes its name and the time to seek its animation to.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_motion(
    mover: AnyhzMover,
    name: Option<&mut AnyhzName>,
    time: Option<&mut f64>,
) -> AnyhzStatus {
    with_body(mover, |it, _| {
        offer(name, it.motion().map(|(name, _)| AnyhzName::new(name.as_str())));
        Ok(offer(time, it.motion().map(|(_, time)| time)))
    })
}
