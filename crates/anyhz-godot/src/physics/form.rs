//! The geometry of a Godot shape, in its own coordinates.

use std::cell::RefCell;
use std::collections::HashMap;

use anyhz::glam::{DAffine3, DVec3};
use anyhz::{Hit, Sweep};
use anyhz_parry::{Cause, Collider, Solid};
use godot::builtin::PackedVector3Array;

use super::large_mesh::{self, LargeMesh};
use super::region::{Region, Swath};

/// A height map is built in squares of this many cells a side, as they are needed. A whole map could
/// be millions of triangles.
const TILE: usize = 16;

/// Built tiles that one map keeps, at about 70 KB each.
const MAX_TILES: usize = 256;

/// Godot marks a hole in a height map with NaN or with the largest float.
const HOLE: f64 = 1e9;

pub struct Form {
    geometry: Geometry,
    pub bounds: Region,
    /// A point in it or on it, and which way is out if that matters. A query there finds it.
    pub sample: (DVec3, DVec3),
}

enum Geometry {
    /// Each is first scaled by the vector.
    Pieces(Vec<Collider>, DVec3),
    /// All that is behind `normal · x = distance`.
    HalfSpace {
        normal: DVec3,
        distance: f64,
    },
    Heights(Heights),
    Large(LargeMesh),
}

/// Rows of `width` heights, a unit apart and centred on the origin.
struct Heights {
    width: usize,
    heights: Vec<f32>,
    tiles: RefCell<HashMap<(usize, usize), Option<Collider>>>,
}

/// A shape has one form until it is edited.
impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Form {
    pub fn empty() -> Self {
        let geometry = Geometry::Pieces(Vec::new(), DVec3::ONE);
        Self { geometry, bounds: Region::EMPTY, sample: Default::default() }
    }

    /// Convex solids, one of which holds the origin.
    pub fn of(solids: impl IntoIterator<Item = Solid>) -> Result<Self, Cause> {
        Self::scaled(solids, DVec3::ONE)
    }

    /// The hull of the points, scaled afterward.
    pub fn hull(points: Vec<DVec3>, scale: DVec3) -> Result<Self, Cause> {
        let middle = points.iter().sum::<DVec3>() / points.len() as f64 * scale;
        Ok(Self {
            sample: (middle, DVec3::ZERO),
            ..Self::scaled([Solid::convex_hull(points)], scale)?
        })
    }

    /// Triangles that face the side from which they wind anticlockwise. A mesh may have none.
    pub fn mesh(triangles: Vec<[DVec3; 3]>, is_one_sided: bool) -> Result<Self, Cause> {
        let area = |triangle: &&[DVec3; 3]| sample(triangle).1.length_squared();
        let Some(widest) = triangles.iter().max_by(|a, b| area(a).total_cmp(&area(b))) else {
            return Ok(Self::empty());
        };
        let (sample, mesh) = (sample(widest), soup(triangles));
        Ok(Self { sample, ..Self::of([if is_one_sided { mesh.one_sided() } else { mesh }])? })
    }

    /// The triangles of a mesh, as Godot has them.
    pub fn faces(faces: PackedVector3Array, is_one_sided: bool) -> Result<Self, Cause> {
        let triangles = faces.as_slice().as_chunks().0;
        match LargeMesh::new(&faces, is_one_sided) {
            Some(mesh) => Ok(Self {
                bounds: mesh.bounds(),
                sample: sample(&mesh.wide_triangle()),
                geometry: Geometry::Large(mesh),
            }),
            None => Self::mesh(triangles.iter().map(large_mesh::corners).collect(), is_one_sided),
        }
    }

    pub fn half_space(normal: DVec3, distance: f64) -> Self {
        let geometry = Geometry::HalfSpace { normal, distance };
        Self { geometry, bounds: Region::ALL, sample: (normal * distance, DVec3::ZERO) }
    }

    pub fn heights(width: usize, heights: Vec<f32>) -> Self {
        if width == 0 || heights.len() < width {
            return Self::empty();
        }
        let map = Heights { width, heights, tiles: RefCell::default() };
        let last = map.last();
        let Some(first) = map.triangles((0, 0), (last.x as usize, last.z as usize)).next() else {
            return Self::empty();
        };
        let solid = map.heights.iter().map(|&height| f64::from(height)).filter(|y| y.abs() < HOLE);
        let (low, high) = solid.fold((HOLE, -HOLE), |(low, high), y| (y.min(low), y.max(high)));
        let bounds = Region { low: (-last / 2.0).with_y(low), high: (last / 2.0).with_y(high) };
        Self { geometry: Geometry::Heights(map), bounds, sample: sample(&first) }
    }

    pub fn sweep(&self, sweep: &Sweep, transform: DAffine3) -> Option<Hit> {
        if let Geometry::HalfSpace { normal, distance } = self.geometry {
            let on_plane = transform.transform_point3(normal * distance);
            let normal = (transform.matrix3.try_inverse()?.transpose() * normal).try_normalize()?;
            return sweep
                .hit_convex(|point| point - normal * normal.dot(point - on_plane).max(0.0));
        }
        let mut first = None;
        self.each_piece(sweep, transform, |piece, transform| {
            first = sweep.first(first.into_iter().chain(piece.sweep(sweep, transform)));
        });
        first
    }

    pub fn contacts(&self, body: &Sweep, transform: DAffine3, found: &mut dyn FnMut(Hit)) {
        match self.geometry {
            Geometry::HalfSpace { .. } => self.sweep(body, transform).into_iter().for_each(found),
            _ => self.each_piece(body, transform, |piece, put| piece.contacts(body, put, found)),
        }
    }

    /// Visits the pieces that a sweep could meet, each with its transform.
    fn each_piece(
        &self,
        sweep: &Sweep,
        transform: DAffine3,
        mut visit: impl FnMut(&Collider, DAffine3),
    ) {
        match &self.geometry {
            Geometry::Pieces(pieces, scale) => {
                let is_scaled = *scale != DVec3::ONE;
                let transform =
                    if is_scaled { transform * DAffine3::from_scale(*scale) } else { transform };
                pieces.iter().for_each(|piece| visit(piece, transform));
            }
            Geometry::Heights(map) if transform.matrix3.try_inverse().is_some() => {
                let under = Swath::of(sweep, &transform.inverse());
                map.each_tile(under, |tile| visit(tile, transform));
            }
            Geometry::Large(mesh) if transform.matrix3.try_inverse().is_some() => {
                let under = Swath::of(sweep, &transform.inverse());
                mesh.each_part(under, &mut |part| visit(part, transform));
            }
            Geometry::Heights(_) | Geometry::Large(_) | Geometry::HalfSpace { .. } => {}
        }
    }

    fn scaled(solids: impl IntoIterator<Item = Solid>, scale: DVec3) -> Result<Self, Cause> {
        let pieces: Vec<_> = solids.into_iter().map(Collider::new).collect::<Result<_, _>>()?;
        let bounds =
            pieces.iter().map(|piece| piece.bounds().into()).fold(Region::EMPTY, Region::join);
        Ok(Self {
            geometry: Geometry::Pieces(pieces, scale),
            bounds: bounds.placed(&DAffine3::from_scale(scale)),
            sample: Default::default(),
        })
    }
}

