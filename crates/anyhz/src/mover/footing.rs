//! Which surfaces are ground.
//!
//! A capsule meets the edge of a step with a steep normal, just as it meets a steep slope. The two
//! are told apart by dropping a small ball on each side of the contact: a step has walkable ground
//! on both, no further apart in height than `step_height`.

use glam::DVec3;

use super::probe::Probe;
use super::state::State;
use super::surface::Surface;
use crate::math::{self, horizontal};

/// The size of the ball, in radii of the body.
const BALL: f64 = 0.05;

/// Where to look for the ground below a step, in radii out from the contact. The first clears the
/// riser. The last finds the far side of a gap that the body cannot fall through.
const OUTWARD: [f64; 4] = [0.1, 0.4, 1.0, 1.75];

/// Where to look for the top of a step, in radii in from the contact, past any bevel.
const INWARD: [f64; 4] = [0.0, 0.25, 0.6, 1.0];

/// The least step height, in radii. To the ball, the foot of a gentle ramp is a lip this tall.
const LIP: f64 = 0.025;

/// Lets a step of exactly `step_height` pass, in metres, even in an engine that works in `f32`.
const ROUNDING: f64 = 1e-4;

impl State {
    pub fn step_height(&self) -> f64 {
        self.tuning.step_height.max(LIP * self.tuning.radius) + ROUNDING
    }

    /// The `normal.y` with which a body takes hold of the edge above an upright riser. It leaves a
    /// gap of `radius y² / 2`, which is within what counts as touching.
    pub fn edge_grip(&self) -> f64 {
        let shape = self.shape();
        math::sqrt(1.6 * shape.near() / shape.radius)
    }

    /// Whether the body, touching `surface` at `position`, can stand on it.
    pub fn is_ground(&self, probe: &Probe, surface: &Surface, position: DVec3) -> bool {
        if self.walkable(surface.normal) {
            // The edge of a ledge has a walkable normal too, if `step_height` is small.
            (1.0 - surface.normal.y) * self.tuning.radius <= self.step_height()
                || self.ground_below(probe, surface, position).is_some()
        } else {
            surface.normal.y >= self.edge_grip() / 2.0
                && self.step_top(probe, surface, position).is_some()
        }
    }

    /// The height of the top of the step that `surface` belongs to, if it belongs to one.
    pub fn step_top(&self, probe: &Probe, surface: &Surface, position: DVec3) -> Option<f64> {
        let contact = self.lowest_contact(surface, position);
        // On stairs the foot hangs below the edge that holds the body up.
        let support =
            self.ground.map_or(position, |ground| ground.contact(position, probe.shape).point);
        if self.top_down() || surface.normal.y < 0.0 || contact.y - support.y > self.step_height() {
            return None;
        }
        let highest =
            self.ground_below(probe, surface, position)?.min(contact.y) + self.step_height();
        // Anything lower than the contact is behind the solid, as the floor is under a hollow mesh.
        let lowest = contact.y - probe.shape.sag();
        let radius = self.tuning.radius;
        for distance in INWARD {
            let from = (contact - outward(surface) * (distance * radius)).with_y(highest);
            match probe.drop_ball(BALL * radius, from, highest - lowest) {
                Some(hit) if hit.fraction == 0.0 => return None,
                Some(hit) if self.walkable(hit.normal) => return Some(hit.point.y),
                _ => {}
            }
        }
        None
    }

    /// The height of the walkable ground on the body's side of the contact, if it is within a step.
    pub fn ground_below(&self, probe: &Probe, surface: &Surface, position: DVec3) -> Option<f64> {
        let (contact, radius) = (self.lowest_contact(surface, position), self.tuning.radius);
        // Room for the ball to start above, and to reach, ground that slopes away from the contact.
        let margin = OUTWARD[0] * radius;
        let depth = self.step_height() + margin * (2.0 + steepness(surface).min(60.0));
        OUTWARD.into_iter().find_map(|distance| {
            let from = contact + outward(surface) * (distance * radius) + DVec3::Y * margin;
            let hit = probe.drop_ball(BALL * radius, from, depth)?;
            if hit.fraction == 0.0 || !self.walkable(hit.normal) {
                return None;
            }
            // Carry a slope on to the foot of the riser.
            let back = horizontal(contact - hit.point).clamp_length_max(2.0 * margin);
            let height = hit.point.y - horizontal(hit.normal).dot(back) / hit.normal.y;
            (contact.y - height <= self.step_height()).then_some(height)
        })
    }

    /// Where the surface was met. An upright one may report any height on the body's side.
    fn lowest_contact(&self, surface: &Surface, position: DVec3) -> DVec3 {
        match surface.normal.y {
            0.0 => surface.point.with_y(position.y + self.tuning.radius),
            _ => surface.point,
        }
    }
}

fn outward(surface: &Surface) -> DVec3 {
    surface.normal.with_y(0.0).normalize_or_zero()
}

/// The rise per metre. It is infinite for an upright surface.
fn steepness(surface: &Surface) -> f64 {
    horizontal(surface.normal).length() / surface.normal.y
}
