//! Which way is up, and the frame that follows from it.

use glam::{DQuat, DVec3};

use super::contact::Probe;
use super::{Input, Mover};
use crate::error::{Error, no_longer_than};
use crate::limits::MAX_DISTANCE;
use crate::world::{Sweep, World};

impl Mover {
    /// Says which way is up, by a vector of any length. It holds wherever the world has no
    /// [gravity](World::gravity) of its own.
    ///
    /// The body turns at once: about its foot on ground that it can still stand on, and otherwise
    /// about its middle. Where there is no room, it turns as soon as there is.
    #[doc(alias = "up_direction")]
    pub fn set_up(&mut self, up: impl Into<DVec3>, world: &dyn World) -> Result<(), Error> {
        let input = Input::Up(up.into());
        input.validate()?;
        self.timeline.apply(&input, Some(world))
    }

    /// The unit vector from the body's foot to its head.
    pub fn up(&self) -> DVec3 {
        self.timeline.up()
    }

    /// What [`set_up`](Self::set_up) was last given, as a unit vector, or y.
    pub fn given_up(&self) -> DVec3 {
        self.timeline.up.given.unwrap_or(DVec3::Y)
    }

    /// The rotation from the body's frame to the world. The walk, the dash, yaws, the tuning's
    /// `force` and a motion's keys are in that frame, and all else is in the world.
    ///
    /// Each change of up carries it along by the shortest turn, so it never flips at a pole.
    pub fn orientation(&self) -> DQuat {
        self.timeline.state.body.basis.rotation()
    }

    /// A vector of the body's frame, in the world. An upright body changes no bit of it.
    pub fn to_world(&self, vector: DVec3) -> DVec3 {
        self.timeline.state.body.basis.out(vector)
    }

    /// A vector of the world, in the body's frame.
    pub fn to_frame(&self, vector: DVec3) -> DVec3 {
        self.timeline.state.body.basis.back(vector)
    }

    /// The [`position`](Self::position) and [`orientation`](Self::orientation) to draw, which glide
    /// through each turn by [`up_glide`](crate::Tuning::up_glide). A view is this rotation times its
    /// yaw and pitch.
    pub fn drawn_pose(&self) -> (DVec3, DQuat) {
        if self.timeline.up.lag.is_none() {
            return (self.position(), self.orientation());
        }
        let (middle, rotation) = self.timeline.drawn_middle();
        (middle - rotation * self.timeline.state.body.shape().centre(DVec3::ZERO), rotation)
    }

    /// Where to put a camera: the [`eye_height`](Self::eye_height) above the drawn pose.
    pub fn eye(&self) -> DVec3 {
        let (foot, rotation) = self.drawn_pose();
        foot + rotation * DVec3::Y * self.eye_height()
    }

    /// What the [gravity](World::gravity) where the body is multiplies the tuning's by.
    pub fn gravity_scale(&self) -> f64 {
        self.timeline.state.body.field.scale
    }

    /// The body as it is now, at rest, for asking a world.
    pub fn body(&self) -> Sweep {
        let probe = Probe::new(&self.timeline.state.body, &crate::OpenAir);
        Probe { time: self.timeline.clock.now, ..probe }.at_rest(self.timeline.motion().0)
    }

    /// Moves the body and all that it knows of the world, as when a game shifts its origin. Unlike
    /// a teleport, it keeps its ground, tether and destination.
    pub fn shift(&mut self, by: impl Into<DVec3>) -> Result<(), Error> {
        let by = by.into();
        no_longer_than("position", self.position() + by, MAX_DISTANCE)?;
        let timeline = &mut self.timeline;
        timeline.end_segment().shift(by);
        let points = timeline.destination.iter_mut().flat_map(|it| [&mut it.asked, &mut it.point]);
        points
            .chain(&mut timeline.face_target)
            .chain(&mut timeline.reached)
            .for_each(|point| *point += by);
        Ok(())
    }
}
