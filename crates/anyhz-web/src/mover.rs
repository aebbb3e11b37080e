//! A mover with all that rides on it: its settings, its frames and its snapshots.

use std::collections::VecDeque;
use std::rc::Rc;

use anyhz::glam::DVec3;
use anyhz::{Advance, Controller, Name, Pusher, Tuning, World};
use anyhz_host::{Character, Frame, Record, Turn};
use anyhz_kit::Arsenal;
use anyhz_moves::Moves;
use wasm_bindgen::prelude::*;

use crate::event::{put_event, put_weapon_event};
use crate::level::{Level, Shared};
use crate::port::{Fault, Outcome, fault, outcome, put, time};
use crate::rollback::Kept;
use crate::settings::{from_object, to_object};

#[wasm_bindgen]
pub struct Mover {
    pub(crate) body: Character,
    pub(crate) arsenal: Option<Arsenal>,
    pub(crate) level: Level,
    pub(crate) mask: u32,
    /// A clone is a snapshot or a prediction, so it never changes its level.
    pub(crate) is_clone: bool,
    /// Its level as that was when it took another's state, until it moves on.
    pub(crate) kept: Option<Kept>,
    pub(crate) pusher: Pusher,
    /// If its frame is a leg of its level's.
    pub(crate) turn: Option<Turn>,
    frame: Option<Frame<'static>>,
    /// What the arsenal has done at this instant, and JavaScript has yet to hear.
    unheard: VecDeque<anyhz_kit::Event>,
    /// The arsenal's first error in this frame.
    error: Option<anyhz_kit::Error>,
    /// Of the last event that had one.
    name: Name,
}

#[wasm_bindgen]
pub fn default_tuning() -> Result<JsValue, Fault> {
    to_object(&Tuning::default())
}

#[wasm_bindgen]
impl Mover {
    #[wasm_bindgen(constructor)]
    pub fn new(
        level: &Level,
        tuning: JsValue,
        x: f64,
        y: f64,
        z: f64,
        seconds: f64,
        mask: u32,
    ) -> Result<Self, Fault> {
        let (tuning, time, mut shared) =
            (from_object(tuning)?, time(seconds)?, level.0.borrow_mut());
        let mover = anyhz::Mover::new_at(tuning, [x, y, z], time, &shared.scene.world(mask, None));
        let body = Character::new(mover.map_err(fault)?, Some(Moves::default()));
        if !time.is_zero() {
            shared.set_time(time);
        }
        let (arsenal, is_clone, kept, pusher, turn, frame, unheard, error, name) =
            Default::default();
        let level = level.clone();
        Ok(Self {
            body,
            arsenal,
            level,
            mask,
            is_clone,
            kept,
            pusher,
            turn,
            frame,
            unheard,
            error,
            name,
        })
    }

    pub fn checksum(&self) -> Result<u32, Fault> {
        self.body.mover.checksum_with(&self.held_moves()).map_err(fault)
    }

    pub fn begin(&mut self, dt: f64) -> Outcome {
        outcome(self.body.mover.begin(dt).map(|advance| self.start(advance)))
    }

    pub fn begin_until(&mut self, seconds: f64) -> Outcome {
        let begin = |until| self.body.mover.begin_replay(&[], until).map_err(fault);
        time(seconds).and_then(begin).map(|advance| self.start(advance)).err()
    }

    /// When the frame that has begun will end.
    pub fn frame_end(&self) -> f64 {
        self.frame.as_ref().map_or(f64::NAN, |frame| frame.advance.end().as_secs_f64())
    }

    /// Moves on to the frame's next event, puts it, and gives the place of its kind. One that no game
    /// should hear has a place past the last.
    pub fn next_event(&mut self) -> Option<usize> {
        self.follow();
        if let Some(event) = self.unheard.pop_front() {
            return Some(put_weapon_event(&event, self.time()));
        }
        let event = {
            let Shared { scene, crowd, .. } = &mut *self.level.0.borrow_mut();
            let (frame, world) = (self.frame.as_mut()?, scene.world(self.mask, self.body.push));
            let (body, stage) = (&mut self.body, &mut (&world as &dyn World));
            match self.turn {
                Some(turn) => frame.next_in(Rc::make_mut(&mut crowd.group), turn, body, stage),
                None => frame.next(body, stage),
            }
        };
        event.iter().filter(|_| self.body.push.is_some()).for_each(|it| self.pusher.hear(it));
        self.keep_time();
        Some(Record::of(&event?).map_or(u8::MAX.into(), |it| put_event(&it, &mut self.name)))
    }

    pub fn event_name(&self) -> String {
        self.name.as_str().into()
    }

    pub fn finish(&mut self) -> Outcome {
        self.follow();
        if self.body.push.is_some() {
            self.pusher.feel(&self.body.mover, None);
        }
        let of_body = self.frame.take().and_then(|frame| frame.outcome.err());
        of_body.map(Into::into).or(self.error.take()).map(fault)
    }

    /// Puts the landing, if one comes within `seconds`. Otherwise the buffer holds NaN.
    pub fn predict_landing(&self, seconds: f64) -> Outcome {
        let landing = Controller::new(self.body.mover, self.body.moves).predict_landing(
            seconds,
            &self.level.0.borrow().scene.world(self.mask, self.body.push),
        );
        outcome(landing.map(|landing| match landing.as_ref().and_then(Record::of) {
            Some(record) => _ = put_event(&record, &mut Name::default()),
            None => put(&[DVec3::NAN]),
        }))
    }

    pub fn set_tuning(&mut self, settings: JsValue) -> Outcome {
        let set = |tuning: Tuning| {
            let suits_moves = self.held_moves().validate(tuning.mode);
            suits_moves.and_then(|()| self.body.mover.set_tuning(tuning)).map_err(fault)
        };
        from_object(settings).and_then(set).err()
    }

    pub fn set_level(&mut self, level: &Level) {
        if !Rc::ptr_eq(&self.level.0, &level.0) {
            (self.kept, self.turn) = (None, None);
        }
        self.level = level.clone();
        self.body.mover.world_changed();
    }

    pub fn mask(&self) -> u32 {
        self.mask
    }

    pub fn set_mask(&mut self, mask: u32) {
        if std::mem::replace(&mut self.mask, mask) != mask {
            self.body.mover.world_changed();
        }
    }
}

impl Mover {
    pub(crate) fn held_moves(&self) -> Moves {
        self.body.moves.unwrap_or_default()
    }

    /// Makes its time its level's.
    pub(crate) fn keep_time(&self) {
        if !self.is_clone {
            self.level.0.borrow_mut().set_time(self.body.mover.time());
        }
    }

    pub(crate) fn start(&mut self, advance: Advance<'static>) {
        let mut frame = Frame::new(advance);
        if let Some(push) = self.body.push {
            let scene = &self.level.0.borrow().scene;
            let world = scene.world(self.mask, Some(push));
            frame.note(self.pusher.begin(push, &mut self.body.mover, &world));
        }
        (self.frame, self.kept, self.turn) = (Some(frame), None, None);
        self.keep_time();
    }

    /// Brings any arsenal up to the mover's instant.
    fn follow(&mut self) {
        let (Some(arsenal), Some(frame)) = (&mut self.arsenal, &self.frame) else { return };
        let shared = self.level.0.borrow();
        let (level, mover) = (&shared.scene.world(self.mask, self.body.push), &mut self.body.mover);
        match arsenal.aim(mover.aim()).and_then(|()| arsenal.follow(mover, &frame.advance, level)) {
            Ok(events) => self.unheard.extend(events),
            Err(error) => _ = self.error.get_or_insert(error),
        }
    }
}
