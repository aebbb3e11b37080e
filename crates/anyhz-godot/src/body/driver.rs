//! Keeps a mover and its node in step.

use std::error::Error;

use anyhz::glam::DVec3;
use anyhz::{Event, EventKind, Input, Mover, OpenAir, Tuning};
use godot::classes::Engine;
use godot::prelude::*;

use super::{Host, Outline};
use crate::convert::object;
use crate::physics::{Neighbours, Scene};
use crate::report;
use crate::tuning::AnyhzTuning;

pub struct Driver {
    pub mover: Mover,
    pub tuning: Option<Gd<AnyhzTuning>>,
    /// The time of the last event that was signalled, in seconds.
    pub event_time: f64,
    outline: Outline,
    /// Where the node was last put. If it is anywhere else, a script has moved it.
    written: Option<DVec3>,
    ticks: Ticks,
    neighbours: Option<Neighbours>,
    /// What was last wrong with the node, so that it is said once and not every frame.
    fault: Option<String>,
}

/// A signal to emit, once the body is free to be called from it.
pub struct Emission {
    pub time: f64,
    pub name: &'static str,
    pub arguments: Vec<Variant>,
}

/// Ties the physics ticks to a clock that is advanced by frames.
#[derive(Default)]
pub struct Ticks {
    tick: Option<u64>,
    /// The time on that clock, in seconds, that the latest tick stands for.
    pub known_at: f64,
}

impl Ticks {
    /// Takes note of a frame that ends at `end`, and says whether a tick has run since the last.
    /// Solids are timed so that at `end` they are where they are drawn.
    pub fn observe(&mut self, end: f64, node: &Gd<Node>) -> bool {
        let engine = Engine::singleton();
        let is_new =
            self.tick.replace(engine.get_physics_frames()) != Some(engine.get_physics_frames());
        if is_new {
            let behind = if node.get_tree().is_physics_interpolation_enabled() { 1.0 } else { 0.0 };
            let ticks_since = if engine.is_in_physics_frame() {
                0.0
            } else {
                engine.get_physics_interpolation_fraction() - behind
            };
            self.known_at = end - ticks_since * node.get_physics_process_delta_time();
        }
        is_new
    }
}

impl Default for Driver {
    fn default() -> Self {
        Self {
            mover: Mover::new(Tuning::default(), DVec3::ZERO, &OpenAir)
                .expect("the default tuning is valid"),
            tuning: None,
            event_time: 0.0,
            outline: Outline::default(),
            written: None,
            ticks: Ticks::default(),
            neighbours: None,
            fault: None,
        }
    }
}

impl Driver {
    pub fn apply<H: Host>(&mut self, host: &H, method: &str, input: Input) {
        if report(format_args!("{}.{method}", H::NAME), input.validate()).is_some() {
            // A jump or a shove before the first advance must know whether the body is on a floor.
            if !matches!(input, Input::Walk(_)) && host.node().is_inside_tree() {
                self.sync(host);
            }
            report(method, self.mover.apply(input));
        }
    }

    pub fn advance<H: Host>(&mut self, host: &H, delta: f64) -> Vec<Emission> {
        let name = || format!("{}.advance", H::NAME);
        if !(delta.is_finite() && delta >= 0.0) {
            godot_error!("{}: delta must be finite and not negative, but is {delta}", name());
            return Vec::new();
        }
        let end = self.mover.time().as_secs_f64() + delta;
        let ticked = host.node().is_inside_tree() && self.ticks.observe(end, &host.node());
        let Some(scene) = self.sync(host) else { return Vec::new() };
        if ticked && self.neighbours.as_ref().is_some_and(|old| scene.has_departed_from(old)) {
            self.mover.world_changed();
        }
        let events: Vec<Event> = match self.mover.advance(delta, &scene) {
            Ok(events) => events.collect(),
            Err(error) => return report(name(), Err(error)).unwrap_or_default(),
        };
        self.neighbours = scene.into_neighbours().or(self.neighbours.take());
        self.write(host);
        events.iter().filter_map(|event| emission(host, event)).collect()
    }

    pub fn teleport<H: Host>(&mut self, host: &H, origin: DVec3, velocity: DVec3) {
        let Some(scene) = self.sync(host) else { return };
        let moved = self.mover.teleport(origin + self.outline.foot, velocity, &scene);
        if report(format_args!("{}.teleport", H::NAME), moved).is_some() {
            self.write(host);
        }
    }

