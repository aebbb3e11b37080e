//! The areas round a body, as zones.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use anyhz::glam::{DAffine3, DVec3};
use anyhz::{Gravity, Sweep, Zone};
use anyhz_host::Moment;
use godot::classes::Engine;
use godot::prelude::*;

use super::areas::{AreaState, Areas};
use super::gravity::{self, Field};
use super::look::Look;
use super::motion::{Motion, Phase};
use super::obstacle::{Obstacle, Role};
use super::query::Found;
use super::region::{Ball, Region};
use super::server::{BodyState, Server};
use super::space::{Follower, Space};
use super::ticks::{Step, Ticks};

/// How far beyond a sweep areas are looked for, in metres, so that the next sweeps need no query.
const SPARE: f64 = 1.0;

pub struct Zones<S: Server> {
    areas: S::Areas,
    space: Rc<Space<S>>,
    mask: u32,
    /// The body's layers, if it feels their gravity, and the fields that it felt at the last look.
    pub weighs_on: Option<u32>,
    felt: Vec<(u64, Field)>,
    /// Its ball is what the last query covered.
    look: Look,
    /// In order of ID.
    near: Vec<Area>,
    /// The body's own areas, which are no zones to it.
    own: Vec<Found>,
    /// Itself, until it has found an area and so needs to hear of each phase.
    unheard: Option<Weak<RefCell<Self>>>,
}

struct Area {
    state: Rc<AreaState>,
    motion: Motion,
    /// Its shapes on their course. There are none if it is no zone to the body.
    volumes: Vec<Obstacle>,
    /// Whether its gravity has been noted.
    is_known: bool,
}

impl<S: Server> Follower for Zones<S> {
    fn note_poses(&mut self, phase: Phase, tick: u64, _: u64) {
        for Area { state, motion, .. } in self.near.iter_mut().filter(|it| !it.volumes.is_empty()) {
            let pose = self.areas.pose(state.zone.id);
            if let Some(pose) = pose.filter(|_| phase == Phase::Tick) {
                motion.note(tick, pose);
            }
            motion.sight(|| pose, phase);
        }
    }
}

impl<S: Server> Zones<S> {
    pub fn new(server: &S, space: Rc<Space<S>>, this: Weak<RefCell<Self>>) -> Self {
        Self {
            areas: S::Areas::new(server.own().owner, server.units()),
            space,
            mask: 0,
            weighs_on: None,
            felt: Vec::new(),
            look: Look::default(),
            near: Vec::new(),
            own: Vec::new(),
            unheard: Some(this),
        }
    }

    /// Takes in what has changed, and says whether any of it could be within the look's ball.
    pub fn look(&mut self, mask: u32, look: Look) -> bool {
        let (path, before) = (look.ball.region(), self.volumes().cloned().collect::<Vec<_>>());
        (self.mask, self.look) = (mask, look);
        self.look.ball = self.with_spare(look.ball);
        for area in std::mem::take(&mut self.near) {
            let (is_known, area) =
                (area.is_known, self.read(area.state.zone.id, Some(area.motion)));
            let area = area.map(|area| Area { is_known, ..area });
            self.near.extend(area.filter(|area| area.is_near(&self.look)));
        }
        self.own.retain(|area| self.areas.is_own(area.owner));
        self.find();
        let mut now = self.volumes().filter(|volume| volume.can_reach(path));
        let mut before = before.iter().filter(|volume| volume.can_reach(path));
        !before.all(|old| now.next().is_some_and(|new| old.leads_to(new))) || now.next().is_some()
    }

    pub fn is_lively(&self) -> bool {
        self.near.iter().any(Area::is_lively)
    }

    pub fn next_change(&self, after: Moment) -> Option<Moment> {
        let lively = self.near.iter().filter(|area| area.is_lively());
        let changes = lively.filter_map(|area| area.motion.next_change(after));
        changes.reduce(|first, next| if next < first { next } else { first })
    }

    /// Sets them on their courses for a step, and says whether any has moved.
    pub fn step(&mut self, step: Step, ticks: Ticks) -> bool {
        let was_lively = self.is_lively();
        self.look.ticks = ticks;
        for area in self.near.iter_mut().filter(|area| area.is_lively()) {
            area.motion.step(step, &ticks);
            area.place();
        }
        was_lively
    }

    pub fn meet(&mut self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        self.met_by(sweep).for_each(|area| found(area.state.zone));
    }

    pub fn velocity(&self, zone: Zone, body: &Sweep) -> DVec3 {
        let volume = self.volumes().find(|volume| volume.solid == zone.id);
        volume
            .map_or(DVec3::ZERO, |it| it.course.velocity_at(body.centre(), body.time.as_secs_f64()))
    }

