//! Every kind of body.

use anyhz::{Blend, BodyShape, Error, Event, EventKind, Heading, Mode, Move, Mover, Tuning, World};
use serde::{Deserialize, Serialize};

pub struct Player {
    pub tuning: Tuning,
    pub moves: Option<Hop>,
}

pub fn all() -> Vec<Player> {
    let tuned = |change: fn(&mut Tuning)| {
        let mut tuning = Tuning::default();
        change(&mut tuning);
        Player { tuning, moves: None }
    };
    vec![
        tuned(|_| {}),
        tuned(|it| (it.air.blend, it.air.heading) = (Blend::Linear, Heading::Full)),
        tuned(|it| (it.speed_along_slope, it.jump_cut) = (true, 0.5)),
        tuned(|it| (it.shape, it.corner_nudge) = (BodyShape::Box, 0.2)),
        tuned(|it| (it.shape, it.slide_on_ceiling) = (BodyShape::Cylinder, false)),
        tuned(|it| it.mode = Mode::SideView),
        tuned(|it| it.mode = Mode::TopDown),
        Player { moves: Some(Hop), ..tuned(|_| {}) },
    ]
}

/// A game's own move: a hop, a moment after a press.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Hop;

impl Move for Hop {
    fn react(&mut self, event: &Event, mover: &mut Mover, _: &dyn World) -> Result<(), Error> {
        match event.kind {
            EventKind::Pressed(_) => mover.start_timer("hop", 0.15),
            EventKind::TimerEnded(_) => mover.add_impulse([0.0, 4.0, 0.0]),
            _ => Ok(()),
        }
    }
}
