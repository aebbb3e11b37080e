//! The engine's world round a body, through the engine's ticks.

use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{Mover, OpenAir, Sweep, Tuning, World, Zone};
use anyhz_host::{Stage, Stale};

use super::host::Host;
use super::pushing::Pushing;
use crate::physics::{Scene, Ticks};

/// A body leaves a zone only once it is a little clear of it. This is more than that, in radii.
const BESIDE: f64 = 0.05;

pub struct Surroundings<H: Host> {
    pub scene: Scene<H::Server>,
    pub ticks: Ticks,
    /// The solid that the body is drawn with, in the air too, so that a jump does not jolt.
    last_floor: Option<u64>,
    /// Whether the body has no shape, and so meets nothing.
    is_ghost: bool,
    /// `None` unless the body pushes.
    pub pushing: Option<Pushing>,
}

impl<H: Host> Surroundings<H> {
    pub fn open(host: &H, ticks: Ticks) -> Option<Self> {
        let mut scene = Scene::open(host.physics_node(), host.units())?;
        scene.follow_ticks(&host.node().get_tree());
        Some(Self { scene, ticks, last_floor: None, is_ghost: false, pushing: None })
    }

    pub fn set_ghost(&mut self, is_ghost: bool, mover: &mut Mover) {
        if std::mem::replace(&mut self.is_ghost, is_ghost) != is_ghost {
            self.forget_path();
            mover.world_changed();
        }
    }

    pub fn set_pushing(&mut self, host: &H, does_push: bool) {
        let (kept, space) = (self.pushing.take(), self.scene.space());
        self.pushing = does_push.then(|| kept.unwrap_or_else(|| Pushing::new(host, space)));
    }

    /// The zones that a body at `foot` is in or just beside.
    pub fn zones_at(&self, foot: DVec3, tuning: &Tuning) -> Vec<Zone> {
        let (mut zones, room) = (Vec::new(), BESIDE * tuning.radius);
        let (radius, height) = (tuning.radius + room, tuning.height + 2.0 * room);
        let mut sweep = Sweep::new(radius, height, foot - DVec3::Y * room, DVec3::ZERO);
        sweep.shape = tuning.shape;
        self.world().zones(&sweep, &mut |zone| zones.push(zone));
        zones
    }

    /// Tells the mover of any change round a foot that matters to it.
    pub fn look(&mut self, mover: &mut Mover, foot: DVec3, does_push: bool, zone_mask: u32) {
        self.scene.let_solids_give_way(does_push.then_some(foot));
        if self.scene.look(foot, mover.tuning().height, mover.time().as_secs_f64(), self.ticks) {
            mover.world_changed();
        }
        if self.scene.look_for_zones(zone_mask) {
            mover.zones_changed();
        }
    }

    /// For a body that has been put somewhere else.
    pub fn forget_path(&mut self) {
        self.scene.forget_plan();
        self.last_floor = None;
    }

    /// Where to draw the mover's foot, so that it keeps its place on what it rides.
    pub fn drawn_foot(&mut self, host: &H, mover: &Mover) -> DVec3 {
        self.last_floor = mover.ground().map(|ground| ground.solid).or(self.last_floor);
        let (foot, time) = (mover.position(), mover.time().as_secs_f64());
        let floor = self.last_floor.filter(|_| self.scene.is_lively());
        let drawn =
            floor.and_then(|it| self.scene.to_drawn(it, time, self.ticks.blend(host.node())));
        drawn.map_or(foot, |drawn| drawn.transform_point3(foot))
    }
}

impl<H: Host> Stage for Surroundings<H> {
    fn world(&self) -> &dyn World {
        if self.is_ghost { &OpenAir } else { &self.scene }
    }

    fn planning(&self) -> impl World {
        (!self.is_ghost).then(|| self.scene.witnessed())
    }

    fn next_tick(&mut self) -> Option<Duration> {
        let tick = self.ticks.next().filter(|_| self.scene.is_lively());
        if tick.is_none() {
            self.ticks.take_all();
        }
        Some(Duration::try_from_secs_f64(tick?.time).unwrap_or_default())
    }

    fn take_tick(&mut self) -> Option<Stale> {
        let tick = self.ticks.next()?;
        self.ticks.take(tick);
        self.scene.tick(tick).then_some(Stale::Path)
    }
}
