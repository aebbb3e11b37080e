//! The body's shape, as its collision shape gives it.

use std::time::Duration;

use anyhz::glam::{DAffine3, DVec3};
use anyhz::{BodyShape, Mover};
use godot::classes::node::InternalMode;
use godot::classes::{Engine, Timer};
use godot::prelude::*;

/// The cosine of the most that a body can lean, about 2.5°.
const UPRIGHT: f64 = 0.999;

/// Sides that differ by less than this share are equal.
const SQUARE: f64 = 1e-3;

/// After a crouch, a shape that has been still for this long has stopped growing back.
const SETTLED: Duration = Duration::from_millis(500);

/// In metres. It is made from a scene with `scale` units to the metre.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Outline {
    pub shape: BodyShape,
    pub radius: f64,
    pub height: f64,
    /// From the node's origin to the lowest point of the axis.
    pub foot: DVec3,
}

impl Outline {
    /// A capsule that is `placed` about the node's origin. A height of zero is a ball, which may lean.
    pub fn round(radius: f32, height: f32, placed: DAffine3, scale: f64) -> Option<Self> {
        let (up, width) = (placed.matrix3.y_axis, placed.matrix3.x_axis.length());
        if height > 0.0 && up.y.abs() < UPRIGHT * up.length() {
            return None;
        }
        let radius = rounded(f64::from(radius) * width, scale);
        let height = rounded(f64::from(height) * up.length(), scale).max(2.0 * radius);
        Some(Self::new(BodyShape::Capsule, radius, height, placed))
    }

    /// A box or a cylinder of this full `size`.
    pub fn flat(
        shape: BodyShape,
        size: DVec3,
        placed: DAffine3,
        scale: f64,
    ) -> Result<Self, &'static str> {
        let side = |axis: DVec3| rounded((placed.matrix3 * (size * axis)).length(), scale);
        let [width, height, depth] = DVec3::AXES.map(side);
        let up = placed.matrix3.y_axis;
        if up.y.abs() < UPRIGHT * up.length() {
            Err("Its shape must be upright. Turn a child, such as the sprite or camera, instead.")
        } else if depth > 0.0 && (width - depth).abs() > SQUARE * width {
            Err("Seen from above, its shape must be as wide as it is long.")
        } else {
            Ok(Self::new(shape, width / 2.0, height, placed))
        }
    }

    fn new(shape: BodyShape, radius: f64, height: f64, placed: DAffine3) -> Self {
        let foot = ((placed.translation - DVec3::Y * (height / 2.0)) * 1e6).round() / 1e6;
        Self { shape, radius, height, foot }
    }
}

/// A node that turns has a scale that wobbles in its last bits, which is no change of size. The
/// rounding is in the scene's units, so that a whole number of pixels stays one.
fn rounded(length: f64, scale: f64) -> f64 {
    (length * scale * 1e4).round() / 1e4 / scale
}

/// The standing size. A script may shrink the shape to match a crouch and let it grow back
/// afterward, and neither changes that.
#[derive(Default)]
pub struct Stature {
    pub outline: Outline,
    /// Until the shape has grown back: its height, and the time that it has had it since.
    shrunk: Option<(f64, Duration)>,
}

impl Stature {
    pub fn update(
        &mut self,
        mover: &Mover,
        read: impl FnOnce() -> Result<Outline, &'static str>,
    ) -> Result<(), &'static str> {
        if mover.is_crouching() && self.outline != Outline::default() {
            self.shrunk = Some((0.0, mover.time()));
            return Ok(());
        }
        let (shape, now) = (read()?, mover.time());
        self.shrunk = (self.shrunk.filter(|_| shape.height < self.outline.height))
            .map(|(height, since)| (shape.height, if height == shape.height { since } else { now }))
            .filter(|&(_, since)| now.abs_diff(since) < SETTLED);
        if self.shrunk.is_none() {
            self.outline = shape;
        }
        Ok(())
    }
}

/// The one child of a body that is an enabled collision shape.
pub fn only<T: Inherits<Node>>(
    body: &Node,
    is_disabled: fn(&T) -> bool,
    none: &'static str,
) -> Result<Gd<T>, &'static str>
where
    Gd<T>: std::ops::Deref<Target = T>,
{
    let children = (0..body.get_child_count()).filter_map(|index| body.get_child(index));
    let mut shapes =
        children.filter_map(|child| child.try_cast::<T>().ok()).filter(|child| !is_disabled(child));
    match (shapes.next(), shapes.next()) {
        (Some(only), None) => Ok(only),
        (None, _) => Err(none),
        _ => Err("It moves as one shape, so only one collision shape may be enabled."),
    }
}

/// Keeps the editor's warning fresh. Godot does not tell a body when a child's shape is edited.
pub fn watch(mut node: Gd<Node>, fault: impl Fn() -> Option<String> + 'static) {
    if Engine::singleton().is_editor_hint() {
        let (mut timer, mut shown, mut watched) = (Timer::new_alloc(), None, node.clone());
        timer.set_autostart(true);
        timer.signals().timeout().connect(move || {
            if std::mem::replace(&mut shown, fault()) != shown {
                watched.update_configuration_warnings();
            }
        });
        node.add_child_ex(&timer).internal(InternalMode::BACK).done();
    }
}
