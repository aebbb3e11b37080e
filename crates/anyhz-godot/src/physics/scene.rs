//! Answers sweeps, and knows when the world has changed an answer that a path was planned on.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{BodyShape, Gravity, Hit, Mover, Sweep, Track, World, Zone};
use anyhz_host::{Moment, Stale};
use godot::classes::Engine;
use godot::prelude::*;

use super::look::{Look, Walker};
use super::obstacle::Obstacle;
use super::region::{Ball, Region};
use super::server::Server;
use super::solid::Solid;
use super::space::Space;
use super::ticks::{self, Step, Ticks};
use super::vicinity::{APPROACH, Vicinity};
use super::zones::Zones;
use crate::convert::Units;

/// No plan lasts longer than this.
const LONGEST_PLAN: Duration = Duration::from_millis(100);

/// In metres. A camera that is further off pays for its own queries.
const LONGEST_REACH: f64 = 10.0;

/// A body rests on what is within this many radii of it.
const TOUCH: f64 = 0.02;

/// Room for the next sweeps of a running body, in metres, so that they need no query.
const SPARE: f64 = 0.5;

/// A body that is taller than this, in metres, is in a game with some other unit of length.
const TALL: f64 = 4.0;

type Witness = anyhz_host::Witness<(u64, i32), Rc<Obstacle>>;

pub struct Scene<S: Server> {
    pub(super) vicinity: Rc<RefCell<Vicinity<S>>>,
    zones: Rc<RefCell<Zones<S>>>,
    /// The round of the last look.
    round: Option<u64>,
    /// How far off a camera may sweep, in metres.
    reach: f64,
    witness: RefCell<Witness>,
    /// The obstacles that were close to the path at the last look. Any sweep has either been tested
    /// against them or made among them.
    cleared: Vec<Rc<Obstacle>>,
}

/// The scene, for the sweeps of the mover's own path.
pub struct Witnessed<'a, S: Server>(&'a Scene<S>);

impl<S: Server> Scene<S> {
    pub fn open(body: &S::Node, tree: &Gd<SceneTree>, units: S::Units) -> Option<Self> {
        let server = S::open(body, units)?;
        let space = Space::of(&server, tree);
        let zones =
            Rc::new_cyclic(|this| RefCell::new(Zones::new(&server, space.clone(), this.clone())));
        let vicinity = Rc::new(RefCell::new(Vicinity::new(server, space)));
        let (round, reach, witness, cleared) = Default::default();
        Some(Self { vicinity, zones, round, reach, witness, cleared })
    }

    pub fn serves(&self, body: &S::Node, units: S::Units) -> bool {
        self.vicinity.borrow().server.serves(body, units)
    }

