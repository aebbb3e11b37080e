//! The calls into the engine that read areas.

use anyhz::Zone;
use anyhz::glam::{DAffine3, DVec3};
use godot::classes::*;
use godot::prelude::*;

use super::gravity::{Field, Pull};
use super::library::{self, Usage};
use super::reading::Shape;
use super::{shapes_2d, shapes_3d};
use crate::convert::{Canvas, Meters, Units, object};

pub struct AreaState {
    pub zone: Zone,
    pub rid: Rid,
    pub pose: DAffine3,
    /// Those that are enabled.
    pub shapes: Vec<Shape>,
    /// Its gravity, if it overrides that, and the layers that it acts on.
    pub field: Option<(Field, u32)>,
}

/// The areas of a space, as one body sees them. An area is known by its node's ID.
pub trait Areas {
    type Units;

    fn new(body: u64, units: Self::Units) -> Self;
    fn is_own(&self, area: u64) -> bool;
    /// `None` if it has gone.
    fn read(&self, area: u64) -> Option<AreaState>;
    fn pose(&self, area: u64) -> Option<DAffine3>;
    /// The direction of the project's gravity.
    fn usual_down(&self) -> DVec3;
}

macro_rules! areas {
    ($name:ident: $server:ident, $shapes:ident, $units:ident, $transform:ident,
     $area:ident, $animatable:ident, $module:ident, $area_module:ident, $setting:literal) => {
        pub struct $name {
            body: u64,
            units: $units,
        }

        impl $name {
            fn field(&self, node: &$area) -> Option<(Field, u32)> {
                use $area_module::SpaceOverride as Mode;
                let mode = Some(node.get_gravity_space_override_mode())
                    .filter(|&it| it != Mode::DISABLED)?;
                let pull = match node.is_gravity_a_point() {
                    true => Pull::Toward {
                        centre: self
                            .units
                            .offset(
                                $transform::IDENTITY.translated(node.get_gravity_point_center()),
                            )
                            .translation,
                        unit_distance: f64::from(node.get_gravity_point_unit_distance())
                            / self.units.scale(),
                    },
                    false => Pull::Along(self.units.direction_in(node.get_gravity_direction())),
                };
                let usual =
                    ProjectSettings::singleton().get_setting($setting).try_to_relaxed::<f32>();
                // A game in space has no usual gravity, and its areas have the tuning's.
                let usual =
                    usual.ok().filter(|&usual| usual > 0.0).unwrap_or(node.get_gravity().abs());
                let field = Field {
                    pull,
                    strength: if usual > 0.0 { f64::from(node.get_gravity() / usual) } else { 0.0 },
                    priority: node.get_priority(),
                    replaces: mode == Mode::REPLACE || mode == Mode::REPLACE_COMBINE,
                    is_final: mode == Mode::REPLACE || mode == Mode::COMBINE_REPLACE,
                };
                Some((field, node.get_collision_mask()))
            }
        }

        impl Areas for $name {
            type Units = $units;

            fn usual_down(&self) -> DVec3 {
                let settings = ProjectSettings::singleton();
                let down = settings.get_setting(concat!($setting, "_vector")).try_to();
                let has_any = settings.get_setting($setting).booleanize();
                down.ok()
                    .filter(|_| has_any)
                    .map_or(DVec3::ZERO, |down| self.units.direction_in(down))
            }

            fn new(body: u64, units: $units) -> Self {
                Self { body, units }
            }

            fn is_own(&self, area: u64) -> bool {
                let pair = object::<Node>(self.body).zip(object::<Node>(area));
                pair.is_some_and(|(body, area)| body.is_ancestor_of(&area))
            }

            /// A platform that is synced to physics has its node, and so its areas, a tick behind.
            fn pose(&self, area: u64) -> Option<DAffine3> {
                let node = object::<$area>(area).filter(|node| node.is_inside_tree())?;
                let pose = self.units.placement(node.get_global_transform());
                let mut parents = std::iter::successors(node.get_parent(), |it| it.get_parent());
                let platform = parents.find_map(|parent| parent.try_cast::<$animatable>().ok());
                let Some(platform) = platform.filter(|it| it.is_sync_to_physics_enabled()) else {
                    return Some(pose);
                };
                let (key, drawn) = ($module::BodyState::TRANSFORM, platform.get_global_transform());
                let latest = $server::singleton().body_get_state(platform.get_rid(), key);
                let latest = latest.try_to::<$transform>().ok().filter(|&it| it != drawn);
                let [latest, drawn] =
                    [latest.unwrap_or(drawn), drawn].map(|it| self.units.placement(it));
                let caught_up = (latest != drawn).then(|| latest * drawn.inverse() * pose);
                Some(caught_up.filter(DAffine3::is_finite).unwrap_or(pose))
            }

            fn read(&self, area: u64) -> Option<AreaState> {
                let (pose, node) = (self.pose(area)?, object::<$area>(area)?);
                let (zone, mut shapes) = (Zone::new(area, node.get_collision_layer()), Vec::new());
                // With no way to ask after a freed area, its forms are kept only while they are held.
                let usage =
                    Usage { body: node.get_rid(), index: 0, owner: area, shape_at: |_, _| None };
                let holders = node.get_shape_owners();
                let holders = holders.as_slice().iter().map(|&holder| holder as u32);
                for holder in holders.filter(|&holder| !node.is_shape_owner_disabled(holder)) {
                    let offset = self.units.offset(node.shape_owner_get_transform(holder));
                    let count = node.shape_owner_get_shape_count(holder);
                    for shape in
                        (0..count).filter_map(|nth| node.shape_owner_get_shape(holder, nth))
                    {
                        let open =
                            || $shapes::open(shape.get_rid(), || Some(shape.clone().upcast()));
                        let form = library::form(shape.get_rid(), usage, open);
                        shapes.push((form, offset));
                    }
                }
                Some(AreaState {
                    zone,
                    rid: node.get_rid(),
                    pose,
                    shapes,
                    field: self.field(&node),
                })
            }
        }
    };
}

areas! {
    Areas2D: PhysicsServer2D, shapes_2d, Canvas, Transform2D,
    Area2D, AnimatableBody2D, physics_server_2d, area_2d, "physics/2d/default_gravity"
}

areas! {
    Areas3D: PhysicsServer3D, shapes_3d, Meters, Transform3D,
    Area3D, AnimatableBody3D, physics_server_3d, area_3d, "physics/3d/default_gravity"
}
