//! The level that actors share.

use std::sync::Arc;
use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{Floor, Hit, OpenAir, Push, World};
use anyhz_host::Group;
use anyhz_parry::{Level, Masked, cast_ball, cast_ray};

/// How far back a level remembers how its solids moved.
const HISTORY: Duration = Duration::from_secs(2);

/// A level, its clock, and how its actors stand to each other.
#[derive(Default)]
pub struct Scene<E = OpenAir> {
    /// All that its actors can meet, but for each other.
    pub scenery: Scenery<E>,
    pub(crate) time: Duration,
    /// Snapshots share it until it moves on.
    pub(crate) group: Arc<Group>,
    /// Where the crowd's latest leg ends.
    pub(crate) reached: Duration,
}

/// Solids of three sources.
#[derive(Default)]
pub struct Scenery<E> {
    /// An endless one.
    pub floor: Option<Floor>,
    /// Those that the game has described.
    pub solids: Level,
    /// Those that the game answers for itself.
    pub engine: E,
}

impl<E: World> Scenery<E> {
    /// What a character with this mask and push meets.
    pub fn world(&self, mask: u32, push: Option<Push>) -> (&E, (Option<Floor>, Masked<'_>)) {
        (&self.engine, (self.floor, self.solids.masked(mask).for_character(push)))
    }

    /// What a ball would meet on its way, or with no radius a ray.
    pub fn cast(
        &self,
        from: DVec3,
        motion: DVec3,
        radius: f64,
        time: Duration,
        mask: u32,
    ) -> Option<Hit> {
        cast(
            &(&self.engine, (self.floor, self.solids.masked(mask).as_told())),
            from,
            motion,
            radius,
            time,
        )
    }
}

pub(crate) fn cast(
    world: &dyn World,
    from: DVec3,
    motion: DVec3,
    radius: f64,
    time: Duration,
) -> Option<Hit> {
    match radius {
        0.0 => cast_ray(world, from, motion, time),
        _ => cast_ball(world, from, motion, radius, time),
    }
}

impl<E> Scene<E> {
    /// At time zero.
    pub fn new(scenery: Scenery<E>) -> Self {
        let (time, group, reached) = Default::default();
        let mut scene = Self { scenery, time, group, reached };
        scene.set_time(time);
        scene
    }

    /// That of the actor that was last advanced or rolled back.
    pub fn time(&self) -> Duration {
        self.time
    }

    pub(crate) fn set_time(&mut self, time: Duration) {
        self.time = time;
        self.scenery.solids.forget_before(time.saturating_sub(HISTORY));
    }
}
