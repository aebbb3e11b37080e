//! Random closed rooms, each built twice: as a level, and as parry shapes that check the mover.

use std::f64::consts::TAU;
use std::time::Duration;

use anyhz::glam::{DQuat, DVec3};
use anyhz::{BodyShape, Mode};
use anyhz_parry::Level;
use fastrand::Rng;
use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};
use parry3d_f64::math::Pose;
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy};
use parry3d_f64::query;
use parry3d_f64::shape::{Segment, Shape, SharedShape};

use crate::piece::{Form, Piece};
use crate::terrain::terrain;

/// Clearances beyond this, in metres, are not measured.
const FAR: f64 = 0.01;

/// In m/s.
pub const FASTEST_SOLID: f64 = 10.0;

/// The depths that are told apart for a flat foot, in metres. The first counts as touching.
const DEPTHS: [f64; 8] = [5e-7, 1e-4, 1e-3, 2e-3, 3e-3, 4e-3, 5e-3, FAR];

#[derive(Default)]
pub struct Room {
    /// That of the body which it is asked about.
    pub body: BodyShape,
    /// The inside runs from `-half` to `half` in x and z, and from zero to `half.y`. It is zero for
    /// an open level.
    pub half: DVec3,
    pub pieces: Vec<Piece>,
    /// Those that stand still.
    shapes: Vec<(Pose, SharedShape)>,
    tree: Bvh,
    moving: Vec<Moving>,
}

struct Moving {
    solid: usize,
    /// At time zero.
    bounds: Aabb,
    velocity: DVec3,
    /// When it reaches the room, in seconds.
    arrival: f64,
    /// When it turns round.
    reversals: Vec<Duration>,
}

