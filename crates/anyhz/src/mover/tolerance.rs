//! Every tolerance of the mover, with its unit and its reason.

use crate::clock::{MILLISECOND, Nanos};

// Steering.

/// A walk vector shorter than this is a stick at rest.
pub const DEAD_ZONE: f64 = 1e-5;

/// A series is used until its last terms reach this, in m/s.
pub const SERIES_ERROR: f64 = 1e-10;

/// A series lasts at most this share of the time in which the body could stop, where the heading is
/// singular. After a near miss the terms are too small to show that.
pub const SHORT_OF_REST: f64 = 0.5;

/// Below this speed, in m/s, the heading is noise, and the body counts as leaving rest.
pub const REST: f64 = 1e-9;

/// The change of speed, in m/s, that takes a body out of rest even if it first has to turn round.
pub const OUT_OF_REST: f64 = 3.0 * REST;

/// With a gap to the target under this, in m/s, it makes no difference how the rate changes.
pub const SETTLED: f64 = 1e-8;

/// A gap to the target under this, in m/s, is closed, so that a body comes to a true stop.
pub const CLOSED: f64 = 1e-12;

/// Within this angle of the walk, in radians, the heading's cosine is 1 to rounding.
pub const ALIGNED: f64 = 1e-7;

/// A cosine within this of zero is the rounding of a dot product, and the two are square.
pub const SQUARE: f64 = 4.0 * f64::EPSILON;

/// Against a wall, a speed under this, in m/s, is left over from contacts and has no heading.
pub const CREEP: f64 = 0.01;

/// A speed that would reach a threshold within this many seconds is on it. Pieces end on whole
/// nanoseconds, so none ends exactly there.
pub const THRESHOLD: f64 = 4e-9;

/// A fitted curve is cut until its acceleration's error, times its span, is under this, in m/s.
pub const FIT_ERROR: f64 = 1e-8;

/// A tether within this many metres of its length is at its length. A fitted swing strays less.
pub const TAUT: f64 = 1e-6;

/// A body leaves a zone when it is this far out, in metres, so that resting on its face is no event.
pub const OUT_OF_ZONE: f64 = 1e-6;

// Mouse look.

/// A reading of the view that ends within this of a frame's start belongs to the frame before.
/// Each is rounded to a nanosecond, or to the digits of an `f32`.
pub const FRAME_JOIN: Nanos = 1000;

/// A frame this many times as long as the last is a stall, which the last says nothing about.
pub const STALL: f64 = 4.0;

/// A hand changes its motion within this time, so over a longer frame no curve is a better guess
/// than a line.
pub const LONGEST_CURVED_FRAME: Nanos = 100 * MILLISECOND;

// Lengths that follow from the body's size. `Shape` turns them into metres.

/// How much thinner than the body its sweeps are, in metres. A thinner body passes over the
/// surfaces that the body touches, and over their seams. It grows with a radius of over a metre.
pub const SKIN: f64 = 1e-3;

/// A small body has a thinner skin, so that its radius is still this many.
pub const SKINS_IN_RADIUS: f64 = 200.0;

/// How far the path may stray from a swept chord, in skins. The body sinks by this and one more.
pub const SAG: f64 = 2.0;

/// Contacts within this many skins are observed, so a curve can fall away by as much in a segment.
pub const REACH: f64 = 4.0;

/// A surface within this many skins is near enough to be a step, or to wedge the body.
pub const NEAR: f64 = 0.5;

/// A gap under this, in skins, is rounding, and the body touches.
pub const TOUCHING: f64 = 1e-3;

/// In a tight spot the body may stay sunk by each of these in turn, in skins. Sweeps still pass.
pub const SUNK: [f64; 2] = [0.75, 0.999];

/// The furthest that the body is pushed without a sweep, in radii. Its axis stays out of other
/// solids, so they still push back the right way.
pub const MAX_PUSH: f64 = 0.5;

// Planes.

/// Errors in position or speed under this, in metres or m/s, are rounding. Correcting them would
/// be jitter.
pub const NEGLIGIBLE: f64 = 1e-9;

