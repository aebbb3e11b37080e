//! Keeps a mover and its node in step.

use std::fmt::Display;

use anyhz::glam::{DVec2, DVec3};
use anyhz::{Advance, Error, Event, EventKind, Input, Mover, Name, OpenAir, Tuning, World};
use godot::prelude::*;

use super::host::Host;
use super::outline::Outline;
use super::ticks::Ticks;
use crate::convert::Units;
use crate::physics::{Neighbours, Scene};
use crate::tuning::AnyhzTuning;

pub struct Driver {
    pub mover: Mover,
    pub tuning: Option<Gd<AnyhzTuning>>,
    pub phase: Phase,
    /// The time of the last event that was signalled, in seconds.
    pub event_time: f64,
    /// A stick and a yaw that wait to learn how long the frame is.
    steering: Option<(DVec2, f64)>,
    /// Whether a script has made moves of its own. The tuning is then state, and not a setting.
    has_moves: bool,
    outline: Outline,
    /// Where the node was last put. If it is anywhere else, a script has moved it.
    written: Option<DVec3>,
    ticks: Ticks,
    neighbours: Option<Neighbours>,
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

impl Default for Driver {
    fn default() -> Self {
        Self {
            mover: Mover::new(Tuning::default(), DVec3::ZERO, &OpenAir)
                .expect("the default tuning is valid"),
            tuning: None,
            phase: Phase::Idle,
            event_time: 0.0,
            steering: None,
            has_moves: false,
            outline: Outline::default(),
            written: None,
            ticks: Ticks::default(),
            neighbours: None,
            fault: None,
        }
    }
}

fn report<H: Host, T>(method: &str, outcome: Result<T, impl Display>) -> Option<T> {
    crate::report(format_args!("{}.{method}", H::NAME), outcome)
}

impl Driver {
    pub fn apply<H: Host>(&mut self, host: &mut H, method: &str, input: Input) {
        if report::<H, _>(method, input.validate()).is_none() {
            return;
        }
        match input {
            Input::Walk(_) => self.steering = None,
            Input::Jump(held) if held == self.mover.is_jump_held() => {}
            // A jump or a shove before the first advance must know whether the body is on a floor.
            _ => self.take_in(host),
        }
        report::<H, _>(method, self.mover.apply(input));
    }

    /// Applies an input for one of the script's own timers or buttons.
    pub fn cue<H: Host>(
        &mut self,
        method: &str,
        name: &StringName,
        input: impl FnOnce(Name) -> Input,
    ) {
        let applied = Name::new(&name.to_string()).and_then(|name| self.mover.apply(input(name)));
        self.has_moves |= report::<H, _>(method, applied).is_some();
    }

    pub fn steer<H: Host>(&mut self, stick: DVec2, yaw: f64) {
        if report::<H, _>("steer", Input::Steer { stick, yaw, dt: 0.0 }.validate()).is_some() {
            self.steering = Some((stick, yaw));
        }
    }

    /// A part that is as `velocity` showed it keeps all its digits, so `velocity.y = 7` sets y alone.
    pub fn set_velocity<H: Host>(&mut self, host: &mut H, wish: DVec3) {
        self.take_in(host);
        let (velocity, units) = (self.mover.velocity(), host.units());
        let is_untouched = wish.cmpeq(units.meters(units.vector(velocity)));
        self.apply(host, "velocity", Input::Velocity(DVec3::select(is_untouched, velocity, wish)));
    }

    pub fn begin<H: Host>(&mut self, host: &mut H, delta: f64) -> Option<Advance<'static>> {
        let refusal = match self.phase {
            Phase::Idle if delta.is_finite() && delta >= 0.0 => Ok(()),
            Phase::Idle => Err(format!("delta must be finite and not negative, but is {delta}")),
            _ => Err("it is already advancing, so one of its signals cannot advance it".into()),
        };
        report::<H, _>("advance", refusal)?;
        let end = self.mover.time().as_secs_f64() + delta;
        let ticked = host.node().is_inside_tree() && self.ticks.observe(end, host.node());
        let scene = self.sync(host)?;
        if ticked && self.neighbours.as_ref().is_some_and(|old| scene.has_departed_from(old)) {
            self.mover.world_changed();
        }
        let advance = report::<H, _>("advance", self.mover.begin(delta))?;
        self.phase = Phase::Advancing;
        Some(advance)
    }

    /// Takes in what a handler has changed, and moves the body and its node to the next event.
    pub fn next(
        &mut self,
        host: &mut impl Host,
        advance: &mut Advance,
    ) -> Result<Option<Event>, Error> {
        let Some(scene) = self.sync(host) else { return Ok(None) };
        if let Some((stick, yaw)) = self.steering.take() {
            self.mover.steer(stick, yaw, (advance.end() - self.mover.time()).as_secs_f64())?;
        }
        let next = advance.next(&mut self.mover, &scene);
        self.neighbours = scene.into_neighbours().or(self.neighbours.take());
        self.write(host);
        if let Ok(Some(event)) = next {
            self.event_time = event.time.as_secs_f64();
        }
        next
    }

