//! Keeps a mover and its node in step.

mod time;

use std::fmt::Display;

use anyhz::glam::{DVec2, DVec3};
use anyhz::{Event, EventKind, Input, Mover, Name, Tuning, World};
use anyhz_host::{Character, Frame};
use godot::prelude::*;

use super::host::Host;
use super::outline::Stature;
use super::pushing::Pushing;
use super::settings::Settings;
use super::slide::{self, Slide};
use super::surroundings::Surroundings;
use crate::convert::Units;
use crate::physics::Ticks;

pub struct Driver<H: Host> {
    pub body: Character,
    pub settings: Settings,
    pub zone_mask: u32,
    pub phase: Phase,
    /// The time of the last event that was signalled, in seconds.
    pub event_time: f64,
    /// `Some` if the last move was `move_and_slide`.
    pub slide: Option<Slide>,
    /// The tuning when it was last read, fitted to the node.
    fitted: Tuning,
    /// A stick and a yaw that wait to learn how long the frame is.
    steering: Option<(DVec2, f64)>,
    /// Whether a script has made moves of its own. The tuning is then state, and not a setting.
    has_own_moves: bool,
    stature: Stature,
    /// Where the node was last put. If it is anywhere else, a script has moved it.
    written: Option<DVec3>,
    pushing: Option<Pushing>,
    /// `None` while the node is unfit to move.
    around: Option<Surroundings<H>>,
    /// What was last wrong with the node, so that it is said once and not every frame.
    fault: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Idle,
    Advancing,
    /// A handler has put the body at another time, so its frame cannot go on.
    Restored,
}

/// Who moves the body through a frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Pilot {
    Tuning,
    Script,
}

impl<H: Host> Default for Driver<H> {
    fn default() -> Self {
        Self {
            body: Character::default(),
            settings: Settings::default(),
            zone_mask: u32::MAX,
            phase: Phase::Idle,
            event_time: 0.0,
            slide: None,
            fitted: Tuning::default(),
            steering: None,
            has_own_moves: false,
            stature: Stature::default(),
            written: None,
            pushing: None,
            around: None,
            fault: None,
        }
    }
}

/// Input.
impl<H: Host> Driver<H> {
    pub fn apply(&mut self, host: &mut H, method: &str, input: Input) {
        if Self::report(method, input.validate()).is_none() {
            return;
        }
        match input {
            Input::Walk(_) => self.steering = None,
            Input::Jump(held) if held == self.body.mover.is_jump_held() => {}
            Input::Crouch(held) if held == self.body.mover.is_crouch_held() => {}
            Input::Aim(_) | Input::Climb(_) => {}
            // A jump or a shove before the first advance must know whether the body is on a floor.
            _ => self.take_in(host),
        }
        Self::report(method, self.body.mover.apply(input));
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

    pub fn velocity(&self) -> DVec3 {
        self.slide
            .as_ref()
            .map_or_else(|| self.body.mover.velocity(), |slide| slide.velocity(&self.body.mover))
    }

    pub fn eye_offset(&self) -> DVec3 {
        self.stature.outline.foot + DVec3::Y * self.body.mover.eye_height()
    }

    /// A part that is as `velocity` showed it keeps all its digits, so `velocity.y = 7` sets y alone.
    pub fn set_velocity(&mut self, host: &mut H, wish: DVec3) {
        if Self::report("velocity", Input::Velocity(wish).validate()).is_none() {
            return;
        }
        if self.slide.is_none() {
            self.take_in(host);
        }
        let (velocity, units) = (self.velocity(), host.units());
        let is_untouched = wish.cmpeq(units.meters(units.vector(velocity)));
        let wish = DVec3::select(is_untouched, velocity, wish);
        match &mut self.slide {
            Some(slide) => slide.wish = Some(wish),
            None => _ = Self::report("velocity", self.body.mover.set_velocity(wish)),
        }
    }

    pub fn teleport(&mut self, host: &mut H, origin: DVec3, velocity: DVec3) {
        let foot = self.sync(host).then_some(origin + self.stature.outline.foot);
        let Some((foot, around)) = foot.zip(self.around.as_mut()) else { return };
        if Self::report("teleport", self.body.mover.teleport(foot, velocity, &around.scene))
            .is_some()
        {
            around.forget_path();
            self.write(host);
        }
    }
}

/// Frames.
impl<H: Host> Driver<H> {
    pub fn begin(&mut self, host: &mut H, delta: f64, pilot: Pilot) -> Option<Frame<'static>> {
        let refusal = match self.phase {
            Phase::Idle if delta.is_finite() && delta >= 0.0 => Ok(()),
            Phase::Idle => Err(format!("delta must be finite and not negative, but is {delta}")),
            _ => Err("it is already advancing, so one of its signals cannot advance it".into()),
        };
        Self::report("advance", refusal)?;
        let start = self.body.mover.time().as_secs_f64();
        self.sync_for(host, Some((start, start + delta))).then_some(())?;
        let advance = Self::report("advance", self.body.mover.begin(delta))?;
        self.slide = (pilot == Pilot::Script).then(|| self.slide.take().unwrap_or_default());
        let wish = self.slide.as_mut().map(|slide| slide.begin(&self.body.mover));
        self.begin_pushing(host, wish, delta);
        self.phase = Phase::Advancing;
        Some(Frame::new(advance))
    }

    fn begin_pushing(&mut self, host: &H, wish: Option<DVec3>, delta: f64) {
        let Some((push, around)) = self.body.push.zip(self.around.as_ref()) else {
            self.pushing = None;
            return;
        };
        let pushing = self.pushing.get_or_insert_with(|| Pushing::new(host));
        Self::report(
            "advance",
            pushing.begin(push, wish, &mut self.body.mover, &around.scene, delta),
        );
    }

