use anyhz::glam::{DAffine3, DMat3, DVec2, DVec3};
use anyhz::{BodyShape, Contact, Mode};
use godot::classes::notify::Node3DNotification;
use godot::classes::physics_server_3d::BodyAxis;
use godot::classes::*;
use godot::prelude::*;

use super::class::body_class;
use super::driver::Driver;
use super::host::{Dimension, Host, Rules, contact};
use super::native::host;
use super::outline::{Form, Gauge, Outline, Piece};
use crate::convert::{Meters, Units, narrow, wide};
use crate::generated::AnyhzOrbit;
use crate::physics::{Region, Server3D};

body_class! {
    /// A `CharacterBody3D` that can move the same at any frame rate.
    ///
    /// Each frame, set its input and call `advance`, which moves it as one sphere, or an upright
    /// capsule, cylinder or square box. Or call `move_and_slide` as ever, and it climbs stairs.
    AnyhzBody3D: CharacterBody3D + ICharacterBody3D, Host3D, Vector3, PackedVector3Array, Area3D,
        KinematicCollision3D, flags_3d_physics, PhysicsBody3D, Transform3D;
    fields {
        /// How its third-person camera follows it. With none, it has no such camera.
        #[export]
        #[var(get, set)]
        orbit_tuning: PhantomVar<Option<Gd<AnyhzOrbit>>> = PhantomVar::default(),
        /// Whether its front is its +z, as an imported model's is, and not its -z.
        #[export]
        #[var(get, set)]
        use_model_front: PhantomVar<bool> = PhantomVar::default(),
    }
    methods {
        /// Walks along `Vector3(stick.x, 0, stick.y)`, turned by `yaw`, in the frame of `get_up_basis`. Call it before each
        /// `advance` with the yaw of the view, and the walk turns the same at any frame rate.
        #[func(gd_self)]
        fn steer(this: Gd<Self>, stick: Vector2, yaw: f64) {
            with(&this, |driver, _| driver.steer(DVec2::new(stick.x.into(), stick.y.into()), yaw));
        }

        /// The level direction that `steer` faces at this instant, for handlers. It is zero after `set_walk`.
        #[func(gd_self)]
        fn get_steer_facing(this: Gd<Self>) -> Vector3 {
            with(&this, |driver, _| narrow(driver.body.mover.facing().unwrap_or_default()))
        }

        /// How far spinning floors have turned it about its up in all under `advance`, in radians. Add the
        /// change to a camera's yaw, and the view turns with a platform.
        #[func(gd_self)]
        fn get_platform_turn(this: Gd<Self>) -> f64 {
            with(&this, |driver, _| driver.body.mover.ground_turn())
        }

        /// How it is tilted to its up, gliding through each turn. It never flips at a pole, so a view is
        /// this times its own yaw and pitch.
        #[func(gd_self)]
        fn get_up_basis(this: Gd<Self>) -> Basis {
            with(&this, |driver, _| narrow_basis(DMat3::from_quat(driver.bearing.tilt())))
        }

        /// Turns the node to keep facing a global point, as when locked on.
        #[func(gd_self)]
        fn face_toward(this: Gd<Self>, target: Vector3) {
            with(&this, |driver, host| driver.face_toward(host, Some(wide(target))));
        }

        /// Has it face as the tuning's `face` says again.
        #[func(gd_self)]
        fn clear_face_target(this: Gd<Self>) {
            with(&this, |driver, host| driver.face_toward(host, None));
        }

        /// Turns the camera to the left and upward, by radians.
        #[func(gd_self)]
        fn turn_camera(this: Gd<Self>, yaw: f64, pitch: f64) {
            with(&this, |driver, host| {
                let turned = driver.with_camera(host, "turn_camera", |it, mover, _| it.turn(mover, yaw, pitch));
                crate::report("AnyhzBody3D.turn_camera", turned.unwrap_or(Ok(())));
            });
        }

        /// Swings the camera round behind the body.
        #[func(gd_self)]
        fn recentre_camera(this: Gd<Self>) {
            with(&this, |driver, host| {
                driver.with_camera(host, "recentre_camera", |it, mover, _| it.recentre(mover));
            });
        }

        /// The camera's yaw, for `steer`.
        #[func(gd_self)]
        fn get_camera_yaw(this: Gd<Self>) -> f64 {
            with(&this, |driver, host| {
                let yaw = driver.with_camera(host, "get_camera_yaw", |it, mover, _| it.yaw(mover));
                yaw.unwrap_or_default()
            })
        }

        /// The global transform to give a `Camera3D`, after `advance`.
        #[func(gd_self)]
        fn get_camera_transform(this: Gd<Self>) -> Transform3D {
            let (position, rotation) = with(&this, Driver::view).unwrap_or_default();
            Transform3D::new(narrow_basis(DMat3::from_quat(rotation)), narrow(position))
        }

        #[func]
        fn get_orbit_tuning(&self) -> Option<Gd<AnyhzOrbit>> {
            self.rig.drive(|driver, _| driver.settings.given().orbit.clone())
        }

        #[func]
        fn set_orbit_tuning(&mut self, orbit: Option<Gd<AnyhzOrbit>>) {
            self.rig.drive(|driver, _| driver.settings.edit().orbit = orbit);
        }

        #[func]
        fn get_use_model_front(&self) -> bool {
            self.rig.drive(|driver, _| driver.bearing.is_reversed())
        }

        #[func]
        fn set_use_model_front(&mut self, value: bool) {
            self.rig.drive(|driver, _| driver.bearing.set_reversed(value));
        }
    }
}

