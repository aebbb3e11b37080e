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
/// surfaces that the body touches, and over their seams.
pub const SKIN: f64 = 1e-3;

/// A small body has a thinner skin, so that its radius is still this many.
pub const SKINS_IN_RADIUS: f64 = 200.0;

/// A body with a radius of over this many metres, such as one that is measured in pixels, has
/// tolerances that grow with it.
pub const LARGE: f64 = 1.0;

/// How far the path may stray from a swept chord, in skins. The body sinks by this and one more.
pub const SAG: f64 = 2.0;

/// A wall within this many skins is touching.
pub const NEAR: f64 = 0.5;

/// How far a surface may curve away from its plane before the plane is replaced, in skins.
pub const HOVER: f64 = 4.0;

/// How far to feel for the ground, in skins. A stride can end a `HOVER` above a curve, and a
/// little more.
pub const GROUND_REACH: f64 = 2.0 * HOVER;

/// How far a flat foot reaches out for an edge, in skins. Its sweeps are one skin short of an edge
/// that it touches, and the corner of a box reaches at a slant.
pub const TOE: f64 = 3.0;

/// How closely the end of a surface is found for a flat foot, in skins. With the gap at which it
/// counts as ended, this makes a `HOVER`.
pub const BRINK: f64 = HOVER / 2.0;

/// Within a plane of motion, a surface may be met at a glance, through this many skins.
pub const GLANCING: f64 = 50.0;

/// In a tight spot the body may stay sunk by each of these in turn, in skins. Sweeps still pass.
pub const SUNK: [f64; 2] = [0.75, 0.999];

/// The furthest that the body is pushed without a sweep, in radii. Its axis stays out of other
/// solids, so they still push back the right way.
pub const MAX_PUSH: f64 = 0.5;

// Planes.

/// Errors in position or speed under this, in metres or m/s, are rounding. Correcting them would
/// be jitter.
pub const NEGLIGIBLE: f64 = 1e-9;

/// On the ground, a gap under this, in metres, is closed now. Otherwise a body in a crease would
/// bounce between its sides in ever shorter segments.
pub const TOUCHING: f64 = 1e-5;

/// A held wall that the body ends this far into, in metres, was crossed and not just followed.
pub const CROSSED: f64 = 1e-6;

/// A body placed within this many metres of the ground is on it, as typed heights are rounded.
pub const ON_GROUND: f64 = 1e-4;

/// Leaving a wall more slowly than this, in m/s, is staying on it. It ends the ever smaller
/// bounces of a body that is pushed into a corner.
pub const CLING_SPEED: f64 = 1e-3;

/// Slower than this, in m/s, a body that is pressed into a corner is settling there. The default
/// law stops it within a few millimetres.
pub const SETTLING: f64 = 0.5;

/// A body that turns back this often, and then passes where it began, is shaking.
pub const SHAKES: u32 = 2;

/// A body that gets this many short strides away is on its way: 11 cm, at the usual size.
pub const WIDEST_SHAKE: f64 = 2.0;

/// A shorter move than this, in skins, is too small to count as turning back.
pub const SWAY: f64 = 0.1;

/// A rise slower than this, in m/s, does not leave the ground. Its hop would last a few ticks of the
/// clock, whose rounding would keep a dying bounce alive for ever.
pub const LIFT_OFF: f64 = 1e-6;

/// The most that a held surface turns within a segment, in radians. Its plane does not turn with
/// it, which is out by 0.1 mm at the side of a body of the usual size.
pub const TURN: f64 = 0.02;

/// The same for a flat foot, which does not roll. Its plane is out by 0.8 mm.
pub const FLAT_TURN: f64 = 0.002;

/// A wedge multiplies the push of its walls. Beyond this factor it is a vice.
pub const MAX_LEVERAGE: f64 = 10.0;

/// How far a solution may miss a bound, relative to the size of the problem. Rounding in a sharp
/// crease reaches about this.
pub const SLACK: f64 = 1e-10;

/// Planes whose sine is below this are parallel, and where they meet is noise.
pub const PARALLEL: f64 = 1e-6;

/// Normals whose cosine is above this (0.003°) belong to one plane.
pub const SAME_PLANE: f64 = 1.0 - 1e-9;

/// Normals whose cosine is above this (25°) belong to one curve, and make one event.
pub const SAME_CURVE: f64 = 0.9;

/// A contact or a jam that comes back within this many seconds never ended.
pub const SAME_EPISODE: f64 = 0.1;

/// A player does not notice a shorter flight, in which a body falls 25 mm at the usual gravity.
pub const SHORTEST_FLIGHT: Nanos = 50 * MILLISECOND;

/// A slip down a step is over within this. At the usual gravity, a fall of 0.35 m takes 187 ms.
pub const LONGEST_SLIP: Nanos = 200 * MILLISECOND;

/// Two contacts are in a corner if their points lie this far against the turn of their normals, in
/// radii of the foot's rounding for each radian. In a true corner they lie a whole radius apart, and
/// round a solid they go with the turn.
pub const CONCAVE: f64 = 0.1;

/// A normal whose y is within this of zero is level, so that an upright wall leaves the fall alone.
pub const UPRIGHT: f64 = 1e-6;

/// A normal with less than this in the plane of motion faces the held axis, and cannot be left.
pub const FACING_HELD_AXIS: f64 = 1e-3;

// Slopes and steps.

/// Lets a ramp built at exactly the limit pass, in `normal.y`, even in an engine that works in `f32`.
pub const SLOPE_ROUNDING: f64 = 1e-6;

/// Lets a step of exactly `step_height` pass, in metres, even in an engine that works in `f32`.
pub const STEP_ROUNDING: f64 = 1e-4;

/// The size of the ball that feels for a step, in radii of the body.
pub const BALL: f64 = 0.05;

/// Where to look for the ground below a step, in radii out from the contact. The first clears the
/// riser. The last finds the far side of a gap that the body cannot fall through.
pub const OUTWARD: [f64; 4] = [0.1, 0.4, 1.0, 1.75];

/// On a step, the body may go this many times `min_step_depth` aside to find room, as it does along
/// a wall at 72° to the way up.
pub const SIDESTEP: f64 = 3.0;

/// A crease whose slope has a sine under this (15°) holds the body. It slides down a steeper one.
pub const HOLDING_CREASE: f64 = 0.259;

/// A wedged body can steer up a crease whose sine is under this (10°). It stops short of sliding,
/// where it would rock between the two.
pub const LEVEL_CREASE: f64 = 0.174;

/// Walls that leave less than this share of a walk hold it up.
pub const HELD_UP: f64 = 0.25;

/// The ball allows for ground that falls away by this many metres a metre: 89°, the highest limit.
pub const STEEPEST_GROUND: f64 = 60.0;

/// The least step height, in radii. To the ball, the foot of a gentle ramp is a lip this tall.
pub const LIP: f64 = 0.025;

/// The gap left on taking hold of the edge above an upright riser, as a share of `NEAR`. It must
/// still count as touching.
pub const GRIP_GAP: f64 = 0.8;

/// A flat foot climbs a step's face if its `normal.y` is over this. A more upright one leans back
/// by less than a skin, so the foot can be lifted straight onto its edge.
pub const FLAT_GRIP: f64 = 0.002;

/// A body keeps hold of an edge down to this share of the `normal.y` with which it took hold.
pub const GRIP_KEPT: f64 = 0.5;

/// A body is not nudged against its own motion, if that is over this share of its speed into the
/// corner. The player is then steering for the solid.
pub const AGAINST_NUDGE: f64 = 0.5;
