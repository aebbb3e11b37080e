//! Everything at the start of a segment. Nothing here knows of frames.

use glam::DVec3;

use super::carry::Hook;
use super::eye::Eye;
use super::jam::{Jam, Recent};
use crate::clock::{self, Nanos};
use crate::error::Error;
use crate::mover::contact::{Body, Build, Field, Probe, Surface, gather, place, rope, support};
use crate::mover::controls::{Controls, Lead};
use crate::mover::event::{EventKind, Outbox};
use crate::mover::law::Tether;
use crate::tuning::Tuning;
use crate::world::{self, World};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    /// That in force.
    pub tuning: Tuning,
    pub body: Body,
    pub controls: Controls,
    pub tether: Option<Tether>,
    /// The same in the world, as the game gave it. Giving it again must not take up the slack.
    pub given_tether: Option<Tether>,
    pub hook: Hook,
    /// Whether something that no event tells of may soon change, such as room to turn.
    pub is_watching: bool,
    pub jam: Option<Jam>,
    pub recent: Recent,
    pub eye: Eye,
    /// Until time passes, where a body that was moved for lack of room would have been put if it were
    /// crouching, and the ground there.
    pub crawlway: Option<(DVec3, Option<Surface>)>,
}

impl State {
    pub fn new(tuning: Tuning) -> Self {
        let (body, controls) = (Body::new(Build::new(&tuning, false)), Controls::default());
        let (recent, eye) = (Recent::default(), Eye::at_rest(&body, &tuning));
        let (tether, given_tether, hook, is_watching, jam, crawlway) = Default::default();
        let mut state = Self {
            tuning,
            body,
            controls,
            tether,
            given_tether,
            hook,
            is_watching,
            jam,
            recent,
            eye,
            crawlway,
        };
        state.set_tuning(tuning);
        state
    }

    /// Refuses a world that cannot sweep the body.
    #[inline]
    pub fn check(&self, world: &dyn World) -> Result<(), Error> {
        world::check(world, &self.tuning)?;
        world::check_tilt(world, self.body.basis.0.is_some())
    }

    /// Whether segments must be brief, so that the body soon looks again.
    pub fn is_waiting(&self) -> bool {
        self.is_watching || self.wants_to_stand()
    }

    fn wants_to_stand(&self) -> bool {
        self.controls.crouching && !self.controls.crouch && !self.tuning.stays_low
    }

    pub fn set_field(&mut self, field: Field) {
        if core::mem::replace(&mut self.body.field, field).scale != field.scale {
            self.body.build = Build::under(&self.tuning, self.controls.crouching, field.scale);
        }
    }

    /// Moves all that it knows of the world, by a vector of the world.
    pub fn shift(&mut self, by: DVec3) {
        let own = self.body.basis.back(by);
        (self.body.position, self.eye.0) = (self.body.position + own, self.eye.0 + own.y);
        for surface in self.body.surfaces_mut() {
            surface.point += own;
            surface.offset += surface.normal.dot(own);
        }
        self.tether.iter_mut().for_each(|tether| tether.anchor += own);
        self.given_tether.iter_mut().for_each(|tether| tether.anchor += by);
        self.crawlway = None;
    }

    pub fn set_tuning(&mut self, tuning: Tuning) {
        let Self { body, controls, .. } = self;
        controls.dash.period = clock::nearest(tuning.dash_cooldown);
        body.build = Build::under(&tuning, controls.crouching, body.field.scale);
        if self.tuning.shape != tuning.shape {
            body.walls.clear();
        }
        if body.build.is_flying {
            support::leave_ground(body);
        }
        if core::mem::replace(&mut self.tuning, tuning).mode != tuning.mode {
            body.let_go();
            body.velocity = tuning.mode.confine(body.velocity);
            controls.confine(tuning.mode);
            self.tie(self.given_tether);
        }
    }

    /// Ties the body, in its plane of motion, by a rope that is at least as long as it needs to be.
    pub fn tie(&mut self, tether: Option<Tether>) {
        let (position, is_free) = (self.body.position, self.tuning.mode.confine(DVec3::ONE));
        (self.given_tether, self.hook) = (tether, tether.map_or(Hook::Air, |_| Hook::Unsought));
        self.tether = tether.map(|tether| {
            let tether = tether.mapped(|vector| self.body.basis.back(vector));
            let velocity = self.tuning.mode.confine(tether.velocity);
            let anchor = DVec3::select(is_free.cmpeq(DVec3::ONE), tether.anchor, position);
            Tether {
                anchor,
                velocity,
                length: tether.length.max(anchor.distance(position)),
                ..tether
            }
        });
    }

