//! The most that the mover takes in or does. Past one of these it refuses, or waits.

use crate::clock::{MILLISECOND, Nanos};

// What it takes in.

/// The furthest from the origin that a body can be put, in metres. `f64` resolves 0.1 µm there.
pub const MAX_DISTANCE: f64 = 1e9;

/// The highest speed, in m/s: a millimetre per tick of the clock.
pub const MAX_SPEED: f64 = 1e6;

/// The fastest that a solid can spin and be seen, in radians a second.
pub const MAX_SPIN: f64 = 1000.0;

/// The highest rate, per second. At this, 99% of a change takes half a millisecond.
pub const MAX_RATE: f64 = 10_000.0;

/// The highest tuned speed, acceleration, length or time: far above any game's, and far below
/// anything that could overflow.
pub const MAX_SETTING: f64 = 10_000.0;

/// The longest timer or cooldown, in seconds: a year.
pub const MAX_WAIT: f64 = 31_536_000.0;

/// The most that a view can have turned, in radians. `f64` resolves 1e-7 there.
pub const MAX_YAW: f64 = 1e9;

/// The shortest tether, in metres. A shorter one could swing a body faster than it can be followed.
pub const SHORTEST_TETHER: f64 = 0.1;

/// The most that a motion can be sped up by.
pub const MAX_MOTION_SPEED: f64 = 100.0;

// What it holds. A mover is plain data, so each list has a fixed size.

/// Three planes fix a point, and each may have one beside it that is taking over.
pub const MAX_WALLS: usize = 6;

/// The nearest contacts that are looked at. A sweep finds any other that is in the way.
pub const MAX_CONTACTS: usize = 8;

/// Events that inputs can leave for the next advance.
pub const MAX_ACTIONS: usize = 16;

/// A game's own timers that can run at once.
pub const MAX_TIMERS: usize = 16;

/// A game's own buttons that can be held at once.
pub const MAX_BUTTONS: usize = 16;

/// Zones that a body can be in at once. Any more is an error.
pub const MAX_ZONES: usize = 64;

/// The keys and the marks of a motion.
pub const MAX_KEYS: usize = 64;
pub const MAX_MARKS: usize = 8;

/// The longest name of a timer or button, in bytes.
pub const MAX_NAME: usize = 32;

// How long a segment lasts.

/// The longest segment, and so the longest that a change in the world can go unseen.
pub const LONGEST: Nanos = 100 * MILLISECOND;

/// The longest stride, and the longest segment while the body waits for room to stand or to move.
pub const BRIEF: Nanos = 8 * MILLISECOND;

/// However fast the body is, its speed alone cuts no segment shorter than this.
pub const SHORTEST_AT_SPEED: Nanos = 2 * MILLISECOND;

/// Sag cuts no segment shorter than this. It holds the sag up to 6e7 m/s².
pub const SHORTEST_CHORD: Nanos = 16_000;

/// A stride lasts at least this many seconds on level ground.
pub const SHORTEST_STRIDE: f64 = 1e-4;

/// The longest chord in the air, in radii. Longer ones would each test too many solids.
pub const AIR_STRIDE: f64 = 8.0;

// How much work it does.

/// How far down a falling body looks for what it falls toward, in its heights.
pub const DEPTH_OF_CARRY: f64 = 16.0;

/// With nothing that near below it, it keeps the rise of its last ground for this many seconds.
pub const CARRY_OVER_NOTHING: f64 = 4.0;

/// Sweeps for one segment. Each after the first follows a contact, and two nearly always do.
pub const MAX_SWEEPS: usize = 6;

/// Surfaces that can be met in one instant before the body counts as stuck. A corner takes three.
pub const MAX_ATTEMPTS: usize = 16;

/// Attempts at a closed form in one instant, before the body takes a stride.
pub const CURVE_ATTEMPTS: usize = 3;

/// From this attempt on, each tries half the span of the last, over which its planes are truer.
pub const PATIENT_ATTEMPTS: usize = 8;

/// Segments that may be tried in any one window of `BRIEF`. Stairs at 500 m/s take about 150. After
/// half of them the laws are switching without end, and the body takes strides.
pub const WORK_PER_WINDOW: u32 = 1024;

/// Against a wall it takes strides after this many. A new walk from rest takes about 20.
pub const CURVES_AT_A_WALL: u32 = 32;

/// Events that a game can hear within one `REACTION_WINDOW`. More means that its reactions feed
/// each other, and a loop that creeps on by a nanosecond each time round is as good as a hang.
pub const MAX_REACTIONS: u32 = 256;
pub const REACTION_WINDOW: Nanos = MILLISECOND;
