//! What a script does to a body.

use anyhz::glam::{DAffine3, DVec2, DVec3};
use anyhz::{Course, Input, Name, OpenAir, Track};
use anyhz_host::Stage;
use godot::prelude::*;

use super::Driver;
use super::moved::turned_foot;
use crate::body::host::Host;

impl<H: Host> Driver<H> {
    pub fn apply(&mut self, host: &mut H, method: &str, input: Input) {
        if Self::report(method, input.validate()).is_none() {
            return;
        }
        let is_only_held = match input {
            Input::Jump(held) => held == self.body.mover.is_jump_held(),
            Input::Crouch(held) => held == self.body.mover.is_crouch_held(),
            Input::Walk(_) | Input::Aim(_) | Input::Climb(_) | Input::WalkTo(_) => true,
            _ => false,
        };
        // A jump or a shove before the first advance must know whether the body is on a floor.
        if !is_only_held {
            self.take_in(host);
        }
        self.steering.take_if(|_| matches!(input, Input::Walk(_) | Input::WalkTo(_)));
        let mover = &mut self.body.mover;
        let applied = match &mut self.stock {
            Some(stock) => stock.apply(host, mover, &mut self.told, input),
            None => mover.apply(input),
        };
        Self::report(method, applied);
        if !is_only_held && self.stock.is_none() {
            self.anchor.show_velocity(host, mover.velocity());
        }
    }

    /// Applies a walk or a dash along a direction in the world.
    pub fn go(&mut self, host: &mut H, method: &str, direction: DVec3, input: fn(DVec2) -> Input) {
        if self.stock.is_none() && self.bearing.has_new_up(host) {
            self.take_in(host);
        }
        let mut own = self.body.mover.to_frame(direction);
        // A mover that trails the engine is upright, and its walk will turn with it as it takes over.
        let is_walk = matches!(input(DVec2::ZERO), Input::Walk(_));
        if is_walk && self.stock.is_some() && self.bearing.has_new_up(host) {
            let mut turned = self.body.mover;
            own = turned.set_up(host.up(), &OpenAir).map_or(own, |()| turned.to_frame(direction));
        }
        // A y that is not finite spoils the rest, and so is not let pass.
        self.apply(host, method, input(DVec2::new(own.x, own.z) + own.y * 0.0));
    }

    /// Gives the pose and velocity of a platform, which has this RID and ID, or takes them back.
    pub fn set_platform_course(
        &mut self,
        host: &mut H,
        platform: Option<(Rid, u64)>,
        course: Option<(DAffine3, DVec3)>,
    ) -> Option<()> {
        const METHOD: &str = "set_platform_course";
        let (body, owner) = Self::report(METHOD, platform.ok_or("the platform is null"))?;
        if let Some((pose, velocity)) = course {
            Self::report(
                METHOD,
                pose.is_finite().then_some(()).ok_or("the transform is not finite"),
            )?;
            Self::report(METHOD, Input::Velocity(velocity).validate())?;
        }
        Self::report(METHOD, self.open_surroundings(host))?;
        let track = course.map(|(pose, velocity)| {
            let mut course = Course::default();
            (course.time, course.velocity) = (self.body.mover.time().as_secs_f64(), velocity);
            Track::new(pose, course)
        });
        self.around.as_mut()?.scene.give_course(body, owner, track);
        // So it is an input, and a peer that has just been restored plans anew at the same instant.
        self.body.mover.world_changed();
        Some(())
    }

    /// Applies an input for one of the script's own timers or buttons.
    pub fn cue(&mut self, method: &str, name: &StringName, input: impl FnOnce(Name) -> Input) {
        let applied =
            Name::new(&name.to_string()).and_then(|name| self.body.mover.apply(input(name)));
        self.has_own_moves |= Self::report(method, applied).is_some();
    }

    pub fn steer(&mut self, stick: DVec2, yaw: f64) {
        if Self::report("steer", Input::Steer { stick, yaw, dt: 0.0 }.validate()).is_some() {
            self.steering = Some((stick, yaw));
        }
    }

    /// A yaw that is given at a time is that of its instant, and not of the frame's end.
    pub fn steer_at_once(&mut self) {
        if let Some((stick, yaw)) = self.steering.take() {
            Self::report("steer", self.body.mover.steer(stick, yaw, 0.0));
        }
    }

    pub fn teleport(&mut self, host: &mut H, origin: DVec3, velocity: DVec3) {
        let teleport = Input::Teleport { position: origin, velocity };
        if Self::report("teleport", teleport.validate()).is_none() {
            return;
        }
        // The node holds it until the mover can look at the world.
        if self.stock.is_some() && self.phase != super::Phase::Idle || !host.is_space_free() {
            host.set_origin(origin);
            host.set_velocity(velocity);
            return self.anchor.let_go();
        }
        self.take_over(host);
        let is_fit = self.sync(host, None);
        let Some(around) = self.around.as_mut().filter(|_| is_fit) else { return };
        let standing = self.stature.standing().foot;
        let foot = turned_foot(&self.body.mover, origin, standing, around.world());
        let teleported = self.body.mover.teleport(foot, velocity, around.world());
        if Self::report("teleport", teleported).is_some() {
            around.forget_path();
            self.show_all(host);
        }
    }
}
