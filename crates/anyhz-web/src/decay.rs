//! The small helpers. Each that gives a step puts its value, and then its distance.

#![expect(clippy::too_many_arguments, reason = "only plain numbers cross without garbage")]

use anyhz::glam::DVec3;
use anyhz::{Decay, Error, Step};
use wasm_bindgen::prelude::*;

use crate::port::{Fault, Outcome, fault, outcome, put};

#[wasm_bindgen]
pub enum Form {
    HalfLife = "halfLife",
    PerSecond = "perSecond",
    PerFrame = "perFrame",
    Lerp = "lerp",
}

#[wasm_bindgen]
pub fn rate_of(form: Form, value: f64, hz: f64) -> Result<f64, Fault> {
    let decay = match form {
        Form::HalfLife => Decay::from_half_life(value),
        Form::PerSecond => Decay::from_per_second(value),
        Form::PerFrame => Decay::from_per_frame(value, hz),
        _ => Decay::from_lerp(value, hz),
    };
    decay.map(Decay::rate).map_err(fault)
}

#[wasm_bindgen]
pub fn decay_toward(x: f64, y: f64, z: f64, a: f64, b: f64, c: f64, rate: f64, dt: f64) -> Outcome {
    let (from, to) = (DVec3::new(x, y, z), DVec3::new(a, b, c));
    put_step(Decay::from_rate(rate).and_then(|decay| decay.toward(from, to, dt)))
}

#[wasm_bindgen]
pub fn move_toward(x: f64, y: f64, z: f64, a: f64, b: f64, c: f64, rate: f64, dt: f64) -> Outcome {
    put_step(anyhz::move_toward(DVec3::new(x, y, z), DVec3::new(a, b, c), rate, dt))
}

#[wasm_bindgen]
pub fn accelerate(x: f64, y: f64, z: f64, a: f64, b: f64, c: f64, dt: f64) -> Outcome {
    put_step(anyhz::accelerate(DVec3::new(x, y, z), DVec3::new(a, b, c), dt))
}

fn put_step(step: Result<Step<DVec3>, Error>) -> Outcome {
    outcome(step.map(|step| put(&[step.value, step.distance])))
}
