//! The mover in real levels, against answers from geometry. Every run is also made at six frame
//! rates and with jitter, and must agree to the bit.

mod abilities;
mod carried;
mod contacts;
mod crushes;
mod eye;
mod flat;
mod flight;
mod forces;
mod ground;
mod guides;
mod laws;
mod level;
mod moves;
mod nooks;
mod piece;
mod planets;
mod platformer;
mod platforms;
mod pressed;
mod ramps;
mod rollback;
mod room;
mod scene;
mod script;
mod soak;
mod steep;
mod steps;
mod swing;
mod symmetry;
mod terrain;
mod tether;
mod trouble;
mod up;
mod walls;
mod zones;
