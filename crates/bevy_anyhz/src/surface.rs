//! What a collider can be to a character, beyond solid.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_reflect::prelude::*;

/// Characters meet this collider only from above, by the foot.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default, Clone, no_auto_register)]
#[type_path = "bevy_anyhz"]
pub struct OneWay;

/// This collider carries characters that stand on it at a velocity, in m/s in the world.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default, Clone, no_auto_register)]
#[type_path = "bevy_anyhz"]
pub struct Conveyor(pub Vec3);

/// This collider turns characters that stand on it about its origin, and stays as it is. The spin is
/// right-handed, in radians a second about the world's axes.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default, Clone, no_auto_register)]
#[type_path = "bevy_anyhz"]
pub struct Turntable(pub Vec3);
