//! Watches a run as a player would, and checks it against parry's own distances. It sees all in
//! the body's frame, in which a room that was tipped with its up stands upright.

use std::collections::VecDeque;
use std::f64::consts::TAU;
use std::time::Duration;

use anyhz::glam::{DVec2, DVec3, Vec3Swizzles};
use anyhz::{BodyShape, Event, EventKind, Floor, Law, Mode, Mover, Tuning};
use fastrand::Rng;

use super::stage::Stage;
use crate::room::{FASTEST_SOLID, Room, between};
use crate::script::Script;
use crate::swing::Swing;

/// The rate at which a run is watched.
pub const HZ: f64 = 240.0;

/// In metres.
pub const MAX_DEPTH: f64 = 0.005;

/// A shorter flight is a flicker.
const SHORTEST_FLIGHT: Duration = Duration::from_millis(50);

/// Turning back this often in a second is shaking. Bounding about a corner takes fewer.
pub const SHAKES: usize = 6;

/// A body that moves by less than this in a frame, in metres, stands still.
const STILL: f64 = 1e-6;

/// What a frame shows. A mover works out each part whenever it is asked, and is large to copy.
#[derive(Clone, Copy)]
struct Picture {
    time: Duration,
    position: DVec3,
    velocity: DVec3,
    height: f64,
}

impl Picture {
    fn of(mover: &Mover) -> Self {
        let (time, position, velocity) =
            (mover.time(), place(mover), mover.to_frame(mover.velocity()));
        Self { time, position, velocity, height: height(mover) }
    }
}

pub struct Judge<'a> {
    room: &'a Room,
    stage: &'a Stage,
    script: &'a Script,
    rng: Rng,
    frames: u32,
    now: Picture,
    last: Picture,
    /// The highest speed since the last frame, in m/s.
    top_speed: f64,
    /// When the body left the ground.
    take_off: Option<Duration>,
    /// When it was said to be wedged, though it had a way down.
    doubtful_wedge: Option<Duration>,
    swing: Swing,
    reversals: VecDeque<Duration>,
    /// For how many frames it has not moved under one input.
    still_frames: u32,
    /// When a move last began or ended, or a motion passed a key.
    last_move: Duration,
    active_moves: u32,
    /// The normal of the wall that it slides along, and how it began to.
    at_wall: Option<(DVec3, Picture)>,
    pub deepest: f64,
    pub walks_away: u64,
    /// The first of each kind.
    pub faults: Vec<(&'static str, String)>,
}

impl<'a> Judge<'a> {
    pub fn new(room: &'a Room, stage: &'a Stage, script: &'a Script, rng: Rng) -> Self {
        let last = Picture::of(&script.start(&stage.at(Duration::ZERO)));
        Self {
            room,
            stage,
            script,
            rng,
            frames: 0,
            now: last,
            last,
            top_speed: 0.0,
            take_off: None,
            doubtful_wedge: None,
            swing: Swing::at(last.position),
            reversals: VecDeque::new(),
            still_frames: 0,
            last_move: Duration::ZERO,
            active_moves: 0,
            at_wall: None,
            deepest: 0.0,
            walks_away: 0,
            faults: Vec::new(),
        }
    }

    pub fn event(&mut self, event: Event, mover: &Mover) {
        self.top_speed = self.top_speed.max(mover.velocity().length());
        let fault = match event.kind {
            EventKind::LeftGround => {
                self.take_off = Some(event.time);
                None
            }
            EventKind::Landed { .. } => self
                .take_off
                .take()
                .filter(|&left| self.is_flicker(left, event.time))
                .map(|_| "flicker"),
            EventKind::MoveStarted(_) => {
                (self.last_move, self.active_moves) = (event.time, self.active_moves + 1);
                None
            }
            EventKind::MoveEnded(_) => {
                (self.last_move, self.active_moves) = (event.time, self.active_moves - 1);
                None
            }
            EventKind::Marked(_) => {
                self.last_move = event.time;
                None
            }
            EventKind::Wedged => {
                self.doubtful_wedge = self.has_way_down(mover).then_some(event.time);
                None
            }
            EventKind::Crushed if !self.is_near_mover(mover) => Some("crushed by still solids"),
            // Running out of work is the last resort, and must not be what gets the body through.
            EventKind::Stalled => Some("stalled"),
            _ => None,
        };
        self.note(fault, mover);
    }

