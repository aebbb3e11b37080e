//! The gravity of areas, put together as the engine does it for rigid bodies.

use anyhz::glam::{DAffine3, DVec3};
use anyhz::{Down, Gravity};

/// The most that a field can multiply the tuning's gravity by.
const STRONGEST: f64 = 10_000.0;

/// An area's override.
#[derive(Clone, Copy, PartialEq)]
pub struct Field {
    pub pull: Pull,
    /// As a share of the project's default gravity. Below zero, it repels.
    pub strength: f64,
    pub priority: i32,
    /// Whether it drops what areas of higher priority gave, and whether it is the last to count.
    pub replaces: bool,
    pub is_final: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pull {
    /// In the world, however the area is turned.
    Along(DVec3),
    /// A point in the area's coordinates. If there is a distance, the field has its strength there,
    /// and falls off with the square.
    Toward { centre: DVec3, unit_distance: f64 },
}

impl Field {
    /// What it gives at `point`, when its area is at `pose`.
    fn at(&self, pose: DAffine3, point: DVec3) -> Gravity {
        let (down, strength) = match self.pull {
            Pull::Along(way) => (Down::Along(way * self.strength.signum()), way.length()),
            Pull::Toward { centre, unit_distance } => {
                let centre = pose.transform_point3(centre);
                let down = if self.strength < 0.0 { Down::AwayFrom } else { Down::Toward };
                let share = unit_distance * unit_distance / centre.distance_squared(point);
                (down(centre), if unit_distance > 0.0 { share } else { 1.0 })
            }
        };
        let mut gravity = Gravity::new(down);
        gravity.scale = (strength * self.strength.abs()).min(STRONGEST);
        gravity.priority = self.priority;
        gravity
    }
}

/// The gravity at `point` of some fields with their areas' poses. `up` is the body's, and `usual` is
/// the direction of the project's gravity. `None` if there are no fields.
pub fn combined(
    fields: impl Iterator<Item = (Field, DAffine3)>,
    (point, up): (DVec3, DVec3),
    usual: impl FnOnce() -> DVec3,
) -> Option<Gravity> {
    let mut left: Vec<_> = fields.map(|(field, pose)| (field, field.at(pose, point))).collect();
    let (mut counted, mut is_final) = (Vec::new(), false);
    while let Some(next) = Gravity::prevailing(point, left.iter().map(|&(_, gravity)| gravity)) {
        let (field, gravity) = left.swap_remove(left.iter().position(|it| it.1 == next)?);
        counted.retain(|_| !field.replaces);
        counted.push(gravity);
        is_final = field.is_final;
        left.retain(|_| !is_final);
    }
    let pull = |it: &Gravity| -it.up_at(point).unwrap_or_default() * it.scale;
    match counted[..] {
        [] => None,
        [only] if is_final && only.scale > 0.0 => Some(only),
        _ => {
            let rest = if is_final { DVec3::ZERO } else { usual() };
            let sum = counted.iter().map(pull).sum::<DVec3>() + rest;
            let mut gravity = Gravity::new(Down::Along(sum.try_normalize().unwrap_or(-up)));
            gravity.scale = sum.length().min(STRONGEST);
            Some(gravity)
        }
    }
}
