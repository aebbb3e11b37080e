//! Characters in a group, on a floor and in levels.

mod crowd;
mod meetings;
mod riders;
mod room;
mod soak;
mod stand;
mod state;
mod symmetries;
