//! One shape of one body, on its course.

use std::rc::Rc;
use std::time::Duration;

use anyhz::glam::{DAffine3, DVec3};
use anyhz::{Course, Hit, Sweep};
use anyhz_host::keeps_course;

use super::form::Form;
use super::region::Region;

#[derive(Clone)]
pub struct Obstacle {
    /// The body's RID, and the shape's place in it.
    pub key: (u64, i32),
    pub solid: u64,
    pub form: Rc<Form>,
    /// Where the course keeps it, and its bounds there.
    pub transform: DAffine3,
    pub bounds: Region,
    pub course: Course,
    pub friction_scale: f64,
    pub role: Role,
}

/// When an obstacle is in a body's way.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Solid,
    /// Unless the body has no room, since characters and light bodies do not crush.
    Yielding,
    /// Only if the body would grow taller than this many metres. It would otherwise be pinned to a lift.
    Rider(f64),
}

impl Role {
    fn blocks(self, sweep: &Sweep) -> bool {
        match self {
            Self::Solid => true,
            Self::Yielding => !sweep.is_cornered,
            Self::Rider(height) => sweep.height > height,
        }
    }
}

impl Obstacle {
    /// Whether `later` is this one, further along its course.
    pub fn leads_to(&self, later: &Self) -> bool {
        std::ptr::eq(self, later)
            || (self.key, self.friction_scale, self.role)
                == (later.key, later.friction_scale, later.role)
                && self.form == later.form
                && keeps_course((self.transform, &self.course), (later.transform, &later.course))
    }

    /// False only if nothing in the region can meet it.
    pub fn can_reach(&self, region: Region) -> bool {
        !self.course.is_still() || self.bounds.meets(region)
    }

    /// False only if the sweep cannot meet it.
    pub fn can_meet(&self, sweep: &Sweep) -> bool {
        let (region, Course { velocity, spin, time, .. }) = (Region::of(sweep), self.course);
        let seen_after = |span: Duration| region.moved(velocity * (time - span.as_secs_f64()));
        let relative = || seen_after(sweep.time).join(seen_after(sweep.time + sweep.duration));
        match self.course.is_still() {
            _ if !self.role.blocks(sweep) => false,
            true => self.bounds.meets(region),
            false => spin != DVec3::ZERO || self.bounds.meets(relative()),
        }
    }

    fn course_for(&self, body: &Sweep) -> Course {
        let mut course = self.course;
        course.one_way =
            course.one_way.map(|side| if side == DVec3::ZERO { body.up() } else { side });
        course
    }

    pub fn shift(&mut self, way: DVec3) {
        self.transform.translation += way;
        self.course.pivot += way;
        self.bounds = self.bounds.moved(way);
    }

    pub fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        self.can_meet(sweep).then_some(())?;
        let mut hit = self
            .course_for(sweep)
            .sweep(sweep, |sweep, shift| self.form.sweep(sweep, shift * self.transform))?;
        (hit.solid, hit.friction_scale) = (self.solid, self.friction_scale);
        Some(hit)
    }

    pub fn contacts(&self, body: &Sweep, mut found: impl FnMut(Hit)) {
        let named = |mut hit: Hit| {
            (hit.solid, hit.friction_scale) = (self.solid, self.friction_scale);
            found(hit);
        };
        self.course_for(body).contacts(body, named, |shift, found| {
            self.form.contacts(body, shift * self.transform, found);
        });
    }
}
