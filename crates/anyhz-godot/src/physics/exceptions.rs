//! A body's collision exceptions.
//!
//! Godot keeps an exception after its body is freed, and then logs an error each time that the list
//! is read. So freed ones are taken out of it.

use godot::classes::Engine;
use godot::prelude::*;

use super::server::{Handle, Server};

/// A list with an exception that was freed before it was ever seen cannot be mended. It is read only
/// once in this many looks.
const LOOKS_WHEN_SPOILT: u32 = 60;

#[derive(Default)]
pub struct Exceptions {
    /// Each with the ID of its node.
    bodies: Vec<(Rid, InstanceId)>,
    looks_to_skip: u32,
}

impl Exceptions {
    pub fn has(&self, body: Rid) -> bool {
        self.bodies.iter().any(|&(other, _)| other == body)
    }

    pub fn is_spoilt(&self) -> bool {
        self.looks_to_skip > 0
    }

    /// Reads the list of `holder`, and says whether a body has joined or left it. Only a look
    /// that is not `urgent` may be skipped.
    pub fn look<S: Server>(&mut self, holder: &Handle<S>, urgent: bool) -> bool {
        for (freed, _) in self.bodies.extract_if(.., |(_, id)| !id.lookup_validity()) {
            S::remove_exception(holder, freed);
        }
        if self.looks_to_skip > 0 && !urgent {
            self.looks_to_skip -= 1;
            return false;
        }
        let mut engine = Engine::singleton();
        let was_printing = engine.is_printing_error_messages();
        engine.set_print_error_messages(false);
        let listed = S::exceptions(holder);
        engine.set_print_error_messages(was_printing);
        self.looks_to_skip = if listed.contains(&None) { LOOKS_WHEN_SPOILT } else { 0 };
        std::mem::replace(&mut self.bodies, listed.into_iter().flatten().collect()) != self.bodies
    }
}
