//! A body's past and future: stored states and predictions.

use anyhz::glam::DVec3;
use anyhz::{Controller, Error, Event, EventKind, World};
use anyhz_moves::Moves;
use godot::prelude::*;

use super::{Driver, Phase};
use crate::body::host::Host;
use crate::body::settings::fit;
use crate::body::stored;
use crate::convert::Units;
use crate::generated::AnyhzTuning;
use crate::physics::Ticks;
use crate::resource::Holder;

/// The time between the points of a predicted path, in seconds.
const PATH_STEP: f64 = 1.0 / 30.0;

/// The longest predicted path, in seconds.
const LONGEST_PATH: f64 = 60.0;

impl<H: Host> Driver<H> {
    pub fn predict_landing(&mut self, host: &mut H, seconds: f64) -> VarDictionary {
        let predict = |copy: Controller<_>, world: &dyn World| copy.predict_landing(seconds, world);
        match self.foresee(host, "predict_landing", predict).flatten() {
            Some(Event {
                time, position, kind: EventKind::Landed { impact_speed, .. }, ..
            }) => vdict! {
                "time" => (time - self.body.mover.time()).as_secs_f64(),
                "position" => &host.units().vector(position - self.stature.outline.foot).to_variant(),
                "impact_speed" => impact_speed * host.units().scale(),
            },
            _ => VarDictionary::new(),
        }
    }

    /// Where the node would be, from now until `seconds` from now.
    pub fn predict_path(&mut self, host: &mut H, seconds: f64) -> Vec<DVec3> {
        let trace = |mut copy: Controller<_>, world: &dyn World| {
            Error::check_range("seconds", seconds, 0.0, LONGEST_PATH)?;
            let (steps, mut feet) = ((seconds / PATH_STEP).ceil(), vec![copy.mover.position()]);
            for _ in 0..steps as usize {
                copy.advance(seconds / steps, world, |_| {})?;
                feet.push(copy.mover.position());
            }
            Ok(feet)
        };
        let feet = self.foresee(host, "predict_path", trace).unwrap_or_default();
        feet.into_iter().map(|foot| foot - self.stature.outline.foot).collect()
    }

    fn foresee<T>(
        &mut self,
        host: &mut H,
        method: &str,
        play: impl FnOnce(Controller<Option<Moves>>, &dyn World) -> Result<T, Error>,
    ) -> Option<T> {
        self.sync(host);
        Self::report(
            method,
            play(Controller::new(self.body.mover, self.body.moves), &self.around.as_ref()?.scene),
        )
    }

    pub fn save(&mut self, host: &mut H) -> PackedByteArray {
        self.sync(host);
        Self::report("save_state", stored::to_json((self.body.mover, self.body.moves)))
            .unwrap_or_default()
            .into()
    }

    pub fn save_compact(&mut self, host: &mut H) -> PackedByteArray {
        self.sync(host);
        let bytes = stored::to_compact((self.body.mover, self.body.moves), host.node());
        Self::report("save_compact_state", bytes).unwrap_or_default().into()
    }

    pub fn checksum(&mut self, host: &mut H) -> u32 {
        self.sync(host);
        Self::report("get_state_checksum", self.body.mover.checksum_with(&self.body.moves))
            .unwrap_or_default()
    }

    pub fn restore(&mut self, host: &mut H, state: &PackedByteArray) -> bool {
        let parsed = stored::read(state.as_slice(), host.node());
        let restored = Self::report("restore_state", parsed).filter(|_| self.sync(host));
        let Some(((mover, moves), around)) = restored.zip(self.around.as_mut()) else {
            return false;
        };
        around.scene.forget_plan();
        around.ticks = Ticks::at(mover.time().as_secs_f64());
        self.has_own_moves |= mover.timers().next().is_some();
        let tuning = *mover.tuning();
        if self.has_own_moves && fit(tuning, self.stature.outline, host.mode()) != self.fitted {
            self.settings.tuning = Some(AnyhzTuning::holding(tuning));
        }
        (self.body.mover, self.body.moves) = (mover, moves);
        if self.phase == Phase::Advancing {
            self.phase = Phase::Restored;
        }
        self.write(host);
        true
    }
}