    pub fn predict_landing<H: Host>(&mut self, host: &H, seconds: f64) -> VarDictionary {
        let predicted = self.sync(host).map(|scene| self.mover.predict_landing(seconds, &scene));
        match predicted
            .and_then(|predicted| report(format_args!("{}.predict_landing", H::NAME), predicted)?)
        {
            Some(Event {
                time, position, kind: EventKind::Landed { impact_speed, .. }, ..
            }) => vdict! {
                "time" => (time - self.mover.time()).as_secs_f64(),
                "position" => &host.vector(position - self.outline.foot),
                "impact_speed" => impact_speed * host.scale(),
            },
            _ => VarDictionary::new(),
        }
    }

    pub fn save(&mut self, host: &impl Host) -> PackedByteArray {
        self.sync(host);
        report("save_state", serde_json::to_vec(&self.mover)).unwrap_or_default().into()
    }

    pub fn restore<H: Host>(&mut self, host: &H, state: &PackedByteArray) -> bool {
        let parsed = serde_json::from_slice(state.as_slice())
            .map_err(|error| format!("this is not a saved state: {error}"));
        let restored = report(format_args!("{}.restore_state", H::NAME), parsed)
            .filter(|_| self.sync(host).is_some());
        let Some(mover) = restored else { return false };
        (self.mover, self.ticks, self.neighbours) = (mover, Ticks::default(), None);
        self.ticks.known_at = mover.time().as_secs_f64();
        self.write(host);
        true
    }

    /// Takes in the node's shape, tuning and any move by a script. `None` if the node is unfit.
    fn sync<H: Host>(&mut self, host: &H) -> Option<Scene<H::Space>> {
        let synced = self.try_sync(host);
        let fault = synced.as_ref().err().map(ToString::to_string);
        if let Some(fault) = fault.as_ref().filter(|&fault| self.fault.as_ref() != Some(fault)) {
            godot_error!("{} \"{}\" cannot move. {fault}", H::NAME, host.node().get_name());
        }
        self.fault = fault;
        synced.ok()
    }

    fn try_sync<H: Host>(&mut self, host: &H) -> Result<Scene<H::Space>, Box<dyn Error>> {
        let space = host
            .space()
            .ok_or("It must be in the scene tree, with its physics space free to query.")?;
        let scene = Scene::new(space, self.ticks.known_at);
        // A script may shrink the shape to match a crouch, and that is not the standing size.
        let outline = if self.mover.is_crouching() && self.written.is_some() {
            self.outline
        } else {
            host.outline()?
        };
        let mut tuning =
            self.tuning.as_ref().map_or_else(Tuning::default, |resource| resource.bind().tuning);
        (tuning.radius, tuning.height, tuning.mode) = (outline.radius, outline.height, host.mode());
        self.mover.set_tuning(tuning)?;
        self.outline = outline;
        if self.written != Some(host.origin()) {
            self.mover.teleport(host.origin() + outline.foot, self.mover.velocity(), &scene)?;
            self.write(host);
        }
        Ok(scene)
    }

    fn write(&mut self, host: &impl Host) {
        host.set_origin(self.mover.position() - self.outline.foot);
        self.written = Some(host.origin());
    }
}

fn emission(host: &impl Host, event: &Event) -> Option<Emission> {
    let (name, arguments) = match event.kind {
        EventKind::Jumped => ("jumped", Vec::new()),
        EventKind::Dashed => ("dashed", Vec::new()),
        EventKind::LeftGround => ("left_floor", Vec::new()),
        EventKind::Wedged => ("wedged", Vec::new()),
        EventKind::Crushed => ("crushed", Vec::new()),
        EventKind::Landed { impact_speed, .. } => {
            ("landed", vec![(impact_speed * host.scale()).to_variant()])
        }
        EventKind::Contact { impact_speed, contact, .. } => {
            let (point, normal) =
                (host.vector(contact.point), host.vector(contact.normal / host.scale()));
            (
                "collided",
                vec![
                    object(contact.solid).to_variant(),
                    point,
                    normal,
                    (impact_speed * host.scale()).to_variant(),
                ],
            )
        }
        _ => return None,
    };
    Some(Emission { time: event.time.as_secs_f64(), name, arguments })
}
