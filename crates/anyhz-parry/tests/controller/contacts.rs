//! The query for all nearby planes, against parry's own distances, and shapes that are not square.

use anyhz::glam::{DAffine3, DMat3, DQuat, DVec3};
use anyhz::{BodyShape, Hit, Sweep, World};
use anyhz_parry::{Collider, Solid, nearest_on_hull};
use fastrand::Rng;
use parry3d_f64::math::Pose;
use parry3d_f64::query::PointQuery;
use parry3d_f64::query::details::distance_support_map_support_map;
use parry3d_f64::shape::{Capsule, Cuboid, Cylinder, SharedShape, SupportMap};

use crate::piece::Piece;
use crate::room::{Room, between, scatter};
use crate::scene::*;

const REACH: f64 = 0.05;

/// The body of a sweep as parry's own shape, and where its centre is.
fn solid_body(sweep: &Sweep) -> (Pose, SharedShape) {
    let (radius, half) = (sweep.radius, sweep.height / 2.0);
    let shape = match sweep.shape {
        BodyShape::Box => SharedShape::cuboid(radius, half, radius),
        BodyShape::Cylinder => SharedShape::cylinder(half, radius),
        _ => SharedShape::capsule_y(half - radius, radius),
    };
    (Pose::from_translation(sweep.from + DVec3::Y * half), shape)
}

#[test]
fn each_piece_within_reach_gives_one_plane_that_parts_it_from_the_body() {
    let (rng, mut planes) = (&mut Rng::with_seed(1), 0);
    for shape in [SHAPES; 8].into_iter().flatten() {
        let room = Room::random(rng);
        let level = room.level();
        for _ in 0..100 {
            let mut body =
                Sweep::new(0.3, 1.5, (scatter(rng) * room.half).abs(), scatter(rng) * 9.0);
            body.shape = shape;
            let Some(hit) = level.sweep(&body).filter(|hit| hit.fraction > 0.0) else { continue };
            body.from += body.motion * hit.fraction + hit.normal * between(rng, 1e-4, 0.01);
            let (place, solid) = solid_body(&body);
            let gap = |hit: &Hit| {
                let tip = solid.as_support_map().unwrap().support_point(&place, -hit.normal);
                hit.normal.dot(tip - hit.point)
            };
            let mut found = Vec::new();
            assert!(level.contacts(&body, REACH, &mut |hit| found.push(hit)));

            for (index, parts) in (0..).zip(room.pieces.iter().map(Piece::shapes)) {
                let own: Vec<_> = found.iter().filter(|hit| hit.solid == index).map(gap).collect();
                let distance = |(pose, part): &(Pose, SharedShape)| {
                    // `query::distance` takes a shortcut between two boxes, and can be far too long.
                    let [body, part] = [&solid, part].map(|it| it.as_support_map().unwrap());
                    distance_support_map_support_map(&place.inv_mul(pose), body, part)
                };
                let distances: Vec<_> = parts.iter().map(distance).collect();
                let within = |reach: f64| distances.iter().filter(|&&it| it <= reach).count();
                // Off a corner of a flat body, a plane is nearer than its piece.
                let slack = if shape == BodyShape::Capsule { 1.0 } else { 6.0 };
                assert!((within(REACH - 1e-5)..=within(slack * REACH + 1e-5)).contains(&own.len()));

                let least = |all: &[f64]| all.iter().copied().fold(1.0, f64::min);
                let (gap, distance) = (least(&own).max(0.0), least(&distances));
                assert!(
                    own.is_empty() || (gap <= distance + 1e-5 && distance <= slack * gap + 1e-5),
                    "{shape:?}: {gap} for {distance}"
                );
                planes += own.len();
            }
        }
    }
    assert!(planes > 1000, "{planes}");
}

#[test]
fn a_skewed_or_stretched_shape_is_met_on_a_plane_that_has_it_all_behind() {
    let rng = &mut Rng::with_seed(2);
    let shapes: [(Solid, &dyn SupportMap); 4] = [
        (Solid::cuboid([2.0, 1.0, 3.0]), &Cuboid::new(DVec3::new(1.0, 0.5, 1.5))),
        (Solid::sphere(1.0), &Capsule::new_y(0.0, 1.0)),
        (Solid::capsule(0.5, 3.0), &Capsule::new_y(1.0, 0.5)),
        (Solid::cylinder(1.0, 2.0), &Cylinder::new(1.0, 1.0)),
    ];
    for (solid, reference) in shapes {
        let collider = Collider::new(solid).unwrap();
        for shape in [SHAPES; 20].into_iter().flatten() {
            let [first, last] =
                [(); 2].map(|()| DMat3::from_quat(DQuat::from_scaled_axis(scatter(rng) * 3.0)));
            let stretch = DMat3::from_diagonal(scatter(rng).abs() * 4.0 + 0.5);
            let skew = if rng.bool() { last * stretch * first } else { last * stretch };
            let from = scatter(rng).normalize() * 20.0;
            let mut sweep = Sweep::new(0.3, 1.5, from - DVec3::Y * 0.75, -from);
            sweep.shape = shape;
            let hit = collider.sweep(&sweep, DAffine3::from_mat3(skew)).unwrap();

            let furthest = skew * reference.local_support_point(skew.transpose() * hit.normal);
            let beyond = hit.normal.dot(furthest - hit.point);
            assert!(beyond.abs() < 1e-5, "{shape:?} on {collider:?}: {beyond}");
            sweep.from += sweep.motion * hit.fraction;
            let (place, body) = solid_body(&sweep);
            let apart = body.distance_to_point(&place, hit.point, true);
            assert!(apart < 1e-5, "{shape:?} on {collider:?}: {apart}");
        }
    }
}

#[test]
fn a_hull_may_wind_either_way() {
    let (rng, cuboid) = (&mut Rng::with_seed(3), Cuboid::new(DVec3::new(1.0, 4.0, 2.0)));
    let (corners, faces) = cuboid.to_trimesh();
    for _ in 0..100 {
        let point = scatter(rng) * 6.0;
        let faces = faces.iter().map(|face| {
            let mut face = face.map(|index| corners[index as usize]);
            rng.shuffle(&mut face);
            face
        });
        let expected = cuboid.project_local_point(point, true).point;
        assert_near(nearest_on_hull(faces, DVec3::ZERO, point), expected, 1e-12);
    }
}
