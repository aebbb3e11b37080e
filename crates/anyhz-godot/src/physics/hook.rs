//! A call that the scene tree makes for as long as its hook is kept.

use godot::prelude::*;
use godot::signal::ConnectHandle;

pub struct Hook(Option<ConnectHandle>);

impl Hook {
    /// Runs in each tick, before any node's `_physics_process`.
    pub fn before_ticks(tree: &Gd<SceneTree>, call: impl FnMut() + 'static) -> Self {
        Self(Some(tree.signals().physics_frame().connect(call)))
    }

    /// Runs in each frame, after its ticks and before any node's `_process`.
    pub fn before_frames(tree: &Gd<SceneTree>, call: impl FnMut() + 'static) -> Self {
        Self(Some(tree.signals().process_frame().connect(call)))
    }
}

impl Drop for Hook {
    fn drop(&mut self) {
        if let Some(connection) = self.0.take().filter(ConnectHandle::is_connected) {
            connection.disconnect();
        }
    }
}
