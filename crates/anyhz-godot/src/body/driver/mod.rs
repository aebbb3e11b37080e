//! Keeps a mover and its node in step.

mod time;

use std::fmt::Display;
use std::time::Duration;

use anyhz::glam::{DVec2, DVec3};
use anyhz::{
    Advance, Error, Event, EventKind, Input, Mode, Move, Mover, Name, OpenAir, Tuning, World,
};
use anyhz_moves::Moves;
use godot::prelude::*;

use super::host::Host;
use super::outline::{Outline, Stature};
use super::pushing::Pushing;
use super::slide::{self, Slide};
use crate::convert::Units;
use crate::moves::AnyhzMoves;
use crate::physics::{Scene, Ticks};
use crate::push::AnyhzPush;
use crate::tuning::AnyhzTuning;

/// The default step is for a body of a person's height. A 2D body can be a few pixels tall, and
/// takes no more than this share of that unless it is tuned to.
const USUAL_STEP: f64 = 1.0 / 3.0;

pub struct Driver<H: Host> {
    pub mover: Mover,
    pub tuning: Option<Gd<AnyhzTuning>>,
    pub push: Option<Gd<AnyhzPush>>,
    pub move_set: Option<Gd<AnyhzMoves>>,
    /// The settings of the `move_set` as they were last read, with this body's memory.
    pub moves: Option<Moves>,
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
    /// The solid that it is drawn with, in the air too, so that a jump does not jolt.
    last_floor: Option<u64>,
    ticks: Ticks,
    pushing: Option<Pushing>,
    /// `None` while the node is unfit to move.
    scene: Option<Scene<H::Server>>,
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
            mover: Mover::new(Tuning::default(), DVec3::ZERO, &OpenAir)
                .expect("the default tuning is valid"),
            tuning: None,
            push: None,
            move_set: None,
            moves: None,
            zone_mask: u32::MAX,
            phase: Phase::Idle,
            event_time: 0.0,
            slide: None,
            fitted: Tuning::default(),
            steering: None,
            has_own_moves: false,
            stature: Stature::default(),
            written: None,
            last_floor: None,
            ticks: Ticks::default(),
            pushing: None,
            scene: None,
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
            Input::Jump(held) if held == self.mover.is_jump_held() => {}
            Input::Crouch(held) if held == self.mover.is_crouch_held() => {}
            Input::Aim(_) | Input::Climb(_) => {}
            // A jump or a shove before the first advance must know whether the body is on a floor.
            _ => self.take_in(host),
        }
        Self::report(method, self.mover.apply(input));
    }

    /// Applies an input for one of the script's own timers or buttons.
    pub fn cue(&mut self, method: &str, name: &StringName, input: impl FnOnce(Name) -> Input) {
        let applied = Name::new(&name.to_string()).and_then(|name| self.mover.apply(input(name)));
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
            .map_or_else(|| self.mover.velocity(), |slide| slide.velocity(&self.mover))
    }

    pub fn eye_offset(&self) -> DVec3 {
        self.stature.outline.foot + DVec3::Y * self.mover.eye_height()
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
            None => _ = Self::report("velocity", self.mover.set_velocity(wish)),
        }
    }

    pub fn teleport(&mut self, host: &mut H, origin: DVec3, velocity: DVec3) {
        let foot = self.sync(host).then_some(origin + self.stature.outline.foot);
        let Some((foot, scene)) = foot.zip(self.scene.as_mut()) else { return };
        if Self::report("teleport", self.mover.teleport(foot, velocity, scene)).is_some() {
            scene.forget_plan();
            self.last_floor = None;
            self.write(host);
        }
    }
}

