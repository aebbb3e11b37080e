//! How results cross to JavaScript.
//!
//! A `Result` or a vector crosses as a new array, which is garbage. So a call that a frame makes
//! returns only its error, if any, and leaves its numbers in a buffer.

use std::cell::Cell;
use std::fmt::Display;
use std::time::Duration;

use anyhz::glam::{DQuat, DVec3};
use wasm_bindgen::prelude::*;

thread_local! {
    static OUTPUT: Cell<[f64; 16]> = const { Cell::new([0.0; 16]) };
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Error, typescript_type = "Error")]
    pub type Fault;

    #[wasm_bindgen(constructor, js_class = "Error")]
    fn new(message: &str) -> Fault;

    #[wasm_bindgen(method, getter)]
    pub fn message(this: &Fault) -> String;
}

/// The error of a call, if it failed.
pub type Outcome = Option<Fault>;

#[wasm_bindgen]
pub fn output_address() -> usize {
    OUTPUT.with(|output| output.as_ptr() as usize)
}

/// Leaves these in the buffer, three numbers each.
pub fn put(vectors: &[DVec3]) {
    let mut numbers = [0.0; 16];
    for (vector, slots) in vectors.iter().zip(numbers.chunks_exact_mut(3)) {
        vector.write_to_slice(slots);
    }
    OUTPUT.set(numbers);
}

/// Leaves a vector in the buffer, and then a quaternion.
pub fn put_pose(position: DVec3, rotation: DQuat) {
    put(&[position, rotation.xyz(), DVec3::X * rotation.w]);
}

pub fn outcome(result: Result<(), impl Display>) -> Outcome {
    result.map_err(fault).err()
}

/// An `Error` that spells the names of settings as JavaScript does.
pub fn fault(error: impl Display) -> Fault {
    Fault::new(&camel_case(&error.to_string()))
}

pub fn time(seconds: f64) -> Result<Duration, Fault> {
    anyhz_scene::time(seconds).map_err(fault)
}

fn camel_case(text: &str) -> String {
    let mut follows_underscore = false;
    let spell = |letter: char| match std::mem::replace(&mut follows_underscore, letter == '_') {
        _ if letter == '_' => None,
        true => Some(letter.to_ascii_uppercase()),
        false => Some(letter),
    };
    text.chars().filter_map(spell).collect()
}