    /// Lets something else act on the mover, among the solids that it collides with.
    pub fn lend(&mut self, host: &mut impl Host, act: impl FnOnce(&mut Mover, &dyn World)) {
        if let Some(scene) = self.sync(host) {
            act(&mut self.mover, &scene);
        }
    }

    pub fn teleport<H: Host>(&mut self, host: &mut H, origin: DVec3, velocity: DVec3) {
        let Some(scene) = self.sync(host) else { return };
        let moved = self.mover.teleport(origin + self.outline.foot, velocity, &scene);
        if report::<H, _>("teleport", moved).is_some() {
            self.write(host);
        }
    }

    pub fn predict_landing<H: Host>(&mut self, host: &mut H, seconds: f64) -> VarDictionary {
        let predicted = self.sync(host).map(|scene| self.mover.predict_landing(seconds, &scene));
        match predicted.and_then(|predicted| report::<H, _>("predict_landing", predicted)?) {
            Some(Event {
                time, position, kind: EventKind::Landed { impact_speed, .. }, ..
            }) => vdict! {
                "time" => (time - self.mover.time()).as_secs_f64(),
                "position" => &host.units().vector(position - self.outline.foot).to_variant(),
                "impact_speed" => impact_speed * host.units().scale(),
            },
            _ => VarDictionary::new(),
        }
    }

    pub fn save<H: Host>(&mut self, host: &mut H) -> PackedByteArray {
        self.sync(host);
        report::<H, _>("save_state", serde_json::to_vec(&self.mover)).unwrap_or_default().into()
    }

    pub fn restore<H: Host>(&mut self, host: &mut H, state: &PackedByteArray) -> bool {
        let parsed = serde_json::from_slice::<Mover>(state.as_slice())
            .map_err(|error| format!("this is not a saved state: {error}"));
        let restored =
            report::<H, _>("restore_state", parsed).filter(|_| self.sync(host).is_some());
        let Some(mover) = restored else { return false };
        self.has_moves |= mover.timers().next().is_some();
        if self.has_moves && self.fitted(host, *mover.tuning()) != *self.mover.tuning() {
            self.tuning = Some(AnyhzTuning::holding(*mover.tuning()));
        }
        (self.mover, self.ticks, self.neighbours) = (mover, Ticks::default(), None);
        self.ticks.known_at = mover.time().as_secs_f64();
        if self.phase == Phase::Advancing {
            self.phase = Phase::Restored;
        }
        self.write(host);
        true
    }

    /// Brings the mover up to date with a node that is in the tree.
    pub fn take_in(&mut self, host: &mut impl Host) {
        if host.node().is_inside_tree() {
            self.sync(host);
        }
    }

    /// Takes in the node's shape, tuning and any move by a script. `None` if the node is unfit.
    fn sync<H: Host>(&mut self, host: &mut H) -> Option<Scene<H::Space>> {
        let synced = self.try_sync(host);
        let fault = synced.as_ref().err().map(ToString::to_string);
        if let Some(fault) = fault.as_ref().filter(|&fault| self.fault.as_ref() != Some(fault)) {
            godot_error!("{} \"{}\" cannot move. {fault}", H::NAME, host.node().get_name());
        }
        self.fault = fault;
        synced.ok()
    }

    fn try_sync<H: Host>(
        &mut self,
        host: &mut H,
    ) -> Result<Scene<H::Space>, Box<dyn std::error::Error>> {
        let space = host
            .space()
            .ok_or("It must be in the scene tree, with its physics space free to query.")?;
        let scene = Scene::new(space, self.ticks.known_at);
        // A script may shrink the shape to match a crouch, and that is not the standing size.
        if !self.mover.is_crouching() || self.written.is_none() {
            self.outline = host.outline()?;
        }
        let tuning = self.tuning.as_ref().map_or_else(Tuning::default, |given| given.bind().tuning);
        let tuning = self.fitted(host, tuning);
        self.has_moves |= self.phase == Phase::Advancing && tuning != *self.mover.tuning();
        self.mover.set_tuning(tuning)?;
        if self.written != Some(host.origin()) {
            self.mover.teleport(
                host.origin() + self.outline.foot,
                self.mover.velocity(),
                &scene,
            )?;
            self.write(host);
        }
        Ok(scene)
    }

    /// A tuning, with the size and mode that the node gives.
    fn fitted(&self, host: &impl Host, mut tuning: Tuning) -> Tuning {
        let Outline { radius, height, .. } = self.outline;
        (tuning.radius, tuning.height, tuning.mode) = (radius, height, host.mode());
        tuning
    }

    fn write(&mut self, host: &mut impl Host) {
        host.set_origin(self.mover.position() - self.outline.foot);
        self.written = Some(host.origin());
    }
}
