//! What each input does to a timeline. One that changes nothing leaves the segment alone.

use core::time::Duration;

use glam::DVec3;

use super::plan::Plan;
use super::state::State;
use super::stride;
use super::timeline::Timeline;
use crate::clock::{self, Nanos};
use crate::error::Error;
use crate::limits::MAX_ACTIONS;
use crate::math;
use crate::mover::contact::{Path, step};
use crate::mover::controls::{Command, View};
use crate::mover::event::Action;
use crate::mover::input::Input;
use crate::mover::motion::Motion;
use crate::tuning::{Face, Tuning};
use crate::world::{self, World};

impl Timeline {
    /// Applies a valid input. Only a teleport and an up need the world.
    pub fn apply(&mut self, input: &Input, world: Option<&dyn World>) -> Result<(), Error> {
        let basis = self.state.body.basis;
        match *input {
            Input::Walk(walk) => {
                self.view = None;
                self.forget_destination();
                self.command(Command::Walk(walk));
            }
            Input::Jump(held) => self.command(Command::Jump(held)),
            Input::Crouch(held) => self.command(Command::Crouch(held)),
            Input::DropThrough => self.drop_through(),
            Input::Dash(direction) => self.command(Command::Dash(direction)),
            Input::Impulse(impulse) => self.command(Command::Impulse(basis.back_true(impulse))),
            // The way there and back would round a velocity that a game only repeats.
            Input::Velocity(velocity) if velocity == basis.out(self.motion().1) => {}
            Input::Velocity(velocity) => self.command(Command::Velocity(basis.back_true(velocity))),
            Input::Steer { stick, yaw, dt } => {
                self.forget_destination();
                let view = self.view.get_or_insert(View::new(yaw));
                view.read(stick, yaw, self.clock.now, clock::nearest(dt));
                let walk = view.walk();
                self.command(Command::Walk(walk));
            }
            Input::JumpWith(velocity) => self.command(Command::JumpWith(basis.back_true(velocity))),
            Input::Climb(climb) => self.set_climb(climb.clamp(-1.0, 1.0)),
            Input::Aim(aim) => {
                let aim = (aim / aim.abs().max_element()).normalize();
                if core::mem::replace(&mut self.aim, aim) != aim
                    && self.state.tuning.face == Face::Aim
                {
                    self.follow_face();
                }
            }
            Input::Tuning(ref tuning) => {
                self.has_news |= tuning != self.base.as_ref().unwrap_or(&self.state.tuning);
                match &mut self.base {
                    Some(base) => *base = *tuning,
                    None => self.put_in_force(tuning),
                }
            }
            Input::Override(Some(ref tuning)) => {
                self.base.get_or_insert(self.state.tuning);
                self.put_in_force(tuning);
            }
            Input::Override(None) => {
                if let Some(base) = self.base.take() {
                    self.put_in_force(&base);
                }
            }
            Input::Tether(tether) if [self.tether(), self.state.given_tether].contains(&tether) => {
            }
            Input::Tether(tether) => self.end_segment().tie(tether),
            Input::Announce(name, has_started) => {
                let action = if has_started { Action::Started(name) } else { Action::Ended(name) };
                if self.actions.try_push(action).is_some() {
                    return Err(Error::TooMany {
                        name: "events between advances",
                        max: MAX_ACTIONS,
                    });
                }
            }
            Input::Teleport { position, velocity } => {
                let world = world.ok_or(Error::NeedsWorld)?;
                self.state.check(world)?;
                self.end_segment();
                let is_upright = self.orient_at(position, world);
                let basis = self.state.body.basis;
                let (position, velocity) = (basis.back(position), basis.back_true(velocity));
                self.relocate(|state| state.place(position, velocity, world));
                if is_upright {
                    self.follow_up(world);
                }
                self.has_news = true;
            }
            Input::Button(name, held)
                if held != self.buttons.is_held(name) && self.actions.len() == MAX_ACTIONS =>
            {
                return Err(Error::TooMany { name: "presses between advances", max: MAX_ACTIONS });
            }
            Input::Button(name, held) => self.actions.extend(self.buttons.set(name, held)?),
            Input::StartTimer(name, seconds) => self.timers.start(name, self.clock.now, seconds)?,
            Input::StopTimer(name) => self.timers.stop(name),
            Input::Up(up) => self.set_up(up, world.ok_or(Error::NeedsWorld)?)?,
            Input::Carrier(carrier) => self.set_carrier(carrier),
            Input::Yaw(yaw) => self.set_yaw(yaw),
            Input::FaceToward(target) => {
                if core::mem::replace(&mut self.face_target, target) != target {
                    self.follow_face();
                }
            }
            Input::WalkTo(point) => self.walk_to(point),
            Input::StopMotion => self.stop_motion(),
            Input::MotionKey(key) => self.motion.add_key(key)?,
            Input::MotionMark(name, time) => self.motion.add_mark(name, time)?,
            Input::Play(play) => self.play(play),
            Input::MotionSpeed(speed) => self.set_motion_speed(speed),
            Input::Warp(target) => self.warp(target),
        }
        Ok(())
    }

