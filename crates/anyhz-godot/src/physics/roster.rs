//! Where the characters are that some body has come near.
//!
//! In a crowd, dozens are near each body and few are on its path. So queries pass over them, and
//! each body picks those few from here.

use std::ops::Range;
use std::rc::{Rc, Weak};

use anyhz::glam::DVec3;

use super::look::Look;
use super::reading::Reading;
use super::region::{Ball, Region};
use super::server::Server;

/// The most newcomers that wait to be sorted.
const MAX_UNSORTED: usize = 32;

pub struct Roster<S: Server> {
    /// The first so many are in order of key.
    seats: Vec<Seat<S>>,
    sorted: usize,
    /// The furthest that any of those reaches from its key.
    slack: f64,
    /// The space's phase and round when all were last read.
    phase: u64,
    round: u64,
}

struct Seat<S: Server> {
    /// Its x when the seats were last sorted.
    key: f64,
    bounds: Region,
    /// The round in which its shapes were last read.
    round: Option<u64>,
    reading: Weak<Reading<S>>,
}

impl<S: Server> Default for Roster<S> {
    fn default() -> Self {
        Self { seats: Vec::new(), sorted: 0, slack: 0.0, phase: 0, round: 0 }
    }
}

impl<S: Server> Roster<S> {
    /// Comes before the rest in each look. A script may have moved or reshaped any since the last phase.
    pub fn call(&mut self, server: &S, look: &Look) {
        let is_new = std::mem::replace(&mut self.phase, look.progress.0) != self.phase;
        if !is_new && self.seats.len() - self.sorted <= MAX_UNSORTED {
            return;
        }
        if is_new {
            self.round = look.round;
        }
        self.seats.retain_mut(|seat| {
            let reading = seat.reading.upgrade();
            reading.iter().filter(|_| is_new).for_each(|reading| seat.read(reading, server, look));
            seat.key = seat.bounds.centre().x;
            reading.is_some()
        });
        self.seats.sort_by(|one, other| one.key.total_cmp(&other.key));
        for (index, seat) in self.seats.iter().enumerate() {
            seat.reading.upgrade().inspect(|reading| reading.seat.set(Some(index)));
        }
        self.slack = self.seats.iter().map(Seat::reach).fold(0.0, f64::max);
        self.sorted = self.seats.len();
    }

    /// Whether no script has had a turn since all were read.
    pub fn is_fresh(&self, look: &Look) -> bool {
        self.round == look.round
    }

    /// Reads a character, which is on the roster from now on, and gives its bounds.
    pub fn read(&mut self, reading: &Rc<Reading<S>>, server: &S, look: &Look) -> Region {
        let index = reading.seat.get().unwrap_or_else(|| {
            let reading = Rc::downgrade(reading);
            self.seats.push(Seat { key: 0.0, bounds: Region::EMPTY, round: None, reading });
            self.seats.len() - 1
        });
        reading.seat.set(Some(index));
        let seat = &mut self.seats[index];
        if seat.round != Some(look.round) {
            seat.read(reading, server, look);
        } else if reading.latest_outing(look).is_none() {
            // Only one that is under `advance` tells of its moves.
            seat.locate(reading, server);
        }
        self.allow_for(index);
        self.seats[index].bounds
    }

    /// Takes note of where a character's node is, if it is on the roster.
    pub fn locate(&mut self, reading: &Reading<S>, server: &S) {
        let Some(index) = reading.seat.get() else { return };
        self.seats[index].locate(reading, server);
        self.allow_for(index);
    }

    /// Widens the searches, for a seat that may have strayed from its key.
    fn allow_for(&mut self, index: usize) {
        if index < self.sorted {
            self.slack = self.slack.max(self.seats[index].reach());
        }
    }

    /// Those that were last seen in a ball.
    pub fn within(&self, ball: Ball) -> impl Iterator<Item = Rc<Reading<S>>> {
        let seats = self.spans(ball).into_iter().flat_map(|span| &self.seats[span]);
        seats.filter(move |it| it.bounds.reaches(ball)).filter_map(|it| it.reading.upgrade())
    }

    fn spans(&self, Ball { centre, radius }: Ball) -> [Range<usize>; 2] {
        let sorted = &self.seats[..self.sorted];
        let count_below = |x: f64| sorted.partition_point(|seat| seat.key.total_cmp(&x).is_lt());
        let [low, high] =
            [-1.0, 1.0].map(|side| count_below(centre.x + side * (radius + self.slack)));
        [low..high.max(low), self.sorted..self.seats.len()]
    }
}

impl<S: Server> Seat<S> {
    fn read(&mut self, reading: &Reading<S>, server: &S, look: &Look) {
        let shapes = 0..server.count_shapes(&reading.handle);
        let shapes = shapes.map_while(|index| reading.shape(server, index, look.round));
        let bounds = shapes.map(|(form, offset)| form.bounds.placed(&offset));
        // With its origin, one that has no shape yet is still found.
        reading.extent.set(bounds.fold(Region::round([DVec3::ZERO]), Region::join));
        self.round = Some(look.round);
        self.locate(reading, server);
    }

    /// The server learns where a character has gone only at the next tick, so its node is asked.
    fn locate(&mut self, reading: &Reading<S>, server: &S) {
        let pose = server.drawn(&reading.handle);
        reading.stance.set(pose);
        self.bounds = pose.map_or(Region::EMPTY, |pose| reading.extent.get().placed(&pose));
    }

    fn reach(&self) -> f64 {
        (self.bounds.high.x - self.key).max(self.key - self.bounds.low.x)
    }
}
