//! Solids that a game answers for itself.

use std::ffi::c_void;

use anyhz::describe::{Field, Setting, Value};
use anyhz::glam::{DQuat, DVec3};
use anyhz::{BodyShape, Hit, Sweep, World};

use crate::handle::{AnyhzLevel, AnyhzMover, call_back};
use crate::mover::with_body;
use crate::pointer::given;
use crate::solid::{ANYHZ_UNNUMBERED, AnyhzSolidId};
use crate::status::{AnyhzStatus, Fault, Outcome, guard};
use crate::vector::{AnyhzQuat, AnyhzVec3, Axes};

/// A body that moves along a straight line at a steady speed.
#[repr(C)]
pub struct AnyhzSweep {
    /// One of ANYHZ_BODY_SHAPE_*. It is a capsule unless the engine `has_any_shape`.
    pub shape: i32,
    /// Its radius, or half the width of a box.
    pub radius: f64,
    /// From tip to tip.
    pub height: f64,
    /// How it is turned about `from`. It is upright unless the engine `has_any_up`.
    pub tilt: AnyhzQuat,
    /// Where the lowest point of its axis starts.
    pub from: AnyhzVec3,
    /// How far it moves, which may be zero.
    pub motion: AnyhzVec3,
    /// The low corner of a box round the whole sweep.
    pub low: AnyhzVec3,
    /// The high corner of that box.
    pub high: AnyhzVec3,
    /// When it starts, which may be up to 0.1 s ahead of the frame. Only moving solids need this.
    pub time: f64,
    /// How long it takes.
    pub duration: f64,
}

/// Where a sweep or a cast meets a solid.
#[derive(Default)]
#[repr(C)]
pub struct AnyhzHit {
    /// How much of the way comes before it, from 0 to 1. An engine's may be rough.
    pub fraction: f64,
    /// On the solid's surface. An engine's should be precise, as should the normal.
    pub point: AnyhzVec3,
    /// The unit direction from the solid toward the body.
    pub normal: AnyhzVec3,
    /// That of the solid, at the point.
    pub velocity: AnyhzVec3,
    /// Multiplies the ground's friction.
    pub friction_scale: f64,
    /// Which solid. An engine may give numbers that the level does not, or leave it ANYHZ_UNNUMBERED.
    pub solid: AnyhzSolidId,
}

/// Says whether a sweep meets a solid, and fills in the first hit. That starts with an infinite
/// fraction and ordinary friction. A body that starts inside a solid hits it at a fraction of zero,
/// and the normal is the way out. The same question must get the same answer. It must not throw.
pub type AnyhzSweeper = Option<
    unsafe extern "C" fn(user: *mut c_void, sweep: *const AnyhzSweep, hit: *mut AnyhzHit) -> bool,
>;

/// A game's own collision, such as a physics engine's shape cast or a tile map.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct AnyhzEngine {
    /// It is called on the thread that called into the level, and cannot call into that itself.
    pub sweep: AnyhzSweeper,
    /// Passed to it, for as long as the level lasts.
    pub user: *mut c_void,
    /// Whether it sweeps boxes and cylinders too.
    pub has_any_shape: bool,
    /// Whether it heeds a sweep's tilt.
    pub has_any_up: bool,
}

pub(crate) struct Engine {
    given: AnyhzEngine,
    axes: Axes,
    /// Zero until that has been shelved.
    pub(crate) level: AnyhzLevel,
}

// SAFETY: the header says which thread the game's pointer is used on.
unsafe impl Send for Engine {}

impl Engine {
    pub(crate) fn new(engine: &AnyhzEngine, axes: Axes) -> Outcome<Self> {
        given(engine.sweep, "the engine's sweep").map(|_| Self { given: *engine, axes, level: 0 })
    }
}

