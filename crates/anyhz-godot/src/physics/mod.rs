//! Godot's physics space as a [`World`](anyhz::World).
//!
//! The physics server says which bodies are near, where they are and how they move. The sweep
//! against each shape is then solved here, in `f64`. Godot's own `cast_motion` would not do: it
//! gives no normal, skips any shape that it starts in, and under Godot Physics stops after eight
//! halvings, where the mover follows planes to 1 mm.
//!
//! | Module | Job |
//! |---|---|
//! | `server`, `areas`, `shapes_2d`, `shapes_3d`, `one_way` | Every call into the engine |
//! | `form`, `library` | The geometry of a shape, built once and shared by all bodies |
//! | `solid`, `exceptions` | One of the engine's bodies, as it was last read |
//! | `rigid` | Impulses on rigid bodies |
//! | `ticks`, `hook`, `motion` | The engine's ticks, and a body's course through them |
//! | `search`, `survey`, `vicinity` | Which of them are near, and finding new ones |
//! | `zones` | Which areas are near |
//! | `obstacle`, `scene` | Sweeps, and whether a change has spoilt their answers |

mod areas;
mod exceptions;
mod form;
mod hook;
mod library;
mod motion;
mod obstacle;
mod one_way;
mod region;
mod rigid;
mod scene;
mod search;
mod server;
mod shapes_2d;
mod shapes_3d;
mod solid;
mod survey;
mod ticks;
mod vicinity;
mod zones;

pub use self::hook::Hook;
pub use self::library::forget_all;
pub use self::region::Region;
pub use self::scene::Scene;
pub use self::server::{Server, Server2D, Server3D};
pub use self::ticks::Ticks;
