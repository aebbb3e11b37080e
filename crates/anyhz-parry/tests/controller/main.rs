//! The mover in real levels, against answers from geometry. Every run is also made at six frame
//! rates and with jitter, and must agree to the bit.

mod abilities;
mod crushes;
mod eye;
mod flat;
mod ground;
mod level;
mod moves;
mod nooks;
mod platformer;
mod platforms;
mod rollback;
mod room;
mod scene;
mod script;
mod soak;
mod steep;
mod steps;
mod terrain;
mod trouble;
mod walls;
