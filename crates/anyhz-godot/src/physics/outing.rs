//! One of our bodies, as the others see it.

use anyhz::Course;
use anyhz::glam::DVec3;
use anyhz_host::Gait;
use godot::classes::Engine;
use godot::prelude::*;

use super::look::{Deck, Look};

/// A body's last frame. The server learns where it went only at the next tick.
#[derive(Clone, Copy)]
pub struct Outing {
    pub gait: Gait,
    /// From where its node is drawn to where it is.
    pub offset: DVec3,
    /// Where its node is on its floor, in that one's coordinates.
    pub spot: Option<DVec3>,
    /// The space's phase, and the seconds that the body had been advanced by in that.
    pub progress: (u64, f64),
    /// The engine's counts of ticks and frames.
    counts: [u64; 2],
}

fn counts() -> [u64; 2] {
    let engine = Engine::singleton();
    [engine.get_physics_frames(), engine.get_process_frames()]
}

impl Outing {
    pub fn new(gait: Gait, offset: DVec3, spot: Option<DVec3>, progress: (u64, f64)) -> Self {
        Self { gait, offset, spot, progress, counts: counts() }
    }

    /// False once it has sat out both a tick and a frame.
    pub fn is_recent(&self) -> bool {
        counts().into_iter().zip(self.counts).any(|(now, then)| now <= then + 1)
    }

    /// The course of its node, which is at `origin` and has this `id`, for the body that looks.
    pub fn course(&self, id: u64, origin: DVec3, look: &Look) -> Course {
        let ((start, end), (phase, own)) = (look.ticks.frame(), look.progress);
        let ahead = if self.progress.0 == phase { self.progress.1 - own } else { 0.0 };
        let (place, time) = (origin + self.offset, (start + ahead).min(end).max(start));
        if look.walker.floor == Some(id) {
            return self.gait.under_rider(place, time);
        }
        let (foot, now) = (look.walker.shape.from, look.time.min(end));
        let Some((spot, Deck { pose, course, .. })) = self.spot_on_deck(look) else {
            return self.gait.beside(foot, (now, end), place, time);
        };
        let place = (course.shift(now) * pose).transform_point3(spot);
        let carried = course.velocity_at(place, now);
        Gait { carried, ..self.gait }.beside(foot, (now, end), place, now)
    }

    /// Two that share a moving floor are placed by that, since its speed can change within a frame.
    pub fn spot_on_deck(&self, look: &Look) -> Option<(DVec3, Deck)> {
        self.spot.zip(look.deck.filter(|deck| self.gait.floor == Some(deck.solid)))
    }
}
