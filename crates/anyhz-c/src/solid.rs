//! Solids, and what a game can do to them.

use anyhz::{Down, Gravity};
use anyhz_parry::{Pose, Solid};
use anyhz_scene::time;

use crate::handle::AnyhzLevel;
use crate::level::{Level, with_level};
use crate::pointer::{given, list, offer};
use crate::status::{AnyhzStatus, Fault, Outcome};
use crate::vector::{AnyhzQuat, AnyhzVec3, Axes};

/// The number of a solid: its place in its level, ANYHZ_FLOOR, a mover's handle, or an engine's own.
pub type AnyhzSolidId = i64;

/// The number of a level's endless floor.
pub const ANYHZ_FLOOR: AnyhzSolidId = 4294967295;
const _: () = assert!(ANYHZ_FLOOR.cast_unsigned() == anyhz::Floor::SOLID);
/// The number of a solid that an engine has met and has not numbered.
pub const ANYHZ_UNNUMBERED: AnyhzSolidId = 4294967294;
/// In an event that has no solid.
pub const ANYHZ_NO_SOLID: AnyhzSolidId = -1;

/// A shape with a `size`.
pub const ANYHZ_BOX: i32 = 0;
/// A shape with a `radius`.
pub const ANYHZ_SPHERE: i32 = 1;
/// An upright shape with a `radius`, and a `height` from tip to tip.
pub const ANYHZ_CAPSULE: i32 = 2;
/// An upright shape with a `radius` and a `height`.
pub const ANYHZ_CYLINDER: i32 = 3;
/// The smallest convex shape that holds all the `vertices`.
pub const ANYHZ_HULL: i32 = 4;
/// A hollow shell of `vertices` and `indices`.
pub const ANYHZ_MESH: i32 = 5;

/// Gravity pulls along a direction of any length.
pub const ANYHZ_PULL_ALONG: i32 = 1;
/// Gravity pulls toward a point, as on a planet.
pub const ANYHZ_PULL_TOWARD: i32 = 2;
/// Gravity pulls away from a point, as inside a hollow one.
pub const ANYHZ_PULL_AWAY: i32 = 3;

/// The gravity within a zone. A body's up is against it.
#[repr(C)]
pub struct AnyhzGravity {
    /// One of ANYHZ_PULL_*, or zero for no gravity of its own.
    pub pull: i32,
    /// Of several, the highest holds.
    pub priority: i32,
    /// The direction or the point, in the world.
    pub vector: AnyhzVec3,
    /// Multiplies the mover's gravity.
    pub scale: f64,
    /// Without this, the scale is 1.
    pub has_scale: bool,
}

/// A solid or a zone, as a description. Its shape is centred on its position.
#[repr(C)]
pub struct AnyhzSolid {
    /// ANYHZ_BOX, ANYHZ_SPHERE, ANYHZ_CAPSULE, ANYHZ_CYLINDER, ANYHZ_HULL or ANYHZ_MESH.
    pub shape: i32,
    /// The full lengths of a box's sides.
    pub size: AnyhzVec3,
    /// Of a round shape.
    pub radius: f64,
    /// Of a capsule or a cylinder.
    pub height: f64,
    /// Of a hull or a mesh.
    pub vertices: *const AnyhzVec3,
    /// How many there are.
    pub vertex_count: usize,
    /// Three for each triangle of a mesh.
    pub indices: *const u32,
    /// How many indices there are.
    pub index_count: usize,
    /// Where its origin is when it is added.
    pub position: AnyhzVec3,
    /// About that origin.
    pub rotation: AnyhzQuat,
    /// A steady motion, in m/s.
    pub velocity: AnyhzVec3,
    /// A steady turn, as an axis whose length is in radians a second.
    pub spin: AnyhzVec3,
    /// The velocity of its surface alone, as of a conveyor.
    pub belt: AnyhzVec3,
    /// The point of the world that it turns about, such as a hinge.
    pub pivot: AnyhzVec3,
    /// Makes it a zone with gravity of its own.
    pub gravity: AnyhzGravity,
    /// Multiplies the friction of a body on it. Ice is about 0.05.
    pub friction_scale: f64,
    /// Above zero, it is a physics engine's dynamic body of so many kg, for the level to follow.
    pub mass: f64,
    /// A bit for each layer that it is on, for masks. Zero is taken for 1.
    pub layers: u32,
    /// With any bit set, it is a zone of those kinds, which a body passes through. Water is 2 and a
    /// ladder is 4.
    pub zone: u32,
    /// Without this, it turns about its origin.
    pub has_pivot: bool,
    /// Without this, the friction's scale is 1.
    pub has_friction_scale: bool,
    /// Whether it is met only from above, by the foot.
    pub is_one_way: bool,
    /// Whether a mesh is solid only from the side that (b - a) x (c - a) points to.
    pub is_one_sided: bool,
}

