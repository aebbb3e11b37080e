//! A level's movers, advanced together. JavaScript holds them, so it shows each before a beat, a
//! checksum, a save or a restore, and calls each in turn.

use std::mem::take;

use anyhz_host::Layers;
use wasm_bindgen::prelude::*;

use crate::level::{Level, Shared, put_hit};
use crate::mover::Mover;
use crate::naming::ByObjects;
use crate::port::{Fault, Outcome, fault, outcome, time};

#[wasm_bindgen]
impl Level {
    /// Gives the time that the frame will end at.
    pub fn begin(&self, dt: f64) -> Result<f64, Fault> {
        Ok(self.0.borrow_mut().scene.begin(dt).map_err(fault)?.as_secs_f64())
    }

    pub fn begin_until(&self, seconds: f64) -> Result<f64, Fault> {
        Ok(self.0.borrow_mut().scene.begin_until(time(seconds)?).map_err(fault)?.as_secs_f64())
    }

    /// Whether each member must be shown before the next leg.
    pub fn is_at_beat(&self) -> bool {
        self.0.borrow().scene.is_at_beat()
    }

    /// Starts the next leg, and gives the time that it ends at, or NaN if the frame is over.
    pub fn next_leg(&self) -> f64 {
        let Shared { scene, roll: members } = &mut *self.0.borrow_mut();
        let end = scene.next_leg(|roll| {
            members.iter().for_each(|(id, layers, it)| roll.add((*id).into(), *layers, it));
        });
        members.clear();
        end.map_or(f64::NAN, |end| end.as_secs_f64())
    }

    pub fn checksum(&self) -> u32 {
        let Shared { scene, roll } = &mut *self.0.borrow_mut();
        scene.checksum(take(roll).iter().map(|(.., character)| character))
    }

    pub fn save(&self) -> Result<Vec<u8>, Fault> {
        let Shared { scene, roll } = &mut *self.0.borrow_mut();
        scene
            .save::<ByObjects>(take(roll).iter().map(|(id, _, it)| ((*id).into(), it)))
            .map_err(fault)
    }

    /// Each mover must then [take its state back](Mover::take_back).
    pub fn restore(&self, bytes: &[u8]) -> Result<(), Fault> {
        let shared = &mut *self.0.borrow_mut();
        let mut roll = take(&mut shared.roll);
        let mut members: Vec<_> = roll.iter_mut().map(|(id, _, it)| ((*id).into(), it)).collect();
        shared.scene.restore::<ByObjects>(bytes, &mut members).map_err(fault)?;
        roll.reverse();
        shared.roll = roll;
        Ok(())
    }
}

#[wasm_bindgen]
impl Mover {
    pub fn show(&self, id: u32, layer: u32) {
        let member = (id, Layers { layer, mask: self.actor.mask() }, self.actor.body.clone());
        self.level.0.borrow_mut().roll.push(member);
    }

    /// Begins its part in the current leg, as a frame of its own.
    pub fn begin_turn(&mut self, id: u32) -> Outcome {
        outcome(self.actor.begin_turn(id.into(), &mut self.level.0.borrow_mut().scene))
    }

    /// Puts where a ball, or with no radius a ray, would meet it.
    #[expect(clippy::too_many_arguments, reason = "only plain numbers cross without garbage")]
    pub fn shoot_at(
        &self,
        id: u32,
        x: f64,
        y: f64,
        z: f64,
        dx: f64,
        dy: f64,
        dz: f64,
        radius: f64,
    ) {
        put_hit(self.actor.shot_by(id.into(), [x, y, z].into(), [dx, dy, dz].into(), radius));
    }

    /// Takes the next of the states that its level has restored.
    pub fn take_back(&mut self) {
        if let Some((.., restored)) = self.level.0.borrow_mut().roll.pop() {
            (self.actor.body.mover, self.actor.body.moves) = (restored.mover, restored.moves);
        }
    }
}
