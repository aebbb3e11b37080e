use std::ops::{Deref, DerefMut};

use anyhz::glam::DVec3;
use anyhz::{Mover, OpenAir, Tuning};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;

use crate::input::CharacterInput;

/// An upright capsule that walks, jumps, dashes and glides. Its `Transform` is its lowest point.
///
/// Setting the translation teleports it, with its velocity. Inserting a new `Character` starts it
/// again from rest. Rotation and scale are left to you, and do not affect it.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Default, Clone, no_auto_register)]
#[type_path = "bevy_anyhz"]
#[require(Transform, CharacterTuning, CharacterInput)]
#[doc(alias = "Mover", alias = "CharacterController")]
pub struct Character {
    #[reflect(ignore)]
    pub(crate) mover: Mover,
    #[reflect(ignore)]
    pub(crate) placement: Placement,
    #[cfg(feature = "avian")]
    #[reflect(ignore)]
    pub(crate) neighbours: crate::avian::Neighbours,
    /// The name of what was wrong in the last frame, so that it is logged once.
    #[reflect(ignore)]
    pub(crate) fault: Option<&'static str>,
}

/// Whether the mover or the `Transform` says where a character is.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Placement {
    /// The `Transform` does.
    New,
    /// The mover does.
    Restored,
    /// The mover does, for as long as the translation is still this.
    Written(Vec3),
}

/// How a [`Character`] feels, and its size. A change takes effect in the next frame, and one that
/// a move makes shows here.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default, Clone, PartialEq, no_auto_register)]
#[type_path = "bevy_anyhz"]
pub struct CharacterTuning(pub Tuning);

impl Character {
    /// The velocity, in m/s. On still ground its y is zero, even on a slope.
    pub fn velocity(&self) -> Vec3 {
        self.mover.velocity().as_vec3()
    }

    /// Whether it is standing on something.
    pub fn is_grounded(&self) -> bool {
        self.mover.is_grounded()
    }

    /// How far above its `Transform` to put a camera, in metres. It glides over steps and through
    /// crouches.
    pub fn eye_height(&self) -> f32 {
        self.mover.eye_height() as f32
    }

    /// The whole state, in `f64`. A copy is a snapshot, which `Character::from` restores.
    pub fn mover(&self) -> &Mover {
        &self.mover
    }

    /// Makes it notice at once a solid that has appeared nearby, or any change in
    /// [`Solids`](crate::Solids). Otherwise that can take 0.1 s.
    pub fn world_changed(&mut self) {
        self.mover.world_changed();
    }
}

impl Default for Character {
    fn default() -> Self {
        let mover = Mover::new(Tuning::default(), DVec3::ZERO, &OpenAir);
        Self { placement: Placement::New, ..mover.expect("the default tuning is valid").into() }
    }
}

/// Carries on from a snapshot, and moves the `Transform` there. [`CharacterTuning`] still applies.
impl From<Mover> for Character {
    fn from(mover: Mover) -> Self {
        Self {
            mover,
            placement: Placement::Restored,
            #[cfg(feature = "avian")]
            neighbours: Default::default(),
            fault: None,
        }
    }
}

impl Deref for CharacterTuning {
    type Target = Tuning;

    fn deref(&self) -> &Tuning {
        &self.0
    }
}

impl DerefMut for CharacterTuning {
    fn deref_mut(&mut self) -> &mut Tuning {
        &mut self.0
    }
}
