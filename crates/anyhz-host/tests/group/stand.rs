//! What a whole scene stands on, which should make no difference to it.

use anyhz::glam::{DQuat, DVec3};
use anyhz_parry::{Level, Solid};

#[derive(Clone, Copy, Debug, Default)]
pub struct Stand {
    pub tilt: DQuat,
    pub velocity: DVec3,
}

impl Stand {
    pub fn tipped(up: [f64; 3]) -> Self {
        let tilt = DQuat::from_rotation_arc(DVec3::Y, DVec3::from(up).normalize());
        Self { tilt, ..Self::default() }
    }

    /// A train, a lift, a wall, and a tipped train.
    pub fn others() -> [Self; 4] {
        [
            Self { velocity: DVec3::new(30.0, 0.0, -10.0), ..Self::default() },
            Self { velocity: DVec3::new(0.0, 4.0, 0.0), ..Self::default() },
            Self::tipped([1.0, 0.0, 0.0]),
            Self { velocity: DVec3::new(3.0, -2.0, 5.0), ..Self::tipped([0.3, -0.8, -0.5]) },
        ]
    }

    /// Of solids, each with its place and its turn on the stand.
    pub fn level(self, solids: impl IntoIterator<Item = (Solid, DVec3, DQuat)>) -> Level {
        let placed = |(solid, place, turn): (Solid, DVec3, DQuat)| {
            solid.at(self.tilt * place).rotated(self.tilt * turn).moving(self.velocity)
        };
        Level::new(solids.into_iter().map(placed)).unwrap()
    }
}
