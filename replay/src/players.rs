//! Every kind of body, law and move.

use anyhz::{
    Blend, BodyShape, Error, Event, EventKind, Heading, Law, Mode, Move, Mover, Tuning, World,
};
use anyhz_moves::{Feel, Moves};
use serde::{Deserialize, Serialize};

use crate::level::PAD;

pub struct Player {
    pub tuning: Tuning,
    pub moves: (Option<OwnMove>, Option<Moves>),
    /// Whether its script ties it to things.
    pub has_rope: bool,
}

pub fn all() -> Vec<Player> {
    let tuned = |change: fn(&mut Tuning)| {
        let mut tuning = Tuning::default();
        change(&mut tuning);
        Player { tuning, moves: (None, None), has_rope: false }
    };
    let feel = |feel: Feel, moves| Player {
        tuning: feel.tuning(),
        moves: (None, Some(moves)),
        has_rope: false,
    };
    let mut players = vec![
        tuned(|_| {}),
        tuned(|it| (it.air.blend, it.air.heading) = (Blend::Linear, Heading::Full)),
        tuned(|it| (it.speed_along_slope, it.jump_cut) = (true, 0.5)),
        tuned(|it| (it.shape, it.corner_nudge) = (BodyShape::Box, 0.2)),
        tuned(|it| (it.shape, it.slide_on_ceiling) = (BodyShape::Cylinder, false)),
        tuned(|it| it.mode = Mode::SideView),
        tuned(|it| it.mode = Mode::TopDown),
        Player { moves: (Some(OwnMove), None), ..tuned(|_| {}) },
        tuned(|it| (it.force, it.fall_gravity) = ([3.0, 2.0, -1.0], Some(35.0))),
        tuned(|it| {
            (it.ground.law, it.air.law, it.slope_gravity) = (Law::Approach, Law::Approach, 1.0)
        }),
        tuned(|it| it.flying = true),
        Player { has_rope: true, ..tuned(|_| {}) },
        feel(Feel::Default, every_move(true)),
        feel(Feel::Default, every_move(false)),
    ];
    players.extend(Feel::ALL.iter().skip(1).map(|&it| feel(it, it.moves())));
    players
}

/// Those that no feel has. The grapple `swings` or pulls.
fn every_move(swings: bool) -> Moves {
    let mut moves = Moves::default();
    moves.grapple.get_or_insert_default().swings = swings;
    moves.air_jump.get_or_insert_default();
    moves.dash.get_or_insert_default();
    moves.ladder.get_or_insert_default();
    moves.mantle.get_or_insert_default();
    moves.slide.get_or_insert_default();
    moves.sprint.get_or_insert_default();
    moves.swim.get_or_insert_default();
    moves.wall_jump.get_or_insert_default();
    moves.wall_run.get_or_insert_default();
    moves.fly = swings.then(Default::default);
    moves
}

/// A game's own: jump pads, and a hop a moment after a press.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct OwnMove;

impl Move for OwnMove {
    fn react(&mut self, event: &Event, mover: &mut Mover, _: &dyn World) -> Result<(), Error> {
        match event.kind {
            EventKind::Pressed(_) => mover.start_timer("hop", 0.15),
            EventKind::TimerEnded(_) => mover.add_impulse([0.0, 4.0, 0.0]),
            EventKind::EnteredZone(zone) if zone.layers == PAD => mover.jump_with([1.0, 9.0, 0.0]),
            _ => Ok(()),
        }
    }
}
