//! Answers sweeps, and knows when the world has changed an answer that a path was planned on.

use std::cell::RefCell;
use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{Hit, Sweep, World};

use super::obstacle::Obstacle;
use super::region::{Ball, Region};
use super::server::Server;
use super::vicinity::{APPROACH, Vicinity};

/// Room for the next sweeps of a running body, in metres, so that they need no query.
const SPARE: f64 = 0.5;

/// No plan lasts longer than this.
const LONGEST_PLAN: Duration = Duration::from_millis(100);

pub struct Scene<S: Server> {
    vicinity: RefCell<Vicinity<S>>,
    witness: RefCell<Witness>,
    /// The obstacles that were close to the path at the last look. Any sweep has either been tested
    /// against them or made among them.
    cleared: Vec<Obstacle>,
}

/// The sweeps that the mover's plan rests on, and the obstacles that any of them met.
#[derive(Default)]
struct Witness {
    sweeps: Vec<Sweep>,
    met: Vec<(Duration, Obstacle)>,
}

/// The scene, for the sweeps of the mover's own path.
pub struct Witnessed<'a, S: Server>(&'a Scene<S>);

impl<S: Server> Scene<S> {
    pub fn open(body: &S::Node, units: S::Units) -> Option<Self> {
        let vicinity = Vicinity::new(S::open(body, units)?).into();
        Some(Self { vicinity, witness: RefCell::default(), cleared: Vec::new() })
    }

    pub fn serves(&self, body: &S::Node, units: S::Units) -> bool {
        self.vicinity.borrow().server.serves(body, units)
    }

    pub fn witnessed(&self) -> Witnessed<'_, S> {
        Witnessed(self)
    }

    /// For when the plan is no longer the one whose sweeps were witnessed.
    pub fn forget_plan(&mut self) {
        self.witness.take();
    }

    /// Has the next look read everything in full.
    pub fn doubt(&mut self) {
        self.vicinity.get_mut().doubt();
    }

    /// Takes in what has changed round a body, and says whether its plan would now be another.
    /// A solid that no sweep meets makes no difference. The times are in seconds.
    pub fn look(&mut self, foot: DVec3, height: f64, time: f64, known_at: f64) -> bool {
        let (vicinity, Witness { sweeps, met }) = (self.vicinity.get_mut(), self.witness.get_mut());
        let body = Ball { centre: foot + DVec3::Y * (height / 2.0), radius: height / 2.0 + SPARE };
        let reach = sweeps.iter().map(|sweep| Ball::holding(sweep, body.centre).radius);
        let ball = Ball { radius: reach.fold(body.radius, f64::max), ..body }.grown(APPROACH);
        let path = sweeps.iter().map(Region::of).fold(Region::EMPTY, Region::join);
        vicinity.look(ball, path, time, known_at);

        let is_on_course = |old: &Obstacle| {
            vicinity.obstacles().any(|new| new.key == old.key && old.leads_to(new))
        };
        let is_in_the_way = |new: &Obstacle| {
            met.iter().all(|(_, old)| old.key != new.key)
                && !self.cleared.iter().any(|old| old.key == new.key && old.is_just_like(new))
                && sweeps.iter().any(|sweep| new.sweep(sweep).is_some())
        };
        let close = || vicinity.obstacles().filter(|new| new.can_reach(path));
        let is_spoilt = !met.iter().all(|(_, old)| is_on_course(old)) || close().any(is_in_the_way);
        self.cleared.clear();
        self.cleared.extend(close().cloned());
        if is_spoilt {
            self.forget_plan();
        }
        is_spoilt
    }

    fn answer(&self, sweep: &Sweep, mut on_hit: impl FnMut(&Obstacle)) -> Option<Hit> {
        let mut vicinity = self.vicinity.borrow_mut();
        vicinity.cover(sweep);
        let hit = |obstacle: &Obstacle| obstacle.sweep(sweep).inspect(|_| on_hit(obstacle));
        sweep.first(vicinity.obstacles().filter_map(hit))
    }
}

impl<S: Server> World for Scene<S> {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        self.answer(sweep, |_| {})
    }
}

impl<S: Server> World for Witnessed<'_, S> {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        let Witness { sweeps, met } = &mut *self.0.witness.borrow_mut();
        // Only the chord of a plan takes time, and the plan's other sweeps so far share its start.
        let still_counts = |time: Duration| match sweep.duration {
            Duration::ZERO => time + LONGEST_PLAN >= sweep.time,
            _ => time == sweep.time,
        };
        sweeps.retain(|old| still_counts(old.time));
        met.retain(|(time, _)| still_counts(*time));
        sweeps.push(*sweep);
        self.0.answer(sweep, |obstacle| {
            if met.iter().all(|(time, old)| (*time, old.key) != (sweep.time, obstacle.key)) {
                met.push((sweep.time, obstacle.clone()));
            }
        })
    }
}
