//! What happens at the instant when the body meets a surface.

use glam::DVec3;

use super::event::{EventKind, Outbox};
use super::probe::{Align, Probe};
use super::state::State;
use super::surface::Surface;

/// Surfaces whose normals have a cosine above this (25°) are one curve, and make one event.
pub(super) const SAME_CURVE: f64 = 0.9;

/// A contact or a jam that comes back within this many seconds never ended.
pub(super) const SAME_EPISODE: f64 = 0.1;

impl State {
    /// Takes `surface` as ground or as a wall.
    pub fn touch(&mut self, probe: &Probe, surface: Surface, outbox: &mut Outbox) {
        let shape = probe.shape;
        let lift =
            (surface.normal.y > 0.0).then(|| surface.rest(self.position).y - self.position.y);
        let within_push = lift.is_some_and(|lift| lift.abs() <= shape.max_push());
        if within_push && self.is_ground(probe, &surface, self.position) {
            self.position = surface.rest(self.position);
            self.set_ground(surface);
            self.land_or_lift_off(outbox);
            if self.ground.is_none() && lift > Some(shape.near()) {
                self.hold_wall(surface); // Whatever pushed the body in must not do so again.
            }
        } else if let Some((edge, position)) = self.mounted(probe, &surface) {
            self.position = position;
            self.set_ground(edge);
        } else {
            if self.walkable(surface.normal) && !within_push {
                self.leave_ground(outbox); // It is buried, and the way out is up.
            }
            self.last_ground.take_if(|ground| ground.is_like(&surface));
            self.touch_wall(surface, outbox);
        }
        self.slide_velocity();
    }

    fn touch_wall(&mut self, wall: Surface, outbox: &mut Outbox) {
        let lately = self.recent.wall.filter(|&(then, _)| self.within(Some(then), SAME_EPISODE));
        let mut known =
            self.walls.iter().map(|held| held.normal).chain(lately.map(|(_, normal)| normal));
        if !known.any(|normal| normal.dot(wall.normal) > SAME_CURVE) {
            let climb = self.ground.map_or(0.0, |ground| ground.climb(self.velocity));
            let closing = wall.normal.dot(wall.velocity - self.velocity - DVec3::Y * climb);
            let contact = wall.contact(self.position, self.shape());
            outbox.push(self.event(EventKind::Contact { impact_speed: closing.max(0.0), contact }));
        }
        self.recent.wall = Some((self.time, wall.normal));
        // The time of contact is rounded down, which at great speed leaves a gap.
        let gap = wall.gap(self.position);
        self.hold_wall(if gap > self.shape().near() { wall.through(self.position) } else { wall });
    }

    /// Where the body would be on the edge above an upright riser, and the plane that it would
    /// hold there. A step taller than the radius meets the side of the capsule, which cannot roll.
    pub fn mounted(&self, probe: &Probe, riser: &Surface) -> Option<(Surface, DVec3)> {
        let grip = self.edge_grip();
        if !self.grounded
            || riser.normal.y >= grip
            || riser.gap(self.position) < -probe.shape.hover()
        {
            return None;
        }
        let top = self.step_top(probe, riser, self.position)?;
        let lift = DVec3::Y * (top - (1.0 - grip) * self.tuning.radius - self.position.y);
        let from = self.position - riser.normal * riser.gap(self.position).min(0.0);
        if lift.y <= 0.0 || probe.sweep(from, lift, 0, Align::Middle).is_some() {
            return None;
        }
        let edge = Surface { normal: riser.normal.with_y(grip).normalize(), ..*riser };
        Some((edge.through(from + lift), from + lift))
    }

    pub fn set_ground(&mut self, ground: Surface) {
        if self.grounded {
            // A platform that changes its velocity takes the body along.
            if let Some(old) = self.ground.filter(|old| old.solid == ground.solid) {
                self.velocity += ground.velocity - old.velocity;
            }
            self.velocity.y = ground.velocity.y;
            self.controls.ground_rise = ground.velocity.y;
        }
        let in_crease = |old: &Surface| self.is_in_corner(old, &ground);
        self.last_ground =
            self.ground.and_then(|old| [old].into_iter().chain(self.last_ground).find(in_crease));
        self.ground = Some(ground);
    }

    /// For a body that is in the air and against the ground: it clears it, lands on it, or skims it.
    pub fn land_or_lift_off(&mut self, outbox: &mut Outbox) {
        let Some(ground) = self.ground.filter(|_| !self.grounded) else { return };
        let rise = self.velocity.y - ground.velocity.y;
        if rise > ground.climb(self.velocity) {
            self.ground = None;
        } else if rise <= 0.0 {
            self.land(ground);
            let contact = ground.contact(self.position, self.shape());
            outbox.push(self.event(EventKind::Landed { impact_speed: rise.abs(), contact }));
            if self.within(self.controls.pressed_at, self.tuning.jump_buffer) && self.jump() {
                outbox.push(self.event(EventKind::Jumped));
                self.land_or_lift_off(outbox);
            }
        }
    }

    pub fn land(&mut self, ground: Surface) {
        (self.grounded, self.ground) = (true, None);
        self.controls.walked_off_at = None;
        self.controls.can_cut = false;
        self.set_ground(ground);
    }
}
