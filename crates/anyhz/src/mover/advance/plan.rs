//! A segment that has been swept through the world.

use super::state::State;
use super::watch::Watches;
use crate::clock;
use crate::mover::contact::{Body, Probe, Stop, touch};
use crate::mover::event::Outbox;
use crate::mover::law::Segment;
use crate::world::World;

/// A segment, and where the world stops it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub segment: Segment,
    pub stop: Stop,
    pub watches: Watches,
}

impl Plan {
    pub fn new(body: &Body, segment: Segment, stop: Stop) -> Self {
        Self { watches: Watches::new(body, &segment, stop.span), segment, stop }
    }

    /// Takes the state to the stop, and meets what is there.
    pub fn complete(&self, state: &mut State, world: &dyn World, outbox: &mut Outbox) {
        let Stop { span, surface } = self.stop;
        let (moved, velocity) = self.segment.at(span);
        state.move_to(state.body.time + span, state.body.position + moved, velocity);
        if let Some(surface) = surface {
            let (probe, surface) =
                (Probe::new(&state.body, world), surface.later(clock::seconds(span)));
            state.resolve(outbox, |body, outbox| touch::meet(body, &probe, surface, outbox));
        }
    }
}
