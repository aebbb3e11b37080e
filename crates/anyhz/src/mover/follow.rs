//! Keeps the planes that the body holds true to the world as it moves along them.

use glam::DVec3;

use super::event::{EventKind, Outbox};
use super::probe::{Found, Probe};
use super::shape::Shape;
use super::state::State;
use super::surface::Surface;
use super::touch::SAME_CURVE;
use super::walls::NEGLIGIBLE;
use crate::math::horizontal;
use crate::world::World;

impl State {
    /// Stands up, if crouch is released and there is room.
    pub fn stand_if_room(&mut self, world: &dyn World) {
        if self.crouching && !self.controls.crouch {
            let shape = Shape { radius: self.tuning.radius, height: self.tuning.height };
            if (Probe { shape, ..self.probe(world) }).overlap(self.position).is_none() {
                self.crouching = false;
                self.walls.retain(|wall| wall.normal.y >= 0.0);
            }
        }
    }

    /// Feels for each wall again, and forgets those that have ended or become ground.
    ///
    /// A wall is kept a little beyond touching. A sweep would miss a return that ends within the
    /// skin, and each miss would feed a body that rocks in a corner.
    pub fn follow_walls(&mut self, probe: &Probe) {
        let (shape, position, latest) = (probe.shape, self.position, self.recent.wall);
        for old in core::mem::take(&mut self.walls) {
            self.recent.wall = Some((self.time, old.normal));
            if latest == self.recent.wall {
                self.hold_wall(old); // It was met this instant.
                continue;
            }
            let found = probe.feel(position, old.normal, shape.hover());
            let Some(Found { surface, overlapping: false, .. }) = found else { continue };
            let hidden = self.is_in_corner(&old, &surface);
            let likeness = |held: Surface| held.normal.dot(surface.normal);
            let is_underfoot = self.ground.is_some_and(|ground| likeness(ground) > likeness(old));
            for wall in hidden.then_some(old).into_iter().chain((!is_underfoot).then_some(surface))
            {
                if !self.is_ground(probe, &wall, position) && self.mounted(probe, &wall).is_none() {
                    self.hold_wall(wall);
                }
            }
        }
    }

    /// Keeps the body on the ground over crests and down steps, or lets it go.
    pub fn follow_ground(&mut self, probe: &Probe, outbox: &mut Outbox) {
        let Some(old) = self.ground else { return };
        let found = probe.feel(self.position, old.normal, 2.0 * probe.shape.hover());
        if found.is_some_and(|found| found.overlapping) {
            return; // The next sweep finds the same solid, and pushes the body out.
        }
        let next = self.ground_nearby(probe, &old, found).or_else(|| self.step_down(probe, &old));
        match next.filter(|(ground, _)| !self.runs_off(probe, &old, ground)) {
            Some((ground, position)) => {
                self.position = position;
                self.set_ground(ground);
            }
            None => match found.filter(|found| self.is_at_brink(&old, &found.surface)) {
                Some(Found { surface, .. }) => {
                    // It keeps the point where the ground was last good, so it cannot stray far.
                    self.position = self.settled_on(&surface);
                    self.set_ground(Surface { point: old.point, ..surface });
                    let uphill =
                        Surface { normal: surface.normal.with_y(0.0).normalize(), ..surface };
                    self.hold_wall(uphill.through(self.position));
                }
                None => self.leave_ground(outbox),
            },
        }
    }

    /// Whether the body is walking down off an edge onto a steep wall that slopes away beneath it.
    /// Following the edge leads into the wall, so the only way on is to let go and slide.
    pub fn walks_off_onto_wall(&self) -> bool {
        let Some(Surface { normal: edge, .. }) = self.ground else { return false };
        // The way down a wall with normal `n` is `n n.y - up`.
        let slopes_away =
            |wall: &Surface| wall.normal.y > 0.0 && wall.normal.y * wall.normal.dot(edge) > edge.y;
        self.touching().any(slopes_away)
            && horizontal(edge).dot(self.controls.walk) > 0.0
            && !self.walkable(edge)
    }

    /// Whether the body has climbed a steep surface to where it stops being a step. That is a wall.
    /// Letting go instead, it would slide back, land and climb again many times a second.
    fn is_at_brink(&self, old: &Surface, next: &Surface) -> bool {
        let downhill = next.normal.with_y(0.0);
        self.grounded
            && downhill.length() > NEGLIGIBLE
            && next.normal.y >= self.edge_grip() / 2.0
            && old.normal.dot(next.normal) > SAME_CURVE
            && downhill.dot(self.velocity - old.velocity) <= NEGLIGIBLE
            && self.is_beside(old)
    }

