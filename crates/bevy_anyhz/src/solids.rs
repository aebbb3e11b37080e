use std::fmt;
use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{BodyShape, Change, Gravity, Hit, Mover, OpenAir, Sweep, World, Zone};
use anyhz_host::Stale;
use bevy_ecs::prelude::{Entity, Resource};

use crate::frame::Clocks;

/// Solids of your own that every character collides with, beside or instead of Avian's: an
/// [`anyhz::Floor`], an `anyhz_parry::Level`, or a tile map that implements [`anyhz::World`].
///
/// The sweeps that it is asked are timed on the clock of `Time::elapsed`.
#[derive(Resource)]
pub struct Solids(Box<dyn World + Send + Sync>);

impl Solids {
    /// Takes any world. To change it, insert another.
    pub fn new(world: impl World + Send + Sync + 'static) -> Self {
        Self(Box::new(world))
    }
}

impl fmt::Debug for Solids {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solids").finish_non_exhaustive()
    }
}

/// A physics engine's colliders, as one character sees them. Times are on the app's clock.
pub(crate) trait Colliders: World {
    /// The collider that a hit's number stands for.
    fn entity(&self, solid: u64) -> Option<Entity>;
    /// The same for a zone's. A sensor that is disabled is left, and so must still be found.
    fn sensor(&self, zone: u64) -> Option<Entity>;
    /// Those of its zones that have gravity.
    fn gravity_zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone));
    /// Says whether the questions that follow are those of a path, whose answers must go on holding.
    /// A camera's and a move's own casts are not.
    fn set_planning(&self, is_planning: bool);
    /// The ends of the engine's latest steps, in order.
    fn steps(&self) -> &[Duration];
    /// Takes in the steps up to `time`, and says what a plan from `planned_at` would now find otherwise.
    fn look_at(&self, time: Duration, planned_at: Duration) -> Option<Stale>;
}

impl Colliders for OpenAir {
    fn entity(&self, _: u64) -> Option<Entity> {
        None
    }

    fn sensor(&self, _: u64) -> Option<Entity> {
        None
    }

    fn gravity_zones(&self, _: &Sweep, _: &mut dyn FnMut(Zone)) {}

    fn set_planning(&self, _: bool) {}

    fn steps(&self) -> &[Duration] {
        &[]
    }

    fn look_at(&self, _: Duration, _: Duration) -> Option<Stale> {
        None
    }
}

/// All that one character collides with. Each mover has its own clock, and solids have the app's.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub colliders: &'a dyn Colliders,
    pub solids: Option<&'a Solids>,
    pub clocks: Clocks,
    /// Without moves, a character has a use only for the zones that have gravity.
    pub has_moves: bool,
    pub is_planning: bool,
}

impl Surroundings<'_> {
    pub fn look_at(&self, time: Duration, mover: &Mover) -> Option<Stale> {
        self.colliders.look_at(time, self.clocks.to_app(mover.planned_at()))
    }

    fn both(&self) -> impl World {
        self.colliders.set_planning(self.is_planning);
        (self.colliders, self.solids.map(|solids| &*solids.0))
    }

    fn on_app_clock(&self, mut sweep: Sweep) -> Sweep {
        sweep.time = self.clocks.to_app(sweep.time);
        sweep
    }
}

impl World for Surroundings<'_> {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        self.both().sweep(&self.on_app_clock(*sweep))
    }

    fn contacts(&self, body: &Sweep, reach: f64, found: &mut dyn FnMut(Hit)) -> bool {
        self.both().contacts(&self.on_app_clock(*body), reach, found)
    }

    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        let sweep = self.on_app_clock(*sweep);
        self.colliders.set_planning(self.is_planning);
        match self.has_moves {
            true => self.colliders.zones(&sweep, found),
            false => self.colliders.gravity_zones(&sweep, found),
        }
        self.solids.inspect(|solids| solids.0.zones(&sweep, found));
    }

    fn supports(&self, shape: BodyShape) -> bool {
        self.both().supports(shape)
    }

    fn zone_velocity(&self, zone: Zone, body: &Sweep) -> DVec3 {
        self.both().zone_velocity(zone, &self.on_app_clock(*body))
    }

    fn supports_tilt(&self) -> bool {
        self.both().supports_tilt()
    }

    fn gravity(&self, body: &Sweep) -> Option<Gravity> {
        self.both().gravity(&self.on_app_clock(*body))
    }

    fn last_change(&self) -> Option<Duration> {
        self.both().last_change().map(|time| self.clocks.on_mover(time))
    }

    fn changes(&self, sweep: &Sweep, found: &mut dyn FnMut(Change)) {
        self.both().changes(&self.on_app_clock(*sweep), &mut |change| {
            found(match change {
                Change::Solid(time) => Change::Solid(self.clocks.on_mover(time)),
                Change::Zone(time) => Change::Zone(self.clocks.on_mover(time)),
            });
        });
    }
}
