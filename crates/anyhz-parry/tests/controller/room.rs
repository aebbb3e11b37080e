//! Random closed rooms, each built twice: as a level, and as parry shapes that check the mover.

use std::f64::consts::TAU;

use anyhz::glam::{DQuat, DVec3};
use anyhz_parry::{Level, Solid};
use fastrand::Rng;
use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};
use parry3d_f64::math::Pose;
use parry3d_f64::query;
use parry3d_f64::shape::{Segment, Shape, SharedShape};

use crate::terrain::terrain;

/// Clearances beyond this, in metres, are not measured.
const FAR: f64 = 0.01;

pub struct Room {
    /// The inside runs from `-half` to `half` in x and z, and from zero to `half.y`.
    pub half: DVec3,
    pub solids: Vec<Solid>,
    shapes: Vec<(Pose, SharedShape)>,
    bounds: Vec<Aabb>,
}

pub fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

/// A point in the cube from -1 to 1.
pub fn scatter(rng: &mut Rng) -> DVec3 {
    DVec3::new(rng.f64(), rng.f64(), rng.f64()) * 2.0 - 1.0
}

impl Room {
    pub fn random(rng: &mut Rng) -> Self {
        let half =
            DVec3::new(between(rng, 4.0, 12.0), between(rng, 3.0, 9.0), between(rng, 4.0, 12.0));
        let mut room = Self { half, solids: Vec::new(), shapes: Vec::new(), bounds: Vec::new() };
        room.enclose(rng);
        for _ in 0..rng.usize(4..24) {
            room.furnish(rng);
        }
        room.bounds = room.shapes.iter().map(|(pose, shape)| shape.compute_aabb(pose)).collect();
        room
    }

    pub fn level(&self) -> Level {
        Level::new(self.solids.clone()).unwrap()
    }

    pub fn contains(&self, point: DVec3) -> bool {
        point.abs().cmple(self.half).all() && point.y > -0.005
    }

    /// How far a capsule is from the nearest solid, by parry's own search. It is negative inside.
    pub fn clearance(&self, foot: DVec3, radius: f64, height: f64) -> f64 {
        let axis = Segment::new(foot + DVec3::Y * radius, foot + DVec3::Y * (height - radius));
        let reach = axis.compute_local_aabb().loosened(radius + FAR);
        let near =
            self.shapes.iter().zip(&self.bounds).filter(|(_, bounds)| bounds.intersects(&reach));
        near.map(|((pose, shape), _)| {
            query::distance(&Pose::IDENTITY, &axis, pose, &**shape).unwrap() - radius
        })
        .fold(FAR, f64::min)
    }

    /// Six sides, of boxes from a centimetre thick, or of triangles with no thickness.
    fn enclose(&mut self, rng: &mut Rng) {
        let (centre, size) = (DVec3::Y * self.half.y / 2.0, self.half * DVec3::new(2.0, 1.0, 2.0));
        if rng.bool() {
            let (corners, faces) = parry3d_f64::shape::Cuboid::new(size / 2.0).to_trimesh();
            return self.mesh(corners.into_iter().map(|corner| corner + centre).collect(), faces);
        }
        let thickness = between(rng, 0.01, 1.0);
        for axis in DVec3::AXES {
            for side in [-0.5, 0.5] {
                let slab = size * (1.0 - axis) + axis * thickness;
                self.cuboid(slab, centre + axis * (size + thickness) * side, DQuat::IDENTITY);
            }
        }
    }

    fn furnish(&mut self, rng: &mut Rng) {
        let anywhere = scatter(rng) * self.half;
        let (floor, place) = (anywhere.with_y(0.0), anywhere.with_y(anywhere.y.abs() * rng.f64()));
        let yaw = DQuat::from_rotation_y(between(rng, 0.0, TAU));
        let tumble = DQuat::from_scaled_axis(scatter(rng) * 3.0);
        let size = scatter(rng).abs() * 4.0 + 0.01;
        match rng.u8(..9) {
            0 => self.cuboid(size, place, tumble),
            1 => self.cuboid(size, place, yaw),
            2 => self.cuboid(size.with_y(rng.f64()), floor, DQuat::IDENTITY),
            3 => {
                let tilt = DQuat::from_rotation_z(between(rng, 0.0, 1.5));
                self.cuboid(DVec3::new(8.0, 0.2, size.z + 1.0), floor, yaw * tilt);
            }
            4 => {
                let (rise, run) = (between(rng, 0.05, 0.45), between(rng, 0.15, 0.7));
                for step in (1..rng.u8(3..9)).map(f64::from) {
                    let centre = floor + yaw * DVec3::new(run * step, rise * step / 2.0, 0.0);
                    self.cuboid(DVec3::new(run, rise * step, size.z + 0.5), centre, yaw);
                }
            }
            5 | 6 => {
                let (radius, length) = (size.x / 2.0, if rng.bool() { 0.0 } else { size.y });
                self.solids
                    .push(Solid::capsule(radius, length + 2.0 * radius).at(place).rotated(tumble));
                self.shapes.push((
                    Pose::from_parts(place, tumble),
                    SharedShape::capsule_y(length / 2.0, radius),
                ));
            }
            7 => {
                let points: Vec<_> = (0..12).map(|_| place + scatter(rng) * size / 2.0).collect();
                self.shapes.push((Pose::IDENTITY, SharedShape::convex_hull(&points).unwrap()));
                self.solids.push(Solid::convex_hull(points));
            }
            _ => {
                let (cell, relief) = (between(rng, 0.3, 1.5), rng.f64() * rng.f64() * 2.0);
                let (vertices, faces) = terrain(6, cell, |_, _| rng.f64() * relief);
                self.mesh(vertices.into_iter().map(|vertex| floor + yaw * vertex).collect(), faces);
            }
        }
    }

    fn cuboid(&mut self, size: DVec3, centre: DVec3, rotation: DQuat) {
        self.solids.push(Solid::cuboid(size).at(centre).rotated(rotation));
        let shape = SharedShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0);
        self.shapes.push((Pose::from_parts(centre, rotation), shape));
    }

    fn mesh(&mut self, vertices: Vec<DVec3>, faces: Vec<[u32; 3]>) {
        for face in &faces {
            let [a, b, c] = face.map(|index| vertices[index as usize]);
            self.shapes.push((Pose::IDENTITY, SharedShape::triangle(a, b, c)));
        }
        self.solids.push(Solid::mesh(vertices, faces));
    }
}
