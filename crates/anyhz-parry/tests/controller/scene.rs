//! Pieces of levels, and the answers that several tests share.

use anyhz::glam::{DQuat, DVec3};
use anyhz::{BodyShape, Decay, EventKind, Floor, Handling, Law, Tuning};
use anyhz_parry::{Level, Solid};

/// Flat faces are met exactly, so answers hold to a micrometre unless a test says why not.
pub const EXACT: f64 = 1e-6;

/// The most that the body may be off where it rolls round an edge or meets a curve.
pub const SURFACE: f64 = 0.005;

pub const SHAPES: [BodyShape; 3] = [BodyShape::Capsule, BodyShape::Cylinder, BodyShape::Box];

pub fn on_floor(solids: impl IntoIterator<Item = Solid>) -> (Floor, Level) {
    (Floor::default(), Level::new(solids).unwrap())
}

/// The box between two corners.
pub fn block(low: [f64; 3], high: [f64; 3]) -> Solid {
    let (low, high) = (DVec3::from(low), DVec3::from(high));
    Solid::cuboid(high - low).at((low + high) / 2.0)
}

/// A convex section in x and y, drawn out along z.
pub fn prism(section: &[[f64; 2]]) -> Solid {
    Solid::convex_hull(section.iter().flat_map(|&[x, y]| [[x, y, -40.0], [x, y, 40.0]]))
}

/// A large slab, one face of which passes through `point` and faces `normal`.
pub fn face(point: [f64; 3], normal: DVec3) -> Solid {
    let centre = DVec3::from(point) - normal / 2.0;
    Solid::cuboid([200.0, 1.0, 200.0])
        .at(centre)
        .rotated(DQuat::from_rotation_arc(DVec3::Y, normal))
}

/// A ramp that leaves the floor at x = 3 and rises with x.
pub fn ramp(degrees: f64) -> Solid {
    face([3.0, 0.0, 0.0], DQuat::from_rotation_z(degrees.to_radians()) * DVec3::Y)
}

/// A slope that rises with x, and that a capsule at the origin touches.
pub fn bank(degrees: f64) -> Level {
    let normal = DQuat::from_rotation_z(degrees.to_radians()) * DVec3::Y;
    Level::new([face((DVec3::Y * 0.4 - normal * 0.4).into(), normal)]).unwrap()
}

/// The decay law at speed 8, with one rate.
pub fn decaying(rate: f64) -> Handling {
    let (mut handling, rate) = (Tuning::default().ground, Decay::from_rate(rate).unwrap());
    (handling.friction, handling.pushback) = (rate, rate);
    handling
}

/// The approach law at speed 8.
pub fn approaching(acceleration: f64, braking: f64) -> Handling {
    let mut handling = decaying(0.0);
    (handling.law, handling.acceleration, handling.braking) =
        (Law::Approach, acceleration, braking);
    handling
}

pub fn strafing(speed: f64, acceleration: f64, friction: f64) -> Handling {
    let mut handling = decaying(friction);
    (handling.law, handling.speed, handling.acceleration) = (Law::Strafe, speed, acceleration);
    handling
}

/// How far a full walk from rest goes in `seconds`, at speed 8 and rate 10.
pub fn walked(seconds: f64) -> f64 {
    8.0 * (seconds - (1.0 - (-10.0 * seconds).exp()) / 10.0)
}

pub fn landed(kind: &EventKind) -> bool {
    matches!(kind, EventKind::Landed { .. })
}

pub fn contact(kind: &EventKind) -> bool {
    matches!(kind, EventKind::Contact { .. })
}

pub fn crushed(kind: &EventKind) -> bool {
    *kind == EventKind::Crushed
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
}

#[track_caller]
pub fn assert_near(found: DVec3, expected: impl Into<DVec3>, tolerance: f64) {
    let expected = expected.into();
    assert!(found.distance(expected) <= tolerance, "found {found}, expected {expected}");
}
