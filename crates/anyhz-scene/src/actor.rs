//! A mover with all that rides on it, and its frames.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{Controller, Event, Hit, Mover, Push, Pusher, Tuning, World};
use anyhz_host::{Character, Frame, Turn};
use anyhz_kit::Arsenal;
use anyhz_moves::Moves;

use crate::rollback::Kept;
use crate::scene::cast;
use crate::{Error, Scene};

/// A character in a [`Scene`]. Give each of its methods that same scene.
pub struct Actor {
    /// Give it input and read it.
    pub body: Character,
    /// Its weapons, which act within its frames.
    pub arsenal: Option<Arsenal>,
    /// What it has done to loose solids, until an engine takes that.
    pub pusher: Pusher,
    /// A clone is a snapshot or a prediction, so it never changes its scene.
    pub is_clone: bool,
    pub(crate) mask: u32,
    /// Its level as that was when it took another's state, until it moves on.
    pub(crate) kept: Option<Kept>,
    /// If its frame is a leg of its scene's.
    pub(crate) turn: Option<Turn>,
    frame: Option<Frame<'static>>,
    /// What the arsenal has done at this instant, and the game has yet to hear.
    unheard: VecDeque<anyhz_kit::Event>,
    /// The arsenal's first error in this frame.
    error: Option<anyhz_kit::Error>,
}

/// One event of a frame. The actor stands at its instant.
pub enum Happening {
    /// Of the mover.
    Body(Event),
    /// Of the arsenal.
    Weapon(anyhz_kit::Event),
}

impl Actor {
    /// One at rest, which meets the solids and actors whose layers are in its `mask`.
    pub fn new(
        tuning: Tuning,
        position: DVec3,
        time: Duration,
        mask: u32,
        scene: &mut Scene<impl World>,
    ) -> Result<Self, anyhz::Error> {
        let mover = Mover::new_at(tuning, position, time, &scene.scenery.world(mask, None))?;
        if !time.is_zero() {
            scene.set_time(time);
        }
        Ok(Self::of(Character::new(mover, Some(Moves::default())), mask))
    }

    /// One with no past.
    pub fn of(body: Character, mask: u32) -> Self {
        let (arsenal, pusher, is_clone, kept, turn, frame, unheard, error) = Default::default();
        Self { body, arsenal, pusher, is_clone, mask, kept, turn, frame, unheard, error }
    }