    /// Moves the body and its node to the next event.
    pub fn next(&mut self, host: &mut H, frame: &mut Frame) -> Option<Event> {
        if let Some((stick, yaw)) = self.steering.take() {
            let left = frame.advance.end().saturating_sub(self.body.mover.time());
            frame.note(self.body.mover.steer(stick, yaw, left.as_secs_f64()));
        }
        if self.slide.is_some() {
            frame.note(self.body.mover.set_tuning(slide::coasting(self.fitted)));
        }
        let next = frame.next(&mut self.body, self.around.as_mut()?);
        if let Some(event) = &next {
            self.event_time = event.time.as_secs_f64();
            self.pushing.iter().for_each(|pushing| pushing.hear(event));
            if let (Some(slide), EventKind::Contact { .. }) = (&mut self.slide, event.kind) {
                slide.has_collided = true;
            }
        }
        if next.is_none_or(|event| event.kind != EventKind::Changed) {
            self.write(host);
        }
        next
    }

    pub fn end(&mut self) {
        if let (Some(slide), Phase::Advancing) = (&mut self.slide, self.phase) {
            slide.end(&self.body.mover);
        }
        if let Some((pushing, around)) = self.pushing.as_ref().zip(self.around.as_ref()) {
            pushing.end(&self.body.mover, around.scene.space());
        }
        self.phase = Phase::Idle;
    }

    /// Lets something else act on the mover, among the solids that it collides with.
    pub fn lend<T>(&mut self, act: impl FnOnce(&mut Mover, &dyn World) -> T) -> Option<T> {
        Some(act(&mut self.body.mover, &self.around.as_ref()?.scene))
    }
}

/// The node.
impl<H: Host> Driver<H> {
    /// Brings the mover up to date with a node that is in the tree.
    pub fn take_in(&mut self, host: &mut H) {
        if host.node().is_inside_tree() {
            self.sync(host);
        }
    }

    pub fn forget_world(&mut self) {
        self.body.mover.world_changed();
        self.around.iter_mut().for_each(|around| around.scene.doubt());
    }

    /// Takes in the node's shape and tuning, any move by a script, and any change in the world.
    /// False if the node is unfit.
    fn sync(&mut self, host: &mut H) -> bool {
        self.sync_for(host, None)
    }

    /// The same, as a frame begins that has these ends, in seconds.
    fn sync_for(&mut self, host: &mut H, frame: Option<(f64, f64)>) -> bool {
        let fault = self.try_sync(host, frame).err().map(|fault| fault.to_string());
        if let Some(fault) = &fault {
            self.around = None;
            if self.fault.as_ref() != Some(fault) {
                godot_error!("{} \"{}\" cannot move. {fault}", H::NAME, host.node().get_name());
            }
        }
        self.fault = fault;
        self.fault.is_none()
    }

    fn try_sync(
        &mut self,
        host: &mut H,
        frame: Option<(f64, f64)>,
    ) -> Result<(), Box<dyn std::error::Error>> {
        if !godot::init::is_main_thread() {
            return Err("It must be moved from the main thread.".into());
        }
        let outdated =
            self.around.take_if(|it| !it.scene.serves(host.physics_node(), host.units()));
        if self.around.is_none() {
            let ticks = outdated.inspect(|_| self.body.mover.world_changed()).map(|it| it.ticks);
            let ticks = ticks.unwrap_or(Ticks::at(self.body.mover.time().as_secs_f64()));
            (self.pushing, self.around) = (None, Surroundings::open(host, ticks));
        }
        let unfit = "It must be in the scene tree, with its physics space free to query.";
        let around = self.around.as_mut().ok_or(unfit)?;
        frame.inspect(|&(start, end)| around.ticks.observe(start, end, host.node()));
        self.stature.update(&self.body.mover, || host.outline())?;
        let mut setup = self.settings.read(self.stature.outline, host.mode());
        self.has_own_moves |= self.phase == Phase::Advancing && setup.tuning != self.fitted;
        self.fitted = setup.tuning;
        if self.slide.is_some() {
            setup.moves = None;
            if self.phase == Phase::Advancing {
                setup.tuning = slide::coasting(setup.tuning);
            }
        }
        self.body.accept(&mut setup, |error| {
            let name = host.node().get_name();
            godot_error!("{} \"{name}\" keeps its last good setting: {error}", H::NAME);
        })?;

        let origin = host.origin();
        let (foot, is_moved) = (origin + self.stature.outline.foot, self.written != Some(origin));
        if is_moved {
            Input::Teleport { position: foot, velocity: DVec3::ZERO }.validate()?;
            around.forget_path();
        }
        around.look(&mut self.body.mover, foot, setup.push.is_some(), self.zone_mask);
        if is_moved {
            self.body.mover.teleport(foot, self.body.mover.velocity(), &around.scene)?;
        }
        if let Some(wish) = self.slide.as_mut().and_then(Slide::take_wish) {
            self.body.mover.set_velocity(wish + self.body.mover.ground_velocity())?;
        }
        self.body.set_moves(setup.moves.as_ref(), &around.scene)?;
        if is_moved {
            self.write(host);
        }
        Ok(())
    }

    fn write(&mut self, host: &mut H) {
        let Some(around) = &mut self.around else { return };
        host.set_origin(around.drawn_foot(host, &self.body.mover) - self.stature.outline.foot);
        self.written = Some(host.origin());
    }

    fn report<T>(method: &str, outcome: Result<T, impl Display>) -> Option<T> {
        crate::report(format_args!("{}.{method}", H::NAME), outcome)
    }
}