host! {
    Host3D: CharacterBody3D, character_body_3d, PhysicsBody3D, Node3D, Transform3D,
    PhysicsServer3D, KinematicCollision3D, PhysicsRayQueryParameters3D, get_world_3d,
    Node3DNotification::LOCAL_TRANSFORM_CHANGED, "physics/3d/run_on_separate_thread"
}

impl Dimension for Host3D {
    type Units = Meters;
    type Server = Server3D;
    type Collision = KinematicCollision3D;
    type Pose = Transform3D;

    const NAME: &'static str = "AnyhzBody3D";
    const USUAL_RULES: Rules = Rules::usual(0.1);
    const USUAL_UNITS: Meters = Meters;

    fn units(&self) -> Meters {
        self.units
    }

    fn mode(&self) -> Mode {
        match [BodyAxis::LINEAR_Y, BodyAxis::LINEAR_Z].map(|axis| self.node.get_axis_lock(axis)) {
            [true, _] => Mode::TopDown,
            [false, true] => Mode::SideView,
            [false, false] => Mode::Free,
        }
    }

    fn pose(&self) -> Transform3D {
        self.node.get_transform()
    }

    fn set_pose(&mut self, pose: Transform3D) {
        self.quietly(|node| node.set_transform(pose));
    }

    fn can_face(&self) -> bool {
        true
    }

    fn set_basis(&mut self, basis: DMat3) {
        let basis = narrow_basis(basis);
        let local = (!self.node.is_inside_tree()).then(|| self.above().basis.inverse() * basis);
        self.quietly(|node| match local {
            Some(local) => node.set_basis(local),
            None => node.set_global_basis(basis),
        });
    }

    fn vector_of(point: Vector3) -> Vector3 {
        point
    }

    fn contacts(&self, collision: &Gd<KinematicCollision3D>) -> Vec<Contact> {
        let read = |nth| {
            let point = collision.get_position_ex().collision_index(nth).done();
            let normal = collision.get_normal_ex().collision_index(nth).done();
            contact(
                wide(point),
                wide(normal),
                collision.get_collider_id_ex().collision_index(nth).done(),
            )
        };
        (0..collision.get_collision_count()).map(read).collect()
    }
}

fn narrow_basis(basis: DMat3) -> Basis {
    Basis::from_cols(narrow(basis.x_axis), narrow(basis.y_axis), narrow(basis.z_axis))
}

fn gauge(shape: Gd<Shape3D>) -> Option<Gauge> {
    let sized = |size: Vector3| Region::about(DVec3::ZERO, wide(size) / 2.0);
    let round = move |radius: f32, height| sized(Vector3::new(2.0 * radius, height, 2.0 * radius));
    let hull =
        |points: PackedVector3Array| Region::round(points.as_slice().iter().copied().map(wide));
    let ray = |length: f32| Region::round([DVec3::ZERO, DVec3::Z * f64::from(length)]);
    let gauge: Gauge = match_class! { shape,
        it @ CapsuleShape3D => (Form::Capsule, Box::new(move || round(it.get_radius(), it.get_height()))),
        it @ SphereShape3D => (Form::Ball, Box::new(move || round(it.get_radius(), 2.0 * it.get_radius()))),
        it @ BoxShape3D => (Form::Box, Box::new(move || sized(it.get_size()))),
        it @ CylinderShape3D => (Form::Cylinder, Box::new(move || round(it.get_radius(), it.get_height()))),
        it @ ConvexPolygonShape3D => (Form::Hull, Box::new(move || hull(it.get_points()))),
        it @ ConcavePolygonShape3D => (Form::Hull, Box::new(move || hull(it.get_faces()))),
        it @ SeparationRayShape3D => (Form::Ray, Box::new(move || ray(it.get_length()))),
        _ => return None,
    };
    Some(gauge)
}

fn shape_of(Outline { shape, radius, height, .. }: Outline, _: Meters) -> Gd<Shape3D> {
    let (radius, height) = (radius as f32, height as f32);
    if shape == BodyShape::Box {
        let mut cuboid = BoxShape3D::new_gd();
        cuboid.set_size(Vector3::new(2.0 * radius, height, 2.0 * radius));
        return cuboid.upcast();
    }
    let mut round: Gd<Shape3D> = match shape {
        BodyShape::Cylinder => CylinderShape3D::new_gd().upcast(),
        _ => CapsuleShape3D::new_gd().upcast(),
    };
    round.set("radius", &radius.to_variant());
    round.set("height", &height.to_variant());
    round
}