    /// All that it can meet, but for other actors.
    pub fn world<'a, E: World>(&self, scene: &'a Scene<E>) -> impl World + use<'a, E> {
        scene.scenery.world(self.mask, self.body.push)
    }

    /// Begins a frame of `dt` seconds. Take each [event](Self::next_event), and then
    /// [finish](Self::finish).
    pub fn begin(&mut self, dt: f64, scene: &mut Scene<impl World>) -> Result<(), anyhz::Error> {
        // A frame is some kilobytes, so it is made in its place.
        self.frame = Some(Frame::new(self.body.mover.begin(dt)?));
        self.start(scene);
        Ok(())
    }

    /// Begins a frame that ends at a time.
    pub fn begin_until(
        &mut self,
        until: Duration,
        scene: &mut Scene<impl World>,
    ) -> Result<(), anyhz::Error> {
        self.frame = Some(Frame::new(self.body.mover.begin_replay(&[], until)?));
        self.start(scene);
        Ok(())
    }

    /// When its frame will end, if it has begun one.
    pub fn frame_end(&self) -> Option<Duration> {
        self.frame.as_ref().map(|frame| frame.advance.end())
    }

    /// Moves on to the frame's next event, or else to its end.
    pub fn next_event(&mut self, scene: &mut Scene<impl World>) -> Option<Happening> {
        self.follow(scene);
        if let Some(event) = self.unheard.pop_front() {
            return Some(Happening::Weapon(event));
        }
        let world = scene.scenery.world(self.mask, self.body.push);
        let (frame, body, stage) =
            (self.frame.as_mut()?, &mut self.body, &mut (&world as &dyn World));
        let event = match self.turn {
            Some(turn) => frame.next_in(Arc::make_mut(&mut scene.group), turn, body, stage),
            None => frame.next(body, stage),
        };
        event.iter().filter(|_| self.body.push.is_some()).for_each(|it| self.pusher.hear(it));
        self.keep_time(scene);
        event.map(Happening::Body)
    }

    /// Ends the frame, and gives its first error.
    pub fn finish(&mut self, scene: &Scene<impl World>) -> Result<(), Error> {
        self.follow(scene);
        if self.body.push.is_some() {
            self.pusher.feel(&self.body.mover, None);
        }
        let (of_body, of_arsenal) = (self.frame.as_ref().map(|it| it.outcome), self.error.take());
        self.frame = None;
        of_body.transpose()?;
        of_arsenal.map_or(Ok(()), |error| Err(error.into()))
    }

    /// The next landing within `seconds`, if the input stays as it is.
    pub fn predict_landing(
        &self,
        seconds: f64,
        scene: &Scene<impl World>,
    ) -> Result<Option<Event>, anyhz::Error> {
        Controller::new(self.body.mover, self.body.moves)
            .predict_landing(seconds, &self.world(scene))
    }

    /// Where a ball, or with no radius a ray, would meet it as the solid `id`. One whose centre starts
    /// inside is its own shot, and passes.
    pub fn shot_by(&self, id: u64, from: DVec3, motion: DVec3, radius: f64) -> Option<Hit> {
        let body = self.body.as_solid(id);
        let cast = |motion, radius| cast(&body, from, motion, radius, Duration::ZERO);
        cast(motion, radius).filter(|_| cast(DVec3::ZERO, 0.0).is_none())
    }

    /// Its ready-made moves.
    pub fn moves(&self) -> Moves {
        self.body.moves.unwrap_or_default()
    }

    /// Whether the ready-made move or the motion of this name is going on.
    pub fn is_doing(&self, name: &str) -> bool {
        self.body.moves.iter().flat_map(Moves::active).any(|active| active == name)
            || self.body.mover.motion().is_some_and(|(playing, _)| playing == name)
    }

    /// Where to draw the grapple's rope to.
    pub fn grapple_anchor(&self) -> Option<DVec3> {
        let held = self.body.moves.as_ref()?.grapple_anchor()?;
        Some(self.body.mover.tether().map_or(held, |rope| rope.anchor))
    }

    /// Of the mover and its moves.
    pub fn checksum(&self) -> Result<u32, anyhz::Error> {
        self.body.mover.checksum_with(&self.moves())
    }

    /// Changes how it pushes, and forgets the pushes that it has yet to give.
    pub fn set_push(&mut self, push: Option<Push>) -> Result<(), anyhz::Error> {
        push.iter().try_for_each(Push::validate)?;
        (self.body.push, self.pusher) = (push, Pusher::default());
        Ok(())
    }

    /// The layers that it meets.
    pub fn mask(&self) -> u32 {
        self.mask
    }

    /// Changes them from now on.
    pub fn set_mask(&mut self, mask: u32) {
        if std::mem::replace(&mut self.mask, mask) != mask {
            self.body.mover.world_changed();
        }
    }

    /// Forgets what it knew of any scene, and gives this one its time.
    pub fn enter<E>(&mut self, scene: &mut Scene<E>) {
        (self.kept, self.turn) = (None, None);
        self.keep_time(scene);
    }

    /// Makes its time its scene's.
    pub(crate) fn keep_time<E>(&self, scene: &mut Scene<E>) {
        if !self.is_clone {
            scene.set_time(self.body.mover.time());
        }
    }

    fn start(&mut self, scene: &mut Scene<impl World>) {
        if let (Some(push), Some(frame)) = (self.body.push, &mut self.frame) {
            let world = scene.scenery.world(self.mask, Some(push));
            frame.note(self.pusher.begin(push, &mut self.body.mover, &world));
        }
        self.enter(scene);
    }

    /// Brings any arsenal up to the mover's instant.
    fn follow(&mut self, scene: &Scene<impl World>) {
        let (Some(arsenal), Some(frame)) = (&mut self.arsenal, &self.frame) else { return };
        let (world, mover) =
            (&scene.scenery.world(self.mask, self.body.push), &mut self.body.mover);
        match arsenal.aim(mover.aim()).and_then(|()| arsenal.follow(mover, &frame.advance, world)) {
            Ok(events) => self.unheard.extend(events),
            Err(error) => _ = self.error.get_or_insert(error),
        }
    }
}