    pub fn gravity(&mut self, body: &Sweep) -> Option<Gravity> {
        let (layers, time) = (self.weighs_on?, body.time.as_secs_f64());
        let placed = |area: &Area| {
            let (pose, course) = area.motion.place(DAffine3::IDENTITY);
            Some((area.field(layers)?, course.shift(time) * pose))
        };
        let fields: Vec<_> = self.met_by(body).filter_map(placed).collect();
        gravity::combined(fields.into_iter(), (body.centre(), body.up()), || {
            self.areas.usual_down()
        })
    }

    /// Whether a script has changed the gravity of an area that was near when this was last asked.
    pub fn has_gravity_changed(&mut self) -> bool {
        let field = |area: &Area| area.field(self.weighs_on?);
        let now = self.near.iter().filter_map(|area| Some((area.state.zone.id, field(area)?)));
        let before = std::mem::replace(&mut self.felt, now.collect());
        let was = |id: u64| before.iter().find(|old| old.0 == id).map(|old| old.1);
        let has_changed = |area: &Area| area.is_known && was(area.state.zone.id) != field(area);
        let any = self.near.iter().any(has_changed);
        self.near.iter_mut().for_each(|area| area.is_known = true);
        any
    }

    fn met_by(&mut self, sweep: &Sweep) -> impl Iterator<Item = &Area> {
        if Ball::holding(sweep, self.look.ball.centre).radius > self.look.ball.radius {
            self.look.ball = self.with_spare(Ball::holding(sweep, Region::of(sweep).centre()));
            self.find();
        }
        self.near.iter().filter(|area| area.volumes.iter().any(|it| it.sweep(sweep).is_some()))
    }

    fn volumes(&self) -> impl Iterator<Item = &Obstacle> {
        self.near.iter().flat_map(|area| &area.volumes)
    }

    fn with_spare(&self, ball: Ball) -> Ball {
        let spare = SPARE * self.look.grain.max(1.0);
        Ball { radius: (ball.radius / spare + 1.0).ceil() * spare, ..ball }
    }

    fn find(&mut self) {
        if self.mask == 0 {
            return;
        }
        let near = self.near.iter().map(|area| area.state.rid);
        let mut search = self.space.area_search.borrow_mut();
        search.pass_over(near.chain(self.own.iter().map(|area| area.body)));
        let (mut all, _) = search.find(self.look.ball, self.mask);
        all.sort_unstable_by_key(|found| found.owner);
        all.dedup_by_key(|found| found.owner);
        for found in all {
            if self.areas.is_own(found.owner) {
                self.own.push(found);
            } else if let Err(place) =
                self.near.binary_search_by_key(&found.owner, |it| it.state.zone.id)
                && let Some(area) = self.read(found.owner, None)
            {
                self.near.insert(place, area);
                self.unheard.take().into_iter().for_each(|this| self.space.add(this));
            }
        }
    }

    fn read(&self, id: u64, motion: Option<Motion>) -> Option<Area> {
        let state = self.space.area(id, self.look.round, || self.areas.read(id))?;
        let body = BodyState { placement: state.pose, ..BodyState::default() };
        let mut motion = motion.unwrap_or_else(|| Motion::new(&body, &self.look));
        // An area that `_process` has just moved is met in this very frame.
        let is_in_tick = Engine::singleton().is_in_physics_frame();
        motion.watch();
        motion.sight(|| Some(state.pose), if is_in_tick { Phase::Tick } else { Phase::Frame });
        motion.read(&body, &self.look, true, || Some(state.pose));
        let is_zone = state.zone.layers & self.mask != 0 && !self.areas.is_own(id);
        let mut area = Area { state, motion, volumes: Vec::new(), is_known: false };
        if is_zone {
            area.place();
        }
        Some(area)
    }
}

impl Area {
    fn field(&self, layers: u32) -> Option<Field> {
        self.state.field.filter(|(_, mask)| mask & layers != 0).map(|(field, _)| field)
    }

    fn is_lively(&self) -> bool {
        !self.volumes.is_empty() && self.motion.is_lively()
    }

    fn is_near(&self, look: &Look) -> bool {
        let AreaState { shapes, pose, .. } = &*self.state;
        let now = shapes.iter().map(|(form, offset)| form.bounds.placed(&(*pose * *offset)));
        let mut bounds = now.chain(self.volumes.iter().map(|volume| volume.bounds));
        // One that has just been left is kept for a rollback.
        let spare = if self.is_lively() { look.ball.radius } else { 0.0 };
        bounds.any(|bounds| bounds.grown(DVec3::splat(spare)).reaches(look.ball))
            || self.motion.differed_at(look.ticks.replayed())
    }

    fn place(&mut self) {
        let Zone { id, layers, .. } = self.state.zone;
        let volumes = self.state.shapes.iter().map(|(form, offset)| {
            let (transform, course) = self.motion.place(*offset);
            let (key, form) = ((id, layers as i32), form.clone());
            let bounds = form.bounds.placed(&transform);
            Obstacle {
                key,
                solid: id,
                form,
                transform,
                bounds,
                course,
                friction_scale: 1.0,
                role: Role::Solid,
            }
        });
        self.volumes = volumes.collect();
    }
}
