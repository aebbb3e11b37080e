use godot::classes::Engine;
use godot::prelude::*;

/// Ties the physics ticks to a clock that is advanced by frames.
#[derive(Default)]
pub struct Ticks {
    tick: Option<u64>,
    /// The time on that clock, in seconds, that the latest tick stands for.
    pub known_at: f64,
}

impl Ticks {
    /// Takes note of a frame that ends at `end`, and says whether a tick has run since the last.
    /// Solids are timed so that at `end` they are where they are drawn.
    pub fn observe(&mut self, end: f64, node: &Node) -> bool {
        let engine = Engine::singleton();
        let is_new =
            self.tick.replace(engine.get_physics_frames()) != Some(engine.get_physics_frames());
        if is_new {
            let behind = if node.get_tree().is_physics_interpolation_enabled() { 1.0 } else { 0.0 };
            let ticks_since = if engine.is_in_physics_frame() {
                0.0
            } else {
                engine.get_physics_interpolation_fraction() - behind
            };
            self.known_at = end - ticks_since * node.get_physics_process_delta_time();
        }
        is_new
    }
}
