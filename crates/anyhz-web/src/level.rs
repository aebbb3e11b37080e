//! Solids, and the level that movers share.

use std::cell::RefCell;
use std::rc::Rc;

use anyhz::glam::{DQuat, DVec3};
use anyhz::{Floor, Hit, Sweep, World};
use wasm_bindgen::prelude::*;

use crate::port::{Fault, Outcome, fault, put, time};

#[wasm_bindgen]
pub struct Solid(anyhz_parry::Solid);

#[wasm_bindgen]
impl Solid {
    pub fn cuboid(x: f64, y: f64, z: f64) -> Self {
        Self(anyhz_parry::Solid::cuboid([x, y, z]))
    }

    pub fn capsule(radius: f64, height: f64) -> Self {
        Self(anyhz_parry::Solid::capsule(radius, height))
    }

    pub fn cylinder(radius: f64, height: f64) -> Self {
        Self(anyhz_parry::Solid::cylinder(radius, height))
    }

    pub fn hull(points: &[f64]) -> Self {
        Self(anyhz_parry::Solid::convex_hull(triples(points)))
    }

    pub fn mesh(vertices: &[f64], indices: &[u32]) -> Self {
        Self(anyhz_parry::Solid::mesh(triples(vertices), triples(indices)))
    }

    pub fn at(self, x: f64, y: f64, z: f64) -> Self {
        Self(self.0.at([x, y, z]))
    }

    pub fn rotated(self, x: f64, y: f64, z: f64, w: f64) -> Self {
        Self(self.0.rotated(DQuat::from_xyzw(x, y, z, w)))
    }

    pub fn moving(self, x: f64, y: f64, z: f64) -> Self {
        Self(self.0.moving([x, y, z]))
    }

    pub fn spinning(self, x: f64, y: f64, z: f64) -> Self {
        Self(self.0.spinning([x, y, z]))
    }

    pub fn conveying(self, x: f64, y: f64, z: f64) -> Self {
        Self(self.0.conveying([x, y, z]))
    }

    pub fn one_way(self) -> Self {
        Self(self.0.one_way())
    }

    pub fn one_sided(self) -> Self {
        Self(self.0.one_sided())
    }

    pub fn zone(self, layers: u32) -> Self {
        Self(self.0.zone(layers))
    }

    pub fn friction_scale(self, scale: f64) -> Self {
        Self(self.0.friction_scale(scale))
    }
}

fn triples<T: Copy>(numbers: &[T]) -> impl Iterator<Item = [T; 3]> {
    numbers.as_chunks().0.iter().copied()
}

#[wasm_bindgen]
#[derive(Clone)]
pub struct Level(pub(crate) Rc<RefCell<(Option<Floor>, anyhz_parry::Level)>>);

#[wasm_bindgen]
impl Level {
    #[wasm_bindgen(constructor)]
    pub fn new(floor: Option<f64>, solids: Vec<Solid>) -> Result<Self, Fault> {
        let floor = floor.map(Floor::at).transpose().map_err(fault)?;
        let solids = anyhz_parry::Level::new(solids.into_iter().map(|solid| solid.0));
        Ok(Self(Rc::new(RefCell::new((floor, solids.map_err(fault)?)))))
    }

    pub fn set_velocity(&self, solid: usize, x: f64, y: f64, z: f64, seconds: f64) -> Outcome {
        let solids = &mut self.0.borrow_mut().1;
        time(seconds)
            .and_then(|time| solids.set_velocity(solid, [x, y, z], time).map_err(fault))
            .err()
    }

    /// Puts the solid's position, and then the quaternion of its spin so far.
    pub fn place(&self, solid: usize, seconds: f64) -> Outcome {
        let solids = &self.0.borrow().1;
        let place = |time| {
            let turn = solids.turn(solid, time).unwrap_or_default();
            put(&[solids.position(solid, time).unwrap_or_default(), turn.xyz(), DVec3::X * turn.w]);
        };
        time(seconds).map(place).err()
    }

    /// Puts what a ball would meet on this way.
    #[expect(clippy::too_many_arguments, reason = "only plain numbers cross without garbage")]
    pub fn cast(
        &self,
        x: f64,
        y: f64,
        z: f64,
        dx: f64,
        dy: f64,
        dz: f64,
        radius: f64,
        seconds: f64,
    ) -> Outcome {
        let (foot, motion) = (DVec3::new(x, y - radius, z), DVec3::new(dx, dy, dz));
        let cast = |time| {
            let mut sweep = Sweep::new(radius, 2.0 * radius, foot, motion);
            sweep.time = time;
            put_hit(self.0.borrow().sweep(&sweep));
        };
        time(seconds).map(cast).err()
    }
}

/// Puts the point, the normal, and the solid with the fraction, which is NaN for a miss.
pub fn put_hit(hit: Option<Hit>) {
    put(&hit.map_or([DVec3::NAN; 3], |hit| {
        [hit.point, hit.normal, DVec3::new(hit.solid as f64, hit.fraction, 0.0)]
    }));
}