    pub fn frame(&mut self, mover: &Mover) {
        self.frames += 1;
        self.now = Picture::of(mover);
        let faults = [
            self.is_in_solid().then_some("in a solid"),
            self.has_leapt(mover).then_some("leap"),
            self.is_falsely_wedged(mover).then_some("false wedge"),
            self.is_shaking(mover).then_some("shaking"),
            self.stands_still(mover).then_some("standstill"),
            self.drags_on_wall(mover).then_some("dragged by a wall"),
        ];
        faults.into_iter().for_each(|fault| self.note(fault, mover));
        let is_left_alone = || self.is_unhindered(mover) && !self.is_near_mover(mover);
        if self.frames.is_multiple_of(HZ as u32 / 2) && is_left_alone() {
            self.note(self.is_blocked_by_clutter(mover).then_some("blocked by clutter"), mover);
            let walked_away = self.walks_away(*mover);
            self.walks_away += u64::from(walked_away == Some(true));
            self.note((walked_away == Some(false)).then_some("stuck"), mover);
        }
        (self.last, self.top_speed) = (self.now, self.now.velocity.length());
    }

    fn note(&mut self, fault: Option<&'static str>, mover: &Mover) {
        if let Some(kind) = fault.filter(|&kind| self.faults.iter().all(|(seen, _)| *seen != kind))
        {
            self.faults.push((kind, format!("{:?} at {:.3}", mover.time(), place(mover))));
        }
    }

    /// A move acts as a player's input does.
    fn last_input(&self, time: Duration) -> Duration {
        self.script.last_input(time).max(self.last_move)
    }

    /// Whether no move and no rope has a say in where it walks.
    fn is_unhindered(&self, mover: &Mover) -> bool {
        self.active_moves == 0 && mover.tether().is_none()
    }

    fn is_in_solid(&mut self) -> bool {
        let Picture { position, velocity, height, .. } = self.now;
        if (position, height) != (self.last.position, self.last.height) {
            let depth = self.room.depth(position, self.script.tuning.radius, height);
            self.deepest = self.deepest.max(depth);
        }
        self.deepest > MAX_DEPTH || !self.room.contains(position) || !velocity.is_finite()
    }

    /// Only an input, or a solid that turns round, can cut a flight so short.
    fn is_flicker(&self, left: Duration, landed: Duration) -> bool {
        let unforeseen = self.last_input(landed).max(self.stage.last_change(landed));
        landed - left < SHORTEST_FLIGHT && unforeseen < left
    }

    /// Whether it has gone more than a step or a nudge further than its speed and the ground could take it.
    fn has_leapt(&self, mover: &Mover) -> bool {
        let Tuning { step_height, min_step_depth, max_slope_degrees, corner_nudge, .. } =
            *mover.tuning_in_force();
        let moved = self.now.position - self.last.position;
        let step = step_height.max(corner_nudge).max(0.05);
        if moved.length() <= step || self.last_input(mover.time()) >= self.last.time {
            return false;
        }
        let pushed = if self.is_near_mover(mover) { FASTEST_SOLID } else { 0.0 };
        let travel = (self.top_speed.max(mover.velocity().length()) + pushed) / HZ;
        let steepest = max_slope_degrees.to_radians().tan().max(step_height / min_step_depth);
        moved.with_y(0.0).length() > travel + step
            || moved.y.abs() > travel * (1.0 + steepest) + step
    }

    fn is_shaking(&mut self, mover: &Mover) -> bool {
        if !self.swing.reverses(self.now.position) || self.is_near_mover(mover) {
            return false;
        }
        let now = self.now.time;
        let since = self.last_input(now).max(now.saturating_sub(Duration::from_secs(1)));
        self.reversals.retain(|&time| time > since);
        self.reversals.push_back(now);
        self.reversals.len() >= SHAKES
    }

    /// Whether it has stood for two frames, though the way that it would go on a bare floor is open.
    fn stands_still(&mut self, mover: &Mover) -> bool {
        let is_still = self.now.position.distance(self.last.position) < STILL
            && self.last_input(self.now.time) < self.last.time;
        self.still_frames = if is_still { self.still_frames + 1 } else { 0 };
        let is_held =
            mover.walk() != DVec2::ZERO && mover.tether().is_none() && mover.motion().is_none();
        if self.still_frames != 2 || !is_held || self.is_near_mover(mover) {
            return false;
        }
        free_way(mover)
            .is_some_and(|way| self.is_open(mover, way, 0.05) && !self.is_at_foot(mover, way))
    }

