//! A mover with all that rides on it: its settings, its frames and its snapshots.

use std::collections::VecDeque;

use anyhz::glam::DVec3;
use anyhz::{Controller, Name, Tuning, World};
use anyhz_host::{Character, Frame, Record};
use anyhz_kit::Arsenal;
use anyhz_moves::Moves;
use wasm_bindgen::prelude::*;

use crate::event::{put_event, put_weapon_event};
use crate::level::Level;
use crate::port::{Fault, Outcome, fault, outcome, put, time};
use crate::settings::{from_object, to_object};

#[wasm_bindgen]
pub struct Mover {
    pub(crate) body: Character,
    pub(crate) arsenal: Option<Arsenal>,
    pub(crate) level: Level,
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
    pub fn new(level: &Level, tuning: JsValue, x: f64, y: f64, z: f64) -> Result<Self, Fault> {
        let mover = anyhz::Mover::new(from_object(tuning)?, [x, y, z], &*level.0.borrow());
        let body = Character::new(mover.map_err(fault)?, Some(Moves::default()));
        let (arsenal, frame, unheard, error, name) = Default::default();
        Ok(Self { body, arsenal, level: level.clone(), frame, unheard, error, name })
    }

    pub fn copy(&mut self, source: &Self) {
        self.body.clone_from(&source.body);
        self.arsenal.clone_from(&source.arsenal);
    }

    pub fn checksum(&self) -> Result<u32, Fault> {
        self.body.mover.checksum_with(&self.held_moves()).map_err(fault)
    }

    pub fn begin(&mut self, dt: f64) -> Outcome {
        outcome(self.body.mover.begin(dt).map(|advance| self.frame = Some(Frame::new(advance))))
    }

    pub fn begin_until(&mut self, seconds: f64) -> Outcome {
        let begin = |until| self.body.mover.begin_replay(&[], until).map_err(fault);
        time(seconds).and_then(begin).map(|advance| self.frame = Some(Frame::new(advance))).err()
    }

    /// Moves on to the frame's next event, puts it, and gives the place of its kind. One that no game
    /// should hear has a place past the last.
    pub fn next_event(&mut self) -> Option<usize> {
        self.follow();
        if let Some(event) = self.unheard.pop_front() {
            return Some(put_weapon_event(&event, self.time()));
        }
        let mut level: &dyn World = &*self.level.0.borrow();
        let event = self.frame.as_mut()?.next(&mut self.body, &mut level)?;
        Some(Record::of(&event).map_or(u8::MAX.into(), |it| put_event(&it, &mut self.name)))
    }

    pub fn event_name(&self) -> String {
        self.name.as_str().into()
    }

    pub fn finish(&mut self) -> Outcome {
        self.follow();
        let of_body = self.frame.take().and_then(|frame| frame.outcome.err());
        of_body.map(Into::into).or(self.error.take()).map(fault)
    }

    /// Puts the landing, if one comes within `seconds`. Otherwise the buffer holds NaN.
    pub fn predict_landing(&self, seconds: f64) -> Outcome {
        let landing = Controller::new(self.body.mover, self.body.moves)
            .predict_landing(seconds, &*self.level.0.borrow());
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
        self.level = level.clone();
        self.body.mover.world_changed();
    }
}

impl Mover {
    pub(crate) fn held_moves(&self) -> Moves {
        self.body.moves.unwrap_or_default()
    }

    /// Brings any arsenal up to the mover's instant.
    fn follow(&mut self) {
        let (Some(arsenal), Some(frame)) = (&mut self.arsenal, &self.frame) else { return };
        let (mover, level) = (&mut self.body.mover, &*self.level.0.borrow());
        match arsenal.aim(mover.aim()).and_then(|()| arsenal.follow(mover, &frame.advance, level)) {
            Ok(events) => self.unheard.extend(events),
            Err(error) => _ = self.error.get_or_insert(error),
        }
    }
}