/// Frames.
impl<H: Host> Driver<H> {
    pub fn begin(&mut self, host: &mut H, delta: f64, pilot: Pilot) -> Option<Advance<'static>> {
        let refusal = match self.phase {
            Phase::Idle if delta.is_finite() && delta >= 0.0 => Ok(()),
            Phase::Idle => Err(format!("delta must be finite and not negative, but is {delta}")),
            _ => Err("it is already advancing, so one of its signals cannot advance it".into()),
        };
        Self::report("advance", refusal)?;
        if host.node().is_inside_tree() {
            let start = self.mover.time().as_secs_f64();
            self.ticks.observe(start, start + delta, host.node());
        }
        self.sync(host).then_some(())?;
        let advance = Self::report("advance", self.mover.begin(delta))?;
        self.slide = (pilot == Pilot::Script).then(|| self.slide.take().unwrap_or_default());
        let wish = self.slide.as_mut().map(|slide| slide.begin(&self.mover));
        self.begin_pushing(host, wish, delta);
        self.phase = Phase::Advancing;
        Some(advance)
    }

    fn begin_pushing(&mut self, host: &H, wish: Option<DVec3>, delta: f64) {
        let Some((push, scene)) = self.push.as_ref().zip(self.scene.as_ref()) else {
            self.pushing = None;
            return;
        };
        let pushing = self.pushing.get_or_insert_with(|| Pushing::new(host));
        let begun = pushing.begin(push.bind().push, wish, &mut self.mover, scene, delta);
        Self::report("advance", begun);
    }

    /// Moves the body and its node to the next event.
    pub fn next(&mut self, host: &mut H, advance: &mut Advance) -> Result<Option<Event>, Error> {
        let Some(scene) = &mut self.scene else { return Ok(None) };
        if let Some((stick, yaw)) = self.steering.take() {
            self.mover.steer(stick, yaw, (advance.end() - self.mover.time()).as_secs_f64())?;
        }
        if self.slide.is_some() {
            self.mover.set_tuning(slide::coasting(self.fitted))?;
        }
        let next = loop {
            let Some(tick) = self.ticks.next().filter(|_| scene.is_lively()) else {
                self.ticks.take_all();
                break advance.next(&mut self.mover, &scene.witnessed());
            };
            let time = Duration::try_from_secs_f64(tick.time).unwrap_or_default();
            match advance.next_by(time, &mut self.mover, &scene.witnessed()) {
                Ok(None) => self.ticks.take(tick),
                event => break event,
            }
            if scene.tick(tick) {
                self.mover.world_changed();
            }
        };
        if let Ok(Some(event)) = &next {
            Self::report("advance", self.moves.react(event, &mut self.mover, scene));
            self.event_time = event.time.as_secs_f64();
            self.pushing.iter().for_each(|pushing| pushing.hear(event));
            if let (Some(slide), EventKind::Contact { .. }) = (&mut self.slide, event.kind) {
                slide.has_collided = true;
            }
        }
        if !matches!(next, Ok(Some(Event { kind: EventKind::Changed, .. }))) {
            self.write(host);
        }
        next
    }

    pub fn end(&mut self) {
        if let (Some(slide), Phase::Advancing) = (&mut self.slide, self.phase) {
            slide.end(&self.mover);
        }
        if let Some((pushing, scene)) = self.pushing.as_ref().zip(self.scene.as_ref()) {
            pushing.end(&self.mover, scene.space());
        }
        self.phase = Phase::Idle;
    }

    /// Lets something else act on the mover, among the solids that it collides with.
    pub fn lend<T>(&mut self, act: impl FnOnce(&mut Mover, &dyn World) -> T) -> Option<T> {
        Some(act(&mut self.mover, self.scene.as_ref()?))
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
        self.mover.world_changed();
        self.scene.iter_mut().for_each(Scene::doubt);
    }

    /// Takes in the node's shape and tuning, any move by a script, and any change in the world.
    /// False if the node is unfit.
    fn sync(&mut self, host: &mut H) -> bool {
        let fault = self.try_sync(host).err().map(|fault| fault.to_string());
        if let Some(fault) = &fault {
            self.scene = None;
            if self.fault.as_ref() != Some(fault) {
                godot_error!("{} \"{}\" cannot move. {fault}", H::NAME, host.node().get_name());
            }
        }
        self.fault = fault;
        self.fault.is_none()
    }

    fn try_sync(&mut self, host: &mut H) -> Result<(), Box<dyn std::error::Error>> {
        if !godot::init::is_main_thread() {
            return Err("It must be moved from the main thread.".into());
        }
        let (node, units) = (host.physics_node(), host.units());
        let outdated = self.scene.take_if(|scene| !scene.serves(node, units));
        if self.scene.is_none() {
            self.pushing = None;
            let unfit = "It must be in the scene tree, with its physics space free to query.";
            self.scene
                .insert(Scene::open(node, units).ok_or(unfit)?)
                .follow_ticks(&host.node().get_tree());
        }
        self.stature.update(&self.mover, || host.outline())?;
        let tuning = self.tuning.as_ref().map_or_else(Tuning::default, |given| given.bind().tuning);
        let tuning = self.fit(host, tuning);
        self.has_own_moves |= self.phase == Phase::Advancing && tuning != self.fitted;
        let is_sliding = self.slide.is_some() && self.phase == Phase::Advancing;
        if tuning != *self.mover.tuning() && !is_sliding {
            self.mover.set_tuning(tuning)?;
        }
        self.fitted = tuning;

        let (origin, Some(scene)) = (host.origin(), &mut self.scene) else { return Ok(()) };
        let foot = origin + self.stature.outline.foot;
        if self.written != Some(origin) {
            Input::Teleport { position: foot, velocity: DVec3::ZERO }.validate()?;
            scene.forget_plan();
        }
        scene.let_solids_give_way(self.push.is_some().then_some(foot));
        if scene.look(foot, tuning.height, self.mover.time().as_secs_f64(), self.ticks)
            || outdated.is_some()
        {
            self.mover.world_changed();
        }
        if scene.look_for_zones(self.zone_mask) {
            self.mover.zones_changed();
        }
        if self.written != Some(origin) {
            self.mover.teleport(foot, self.mover.velocity(), scene)?;
            self.last_floor = None;
            self.write(host);
        }
        if let Some(wish) = self.slide.as_mut().and_then(Slide::take_wish) {
            self.mover.set_velocity(wish + self.mover.ground_velocity())?;
        }
        Ok(self.take_in_moves()?)
    }

    /// Under `move_and_slide` there are none, since the script owns the velocity.
    fn take_in_moves(&mut self) -> Result<(), Error> {
        let set = self.move_set.as_ref().filter(|_| self.slide.is_none());
        let (true, Some(scene)) = (set.is_some() || self.moves.is_some(), &self.scene) else {
            return Ok(());
        };
        let mut moves = self.moves.unwrap_or_default();
        moves.adopt(&set.map(|set| set.bind().settings()).unwrap_or_default());
        if Some(moves) != self.moves || set.is_none() {
            moves.refresh(&mut self.mover, scene)?;
            self.moves = set.map(|_| moves);
        }
        Ok(())
    }

    /// A tuning, with the size and mode that the node gives.
    fn fit(&self, host: &H, mut tuning: Tuning) -> Tuning {
        let Outline { shape, radius, height, .. } = self.stature.outline;
        (tuning.shape, tuning.radius, tuning.height) = (shape, radius, height);
        tuning.mode = host.mode();
        if tuning.mode == Mode::SideView && tuning.step_height == Tuning::default().step_height {
            tuning.step_height = tuning.step_height.min(height * USUAL_STEP);
        }
        tuning
    }

    fn write(&mut self, host: &mut H) {
        self.last_floor = self.mover.ground().map(|ground| ground.solid).or(self.last_floor);
        let (foot, time) = (self.mover.position(), self.mover.time().as_secs_f64());
        let drawn = self.scene.as_ref().filter(|scene| scene.is_lively()).and_then(|scene| {
            scene.to_drawn(self.last_floor?, time, self.ticks.blend(host.node()))
        });
        let foot = drawn.map_or(foot, |drawn| drawn.transform_point3(foot));
        host.set_origin(foot - self.stature.outline.foot);
        self.written = Some(host.origin());
    }

    fn report<T>(method: &str, outcome: Result<T, impl Display>) -> Option<T> {
        crate::report(format_args!("{}.{method}", H::NAME), outcome)
    }
}
