//! A tuning in version 2: that of version 1, and the settings that came after it.

use serde::{Deserialize, Serialize};

use super::frozen::frozen;
use super::v1;
use crate::decay::Decay;
use crate::tuning::{self, Handling, Tuning};

macro_rules! later {
    ($(struct $name:ident extends $live:ty { $($field:ident: $type:ty,)* })*) => {$(
        #[derive(Clone, Copy, Serialize, Deserialize)]
        struct $name { $($field: $type),* }

        impl $name {
            fn of(live: &$live) -> Self {
                Self { $($field: live.$field.into()),* }
            }

            fn onto(self, mut earlier: $live) -> $live {
                $(earlier.$field = self.$field.into();)*
                earlier
            }
        }
    )*};
}

later! {
    struct LaterTuning extends Tuning {
        look_period: f64,
        min_step_depth: f64,
        speed_along_slope: bool,
        eye_depth: f64,
        eye_glide: Decay,
        drop_ground_velocity: bool,
        shape: BodyShape,
        corner_nudge: f64,
        slide_on_ceiling: bool,
        fall_gravity: Option<f64>,
        hang_speed: f64,
        hang_gravity_scale: f64,
        force: [f64; 3],
        slope_gravity: f64,
        ramp_lift: bool,
        flying: bool,
    }

    struct LaterHandling extends Handling {
        law: Law,
        acceleration: f64,
        braking: f64,
        stop_speed: f64,
    }
}

frozen!(enum BodyShape = tuning::BodyShape { Capsule, Cylinder, Box });
frozen!(enum Law = tuning::Law { Decay, Approach, Strafe });

#[derive(Serialize, Deserialize)]
pub struct Later {
    tuning: LaterTuning,
    ground: LaterHandling,
    air: LaterHandling,
}

#[derive(Serialize, Deserialize)]
pub struct Whole(v1::Tuning, Later);

impl Later {
    pub fn of(live: &Tuning) -> Self {
        let [ground, air] = [&live.ground, &live.air].map(LaterHandling::of);
        Self { tuning: LaterTuning::of(live), ground, air }
    }

    pub fn onto(self, earlier: Tuning) -> Tuning {
        let (ground, air) = (self.ground.onto(earlier.ground), self.air.onto(earlier.air));
        self.tuning.onto(Tuning { ground, air, ..earlier })
    }
}

impl From<Tuning> for Whole {
    fn from(live: Tuning) -> Self {
        Self(live.into(), Later::of(&live))
    }
}

impl From<Whole> for Tuning {
    fn from(Whole(earlier, later): Whole) -> Self {
        later.onto(earlier.into())
    }
}
