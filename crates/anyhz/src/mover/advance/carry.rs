//! What the air's law and a tether are relative to.

use glam::DVec3;

use super::state::State;
use crate::clock;
use crate::limits::{CARRY_OVER_NOTHING, DEPTH_OF_CARRY};
use crate::mover::contact::Probe;
use crate::mover::law::{Spin, Tether};
use crate::mover::tolerance::SHORTEST_FLIGHT;
use crate::world::World;

/// What a tether's anchor is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hook {
    #[default]
    Air,
    /// It has been tied since the world was last at hand.
    Unsought,
    Solid(u64),
}

impl State {
    /// A body in the air keeps the motion of its last ground. A fall trades the rise for that of what
    /// is below, or in time for none, or a glide off a lift would go up for ever. A flight and an
    /// updraught, which need not end, trade all of it.
    pub fn follow_carrier(&mut self, world: &dyn World) {
        let Self { body, controls, .. } = self;
        let is_supported = body.is_level() || body.is_on_foot();
        if is_supported || controls.carrier.is_some() {
            controls.carried_at = body.time;
        }
        if is_supported {
            return;
        }
        if let Some(carrier) = controls.carrier {
            body.carried = body.build.mode.confine(body.basis.back_true(carrier));
            return;
        }
        let axes = if body.build.is_lifted { DVec3::ONE } else { DVec3::Y };
        let is_rising = !body.build.is_lifted && body.velocity.y > body.carried.y;
        if body.carried * axes != DVec3::ZERO && !is_rising {
            let way = DVec3::NEG_Y * (DEPTH_OF_CARRY * body.shape().height);
            let below = Probe::new(body, world).cast(body.position, way);
            let is_late = !body.is_within(controls.carried_at, CARRY_OVER_NOTHING);
            let over_nothing = is_late.then_some(DVec3::ZERO);
            if let Some(below) = below.map(|it| it.surface.velocity).or(over_nothing) {
                body.carried = DVec3::select(axes.cmpeq(DVec3::ONE), below, body.carried);
                // Over a solid that spins, each rise that this leaves would end in another.
                let unnoticed = 0.0..body.build.gravity * clock::seconds(SHORTEST_FLIGHT);
                if !body.build.is_lifted && unnoticed.contains(&(body.velocity.y - below.y)) {
                    body.carried.y = body.velocity.y;
                }
            }
        }
    }

    /// Gives the anchor the motion that its solid has now. If that has gone, the anchor stops.
    pub fn follow_hook(&mut self, world: &dyn World) {
        let Some(tether) = self.tether.as_mut().filter(|_| self.hook != Hook::Air) else { return };
        let (ball, mode) = (Probe::new(&self.body, world).ball(), self.tuning.mode);
        let found = ball.overlap(tether.anchor - DVec3::Y * ball.shape.radius);
        if self.hook == Hook::Unsought {
            self.hook = found.map_or(Hook::Air, |it| Hook::Solid(it.solid));
        }
        match found {
            Some(solid) if self.hook == Hook::Solid(solid.solid) => {
                (tether.velocity, tether.spin) = solid.motion_at(tether.anchor, mode);
            }
            None if self.hook != Hook::Air => {
                *tether = Tether { velocity: DVec3::ZERO, spin: Spin::NONE, ..*tether };
            }
            _ => {}
        }
    }
}