    /// Has the body led, or not. One that hangs on its tether swings, unless it is led up the rope.
    pub fn lead_by(&mut self, lead: Option<Lead>) {
        let body = &mut self.body;
        let pull = self.tether.filter(|it| it.slack(body.position) <= body.shape().stride());
        let pull = pull.filter(|_| rope::can_hang(body)).map(|it| it.anchor - body.position);
        self.controls.lead =
            lead.filter(|it| pull.is_none_or(|pull| it.rises && pull.dot(it.velocity) > 0.0));
        self.controls.lead.iter().for_each(|lead| lead.start(body));
    }

    /// Keeps the body within its tether. That is let out if solids have forced the body well past it,
    /// or if it `is_resisted`: they have put the body back from where it was drawn to.
    pub fn rein_in(&mut self, is_resisted: bool, outbox: &mut Outbox) {
        let Some(tether) = &mut self.tether else { return };
        if is_resisted || rope::is_overstretched(&self.body, tether) {
            tether.length = tether.length.max(tether.anchor.distance(self.body.position));
        }
        let tether = *tether;
        self.resolve(outbox, |body, _| rope::rein_in(body, &tether));
    }

    pub fn place(&mut self, position: DVec3, velocity: DVec3, world: &dyn World) {
        self.jam = None;
        self.tie(None);
        self.controls.forget_flight();
        let probe = Probe::new(&self.body, world);
        place::put(&mut self.body, &probe, position, velocity);
        self.eye = Eye::at_rest(&self.body, &self.tuning);

        let moved = self.body.position.distance(position);
        self.crawlway = (moved > probe.shape.skin && !self.controls.crouching).then(|| {
            let mut low = self.body;
            low.resize(Build::under(&self.tuning, true, low.field.scale));
            let shape = low.shape();
            place::put(&mut low, &Probe { shape, ..probe }, position, velocity);
            (low.position, low.ground().copied())
        });
        self.crawlway.take_if(|(low, _)| low.distance(position) >= moved - probe.shape.skin);
    }

    /// Takes a body that crouches in the instant of being placed to where it then fits.
    pub fn crawl_in(&mut self) {
        let Some((position, ground)) = self.crawlway.take() else { return };
        self.body.let_go();
        self.body.position = position;
        if let Some(ground) = ground.filter(|ground| self.body.velocity.y <= ground.velocity.y) {
            support::stand(&mut self.body, ground);
        }
        self.eye = Eye::at_rest(&self.body, &self.tuning);
    }

    /// The eye's height above the body, which has got to `position` at `time`.
    pub fn eye_height(&self, time: Nanos, position: DVec3) -> f64 {
        self.eye.height(&self.body, &self.tuning, time - self.body.time, position)
    }

    /// Moves on to `time`, where the body has this position and velocity.
    pub fn move_to(&mut self, time: Nanos, position: DVec3, velocity: DVec3) {
        self.controls.dash = self.controls.dash_after(time - self.body.time);
        self.eye = Eye(position.y + self.eye_height(time, position));
        if let Some(tether) = &mut self.tether {
            *tether = tether.later(clock::seconds(time - self.body.time));
        }
        self.body.move_to(time, position, velocity);
    }

    /// Stands up, if crouch is released and there is room.
    pub fn stand_if_room(&mut self, world: &dyn World) {
        if self.wants_to_stand() {
            let standing = Build::under(&self.tuning, false, self.body.field.scale);
            let probe = Probe::new(&self.body, world);
            self.controls.crouching = !place::stand_up(&mut self.body, &probe, standing);
        }
    }

    /// Brings the walls that the body holds up to date.
    pub fn renew_walls(&mut self, world: &dyn World) {
        let (mut contacts, old) = (Default::default(), self.body.walls);
        gather::gather(&self.body, &Probe::new(&self.body, world), &mut contacts);
        let renewed = |old: &Surface| contacts.iter().find(|new| new.continues(old)).copied();
        self.body.walls = old.iter().filter_map(renewed).collect();
    }

    /// Runs one step of the contact code, and lets the controls answer a change of footing.
    pub fn resolve(&mut self, outbox: &mut Outbox, step: impl FnOnce(&mut Body, &mut Outbox)) {
        let Self { body, controls, tuning, .. } = self;
        let was_grounded = body.is_grounded();
        step(body, outbox);
        if was_grounded && !body.is_grounded() {
            controls.walked_off_at = Some(body.time);
        } else if !was_grounded && body.is_grounded() && controls.land(body, tuning) {
            outbox.push(body.event(EventKind::Jumped));
            support::land_or_lift_off(body, outbox);
        }
    }
}
