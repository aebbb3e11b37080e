//! Turns a state into the next segment that the world allows.

use super::event::{EventKind, Outbox};
use super::probe::Align;
use super::segment::{BRIEF, Segment};
use super::state::{State, Stuck};
use super::surface::Surface;
use super::survey::{Stop, Survey};
use super::touch::SAME_EPISODE;
use crate::world::World;

/// Surfaces that can be met in one instant before the body counts as stuck. A corner takes three.
pub(super) const MAX_ATTEMPTS: usize = 16;

/// From this attempt on, each tries half the span of the last, whose chord is closer to its curve.
const PATIENT_ATTEMPTS: usize = 5;

/// Segments that may be tried in any one window of `BRIEF`. Stairs at 500 m/s take about 150.
const WORK_PER_WINDOW: u32 = 1024;

/// A segment, and where the world stops it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Plan {
    pub segment: Segment,
    pub stop: Stop,
}

impl State {
    /// Settles the body against the world as it is now, and finds its way on. `outbox` is empty.
    pub fn plan(&mut self, world: &dyn World, outbox: &mut Outbox) -> Plan {
        let before = *self;
        self.stuck.take_if(|stuck| *stuck != Stuck::Wedged);
        let plan = self.find_way(world, outbox).unwrap_or_else(|stuck| {
            // Pushes that led nowhere are undone, so that no solid can squeeze the body through another.
            outbox.clear();
            let recent = self.recent;
            *self = Self { stuck: Some(stuck), walls: Default::default(), recent, ..before };
            self.velocity = glam::DVec3::ZERO;
            Plan { segment: Segment::new(self), stop: Stop { span: BRIEF, surface: None } }
        });
        self.report_stuck(outbox);
        plan
    }

    fn find_way(&mut self, world: &dyn World, outbox: &mut Outbox) -> Result<Plan, Stuck> {
        self.stand_if_room(world);
        let probe = self.probe(world);
        self.land_or_lift_off(outbox);
        self.follow_walls(&probe);
        self.follow_ground(&probe, outbox);
        if self.walks_off_onto_wall() {
            self.leave_ground(outbox);
        }

        let mut stepped_off: Option<Surface> = None;
        let mut overlapping = false;
        for attempt in 0..MAX_ATTEMPTS {
            self.spend_work()?;
            if !(self.push_out() && self.slide_velocity()) {
                return Err(Stuck::Crushed);
            }
            self.land_or_lift_off(outbox);
            self.stuck = self.is_propped().then_some(Stuck::Wedged);

            let segment = Segment::new(self);
            let span = (segment.span >> attempt.saturating_sub(PATIENT_ATTEMPTS)).max(1);
            let align = if attempt == 0 { self.leading_tip() } else { Align::Middle };
            let stop = Survey { state: self, segment: &segment, probe: &probe }.stop(span, align);
            let Stop { span: 0, surface: Some(surface) } = stop else {
                return Ok(Plan { segment, stop });
            };

            overlapping = surface.gap(self.position) < -probe.shape.skin();
            let ground = self.ground;
            if ground.is_some() && stepped_off.is_some_and(|old| old.is_like(&surface)) {
                // Each of two grounds leads into the other, so the way on is along their crease.
                self.hold_wall(surface);
            } else {
                self.touch(&probe, surface, outbox);
                if self.ground != ground {
                    stepped_off = ground;
                }
            }
        }
        Err(if overlapping { Stuck::Crushed } else { Stuck::Stalled })
    }

    fn leading_tip(&self) -> Align {
        if self.is_level() || !self.walls.is_empty() {
            Align::Middle
        } else if self.velocity.y > 0.0 {
            Align::Head
        } else if self.velocity.y < 0.0 || self.tuning.gravity > 0.0 {
            Align::Foot
        } else {
            Align::Middle
        }
    }

    fn spend_work(&mut self) -> Result<(), Stuck> {
        let (opened, spent) = &mut self.recent.work;
        if self.time.saturating_sub(*opened) >= BRIEF {
            (*opened, *spent) = (self.time, 0);
        }
        *spent = spent.saturating_add(1);
        if *spent > WORK_PER_WINDOW { Err(Stuck::Stalled) } else { Ok(()) }
    }

    /// Reports a jam once, unless it turns into a crush.
    fn report_stuck(&mut self, outbox: &mut Outbox) {
        let Some(stuck) = self.stuck else { return };
        let known = self.recent.stuck.filter(|&(then, _)| self.within(Some(then), SAME_EPISODE));
        let worst = match known {
            Some((_, known)) if known == Stuck::Crushed || stuck != Stuck::Crushed => known,
            _ => {
                let kind =
                    if stuck == Stuck::Crushed { EventKind::Crushed } else { EventKind::Wedged };
                outbox.push(self.event(kind));
                stuck
            }
        };
        self.recent.stuck = Some((self.time, worst));
    }
}