    /// Whether a sledge that is pulled along `way`, against its walk, is at the foot of the slope
    /// that pulls it. It rests there, as the ground beyond does not pull.
    fn is_at_foot(&self, mover: &Mover, way: DVec3) -> bool {
        let downhill = |normal| way.reject_from(mover.to_frame(normal)).normalize();
        mover.tuning().slope_gravity > 0.0
            && way.xz().dot(mover.walk()) <= 0.0
            && mover.ground().is_some_and(|it| !self.is_open(mover, downhill(it.normal), 0.001))
    }

    /// Whether the body could go so far along a unit `way`.
    fn is_open(&self, mover: &Mover, way: DVec3, distance: f64) -> bool {
        // Closely spaced at first, where a body may be leaning on a slight bulge.
        let distances = [0.001, 0.003, 0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3];
        let mut within = distances.into_iter().take_while(|&part| part <= distance);
        within.all(|part| self.clearance(mover, way * part) > -1e-6)
    }

    /// On the floor and along one upright wall, the velocity closes on what the wall leaves of its
    /// target, at no less than the lower of the ground's rates.
    fn drags_on_wall(&mut self, mover: &Mover) -> bool {
        let is_free = self.now.position.y == 0.0
            && mover.is_grounded()
            && !mover.is_crouching()
            && self.is_unhindered(mover)
            && mover.destination().is_none()
            && mover.tuning().force == [0.0; 3]
            && mover.tuning().ground.law == Law::Decay
            && mover.tuning().mode == Mode::Free;
        let wall = || {
            let mut walls = mover.walls().map(|wall| mover.to_frame(wall.normal));
            walls.next().filter(|wall| wall.y == 0.0 && walls.next().is_none())
        };
        let normal = is_free.then(wall).flatten();
        let normal = normal.filter(|_| mover.ceiling().is_none() && !self.is_near_mover(mover));
        let is_same_slide = |(wall, start): &(DVec3, Picture)| {
            Some(*wall) == normal && self.last_input(self.now.time) <= start.time
        };
        self.at_wall =
            normal.map(|wall| self.at_wall.filter(is_same_slide).unwrap_or((wall, self.now)));
        let Some((normal, start)) = self.at_wall else { return false };

        let (ground, walk) = (mover.tuning().ground, mover.walk());
        let target = DVec3::new(walk.x, 0.0, walk.y) * ground.speed;
        let gap = |picture: Picture| (picture.velocity - target).reject_from(normal).length();
        let rate = ground.friction.rate().min(ground.pushback.rate());
        let kept = (-rate * (mover.time() - start.time).as_secs_f64()).exp();
        // Something else may have come into the way since the last frame.
        gap(self.now) > gap(start) * kept + 1e-3
            && self.clearance(mover, normal * 0.02 + DVec3::Y * 0.02) > 0.009
            && self.now.velocity.length() > gap(self.now)
    }

    /// A body that enters a wedge by its end has a way down just behind it, but not a frame later.
    fn is_falsely_wedged(&mut self, mover: &Mover) -> bool {
        self.doubtful_wedge.take_if(|&mut said| said < self.last.time).is_some()
            && self.has_way_down(mover)
    }

    /// Whether the body could sink by a centimetre, along a line at 20° or more below the level.
    fn has_way_down(&self, mover: &Mover) -> bool {
        let ways = (0..36).map(|i| DVec2::from_angle(f64::from(i) * TAU / 36.0));
        let is_free = |way: DVec2| {
            let down = DVec3::new(way.x, -0.364, way.y) * 0.03;
            let way = if mover.tuning().mode == Mode::SideView { down.with_z(0.0) } else { down };
            // Closely spaced at first, as a flat foot is borne by however little of a ledge.
            let shares = [0.003, 0.01, 0.03, 0.1, 0.3, 1.0];
            shares.into_iter().all(|share| self.clearance(mover, way * share) >= 0.0)
        };
        !self.is_near_mover(mover) && ways.into_iter().any(is_free)
    }

