//! Where a collider is between Avian's steps.

use anyhz::Course;
use anyhz::glam::{DAffine3, DQuat, DVec3};
use anyhz_host::keeps_course;
use bevy_math::Quat;
use parry3d_f64::math::Pose;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Placed {
    /// Where its course keeps it.
    pub pose: Pose,
    pub course: Course,
}

impl Placed {
    pub fn still(pose: Pose) -> Self {
        Self { pose, course: Course::default() }
    }

    /// At least the speed of every point in a box.
    pub fn top_speed(&self, low: DVec3, high: DVec3) -> f64 {
        let Course { pivot, velocity, spin, .. } = self.course;
        velocity.length() + spin.length() * (pivot - low).max(high - pivot).length()
    }

    pub fn leads_to(&self, later: &Self) -> bool {
        self == later
            || keeps_course((self.affine(), &self.course), (later.affine(), &later.course))
    }

    pub fn affine(&self) -> DAffine3 {
        DAffine3::from_rotation_translation(self.pose.rotation, self.pose.translation)
    }

    /// Where it is at `time`, in seconds.
    pub fn pose_at(&self, time: f64) -> DAffine3 {
        self.course.shift(time) * self.affine()
    }

    /// Its pose once a shift of its course has been applied.
    pub fn shifted(&self, shift: DAffine3) -> Pose {
        let rotation = DQuat::from_mat3(&shift.matrix3) * self.pose.rotation;
        Pose::from_parts(shift.transform_point3(self.pose.translation), rotation)
    }
}

/// A unit quaternion in `f32` is a little too long or short in `f64`, and would scale the shape.
pub(super) fn pose(translation: DVec3, rotation: Quat) -> Pose {
    Pose::from_parts(translation, DQuat::normalize(rotation.as_dquat()))
}
