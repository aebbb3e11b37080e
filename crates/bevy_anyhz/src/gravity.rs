use anyhz::glam::DAffine3;
use anyhz::{Down, Gravity};
use avian3d::prelude::Sensor;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_reflect::prelude::*;

/// Makes a collider a sensor in which characters have another gravity, and so another up.
///
/// It is in the entity's own coordinates, and moves and turns with it. Avian's bodies do not feel it.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default, Clone, no_auto_register)]
#[type_path = "bevy_anyhz"]
#[require(Sensor)]
#[doc(alias = "planet")]
pub struct GravityZone {
    /// Which way it pulls.
    pub pull: Pull,
    /// Multiplies each character's own gravity. At zero they drift.
    pub scale: f32,
    /// Of several zones, the highest holds, and then that with the nearest centre.
    pub priority: i32,
}

/// Which way a [`GravityZone`] pulls.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Clone, no_auto_register)]
#[type_path = "bevy_anyhz"]
pub enum Pull {
    /// Along a direction of any length.
    Along(Vec3),
    /// Toward the entity's origin, as on a planet.
    Inward,
    /// Away from it, as inside a hollow one.
    Outward,
}

impl GravityZone {
    /// At the characters' own strength, and priority zero.
    pub fn new(pull: Pull) -> Self {
        Self { pull, scale: 1.0, priority: 0 }
    }

    /// For an entity at `pose`.
    pub(crate) fn placed(&self, pose: DAffine3) -> Gravity {
        let mut gravity = Gravity::new(match self.pull {
            Pull::Along(direction) => Down::Along(direction.as_dvec3()),
            Pull::Inward => Down::Toward(Default::default()),
            Pull::Outward => Down::AwayFrom(Default::default()),
        });
        (gravity.scale, gravity.priority) = (self.scale.into(), self.priority);
        gravity.moved(pose)
    }
}

impl Default for GravityZone {
    fn default() -> Self {
        Self::new(Pull::Along(Vec3::NEG_Y))
    }
}

/// Characters ignore a bad zone, so each change that leaves one bad is logged.
pub(crate) fn check(zones: Query<(Entity, &GravityZone), Changed<GravityZone>>) {
    for (entity, zone) in &zones {
        if let Err(error) = zone.placed(DAffine3::IDENTITY).validate() {
            log::error!("GravityZone {entity} is ignored: {error}");
        }
    }
}