    /// Whether it is held up on the floor by something that a flat foot, a step up, would pass over.
    fn is_blocked_by_clutter(&self, mover: &Mover) -> bool {
        let Tuning { radius, step_height, max_slope_degrees, mode, .. } = *mover.tuning();
        let (position, walk) = (place(mover), mover.walk());
        let is_held_up =
            mover.is_grounded() && position == self.last.position && walk.length() > 0.1;
        if !is_held_up || position.y != 0.0 || mode == Mode::TopDown || free_way(mover).is_none() {
            return false;
        }
        let reach = 2.0 * radius + step_height / max_slope_degrees.to_radians().tan();
        let way = DVec3::new(walk.x, 0.0, walk.y).normalize() * reach;
        let lifted = position.with_y(step_height - MAX_DEPTH);
        (0..=10).map(f64::from).all(|i| {
            self.room.has_room_for_flat_foot(
                lifted + way * i / 10.0,
                radius + 0.05,
                height(mover) + 0.01,
            )
        })
    }

    /// Stops the body, and walks it in a direction that is plainly open. `None` if there is none.
    fn walks_away(&mut self, mut mover: Mover) -> Option<bool> {
        let (start, side_view) = (place(&mover), mover.tuning().mode == Mode::SideView);
        let ways = [(); 8].map(|()| match DVec2::from_angle(between(&mut self.rng, 0.0, TAU)) {
            way if side_view => DVec2::X * way.x.signum(),
            way => way,
        });
        let is_open =
            |mover: &Mover, way: DVec2| self.is_open(mover, DVec3::new(way.x, 0.0, way.y), 0.3);
        let way = ways.into_iter().find(|&way| is_open(&mover, way))?;
        mover.add_impulse(-mover.velocity()).unwrap();
        mover.set_walk(way).unwrap();
        let mut was_met = false;
        let has_left = (0..50).any(|_| {
            mover.advance(0.02, &self.stage.at(mover.time())).unwrap();
            was_met |= self.is_near_mover(&mover);
            place(&mover).distance(start) > 0.1
        });
        // It may have dropped into a hollow, from which that way is shut.
        (has_left || (!was_met && is_open(&mover, way))).then_some(has_left)
    }

    /// From still solids, if the body were moved by `offset`.
    fn clearance(&self, mover: &Mover, offset: DVec3) -> f64 {
        self.room.clearance(place(mover) + offset, mover.tuning().radius, height(mover))
    }

    fn is_near_mover(&self, mover: &Mover) -> bool {
        self.room.is_near_moving_solid(
            place(mover),
            mover.tuning().radius,
            height(mover),
            mover.time(),
        )
    }
}

/// The direction in which it would set out on a bare floor. Friction or a wind can beat a weak walk.
fn free_way(mover: &Mover) -> Option<DVec3> {
    let mut tuning = *mover.tuning_in_force();
    // A slope under a sledge is one more force. The face of a step is not.
    let is_slope = |normal: &DVec3| normal.y >= tuning.max_slope_degrees.to_radians().cos();
    if let Some(normal) = mover.ground().map(|it| mover.to_frame(it.normal)).filter(is_slope) {
        let pull = normal * (normal.y * tuning.gravity * tuning.slope_gravity);
        tuning.force = (DVec3::from(tuning.force) + pull.with_y(0.0)).into();
    }
    let floor = mover.is_grounded().then(Floor::default);
    let mut free = Mover::new(tuning, DVec3::ZERO, &floor).unwrap();
    free.set_walk(mover.walk()).unwrap();
    free.set_climb(mover.climb()).unwrap();
    free.set_crouch(mover.is_crouching());
    free.advance(1.0 / HZ, &floor).unwrap();
    let way = if tuning.flying { free.position() } else { free.position().with_y(0.0) };
    (way.length() > 10.0 * STILL).then(|| way.normalize())
}

fn place(mover: &Mover) -> DVec3 {
    mover.to_frame(mover.position())
}

fn height(mover: &Mover) -> f64 {
    let Tuning { radius, height, crouch_height, .. } = *mover.tuning();
    let least = if mover.tuning().shape == BodyShape::Capsule { 2.0 * radius } else { 0.0 };
    if mover.is_crouching() { crouch_height.clamp(least, height) } else { height }
}
