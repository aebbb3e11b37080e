//! Each move against a computed answer, at every frame rate.

mod aboard;
mod feels;
mod ground;
mod jumps;
mod rig;
mod ropes;
mod set;
mod soak;
mod walls;
mod zones;
