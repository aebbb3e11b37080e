//! The engine blends a node between ticks, which makes one that moves in every frame judder. So that
//! is turned off, unless the user has chosen, until the body goes back to moving in ticks alone.

use godot::classes::Engine;
use godot::classes::node::PhysicsInterpolationMode as Mode;
use godot::prelude::*;

#[derive(Default)]
pub struct Blending {
    /// While it is off on that account, the last frame that the body moved in.
    off_in: Option<u64>,
}

impl Blending {
    /// Takes note of a move, and gives the mode that the node should now have, if that is another.
    pub fn note_move(&mut self, node: &Node) -> Option<Mode> {
        if self.off_in.is_none() && !node.is_physics_interpolated_and_enabled() {
            return None;
        }
        let engine = Engine::singleton();
        let frame = engine.get_process_frames();
        if engine.is_in_physics_frame() {
            return self.off_in.take_if(|last| frame > *last + 1).map(|_| Mode::INHERIT);
        }
        let is_new =
            self.off_in.is_none() && node.get_physics_interpolation_mode() == Mode::INHERIT;
        self.off_in = (is_new || self.off_in.is_some()).then_some(frame);
        is_new.then_some(Mode::OFF)
    }
}
