//! What a script does to a body.

use anyhz::glam::{DVec2, DVec3};
use anyhz::{Input, Name};
use anyhz_host::Stage;
use godot::prelude::*;

use super::Driver;
use crate::body::host::Host;

impl<H: Host> Driver<H> {
    pub fn apply(&mut self, host: &mut H, method: &str, input: Input) {
        if Self::report(method, input.validate()).is_none() {
            return;
        }
        let is_only_held = match input {
            Input::Jump(held) => held == self.body.mover.is_jump_held(),
            Input::Crouch(held) => held == self.body.mover.is_crouch_held(),
            _ => matches!(input, Input::Walk(_) | Input::Aim(_) | Input::Climb(_)),
        };
        // A jump or a shove before the first advance must know whether the body is on a floor.
        if !is_only_held {
            self.take_in(host);
        }
        self.steering.take_if(|_| matches!(input, Input::Walk(_)));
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
        let foot = self.sync(host, None).then(|| origin + self.stature.standing().foot);
        let Some((foot, around)) = foot.zip(self.around.as_mut()) else { return };
        let teleported = self.body.mover.teleport(foot, velocity, around.world());
        if Self::report("teleport", teleported).is_some() {
            around.forget_path();
            self.show_all(host);
        }
    }
}
