//! The C library. Its header, `c/include/anyhz.h`, is made from the `pub` items here, so their doc
//! comments speak to C. What is only for this crate is `pub(crate)`.
//!
//! Once released, no function, struct or constant may change. `c/tests/released.txt` holds them to that.
//!
//! # Safety
//!
//! Each pointer that C gives must be null, or else valid for what the header says of it. Handles
//! need no such promise.

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]
#![expect(unsafe_code, reason = "C calls it")]

mod arsenal;
mod crowd;
mod decay;
mod engine;
mod event;
mod follow;
mod frame;
mod generated;
mod handle;
mod input;
mod level;
mod motion;
mod mover;
mod naming;
mod pointer;
mod push;
mod read;
mod rollback;
mod settings;
mod solid;
mod status;
mod vector;
