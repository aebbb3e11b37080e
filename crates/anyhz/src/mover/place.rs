//! Puts the body somewhere new: out of any solid, and on the ground if it is there.

use glam::DVec3;

use super::plan::MAX_ATTEMPTS;
use super::probe::{Align, Probe};
use super::state::State;
use crate::world::World;

/// A body placed within this many metres of the ground is on it, as typed heights are rounded.
const ON_GROUND: f64 = 1e-4;

/// Where a buried body looks for room. Down counts four times as far: there may be nothing below.
const WAYS_OUT: [DVec3; 6] =
    [DVec3::Y, DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z, DVec3::new(0.0, -0.25, 0.0)];

/// Each ring of the search is this much wider than the last.
const GROWTH: f64 = 1.2;

/// Enough rings to get from a centimetre to any position that is allowed.
const RINGS: usize = 150;

impl State {
    pub fn place(&mut self, position: DVec3, velocity: DVec3, world: &dyn World) {
        (self.position, self.velocity) = (position, self.tuning.mode.confine(velocity));
        self.let_go();
        self.controls.walked_off_at = None;
        self.controls.can_cut = false;
        self.controls.ground_rise = 0.0;

        let probe = self.probe(world);
        self.position =
            self.pushed_free(&probe).or_else(|| self.nearest_room(&probe)).unwrap_or(position);
        // The thinner capsule has further to go to reach a slope.
        if let Some(found) = probe.feel(self.position, DVec3::Y, probe.shape.short_stride())
            && let ground = found.surface
            && !found.overlapping
            && ground.gap(self.position) <= ON_GROUND
            && self.is_ground(&probe, &ground, self.position)
            && velocity.y <= ground.velocity.y
        {
            self.position = ground.rest(self.position);
            self.land(ground);
        }
    }

    /// Where pushes from the solids that it overlaps take the body, if they are shallow and agree.
    fn pushed_free(mut self, probe: &Probe) -> Option<DVec3> {
        for _ in 0..MAX_ATTEMPTS {
            let Some(surface) = probe.overlap(self.position) else { return Some(self.position) };
            self.hold_wall(surface);
            // Once the axis is inside a solid, its normal is only a guess.
            if surface.gap(self.position) < probe.shape.sag() - probe.shape.radius
                || !self.push_out()
            {
                break;
            }
        }
        None
    }

    /// The nearest free position along an axis, against the solid that it leaves.
    fn nearest_room(&self, probe: &Probe) -> Option<DVec3> {
        let distances = core::iter::successors(Some(probe.shape.max_push()), |d| Some(d * GROWTH));
        let ways = WAYS_OUT.map(|way| self.tuning.mode.confine(way));
        let mut offsets = distances.take(RINGS).flat_map(|distance| ways.map(|way| way * distance));
        let offset = offsets.find(|&offset| probe.overlap(self.position + offset).is_none())?;

        let free = self.position + offset;
        let Some(found) = probe.sweep(free, -offset, 0, Align::Middle) else { return Some(free) };
        let share = found.surface.gap(free) / found.surface.normal.dot(offset);
        Some(free - offset * if share.abs() <= 1.0 { share } else { found.fraction })
    }
}
