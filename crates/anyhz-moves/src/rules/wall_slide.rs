use anyhz::glam::DVec3;
use anyhz::{Error, Tuning};

use crate::adjust::sink;
use crate::moment::Moment;
use crate::rule::{Role, Rule};
use crate::sense::INTENT;
use crate::settings::settings;

settings! {
    /// Slows a fall while the walk presses into a wall.
    pub struct WallSlide as "wall_slide" {
        /// The speed that the fall is set to.
        speed: f64 = 2.0, in "m/s";
        /// How fast the grip slips from there. At zero it holds for good.
        slip: f64 = 2.0, in "m/s²";
    }
}

impl Rule for WallSlide {
    fn role(&self) -> Role {
        Role::State
    }

    /// Remembers the wall's normal.
    fn is_due(&self, now: &Moment) -> Option<DVec3> {
        let wall = now.upright_wall().filter(|_| !now.mover.is_grounded())?;
        let is_falling = now.stride_over(wall.velocity).y <= 0.0;
        (is_falling && -wall.normal.dot(now.walk()) >= INTENT).then_some(wall.normal)
    }

    fn start(&self, now: &mut Moment) -> Result<(), Error> {
        let wall = now.velocity_of(now.upright_wall());
        now.set_stride(wall, now.stride_over(wall).with_y(-self.speed))
    }

    fn carry_on(&self, now: &mut Moment) -> Result<bool, Error> {
        Ok(self.is_due(now).is_some())
    }

    fn carrier(&self, now: &Moment) -> Option<DVec3> {
        now.upright_wall().map(|wall| wall.velocity)
    }

    fn adjust(&self, _: &Moment, tuning: &mut Tuning) -> Result<(), Error> {
        sink(tuning, self.slip);
        Ok(())
    }
}
