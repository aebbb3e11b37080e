//! The plugin in headless apps, with real Avian colliders.

mod faults;
mod game;
mod laws;
mod moves;
mod platforms;
mod pushing;
mod rates;
mod ready_moves;
mod riders;
mod shapes;
mod surroundings;
mod tuning;
mod zones;
