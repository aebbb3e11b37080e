//! A Bevy character controller that moves the same at any frame rate.
//!
//! Add [`AnyhzPlugin`], give an entity a [`Character`], and steer it through its
//! [`CharacterInput`]. `docs/bevy.md` starts from an empty project.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_anyhz::{AnyhzPlugin, AnyhzSystems, Character, CharacterInput, Solids, anyhz};
//!
//! fn steer(mut input: Single<&mut CharacterInput>) {
//!     input.set_walk(Vec3::NEG_Z);
//! }
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, AnyhzPlugin::default()))
//!     .insert_resource(Solids::new(anyhz::Floor::default()))
//!     .add_systems(Update, steer.before(AnyhzSystems));
//! let player = app.world_mut().spawn(Character::default()).id();
//! app.update();
//! assert!(app.world().get::<Character>(player).unwrap().is_grounded());
//! ```
//!
//! # Features
//!
//! | Feature | Gives |
//! |---|---|
//! | `avian` (default) | Collisions with Avian's colliders. Without it, there are only [`Solids`]. |

#[cfg(feature = "avian")]
mod avian;
mod character;
mod event;
mod frame;
mod input;
mod moves;
mod solids;
mod stage;
#[cfg(feature = "avian")]
mod surface;

pub use anyhz;
pub use anyhz::EventKind;
use bevy_app::{App, Plugin, Update};
use bevy_ecs::schedule::{InternedScheduleLabel, IntoScheduleConfigs, ScheduleLabel, SystemSet};

pub use crate::character::{Character, CharacterTuning};
pub use crate::event::CharacterEvent;
pub use crate::input::CharacterInput;
pub use crate::moves::CharacterMoves;
pub use crate::solids::Solids;
#[cfg(feature = "avian")]
pub use crate::surface::{Conveyor, OneWay};

/// Moves every [`Character`]: by default once a frame, in [`Update`], on virtual time.
#[derive(Clone, Debug)]
pub struct AnyhzPlugin {
    schedule: InternedScheduleLabel,
}

/// Where characters move. Give them input before this set, and read them after it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnyhzSystems;

impl AnyhzPlugin {
    /// Moves characters in another schedule, such as `FixedUpdate`. Among still colliders, the
    /// path is the same.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for AnyhzPlugin {
    fn default() -> Self {
        Self::new(Update)
    }
}

impl Plugin for AnyhzPlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<Character>()
            .register_type::<CharacterTuning>()
            .add_message::<CharacterEvent>();
        let without_physics = stage::move_characters.in_set(AnyhzSystems);
        #[cfg(feature = "avian")]
        let without_physics = {
            let with_physics = avian::move_characters.in_set(AnyhzSystems);
            app.register_type::<Conveyor>()
                .register_type::<OneWay>()
                .add_plugins(avian::clock::plugin)
                .add_systems(self.schedule, with_physics.run_if(avian::is_added));
            without_physics
                .run_if(bevy_ecs::prelude::not(avian::is_added))
                .after(avian::move_characters)
        };
        app.add_systems(self.schedule, without_physics);
    }
}

/// The examples in the manual, compiled as tests.
#[cfg(all(doctest, feature = "avian"))]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
