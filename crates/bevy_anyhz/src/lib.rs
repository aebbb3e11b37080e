//! A Bevy character controller that moves the same at any frame rate.
//!
//! Add [`AnyhzPlugin`], give an entity a [`Character`], and steer it by `CharacterControls` or
//! through its [`CharacterInput`]. Each of the ready-made [`moves`] is a component to add to it.
//! `docs/bevy.md` starts from an empty project.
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
//! | `controls` (default) | `CharacterControls`, which gives a player's input at its true times. |
//! | `serde` (default) | Saving characters, by serde and in scenes, and the group's checksum. |

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

#[cfg(feature = "avian")]
mod avian;
mod body;
mod character;
#[cfg(feature = "controls")]
mod controls;
mod event;
mod follow;
mod forecast;
mod frame;
#[cfg(feature = "avian")]
mod gravity;
mod group;
mod hierarchy;
mod input;
mod motion;
mod nest;
mod own_moves;
mod push;
mod ready_moves;
mod solids;
mod stage;
#[cfg(feature = "avian")]
mod surface;
mod turning;

pub use anyhz;
pub use anyhz::EventKind;
#[cfg(feature = "controls")]
pub use anyhz_host::{Action, Piloting, Scheme};
pub use anyhz_host::{Animation, Orbit};
pub use anyhz_moves as moves;
use bevy_app::{App, Plugin, Update};
use bevy_ecs::prelude::any_match_filter;
use bevy_ecs::schedule::{InternedScheduleLabel, IntoScheduleConfigs, ScheduleLabel, SystemSet};

pub use crate::character::{Character, CharacterTuning};
#[cfg(feature = "controls")]
pub use crate::controls::{Binding, CharacterControls, Device};
pub use crate::event::CharacterEvent;
pub use crate::follow::{CharacterAnimator, CharacterCamera};
pub use crate::forecast::CharacterForecast;
#[cfg(feature = "avian")]
pub use crate::gravity::{GravityZone, Pull};
pub use crate::group::CharacterGroup;
pub use crate::input::CharacterInput;
pub use crate::motion::root_motion;
pub use crate::own_moves::CharacterMoves;
pub use crate::push::CharacterPush;
pub use crate::ready_moves::set_feel;
pub use crate::solids::Solids;
#[cfg(feature = "avian")]
pub use crate::surface::{Conveyor, OneWay, Turntable};

/// Moves every [`Character`]: by default once a frame, in [`Update`], on virtual time.
#[derive(Clone, Debug)]
pub struct AnyhzPlugin {
    schedule: InternedScheduleLabel,
}

/// Where characters move. Give them input before this set, and read them after it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnyhzSystems;

/// The parts of [`AnyhzSystems`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    WithPhysics,
    WithoutPhysics,
    Cameras,
}

impl AnyhzPlugin {
    /// Moves characters in another schedule, such as `FixedUpdate`. The path is the same.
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
        let phases = (Phase::WithPhysics, Phase::WithoutPhysics, Phase::Cameras).chain();
        let without_physics = (nest::note, stage::move_characters, nest::note, nest::redraw);
        let without_physics = without_physics.chain().in_set(Phase::WithoutPhysics);
        let cameras = follow::place_cameras.run_if(any_match_filter::<follow::HasView>);
        app.register_type::<Character>()
            .register_type::<CharacterTuning>()
            .register_type::<CharacterPush>()
            .init_resource::<CharacterGroup>()
            .add_message::<CharacterEvent>()
            .configure_sets(self.schedule, phases.in_set(AnyhzSystems))
            .add_systems(self.schedule, (without_physics, cameras.in_set(Phase::Cameras)));
        app.add_systems(self.schedule, input::drop_unheard.in_set(Phase::Cameras));
        ready_moves::register(app);
        #[cfg(feature = "controls")]
        controls::build(app);
        #[cfg(feature = "avian")]
        {
            let is_alone = bevy_ecs::prelude::not(avian::is_added);
            app.configure_sets(self.schedule, Phase::WithoutPhysics.run_if(is_alone));
            avian::build(app, self.schedule);
        }
    }
}

/// The examples in the manual, compiled as tests.
#[cfg(all(doctest, feature = "avian", feature = "controls"))]
#[doc = include_str!("../../../docs/bevy.md")]
#[doc = include_str!("../../../docs/bevy-controls.md")]
#[doc = include_str!("../../../docs/bevy-recipes.md")]
struct Manual;
