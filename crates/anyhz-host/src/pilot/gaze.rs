//! Where the player looks: by its own angles in the first person, or by an orbit camera's.

use anyhz::glam::{DQuat, DVec2};
use anyhz::{Mover, World};

use super::action::Piloting;
use crate::follow::{Camera, View};
use crate::turn_by;

#[derive(Clone, Copy, Debug, Default)]
pub struct Gaze {
    /// In radians, to the left and up, without the turn of the ground.
    yaw: f64,
    pitch: f64,
    /// Whether a camera has taken these over. They then only follow it.
    is_cameras: bool,
}

impl Gaze {
    /// The yaw to steer by, and the pitch.
    pub fn angles(&self, mover: &Mover) -> (f64, f64) {
        (self.yaw + mover.ground_turn(), self.pitch)
    }

    /// Turns to the right and down, and takes in what a camera has done by itself.
    pub fn turn(
        &mut self,
        by: DVec2,
        settings: &Piloting,
        mover: &Mover,
        camera: Option<&mut Camera>,
    ) {
        let by = if by.is_finite() { by } else { DVec2::ZERO };
        let was_cameras = std::mem::replace(&mut self.is_cameras, camera.is_some());
        let Some(camera) = camera else {
            (self.yaw, self.pitch) = (self.yaw - by.x, settings.limit(self.pitch - by.y));
            return;
        };
        // A turn that is out of the camera's range is no turn.
        if !was_cameras {
            let (yaw, pitch) = self.angles(mover);
            _ = camera.turn(mover, yaw - camera.yaw(mover), pitch - camera.pitch());
        }
        _ = camera.turn(mover, -by.x, -by.y);
        (self.yaw, self.pitch) = (camera.yaw(mover) - mover.ground_turn(), camera.pitch());
    }

    /// Its turn within the character's frame.
    pub fn rotation(&self, mover: &Mover) -> DQuat {
        let (yaw, pitch) = self.angles(mover);
        turn_by(yaw, pitch)
    }

    pub fn view(&self, mover: &Mover, camera: Option<&Camera>, world: &dyn World) -> View {
        let rotation = mover.drawn_pose().1 * self.rotation(mover);
        camera.map_or(View { position: mover.eye(), rotation }, |camera| camera.view(mover, world))
    }
}