impl AnyhzSolid {
    /// # Safety
    ///
    /// Its pointers are null, or point at as many items as it says.
    pub(crate) unsafe fn read(&self, axes: Axes) -> Outcome<Solid> {
        // SAFETY: the caller's promise.
        let mut solid = unsafe { self.read_shape(axes) }?
            .at(axes.take(self.position))
            .rotated(axes.take_rotation(self.rotation))
            .moving(axes.take(self.velocity))
            .spinning(axes.take_spin(self.spin))
            .conveying(axes.take(self.belt))
            .on_layers(self.layers.max(1));
        let extras: [(bool, &dyn Fn(Solid) -> Solid); _] = [
            (self.has_pivot, &|it| it.about(axes.take(self.pivot))),
            (self.has_friction_scale, &|it| it.friction_scale(self.friction_scale)),
            (self.is_one_way, &Solid::one_way),
            (self.is_one_sided, &Solid::one_sided),
            (self.mass != 0.0, &|it| it.loose(self.mass)),
            (self.zone != 0, &|it| it.zone(self.zone)),
        ];
        for (_, extra) in extras.iter().filter(|(is_given, _)| *is_given) {
            solid = extra(solid);
        }
        Ok(self.gravity.read(axes)?.into_iter().fold(solid, Solid::gravity))
    }

    unsafe fn read_shape(&self, axes: Axes) -> Outcome<Solid> {
        // SAFETY: the promise of `read`, for both.
        let vertices = unsafe { list(self.vertices, self.vertex_count, "vertices") }?;
        let indices = unsafe { list(self.indices, self.index_count, "indices") }?;
        let vertices = vertices.iter().map(|&vertex| axes.take(vertex));
        let (triangles, []) = indices.as_chunks() else {
            return Err(Fault::argument("the count of indices must be a multiple of 3"));
        };
        let wound = |&[a, b, c]: &[u32; 3]| if axes.is_left_handed { [a, c, b] } else { [a, b, c] };
        Ok(match self.shape {
            ANYHZ_BOX if self.radius != 0.0 || self.vertex_count != 0 => {
                return Err(Fault::argument("a box has no radius or vertices, so name the shape"));
            }
            ANYHZ_BOX => Solid::cuboid(self.size),
            ANYHZ_SPHERE => Solid::sphere(self.radius),
            ANYHZ_CAPSULE => Solid::capsule(self.radius, self.height),
            ANYHZ_CYLINDER => Solid::cylinder(self.radius, self.height),
            ANYHZ_HULL => Solid::convex_hull(vertices),
            ANYHZ_MESH => Solid::mesh(vertices, triangles.iter().map(wound)),
            other => return Err(Fault::argument(format_args!("there is no shape {other}"))),
        })
    }
}

impl AnyhzGravity {
    fn read(&self, axes: Axes) -> Outcome<Option<Gravity>> {
        let down = match self.pull {
            0 => return Ok(None),
            ANYHZ_PULL_ALONG => Down::Along,
            ANYHZ_PULL_TOWARD => Down::Toward,
            ANYHZ_PULL_AWAY => Down::AwayFrom,
            other => return Err(Fault::argument(format_args!("there is no pull {other}"))),
        };
        let mut gravity = Gravity::new(down(axes.take(self.vector)));
        gravity.priority = self.priority;
        gravity.scale = if self.has_scale { self.scale } else { 1.0 };
        Ok(Some(gravity))
    }
}

fn index(solid: AnyhzSolidId) -> Outcome<usize> {
    solid.try_into().map_err(|_| missing(solid))
}

fn missing(solid: AnyhzSolidId) -> Fault {
    Fault::argument(format_args!("solid {solid}: there is no such solid"))
}

fn pose(axes: Axes, position: Option<&AnyhzVec3>, rotation: Option<&AnyhzQuat>) -> Pose {
    let rotation = rotation.map(|&rotation| axes.take_rotation(rotation));
    Pose { position: position.map(|&position| axes.take(position)), rotation }
}

