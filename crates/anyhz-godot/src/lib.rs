//! The Godot 4 extension. It only translates: the rules are in `anyhz`, `anyhz-moves` and `anyhz-kit`.
//!
//! Doc comments on classes and their members become Godot's built-in help.

mod arsenal;
mod body;
mod convert;
mod cooldown;
mod feel;
#[rustfmt::skip]
mod generated;
mod helpers;
mod inspector;
mod moves;
mod physics;
mod property;
mod resource;
mod tracer;

use std::fmt::Display;

/// Logs a refusal as one Godot error, which names the method or property.
fn report<T>(what: impl Display, outcome: Result<T, impl Display>) -> Option<T> {
    outcome.map_err(|cause| godot::global::godot_error!("{what}: {cause}")).ok()
}

#[expect(unsafe_code, reason = "the entry point of a GDExtension is an unsafe trait")]
mod entry {
    use godot::init::{ExtensionLibrary, InitStage, gdextension};

    struct Extension;

    #[gdextension(entry_symbol = anyhz_init)]
    unsafe impl ExtensionLibrary for Extension {
        fn on_stage_deinit(_: InitStage) {
            crate::physics::forget_all();
        }
    }
}