impl Heights {
    fn each_tile(&self, swath: Swath, mut visit: impl FnMut(&Collider)) {
        let (last, under) = (self.last(), swath.region());
        let is_passed = |&(x, z): &(usize, usize)| {
            let low = (DVec3::new(x as f64, 0.0, z as f64) * TILE as f64 - last / 2.0)
                .with_y(under.low.y);
            swath.meets(Region { low, high: (low + TILE as f64).with_y(under.high.y) })
        };
        let [low, high] = [under.low, under.high]
            .map(|end| ((end + last / 2.0).min(last) / TILE as f64).as_usizevec3());
        let all = (low.z..=high.z).flat_map(|z| (low.x..=high.x).map(move |x| (x, z)));
        for (x, z) in all.filter(is_passed) {
            let mut tiles = self.tiles.borrow_mut();
            if tiles.len() > MAX_TILES {
                tiles.clear();
            }
            let tile = tiles.entry((x, z)).or_insert_with(|| {
                let to = |tile: usize, last: f64| ((tile + 1) * TILE).min(last as usize);
                let triangles =
                    self.triangles((x * TILE, z * TILE), (to(x, last.x), to(z, last.z)));
                Collider::new(soup(triangles.collect())).ok()
            });
            tile.iter().for_each(&mut visit);
        }
    }

    /// The far corner of the grid, when the near one is the origin.
    fn last(&self) -> DVec3 {
        DVec3::new((self.width - 1) as f64, 0.0, (self.heights.len() / self.width - 1) as f64)
    }

    /// Those of the cells between two corners of the grid.
    fn triangles(
        &self,
        from: (usize, usize),
        to: (usize, usize),
    ) -> impl Iterator<Item = [DVec3; 3]> {
        let middle = self.last() / 2.0;
        let vertex = move |(x, z): (usize, usize)| {
            DVec3::new(x as f64, self.heights[z * self.width + x].into(), z as f64) - middle
        };
        let cells = (from.1..to.1).flat_map(move |z| (from.0..to.0).map(move |x| (x, z)));
        let corners = cells.flat_map(|(x, z)| {
            [[(x, z), (x, z + 1), (x + 1, z)], [(x + 1, z), (x, z + 1), (x + 1, z + 1)]]
        });
        corners
            .map(move |triangle| triangle.map(vertex))
            .filter(|triangle| triangle.iter().all(|vertex| vertex.y.abs() < HOLE))
    }
}

/// The middle of a triangle, and its normal scaled by twice its area.
fn sample(&[a, b, c]: &[DVec3; 3]) -> (DVec3, DVec3) {
    ((a + b + c) / 3.0, (b - a).cross(c - a))
}

pub fn soup(triangles: Vec<[DVec3; 3]>) -> Solid {
    let indices = (0..triangles.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]);
    Solid::mesh(triangles.into_flattened(), indices)
}