/// Adds a solid at once, and writes its number unless `id` is null. Movers notice with no call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyhz_level_add(
    level: AnyhzLevel,
    solid: Option<&AnyhzSolid>,
    id: Option<&mut AnyhzSolidId>,
) -> AnyhzStatus {
    with_level(level, |Level { scene, axes, .. }| {
        // SAFETY: C's promise.
        let (solid, now) = (unsafe { given(solid, "solid")?.read(*axes) }?, scene.time());
        let added = scene.scenery.solids.add(solid, now).map_err(|it| Fault::argument(it.cause))?;
        offer(id, Some(added as AnyhzSolidId));
        Ok(())
    })
}

/// Takes a solid away for good. The others keep their numbers.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_level_remove(level: AnyhzLevel, solid: AnyhzSolidId) -> AnyhzStatus {
    with_level(level, |Level { scene, .. }| {
        let now = scene.time();
        Ok(scene.scenery.solids.remove(index(solid)?, now)?)
    })
}

/// Says whether anything meets a solid. One that is disabled goes on moving.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_level_set_enabled(
    level: AnyhzLevel,
    solid: AnyhzSolidId,
    enabled: bool,
) -> AnyhzStatus {
    with_level(level, |Level { scene, .. }| {
        let now = scene.time();
        Ok(scene.scenery.solids.set_enabled(index(solid)?, enabled, now)?)
    })
}

/// Says whether the level has this solid, and it is enabled.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_level_is_enabled(level: AnyhzLevel, solid: AnyhzSolidId) -> AnyhzStatus {
    with_level(level, |it| {
        Ok(solid.try_into().is_ok_and(|solid| it.scene.scenery.solids.is_enabled(solid)))
    })
}

/// Gives a solid a steady velocity, in place of all that it was to do from a time on.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_level_set_velocity(
    level: AnyhzLevel,
    solid: AnyhzSolidId,
    velocity: AnyhzVec3,
    from: f64,
) -> AnyhzStatus {
    with_level(level, |Level { scene, axes, .. }| {
        Ok(scene.scenery.solids.set_velocity(index(solid)?, axes.take(velocity), time(from)?)?)
    })
}

/// Gives a solid a steady spin, in place of all that it was to do from a time on.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_level_set_spin(
    level: AnyhzLevel,
    solid: AnyhzSolidId,
    spin: AnyhzVec3,
    from: f64,
) -> AnyhzStatus {
    with_level(level, |Level { scene, axes, .. }| {
        Ok(scene.scenery.solids.set_spin(index(solid)?, axes.take_spin(spin), time(from)?)?)
    })
}

/// Takes a solid steadily to a position, a rotation or both between two times, and stops it there.
/// Either may be null. Queue moves in their order. One that takes no time is a warp.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_level_move_to(
    level: AnyhzLevel,
    solid: AnyhzSolidId,
    position: Option<&AnyhzVec3>,
    rotation: Option<&AnyhzQuat>,
    from: f64,
    to: f64,
) -> AnyhzStatus {
    with_level(level, |Level { scene, axes, .. }| {
        let pose = pose(*axes, position, rotation);
        Ok(scene.scenery.solids.move_to(index(solid)?, pose, time(from)?, time(to)?)?)
    })
}

/// As anyhz_level_move_to, for each pose that an animation or a physics engine gives. A sudden change
/// by over 25 m/s is taken for a warp, and a rollback keeps these poses.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_level_follow(
    level: AnyhzLevel,
    solid: AnyhzSolidId,
    position: Option<&AnyhzVec3>,
    rotation: Option<&AnyhzQuat>,
    from: f64,
    to: f64,
) -> AnyhzStatus {
    with_level(level, |Level { scene, axes, .. }| {
        let pose = pose(*axes, position, rotation);
        Ok(scene.scenery.solids.follow(index(solid)?, pose, time(from)?, time(to)?)?)
    })
}

/// Writes where to draw a solid at a time. Either pointer may be null.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_level_pose(
    level: AnyhzLevel,
    solid: AnyhzSolidId,
    at: f64,
    position: Option<&mut AnyhzVec3>,
    rotation: Option<&mut AnyhzQuat>,
) -> AnyhzStatus {
    with_level(level, |Level { scene, axes, .. }| {
        let (solids, index, at) = (&scene.scenery.solids, index(solid)?, time(at)?);
        let origin = solids.position(index, at).ok_or_else(|| missing(solid))?;
        offer(position, Some(axes.give(origin)));
        offer(rotation, solids.rotation(index, at).map(|it| axes.give_rotation(it)));
        Ok(())
    })
}
