//! Which solids are one-way, where no collision shape says so.

use anyhz::Sweep;
use anyhz::glam::{DAffine3, DVec3};
use godot::classes::physics_server_2d::BodyMode;
use godot::classes::{
    CircleShape2D, PhysicsBody2D, PhysicsServer2D, PhysicsTestMotionParameters2D,
    PhysicsTestMotionResult2D,
};
use godot::init::GdextBuild;
use godot::prelude::*;

use super::form::Form;
use crate::convert::{Canvas, Meters, Units};

/// The radius of the ball that tests a 2D shape, in pixels.
const BALL: f32 = 0.1;

/// How many other bodies can lie over the tested spot.
const MAX_OTHERS: usize = 8;

/// A 2D shape's y points down the screen.
pub const USUAL_SIDE: DVec3 = DVec3::NEG_Y;

/// The side from which a node's shape is solid, if it is one-way. Godot 4.7 lets that be set.
pub fn solid_side(node: &Gd<PhysicsBody2D>, holder: u32) -> Option<DVec3> {
    let ask =
        || node.clone().try_call("get_shape_owner_one_way_collision_direction", vslice![holder]);
    let blocked = || GdextBuild::since_api("4.7").then(ask)?.ok()?.try_to::<Vector2>().ok();
    let side = || blocked().map_or(USUAL_SIDE, |way| -DVec3::new(way.x.into(), way.y.into(), 0.0));
    node.is_shape_owner_one_way_collision_enabled(holder).then(side)
}

pub trait Passage {
    type Units;

    /// A node in this group is one-way as a whole, for where Godot has no setting.
    const GROUP: Option<&str> = None;

    fn new(space: Rid, mask: u32, units: Self::Units) -> Self;
    /// The side from which a one-way shape is solid, given that in its `own` coordinates. Zero
    /// stands for the up of whatever body meets it.
    fn side(pose: &DAffine3, own: DVec3) -> DVec3;

    /// Whether the engine treats a shape of this body as one-way.
    fn lets_through(&self, _body: Rid, _form: &Form, _pose: &DAffine3) -> bool {
        false
    }
}

pub struct Passage3D;

impl Passage for Passage3D {
    type Units = Meters;

    const GROUP: Option<&str> = Some("anyhz_one_way");

    fn new(_: Rid, _: u32, _: Meters) -> Self {
        Self
    }

    fn side(_: &DAffine3, _: DVec3) -> DVec3 {
        DVec3::ZERO
    }
}

pub struct Passage2D {
    space: Rid,
    mask: u32,
    canvas: Canvas,
}

impl Passage for Passage2D {
    type Units = Canvas;

    fn new(space: Rid, mask: u32, canvas: Canvas) -> Self {
        Self { space, mask, canvas }
    }

    fn side(pose: &DAffine3, own: DVec3) -> DVec3 {
        (pose.matrix3 * own).normalize_or_zero()
    }

    /// The server does not say, and a tile map merges its tiles' polygons. But a small ball that rises
    /// into a shape is stopped only if that is solid all round.
    fn lets_through(&self, body: Rid, form: &Form, pose: &DAffine3) -> bool {
        let below = DVec3::Y * (depth_below_sample(form) + 3.0 * f64::from(BALL));
        let [from, to] = [below, DVec3::ZERO]
            .map(|it| self.canvas.vector(pose.transform_point3(form.sample.0 + it)));
        let (mut server, mut ball) = (PhysicsServer2D::singleton(), CircleShape2D::new_gd());
        ball.set_radius(BALL);
        let tester = server.body_create();
        server.body_set_mode(tester, BodyMode::STATIC);
        server.body_set_collision_layer(tester, 0);
        server.body_set_collision_mask(tester, self.mask);
        server.body_add_shape(tester, ball.get_rid());
        server.body_set_space(tester, self.space);
        // This waits for a physics thread to take all that in.
        server.body_get_space(tester);

        let mut test = PhysicsTestMotionParameters2D::new_gd();
        test.set_from(Transform2D::IDENTITY.translated(from));
        test.set_motion(to - from);
        let (result, mut others) = (PhysicsTestMotionResult2D::new_gd(), Array::new());
        let blockers = std::iter::from_fn(|| {
            test.set_exclude_bodies(&others);
            let is_blocked = server.body_test_motion_ex(tester, &test).result(&result).done();
            is_blocked.then(|| result.get_collider_rid()).inspect(|&other| others.push(other))
        });
        let is_solid = blockers.take(MAX_OTHERS).any(|blocker| blocker == body);
        server.free_rid(tester);
        !is_solid
    }
}

/// How far it is from a 2D form's sample down to its edge, in its own pixels.
fn depth_below_sample(form: &Form) -> f64 {
    const RAY: f64 = 1e-3;
    let way = DVec3::Y * (2.0 * form.bounds.half().y + 1.0);
    let ray = Sweep::new(RAY, 2.0 * RAY, form.sample.0 + way, -way);
    let hit = way.is_finite().then(|| form.sweep(&ray, DAffine3::IDENTITY)).flatten();
    hit.map_or(0.0, |hit| way.y * (1.0 - hit.fraction))
}
