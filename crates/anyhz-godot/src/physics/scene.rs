//! Answers sweeps, and knows when the world has changed an answer that a path was planned on.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use anyhz::glam::{DAffine3, DVec3};
use anyhz::{BodyShape, Hit, Sweep, World, Zone};
use godot::prelude::*;

use super::areas::Areas;
use super::hook::Hook;
use super::motion::Phase;
use super::obstacle::Obstacle;
use super::region::{Ball, Region};
use super::server::Server;
use super::solid::Look;
use super::ticks::{Tick, Ticks};
use super::vicinity::{APPROACH, Vicinity};
use super::zones::Zones;
use crate::convert::Units;

/// Room for the next sweeps of a running body, in metres, so that they need no query.
const SPARE: f64 = 0.5;

/// A body that is taller than this, in metres, is in a game with some other unit of length.
const TALL: f64 = 4.0;

type Witness = anyhz_host::Witness<(u64, i32), Obstacle>;

pub struct Scene<S: Server> {
    vicinity: Rc<RefCell<Vicinity<S>>>,
    zones: RefCell<Zones<S::Areas>>,
    hooks: Vec<Hook>,
    witness: RefCell<Witness>,
    /// The obstacles that were close to the path at the last look. Any sweep has either been tested
    /// against them or made among them.
    cleared: Vec<Obstacle>,
}

/// The scene, for the sweeps of the mover's own path.
pub struct Witnessed<'a, S: Server>(&'a Scene<S>);

impl<S: Server> Scene<S> {
    pub fn open(body: &S::Node, units: S::Units) -> Option<Self> {
        let server = S::open(body, units)?;
        let zones = Zones::new(S::Areas::new(server.space(), server.own().owner, units)).into();
        let (vicinity, hooks, cleared) =
            (Rc::new(Vicinity::new(server).into()), Vec::new(), Vec::new());
        Some(Self { vicinity, zones, hooks, witness: RefCell::default(), cleared })
    }

    pub fn serves(&self, body: &S::Node, units: S::Units) -> bool {
        self.vicinity.borrow().server.serves(body, units)
    }

