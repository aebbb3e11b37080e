//! One of our bodies, as the others see it.

use anyhz::Course;
use anyhz::glam::DVec3;
use anyhz_host::Gait;
use godot::builtin::Rid;

use super::look::{Deck, Look};

/// A body's last frame. The server learns where it went only at the next tick.
#[derive(Clone, Copy)]
pub struct Outing {
    pub gait: Gait,
    /// From where its node is drawn to where it is.
    pub offset: DVec3,
    /// `None` while it is in the air.
    pub berth: Option<Berth>,
    /// The space's phase, and the seconds that the body had been advanced by in that.
    pub progress: (u64, f64),
    /// The engine's counts of ticks and frames.
    pub counts: [u64; 2],
}

/// Where a body's node is on its base: its floor, or the floor of the stack that it is in.
#[derive(Clone, Copy)]
pub struct Berth {
    /// The base's RID and ID.
    pub base: (Rid, u64),
    /// In the base's coordinates, with its mean velocity there over the frame.
    pub spot: DVec3,
    pub drift: DVec3,
}

impl Outing {
    /// False once it has sat out both a tick and a frame.
    pub fn is_recent(&self, look: &Look) -> bool {
        look.counts.into_iter().zip(self.counts).any(|(now, then)| now <= then + 1)
    }

    /// The course of its node, which is at `origin` and has this `id`, for the body that looks.
    pub fn course(&self, id: u64, origin: DVec3, look: &Look) -> Course {
        let ((start, end), (phase, own)) = (look.ticks.frame(), look.progress);
        let ahead = if self.progress.0 == phase { self.progress.1 - own } else { 0.0 };
        let (place, time) = (origin + self.offset, (start + ahead).min(end).max(start));
        let (foot, now) = (look.walker.shape.from, look.time.min(end));
        let is_ridden = look.walker.floor == Some(id);
        let Some((Berth { spot, drift, .. }, Deck { pose, course, .. })) = self.berth_on_deck(look)
        else {
            let body = &look.walker.shape;
            let rest = look.deck.map_or(DVec3::ZERO, |it| it.course.velocity_at(place, now));
            return match is_ridden {
                true => self.gait.under_rider(place, time),
                false => self.gait.seen_by(body, rest, place).beside(foot, (now, end), place, time),
            };
        };
        let deck = course.shift(now) * pose;
        let (place, drift) = (deck.transform_point3(spot), deck.transform_vector3(drift));
        let carried = course.velocity_at(place, now);
        let gait = Gait { carried, velocity: carried + drift, ..self.gait };
        match is_ridden {
            true => gait.under_rider(place + drift * (now - time), now),
            false => gait.beside(foot, (now, end), place, now),
        }
    }

    /// Two that share a moving base are placed by that, since its speed can change within a frame.
    pub fn berth_on_deck(&self, look: &Look) -> Option<(Berth, Deck)> {
        self.berth.zip(look.deck).filter(|(berth, deck)| berth.base.1 == deck.solid)
    }
}
