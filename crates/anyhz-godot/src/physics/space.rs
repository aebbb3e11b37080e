//! What all our bodies in one physics space share.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::areas::AreaState;
use super::hook::Hook;
use super::motion::Phase;
use super::query::Quarry;
use super::reading::Reading;
use super::roster::Roster;
use super::search::Search;
use super::server::Server;
use super::survey::Surveys;
use super::ticks;

/// Readings that nothing holds are dropped each time that there are this many more.
const TIDY_EVERY: usize = 1024;

/// `None` if it has gone.
type SharedArea = Option<Rc<AreaState>>;

thread_local! {
    static SPACES: RefCell<Vec<Weak<dyn Any>>> = RefCell::default();
}

/// Notes where the engine has put things as each phase begins.
pub trait Follower {
    /// `tick` is the number of the latest.
    fn note_poses(&mut self, phase: Phase, tick: u64, round: u64);
}

/// The engine is asked about a solid once in a round, for all bodies. A round ends with the tick or
/// frame, and as soon as any body looks a second time, since a script has then had its turn.
pub struct Space<S: Server> {
    key: (Rid, S::Units),
    round: Cell<u64>,
    /// Counts the ticks and frames.
    phase: Cell<u64>,
    readings: RefCell<FxHashMap<Rid, Weak<Reading<S>>>>,
    tidy_at: Cell<usize>,
    /// Each with the round that it was read in.
    areas: RefCell<FxHashMap<u64, (u64, SharedArea)>>,
    pub area_search: RefCell<Search<S::Query>>,
    pub roster: RefCell<Roster<S>>,
    pub surveys: RefCell<Surveys<S>>,
    followers: RefCell<Vec<Weak<RefCell<dyn Follower>>>>,
    _hooks: [Hook; 2],
}

impl<S: Server> Space<S> {
    pub fn of(server: &S, tree: &Gd<SceneTree>) -> Rc<Self> {
        let key = (server.space(), server.units());
        SPACES.with_borrow_mut(|spaces| {
            spaces.retain(|space| space.strong_count() > 0);
            let mut open = spaces.iter().filter_map(|it| it.upgrade()?.downcast::<Self>().ok());
            open.find(|space| space.key == key).unwrap_or_else(|| {
                let space = Rc::new_cyclic(|this| Self::new(server, this, tree));
                spaces.push(Rc::<Self>::downgrade(&space));
                space
            })
        })
    }

    fn new(server: &S, this: &Weak<Self>, tree: &Gd<SceneTree>) -> Self {
        let begin = |phase| {
            let this = this.clone();
            move || _ = this.upgrade().inspect(|space| space.begin(phase))
        };
        let _hooks = [
            Hook::before_ticks(tree, begin(Phase::Tick)),
            Hook::before_frames(tree, begin(Phase::Frame)),
        ];
        let (key, surveys) = ((server.space(), server.units()), RefCell::new(Surveys::new(server)));
        let (round, phase, readings, tidy_at, areas, roster, followers) = Default::default();
        let area_search = RefCell::new(Search::new(server.query(Quarry::Areas)));
        Self {
            key,
            round,
            phase,
            readings,
            tidy_at,
            areas,
            area_search,
            roster,
            surveys,
            followers,
            _hooks,
        }
    }

    pub fn add(&self, follower: Weak<RefCell<dyn Follower>>) {
        self.followers.borrow_mut().push(follower);
    }

    /// About how many bodies share it.
    pub fn population(&self) -> usize {
        self.followers.borrow().len()
    }

    pub fn phase(&self) -> u64 {
        self.phase.get()
    }

    /// The round of a look by a body whose `last` was in some round, or that has not looked before.
    pub fn round_after(&self, last: Option<u64>) -> u64 {
        if last.is_none_or(|last| last == self.round.get()) {
            self.round.update(|round| round + 1);
        }
        self.round.get()
    }

    pub fn reading(&self, body: Rid, owner: u64) -> Rc<Reading<S>> {
        let mut readings = self.readings.borrow_mut();
        if readings.len() >= self.tidy_at.get() {
            readings.retain(|_, reading| reading.strong_count() > 0);
            self.tidy_at.set(readings.len() + TIDY_EVERY);
        }
        readings.get(&body).and_then(Weak::upgrade).unwrap_or_else(|| {
            let reading = Rc::new(Reading::new(S::handle(body, owner)));
            readings.insert(body, Rc::downgrade(&reading));
            reading
        })
    }

    /// An area as it is in a round.
    pub fn area(
        &self,
        id: u64,
        round: u64,
        read: impl FnOnce() -> Option<AreaState>,
    ) -> SharedArea {
        let mut areas = self.areas.borrow_mut();
        match areas.get(&id).filter(|(read_in, _)| *read_in == round) {
            Some((_, state)) => state.clone(),
            None => areas.entry(id).insert_entry((round, read().map(Rc::new))).get().1.clone(),
        }
    }

    fn begin(&self, phase: Phase) {
        self.phase.update(|count| count + 1);
        self.surveys.borrow_mut().forget();
        self.areas.borrow_mut().clear();
        let (tick, round) = (ticks::latest_number(), self.round_after(None));
        self.followers.borrow_mut().retain(|follower| {
            follower
                .upgrade()
                .inspect(|it| it.borrow_mut().note_poses(phase, tick, round))
                .is_some()
        });
        self.round_after(None);
    }
}
