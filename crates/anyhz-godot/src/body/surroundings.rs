//! The engine's world round a body, through the engine's ticks.

use std::time::Duration;

use anyhz::glam::{DAffine3, DVec3};
use anyhz::{Mover, OpenAir, Push, World, Zone};
use anyhz_host::{Stage, Stale};

use super::host::Host;
use super::pushing::Pushing;
use crate::physics::{Scene, Step, Ticks, Walker};

/// A body leaves a zone only once it is a little clear of it. This is more than that, in radii.
const BESIDE: f64 = 0.05;

pub struct Surroundings<H: Host> {
    pub scene: Scene<H::Server>,
    pub ticks: Ticks,
    /// Where the node of the body's last floor was when the body was last drawn.
    pub floor_pose: Option<DAffine3>,
    /// Whether the body has no shape, and so meets nothing.
    is_ghost: bool,
    /// Whether the mover has a plan that was restored, and that no look has seen yet.
    has_unseen_plan: bool,
    /// The friction of the engine's body, while that is turned off.
    own_friction: Option<f64>,
    /// `None` unless the body pushes.
    pub pushing: Option<Pushing>,
}

impl<H: Host> Surroundings<H> {
    pub fn open(host: &H, ticks: Ticks) -> Option<Self> {
        let mut scene = Scene::open(host.physics_node(), &host.node().get_tree(), host.units())?;
        scene.follow_ticks();
        let (floor_pose, is_ghost, has_unseen_plan, own_friction, pushing) = Default::default();
        Some(Self { scene, ticks, floor_pose, is_ghost, has_unseen_plan, own_friction, pushing })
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

    /// The zones that a body is in or just beside.
    pub fn zones_at(&self, walker: &Walker) -> Vec<Zone> {
        let (mut zones, body) = (Vec::new(), walker.shape);
        self.world().zones(&body.within(BESIDE * body.radius), &mut |zone| zones.push(zone));
        zones
    }

    /// Tells the mover of any change round a foot that matters to it.
    pub fn look(&mut self, mover: &mut Mover, foot: DVec3, push: Option<Push>, zone_mask: u32) {
        let walker = Walker::new(mover, foot, push);
        self.scene.keep_up_with(mover);
        if self.scene.look(walker, self.ticks) {
            mover.world_changed();
        }
        let has_news = self.scene.look_for_zones(zone_mask);
        if std::mem::take(&mut self.has_unseen_plan) {
            self.scene.guess_plan(mover, &walker);
        }
        if self.scene.has_gravity_changed() {
            mover.world_changed();
        }
        if has_news {
            mover.zones_changed();
        }
    }

    /// For a body that has been given a state from this time, in seconds.
    pub fn restore(&mut self, time: f64) {
        self.scene.forget_plan();
        self.ticks.restore(time, self.scene.phase());
        self.has_unseen_plan = true;
    }

    /// For a body that has been put somewhere else.
    pub fn forget_path(&mut self) {
        self.scene.forget_plan();
        self.scene.forget_floor();
    }

    /// Where to draw the mover's foot, so that it keeps its place on what it rides. That is so in
    /// the air too, so that a jump does not jolt.
    pub fn drawn_foot(&mut self, host: &H, mover: &Mover, foot: DVec3) -> DVec3 {
        self.scene.set_floor(mover.ground().map(|ground| ground.solid).or(self.scene.floor()));
        let time = mover.time().as_secs_f64();
        self.floor_pose = self.scene.floor_pose();
        let drawn = self.scene.to_drawn(time, || self.ticks.blend(host.node()));
        drawn.filter(|_| !self.ticks.is_past(time)).map_or(foot, |it| it.transform_point3(foot))
    }

    /// The engine's body has no mass. By friction it would drag a loose floor up to its own speed, be
    /// carried by that, and so run away.
    pub fn set_slippery(&mut self, is_slippery: bool) {
        if is_slippery != self.own_friction.is_some() {
            let old = self.scene.swap_friction(self.own_friction.unwrap_or(0.0));
            self.own_friction = is_slippery.then_some(old);
        }
    }

    fn next_step(&self) -> Option<Step> {
        let step = self.ticks.next(|after| self.scene.next_change(after))?;
        (!matches!(step, Step::Tick(_)) || self.scene.is_lively()).then_some(step)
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
        let step = self.next_step();
        if step.is_none() {
            self.ticks.take_all();
        }
        Some(Duration::try_from_secs_f64(step?.time()).unwrap_or_default())
    }

    fn take_tick(&mut self, mover: &Mover) -> Option<Stale> {
        let step = self.next_step()?;
        self.ticks.take(step);
        self.scene.keep_up_with(mover);
        self.scene.step(step, self.ticks)
    }
}
