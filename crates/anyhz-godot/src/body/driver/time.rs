//! A body's past and future: stored states and predictions.

use anyhz::glam::DVec3;
use anyhz::{Controller, Error, Event, EventKind, Mover, OpenAir, World, Zone};
use anyhz_host::Stage;
use anyhz_moves::Moves;
use godot::prelude::*;

use super::{Driver, Phase};
use crate::body::host::Host;
use crate::body::settings::fit;
use crate::body::signal::UNKNOWN_ZONE;
use crate::body::stored::{self, State};
use crate::body::variables::Variables;
use crate::convert::{Units, object};
use crate::generated::AnyhzTuning;
use crate::physics::Walker;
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
                "position" => &host.units().vector(position - self.foot_offset()).to_variant(),
                "impact_speed" => impact_speed * host.units().scale(),
            },
            _ => VarDictionary::new(),
        }
    }

    /// Where the node would be, from now until `seconds` from now.
    pub fn predict_path(&mut self, host: &mut H, seconds: f64) -> Vec<DVec3> {
        self.take_in(host);
        let foot = self.stature.standing().foot;
        let origin = |mover: &Mover| mover.position() - mover.to_world(foot);
        let trace = |mut copy: Controller<_>, world: &dyn World| {
            Error::check_range("seconds", seconds, 0.0, LONGEST_PATH)?;
            let (steps, mut origins) = ((seconds / PATH_STEP).ceil(), vec![origin(&copy.mover)]);
            for _ in 0..steps as usize {
                copy.advance(seconds / steps, world, |_| {})?;
                origins.push(origin(&copy.mover));
            }
            Ok(origins)
        };
        self.foresee(host, "predict_path", trace).unwrap_or_default()
    }

    fn foresee<T>(
        &mut self,
        host: &mut H,
        method: &str,
        play: impl FnOnce(Controller<Option<Moves>>, &dyn World) -> Result<T, Error>,
    ) -> Option<T> {
        let (mover, moves) = self.state(host, method)?;
        let around = self.around.as_ref().filter(|_| host.is_space_free());
        let unfit = "it must be in the scene tree, with its physics space free to query";
        let world = Self::report(method, around.ok_or(unfit))?.world();
        Self::report(method, play(Controller::new(mover, moves), world))
    }

    pub fn save(&mut self, host: &mut H, variables: Variables) -> Option<Vec<u8>> {
        Self::report("save_state", stored::to_json(self.state(host, "save_state")?, variables))
    }

    pub fn save_compact(&mut self, host: &mut H, variables: Variables) -> Option<Vec<u8>> {
        let state = self.state(host, "save_compact_state")?;
        Self::report("save_compact_state", stored::to_compact(state, variables, host.node()))
    }

    pub fn checksum(&mut self, host: &mut H, variables: &Variables) -> Option<u32> {
        let (mover, moves) = self.state(host, "get_state_checksum")?;
        Self::report("get_state_checksum", mover.checksum_with(&(moves, variables)))
    }

    /// The body as its node has it. That may be a place that the mover has yet to be put in.
    fn state(&mut self, host: &mut H, method: &str) -> Option<State> {
        self.take_in(host);
        let mut mover = self.body.mover;
        if !self.anchor.is_holding(host) {
            let (foot, velocity) = (self.foot(host), host.velocity());
            let mut around = self.around.as_mut().filter(|_| host.is_space_free());
            around.iter_mut().for_each(|it| it.look(&mut mover, foot, None, self.zone_mask));
            let world = around.map_or(&OpenAir as &dyn World, |around| around.world());
            // Only the tuning of a mover that trails the engine is overridden with no moves.
            let own = if self.stock.is_some() { mover.override_tuning(None) } else { Ok(()) };
            Self::report(method, own.and_then(|()| mover.teleport(foot, velocity, world)))?;
        }
        Some((mover, self.body.moves))
    }

    pub fn restore(&mut self, host: &mut H, state: &PackedByteArray) -> Option<Variables> {
        let ((mover, moves), variables) =
            Self::report("restore_state", stored::read(state.as_slice(), host.node()))?;
        self.take_over(host);
        self.take_in(host);
        self.around.iter_mut().for_each(|around| around.restore(mover.time().as_secs_f64()));
        self.has_own_moves |= mover.timers().next().is_some();
        if self.has_own_moves && fit(*mover.tuning(), host, self.stature.standing()) != self.fitted
        {
            self.settings.edit().tuning = Some(AnyhzTuning::holding(*mover.tuning()));
        }
        (self.body.mover, self.body.moves, self.has_foreign_zones) = (mover, moves, true);
        self.told = Default::default();
        self.settings.doubt();
        self.body.pilot.iter_mut().for_each(|pilot| pilot.remind());
        if self.phase == Phase::Moving {
            self.phase = Phase::Restored;
        }
        self.bearing.obey(host, &self.body.mover);
        self.show_all(host);
        Some(variables)
    }

    /// A saved state knows zones by IDs that do not outlast their scene. So each that has gone is
    /// taken to be one on the same layers that the body is in now.
    pub(super) fn adopt_zones(&mut self) {
        let (Some(around), mover) = (&mut self.around, &mut self.body.mover) else { return };
        let is_gone = |zone: &Zone| {
            object::<Node>(zone.id).is_none_or(|it| !it.has_method("get_overlapping_areas"))
        };
        if !std::mem::take(&mut self.has_foreign_zones) || !mover.zones().any(|zone| is_gone(&zone))
        {
            return;
        }
        let walker = Walker::new(mover, mover.position(), None);
        around.scene.look_for_zones_alone(self.zone_mask, walker);
        let mut here = around.zones_at(&walker);
        here.retain(|zone| mover.zones().all(|held| held != *zone));
        for gone in mover.zones().filter(is_gone) {
            let heir = here.iter().find(|zone| zone.layers == gone.layers).map(|zone| zone.id);
            here.retain(|zone| Some(zone.id) != heir);
            mover.renumber_solids(
                |id| if id == gone.id { heir.unwrap_or(UNKNOWN_ZONE) } else { id },
            );
        }
        mover.zones_changed();
    }
}