    pub fn witnessed(&self) -> Witnessed<'_, S> {
        Witnessed(self)
    }

    /// Forgets the sweeps of the mover's earlier plans.
    pub fn keep_up_with(&mut self, mover: &Mover) {
        self.witness.get_mut().pass_to(mover.planned_at());
    }

    /// For when the plan is no longer the one whose sweeps were witnessed.
    pub fn forget_plan(&mut self) {
        self.witness.take();
    }

    /// For a plan that was restored, and so made out of sight: it rests on what the body touches
    /// and is heading for.
    pub fn guess_plan(&mut self, mover: &Mover, walker: &Walker) {
        let mut ahead = walker.shape;
        (ahead.motion, ahead.duration) =
            (mover.real_velocity() * LONGEST_PLAN.as_secs_f64(), LONGEST_PLAN);
        self.witnessed().sweep(&ahead);
        self.witnessed().contacts(&walker.shape, TOUCH * walker.shape.radius, &mut |_| {});
    }

    /// Has the next look read everything in full.
    pub fn doubt(&mut self) {
        self.vicinity.borrow_mut().doubt(false);
    }

    /// Has each tick note where it has put things, for frames that are longer than one.
    pub fn follow_ticks(&mut self) {
        let space = &self.vicinity.borrow().space;
        space.add(Rc::<RefCell<Vicinity<S>>>::downgrade(&self.vicinity));
    }

    /// Has each look cover a camera that is this many metres off, or as much as is worth keeping.
    pub fn set_reach(&mut self, reach: f64) {
        self.reach = reach.min(LONGEST_REACH);
    }

    /// Has a body on some `layers` feel the gravity of areas, or with `None` not. True if that is a change.
    pub fn feel_gravity(&mut self, layers: Option<u32>) -> bool {
        std::mem::replace(&mut self.zones.borrow_mut().weighs_on, layers) != layers
    }

    /// See [`Zones::has_gravity_changed`].
    pub fn has_gravity_changed(&mut self) -> bool {
        self.zones.borrow_mut().has_gravity_changed()
    }

    /// Has a solid follow a track that a script has given, or with `None` the engine again.
    pub fn give_course(&mut self, body: Rid, owner: u64, track: Option<Track>) {
        self.vicinity.borrow_mut().solid(body, owner).given = track;
    }

    /// Counts the engine's ticks and frames.
    pub fn phase(&self) -> u64 {
        self.vicinity.borrow().space.phase()
    }

    pub fn space(&self) -> Rid {
        self.vicinity.borrow().server.space()
    }

    /// Takes in what has changed round a body, and says whether its plan would now be another.
    pub fn look(&mut self, walker: Walker, ticks: Ticks) -> bool {
        let mut look = self.next_look(walker, ticks);
        let (witness, body) = (self.witness.get_mut(), look.ball);
        let reach = witness.sweeps().iter().map(|sweep| Ball::holding(sweep, body.centre).radius);
        look.ball = Ball { radius: reach.fold(body.radius + self.reach, f64::max), ..body }
            .grown(APPROACH * look.grain);
        let path = path(witness);
        self.vicinity.borrow_mut().look(&look, path);
        self.is_path_spoilt(path)
    }

    fn next_look(&mut self, walker: Walker, ticks: Ticks) -> Look {
        let vicinity = self.vicinity.borrow();
        let grain = vicinity.server.units().grain().max(walker.shape.height / TALL);
        let centre = Region::of(&walker.shape).centre();
        let engine = Engine::singleton();
        Look {
            count: vicinity.look.count + 1,
            round: *self.round.insert(vicinity.space.round_after(self.round)),
            progress: vicinity.progress(),
            ball: Ball { centre, radius: walker.shape.height / 2.0 + SPARE * grain },
            time: walker.shape.time.as_secs_f64(),
            tick: ticks::latest_number(),
            counts: [engine.get_physics_frames(), engine.get_process_frames()],
            ticks,
            walker,
            deck: None,
            grain,
        }
    }

    /// After a `look`, takes in the areas on the layers of `mask`, and says whether any that the
    /// body could meet has changed.
    pub fn look_for_zones(&mut self, mask: u32) -> bool {
        let look = self.vicinity.borrow().look;
        self.zones.borrow_mut().look(mask, look)
    }

    /// The same for a body that has no need of the solids, and so has had no `look`.
    pub fn look_for_zones_alone(&mut self, mask: u32, walker: Walker) -> bool {
        let look = self.next_look(walker, Ticks::at(walker.shape.time.as_secs_f64()));
        self.zones.borrow_mut().look(mask, look)
    }

    /// Whether a tick could change anything.
    pub fn is_lively(&self) -> bool {
        self.vicinity.borrow().near().any(Solid::is_lively) || self.zones.borrow().is_lively()
    }

    /// When a solid or a zone first changed its course after a moment.
    pub fn next_change(&self, after: Moment) -> Option<Moment> {
        let vicinity = self.vicinity.borrow();
        let solids = vicinity.near().filter_map(|solid| solid.next_change(after));
        let changes = solids.chain(self.zones.borrow().next_change(after));
        changes.reduce(|first, next| if next < first { next } else { first })
    }

    /// Sets things on their courses for a step that `ticks` has taken, and says what that spoils.
    pub fn step(&mut self, step: Step, ticks: Ticks) -> Option<Stale> {
        self.vicinity.borrow_mut().step(step, ticks);
        let have_zones_moved = self.zones.borrow_mut().step(step, ticks);
        if self.is_plan_spoilt() {
            Some(Stale::Path)
        } else {
            have_zones_moved.then_some(Stale::Zones)
        }
    }

    pub(super) fn is_plan_spoilt(&mut self) -> bool {
        let path = path(self.witness.get_mut());
        self.is_path_spoilt(path)
    }

    /// A solid that no sweep meets makes no difference. They are all within `path`.
    fn is_path_spoilt(&mut self, path: Region) -> bool {
        let (vicinity, witness) = (self.vicinity.borrow(), self.witness.get_mut());
        let is_on_course =
            |_: &_, old: &Rc<Obstacle>| vicinity.obstacles().any(|new| old.leads_to(new));
        let is_in_the_way = |new: &Rc<Obstacle>| {
            !self.cleared.iter().any(|old| old.leads_to(new))
                && witness.is_crossed_by(&new.key, |sweep| new.sweep(sweep).is_some())
        };
        let close = || vicinity.obstacles().filter(|new| new.can_reach(path));
        let is_spoilt = witness.has_lost_any(is_on_course) || close().any(is_in_the_way);
        self.cleared.clear();
        self.cleared.extend(close().cloned());
        if is_spoilt {
            witness.clear();
        }
        is_spoilt
    }

    fn answer(&self, sweep: &Sweep, mut on_hit: impl FnMut(&Rc<Obstacle>)) -> Option<Hit> {
        let mut vicinity = self.vicinity.borrow_mut();
        let reach = Region::of(sweep);
        vicinity.cover(sweep, reach);
        let close = vicinity.obstacles().filter(|obstacle| obstacle.can_reach(reach));
        sweep
            .first(close.filter_map(|obstacle| obstacle.sweep(sweep).inspect(|_| on_hit(obstacle))))
    }

    fn each_contact(&self, body: &Sweep, mut found: impl FnMut(&Rc<Obstacle>, Hit)) {
        let mut vicinity = self.vicinity.borrow_mut();
        let reach = Region::of(body);
        vicinity.cover(body, reach);
        for obstacle in vicinity.obstacles().filter(|it| it.can_reach(reach) && it.can_meet(body)) {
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

    fn zone_velocity(&self, zone: Zone, body: &Sweep) -> DVec3 {
        self.zones.borrow().velocity(zone, body)
    }

    fn gravity(&self, body: &Sweep) -> Option<Gravity> {
        self.zones.borrow_mut().gravity(body)
    }

    fn supports_tilt(&self) -> bool {
        true
    }

    fn supports(&self, _: BodyShape) -> bool {
        true
    }
}

impl<S: Server> World for Witnessed<'_, S> {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        let witness = &mut *self.0.witness.borrow_mut();
        witness.note(sweep);
        self.0.answer(sweep, |obstacle| witness.meet(sweep, obstacle.key, obstacle.clone()))
    }

    fn contacts(&self, body: &Sweep, reach: f64, found: &mut dyn FnMut(Hit)) -> bool {
        let (witness, near) = (&mut *self.0.witness.borrow_mut(), body.within(reach));
        witness.note(&near);
        self.0.each_contact(&near, |obstacle, hit| {
            witness.meet(&near, obstacle.key, obstacle.clone());
            found(hit);
        });
        true
    }

    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        self.0.zones(sweep, found);
    }

    fn zone_velocity(&self, zone: Zone, body: &Sweep) -> DVec3 {
        self.0.zone_velocity(zone, body)
    }

    fn gravity(&self, body: &Sweep) -> Option<Gravity> {
        self.0.gravity(body)
    }

    fn supports_tilt(&self) -> bool {
        self.0.supports_tilt()
    }

    fn supports(&self, shape: BodyShape) -> bool {
        self.0.supports(shape)
    }
}
