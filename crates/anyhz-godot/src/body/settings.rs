//! A body's settings, from its resources and its node.

use anyhz::{Mode, Tuning};
use anyhz_host::Setup;
use godot::prelude::*;

use super::outline::Outline;
use crate::generated::{AnyhzMoves, AnyhzPush, AnyhzTuning};

/// The default step is for a body of a person's height. A 2D body can be a few pixels tall, and
/// takes no more than this share of that unless it is tuned to.
const USUAL_STEP: f64 = 1.0 / 3.0;

#[derive(Default)]
pub struct Settings {
    pub tuning: Option<Gd<AnyhzTuning>>,
    pub move_set: Option<Gd<AnyhzMoves>>,
    pub push: Option<Gd<AnyhzPush>>,
}

impl Settings {
    pub fn read(&self, outline: Outline, mode: Mode) -> Setup {
        let mut setup = Setup::default();
        self.tuning.as_ref().inspect(|given| setup.tuning = given.bind().settings);
        setup.tuning = fit(setup.tuning, outline, mode);
        setup.moves = self.move_set.as_ref().map(|set| set.bind().settings());
        setup.push = self.push.as_ref().map(|push| push.bind().settings);
        setup
    }
}

/// A tuning, with the size and mode that the node gives.
pub fn fit(
    mut tuning: Tuning,
    Outline { shape, radius, height, .. }: Outline,
    mode: Mode,
) -> Tuning {
    (tuning.shape, tuning.radius, tuning.height, tuning.mode) = (shape, radius, height, mode);
    if mode == Mode::SideView && tuning.step_height == Tuning::default().step_height {
        tuning.step_height = tuning.step_height.min(height * USUAL_STEP);
    }
    tuning
}