impl Moving {
    fn bounds_at(&self, time: Duration) -> Aabb {
        let past = self.reversals.iter().take_while(|&&then| then < time);
        let net = past
            .fold((0.0, 1.0), |(net, sign), then| (net + 2.0 * sign * then.as_secs_f64(), -sign));
        self.bounds.translated(self.velocity * (net.0 + net.1 * time.as_secs_f64()))
    }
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
        let mut room = Self { half, ..Self::default() };
        room.enclose(rng);
        for _ in 0..rng.usize(4..24) {
            room.furnish(rng);
        }
        room.indexed()
    }

    pub fn of_meshes(meshes: impl Iterator<Item = (Vec<DVec3>, Vec<[u32; 3]>)>) -> Self {
        let mut room = Self::default();
        meshes.for_each(|(vertices, faces)| room.mesh(vertices, faces));
        room.indexed()
    }

    /// Blocks, lifts and presses, each of which passes through the room within a minute. None starts
    /// near `player`, or leaves the plane of a 2D game. Each spins at up to `top_spin` rad/s.
    pub fn add_moving_solids(&mut self, player: DVec3, mode: Mode, top_spin: f64, rng: &mut Rng) {
        for _ in 0..40 {
            let any_way = scatter(rng).normalize();
            let way = rng.choice([any_way, any_way.with_y(0.0), DVec3::Y * any_way.y]).unwrap();
            let (way, axis) = match mode {
                Mode::SideView => (way.with_z(0.0), DVec3::Z * any_way),
                Mode::TopDown => (way.with_y(0.0), DVec3::Y * any_way),
                _ => (way, any_way - way),
            };
            let (velocity, size) = (way * FASTEST_SOLID * rng.f64(), scatter(rng).abs() * 8.0);
            let (goal, arrival) = (scatter(rng) * self.half, between(rng, 2.0, 58.0));
            let start = goal - velocity * arrival;
            let spin = axis * top_spin;
            let reach = if spin == DVec3::ZERO { size } else { DVec3::splat(size.length()) };
            let bounds = Aabb::from_half_extents(start, reach / 2.0);
            if !bounds.loosened(2.5).contains_local_point(player) {
                let solid = self.pieces.len();
                let block = Piece::new(Form::Cuboid(size), start, DQuat::IDENTITY);
                self.pieces.push(Piece { velocity, spin, ..block });
                self.moving.push(Moving { solid, bounds, velocity, arrival, reversals: vec![] });
            }
        }
    }

    /// Walls that lean in or out by up to 12°, each with kerbs that run up to it.
    pub fn with_leaning_walls(mut self, rng: &mut Rng) -> Self {
        for _ in 0..rng.u8(1..4) {
            let foot = (scatter(rng) * self.half).with_y(0.0);
            let yaw = DQuat::from_rotation_y(between(rng, 0.0, TAU));
            let lean = DQuat::from_rotation_x(between(rng, -0.21, 0.21) * rng.f64());
            self.cuboid(DVec3::new(between(rng, 3.0, 12.0), 8.0, 0.3), foot, yaw * lean);
            for _ in 0..rng.u8(1..4) {
                let size = DVec3::new(between(rng, 0.1, 1.5), between(rng, 0.01, 0.3), 3.0);
                let along = DVec3::new(between(rng, -4.0, 4.0), size.y / 2.0, 0.0);
                self.cuboid(size, foot + yaw * along, yaw);
            }
        }
        self.indexed()
    }

    /// Tilted blocks and stones, half sunk in the floor, one for every four square metres.
    pub fn with_rubble(mut self, rng: &mut Rng) -> Self {
        for _ in 0..(self.half.x * self.half.z) as u32 {
            let place = (scatter(rng) * self.half).with_y(0.0);
            let size = DVec3::splat(0.1) + scatter(rng).abs() * between(rng, 0.3, 1.5);
            let form = match rng.bool() {
                true => Form::Cuboid(size),
                false => Form::Hull((0..12).map(|_| scatter(rng) * size).collect()),
            };
            self.add(Piece::new(form, place, DQuat::from_scaled_axis(scatter(rng) * 2.0)));
        }
        self.indexed()
    }

    /// Turns each moving solid round up to three times, from when it is in the room.
    pub fn add_reversals(&mut self, rng: &mut Rng) {
        for moving in &mut self.moving {
            let mut time = moving.arrival;
            for _ in 0..rng.u8(..4) {
                moving.reversals.push(Duration::from_secs_f64(time));
                time += between(rng, 0.2, 2.0);
            }
        }
    }

    /// When each solid turns round, and its new velocity, in order of time.
    pub fn reversals(&self) -> Vec<(Duration, usize, DVec3)> {
        let mut all = Vec::new();
        for Moving { solid, velocity, reversals, .. } in &self.moving {
            let signs = [-1.0, 1.0].into_iter().cycle();
            all.extend(
                reversals.iter().zip(signs).map(|(&time, sign)| (time, *solid, velocity * sign)),
            );
        }
        all.sort_by_key(|&(time, ..)| time);
        all
    }

    pub fn level(&self) -> Level {
        Level::new(self.pieces.iter().map(Piece::solid)).unwrap()
    }

    pub fn contains(&self, point: DVec3) -> bool {
        self.half == DVec3::ZERO || (point.abs().cmple(self.half).all() && point.y > -0.005)
    }

    /// How far a body is from the nearest still solid, by parry's own search. It is negative inside.
    pub fn clearance(&self, foot: DVec3, radius: f64, height: f64) -> f64 {
        if self.body != BodyShape::Capsule {
            return self.flat_clearance(foot, radius, height);
        }
        let axis = Segment::new(foot + DVec3::Y * radius, foot + DVec3::Y * (height - radius));
        self.near(&axis.compute_local_aabb().loosened(radius + FAR))
            .map(|(pose, shape)| {
                query::distance(&Pose::IDENTITY, &axis, pose, &**shape).unwrap() - radius
            })
            .fold(FAR, f64::min)
    }

    /// How far a body is inside the still solids. Most often their bounds show that it is not.
    pub fn depth(&self, foot: DVec3, radius: f64, height: f64) -> f64 {
        let side = DVec3::new(radius, 0.0, radius);
        let body = Aabb::new(foot - side, foot + side.with_y(height)).tightened(DEPTHS[0]);
        let is_near =
            self.near(&body).any(|(pose, shape)| shape.compute_aabb(pose).intersects(&body));
        if is_near { -self.clearance(foot, radius, height) } else { 0.0 }
    }

    /// Whether there is room for a box, if the body is one, or else for a cylinder.
    pub fn has_room_for_flat_foot(&self, foot: DVec3, radius: f64, height: f64) -> bool {
        let (place, body) = self.flat_body(foot, radius, height);
        self.near(&body.compute_aabb(&place))
            .all(|(pose, shape)| !query::intersection_test(&place, &*body, pose, &**shape).unwrap())
    }

    /// parry's depths are rough, so this finds how much thinner the body would have to be.
    fn flat_clearance(&self, foot: DVec3, radius: f64, height: f64) -> f64 {
        let fits = |&depth: &f64| {
            self.has_room_for_flat_foot(
                foot + DVec3::Y * depth,
                radius - depth,
                height - 2.0 * depth,
            )
        };
        match DEPTHS.iter().position(fits) {
            Some(0) if fits(&-FAR) => FAR,
            Some(0) => 0.0,
            found => -found.map_or(FAR, |index| DEPTHS[index]),
        }
    }

    fn flat_body(&self, foot: DVec3, radius: f64, height: f64) -> (Pose, SharedShape) {
        let body = match self.body {
            BodyShape::Box => SharedShape::cuboid(radius, height / 2.0, radius),
            _ => SharedShape::cylinder(height / 2.0, radius),
        };
        (Pose::from_translation(foot + DVec3::Y * height / 2.0), body)
    }

    /// Whether one is within half a metre of a body, which is as far as it goes in 50 ms.
    pub fn is_near_moving_solid(
        &self,
        foot: DVec3,
        radius: f64,
        height: f64,
        time: Duration,
    ) -> bool {
        let reach = Aabb::new(foot, foot + DVec3::Y * height).loosened(radius + 0.5);
        self.moving.iter().any(|moving| moving.bounds_at(time).intersects(&reach))
    }

    /// Free places for a body of the default size, a little above triangles that are nearly level.
    pub fn spots_over_ground(&self) -> Vec<DVec3> {
        let triangles = self.shapes.iter().filter_map(|(_, shape)| shape.as_triangle());
        let level = triangles.filter(|face| face.normal().is_some_and(|normal| normal.y > 0.8));
        let spots = level.map(|face| face.center() + DVec3::Y * 0.3);
        spots.filter(|&spot| self.clearance(spot, 0.4, 1.8) > 0.0).collect()
    }

    fn near<'a>(&'a self, bounds: &'a Aabb) -> impl Iterator<Item = &'a (Pose, SharedShape)> {
        self.tree.intersect_aabb(bounds).map(|index| &self.shapes[index as usize])
    }

    fn indexed(self) -> Self {
        let bounds = self.shapes.iter().map(|(pose, shape)| shape.compute_aabb(pose).loosened(FAR));
        Self { tree: Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate()), ..self }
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
        match rng.u8(..12) {
            0 => self.cuboid(size, place, tumble),
            1 => self.cuboid(size, place, yaw),
            2 => self.cuboid(size.with_y(rng.f64()), floor, DQuat::IDENTITY),
            3 => {
                let tilt = DQuat::from_rotation_z(between(rng, 0.0, 1.5));
                self.cuboid(DVec3::new(8.0, 0.2, size.z + 1.0), floor, yaw * tilt);
            }
            4 => {
                let (rise, run) = (between(rng, 0.05, 0.45), between(rng, 0.03, 0.7));
                for step in (1..rng.u8(3..9)).map(f64::from) {
                    let centre = floor + yaw * DVec3::new(run * step, rise * step / 2.0, 0.0);
                    self.cuboid(DVec3::new(run, rise * step, size.z + 0.5), centre, yaw);
                }
            }
            5 | 6 => {
                let (radius, length) = (size.x / 2.0, if rng.bool() { 0.0 } else { size.y });
                self.add(Piece::new(Form::Capsule { radius, length }, place, tumble));
            }
            7 => {
                let points: Vec<_> = (0..12).map(|_| place + scatter(rng) * size / 2.0).collect();
                self.hull(points);
            }
            8 | 9 => {
                // A pointed ridge, low enough to step over or as tall as a bank.
                let top = if rng.bool() { between(rng, 0.05, 0.5) } else { size.y };
                let [left, right] = [(); 2].map(|()| top / between(rng, 0.3, 1.5).tan());
                let section = [[-left, 0.0], [0.0, top], [right, 0.0]];
                let corners =
                    section.into_iter().flat_map(|[x, y]| [-3.0, 3.0].map(|z| DVec3::new(x, y, z)));
                self.hull(corners.map(|corner| floor + yaw * corner).collect());
            }
            10 => self.cuboid(DVec3::new(0.1, 0.1, 8.0), floor.with_y(2.0 * rng.f64()), yaw),
            _ => {
                let (cell, relief) = (between(rng, 0.3, 1.5), rng.f64() * rng.f64() * 2.0);
                let (vertices, faces) = terrain(6, cell, |_, _| rng.f64() * relief);
                self.mesh(vertices.into_iter().map(|vertex| floor + yaw * vertex).collect(), faces);
            }
        }
    }

    fn cuboid(&mut self, size: DVec3, centre: DVec3, rotation: DQuat) {
        self.add(Piece::new(Form::Cuboid(size), centre, rotation));
    }

    fn hull(&mut self, points: Vec<DVec3>) {
        self.add(Piece::new(Form::Hull(points), DVec3::ZERO, DQuat::IDENTITY));
    }

    fn mesh(&mut self, vertices: Vec<DVec3>, faces: Vec<[u32; 3]>) {
        self.add(Piece::new(Form::Mesh(vertices, faces), DVec3::ZERO, DQuat::IDENTITY));
    }

    fn add(&mut self, still: Piece) {
        self.shapes.extend(still.shapes());
        self.pieces.push(still);
    }
}
