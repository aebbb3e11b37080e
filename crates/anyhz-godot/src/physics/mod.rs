//! Godot's physics space as a [`World`](anyhz::World).
//!
//! The physics server says which bodies are near, where they are and how they move. The sweep
//! against each shape is then solved here, in `f64`. Godot's own `cast_motion` would not do: it
//! gives no normal, skips any shape that it starts in, and under Godot Physics stops after eight
//! halvings, where the mover follows planes to 1 mm.
//!
//! | Module | Job |
//! |---|---|
//! | `server`, `query`, `areas`, `shapes_2d`, `shapes_3d`, `one_way` | Every call into the engine |
//! | `form`, `large_mesh`, `library` | The geometry of a shape, built once and shared by all bodies |
//! | `space`, `reading`, `exceptions` | What the engine has said, asked once for all bodies |
//! | `look`, `solid` | One of the engine's bodies, as one of ours last read it |
//! | `outing`, `company` | One of ours, as the others see it |
//! | `floor` | What a body stands on, when a script moves either |
//! | `rigid` | Impulses on rigid bodies |
//! | `ticks`, `hook`, `motion` | The engine's ticks, and a body's course through them |
//! | `search`, `survey`, `vicinity` | Which of them are near, and finding new ones |
//! | `roster`, `throng` | Where the characters among them are, and those round one body |
//! | `zones`, `gravity` | Which areas are near, and how they pull |
//! | `obstacle`, `scene` | Sweeps, and whether a change has spoilt their answers |

mod areas;
mod company;
mod exceptions;
mod floor;
mod form;
mod gravity;
mod hook;
mod large_mesh;
mod library;
mod look;
mod motion;
mod obstacle;
mod one_way;
mod outing;
mod query;
mod reading;
mod region;
mod rigid;
mod roster;
mod scene;
mod search;
mod server;
mod shapes_2d;
mod shapes_3d;
mod solid;
mod space;
mod survey;
mod throng;
mod ticks;
mod vicinity;
mod zones;

pub use self::hook::Hook;
pub use self::look::Walker;
pub use self::region::Region;
pub use self::scene::Scene;
pub use self::server::{Server, Server2D, Server3D};
pub use self::ticks::{Step, Ticks};

/// Drops all that is kept of the engine's shapes.
pub fn forget_all() {
    library::forget_forms();
    query::forget_balls();
}
