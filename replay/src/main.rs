//! Prints the replay's hashes, and fails unless the path's is the pinned one.

use std::error::Error;

use anyhz_replay::{Hashes, PINNED, hashes};

fn main() -> Result<(), Box<dyn Error>> {
    let Hashes { path, states } = hashes()?;
    print(path, states);
    if path == PINNED { Ok(()) } else { Err(format!("the path must be {PINNED:016x}").into()) }
}

#[cfg(not(target_family = "wasm"))]
fn print(path: u64, states: u64) {
    println!("path {path:016x}, states {states:016x}");
}

// A bare wasm module has no output, so `run-wasm.mjs` prints for it.
#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "an import is declared in an unsafe block")]
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn print(path: u64, states: u64);
}
