use std::ops::{Deref, DerefMut};
use std::sync::LazyLock;
use std::time::Duration;

use anyhz::glam::{DAffine3, DVec3};
use anyhz::{Controller, Mover, Pusher, Shown, Tuning};
use anyhz_host::Animator;
use anyhz_moves::Moves;
use bevy_ecs::prelude::*;
use bevy_math::{Dir3, Vec3};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;

use crate::body::Body;
use crate::input::CharacterInput;
use crate::nest::Nest;
use crate::turning::Turning;

/// A translation that has changed by less than this, in metres, has not been set by the game. Avian
/// writes a kinematic body's translation back, up to 1e-5 from where it was put.
const UNMOVED: f32 = 1e-4;

/// A body that walks, jumps, dashes and glides. Its `Transform` is at its feet.
///
/// Setting the translation teleports it, with its velocity. Inserting a new `Character` starts it
/// again from rest. Its rotation turns with its up, and with its facing if the tuning has a `face`.
/// Otherwise rotation and scale are left to you, and do not affect it.
///
/// With the `serde` feature it is stored as its [`snapshot`](Self::snapshot), in scenes too.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Default, Clone, no_auto_register)]
#[type_path = "bevy_anyhz"]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "Controller<Moves>", into = "Controller<Moves>"))]
#[require(Transform, CharacterTuning, CharacterInput, Nest, Turning)]
#[doc(alias = "Mover", alias = "CharacterController")]
pub struct Character {
    #[cfg_attr(not(feature = "serde"), reflect(ignore))]
    pub(crate) body: Body,
    #[cfg_attr(not(feature = "serde"), reflect(ignore))]
    pub(crate) placement: Placement,
    /// The time on the app's clock that the mover has got to.
    #[reflect(ignore)]
    pub(crate) time: Duration,
    #[reflect(ignore)]
    pub(crate) pusher: Pusher,
    #[cfg(feature = "avian")]
    #[reflect(ignore)]
    pub(crate) witness: crate::avian::Witness,
    #[cfg(feature = "avian")]
    #[reflect(ignore)]
    pub(crate) offset: crate::avian::Offset,
    /// The name of what was wrong in the last frame, so that it is logged once.
    #[reflect(ignore)]
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) fault: Option<&'static str>,
    #[reflect(ignore)]
    pub(crate) gait: Gait,
}

/// How a frame has left a character. Several systems ask, and a mover is large to reach into.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(not(feature = "avian"), expect(dead_code, reason = "only Avian is told"))]
pub(crate) struct Gait {
    /// How fast its `Transform` is moving in the world, in m/s.
    pub velocity: Vec3,
    /// The number of the solid that it stands on.
    pub ground: Option<u64>,
}

impl Gait {
    pub fn of(mover: &Mover) -> Self {
        let Shown { velocity, ground, .. } = mover.shown();
        Self { velocity: velocity.as_vec3(), ground }
    }
}

/// Whether the mover or the `Transform` says where a character is.
#[derive(Reflect, Clone, Copy, Debug, Default)]
#[reflect(no_auto_register)]
#[type_path = "bevy_anyhz"]
pub(crate) enum Placement {
    /// The `Transform` does.
    #[default]
    New,
    /// The mover does.
    Restored,
    /// The mover does, for as long as the translation is still this.
    Written(Vec3),
}

/// How a [`Character`] feels, and its size. A change takes effect in the next frame, and one that
/// a move makes shows here. While a setting is bad, its last good value is in force.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default, Clone, PartialEq, no_auto_register)]
#[type_path = "bevy_anyhz"]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct CharacterTuning(pub Tuning);

impl Character {
    /// The velocity, in m/s. On still ground its y is zero, even on a slope.
    pub fn velocity(&self) -> Vec3 {
        self.body.mover.velocity().as_vec3()
    }

    /// Whether it is standing on something.
    pub fn is_grounded(&self) -> bool {
        self.body.mover.is_grounded()
    }

    /// The direction from its feet to its head.
    pub fn up(&self) -> Dir3 {
        Dir3::new(self.body.mover.up().as_vec3()).unwrap_or(Dir3::Y)
    }

    /// The direction that it faces.
    pub fn forward(&self) -> Dir3 {
        Dir3::new(self.body.mover.forward().as_vec3()).unwrap_or(Dir3::NEG_Z)
    }

