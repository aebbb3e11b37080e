//! Changes that a world reports by itself.

use core::time::Duration;

use super::timeline::Timeline;
use super::zones::Outlook;
use crate::clock::Nanos;
use crate::mover::contact::Probe;
use crate::world::{Change, World};

impl Timeline {
    /// Looks again if the world has changed near the plan, and gives the next time that it will.
    ///
    /// A solid's change is taken a nanosecond late. A plan of the same instant is then made again
    /// just once, whether it came before the change or after, and nothing has to be remembered.
    pub fn notice_changes(&mut self, world: &dyn World) -> Option<Nanos> {
        let (body, plan, now) = (&self.state.body, self.plan.as_ref()?, self.clock.now);
        let time = Duration::from_nanos(body.time);
        world.last_change().filter(|&last| last >= time)?;

        let motion = plan.at(body, plan.stop.span).0 - body.position;
        let way = Probe::new(body, world).sweep_of(0.0, body.position, motion, plan.stop.span);
        let (mut next, mut has_solid, mut has_zone) = (None::<Nanos>, false, false);
        world.changes(&way, &mut |change| {
            let due = match change {
                Change::Solid(time) => (time.as_nanos() as Nanos).saturating_add(1),
                Change::Zone(time) => time.as_nanos() as Nanos,
            };
            match change {
                _ if due > now => next = Some(next.map_or(due, |next| next.min(due))),
                Change::Solid(_) => has_solid |= due > body.time,
                Change::Zone(_) => has_zone |= due == now,
            }
        });
        if has_solid {
            self.end_segment();
        } else if has_zone {
            self.zones.outlook = Outlook::Unknown;
        }
        next
    }
}
