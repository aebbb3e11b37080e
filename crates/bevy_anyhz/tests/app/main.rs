//! The plugin in headless apps, with real Avian colliders.

mod faults;
mod game;
mod moves;
mod platforms;
mod rates;
mod shapes;
mod surroundings;
mod tuning;