impl World for Engine {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        let (answer, asked) = (self.given.sweep?, AnyhzSweep::of(sweep, self.axes));
        let mut hit = AnyhzHit {
            fraction: f64::INFINITY,
            friction_scale: 1.0,
            solid: ANYHZ_UNNUMBERED,
            ..Default::default()
        };
        // SAFETY: C's promise for its function, and both structs outlast the call.
        call_back(self.level, || unsafe { answer(self.given.user, &asked, &mut hit) })
            .then_some(())?;
        // Engines work in floats, whose unit vectors are some way off.
        let (point, normal) =
            (self.axes.take(hit.point), self.axes.take(hit.normal).try_normalize()?);
        let mut found = Hit::new(hit.fraction, point, normal);
        (found.velocity, found.solid) = (self.axes.take(hit.velocity), hit.solid.cast_unsigned());
        found.friction_scale = hit.friction_scale;
        // One that is not a number would hide the level's own hits.
        (found.fraction.is_finite() && point.is_finite()).then_some(found)
    }

    fn supports(&self, shape: BodyShape) -> bool {
        self.given.has_any_shape || shape == BodyShape::Capsule
    }

    fn supports_tilt(&self) -> bool {
        self.given.has_any_up
    }
}

impl AnyhzSweep {
    fn of(sweep: &Sweep, axes: Axes) -> Self {
        let (low, high) = sweep.bounds();
        let [low, high] = [low, high].map(|corner| DVec3::from(axes.give(corner)));
        Self {
            shape: sweep.shape as i32,
            radius: sweep.radius,
            height: sweep.height,
            tilt: axes.give_rotation(sweep.tilt.unwrap_or_default()),
            from: axes.give(sweep.from),
            motion: axes.give(sweep.motion),
            low: low.min(high).into(),
            high: low.max(high).into(),
            time: sweep.time.as_secs_f64(),
            duration: sweep.duration.as_secs_f64(),
        }
    }

    /// In the game's own axes, since geometry is the same in a mirror.
    fn read(&self, axes: Axes) -> Outcome<Sweep> {
        let (from, motion) =
            (axes.take_finite("from", self.from)?, axes.take_finite("motion", self.motion)?);
        Value::Number(self.radius).check("radius", Setting::USUAL_RANGE)?;
        Value::Number(self.height).check("height", Setting::USUAL_RANGE)?;
        let mut sweep = Sweep::new(self.radius, self.height, from, motion);
        let shape = sweep.shape.assign(Value::Number(self.shape.into()));
        shape.map_err(|_| Fault::argument(format_args!("there is no shape {}", self.shape)))?;
        let tilt = axes.take_rotation(self.tilt);
        Value::Number(tilt.length()).check("the tilt's length", (0.99, 1.01))?;
        sweep.tilt = (tilt != DQuat::IDENTITY).then_some(tilt);
        Ok(sweep)
    }
}

impl AnyhzHit {
    pub(crate) fn of(hit: Hit, axes: Axes) -> Self {
        let Hit { fraction, friction_scale, solid, .. } = hit;
        let [point, normal, velocity] =
            [hit.point, hit.normal, hit.velocity].map(|it| axes.give(it));
        Self { fraction, point, normal, velocity, friction_scale, solid: solid.cast_signed() }
    }
}

/// For an AnyhzSweeper over tiles or voxels, which calls this for each box within the sweep's bounds.
/// It says whether the sweep meets this box before the `hit` so far, and if so makes it the hit.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_sweep_box(
    sweep: Option<&AnyhzSweep>,
    low: AnyhzVec3,
    high: AnyhzVec3,
    hit: Option<&mut AnyhzHit>,
) -> AnyhzStatus {
    guard(|| {
        let axes = Axes { is_left_handed: false };
        let (sweep, out) = (given(sweep, "sweep")?.read(axes)?, given(hit, "hit")?);
        let (low, high) = (axes.take_finite("low", low)?, axes.take_finite("high", high)?);
        let found = sweep.hit_convex(|point| point.clamp(low.min(high), low.max(high)));
        let so_far = Hit::new(out.fraction, out.point.into(), out.normal.into());
        let first = sweep.first([so_far].into_iter().chain(found)).filter(|it| *it != so_far);
        Ok(first
            .map(|first| *out = AnyhzHit { solid: ANYHZ_UNNUMBERED, ..AnyhzHit::of(first, axes) })
            .is_some())
    })
}

/// Has the mover look again, after one of an engine's solids near it has appeared, vanished or changed
/// its velocity. A level's own solids need no such call.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_world_changed(mover: AnyhzMover) -> AnyhzStatus {
    with_body(mover, |it, _| {
        it.world_changed();
        Ok(())
    })
}
