//! The two bodies. Each is a thin class over one [`driver::Driver`], with a [`Host`] for its node.

mod body_2d;
mod body_3d;
mod driver;
mod host_2d;
mod host_3d;

use anyhz::Mode;
use anyhz::glam::{DVec2, DVec3};
use godot::classes::{Engine, Timer};
use godot::prelude::*;

pub use self::driver::Ticks;
use crate::physics::Space;

/// A body's node, in the mover's units.
trait Host {
    type Space: Space;

    /// The class, for messages.
    const NAME: &'static str;

    fn node(&self) -> Gd<Node>;
    fn space(&self) -> Option<Self::Space>;
    fn mode(&self) -> Mode;
    /// The capsule, or what is wrong with the node's shapes.
    fn outline(&self) -> Result<Outline, &'static str>;
    fn origin(&self) -> DVec3;
    fn set_origin(&self, origin: DVec3);
    /// A point or a velocity, for a signal.
    fn vector(&self, meters: DVec3) -> Variant;
    /// The node's units in a metre.
    fn scale(&self) -> f64;
}

/// A capsule, in metres.
#[derive(Clone, Copy, Default)]
struct Outline {
    radius: f64,
    height: f64,
    /// From the node's origin to the lowest point.
    foot: DVec3,
}

impl Outline {
    fn new(radius: f64, height: f64, centre: DVec3) -> Self {
        // A node that turns has a scale that wobbles in its last bits, which is no change of size.
        let rounded = |length: f64| (length * 1e4).round() / 1e4;
        let (radius, height) = (rounded(radius), rounded(height).max(2.0 * rounded(radius)));
        Self { radius, height, foot: ((centre - DVec3::Y * (height / 2.0)) * 1e6).round() / 1e6 }
    }
}

/// The one shape of a body, out of all that are enabled.
fn only<T>(mut shapes: impl Iterator<Item = T>, none: &'static str) -> Result<T, &'static str> {
    match (shapes.next(), shapes.next()) {
        (Some(only), None) => Ok(only),
        (None, _) => Err(none),
        _ => Err("It moves as one capsule, so only one collision shape may be enabled."),
    }
}

/// The x and z of a direction. A y that is not finite spoils them, and so is not let pass.
fn horizontal(direction: DVec3) -> DVec2 {
    DVec2::new(direction.x, direction.z) + direction.y * 0.0
}

fn warnings(host: &impl Host) -> PackedStringArray {
    host.outline().err().into_iter().map(GString::from).collect()
}

/// Keeps the editor's warning fresh. Godot does not tell a body when a child's shape is edited.
fn watch_shape(mut node: Gd<Node>, fault: impl Fn() -> Option<&'static str> + 'static) {
    if Engine::singleton().is_editor_hint() {
        let (mut timer, mut shown, mut watched) = (Timer::new_alloc(), None, node.clone());
        timer.set_autostart(true);
        timer.signals().timeout().connect(move || {
            if std::mem::replace(&mut shown, fault()) != shown {
                watched.update_configuration_warnings();
            }
        });
        node.add_child_ex(&timer).internal(godot::classes::node::InternalMode::BACK).done();
    }
}