    /// Whether `old` is still worth watching now that the body is on `next`.
    pub fn is_in_corner(&self, old: &Surface, next: &Surface) -> bool {
        // In a corner the points lie a radius apart against the turn. Round a solid they go with it.
        let turn = next.normal - old.normal;
        let is_concave =
            (next.point - old.point).dot(turn) < -0.1 * self.tuning.radius * turn.length_squared();
        is_concave && !old.is_like(next) && self.is_beside(old)
    }

    /// Whether the body is so near to where it last felt `surface` that the plane still holds.
    fn is_beside(&self, surface: &Surface) -> bool {
        let shape = self.shape();
        let slid =
            self.tuning.mode.confine(surface.contact(self.position, shape).point - surface.point);
        (-shape.skin()..=shape.hover()).contains(&surface.gap(self.position))
            && slid.reject_from(surface.normal).with_y(0.0).length() <= shape.short_stride()
    }

    pub fn leave_ground(&mut self, outbox: &mut Outbox) {
        (self.ground, self.last_ground) = (None, None);
        if core::mem::take(&mut self.grounded) {
            self.controls.walked_off_at = Some(self.time);
            outbox.push(self.event(EventKind::LeftGround));
        }
    }

    /// The ground where the old plane was, and where the body rests on it.
    fn ground_nearby(
        &self,
        probe: &Probe,
        old: &Surface,
        found: Option<Found>,
    ) -> Option<(Surface, DVec3)> {
        let is_ground = |surface: &Surface| self.is_ground(probe, surface, self.position);
        let mut ground = found?.surface;
        if !is_ground(&ground) {
            // A steep slope beside the body may have been in the way.
            let reach = 2.0 * probe.shape.hover();
            let aside =
                self.position + ground.normal.reject_from(old.normal).normalize_or_zero() * reach;
            ground =
                probe.feel(aside, old.normal, reach).filter(|found| !found.overlapping)?.surface;
            is_ground(&ground).then_some(())?;
        }
        Some((ground, self.settled_on(&ground)))
    }

    /// Where the body goes to close its gap to `ground`. Against a nearly upright plane, closing a
    /// small gap would be a long drop, so it is left or closed in part.
    fn settled_on(&self, ground: &Surface) -> DVec3 {
        let (shape, rest) = (self.shape(), ground.rest(self.position));
        let close_enough =
            !self.walkable(ground.normal) && ground.gap(self.position).abs() <= shape.near();
        match rest.distance(self.position) {
            _ if close_enough => self.position,
            ..NEGLIGIBLE => self.position,
            drop if drop <= shape.short_stride() => rest,
            drop => self.position.lerp(rest, shape.short_stride() / drop),
        }
    }

    /// The ground within a step below the old, and where the body rests on it.
    fn step_down(&self, probe: &Probe, old: &Surface) -> Option<(Surface, DVec3)> {
        if !self.grounded {
            return None;
        }
        let depth = self.step_height() + probe.shape.hover();
        let ground = probe.feel(self.position, DVec3::Y, depth)?.surface;
        let position = Some(ground).filter(|ground| ground.normal.y > 0.0)?.rest(self.position);
        // Measured between contacts, as the body may have rolled part of the way down already.
        let drop = old.contact(self.position, probe.shape).point.y
            - ground.contact(position, probe.shape).point.y;
        let in_reach = drop <= depth && (self.position.y - position.y).abs() <= depth;
        (in_reach && self.is_ground(probe, &ground, position)).then_some((ground, position))
    }

    /// Whether the body is crossing the edge of a drop too fast for gravity to roll it round.
    fn runs_off(&self, probe: &Probe, old: &Surface, next: &Surface) -> bool {
        let velocity = (self.velocity - next.velocity).with_y(0.0);
        let outward = velocity.dot(next.normal.with_y(0.0).normalize_or_zero());
        let curves_away = velocity.dot(next.normal - old.normal) > NEGLIGIBLE;
        curves_away
            && outward * outward.abs() > self.tuning.gravity * self.tuning.radius
            && self.ground_below(probe, next, next.rest(self.position)).is_none()
    }
}
