//! Root motion, facing, destinations and the camera.

use anyhz::glam::{DQuat, DVec3};
use anyhz::{Input, OpenAir, World};
use anyhz_host::Stage;
use godot::prelude::*;

use super::Driver;
use crate::body::host::Host;
use crate::convert::Units;
use crate::root_motion::AnyhzMotion;

const NO_CAMERA: &str = "the body has no orbit_tuning";

impl<H: Host> Driver<H> {
    pub fn play_motion(&mut self, host: &mut H, motion: Option<Gd<AnyhzMotion>>) -> Option<()> {
        let motion = Self::report("play_motion", motion.ok_or("the motion is null"))?;
        self.take_over(host);
        self.take_in(host);
        let mover = &mut self.body.mover;
        Self::report("play_motion", self.bearing.hand_over(host, mover))?;
        let axes = self.bearing.axes_of_motion(host);
        let place = |point| axes * host.units().meters(H::vector_of(point));
        let mut motion = Self::report(
            &format!("play_motion(\"{}\")", motion.bind().name()),
            motion.bind().bake(host.node(), place),
        )?;
        motion.play.follows_facing = host.can_face();
        Self::report("play_motion", mover.play_motion(&motion))?;
        self.anchor.show_velocity(host, mover.velocity());
        Some(())
    }

    pub fn warp_motion(&mut self, host: &mut H, origin: DVec3) {
        self.take_in(host);
        let foot = origin + self.foot_offset();
        Self::report("warp_motion", self.body.mover.warp_motion(foot));
    }

    pub fn walk_to(&mut self, host: &mut H, origin: DVec3) {
        if !self.anchor.is_placed() {
            self.take_in(host);
        }
        self.apply(host, "walk_to", Input::WalkTo(origin + self.foot_offset()));
    }

    pub fn walk_at(&mut self, host: &mut H, velocity: DVec3) {
        if !self.anchor.is_placed() {
            self.take_in(host);
        }
        let (mover, tuning) = (&self.body.mover, self.body.mover.tuning_in_force());
        let speed = match (mover.is_grounded(), mover.is_crouching()) {
            (true, true) => tuning.ground.speed * tuning.crouch_speed_scale,
            (true, false) => tuning.ground.speed,
            (false, _) => tuning.air.speed,
        };
        let direction = velocity * if speed > 0.0 { speed.recip() } else { 0.0 };
        self.go(host, "set_walk_velocity", direction, Input::Walk);
    }

    pub fn face_toward(&mut self, host: &mut H, target: Option<DVec3>) {
        if Self::report("face_toward", Input::FaceToward(target).validate()).is_some() {
            self.bearing.has_target = target.is_some();
            self.apply(host, "face_toward", Input::FaceToward(target));
        }
    }

    /// Acts on the camera, if there is one.
    pub fn with_camera<T>(
        &mut self,
        host: &mut H,
        method: &str,
        act: impl FnOnce(&mut anyhz_host::Camera, &anyhz::Mover, &dyn World) -> T,
    ) -> Option<T> {
        if self.body.followers.camera.is_none() || !self.anchor.is_placed() {
            self.take_in(host);
        }
        let around = self.around.as_ref().filter(|_| host.is_space_free());
        let world = around.map_or(&OpenAir as &dyn World, |around| around.world());
        let camera = Self::report(method, self.body.followers.camera.as_mut().ok_or(NO_CAMERA))?;
        Some(act(camera, &self.body.mover, world))
    }

    /// Where the camera is drawn: with the node, which keeps to where its floor is drawn.
    pub fn view(&mut self, host: &mut H) -> Option<(DVec3, DQuat)> {
        let view = self
            .with_camera(host, "get_camera_transform", |it, mover, world| it.view(mover, world))?;
        Some((view.position + (self.foot(host) - self.body.mover.drawn_pose().0), view.rotation))
    }
}
