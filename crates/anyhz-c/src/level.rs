//! A level, which owns its movers.

use std::time::Duration;

use anyhz::{Error, Floor};
use anyhz_scene::{Scene, Scenery, time};

use crate::crowd::Progress;
use crate::engine::{AnyhzEngine, AnyhzHit, Engine};
use crate::handle::{self, AnyhzLevel};
use crate::mover::Mover;
use crate::pointer::{given, list, offer, put};
use crate::solid::AnyhzSolid;
use crate::status::{Answer, AnyhzStatus, Fault, Outcome, guard};
use crate::vector::{AnyhzVec3, Axes};

/// What a level is made with.
#[repr(C)]
pub struct AnyhzLevelOptions {
    /// Numbered from zero. A save leaves these out, and holds only what has been done to them.
    pub solids: *const AnyhzSolid,
    /// How many there are.
    pub solid_count: usize,
    /// The game's own solids, if it answers for some itself.
    pub engine: *const AnyhzEngine,
    /// The height of the endless floor.
    pub floor: f64,
    /// Whether there is one.
    pub has_floor: bool,
    /// Whether the axes are as in Unity: ahead is +z, and a positive yaw turns to the right. This holds
    /// for all that goes to or comes from the level and its movers.
    pub is_left_handed: bool,
}

/// A ball or a ray that goes straight.
#[repr(C)]
pub struct AnyhzCast {
    /// Where its centre starts.
    pub from: AnyhzVec3,
    /// How far it goes.
    pub motion: AnyhzVec3,
    /// Zero for a ray.
    pub radius: f64,
    /// It meets the solids whose layers have one of these bits. Zero is all.
    pub mask: u32,
}

pub(crate) type GameScene = Scene<Option<Engine>>;

pub(crate) struct Level {
    pub(crate) handle: AnyhzLevel,
    /// Of the last handle that it made.
    pub(crate) serial: u32,
    /// How many movers it has made.
    pub(crate) births: u64,
    pub(crate) scene: GameScene,
    pub(crate) axes: Axes,
    pub(crate) seats: Vec<Option<Box<Mover>>>,
    /// Of the frame that its movers are taking together.
    pub(crate) progress: Option<Progress>,
}

impl Level {
    fn new(scene: GameScene, axes: Axes) -> Self {
        let (handle, serial, births, seats, progress) = Default::default();
        Self { handle, serial, births, scene, axes, seats, progress }
    }

    /// Its movers, but for clones.
    pub(crate) fn members(&self) -> impl Iterator<Item = &Mover> {
        self.seats.iter().flatten().map(Box::as_ref).filter(|mover| !mover.actor.is_clone)
    }

    fn cast(
        &self,
        cast: &AnyhzCast,
        at: Duration,
        meets_movers: bool,
    ) -> Outcome<Option<AnyhzHit>> {
        let (&AnyhzCast { from, motion, radius, mask }, axes) = (cast, self.axes);
        let (from, motion) = (axes.take_finite("from", from)?, axes.take_finite("motion", motion)?);
        Error::check_range("radius", radius, 0.0, anyhz::describe::Setting::USUAL_RANGE.1)?;
        let mask = if mask == 0 { u32::MAX } else { mask };
        let of_solids = self.scene.scenery.cast(from, motion, radius, at, mask);
        let movers = self.members().filter(|it| meets_movers && it.layers & mask != 0);
        let of_movers =
            movers.filter_map(|it| it.actor.shot_by(it.handle as u64, from, motion, radius));
        let first =
            of_solids.into_iter().chain(of_movers).min_by(|a, b| a.fraction.total_cmp(&b.fraction));
        Ok(first.map(|first| AnyhzHit::of(first, axes)))
    }

    pub(crate) fn check_between_frames(&self) -> Outcome {
        if self.progress.is_some() || self.members().any(|it| it.actor.frame_end().is_some()) {
            return Err(Fault::place("the level or one of its movers is within a frame"));
        }
        Ok(())
    }
}

#[inline]
pub(crate) fn with_level<T: Answer>(
    level: AnyhzLevel,
    call: impl FnOnce(&mut Level) -> Outcome<T>,
) -> AnyhzStatus {
    guard(|| call(handle::lock(level)?.level(level)?))
}

/// Makes a level. With null options it is empty. There is room for 4,096 at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyhz_level_new(
    options: Option<&AnyhzLevelOptions>,
    level: Option<&mut AnyhzLevel>,
) -> AnyhzStatus {
    guard(|| {
        let (out, mut scenery) = (given(level, "level")?, Scenery::default());
        let axes = Axes { is_left_handed: options.is_some_and(|it| it.is_left_handed) };
        if let Some(options) = options {
            // SAFETY: C's promise, for all three.
            let solids = unsafe { list(options.solids, options.solid_count, "solids") }?;
            let solids = solids.iter().map(|solid| unsafe { solid.read(axes) });
            let engine = unsafe { options.engine.as_ref() };
            scenery.solids = anyhz_parry::Level::new(solids.collect::<Outcome<Vec<_>>>()?)?;
            scenery.floor = options.has_floor.then(|| Floor::at(options.floor)).transpose()?;
            scenery.engine = engine.map(|engine| Engine::new(engine, axes)).transpose()?;
        }
        *out = handle::shelve(Box::new(Level::new(Scene::new(scenery), axes)))?;
        Ok(())
    })
}

/// Frees a level and all its movers. Zero is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_level_free(level: AnyhzLevel) -> AnyhzStatus {
    guard(|| {
        if level != 0 {
            let mut contents = handle::lock(level)?;
            contents.level(level)?;
            contents.clear();
        }
        Ok(())
    })
}

/// The level's clock: that of the mover that was last advanced or rolled back.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_level_time(level: AnyhzLevel, time: Option<&mut f64>) -> AnyhzStatus {
    with_level(level, |it| put(time, it.scene.time().as_secs_f64()))
}

/// Says whether a ball or a ray meets a solid as the level is at a time, and writes the first hit.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_level_cast(
    level: AnyhzLevel,
    cast: Option<&AnyhzCast>,
    at: f64,
    hit: Option<&mut AnyhzHit>,
) -> AnyhzStatus {
    with_level(level, |it| Ok(offer(hit, it.cast(given(cast, "cast")?, time(at)?, false)?)))
}

/// The same as the level is now, with its movers too. It passes one that it starts in, such as the one
/// who fires.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_level_cast_shot(
    level: AnyhzLevel,
    cast: Option<&AnyhzCast>,
    hit: Option<&mut AnyhzHit>,
) -> AnyhzStatus {
    with_level(level, |it| Ok(offer(hit, it.cast(given(cast, "cast")?, it.scene.time(), true)?)))
}
