//! A mover in its level, and its frames.

use std::rc::Rc;

use anyhz::glam::DVec3;
use anyhz::{Name, Tuning};
use anyhz_host::Record;
use anyhz_scene::{Actor, Happening};
use wasm_bindgen::prelude::*;

use crate::event::{put_event, put_weapon_event};
use crate::level::Level;
use crate::port::{Fault, Outcome, fault, outcome, put, time};
use crate::settings::{from_object, to_object};

#[wasm_bindgen]
pub struct Mover {
    pub(crate) actor: Actor,
    pub(crate) level: Level,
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
        let (tuning, time, position) = (from_object(tuning)?, time(seconds)?, DVec3::new(x, y, z));
        let actor = Actor::new(tuning, position, time, mask, &mut level.0.borrow_mut().scene);
        Ok(Self { actor: actor.map_err(fault)?, level: level.clone(), name: Name::default() })
    }

    pub fn checksum(&self) -> Result<u32, Fault> {
        self.actor.checksum().map_err(fault)
    }

    pub fn begin(&mut self, dt: f64) -> Outcome {
        outcome(self.actor.begin(dt, &mut self.level.0.borrow_mut().scene))
    }

    pub fn begin_until(&mut self, seconds: f64) -> Outcome {
        let scene = &mut self.level.0.borrow_mut().scene;
        time(seconds).map_or_else(Some, |until| outcome(self.actor.begin_until(until, scene)))
    }

    /// When the frame that has begun will end.
    pub fn frame_end(&self) -> f64 {
        self.actor.frame_end().map_or(f64::NAN, |end| end.as_secs_f64())
    }

    /// Moves on to the frame's next event, puts it, and gives the place of its kind. One that no game
    /// should hear has a place past the last.
    pub fn next_event(&mut self) -> Option<usize> {
        let happening = self.actor.next_event(&mut self.level.0.borrow_mut().scene)?;
        Some(match happening {
            Happening::Body(event) => {
                Record::of(&event).map_or(u8::MAX.into(), |it| put_event(&it, &mut self.name))
            }
            Happening::Weapon(event) => put_weapon_event(&event, self.time()),
        })
    }

    pub fn event_name(&self) -> String {
        self.name.as_str().into()
    }

    pub fn finish(&mut self) -> Outcome {
        outcome(self.actor.finish(&self.level.0.borrow().scene))
    }

    /// Puts the landing, if one comes within `seconds`. Otherwise the buffer holds NaN.
    pub fn predict_landing(&self, seconds: f64) -> Outcome {
        let landing = self.actor.predict_landing(seconds, &self.level.0.borrow().scene);
        outcome(landing.map(|landing| match landing.as_ref().and_then(Record::of) {
            Some(record) => _ = put_event(&record, &mut Name::default()),
            None => put(&[DVec3::NAN]),
        }))
    }

    pub fn set_tuning(&mut self, settings: JsValue) -> Outcome {
        let set = |tuning: Tuning| {
            let suits_moves = self.actor.moves().validate(tuning.mode);
            suits_moves.and_then(|()| self.actor.body.mover.set_tuning(tuning)).map_err(fault)
        };
        from_object(settings).and_then(set).err()
    }

    pub fn set_level(&mut self, level: &Level) {
        if !Rc::ptr_eq(&self.level.0, &level.0) {
            self.actor.enter(&mut level.0.borrow_mut().scene);
        }
        self.level = level.clone();
        self.actor.body.mover.world_changed();
    }

    pub fn radius(&self) -> f64 {
        self.actor.body.mover.tuning_in_force().radius
    }

    pub fn mask(&self) -> u32 {
        self.actor.mask()
    }

    pub fn set_mask(&mut self, mask: u32) {
        self.actor.set_mask(mask);
    }
}