/// Leaving a wall more slowly than this, in m/s, is staying on it.
pub const CLING_SPEED: f64 = 1e-3;

/// A rise slower than this, in m/s, does not leave the ground. Its hop would last a few ticks of the
/// clock, whose rounding would keep a dying bounce alive for ever.
pub const LIFT_OFF: f64 = 1e-6;

/// A crease holds a body that would swing back to it within this many seconds. Quicker swings look
/// like shaking, and they come ever more quickly.
pub const SWING: f64 = 0.25;

/// The most that a held surface turns within a segment, in radians, for a round foot and a flat one.
/// Its plane does not turn, which at the usual size is out by 0.1 mm and 0.8 mm.
pub const TURN: [f64; 2] = [0.02, 0.002];

/// The most that up turns within a segment on a planet, in radians. A degree is too little to see,
/// and the ground of a small planet then stays within reach.
pub const TURN_OF_UP: f64 = 0.0175;

/// An up that differs by more than this, in radians, is that of another field.
pub const OTHER_FIELD: f64 = 0.1;

/// A wedge multiplies the push of its walls. Beyond this factor it is a vice.
pub const MAX_LEVERAGE: f64 = 10.0;

/// How far a solution may miss a bound, relative to the size of the problem. Rounding in a sharp
/// crease reaches about this.
pub const SLACK: f64 = 1e-10;

/// Directions whose sine is below this are parallel, and where their planes meet is noise.
pub const PARALLEL: f64 = 1e-6;

/// Normals whose cosine is above this (0.003°) belong to one plane.
pub const SAME_PLANE: f64 = 1.0 - 1e-9;

/// Normals whose cosine is above this (25°) belong to one curve, and make one event.
pub const SAME_CURVE: f64 = 0.9;

// Slopes and steps.

/// Lets a step of exactly `step_height` pass, and a body that is placed on the ground stand there,
/// in metres. Heights are typed, or kept in `f32`.
pub const HEIGHT_ROUNDING: f64 = 1e-4;

/// The size of the ball that probes a step, in radii of the body.
pub const BALL: f64 = 0.05;

/// A face whose `normal.y` is under this is a riser, and the body is lifted straight onto its edge.
/// It leans back by a centimetre in a step. To climb it, a skin's error would be 3 cm of height.
pub const RISER: f64 = 0.03;

/// A body that steers straight away from a riser, and meets it more slowly than this, in m/s, only
/// brushes it. At the usual rates it would be off the step again within a centimetre.
pub const BRUSH: f64 = 1.0;

/// The body goes at most this many times as far aside as on, to find room on a step or to follow
/// the foot of a slope. That is along a wall at 72° to its way.
pub const SIDESTEP: f64 = 3.0;

/// Under a walk or a force, a slope's pull fades out over this much of `normal.y` past the steepest
/// ground. On an edge that is 6 cm for the usual foot, and a swing across it is too slow to be a shake.
pub const PULL_FADE: f64 = 0.2;

/// A crease whose slope has a sine under this (15°) holds the body. It slides down a steeper one.
pub const HOLDING_CREASE: f64 = 0.259;

/// A wedged body can steer up a crease whose sine is under this (10°). It stops short of sliding,
/// where it would rock between the two.
pub const LEVEL_CREASE: f64 = 0.174;

/// A body is not nudged against its own motion, if that is over this share of its speed into the
/// corner. The player is then steering for the solid.
pub const AGAINST_NUDGE: f64 = 0.5;

// Events.

/// A contact or a jam that comes back within this many seconds never ended.
pub const SAME_EPISODE: f64 = 0.1;

/// A player does not notice a shorter flight, in which a body falls 25 mm at the usual gravity.
pub const SHORTEST_FLIGHT: Nanos = 50 * MILLISECOND;

/// A slip down a step is over within this. At the usual gravity, a fall of 0.35 m takes 187 ms.
pub const LONGEST_SLIP: Nanos = 200 * MILLISECOND;