    /// Refuses a log that would run out of room for timers or buttons, or has a bad motion.
    pub fn rehearse(&self, inputs: &[(Duration, Input)]) -> Result<(), Error> {
        let (mut timers, mut buttons, mut motion) = (self.timers, self.buttons, None);
        for (time, input) in inputs {
            let now = time.as_nanos() as Nanos;
            while timers.pop_ended(now).is_some() {}
            match *input {
                Input::Button(name, held) => _ = buttons.set(name, held)?,
                Input::StartTimer(name, seconds) => timers.start(name, now, seconds)?,
                Input::StopTimer(name) => timers.stop(name),
                Input::StopMotion => motion = Some(Motion::default()),
                Input::MotionKey(key) => motion.get_or_insert(self.motion).add_key(key)?,
                Input::MotionMark(name, time) => {
                    motion.get_or_insert(self.motion).add_mark(name, time)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Ends the segment only for a command that changes something. Games repeat their input every
    /// frame, and the path would otherwise depend on the frame rate.
    pub fn command(&mut self, command: Command) {
        let State { controls, body, .. } = &self.state;
        if !controls.would_change(command, body, self.elapsed(), || self.motion().1) {
            return;
        }
        self.has_news = true;
        if let Command::Walk(_) = command {
            let State { controls, body, tuning, .. } = &mut self.state;
            controls.apply(command, body, tuning);
            match self.stays_cornered() {
                true => self.follow_face(),
                false => _ = self.end_segment(),
            }
            return;
        }
        let State { controls, body, tuning, .. } = self.end_segment();
        // Refused presses may come without limit, and must not crowd out the rest.
        if let Some(action) = controls.apply(command, body, tuning)
            && !(action == Action::JumpRefused && self.actions.contains(&action))
        {
            self.actions.try_push(action);
        }
        if let Command::Crouch(true) = command {
            self.relocate(State::crawl_in);
        }
    }

    /// Whether a new walk leaves the plan as it is: to stand in a corner, none of which is a step.
    fn stays_cornered(&self) -> bool {
        let (Some(Plan { path: Path::Stride(planned), .. }), None) = (&self.plan, &self.playback)
        else {
            return false;
        };
        let body = &self.state.body;
        stride::cornered(&self.state) == Some(*planned)
            && !body.walls.iter().any(|wall| step::is_low(body, wall, body.position))
    }

    /// Puts the body somewhere else. If that is onto the ground or off it, it is an event, so that
    /// landings and leavings alternate. Where a body starts is none.
    pub fn relocate(&mut self, put: impl FnOnce(&mut State)) {
        let was_on_foot = self.state.body.is_on_foot();
        put(&mut self.state);
        if self.clock.now > 0 && self.state.body.is_on_foot() != was_on_foot {
            let change = if was_on_foot { Action::LeftGround } else { Action::Landed };
            self.actions.try_push(change);
        }
    }

    fn set_up(&mut self, up: DVec3, world: &dyn World) -> Result<(), Error> {
        let given = math::direction(up).filter(|up| *up != DVec3::Y);
        world::check_tilt(world, given.is_some())?;
        self.state.check(world)?;
        if core::mem::replace(&mut self.up.given, given) != given {
            self.end_segment();
            self.follow_up(world);
        }
        Ok(())
    }

    /// A carrier that changes its velocity takes the body along, as ground does.
    fn set_carrier(&mut self, carrier: Option<DVec3>) {
        let old = core::mem::replace(&mut self.state.controls.carrier, carrier);
        if old.is_some() && carrier.is_none() {
            self.state.controls.carried_at = self.clock.now;
        }
        let body = &self.state.body;
        let own = |velocity| body.build.mode.confine(body.basis.back_true(velocity));
        let Some(new) = carrier.map(own).filter(|_| carrier != old) else { return };
        if new != body.carried && !body.is_level() {
            let change = old.map_or(DVec3::ZERO, |old| new - own(old));
            let body = &mut self.end_segment().body;
            (body.velocity, body.carried) = (body.velocity + change, new);
        }
    }

    /// A body on foot ignores the climb, so a view that pitches each frame leaves its path alone.
    fn set_climb(&mut self, climb: f64) {
        if climb != self.state.controls.climb {
            let state =
                if self.state.body.build.is_flying { self.end_segment() } else { &mut self.state };
            state.controls.climb = climb;
            self.has_news = true;
        }
    }

    fn put_in_force(&mut self, tuning: &Tuning) {
        if *tuning != self.state.tuning {
            self.facing = self.facing.at(self.clock.now, &self.state.tuning);
            self.end_segment().set_tuning(*tuning);
        }
    }

    /// Asks for a drop, which needs the world and so waits until time next passes. On other ground
    /// it leaves the segment alone, since games ask in every frame that a key is held.
    pub fn drop_through(&mut self) {
        let State { body, .. } = &self.state;
        if body.is_grounded() && body.ground().is_some_and(|ground| ground.is_one_way) {
            self.end_segment().controls.is_dropping = true;
        }
    }
}
