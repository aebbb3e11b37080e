//! The one upright shape that `advance` moves, from a node's collision shapes.

use anyhz::BodyShape;
use anyhz::glam::{DAffine3, DMat3, DQuat, DVec3};

use crate::physics::Region;

/// The cosine of the most that a shape can lean and be upright, about 2.5°.
const UPRIGHT: f64 = 0.999;

/// Sides that differ by less than this share are equal.
const SQUARE: f64 = 1e-3;

/// The least radius that a mover takes, in metres.
const THINNEST: f64 = 0.01;

/// In metres.
#[derive(Clone, Copy, PartialEq)]
pub struct Outline {
    pub shape: BodyShape,
    pub radius: f64,
    pub height: f64,
    /// From the node's origin to the lowest point of the axis.
    pub foot: DVec3,
    /// How the node's shapes differ from it, if they do.
    pub flaw: Option<&'static str>,
}

/// One enabled shape of a node.
pub struct Piece {
    pub form: Form,
    /// In its own coordinates. In 2D they have no depth.
    pub bounds: Region,
    /// From those to the node's, and to the mover's space about the node's origin.
    pub offset: DAffine3,
    pub placed: DAffine3,
}

/// A shape resource's form, and a way to read its bounds as they are now.
pub type Gauge = (Form, Box<dyn Fn() -> Region>);

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Ball,
    Capsule,
    Cylinder,
    Box,
    Hull,
    Ray,
}

impl Outline {
    /// For a node that has never had a shape, and so meets nothing.
    pub const NONE: Self =
        Self { shape: BodyShape::Capsule, radius: 0.4, height: 1.8, foot: DVec3::ZERO, flaw: None };

    /// The shapes of a node that is turned and scaled by `basis`, in a scene with `scale` units to
    /// the metre. `None` if there are none.
    pub fn of((basis, pieces): (DAffine3, Vec<Piece>), scale: f64) -> Option<Self> {
        let exact = match &pieces[..] {
            [only] => Self::exact(only, scale),
            _ => Err("it has several shapes"),
        };
        exact.map_or_else(|flaw| Self::nearest(basis, &pieces, scale, flaw), Some)
    }

    fn exact(
        &Piece { form, bounds, placed, .. }: &Piece,
        scale: f64,
    ) -> Result<Self, &'static str> {
        let [width, height, depth] = sides(bounds, placed.matrix3, scale);
        let is_upright = |axis: DVec3| axis.y.abs() >= UPRIGHT * axis.length();
        let is_square = |other: f64| other == 0.0 || (width - other).abs() <= SQUARE * width;
        // A 2D shape that is seen from above stands on the depth of the screen.
        let is_from_above = depth == 0.0 && is_upright(placed.matrix3.z_axis);
        let (shape, height) = match form {
            Form::Hull | Form::Ray => return Err("its shape is a polygon or a ray"),
            Form::Ball => (BodyShape::Capsule, width),
            Form::Box if is_from_above && is_square(height) => (BodyShape::Box, width),
            Form::Capsule if !is_from_above && is_upright(placed.matrix3.y_axis) => {
                (BodyShape::Capsule, height)
            }
            _ if is_from_above || !is_square(depth) => {
                return Err("seen from above, its shape is not as wide as it is long");
            }
            _ if !is_upright(placed.matrix3.y_axis) => return Err("its shape leans"),
            Form::Cylinder => (BodyShape::Cylinder, height),
            Form::Box | Form::Capsule => (BodyShape::Box, height),
        };
        let radius = match shape {
            BodyShape::Capsule => rounded(bounds.half().x * placed.matrix3.x_axis.length(), scale),
            _ => width / 2.0,
        };
        let height = if form == Form::Ball { 2.0 * radius } else { height };
        Ok(Self::new(shape, radius, height, placed.translation, None))
    }

    /// As tall as all the pieces would be if they stood upright, with a foot like the lowest one's.
    /// It is as wide as their narrower side, so that it fits wherever they do.
    fn nearest(basis: DAffine3, pieces: &[Piece], scale: f64, flaw: &'static str) -> Option<Self> {
        let in_node = |piece: &Piece| {
            let matrix3 = straightened(piece.offset.matrix3);
            piece.bounds.placed(&DAffine3 { matrix3, ..piece.offset })
        };
        let basis = straightened(basis.matrix3);
        let bottom = |piece: &&Piece| in_node(piece).placed(&DAffine3::from_mat3(basis)).low.y;
        let lowest = pieces.iter().min_by(|a, b| bottom(a).total_cmp(&bottom(b)))?;
        let bounds = pieces.iter().map(in_node).fold(Region::EMPTY, Region::join);

        let (sides, vertical) = (sides(bounds, basis, scale), most_upright(basis));
        let level = (0..3).filter(|&axis| axis != vertical).map(|axis| sides[axis]);
        let width = level.filter(|&side| side > 0.0).reduce(f64::min).unwrap_or_default();
        let height = if sides[vertical] > 0.0 { sides[vertical] } else { width };
        let (shape, width) = match lowest.form {
            Form::Ball | Form::Capsule | Form::Ray => (BodyShape::Capsule, width.min(height)),
            Form::Cylinder | Form::Hull if sides[2] > 0.0 => (BodyShape::Cylinder, width),
            Form::Cylinder | Form::Hull | Form::Box => (BodyShape::Box, width),
        };
        Some(Self::new(shape, width / 2.0, height, basis * bounds.centre(), Some(flaw)))
    }

    fn new(
        shape: BodyShape,
        radius: f64,
        height: f64,
        centre: DVec3,
        flaw: Option<&'static str>,
    ) -> Self {
        let mut outline = Self { shape, radius: radius.max(THINNEST), flaw, ..Self::NONE };
        outline.height = height.max(outline.least_height());
        outline.foot = ((centre - DVec3::Y * (outline.height / 2.0)) * 1e6).round() / 1e6;
        outline
    }

    pub fn crouched(self, height: f64) -> Self {
        Self { height: height.max(self.least_height()).min(self.height), ..self }
    }

    fn least_height(&self) -> f64 {
        2.0 * if self.shape == BodyShape::Capsule { self.radius } else { THINNEST }
    }

    /// What to tell the user, if it is not the node's own shape. `names` are those of the nodes that hold its shapes.
    pub fn warning(&self, names: Vec<String>) -> Option<String> {
        let (flaw, shape) = (self.flaw?, format!("{:?}", self.shape).to_lowercase());
        let names = names.join(", ");
        Some(format!("`advance` moves it as the nearest upright {shape}, because {flaw}: {names}."))
    }
}

fn sides(bounds: Region, basis: DMat3, scale: f64) -> [f64; 3] {
    DVec3::AXES.map(|axis| rounded((basis * (bounds.half() * 2.0 * axis)).length(), scale))
}

fn most_upright(basis: DMat3) -> usize {
    DVec3::from([0, 1, 2].map(|axis| basis.col(axis).normalize_or_zero().y.abs())).max_position()
}

/// Turned by the least that brings one of its axes upright.
pub fn straightened(basis: DMat3) -> DMat3 {
    let axis = basis.col(most_upright(basis)).normalize_or(DVec3::Y);
    DMat3::from_quat(DQuat::from_rotation_arc(axis, DVec3::Y * axis.y.signum())) * basis
}

/// A node that turns has a scale that wobbles in its last bits, which is no change of size. The
/// rounding is in the scene's units, so that a whole number of pixels stays one.
pub(super) fn rounded(length: f64, scale: f64) -> f64 {
    (length * scale * 1e4).round() / 1e4 / scale
}
