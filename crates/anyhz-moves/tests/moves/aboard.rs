//! A world that is tipped over and given a steady velocity, in which every move must go as before.

use std::time::Duration;

use anyhz::glam::{DQuat, DVec3};
use anyhz::{BodyShape, Hit, Input, Sweep, World, Zone};

#[derive(Clone, Copy)]
pub struct Train {
    /// The shortest turn to its up.
    pub tip: DQuat,
    pub velocity: DVec3,
}

pub struct Aboard<W>(pub W, pub Train);

impl Train {
    pub fn place(self, point: DVec3, time: Duration) -> DVec3 {
        self.tip * point + self.velocity * time.as_secs_f64()
    }

    pub fn input(self, input: Input) -> Input {
        match input {
            Input::Aim(aim) => Input::Aim(self.tip * aim),
            Input::Impulse(impulse) => Input::Impulse(self.tip * impulse),
            _ => input,
        }
    }

    fn sweep(self, mut sweep: Sweep) -> Sweep {
        let back = self.tip.conjugate();
        sweep.from = back * (sweep.from - self.velocity * sweep.time.as_secs_f64());
        sweep.motion = back * (sweep.motion - self.velocity * sweep.duration.as_secs_f64());
        sweep.tilt = Some(back * sweep.tilt.unwrap_or_default());
        sweep
    }

    fn hit(self, mut hit: Hit, sweep: &Sweep) -> Hit {
        hit.point = self.place(hit.point, sweep.time + sweep.duration.mul_f64(hit.fraction));
        (hit.normal, hit.velocity) =
            (self.tip * hit.normal, self.tip * hit.velocity + self.velocity);
        hit
    }
}

impl<W: World> World for Aboard<W> {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        self.0.sweep(&self.1.sweep(*sweep)).map(|hit| self.1.hit(hit, sweep))
    }

    fn contacts(&self, body: &Sweep, reach: f64, found: &mut dyn FnMut(Hit)) -> bool {
        self.0.contacts(&self.1.sweep(*body), reach, &mut |hit| found(self.1.hit(hit, body)))
    }

    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        self.0.zones(&self.1.sweep(*sweep), found);
    }

    fn zone_velocity(&self, _: Zone, _: &Sweep) -> DVec3 {
        self.1.velocity
    }

    fn supports(&self, _: BodyShape) -> bool {
        true
    }

    fn supports_tilt(&self) -> bool {
        true
    }
}
