//! What a game can do to a level. None of it costs more in a larger one.

use std::sync::Arc;
use std::time::Duration;

use anyhz::glam::DVec3;

use super::Level;
use super::body::{Body, Shape};
use super::route::{Pose, Route};
use crate::error::{Cause, Error, MAX_SPEED, MAX_SPIN, MAX_TIME, each_within, within};
use crate::solid::Solid;

impl Level {
    /// Adds a solid at once, and gives its number. `time` is the movers' own, and one that moves is
    /// at its position then.
    pub fn add(&mut self, given: Solid, time: Duration) -> Result<usize, Error> {
        let solid = self.bodies.count();
        let mut body = Body::added(given).map_err(|cause| Error { solid, cause })?;
        let leg = Arc::make_mut(&mut body.route.legs[0]);
        leg.course.time = time.as_secs_f64();
        body.presence.since = self.earliest.unwrap_or_default();
        self.note_kind(&body);
        self.index.update(solid, Some(&body));
        self.announce(&body, time);
        self.bodies.push(Some(Arc::new(body)));
        Ok(solid)
    }

    /// Takes a solid away at once, and frees it. `time` is the movers' own.
    pub fn remove(&mut self, solid: usize, time: Duration) -> Result<(), Error> {
        self.set_enabled(solid, false, time)?;
        let mut body = self.body(solid)?.clone();
        body.presence.is_removed = true;
        *self.bodies.slot(solid) = Some(Arc::new(body));
        self.leaving.push(solid);
        self.free_removed(time);
        Ok(())
    }

    /// Says, at once, whether anything meets a solid. One that is disabled goes on moving. `time`
    /// is the movers' own.
    pub fn set_enabled(
        &mut self,
        solid: usize,
        enabled: bool,
        time: Duration,
    ) -> Result<(), Error> {
        let body = self.body(solid)?;
        if body.presence.is_off == enabled {
            let body = Body { presence: body.presence.switched(self.earliest), ..body.clone() };
            self.announce(&body, time);
            *self.bodies.slot(solid) = Some(Arc::new(body));
        }
        Ok(())
    }

    /// Gives a solid a new velocity, in m/s, in place of all that it was to do from `time` on.
    pub fn set_velocity(
        &mut self,
        solid: usize,
        velocity: impl Into<DVec3>,
        time: Duration,
    ) -> Result<(), Error> {
        let velocity = velocity.into();
        self.reroute(solid, [time; 2], |route, _, [time, _]| {
            each_within("velocity", velocity, -MAX_SPEED, MAX_SPEED)?;
            route.steer(time, |course| course.velocity = velocity);
            Ok(())
        })
    }

    /// The same for its spin about its pivot: right-handed, in radians a second.
    pub fn set_spin(
        &mut self,
        solid: usize,
        spin: impl Into<DVec3>,
        time: Duration,
    ) -> Result<(), Error> {
        let spin = spin.into();
        self.reroute(solid, [time; 2], |route, _, [time, _]| {
            each_within("spin", spin, -MAX_SPIN, MAX_SPIN)?;
            route.steer(time, |course| course.spin = spin);
            Ok(())
        })
    }

    /// Takes a solid steadily to a pose between two times, and leaves it at rest there. This is in
    /// place of all that it was to do from the first, so queue moves in their order.
    ///
    /// Its pivot goes straight, and it takes the shortest turn about that. A move that takes no
    /// time, or is faster than 500 m/s, is a warp, which carries and throws nothing.
    pub fn move_to(
        &mut self,
        solid: usize,
        pose: Pose,
        from: Duration,
        to: Duration,
    ) -> Result<(), Error> {
        self.reroute(solid, [from, to], |route, shape, times| route.go(shape, pose, times))
    }

    /// As [`move_to`](Self::move_to), for each pose that an animation or a physics engine gives.
    ///
    /// A change of velocity by over 25 m/s is taken for a warp. Nothing will give these poses again,
    /// so [`restore`](Self::restore) keeps them, and a mover that is rolled back rides them again.
    pub fn follow(
        &mut self,
        solid: usize,
        pose: Pose,
        from: Duration,
        to: Duration,
    ) -> Result<(), Error> {
        self.reroute(solid, [from, to], |route, shape, times| route.follow(shape, pose, times))
    }

    /// Lets it forget how solids moved before `time`. Until this is called, it keeps the latest 1,024
    /// starts and stops of each.
    pub fn forget_before(&mut self, time: Duration) {
        self.horizon = Some(time);
        self.free_removed(time);
    }

    /// Has the changes that follow count no sooner than `time`, or with `None` when they say. It is for
    /// the events of a group, some of whose members have gone further than others.
    pub fn put_changes_off(&mut self, time: Option<Duration>) {
        self.earliest = time;
    }

    /// Frees those that are gone by `time`.
    fn free_removed(&mut self, time: Duration) {
        self.leaving.retain(|&solid| match self.bodies.get(solid).map(|body| body.presence) {
            Some(presence) if presence.is_removed && !presence.is_met(time) => {
                *self.bodies.slot(solid) = None;
                self.index.update(solid, None);
                false
            }
            presence => presence.is_some_and(|it| it.is_removed),
        });
    }

    pub(super) fn body(&self, solid: usize) -> Result<&Body, Error> {
        let cause = if solid < self.bodies.count() { Cause::Removed } else { Cause::NoSuchSolid };
        self.bodies
            .get(solid)
            .filter(|it| !it.presence.is_removed)
            .map(Arc::as_ref)
            .ok_or(Error { solid, cause })
    }

    fn announce(&mut self, body: &Body, time: Duration) {
        let time = time.max(self.earliest.unwrap_or_default());
        self.notices.post(body, time);
        self.last_change = self.last_change.max(Some(time));
    }

    fn reroute(
        &mut self,
        solid: usize,
        times: [Duration; 2],
        change: impl FnOnce(&mut Route, &Shape, [Duration; 2]) -> Result<(), Cause>,
    ) -> Result<(), Error> {
        let mut body = self.body(solid)?.clone();
        body.put_off_to = self.earliest.unwrap_or(body.put_off_to);
        let times = times.map(|time| time.max(body.put_off_to));
        change(&mut body.route, &body.shape, times).map_err(|cause| Error { solid, cause })?;
        let last = body.route.legs.back().map_or(Duration::ZERO, |leg| leg.since);
        within("time", last.as_secs_f64(), 0.0, MAX_TIME)
            .map_err(|cause| Error { solid, cause })?;
        body.route.forget(self.horizon);
        body.is_as_built = false;
        self.last_change = self.last_change.max(Some(last));
        self.index.update(solid, Some(&body));
        *self.bodies.slot(solid) = Some(Arc::new(body));
        Ok(())
    }
}
