//! A path that has been swept through the world.

use glam::DVec3;

use super::settle;
use super::state::State;
use super::watch::Watches;
use crate::clock::{self, Nanos};
use crate::mover::contact::{Body, Path, Probe, Stop, crush, nudge};
use crate::mover::event::Outbox;
use crate::world::World;

/// A path, and where the world stops it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub path: Path,
    pub stop: Stop,
    pub watches: Watches,
    /// How far the clock has got, and the path there. Games read a mover many times in a frame.
    reached: Option<(Nanos, (DVec3, DVec3))>,
}

impl Plan {
    pub fn new(body: &Body, path: Path, stop: Stop) -> Self {
        Self { watches: Watches::new(body, &path, stop.span), path, stop, reached: None }
    }

    pub fn reach(&mut self, elapsed: Nanos) {
        self.reached = (elapsed > 0).then(|| (elapsed, self.path.at(elapsed)));
    }

    /// The position and velocity, `elapsed` after it starts from `body`.
    #[inline]
    pub fn at(&self, body: &Body, elapsed: Nanos) -> (DVec3, DVec3) {
        let (mut moved, velocity) = match self.reached {
            Some((reached, motion)) if reached == elapsed => motion,
            _ => self.path.at(elapsed),
        };
        if self.stop.droop != 0.0 {
            moved.y -= self.stop.droop * body.walked(moved, elapsed).length_squared();
        }
        (body.position + moved, velocity)
    }

    /// Takes the state to the stop, and meets what is there.
    pub fn complete(&self, state: &mut State, world: &dyn World, outbox: &mut Outbox) {
        let Stop { span, surface, .. } = self.stop;
        let (position, velocity) = self.at(&state.body, span);
        state.move_to(state.body.time + span, position, velocity);
        let Some(surface) = surface.map(|it| it.later(clock::seconds(span))) else { return };
        let (probe, came) = (Probe::new(&state.body, world), (state.body.stance(), state.controls));
        if nudge::round_corner(&mut state.body, &probe, &surface) {
            return;
        }
        // The next plan finds a crush again, and answers it from where the body came to.
        if !(settle::observe(state, &probe, &[surface], outbox)
            && crush::is_fair_push(&probe, &came.0, state.body.position, false))
        {
            outbox.clear();
            state.body.go_back(&came.0);
            state.body.forget_all_but_ground();
            state.controls = came.1;
        }
    }
}
