//! What the facing turns toward.

use glam::DVec3;

use super::timeline::Timeline;
use crate::math::{self, with_height};
use crate::mover::controls::{Facing, yaw_of};
use crate::mover::tolerance::DEAD_ZONE;
use crate::tuning::Face;

/// Below this speed, in radii a second, a velocity is what a stop or a wall has left over.
const AMBLE: f64 = 0.5;

impl Timeline {
    /// In radians about the body's y, with the turns of the ground and of a motion.
    pub fn yaw(&self) -> f64 {
        let (now, body) = (self.clock.now, &self.state.body);
        let played = self.playback.map_or(0.0, |it| it.at(now, &self.motion).yaw);
        self.facing.at(now, &self.state.tuning).yaw + body.turned_after(self.elapsed()) + played
    }

    pub fn set_yaw(&mut self, yaw: f64) {
        let (now, change) = (self.clock.now, yaw - self.yaw());
        if change != 0.0 {
            self.facing = Facing::still(now, self.facing.at(now, &self.state.tuning).yaw + change);
            if self.playback.is_some() {
                self.end_segment();
            }
        }
    }

    /// The level direction that the view faces, in the body's frame.
    pub fn view_ahead(&self) -> Option<DVec3> {
        let (sin, cos) = math::sin_cos(self.view?.facing);
        Some(DVec3::new(0.0 - sin, 0.0, -cos))
    }

    /// Takes up the goal as it is now. This is done at inputs and between segments, never at a frame.
    pub fn follow_face(&mut self) {
        let (body, face) = (&self.state.body, self.state.tuning.face);
        let is_held = self.playback.is_some() && !self.motion.play.steers;
        let (way, least) = match (self.face_target, face) {
            _ if is_held => return,
            (Some(target), _) => (body.basis.back(target) - self.motion().0, body.shape().skin),
            (_, Face::Held) => return,
            (_, Face::Walk) => (with_height(self.state.controls.walk, 0.0), 0.0),
            (_, Face::Velocity) => {
                (self.motion().1 - body.ground_velocity(), AMBLE * body.shape().radius)
            }
            (_, Face::Aim) if self.aim != DVec3::ZERO => (body.basis.back(self.aim), DEAD_ZONE),
            (_, Face::Aim) => (self.view_ahead().unwrap_or_default(), 0.0),
        };
        if way.with_y(0.0).length() > least {
            let goal = yaw_of(way) - body.turned_after(self.elapsed());
            self.facing.turn_to(goal, self.clock.now, &self.state.tuning);
        }
    }
}
