//! The plugin in headless apps, with real Avian colliders.

mod bodies;
mod controls;
mod crowds;
mod faults;
mod game;
mod habits;
mod laws;
mod moves;
mod platforms;
mod pushing;
mod rates;
mod ready_moves;
mod riders;
mod saves;
mod shapes;
mod snags;
mod surroundings;
mod third_person;
mod tuning;
mod up;
mod worlds;
mod zones;