    /// Its velocity over the ground as it faces, in m/s, for a blend tree: x is to its right, and -z
    /// is ahead.
    pub fn local_velocity(&self) -> Vec3 {
        Animator::local_velocity(self.mover()).as_vec3()
    }

    /// The name of the root motion that is playing, and the time to seek its clip to, in seconds.
    pub fn motion(&self) -> Option<(anyhz::Name, f32)> {
        self.body.mover.motion().map(|(name, time)| (name, time as f32))
    }

    /// How far above its `Transform` to put a camera, in metres. It glides over steps and through
    /// crouches.
    pub fn eye_height(&self) -> f32 {
        self.body.mover.eye_height() as f32
    }

    /// How far spinning ground has turned it about y in all, in radians. Add the change to a
    /// camera's yaw, and the view turns with a platform.
    #[doc(alias = "platform_turn")]
    pub fn ground_turn(&self) -> f64 {
        self.body.mover.ground_turn()
    }

    /// The whole state of the body, in `f64`.
    pub fn mover(&self) -> &Mover {
        &self.body.mover
    }

    /// Its ready-made moves as they last acted: which are going on, and where a grapple is hooked.
    pub fn moves(&self) -> &Moves {
        static NONE: LazyLock<Moves> = LazyLock::new(Moves::default);
        self.body.moves.as_ref().unwrap_or(&NONE)
    }

    /// Gives back air jumps, air dashes and wall runs, as a floor does.
    pub fn refill_moves(&mut self) {
        self.body.refill_moves();
    }

    /// The body with the memory of its ready-made moves, for `Character::from` to restore.
    pub fn snapshot(&self) -> Controller<Moves> {
        Controller::new(self.body.mover, *self.moves())
    }

    /// Makes it notice at once a change in [`Solids`](crate::Solids) that those do not report
    /// themselves. Avian's colliders need no such call.
    pub fn world_changed(&mut self) {
        self.body.mover.world_changed();
    }

    /// Whether it has had its first frame.
    pub(crate) fn is_placed(&self) -> bool {
        matches!(self.placement, Placement::Written(_))
    }

    /// Whether a translation is still the one that it was given, and so not the game's.
    pub(crate) fn is_drawn_at(&self, translation: Vec3) -> bool {
        let Placement::Written(then) = self.placement else { return false };
        translation.abs_diff_eq(then, UNMOVED + 4.0 * f32::EPSILON * then.abs().max_element())
    }

    /// How far from its mover it is drawn, to keep to a platform that is eased.
    pub(crate) fn drawn_offset(&self) -> DVec3 {
        #[cfg(feature = "avian")]
        return self.offset.latest();
        #[cfg(not(feature = "avian"))]
        DVec3::ZERO
    }

    /// Chooses its translation, `offset` from the mover in the world.
    pub(crate) fn draw(&mut self, offset: DVec3, parent: DAffine3) {
        let foot = self.mover().drawn_pose().0 + offset;
        // A parent that is scaled to nothing has no place for it.
        if let Some(inverse) = parent.matrix3.try_inverse() {
            self.placement = Placement::Written((inverse * (foot - parent.translation)).as_vec3());
        }
    }

    pub(crate) fn write(&self, transform: &mut Mut<Transform>) {
        if let Placement::Written(translation) = self.placement
            && translation != transform.translation
        {
            transform.translation = translation;
        }
    }
}

impl Default for Character {
    fn default() -> Self {
        Self { placement: Placement::New, ..anyhz_host::Character::default().mover.into() }
    }
}

/// Carries on from a copy of the mover, which is a whole snapshot if there are no ready-made moves.
impl From<Mover> for Character {
    fn from(mover: Mover) -> Self {
        Controller::new(mover, Moves::default()).into()
    }
}

/// Carries on from a snapshot, and moves the `Transform` there. [`CharacterTuning`] and the moves'
/// components still apply.
impl From<Controller<Moves>> for Character {
    fn from(snapshot: Controller<Moves>) -> Self {
        Self {
            gait: Gait::of(&snapshot.mover),
            body: snapshot.into(),
            placement: Placement::Restored,
            time: Duration::ZERO,
            pusher: Pusher::default(),
            #[cfg(feature = "avian")]
            witness: Default::default(),
            #[cfg(feature = "avian")]
            offset: Default::default(),
            fault: None,
        }
    }
}

impl From<Character> for Controller<Moves> {
    fn from(character: Character) -> Self {
        character.snapshot()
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
