//! A mover with all that rides on it: its settings, its frames and its snapshots.

use std::collections::VecDeque;

use anyhz::glam::DVec3;
use anyhz::{Advance, Controller, Event, Move, Name, Tuning, compact};
use anyhz_kit::Arsenal;
use anyhz_moves::Moves;
use wasm_bindgen::prelude::*;

use crate::event::{Kind, put_event, put_weapon_event};
use crate::level::Level;
use crate::port::{Fault, Outcome, fault, outcome, put, time};
use crate::settings::{from_object, to_object};

#[wasm_bindgen]
pub struct Mover {
    pub(crate) body: anyhz::Mover,
    pub(crate) moves: Moves,
    pub(crate) arsenal: Option<Arsenal>,
    pub(crate) level: Level,
    frame: Option<Advance<'static>>,
    /// What the arsenal has done at this instant, and JavaScript has yet to hear.
    unheard: VecDeque<anyhz_kit::Event>,
    /// The frame's first error. The frame is still played to its end.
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
        let body = anyhz::Mover::new(from_object(tuning)?, [x, y, z], &*level.0.borrow());
        let (moves, arsenal, frame, unheard, error, name) = Default::default();
        let (body, level) = (body.map_err(fault)?, level.clone());
        Ok(Self { body, moves, arsenal, level, frame, unheard, error, name })
    }

    pub fn copy(&mut self, source: &Self) {
        (self.body, self.moves) = (source.body, source.moves);
        self.arsenal.clone_from(&source.arsenal);
    }

    pub fn save(&self) -> Result<Vec<u8>, Fault> {
        compact::encode(&(&self.body, &self.moves)).map_err(fault)
    }

    pub fn checksum(&self) -> Result<u32, Fault> {
        self.body.checksum_with(&self.moves).map_err(fault)
    }

    pub fn restore(&mut self, bytes: &[u8]) -> Outcome {
        outcome(compact::decode(bytes).map(|saved| (self.body, self.moves) = saved))
    }

    pub fn begin(&mut self, dt: f64) -> Outcome {
        outcome(self.body.begin(dt).map(|frame| self.frame = Some(frame)))
    }

    pub fn begin_until(&mut self, seconds: f64) -> Outcome {
        let begin = |until| self.body.begin_replay(&[], until).map_err(fault);
        time(seconds).and_then(begin).map(|frame| self.frame = Some(frame)).err()
    }

    /// Moves on to the frame's next event, and puts it.
    pub fn next_event(&mut self) -> Option<Kind> {
        self.follow();
        if let Some(event) = self.unheard.pop_front() {
            return Some(put_weapon_event(&event, self.body.time().as_secs_f64()));
        }
        let next = self.frame.as_mut()?.next(&mut self.body, &*self.level.0.borrow());
        Some(self.note(next.transpose()?).map_or(Kind::Internal, |event| self.hear(&event)))
    }

    pub fn event_name(&self) -> String {
        self.name.as_str().into()
    }

    pub fn finish(&mut self) -> Outcome {
        self.follow();
        self.frame = None;
        self.error.take().map(fault)
    }

    /// Puts the landing, if one comes within `seconds`. Otherwise the buffer holds NaN.
    pub fn predict_landing(&self, seconds: f64) -> Outcome {
        let landing = Controller::new(self.body, self.moves)
            .predict_landing(seconds, &*self.level.0.borrow());
        outcome(landing.map(|landing| match landing {
            Some(event) => {
                put_event(&event, &mut Name::default());
            }
            None => put(&[DVec3::NAN]),
        }))
    }

    pub fn set_tuning(&mut self, settings: JsValue) -> Outcome {
        let set = |tuning: Tuning| {
            self.moves
                .validate(tuning.mode)
                .and_then(|()| self.body.set_tuning(tuning))
                .map_err(fault)
        };
        from_object(settings).and_then(set).err()
    }

    pub fn set_level(&mut self, level: &Level) {
        self.level = level.clone();
        self.body.world_changed();
    }
}

impl Mover {
    /// The ready-made moves hear an event first, and then it is put for the game.
    fn hear(&mut self, event: &Event) -> Kind {
        let reacted = self.moves.react(event, &mut self.body, &*self.level.0.borrow());
        self.note(reacted);
        put_event(event, &mut self.name)
    }

    /// Brings any arsenal up to the mover's instant.
    fn follow(&mut self) {
        let (Some(arsenal), Some(frame)) = (&mut self.arsenal, &self.frame) else { return };
        let aimed = arsenal.aim(self.body.aim());
        let events =
            aimed.and_then(|()| arsenal.follow(&mut self.body, frame, &*self.level.0.borrow()));
        let events = self.note(events);
        self.unheard.extend(events.into_iter().flatten());
    }

    fn note<T>(&mut self, result: Result<T, impl Into<anyhz_kit::Error>>) -> Option<T> {
        result.map_err(|error| self.error.get_or_insert(error.into())).ok()
    }
}
