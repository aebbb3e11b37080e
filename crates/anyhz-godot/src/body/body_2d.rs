use anyhz::glam::{DAffine3, DMat3, DVec2, DVec3};
use anyhz::{BodyShape, Contact, Mode};
use godot::classes::character_body_2d::MotionMode;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::*;
use godot::prelude::*;

use super::class::body_class;
use super::host::{Dimension, Host, Rules, contact};
use super::native::host;
use super::outline::{Form, Gauge, Outline, Piece};
use crate::convert::{Canvas, Units};
use crate::physics::{Region, Server2D};

body_class! {
    /// A `CharacterBody2D` that can move the same at any frame rate, in pixels with y down.
    ///
    /// Each frame, set its input and call `advance`, which moves it as one rectangle, upright
    /// capsule or circle. Or call `move_and_slide` as ever, and it climbs stairs.
    AnyhzBody2D: CharacterBody2D + ICharacterBody2D, Host2D, Vector2, PackedVector2Array, Area2D,
        KinematicCollision2D, flags_2d_physics, PhysicsBody2D, Transform2D;
    fields {
        /// Seen from above: there is no gravity, and every solid is a wall. It is the same as a
        /// floating `motion_mode`.
        #[export]
        #[var(get, set)]
        top_down: PhantomVar<bool> = PhantomVar::default(),
        /// The pixels in one of the tuning's metres. Set it to 1 to tune in pixels.
        #[export(range = (1.0, 256.0, or_greater, suffix = "px"))]
        #[var(set)]
        pixels_per_meter: f64 = Canvas::USUAL_METER,
    }
    methods {
        /// Holds a walk toward the body's own right, at 1, or left, at -1. It turns with `up_direction`,
        /// so one held walk goes round a loop.
        #[func(gd_self)]
        fn steer(this: Gd<Self>, axis: f64) {
            with(&this, |driver, host| driver.apply(host, "steer", Input::Walk(DVec2::X * axis)));
        }

        #[func]
        fn get_top_down(&self) -> bool {
            self.base().get_motion_mode() == MotionMode::FLOATING
        }

        #[func]
        fn set_top_down(&mut self, top_down: bool) {
            let mode = if top_down { MotionMode::FLOATING } else { MotionMode::GROUNDED };
            self.base_mut().set_motion_mode(mode);
        }

        #[func]
        fn set_pixels_per_meter(&mut self, pixels: f64) {
            if (1.0..=4096.0).contains(&pixels) {
                self.pixels_per_meter = pixels;
                self.rig.drive(|_, host| host.units.pixels_per_meter = pixels);
                self.show_units();
            } else {
                godot_error!("AnyhzBody2D.pixels_per_meter: it must be from 1 to 4096, but is {pixels}");
            }
        }
    }
}

host! {
    Host2D: CharacterBody2D, character_body_2d, PhysicsBody2D, Node2D, Transform2D,
    PhysicsServer2D, KinematicCollision2D, PhysicsRayQueryParameters2D, get_world_2d,
    CanvasItemNotification::LOCAL_TRANSFORM_CHANGED, "physics/2d/run_on_separate_thread"
}

impl Dimension for Host2D {
    type Units = Canvas;
    type Server = Server2D;
    type Collision = KinematicCollision2D;
    /// In parts, since setting a transform turns a flip in x into one in y and a half turn.
    type Pose = (Vector2, f32, Vector2, f32);

    const NAME: &'static str = "AnyhzBody2D";
    const USUAL_RULES: Rules = Rules::usual(1.0);
    const USUAL_UNITS: Canvas = Canvas { pixels_per_meter: Canvas::USUAL_METER, top_down: false };

    fn units(&self) -> Canvas {
        self.units
    }

    fn read_units(&mut self) {
        self.units.top_down = self.node.get_motion_mode() == MotionMode::FLOATING;
    }

    fn mode(&self) -> Mode {
        if self.units.top_down { Mode::TopDown } else { Mode::SideView }
    }

    fn pose(&self) -> Self::Pose {
        let node = &self.node;
        (node.get_position(), node.get_rotation(), node.get_scale(), node.get_skew())
    }

    fn set_pose(&mut self, (position, rotation, scale, skew): Self::Pose) {
        self.quietly(|node| {
            node.set_position(position);
            node.set_rotation(rotation);
            node.set_scale(scale);
            node.set_skew(skew);
        });
    }

    fn can_face(&self) -> bool {
        false
    }

    /// It only turns, since setting a transform turns a flip in x into one in y and a half turn.
    fn set_basis(&mut self, basis: DMat3) {
        let [from, to] = [self.basis(), basis].map(|it| self.units.direction_out(it.x_axis));
        // `angle_to` goes by the cosine, and loses a small turn.
        let angle =
            libm::atan2f(from.cross(to), from.dot(to)) * self.above().determinant().signum();
        self.quietly(|node| node.rotate(angle));
    }

    fn vector_of(point: Vector3) -> Vector2 {
        Vector2::new(point.x, point.y)
    }

    fn sink_through(&mut self) {
        // In pixels: twice the usual margin within which a one-way shape holds a body.
        let below = self.transform().translated(self.node.get_up_direction() * -2.0);
        if !self.node.test_move_ex(below, Vector2::ZERO).recovery_as_collision(true).done() {
            self.set_origin(self.units.meters(below.origin));
        }
    }

    fn contacts(&self, collision: &Gd<KinematicCollision2D>) -> Vec<Contact> {
        let point = self.units.meters(collision.get_position());
        vec![contact(
            point,
            self.units.direction_in(collision.get_normal()),
            collision.get_collider_id(),
        )]
    }
}

fn gauge(shape: Gd<Shape2D>) -> Option<Gauge> {
    let flat = |point: Vector2| DVec3::new(point.x.into(), point.y.into(), 0.0);
    let form = match_class! { shape.clone(),
        _ @ RectangleShape2D => Form::Box,
        _ @ CapsuleShape2D => Form::Capsule,
        _ @ CircleShape2D => Form::Ball,
        it @ SeparationRayShape2D => {
            let bounds = move || Region::round([DVec3::ZERO, DVec3::Y * f64::from(it.get_length())]);
            return Some((Form::Ray, Box::new(bounds)));
        },
        _ @ WorldBoundaryShape2D => return None,
        _ => Form::Hull,
    };
    let bounds = move |rect: Rect2| Region::round([rect.position, rect.end()].map(flat));
    Some((form, Box::new(move || bounds(shape.get_rect()))))
}

fn shape_of(Outline { shape, radius, height, .. }: Outline, canvas: Canvas) -> Gd<Shape2D> {
    let [radius, height] = [radius, height].map(|length| (length * canvas.scale()) as f32);
    if shape == BodyShape::Capsule {
        let mut capsule = CapsuleShape2D::new_gd();
        capsule.set_radius(radius);
        capsule.set_height(height);
        return capsule.upcast();
    }
    let mut rectangle = RectangleShape2D::new_gd();
    rectangle.set_size(Vector2::new(2.0 * radius, height));
    rectangle.upcast()
}
