//! A solid that is being described.

use anyhz::glam::{DQuat, DVec3};
use anyhz::{Down, Gravity};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub enum Pull {
    Along = "direction",
    Toward = "center",
    AwayFrom = "awayFrom",
}

#[wasm_bindgen]
pub struct Solid(pub(crate) anyhz_parry::Solid);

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

    pub fn already_rotated(self, x: f64, y: f64, z: f64, w: f64) -> Self {
        Self(self.0.already_rotated(DQuat::from_xyzw(x, y, z, w)))
    }

    pub fn about(self, x: f64, y: f64, z: f64) -> Self {
        Self(self.0.about([x, y, z]))
    }

    pub fn on_layers(self, layers: u32) -> Self {
        Self(self.0.on_layers(layers))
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

    pub fn gravity(self, pull: Pull, x: f64, y: f64, z: f64, scale: f64, priority: i32) -> Self {
        let down = match pull {
            Pull::Along => Down::Along,
            Pull::Toward => Down::Toward,
            _ => Down::AwayFrom,
        };
        let mut gravity = Gravity::new(down(DVec3::new(x, y, z)));
        (gravity.scale, gravity.priority) = (scale, priority);
        Self(self.0.gravity(gravity))
    }

    pub fn loose(self, mass: f64) -> Self {
        Self(self.0.loose(mass))
    }

    pub fn friction_scale(self, scale: f64) -> Self {
        Self(self.0.friction_scale(scale))
    }
}

fn triples<T: Copy>(numbers: &[T]) -> impl Iterator<Item = [T; 3]> {
    numbers.as_chunks().0.iter().copied()
}