    pub fn witnessed(&self) -> Witnessed<'_, S> {
        Witnessed(self)
    }

    /// For when the plan is no longer the one whose sweeps were witnessed.
    pub fn forget_plan(&mut self) {
        self.witness.take();
    }

    /// Has the next look read everything in full.
    pub fn doubt(&mut self) {
        self.vicinity.borrow_mut().doubt();
    }

    /// Has each tick note where it has put the solids, for frames that are longer than one.
    pub fn follow_ticks(&mut self, tree: &Gd<SceneTree>) {
        let note = |phase| {
            let vicinity = Rc::downgrade(&self.vicinity);
            move || _ = vicinity.upgrade().inspect(|it| it.borrow_mut().note_poses(phase))
        };
        let ticks = Hook::before_ticks(tree, note(Phase::Tick));
        self.hooks = vec![ticks, Hook::before_frames(tree, note(Phase::Frame))];
    }

    pub fn space(&self) -> Rid {
        self.vicinity.borrow().server.space()
    }

    /// Has loose solids give way to a body that pushes, with its foot here.
    pub fn let_solids_give_way(&mut self, foot: Option<DVec3>) {
        self.vicinity.borrow_mut().look.pusher = foot;
    }

    /// Takes in what has changed round a body at `time`, in seconds, and says whether its plan
    /// would now be another.
    pub fn look(&mut self, foot: DVec3, height: f64, time: f64, ticks: Ticks) -> bool {
        let grain = self.vicinity.borrow().server.units().grain().max(height / TALL);
        let witness = self.witness.get_mut();
        let body =
            Ball { centre: foot + DVec3::Y * (height / 2.0), radius: height / 2.0 + SPARE * grain };
        let reach = witness.sweeps().iter().map(|sweep| Ball::holding(sweep, body.centre).radius);
        let ball =
            Ball { radius: reach.fold(body.radius, f64::max), ..body }.grown(APPROACH * grain);
        self.vicinity.borrow_mut().look(ball, path(witness), time, ticks, grain);
        self.is_plan_spoilt()
    }

    /// After a `look`, takes in the areas on the layers of `mask`, and says whether any that the
    /// body could meet has changed.
    pub fn look_for_zones(&mut self, mask: u32) -> bool {
        let Look { ball, time, grain, .. } = self.vicinity.borrow().look;
        self.zones.get_mut().look(mask, ball.region(), time, grain)
    }

    /// The same for a body that has no need of the solids, and so has had no `look`.
    pub fn look_for_zones_alone(&mut self, mask: u32, foot: DVec3, height: f64, time: f64) -> bool {
        let grain = self.vicinity.borrow().server.units().grain().max(height / TALL);
        let round = Region::about(foot, DVec3::splat(height + SPARE * grain));
        self.zones.get_mut().look(mask, round, time, grain)
    }

    /// Whether a tick could change anything.
    pub fn is_lively(&self) -> bool {
        self.vicinity.borrow().is_lively()
    }

    /// Sets the solids on their courses for a tick, and says whether the plan would now be another.
    pub fn tick(&mut self, tick: Tick) -> bool {
        self.vicinity.borrow_mut().tick(tick);
        self.is_plan_spoilt()
    }

    /// Takes a point that rides on a solid at `time` to where that solid is drawn. With physics
    /// interpolation, `blend` is the length of a tick.
    pub fn to_drawn(&self, solid: u64, time: f64, blend: Option<f64>) -> Option<DAffine3> {
        self.vicinity.borrow().to_drawn(solid, time, blend)
    }

    /// A solid that no sweep meets makes no difference.
    fn is_plan_spoilt(&mut self) -> bool {
        let (vicinity, witness) = (self.vicinity.borrow(), self.witness.get_mut());
        let is_on_course =
            |_: &_, old: &Obstacle| vicinity.obstacles().any(|new| old.leads_to(new));
        let is_in_the_way = |new: &Obstacle| {
            !self.cleared.iter().any(|old| old.leads_to(new))
                && witness.is_crossed_by(&new.key, |sweep| new.sweep(sweep).is_some())
        };
        let path = path(witness);
        let close = || vicinity.obstacles().filter(|new| new.can_reach(path));
        let is_spoilt = witness.has_lost_any(is_on_course) || close().any(is_in_the_way);
        self.cleared.clear();
        self.cleared.extend(close().cloned());
        if is_spoilt {
            witness.clear();
        }
        is_spoilt
    }

    fn answer(&self, sweep: &Sweep, mut on_hit: impl FnMut(&Obstacle)) -> Option<Hit> {
        let mut vicinity = self.vicinity.borrow_mut();
        vicinity.cover(sweep);
        let reach = Region::of(sweep);
        let close = vicinity.obstacles().filter(|obstacle| obstacle.can_reach(reach));
        sweep
            .first(close.filter_map(|obstacle| obstacle.sweep(sweep).inspect(|_| on_hit(obstacle))))
    }

    fn each_contact(&self, body: &Sweep, mut found: impl FnMut(&Obstacle, Hit)) {
        let mut vicinity = self.vicinity.borrow_mut();
        vicinity.cover(body);
        let reach = Region::of(body);
        for obstacle in vicinity.obstacles().filter(|obstacle| obstacle.can_reach(reach)) {
            obstacle.contacts(body, |hit| found(obstacle, hit));
        }
    }
}

fn path(witness: &Witness) -> Region {
    witness.sweeps().iter().map(Region::of).fold(Region::EMPTY, Region::join)
}

impl<S: Server> World for Scene<S> {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        self.answer(sweep, |_| {})
    }

    fn contacts(&self, body: &Sweep, reach: f64, found: &mut dyn FnMut(Hit)) -> bool {
        self.each_contact(&body.within(reach), |_, hit| found(hit));
        true
    }

    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        self.zones.borrow_mut().meet(sweep, found);
    }

    fn supports(&self, _: BodyShape) -> bool {
        true
    }
}

impl<S: Server> World for Witnessed<'_, S> {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        let witness = &mut *self.0.witness.borrow_mut();
        // Only the chord of a plan takes time, and the plan's other sweeps so far share its start.
        match sweep.duration {
            Duration::ZERO => witness.pass_to(sweep.time),
            _ => witness.retain(|time| time == sweep.time),
        }
        witness.note(sweep);
        self.0.answer(sweep, |obstacle| witness.meet(sweep, obstacle.key, || obstacle.clone()))
    }

    fn contacts(&self, body: &Sweep, reach: f64, found: &mut dyn FnMut(Hit)) -> bool {
        let (witness, near) = (&mut *self.0.witness.borrow_mut(), body.within(reach));
        witness.pass_to(near.time);
        witness.note(&near);
        self.0.each_contact(&near, |obstacle, hit| {
            witness.meet(&near, obstacle.key, || obstacle.clone());
            found(hit);
        });
        true
    }

    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        self.0.zones(sweep, found);
    }

    fn supports(&self, shape: BodyShape) -> bool {
        self.0.supports(shape)
    }
}
