//! Facing, root motion and walking to a point.

use glam::DVec3;

use super::{Input, Motion, Mover, Name};
use crate::error::Error;
use crate::math;

impl Mover {
    /// The way that the character faces, in radians about its up, with zero along its frame's -z.
    ///
    /// It turns as the tuning's [`face`](crate::Tuning::face) says, with spinning ground, and by a
    /// motion's keys. It is never wrapped. The body's shape does not turn with it.
    pub fn yaw(&self) -> f64 {
        self.timeline.yaw()
    }

    /// The unit vector that the [`yaw`](Self::yaw) faces along, in the world.
    pub fn forward(&self) -> DVec3 {
        let (sin, cos) = math::sin_cos(self.yaw());
        self.to_world(DVec3::new(0.0 - sin, 0.0, -cos))
    }

    /// Faces this way at once.
    pub fn set_yaw(&mut self, yaw: f64) -> Result<(), Error> {
        self.apply(Input::Yaw(yaw))
    }

    /// Turns to keep facing a point, as when locked on, or with `None` as the tuning says again.
    pub fn face_toward(&mut self, target: Option<DVec3>) -> Result<(), Error> {
        self.apply(Input::FaceToward(target))
    }

    /// Plays root motion from now, in place of any that is playing.
    pub fn play_motion(&mut self, motion: &Motion) -> Result<(), Error> {
        motion.play.validate()?;
        motion.inputs().try_for_each(|input| self.apply(input))
    }

    /// Cuts the motion short, if one is playing.
    pub fn stop_motion(&mut self) {
        self.timeline.stop_motion();
    }

    /// Changes the motion's [speed](crate::Play::speed) from now on. Zero pauses it.
    pub fn set_motion_speed(&mut self, speed: f64) -> Result<(), Error> {
        self.apply(Input::MotionSpeed(speed))
    }

    /// Bends the rest of the motion so that it ends at `target`, as for a vault or a lunge. The
    /// target's height counts only if the keys have one.
    pub fn warp_motion(&mut self, target: impl Into<DVec3>) -> Result<(), Error> {
        if self.is_looping() {
            return Err(Error::conflict("a warp", "a loop", "a loop has no end"));
        }
        self.apply(Input::Warp(target.into()))
    }

    /// Whether a motion that [loops](crate::Play::loops) is playing.
    pub fn is_looping(&self) -> bool {
        self.timeline.playback.is_some() && self.timeline.motion.play.loops
    }

    /// The name of the motion that is playing, and how many seconds of its keys have passed. Seek
    /// the animation to that.
    pub fn motion(&self) -> Option<(Name, f64)> {
        let (playback, motion) = (self.timeline.playback?, &self.timeline.motion);
        Some((motion.play.name, playback.at(self.timeline.clock.now, motion).time))
    }

    /// Walks straight to a point, stops exactly under or over it, and reports
    /// [`Arrived`](crate::EventKind::Arrived). Setting the walk calls that off.
    ///
    /// On moving ground, the point moves on as that does now.
    pub fn walk_to(&mut self, point: impl Into<DVec3>) -> Result<(), Error> {
        self.apply(Input::WalkTo(point.into()))
    }

    /// The point that it was told to [walk to](Self::walk_to), until it arrives.
    pub fn destination(&self) -> Option<DVec3> {
        self.timeline.destination.map(|it| it.at(self.timeline.clock.now))
    }
}
