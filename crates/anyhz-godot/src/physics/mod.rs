//! Godot's physics space as a [`World`].
//!
//! The physics server says which shapes are near, where they are and how they move, with layers,
//! masks and exceptions applied. The sweep against each shape is then solved here, in `f64`.
//! Godot's own `cast_motion` would not do: it gives no normal, skips any shape that it starts in,
//! and under Godot Physics stops after eight halvings, where the mover follows planes to 1 mm.

mod form;
mod obstacle;
mod space_2d;
mod space_3d;

use std::cell::RefCell;

use anyhz::glam::DVec3;
use anyhz::{Hit, Sweep, World};

pub use self::form::forget_all;
use self::obstacle::Obstacle;
pub use self::space_2d::Space2D;
pub use self::space_3d::Space3D;

/// How far beyond a sweep to gather shapes, in metres, so that the next sweeps need no query.
const SPARE: f64 = 0.75;

/// The same, for solids that may be on their way: 7.5 m/s over the longest sweep.
const APPROACH: f64 = 0.75;

/// A query first asks for this many shapes, and asks again for the second number if that is full.
const QUERY_SIZES: [i32; 2] = [64, 2048];

pub trait Space {
    /// The shapes that reach into a ball, in an order that does not depend on the ball.
    fn obstacles(&self, centre: DVec3, radius: f64) -> Vec<Obstacle>;
}

/// A space, for the length of one call.
pub struct Scene<S> {
    space: S,
    /// The time on the caller's clock, in seconds, that the server's transforms stand for.
    known_at: f64,
    gathered: RefCell<Option<Neighbours>>,
}

/// The shapes within a ball, as they were at one time.
pub struct Neighbours {
    centre: DVec3,
    radius: f64,
    known_at: f64,
    obstacles: Vec<Obstacle>,
}

impl<S: Space> Scene<S> {
    pub fn new(space: S, known_at: f64) -> Self {
        Self { space, known_at, gathered: RefCell::new(None) }
    }

    /// The shapes that the last sweep was made against, if there was one.
    pub fn into_neighbours(self) -> Option<Neighbours> {
        self.gathered.into_inner()
    }

    /// Whether any that can move has come, gone, or left the course that it was on.
    pub fn has_departed_from(&self, old: &Neighbours) -> bool {
        let before = || old.obstacles.iter().filter(|obstacle| obstacle.can_move());
        if before().next().is_none() {
            return false;
        }
        let mut now = self.space.obstacles(old.centre, old.radius);
        now.retain(Obstacle::can_move);
        now.len() != before().count()
            || before()
                .zip(&now)
                .any(|(old_one, new)| !old_one.leads_to(new, self.known_at - old.known_at))
    }
}

impl<S: Space> World for Scene<S> {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        // Godot reports a one-sided mesh only to a ball whose centre is in front of it.
        let centre = sweep.from + DVec3::Y * (sweep.height / 2.0);
        let reach = sweep.height / 2.0 + sweep.motion.length() + APPROACH;
        let mut gathered = self.gathered.borrow_mut();
        gathered.take_if(|near| near.centre.distance(centre) + reach > near.radius);
        let near = gathered.get_or_insert_with(|| {
            let radius = reach + SPARE;
            Neighbours {
                centre,
                radius,
                known_at: self.known_at,
                obstacles: self.space.obstacles(centre, radius),
            }
        });
        let since = sweep.time.as_secs_f64() - self.known_at;
        sweep.first(near.obstacles.iter().filter_map(|obstacle| obstacle.sweep(sweep, since)))
    }
}

/// One result of a shape query.
struct Found {
    body: godot::builtin::Rid,
    shape: i32,
    solid: u64,
}

/// Runs a shape query with room for all its results, and sorts them.
fn query(
    intersect: impl Fn(i32) -> godot::builtin::Array<godot::builtin::VarDictionary>,
) -> Vec<Found> {
    let [few, many] = QUERY_SIZES;
    let results = Some(intersect(few))
        .filter(|results| results.len() < few as usize)
        .unwrap_or_else(|| intersect(many));
    let read = |result: godot::builtin::VarDictionary| {
        Some(Found {
            body: result.get("rid")?.try_to().ok()?,
            shape: result.get("shape")?.try_to().ok()?,
            solid: result.get("collider_id")?.try_to::<i64>().ok()? as u64,
        })
    };
    let mut found: Vec<_> = results.iter_shared().filter_map(read).collect();
    found.sort_by_key(|found| (found.body.to_u64(), found.shape));
    found
}
