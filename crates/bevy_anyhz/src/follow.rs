//! What follows a character on its own clock: a camera, and the state of its animation.

use anyhz::glam::DAffine3;
use anyhz::{Error, World};
use anyhz_host::{Animation, Animator, Camera, Orbit, View};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;

use crate::Character;
use crate::hierarchy::affine;

#[cfg(feature = "controls")]
pub(crate) type HasView = Or<(With<CharacterCamera>, With<crate::CharacterControls>)>;
#[cfg(not(feature = "controls"))]
pub(crate) type HasView = With<CharacterCamera>;

/// Put this on a [`Character`], and a camera orbits it, pulling in for walls.
#[derive(Component, Clone, Debug)]
#[doc(alias = "OrbitCamera", alias = "third_person")]
pub struct CharacterCamera {
    /// The entity whose `Transform` is set.
    pub camera: Entity,
    /// While one of these is bad, the last good ones are in force.
    pub settings: Orbit,
    state: Camera,
    /// What the game has asked for since the last frame.
    turn: Vec2,
    is_recentring: bool,
    /// Where the camera is in the world, less the character's offset.
    view: Option<View>,
}

/// Put this on a [`Character`], and it reports `AnimationChanged` and `Footstep` events.
#[derive(Component, Clone, Debug, Default)]
pub struct CharacterAnimator {
    /// While one of these is bad, the last good ones are in force.
    pub settings: Animation,
    state: Animator,
}

impl CharacterCamera {
    /// With the default settings.
    pub fn new(camera: Entity) -> Self {
        let (settings, state, turn, is_recentring, view) = Default::default();
        Self { camera, settings, state, turn, is_recentring, view }
    }

    /// Turns it to the left and upward, by radians.
    pub fn turn(&mut self, yaw: f32, pitch: f32) {
        self.turn += Vec2::new(yaw, pitch);
    }

    /// Swings it round behind the character.
    pub fn recentre(&mut self) {
        self.is_recentring = true;
    }

    /// The yaw to [`steer`](crate::CharacterInput::steer) its character by, in radians.
    pub fn yaw(&self, character: &Character) -> f32 {
        self.state.yaw(character.mover()) as f32 + self.turn.x
    }

    /// Hands its state to the character for a frame. It is kept here, to outlast a rollback. A new one
    /// starts behind the `yaw` of the character's `Transform`.
    pub(crate) fn begin(&mut self, character: &mut Character, yaw: f64) -> Result<(), Error> {
        self.turn.x += if self.view.is_none() { yaw as f32 } else { 0.0 };
        let (turn, mover) = (std::mem::take(&mut self.turn).as_dvec2(), character.mover());
        let outcome =
            self.state.set_settings(self.settings).and(self.state.turn(mover, turn.x, turn.y));
        if std::mem::take(&mut self.is_recentring) {
            self.state.recentre(mover);
        }
        character.body.followers.camera = Some(self.state);
        outcome
    }

    /// A `piloted` view also has the turns that are still waiting for their time.
    pub(crate) fn end(
        &mut self,
        character: &mut Character,
        piloted: Option<View>,
        world: &dyn World,
    ) {
        self.state = character.body.followers.camera.take().unwrap_or(self.state);
        self.view = piloted.or_else(|| Some(self.state.view(character.mover(), world)));
    }
}

impl CharacterAnimator {
    /// `idle`, `walk`, `run`, `jump`, `fall`, `land`, `crouch`, or the name of the motion or move
    /// that is going on.
    pub fn state(&self) -> &str {
        self.state.state()
    }

    /// How far the character has walked in all, in metres.
    pub fn distance(&self) -> f64 {
        self.state.distance()
    }

    pub(crate) fn begin(&mut self, character: &mut Character) -> Result<(), Error> {
        let outcome = self.settings.validate().map(|()| self.state.settings = self.settings);
        character.body.followers.animator = Some(self.state);
        outcome
    }

    pub(crate) fn end(&mut self, character: &mut Character) {
        self.state = character.body.followers.animator.take().unwrap_or(self.state);
    }
}

/// Cameras go with their characters to where those are drawn.
pub(crate) fn place_cameras(
    orbits: Query<(&Character, &CharacterCamera)>,
    #[cfg(feature = "controls")] players: Query<(&Character, &crate::CharacterControls)>,
    (parents, mut transforms): (Query<&ChildOf>, Query<&mut Transform>),
) {
    let sights = orbits.iter().map(|(it, orbit)| (it, orbit.view.map(|view| (orbit.camera, view))));
    #[cfg(feature = "controls")]
    let sights = sights.chain(players.iter().map(|(it, controls)| (it, controls.sight())));
    for (character, sight) in sights {
        let Some((camera, View { position, rotation, .. })) = sight else { continue };
        let view =
            DAffine3::from_rotation_translation(rotation, position + character.drawn_offset());
        let above = parents.iter_ancestors(camera).map_while(|it| transforms.get(it).ok());
        let above = above.fold(DAffine3::IDENTITY, |below, it| affine(it) * below);
        let local = above.inverse() * view;
        if let Ok(mut transform) = transforms.get_mut(camera)
            && local.is_finite()
        {
            let (_, rotation, translation) = local.to_scale_rotation_translation();
            (transform.translation, transform.rotation) =
                (translation.as_vec3(), rotation.as_quat());
        }
    }
}
