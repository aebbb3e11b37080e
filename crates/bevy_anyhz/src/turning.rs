//! Turns a character's `Transform` with its up and its facing.

use anyhz::glam::{DQuat, DVec3};
use anyhz::{Face, Mover};
use anyhz_host::turn_by;
use bevy_ecs::prelude::*;
use bevy_math::Quat;
use bevy_transform::components::Transform;

/// Two ups that differ by less than this, in radians, differ by the rounding of a stored rotation.
const SAME_UP: f64 = 1e-4;

/// It outlasts a `Character` that is replaced, as the `Transform` does.
#[derive(Component, Clone, Copy, Debug, Default)]
pub(crate) struct Turning {
    /// The rotation that it last saw or wrote.
    known: Option<Quat>,
    /// The frame that this was in, and the game's own rotation within that frame.
    frame: DQuat,
    own: DQuat,
}

impl Turning {
    /// Takes in a rotation that the game has set, and gives its yaw in the character's frame.
    pub fn read(&mut self, rotation: Quat, parent: DQuat, mover: &Mover) -> Option<f64> {
        if self.known == Some(rotation) || !rotation.is_finite() {
            return None;
        }
        let in_world = parent * rotation.as_dquat().normalize();
        // It may have been saved with the mover, built on the last one, or made as if up were y.
        let frames = [mover.drawn_pose().1, self.frame, DQuat::IDENTITY];
        let stands_in =
            |frame: &DQuat| (in_world * DVec3::Y).abs_diff_eq(*frame * DVec3::Y, SAME_UP);
        self.frame = frames.into_iter().find(stands_in).unwrap_or(self.frame);
        self.known = Some(rotation);
        self.own = self.frame.conjugate() * in_world;
        Some(self.yaw()).filter(|yaw| yaw.is_finite())
    }

    /// How far the game has turned it about its up, in radians.
    pub fn yaw(&self) -> f64 {
        let back = self.own * DVec3::Z;
        libm::atan2(back.x, back.z)
    }

    /// An upright character that faces nothing is left alone.
    pub fn write(&mut self, transform: &mut Mut<Transform>, parent: DQuat, mover: &Mover) {
        let frame = mover.drawn_pose().1;
        let own = if does_face(mover) { turn_by(mover.yaw(), 0.0) } else { self.own };
        let is_left_alone = frame == self.frame && frame == DQuat::IDENTITY && !does_face(mover);
        let rotation = (parent.conjugate() * frame * own).as_quat().normalize();
        if !is_left_alone && rotation.is_finite() {
            (self.known, self.frame, self.own) = (Some(rotation), frame, own);
            transform.reborrow().map_unchanged(|it| &mut it.rotation).set_if_neq(rotation);
        }
    }
}

/// Whether its tuning says which way it faces. Otherwise the game does.
pub(crate) fn does_face(mover: &Mover) -> bool {
    mover.tuning().face != Face::Held
}
